"""Means over seeds, with 95% confidence intervals."""

import math
from statistics import fmean
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from mcc.analysis.steps import Floats

if TYPE_CHECKING:
    import pandas as pd


def half_width(deviation: Floats, n: Floats) -> Floats:
    """Of the 95% interval, by Student's t. One value has none."""
    if not (n > 1).any():
        return np.full(np.shape(deviation), np.nan)
    from scipy.special import stdtrit

    counts, places = np.unique(n, return_inverse=True)  # the quantile is slow to find
    return np.asarray(stdtrit(counts - 1, 0.975)[places] * deviation / np.sqrt(n.clip(1)))


class Mean(NamedTuple):
    """Of one cell of a table, without pandas."""

    n: int
    mean: float
    ci95: float

    @classmethod
    def of(cls, values: list[float]) -> "Mean":
        n, mean = len(values), fmean(values)
        if n == 1:
            return cls(n, mean, math.nan)
        deviation = math.dist(values, [mean] * n) / math.sqrt(n - 1)
        return cls(n, mean, float(half_width(np.asarray(deviation), np.asarray(float(n)))))


def estimate(samples: list[Floats]) -> tuple[Floats, Floats, Floats]:
    """The size, the mean and the 95% interval of each."""
    n = np.array([len(each) for each in samples], float)
    mean = np.array([each.mean() if len(each) else np.nan for each in samples])
    deviation = np.array([each.std(ddof=1) if len(each) > 1 else np.nan for each in samples])
    return n, mean, half_width(deviation, n)


def summarise(values: "pd.DataFrame") -> "pd.DataFrame":
    """Turn the columns `seed` and `value` into `n`, `mean` and `ci95`."""
    keys = [column for column in values.columns if column not in ("seed", "value")]
    groups = values.groupby(keys, sort=False, dropna=False)["value"]
    summary = groups.agg(n="count", mean="mean", ci95="std").reset_index()
    summary["ci95"] = half_width(summary["ci95"].to_numpy(float), summary["n"].to_numpy(float))
    return summary


class RunningMeans:
    """The mean of many arrays, cell by cell and without their NaNs, by Welford's method."""

    def __init__(self, first: Floats) -> None:
        self.first = first
        self.n: Floats = np.zeros_like(first)
        self.mean: Floats = np.zeros_like(first)
        self._squares: Floats = np.zeros_like(first)
        self.add(first)

    def add(self, values: Floats) -> None:
        self.n += ~np.isnan(values)
        step = np.nan_to_num(values - self.mean)
        self.mean += step / self.n.clip(1)
        self._squares += step * np.nan_to_num(values - self.mean)

    def ci95(self) -> Floats:
        return half_width(np.sqrt(self._squares / (self.n - 1).clip(1)), self.n)


def ratio_of_means(top: Floats, bottom: Floats) -> tuple[float, float]:
    """And its interval by the delta method, from values that are paired by seed."""
    if len(top) == 0 or bottom.mean() == 0:
        return np.nan, np.nan
    ratio = top.mean() / bottom.mean()
    deviation = np.std(top - ratio * bottom, ddof=1 if len(top) > 1 else 0) / bottom.mean()
    return float(ratio), float(half_width(np.asarray(deviation), np.asarray(float(len(top)))))
