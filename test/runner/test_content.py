"""Files and live video, against arithmetic."""

import math

import pandas as pd
import pytest

from mcc import ROOT, Results
from mcc.errors import InputError

# A packet of 1,056 bytes has 48 of headers and a name of 8, and so a symbol of 1,000. This one
# layer sends 100 a second, and its protocol has no lower level to go to.
FIXED = """
    protocol = "rlm", packet_size = 1056, attributes = { GapSpread = 0 },
    layers = { scheme = "listed", rates = ["844.8kbps"] }
""".replace("\n", "")
LAYERED = 'protocol = "era-plus", layers = { scheme = "equal", count = 50, rate = "100kbps" }'
FILE = 'content = { kind = "file", size = "1MB" }'
VIDEO = 'content = { kind = "video", rates = ["400kbps", "1.2Mbps", "3Mbps"] }'

quick = pytest.mark.usefixtures("without_figures")


def star(flow, leaves, duration="60s", more=""):
    """A leaf is a rate, or the keys of its table."""
    keys = [leaf if "=" in leaf else f'rate = "{leaf}"' for leaf in leaves]
    tables = ", ".join(f'{{ delay = "10ms", limit = 50, {each} }}' for each in keys)
    return f"""
        duration = "{duration}"
        packet_size = 1500
        flows.f = {{ {flow} }}
        {more}
        [topology]
        kind = "star"
        access = {{ rate = "100Mbps", delay = "1ms" }}
        leaves = [{tables}]
    """


def read_warnings(tmp_path):
    table = pd.read_csv(tmp_path / "out/warnings.csv")
    return dict(zip(table["kind"], table["message"], strict=True))


@quick
@pytest.mark.parametrize("loss", [0.02, 0.2])
def test_the_three_codes_take_the_time_that_arithmetic_gives(measure, loss):
    codes = ("raptorq", "reed-solomon", "none")
    variants = "\n".join(f'variants.{code}.flows.f.content.fec = "{code}"' for code in codes)
    leaves = [f'rate = "10Mbps", loss = {loss}, count = 100']
    mean = measure(star(f'{FIXED}, {FILE}, join = "1s..9s"', leaves, "150s", variants))
    raptorq, reed_solomon, none = (mean("f", "completion_s", variant=code) for code in codes)

    def count_missing(packets):
        """The odds that one of the 1,000 symbols is still missing after so many packets."""
        rounds, rest = divmod(packets, 1000)
        return 1 - (1 - loss ** (rounds + 1)) ** rest * (1 - loss**rounds) ** (1000 - rest)

    assert raptorq == pytest.approx(10 / (1 - loss), rel=0.01)
    assert none == pytest.approx(sum(map(count_missing, range(15_000))) / 100, rel=0.05)
    assert 1.005 * raptorq < reed_solomon < 1.15 * raptorq
    assert mean("f", "overhead", variant="raptorq") == pytest.approx(0.056, abs=0.0001)


@quick
def test_layers_follow_each_link_and_a_single_rate_the_slowest(measure):
    variants = 'variants = { layered = {}, single.flows.f.protocol = "pgmcc" }'
    flow = f'{LAYERED}, content = {{ kind = "file", size = "4MB" }}'
    mean = measure(star(flow, ["550kbps", "1.1Mbps", "2.2Mbps"], "90s", variants))
    seconds = [32e6 * 1500 / 1444 / rate for rate in (0.55e6, 1.1e6, 2.2e6)]
    for leaf, least in enumerate(seconds):
        assert least < mean("f", "completion_s", receiver=leaf, variant="layered") < 1.25 * least
        single = mean("f", "completion_s", receiver=leaf, variant="single")
        assert single == pytest.approx(seconds[0], rel=0.1)


