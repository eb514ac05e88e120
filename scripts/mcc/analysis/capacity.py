"""What the links can carry, and what unresponsive traffic leaves of that."""

from collections import defaultdict

import numpy as np

from mcc.analysis.records import Indices, Periods
from mcc.analysis.steps import Floats, Steps
from mcc.scenario.network import Wire
from mcc.scenario.units import SECOND, Schedule

LEAST_FREE_SHARE = 0.05  # with less, cross traffic fills a link, and a share of the rest is noise
OUTAGE_BELOW = 0.001  # of a link's highest rate


class Capacity:
    def __init__(
        self,
        wires: list[Wire],
        first_rates: list[int],
        cross_traffic: list[tuple[list[int], Steps]],
    ) -> None:
        """`cross_traffic` has the path and the offered rate of each unresponsive flow."""
        self._wires = wires
        # A rate of 0 that never changes is one that a program's link does not tell.
        self._first_rates = np.array(
            [
                rate if rate or _list_changes(wire) else np.nan
                for wire, rate in zip(wires, first_rates, strict=True)
            ],
            dtype=np.float64,
        )
        self._loads: dict[int, list[Steps]] = defaultdict(list)
        for path, offered in cross_traffic:
            for hop in path:
                offered = offered.combined(self._rate_of(hop), np.minimum)
                self._loads[hop].append(offered)
                offered = offered.combined(self._survival_on(hop), np.multiply)
        self._varies = np.repeat([bool(_list_changes(wire)) for wire in wires], 2)
        self._varies[list(self._loads)] = True

    def free_kbps(self, hops: Indices, periods: Periods) -> Floats:
        """A row for each of the hops. `periods` may have a row for each of them too."""
        shape = (len(hops), periods.begins.shape[-1])
        begins, ends = np.broadcast_to(periods.begins, shape), np.broadcast_to(periods.ends, shape)
        free = np.where(np.isnan(begins), np.nan, self._first_rates[hops // 2, None])
        varying = np.flatnonzero(self._varies[hops])
        varying = varying[np.argsort(hops[varying])]
        distinct, firsts = np.unique(hops[varying], return_index=True)
        for hop, rows in zip(distinct.tolist(), np.split(varying, firsts[1:]), strict=False):
            rate, spans = self._rate_of(hop), (begins[rows], ends[rows])
            left = rate.minus(self._loads.get(hop, [])).means(*spans)
            free[rows] = np.where(left < LEAST_FREE_SHARE * rate.means(*spans), 0, left)
        return np.asarray(free / 1000)

    def tightest_kbps(self, paths: Indices, periods: Periods) -> Floats:
        """The least that is free on each of the paths."""
        tightest = self.free_kbps(paths[:, 0], periods)
        for hops in paths.T[1:]:
            tightest = np.minimum(tightest, self.free_kbps(hops, periods))
        return tightest

    def reliability(self, hop: int, periods: Periods) -> Floats:
        """The share of packets that neither random loss nor an outage would take."""
        rate = self._rate_of(hop)
        is_up = rate.at_least(OUTAGE_BELOW * rate.values.max())
        return periods.mean(is_up.combined(self._survival_on(hop), np.multiply))

    def _survival_on(self, hop: int) -> Steps:
        """The simulator does not say which loss it drew from a range, so that has its middle."""
        loss = self._wires[hop // 2].link.loss
        steps = loss.steps if isinstance(loss, Schedule) else [(0, (loss.low + loss.high) / 2)]
        times, losses = np.array(steps).T
        return Steps(times / SECOND, 1 - losses)

    def _rate_of(self, hop: int) -> Steps:
        changes = _list_changes(self._wires[hop // 2])
        times, rates = np.array([(0, self._first_rates[hop // 2]), *changes]).T
        return Steps(times / SECOND, rates)


def _list_changes(wire: Wire) -> list[tuple[int, int]]:
    return wire.link.rate.steps[1:] if isinstance(wire.link.rate, Schedule) else []
