"""Churn, overlapping joins and leaves, clocks and reordering, from the scenario file on."""

import pandas as pd
import pytest

from mcc.errors import InputError
from mcc.scenario.run_file import write_run

pytestmark = pytest.mark.usefixtures("without_figures")

# The links hold nobody back, and the session has one layer of 10 packets a second.
NETWORK = """
duration = "40s"

[topology]
kind = "star"
access = { rate = "10Mbps", delay = "1ms" }
leaves = [{ rate = "1Mbps", delay = "19ms", count = 2 }]

[flows.video]
protocol = "flid-dl"
layers = { scheme = "listed", rates = ["40960bps"] }
"""
CROWD = NETWORK.replace("count = 2", "count = 400")
BARE = NETWORK.partition("layers =")[0]
CHURN = 'churn = { stay = "5s", away = "3s" }\n'
KBPS = 40.96


@pytest.fixture
def visits(load, simulator):
    """Those that the simulator draws for the flow `video`."""

    def draw(text, *settings, seed=1):
        plan = load(text, *settings).plans[0]
        place = [flow.name for flow in plan.flows].index("video")
        drawn = simulator.run(write_run(plan), seed)["flows"][place]["receivers"]["visits"]
        return pd.DataFrame(drawn)

    return draw


def test_churn_lies_between_the_join_and_the_leave(measure):
    churn = 'churn = { stay = "5s", away = "3s", distribution = "constant" }\n'
    mean = measure(NETWORK + churn + 'join = "2s"\nleave = "20s"')
    assert mean("video", "presence") == pytest.approx((5 + 5 + 2) / 40)
    assert mean("video", "present_kbps") == pytest.approx(KBPS, rel=0.04)
    assert mean("video", "loss_ratio") == 0


def test_presence_under_churn_is_the_share_of_the_stay(measure):
    mean = measure('windows.late = ["10s", "end"]' + CROWD + CHURN)
    assert mean("video", "presence", "late") == pytest.approx(5 / 8, abs=0.025)


def test_churn_follows_from_the_seed_and_the_names_alone(visits):
    drawn = visits(BARE + CHURN)
    rival = f'[flows.first]\nprotocol = "plm"\n{CHURN}[flows.video]'
    assert drawn.equals(visits(BARE.replace("[flows.video]", rival) + CHURN))
    assert drawn.equals(visits(BARE + CHURN, "flows.video.protocol=linux-reno"))
    assert not drawn.equals(visits(BARE + CHURN, seed=2))


def test_every_protocol_that_can_come_back_is_served_in_later_visits(load, simulator):
    churn = 'churn = { stay = "12s", away = "2s", distribution = "constant" }\nleaf = 0\n'
    for name, protocol in simulator.protocols.items():
        text = 'windows.again = ["14s", "26s"]' + BARE.replace("flid-dl", name) + churn
        text += 'rate = "100kbps"' * (not protocol.kind.is_controlled)
        if not protocol.can_return:
            with pytest.raises(InputError, match=f"video.churn: a receiver of {name} cannot come"):
                load(text)
            continue
        counts = simulator.run(write_run(load(text).plans[0]), 1)["flows"][0]["receivers"]
        assert counts["windows"]["received_packets"][1] > 10, name


def test_a_receiver_that_draws_its_leave_first_never_joins(measure):
    # With both uniform in the run, a receiver is there at the share x of it with chance x (1 - x).
    mean = measure(CROWD + 'join = "0s..39.9s"\nleave = "0s..40s"')
    assert mean("video", "presence") == pytest.approx(1 / 6, abs=0.03)
    assert mean("video", "present_kbps") == pytest.approx(KBPS, rel=0.03)


@pytest.mark.parametrize("more", ["", CHURN])
def test_a_leave_drawn_at_time_0_does_not_mean_never(measure, more):
    mean = measure(NETWORK + more + 'join = "0s"\nleave = "0s..1ns"')
    assert mean("video", "presence") == 0
    assert mean("video", "throughput_kbps") == 0
    assert mean("video", "present_kbps") is None


