"""The path to each receiver, as links fail and routes move."""

from collections import defaultdict
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from mcc.analysis.periods import Flags, Indices, Periods
from mcc.analysis.steps import Floats, Steps
from mcc.scenario.plan import FlowPlan, Hop, Plan
from mcc.scenario.units import SECOND
from mcc.scenario.values import Span


class Leg(NamedTuple):
    """A span of seconds in which no route moves, and no link fails or is repaired."""

    begin: float
    end: float
    paths: Indices  # the hops' numbers, with one row a receiver; a shorter path repeats its last
    is_up: Flags  # for each receiver, whether all links of its path work in both directions


class Routes:
    def __init__(self, plan: Plan) -> None:
        paths = [[hop.number for hop in path] for flow in plan.flows for path in flow.paths]
        moves: dict[int, dict[int, list[int]]] = {}
        first_row = 0
        for flow in plan.flows:
            for at, receiver, path in flow.moves:
                moves.setdefault(at, {})[first_row + receiver] = [hop.number for hop in path]
            first_row += len(flow.paths)
        failing: dict[tuple[Span, ...], list[int]] = defaultdict(list)
        for hop in plan.hops:
            if hop.direction.down:
                failing[hop.direction.down] += [hop.number, plan.way_back(hop).number]
        times = {*moves, *(edge or 0 for spans in failing for span in spans for edge in span)}
        edges = [*sorted(time for time in times | {0} if time < plan.duration), plan.duration]

        self.first = table = _tabulate(paths)
        self.legs = []
        for begin, end in pairwise(edges):
            if begin in moves:
                paths = [moves[begin].get(row, path) for row, path in enumerate(paths)]
                table = _tabulate(paths)
            dead = [
                hop
                for spans, hops in failing.items()
                if any(first <= begin < (last or end) for first, last in spans)
                for hop in hops
            ]
            is_up = np.asarray(~np.isin(table, dead).any(axis=1))
            self.legs.append(Leg(begin / SECOND, end / SECOND, table, is_up))

    def mean(self, periods: Periods, find: Callable[[Leg, Periods], Floats]) -> Floats:
        """Over time, of what `find` gives for each leg and its part of the periods."""
        if len(self.legs) == 1:
            return find(self.legs[0], periods)
        total = np.zeros(1)
        for leg in self.legs:
            part = periods.between(leg.begin, leg.end)
            total = total + np.where(np.isnan(part.lengths), 0, find(leg, part) * part.lengths)
        return np.round(total / periods.lengths, 6)

    def uptime(self, rows: Indices, periods: Periods) -> Floats:
        shares = self.mean(periods, lambda leg, _: leg.is_up[rows, None].astype(np.float64))
        return np.broadcast_to(shares, (len(rows), len(periods.begins)))

    def find_main(self, begin: float, end: float) -> Indices:
        """The paths that are in use for the largest part of a span."""
        if len(self.legs) == 1:
            return self.legs[0].paths
        held: dict[bytes, list[Leg]] = {}
        for leg in self.legs:
            held.setdefault(leg.paths.tobytes(), []).append(leg)

        def count_seconds(legs: list[Leg]) -> float:
            return sum(max(min(end, leg.end) - max(begin, leg.begin), 0) for leg in legs)

        return max(held.values(), key=count_seconds)[0].paths


def split_by_path(flow: FlowPlan, rate: Steps) -> list[tuple[list[Hop], Steps]]:
    """Each path of a flow with one receiver, and the part of its rate that goes there."""
    if not flow.moves:
        return [(flow.paths[0], rate)]
    paths = [flow.paths[0], *(move.path for move in flow.moves)]
    times = np.array([0, *(move.at for move in flow.moves)]) / SECOND
    return [
        (
            list(path),
            rate.combined(Steps(times, [tuple(each) == path for each in paths]), np.multiply),
        )
        for path in dict.fromkeys(map(tuple, paths))
    ]


def _tabulate(paths: list[list[int]]) -> Indices:
    longest = max(map(len, paths))
    return np.array([path + path[-1:] * (longest - len(path)) for path in paths])
