"""Linux's TCPs beside the real kernel, unicast to many receivers, and web transfers."""

from pathlib import Path

import pandas as pd
import pytest

from mcc import api
from mcc.scenario import units
from samples import DUMBBELL, GRAPH, STAR, rows

pytestmark = pytest.mark.usefixtures("without_figures")

LINUX = ["linux-reno", "linux-cubic", "linux-bbr"]
# Linux 7.3 on emulated links: means of 5 runs, with their 95% intervals.
KERNEL = pd.read_csv(Path(__file__).with_name("linux-kernel.csv"))
WEB = '[flows.pages]\nprotocol = "linux-cubic"\nweb = { arrivals = "2/s", size = "5kB" }\n'


def network(bottleneck, duration, flows, access='rate = "10Gbps", delay = "1ms"'):
    return (
        f'duration = "{duration}"\npacket_size = 1500\n[topology]\nkind = "dumbbell"\n'
        f"bottleneck = {{ {bottleneck} }}\naccess = {{ {access} }}\n{flows}\n"
    )


def test_throughput_and_delay_are_within_a_fifth_of_the_kernels_beyond_its_interval():
    summary = api.run("tcp/beside-linux", seeds=5).summary
    both = KERNEL.merge(summary[(summary["window"] == "steady") & summary["receiver"].isna()])
    assert len(both) == len(KERNEL) == 38
    gap = (both["mean"] - both["kernel"]).abs() - both["kernel_ci95"]
    assert both[gap > 0.2 * both["kernel"]].to_dict("records") == []


@pytest.mark.parametrize("protocol", LINUX)
def test_one_connection_fills_a_gigabit_link_at_50_ms(scenario, protocol):
    flows = f'[flows.a]\nprotocol = "{protocol}"\n[windows]\nlate = ["2s", "end"]'
    results = api.run(scenario(network('rate = "1Gbps", delay = "23ms"', "3s", flows)), seeds=1)
    assert rows(results, "efficiency", "late")["a", -1] > 0.95


def test_a_thousand_connections_add_up_to_their_senders_link(scenario):
    text = """
        duration = "8s"
        packet_size = 1500
        flows.video.protocol = "linux-cubic"
        windows.late = ["4s", "end"]
        [topology]
        kind = "star"
        access = { rate = "200Mbps", delay = "1ms" }
        leaves = [{ rate = "5Mbps", delay = "20ms", count = 1000 }]
    """
    results = api.run(scenario(text), seeds=1)
    rates = rows(results, "throughput_kbps", "late")
    assert sum(rates["video", i] for i in range(1000)) == pytest.approx(200_000, rel=0.02)
    assert rows(results, "sender_kbps", "late")["video", -1] == pytest.approx(200_000, rel=1e-3)
    assert rows(results, "network_kbps", "late")["video", -1] == pytest.approx(400_000, rel=0.01)


def test_each_connection_has_the_rows_of_its_own_path(scenario):
    text = STAR.replace('"era"', '"linux-reno"').replace('"10ms" }', '"200ms", loss = "5%" }')
    results = api.run(scenario(text + '[flows.ftp]\nprotocol = "tcp"\nleaf = 2'), seeds=1)
    loss, rtt = rows(results, "loss_ratio"), rows(results, "srtt_s")
    assert loss["video", 0] > 0.03 > loss["video", 1]
    assert rtt["video", 0] > 0.41 > 0.1 > rtt["video", 1] > 0.03
    assert rows(results, "efficiency")["video", 1] > 0.95
    rates, ratios = rows(results, "throughput_kbps"), rows(results, "tcp_ratio")
    assert ratios["video", 2] == pytest.approx(rates["video", 2] / rates["ftp", -1], rel=1e-4)
    assert ratios["ftp", -1] == pytest.approx(1 / ratios["video", 2], rel=1e-4)
    assert 0 < rows(results, "receiver_fairness")["video", -1] < 1


def test_a_session_meets_each_connection_as_a_rival_of_its_own(scenario):
    flows = """
        [flows]
        video = { protocol = "tfmcc" }
        files = { protocol = "linux-reno", receivers = 3 }
    """
    results = api.run(scenario(network('rate = "2Mbps", delay = "20ms"', "10s", flows)), seeds=1)
    shares = results.series[results.series["metric"] == "fair_share_kbps"]
    assert set(shares["mean"]) == {500}
    rates = rows(results, "throughput_kbps")
    expected = pytest.approx(rates["video", -1] / rates["files", -1], rel=1e-4)
    total = rates["video", -1] + 3 * rates["files", -1]
    assert rates["all", -1] == pytest.approx(total)
    assert rows(results, "efficiency")["all", -1] == pytest.approx(total / 2000)
    assert rows(results, "tcp_ratio") == {("video", -1): expected, ("video", 0): expected}


