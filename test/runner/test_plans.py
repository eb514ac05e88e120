import pytest

from mcc.scenario import files
from mcc.scenario.experiment import load_experiment
from samples import DUMBBELL, GRAPH, STAR

SECOND = 10**9


def limits(experiment):
    run = experiment.plans[0].run
    return [run["links"][number]["limit"] for *_, number in run["wires"]]


def bottleneck(plan):
    return plan.run["links"][0]["states"][0]["rate"]


def attributes(plan):
    return plan.run["flows"][0]["attributes"]


def test_a_queue_holds_two_bandwidth_delay_products_rounded_up(load):
    # 2 x 400 kb/s x 60 ms is 11.7 packets of 512 bytes, and exactly 6 of 1,000.
    assert limits(load(DUMBBELL)) == [12, 1000, 1000]
    assert limits(load(DUMBBELL, "packet_size=1000"))[0] == 6
    assert limits(load(DUMBBELL, "topology.access.limit=1bdp")) == [12, 6, 6]


def test_each_leaf_has_its_own_product_but_at_least_five_packets(load):
    # 2 x 1.5 Mb/s x 30 ms is 21.97 packets.
    assert limits(load(STAR)) == [5, 22, 22, 1000]


def test_loss_is_towards_the_receivers_however_a_link_is_written(load):
    links = load(GRAPH).plans[0].run["links"]
    states = [link["states"][0] for link in links]
    assert [(state["loss"], state["reverse_loss"]) for state in states] == [(0.01, 0), (0, 0.02)]


def test_a_plan_holds_every_attribute(load):
    found = attributes(load(DUMBBELL + 'attributes = { FixedRtt = "1.2345678s" }').plans[0])
    assert found["FixedRtt"] == 1_234_567_800
    assert found["Layers"] == [20_000] * 100
    assert found["SendJitter"] == 10_240_000  # 512 bytes at 400 kb/s


@pytest.mark.parametrize(
    ("layers", "rates"),
    [
        ('scheme = "doubling", count = 4, rate = "8kbps"', [8000, 8000, 16000, 32000]),
        ('scheme = "multiplicative", count = 3, rate = "8kbps", factor = 1.5', [8000, 4000, 6000]),
        ('scheme = "listed", rates = ["5kbps", "1Mbps"]', [5000, 10**6]),
    ],
)
def test_layer_schemes(load, layers, rates):
    assert attributes(load(f"{DUMBBELL}layers = {{ {layers} }}").plans[0])["Layers"] == rates


SWEPT = (
    DUMBBELL
    + """
[variants]
slow = {}
fast = { topology.bottleneck.rate = "1Mbps" }

[sweep]
"multicast.leave_latency" = ["0s", "2s"]
"""
)


def test_every_variant_meets_every_point_of_the_sweep(load):
    found = [(p.name, bottleneck(p), p.run["leave_latency"]) for p in load(SWEPT).plans]
    assert found == [
        ("slow multicast.leave_latency=0s", 400_000, 0),
        ("slow multicast.leave_latency=2s", 400_000, 2 * SECOND),
        ("fast multicast.leave_latency=0s", 10**6, 0),
        ("fast multicast.leave_latency=2s", 10**6, 2 * SECOND),
    ]


def test_set_wins_over_variants_and_pins_a_sweep(load):
    plans = load(SWEPT, "multicast.leave_latency=9s", "topology.bottleneck.rate=2Mbps").plans
    found = [(p.name, bottleneck(p), p.run["leave_latency"]) for p in plans]
    assert found == [("slow", 2 * 10**6, 9 * SECOND), ("fast", 2 * 10**6, 9 * SECOND)]


def test_keys_go_along_with_a_swept_one(load):
    text = f"""{DUMBBELL}
    [sweep]
    "flows.video.count" = [1, 2]
    [along."flows.video.count"]
    "topology.bottleneck.rate" = ["1Mbps", "2Mbps"]
    """
    found = [(len(plan.flows), bottleneck(plan)) for plan in load(text).plans]
    assert found == [(1, 10**6), (2, 2 * 10**6)]
    assert [bottleneck(plan) for plan in load(text, "flows.video.count=2").plans] == [2 * 10**6]


def test_count_makes_flows_and_a_swapped_protocol_ignores_layers(load):
    text = DUMBBELL + 'count = 2\nlayers = { scheme = "equal", count = 3, rate = "8kbps" }'
    flows = load(text, "flows.video.protocol=TCP").plans[0].flows
    assert [(flow.name, flow.protocol) for flow in flows] == [
        ("video.0", "tcp"),
        ("video.1", "tcp"),
    ]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_as_windows_saves_them(load, encoding):
    saved = DUMBBELL.replace("\n", "\r\n").encode(encoding)
    assert load(saved).plans[0].run == load(DUMBBELL).plans[0].run


@pytest.mark.parametrize("file", files.bundled(), ids=lambda file: file.name)
def test_bundled_scenarios_are_valid_and_explain_themselves(file, simulator):
    experiment = load_experiment(file, [], simulator)
    assert experiment.description
    assert experiment.figures
