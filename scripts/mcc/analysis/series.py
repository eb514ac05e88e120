"""One run's metrics for each second."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from mcc.analysis.counts import Counts, Periods, Receiver
from mcc.analysis.metrics import (
    Measured,
    Metrics,
    count_metrics,
    mean_of_metrics,
    ratio,
    running_kbps,
    running_tcp_ratio,
)
from mcc.analysis.steps import Floats
from mcc.scenario.flows import group_of
from mcc.vocabulary import Kind

FAIR_SHARE = "fair_share_kbps"
MOST_RECEIVERS = 16
OF_RECEIVERS = ("throughput_kbps", "loss_ratio", "level", FAIR_SHARE)


def measure_series(counts: Counts) -> Iterator[Measured]:
    """For each flow, a sample of its receivers, and the mean of the flows that a `count` makes."""
    seconds = Periods.seconds(counts.plan)
    shares = _equal_shares(counts, seconds)
    groups: dict[str, list[Metrics]] = defaultdict(list)
    for flow in counts.flows:
        each = [_of_receiver(counts, receiver, seconds) for receiver in flow.receivers]
        if flow.plan.kind.is_controlled:
            for receiver, metrics in zip(flow.receivers, each, strict=True):
                share = np.min([shares[hop] for hop in receiver.path], axis=0)
                metrics[FAIR_SHARE] = np.where(_is_active(receiver, seconds), share, np.nan)
        own = mean_of_metrics(each)
        if flow.plan.kind is Kind.SINGLE_RATE:  # it can have no more than its slowest path gives
            own[FAIR_SHARE] = np.fmin.reduce([metrics[FAIR_SHARE] for metrics in each])
        groups[group_of(flow.plan.name)].append(own)
        yield Measured(flow.plan.name, None, own)
        if len(each) > 1:
            for index in np.linspace(0, len(each) - 1, min(len(each), MOST_RECEIVERS)).round():
                kept = {name: each[int(index)][name] for name in each[0] if name in OF_RECEIVERS}
                yield Measured(flow.plan.name, int(index), kept)
    for name, members in groups.items():
        if len(members) > 1:
            yield Measured(name, None, mean_of_metrics(members))


def _of_receiver(counts: Counts, receiver: Receiver, seconds: Periods) -> Metrics:
    metrics = count_metrics(receiver, seconds) | {"running_kbps": running_kbps(receiver, seconds)}
    if receiver.kind.is_multicast:
        metrics["running_tcp_ratio"] = running_tcp_ratio(counts, receiver, seconds)
    return metrics


def _is_active(receiver: Receiver, seconds: Periods) -> Floats:
    return (seconds.overlap(*receiver.active) >= 0.5).astype(np.float64)


def _equal_shares(counts: Counts, seconds: Periods) -> list[Floats]:
    """For each hop, its free rate over the number of congestion-controlled flows on it."""
    sharers = np.zeros((len(counts.hops), len(seconds.begins)))
    for flow in counts.flows:
        if flow.plan.kind.is_controlled:
            on_hop: dict[int, Floats] = {}
            for receiver in flow.receivers:
                active = _is_active(receiver, seconds)
                for hop in receiver.path:
                    on_hop[hop] = np.maximum(on_hop.get(hop, active), active)
            for hop, active in on_hop.items():
                sharers[hop] += active
    return [ratio(free, sharers[hop]) for hop, free in enumerate(counts.free_kbps(seconds))]