@pytest.mark.parametrize("net", ["fast", "standard"])
def test_multicast_puts_one_copy_on_each_link_of_its_tree(scenario, net):
    text = DUMBBELL.replace('"era"', '"tfmcc"\nreceivers = 4\nattributes.MaxRate = "100kbps"')
    text += '[flows.noise]\nprotocol = "cbr"\nrate = "20Mbps"\nstop = "0.5s"\n'
    text = (
        text.replace("1s..2s", "0s") + '[windows]\nlate = ["8s", "end"]\nearly = ["0.1s", "0.5s"]'
    )
    results = api.run(scenario(text), seeds=1, network=net)
    sent, carried = (rows(results, each, "late") for each in ("sender_kbps", "network_kbps"))
    assert sent["video", -1] > 0
    assert carried["video", -1] == pytest.approx(6 * sent["video", -1], rel=0.05)
    # What its own queue holds or drops does not count, and nor do links beyond a drop.
    assert rows(results, "sender_kbps", "early")["noise", -1] == pytest.approx(10_000, rel=0.01)
    assert rows(results, "network_kbps", "early")["noise", -1] == pytest.approx(10_800, rel=0.01)


def test_web_flows_have_transfer_times_and_no_part_in_fairness(scenario):
    text = DUMBBELL + '[flows.ftp]\nprotocol = "linux-reno"\n' + WEB
    results = api.run(scenario(text.replace('join = "1s..2s"', "")), seeds=1)
    rates = rows(results, "throughput_kbps")
    pair = rates["video", -1], rates["ftp", -1]
    assert rows(results, "tcp_ratio")["video", -1] == pytest.approx(pair[0] / pair[1], rel=1e-4)
    assert rows(results, "min_max_ratio")["all", -1] == pytest.approx(min(pair) / max(pair), 1e-4)
    times = rows(results, "transfer_s")
    assert times.keys() == {("pages", -1), ("pages", 0)}
    assert times["pages", -1] > 2 * 0.06
    assert results.warnings.empty


def test_every_tcp_meets_the_same_transfers(scenario):
    text = network('rate = "100Mbps", delay = "1ms"', "20s", WEB)
    sweep = f'[sweep]\n"flows.pages.protocol" = {[*LINUX, "tcp-newreno"]}'
    summary = api.run(scenario(text + sweep), seeds=1).summary
    rates = summary.loc[summary["metric"] == "throughput_kbps", "mean"]
    assert rates.min() == rates.max() > 0


def test_transfers_that_never_end_give_a_warning_and_no_time(scenario):
    link = 'rate = "1Mbps", delay = "10ms", loss = { "0s" = 0, "5s" = 1 }'
    flows = WEB + 'receivers = 2\njoin = ["0s", "19s"]\n[windows]\ndead = ["6s", "18s"]'
    results = api.run(scenario(network(link, "20s", flows)), seeds=1)
    assert rows(results, "transfer_s").keys() == {("pages", -1), ("pages", 0)}
    assert rows(results, "transfer_s", "dead") == {}
    assert list(results.warnings["kind"]) == ["unfinished"]
    assert "window dead and only 0 end" in results.warnings["message"].iloc[0]


def test_transfers_that_begin_during_an_outage_wait_for_its_end(scenario):
    link = 'rate = { "0s" = "0bps", "15s" = "2Mbps" }, delay = "10ms", limit = 1000'
    results = api.run(scenario(network(link, "20s", WEB)), seeds=1)
    # Three quarters of them wait for 7.5 s on average.
    assert rows(results, "transfer_s")["pages", -1] == pytest.approx(0.75 * 7.5, rel=0.35)


def test_a_window_at_its_cap_gives_a_warning(scenario):
    flows = '[flows.a]\nprotocol = "linux-cubic"\nreceivers = 2\nattributes.MaxWindow = 10'
    results = api.run(scenario(network('rate = "10Mbps", delay = "48ms"', "20s", flows)), seeds=1)
    assert rows(results, "throughput_kbps")["a", 1] == pytest.approx(10 * 12 / 0.1, rel=0.05)
    assert list(results.warnings["kind"]) == ["at-cap"]


@pytest.mark.parametrize(
    ("text", "size"), [("50kB", 50_000), ("1.5 MB", 1_500_000), ("2MiB", 2**21), ("7B", 7)]
)
def test_sizes_are_decimal_or_binary(text, size):
    assert units.parse_size(text) == size


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (DUMBBELL + WEB.replace("5kB", "5kb"), ["pages.web.size", "unit of bytes"]),
        (DUMBBELL + WEB.replace('"2/s"', "2"), ["pages.web.arrivals", '"5/s"']),
        (DUMBBELL + WEB.replace("2/s", "0/min"), ["pages.web.arrivals", "more than 0"]),
        (DUMBBELL + WEB.replace("2/s", "900/ms"), ["9,000,000 web transfers"]),
        (DUMBBELL + WEB.replace(" }", ", shape = 1 }"), ["pages.web.shape", "from 1.01"]),
        (DUMBBELL + WEB.replace("linux-cubic", "era"), ["pages.web", "era cannot carry"]),
        (DUMBBELL + WEB + 'on_off = { on = "1s", off = "1s" }', ["pages.on_off", "with web"]),
        (GRAPH.replace('"era"', '"tcp"').replace('to = "sink"', 'to = ["sink", "sink"]'), ["node"]),
    ],
    ids=lambda value: value[0] if isinstance(value, list) else "",
)
def test_bad_flows_are_refused(mcc, scenario, text, words):
    status, _, errors = mcc("run", scenario(text))
    assert status == 2
    for word in ["study.toml", *words]:
        assert word in " ".join(errors.split())
