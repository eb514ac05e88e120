"""Metrics from counts made up by hand."""

import json
import subprocess
from functools import cache

import numpy as np
import pytest

from mcc.analysis.cells import measure_windows
from mcc.analysis.counts import Counts
from mcc.analysis.measures import Measures
from mcc.analysis.metrics import METRICS
from mcc.analysis.records import Stays
from mcc.analysis.rivals import Rivals
from mcc.analysis.series import measure_series
from mcc.analysis.steps import Steps
from mcc.simulator import Simulator
from samples import DUMBBELL, STAR

SECOND = 10**9
FAIR_SHARE = "fair_share_kbps"
KBPS = 1250  # bytes that make 1 kb/s over the 10 s of the run
VIDEO = (9 * 50 + 10 * 450) / 19  # kb/s: the session of `counts`, whose receivers weigh 9 and 10


def record(rates=(), start=0, stop=1000, seconds=None, **totals):
    """Unless `seconds` say otherwise, it receives evenly while it runs."""
    length = min(stop, 10) - start
    each = {"received_bytes": [0] * start + [totals.get("received_bytes", 0) / length] * length}
    seconds = each | (seconds or {})
    received = sum(seconds["received_bytes"])
    usual = {
        "received_bytes": received,
        "member_bytes": received,
        "whole_second_bytes": received,
        "second_half_bytes": received / 2,
        "member_feedback_bytes": totals.get("feedback_bytes", 0),
    }
    return {"totals": usual | totals, "seconds": seconds, "rates": rates, "span": (start, stop)}


def table(*records):
    """As the simulator writes it, for the one window of 10 s."""
    stays, series = [], []
    for owner, each in enumerate(records):
        at, rates, levels = ([change[i] for change in each["rates"]] for i in range(3))
        series.append(
            {
                "owner": owner,
                "seconds": each["seconds"],
                "at": [time * SECOND for time in at],
                "rate": rates,
                "level": levels,
            }
        )
        for begin, end, rate, level in zip(at, [*at[1:], 10], rates, levels, strict=False):
            middle = (each["span"][0] + 10) / 2
            times = begin, end - begin, max(end, middle) - max(begin, middle)
            stays.append((owner, 0, level, rate, *(time * SECOND for time in times)))
    counters = {name for each in records for name in each["totals"]}
    totals = {name: [each["totals"].get(name, 0) for each in records] for name in counters}
    return {
        "windows": {"length": len(records)} | totals,
        "receptions": {"length": len(records)} | totals,
        "stays": {name: [stay[i] for stay in stays] for i, name in enumerate(Stays._fields)},
        "series": series,
        "metrics": {
            "delay_p95_seconds": [each["totals"].get("delay_p95_seconds") for each in records]
        },
        "records": len(records),
        "visits": {
            "owner": list(range(len(records))),
            "from": [each["span"][0] * SECOND for each in records],
            "to": [each["span"][1] * SECOND for each in records],
        },
    }


def flow(*receivers, sender=None):
    return {"sender": table(sender or record()), "receivers": table(*receivers), "metrics": []}


@cache
def list_counters():
    return json.loads(subprocess.check_output(Simulator().command("describe")))["counters"]


def join(plan, flows, **network):
    hops = table(*[record()] * len(plan.hops))
    return Counts(
        plan,
        {
            "counters": list_counters(),
            "network": table(record(**network)),
            "hops": hops,
            "flows": flows,
        },
    )


def look_up(measured):
    return {
        (name, receiver, metric): values[row]
        for name, receivers, metrics in measured
        for row, receiver in enumerate(receivers)
        for metric, values in metrics.items()
        if not np.isnan(values[row]).all()
    }


def measure_window(counts):
    measured = look_up(measure_windows(Measures(counts, counts.windows, Rivals(counts), METRICS)))
    return {key: values[0] for key, values in measured.items()}


def measure_seconds(counts):
    return look_up(measure_series(Measures(counts, counts.seconds, Rivals(counts), METRICS)))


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
        whole_second_bytes=3 * (100 + 200 + 300),
        whole_second_squares=3 * (100**2 + 200**2 + 300**2),
        received_bytes=45 * KBPS,  # 50 kb/s for 9 s
        feedback_bytes=9 * KBPS,
        delay_p95_seconds=0.08,
        received_packets=90,
        dropped_packets=10,
        delay_seconds=4.5,
        loss_estimate_sum=0.6,
        loss_estimate_samples=20,
    )
    fast = record(received_bytes=450 * KBPS, received_packets=900)
    flows = [
        flow(slow, fast),
        flow(record(received_bytes=250 * KBPS, feedback_bytes=20 * KBPS)),
        flow(record(received_bytes=1000 * KBPS)),
        flow(record(received_bytes=500 * KBPS, start=5), sender=record([(5, 1e6, 0)], start=5)),
    ]
    return join(plan, flows, control_bytes=KBPS)


