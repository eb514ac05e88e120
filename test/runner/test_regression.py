import shutil
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest

from mcc.regression import baseline, findings, fingerprints
from mcc.regression.comparison import compare_runs, holm
from mcc.simulator import Simulator


def runs(values, first_seed=1):
    """One column of `values` for each flow."""
    table = pd.DataFrame(np.reshape(values, (len(values), -1))).rename_axis("seed")
    table = table.reset_index().melt("seed", var_name="flow").astype({"flow": str})
    keys = {"scenario": "s", "variant": "v", "window": "all", "receiver": pd.NA, "metric": "m"}
    return table.assign(seed=table["seed"] + first_seed, **keys).astype({"receiver": "Int64"})


def compare(old, new, first_seed=1):
    return compare_runs(runs(old), runs(new, first_seed)).iloc[0]


def test_the_paired_test_on_students_own_data():
    # Student, The Probable Error of a Mean: the two soporifics, with t = 4.06 and p = 0.00283.
    one = [0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0.0, 2.0]
    other = [1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4]
    paired, unpaired = compare(one, other), compare(one, other, first_seed=11)
    assert (paired["test"], paired["outcome"]) == ("paired", "changed")
    assert paired["p"] == pytest.approx(0.00283, abs=1e-5)
    # Taken apart, t = 1.861 with 17.8 degrees of freedom.
    assert (unpaired["test"], unpaired["outcome"]) == ("Welch", "same")
    assert unpaired["p"] == pytest.approx(0.0794, abs=1e-4)


def test_holms_correction():
    assert holm(np.array([0.04, 0.01, 0.03, 0.6])) == pytest.approx([0.09, 0.04, 0.09, 0.6])


@pytest.mark.parametrize(
    ("old", "new", "outcome"),
    [
        ([100, 101, 102], [104, 105, 106], "same"),  # certain, but under 5%
        ([100, 101, 102], [106, 107, 108], "changed"),
        ([0, 0, 0], [0, 0, 0], "same"),
        ([0, 0, 0], [0.01, 0.01, 0.01], "changed"),
        ([100], [200], "untested"),
    ],
)
def test_outcomes(old, new, outcome):
    assert compare(old, new)["outcome"] == outcome


def test_a_change_from_zero_without_spread_is_shown_in_words():
    (row,) = findings.tabulate(compare_runs(runs([0, 0, 0]), runs([1, 1, 1]))).rows
    assert row[-2:] == ["from 0", "no spread, paired"]


def test_a_very_clear_change_is_not_said_to_have_no_spread():
    # The differences are 100 +- 0.1, so t is about 14,000, and p is too small for a float.
    (row,) = findings.tabulate(compare_runs(runs([100] * 200), runs([199.9, 200.1] * 100))).rows
    assert row[-1] == "1e-300, paired"


def test_a_large_change_that_few_seeds_cannot_prove_is_mentioned():
    # The differences are 1 +- 2. With 2 degrees of freedom t is 9.925 at 1%, and 9.925 * 2 /
    # sqrt(3) = 11.46. An effect of half a deviation needs 51 pairs for a power of 80% at 1%.
    comparison = compare_runs(runs([10, 10, 10]), runs([9, 11, 13]))
    assert comparison["seeds_needed"].tolist() == [51]
    note = " ".join(findings.warn_of_few_seeds(comparison))
    assert "(+10.0%), and 3 seeds can only show a change of 114.6% or more" in note
    assert "about 55 seeds" in note


@pytest.mark.parametrize("new", [[101, 103, 102], [120, 121, 122.1]])
def test_a_small_or_a_proven_change_needs_no_more_seeds(new):
    assert findings.warn_of_few_seeds(compare_runs(runs([100, 101, 102]), runs(new))) == []


def test_a_flow_that_is_gone_counts_and_a_new_one_does_not():
    one, two = runs(np.ones((3, 1))), runs(np.ones((3, 2)))
    assert list(compare_runs(two, one)["outcome"]) == ["same", "gone"]
    assert list(compare_runs(one, two)["outcome"]) == ["same", "new"]


def test_many_comparisons_of_noise_seldom_raise_an_alarm():
    noise = np.random.default_rng(1).lognormal(0, 0.5, (20, 2, 20, 300))
    alarms = [
        (compare_runs(runs(old), runs(new, 21))["outcome"] == "changed").any() for old, new in noise
    ]
    assert sum(alarms) <= 2


