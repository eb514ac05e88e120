"""A real Dask scheduler and workers, on loopback."""

import json
import os
import subprocess
import sys
from concurrent.futures import Future
from contextlib import ExitStack
from itertools import chain, repeat

import pytest

from mcc import ROOT
from mcc.campaign.cluster import ClusterWorkers
from samples import DUMBBELL, contents
from test_resume import at_seed, wait_for


@pytest.fixture
def cluster(tmp_path):
    """Starts a worker for each simulator script, and gives the scheduler's address."""
    (tmp_path / "mcc.py").write_text("raise ImportError('a worker must not need mcc')")
    with ExitStack() as stack:

        def start(module, *words, **environment):
            command = [
                sys.executable,
                "-m",
                f"distributed.cli.{module}",
                "--host",
                "127.0.0.1",
                "--no-dashboard",
                "--dashboard-address",
                "127.0.0.1:0",
                *words,
            ]
            own = os.environ | {"PYTHONPATH": str(tmp_path)}
            log = stack.enter_context((tmp_path / "dask.log").open("a"))
            process = stack.enter_context(
                subprocess.Popen(command, cwd="/", env=own | environment, stderr=log)
            )
            stack.callback(process.kill)

        def create(*scripts):
            file = tmp_path / "scheduler.json"
            start("dask_scheduler", "--port", "0", "--scheduler-file", file)
            wait_for(lambda: file.exists() and file.read_text().endswith("}"))
            address = json.loads(file.read_text())["address"]
            for index, script in enumerate(scripts):
                program = tmp_path / f"simulator{index}"
                program.write_text(f"#!/bin/bash\n{script}\n")
                program.chmod(0o755)
                start(
                    "dask_worker",
                    address,
                    "--no-nanny",
                    "--nthreads",
                    "1",
                    MCC_SIMULATOR=str(program),
                )
            wait_for(
                lambda: (tmp_path / "dask.log").read_text().count("Registered to") == len(scripts)
            )
            return address

        yield create


def launch(*words):
    return subprocess.run([ROOT / "mcc", *map(str, words)], capture_output=True, text=True)


def test_a_cluster_that_loses_a_worker_gives_the_same_files(
    cluster, mcc, scenario, simulator, tmp_path
):
    once = f'mkdir "{tmp_path}/died" 2>/dev/null && kill -KILL $PPID'
    mortal = f'run=$(cat)\n{at_seed(5, once)}\nexec "{simulator.program}" "$1" <<<"$run"'
    command = ["run", scenario(DUMBBELL), "--seeds", 10, "--out"]
    process = launch(*command, tmp_path / "cluster", "--scheduler", cluster(mortal, mortal))
    assert process.returncode == 0, process.stderr
    assert (tmp_path / "died").exists()
    mcc(*command, "local")
    assert contents(tmp_path / "cluster") == contents(tmp_path / "local")


def test_a_worker_with_another_build_is_refused(cluster, scenario, tmp_path):
    address = cluster("""echo '{"build":"0ther"}'""")
    process = launch("run", scenario(DUMBBELL), "--out", tmp_path / "out", "--scheduler", address)
    assert process.returncode == 1
    assert "is refused: it has build 0ther" in process.stderr
    assert not (tmp_path / "out/summary.csv").exists()


def test_a_worker_whose_check_raises_is_refused(cluster, scenario, tmp_path):
    address = cluster("""echo '{"no build":0}'""")
    process = launch("run", scenario(DUMBBELL), "--out", tmp_path / "out", "--scheduler", address)
    assert process.returncode == 1
    assert "is refused: its check failed: KeyError" in process.stderr


def test_a_cluster_that_starts_empty_is_given_work_for_the_workers_that_come(simulator):
    class Client:
        """1,000 threads come after the first look, and finish nothing until each has a task."""

        def __init__(self):
            self.looks = chain([{}], repeat({"worker": 1000}))
            self.futures = []

        def run(self, *_, **__):
            return {}

        def nthreads(self):
            return next(self.looks)

        def submit(self, *_, **__):
            self.futures.append(Future())
            for future in self.futures if len(self.futures) == 1000 else ():
                future.set_result((0, b"", ""))
            return self.futures[-1]

    outcomes = ClusterWorkers(Client(), simulator, 1).run([b""] * 1000, lambda _: None)
    assert sorted(index for index, _ in outcomes) == list(range(1000))


def test_local_runs_need_no_dask(mcc, scenario, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert mcc("run", scenario(DUMBBELL), "--seeds", 1)[0] == 0
    status, _, errors = mcc("run", scenario(DUMBBELL), "--scheduler", "tcp://127.0.0.1:1")
    assert status == 2
    assert "needs Dask" in errors