@pytest.mark.parametrize(
    ("name", "receiver", "metric", "expected"),
    [
        ("video", 0, "throughput_kbps", 45),
        ("video", None, "throughput_kbps", 247.5),
        ("video", 0, "presence", 0.9),
        ("video", None, "presence", 0.95),
        ("video", 0, "present_kbps", 50),
        ("video", None, "present_kbps", VIDEO),
        ("video", 0, "present_efficiency", 0.5),
        ("video", None, "present_efficiency", (9 * 0.5 + 10 * 0.45) / 19),
        ("video", 0, "feedback_kbps", 10),
        ("video", 0, "delay_p95_ms", 80),
        ("near", 0, "delay_p95_ms", None),
        ("noise", None, "present_kbps", 1000),
        ("noise", None, "present_efficiency", None),
        ("video", 0, "loss_ratio", 0.1),
        ("video", None, "loss_ratio", 0.05),
        ("video", 0, "delay_ms", 50),
        ("video", 0, "loss_estimate", 0.03),
        ("video", 1, "loss_estimate", None),
        ("video", 0, "representative", None),
        ("video", None, "feedback_ratio", None),
        ("video", 0, "level", (2 * 1 + 6 * 5 + 4) / 10),
        ("video", 0, "convergence_s", 2),
        ("video", 1, "convergence_s", None),
        ("video", None, "convergence_s", 2),
        ("video", 0, "rate_cov", (2 / 3) ** 0.5 / 2),
        ("video", 0, "efficiency", 0.45),
        ("video", 1, "efficiency", 450 / (1500 - 500)),
        ("video", 1, "tcp_ratio", 450 / 250),  # against the flow on its own leaf
        ("video", 0, "tcp_ratio", 50 / 625),  # against both, since none shares its path
        ("video", None, "tcp_ratio", 1.8),
        ("video", None, "receiver_fairness", 0.95**2 / (2 * (0.5**2 + 0.45**2))),
        ("near", None, "receiver_fairness", None),
        ("near", None, "loss_ratio", None),
        ("near", None, "level", None),
        ("near", None, "feedback_kbps", 20),
        ("all", None, "throughput_kbps", 1497.5),
        ("all", None, "loss_ratio", 0.01),
        ("all", None, "efficiency", 0.45 + 0.25 + 1000 / 1500),
        ("all", None, "jain_index", (VIDEO + 1250) ** 2 / 3 / (VIDEO**2 + 250**2 + 1000**2)),
        ("all", None, "min_max_ratio", 0.25),
        ("all", None, "control_kbps", 1),
    ],
)
def test_metric(counts, name, receiver, metric, expected):
    assert measure_window(counts).get((name, receiver, metric)) == pytest.approx(expected)


def test_the_equal_share_follows_what_is_free(counts):
    series = measure_seconds(counts)
    assert list(series["video", 1, FAIR_SHARE]) == [750] * 5 + [250] * 5
    assert np.isnan(series["video", 0, FAIR_SHARE][0])


@pytest.mark.parametrize(
    ("received", "catch_up"), [([0, 0, 300] + [100] * 7, 3), ([100] * 5 + [0] * 5, None)]
)
def test_running_means_tell_when_a_session_catches_up_with_tcp(load, received, catch_up):
    text = STAR.replace("era", "tfmcc") + 'leaves = [0]\n[flows.ftp]\nprotocol = "tcp"\nleaf = 0'
    (plan,) = load(text).plans
    flows = [flow(record(seconds={"received_bytes": each})) for each in (received, [100] * 10)]
    counts = join(plan, flows)
    assert measure_window(counts).get(("video", None, "catch_up_s")) == catch_up
    last = {key[2]: row[-1] for key, row in measure_seconds(counts).items() if key[0] == "video"}
    assert last["running_kbps"] == pytest.approx(sum(received) * 8 / 1000 / 10)
    assert last["running_tcp_ratio"] == pytest.approx(sum(received) / 1000)


def against_tcp(load, *receivers, tcp):
    text = STAR.replace("era", "tfmcc").replace("count = 2", f"count = {len(receivers)}")
    leaves = list(range(len(receivers)))
    (plan,) = load(f'{text}leaves = {leaves}\n[flows.ftp]\nprotocol = "tcp"\nleaf = 0').plans
    return plan, [flow(*receivers), flow(tcp)]


def receiving(start, stop, *each_second):
    return record(start=start, stop=stop, seconds={"received_bytes": [0] * start + [*each_second]})


def test_fairness_counts_the_time_in_which_both_run(load):
    # Alone, each has 1000. Together, the session has 600 and TCP 400.
    session = receiving(0, 6, 1000, 1000, 1000, 1000, 600, 600)
    tcp = receiving(4, 10, 400, 400, 1000, 1000, 1000, 1000)
    counts = join(*against_tcp(load, session, tcp=tcp))
    measured = measure_window(counts)
    assert measured["video", None, "tcp_ratio"] == pytest.approx(1.5)
    assert measured["video", None, "catch_up_s"] == 1
    assert measured["all", None, "jain_index"] == pytest.approx(100 / (2 * (36 + 16)))
    assert measured["all", None, "min_max_ratio"] == pytest.approx(2 / 3)
    running = measure_seconds(counts)["video", None, "running_tcp_ratio"]
    assert running == pytest.approx([np.nan] * 4 + [1.5] * 2 + [np.nan] * 4, nan_ok=True)


