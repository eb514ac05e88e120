"""What the links can carry, and what unresponsive traffic leaves of that."""

from collections import defaultdict

import numpy as np

from mcc.analysis.periods import Indices, Periods
from mcc.analysis.steps import Floats, Steps
from mcc.scenario.plan import Hop
from mcc.scenario.units import SECOND, Range, Schedule

LEAST_FREE_SHARE = 0.05  # with less, cross traffic fills a link, and a share of the rest is noise
OUTAGE_BELOW = 0.001  # of a link's highest rate


class Capacity:
    def __init__(
        self,
        hops: list[Hop],
        first_rates: list[int],
        cross_traffic: list[tuple[list[Hop], Steps]],
    ) -> None:
        """`first_rates` has what the simulator drew for each hop whose rate is a range.

        `cross_traffic` has the path and the offered rate of each unresponsive flow.
        """
        self._hops = hops
        self._first_rates = np.array([_find_first_rate(hop, first_rates) for hop in hops], float)
        self._loads: dict[int, list[Steps]] = defaultdict(list)
        for path, offered in cross_traffic:
            for hop in path:
                offered = offered.combined(self._rate_of(hop), np.minimum)
                self._loads[hop.number].append(offered)
                offered = offered.combined(_survival_on(hop), np.multiply)
        self._varies = np.array([bool(_list_changes(hop)) for hop in hops])
        self._varies[list(self._loads)] = True

    def free_kbps(self, hops: Indices, periods: Periods) -> Floats:
        """A row for each of the numbered hops. `periods` may have a row for each of them too."""
        shape = (len(hops), periods.begins.shape[-1])
        begins, ends = np.broadcast_to(periods.begins, shape), np.broadcast_to(periods.ends, shape)
        free = np.where(np.isnan(begins), np.nan, self._first_rates[hops, None])
        varying = np.flatnonzero(self._varies[hops])
        varying = varying[np.argsort(hops[varying])]
        distinct, firsts = np.unique(hops[varying], return_index=True)
        for hop, rows in zip(distinct.tolist(), np.split(varying, firsts[1:]), strict=False):
            rate, spans = self._rate_of(self._hops[hop]), (begins[rows], ends[rows])
            left = rate.minus(self._loads.get(hop, [])).means(*spans)
            free[rows] = np.where(left < LEAST_FREE_SHARE * rate.means(*spans), 0, left)
        return np.asarray(free / 1000)

    def tightest_kbps(self, paths: Indices, periods: Periods) -> Floats:
        """The least that is free on each of the paths."""
        tightest = self.free_kbps(paths[:, 0], periods)
        for hops in paths.T[1:]:
            tightest = np.minimum(tightest, self.free_kbps(hops, periods))
        return tightest

    def reliability(self, hop: Hop, periods: Periods) -> Floats:
        """The share of packets that neither random loss nor an outage would take."""
        rate = self._rate_of(hop)
        is_up = rate.at_least(OUTAGE_BELOW * rate.values.max())
        return periods.mean(is_up.combined(_survival_on(hop), np.multiply))

    def _rate_of(self, hop: Hop) -> Steps:
        times, rates = np.array([(0, self._first_rates[hop.number]), *_list_changes(hop)]).T
        return Steps(times / SECOND, rates)


def _find_first_rate(hop: Hop, drawn: list[int]) -> float:
    """NaN if it is unknown."""
    rate = hop.direction.rate
    if rate is None:
        return np.nan
    return drawn[hop.number] if isinstance(rate, Range) else rate.steps[0][1]


def _list_changes(hop: Hop) -> list[tuple[int, int]]:
    rate = hop.direction.rate
    return rate.steps[1:] if isinstance(rate, Schedule) else []


def _survival_on(hop: Hop) -> Steps:
    """The simulator does not say which loss it drew from a range, so that has its middle."""
    loss = hop.direction.loss or Range(0, 0)
    steps = loss.steps if isinstance(loss, Schedule) else [(0, (loss.low + loss.high) / 2)]
    times, losses = np.array(steps).T
    return Steps(times / SECOND, 1 - losses)
