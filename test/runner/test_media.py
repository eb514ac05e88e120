"""Hosts that share a LAN or Wi-Fi."""

import numpy as np
import pytest

from mcc.analysis.airtime import find_group_capacity, find_unicast_capacity
from mcc.analysis.counts import Counts
from mcc.errors import InputError
from mcc.scenario.run_file import write_run

pytestmark = pytest.mark.usefixtures("without_figures")


def room(keys, flow, duration="11s"):
    return f"""
        duration = "{duration}"
        packet_size = 1500
        flows.f = {{ {flow} }}
        windows.late = ["1s", "end"]
        [topology]
        kind = "star"
        access = {{ rate = "1Gbps", delay = "1ms" }}
        leaves = [{{ delay = "5ms", count = 4, {keys} }}]
    """


def session(rate):
    return f'protocol = "era-plus", layers = {{ scheme = "listed", rates = ["{rate}"] }}'


def test_connections_share_a_lans_rate(measure):
    mean = measure(room('medium = "lan", rate = "2Mbps"', 'protocol = "linux-cubic"'))
    assert mean("all", "throughput_kbps", "late") == pytest.approx(2000, rel=0.02)
    assert mean("all", "efficiency", "late") == pytest.approx(1, rel=0.02)


def test_a_lan_carries_one_copy_and_each_host_has_its_own_losses(measure):
    mean = measure(room('medium = "lan", rate = "2Mbps", loss = "10%"', session("1.5Mbps")))
    assert mean("f", "network_kbps", "late") == pytest.approx(2 * 1500, rel=0.01)
    losses = [mean("f", "loss_ratio", "late", host) for host in range(4)]
    assert len(set(losses)) > 2
    for host, loss in enumerate(losses):
        assert loss == pytest.approx(0.1, abs=0.03)
        assert mean("f", "efficiency", "late", host) == pytest.approx(0.75 * (1 - loss), rel=0.01)


def test_a_host_that_leaves_a_lan_takes_nothing_from_the_others(measure):
    flow = session("1Mbps") + ', leave = ["3s", "5s", "7s", "11s"]'
    mean = measure(room('medium = "lan", rate = "2Mbps"', flow))
    assert mean("f", "throughput_kbps", "late", 3) == pytest.approx(1000, rel=0.005)


def test_wifi_sends_a_group_at_the_multicast_rate_and_counts_what_does_not_fit(measure):
    """A frame takes 2,072 us at 6 Mb/s, after 34 us of DIFS and 67.5 us of back-off."""
    keys = 'medium = "wifi", wifi_standard = "802.11a", rate = "100Mbps", limit = 50'
    mean = measure(room(keys, session("8Mbps"), "4s"))
    kbps = 12_000 / 2.1735
    assert mean("f", "throughput_kbps", "late") == pytest.approx(kbps, rel=0.01)
    assert mean("f", "loss_ratio", "late") == pytest.approx(1 - kbps / 8000, abs=0.01)
    assert mean("f", "efficiency", "late") == pytest.approx(1, abs=0.01)


def test_wifi_repeats_unicast_but_not_multicast(measure):
    keys = 'medium = "wifi", wifi_standard = "a", rate = "100Mbps", loss = "10%"'
    unicast = 'flows.u = { protocol = "cbr", rate = "1Mbps", leaf = 2 }\n'
    mean = measure(unicast + room(keys, session("2Mbps"), "6s"))
    assert mean("f", "loss_ratio", "late") == pytest.approx(0.1, abs=0.02)
    assert mean("u", "loss_ratio", "late") == 0
    # The unicast flow takes 1/30 of the time.
    free = mean("f", "throughput_kbps", "late") / mean("f", "efficiency", "late")
    assert free == pytest.approx(5521 * 29 / 30, rel=0.005)


@pytest.mark.parametrize("size", [300, 1500])
def test_the_capacity_of_each_standard_is_what_a_flood_gets(load, simulator, size):
    for name, standard in simulator.wifi.items():
        rate = standard.multicast_rates[-1]
        keys = f'medium = "wifi", wifi_standard = "{name}", multicast_rate = "{rate}bps", '
        keys += 'rate = "1Gbps", limit = 200'
        floods = [
            (
                f'protocol = "cbr", rate = "{standard.unicast_rate}bps"',
                find_unicast_capacity,
                standard.unicast_rate,
            ),
            (session(f"{rate}bps"), find_group_capacity, rate),
        ]
        for flow, find_capacity, nominal in floods:
            packets = 1500 if nominal > 6e7 else 300
            end = 50 + packets * 8000 * size // nominal
            text = room(keys, f"{flow}, leaf = 0", f"{end + 20}ms").replace('"1s"', '"50ms"')
            plan = load(text, f"packet_size={size}", "topology.leaves.0.count=1").plans[0]
            counts = Counts(plan, simulator.run(write_run(plan), 1))
            kbps = find_capacity(name, nominal, np.array([size]))[0] / 1000
            assert counts.throughput(counts.windows)[0, 1] == pytest.approx(kbps, rel=0.04), name


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ('medium = "wlan"', r"leaves\.0\.medium"),
        ('medium = "lan", multicast_rate = "6Mbps"', 'only with medium = "wifi"'),
        ('medium = "wifi", wifi_standard = "802.11z"', "wifi_standard"),
        ('medium = "wifi", multicast_rate = "7Mbps"', "sends group frames at 6Mbps, 9Mbps"),
    ],
)
def test_bad_keys_are_refused(load, keys, message):
    with pytest.raises(InputError, match=message):
        load(room(f'rate = "1Mbps", {keys}', session("1Mbps")))


def test_captures_are_of_the_link_that_leads_to_a_medium(mcc, scenario, tmp_path):
    path = scenario(room('rate = "1Mbps", medium = "lan"', session("100kbps")))
    assert mcc("run", path, "--seeds", 1, "--pcap", "--out", "out")[0] == 0
    captures = sorted(tmp_path.glob("out/*.pcap"))
    assert [file.name for file in captures] == [
        "link0-hub-leaf0-lan.pcap",
        "link5-f-sender-hub.pcap",
    ]
    assert all(file.stat().st_size > 100_000 / 8 * 10 for file in captures)


def test_a_medium_needs_the_standard_network(mcc, scenario):
    path = scenario(room('rate = "1Mbps", medium = "lan"', session("1Mbps")))
    status, _, errors = mcc("run", path, "--network", "fast")
    assert status == 2
    assert "topology.leaves.0.medium: lan needs the standard network" in errors
