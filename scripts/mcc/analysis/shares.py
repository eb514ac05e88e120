"""What each receiver's path offers to its flow, beside the other streams.

A stream is a multicast session, or one connection of a TCP flow.
"""

from collections.abc import Iterable
from functools import reduce

import numpy as np

from mcc.analysis.arrays import ratio
from mcc.analysis.counts import Counts
from mcc.analysis.periods import Indices, Periods
from mcc.analysis.steps import Floats


def equal_shares(counts: Counts, periods: Periods) -> Floats:
    """On the tightest link: what is free over the number of streams that use it in the period."""
    rows = counts.rows_in(periods)

    def find(paths: Indices, part: Periods) -> Floats:
        hops = np.unique(paths[rows])
        sharers = (
            _count_present(counts, paths, part)[hops]
            if part.are_windows
            else _count_sharers(counts, paths, hops)
        )
        shares = ratio(counts.capacity.free_kbps(hops, part), sharers)
        return _least(
            shares[np.searchsorted(hops, own)] * counts.capacity.gains(own, counts.is_unicast[rows])
            for own in paths[rows].T
        )

    return counts.routes.mean(periods, find)


def attainable_kbps(counts: Counts) -> Floats:
    """In the second half of each window: an equal share, or all that the others leave if more."""
    windows, late = counts.windows, counts.late_kbps()

    def find(paths: Indices, part: Periods) -> Floats:
        own = late * np.sign(counts.presence(part))
        gains = np.stack(
            [counts.capacity.gains(hops, counts.is_unicast) for hops in paths.T], axis=1
        )
        loads, sharers = (
            _add_by_hop(counts, paths, own[:, None] / gains),
            _count_present(counts, paths, part),
        )
        free = counts.capacity.free_kbps(np.arange(len(loads)), part)
        shares, unused = ratio(free, sharers), free - loads
        return _least(
            np.fmax(shares[hops] * gain, unused[hops] * gain + own)
            for hops, gain in zip(paths.T, gains.swapaxes(0, 1), strict=True)
        )

    return counts.routes.mean(Periods(True, windows.ends - windows.lengths / 2, windows.ends), find)


def _least(along_paths: Iterable[Floats]) -> Floats:
    return np.asarray(reduce(np.minimum, along_paths))


def _count_present(counts: Counts, paths: Indices, periods: Periods) -> Floats:
    """For each hop, the streams that seek a share of it."""
    is_there = np.sign(counts.presence(periods))
    return _add_by_hop(
        counts, paths, (is_there * counts.seeks_share[counts.flow_of, None])[:, None]
    )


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


def _count_sharers(counts: Counts, paths: Indices, hops: Indices) -> Floats:
    """For each of the hops and each second, the streams that seek a share for half of that."""
    seconds = len(counts.seconds.begins)
    visits = counts.visits
    paths, flows = paths[visits.owner], counts.flow_of[visits.owner]
    visit, place = np.nonzero(np.isin(paths, hops) & counts.seeks_share[flows, None])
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
