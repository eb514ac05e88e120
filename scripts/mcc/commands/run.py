"""./mcc run and ./mcc reproduce."""

from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from mcc.analysis.verdicts import judge
from mcc.campaign import run_experiment
from mcc.errors import InputError
from mcc.output import terminal
from mcc.output.publish import REPORT, ExperimentOutput, ReproductionOutput
from mcc.scenario import files
from mcc.scenario.experiment import load_experiment
from mcc.simulator import Simulator

RESULTS = Path("results")


@dataclass(frozen=True)
class Options:
    seeds: int
    first_seed: int
    jobs: int
    settings: tuple[str, ...]
    out: Path | None

    @property
    def seed_range(self) -> range:
        return range(self.first_seed, self.first_seed + self.seeds)


def run(name: str, options: Options) -> None:
    file, *others = files.find(name)
    if others:
        raise InputError(f"is a folder of scenarios; try ./mcc reproduce {name}", name)
    simulator = Simulator()
    experiment = load_experiment(file, list(options.settings), simulator)
    output = ExperimentOutput(experiment, options.out or RESULTS / file.name)
    _carry_out(output, options, simulator)
    terminal.tell(f"Tables and figures: {output.folder.path / REPORT}")


def reproduce(names: tuple[str, ...], options: Options) -> None:
    chosen: dict[str, files.ScenarioFile] = {}
    named = [file for name in names for file in files.find(name)]
    for file in named or [file for file in files.bundled() if "published" in file.read()]:
        if chosen.setdefault(file.name, file) != file:
            raise InputError(f"has the same name as {chosen[file.name].path}", str(file.path))
    simulator = Simulator()
    folder = options.out or RESULTS / "reproduction"
    outputs = [
        ExperimentOutput(load_experiment(file, list(options.settings), simulator), folder / name)
        for name, file in chosen.items()
    ]
    whole = ReproductionOutput(folder)
    outcomes = [(output.experiment, _carry_out(output, options, simulator)) for output in outputs]
    whole.publish(outcomes, options.seed_range, simulator)
    terminal.tell(f"Tables and figures: {folder / REPORT}")


def _carry_out(output: ExperimentOutput, options: Options, simulator: Simulator) -> pd.DataFrame:
    experiment, seeds = output.experiment, options.seed_range
    with terminal.progress_bar(experiment.name, len(experiment.list_runs(seeds))) as advance:
        results = run_experiment(experiment, seeds, options.jobs, simulator, advance)
    verdicts = judge(experiment, results)
    output.publish(results, verdicts, seeds, simulator)
    return verdicts
