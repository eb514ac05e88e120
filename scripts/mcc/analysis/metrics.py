"""Every metric of one run, for each window. docs/results.md defines them."""

from collections.abc import Iterator

import numpy as np

from mcc.analysis.convergence import convergence
from mcc.analysis.counts import Counts
from mcc.analysis.formulas import (
    LEAST_SHARED_TIME,
    Measured,
    Metrics,
    count_metrics,
    mean_by_flow,
    mean_where_defined,
    of_flows,
    pick,
    ratio,
)
from mcc.analysis.rivals import Rivals
from mcc.analysis.steps import Floats
from mcc.vocabulary import ALL


def measure_windows(counts: Counts, rivals: Rivals) -> Iterator[Measured]:
    each = _of_receivers(counts, rivals)
    own = of_flows(counts, counts.windows, each) | {
        "receiver_fairness": _receiver_fairness(counts, each["present_efficiency"]),
        "feedback_ratio": _feedback_ratio(counts, rivals),
        "control_kbps": counts.windows.kbps(counts.senders.count("control_bytes", counts.windows)),
    }
    for index, (name, kind, rows, _) in enumerate(counts.flows):
        yield Measured(name, [None], pick(own, kind, slice(index, index + 1)))
        yield Measured(name, list(range(rows.stop - rows.start)), pick(each, kind, rows))
    if any(flow.kind.is_controlled for flow in counts.flows):
        yield Measured(ALL, [None], _of_all(counts, own))


def _of_receivers(counts: Counts, rivals: Rivals) -> Metrics:
    windows, memberships, receivers = counts.windows, counts.memberships, counts.receivers
    metrics = count_metrics(counts, windows)
    free, free_while_present = (
        counts.capacity.tightest_kbps(counts.paths, periods) for periods in (windows, memberships)
    )
    packets = receivers.count("received_packets", windows)
    slow_delay = 1000 * receivers.metric("delay_p95_seconds")
    return metrics | {
        "packets": packets,
        "delay_p95_ms": np.where(packets > 0, slow_delay, np.nan),
        "rate_cov": _rate_variation(counts),
        "feedback_kbps": memberships.kbps(receivers.reception("member_feedback_bytes")),
        "efficiency": ratio(metrics["throughput_kbps"], free),
        "present_efficiency": ratio(metrics["present_kbps"], free_while_present),
        "convergence_s": convergence(counts, free_while_present),
        "tcp_ratio": rivals.tcp_ratio(),
        "catch_up_s": rivals.catch_up(),
    }


def _of_all(counts: Counts, flows: Metrics) -> Metrics:
    windows = counts.windows
    controlled = np.array([flow.kind.is_controlled for flow in counts.flows])

    def total(values: Floats) -> Floats:
        return np.asarray(values[controlled[counts.flow_of]].sum(axis=0, keepdims=True))

    dropped = total(counts.count_drops(windows))
    received = total(counts.receivers.count("received_packets", windows))
    throughput = np.where(flows["presence"] > 0, flows["throughput_kbps"], 0)
    shares = _rates_side_by_side(counts, flows["present_kbps"])
    # One flow that is left of several is not fair to the others.
    shares[:, np.sum(~np.isnan(shares), axis=0) < min(2, len(shares))] = np.nan
    return {
        "throughput_kbps": throughput[controlled].sum(axis=0)[None],
        "loss_ratio": ratio(dropped, dropped + received),
        "efficiency": flows["efficiency"][controlled].sum(axis=0)[None],
        "jain_index": ratio(mean_where_defined(shares) ** 2, mean_where_defined(shares**2)),
        "min_max_ratio": ratio(np.fmin.reduce(shares), np.fmax.reduce(shares))[None],
        "feedback_kbps": windows.kbps(total(counts.receivers.count("feedback_bytes", windows))),
        "control_kbps": windows.kbps(counts.network.count("control_bytes", windows)),
    }


def _rates_side_by_side(counts: Counts, present_kbps: Floats) -> Floats:
    """Of the controlled flows that run in each window, over the time in which all of these run."""
    controlled = [flow.kind.is_controlled for flow in counts.flows]
    begins, ends = (edges[controlled] for edges in _span_flows(counts))
    rates = present_kbps[controlled]
    seconds = counts.seconds
    each_second = mean_by_flow(counts, seconds, counts.present_kbps(seconds), np.ones(1))[
        controlled
    ]
    for window, runs in enumerate(~np.isnan(begins.T)):
        if len(set(zip(begins[runs, window], ends[runs, window], strict=True))) > 1:
            is_shared = ~np.isnan(each_second[runs]).any(axis=0)
            is_shared &= seconds.begins >= counts.windows.begins[window]
            is_shared &= seconds.ends <= counts.windows.ends[window]
            is_shared &= is_shared.sum() >= LEAST_SHARED_TIME * counts.windows.lengths[window]
            rates[runs, window] = mean_where_defined(each_second[runs][:, is_shared].T)[0]
    return rates


def _span_flows(counts: Counts) -> tuple[Floats, Floats]:
    """For each flow and window, when its first member comes and its last one goes."""
    return (
        counts.by_flow(np.fmin, counts.memberships.begins, counts.windows),
        counts.by_flow(np.fmax, counts.memberships.ends, counts.windows),
    )


def _receiver_fairness(counts: Counts, shares: Floats) -> Floats:
    """Jain's index, where there are at least two to compare."""
    number, total, squares = (
        counts.by_flow(np.add, np.nan_to_num(terms), counts.windows)
        for terms in (shares * 0 + 1, shares, shares**2)
    )
    return np.where(number > 1, ratio(total**2, number * squares), np.nan)


def _feedback_ratio(counts: Counts, rivals: Rivals) -> Floats:
    """All of a session's feedback over one TCP flow's, on the path where that is largest."""
    begins, ends = _span_flows(counts)
    sent = counts.receivers.reception("member_feedback_bytes")
    rates = counts.by_flow(np.add, sent, counts.windows) / (ends - begins)
    theirs = np.where(
        np.isnan(counts.memberships.begins), np.nan, rivals.mean(rates[counts.flow_of])
    )
    return ratio(rates, counts.by_flow(np.fmin, theirs, counts.windows))


def _rate_variation(counts: Counts) -> Floats:
    seconds = np.floor(counts.memberships.ends) - np.ceil(counts.memberships.begins)
    total = counts.receivers.count("whole_second_bytes", counts.windows)
    squares = counts.receivers.count("whole_second_squares", counts.windows)
    spread = np.sqrt((seconds * squares - total**2).clip(0))
    return np.where(seconds > 1, ratio(spread, total), np.nan)


def measure_links(counts: Counts) -> Metrics:
    """With one row a hop."""
    is_counted = np.array([counts.plan.links[hop.link].is_counted for hop in counts.plan.hops])
    sent, dropped = (
        np.where(is_counted[:, None], counts.hops.count(counter, counts.windows), np.nan)
        for counter in ("sent_bytes", "dropped_packets")
    )
    return {"carried_kbps": counts.windows.kbps(sent), "dropped_packets": dropped}
