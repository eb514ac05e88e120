"""NORM beside the real libnorm, repair in large groups, and Flexicast's evictions."""

from pathlib import Path

import pandas as pd
import pytest

from mcc import api
from samples import rows

pytestmark = pytest.mark.usefixtures("without_figures")

# libnorm 1.5.9 on emulated links: means of 3 to 10 runs, with their 95% intervals.
LIBNORM = pd.read_csv(Path(__file__).with_name("libnorm.csv"))
FILE = 'content = { kind = "file", size = "300kB" }\n'
FLOOR = 'attributes = { MinRate = "500kbps" }\n'
FAST = '{ rate = "2Mbps", delay = "20ms", limit = 25, count = 4 }'
RELIABLE = {
    "norm": 'protocol = "norm"\n',
    "mdp-cc": 'protocol = "mdp-cc"\nattributes = { Repair = true }\n',
    "flexicast": 'protocol = "flexicast"\n',
}


def star(leaves, flow, duration="60s"):
    return (
        f'duration = "{duration}"\npacket_size = 1000\nwindows.late = ["20s", "end"]\n'
        '[topology]\nkind = "star"\naccess = { rate = "1Gbps", delay = "5ms" }\n'
        f"leaves = [{leaves}]\n[flows.a]\n{flow}"
    )


def leaf(keys="", rate="2Mbps"):
    return f'{{ rate = "{rate}", delay = "20ms", limit = 25{", " * bool(keys)}{keys} }}'


def test_norm_is_within_a_fifth_of_libnorm_beyond_its_interval():
    summary = api.run("reliable/beside-libnorm", seeds=5).summary
    both = LIBNORM.merge(summary[summary["window"] == "steady"])
    assert len(both) == len(LIBNORM)
    gap = (both["mean"] - both["real"]).abs() - both["real_ci95"]
    share = both["metric"].map({"throughput_kbps": 0.2, "completion_s": 0.2, "delay_ms": 0.3})
    misses = both[gap > share * both["real"]]
    # The manual gives the causes of these.
    known = [
        ["deep, cubic", "norm", "throughput_kbps"],
        ["very fast, file", "norm", "completion_s"],
    ]
    assert misses[["variant", "flow", "metric"]].to_numpy().tolist() == known


@pytest.mark.parametrize("protocol", RELIABLE)
@pytest.mark.parametrize(
    ("leaves", "keys"),
    [
        (leaf('count = 20, loss = { mean = "5%", burst = 20 }'), ""),
        (leaf() + "," + leaf('down = [["1s", "25s"]]'), ""),
        (leaf("count = 3"), 'join = ["0s", "8s", "100s"]\n'),
        (leaf('count = 5, loss = "2%"', "200kbps"), 'churn = { stay = "8s", away = "5s" }\n'),
        (leaf('count = 5, loss = "2%", reverse = { loss = "20%" }'), ""),
    ],
    ids=["bursts", "outage", "late", "churn", "lost feedback"],
)
def test_every_receiver_completes_its_file(scenario, protocol, leaves, keys):
    results = api.run(scenario(star(leaves, RELIABLE[protocol] + FILE + keys, "900s")), seeds=2)
    assert rows(results, "completed")["a", -1] == 1


def test_a_thousand_receivers_with_loss_complete_and_send_few_nacks(scenario):
    text = star(leaf('loss = "5%"'), RELIABLE["norm"] + FILE, "300s")
    results = api.run(scenario(text + '[sweep]\n"topology.leaves.0.count" = [10, 1000]'), seeds=1)
    flows = results.summary.query("window == 'all' and flow == 'a' and receiver.isna()")
    assert list(flows.query("metric == 'completed'")["mean"]) == [1, 1]
    few, many = flows.query("metric == 'nacks_heard'")["mean"]
    assert few < many < 10 * few


def test_repairs_count_against_the_rate_and_lost_probes_are_no_lost_data(scenario):
    flow = RELIABLE["norm"] + 'attributes = { MaxRate = "200kbps" }'
    results = api.run(scenario(star(leaf('loss = "5%"'), flow, "600s")), seeds=1)
    assert rows(results, "sender_kbps", "late")["a", -1] == pytest.approx(200, rel=0.05)
    assert rows(results, "loss_ratio", "late")["a", 0] == pytest.approx(0.05, abs=0.006)
    assert rows(results, "repair_share", "late")["a", -1] == pytest.approx(0.05, abs=0.006)


