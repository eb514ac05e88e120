"""The report, its index, and names that must stay text."""

import json
import re
from html.parser import HTMLParser

import jsonschema
import pytest

import mcc as package
from mcc.experiment.loading import load_experiment
from mcc.figures.charts import list_charts
from mcc.scenario import files, paper_index
from mcc.scenario.run_file import write_run
from samples import DUMBBELL

THESIS_ITEMS = [
    *(f"Figure 4-{number}" for number in range(1, 11)),
    *(f"Table 4-{number}" for number in range(7, 15)),
    *(f"Figure 6-{number}" for number in range(1, 16)),
    *("Table 6-2", "Figure A-1", "Table A-1", "Figure B-1"),
]


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.text += data + "\n"


def test_the_index_has_every_results_figure_and_table_of_both_theses():
    items = {}
    for entry in paper_index.read():
        items.setdefault(entry.paper, []).append(entry.item)
    assert sorted(items.pop("Puangpronpitag's thesis")) == sorted(THESIS_ITEMS)
    assert items.pop("Önal's thesis") == [f"Figure {number}" for number in range(7, 37)]


@pytest.mark.parametrize("name", sorted({entry.scenario for entry in paper_index.read()}))
def test_the_index_names_outputs_that_exist_or_says_why_there_is_none(simulator, name):
    entries = [entry for entry in paper_index.read() if entry.scenario == name]
    if not name:
        assert all(entry.note for entry in entries)
        return
    experiment = load_experiment(files.find_one(name), [], simulator)
    known = {paper_index.NETWORK, *(chart.name for chart in list_charts(experiment))}
    known |= {paper_index.VERDICTS} if experiment.published else set()
    for entry in entries:
        assert entry.paper == experiment.paper
        assert set() < set(entry.outputs.split()) <= known, entry


def test_the_report_begins_with_the_score_and_needs_no_network(mcc, tmp_path):
    mcc("reproduce", "era/three-sessions", "era/convergence", "--seeds", 2, "--out", "out")
    page = Page(tmp_path / "out/report.html")
    order = [
        "Puangpronpitag's thesis",
        "ERA sessions divide a link fairly",
        "differs [1]",
        "Figure 6-9",
        "600kbps, 30ms",
        "Figure 6-8",
        "./mcc run era/three-sessions --seeds 2",
    ]
    places = [page.text.index(text) for text in order]
    assert places == sorted(places)
    anchors = {f"#{attributes.get('id')}" for _, attributes in page.tags}
    for tag, attributes in page.tags:
        assert attributes.get("src", "data:").startswith("data:")
        assert (
            tag != "a"
            or attributes["href"] in anchors
            or (tmp_path / "out" / attributes["href"]).exists()
        )


def test_titles_and_names_stay_text(mcc, tmp_path):
    nasty = '<script>$x_{$ & 5% \\ "é", [red]'
    variants = [nasty, "=1+1", "NA", "007", "../up"]
    text = f"title = '{nasty}'{DUMBBELL.replace('video', repr('<i>_#'))}[variants]\n" + "".join(
        f"'{name}' = {{}}\n" for name in variants
    )
    path = tmp_path / "mes études" / "été 1.toml"
    path.parent.mkdir()
    path.write_text(text, encoding="utf-8")
    status, output, errors = mcc("run", path, "--seeds", 2)
    assert status == 0, errors
    assert nasty in output

    folder = tmp_path / "results/été 1"
    page = Page(folder / "report.html")
    assert nasty in page.text
    assert not {"script", "i"} & {tag for tag, _ in page.tags}
    assert list(package.Results(folder).summary["variant"].unique()) == variants
    assert "\n'=1+1," in (folder / "summary.csv").read_text(encoding="utf-8")
    assert r'\textless{}script\textgreater{}\$x\_\{\$ \& 5\% \textbackslash{} "é", {[}red{]}' in (
        folder / "summary.tex"
    ).read_text(encoding="utf-8")
    assert [bool(re.fullmatch(r"[\w-]+", figure.stem)) for figure in folder.glob("*.png")] == [
        True
    ] * 5


def test_roles_are_drawn_as_a_raster_and_variants_may_share_a_figure(scenario, tmp_path):
    text = """
    duration = "40s"
    flows.video.protocol = "tfmcc"
    variants = { chosen = {}, none = { flows.video.protocol = "lesbcc" } }
    figures = [
        { name = "roles", metrics = ["representative"], window = "late" },
        { name = "both", metrics = ["delay_ms", "loss_estimate"], together = true },
    ]
    windows.late = ["30s", "end"]
    [topology]
    kind = "star"
    access = { rate = "10Mbps", delay = "5ms" }
    leaves = [
        { rate = "1Mbps", delay = "10ms", count = 19 },
        { rate = "100kbps", delay = "10ms" },
    ]
    """
    results = package.run(scenario(text), seeds=1, out=tmp_path / "out")
    (image,) = results.figure("roles-chosen").axes[0].images
    assert image.get_array().tolist() == [[0] * 10] * 19 + [[1] * 10]
    assert not (tmp_path / "out/roles-none.png").exists()
    labels = [[line.get_label() for line in axes.lines] for axes in results.figure("both").axes]
    assert labels == [["chosen", "none"], ["chosen"]]


def test_a_file_as_people_type_it_gives_the_clean_files_run(load):
    clean = (
        DUMBBELL.replace('"400kbps"', '"520kbps", loss = 0.01')
        .replace("10Mbps", "1500kbps")
        .replace('"era"', '"flid-dl"')
    )
    typed = (
        DUMBBELL.replace('"400kbps"', '"520 Kb/s", loss = "1%"')
        .replace("10Mbps", "1.5Mbit/s")
        .replace('"era"', '"FLID_DL"')
        .replace("20ms", "20 ms")
    )
    assert write_run(load(typed).plans[0]) == write_run(load(clean).plans[0])


def test_the_schema_takes_every_bundled_scenario_and_finds_a_typo(mcc):
    validator = jsonschema.Draft7Validator(json.loads(mcc("schema")[1]))
    for file in files.bundled():
        validator.validate(file.read())
    assert not validator.is_valid({"topology": {"kind": "star", "access": {"dealy": "1ms"}}})
