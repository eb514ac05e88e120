"""./mcc validate."""

import shutil
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from statistics import fmean
from typing import NamedTuple

import pandas as pd

from mcc import terminal
from mcc.analysis.counts import Counts
from mcc.analysis.intervals import summarise
from mcc.errors import RunError
from mcc.ns2.dumbbell import Dumbbell, Rates
from mcc.report.tables import describe_seeds, show_estimate
from mcc.scenario.planner import make_plan
from mcc.scenario.run_file import write_run
from mcc.scenario.variants import Variant
from mcc.simulator import Simulator


class Case(NamedTuple):
    name: str
    options: str
    tolerance: float = 0.1


_RESPONSE = "delay=0.01 adelay=0.01 cbr=20:500k,40:250k duration=80 window=3:80"
_SHARE = "tcp=0,60 start=20 duration=200 window=100:200"
_SESSIONS = "delay=0.03 adelay=0.01 start=0~10 window=50:100"
_RENO = "protocol=none rate=400k tcp=0~1,20~21 duration=200 window=100:200 queue=droptail"
_RLM = "protocol=rlm queue=droptail qlimit=29 delay=0.01 adelay=0.01 duration=600"
CASES = [
    Case("Response", _RESPONSE),
    Case("Response, equal layers", f"{_RESPONSE} layers=equal:60:20k"),
    Case("TCP share, case I", f"rate=300k arate=100k {_SHARE}"),
    Case("TCP share, case II", f"rate=300k {_SHARE}"),
    Case("TCP share, case III", f"rate=10M {_SHARE} layers=multiplicative:27:12k:1.3 qlimit=50"),
    Case("Case II without FQ", f"rate=300k {_SHARE} queue=droptail qlimit=9", tolerance=0.2),
    Case("4 sessions", f"rate=1200k sessions=4 {_SESSIONS}"),
    Case("16 sessions", f"rate=4800k sessions=16 {_SESSIONS}"),
    Case("Two Reno flows", f"{_RENO} qlimit=12"),
    Case("Two Reno flows, short queue", f"{_RENO} qlimit=4"),
    # Networks that are in no paper, and that nothing was developed on.
    Case("Long path", "rate=2M delay=0.15 tcp=0~1,5~6,10~11 qlimit=40 window=40:100"),
    Case("Large packets", "rate=3M size=1500 sessions=2 start=0~5 tcp=10~11 window=40:100"),
    Case("Small cross packets", "rate=800k cbr=10:200k cbrsize=120 tcp=20~21 window=40:100"),
    Case("Doubling layers", "rate=1500k layers=multiplicative:7:32k:2 tcp=0~1 window=40:100"),
    Case("Slow link", "rate=128k size=256 layers=equal:20:10k tcp=0~1 qlimit=10 window=40:100"),
    Case("RLM", f"{_RLM} layers=multiplicative:20:12k:1.3", tolerance=0.15),
    Case("RLM, 4 receivers", f"{_RLM} rate=300k layers=equal:20:40k receivers=4", tolerance=0.15),
]
_OURS = {"mcc without jitter": False, "mcc": True}
Measure = Callable[[int], Rates]


def validate(seeds: range, jobs: int) -> None:
    if shutil.which("ns") is None:
        raise RunError("ns-2 is missing: install it so that its program `ns` is on the PATH")
    simulator = Simulator()
    tasks = [
        (case, name, measure, seed)
        for case in CASES
        for name, measure in _measures(Dumbbell(case.options), simulator).items()
        for seed in seeds
    ]
    rows = []
    with ThreadPoolExecutor(jobs) as pool, terminal.progress_bar("runs", len(tasks)) as advance:
        answers = pool.map(lambda task: task[2](task[3]), tasks)
        for (case, name, _, seed), rates in zip(tasks, answers, strict=True):
            rows += [
                (case.name, flow, name, seed, fmean(rates[flow])) for flow in rates if flow != "cbr"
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
    print(f"This page is the output of `./mcc validate --seeds {len(seeds)}`.")
    print("It gives the throughput in kb/s of each protocol, as the mean over its flows.")
    print("ns-2 has no send jitter, so mcc runs both without and with its default jitter.")
    print(f"{describe_seeds(seeds)}\n")
    print(f"| Network | Flows | ns-2 | {' | '.join(_OURS)} | Allowed |\n" + "|---" * 6 + "|")
    misses = []
    for case in CASES:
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
    print("\n".join(f"| {case.name} | `{case.options}` |" for case in CASES))
    return misses
