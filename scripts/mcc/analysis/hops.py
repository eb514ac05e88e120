"""What each hop was like in one run: its plan, with all that the simulator drew for it."""

from collections import defaultdict
from collections.abc import Callable
from functools import cached_property
from itertools import compress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mcc.analysis.airtime import find_group_capacity, find_unicast_capacity
from mcc.analysis.periods import Flags, Indices
from mcc.analysis.steps import Floats, Steps
from mcc.scenario.plan import Direction, Hop, Plan
from mcc.scenario.units import LONGEST_TIME, SECOND, Range, Schedule

DRAWS = ("first_rates", "drawn_delays", "drawn_traces")  # keys of the simulator's answer


class DrawnHops:
    """Rates are bit/s, and times seconds. A program's answer has no draws."""

    def __init__(self, plan: Plan, answer: dict[str, Any]) -> None:
        self.hops = plan.hops
        self._seconds = np.arange(plan.duration // SECOND + 2.0)
        self._directions, self._places = plan.directions, np.array(plan.direction_places)
        self.first_rates = self._spread(_find_first_rate)
        if (is_drawn := self._spread(lambda way: isinstance(way.rate, Range))).any():
            self.first_rates[is_drawn] = np.array(answer["first_rates"])[is_drawn]
        self._delays = dict(answer.get("drawn_delays", []))
        self._traces = {
            number: (trace.files[choice], offset / SECOND)
            for number, choice, offset in answer.get("drawn_traces", [])
            if (trace := self.hops[number].direction.trace)
        }

    def _spread(self, find: Callable[[Direction], object]) -> NDArray[Any]:
        """A value for each hop, from one call for all that share a direction."""
        return np.asarray(np.array([find(way) for way in self._directions])[self._places])

    @cached_property
    def varies(self) -> Flags:
        """Whether a hop cannot always carry its first rate."""
        return self._spread(lambda way: bool(way.trace or way.down or _list_changes(way)))

    @cached_property
    def first_delays(self) -> Floats:
        """With half of the jitter; 0 if unknown."""
        delays = self._spread(_find_first_delay)
        drawn = np.flatnonzero(np.isnan(delays))
        delays[drawn] = [self._delays[number] for number in drawn.tolist()]
        return np.asarray((delays + self._spread(lambda way: way.jitter / 2)) / SECOND)

    @cached_property
    def _on_wifi(self) -> dict[tuple[str, float, float], list[int]]:
        """The hops of each standard, multicast rate and unicast rate."""
        found = defaultdict(list)
        for hop in compress(self.hops, self._spread(lambda way: bool(way.medium)).tolist()):
            if (air := hop.direction.medium) and air.standard and air.unicast_rate:
                found[air.standard, self.first_rates[hop.number], float(air.unicast_rate)].append(
                    hop.number
                )
        return found

    def find_yields(self, hops: Indices, is_unicast: Flags, sizes: Floats) -> Floats:
        """What each hop can carry of such packets, over its rate. It is 1 except on Wi-Fi."""
        yields = np.ones(len(hops))
        for (standard, rate, unicast_rate), own in self._on_wifi.items():
            capacities = np.where(
                is_unicast,
                find_unicast_capacity(standard, unicast_rate, sizes),
                find_group_capacity(standard, rate, sizes),
            )
            yields = np.where(np.isin(hops, own), capacities / rate, yields)
        return yields

    def rate(self, hop: Hop) -> Steps:
        """Even while it is down. A trace has its mean of each second, since queues smooth it."""
        if hop.number in self._traces:
            return Steps(
                self._seconds[:-1], self.mean_rates(hop, self._seconds[:-1], self._seconds[1:])
            )
        first = 0, self.first_rates[hop.number]
        times, rates = np.array([first, *_list_changes(hop.direction)]).T
        return Steps(times / SECOND, rates)

    def mean_rates(self, hop: Hop, begins: Floats, ends: Floats) -> Floats:
        if hop.number not in self._traces:
            return self.rate(hop).means(begins, ends)
        trace, offset = self._traces[hop.number]
        bits = trace.count_bits(ends + offset) - trace.count_bits(begins + offset)
        return np.asarray(np.round(bits / (ends - begins), 3))


def find_uptime(hop: Hop) -> Steps:
    """1, or 0 while it is down."""
    failures = [
        Steps(np.array([begin, end or LONGEST_TIME]) / SECOND, [1, 0])
        for begin, end in hop.direction.down
    ]
    return Steps([0], [1]).minus(failures).at_least(1)


def find_survival(hop: Hop) -> Steps:
    """The simulator does not say which loss it drew from a range, so that has its middle."""
    loss = hop.direction.loss or Range(0, 0)
    steps = loss.steps if isinstance(loss, Schedule) else [(0, (loss.low + loss.high) / 2)]
    times, losses = np.array(steps).T
    spared = Steps(times / SECOND, 1 - losses)
    return spared.combined(find_uptime(hop), np.multiply) if hop.direction.down else spared


def _find_first_rate(way: Direction) -> float:
    """NaN if it is drawn or unknown."""
    return float(way.rate.steps[0][1]) if isinstance(way.rate, Schedule) else np.nan


def _find_first_delay(way: Direction) -> float:
    """NaN if it is drawn."""
    delay = way.at(0).delay
    return np.nan if isinstance(delay, Range) else float(delay or 0)


def _list_changes(way: Direction) -> list[tuple[int, int]]:
    return way.rate.steps[1:] if isinstance(way.rate, Schedule) else []
