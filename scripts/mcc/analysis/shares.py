"""What each receiver's path offers to its flow, beside the other streams.

A stream is a multicast session, or one connection of a TCP flow.
"""

from collections.abc import Iterable
from functools import reduce

import numpy as np

from mcc.analysis.arrays import ratio
from mcc.analysis.counts import Counts
from mcc.analysis.periods import Flags, Indices, Periods
from mcc.analysis.routes import Leg
from mcc.analysis.steps import Floats


def equal_shares(counts: Counts, periods: Periods) -> Floats:
    """On the tightest link: what is free over the number of streams that use it in the period."""
    rows = counts.rows_in(periods)

    def find(leg: Leg, part: Periods) -> Floats:
        hops = np.unique(leg.paths[rows])
        sharers = (
            _count_present(counts, leg, part)[hops]
            if part.are_windows
            else _count_sharers(counts, leg, hops)
        )
        shares = counts.capacity.free_kbps(hops, part) / np.maximum(sharers, 1)
        return _least(
            shares[np.searchsorted(hops, own)] * counts.yields(own, rows)
            for own in leg.paths[rows].T
        )

    return counts.routes.mean(periods, find)


def attainable_kbps(counts: Counts) -> Floats:
    """In the second half of each window: an equal share, or all that the others leave if more."""
    windows, late = counts.windows, counts.late_kbps()

    def find(leg: Leg, part: Periods) -> Floats:
        own = late * np.sign(counts.presence(part))
        yields = [counts.yields(hops, slice(None)) for hops in leg.paths.T]
        loads = _add_by_hop(counts, leg.paths, own[:, None] / np.stack(yields, axis=1))
        free = counts.capacity.free_kbps(np.arange(len(loads)), part)
        shares, unused = ratio(free, _count_present(counts, leg, part)), free - loads
        return _least(
            np.fmax(shares[hops] * each, unused[hops] * each + own)
            for hops, each in zip(leg.paths.T, yields, strict=True)
        )

    return counts.routes.mean(Periods(True, windows.ends - windows.lengths / 2, windows.ends), find)


def _least(along_paths: Iterable[Floats]) -> Floats:
    return np.asarray(reduce(np.minimum, along_paths))


def _seek_shares(counts: Counts, leg: Leg) -> Flags:
    """For each receiver. One that is cut off takes nothing from the others."""
    return np.asarray(counts.seeks_share[counts.flow_of] & leg.is_up)


def _count_present(counts: Counts, leg: Leg, periods: Periods) -> Floats:
    """For each hop, the streams that seek a share of it."""
    seeking = np.sign(counts.presence(periods)) * _seek_shares(counts, leg)[:, None]
    return _add_by_hop(counts, leg.paths, seeking[:, None])


def _add_by_hop(counts: Counts, paths: Indices, values: Floats) -> Floats:
    """Over the controlled streams, each of which counts with its largest value behind the hop.

    `values` has axes for the receivers, the hops of their paths and the periods.
    """
    hops = len(counts.plan.hops)
    values = np.nan_to_num(values) * counts.is_controlled[counts.flow_of, None, None]
    pairs, places = np.unique(counts.stream_of[:, None] * hops + paths, return_inverse=True)
    largest = np.zeros((len(pairs), values.shape[-1]))
    np.maximum.at(largest, places.reshape(paths.shape), values)
    sums = np.zeros((hops, values.shape[-1]))
    np.add.at(sums, pairs % hops, largest)
    return sums


def _count_sharers(counts: Counts, leg: Leg, hops: Indices) -> Floats:
    """For each of the hops and each second, the streams that seek a share for half of that."""
    seconds = len(counts.seconds.begins)
    visits = counts.visits
    paths = leg.paths[visits.owner]
    visit, place = np.nonzero(np.isin(paths, hops) & _seek_shares(counts, leg)[visits.owner, None])
    rows = np.searchsorted(hops, paths[visit, place])
    first = np.ceil(visits.begins[visit] - 0.5).clip(0, seconds).astype(np.intp)
    after = np.floor(visits.ends[visit] + 0.5).clip(first, seconds).astype(np.intp)
    # A stream counts once on a hop. So lay each pair of them out on a time line of its own, where a
    # visit adds only the time that no earlier one covers.
    shift = (counts.stream_of[visits.owner[visit]] * len(hops) + rows) * (seconds + 1)
    order = np.argsort(shift + first)
    rows, first, after, shift = rows[order], first[order], after[order], shift[order]
    covered = np.maximum.accumulate(np.append(0, shift + after))[:-1] - shift
    changes = np.zeros((len(hops), seconds + 1))
    np.add.at(changes, (rows, np.maximum(first, covered)), 1)
    np.add.at(changes, (rows, np.maximum(after, covered)), -1)
    return np.cumsum(changes[:, :-1], axis=1)
