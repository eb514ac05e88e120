"""The targets on random networks."""

import math
import re
import tomllib

import pandas as pd
import pytest

from mcc.scenario.variants import write_document
from mcc.scoring import networks
from mcc.scoring.targets import count_met


def count(chosen, measured):
    return list(count_met(chosen.design, pd.DataFrame(measured)).values())


def read_number(text):
    return float(str(text).rstrip("bpsmd"))


@pytest.mark.parametrize(
    ("chosen", "ranges"),
    [
        (networks.SLOW, {"rate": (0.3e6, 10e6), "delay": (6, 96), "limit": (1, 4)}),
        (networks.MODERN, {"rate": (2e6, 100e6), "delay": (1, 96), "loss": (0.001, 0.01)}),
    ],
)
def test_the_networks_span_their_ranges(chosen, ranges):
    drawn = pd.DataFrame(chosen.draw_networks(networks.DRAW))
    assert len(drawn) == 50
    for name, (low, high) in (ranges | {"tcp_flows": (1, 8)}).items():
        values, fifth = drawn[name].map(read_number), (high - low) / 5
        assert low <= values.min() < low + fifth
        assert high - fifth < values.max() <= high


def test_a_varying_link_keeps_within_its_bounds():
    for network in networks.MODERN.draw_networks(1):
        rates = pd.Series(network["varying_rate"]).map(read_number) / read_number(network["rate"])
        assert rates.between(0.25, 2).all()
        assert (rates / rates.shift()).dropna().between(0.5, 2).all()
        assert read_number(rates.index[-1]) > 120 - 7.5


@pytest.mark.parametrize("chosen", [networks.SLOW, networks.MODERN])
def test_the_scenarios_are_written_as_files_that_read_back(chosen):
    for case in chosen.make_cases().values():
        assert tomllib.loads(write_document(case)) == case


# As docs/guides/random-networks.md states the targets.
ALL_FIVE = (
    "fifth_second_efficiency >= 0.9 and cbr_efficiency >= 0.85 and cbr_loss < 0.01 "
    "and sessions_jain >= 0.95 and sessions_efficiency >= 0.85 and sessions_loss < 0.02 "
    "and 0.7 <= reno_ratio <= 1.4 and leave_latency_extra_loss < 0.02"
)
JUST_MET = {
    "fifth_second_efficiency": 0.9,
    "cbr_efficiency": 0.85,
    "cbr_loss": 0.0099,
    "sessions_jain": 0.95,
    "sessions_efficiency": 0.85,
    "sessions_loss": 0.0199,
    "reno_ratio": 0.7,
    "leave_latency_extra_loss": 0.0199,
}


@pytest.mark.parametrize(
    ("change", "counts"),
    [
        ({"reno_ratio": 1.4}, [2, 2, 2, 2, 2, 2]),
        ({"fifth_second_efficiency": 0.899}, [1, 2, 2, 2, 2, 1]),
        ({"cbr_efficiency": 0.849}, [2, 1, 2, 2, 2, 1]),
        ({"cbr_loss": 0.01}, [2, 1, 2, 2, 2, 1]),
        ({"sessions_jain": 0.949}, [2, 2, 1, 2, 2, 1]),
        ({"sessions_efficiency": 0.849}, [2, 2, 1, 2, 2, 1]),
        ({"sessions_loss": 0.02}, [2, 2, 1, 2, 2, 1]),
        ({"reno_ratio": 0.699}, [2, 2, 2, 1, 2, 1]),
        ({"reno_ratio": 1.401}, [2, 2, 2, 1, 2, 1]),
        ({"reno_ratio": math.nan}, [2, 2, 2, 1, 2, 1]),
        ({"leave_latency_extra_loss": 0.02}, [2, 2, 2, 2, 1, 1]),
    ],
)
def test_each_bound_decides_its_own_target_and_all_five(change, counts):
    assert count(networks.SLOW, [JUST_MET, JUST_MET | change]) == counts


def test_all_five_must_be_met_on_one_network():
    measured = [JUST_MET | {"cbr_loss": 0.5}, JUST_MET | {"reno_ratio": 3}]
    assert count(networks.SLOW, measured) == [2, 1, 2, 1, 2, 0]


