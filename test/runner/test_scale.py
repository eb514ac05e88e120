"""The two networks, and large groups."""

import json

import numpy as np
import pandas as pd
import pytest

from mcc.analysis.counts import Counts
from mcc.experiment.loading import load_experiment
from mcc.scenario import files
from mcc.scenario.run_file import write_run
from samples import DUMBBELL, TREE


@pytest.mark.parametrize(
    ("name", "variant"),
    [
        ("era/three-sessions", 0),
        ("layered/response", 0),
        ("layered/leave-latency", 10),
        ("single-rate/group-size", 1),
    ],
)
def test_both_networks_give_the_same_throughput(simulator, name, variant):
    def throughputs(network):
        plan = load_experiment(files.find_one(name), [], simulator, network).plans[variant]
        assert plan.network == network
        counts = Counts(plan, simulator.run(write_run(plan), 1))
        return counts.throughput(counts.windows)

    assert throughputs("fast") == pytest.approx(throughputs("standard"), rel=0.03)


def test_another_queue_disc_selects_the_standard_network(mcc, scenario, tmp_path):
    variants = (
        '[variants]\nfq = { topology.bottleneck.queue = "fq" }\nred = { '
        'topology.bottleneck.queue = "ns3::RedQueueDisc" }'
    )
    assert mcc("run", scenario(DUMBBELL + variants), "--seeds", 1, "--out", "out")[0] == 0
    manifest = json.loads((tmp_path / "out/manifest.json").read_text())
    assert manifest["network"] == "mixed"
    assert [variant["network"] for variant in manifest["variants"].values()] == ["fast", "standard"]


def test_a_trees_leaves_are_drawn_anew_for_each_seed(load, simulator):
    (plan,) = load(
        TREE,
        "topology.levels.1.loss=0%..20%",
        "flows.video.layers={scheme='equal', count=1, rate='80kbps'}",
    ).plans
    assert (len(plan.stage.nodes), {len(path) for path in plan.flows[0].paths}) == (305, {3})
    first, again, second = (simulator.run(write_run(plan), seed) for seed in (1, 1, 2))
    leaves = [path[-1].number for path in plan.flows[0].paths]
    rates = np.array(first["first_rates"])[leaves]
    assert first == again
    assert np.all(rates != np.array(second["first_rates"])[leaves])
    # Uniform from 100 to 500 kb/s: a deviation of 115, so 6.7 for the mean of 300.
    assert 100e3 <= rates.min() < rates.max() <= 500e3
    assert (rates.mean(), rates.std()) == pytest.approx((300e3, 115e3), abs=20e3)
    counts = Counts(plan, first)
    dropped, received = (
        counts.receivers.count(name, counts.windows)[:, 0]
        for name in ("dropped_packets", "received_packets")
    )
    assert np.percentile(dropped / (dropped + received), [25, 75]) == pytest.approx(
        [0.05, 0.15], abs=0.02
    )


def test_a_large_group_keeps_every_receiver_but_a_sample_of_series(mcc, scenario, tmp_path):
    status, output, _ = mcc("run", scenario(TREE), "--seeds", 2, "--out", "out")
    assert status == 0
    assert "10th percentile" in output
    assert len(output.splitlines()) < 25
    runs, series, spread = (
        pd.read_csv(tmp_path / f"out/{name}.csv") for name in ("runs", "series", "percentiles")
    )
    assert (runs["receiver"].nunique(), series["receiver"].nunique()) == (300, 16)
    assert (tmp_path / "out/receivers.png").exists()
    # ERA leaves half a layer of 20 kb/s unused on average, whatever the drawn rate.
    late = spread.query("window == 'late' and metric == 'throughput_kbps'").set_index("percent")
    assert list(late["mean"][[10, 50, 90]]) == pytest.approx([130, 290, 450], abs=25)
    efficiency = runs.query("window == 'late' and metric == 'efficiency'")["value"]
    assert 0.8 < efficiency.min() < efficiency.max() < 1.03


def test_what_a_run_keeps_does_not_grow_with_time_outside_the_sample(load, simulator):
    def count_numbers(duration):
        (plan,) = load(
            DUMBBELL,
            f"duration={duration}",
            "series_receivers=1",
            "flows.video.receivers=20",
            "flows.video.protocol=flid-dl",
        ).plans
        receivers = simulator.run(write_run(plan), 1)["flows"][0]["receivers"]
        assert len(receivers.pop("series")) == 1
        return json.dumps(receivers).count(",")

    assert count_numbers("400s") < 1.2 * count_numbers("40s")
