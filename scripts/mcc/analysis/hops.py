"""What each hop was like in one run: its plan, with all that the simulator drew for it."""

from collections import defaultdict
from functools import cached_property
from typing import Any

import numpy as np

from mcc.analysis.airtime import find_group_capacity, find_unicast_capacity
from mcc.analysis.periods import Flags, Indices
from mcc.analysis.steps import Floats, Steps
from mcc.scenario.plan import Hop, Plan
from mcc.scenario.units import LONGEST_TIME, SECOND, Range, Schedule

DRAWS = ("first_rates", "drawn_delays", "drawn_traces")  # keys of the simulator's answer


class DrawnHops:
    """Rates are bit/s, and times seconds. A program's answer has no draws."""

    def __init__(self, plan: Plan, answer: dict[str, Any]) -> None:
        self.hops = plan.hops
        self._seconds = np.arange(plan.duration // SECOND + 2.0)
        drawn = answer.get("first_rates", [])
        self.first_rates = np.array([_find_first_rate(hop, drawn) for hop in self.hops], float)
        self._delays = dict(answer.get("drawn_delays", []))
        self._traces = {
            number: (trace.files[choice], offset / SECOND)
            for number, choice, offset in answer.get("drawn_traces", [])
            if (trace := self.hops[number].direction.trace)
        }

    @cached_property
    def vary(self) -> list[int]:
        """The hops that cannot always carry their first rate."""
        return [
            hop.number
            for hop in self.hops
            if hop.direction.trace or hop.direction.down or _list_changes(hop)
        ]

    @cached_property
    def first_delays(self) -> Floats:
        """With half of the jitter; 0 if unknown."""
        delays = np.array([hop.direction.jitter / 2 for hop in self.hops])
        for hop in self.hops:
            delay = hop.direction.at(0).delay
            delays[hop.number] += (
                self._delays[hop.number] if isinstance(delay, Range) else delay or 0
            )
        return np.asarray(delays / SECOND)

    @cached_property
    def _on_wifi(self) -> dict[tuple[str, float, float], list[int]]:
        """The hops of each standard, multicast rate and unicast rate."""
        found = defaultdict(list)
        for hop in self.hops:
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
        times, rates = np.array([(0, self.first_rates[hop.number]), *_list_changes(hop)]).T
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


def _find_first_rate(hop: Hop, drawn: list[int]) -> float:
    """NaN if it is unknown."""
    rate = hop.direction.rate
    if rate is None:
        return np.nan
    return drawn[hop.number] if isinstance(rate, Range) else rate.steps[0][1]


def _list_changes(hop: Hop) -> list[tuple[int, int]]:
    rate = hop.direction.rate
    return rate.steps[1:] if isinstance(rate, Schedule) else []
