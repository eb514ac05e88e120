"""One run's share of each result table, as a flat array whose cells are alike for every seed."""

from collections.abc import Iterable, Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from mcc.analysis.counts import Counts
from mcc.analysis.formulas import Measured
from mcc.analysis.metrics import measure_links, measure_windows
from mcc.analysis.rivals import Rivals
from mcc.analysis.series import measure_series
from mcc.analysis.steps import Floats
from mcc.vocabulary import LARGE_GROUP, METRICS

PERCENTS = range(0, 101, 2)
SPREAD_METRICS = (
    "throughput_kbps",
    "loss_ratio",
    "level",
    "convergence_s",
    "efficiency",
    "presence",
    "present_kbps",
    "present_efficiency",
    "tcp_ratio",
    "delay_ms",
    "delay_p95_ms",
    "rate_cov",
    "feedback_kbps",
)


class Block(NamedTuple):
    """Cells for every combination of some keys, with the last varying fastest."""

    keys: list[Iterable[object]]
    values: Floats


Table = list[Block]


def tabulate(counts: Counts) -> dict[str, Table]:
    rivals = Rivals(counts)
    measured = list(measure_windows(counts, rivals))
    return {
        "summary": list(_of_windows(counts, measured)),
        "series": list(_of_seconds(counts, rivals)),
        "links": list(_of_links(counts)),
        "percentiles": list(_of_percents(counts, measured)),
    }


def _of_windows(counts: Counts, measured: list[Measured]) -> Iterator[Block]:
    parts = []
    for flow, receivers, metrics in measured:
        names = [name for name in METRICS if name in metrics]
        parts.append((flow, receivers, names, np.array([metrics[name] for name in names]).T))
    for index, window in enumerate(counts.plan.windows):
        for flow, receivers, names, values in parts:
            yield Block([[window], [flow], receivers, names], values[index])


def _of_seconds(counts: Counts, rivals: Rivals) -> Iterator[Block]:
    for flow, receivers, metrics in measure_series(counts, rivals):
        values = np.array(list(metrics.values())).swapaxes(0, 1)
        yield Block([[flow], receivers, metrics.keys(), range(values.shape[2])], values)


def _of_links(counts: Counts) -> Iterator[Block]:
    metrics = measure_links(counts)
    hops = [(hop.link, hop.source, hop.target) for hop in counts.plan.hops]
    values = np.stack(list(metrics.values()), axis=2).swapaxes(0, 1)
    yield Block([counts.plan.windows.keys(), hops, metrics.keys()], values)


def _of_percents(counts: Counts, measured: list[Measured]) -> Iterator[Block]:
    large = [each for each in measured if len(each.receivers) >= LARGE_GROUP]
    for (index, window), (flow, _, metrics) in product(enumerate(counts.plan.windows), large):
        for name in filter(metrics.__contains__, SPREAD_METRICS):
            defined = metrics[name][:, index][~np.isnan(metrics[name][:, index])]
            values = np.percentile(defined if len(defined) else [np.nan], PERCENTS)
            yield Block([[window], [flow], [name], PERCENTS], values)
