"""The metrics of one run, for each window. docs/results.md defines them.

A metric is an array with one value a period, and NaN where it is undefined.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from mcc.analysis.counts import Counts, FlowCounts, Periods, Receiver
from mcc.analysis.steps import Floats
from mcc.vocabulary import ALL, METRICS, Kind

Metrics = dict[str, Floats]
CONVERGED_WITHIN = 0.1


class Measured(NamedTuple):
    flow: str
    receiver: int | None
    metrics: Metrics


def ratio(top: Floats, bottom: Floats) -> Floats:
    return top / np.where(bottom > 0, bottom, np.nan)


def mean_where_defined(rows: list[Floats]) -> Floats:
    return ratio(np.nansum(rows, axis=0), np.sum(~np.isnan(rows), axis=0, dtype=np.float64))


def mean_of_metrics(members: list[Metrics]) -> Metrics:
    return {name: mean_where_defined([each[name] for each in members]) for name in members[0]}


def count_metrics(receiver: Receiver, periods: Periods) -> Metrics:
    """The metrics that make sense for a second as for a window."""
    record, sender = receiver.record, receiver.sender

    def count(counter: str) -> Floats:
        return record.count(counter, periods)

    def at_either_end(counter: str) -> Floats:
        return count(counter) + sender.count(counter, periods)

    packets, dropped = count("received_packets"), count("dropped_packets")
    metrics = {
        "throughput_kbps": periods.kbps(count("received_bytes")),
        "loss_ratio": ratio(dropped, dropped + packets),
        "delay_ms": 1000 * ratio(count("delay_seconds"), packets),
        "srtt_s": ratio(at_either_end("rtt_seconds"), at_either_end("rtt_samples")),
        "pair_estimate_kbps": ratio(count("bandwidth_sum"), count("bandwidth_samples")) / 1000,
    }
    if receiver.kind is Kind.LAYERED:
        metrics["level"] = periods.mean(record.level)
    return metrics


class WindowMetrics:
    def __init__(self, counts: Counts) -> None:
        self._counts = counts
        self._windows = Periods.windows(counts.plan)
        self._seconds = Periods.seconds(counts.plan)
        self._free = counts.free_kbps(self._windows)
        self._tcp = [
            (set(flow.plan.paths[0]), self._while_active(flow, self._throughput(flow.receivers[0])))
            for flow in counts.flows
            if flow.plan.kind is Kind.TCP
        ]

    def rows(self) -> Iterator[tuple[str, str, int | None, str, float]]:
        """Window, flow, receiver, metric and value, for all that is defined."""
        measured = list(self._measure())
        for index, window in enumerate(self._counts.plan.windows):
            for flow, receiver, metrics in measured:
                for name in METRICS:
                    if name in metrics and not np.isnan(value := metrics[name][index]):
                        yield window, flow, receiver, name, float(value)

    def _measure(self) -> Iterator[Measured]:
        controlled = []
        for flow in self._counts.flows:
            each = [self._of_receiver(receiver) for receiver in flow.receivers]
            own = mean_of_metrics(each)
            if flow.plan.kind.is_multicast:
                own["tcp_ratio"] = np.fmax.reduce([metrics["tcp_ratio"] for metrics in each])
                own["control_kbps"] = self._kbps(flow.sender.count("control_bytes", self._windows))
            if flow.plan.kind.is_controlled:
                controlled.append((flow, own))
            yield Measured(flow.plan.name, None, own)
            yield from (Measured(flow.plan.name, i, metrics) for i, metrics in enumerate(each))
        if controlled:
            yield Measured(ALL, None, self._of_all(controlled))

    def _of_receiver(self, receiver: Receiver) -> Metrics:
        metrics = count_metrics(receiver, self._windows)
        metrics["packets"] = receiver.record.count("received_packets", self._windows)
        metrics["rate_cov"] = self._rate_variation(receiver)
        throughput = metrics["throughput_kbps"]
        if receiver.kind.is_controlled:
            feedback = receiver.record.count("feedback_bytes", self._windows)
            metrics["feedback_kbps"] = self._kbps(feedback)
            free = np.min([self._free[hop] for hop in receiver.path], axis=0)
            metrics["efficiency"] = ratio(throughput, free)
        if receiver.kind.is_multicast:
            spans = zip(self._windows.begins, self._windows.ends, strict=True)
            metrics["convergence_s"] = np.array([_convergence(receiver, *span) for span in spans])
            metrics["tcp_ratio"] = ratio(throughput, self._tcp_throughput(receiver.path))
        return metrics

    def _of_all(self, flows: list[tuple[FlowCounts, Metrics]]) -> Metrics:
        def total(counter: str) -> Floats:
            receivers = [receiver.record for flow, _ in flows for receiver in flow.receivers]
            return np.asarray(np.sum([r.count(counter, self._windows) for r in receivers], axis=0))

        rates = np.array([self._while_active(flow, own["throughput_kbps"]) for flow, own in flows])
        active = np.sum(~np.isnan(rates), axis=0)
        dropped = total("dropped_packets")
        return {
            "throughput_kbps": np.nansum(rates, axis=0),
            "loss_ratio": ratio(dropped, dropped + total("received_packets")),
            "efficiency": np.sum([own["efficiency"] for _, own in flows], axis=0),
            "jain_index": ratio(
                np.nansum(rates, axis=0) ** 2, active * np.nansum(rates**2, axis=0)
            ),
            "min_max_ratio": ratio(np.fmin.reduce(rates), np.fmax.reduce(rates)),
            "feedback_kbps": self._kbps(total("feedback_bytes")),
            "control_kbps": self._kbps(self._counts.network.count("control_bytes", self._windows)),
        }

    def _kbps(self, wire_bytes: Floats) -> Floats:
        return self._windows.kbps(wire_bytes)

    def _throughput(self, receiver: Receiver) -> Floats:
        return self._kbps(receiver.record.count("received_bytes", self._windows))

    def _while_active(self, flow: FlowCounts, values: Floats) -> Floats:
        """A flow that runs in no part of a window is no competitor there."""
        overlaps = [self._windows.overlap(*receiver.active) for receiver in flow.receivers]
        return np.where(np.max(overlaps, axis=0) > 0, values, np.nan)

    def _tcp_throughput(self, path: list[int]) -> Floats:
        nothing = [np.full(len(self._windows.begins), np.nan)]
        sharing = mean_where_defined([r for hops, r in self._tcp if hops & set(path)] or nothing)
        anywhere = mean_where_defined([rate for _, rate in self._tcp] or nothing)
        return np.where(np.isnan(sharing), anywhere, sharing)

    def _rate_variation(self, receiver: Receiver) -> Floats:
        received = receiver.record.count("received_bytes", self._seconds)
        spans = zip(self._windows.begins, self._windows.ends, strict=True)
        samples = [received[int(np.ceil(begin)) : int(end)] for begin, end in spans]
        return np.array([s.std() / s.mean() if len(s) > 1 and s.any() else np.nan for s in samples])


def _convergence(receiver: Receiver, begin: float, end: float) -> float:
    rate = receiver.record.rate
    settled = rate.median((begin + end) / 2, end)
    begin = max(begin, receiver.record.start)
    if settled == 0:
        return np.nan
    margin = settled * CONVERGED_WITHIN * (1 + 1e-9)
    arrival = rate.first_time_within(settled - margin, settled + margin, begin, end)
    return np.nan if arrival is None else arrival - begin


def link_rows(counts: Counts) -> Iterator[tuple[str, int, str, str, str, float]]:
    """Window, link, from, to, metric and value, for both directions of every link."""
    windows = Periods.windows(counts.plan)
    for number, (hop, record) in enumerate(zip(counts.plan.hops, counts.hops, strict=True)):
        metrics = {
            "carried_kbps": windows.kbps(record.count("sent_bytes", windows)),
            "dropped_packets": record.count("dropped_packets", windows),
        }
        for name, values in metrics.items():
            for window, value in zip(counts.plan.windows, values, strict=True):
                yield window, number // 2, hop.source, hop.target, name, float(value)