@quick
@pytest.mark.parametrize(
    ("flow", "wire_bytes", "own_links", "all_links"),
    [
        (FIXED, 1_056_000, 1, 1 + 2 + 4),
        # 999 segments hold 1,002 bytes each, and the last the rest.
        ('protocol = "linux-cubic", packet_size = 1056', 1_000_000 + 999 * 54, 4, 4 * 3),
    ],
    ids=["multicast", "unicast"],
)
def test_a_small_tree_carries_what_a_count_by_hand_gives(
    measure, flow, wire_bytes, own_links, all_links
):
    mean = measure(f"""
        duration = "20s"
        flows.f = {{ {flow}, {FILE} }}
        [topology]
        kind = "tree"
        depth = 2
        fanout = [2, 2]
        access = {{ rate = "10Mbps", delay = "1ms", limit = 9999 }}
        levels = [{'{ rate = "10Mbps", delay = "1ms", limit = 9999 },' * 2}]
    """)
    kbps = wire_bytes * 8 / 1000 / 20
    assert mean("f", "completed") == 1
    assert mean("f", "sender_kbps") == pytest.approx(own_links * kbps, rel=0.003)
    assert mean("f", "network_kbps") == pytest.approx(all_links * kbps, rel=0.003)


@quick
def test_a_receiver_leaves_with_its_file_and_windows_see_it_by_their_end(measure):
    windows = 'windows = { early = ["0s", "10s"], late = ["15s", "20s"] }'
    mean = measure(star(f'{FIXED}, {FILE}, join = "2s"', ["10Mbps"], "20s", windows))
    assert mean("f", "presence") == pytest.approx(0.5, abs=0.002)
    assert mean("f", "present_kbps") == pytest.approx(844.8, rel=0.005)
    assert mean("f", "convergence_s") is None
    assert (mean("f", "completed", "early"), mean("f", "completion_s", "early")) == (0, None)
    assert mean("f", "completed", "late") == 1
    assert mean("f", "completion_s", "late") == pytest.approx(10, abs=0.05)
    assert mean("f", "throughput_kbps", "late") == 0


@quick
@pytest.mark.parametrize("flow", [FIXED, 'protocol = "linux-reno", packet_size = 1056'])
def test_a_receiver_that_comes_back_keeps_what_it_has_and_then_stays_away(measure, flow):
    visits = 'visits = [["0s", "6s"], ["16s", "26s"], ["28s", "end"]]'
    mean = measure(star(f"{flow}, {FILE}, {visits}", ["850kbps"], "40s"))
    assert mean("f", "completion_s") == pytest.approx(20, abs=1)
    assert mean("f", "presence") == pytest.approx(0.25, abs=0.025)


@quick
def test_receivers_that_never_finish_are_not_averaged_away(mcc, scenario, tmp_path):
    leaves = ['rate = "10Mbps", count = 3', 'rate = "10Mbps", loss = 1']
    text = star(
        f"{FIXED}, {FILE}", leaves, "20s", 'tables = [{ name = "t", metrics = "completion_s" }]'
    )
    _, output, _ = mcc("run", scenario(text), "--seeds", 1, "--out", "out")
    results = Results(tmp_path / "out")
    means = results.summary.query("flow == 'f' and receiver.isna()").set_index("metric")["mean"]
    assert means["completed"] == 0.75
    assert means["completion_median_s"] == pytest.approx(10, abs=0.05)
    assert {"completion_p95_s", "completion_last_s"}.isdisjoint(means.index)
    assert "not reached" in output
    assert "1 of 4 receivers do not have the file" in read_warnings(tmp_path)["unfinished"]
    assert "Completed" in (tmp_path / "out/t.tex").read_text()
    (axes,) = results.figure("completion").axes
    assert max(axes.lines[0].get_ydata()) == 0.75


def test_curves_that_end_low_are_drawn_too(mcc, scenario, tmp_path):
    leaves = ['rate = "10Mbps"', 'rate = "10Mbps", loss = 1, count = 9']
    text = star(f"{FIXED}, {FILE}", leaves, "20s")
    assert mcc("run", scenario(text), "--seeds", 1, "--out", "out")[0] == 0
    (axes,) = Results(tmp_path / "out").figure("completion").axes
    assert max(axes.lines[0].get_ydata()) == 0.1


