"""Each warning comes where it is true, and only there."""

import pytest

import mcc as api
from mcc.scenario.ns3_faults import list_known_faults
from samples import GRAPH, NO_FIGURE

FAST = """
duration = "20s"
packet_size = 1500

[topology]
kind = "dumbbell"
bottleneck = { rate = "12Mbps", delay = "20ms" }
access = { rate = "1Gbps", delay = "2ms" }

[flows.video]
"""
RIVAL = '\n[flows.ftp]\nprotocol = "tcp"\n'
DIP = FAST.replace('"20s"', '"200s"').replace(
    '"12Mbps"', '{ "0s" = "1Mbps", "20s" = "5kbps", "70s" = "1Mbps" }'
)


@pytest.fixture
def warnings(scenario):
    def run(text):
        rows = api.run(scenario(text + NO_FIGURE), seeds=1).warnings.query("kind != 'known-fault'")
        return {(row.flow, row.kind): row.message for row in rows.itertuples()}

    return run


@pytest.mark.parametrize(
    ("flow", "key"),
    [
        ('protocol = "era"', "layers"),  # 2 Mb/s of them
        ('protocol = "webrc"\nlayers = { scheme = "equal", count = 1, rate = "1Mbps" }', "layers"),
        ('protocol = "era"\nreceivers = 2\nleave = ["20s", "1s"]', "layers"),
        ('protocol = "era"\nstop = "9s"', "layers"),
        ('protocol = "tfmcc"\nattributes.MaxRate = "5Mbps"', "attributes.MaxRate"),
        ('protocol = "pgmcc"\nattributes.MaxRate = "5Mbps"', "attributes.MaxRate"),
        ('protocol = "tcp"\nattributes.MaxWindow = 20', "attributes.MaxWindow"),  # 5 Mb/s
        # TCP leaves nothing unused, but an equal share is 6 Mb/s.
        ('protocol = "tfmcc"\nattributes.MaxRate = "300kbps"' + RIVAL, "attributes.MaxRate"),
    ],
)
def test_a_flow_at_its_cap_is_told_which_key_to_raise(warnings, flow, key):
    found = warnings(FAST + flow)
    assert list(found) == [("video", "at-cap")]
    assert f"Raise flows.video.{key}." in found["video", "at-cap"]


@pytest.mark.parametrize(
    "flow",
    [
        'protocol = "era"\nlayers = { scheme = "equal", count = 12, rate = "1Mbps" }',
        'protocol = "era"\nlayers = { scheme = "equal", count = 20, rate = "1Mbps" }',
        'protocol = "era"\n[flows.noise]\nprotocol = "cbr"\nrate = "9.9Mbps"',
        'protocol = "pgmcc"\nattributes.MaxRate = "12Mbps"',
        'protocol = "tcp"\nattributes.MaxWindow = 60',  # the path holds 49 packets
        'protocol = "tcp"\nstop = "5s"',
        'protocol = "tcp"\non_off = { on = "1s", off = "1h" }',
        'protocol = "cbr"\nrate = "1kbps"',
    ],
)
def test_a_flow_that_its_path_or_its_times_limit_gets_no_warning(warnings, flow):
    assert warnings(FAST + flow) == {}


def test_a_slow_or_crowded_path_starves_nobody(warnings):
    assert warnings(FAST.replace("12Mbps", "12kbps") + 'protocol = "tcp"') == {}


def test_a_path_that_is_down_for_most_of_the_last_quarter_starves_nobody(warnings):
    outage = '{ "0s" = "1Mbps", "14s" = "0bps", "19.9s" = "1Mbps" }'
    assert warnings(FAST.replace('"12Mbps"', outage) + 'protocol = "tfmcc"') == {}


def test_a_receiver_that_quit_is_named_under_the_table(mcc, scenario, tmp_path):
    status, output, _ = mcc("run", scenario(DIP + 'protocol = "era"'), "--seeds", 2, "--out", "out")
    (row,) = api.Results(tmp_path / "out").warnings.to_dict("records")
    assert status == 0
    assert list(row.values())[:4] == ["default", "video", "starved", 2]
    assert "It quit: " in row["message"]
    assert row["message"] in output.partition("Throughput")[2]
    assert row["message"] in (tmp_path / "out/report.html").read_text()


def test_a_late_joiner_whose_sender_has_backed_off_is_starved(warnings):
    # Without feedback TFMCC falls to one packet in 8 s (RFC 4654, 3.3).
    text = FAST.replace('"20s"', '"100s"') + 'protocol = "tfmcc"\njoin = "80s"'
    assert "collapsed" in warnings(text)["video", "starved"]


def test_a_starved_receiver_is_found_outside_the_sample(warnings):
    star = DIP.replace("dumbbell", "star").replace(
        "bottleneck = ", 'leaves = [{ rate = "1Mbps", delay = "1ms", count = 2 }, '
    )
    text = "series_receivers = 1" + star.replace('"20ms" }', '"20ms" }]') + 'protocol = "era"'
    assert "receiver 2 gets 0 kb/s" in warnings(text)["video", "starved"]


def test_a_second_link_between_two_nodes_is_unused(warnings):
    back = '{ from = "router", to = "source", rate = "100kbps", delay = "10ms" },\n]'
    found = warnings(GRAPH.replace("\n]", f"\n{back}"))
    assert list(found) == [("", "unused-link")]
    assert "topology.links.2 carries nothing" in found["", "unused-link"]
    assert warnings(GRAPH.replace("\n]", "\n" + back.replace("source", "island"))) == {}


@pytest.mark.parametrize(
    ("congestion", "release", "count"),
    [
        ("Cubic", "3.37", 2),
        ("Cubic", "3.41", 1),
        ("Cubic", "3.42", 0),
        ("Bbr", "3.37", 1),
        ("Bbr", "3.43", 0),
        ("NewReno", "3.37", 0),
    ],
)
def test_known_faults_follow_the_release(congestion, release, count):
    assert len(list_known_faults({"Congestion": f"ns3::Tcp{congestion}"}, release)) == count


def test_the_collapse_of_bbr_is_both_known_and_seen(scenario, simulator):
    if simulator.ns3_version != "3.37":
        pytest.skip("the collapse was measured on ns-3.37")
    lossy = FAST.replace('"12Mbps"', '"500kbps", loss = 0.01').replace('"20s"', '"150s"')
    found = api.run(scenario(lossy.replace("1500", "512") + 'protocol = "tcp-bbr"'), seeds=1)
    assert set(found.warnings["kind"]) == {"starved", "known-fault"}


def test_a_glyph_that_the_font_lacks_is_named(mcc, scenario):
    errors = mcc("run", scenario('title = "Önal 组播"' + GRAPH), "--seeds", 1)[2]
    assert "no glyph for 播 组, so" in errors
