"""Means over the seeds, as the cells of a table of flows."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from statistics import fmean

from mcc.analysis.intervals import Mean
from mcc.analysis.metrics import METRICS
from mcc.folder.flow_values import FlowKey, FlowValues
from mcc.folder.manifest import read_own_metrics
from mcc.folder.reading import ResultTables
from mcc.scenario.plan import group_of
from mcc.text_table import TextTable
from mcc.vocabulary import MOST_COPIES

Means = dict[FlowKey, dict[str, Mean]]


def show_estimate(mean: float, ci95: float) -> str:
    """Four significant digits, and the interval to the same place."""
    if math.isnan(mean):
        return "undefined"
    if math.isinf(mean):  # the time until a curve reaches a value
        return "never"
    places = min(max(3 - math.floor(math.log10(abs(mean))), 0), 4) if abs(mean) > 1e-9 else 0
    return f"{mean:.{places}f}" + ("" if math.isnan(ci95) else f" ± {ci95:.{places}f}")


def show_mean(mean: Mean, results: ResultTables) -> str:
    is_short = mean.n < len(results.manifest["seeds"])
    return show_estimate(mean.mean, mean.ci95) + f" (n={mean.n})" * is_short


def summarise_flows(flows: FlowValues, metrics: list[str]) -> Means:
    """Many flows that one `count` makes give one row: their mean in each run."""
    flows = {key: own for key, own in flows.items() if not own.keys().isdisjoint(metrics)}
    names = {(variant, flow) for variant, _, flow in flows}
    copies = Counter((variant, group_of(flow)) for variant, flow in names)
    rows: dict[tuple[FlowKey, int], list[dict[str, dict[int, float]]]] = defaultdict(list)
    for (variant, window, flow), own in flows.items():
        if (count := copies[variant, group_of(flow)]) > MOST_COPIES:
            rows[(variant, window, f"{group_of(flow)} (mean of {count})"), count].append(own)
        else:
            rows[(variant, window, flow), 1].append(own)
    means: Means = defaultdict(dict)
    for (key, count), members in rows.items():
        for metric in metrics:
            least = count if metric in METRICS and METRICS[metric].is_rank else 1
            if values := _merge_copies((own.get(metric, {}) for own in members), least):
                means[key][metric] = Mean.of(values)
    return dict(means)


def _merge_copies(copies: Iterable[dict[int, float]], least: int) -> list[float]:
    """The mean of each run in which at least so many have a value."""
    runs = defaultdict(list)
    for copy in copies:
        for seed, value in copy.items():
            runs[seed].append(value)
    return [fmean(values) for values in runs.values() if len(values) >= least]


def tabulate(means: Means, wanted: list[str], results: ResultTables, note: str = "") -> TextTable:
    known, variants = METRICS | read_own_metrics(results.manifest), results.manifest["variants"]
    defined = {metric for own in means.values() for metric in own}
    metrics = [metric for metric in wanted if metric in defined or known[metric].is_rank]

    def show(variant: str, metric: str, mean: Mean | None) -> str:
        runs, is_rank = variants[variant]["runs"], known[metric].is_rank
        if not mean:
            return "not reached" * is_rank
        if is_rank and mean.n < runs:
            return f"not reached in {runs - mean.n} of {runs} runs"
        return show_mean(mean, results)

    skipped = len(variants) == 1
    return TextTable(
        ["Variant", "Window", "Flow"][skipped:] + [known[metric].title for metric in metrics],
        [
            [*key[skipped:], *(show(key[0], metric, own.get(metric)) for metric in metrics)]
            for key, own in means.items()
        ],
        [note] * bool(note),
    )