@quick
def test_a_copy_that_never_finishes_leaves_its_flow_without_a_last_time(mcc, scenario, tmp_path):
    table = 'tables = [{ name = "t", metrics = "completion_last_s" }]'
    flow = f'{FIXED}, {FILE}, count = 4, start = ["0s", "0s", "0s", "15s"]'
    _, output, _ = mcc("run", scenario(star(flow, ["10Mbps"], "20s", table)), "--seeds", 1)
    assert output.count("not reached") == 3 + 1  # and once in the table's note
    assert "f & -- & 0.750" in (tmp_path / "results/study/t.tex").read_text()


@quick
def test_a_receiver_that_never_joins_counts_as_unfinished(measure, tmp_path):
    flow = f'{FIXED}, {FILE}, stop = "15s", join = ["0s", "16s"]'
    mean = measure(star(flow, ["10Mbps", "10Mbps"], "20s"))
    assert (mean("f", "completed"), mean("f", "completion_last_s")) == (0.5, None)
    assert "of which 1 never join" in read_warnings(tmp_path)["unfinished"]


@quick
def test_data_counts_even_if_it_ends_the_handshake_of_ns3s_tcp(measure):
    """It does so when the handshake's last ACK is lost. A segment has 54 bytes of headers."""
    flow = 'protocol = "tcp-newreno", content = { kind = "file", size = "100B" }'
    mean = measure(star(flow, ['rate = "1Mbps", loss = "20%", count = 30']))
    assert mean("f", "overhead") == pytest.approx(0.54)


@quick
def test_a_run_that_is_too_short_says_so(measure, tmp_path):
    mean = measure(star(f"{FIXED}, {FILE}", ["10Mbps"], "5s"))
    assert (mean("f", "completed"), mean("f", "completion_s"), mean("f", "overhead")) == (
        0,
        None,
        None,
    )
    assert "53% of its size" in read_warnings(tmp_path)["unfinished"]


@quick
def test_a_file_at_the_top_layer_is_at_its_cap(measure, tmp_path):
    measure(star(f"{FIXED}, {FILE}", ["10Mbps"], "100s"))
    assert list(read_warnings(tmp_path)) == ["at-cap"]


@quick
@pytest.mark.parametrize("flow", [LAYERED, 'protocol = "linux-cubic"', 'protocol = "linux-bbr"'])
def test_each_viewer_plays_what_its_link_carries(measure, tmp_path, flow):
    leaves = ["10Mbps", "2Mbps", "700kbps", "350kbps"]
    mean = measure(star(f"{flow}, {VIDEO}", leaves, more='windows.late = ["20s", "end"]'))
    for metric, values in {
        "video_kbps": [3000, 1200, 400, 0],
        "stall_ratio": [0, 0, 0, 1],
        "switches": [0, 0, 0, 0],
    }.items():
        measured = [mean("f", metric, "late", leaf) for leaf in range(4)]
        assert measured == pytest.approx(values, rel=0.03), metric
    assert "at-cap" not in read_warnings(tmp_path)


@quick
@pytest.mark.parametrize("protocol", ["tcp", "linux-cubic", "tcp-newreno"])
@pytest.mark.parametrize(("buffer", "delay"), [("200ms", "30ms"), ("2s", "300ms")])
def test_a_connection_rises_from_segments_that_are_too_short_to_time(
    measure, protocol, buffer, delay
):
    rates = '["20kbps", "64kbps", "1Mbps"]'
    video = f'content = {{ kind = "video", rates = {rates}, buffer = "{buffer}" }}'
    text = star(
        f'protocol = "{protocol}", {video}', ["50Mbps"], more='windows.late = ["50s", "end"]'
    )
    assert measure(text.replace("10ms", delay))("f", "video_kbps", "late") == pytest.approx(1000)


@quick
@pytest.mark.parametrize("protocol", ["tfmcc", "pgmcc"])
def test_a_single_rate_sender_picks_the_quality_of_its_slowest_receiver(measure, protocol):
    flow = f'protocol = "{protocol}", {VIDEO}'.replace(" }", ', fec = "10%" }')
    mean = measure(star(flow, ["10Mbps", "2.4Mbps"], more='windows.late = ["30s", "end"]'))
    assert mean("f", "video_kbps", "late", 0) == pytest.approx(1200, rel=0.05)


