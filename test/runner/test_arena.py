"""The arena: its ranks and its page."""

import math
import re
from urllib.parse import unquote

import pandas as pd
import pytest

from mcc import ROOT
from mcc.scenario.study import Score
from mcc.scoring.scores import Cell, find_worst, rank, take_values

TEST = """
duration = "20s"
flows.session = { protocol = "era", join = "1s" }
windows.late = ["10s", "end"]
[topology]
kind = "dumbbell"
bottleneck = { rate = "300kbps..400kbps", delay = "20ms" }
access = { rate = "10Mbps", delay = "5ms" }
"""
SCORE = '[[scores]]\nname = "Use"\nmetric = "efficiency"\ngoal = "high"\nwindow = "late"\n'


def score(goal, **keys):
    return Score(name="x", metric="loss_ratio", goal=goal, **keys)


def ranks(goal, *values):
    cells = [Cell(f"p{i}", "v", pd.Series(own, dtype=float)) for i, own in enumerate(values)]
    return [cell.rank for cell in rank(score(goal), cells)]


def test_a_difference_within_noise_is_a_tie():
    # Gains of 1, 2 and 3 have t = 3.46, and of 2, 3 and 4 t = 5.20. It takes 4.30.
    assert ranks("high", [0, 0, 0], [1, 2, 3]) == [1, 1]
    assert ranks("high", [0, 0, 0], [2, 3, 4]) == [2, 1]
    assert ranks("low", [0, 0, 0], [2, 3, 4]) == [1, 2]


def test_more_rivals_need_a_clearer_difference():
    # With two rivals it takes t = 6.21.
    assert ranks("high", [0, 0, 0], [2, 3, 4], [0, 0, 0]) == [1, 1, 1]


def test_seeds_are_paired_and_equal_runs_tie():
    assert ranks("high", [1, 5, 9], [1.1, 5.1, 9.1], [1, 5, 9]) == [2, 1, 2]


def test_wild_runs_earn_no_rank_above_a_better_mean():
    assert ranks("low", [0, 0, 0], [1, 1, 1], [0, 0, 9]) == [1, 2, 2]


def test_half_and_twice_are_equally_unfair():
    assert ranks("one", [0.5] * 3, [2] * 3, [0.9] * 3, [0] * 3) == [2, 2, 1, 4]


def test_a_cell_that_lacks_a_run_has_no_rank():
    assert ranks("low", [1, 1, math.nan], [5, 5, 5]) == [None, 1]
    assert ranks("low", [1], [5]) == [None, None]


def test_the_worst_variant_answers():
    values = pd.DataFrame({"a": [0.4, 0.4], "b": [2.0, 2.0], "c": [1.0, 1.0]})
    worst = {goal: find_worst("p", score(goal), values).variant for goal in ("high", "low", "one")}
    assert worst == {"high": "a", "low": "b", "one": "a"}
    assert find_worst("p", score("low"), values.assign(c=math.nan)).variant == "c"


def test_a_score_takes_the_mean_of_copies_and_subtracts_seed_by_seed():
    rows = [
        (variant, seed, "all", flow, None, "loss_ratio", value)
        for variant, seed, flow, value in [
            ("slow", 1, "session.0", 0.3),
            ("slow", 1, "session.1", 0.5),
            ("slow", 1, "cbr", 0.9),
            ("slow", 2, "session.0", 0.6),
            ("prompt", 1, "session.0", 0.1),
            ("prompt", 2, "session.0", 0.5),
        ]
    ]
    columns = ["variant", "seed", "window", "flow", "receiver", "metric", "value"]
    runs = pd.DataFrame(rows, columns=columns).astype({"receiver": "Int64"})
    values = take_values(score("low", minus="prompt"), runs, ["slow"])
    assert list(values["slow"]) == pytest.approx([0.3, 0.1])


