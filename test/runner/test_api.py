import gc

import numpy as np
import pytest

import mcc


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
