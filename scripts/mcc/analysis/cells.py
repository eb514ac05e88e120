"""One run's share of each result table, as a flat array whose cells are alike for every seed."""

from collections.abc import Iterable, Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from mcc.analysis.counts import Counts
from mcc.analysis.measures import Measured, Measures
from mcc.analysis.own_metrics import list_metrics
from mcc.analysis.rivals import Rivals
from mcc.analysis.series import measure_series
from mcc.analysis.steps import Floats
from mcc.vocabulary import ALL, LARGE_GROUP

PERCENTS = range(0, 101, 2)


class Block(NamedTuple):
    """Cells for every combination of some keys, with the last varying fastest."""

    keys: list[Iterable[object]]
    values: Floats


Table = list[Block]


def tabulate(counts: Counts) -> dict[str, Table]:
    rivals, metrics = Rivals(counts), list_metrics(counts.plan.own_metrics)
    windows = Measures(counts, counts.windows, rivals, metrics)
    measured = list(measure_windows(windows))
    return {
        "summary": list(_of_windows(counts, measured)),
        "series": list(_of_seconds(Measures(counts, counts.seconds, rivals, metrics))),
        "links": list(_of_links(counts)),
        "percentiles": list(_of_percents(windows, measured)),
    }


def measure_windows(run: Measures) -> Iterator[Measured]:
    names = run.list_names()
    for index, (flow, kind, rows, _) in enumerate(run.counts.flows):
        yield Measured(flow, [None], run.pick_flows(names[kind], slice(index, index + 1)))
        receivers: list[int | None] = list(range(rows.stop - rows.start))
        yield Measured(flow, receivers, run.pick_receivers(names[kind], rows))
    if run.counts.is_controlled.any():
        whole = {name: each.of_all(run) for name, each in run.metrics.items() if each.of_all}
        yield Measured(ALL, [None], whole)


def _of_windows(counts: Counts, measured: list[Measured]) -> Iterator[Block]:
    parts = [(*each, np.array(list(each.metrics.values())).T) for each in measured]
    for index, window in enumerate(counts.plan.windows):
        for flow, receivers, metrics, values in parts:
            yield Block([[window], [flow], receivers, metrics.keys()], values[index])


def _of_seconds(run: Measures) -> Iterator[Block]:
    for flow, receivers, metrics in measure_series(run):
        values = np.array(list(metrics.values())).swapaxes(0, 1)
        yield Block([[flow], receivers, metrics.keys(), range(values.shape[2])], values)


def _of_links(counts: Counts) -> Iterator[Block]:
    plan = counts.plan
    is_counted = np.array([[plan.links[hop.link].is_counted] for hop in plan.hops])
    sent, dropped = (
        np.where(is_counted, counts.hops.count(counter, counts.windows), np.nan)
        for counter in ("sent_bytes", "dropped_packets")
    )
    metrics = {"carried_kbps": counts.windows.kbps(sent), "dropped_packets": dropped}
    hops = [(hop.link, hop.source, hop.target) for hop in plan.hops]
    values = np.stack(list(metrics.values()), axis=2).swapaxes(0, 1)
    yield Block([plan.windows.keys(), hops, metrics.keys()], values)


def _of_percents(run: Measures, measured: list[Measured]) -> Iterator[Block]:
    large = [each for each in measured if len(each.receivers) >= LARGE_GROUP]
    for (index, window), (flow, _, metrics) in product(enumerate(run.counts.plan.windows), large):
        for name in (name for name in metrics if run.metrics[name].has_percentiles):
            defined = metrics[name][:, index][~np.isnan(metrics[name][:, index])]
            values = np.percentile(defined if len(defined) else [np.nan], PERCENTS)
            yield Block([[window], [flow], [name], PERCENTS], values)