def test_flows_that_never_meet_are_not_compared(load):
    counts = join(*against_tcp(load, receiving(0, 2, 9, 9), tcp=receiving(8, 10, 9, 9)))
    metrics = {metric for *_, metric in measure_window(counts)}
    assert not metrics & {"tcp_ratio", "catch_up_s", "jain_index", "min_max_ratio"}


def test_a_short_visit_does_not_set_a_sessions_tcp_ratio(load):
    tcp = receiving(0, 10, *[100] * 9, 10)
    measured = measure_window(
        join(*against_tcp(load, receiving(0, 10, *[91] * 10), receiving(9, 10, 91), tcp=tcp))
    )
    assert measured["video", 1, "tcp_ratio"] == pytest.approx(9.1)
    assert measured["video", None, "tcp_ratio"] == pytest.approx(1)


@pytest.mark.parametrize(("tcp_start", "expected"), [(0, 0.5), (7, None)])
def test_outside_the_sample_a_ratio_needs_tcp_throughout_the_visit(load, tcp_start, expected):
    tcp = receiving(tcp_start, 10, *[200] * (10 - tcp_start))
    plan, flows = against_tcp(load, record(), receiving(5, 10, *[100] * 5), tcp=tcp)
    del flows[0]["receivers"]["series"][1]
    measured = measure_window(join(plan, flows))
    assert measured.get(("video", 1, "tcp_ratio")) == pytest.approx(expected)


def test_a_session_counts_once_on_a_link_whichever_receivers_are_behind_it(load):
    visits = receiving(0, 3), receiving(1, 2), receiving(2, 5), receiving(7, 9)
    (plan,) = load(DUMBBELL + 'receivers = 4\n[flows.ftp]\nprotocol = "tcp"').plans
    shares = measure_seconds(join(plan, [flow(*visits), flow(record())]))["ftp", None, FAIR_SHARE]
    assert list(shares) == [200] * 5 + [400] * 2 + [200] * 2 + [400]


@pytest.mark.parametrize("time", [0, 2.5])
def test_a_role_is_measured_for_all_receivers_if_any_ever_has_it(load, time):
    (plan,) = load(STAR.replace("era", "tfmcc")).plans
    chosen = record(seconds={"representative_seconds": [0, 0.5, 1, 1]}, representative_seconds=time)
    counts = join(plan, [flow(record(), chosen, record())])
    shares = [measure_window(counts).get(("video", i, "representative")) for i in range(3)]
    assert shares == ([0, 0.25, 0] if time else [None] * 3)
    seconds = measure_seconds(counts).get(("video", 1, "representative"), [])
    assert list(seconds) == ([0, 0.5, 1, 1] + [0] * 6 if time else [])


def test_a_sessions_feedback_is_set_against_the_path_whose_tcp_flows_send_least(load):
    rivals = "".join(
        f'[flows.tcp{i}]\nprotocol = "tcp"\nleaf = {leaf}\n' for i, leaf in enumerate([0, 1, 1, 2])
    )
    (plan,) = load(STAR.replace("era", "tfmcc") + "leaves = [0, 1]\n" + rivals).plans
    flows = [
        flow(*(record(seconds={"feedback_bytes": [n]}, feedback_bytes=n) for n in (100, 250))),
        flow(record(feedback_bytes=900)),
        flow(record(feedback_bytes=600)),
        flow(record(feedback_bytes=400, start=5)),  # 800 if it ran all the time
        flow(record(feedback_bytes=10)),  # elsewhere
    ]
    counts = join(plan, flows)
    assert measure_window(counts)["video", None, "feedback_ratio"] == 350 / 700
    assert measure_seconds(counts)["video", None, "total_feedback_kbps"][0] == 2.8


def test_a_median_weighs_by_time_and_a_match_must_last():
    steps = Steps([1, 2, 2, 3, 9], [50, 7, 60, 7, 90])
    assert steps.median(0, 10) == 7
    assert [steps.first_time_within(6, 8, begin, 10) for begin in (0, 4)] == [3, 4]
    assert np.isnan(steps.first_time_within(80, 100, 0, 9))


def test_a_misspelt_counter_is_an_error_and_one_that_stayed_at_zero_is_not(counts):
    receivers, windows = counts.receivers, counts.windows
    assert not receivers.count("blind_spots", windows).any()
    with pytest.raises(KeyError, match="received_bytes"):
        receivers.count("recieved_bytes", windows)
    with pytest.raises(KeyError, match="member_bytes"):
        receivers.reception("members_bytes")
    with pytest.raises(KeyError, match="delay_p95_seconds"):
        receivers.metric("delay_p95_s", windows)
