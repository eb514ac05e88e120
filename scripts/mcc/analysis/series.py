"""Metrics for each second of one run, from the sampled receivers."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from mcc.analysis.arrays import mean_where_defined
from mcc.analysis.counts import Flow
from mcc.analysis.measures import Aggregation, Measured, Measures, Metric, Series
from mcc.analysis.steps import Floats
from mcc.scenario.plan import group_of
from mcc.vocabulary import LARGE_GROUP, MOST_CURVES

SPREAD = {10: "throughput_p10_kbps", 90: "throughput_p90_kbps"}


def measure_series(run: Measures) -> Iterator[Measured]:
    """For each flow, a few of its receivers, and the mean of the flows that a `count` makes."""
    names = run.list_names()
    groups: dict[str, list[int]] = defaultdict(list)
    for index, flow in enumerate(run.counts.flows):
        groups[group_of(flow.name)].append(index)
        metrics = run.pick_flows(names[flow.kind], slice(index, index + 1))
        rates = run.of_receivers("throughput_kbps")[flow.sample]
        if len(rates) >= LARGE_GROUP:
            spread = np.percentile(rates, list(SPREAD), axis=0, keepdims=True)
            metrics |= dict(zip(SPREAD.values(), spread, strict=True))
        yield Measured(flow.name, [None], metrics)
        if flow.rows.stop - flow.rows.start > 1:
            yield from _of_members(run, flow, names[flow.kind])
    for group, members in groups.items():
        if len(members) > 1:
            metrics = run.pick_flows(names[run.counts.flows[members[0]].kind], np.array(members))
            merged = {name: _merge(run.metrics[name], rows) for name, rows in metrics.items()}
            yield Measured(group, [None], merged)


def _merge(metric: Metric, rows: Floats) -> Floats:
    is_largest = metric.of_flows is Aggregation.LARGEST
    return np.fmax.reduce(rows)[None] if is_largest else mean_where_defined(rows)


def _of_members(run: Measures, flow: Flow, names: list[str]) -> Iterator[Measured]:
    sample = run.counts.receivers.sample[flow.sample] - flow.rows.start
    few = np.linspace(0, len(sample) - 1, min(len(sample), MOST_CURVES)).round().astype(np.intp)
    for series, rows in (Series.FEW_RECEIVERS, few), (Series.WHOLE_SAMPLE, np.arange(len(sample))):
        if kept := [name for name in names if run.metrics[name].series is series]:
            metrics = run.pick_receivers(kept, flow.sample.start + rows)
            yield Measured(flow.name, sample[rows].tolist(), metrics)
