"""Means over seeds, with 95% confidence intervals."""

import numpy as np
import pandas as pd
from scipy.special import stdtrit

from mcc.analysis.steps import Floats


def half_width(deviation: Floats, n: Floats) -> Floats:
    """Of the 95% interval, by Student's t. One value has none."""
    return np.asarray(stdtrit(n - 1, 0.975) * deviation / np.sqrt(n))


def summarise(values: pd.DataFrame) -> pd.DataFrame:
    """Turn the columns `seed` and `value` into `n`, `mean` and `ci95`."""
    keys = [column for column in values.columns if column not in ("seed", "value")]
    groups = values.groupby(keys, sort=False, dropna=False)["value"]
    summary = groups.agg(n="count", mean="mean", ci95="std").reset_index()
    summary["ci95"] = half_width(summary["ci95"].to_numpy(float), summary["n"].to_numpy(float))
    return summary


def summarise_curves(curves: list[Floats]) -> dict[str, Floats]:
    """For the seconds that any curve defines: `time_s`, `n`, `mean`, `ci95` and `first_run`."""
    stack = np.array(curves)
    (seconds,) = np.nonzero(~np.isnan(stack).all(axis=0))
    stack = stack[:, seconds]
    n: Floats = np.asarray(np.sum(~np.isnan(stack), axis=0), dtype=np.float64)
    mean = np.nansum(stack, axis=0) / n
    deviation = np.sqrt(np.nansum((stack - mean) ** 2, axis=0) / np.maximum(n - 1, 1))
    times = seconds.astype(np.float64)
    return {
        "time_s": times,
        "n": n,
        "mean": mean,
        "ci95": half_width(deviation, n),
        "first_run": stack[0],
    }


def ratio_of_means(top: Floats, bottom: Floats) -> tuple[float, float]:
    """And its interval by the delta method, from values that are paired by seed."""
    if len(top) == 0 or bottom.mean() == 0:
        return np.nan, np.nan
    ratio = top.mean() / bottom.mean()
    deviation = np.std(top - ratio * bottom, ddof=1 if len(top) > 1 else 0) / bottom.mean()
    return float(ratio), float(half_width(np.asarray(deviation), np.asarray(float(len(top)))))
