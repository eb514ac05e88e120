"""What the links can carry, and what unresponsive traffic leaves of that."""

from collections import defaultdict

import numpy as np

from mcc.analysis.hops import DrawnHops, find_survival, find_uptime
from mcc.analysis.periods import Indices, Periods
from mcc.analysis.steps import Floats, Steps
from mcc.scenario.plan import Hop

LEAST_FREE_SHARE = 0.05  # with less, cross traffic fills a link, and a share of the rest is noise
OUTAGE_BELOW = 0.001  # of a link's highest rate


class Capacity:
    def __init__(self, drawn: DrawnHops, cross_traffic: list[tuple[list[Hop], Steps, int]]) -> None:
        """`cross_traffic` has each path of a CBR flow, its rate there and its packet size."""
        self._drawn = drawn
        self._loads: dict[int, list[Steps]] = defaultdict(list)
        for path, offered, size in cross_traffic:
            for hop in path:
                [own] = drawn.find_yields(
                    np.array([hop.number]), np.array([True]), np.array([size])
                )
                offered = offered.combined(drawn.rate(hop).scaled(own), np.minimum)
                self._loads[hop.number].append(offered.scaled(1 / own))
                offered = offered.combined(find_survival(hop), np.multiply)
        self._varies = drawn.varies.copy()
        self._varies[list(self._loads)] = True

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

    def reliability(self, hops: list[Hop], periods: Periods) -> Floats:
        """The share of packets that neither random loss, an outage nor a failure would take."""
        # A drawn rate has no outages, so only traces tell apart the hops of one direction.
        kinds = [hop if hop.direction.trace else hop.direction for hop in hops]
        examples = dict(zip(kinds, hops, strict=True))
        shares = {kind: self._find_spared(hop, periods) for kind, hop in examples.items()}
        return np.array([shares[kind] for kind in kinds])

    def _find_spared(self, hop: Hop, periods: Periods) -> Floats:
        rate = self._drawn.rate(hop)
        is_up = rate.at_least(OUTAGE_BELOW * rate.values.max())
        return periods.mean(is_up.combined(find_survival(hop), np.multiply))

    def _find_free(self, hop: Hop, begins: Floats, ends: Floats) -> Floats:
        left = rate = self._drawn.mean_rates(hop, begins, ends)
        if loads := self._loads.get(hop.number):
            left = rate + Steps([], []).minus(loads).means(begins, ends)
        free = np.where(left < LEAST_FREE_SHARE * rate, 0, left)
        return free * find_uptime(hop).means(begins, ends) if hop.direction.down else free
