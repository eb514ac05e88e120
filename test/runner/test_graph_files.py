"""Reading GraphML, GML and CSV files."""

import os

import pytest

from mcc.errors import InputError
from mcc.scenario.graph_file import load_backbone

MS = 10**6
CLEAN = "from,to,rate,delay\nA,B,10Mbps,5ms\nB,C,,1.5ms\n"


def graphml(body, direction="undirected"):
    return f"""<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
    <key id="l" for="node" attr.name="label" attr.type="string"/>
    <key id="s" for="edge" attr.name="LinkSpeedRaw" attr.type="double"/>
    <key id="d" for="edge" attr.name="delay_ms" attr.type="double"><default>7</default></key>
    <graph edgedefault="{direction}">
    <node id="0"><data key="l">A</data></node><node id="1"><data key="l">B</data></node>
    {body}
    </graph></graphml>"""


def gml(body):
    return f'graph [\nnode [ id 0 label "A" ]\nnode [ id 1 label "B" ]\n{body}\n]\n'


@pytest.fixture
def read(tmp_path):
    def write_and_read(suffix, text):
        path = tmp_path / f"net.{suffix}"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return load_backbone(path)

    return write_and_read


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.partition("\n")[2],
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " , "),
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        '# a "comment; with; signs\n\n' + CLEAN.replace("\n", "\n,,,\n"),
        'Delay (ms),Target,Source,rate_mbps\n5,"B","A",10\n1.5,C,B\n',
        "FROM,TO,RATE_MBPS,DELAY_MS,OWNER\nA,B,10,5000us,us\nB,C,,1.5,them\n",
    ],
)
def test_forms_of_csv(read, text):
    edges = read("csv", text).edges.values()
    assert list(edges) == [("A", "B", 10**7, 5 * MS), ("B", "C", None, 1.5 * MS)]


def test_a_first_link_between_source_and_target_is_no_header(read):
    assert list(read("csv", "source,target,1Mbps,1ms").routers) == ["source", "target"]


def test_names_that_look_alike(read):
    backbone = read("csv", "A,Z\u00fc\nZu\u0308,a")
    assert list(backbone.routers) == ["A", "Z\u00fc", "a"]
    assert '"A" and "a" differ in case' in " ".join(backbone.notes)


def test_an_ignored_column_is_named(read):
    assert 'The column "loss" is ignored.' in read("csv", "from,to,loss\nA,B,1%").notes


@pytest.mark.parametrize(
    ("attributes", "rate"),
    [
        ("LinkSpeedRaw 155000000.0", 155 * 10**6),
        ('LinkSpeed "2.5" LinkSpeedUnits "G"', 25 * 10**8),
        ('LinkSpeed "64" LinkSpeedUnits "K"', 64_000),
        ('rate "3Mbps" LinkSpeedRaw 5.0', 3 * 10**6),
        ("bandwidth_kbps 300", 300_000),
        ('LinkLabel "less than 100 Mbps"', None),
    ],
)
def test_rates_of_gml(read, attributes, rate):
    (edge,) = read("gml", gml(f"edge [ source 0 target 1 {attributes} ]")).edges.values()
    assert edge.rate == rate


@pytest.mark.parametrize("speeds", [(155, 622), (622, 155)])
@pytest.mark.parametrize("direction", ["undirected", "directed"])
def test_the_fastest_parallel_edge_stays_and_loops_go(read, speeds, direction):
    edges = [f'<edge id="e" source="0" target="1"><data key="s">{s}</data></edge>' for s in speeds]
    edges += ['<edge source="1" target="0"/>', '<edge source="1" target="1"/>']
    backbone = read("graphml", graphml("".join(edges), direction))
    assert list(backbone.edges.values()) == [("A", "B", 622, 7 * MS)]
    notes = " ".join(backbone.notes)
    assert "leaves out 2 edges." in notes
    assert "1 edge from a router to itself" in notes
    assert ("is directed" in notes) == (direction == "directed")


@pytest.mark.parametrize("head", ["graph [", "graph [ multigraph 0", '# graph [\nBy "x" graph\n['])
def test_gml_need_not_declare_its_parallel_edges(read, head):
    text = gml("edge [ source 0 target 1 rate_bps 1 ] edge [ source 1 target 0 rate_bps 2 ]")
    assert list(read("gml", text.replace("graph [", head)).edges.values()) == [("A", "B", 2, None)]


def test_the_order_of_edges_does_not_matter(read):
    edges = 'node [ id 2 label "C" ] edge [ source 2 target 0 ] edge [ source 0 target 1 ]'
    assert [edge[:2] for edge in read("gml", gml(edges)).edges.values()] == [("A", "B"), ("A", "C")]