@pytest.mark.parametrize(
    ("ratio", "use", "use_alone", "is_met"),
    [
        (0.5, 0.1, 1, True),
        (2, 0.1, 1, True),
        (0.49, 0.5, 0.5, False),  # to be starved is not harmless
        (9, 0.46, 0.5, True),
        (9, 0.44, 0.5, False),
        (2.1, 0.8, 0.8, False),  # TCP would not leave the link idle
    ],
)
def test_more_than_twice_tcps_rate_passes_only_if_it_is_harmless(ratio, use, use_alone, is_met):
    cases = networks.MODERN.design["cases"]
    measured = {name: math.nan for case in cases.values() for name in case["measures"]}
    for case in ("codel", "lossy"):
        measured |= dict(zip(cases[case]["measures"], (ratio, use, use_alone), strict=True))
    assert count(networks.MODERN, [measured]) == [0, is_met, is_met, 0, 0, 0, 0]


def test_a_drawn_network_becomes_a_variant():
    draws = iter([0, 0.5, 1 / 3, 0, 0.5, 0, 0.25, 0] * 50)
    chosen = networks.SLOW._replace(
        draw_network=lambda _: networks.draw_slow_network(lambda: next(draws))
    )
    variants = {name: case["variants"]["network 1"] for name, case in chosen.make_cases().items()}
    # Half of 110 ms, less two access links of 2 ms.
    bottleneck = {"rate": "300000bps", "delay": "51.0ms", "limit": "2.00bdp"}
    assert variants["alone"]["topology.bottleneck"] == bottleneck
    assert variants["alone"]["flows.session.layers.rate"] == "6000bps"
    assert variants["cbr"]["flows.cbr"]["rate"] == "75000bps"
    assert variants["reno"]["flows.reno"] == {"protocol": "tcp", "count": 3, "start": "0s..2s"}
    assert variants["reno"]["flows.session.join"] == "10s"


def test_a_draw_needs_random_networks(mcc):
    status, _, errors = mcc("arena", "--draw", 1)
    assert status == 2
    assert "--draw: goes with --random-networks" in errors


def test_the_modern_measures_add_up_tcps_flows(mcc, monkeypatch, tmp_path):
    monkeypatch.setattr(networks, "COUNT", 1)
    words = ["--random-networks", "--test", "modern", "--draw", 1, "--no-figures"]
    status, output, errors = mcc("arena", "era-plus", *words)
    assert status == 0, errors
    assert "(draw 1)" in output
    measured = pd.read_csv(tmp_path / "results/random-networks-modern/networks.csv").iloc[0]
    # That network has four flows. Alone they fill the link, and beside the session they share it.
    assert 0.9 < measured["codel_tcp_use_alone"] <= 1
    share = 4 / (4 + measured["codel_ratio"])
    assert measured["codel_tcp_use"] == pytest.approx(share, abs=0.1)


@pytest.mark.usefixtures("without_figures")
def test_the_targets_count_networks(mcc, monkeypatch, tmp_path):
    monkeypatch.setattr(networks, "COUNT", 1)
    status, output, errors = mcc(
        "arena", "era-plus", "rlm", "--random-networks", "--seeds", 1, "--draw", 1
    )
    assert status == 0, errors
    # RLM needs minutes for 45 layers.
    assert re.search(r"Alone: .* 1 of 1 +0 of 1", output)

    folder = tmp_path / "results/random-networks"
    measured = pd.read_csv(folder / "networks.csv", index_col="protocol")
    meets_all = measured.eval(ALL_FIVE)
    assert re.search(rf"All five +{meets_all['era-plus']:d} of 1 +0 of 1", output)
    summary = pd.read_csv(folder / "era-plus/reno/summary.csv")
    ratios = summary.query("metric == 'tcp_ratio' and window == 'steady'").groupby("variant")
    prompt = ratios["mean"].mean()["network 1 multicast.leave_latency=0s"]
    assert measured["reno_ratio"]["era-plus"] == pytest.approx(prompt)
    assert mcc("run", folder / "alone.toml", "--seeds", 1)[0] == 0
