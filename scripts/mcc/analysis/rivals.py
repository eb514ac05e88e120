"""A flow against the TCP connections on its path, over the time in which both run."""

from collections import defaultdict
from collections.abc import Callable
from functools import reduce
from operator import or_

import numpy as np

from mcc.analysis.arrays import mean_where_defined, ratio
from mcc.analysis.counts import Counts
from mcc.analysis.periods import Indices
from mcc.analysis.steps import Floats
from mcc.scenario.plan import group_of
from mcc.vocabulary import Kind

FAIR_WITHIN = 1.19  # Önal's thesis, equations 4 and 5
# Flows that run together for less of the time would be judged by a moment.
LEAST_SHARED_TIME = 0.1


class Rivals:
    """A receiver's rivals are the TCP connections on a link of its path, or all if there is none.

    Where routes move, a window has the paths that hold for the largest part of it.
    """

    def __init__(self, counts: Counts) -> None:
        self._counts = counts
        mains = list(map(counts.routes.find_main, counts.windows.begins, counts.windows.ends))
        teams = {key: _Teams(counts, paths) for key, paths in {id(p): p for p in mains}.items()}
        self._of_windows = [teams[id(paths)] for paths in mains]
        self._of_run = self._of_windows[counts.whole_run]

    def mean(self, values: Floats) -> Floats:
        """Without the rivals that are cut off throughout a window."""
        values = np.where(self._counts.uptime(self._counts.windows) > 0, values, np.nan)
        return self._by_window(lambda teams: teams.mean(values))

    def tcp_ratio(self) -> Floats:
        return self._by_window(_Teams.tcp_ratio)

    def running_ratio(self) -> Floats:
        return self._of_run.running_ratio()

    def catch_up(self) -> Floats:
        return self._of_run.catch_up()

    def _by_window(self, find: Callable[["_Teams"], Floats]) -> Floats:
        found = {teams: find(teams) for teams in set(self._of_windows)}
        return np.column_stack([found[teams][:, at] for at, teams in enumerate(self._of_windows)])


