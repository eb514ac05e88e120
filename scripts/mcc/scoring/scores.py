"""The cells of the scorecard, and their ranks."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import stdtrit

from mcc.analysis.intervals import half_width
from mcc.analysis.steps import Floats
from mcc.scenario.plan import group_of
from mcc.scenario.study import Score

SIGNIFICANCE = 0.05
LEAST_RATIO = 0.001  # a starved flow is this far from fair, not infinitely


class Cell(NamedTuple):
    """One protocol's score, from the variant in which it does worst."""

    protocol: str
    variant: str
    values: "pd.Series[float]"  # by seed; NaN where the metric is undefined
    rank: int | None = None
    is_idle: bool = False  # whether the protocol is poor in the score that this one needs

    @property
    def n(self) -> int:
        return int(self.values.count())

    @property
    def mean(self) -> float:
        return float(self.values.mean())

    @property
    def ci95(self) -> float:
        return float(half_width(np.asarray(self.values.std()), np.asarray(float(self.n))))


class Row(NamedTuple):
    test: str
    score: Score
    cells: list[Cell]
    reference: Cell | None = None  # of a protocol that does not compete

    @property
    def all_cells(self) -> list[Cell]:
        return [*self.cells, *filter(None, [self.reference])]

    def find_cell(self, protocol: str) -> Cell | None:
        return next((cell for cell in self.all_cells if cell.protocol == protocol), None)


def list_columns(rows: list[Row]) -> list[str]:
    """The competitors, and then the references."""
    return list(dict.fromkeys(cell.protocol for row in rows for cell in row.all_cells))


def take_values(score: Score, runs: pd.DataFrame, variants: list[str]) -> pd.DataFrame:
    """A row for each seed and a column for each variant. Several flows give their mean."""
    is_receiver = runs["receiver"].fillna(-1) == (-1 if score.receiver is None else score.receiver)
    is_flow = runs["flow"].isin(score.flows) | runs["flow"].map(group_of).isin(score.flows)
    is_metric = (runs["metric"] == score.metric) & (runs["window"] == score.window)
    by_seed = runs[is_receiver & is_flow & is_metric].pivot_table("value", "seed", "variant")
    seeds = runs.loc[runs["variant"].isin(variants), "seed"].unique()
    values = by_seed.reindex(index=seeds, columns=variants)
    if score.baseline is None:
        return values
    baseline = by_seed.reindex(index=seeds, columns=[score.baseline])[score.baseline]
    if score.minus is not None:
        return values.sub(baseline, axis=0)
    return values.div(baseline.where(baseline != 0), axis=0)


def find_worst(protocol: str, score: Score, values: pd.DataFrame) -> Cell:
    """A variant in which the metric is never defined is the worst of all."""
    badness = values.apply(lambda column: measure_badness(score, column)).mean().fillna(np.inf)
    variant = str(badness.idxmax())
    return Cell(protocol, variant, values[variant])


def rank(score: Score, cells: list[Cell]) -> list[Cell]:
    """A rank is 1 and the number of protocols that are better beyond noise.

    But nobody ranks above a protocol with a better mean, or wild runs would earn a tie for best.
    A cell that lacks a run has none, since the runs that define a metric are the better ones.
    Nor has an idle one.
    """
    whole = {
        cell.protocol: np.asarray(measure_badness(score, cell.values), np.float64)
        for cell in cells
        if cell.n == len(cell.values) > 1 and not cell.is_idle
    }
    beaten_by = {
        name: sum(_is_better(other, own, len(whole) - 1) for other in whole.values())
        for name, own in whole.items()
    }
    ranks = {
        name: 1 + max(beaten_by[other] for other in whole if whole[other].mean() <= own.mean())
        for name, own in whole.items()
    }
    return [cell._replace(rank=ranks.get(cell.protocol)) for cell in cells]


def measure_badness(score: Score, values: "pd.Series[float]") -> "pd.Series[float]":
    if score.goal == "one":
        return values.clip(lower=LEAST_RATIO).apply(np.log).abs()
    return values if score.goal == "low" else -values


def _is_better(one: Floats, other: Floats, rivals: int) -> bool:
    """Student's t on pairs, since a seed draws the same network for both; after Bonferroni."""
    gains = other - one
    quantile = stdtrit(len(gains) - 1, 1 - SIGNIFICANCE / 2 / max(rivals, 1))
    return bool(gains.mean() > quantile * gains.std(ddof=1) / np.sqrt(len(gains)) + 1e-12)