def test_every_router_gets_a_name_of_its_own(read):
    labels = ["A", "A#0", "leaf0", "v.sender", " Z&#252;rich&#0;&#55296;", ""]
    nodes = [f'node [ id {id_} label "{label}" ]' for id_, label in enumerate(labels, start=2)]
    backbone = read("gml", gml(f"{' '.join(nodes)} edge [ source 0 target 1 ]"))
    names = ["A#0#", "B", "A#2", "A#0", "leaf0#router", "v.sender#router", "Zürich", "7"]
    assert list(backbone.routers) == names
    assert backbone.find("leaf0", "") == "leaf0#router"
    with pytest.raises(InputError, match='2 routers have the label "A"; choose from "A#0#", "A#2"'):
        backbone.find("A", "")
    with pytest.raises(InputError, match='did you mean "Zürich"'):
        backbone.find("Zurich", "")


@pytest.mark.parametrize(
    ("suffix", "text", "message"),
    [
        ("csv", " \n", "is empty"),
        ("csv", "from,to\n", "has no link between two routers"),
        ("csv", CLEAN + "\nC,D,10,1ms", 'line 5: rate: "10" has no unit'),
        ("csv", CLEAN + "C,D,1Mbps,-1ms", 'line 4: delay: "-1ms" is negative'),
        ("csv", CLEAN + "C,D,0Mbps,1ms", "line 4: rate: must be more than 0"),
        ("csv", CLEAN + "C,D,1,5Mbps,1ms", "line 4: has 5 cells"),
        ("csv", CLEAN + '"C,D', "line 4: is not valid CSV"),
        ("csv", CLEAN + "C", "line 4: a link needs two routers"),
        ("csv", CLEAN.encode() + b"C,Z\xfcrich", "line 4: is not UTF-8"),
        ("csv", "from;to;rate_mbps\nA;B;1,5", 'line 2: rate_mbps: the comma in "1,5" is ambiguous'),
        ("csv", "from,to,rate (MB/s)\nA,B,1", "could mean bytes or bits"),
        ("csv", "from,to,rate,speed\n", 'line 1: both "rate" and "speed" give the rate'),
        ("csv", "a,b,rate,delay\n", 'line 1: a header needs one column "from"'),
        ("gml", gml("edge [ source 0 target 1 delay 5 ]"), '"B" (id 1): delay: "5" has no unit'),
        ("gml", gml("edge [ source 0 target 9 ]"), "line 4: is not valid GML: the edge has undef"),
        ("gml", gml("edge [ source 0 target 1 delay 5ms ]"), "line 4: is not valid GML"),
        ("gml", gml("node [ id 2 lat 91 lon 0 ]"), 'node "2": latitude: must be a number from -90'),
        ("gml", gml("node 3"), "is not valid GML"),
        ("graphml", graphml("<edge>"), "line 8: is not valid XML: mismatched tag"),
        ("graphml", graphml('<edge source="0" target="9"/>'), 'no node has the id "9"'),
        ("graphml", graphml('<node id="1"/>'), 'two nodes have the id "1"'),
        (
            "graphml",
            graphml('<edge source="0" target="1"><data key="s">fast</data></edge>'),
            'the edge from "A" (id 0) to "B" (id 1): LinkSpeedRaw: cannot read "fast"',
        ),
        ("graphml", graphml('</graph><graph><edge source="0" target="1"/>'), "several graphs"),
        ("graphml", "<html/>", "is not valid GraphML"),
        ("json", "{}", "its name must end in one of"),
    ],
)
def test_a_bad_file_is_refused_with_its_place(read, suffix, text, message):
    with pytest.raises(InputError) as refusal:
        read(suffix, text)
    assert f"net.{suffix}: " in str(refusal.value)
    assert message in str(refusal.value)


def test_only_a_plain_file_of_modest_size_is_opened(tmp_path):
    os.mkfifo(tmp_path / "pipe.csv")
    (tmp_path / "folder.csv").mkdir()
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(10_000_001)
    for name, message in {
        "pipe.csv": "not a file",
        "folder.csv": "not a file",
        "huge.csv": "the limit is 10,000,000",
        "hugo.csv": 'did you mean "huge.csv"',
    }.items():
        with pytest.raises(InputError, match=message):
            load_backbone(tmp_path / name)


def test_a_file_is_parsed_again_only_if_it_has_changed(read):
    assert read("csv", CLEAN) is read("csv", CLEAN)
    assert "D" in read("csv", CLEAN.replace("C", "D")).routers
