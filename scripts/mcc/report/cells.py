"""Means over the seeds, as the cells of a table of flows."""

import math
from typing import Any

import pandas as pd

from mcc.analysis.intervals import summarise
from mcc.analysis.metrics import METRICS
from mcc.folder.manifest import read_own_metrics
from mcc.folder.reading import ResultTables
from mcc.scenario.plan import group_of
from mcc.text_table import TextTable
from mcc.vocabulary import MOST_COPIES


def show_estimate(mean: float, ci95: float) -> str:
    """Four significant digits, and the interval to the same place."""
    if math.isnan(mean):
        return "undefined"
    if math.isinf(mean):  # the time until a curve reaches a value
        return "never"
    places = min(max(3 - math.floor(math.log10(abs(mean))), 0), 4) if abs(mean) > 1e-9 else 0
    return f"{mean:.{places}f}" + ("" if math.isnan(ci95) else f" ± {ci95:.{places}f}")


def show_mean(row: dict[Any, Any], results: ResultTables) -> str:
    is_short: bool = row["n"] < len(results.manifest["seeds"])
    return show_estimate(row["mean"], row["ci95"]) + f" (n={row['n']})" * is_short


def summarise_flows(results: ResultTables, metrics: list[str]) -> pd.DataFrame:
    return summarise(merge_copies(results.flow_runs[results.flow_runs["metric"].isin(metrics)]))


def tabulate(
    means: pd.DataFrame,
    wanted: list[str],
    results: ResultTables,
    note: str = "",
) -> TextTable:
    known = METRICS | read_own_metrics(results.manifest)
    ranks = [metric for metric in wanted if known[metric].is_rank]
    metrics = [metric for metric in wanted if metric in {*means["metric"], *ranks}]
    keys = ["variant", "window", "flow"][len(results.manifest["variants"]) == 1 :]
    cells: dict[tuple[str, ...], dict[str, str]] = {}
    for row in means.to_dict("records"):
        own = cells.setdefault(tuple(row[key] for key in keys), dict.fromkeys(ranks, "not reached"))
        runs = results.manifest["variants"][row["variant"]]["runs"]
        is_partial = row["metric"] in ranks and row["n"] < runs
        own[row["metric"]] = (
            f"not reached in {runs - row['n']} of {runs} runs"
            if is_partial
            else show_mean(row, results)
        )
    return TextTable(
        [key.capitalize() for key in keys] + [known[metric].title for metric in metrics],
        [[*key, *(row.get(metric, "") for metric in metrics)] for key, row in cells.items()],
        [note] * bool(note),
    )


def merge_copies(runs: pd.DataFrame) -> pd.DataFrame:
    """Many flows that one `count` makes give one row: their mean in each run."""
    groups = runs["flow"].map({flow: group_of(flow) for flow in runs["flow"].unique()})
    copies = runs["flow"].groupby([runs["variant"], groups]).transform("nunique")
    names = runs["flow"].where(
        copies <= MOST_COPIES, groups + " (mean of " + copies.astype(str) + ")"
    )
    keys = ["variant", "window", "flow", "metric", "seed"]
    runs = runs.assign(flow=names)
    is_rank = runs["metric"].isin([name for name, metric in METRICS.items() if metric.is_rank])
    is_partial = (copies > MOST_COPIES) & (runs.groupby(keys)["value"].transform("size") < copies)
    runs = runs[~(is_rank & is_partial)]
    return pd.DataFrame(runs.groupby(keys, sort=False)["value"].mean()).reset_index()
