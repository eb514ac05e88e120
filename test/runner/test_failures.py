"""Limits, losses and capacity follow the path that is in use."""

import pandas as pd
import pytest

pytestmark = pytest.mark.usefixtures("without_figures")

# From a to d it is 2 Mb/s and 10 ms by b, or 1 Mb/s and 50 ms by c.
SQUARE = """
duration = "60s"
packet_size = 1000

[topology]
kind = "graph"
routing = "delay"
reroute_after = "2s"
nodes = ["a", "b", "c", "d"]
links = [
    { from = "a", to = "c", rate = "1Mbps", delay = "25ms" },
    { from = "d", to = "c", rate = "10Mbps", delay = "25ms" },
    { from = "a", to = "b", rate = "2Mbps", delay = "5ms" },
    { from = "b", to = "d", rate = "10Mbps", delay = "5ms", down = [["20s", "40s"]] },
]

[windows]
before = ["10s", "20s"]
blind = ["20.1s", "22s"]
detour = ["30s", "40s"]
after = ["50s", "end"]

[flows]
"""
FROM_A = 'from = "a", to = "d"'
ONE_LAYER = 'layers = { scheme = "listed", rates = ["500kbps"] }'
SESSION = f'f = {{ protocol = "era-plus", {ONE_LAYER}, {FROM_A} }}\n'


def test_a_backup_link_has_the_queue_of_the_detour(load):
    limits = [link.forward.direction.limit for link in load(SQUARE + SESSION).plans[0].links]
    assert limits == [25, 250, 10, 50]  # two products of 100 ms, and of 20 ms


def test_efficiency_is_against_the_path_in_use(measure):
    mean = measure(SQUARE + SESSION)
    for window, efficiency in [("before", 0.25), ("detour", 0.5), ("after", 0.25)]:
        assert mean("f", "efficiency", window) == pytest.approx(efficiency, rel=0.01)
    assert mean("f", "efficiency", "blind") is None
    # 38 s at 2 Mb/s, and 20 s at 1 Mb/s.
    for metric in ("efficiency", "present_efficiency"):
        assert mean("f", metric) == pytest.approx(58 * 0.5 / 96, rel=0.01)


def test_loss_is_counted_on_the_dead_link_and_on_the_detour(measure):
    mean = measure(
        SQUARE.replace('"25ms" },\n    { from = "a"', '"25ms", loss = "20%" },\n    { from = "a"')
        + SESSION
    )
    assert (mean("f", "loss_ratio", "before"), mean("f", "loss_ratio", "blind")) == (0, 1)
    assert mean("f", "loss_ratio", "detour") == pytest.approx(0.2, abs=0.05)


def test_cross_traffic_moves_too(measure):
    mean = measure(SQUARE + SESSION + f'c = {{ protocol = "cbr", rate = "375kbps", {FROM_A} }}')
    assert mean("f", "efficiency", "before") == pytest.approx(500 / 1625, rel=0.01)
    assert mean("f", "efficiency", "detour") == pytest.approx(500 / 625, rel=0.01)


def test_rivals_are_those_on_the_path_in_use(measure):
    tcp = '{0} = {{ protocol = "linux-reno", from = "a", to = "{0}" }}\n'
    mean = measure(SQUARE + SESSION + tcp.format("b") + tcp.format("c"))
    for window, rival in [("before", "b"), ("detour", "c")]:
        ratio = mean("f", "throughput_kbps", window) / mean(rival, "throughput_kbps", window)
        assert mean("f", "tcp_ratio", window) == pytest.approx(ratio, rel=1e-3)


@pytest.mark.parametrize("protocol", ["linux-cubic", "tcp-cubic"])
def test_a_connection_survives_the_move(measure, protocol):
    mean = measure(SQUARE + f'f = {{ protocol = "{protocol}", {FROM_A} }}')
    assert mean("f", "throughput_kbps", "detour") > 900
    assert mean("f", "throughput_kbps", "after") > 1800


def test_a_receiver_that_is_cut_off_has_no_efficiency_and_does_not_starve(measure, tmp_path):
    text = SQUARE.replace('["20s", "40s"]', '["20s", "end"]')
    mean = measure(text.replace('"25ms" }', '"25ms", down = ["0s", "end"] }') + SESSION)
    assert mean("f", "loss_ratio", "after") == 1
    assert mean("f", "efficiency", "after") is None
    assert "starved" not in set(pd.read_csv(tmp_path / "out/warnings.csv")["kind"])


def test_a_receiver_that_loses_its_detour_too_goes_on_losing_packets(measure):
    mean = measure(SQUARE.replace('"25ms" }', '"25ms", down = ["25s", "40s"] }', 1) + SESSION)
    assert mean("f", "loss_ratio", "detour") == 1


def test_joins_that_a_dead_link_swallows_get_a_warning(measure, tmp_path):
    measure(SQUARE + SESSION)
    assert "unserved" not in (tmp_path / "out/warnings.csv").read_text()
    late = SESSION.replace("protocol", 'join = "25s", protocol')
    measure(SQUARE.replace('"25ms" }', '"25ms", down = ["20s", "40s"] }', 1) + late)
    assert "joined 500 kb/s in the window" in (tmp_path / "out/warnings.csv").read_text()


@pytest.mark.parametrize("down", ["down", "reverse.down"])
def test_connections_that_are_cut_off_are_nobodys_rivals(measure, tmp_path, down):
    mean = measure(f"""
        duration = "60s"
        windows.cut = ["30s", "end"]
        flows.f = {{ protocol = "tfmcc", from = "a", to = "b" }}
        flows.half = {{ protocol = "linux-reno", from = "a", to = ["b", "c"] }}
        flows.dead = {{ protocol = "linux-reno", from = "a", to = "c" }}
        [topology]
        kind = "graph"
        nodes = ["a", "b", "c"]
        links = [
            {{ from = "a", to = "b", rate = "1Mbps", delay = "20ms" }},
            {{ from = "b", to = "c", rate = "9Mbps", delay = "1ms", {down} = ["20s", "end"] }},
        ]
    """)
    own, other = (mean(flow, "throughput_kbps", "cut", 0) for flow in ("f", "half"))
    assert mean("f", "tcp_ratio", "cut") == pytest.approx(own / other)
    assert mean("all", "min_max_ratio", "cut") == pytest.approx(min(own / other, other / own))
    assert mean("all", "efficiency", "cut") == pytest.approx((own + other) / 1000, rel=0.01)
    shares = pd.read_csv(tmp_path / "out/series.csv").query(
        "metric == 'fair_share_kbps' and flow == 'f'"
    )
    assert set(shares.query("time_s < 20")["mean"]) == {250}
    assert set(shares.query("time_s >= 20")["mean"]) == {500}
    assert "starved" not in (tmp_path / "out/warnings.csv").read_text()


def test_by_default_routes_take_the_fewest_hops(load):
    text = SQUARE.replace(
        "links = [", 'links = [{ from = "a", to = "d", rate = "1Mbps", delay = "1s" },'
    )
    for routing, hops in [('routing = "delay"', 2), ("", 1)]:
        plan = load(text.replace('routing = "delay"', routing) + SESSION).plans[0]
        assert len(plan.flows[0].paths[0]) == hops
