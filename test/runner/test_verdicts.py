import math

import numpy as np
import pandas as pd
import pytest

from mcc.analysis.intervals import RunningMeans, ratio_of_means, summarise
from mcc.experiment.estimates import Estimate
from mcc.experiment.verdicts import find_standard
from mcc.scenario.statements import Published
from samples import STAR


def test_an_interval_uses_students_t():
    # 1, 2, 3 have a deviation of 1, and tables give t = 4.303 for two degrees of freedom.
    values = pd.DataFrame({"flow": list("aaab"), "seed": [1, 2, 3, 1], "value": [1, 2, 3, 7]})
    three, one = summarise(values).to_dict("records")
    assert (three["n"], three["mean"]) == (3, 2)
    assert three["ci95"] == pytest.approx(4.303 / math.sqrt(3), abs=1e-3)
    assert math.isnan(one["ci95"])


def test_a_ratio_of_means_pairs_its_seeds():
    assert ratio_of_means(np.array([2.0, 4, 6]), np.array([1.0, 2, 3])) == (2, 0)
    ratio, ci95 = ratio_of_means(np.array([2.0, 4, 6]), np.array([2.0, 2, 2]))
    assert (ratio, ci95) == pytest.approx((2, 4.303 / math.sqrt(3)), abs=1e-3)


def test_a_row_may_divide_two_variants(mcc, scenario, tmp_path):
    row = """
    [variants]
    slow = { "flows.video.leaves" = [0] }
    fast = { "flows.video.leaves" = [1] }
    [windows]
    late = ["5s", "end"]
    [[published]]
    subject = "s"
    metric = "level_ratio"
    value = 15
    source = "s"
    flows = "video"
    window = "late"
    measure = "level"
    variants = "fast"
    over = "slow"
    """
    assert mcc("run", scenario(STAR + row), "--seeds", 2, "--out", "out")[0] == 0
    assert list(pd.read_csv(tmp_path / "out/verdicts.csv")["measured"]) == [75 / 5]


def test_the_worst_of_several_windows_answers(mcc, scenario, tmp_path):
    row = """
    [windows]
    early = ["0s", "2s"]
    late = ["5s", "end"]
    [[published]]
    subject = "s"
    metric = "level"
    value = 50
    source = "s"
    flows = "video"
    windows = ["late", "early"]
    """
    text = STAR + 'join = "3s"\n' + row
    assert mcc("run", scenario(text), "--seeds", 1)[0] == 0
    assert list(pd.read_csv(tmp_path / "results/study/verdicts.csv")["measured"]) == [0]
    assert mcc("run", scenario(text.replace('"early"]', '"soon"]')))[0] == 2


def test_running_means_leave_out_what_is_undefined():
    means = RunningMeans(np.array([np.nan, 1, 5]))
    means.add(np.array([np.nan, 3, np.nan]))
    assert (list(means.n), list(means.mean[1:])) == ([0, 2, 1], [2, 5])
    assert means.ci95() == pytest.approx([np.nan, 12.706, np.nan], abs=1e-3, nan_ok=True)


@pytest.mark.parametrize("seeds", [3, 20])
def test_the_interval_covers_a_known_mean_95_times_in_100(seeds):
    first, *others = np.random.default_rng(1).normal(300, 25, (seeds, 2000))
    means = RunningMeans(first)
    for run in others:
        means.add(run)
    assert 0.93 <= np.mean(abs(means.mean - 300) <= means.ci95()) <= 0.97


@pytest.mark.parametrize(
    ("metric", "relation", "value", "printed_ci", "inside", "outside"),
    [
        ("throughput_kbps", "~", 200, None, 220, 221),
        ("throughput_kbps", "~", 200, 30, 169.5, 169),  # the intervals overlap
        ("loss_ratio", "~", 0, None, 0.005, 0.006),
        ("loss_ratio", "~", 0.1, None, 0.08, 0.079),
        ("jain_index", "~", 0.95, None, 0.96, 0.961),  # a fifth of its distance from 1
        ("jain_index", "~", 0.99, None, 0.985, 0.98),
        ("level", "~", 50, None, 49.5, 49),
        ("srtt_s", "~", 0.42, None, 0.46, 0.47),
        ("convergence_s", "~", 2, None, 2.5, 2.6),
        ("convergence_s", "~", 20, None, 16, 15.9),
        ("plugins_wait_s", "~", 2, None, 2.2, 2.21),  # its name does not make it a time
        ("tcp_ratio", "<=", 1.19, None, 1.19, 1.2),
        ("tcp_ratio", ">=", 1.19, None, 5, 1.18),
    ],
)
def test_the_rule(metric, relation, value, printed_ci, inside, outside):
    printed = {"metric": metric, "relation": relation, "value": value, "ci95": printed_ci}
    row = Published.parse(printed | {"subject": "x", "source": "x", "flows": "x"})
    standard = find_standard(row)
    assert standard.is_met(Estimate(inside, 0.5, coverage=1))
    assert not standard.is_met(Estimate(outside, 0.5, coverage=1))
    assert not standard.is_met(Estimate(inside, 0.5, coverage=0.5))
    assert not standard.is_met(Estimate())


def test_verdicts_name_causes_and_the_worst_receiver_answers(mcc, scenario, tmp_path):
    rows = [
        'metric = "level", value = 40, evidence = "weak"',
        'metric = "level", value = 70, each_receiver = true, cause = "one leaf is slow"',
        'metric = "level", value = 900, misprint = true, evidence = "weak"',
        'metric = "tcp_ratio", value = 1, evidence = "fitted"',
        'metric = "throughput_kbps", value = 800, worst_second = true',
    ]
    common = 'subject = "s", source = "s", flows = "video", window = "late"'
    published = ", ".join(f"{{ {row}, {common} }}" for row in rows)
    path = scenario(
        f'published = [{published}]{STAR}leaves = [0, 1]\n[windows]\nlate = ["5s", "end"]'
    )
    assert mcc("run", path, "--seeds", 2, "--out", "out")[0] == 0
    verdicts = pd.read_csv(tmp_path / "out/verdicts.csv").fillna({"cause": ""})
    assert verdicts[["verdict", "cause"]].to_numpy().tolist() == [
        ["reproduced", ""],
        ["differs", "one leaf is slow"],
        ["misprint", "unexplained"],
        ["differs", "the metric is undefined in every run"],
        ["reproduced", ""],
    ]
    assert verdicts["measured"][1] == 5
    evidence = ["weak", "independent", "independent", "fitted", "independent"]
    assert list(verdicts["evidence"]) == evidence  # a weak test that fails is strong evidence
