"""Runs are kept, reused only when all matches, and survive what goes wrong."""

import errno
import json
import os
import signal
import subprocess
import time
from pathlib import Path

import pandas as pd
import pytest

from mcc import ROOT
from samples import DUMBBELL, contents

NOISY = DUMBBELL + '[flows.ftp]\nprotocol = "tcp"\nstart = "0s..1s"\n'


@pytest.fixture
def wrap(simulator, tmp_path, monkeypatch):
    """Puts a line of shell before each run, which finds its file in $run. Gives the runs so far."""
    log = tmp_path / "started"
    log.write_text("")

    def install(line="", program=f'"{simulator.program}"'):
        script = tmp_path / "wrapper"
        script.write_text(
            f'#!/bin/bash\nrun=$(cat)\nif [ "$1" = run ]; then echo $$ >>"{log}"\n{line}\nfi\n'
            f'program() {{ {program} "$@"; }}\nprogram "$1" <<<"$run"\n'
        )
        script.chmod(0o755)
        monkeypatch.setenv("MCC_SIMULATOR", str(script))
        return lambda: [int(pid) for pid in log.read_text().split()]

    return install


def at_seed(seed, action):
    return f"""[[ $run == '{{"seed": {seed},'* ]] && {action}"""


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def start(*words):
    command = [ROOT / "mcc", *map(str, words)]
    return subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)


def test_more_seeds_and_sweep_values_run_only_what_is_missing(mcc, scenario, tmp_path, wrap):
    started = wrap()

    def run(seeds, sizes, out="out"):
        before = len(started())
        path = scenario(
            f"{NOISY}[sweep]\npacket_size = "
            f"{sizes}\n[[figures]]\nname = 'f'\nagainst = 'packet_size'"
        )
        assert mcc("run", path, "--seeds", seeds, "--out", out)[0] == 0
        return len(started()) - before

    assert [run(2, [500]), run(2, [500]), run(3, [500]), run(3, [400, 500])] == [2, 0, 1, 3]
    assert run(3, [400, 500], "fresh") == 6
    assert contents(tmp_path / "out") == contents(tmp_path / "fresh")


@pytest.mark.parametrize(
    "change",
    [
        ("--set", "topology.bottleneck.delay=21ms"),
        ("--set", "flows.video.attributes.MinBunches=4"),
        ("--set", 'windows.late=["5s", "end"]'),
        ("--network", "standard"),
        ("--first-seed", 3),
    ],
)
@pytest.mark.usefixtures("without_figures")
def test_nothing_is_reused_after_a_change(mcc, scenario, wrap, change):
    started = wrap()
    for words in ((), change):
        assert mcc("run", scenario(NOISY), "--seeds", 2, "--out", "out", *words)[0] == 0
    assert len(started()) == 4


@pytest.mark.usefixtures("without_figures")
def test_nothing_is_reused_by_another_build(mcc, scenario, tmp_path, wrap, simulator):
    started = wrap()
    mcc("run", scenario(NOISY), "--seeds", 2, "--out", "out")
    there, back = (
        f"sed s/{one}/{other}/"
        for one, other in (("new0build", simulator.build), (simulator.build, "new0build"))
    )
    wrap(program=f'{there} | "{simulator.program}" "$1" | {back}; :')
    assert mcc("run", scenario(NOISY), "--seeds", 2, "--out", "out")[0] == 0
    assert len(started()) == 4
    assert [path.name for path in (tmp_path / "out/.runs/builds").iterdir()] == ["new0build"]


def test_a_simulator_that_was_rebuilt_meanwhile_refuses_the_run(mcc, scenario, wrap, simulator):
    wrap(f"run=${{run/{simulator.build}/earlier}}")
    status, _, errors = mcc("run", scenario(NOISY), "--seeds", 1, "--out", "out")
    assert status == 1
    assert "planned for build earlier" in errors


@pytest.mark.usefixtures("without_figures")
def test_a_damaged_run_or_table_is_made_again(mcc, scenario, tmp_path, wrap):
    started = wrap()
    mcc("run", scenario(NOISY), "--seeds", 2, "--out", "out")
    whole = contents(tmp_path / "out")
    for victim in (next(tmp_path.glob("out/.runs/builds/*/*")), tmp_path / "out/summary.csv"):
        victim.write_bytes(victim.read_bytes()[:100])
    mcc("run", scenario(NOISY), "--seeds", 2, "--out", "out")
    assert (len(started()), contents(tmp_path / "out")) == (3, whole)


