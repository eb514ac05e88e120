"""How many seeds make the intervals tight enough."""

import math

import numpy as np

from mcc.analysis.counts import Counts
from mcc.analysis.intervals import RunningMeans
from mcc.analysis.steps import Floats

LEAST_SEEDS = 5  # fewer may agree by chance


def list_throughputs(counts: Counts) -> Floats:
    """Of each flow in each window. A loss near 0 would never get a tight relative interval."""
    rates = counts.throughput(counts.windows)
    return np.concatenate([rates[flow.rows].mean(axis=0) for flow in counts.flows])


def widest_interval(runs: list[Floats]) -> float:
    """As a share of its mean."""
    if len(runs) < LEAST_SEEDS:
        return math.inf
    means = RunningMeans(runs[0])
    for run in runs[1:]:
        means.add(run)
    return float(np.max(means.ci95()[means.mean > 0] / means.mean[means.mean > 0], initial=0))


def count_needed(runs: list[Floats], precision: float) -> int:
    """An interval narrows with the root of the seeds. Few may mislead, so at most double them."""
    widest = widest_interval(runs)
    if widest <= precision:
        return len(runs)
    return max(LEAST_SEEDS, math.ceil(len(runs) * min((widest / precision) ** 2, 2)))
