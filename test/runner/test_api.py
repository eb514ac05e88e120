import gc
import subprocess
import sys
import tomllib
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import mcc
from mcc.scenario.variants import write_setting
from samples import DUMBBELL


def test_a_scenario_is_changed_run_and_restyled(tmp_path):
    scenario = mcc.load("era/convergence")
    scenario["topology"]["bottleneck"]["rate"] = "200kbps"
    results = mcc.run(
        scenario, seeds=2, set={"flows.era.receivers": np.int64(3), "duration": "20s"}
    )
    levels = results.summary.query("window == 'steady' and metric == 'level'")
    assert list(levels["mean"]) == [10] * 4  # the flow, and each receiver
    assert set(results.runs["seed"]) == {1, 2}

    figure = results.figure()
    figure.axes[0].set_ylabel("Débit")
    figure.savefig(tmp_path / "own.svg")
    assert "Débit" in (tmp_path / "own.svg").read_text()


@pytest.mark.parametrize("value", [np.array([3]), pd.Series([3])])
def test_a_setting_may_be_one_number_in_an_array(value):
    assert write_setting("flows.era.receivers", value) == "flows.era.receivers=3"


def test_results_without_a_folder_clean_up_after_themselves():
    folder = mcc.run("era/convergence", seeds=1).folder
    gc.collect()
    assert not folder.exists()


def test_results_never_mix_with_later_ones_in_their_folder(tmp_path):
    first = mcc.run("era/convergence", seeds=2, out=tmp_path)
    mcc.run("era/convergence", seeds=3, out=tmp_path)
    with pytest.raises(mcc.RunError, match="written again"):
        first.runs.head()
    assert set(mcc.Results(tmp_path).summary["n"]) == {3}
    assert set(mcc.compare(tmp_path, tmp_path)["outcome"]) == {"same"}


def test_bad_input_raises_with_the_key():
    with pytest.raises(mcc.InputError, match="topology: this key is required"):
        mcc.run({"duration": "1s", "flows": {"a": {"protocol": "tcp"}}})
    with pytest.raises(mcc.InputError, match="seeds"):
        mcc.run("era/convergence", seeds=0)
    with pytest.raises(mcc.InputError, match="either a scenario or a program"):
        mcc.run("era/convergence", program="mine.cc")


def test_dir_shows_the_functions_before_any_is_used():
    code = "import mcc; print(*dir(mcc))"
    names = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert names == ["InputError", "Results", "RunError", "arena", "compare", "load", "run"]


def test_each_swept_key_is_a_column(without_figures, tmp_path):
    rate, size = "flows.video.rate", "packet_size"
    scenario = tomllib.loads(DUMBBELL) | {
        "flows": {"video": {"protocol": "cbr"}},
        "variants": {"a b": {}, "c=d": {}},
        "sweep": {rate: ("80kbps", "200kbps"), size: np.array([500, 1000])},
    }
    results = mcc.run(scenario, seeds=1, out=tmp_path)
    for table in (results.runs, results.summary, results.series, results.links):
        assert len(table.groupby(["base_variant", rate, size], observed=True)) == 8
    rows = results.summary.query(
        "metric == 'packets' and flow == 'video' and base_variant == 'c=d'"
    )
    packets = rows.pivot_table("mean", rate, size, observed=True)
    assert list(packets.index) == ["80kbps", "200kbps"]  # not in the order of the alphabet
    # Ten seconds of each rate, less the few packets that are still on their way.
    assert packets.to_numpy() == pytest.approx(np.array([[200, 100], [500, 250]]), rel=0.02)
    assert rate not in pd.read_csv(tmp_path / "summary.csv")


def test_the_arena_gives_the_scores_that_it_writes(without_figures, scenario, tmp_path):
    score = '[[scores]]\nname = "Rate"\nmetric = "throughput_kbps"\ngoal = "high"\n'
    test = scenario(DUMBBELL.replace("video", "session") + score)
    scores = mcc.arena(["era", "rlm"], tests=test, seeds=2, out=tmp_path / "out")
    pd.testing.assert_frame_equal(scores, pd.read_csv(tmp_path / "out/scores.csv"), rtol=1e-4)
    assert dict(zip(scores["protocol"], scores["rank"], strict=True)) == {"era": 1, "rlm": 2}


def test_the_example_notebook_runs(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))  # so that the kernel is this environment's
    command = [Path(sys.executable).with_name("jupyter-execute"), "--output", tmp_path / "run"]
    subprocess.run([*command, mcc.ROOT / "examples/notebook.ipynb"], check=True)
    assert (tmp_path / "run.ipynb").read_text().count('"image/png"') == 2
