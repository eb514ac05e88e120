"""Scenarios whose topology comes from a file."""

import hashlib
import json
import re
import subprocess
import sys

import pandas as pd
import pytest

from mcc import ROOT
from mcc.errors import InputError
from mcc.report.network_drawing import describe_network
from mcc.scenario.network import build_network
from mcc.scenario.topology_schema import Imported

MS = 10**6
# The island comes first, so that it would get the first leaves.
GRAPH = "X,Y,1Mbps,1ms\nA,B,10Mbps,5ms\nB,C,,20ms\n"
SCENARIO = """
duration = "4s"

[topology]
kind = "file"
path = "net.csv"
link = { rate = "2Mbps", delay = "3ms" }
access = { rate = "10Mbps", delay = "1ms" }
leaves = [{ rate = "1Mbps", delay = "4ms", count = 4 }]

[flows.video]
protocol = "era"
from = "A"
"""
LEAF = 'rate = "1Mbps", delay = "1ms"'


@pytest.fixture(autouse=True)
def graph(tmp_path):
    (path := tmp_path / "net.csv").write_text(GRAPH)
    return path


def list_links(plan):
    return {(hop.source, hop.target): hop.direction for hop in plan.hops}


def test_the_file_wins_over_link_and_links_wins_over_the_file(load):
    changes = 'topology.links=[{ from = "B", to = "A", delay = "9ms", limit = 7 }]'
    plan = load(SCENARIO, changes, "topology.link.limit=50", 'topology.link.queue="fq"').plans[0]
    found = {
        ends: (way.at(0).rate, way.at(0).delay, way.limit, way.queue)
        for ends, way in list_links(plan).items()
    }
    assert found["A", "B"] == (10**7, 9 * MS, 7, "fq")
    assert found["B", "C"] == (2 * 10**6, 20 * MS, 50, "fq")
    notes = " ".join(plan.stage.notes)
    assert "rates: 2 from the file, 1 from topology.link," in notes
    assert "delays: 2 from the file, 1 from topology.links." in notes
    assert "topology.link.delay has no effect" in notes


def test_a_changed_link_has_its_ends_as_the_scenario_writes_them(tmp_path):
    link = {"rate": "1Mbps", "delay": "1ms"}
    table = {"kind": "file", "path": "net.csv", "link": link, "access": link}
    topology = Imported.parse(table | {"links": [{"from": "B", "to": "A"}]})
    wires = build_network(topology, tmp_path).wires
    assert [(w.source, w.target, w.key) for w in wires if w.is_listed] == [("B", "A", "links.0")]


def test_delays_follow_the_great_circle(load, tmp_path):
    """A quarter of the equator is 10,007.5 km. At 60 degrees north, the way over the pole is a
    sixth of a meridian's circle, or 6,671.7 km."""
    places = {"A": (0, 0), "B": (0, 90), "C": (0, 90), "N": (60, -90), "O": (60, 90)}
    nodes = [f'node [ id "{n}" Latitude {y} Longitude {x} ]' for n, (y, x) in places.items()]
    edges = [f'edge [ source "{a}" target "{b}" ]' for a, b in ("AB", "BC", "NO", "AU")]
    edges += ['edge [ source "A" target "C" delay "8ms" ]']
    (tmp_path / "net.gml").write_text(f'graph [ node [ id "U" ] {" ".join(nodes + edges)} ]')
    links = list_links(load(SCENARIO.replace("net.csv", "net.gml")).plans[0])
    delays = [links[a, b].at(0).delay / MS for a, b in ("AB", "BC", "NO", "AU", "AC")]
    assert delays == [50.038, 0, 33.358, 3, 8]