@quick
@pytest.mark.parametrize(("fec", "repairs"), [("0%", 0), ("10%", 2)])
def test_a_segment_freezes_when_it_loses_more_than_its_fec_repairs(measure, fec, repairs):
    """A segment has 20 symbols."""
    flow = f'{FIXED}, content = {{ kind = "video", rates = ["320kbps"], fec = "{fec}" }}'
    mean = measure(star(flow, ['rate = "10Mbps", loss = "5%", count = 100'], "100s"))
    sent = 20 + repairs
    whole = sum(math.comb(sent, n) * 0.05**n * 0.95 ** (sent - n) for n in range(repairs + 1))
    assert mean("f", "stall_ratio") == pytest.approx(1 - whole, abs=0.01)
    assert mean("f", "video_kbps") == pytest.approx(320 * whole, abs=3.2)


@quick
def test_a_viewer_starts_within_the_buffer_and_freezes_for_an_outage(measure):
    flow = f'{FIXED}, content = {{ kind = "video", rates = ["320kbps"] }}'
    flow += ', join = "3.2s", leave = "45.2s"'
    leaf = 'rate = "10Mbps", down = [["20s", "30s"]]'
    mean = measure(star(flow, [leaf], more='windows.after = ["50s", "end"]'))
    # The first whole segment is sent from 3.5 s, was filmed from 3 s, and so plays at 5 s.
    assert mean("f", "startup_s") == pytest.approx(1.8)
    assert mean("f", "stall_ratio") == pytest.approx(10 / 40)
    for metric in ("startup_s", "stall_ratio", "video_kbps", "switches"):
        assert mean("f", metric, "after") is None


@quick
def test_switches_are_counted_by_the_minute(measure):
    """Down to the lowest quality, and up again."""
    leaf = 'rate = { "0s" = "10Mbps", "40s" = "700kbps", "80s" = "10Mbps" }'
    prompt = LAYERED.replace("era-plus", "era")  # which finds a slow link's rate at once
    flow = f'{prompt}, content = {{ kind = "video", rates = ["400kbps", "1.2Mbps"] }}'
    mean = measure(star(flow, [leaf], "140s", 'windows.late = ["20s", "end"]'))
    assert mean("f", "switches", "late") == pytest.approx(1)


@quick
def test_what_a_viewer_plays_does_not_depend_on_who_hears_the_higher_layers(measure):
    """Its one layer has 90% of what the quality takes, and FEC cannot make up for the rest."""
    flow = """protocol = "era", layers = { scheme = "listed", rates = ["400kbps", "1Mbps"] },
        content = { kind = "video", rates = ["420kbps"] }""".replace("\n", "")
    for leaves in (["500kbps"], ["500kbps", "10Mbps"]):
        assert measure(star(flow, leaves, "20s"))("f", "stall_ratio", receiver=0) == 1


@quick
@pytest.mark.parametrize(
    ("flow", "key"),
    [
        ('protocol = "era"', "flows.f.layers"),
        ('protocol = "tfmcc", attributes.MaxRate = "3Mbps"', "flows.f.attributes.MaxRate"),
    ],
)
def test_a_ladder_whose_top_cannot_be_carried_gets_a_warning(measure, tmp_path, flow, key):
    measure(star(f"{flow}, {VIDEO}", ["10Mbps", 'rate = "1Mbps", loss = 1'], "10s"))
    warnings = read_warnings(tmp_path)
    assert f"Raise {key}." in warnings["ladder"]
    assert "of 2 receivers are frozen" in warnings["unplayed"]


@quick
def test_a_video_over_tcp_is_no_yardstick_for_fairness(measure):
    rival = f'flows.t = {{ protocol = "linux-cubic", {VIDEO} }}'
    assert measure(star(LAYERED, ["10Mbps"], "10s", rival))("f", "tcp_ratio") is None


