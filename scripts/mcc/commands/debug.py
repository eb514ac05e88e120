"""./mcc debug: one simulation in the foreground."""

import shlex
import tempfile
from pathlib import Path

from mcc import terminal
from mcc.analysis.counts import Counts
from mcc.campaign.foreground import ForegroundSimulator
from mcc.campaign.options import Options
from mcc.campaign.publish import ExperimentOutput
from mcc.errors import InputError
from mcc.experiment.loading import Experiment, load_experiment
from mcc.folder.reading import ResultTables
from mcc.folder.writing import write_tables
from mcc.report import tables
from mcc.report.warning_table import warning_table
from mcc.scenario import files
from mcc.scenario.plan import Plan
from mcc.scenario.run_file import write_run


def debug(
    scenario: str, variant: str | None, settings: list[str], options: Options, gdb: bool
) -> None:
    file = files.find_one(scenario)
    simulator = ForegroundSimulator(options.plugins, gdb)
    whole = load_experiment(file, settings, simulator, options.network)
    plan, seed = _choose(whole.plans, variant), options.first_seed
    counts = Counts(plan, simulator.run(write_run(plan), seed))

    # The tables take the same way as those of ./mcc run, so that their numbers are the same.
    experiment = Experiment(whole.name, whole.title, "", "", whole.source, settings, [plan])
    with tempfile.TemporaryDirectory() as scratch:
        output = ExperimentOutput(experiment, Path(scratch), options)
        manifest = output.describe({plan.name: range(seed, seed + 1)}, [], simulator.origin)
        with output.folder.locked(), output.folder.writing(manifest) as stage:
            write_tables(stage, [(plan.name, [(seed, counts)])], simulator.ns3_version)
            results = ResultTables(stage)
            measured = [*tables.result_tables(results), warning_table(results)]
    terminal.print_heading(whole.title, f'Variant "{plan.name}", seed {seed}.')
    for table in measured:
        if table.rows:
            terminal.print_table(table)


def _choose(plans: list[Plan], name: str | None) -> Plan:
    """As in a scenario, a name from [variants] stands for all points of its sweep."""
    named = [plan for plan in plans if plan.name == name]
    named = named or [plan for plan in plans if name is None or plan.variant.base == name]
    if len(named) == 1:
        return named[0]
    cause = "there are several" if named else f'there is no variant "{name}"'
    choices = "".join(f"\n    --variant {shlex.quote(plan.name)}" for plan in named or plans)
    raise InputError(f"{cause}; choose one of these:{choices}", "--variant")
