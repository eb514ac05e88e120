"""Receivers that leave and come back, from the scenario file to the metrics."""

import pandas as pd
import pytest

from mcc.errors import InputError
from samples import NO_FIGURE

# The links hold nobody back, and the session has one layer of 10 packets a second.
NETWORK = """
duration = "40s"
windows = { away = ["11s", "19s"], second = ["20s", "30s"] }

[topology]
kind = "dumbbell"
bottleneck.rate = { "0s" = "1Mbps", "10s" = "100Mbps", "20s" = "2Mbps" }
bottleneck.delay = "5ms"
bottleneck.limit = 100
access = { rate = "1Gbps", delay = "1ms" }

[flows.video]
protocol = "flid-dl"
layers = { scheme = "listed", rates = ["40960bps"] }
"""
TWICE = 'visits = [["0s", "10s"], ["20s", "30s"]]\n'
KBPS = 40.96
# Its window fits into the queue, so it fills the link without a loss.
RIVAL = '[flows.ftp]\nprotocol = "tcp"\nattributes = { MaxWindow = 20 }\n'


def test_the_time_present_is_that_of_all_visits(measure, tmp_path):
    mean = measure(NETWORK + TWICE + NO_FIGURE)
    assert mean("video", "presence") == 0.5
    assert mean("video", "throughput_kbps") == pytest.approx(KBPS / 2, rel=0.02)
    assert mean("video", "present_kbps") == pytest.approx(KBPS, rel=0.02)
    # What the link could carry in the absence does not count.
    assert mean("video", "present_efficiency") == pytest.approx(KBPS / 1500, rel=0.02)
    assert mean("video", "rate_cov") < 0.05
    assert mean("video", "loss_ratio") == 0
    assert mean("video", "convergence_s") is None
    assert mean("video", "convergence_s", "second") == 0
    assert mean("video", "presence", "away") == 0
    assert mean("video", "present_kbps", "away") is None

    series = pd.read_csv(tmp_path / "out/series.csv").groupby("metric")
    assert list(series.get_group("presence")["mean"]) == ([1] * 10 + [0] * 10) * 2
    assert list(series.get_group("fair_share_kbps")["time_s"]) == [*range(10), *range(20, 30)]
    assert list(pd.read_csv(tmp_path / "out/warnings.csv")["kind"]) == ["at-cap"]


def test_flows_are_compared_only_while_both_are_there(measure):
    # TCP fills the bottleneck of 1 and later 2 Mb/s, and gets more during the absence.
    mean = measure(NETWORK + 'visits = [["0s", "10s"], ["20s", "end"]]\n' + RIVAL + NO_FIGURE)
    tcp = (1000 + 2 * 2000) / 3 - KBPS
    assert mean("ftp", "throughput_kbps", "away") > 3000
    assert mean("video", "tcp_ratio") == pytest.approx(KBPS / tcp, rel=0.05)
    assert mean("all", "min_max_ratio") == pytest.approx(KBPS / tcp, rel=0.05)


def test_one_receivers_absence_is_no_pause_of_its_flow(measure):
    visits = 'visits = [[["0s", "10s"], ["20s", "end"]], [["0s", "end"]]]\n'
    mean = measure(f"series_receivers = 1{NETWORK}receivers = 2\n{visits}{RIVAL}{NO_FIGURE}")
    expected = KBPS / mean("ftp", "throughput_kbps")
    assert mean("all", "min_max_ratio") == pytest.approx(expected, rel=0.02)
    assert mean("video", "convergence_s", receiver=1) == 0
    assert mean("video", "convergence_s") is None


def test_each_receiver_may_have_visits_of_its_own(measure):
    visits = 'visits = [[["0s", "4s"], ["4s", "8s"], ["38s", "50s"]], [["10s", "end"]]]\n'
    mean = measure(NETWORK + "receivers = 2\n" + visits + NO_FIGURE)
    assert [mean("video", "presence", receiver=number) for number in (0, 1)] == [0.25, 0.75]


def test_a_visit_counts_only_while_the_sender_runs(measure):
    mean = measure(NETWORK + TWICE + 'start = "12s"\nstop = "25s"\n' + NO_FIGURE)
    assert mean("video", "presence") == 5 / 40
    assert mean("video", "convergence_s") == 0


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ("visits = []", "must list spans"),
        ('visits = ["0s", "10s"]', "must list spans"),
        ('visits = [["0s"]]', "must be two times"),
        ('visits = [[["0s", "1s"]], []]', "each receiver needs at least one visit"),
        ('visits = [["1s..2s", "5s"]]', "not ranges"),
        ('visits = [["5s", "5s"]]', "must end after it begins"),
        ('visits = [["0s", "10s"], ["9s", "20s"]]', "at 9 ?s begins before the last has ended"),
        ('visits = [["0s", "end"], ["9s", "20s"]]', "begins before the last has ended"),
        ('visits = [["0s", "1s"], ["40s", "end"]]', "is not before the run ends"),
        ('visits = [[["0s", "1s"]], [["2s", "3s"]]]', "2 lists of visits for 1 receivers"),
        (TWICE + 'join = "0s"', "cannot go with join or leave"),
    ],
)
def test_bad_visits_are_refused(load, keys, cause):
    with pytest.raises(InputError, match=f"flows.video.visits: .*{cause}"):
        load(NETWORK + keys)


def test_tcp_cannot_come_back(load):
    with pytest.raises(InputError, match="a receiver of tcp cannot come back"):
        load(NETWORK + TWICE, "flows.video.protocol=tcp")
