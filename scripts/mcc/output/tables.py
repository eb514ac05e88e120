"""Results as rows of text, for the terminal and the report alike."""

import math
from typing import NamedTuple

import pandas as pd

from mcc.analysis.verdicts import REPRODUCED
from mcc.vocabulary import ALL, METRICS

HEADLINE = ["throughput_kbps", "loss_ratio", "level", "convergence_s", "efficiency", "tcp_ratio"]


class TextTable(NamedTuple):
    header: list[str]
    rows: list[list[str]]
    notes: list[str]


def show_estimate(mean: float, ci95: float) -> str:
    """Four significant digits, and the interval to the same place."""
    if math.isnan(mean):
        return "undefined"
    places = min(max(3 - math.floor(math.log10(abs(mean))), 0), 4) if abs(mean) > 1e-9 else 0
    return f"{mean:.{places}f}" + ("" if math.isnan(ci95) else f" ± {ci95:.{places}f}")


def summary_table(summary: pd.DataFrame, seeds: int) -> TextTable:
    own = summary[summary["receiver"].isna() & summary["metric"].isin(HEADLINE)]
    if own["flow"].nunique() == 2:
        own = own[own["flow"] != ALL]  # it would repeat the only flow
    metrics = [metric for metric in HEADLINE if metric in set(own["metric"])]
    keys = ["variant", "window", "flow"][own["variant"].nunique() == 1 :]
    cells: dict[tuple[str, ...], dict[str, str]] = {}
    for row in own.to_dict("records"):
        text = show_estimate(row["mean"], row["ci95"])
        text += f" (n={row['n']})" if row["n"] < seeds else ""
        cells.setdefault(tuple(row[key] for key in keys), {})[row["metric"]] = text
    return TextTable(
        [key.capitalize() for key in keys] + [METRICS[metric].label for metric in metrics],
        [[*key, *(row.get(metric, "") for metric in metrics)] for key, row in cells.items()],
        [],
    )


def verdict_table(verdicts: pd.DataFrame) -> TextTable:
    """Causes are numbered notes, since they are long and often shared."""
    causes = list(dict.fromkeys(cause for cause in verdicts["cause"] if cause))
    rows = []
    for row in verdicts.to_dict("records"):
        printed = f"{row['relation'].strip('~')} {row['value']:g}".strip()
        printed += "" if math.isnan(row["ci95"]) else f" ± {row['ci95']:g}"
        note = f" [{causes.index(row['cause']) + 1}]" if row["cause"] else ""
        measured = show_estimate(row["measured"], row["measured_ci95"])
        rows.append(
            [row["case"], row["subject"], row["metric"], printed, measured, row["verdict"] + note]
        )
    notes = [f"[{number}] {cause}" for number, cause in enumerate(causes, start=1)]
    return TextTable(["Case", "Subject", "Metric", "Printed", "Measured", "Verdict"], rows, notes)


def score_table(verdicts: pd.DataFrame) -> TextTable:
    kinds = [REPRODUCED, "differs", "misprint"]
    groups = [*verdicts.groupby("scenario", sort=False), ("total", verdicts)]
    rows = [[str(name), *(str((g["verdict"] == k).sum()) for k in kinds)] for name, g in groups]
    return TextTable(["Scenario", *(kind.capitalize() for kind in kinds)], rows, [])


def describe_seeds(seeds: range) -> str:
    if len(seeds) == 1:
        return f"Seed {seeds[0]} alone, so there are no confidence intervals."
    return f"Means over seeds {seeds[0]} to {seeds[-1]}, ± their 95% confidence intervals."
