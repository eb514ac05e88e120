"""Makes the runs of an emulation, and then the usual result folder."""

import json
import platform
import shlex
import shutil
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, nullcontext
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from mcc import building, terminal
from mcc.analysis.counts import Counts
from mcc.analysis.emulation_warnings import explain_lateness
from mcc.campaign.options import Options
from mcc.campaign.program import OUTPUT_FOLDER
from mcc.campaign.publish import ExperimentOutput
from mcc.campaign.workers import LocalWorkers
from mcc.emulation.casting import cast, read_choices
from mcc.errors import RunError, blame
from mcc.experiment.loading import blame_variant, load_experiment
from mcc.folder.directory import ResultFolder
from mcc.folder.file_names import make_slug
from mcc.folder.reading import ResultTables
from mcc.scenario import limits
from mcc.scenario.files import ScenarioFile
from mcc.scenario.plan import Plan
from mcc.scenario.run_file import write_run
from mcc.scenario.units import SECOND
from mcc.simulator import Emulator, answer_of

SPARE_SECONDS = 300  # for a run to set up its hosts


class Run(NamedTuple):
    plan: Plan
    seed: int
    logs: dict[str, dict[str, str]]  # the names of its programs' files, by flow and end


class Emulation:
    def __init__(
        self,
        file: ScenarioFile,
        real: Sequence[str],
        settings: list[str],
        folder: Path,
        options: Options,
    ) -> None:
        """Finds every fault of the input, and starts nothing."""
        if not shutil.which("ip"):
            raise RunError("the program ip was not found. Its Debian package is iproute2.")
        self._emulator = Emulator(options.plugins)
        self._real, self._options, self._home = list(real), options, file.path.parent
        experiment = load_experiment(file, settings, self._emulator, options.network)
        choices, plans = read_choices(real, experiment.plans), []
        for plan in experiment.plans:
            with blame(str(file.path)), blame_variant(plan.variant):
                plans.append(cast(plan, choices, self._emulator, self._home))
        self._output = ExperimentOutput(replace(experiment, plans=plans), folder, options)
        seeds = range(options.first_seed, options.first_seed + options.seeds)
        self._seeds = {plan.name: seeds[: plan.most_seeds] for plan in plans}
        limits.check_runs(sum(map(len, self._seeds.values())))
        self._runs = [
            Run(plan, seed, _name_logs(plan, number if len(plans) > 1 else None, seed))
            for number, plan in enumerate(plans)
            for seed in self._seeds[plan.name]
        ]
        names = [name for run in self._runs for ends in run.logs.values() for name in ends.values()]
        self._printed = ResultFolder(folder / OUTPUT_FOLDER, names) if names else None
        drivers = {end.driver for plan in plans for flow in plan.flows for end in flow.real_ends}
        for driver in sorted(drivers - {""}):
            building.build(driver)

    @contextmanager
    def carry_out(self, tries: int = 1) -> Iterator[ResultTables]:
        """No run is reused, since real programs may have changed.

        A late one is made again, beside fewer others, until it has had its `tries`.
        """
        output, experiment = self._output, self._output.experiment
        self._announce()
        with output.folder.locked():
            logs = self._printed and self._printed.keeping({"scenario": experiment.name})
            with logs or nullcontext(Path()) as stage:
                counted = self._emulate(stage.absolute(), tries)
            manifest = output.describe(
                self._seeds, self._list_words(), self._emulator.origin, "emulate"
            )
            manifest["emulation"] = self._describe(counted)
            runs = [
                (name, [(seed, counted[name, seed]) for seed in seeds])
                for name, seeds in self._seeds.items()
            ]
            yield output.publish(manifest, runs)

    def _announce(self) -> None:
        plans = self._output.experiment.plans
        variants: dict[str, list[str]] = defaultdict(list)
        for plan in plans:
            for line in _list_commands(plan):
                variants[line].append(plan.name)
        terminal.tell("These run for real, each in a network namespace of its own:")
        for line, names in variants.items():
            others = f" and {len(names) - 1} more" * (len(names) > 1)
            where = f'in "{names[0]}"{others}, ' * (len(names) < len(plans))
            terminal.tell(_make_printable(f"  {where}{line}"))
        durations = [run.plan.duration / SECOND for run in self._runs]
        seconds = max(sum(durations) / self._options.jobs, *durations)
        terminal.tell(f"Runs in real time: {len(durations)}, in about {seconds:,.0f} s.")

    def _emulate(self, stage: Path, tries: int) -> dict[tuple[str, int], Counts]:
        counted: dict[tuple[str, int], Counts] = {}
        # Runs of one variant would all be busiest at the same moment.
        runs, jobs = sorted(self._runs, key=lambda run: run.seed), self._options.jobs
        for _ in range(tries):
            counted |= self._emulate_once(runs, stage, jobs)
            runs = [run for run in runs if explain_lateness(counted[run.plan.name, run.seed])]
            if not runs:
                break
            jobs = max(jobs // 4, 1)
        return counted

    def _emulate_once(
        self, runs: list[Run], stage: Path, jobs: int
    ) -> dict[tuple[str, int], Counts]:
        name = self._output.experiment.name
        timeout = max(run.plan.duration for run in runs) / SECOND + SPARE_SECONDS
        workers = LocalWorkers(self._emulator.command("run"), jobs, timeout)
        counted = {}
        with (
            terminal.progress_bar(name, len(runs)) as advance,
            closing(workers.run((self._request(run, stage) for run in runs), advance)) as outcomes,
        ):
            for index, outcome in outcomes:
                plan, seed, _ = runs[index]
                try:
                    counted[plan.name, seed] = Counts(plan, json.loads(answer_of(outcome)))
                except RunError as error:
                    cause = outcome[2] if outcome[0] == 1 else error
                    where = self._printed and f"\nThe programs' output is in {self._printed.path}"
                    raise RunError(
                        f'{name}: variant "{plan.name}", seed {seed}: {cause}{where or ""}'
                    ) from None
        return counted

    def _request(self, run: Run, stage: Path) -> bytes:
        logs = {
            flow: {end: str(stage / name) for end, name in ends.items()}
            for flow, ends in run.logs.items()
        }
        places = {"folder": str(self._home.absolute()), "logs": logs}
        return self._emulator.request(write_run(run.plan) | places, run.seed)

    def _list_words(self) -> list[str]:
        real = [word for each in self._real for word in ("--real", each)]
        others = replace(self._options, seeds=Options.seeds).list_words()
        return [self._output.experiment.source, *real, "--seeds", str(self._options.seeds), *others]

    def _describe(self, counted: dict[tuple[str, int], Counts]) -> dict[str, Any]:
        def describe_run(seed: int, counts: Counts) -> dict[str, Any]:
            told = {k: round(v, 3) for k, v in (counts.emulation or {}).items() if k.endswith("ms")}
            return {"seed": seed, "is_late": bool(explain_lateness(counts)), **told}

        return {
            "kernel": platform.release(),
            "real": self._real,
            "runs": {
                name: [describe_run(seed, counted[name, seed]) for seed in seeds]
                for name, seeds in self._seeds.items()
            },
        }


def _list_commands(plan: Plan) -> list[str]:
    return [
        f"{flow.name}, {end.name}: "
        + (shlex.join(command) if command else f"mcc's {flow.protocol} on UDP sockets")
        for flow in plan.flows
        for end in flow.real_ends
        for command in end.commands or [[]] * end.is_ours
    ]


def _name_logs(plan: Plan, variant: int | None, seed: int) -> dict[str, dict[str, str]]:
    """With the variant's and the flow's numbers where their names alone might be taken."""
    prefix = "" if variant is None else f"{variant}-{make_slug(plan.name)[-60:]}-"
    slugs = [make_slug(flow.name) for flow in plan.flows]
    return {
        flow.name: {
            end.name: f"{prefix}seed-{seed}-{slug if slugs.count(slug) == 1 else number}-"
            f"{make_slug(end.name)}.txt"
            for end in flow.real_ends
            if not end.is_ours
        }
        for number, (flow, slug) in enumerate(zip(plan.flows, slugs, strict=True))
    }


def _make_printable(line: str) -> str:
    """A control character could hide a part of a command."""
    return "".join(letter if letter.isprintable() else repr(letter)[1:-1] for letter in line)
