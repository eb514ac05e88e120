"""Running every variant of an experiment with every seed."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, as_completed

from mcc.analysis.results import Results, Run
from mcc.errors import RunError
from mcc.scenario.experiment import Experiment
from mcc.scenario.plan import Plan
from mcc.simulator import Simulator


def run_experiment(
    experiment: Experiment,
    seeds: range,
    jobs: int,
    simulator: Simulator,
    on_run_done: Callable[[], None],
) -> Results:
    """One failed run fails all: a mean over the runs that survived would mislead."""

    def simulate(plan: Plan, seed: int) -> Run:
        try:
            return Run(plan, seed, simulator.run(plan.run, seed))
        except RunError as error:
            where = f'{experiment.name}: variant "{plan.name}", seed {seed}'
            raise RunError(f"{where}: {error}") from None

    pool = ThreadPoolExecutor(jobs)
    try:
        runs = [pool.submit(simulate, plan, seed) for plan, seed in experiment.list_runs(seeds)]
        for run in as_completed(runs):
            run.result()
            on_run_done()
    finally:
        pool.shutdown(cancel_futures=True)
    return Results.gather([run.result() for run in runs])
