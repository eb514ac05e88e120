"""What a command leaves undone to save time, and figures that are drawn later or in parallel."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

import mcc as package
from mcc.errors import InputError
from mcc.figures import painters
from samples import DUMBBELL, contents

SHORT = DUMBBELL.replace("10s", "4s")
FIGURE = '[[figures]]\nname = "{}"\nmetrics = ["throughput_kbps"]\n'
PLAIN = SHORT + FIGURE.format("rate")


def list_pictures(folder):
    return sorted(path.name for path in Path(folder).rglob("*") if path.suffix in (".png", ".pdf"))


@pytest.fixture
def verbs(monkeypatch):
    """Those that the simulator has been given."""
    given, start = [], subprocess.Popen.__init__

    def note(self, command, *arguments, **options):
        if str(command[0]).endswith("mcc-simulator"):
            given.append(command[1])
        start(self, command, *arguments, **options)

    monkeypatch.setattr(subprocess.Popen, "__init__", note)
    return given


@pytest.fixture
def run(mcc, scenario):
    def command(*words, text=PLAIN, out="out"):
        status, _, errors = mcc("run", scenario(text), "--seeds", 1, "--out", out, *words)
        assert status == 0, errors
        return errors

    return command


def test_figures_that_were_left_out_are_drawn_later_without_a_run(mcc, run, verbs):
    run("--no-figures")
    assert verbs == ["describe", "check", "run"]
    bare = contents(Path("out"))
    assert list_pictures("out") == []
    assert b"<img" not in bare["report.html"]
    assert b"./mcc plot FOLDER" in bare["report.html"]
    assert json.loads(bare["manifest.json"])["no_figures"] is True
    assert "up to date" in run("--no-figures")

    assert mcc("plot", "out")[0] == 0
    plotted = contents(Path("out"))
    run()
    assert verbs.count("run") == 1
    whole = contents(Path("out"))
    assert b"<img" in whole["report.html"]
    assert "no_figures" not in json.loads(whole["manifest.json"])
    assert [whole[name] == plotted[name] for name in ("rate.png", "rate.pdf")] == [True, True]
    assert {name for name in bare if bare[name] != whole[name]} == {"manifest.json", "report.html"}

    assert "up to date" in run("--no-figures")  # these figures are not stale
    assert contents(Path("out")) == whole


@pytest.mark.parametrize("drawn_by", ["run", "plot"])
def test_no_figure_of_earlier_results_stays(mcc, run, drawn_by):
    run(*["--no-figures"] * (drawn_by == "plot"))
    if drawn_by == "plot":
        mcc("plot", "out")
    Path("out/mine.png").write_text("the user's")
    assert list_pictures("out") == ["mine.png", "rate.pdf", "rate.png"]
    run("--no-figures", "--first-seed", 2)
    assert list_pictures("out") == ["mine.png"]


def test_python_can_leave_the_figures_out_and_still_draw_one(scenario):
    results = package.run(scenario(PLAIN), seeds=1, figures=False)
    assert list_pictures(results.folder) == []
    assert results.figure("rate").axes[0].get_ylabel().startswith("Throughput")
    with pytest.raises(InputError, match="figures: must be True or False, not 'no'"):
        package.run(scenario(PLAIN), figures="no")


@pytest.mark.parametrize("words", [["reproduce"], ["arena", "era", "--test"]], ids=lambda w: w[0])
def test_folders_of_several_experiments_can_do_without_figures(mcc, scenario, words):
    score = '[[scores]]\nname = "Use"\nmetric = "efficiency"\ngoal = "high"\n'
    path = scenario(SHORT.replace("video", "session") + score)
    status, _, errors = mcc(*words, path, "--seeds", 1, "--out", "out", "--no-figures")
    assert (status, list_pictures("out")) == (0, []), errors
    pages = [page.read_text() for page in Path("out").rglob("report.html")]
    assert [("<img" in page, "--no-figures" in page) for page in pages] == [(False, True)] * 2


def test_a_run_without_figures_loads_no_large_library(scenario, tmp_path):
    code = (
        "import sys; from mcc.cli import main; main(sys.argv[1:]); "
        "print({'matplotlib', 'networkx', 'pandas', 'scipy'} & set(sys.modules))"
    )
    words = ["run", scenario(SHORT), "--seeds=1", f"--out={tmp_path}/out", "--no-figures"]
    output = subprocess.check_output([sys.executable, "-c", code, *words], text=True)
    assert "Throughput" in output
    assert output.endswith("set()\n")


@pytest.mark.parametrize("python", [sys.executable, "/bin/false", "/missing"])
def test_other_processes_draw_the_same_files_or_leave_them_to_us(run, monkeypatch, python):
    text = SHORT + FIGURE.format("ours") + FIGURE.format("theirs")
    text += FIGURE.format("narrow") + 'height = "1in"\n'
    monkeypatch.setattr(painters, "LEAST_SHARE", 1)
    alone = run("--jobs", 1, text=text, out="alone")
    drawn_here, paint = [], painters._paint
    monkeypatch.setattr(painters, "_paint", lambda own: drawn_here.extend(own) or paint(own))
    is_sound = python == sys.executable
    monkeypatch.setattr(sys, "executable", python)
    shared = run("--jobs", 3, text=text)
    assert len(drawn_here) == (1 if is_sound else 3)
    assert contents(Path("out")) == contents(Path("alone"))
    for errors in (alone, shared):
        assert 'the figure "narrow" is not drawn: height: must be at least' in errors