@pytest.mark.parametrize(("sender", "routers"), [("A", "ABCCBCCA"), ("Y", "XYCCBCXY")])
def test_leaves_are_dealt_round_what_the_sender_reaches(load, sender, routers):
    entries = ["count = 2", 'at = "C"', 'count = 3, at = ["C", "B"]', "count = 2"]
    leaves = ", ".join(f"{{ {LEAF}, {entry} }}" for entry in entries)
    settings = f"topology.leaves=[{leaves}]", f'flows.video.from="{sender}"', "flows.video.leaf=7"
    plan = load(SCENARIO, *settings).plans[0]
    homes = {link.forward.target: link.forward.source for link in plan.links}
    assert "".join(homes[f"leaf{number}"] for number in range(8)) == routers


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("topology.link={}", 'topology.link.rate: .* no rate for 1 of its 3 links.* "B" and "C"'),
        ('topology.links=[{ from = "A", to = "C" }]', 'links.0: .*; "A" is joined to "B"'),
        ('topology.links=[{ from = "A", to = "B" }, { from = "B", to = "A" }]', "links.1: .*ready"),
        ('topology.leaves.0.at=["Q"]', 'topology.leaves.0.at: unknown router "Q"'),
        ('topology.leaves.0.at=["A", "Y"]', 'leaf1 is at the router "Y", .* from "A"'),
        ('flows.video.to="X"', 'flows.video.to: a receiver is at the router "X"'),
        ("topology.leaves=[]", "flows.video.to: this key is required"),
        ('flows.video={ protocol = "era" }', "flows.video.from: .* must name its sender's router"),
        ('flows.video={ protocol = "era", from = "A", to = "B", leaf = 0 }', "leaf: has no mean"),
        ('topology.path=""', "topology.path: must name a file"),
    ],
)
def test_mistakes_name_their_key(load, setting, message):
    with pytest.raises(InputError, match=message):
        load(SCENARIO, setting)


def test_routers_count_towards_the_limit_on_nodes(load):
    with pytest.raises(InputError, match="250,004 nodes; the limit is 250,000"):
        load(SCENARIO, "topology.leaves.0.count=249999", "flows.video.leaf=0")


def test_a_packet_takes_the_sum_of_its_links(measure):
    """1 + 5 + 20 ms on the wires, and 4,096 bits at 10, 10 and 2 Mb/s."""
    flow = '"cbr"\nrate = "100kbps"\nto = "C"'
    mean = measure(re.sub("leaves = .*", "", SCENARIO).replace('"era"', flow))
    assert mean("video", "delay_ms") == pytest.approx(26 + 0.4096 + 0.4096 + 2.048, rel=1e-3)


@pytest.mark.usefixtures("without_figures")
def test_notes_are_told_once_and_a_changed_file_is_run_anew(mcc, scenario, graph, tmp_path):
    path = scenario(SCENARIO + '[sweep]\n"topology.link.rate" = ["1Mbps", "2Mbps"]')
    for content in (GRAPH, GRAPH.replace("10Mbps", "50kbps")):
        graph.write_text(content)
        status, _, errors = mcc("run", path, "--seeds", 1, "--out", "out")
        note = f"from net.csv, whose SHA-256 is {hashlib.sha256(content.encode()).hexdigest()}"
        assert (status, errors.count(note), "reusing" in errors) == (0, 1, False)
        assert (tmp_path / "out/report.html").read_text().count(note) == 1
        variants = json.loads((tmp_path / "out/manifest.json").read_text())["variants"]
        assert all(note in variant["notes"][0] for variant in variants.values())
    runs = pd.read_csv(tmp_path / "out/runs.csv").query("metric == 'throughput_kbps'")
    assert 0 < runs[runs.receiver == 1].value.max() <= 50


@pytest.mark.usefixtures("without_figures")
def test_labels_stay_text(mcc, scenario, graph, tmp_path):
    label = "<b>../Zü & \\x_{1}%, $'"
    graph.write_text(f'A,"{label}",1Mbps,1ms\nA,leaf0,1Mbps,1ms', encoding="utf-8")
    status, _, errors = mcc("run", scenario(SCENARIO), "--seeds", 1, "--out", "out", "--pcap")
    assert status == 0, errors
    page = (tmp_path / "out/report.html").read_text(encoding="utf-8")
    assert "&lt;b&gt;../Zü &amp; " in page
    assert "<b>../" not in page
    assert (tmp_path / "out/link0-A-b-Zu-x-1.pcap").exists()


def test_the_drawing_has_every_router_with_its_leaves(load, graph):
    """A ring, whose two halves are alike but must not be drawn as one."""
    graph.write_text("".join(f"R{n},R{(n + 1) % 10}\n" for n in range(10)))
    page = describe_network(
        load(SCENARIO, 'flows.video.from="R0"', "topology.leaves.0.count=500").plans[0]
    )
    texts = re.findall("<text[^>]*>(.*?)</text>", page.partition("</svg>")[0])
    assert sorted(texts) == ["+ 50 receivers"] * 10 + [f"R{n}" for n in range(10)] + [
        "video.sender"
    ]
    assert "topology.leaves.0 (500 links)" in page


def test_other_scenarios_do_not_wait_for_networkx():
    code = "import sys, mcc.scenario.planner; sys.exit('networkx' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], cwd=ROOT / "scripts", check=True)
