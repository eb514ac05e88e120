"""What the links can carry, and what unresponsive traffic leaves of that."""

from collections import defaultdict
from functools import reduce

import numpy as np

from mcc.analysis.hops import DrawnHops, find_survival, find_uptime
from mcc.analysis.periods import Flags, Indices, Periods
from mcc.analysis.steps import Floats, Steps
from mcc.scenario.plan import Hop

LEAST_FREE_SHARE = 0.05  # with less, cross traffic fills a link, and a share of the rest is noise
OUTAGE_BELOW = 0.001  # of a link's highest rate


class Capacity:
    def __init__(self, drawn: DrawnHops, cross_traffic: list[tuple[list[Hop], Steps]]) -> None:
        """`cross_traffic` has each path of an unresponsive flow, and what it offers there."""
        self._drawn = drawn
        self._loads: dict[int, list[Steps]] = defaultdict(list)
        for path, offered in cross_traffic:
            for hop in path:
                gain = drawn.unicast_gains[hop.number]
                offered = offered.combined(drawn.rate(hop).scaled(gain), np.minimum)
                self._loads[hop.number].append(offered.scaled(1 / gain))
                offered = offered.combined(find_survival(hop), np.multiply)
        self._varies = np.zeros(len(drawn.hops), bool)
        self._varies[[*drawn.vary, *self._loads]] = True

    def free_kbps(self, hops: Indices, periods: Periods) -> Floats:
        """A row for each of the numbered hops. `periods` may have a row for each of them too."""
        shape = (len(hops), periods.begins.shape[-1])
        begins, ends = np.broadcast_to(periods.begins, shape), np.broadcast_to(periods.ends, shape)
        free = np.where(np.isnan(begins), np.nan, self._drawn.first_rates[hops, None])
        varying = np.flatnonzero(self._varies[hops])
        varying = varying[np.argsort(hops[varying])]
        distinct, firsts = np.unique(hops[varying], return_index=True)
        for hop, rows in zip(distinct.tolist(), np.split(varying, firsts[1:]), strict=False):
            free[rows] = self._find_free(self._drawn.hops[hop], begins[rows], ends[rows])
        return np.asarray(free / 1000)

    def gains(self, hops: Indices, is_unicast: Flags) -> Floats:
        """A column, by which to multiply what is free on each hop for the flow that crosses it."""
        return np.where(is_unicast, self._drawn.unicast_gains[hops], 1)[:, None]

    def tightest_kbps(self, paths: Indices, is_unicast: Flags, periods: Periods) -> Floats:
        """The least that is free on each of the paths."""
        free = (self.free_kbps(hops, periods) * self.gains(hops, is_unicast) for hops in paths.T)
        return np.asarray(reduce(np.minimum, free))

    def reliability(self, hop: Hop, periods: Periods) -> Floats:
        """The share of packets that neither random loss, an outage nor a failure would take."""
        rate = self._drawn.rate(hop)
        is_up = rate.at_least(OUTAGE_BELOW * rate.values.max())
        return periods.mean(is_up.combined(find_survival(hop), np.multiply))

    def _find_free(self, hop: Hop, begins: Floats, ends: Floats) -> Floats:
        left = rate = self._drawn.mean_rates(hop, begins, ends)
        if loads := self._loads.get(hop.number):
            left = rate + Steps([], []).minus(loads).means(begins, ends)
        free = np.where(left < LEAST_FREE_SHARE * rate, 0, left)
        return free * find_uptime(hop).means(begins, ends) if hop.direction.down else free