def test_norms_other_modes_pass_over_random_loss(scenario):
    def measure(mode, keys):
        flow = RELIABLE["norm"] + f'attributes = {{ Mode = "{mode}" }}'
        results = api.run(scenario(star(leaf(keys, "10Mbps"), flow)), seeds=1)
        return [rows(results, name, "late")["a", 0] for name in ("throughput_kbps", "loss_ratio")]

    # The TCP equation gives 1,800 kb/s for 1,000 bytes, 50 ms and 1%.
    assert measure("Standard", 'loss = "1%"')[0] == pytest.approx(1800, rel=0.25)
    assert measure("LossTolerant", 'loss = "1%"')[0] > 3000
    kbps, loss = measure(
        "EcnOnly",
        'loss = "1%", queue = "ns3::CoDelQueueDisc", queue_attributes = { UseEcn = true }',
    )
    assert kbps > 8000
    assert loss < 0.02


def test_flexicast_gives_four_fast_receivers_and_a_slow_one_their_links():
    summary = api.run("reliable/slow-receiver", seeds=3).summary
    early = summary.query("variant == 'flexicast' and window == 'early' and receiver.notna()")
    *fast, slow = early.query("metric == 'efficiency'")["mean"]
    assert min(fast) > 0.8
    assert slow > 0.7
    assert list(early.query("metric == 'multicast_share'")["mean"]) == [1, 1, 1, 1, 0]


@pytest.mark.parametrize("rate", ["450kbps", "490kbps", "500kbps", "520kbps", "600kbps"])
def test_a_receiver_near_the_floor_does_not_flap(scenario, rate):
    text = star(f"{FAST}, {leaf(rate=rate)}", RELIABLE["flexicast"] + FLOOR, "200s")
    evictions = rows(api.run(scenario(text), seeds=1), "evictions")
    assert [evictions["a", i] for i in range(4)] == [0] * 4
    assert evictions["a", 4] in {"450kbps": [1], "490kbps": [1], "600kbps": [0]}.get(rate, [0, 1])


def test_an_evicted_receiver_has_no_convergence_and_no_false_warning(scenario):
    slow = leaf("count = 20", "300kbps")
    results = api.run(scenario(star(f"{FAST}, {slow}", RELIABLE["flexicast"] + FLOOR)), seeds=1)
    assert set(rows(results, "convergence_s")) == {("a", i) for i in range(4)}
    assert results.warnings.empty


def test_only_a_receiver_that_is_present_has_a_share_and_a_dead_one_has_none_of_it(scenario):
    leaves = f"""{leaf("count = 2")}, {leaf('loss = "100%"')}"""
    flow = 'leave = ["60s", "10s", "60s"]\nattributes = { MaxRate = "1Mbps" }'
    results = api.run(scenario(star(leaves, RELIABLE["flexicast"] + flow)), seeds=1)
    assert rows(results, "multicast_share", "late") == {("a", -1): 0.5, ("a", 0): 1, ("a", 2): 0}
    assert list(results.warnings["kind"]) == ["at-cap"]


def test_a_deep_queue_on_a_link_well_above_the_floor_evicts_nobody(scenario):
    text = star(leaf(rate="1Mbps").replace("25", "300"), RELIABLE["flexicast"] + FLOOR, "200s")
    assert rows(api.run(scenario(text), seeds=3), "evictions")["a", 0] == 0


def test_on_wifi_a_receiver_that_is_served_by_unicast_has_no_efficiency(scenario):
    cell = '{ medium = "wifi", rate = "100Mbps", delay = "1ms" }'
    for floor, has_row in [("1Mbps", True), ("8Mbps", False)]:
        flow = RELIABLE["flexicast"] + f'attributes = {{ MinRate = "{floor}" }}'
        results = api.run(scenario(star(cell, flow, "21s")), seeds=1)
        assert (("a", 0) in rows(results, "efficiency")) == has_row


def test_one_receiver_of_flexicast_is_a_match_for_cubic(scenario):
    text = star(leaf(rate="4Mbps"), RELIABLE["flexicast"] + '[flows.b]\nprotocol = "linux-cubic"')
    assert 0.8 < rows(api.run(scenario(text), seeds=5), "tcp_ratio", "late")["a", -1] < 1.25


@pytest.mark.parametrize("every", [2, 10])
def test_acks_come_as_seldom_as_asked(scenario, every):
    flow = RELIABLE["flexicast"] + f'attributes = {{ AckEvery = {every}, MaxRate = "1Mbps" }}'
    results = api.run(scenario(star(leaf(), flow)), seeds=1)
    # 125 packets a second, and ACKs of 50 bytes.
    assert rows(results, "feedback_kbps", "late")["a", 0] == pytest.approx(50 / every, rel=0.01)
