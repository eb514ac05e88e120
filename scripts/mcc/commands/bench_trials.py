"""One timed run: of ns-2, of our simulator, or of the command of any checkout of mcc."""

import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections import deque
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from mcc.analysis.counts import Counts
from mcc.errors import InputError, RunError
from mcc.folder import csv_text
from mcc.installation import IS_INSTALLED, ROOT
from mcc.ns2.dumbbell import Dumbbell
from mcc.scenario.planner import make_plan
from mcc.scenario.run_file import write_run
from mcc.scenario.variants import Variant, write_document
from mcc.simulator import Simulator
from mcc.vocabulary import ALL

NO_FIGURES = "--no-figures"
_METER = [sys.executable, "-I", "-S", str(Path(__file__).with_name("meter.py"))]
_PERCENT = re.compile(r"\((\d+)%\)$")  # ends a line of progress


class Trial(NamedTuple):
    seconds: float
    memory: float
    kbps: float = 0  # delivered to all receivers together, in a dumbbell's second half
    packets: float = 0  # of data, delivered in the whole run
    packet_hops: float = 0


Report = Callable[[float], None]  # hears which share of a run is done
Contestant = Callable[[int, Report], Trial]  # takes a seed


def prepare_ns2(dumbbell: Dumbbell) -> Contestant:
    def run(seed: int, report: Report) -> Trial:
        trial, output = _measure(dumbbell.ns2_command(seed), report)
        return trial._replace(kbps=sum(map(sum, dumbbell.read_ns2(output.decode()).values())))

    return run


def prepare_simulator(dumbbell: Dumbbell, simulator: Simulator, network: str) -> Contestant:
    plan = make_plan(Variant("", {}, dumbbell.scenario(has_jitter=True), set()), simulator, network)

    def run(seed: int, report: Report) -> Trial:
        request = simulator.request(write_run(plan), seed)
        trial, output = _measure(simulator.command("run"), report, request)
        answer: dict[str, Any] = json.loads(output)
        counts = Counts(plan, answer)
        return trial._replace(
            kbps=sum(map(sum, dumbbell.read_ours(counts).values())),
            packets=counts.receivers.count("received_packets", counts.windows)[:, 0].sum(),
            packet_hops=answer["packet_hops"],
        )

    return run


class Checkout:
    """Another one is known only by what all releases have: commands, and result folders."""

    def __init__(self, network: str, path: Path | None = None) -> None:
        self._network = network
        self._environment = dict(os.environ)
        self._command = [sys.executable, "-Pm", "mcc"] if IS_INSTALLED else [str(ROOT / "mcc")]
        if path:
            self._command = [str(path.absolute() / "mcc")]
            self._environment.pop("MCC_SIMULATOR", None)  # it names ours
            if not (path / "mcc").is_file() or not os.access(path / "mcc", os.X_OK):
                raise InputError(f"{path} is no checkout: it has no program mcc", "--against")
        self._simulator = self._ask("simulator").strip()  # it builds now, and not while it is timed

    @cached_property
    def can_skip_figures(self) -> bool:
        return NO_FIGURES in self._ask("run", "--help")

    def prepare_command(self, scenario: Path, has_figures: bool = True) -> Contestant:
        flags = [] if has_figures or not self.can_skip_figures else [NO_FIGURES]

        def run(seed: int, report: Report) -> Trial:
            with tempfile.TemporaryDirectory() as scratch:
                command = self._write_command(scenario, seed, Path(scratch)) + flags
                trial, _ = _measure(command, report, environment=self._environment)
                return _add_deliveries(trial, Path(scratch))

        return run

    def prepare_simulator(self, dumbbell: Dumbbell) -> Contestant:
        """Only its own Python can ask its simulator, so the meter goes between the two."""

        def run(seed: int, report: Report) -> Trial:
            with tempfile.TemporaryDirectory() as scratch:
                scenario, wrapper, record, out = (
                    Path(scratch, name) for name in ("case.toml", "simulator", "record", "out")
                )
                scenario.write_text(write_document(dumbbell.scenario(has_jitter=True)))
                meter, program = shlex.join([*_METER, str(record)]), shlex.quote(self._simulator)
                wrapper.write_text(
                    f'#!/bin/sh\n[ "$1" = run ] && exec {meter} {program} "$@"\n'
                    f'exec {program} "$@"\n'
                )
                wrapper.chmod(0o700)
                # Our own simulator is timed without the huge pages that a command would ask for.
                environment = {"GLIBC_TUNABLES": "", "MCC_SIMULATOR": str(wrapper)}
                command = self._write_command(scenario, seed, out)
                _measure(command, report, environment=environment | self._environment)
                return _add_deliveries(_read_record(record), out)

        return run

    def _write_command(self, scenario: Path, seed: int, out: Path) -> list[str]:
        options = {"seeds": 1, "first-seed": seed, "jobs": 1, "network": self._network, "out": out}
        flags = [f"--{name}={value}" for name, value in options.items()]
        return [*self._command, "run", str(scenario), *flags]

    def _ask(self, *words: str) -> str:
        command = [*self._command, *words]
        try:
            return subprocess.check_output(command, text=True, env=self._environment)
        except (OSError, subprocess.CalledProcessError):
            raise RunError(f"{shlex.join(command)} failed") from None


def _measure(
    command: list[str],
    report: Report,
    request: bytes = b"",
    environment: dict[str, str] | None = None,
) -> tuple[Trial, bytes]:
    """Also gives its output."""
    last_words: deque[str] = deque(maxlen=5)
    with tempfile.TemporaryDirectory() as scratch:
        given, output, record = (Path(scratch, name) for name in ("in", "out", "record"))
        given.write_bytes(request)
        with (
            given.open("rb") as stdin,
            output.open("wb") as stdout,
            subprocess.Popen(
                [*_METER, record, *command],
                stdin=stdin,
                stdout=stdout,
                stderr=subprocess.PIPE,
                env=environment,
                errors="replace",
            ) as meter,
        ):
            assert meter.stderr
            try:
                for line in meter.stderr:
                    if percent := _PERCENT.search(line):
                        report(int(percent[1]) / 100)
                    else:
                        last_words.append(line.strip())
                meter.wait()
            finally:
                meter.terminate()
        if meter.returncode != 0:
            raise RunError(" ".join(last_words)[-1000:] or f"{shlex.join(command)} failed")
        return _read_record(record), output.read_bytes()


def _read_record(path: Path) -> Trial:
    return Trial(*map(float, path.read_text().split()))


def _add_deliveries(trial: Trial, folder: Path) -> Trial:
    kbps = packets = 0.0
    for part in csv_text.read_in_parts(folder / "runs.csv"):
        sums = part[part["receiver"].notna()].groupby(["window", "metric"])["value"].sum().to_dict()
        kbps += sums.get(("measured", "throughput_kbps"), 0)
        packets += sums.get((ALL, "packets"), 0)
    return trial._replace(kbps=kbps, packets=packets)