@pytest.mark.parametrize(
    ("action", "message"),
    [
        ("kill -SEGV $$", "the simulator died"),
        ("kill -KILL $$", "the simulator was killed, most likely for lack of memory"),
        ("exec sleep 600", "the simulator ran out of time"),
    ],
)
@pytest.mark.usefixtures("without_figures")
def test_a_run_that_fails_is_named_and_loses_nothing(
    mcc, scenario, tmp_path, wrap, action, message
):
    command = ["run", scenario(NOISY + "[variants]\nshaky = {}"), "--out", "out", "--jobs", 1]
    started = wrap(at_seed(3, action))
    mcc(*command, "--seeds", 1)
    before = contents(tmp_path / "out")
    status, output, errors = mcc(*command, "--seeds", 3, "--timeout", "3s")
    assert (status, output) == (1, "")
    assert f'variant "shaky", seed 3: {message}' in errors
    assert contents(tmp_path / "out") == before
    wrap()
    assert (mcc(*command, "--seeds", 3)[0], len(started())) == (0, 4)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_stops_the_children_and_says_how_to_go_on(mcc, scenario, tmp_path, wrap, stop):
    command = ["run", scenario(NOISY), "--out", tmp_path / "out", "--jobs", 1, "--seeds", 3]
    started = wrap(at_seed(3, "exec sleep 600"))
    with start(*command) as process:
        wait_for(
            lambda: len(started()) == 3 and len(list(tmp_path.glob("out/.runs/builds/*/*.gz"))) == 2
        )
        process.send_signal(stop)
        assert "the same command goes on" in process.communicate()[1]
    assert process.returncode == 130
    with pytest.raises(ProcessLookupError):
        os.kill(started()[-1], 0)
    wrap()
    assert "reusing 2 of 3 runs" in mcc(*command)[2]


@pytest.mark.parametrize("moves", [1, 2, 4])
def test_a_folder_left_half_written_is_refused_and_then_mended(
    mcc, scenario, tmp_path, monkeypatch, moves
):
    command = ["run", scenario(NOISY), "--out", "out", "--seeds", 3]
    mcc(*command)
    whole = contents(tmp_path / "out")
    mcc(*command[:-1], 2)
    replace, allowed = Path.replace, iter(range(moves))

    def fail_midway(path, target):
        if next(allowed, None) is None:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        return replace(path, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", fail_midway)
        status, _, errors = mcc(*command)
    assert status == 1
    assert "No space left on device" in errors
    assert "half written" in mcc("compare", "out", "out")[2]
    assert "reusing 3 of 3" in mcc(*command)[2]
    assert contents(tmp_path / "out") == whole


def test_two_commands_on_one_folder_take_turns(mcc, scenario, tmp_path, wrap):
    command = ["run", scenario(NOISY), "--seeds", 4, "--out"]
    started = wrap()
    with start(*command, tmp_path / "out") as one, start(*command, tmp_path / "out") as other:
        errors = one.communicate()[1] + other.communicate()[1]
    assert (one.returncode, other.returncode, len(started())) == (0, 0, 4), errors
    mcc(*command, "alone")
    assert contents(tmp_path / "out") == contents(tmp_path / "alone")


@pytest.mark.usefixtures("without_figures")
def test_precision_adds_seeds_where_they_are_needed_up_to_a_cap(mcc, scenario, tmp_path):
    variants = '[variants]\nquiet = { flows.video.count = 0, flows.ftp.start = "0s" }\nnoisy = {}'
    command = [
        "run",
        scenario(NOISY + variants),
        "--seeds",
        2,
        "--precision",
        "15%",
        "--out",
        "out",
    ]
    assert "stops at its cap of 6 seeds" in mcc(*command, "--max-seeds", 6)[2]
    assert "stops at its cap" not in mcc(*command)[2]
    variants = json.loads((tmp_path / "out/manifest.json").read_text())["variants"]
    assert variants["quiet"]["runs"] == 5 < variants["noisy"]["runs"]
    rates = pd.read_csv(tmp_path / "out/summary.csv").query("metric == 'throughput_kbps'")
    assert (rates["ci95"] <= 0.15 * rates["mean"]).all()
