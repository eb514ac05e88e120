"""The modern arena: its rule for layers and caps, harm, grades and the choice for a job."""

import math

import pandas as pd
import pytest

from mcc.errors import InputError
from mcc.experiment.loading import load_experiment
from mcc.scenario import files
from mcc.scenario.study import Score
from mcc.scenario.units import Range
from mcc.scoring import grades
from mcc.scoring.choices import Choices
from mcc.scoring.scores import Cell, Row, rank, take_values
from mcc.scoring.summary import Summary
from samples import DUMBBELL

SCALED = DUMBBELL + 'top_rate = "1270kbps"\n'
# The session has one layer of 100 kb/s, and CBR gets the rest of a fair queue's 400 kb/s.
TEST = """
duration = "20s"
windows.late = ["10s", "end"]
variants = { beside = {}, alone = { flows.session.count = 0 } }
jobs = { "Be <kind>" = ["Kind"], Sail = ["Kind", "Fast"] }
flows.session = { protocol = "era", layers = { scheme = "listed", rates = ["100kbps"] } }
flows.cbr = { protocol = "cbr", rate = "400kbps" }

[topology]
kind = "dumbbell"
bottleneck = { rate = "400kbps", delay = "20ms", queue = "fq" }
access = { rate = "10Mbps", delay = "5ms" }

[[scores]]
name = "Rate"
metric = "throughput_kbps"
goal = "high"
variants = "beside"
window = "late"
good = 150
fair = 90

[[scores]]
name = "Kept"
metric = "throughput_kbps"
goal = "high"
flows = "cbr"
over = "alone"
window = "late"
aspect = "Kind"
good = 0.7
fair = 0.5
needs = "Rate"
"""


def make_row(name, goal, good, fair, aspect="A", needs=None, **values):
    keys = {"good": good, "fair": fair, "aspect": aspect, "needs": needs}
    cells = [Cell(each, "v", pd.Series(own, dtype=float)) for each, own in values.items()]
    return Row("test", Score(name=name, metric="efficiency", goal=goal, **keys), cells)


def list_grades(*rows, aspect="A"):
    marks = grades.mark([grades.find_idle(row, list(rows)) for row in rows])[aspect]
    return [f"{mark.grade}{'?' * mark.is_close}" for mark in marks.values()]


def test_the_top_rate_scales_a_protocols_own_layers_or_sets_its_cap(load):
    def find(protocol, *settings):
        experiment = load(SCALED, f"flows.video.protocol={protocol}", *settings)
        return experiment.plans[0].flows[0].attributes

    assert find("rlm")["Layers"] == pytest.approx([10e3, 20e3, 40e3, 80e3, 160e3, 320e3, 640e3])
    assert find("era")["Layers"] == pytest.approx([12.7e3] * 100)
    assert find("webrc")["Layers"] == [1270e3]
    assert find("tfmcc")["MaxRate"] == 1270e3
    assert find("tfmcc", "flows.video.attributes.MaxRate=1Mbps")["MaxRate"] == 1e6
    assert find("era", 'flows.video.layers={scheme="listed", rates=["5kbps"]}')["Layers"] == [5e3]
    assert "MaxRate" not in find("linux-cubic")


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (SCALED.replace("era", "linux-cubic"), "flows.video.top_rate: linux-cubic has neither"),
        (SCALED.replace("1270kbps", "50bps"), "flows.video.top_rate: .* at least 1 bit/s"),
        (TEST + 'minus = "alone"', "scores.1.over: cannot go with minus"),
        (TEST.replace('over = "alone"', 'over = "lone"'), 'scores.1.over: .*mean "alone"'),
        (TEST.replace("fair = 0.5", ""), "scores.1.fair: a grade needs both"),
        (TEST.replace("fair = 0.5", "fair = 0.8"), "scores.1.fair: is a stricter bound"),
        (TEST.replace('"high"\nflows', '"one"\nflows'), "scores.1.good: must be a factor"),
        (TEST.replace('needs = "Rate"', 'needs = "Kept"'), "scores.1.needs: unknown other score"),
        (TEST.replace('["Kind"]', "[]"), "jobs.Be <kind>: must not be empty"),
    ],
    ids=range(9),
)
def test_bad_input_is_named(load, text, fault):
    with pytest.raises(InputError, match=fault):
        load(text)


def test_the_bundled_tests_follow_the_rule_and_grade_what_their_jobs_need(simulator):
    def find_highest(direction):
        if direction.trace:
            return 4 * 13.54e6  # the peak of the drives
        return direction.rate.high if isinstance(direction.rate, Range) else direction.at(0).rate

    tests = [load_experiment(file, [], simulator) for file in files.find("modern")]
    for test in tests:
        (session, *_) = test.plans[0].flows
        fastest = max(min(find_highest(hop.direction) for hop in path) for path in session.paths)
        assert sum(session.attributes["Layers"]) == pytest.approx(2 * fastest, 0.01), test.name
    needed = {aspect for test in tests for aspects in test.jobs.values() for aspect in aspects}
    assert needed <= {score.aspect for test in tests for score in test.scores}


def test_a_ratio_is_taken_seed_by_seed_and_has_no_value_over_nothing():
    values = {("beside", 1): 3, ("alone", 1): 4, ("beside", 2): 1, ("alone", 2): 0}
    rows = [(*key, "all", "session", None, "packets", value) for key, value in values.items()]
    columns = ["variant", "seed", "window", "flow", "receiver", "metric", "value"]
    runs = pd.DataFrame(rows, columns=columns).astype({"receiver": "Int64"})
    score = Score(name="x", metric="packets", goal="high", over="alone")
    ratios = take_values(score, runs, ["beside"])["beside"]
    assert list(ratios) == pytest.approx([0.75, math.nan], nan_ok=True)