def test_a_clock_reaches_only_the_protocol_of_its_own_flow(measure, tmp_path):
    flow = '[flows.{}]\nprotocol = "era"\nlayers = {{ scheme = "listed", rates = ["40kbps"] }}\n'
    text = NETWORK + flow.format("ahead") + 'clock.offset = "1s"\n' + flow.format("exact")
    mean = measure(text + flow.format("behind") + 'clock.offset = "-10ms"\n')
    # Twice the way of 20 ms, with 4.5 ms on the two links, plus ERA's constant of 30 ms.
    for name, offset in {"ahead": 1000, "exact": 0, "behind": -10}.items():
        assert 1000 * mean(name, "srtt_s") == pytest.approx(2 * (24.5 + offset) + 30, abs=1)
        assert 24 < mean(name, "delay_ms") < 35
    warnings = pd.read_csv(tmp_path / "out/warnings.csv").query("kind == 'common-clock'")
    assert sorted(warnings["flow"]) == ["ahead", "behind"]


@pytest.mark.parametrize(("threshold", "has_naks"), [(0, True), (20, False)])
def test_the_reorder_threshold_is_an_attribute(measure, threshold, has_naks):
    text = BARE.replace('"19ms"', '{ "0s" = "119ms", "30s" = "19ms" }').replace("flid-dl", "lesbcc")
    mean = measure(text + f'attributes = {{ MaxRate = "400kbps", ReorderThreshold = {threshold} }}')
    assert (mean("video", "feedback_kbps") > 0) == has_naks


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ('churn = { stay = "0s", away = "1s" }', "churn.stay: must be at least 1ms"),
        ('churn = { stay = "1s", away = "0s" }', "churn.away: must be at least 1ms"),
        ('churn = { stay = "1s" }', "churn.away: this key is required"),
        ('churn = { stay = "1s", away = "1e9s" }', "churn.away: .* more than the limit"),
        (CHURN.replace(" }", ", shape = 2 }"), "churn.shape: has a meaning only with"),
        (CHURN.replace(" }", ', distribution = "pareto", shape = 1 }'), "churn.shape: .* 1.01"),
        (CHURN.replace(" }", ', distribution = "normal" }'), "churn.distribution: unknown"),
        (CHURN + 'visits = [["0s", "1s"]]', "churn: cannot go with visits"),
        ('join = "5s..9s"\nleave = "1s..5s"', "leave: must be later than the join at 5s"),
        ('start = "1s..5s"\nstop = "4s..9s"', "stop: must be later than the start at 5s"),
        ('clock.offset = "1s..-1s"', "clock.offset: .* ends before it begins"),
        ("clock.offset = 5", "clock.offset: .* has no unit"),
        ("clock.drift_ppm = -1", "clock.drift_ppm: .* 0"),
        ("clock.drift_ppm = 1e6", "clock.drift_ppm: .* 10000"),
        ('clock.noise = "2s"', "clock.noise: must be at most 1s"),
        ("attributes.ReorderThreshold = 1001", "attributes.ReorderThreshold: .* 0 to 1000"),
    ],
)
def test_bad_keys_are_refused(load, keys, message):
    with pytest.raises(InputError, match=f"study.toml: flows.video.{message}"):
        load(NETWORK + keys)


@pytest.mark.parametrize(
    "churn",
    [
        'stay = "5ms", away = "5ms"',  # 400 receivers with 4,000 visits each
        'stay = "50ms", away = "50ms", distribution = "pareto", shape = 1.01',  # most are short
    ],
)
def test_the_limit_on_visits_covers_churn(load, churn):
    with pytest.raises(InputError, match="visits; the limit is 1,000,000"):
        load(CROWD + f"churn = {{ {churn} }}")
