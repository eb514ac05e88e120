"""The formulas that are too long for their rows in the table of metrics."""

import numpy as np

from mcc.analysis.arrays import mean_where_defined, ratio
from mcc.analysis.convergence import cannot_settle
from mcc.analysis.measures import Aggregation, Measures
from mcc.analysis.rivals import LEAST_SHARED_TIME
from mcc.analysis.shares import equal_shares
from mcc.analysis.steps import Floats
from mcc.vocabulary import COMMAND_FLOW, Kind

# With a row a receiver.


def loss_ratio(run: Measures) -> Floats:
    dropped = run.counts.count_drops(run.periods)
    return ratio(dropped, dropped + run.count("received_packets"))


def estimate(run: Measures, total: str, samples: str) -> Floats:
    """The mean of what a receiver traces."""
    return _if_informed(run, ratio(run.count(total), run.count(samples)))


def rtt_estimate(run: Measures) -> Floats:
    """Whichever end traces it. Of several connections, each has its own."""
    counts = run.counts
    is_shared = [[flow.streams == 1] for flow in counts.flows]
    total, samples = (
        run.count(counter) + (counts.senders.count(counter, run.periods) * is_shared)[run.flow_of]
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
    shares = ratio(run.count("representative_seconds"), seconds)
    return counts.if_told(np.where(has_roles, shares, np.nan), run.periods)


def rate_variation(run: Measures) -> Floats:
    parts = run.counts.parts
    seconds = run.counts.visits.add_up((np.floor(parts.ends) - np.ceil(parts.begins)).clip(0))
    total, squares = run.count("whole_second_bytes"), run.count("whole_second_squares")
    spread = np.sqrt((seconds * squares - total**2).clip(0))
    return np.where(seconds > 1, ratio(spread, total), np.nan)


def fair_share(run: Measures) -> Floats:
    shares = equal_shares(run.counts, run.periods)
    has_share = (run.of_receivers("presence") >= 0.5) & run.counts.seeks_share[run.flow_of, None]
    return np.where(has_share, shares, np.nan)


def transfer_time(run: Measures) -> Floats:
    return ratio(run.counts.of_web("seconds", run.periods), run.counts.of_web("ended", run.periods))


# With a row a flow.


def flows_fair_share(run: Measures) -> Floats:
    """A single-rate session can have no more than its slowest path gives."""
    shares = run.of_receivers("fair_share_kbps")
    is_single_rate = np.array(
        [[f.kind is Kind.SINGLE_RATE and f.protocol != COMMAND_FLOW] for f in run.counts.plan.flows]
    )
    mean = run.aggregate(shares, Aggregation.MEAN)
    is_split = run.by_flow(np.fmax, run.counts.off_group(run.periods)) > 0.5
    return np.where(is_single_rate & ~is_split, run.by_flow(np.fmin, shares), mean)


def flows_convergence(run: Measures) -> Floats:
    """Without the receivers that come back or finish, a mean would stand for the few others."""
    mean = run.aggregate(run.of_receivers("convergence_s"), Aggregation.MEAN)
    is_left_out = run.counts.by_flow(np.logical_or, cannot_settle(run.counts), run.periods)
    return np.where(is_left_out, np.nan, mean)


def flows_transfer_time(run: Measures) -> Floats:
    ended = run.counts.of_web("ended", run.periods)
    return run.counts.mean_by_flow(run.of_receivers("transfer_s"), ended, run.periods)


def carried(run: Measures, counter: str) -> Floats:
    """Of the senders' packets. Some of a program's links do not tell what they send."""
    counts = run.counts
    is_counted = np.array([counts.plan.links[hop.link].is_counted for hop in counts.plan.hops])
    hops = counts.routes.first[:, : 1 if counter == "own_link_bytes" else None]
    is_known = counts.by_flow(np.logical_and, is_counted[hops], counts.windows).all(axis=1)
    kbps = run.periods.kbps(counts.senders.count(counter, run.periods))
    return np.where(is_known.reshape(-1, 1), kbps, np.nan)


def receiver_fairness(run: Measures) -> Floats:
    """Jain's index, where there are at least two to compare."""
    seeks_share = run.counts.seeks_share[run.flow_of, None]
    shares = np.where(seeks_share, run.of_receivers("present_efficiency"), np.nan)
    number, total, squares = (
        run.by_flow(np.add, np.nan_to_num(terms)) for terms in (shares * 0 + 1, shares, shares**2)
    )
    return np.where(number > 1, ratio(total**2, number * squares), np.nan)


def feedback_ratio(run: Measures) -> Floats:
    """All of a session's feedback over one TCP connection's, on the path where that is largest."""
    counts = run.counts
    sent = counts.receivers.reception("member_feedback_bytes")
    theirs = run.rivals.mean(ratio(sent, counts.member_seconds))
    theirs = np.where(counts.member_seconds > 0, theirs, np.nan)
    rates = ratio(run.by_flow(np.add, sent), counts.flow_seconds)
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


def add_streams(run: Measures, means: Floats) -> Floats:
    """A session's mean counts once, and a TCP flow's once for each of its connections."""
    return add_flows(run, means * [[flow.streams] for flow in run.counts.flows])


def add_receivers(run: Measures, rows: Floats) -> Floats:
    return np.asarray(rows[run.counts.is_controlled[run.flow_of]].sum(axis=0, keepdims=True))


def total_throughput(run: Measures) -> Floats:
    is_present = run.of_flows("presence") > 0
    return add_streams(run, np.where(is_present, run.of_flows("throughput_kbps"), 0))


def total_efficiency(run: Measures) -> Floats:
    """A stream that a failure cuts off throughout has none, and adds nothing."""
    counts = run.counts
    means, each = run.of_flows("efficiency"), np.nan_to_num(run.of_receivers("efficiency"))
    is_reached = run.by_flow(np.maximum, counts.uptime(run.periods)) > 0
    is_sum = np.array([[flow.streams > 1] for flow in counts.flows]) & ~np.isnan(means)
    of_flows = np.where(is_sum, run.by_flow(np.add, each), means)
    total = add_flows(run, np.where(is_reached, of_flows, 0))
    return np.where(add_flows(run, is_reached.astype(np.float64)) > 0, total, np.nan)


def pooled_loss(run: Measures) -> Floats:
    dropped = add_receivers(run, run.counts.count_drops(run.periods))
    return ratio(dropped, dropped + add_receivers(run, run.count("received_packets")))


def jain_index(run: Measures) -> Floats:
    rates = _rates_side_by_side(run)
    return ratio(mean_where_defined(rates) ** 2, mean_where_defined(rates**2))


def min_max_ratio(run: Measures) -> Floats:
    rates = _rates_side_by_side(run)
    return ratio(np.fmin.reduce(rates, initial=np.nan), np.fmax.reduce(rates, initial=np.nan))[None]


def _rates_side_by_side(run: Measures) -> Floats:
    """Of the flows that seek a share in each window, over the time in which all of these run."""
    counts, seconds = run.counts, run.counts.seconds
    controlled = counts.seeks_share
    begins = run.by_flow(np.fmin, counts.memberships.begins)[controlled]
    ends = run.by_flow(np.fmax, counts.memberships.ends)[controlled]
    has_gaps = counts.flow_seconds[controlled] < ends - begins - 1e-9
    uptimes = counts.uptime(counts.windows)
    has_gaps |= run.by_flow(np.minimum, uptimes)[controlled] < 1
    is_cut_off = run.by_flow(np.maximum, uptimes)[controlled] == 0
    begins[is_cut_off] = np.nan
    rates: Floats = np.where(is_cut_off, np.nan, run.of_flows("present_kbps")[controlled])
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
