"""A user's own ns-3 program over many seeds."""

import gzip
import hashlib
import json
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from mcc import building, process, terminal
from mcc.analysis.counts import Counts
from mcc.campaign.options import Options
from mcc.campaign.publish import ExperimentOutput
from mcc.campaign.workers import LocalWorkers
from mcc.errors import InputError, RunError
from mcc.experiment.loading import Experiment
from mcc.folder.directory import ResultFolder
from mcc.folder.reading import ResultTables
from mcc.folder.writing import Runs
from mcc.report.pages import REPORT
from mcc.scenario import limits
from mcc.scenario.plan import Plan
from mcc.scenario.program_plan import read_plan
from mcc.simulator import Simulator, answer_of

OUTPUT_FOLDER = "program-output"


@contextmanager
def carry_out_program(
    path: Path, settings: list[str], folder: Path, options: Options
) -> Iterator[ResultTables]:
    """No run is reused: we cannot know which files a program reads."""
    if (
        options.scheduler
        or options.precision
        or options.pcap
        or options.plugins
        or options.network != "auto"
    ):
        raise InputError(
            "cannot go with --network, --pcap, --plugin, --precision or --scheduler", "--program"
        )
    limits.check_runs(options.seeds)
    ResultFolder(folder, ["runs.csv", "summary.csv", REPORT])  # refuses a bad --out before the runs
    seeds = range(options.first_seed, options.first_seed + options.seeds)
    printed = ResultFolder(folder / OUTPUT_FOLDER, [_name_log(seed) for seed in seeds])
    with tempfile.TemporaryDirectory() as scratch:
        program = building.compile_if_source(path, Path(scratch))
        if not shutil.which(program):
            raise InputError("is neither a program nor a .cc file", str(path))
        is_ours = program.is_relative_to(scratch)
        origin = {
            "ns3": Simulator().ns3_version if is_ours else "unknown",
            "build": hashlib.sha256(program.read_bytes()).hexdigest()[:16],
        }
        command = [str(program), *(f"--{each}" for each in settings)]
        with printed.keeping({"program": str(path), "set": settings}) as stage:
            answers = _simulate(path, command, seeds, options, stage, printed.path)

    plan = read_plan(_unpack(answers[0]))
    experiment = Experiment(path.stem, path.stem, "", "", str(path), settings, [plan])
    output = ExperimentOutput(experiment, folder, options)
    manifest = output.describe(
        {plan.name: seeds}, ["--program", str(path), *options.list_words()], origin
    )
    with output.folder.locked():
        yield output.publish(manifest, [(plan.name, _count(plan, seeds, answers))])


def _name_log(seed: int) -> str:
    return f"seed-{seed}.txt"


def _simulate(
    path: Path, command: list[str], seeds: range, options: Options, stage: Path, kept_in: Path
) -> list[bytes]:
    def find_program(seed: bytes) -> process.Program:
        settings = {"MCC_REPORT": "1", "NS_GLOBAL_VALUE": f"RngRun={int(seed)}"}
        return process.Program(settings, stage / _name_log(int(seed)))

    workers = LocalWorkers(command, options.jobs, options.timeout, find_program)
    answers = [b""] * len(seeds)
    with (
        terminal.progress_bar(path.stem, len(seeds)) as advance,
        closing(workers.run((str(seed).encode() for seed in seeds), advance)) as outcomes,
    ):
        for index, outcome in outcomes:
            try:
                answers[index] = gzip.compress(_read_answer(outcome), compresslevel=1)
            except RunError as error:
                log = kept_in / _name_log(seeds[index])
                raise RunError(
                    f"{path}, seed {seeds[index]}: {error}\nAll that it printed is in {log}"
                ) from None
    return answers


def _read_answer(outcome: process.Outcome) -> bytes:
    status, answer, last_words = outcome
    if status == 0 and not answer:
        raise RunError(
            "it gave no counts. It needs an mcc::Recorder that lives, and a run "
            "that lasts, until the end of the last window."
        )
    return answer_of((status, answer if status == 0 else b"", last_words))


def _unpack(packed: bytes) -> dict[str, Any]:
    answer: dict[str, Any] = json.loads(gzip.decompress(packed))
    return answer


def _count(first: Plan, seeds: range, answers: list[bytes]) -> Runs:
    def outline(plan: Plan) -> object:
        """Without the links' rates and delays, which may be drawn."""
        paths = [
            [[(hop.number, hop.source, hop.target) for hop in path] for path in flow.paths]
            for flow in plan.flows
        ]
        return (
            plan.windows,
            [(flow.name, flow.protocol, flow.own_metrics) for flow in plan.flows],
            paths,
        )

    for seed, answer in zip(seeds, map(_unpack, answers), strict=True):
        plan = read_plan(answer)
        if answer["program"]["run"] != seed:
            raise RunError(
                "the program sets RngRun itself, so all its runs would be one; let mcc set it"
            )
        if outline(plan) != outline(first):
            raise RunError(
                f"with seed {seed} the program has other windows, flows, metrics or paths than "
                f"with seed {seeds[0]}, so there are no means to take"
            )
        yield seed, Counts(plan, answer)