def test_a_users_protocol_enters_a_users_test_and_each_cell_leads_to_its_runs(
    mcc, scenario, tmp_path
):
    plugin = ROOT / "examples/plugin/aimd-layers.cc"
    test = scenario(TEST + SCORE)
    words = ["arena", "ERA", "aimd-layers", "rlm", "--plugin", plugin, "--test", test]
    status, output, errors = mcc(*words, "--seeds", 4)
    assert status == 0, errors
    assert re.search(r"Score +era +aimd-layers +rlm", output)

    folder = tmp_path / "results/arena"
    scores = pd.read_csv(folder / "scores.csv", index_col="protocol")
    # ERA fills a link to within a layer. RLM has two or three of its slow steps behind it.
    assert scores["mean"]["era"] > 0.93
    assert list(scores["rank"]) == [1, 2, 3]
    links = re.findall(r'<td[^>]*><a href="([^"]*)"', (folder / "report.html").read_text())
    assert len(links) == 3
    for protocol, link in zip(scores.index, links, strict=True):
        runs = pd.read_csv((folder / unquote(link)).with_name("runs.csv"))
        own = runs.query("metric == 'efficiency' and window == 'late' and flow == 'session'")
        assert own["value"].mean() == pytest.approx(scores["mean"][protocol])
    assert mcc("compare", folder, folder)[0] == 0


def test_a_reference_gets_a_column_but_no_rank(mcc, scenario, tmp_path):
    other = SCORE.replace('name = "', 'name = "Other ')
    test = scenario(TEST + SCORE + 'reference = "linux-reno"\n' + other)
    status, output, errors = mcc("arena", "rlm", "--test", test, "--seeds", 2)
    assert status == 0, errors
    assert re.search(r"Score +rlm +linux-reno", output)
    scores = pd.read_csv(tmp_path / "results/arena/scores.csv")
    assert list(scores["protocol"]) == ["rlm", "linux-reno", "rlm"]
    assert list(scores["rank"].fillna(0)) == [1, 0, 1]
    assert scores["mean"][1] > 0.93 > scores["mean"][0]

    capped = "flows.session.attributes.MaxRate=100kbps"
    status, output, errors = mcc("arena", "tfmcc", "--test", test, "--seeds", 1, "--set", capped)
    assert (status, "linux-reno" in output) == (0, False)
    assert "the reference linux-reno is left out" in errors


def test_a_bundled_test_gets_its_plots(mcc, tmp_path):
    assert mcc("arena", "era-plus", "--test", "arena/alone", "--seeds", 2)[0] == 0
    for name in ("scorecard.png", "tradeoffs.pdf", "era-plus/alone/runs.csv"):
        assert (tmp_path / "results/arena" / name).exists()


@pytest.mark.parametrize(
    ("text", "words", "fault"),
    [
        (TEST + SCORE, ["eraplus"], "era-plus"),
        (TEST + SCORE, ["tcp"], "tcp is no multicast protocol"),
        (TEST + SCORE, ["--random-networks"], "--test: does not go with"),
        (TEST, [], "study.toml: scores: a test needs at least one"),
        (TEST.replace("session", "video"), [], 'needs a flow named "session"'),
        (TEST + SCORE.replace("late", "lat"), [], "study.toml: scores.0.window"),
        (TEST + SCORE.replace("efficiency", "speed"), [], "scores.0.metric"),
        (TEST + SCORE + "receiver = 1", [], "scores.0.receiver: there is no receiver 1"),
        (TEST + SCORE + 'minus = "default"', [], "scores.0.minus"),
        (TEST + SCORE + 'reference = "linux-rino"', [], 'mean "linux-reno"'),
        (TEST + SCORE * 2, [], "two scores have the same name"),
        (TEST + SCORE, ["--set", "windows={}"], "--set: leaves no score"),
    ],
)
def test_bad_input_is_named_before_anything_runs(mcc, scenario, tmp_path, text, words, fault):
    status, _, errors = mcc("arena", *words, "--test", scenario(text))
    assert status == 2
    assert fault in errors
    assert not (tmp_path / "results").exists()
