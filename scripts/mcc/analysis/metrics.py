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
FAIR_WITHIN = 1.19  # Önal's thesis, equations 4 and 5


class Measured(NamedTuple):
    flow: str
    receiver: int | None
    metrics: Metrics


def ratio(top: Floats, bottom: Floats) -> Floats:
    return top / np.where(bottom > 0, bottom, np.nan)


def mean_where_defined(rows: list[Floats]) -> Floats:
    return ratio(np.nansum(rows, axis=0), np.sum(~np.isnan(rows), axis=0, dtype=np.float64))


def mean_of_metrics(members: list[Metrics]) -> Metrics:
    """But the TCP ratio of several is the largest: that is the one that does harm."""
    columns = {name: [each[name] for each in members] for name in members[0]}
    return {
        name: np.fmax.reduce(rows) if name.endswith("tcp_ratio") else mean_where_defined(rows)
        for name, rows in columns.items()
    }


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


def running_kbps(receiver: Receiver, seconds: Periods) -> Floats:
    """The mean throughput from time 0 to the end of each second."""
    received = receiver.record.count("received_bytes", seconds)
    return np.cumsum(seconds.kbps(received)) / seconds.ends


def running_tcp_ratio(counts: Counts, receiver: Receiver, seconds: Periods) -> Floats:
    sharing, anywhere = counts.tcp_rivals(receiver)
    rivals = [running_kbps(end, seconds) for end in sharing or anywhere]
    tcp = mean_where_defined(rivals or [np.zeros(len(seconds.ends))])
    return ratio(running_kbps(receiver, seconds), tcp)


class WindowMetrics:
    def __init__(self, counts: Counts) -> None:
        self._counts = counts
        self._windows = Periods.windows(counts.plan)
        self._seconds = Periods.seconds(counts.plan)
        self._free = counts.free_kbps(self._windows)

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
            sharing, anywhere = map(self._mean_throughput, self._counts.tcp_rivals(receiver))
            metrics["tcp_ratio"] = ratio(throughput, np.where(np.isnan(sharing), anywhere, sharing))
        if receiver.kind is Kind.SINGLE_RATE:
            metrics["catch_up_s"] = self._catch_up(receiver)
        return metrics

    def _of_all(self, flows: list[tuple[FlowCounts, Metrics]]) -> Metrics:
        def total(counter: str) -> Floats:
            receivers = [receiver.record for flow, _ in flows for receiver in flow.receivers]
            return np.asarray(np.sum([r.count(counter, self._windows) for r in receivers], axis=0))

        rates = np.array(
            [self._while_active(f.receivers, own["throughput_kbps"]) for f, own in flows]
        )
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

    def _while_active(self, receivers: list[Receiver], values: Floats) -> Floats:
        """A flow that runs in no part of a window is no competitor there."""
        overlaps = [self._windows.overlap(*receiver.active) for receiver in receivers]
        return np.where(np.max(overlaps, axis=0) > 0, values, np.nan)

    def _mean_throughput(self, ends: list[Receiver]) -> Floats:
        rates = [
            self._while_active([end], self._kbps(end.record.count("received_bytes", self._windows)))
            for end in ends
        ]
        return mean_where_defined(rates or [np.full(len(self._windows.begins), np.nan)])

    def _catch_up(self, receiver: Receiver) -> Floats:
        """From time 0 until TCP's running mean stays under 1.19 times its own, for each window."""
        is_level = running_tcp_ratio(self._counts, receiver, self._seconds) * FAIR_WITHIN > 1
        behind = np.append(0, np.flatnonzero(~is_level) + 1)
        ends = np.floor(self._windows.ends)
        last_behind = behind[np.searchsorted(behind, ends, side="right") - 1]
        return np.where(last_behind < ends, last_behind + 1, np.nan)

    def _rate_variation(self, receiver: Receiver) -> Floats:
        received = receiver.record.count("received_bytes", self._seconds)
        spans = zip(self._windows.begins, self._windows.ends, strict=True)
        samples = [received[int(np.ceil(begin)) : int(end)] for begin, end in spans]
        return np.array([s.std() / s.mean() if len(s) > 1 and s.any() else np.nan for s in samples])


def _convergence(receiver: Receiver, begin: float, end: float) -> float:
    rate = receiver.rate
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