def test_a_mean_at_a_bound_meets_it_and_an_undefined_run_is_poor():
    values = {"a": [4, 4], "b": [2, 2], "c": [1, 1], "d": [3, math.nan]}
    assert list_grades(make_row("x", "high", 4, 2, **values)) == ["good", "fair", "poor", "poor"]
    assert list_grades(make_row("x", "low", 1, 2, **values)) == ["poor", "fair", "good", "poor"]


def test_where_the_goal_is_one_each_run_counts_by_its_factor():
    row = make_row("x", "one", 1.5, 3, a=[0.8, 1.25], b=[0.5, 2], c=[0.25, 4])
    assert list_grades(row) == ["good", "fair", "poor"]
    assert list(grades.tabulate(grades.mark([row]))["value"]) == pytest.approx([1.25, 2, 4])


def test_a_grade_is_close_if_the_interval_crosses_a_bound_that_matters():
    # Three values that lie 1 apart have an interval of 4.30 / sqrt(3) = 2.48.
    wide = make_row("x", "high", 10, 0, a=[11.5, 12.5, 13.5], b=[11.4, 12.4, 13.4], c=[9, 10, 11])
    other = make_row("y", "high", 1, 1, a=[1] * 3, b=[1] * 3, c=[0] * 3)
    assert list_grades(wide, other) == ["good", "good?", "poor"]


def test_doing_nothing_earns_neither_a_grade_nor_a_rank():
    use = make_row("use", "high", 0.8, 0.5, "B", a=[0.1] * 2, b=[0.5] * 2, c=[0.1] * 2)
    delay = make_row("delay", "low", 40, 70, needs="use", a=[20] * 2, b=[30] * 2, c=[99] * 2)
    assert list_grades(use, delay) == ["idle", "good", "poor"]
    cells = rank(delay.score, grades.find_idle(delay, [use, delay]).cells)
    assert [cell.rank for cell in cells] == [None, 1, None]


def test_a_reference_that_lacks_a_score_has_no_grade_in_its_aspect():
    whole, lacking = (make_row(name, "high", 1, 1, a=[1, 1]) for name in "xy")
    whole = whole._replace(reference=Cell("tcp", "v", pd.Series([1.0, 1.0])))
    assert list(grades.mark([whole])["A"]) == ["a", "tcp"]
    assert list(grades.mark([whole, lacking])["A"]) == ["a"]


def test_the_choice_has_the_fewest_poor_aspects_and_then_the_most_good_ones():
    levels = {"A": [2, 1, 2, 2], "B": [0, 1, 1, 1], "C": [0, 0, 0, 0]}
    rows = [
        make_row(name, "high", 2, 1, name, **{p: [n, n] for p, n in zip("pqrs", own, strict=True)})
        for name, own in levels.items()
    ]
    jobs = {"easy": ["A", "B"], "hard": ["A", "C"], "unknown": ["A", "D"]}
    table = Choices(jobs, grades.mark(rows)).table()
    assert table.rows == [
        ["easy", "A, B", "r, s", "B (fair)"],
        ["hard", "A, C", "None suits. Nearest: p, r, s", "C (poor)"],
    ]
    chosen = Choices(jobs, grades.mark(rows)).frame().query("is_chosen")
    assert list(chosen["job"]) == ["easy", "easy"]
    assert 'The job "unknown" is left out, since no test here grades D.' in table.notes


def test_the_summary_names_a_mistyped_job_and_a_score_that_nobody_has():
    rows = [make_row("x", "high", 1, 1, a=[math.nan] * 2)]
    (table,) = Summary(rows, {"job": ["a"]}).list_tables()
    assert '"x" is undefined for every protocol, which counts as poor.' in table.notes
    assert 'The job "job" is left out, since no test here grades a.' in table.notes


@pytest.mark.usefixtures("without_figures")
def test_a_session_at_its_top_rate_is_told_to_raise_that(mcc, scenario, tmp_path):
    text = DUMBBELL.replace('"era"', '"tfmcc"') + 'top_rate = "50kbps"\n'
    assert mcc("run", scenario(text), "--seeds", 1, "--out", tmp_path / "out")[0] == 0
    assert "Raise flows.video.top_rate." in (tmp_path / "out/warnings.csv").read_text()


@pytest.mark.usefixtures("without_figures")
def test_a_users_test_gets_a_summary(mcc, scenario, tmp_path):
    status, output, errors = mcc("arena", "rlc", "--test", scenario(TEST), "--seeds", 2)
    assert status == 0, errors
    assert "Be <kind>" in output
    folder = tmp_path / "results/arena"
    (graded,) = pd.read_csv(folder / "grades.csv").itertuples()
    assert (graded.aspect, graded.grade, graded.score) == ("Kind", "good", "Kept")
    assert graded.value == pytest.approx(300 / 400, abs=0.01)
    (choice,) = pd.read_csv(folder / "choices.csv").itertuples()
    assert (choice.job, choice.protocol, choice.is_chosen) == ("Be <kind>", "rlc", True)
    assert "Be &lt;kind&gt;" in (folder / "report.html").read_text()
    assert (folder / "grades.png").exists()
