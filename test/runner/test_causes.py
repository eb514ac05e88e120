"""Causes. ERA holds as many layers of 20 kb/s as fit its leaf."""

import pandas as pd
import pytest

from mcc.errors import InputError
from mcc.experiment.loading import load_experiment
from mcc.regression import baseline
from mcc.scenario import files
from samples import NO_FIGURE, STAR

STUDY = f"""{STAR}
[windows]
late = ["5s", "end"]
[variants]
slow = {{ "flows.video.leaves" = [0] }}
fast = {{ "flows.video.leaves" = [1] }}
{NO_FIGURE}
[causes.faster-leaf]
text = "The leaf may have been faster."
set = {{ "topology.leaves.0.rate" = "200kbps" }}

[[published]]
subject = "slow leaf"
source = "s"
metric = "level"
flows = "video"
variants = "slow"
window = "late"
value = 10
explained_by = "faster-leaf"

[[claims]]
claim = "It holds 8 layers or more."
source = "s"
explained_by = "faster-leaf"
[[claims.checks]]
metric = "level"
flows = "video"
variants = "slow"
window = "late"
relation = ">="
value = 8
"""


def test_a_cause_is_named_in_the_verdict_but_does_not_change_it(mcc, scenario, tmp_path):
    assert mcc("run", scenario(STUDY), "--seeds", 1, "--out", "out")[0] == 0
    row = pd.read_csv(tmp_path / "out/verdicts.csv").iloc[0]
    assert (row["measured"], row["verdict"]) == (5, "differs")
    assert row["cause"].startswith("The leaf may have been faster.")
    assert "topology.leaves.0.rate = 200kbps" in row["cause"]


@pytest.mark.parametrize(
    ("rate", "status", "verdicts"),
    [("200kbps", 0, ["confirmed", "confirmed"]), ("160kbps", 1, ["confirmed", "refuted"])],
)
def test_a_cause_must_give_what_the_paper_prints(mcc, scenario, tmp_path, rate, status, verdicts):
    path = scenario(STUDY.replace("200kbps", rate))
    assert mcc("reproduce", "causes", path, "--seeds", 1)[0] == status
    folder = tmp_path / "results/causes"
    assert list(pd.read_csv(folder / "causes.csv")["verdict"]) == verdicts
    assert set(pd.read_csv(folder / "study/faster-leaf/summary.csv")["variant"]) == {"slow"}


def test_a_cause_is_needless_where_we_agree_without_it(mcc, scenario, tmp_path):
    path = scenario(STUDY.replace("value = 8", "value = 4"))
    assert mcc("reproduce", "causes", path, "--seeds", 1)[0] == 1
    rows = pd.read_csv(tmp_path / "results/causes/causes.csv")
    assert rows[["without", "found", "verdict"]].to_numpy().tolist() == [
        [5, 10, "needless"],
        [5, 10, "confirmed"],
    ]


def test_after_set_no_cause_applies(mcc, scenario, tmp_path):
    assert mcc("run", scenario(STUDY), "--seeds", 1, "--set", "duration=9s", "--out", "out")[0] == 0
    for name in ("verdicts", "claims"):
        assert pd.read_csv(tmp_path / f"out/{name}.csv")["cause"].item().startswith("unexplained")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("[causes.faster-leaf]", "[causes.faster]", "published.0.explained_by: .*faster"),
        ('explained_by = "faster-leaf"', "", "causes.faster-leaf: no claim or printed number"),
        ("value = 10", 'value = 10\ncause = "c"', "published.0.cause: cannot go with"),
    ],
)
def test_a_cause_and_its_statements_must_name_each_other(load, old, new, message):
    with pytest.raises(InputError, match=message):
        load(STUDY.replace(old, new))


@pytest.mark.parametrize(
    "change",
    [
        '"topology.leaves.0.rate" = "1Mbps"',
        '"topology.leaves.0" = { rate = "1Mbps", delay = "1ms" }',
    ],
    ids=["the key", "its table"],
)
def test_a_cause_cannot_undo_a_sweep(load, change):
    study = STUDY.replace('"topology.leaves.0.rate" = "200kbps"', change)
    with pytest.raises(InputError, match=r"would replace the swept key topology\.leaves\.0\.rate"):
        load(study + '[sweep]\n"topology.leaves.0.rate" = ["100kbps"]')


@pytest.mark.parametrize("command", [["run"], ["reproduce", "causes"]])
def test_a_faulty_cause_is_refused_before_anything_runs(mcc, scenario, tmp_path, command):
    status, _, errors = mcc(*command, scenario(STUDY.replace("200kbps", "soon")))
    assert status == 2
    assert "causes.faster-leaf" in errors
    assert "topology.leaves.0.rate" in errors
    assert not (tmp_path / "results").exists()


def test_every_bundled_cause_can_run_and_explains_only_what_we_miss(simulator):
    claims, numbers = (pd.read_csv(baseline.FOLDER / f"{n}.csv") for n in ("claims", "verdicts"))
    chosen = [file for file in files.bundled() if "causes" in file.read()]
    assert chosen
    for file in chosen:
        experiment = load_experiment(file, [], simulator)
        verdicts = pd.concat(t[t["scenario"] == file.name]["verdict"] for t in (claims, numbers))
        for statement, verdict in zip(
            experiment.claims + experiment.published, verdicts, strict=True
        ):
            assert verdict in ("fails", "differs") or not statement.explained_by, statement
