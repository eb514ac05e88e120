"""Metrics from counts made up by hand."""

import numpy as np
import pytest

from mcc.analysis.counts import Counts
from mcc.analysis.metrics import WindowMetrics
from mcc.analysis.series import FAIR_SHARE, measure_series
from mcc.analysis.steps import Steps
from samples import STAR

SECOND = 10**9
KBPS = 1250  # bytes that make 1 kb/s over the 10 s of the run


def record(rates=(), start=0, seconds=None, **totals):
    return {
        "windows": {name: [total] for name, total in totals.items()},
        "seconds": seconds or {},
        "rates": [[time * SECOND, rate, level] for time, rate, level in rates],
        "start": start * SECOND,
    }


def flow(*receivers, sender=None):
    return {"sender": sender or record(), "receivers": list(receivers)}


@pytest.fixture
def counts(load):
    (plan,) = load(
        STAR
        + """leaves = [0, 1]
        [flows]
        near = { protocol = "tcp", leaf = 1 }
        far = { protocol = "tcp", leaf = 2 }
        noise = { protocol = "cbr", leaf = 1, rate = "1Mbps", start = "5s" }
        """
    ).plans
    slow = record(
        [(1, 20e3, 1), (3, 100e3, 5), (9, 80e3, 4)],
        start=1,
        seconds={"received_bytes": [100, 300] * 5},
        received_bytes=50 * KBPS,
        received_packets=90,
        dropped_packets=10,
        delay_seconds=4.5,
    )
    fast = record(received_bytes=450 * KBPS, received_packets=900)
    flows = [
        flow(slow, fast),
        flow(record(received_bytes=250 * KBPS, feedback_bytes=20 * KBPS)),
        flow(record(received_bytes=1000 * KBPS)),
        flow(record(received_bytes=500 * KBPS), sender=record([(5, 1e6, 0)], start=5)),
    ]
    hops = [record() for _ in plan.hops]
    return Counts(plan, {"network": record(control_bytes=KBPS), "hops": hops, "flows": flows})


@pytest.mark.parametrize(
    ("name", "receiver", "metric", "expected"),
    [
        ("video", 0, "throughput_kbps", 50),
        ("video", None, "throughput_kbps", 250),
        ("video", 0, "loss_ratio", 0.1),
        ("video", None, "loss_ratio", 0.05),
        ("video", 0, "delay_ms", 50),
        ("video", 0, "level", (2 * 1 + 6 * 5 + 4) / 10),
        ("video", 0, "convergence_s", 2),
        ("video", 1, "convergence_s", None),
        ("video", None, "convergence_s", 2),
        ("video", 0, "rate_cov", 0.5),
        ("video", 0, "efficiency", 0.5),
        ("video", 1, "efficiency", 450 / (1500 - 500)),
        ("video", 1, "tcp_ratio", 450 / 250),  # against the flow on its own leaf
        ("video", 0, "tcp_ratio", 50 / 625),  # against both, since none shares its path
        ("video", None, "tcp_ratio", 1.8),
        ("near", None, "loss_ratio", None),
        ("near", None, "level", None),
        ("near", None, "feedback_kbps", 20),
        ("all", None, "throughput_kbps", 1500),
        ("all", None, "loss_ratio", 0.01),
        ("all", None, "efficiency", 0.475 + 0.25 + 1000 / 1500),
        ("all", None, "jain_index", 2 / 3),
        ("all", None, "min_max_ratio", 0.25),
        ("all", None, "control_kbps", 1),
    ],
)
def test_metric(counts, name, receiver, metric, expected):
    values = {row[1:4]: row[4] for row in WindowMetrics(counts).rows()}
    assert values.get((name, receiver, metric)) == pytest.approx(expected)


def test_the_equal_share_follows_what_is_free(counts):
    series = {(flow, receiver): metrics for flow, receiver, metrics in measure_series(counts)}
    assert list(series["video", 1][FAIR_SHARE]) == [750] * 5 + [250] * 5
    assert np.isnan(series["video", 0][FAIR_SHARE][0])


@pytest.mark.parametrize(
    ("received", "catch_up"), [([0, 0, 300] + [100] * 7, 3), ([100] * 5 + [0] * 5, None)]
)
def test_running_means_tell_when_a_session_catches_up_with_tcp(load, received, catch_up):
    text = STAR.replace("era", "tfmcc") + 'leaves = [0]\n[flows.ftp]\nprotocol = "tcp"\nleaf = 0'
    (plan,) = load(text).plans
    flows = [flow(record(seconds={"received_bytes": each})) for each in (received, [100] * 10)]
    hops = [record() for _ in plan.hops]
    counts = Counts(plan, {"network": record(), "hops": hops, "flows": flows})
    values = {row[1:4]: row[4] for row in WindowMetrics(counts).rows()}
    assert values.get(("video", None, "catch_up_s")) == catch_up
    series = next(measure_series(counts)).metrics
    assert series["running_kbps"][-1] == pytest.approx(sum(received) * 8 / 1000 / 10)
    assert series["running_tcp_ratio"][-1] == pytest.approx(sum(received) / 1000)


def test_a_median_weighs_by_time_and_a_match_must_last():
    steps = Steps([1, 2, 2, 3, 9], [50, 7, 60, 7, 90])
    assert steps.median(0, 10) == 7
    assert steps.first_time_within(6, 8, 0, 10) == 3
    assert steps.first_time_within(6, 8, 4, 10) == 4
    assert steps.first_time_within(80, 100, 0, 9) is None
