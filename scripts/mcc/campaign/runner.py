"""Makes the runs that an experiment's folder lacks, and then its tables, figures and report."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import cached_property
from pathlib import Path

from mcc import terminal
from mcc.analysis.counts import Counts
from mcc.analysis.steps import Floats
from mcc.campaign import cluster, precision
from mcc.campaign.options import Options
from mcc.campaign.publish import ExperimentOutput
from mcc.campaign.repeating import advise_on_loading, advise_on_planning, advise_on_run
from mcc.campaign.store import RunStore
from mcc.campaign.workers import LocalWorkers, Workers
from mcc.errors import InputError, RunError, blame
from mcc.experiment.loading import Experiment, load_experiment
from mcc.figures.selection import list_misplaced
from mcc.folder.reading import ResultTables
from mcc.folder.writing import Runs
from mcc.report.network_notes import list_notes
from mcc.scenario import limits
from mcc.scenario.files import ScenarioFile
from mcc.scenario.plan import Plan
from mcc.simulator import CrashError, Simulator, answer_of


class Campaign(ExitStack):
    """Leaving it lets go of the cluster."""

    def __init__(self, options: Options) -> None:
        super().__init__()
        try:
            self.simulator = Simulator(options.plugins)
        except InputError as error:
            if isinstance(error.__cause__, CrashError):
                raise InputError(error.cause + advise_on_loading(options), error.key) from None
            raise
        self._options = options
        self._files: dict[ExperimentOutput, ScenarioFile] = {}

    def load(self, file: ScenarioFile, settings: list[str], cause: str = "") -> Experiment:
        try:
            return load_experiment(
                file, settings, self.simulator, self._options.used_network, cause
            )
        except RunError as error:
            raise RunError(f"{error}{advise_on_planning(file, settings, self._options)}") from None

    def plan(
        self, file: ScenarioFile, settings: list[str], folder: Path, cause: str = ""
    ) -> ExperimentOutput:
        """Finds every fault of the input, and changes nothing."""
        experiment = self.load(file, settings, cause)
        for notes in list_notes(experiment.plans):
            terminal.tell("\n".join(notes))
        for entry in experiment.left_out:
            terminal.tell(f"Warning: {experiment.source}: after --set, this is left out: {entry}")
        for exhibit in (*experiment.figures, *experiment.tables):
            for advice in list_misplaced(exhibit):
                terminal.tell(f'Warning: {experiment.source}: in "{exhibit.name}", {advice}')
        most = max(self._options.seeds, self._options.max_seeds * bool(self._options.precision))
        with blame(experiment.source):
            limits.check_runs(sum(len(self._take(plan, most)) for plan in experiment.plans))
        output = ExperimentOutput(experiment, folder, self._options)
        self._files[output] = file
        return output

    @contextmanager
    def carry_out(self, output: ExperimentOutput) -> Iterator[ResultTables]:
        """No other command changes the folder while the results are in use."""
        experiment = output.experiment
        seeds = {plan.name: self._take(plan, self._options.seeds) for plan in experiment.plans}
        with output.folder.locked() as own_folder:
            store = RunStore(own_folder, self.simulator)
            if self._options.precision:
                self._add_seeds(output, seeds, store, self._options.precision)
            manifest = output.describe(
                seeds, [experiment.source, *self._options.list_words()], self.simulator.origin
            )
            if output.is_up_to_date(manifest):
                terminal.tell(f"{experiment.name}: the results are up to date")
                results = ResultTables(output.folder.path)
            else:
                self._simulate(output, seeds, store)
                total = sum(map(len, seeds.values()))
                with terminal.progress_bar(
                    f"{experiment.name}: tables", total, is_minor=True
                ) as advance:
                    runs = [
                        (plan.name, _load(plan, seeds[plan.name], store, advance))
                        for plan in experiment.plans
                    ]
                    results = output.publish(manifest, runs, self.simulator)
                store.forget_other_builds()
            yield results

    def _take(self, plan: Plan, count: int) -> range:
        first = self._options.first_seed
        return range(first, first + count)[: plan.most_seeds]

    @cached_property
    def _workers(self) -> Workers:
        options = self._options
        if options.scheduler:
            return self.enter_context(
                cluster.connect(options.scheduler, self.simulator, options.timeout)
            )
        return LocalWorkers(self.simulator.command("run"), options.jobs, options.timeout)

    def _simulate(self, output: ExperimentOutput, seeds: dict[str, range], store: RunStore) -> None:
        """One failed run fails all: a mean over the runs that survived would mislead."""
        experiment = output.experiment
        wanted = [(plan, seed) for plan in experiment.plans for seed in seeds.get(plan.name, ())]
        missing = [run for run in wanted if not store.has(*run)]
        if len(missing) < len(wanted):
            terminal.tell(
                f"{experiment.name}: reusing {len(wanted) - len(missing)} of {len(wanted)} runs"
            )
        if not missing:
            return
        requests = (store.request(plan, seed) for plan, seed in missing)
        workers = self._workers
        with (
            terminal.progress_bar(experiment.name, len(missing)) as advance,
            closing(workers.run(requests, advance)) as outcomes,
        ):
            for index, outcome in outcomes:
                plan, seed = missing[index]
                try:
                    store.save(plan, seed, answer_of(outcome))
                except RunError as error:
                    outcomes.close()
                    advice = advise_on_run(
                        self._files[output], experiment, plan, seed, self._options, self.simulator
                    )
                    raise RunError(
                        f'{experiment.name}: variant "{plan.name}", seed {seed}: {error}{advice}'
                    ) from None

    def _add_seeds(
        self, output: ExperimentOutput, seeds: dict[str, range], store: RunStore, wanted: float
    ) -> None:
        experiment = output.experiment
        rates: dict[str, list[Floats]] = {name: [] for name in seeds}
        while new := {
            name: each[len(rates[name]) :]
            for name, each in seeds.items()
            if len(each) > len(rates[name])
        }:
            self._simulate(output, new, store)
            for plan in (plan for plan in experiment.plans if plan.name in new):
                own = rates[plan.name]
                own += [
                    precision.list_throughputs(Counts(plan, store.load(plan, seed)))
                    for seed in new[plan.name]
                ]
                needed = min(precision.count_needed(own, wanted), self._options.max_seeds)
                seeds[plan.name] = self._take(plan, max(needed, len(own)))
        for name, own in rates.items():
            if (widest := precision.widest_interval(own)) > wanted:
                terminal.tell(
                    f'{experiment.name}: variant "{name}" stops at its cap of {len(own)} seeds, '
                    f"with an interval of {widest:.1%} where {wanted:.1%} was asked for"
                )


def _load(plan: Plan, seeds: range, store: RunStore, advance: terminal.Advance) -> Runs:
    for seed in seeds:
        yield seed, Counts(plan, store.load(plan, seed))
        advance(1)
