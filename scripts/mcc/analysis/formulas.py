"""The formulas that are too long for their rows in the table of metrics."""

import numpy as np

from mcc.analysis.arrays import mean_where_defined, ratio
from mcc.analysis.measures import Aggregation, Measures
from mcc.analysis.rivals import LEAST_SHARED_TIME
from mcc.analysis.shares import equal_shares
from mcc.analysis.steps import Floats
from mcc.vocabulary import Kind

# With a row a receiver.


def loss_ratio(run: Measures) -> Floats:
    dropped = run.counts.count_drops(run.periods)
    return ratio(dropped, dropped + run.count("received_packets"))


def estimate(run: Measures, total: str, samples: str) -> Floats:
    """The mean of what a receiver traces."""
    return _if_informed(run, ratio(run.count(total), run.count(samples)))


def rtt_estimate(run: Measures) -> Floats:
    """Whichever end traces it."""
    total, samples = (
        run.count(counter) + run.counts.senders.count(counter, run.periods)[run.flow_of]
        for counter in ("rtt_seconds", "rtt_samples")
    )
    return _if_informed(run, ratio(total, samples))


def _if_informed(run: Measures, estimates: Floats) -> Floats:
    """Without packets an estimate is its first guess, or that of another receiver's path."""
    is_informed = (run.of_receivers("presence") > 0) & (run.count("received_packets") > 0)
    return np.where(is_informed, estimates, np.nan)


def representative(run: Measures) -> Floats:
    counts = run.counts
    roles = counts.receivers.count("representative_seconds", counts.windows)
    has_roles = counts.by_flow(np.add, roles, counts.windows).sum(axis=1)[run.flow_of, None] > 0
    seconds = run.of_receivers("presence") * run.periods.lengths
    return np.where(has_roles, ratio(run.count("representative_seconds"), seconds), np.nan)


def rate_variation(run: Measures) -> Floats:
    parts = run.counts.parts
    seconds = run.counts.visits.add_up((np.floor(parts.ends) - np.ceil(parts.begins)).clip(0))
    total, squares = run.count("whole_second_bytes"), run.count("whole_second_squares")
    spread = np.sqrt((seconds * squares - total**2).clip(0))
    return np.where(seconds > 1, ratio(spread, total), np.nan)


def fair_share(run: Measures) -> Floats:
    shares = equal_shares(run.counts, run.periods)
    return np.where(run.of_receivers("presence") >= 0.5, shares, np.nan)


# With a row a flow.


def flows_fair_share(run: Measures) -> Floats:
    """A single-rate session can have no more than its slowest path gives."""
    shares = run.of_receivers("fair_share_kbps")
    is_single_rate = np.array([[flow.kind is Kind.SINGLE_RATE] for flow in run.counts.flows])
    mean = run.aggregate(shares, Aggregation.MEAN)
    return np.where(is_single_rate, run.by_flow(np.fmin, shares), mean)


def flows_convergence(run: Measures) -> Floats:
    """Without the receivers that come back, a mean would stand for the few others."""
    mean = run.aggregate(run.of_receivers("convergence_s"), Aggregation.MEAN)
    return np.where(run.by_flow(np.maximum, run.counts.visit_counts) > 1, np.nan, mean)


def receiver_fairness(run: Measures) -> Floats:
    """Jain's index, where there are at least two to compare."""
    shares = run.of_receivers("present_efficiency")
    number, total, squares = (
        run.by_flow(np.add, np.nan_to_num(terms)) for terms in (shares * 0 + 1, shares, shares**2)
    )
    return np.where(number > 1, ratio(total**2, number * squares), np.nan)


def feedback_ratio(run: Measures) -> Floats:
    """All of a session's feedback over one TCP flow's, on the path where that is largest."""
    counts = run.counts
    sent = run.by_flow(np.add, counts.receivers.reception("member_feedback_bytes"))
    rates = ratio(sent, counts.flow_seconds)
    theirs = np.where(counts.member_seconds > 0, run.rivals.mean(rates[run.flow_of]), np.nan)
    return ratio(rates, run.by_flow(np.fmin, theirs))


def total_feedback(run: Measures) -> Floats:
    counts = run.counts
    is_known = np.full(len(counts.flows), counts.where(lambda k: k is Kind.SINGLE_RATE).any())
    is_known[np.delete(counts.flow_of, counts.receivers.sample)] = False
    sent = run.by_flow(np.add, run.periods.kbps(run.count("feedback_bytes")))
    return np.where(is_known[:, None], sent, np.nan)


# With one row, for the congestion-controlled flows together.


def add_flows(run: Measures, rows: Floats) -> Floats:
    return np.asarray(rows[run.counts.is_controlled].sum(axis=0, keepdims=True))


def add_receivers(run: Measures, rows: Floats) -> Floats:
    return np.asarray(rows[run.counts.is_controlled[run.flow_of]].sum(axis=0, keepdims=True))


def total_throughput(run: Measures) -> Floats:
    is_present = run.of_flows("presence") > 0
    return add_flows(run, np.where(is_present, run.of_flows("throughput_kbps"), 0))


def pooled_loss(run: Measures) -> Floats:
    dropped = add_receivers(run, run.counts.count_drops(run.periods))
    return ratio(dropped, dropped + add_receivers(run, run.count("received_packets")))


def jain_index(run: Measures) -> Floats:
    rates = _rates_side_by_side(run)
    return ratio(mean_where_defined(rates) ** 2, mean_where_defined(rates**2))


def min_max_ratio(run: Measures) -> Floats:
    rates = _rates_side_by_side(run)
    return ratio(np.fmin.reduce(rates), np.fmax.reduce(rates))[None]


def _rates_side_by_side(run: Measures) -> Floats:
    """Of the controlled flows that run in each window, over the time in which all of these run."""
    counts, seconds = run.counts, run.counts.seconds
    controlled = counts.is_controlled
    begins = run.by_flow(np.fmin, counts.memberships.begins)[controlled]
    ends = run.by_flow(np.fmax, counts.memberships.ends)[controlled]
    has_gaps = counts.flow_seconds[controlled] < ends - begins - 1e-9
    rates: Floats = run.of_flows("present_kbps")[controlled]
    for window, runs in enumerate(~np.isnan(begins.T)):
        spans = set(zip(begins[runs, window], ends[runs, window], strict=True))
        if runs.sum() < min(2, len(runs)):  # one that is left of several is not fair to the others
            rates[:, window] = np.nan
        elif len(spans) > 1 or (runs.sum() > 1 and has_gaps[:, window].any()):
            each_second = counts.flows_kbps_each_second[controlled][runs]
            is_shared = ~np.isnan(each_second).any(axis=0)
            is_shared &= seconds.begins >= counts.windows.begins[window]
            is_shared &= seconds.ends <= counts.windows.ends[window]
            is_shared &= is_shared.sum() >= LEAST_SHARED_TIME * counts.windows.lengths[window]
            rates[runs, window] = mean_where_defined(each_second[:, is_shared].T)[0]
    return rates
