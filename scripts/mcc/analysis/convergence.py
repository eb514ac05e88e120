"""How long a rate takes to settle."""

import numpy as np

from mcc.analysis.counts import TINY_SHARE, Counts
from mcc.analysis.periods import Flags, Periods
from mcc.analysis.records import Stays
from mcc.analysis.steps import Floats, Steps
from mcc.vocabulary import Kind

CONVERGED_WITHIN = 0.1 * (1 + 1e-9)


def cannot_settle(counts: Counts) -> Flags:
    """Several visits have no one beginning, and one that a file ends has no second half.

    The sender's rate says nothing of a receiver that it serves by unicast.
    """
    return np.asarray((counts.visit_counts > 1) | counts.is_cut_short | counts.is_off_group)


def convergence(counts: Counts) -> Floats:
    """Until a member's subscribed rate, or else the sender's, first comes near its later median."""
    _, begins, ends = counts.memberships
    is_one = ~cannot_settle(counts)
    memberships = Periods(True, np.where(is_one, begins, np.nan), np.where(is_one, ends, np.nan))
    settled, arrivals = _settle_at_level(counts.receivers.stays, memberships)
    for index, flow in enumerate(counts.flows):
        if flow.kind is Kind.SINGLE_RATE:
            settled[flow.rows], arrivals[flow.rows] = _settle_at_rate(
                counts.senders.steps("rate", index),
                memberships.begins[flow.rows],
                memberships.ends[flow.rows],
            )
    # A protocol that hears nothing sits still, and that is no convergence.
    late, free = counts.late_kbps(), counts.free_while_present
    has_no_path = counts.is_next_to_nothing(late, np.where(free > 0, free, np.inf))
    has_no_path |= late < TINY_SHARE * settled / 1000
    return np.where(has_no_path, np.nan, (arrivals - memberships.begins).clip(0))


def _settle_at_rate(rate: Steps, begins: Floats, ends: Floats) -> tuple[Floats, Floats]:
    found: dict[tuple[float, float], tuple[float, float]] = {}
    spans = list(
        zip(*(np.nan_to_num(edges).ravel().tolist() for edges in (begins, ends)), strict=True)
    )
    for begin, end in set(spans):
        settled = rate.median((begin + end) / 2, end) if begin < end else 0
        low, high = settled * (1 - CONVERGED_WITHIN), settled * (1 + CONVERGED_WITHIN)
        found[begin, end] = (
            settled,
            rate.first_time_within(low, high, begin, end) if settled else np.nan,
        )
    settled_rates, arrivals = np.array([found[span] for span in spans]).T
    return settled_rates.reshape(begins.shape), arrivals.reshape(begins.shape)


def _settle_at_level(stays: Stays, memberships: Periods) -> tuple[Floats, Floats]:
    shape = memberships.begins.shape
    order = np.lexsort((-stays.rate, stays.window, stays.owner))
    stays = Stays._make(column[order] for column in stays)
    cell = stays.owner * shape[1] + stays.window
    # The median is the lowest rate above which less than half of the second half is spent.
    above = np.cumsum(stays.late) - stays.late
    above -= above[np.searchsorted(cell, cell)]
    quarter = memberships.lengths.ravel()[cell] / 4
    is_median = (above <= quarter) & (quarter < above + stays.late)
    settled = np.full(memberships.begins.size, np.nan)
    settled[cell[is_median]] = stays.rate[is_median]

    is_near = np.abs(stays.rate - settled[cell]) <= CONVERGED_WITHIN * settled[cell]
    arrivals = np.full(memberships.begins.size, np.nan)
    np.fmin.at(arrivals, cell[is_near], stays.first[is_near])
    return settled.reshape(shape), arrivals.reshape(shape)
