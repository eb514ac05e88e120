"""Metrics of real runs with an absent receiver, a dead path and a link that CBR fills."""

import pandas as pd
import pytest

import mcc as api
from samples import DUMBBELL, NO_FIGURE, STAR

TWINS = """
duration = "60s"
windows.late = ["30s", "end"]

[topology]
kind = "star"
access = { rate = "10Mbps", delay = "5ms" }
leaves = [{ rate = "1Mbps", delay = "20ms", count = 2 }]

[flows.video]
protocol = "era-plus"
join = ["0s", "5s"]
leave = ["60s", "25s"]
"""
LONG = DUMBBELL.replace('"10s"', '"100s"').replace('join = "1s..2s"', "")
EVERY_KIND = '[sweep]\n"flows.video.protocol" = {}\n'


@pytest.fixture
def run(scenario):
    return lambda text: api.run(scenario(text + NO_FIGURE), seeds=1)


def metrics_of(results, query):
    return set(results.summary.query(query)["metric"])


def test_a_receiver_that_is_absent_is_not_counted_as_starved(measure, tmp_path):
    mean = measure(TWINS)
    assert mean("video", "presence", receiver=1) == pytest.approx(20 / 60)
    assert mean("video", "presence") == pytest.approx(40 / 60)
    assert mean("video", "efficiency", receiver=1) < 1 / 3
    for receiver in (0, 1):  # alike, on links that are alike
        assert mean("video", "present_efficiency", receiver=receiver) == pytest.approx(
            0.9, abs=0.07
        )
        assert mean("video", "convergence_s", receiver=receiver) < 5
        assert mean("video", "rate_cov", receiver=receiver) < 0.3
    assert mean("video", "receiver_fairness") > 0.99
    assert mean("video", "receiver_fairness", "late") is None
    assert pd.read_csv(tmp_path / "out/warnings.csv").empty


def test_tables_and_figures_show_presence_only_if_someone_is_absent(scenario):
    def shows_presence(text):
        results = api.run(scenario(text), seeds=1)
        texts = [(results.folder / name).read_text() for name in ("report.html", "summary.tex")]
        panels = [axes.get_ylabel() for axes in results.figure(unit="kbps").axes]
        return {"While present (kb/s)" in each for each in (*texts, panels)}

    assert shows_presence(TWINS) == {True}
    assert shows_presence(TWINS.partition("join")[0]) == {False}


def test_a_window_without_the_receiver_has_only_its_counts(run):
    results = run(
        LONG
        + 'receivers = 2\nleave = ["100s", "20s"]\n[flows.ftp]\nprotocol = "tcp"\n'
        + '[windows]\nlate = ["50s", "end"]\n'
        + EVERY_KIND.format(["era", "webrc", "tfmcc", "pgmcc", "lesbcc", "mdp-cc", "asmp"])
    )
    counts = {"throughput_kbps", "packets", "efficiency", "level", "presence"}
    assert metrics_of(results, "window == 'late' and receiver == 1") == counts


def test_convergence_is_the_same_in_every_window_that_holds_the_visit(run):
    results = run(
        LONG
        + 'join = "60s"\nleave = "90s"\n[windows]\njoined = ["60s", "90s"]\n'
        + EVERY_KIND.format(["era", "flid-dl", "asmp", "mdp-cc", "pgmcc"])
    )
    times = results.summary.query("metric == 'convergence_s' and receiver == 0")
    times = times.pivot(index="variant", columns="window", values="mean")
    assert len(times) == 5
    assert list(times["all"]) == pytest.approx(list(times["joined"]))
    assert times["all"].min() > 0


@pytest.mark.parametrize("link", ["loss = 1", 'rate = { "0s" = "400kbps", "1ms" = "0bps" }'])
def test_a_dead_path_has_only_its_counts_and_no_warning(run, simulator, link):
    sessions = [name for name, each in simulator.protocols.items() if each.kind.is_multicast]
    dead = LONG.replace('rate = "400kbps"', link if "rate" in link else f'rate = "400kbps", {link}')
    results = run(dead + '[flows.ftp]\nprotocol = "tcp"\n' + EVERY_KIND.format(sessions))
    assert metrics_of(results, "n > 0") - {"efficiency", "present_efficiency", "loss_ratio"} == {
        *("throughput_kbps", "present_kbps", "packets", "presence", "level"),
        *("feedback_kbps", "control_kbps", "sender_kbps", "network_kbps"),
        *("multicast_share", "evictions", "nacks_heard", "repair_share"),
    }
    assert results.warnings.empty


@pytest.mark.parametrize("noise", ['rate = "400kbps"', 'rate = "500kbps"\nstart = "1s"'])
def test_a_link_that_cbr_fills_has_no_efficiency(run, noise):
    results = run(LONG + f'receivers = 2\n[flows.noise]\nprotocol = "cbr"\n{noise}\n')
    undefined = {"efficiency", "present_efficiency", "receiver_fairness"}
    assert not undefined & metrics_of(results, "n > 0")
    assert results.warnings.empty


def test_efficiency_while_present_takes_what_was_free_in_that_time(measure):
    mean = measure(
        LONG.replace('"era"', '"tcp"')
        + 'start = "50s"\n[flows.noise]\nprotocol = "cbr"\nrate = "300kbps"\nstop = "50s"\n'
    )
    assert mean("video", "present_efficiency") == pytest.approx(mean("video", "present_kbps") / 400)
    assert mean("video", "efficiency") == pytest.approx(mean("video", "throughput_kbps") / 250)


def test_what_cbr_loses_on_its_way_is_free_further_on(measure):
    text = STAR.replace('"5ms"', '"5ms", loss = "25%"').replace('"era"', '"tcp"\nleaf = 0')
    mean = measure(text + '[flows.noise]\nprotocol = "cbr"\nrate = "80kbps"\nleaf = 0\n')
    free = 100 - 0.75 * 80
    assert mean("video", "efficiency") == pytest.approx(mean("video", "throughput_kbps") / free)


def test_flows_that_meet_for_a_moment_are_not_compared(run):
    results = run(LONG + '[flows.ftp]\nprotocol = "tcp"\nstart = "50s"\nstop = "55s"\n')
    assert not {"tcp_ratio", "jain_index", "min_max_ratio"} & metrics_of(results, "n > 0")


def test_the_95th_percentile_of_delay_sees_what_lasts_over_a_twentieth_of_the_time(measure):
    def delays(slow_from):
        steps = f'{{ "0s" = "20ms", "{slow_from}" = "200ms" }}'
        mean = measure(LONG.replace('"era"', '"cbr"\nrate = "100kbps"').replace('"20ms"', steps))
        return mean("video", "delay_p95_ms")

    # 512 bytes take 10.24 ms on the bottleneck, and 0.41 ms on each access link of 5 ms.
    assert [delays("96s"), delays("94s")] == pytest.approx([41.06, 221.06], rel=0.01)


def test_a_run_of_less_than_a_second_has_its_windows(measure):
    mean = measure(LONG.replace('"100s"', '"900ms"') + '[flows.ftp]\nprotocol = "tcp"\n')
    assert mean("ftp", "presence") == 1