class _Teams:
    """Receivers with the same rivals share one team, or the work would grow with their product."""

    def __init__(self, counts: Counts, paths: Indices) -> None:
        self._counts = counts
        tcp = np.flatnonzero(
            counts.where(lambda kind: kind is Kind.TCP) & counts.seeks_share[counts.flow_of]
        )
        contests = _list_contests(counts, tcp)
        on_hop: dict[int, int] = defaultdict(int)  # a bit for each connection
        for bit, path in enumerate(paths[tcp].tolist() if contests else ()):
            for hop in path:
                on_hop[hop] |= 1 << bit
        teams = {0: 0}
        self._team_of = np.zeros(len(paths), dtype=np.intp)
        for rows, others in contests:
            met = (reduce(or_, map(on_hop.__getitem__, p)) for p in paths[rows].tolist())
            self._team_of[rows] = [teams.setdefault(m & others or others, len(teams)) for m in met]
        self._teams = [tcp[_list_bits(team)] for team in teams]

    def mean(self, values: Floats) -> Floats:
        """For each receiver, the mean of its rivals' values in each window."""
        return self._for_teams(lambda team: mean_where_defined(values[team])[0])[self._team_of]

    def tcp_ratio(self) -> Floats:
        counts = self._counts
        is_in_step = counts.visit_counts == 1
        for edges in (counts.memberships.begins, counts.memberships.ends):
            for extreme in (np.fmin, np.fmax):
                is_in_step &= self._find_extreme(extreme, edges) == edges
        uptimes = counts.uptime(counts.windows)
        is_in_step &= (uptimes == 1) & (self._find_extreme(np.fmin, uptimes) == 1)
        rates = counts.present_kbps(counts.windows)
        return np.where(is_in_step, ratio(rates, self.mean(rates)), self._compare_seconds())

    def running_ratio(self) -> Floats:
        """For each sampled receiver and second, F since it and a rival first ran together."""
        counts = self._counts
        is_there = (counts.presence(counts.seconds) > 0) & (counts.uptime(counts.seconds) > 0)
        rates = np.where(is_there, counts.throughput(counts.seconds), np.nan)
        theirs = self._for_seconds(rates)[self._team_of[counts.receivers.sample]]
        are_both = ~np.isnan(rates + theirs)
        own, other = (np.cumsum(np.where(are_both, each, 0), axis=1) for each in (rates, theirs))
        return np.where(are_both, ratio(own, other), np.nan)

    def catch_up(self) -> Floats:
        """Until TCP's running mean stays under 1.19 times a sampled receiver's own."""
        counts, ratios = self._counts, self.running_ratio()
        # A column for the end of each second, after one for time 0.
        ratios = np.pad(ratios, ((0, 0), (1, 0)), constant_values=np.nan)
        is_compared = ~np.isnan(ratios)
        compared, behind = (
            np.maximum.accumulate(flags * np.arange(ratios.shape[1]), axis=1)
            for flags in (is_compared, ratios * FAIR_WITHIN <= 1)
        )
        ends = np.floor(counts.windows.ends).astype(np.intp)
        compared, behind = compared[:, ends], behind[:, ends]
        sample = counts.receivers.sample
        joins = np.fmin.reduce(counts.memberships.begins, axis=1, keepdims=True)
        origin = np.floor(np.maximum(joins, self._find_extreme(np.fmin, joins))[sample])
        caught_up = np.maximum(behind, is_compared.argmax(axis=1, keepdims=True) - 1) + 1
        has_caught_up = (behind < compared) & (compared > counts.windows.begins)
        times = np.full(counts.memberships.begins.shape, np.nan)
        times[sample] = np.where(has_caught_up, caught_up - origin, np.nan)
        return times

    def _compare_seconds(self) -> Floats:
        """F over the whole seconds of each window in which a receiver and a rival both run."""
        counts, sample, visits = self._counts, self._counts.receivers.sample, self._counts.visits
        first, after = (
            np.nan_to_num(edges).clip(max=len(counts.seconds.begins)).astype(np.intp)
            for edges in (np.ceil(counts.parts.begins), np.floor(counts.parts.ends))
        )
        after = np.maximum(first, after)
        whole = visits.add_up((after - first).astype(np.float64))

        def add_up(seconds: Floats, rows: Indices) -> Floats:
            """Over each receiver's whole seconds, in its row of `seconds`."""
            sums = np.pad(np.nancumsum(seconds, axis=1), ((0, 0), (1, 0)))
            rows = rows[visits.owner, None]
            return visits.add_up(sums[rows, after] - sums[rows, first])

        rates = counts.reachable_kbps(counts.seconds)
        theirs = self._for_seconds(rates)
        # Outside the sample only the total is known, which serves if every second is contested.
        seconds = add_up(np.isfinite(theirs).astype(np.float64), self._team_of)
        total = counts.receivers.count("whole_second_bytes", counts.windows) * 8 / 1000
        own = np.where((seconds == whole) & (counts.uptime(counts.windows) == 1), total, np.nan)
        other = add_up(theirs, self._team_of)

        theirs = theirs[self._team_of[sample]]
        is_contested = np.isfinite(rates + theirs)
        places = np.zeros(len(own), np.intp)
        places[sample] = np.arange(len(sample))
        for sums, values in ((own, rates), (other, theirs), (seconds, np.ones(1))):
            sums[sample] = add_up(values * is_contested, places)[sample]
        own[seconds < LEAST_SHARED_TIME * whole] = np.nan
        return ratio(own, other)

    def _for_seconds(self, rates: Floats) -> Floats:
        """Each team's mean of the rates of its members that are in the sample."""
        sample = self._counts.receivers.sample
        places = np.full(len(self._team_of), -1)
        places[sample] = np.arange(len(sample))
        return self._for_teams(
            lambda team: mean_where_defined(rates[places[team][places[team] >= 0]])[0]
        )

    def _find_extreme(self, extreme: np.ufunc, values: Floats) -> Floats:
        of_teams = self._for_teams(lambda team: extreme.reduce(values[team], initial=np.nan))
        return of_teams[self._team_of]

    def _for_teams(self, combine: Callable[[Indices], Floats]) -> Floats:
        return np.array([combine(team) for team in self._teams])


def _list_contests(counts: Counts, tcp: Indices) -> list[tuple[slice, int]]:
    """The receivers of each flow that is judged, with a bit for each of `tcp` that it may meet.

    Beside a session, a TCP flow with one receiver is only the yardstick.
    """
    of_group: dict[str, int] = defaultdict(int)
    for flow in counts.flows:
        first, after = np.searchsorted(tcp, [flow.rows.start, flow.rows.stop]).tolist()
        of_group[group_of(flow.name)] |= (1 << after) - (1 << first)
    has_session = any(flow.kind.is_multicast for flow in counts.flows)
    return [
        (flow.rows, others)
        for flow, seeks_share in zip(counts.flows, counts.seeks_share, strict=True)
        if seeks_share and (flow.kind.is_multicast or not has_session or flow.streams > 1)
        if (others := (1 << len(tcp)) - 1 - of_group[group_of(flow.name)])
    ]


def _list_bits(number: int) -> Indices:
    octets = np.frombuffer(number.to_bytes(number.bit_length() // 8 + 1, "little"), np.uint8)
    return np.flatnonzero(np.unpackbits(octets, bitorder="little"))
