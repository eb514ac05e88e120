"""What the metrics of windows and of seconds have in common.

A metric is an array with one row a receiver and one column a period, and NaN where it is undefined.
"""

from typing import NamedTuple

import numpy as np

from mcc.analysis.counts import Counts
from mcc.analysis.records import Flags, Indices, Periods
from mcc.analysis.steps import Floats
from mcc.vocabulary import METRICS, Kind

Metrics = dict[str, Floats]

# The flow's row gives each receiver the weight of its presence.
WEIGHED = ("present_kbps", "present_efficiency", "feedback_kbps", "representative")
# Flows that run together for less of the time would be judged by a moment.
LEAST_SHARED_TIME = 0.1
TRICKLE = 2  # packets a second
TINY_SHARE = 0.1


class Measured(NamedTuple):
    flow: str
    receivers: list[int | None]  # of the rows; None for the flow's own
    metrics: Metrics


def ratio(top: Floats, bottom: Floats) -> Floats:
    return top / np.where(bottom > 0, bottom, np.nan)


def mean_where_defined(rows: Floats) -> Floats:
    defined = np.sum(~np.isnan(rows), axis=0)
    return ratio(np.nansum(rows, axis=0), defined)[None]


def mean_by_flow(counts: Counts, periods: Periods, values: Floats, weights: Floats) -> Floats:
    weights = np.where(np.isnan(values), 0, weights)
    total = counts.by_flow(np.add, np.nan_to_num(values) * weights, periods)
    return ratio(total, counts.by_flow(np.add, weights, periods))


def of_flows(counts: Counts, periods: Periods, metrics: Metrics) -> Metrics:
    """The means over each flow's receivers, but the largest TCP ratio: that one does the harm."""
    presence = metrics["presence"]
    # The largest of many short visits would measure only their noise.
    stays_long = (
        2 * presence
        >= counts.by_flow(np.maximum, presence, periods)[counts.flow_of[counts.rows_in(periods)]]
    )
    return {
        name: counts.by_flow(np.fmax, np.where(stays_long, rows, np.nan), periods)
        if name.endswith("tcp_ratio")
        else mean_by_flow(counts, periods, rows, presence if name in WEIGHED else np.ones(1))
        for name, rows in metrics.items()
    }


def pick(metrics: Metrics, kind: Kind, rows: slice | Indices) -> Metrics:
    """Some rows of the metrics that a flow of that kind has."""
    return {
        name: values[rows]
        for name, values in metrics.items()
        if name not in METRICS or kind in METRICS[name].kinds
    }


def is_next_to_nothing(counts: Counts, kbps: Floats, due_kbps: Floats) -> Flags:
    """A trickle of packets, where the path is not so slow or so crowded that it allows no more."""
    is_trickle = kbps * 1000 / 8 < TRICKLE * counts.packet_sizes
    return np.asarray(is_trickle & (kbps < TINY_SHARE * due_kbps))


def count_metrics(counts: Counts, periods: Periods) -> Metrics:
    """The metrics that make sense for a second as for a window."""
    flows = counts.flow_of[counts.rows_in(periods)]

    def count(counter: str) -> Floats:
        return counts.receivers.count(counter, periods)

    def at_either_end(counter: str) -> Floats:
        return count(counter) + counts.senders.count(counter, periods)[flows]

    packets, dropped = count("received_packets"), counts.count_drops(periods)
    presence = counts.presence(periods)
    estimates = {
        "srtt_s": ratio(at_either_end("rtt_seconds"), at_either_end("rtt_samples")),
        "pair_estimate_kbps": ratio(count("bandwidth_sum"), count("bandwidth_samples")) / 1000,
        "loss_estimate": ratio(count("loss_estimate_sum"), count("loss_estimate_samples")),
    }
    # Without packets an estimate is its first guess, or that of another receiver's path.
    is_informed = (presence > 0) & (packets > 0)
    roles = counts.receivers.count("representative_seconds", counts.windows)
    has_roles = counts.by_flow(np.add, roles, counts.windows).sum(axis=1)[flows, None] > 0
    role = ratio(count("representative_seconds"), presence * periods.lengths)
    return {
        "throughput_kbps": counts.throughput(periods),
        "presence": presence,
        "present_kbps": counts.present_kbps(periods),
        "loss_ratio": ratio(dropped, dropped + packets),
        "delay_ms": 1000 * ratio(count("delay_seconds"), packets),
        **{name: np.where(is_informed, each, np.nan) for name, each in estimates.items()},
        "level": counts.receivers.mean_level(periods),
        "representative": np.where(has_roles, role, np.nan),
    }
