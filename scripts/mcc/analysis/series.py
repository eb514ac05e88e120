"""Metrics for each second of one run, from the sampled receivers."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from mcc.analysis.counts import Counts, Flow
from mcc.analysis.formulas import (
    Measured,
    Metrics,
    count_metrics,
    mean_where_defined,
    of_flows,
    pick,
)
from mcc.analysis.rivals import Rivals
from mcc.analysis.shares import equal_shares
from mcc.analysis.steps import Floats
from mcc.scenario.plan import group_of
from mcc.vocabulary import LARGE_GROUP, MOST_CURVES, Kind

FAIR_SHARE = "fair_share_kbps"
TOTAL_FEEDBACK = "total_feedback_kbps"
OF_RECEIVERS = (
    "throughput_kbps",
    "presence",
    "present_kbps",
    "loss_ratio",
    "level",
    "loss_estimate",
    FAIR_SHARE,
)
ROLE = "representative"  # kept for the whole sample, since few have it at a time
SPREAD = {10: "throughput_p10_kbps", 90: "throughput_p90_kbps"}


def measure_series(counts: Counts, rivals: Rivals) -> Iterator[Measured]:
    """For each flow, a few of its receivers, and the mean of the flows that a `count` makes."""
    each = _of_receivers(counts, rivals)
    own = _of_flows(counts, each)
    groups: dict[str, list[int]] = defaultdict(list)
    for index, flow in enumerate(counts.flows):
        groups[group_of(flow.name)].append(index)
        metrics = pick(own, flow.kind, slice(index, index + 1))
        rates = each["throughput_kbps"][flow.sample]
        if len(rates) >= LARGE_GROUP:
            spread = np.percentile(rates, list(SPREAD), axis=0, keepdims=True)
            metrics |= dict(zip(SPREAD.values(), spread, strict=True))
        yield Measured(flow.name, [None], metrics)
        if flow.rows.stop - flow.rows.start > 1:
            yield from _of_members(counts, flow, pick(each, flow.kind, flow.sample))
    for name, members in groups.items():
        if len(members) > 1:
            metrics = pick(own, counts.flows[members[0]].kind, np.array(members))
            yield Measured(name, [None], {key: _merge(key, rows) for key, rows in metrics.items()})


def _merge(metric: str, rows: Floats) -> Floats:
    return np.fmax.reduce(rows)[None] if metric.endswith("tcp_ratio") else mean_where_defined(rows)


def _of_members(counts: Counts, flow: Flow, metrics: Metrics) -> Iterator[Measured]:
    sample = counts.receivers.sample[flow.sample] - flow.rows.start
    rows = np.linspace(0, len(sample) - 1, min(len(sample), MOST_CURVES)).round().astype(np.intp)
    kept = {name: values[rows] for name, values in metrics.items() if name in OF_RECEIVERS}
    yield Measured(flow.name, sample[rows].tolist(), kept)
    if ROLE in metrics:
        yield Measured(flow.name, sample.tolist(), {ROLE: metrics[ROLE]})


def _of_receivers(counts: Counts, rivals: Rivals) -> Metrics:
    seconds, sample = counts.seconds, counts.receivers.sample
    metrics = count_metrics(counts, seconds)
    share = equal_shares(counts, seconds)
    is_controlled = counts.where(lambda kind: kind.is_controlled)[sample, None]
    return metrics | {
        "running_kbps": np.cumsum(metrics["throughput_kbps"], axis=1) / seconds.ends,
        "running_tcp_ratio": rivals.running_ratio(),
        FAIR_SHARE: np.where(is_controlled & (metrics["presence"] >= 0.5), share, np.nan),
    }


def _of_flows(counts: Counts, each: Metrics) -> Metrics:
    seconds = counts.seconds
    own = of_flows(counts, seconds, each)
    single_rate = [flow.kind is Kind.SINGLE_RATE for flow in counts.flows]
    # Such a session can have no more than its slowest path gives.
    own[FAIR_SHARE][single_rate] = counts.by_flow(np.fmin, each[FAIR_SHARE], seconds)[single_rate]
    if any(single_rate):
        feedback = seconds.kbps(counts.receivers.count("feedback_bytes", seconds))
        own[TOTAL_FEEDBACK] = counts.by_flow(np.add, feedback, seconds)
        unsampled = np.delete(counts.flow_of, counts.receivers.sample)
        own[TOTAL_FEEDBACK][np.unique(unsampled)] = np.nan
    return own
