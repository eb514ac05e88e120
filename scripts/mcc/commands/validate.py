"""./mcc validate."""

import shutil
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from statistics import fmean

import pandas as pd

from mcc import terminal
from mcc.analysis.counts import Counts
from mcc.analysis.intervals import summarise
from mcc.errors import RunError
from mcc.ns2 import cases
from mcc.ns2.dumbbell import CROSS_TRAFFIC, Dumbbell, Rates
from mcc.report.cells import show_estimate
from mcc.report.tables import describe_seeds
from mcc.scenario.planner import make_plan
from mcc.scenario.run_file import write_run
from mcc.scenario.variants import Variant
from mcc.simulator import Simulator

_OURS = {"mcc without jitter": False, "mcc": True}
Measure = Callable[[int], Rates]


def validate(seeds: range, jobs: int) -> None:
    if shutil.which("ns") is None:
        raise RunError("ns-2 is missing: install it so that its program `ns` is on the PATH")
    simulator = Simulator()
    tasks = [
        (case, name, measure, seed)
        for case in cases.VALIDATION
        for name, measure in _measures(Dumbbell(case.options), simulator).items()
        for seed in seeds
    ]
    rows = []
    with ThreadPoolExecutor(jobs) as pool, terminal.progress_bar("runs", len(tasks)) as advance:
        answers = pool.map(lambda task: task[2](task[3]), tasks)
        for (case, name, _, seed), rates in zip(tasks, answers, strict=True):
            rows += [
                (case.name, flow, name, seed, fmean(rates[flow]))
                for flow in rates
                if flow != CROSS_TRAFFIC
            ]
            advance(1)
    summary = summarise(pd.DataFrame(rows, columns=["case", "flow", "run by", "seed", "value"]))
    misses = _print_page(summary, seeds)
    if misses:
        raise RunError(f"further from ns-2 than allowed: {'; '.join(misses)}")


def _measures(dumbbell: Dumbbell, simulator: Simulator) -> dict[str, Measure]:
    def ours(has_jitter: bool) -> Measure:
        plan = make_plan(Variant("", {}, dumbbell.scenario(has_jitter), set()), simulator)

        return lambda seed: dumbbell.read_ours(Counts(plan, simulator.run(write_run(plan), seed)))

    return {"ns-2": dumbbell.run_ns2} | {name: ours(jitter) for name, jitter in _OURS.items()}


def _print_page(summary: pd.DataFrame, seeds: range) -> list[str]:
    """Prints Markdown, and returns what misses its tolerance."""
    print("# Side by side with ns-2\n")
    print("The table gives the throughput in kb/s of each protocol, as the mean over its flows.")
    print("ns-2 has no send jitter, so mcc runs both without and with its default jitter.")
    print(f"{describe_seeds(seeds)}\n")
    print(f"| Network | Flows | ns-2 | {' | '.join(_OURS)} | Allowed |\n" + "|---" * 6 + "|")
    misses = []
    for case in cases.VALIDATION:
        for flow, rows in summary[summary["case"] == case.name].groupby("flow"):
            peer, *ours = rows.to_dict("records")
            cells = [show_estimate(peer["mean"], peer["ci95"])]
            for row in ours:
                error = row["mean"] / peer["mean"] - 1
                cells.append(f"{show_estimate(row['mean'], row['ci95'])} ({error:+.1%})")
                if abs(error) > case.tolerance:
                    misses.append(f"{case.name}, {flow!s}, {row['run by']}")
            print(f"| {case.name} | {flow!s} | {' | '.join(cells)} | {case.tolerance:.0%} |")
    print(
        "\n## The networks\n\nAs options of `scripts/mcc/ns2/dumbbell.tcl`, which explains them.\n"
    )
    print("| Network | Options |\n|---|---|")
    print("\n".join(f"| {case.name} | `{case.options}` |" for case in cases.VALIDATION))
    return misses
