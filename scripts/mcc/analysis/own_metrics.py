"""Rows in the table of metrics for what a plugin or a program has declared."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from mcc.analysis.measures import Aggregation, Measures, Metric, Series
from mcc.analysis.metrics import METRICS
from mcc.analysis.records import Records
from mcc.analysis.series import SPREAD
from mcc.analysis.steps import Floats
from mcc.errors import InputError, RunError
from mcc.vocabulary import OwnMetric


def list_metrics(declared: Iterable[OwnMetric]) -> dict[str, Metric]:
    """Ours, and then those."""
    metrics = dict(METRICS)
    for own in dict.fromkeys(declared):
        if own.name in METRICS or own.name in SPREAD.values():
            raise InputError(f"mcc has a metric named {own.name} already; give yours another name")
        metric = _define(own)
        if any(other.title == metric.title for other in metrics.values()):
            metric = replace(metric, label=f"{metric.label} [{own.name}]")
        metrics[own.name] = metric
    return metrics


def _define(own: OwnMetric) -> Metric:
    def read(records: Records, run: Measures, running: Floats) -> Floats:
        values = records.metric(own.name, run.periods, 0 if own.statistic == "sum" else np.nan)
        return np.where(running > 0, values, np.nan)

    def of_receivers(run: Measures) -> Floats:
        values = read(run.counts.receivers, run, run.of_receivers("presence"))
        return run.counts.if_told(values, run.periods)

    def of_flows(run: Measures) -> Floats:
        senders = run.counts.senders
        at_sender = read(senders, run, senders.visits.seconds_in(run.periods))
        at_sender[run.counts.has_opaque_sender] = np.nan
        how = Aggregation.WEIGHED if own.statistic == "time_mean" else Aggregation.MEAN
        at_receivers = run.aggregate(run.of_receivers(own.name), how)
        if not np.isnan(at_sender + at_receivers).all():
            raise RunError(f"both ends of a flow report {own.name}; give each a name of its own")
        return np.fmax(at_sender, at_receivers)

    series = Series.NOBODY if own.statistic == "p95" else Series.FEW_RECEIVERS
    label = own.label or own.name
    return Metric(label, own.unit, "", of_receivers, of_flows, has_percentiles=True, series=series)