@pytest.mark.usefixtures("without_figures")
def test_compare_catches_a_longer_adaptation_interval(mcc, tmp_path):
    command = ["run", "era/convergence", "--out"]
    mcc(*command, "old")
    mcc(*command, "same", "--first-seed", 21)
    mcc(*command, "new", "--first-seed", 21, "--set", "flows.era.attributes.AdaptationInterval=2s")
    assert mcc("compare", "old", "same")[0] == 0
    status, output, _ = mcc("compare", "old", "new", "--junit", "reports/junit.xml")
    assert status == 1
    assert "convergence_s" in output
    root = ElementTree.parse(tmp_path / "reports/junit.xml").getroot()
    failed = [
        case.get("name") for case in root.iter("testcase") if case.find("failure") is not None
    ]
    assert "default: convergence_s" in failed
    assert 0 < len(failed) == int(root.get("failures")) < int(root.get("tests"))


def test_a_reproduction_that_was_only_partly_run_again_is_refused(mcc, tmp_path):
    mcc("reproduce", "era/convergence", "--seeds", 2, "--out", "out")
    assert mcc("compare", "out", "out")[0] == 0
    manifest = tmp_path / "out/era/convergence/manifest.json"
    manifest.write_text(manifest.read_text().replace('"build": "', '"build": "newer'))
    assert "two builds" in mcc("compare", "out", "out")[2]


def test_compare_refuses_a_table_that_its_manifest_does_not_describe(mcc, tmp_path):
    mcc("run", "era/convergence", "--seeds", 3, "--out", "old")
    table = shutil.copytree(tmp_path / "old", tmp_path / "new") / "runs.csv"
    header, *rows = table.read_text().splitlines(keepends=True)
    for lines, cause in (
        ([header], 'variant "default" has no rows'),
        ([header, *(row for row in rows if ",3," not in row)], 'seed "3" has no rows'),
        ([header, *rows[:-40]], "seed 3 has 2 throughputs of receivers, where 4 are due"),
        ([header, *rows, rows[0]], f"line {len(rows) + 2} repeats"),
        ([header, *rows, rows[0].replace("era", "plm")], 'flow "plm" is not listed'),
        ([header, *rows[:-1], rows[-1].rpartition(",")[0]], "has no value"),
        ([header.replace("seed", "n"), *rows], 'no column "seed"'),
    ):
        table.write_text("".join(lines))
        status, _, errors = mcc("compare", "old", "new")
        assert status == 2
        assert "new/runs.csv: does not match manifest.json" in errors
        assert cause in errors


def test_the_quick_experiments_match_the_baseline(mcc):
    status, output, _ = mcc("reproduce", "era", "layered/response", "--check")
    assert status == 0, f"{output}\nIf the change is meant, run ./mcc renew."


@pytest.mark.usefixtures("without_figures")
def test_check_fails_when_a_mean_moves(mcc):
    slower = "flows.era.attributes.AdaptationInterval=2s"
    status, output, _ = mcc("reproduce", "era/convergence", "--check", "--set", slower)
    assert status == 1
    assert "convergence_s" in output.partition("Against the baseline")[2]


@pytest.mark.usefixtures("without_figures")
def test_check_fails_when_only_a_verdict_worsens_and_names_another_ns3(mcc, tmp_path, monkeypatch):
    folder = shutil.copytree(baseline.FOLDER, tmp_path / "baseline")
    monkeypatch.setattr(baseline, "FOLDER", folder)
    for name, old, new in (
        ("verdicts.csv", "differs", "reproduced"),
        ("claims.csv", "fails", "holds"),
        ("origin.json", '"3.', '"2.'),
    ):
        (folder / name).write_text((folder / name).read_text().replace(old, new))
    status, output, _ = mcc("reproduce", "era/three-sessions", "--check")
    assert status == 1
    assert "0 of" in output
    assert "was reproduced, and is not" in output
    assert "held, and now fails" in output
    assert "single runs may differ" in output


@pytest.mark.parametrize("name", Simulator().protocols)
def test_fingerprint(simulator, name):
    recorded = fingerprints.read()
    if recorded["ns3"] != simulator.ns3_version:
        pytest.skip(
            f"fingerprints are of ns-{recorded['ns3']}; on "
            f"ns-{simulator.ns3_version}, use ./mcc reproduce --check"
        )
    taken = fingerprints.take(simulator, simulator.protocols[name])
    assert taken == recorded["fingerprints"].get(name), "if the change is meant, run ./mcc renew"
