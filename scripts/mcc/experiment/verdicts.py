"""Printed numbers against measured ones, by the one rule in docs/results.md."""

import math
from typing import Protocol

import pandas as pd

from mcc.analysis.intervals import ratio_of_means
from mcc.analysis.measures import TENTH
from mcc.analysis.metrics import METRICS
from mcc.experiment.loading import Experiment
from mcc.scenario.plan import group_of
from mcc.scenario.study import Published
from mcc.scenario.units import SECOND
from mcc.vocabulary import ALL

PRINTED_COLUMNS = ["case", "subject", "metric", "relation", "value", "ci95", "source"]
COLUMNS = ["scenario", *PRINTED_COLUMNS, "measured", "measured_ci95", "verdict", "cause"]
REPRODUCED = "reproduced"
_ROUNDING = 1e-9


class Measurements(Protocol):
    """The tables that a verdict may need. Each is read only if it does."""

    @property
    def summary(self) -> pd.DataFrame: ...

    @property
    def series(self) -> pd.DataFrame: ...

    @property
    def flow_runs(self) -> pd.DataFrame: ...


def agrees(row: Published, mean: float, ci95: float) -> bool:
    excess = _excess(row, mean)
    if row.relation != "~":
        return excess <= _ROUNDING
    overlaps = row.ci95 is not None and excess <= row.ci95 + ci95
    return overlaps or excess <= _tolerance(row) + _ROUNDING


def _excess(row: Published, mean: float) -> float:
    """How far the mean lies on the wrong side."""
    difference = mean - row.value
    return {"~": abs(difference), "<=": difference, ">=": -difference}[row.relation]


def _tolerance(row: Published) -> float:
    """A quotient of two variants has no unit, and a plugin's metric no tolerance of its own."""
    metric = METRICS.get(row.our_metric) if row.over is None else None
    return (metric.tolerance if metric else TENTH).around(row.value)


def judge(experiment: Experiment, results: Measurements) -> pd.DataFrame:
    rows = []
    for row in experiment.published:
        # Where a row speaks of several flows, receivers, variants or windows, the worst answers.
        parts = row.split_by_window()
        candidates = [c for part in parts for c in _find_candidates(part, experiment, results)]
        mean, ci95 = max(candidates, key=lambda c: (not agrees(row, *c), _excess(row, c[0])))
        printed = [getattr(row, column) for column in PRINTED_COLUMNS]
        verdict = _give_verdict(row, mean, ci95, experiment.settings)
        rows.append([experiment.name, *printed, mean, ci95, *verdict])
    return pd.DataFrame(rows, columns=COLUMNS).astype({"ci95": float})


def _give_verdict(row: Published, mean: float, ci95: float, settings: list[str]) -> tuple[str, str]:
    if agrees(row, mean, ci95):
        return REPRODUCED, ""
    if math.isnan(mean):
        return "differs", "the metric is undefined in every run"
    if settings:  # the file's causes were found for the scenario as it stands
        return "differs", f"unexplained: the scenario was changed by --set {' '.join(settings)}"
    return "misprint" if row.misprint else "differs", " ".join(row.cause.split()) or "unexplained"


def _divide(row: Published, variant: str, other: str, results: Measurements) -> tuple[float, float]:
    """The variant's figure over the other's, on the seeds that define both."""
    runs = results.flow_runs
    runs = runs[(runs["metric"] == row.our_metric) & (runs["window"] == row.window)]
    is_named = runs["flow"].isin(row.flows) | runs["flow"].map(group_of).isin(row.flows)
    by_seed = runs[is_named].pivot_table("value", "seed", "variant")
    top, bottom = by_seed.reindex(columns=[variant, other]).dropna().to_numpy(float).T
    return ratio_of_means(top, bottom)


def _find_candidates(
    row: Published, experiment: Experiment, results: Measurements
) -> list[tuple[float, float]]:
    if row.over is not None:
        others = experiment.plans_named([row.over])
        return [
            _divide(row, plan.name, other.name, results)
            for plan in experiment.plans_named(row.variants)
            for other in others
            if len(others) == 1 or other.variant.point == plan.variant.point
        ]
    table = results.series if row.worst_second else results.summary
    table = table[table["metric"] == row.our_metric]
    candidates: list[tuple[float, float]] = []
    for plan in experiment.plans_named(row.variants):
        in_plan = table[table["variant"] == plan.name]
        if row.worst_second:
            begin, end = plan.windows[row.window]
            in_plan = in_plan[in_plan["time_s"].between(begin / SECOND, end / SECOND - 1)]
        else:
            in_plan = in_plan[in_plan["window"] == row.window]
        flows = [flow.name for flow in plan.flows_named(row.flows)] + [ALL] * (ALL in row.flows)
        for flow in flows:
            found = in_plan[in_plan["flow"] == flow]
            if not row.each_receiver:
                found = found[found["receiver"].isna()]
            if row.worst_second:
                found = (found.nsmallest if row.relation == ">=" else found.nlargest)(1, "mean")
            pairs = list(zip(found["mean"], found["ci95"], strict=True))
            candidates += pairs or [(math.nan, math.nan)]
    return candidates
