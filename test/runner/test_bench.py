"""./mcc bench. No test here depends on how long something takes."""

import re
import sys

import pytest

from mcc import ROOT
from mcc.commands import bench, bench_trials
from mcc.commands.bench_trials import Trial
from mcc.experiment.loading import load_experiment
from mcc.ns2 import cases
from mcc.scenario.files import ScenarioFile
from mcc.scenario.schema import Setup
from mcc.scenario.variants import expand

FULL_LINK = "protocol=none queue=droptail rate=1M tcp=0 tcpwin=25 duration=20"
# 80 kb/s are 10 packets of 1,000 bytes a second, so each flow delivers 50 in its 5 s.
STEADY = """
title = "Two steady flows"
duration = "6s"
packet_size = 1000
[flows.noise]
protocol = "cbr"
rate = "80kbps"
count = 2
stop = "5s"
attributes.SendJitter = "0s"
[topology]
kind = "dumbbell"
bottleneck = { rate = "1Mbps", delay = "1ms" }
access = { rate = "10Mbps", delay = "1ms" }
"""


def list_rows(output, case):
    lines = output.replace(",", "").splitlines()
    return [line.split() for line in lines if line.startswith(f" {case} ")]


@pytest.fixture
def older(tmp_path):
    """A checkout that knows no --no-figures, and cannot run a file named new.toml."""
    program = tmp_path / "older/mcc"
    program.parent.mkdir()
    program.write_text(
        f"""#!/bin/bash
echo "$*" >>"{tmp_path}/calls"
[[ $* == "run --help" ]] && exit
[[ $* == *new.toml* ]] && echo "mcc: flows.noise.churn: unknown key" >&2 && exit 2
[[ $1 == run ]] && set -- "$@" --no-figures
exec "{ROOT}/mcc" "$@"
"""
    )
    program.chmod(0o755)
    return program.parent


@pytest.mark.parametrize("has_ns2", [True, False])
def test_both_simulators_did_the_same_work(mcc, monkeypatch, has_ns2):
    monkeypatch.setattr(cases, "BENCH", {"full": FULL_LINK})
    if not has_ns2:
        which = bench.shutil.which
        monkeypatch.setattr(
            bench.shutil, "which", lambda name: None if name == "ns" else which(name)
        )
    status, output, _ = mcc("bench", "full", "--repeats", 1)
    rows = list_rows(output, "full")
    assert (status, [row[1] for row in rows]) == (0, ["ns-2"] * has_ns2 + ["mcc"])
    assert [float(row[5]) for row in rows] == pytest.approx([1000] * len(rows), rel=0.02)
    # 20 s at 1 Mb/s are some 4,880 packets. The CPU time is rounded to 10 ms.
    assert float(rows[-1][6]) * 4880e-6 == pytest.approx(float(rows[-1][2]), abs=0.007)
    assert ("not installed" in output) != has_ns2


def test_an_older_checkout_runs_what_it_can(mcc, monkeypatch, tmp_path, older):
    for name in ("old", "new"):
        (tmp_path / f"{name}.toml").write_text(STEADY)
    whole = {
        name: bench.WholeCase(tmp_path / f"{file}.toml", has_figures=False)
        for name, file in (("tiny", "old"), ("new", "new"))
    }
    monkeypatch.setattr(bench, "WHOLE", whole)
    monkeypatch.setattr(cases, "BENCH", {"full": FULL_LINK})
    status, output, errors = mcc("bench", "--repeats", 1, "--against", older)
    assert status == 0, errors

    theirs, ours = list_rows(output, "full")
    assert (theirs[1], ours[1], len(theirs), len(ours)) == ("other", "mcc", 7, 8)
    assert float(theirs[5]) == float(ours[5]) == pytest.approx(1000, rel=0.02)
    assert float(theirs[3]) == pytest.approx(float(ours[3]), rel=0.2)  # MB, so without Python's

    theirs, ours = list_rows(output, "tiny")
    assert [(row[1], row[4]) for row in (theirs, ours)] == [("other", "100"), ("mcc", "100")]
    assert (len(theirs), len(ours)) == (6, 7)  # ours has the ratio
    assert "The other build lacks that option, and draws them" in output
    assert "--no-figures" not in (tmp_path / "calls").read_text()

    ((_, who, *numbers),) = list_rows(output, "new")
    assert (who, len(numbers)) == ("mcc", 4)  # and no ratio
    assert re.search("new: the other build cannot run it.*churn: unknown key", output)
    assert "bench: 6/6 (100%)" in errors


def test_the_builds_take_turns_and_the_ratio_is_that_of_the_medians():
    turns, steps = [], []

    def prepare(who, seconds):
        def run(seed, report):
            turns.append((seed, who))
            report(0.5)
            return Trial(seconds[seed - 1], 40e6, packets=2e6)

        return run

    contestants = {"other": prepare("other", [9, 60, 12]), "mcc": prepare("mcc", [5, 3, 4])}
    outcome = bench._hold("tiny", contestants, 3, steps.append)
    assert turns == [(seed, who) for seed in (1, 2, 3) for who in ("other", "mcc")]
    assert steps == [0.5] * 12
    assert bench._tabulate_commands({"tiny": outcome}, other=object()).rows == [
        ["tiny", "other", "12.00", "40", "2,000,000", "6.00", ""],
        ["tiny", "mcc", "4.00", "40", "2,000,000", "2.00", "3"],
    ]


def test_the_meter_counts_the_children_of_a_command():
    child = "import time\nheld = b'x' * 100_000_000\nwhile time.process_time() < 0.2: pass"
    command = ["sh", "-c", '"$0" -c "$1"; "$0" -c "$1"; true', sys.executable, child]
    trial, _ = bench_trials._measure(command, lambda _: None)
    assert trial.seconds >= 0.39
    assert 100e6 < trial.memory < 200e6  # the largest, and not the sum


def test_a_folder_that_is_no_checkout_is_refused(mcc, tmp_path):
    status, _, errors = mcc("bench", "--against", tmp_path)
    assert (status, errors) == (
        2,
        f"mcc: --against: {tmp_path} is no checkout: it has no program mcc\n",
    )


@pytest.mark.parametrize(
    ("name", "leaves"),
    [
        ("tiny", 1),
        ("unequal-10000", 10_000),
        ("unequal-100000", 100_000),
        ("unequal-fast", 1000),
        ("churn", 1000),
    ],
)
def test_the_cases_are_valid_scenarios(name, leaves, simulator):
    file = ScenarioFile(name, bench.WHOLE[name].path)
    assert Setup.parse(expand(file.read(), [])[1][0].document).topology.count_leaves() == leaves
    if leaves <= 1000:  # the others differ only in size, and take long to plan
        load_experiment(file, [], simulator)
