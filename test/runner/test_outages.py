"""Links that fail, crawl or reorder, from the scenario file to the table."""

import pytest

from mcc.errors import InputError

STAR = """
duration = "30s"
packet_size = 1500

[topology]
kind = "star"
access = { rate = "100Mbps", delay = "5ms" }
leaves = [{ rate = { "0s" = "1Mbps", "10s" = "0bps", "11s" = "1Mbps" }, delay = "20ms" }]

[flows.v]
protocol = "cbr"
rate = "600kbps"
leaf = 0

[windows]
during = ["10.1s", "11s"]
after = ["12s", "end"]
"""

FALLING_DELAY = """
duration = "60s"

[topology]
kind = "dumbbell"
bottleneck = { rate = "1Mbps", delay = { "0s" = "50ms", "20s" = "20ms" } }
access = { rate = "100Mbps", delay = "1ms" }

[flows.m]
protocol = "tfmcc"

[windows]
late = ["30s", "end"]
"""


def first_link(load, text):
    directions = (hop.direction for hop in load(text).plans[0].hops)
    return next(each for each in directions if each.delay.at(0) == 20_000_000)


@pytest.mark.parametrize("low", ["0bps", "1bps"])
@pytest.mark.parametrize("queue", ["droptail", "fq", "ns3::PieQueueDisc"])
def test_a_link_is_back_when_its_outage_ends(measure, low, queue):
    mean = measure(
        STAR.replace('"0bps"', f'"{low}"').replace('"20ms"', f'"20ms", queue = "{queue}"')
    )
    assert mean("v", "throughput_kbps", "during") == 0
    assert mean("v", "throughput_kbps", "after") == pytest.approx(600, abs=2)


def test_an_outage_gives_the_same_table_with_captures(mcc, scenario, tmp_path):
    for out, options in (("fast", []), ("captured", ["--pcap"])):
        status, _, errors = mcc("run", scenario(STAR), "--seeds", 1, "--out", out, *options)
        assert status == 0, errors
    fast, captured = ((tmp_path / out / "summary.csv").read_text() for out in ("fast", "captured"))
    assert fast == captured


def test_a_link_that_begins_with_an_outage_takes_its_limit_from_its_first_rate(load):
    text = STAR.replace('"0s" = "1Mbps", "10s" = "0bps"', '"0s" = "0bps"')
    assert first_link(load, text).limit == 9  # twice 50 ms at 1 Mb/s are 8.3 packets


@pytest.mark.parametrize("rate", ['{ "0s" = "0bps", "1s" = "0bps" }', '"0bps..1Mbps"'])
def test_a_link_must_work_at_some_time(load, rate):
    with pytest.raises(InputError, match="more than 0"):
        load(STAR.replace('"100Mbps"', rate))


@pytest.mark.parametrize("protocol", ["tfmcc", "asmp"])
def test_a_delay_that_falls_leaves_the_rate_near_the_links(measure, protocol):
    mean = measure(FALLING_DELAY.replace("tfmcc", protocol))
    assert mean("m", "throughput_kbps", "late") > 850


def test_red_is_told_the_size_of_the_packets(load):
    red = STAR.replace('"20ms"', '"20ms", queue = "ns3::RedQueueDisc"')
    assert first_link(load, red).queue_attributes == {"MeanPktSize": "1500"}
    with pytest.raises(InputError, match="above MaxTh"):
        load(red.replace("queue =", "queue_attributes = { MinTh = 9, MaxTh = 8 }, queue ="))


def test_a_path_that_is_too_long_is_refused_as_that(load):
    links = [
        f'{{ from = "{i}", to = "{i + 1}", rate = "1Mbps", delay = "1us" }}' for i in range(256)
    ]
    text = f"""
        duration = "1s"
        flows.m = {{ protocol = "rlc", from = "0", to = ["256"] }}
        [topology]
        kind = "graph"
        nodes = {[str(i) for i in range(257)]}
        links = [{", ".join(links)}]
    """
    with pytest.raises(InputError, match="limit is 255 hops"):
        load(text)


@pytest.mark.parametrize(
    "fault",
    ['loss = { "0s" = 0, "20s" = 1 }, rate = "1Mbps"', 'rate = { "0s" = "1Mbps", "20s" = "0bps" }'],
)
def test_era_falls_to_its_base_layer_when_nothing_arrives(measure, fault):
    mean = measure(f"""
    duration = "40s"
    flows.video.protocol = "era"
    windows = {{ before = ["10s", "20s"], after = ["25s", "end"] }}
    [topology]
    kind = "dumbbell"
    bottleneck = {{ delay = "10ms", {fault} }}
    access = {{ rate = "10Mbps", delay = "10ms" }}
    """)
    assert [mean("video", "level", window) for window in ("before", "after")] == [50, 1]