@quick
def test_both_networks_deliver_alike(mcc, scenario, tmp_path):
    others = f"""
        flows.v = {{ {LAYERED}, {VIDEO} }}
        flows.t = {{ protocol = "tcp", {VIDEO} }}
    """
    flow = 'protocol = "tfmcc", content = { kind = "file", size = "200kB", fec = "reed-solomon" }'
    path = scenario(star(flow, ['rate = "4Mbps", loss = "1%"'], "15s", others))
    for network in ("fast", "standard"):
        assert mcc("run", path, "--seeds", 1, "--network", network, "--out", network)[0] == 0
    fast, standard = (pd.read_csv(tmp_path / name / "runs.csv") for name in ("fast", "standard"))
    assert {"completion_s", "video_kbps"} <= set(fast["metric"])
    pd.testing.assert_frame_equal(fast, standard)


def test_the_default_figures_are_a_cdf_and_the_quality_over_time(mcc, scenario, tmp_path):
    text = star(f"{FIXED}, {FILE}", ["10Mbps"], "12s", f"flows.v = {{ {LAYERED}, {VIDEO} }}")
    assert mcc("run", scenario(text), "--seeds", 1, "--out", "out")[0] == 0
    assert {"completion", "quality"} < {file.stem for file in (tmp_path / "out").glob("*.png")}
    assert "file of 1,000,000 bytes" in (tmp_path / "out/report.html").read_text()


@pytest.mark.parametrize(
    ("flow", "key", "cause"),
    [
        (FILE.replace("1MB", "0MB"), "content.size", "more than 0"),
        (FILE.replace('"1MB"', "1000"), "content.size", "no unit"),
        (FILE.replace("file", "film"), "content.kind", 'did you mean "file"'),
        (FILE.replace(" }", ', fec = "10%" }'), "content.fec", "raptorq"),
        (FILE + ", packet_size = 56", "content", "no room"),
        (VIDEO.replace("1.2M", "400k"), "content.rates", "400kbps follows 400kbps"),
        (VIDEO.replace(" }", ', segment = "1s" }'), "content", "less than half of the buffer"),
        (VIDEO.replace(" }", ', fec = "raptorq" }'), "content.fec", "1%"),
        (VIDEO.replace(" }", ', buffer = "0s" }'), "content.buffer", "more than 0"),
    ],
)
def test_bad_content_is_refused_with_its_key(load, flow, key, cause):
    with pytest.raises(InputError, match=rf"flows\.f\.{key}: .*{cause}"):
        load(star(f'protocol = "era", {flow}', ["1Mbps"]))


@pytest.mark.parametrize(
    ("flow", "cause"),
    [
        ('protocol = "cbr", rate = "1Mbps", leaf = 0', "cbr cannot carry content"),
        ('protocol = "tcp", web = { arrivals = "1/s", size = "1kB" }', "web transfers"),
        ('protocol = "tcp", on_off = { on = "1s", off = "1s" }', "pauses"),
    ],
)
def test_a_flow_that_cannot_carry_content_is_refused(load, flow, cause):
    with pytest.raises(InputError, match=rf"flows\.f\.content: .*{cause}"):
        load(star(f"{flow}, {FILE}", ["1Mbps"]))


@quick
@pytest.mark.parametrize("protocol", ["aimd-rate", "aimd-layers"])
def test_a_plugin_carries_both_kinds_unchanged(mcc, scenario, protocol):
    video = 'content = { kind = "video", rates = ["50kbps"], fec = "50%" }'
    text = star(
        f'protocol = "{protocol}", {FILE}',
        ["1Mbps"],
        more=f'flows.v = {{ protocol = "{protocol}", {video} }}',
    )
    path = ROOT / f"examples/plugin/{protocol}.cc"
    status, _, errors = mcc("run", scenario(text), "--plugin", path, "--seeds", 1, "--out", "out")
    assert status == 0, errors
    means = Results("out").summary.query("receiver == 0").set_index("metric")["mean"]
    assert 8 < means["completion_s"] < 60
    assert means["stall_ratio"] < 0.3
