"""A scenario's links, each resolved into its two directions."""

import math
import sys
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mcc.errors import InputError, blame, unknown
from mcc.scenario import link_schema
from mcc.scenario.attributes import write_attribute
from mcc.scenario.link_schema import Leaves, Loss, TracedRate
from mcc.scenario.plan import Direction, DrawnLimit, Link, Medium
from mcc.scenario.traces import TraceChoice, TraceReader
from mcc.scenario.units import FASTEST_RATE, SECOND, Bdp, Range, Schedule, show_rate
from mcc.scenario.wires import Wire
from mcc.simulator import Attribute, Simulator

SHORTEST_QUEUE = 5

Paths = list[list[int]]  # the numbers of each one's hops


class _Way(NamedTuple):
    """The keys that hold in one direction."""

    keys: link_schema.Link
    where: str  # the link's key in the scenario
    own: frozenset[str] = frozenset()  # those that `reverse` gives

    def name(self, key: str) -> str:
        return f"topology.{self.where}.{'reverse.' * (key in self.own)}{key}"


class _RoundTrip(NamedTuple):
    longest: int = 0
    is_drawn: bool = False


def _list_ways(wire: Wire) -> tuple[_Way, _Way]:
    """The way there and the way back."""
    link = wire.link
    given = link.reverse.given() if link.reverse else {}
    if "queue" in given:  # another queue has other attributes
        given = {"queue_attributes": {}} | given
    if "down" in given:
        given["down"] += link.down
    back = link.model_copy(update=given) if given else link
    return _Way(link, wire.key), _Way(back, wire.key, frozenset(given))


class LinkResolver:
    def __init__(
        self, wires: list[Wire], packet_size: int, simulator: Simulator, folder: Path
    ) -> None:
        self._wires = wires
        self._packet_size = packet_size
        self._simulator = simulator
        self._traces = TraceReader(folder, simulator)
        distinct = {id(wire.link): wire for wire in wires}
        self._ways = {link: _list_ways(wire) for link, wire in distinct.items()}

    def list_standard_needs(self) -> Iterator[tuple[str, str]]:
        """What only the standard network has, with its key."""
        for ways in self._ways.values():
            for way in ways:
                if (queue := self._find_queue(way)) not in self._simulator.fast_queues:
                    yield way.name("queue"), queue
                if isinstance(way.keys, Leaves) and way.keys.medium:
                    yield way.name("medium"), way.keys.medium

    def resolve(self, first: Paths, later: Paths) -> list[Link]:
        """Limits and the direction of loss depend on the paths of data, at first and later."""
        round_trips = self._find_round_trips(later) | self._find_round_trips(first)
        used = dict.fromkeys(chain.from_iterable(first + later))
        # The first path over a link says which way is towards the receivers.
        is_turned = {number // 2: number % 2 == 1 for number in reversed(used)}
        links, unused = [], _RoundTrip()
        shared: dict[object, tuple[Direction, Direction]] = {}
        for number, wire in enumerate(self._wires):
            has_data = 2 * number in used, 2 * number + 1 in used
            turns = is_turned.get(number, False) and not wire.is_listed
            round_trip = round_trips.get(number, unused)
            likeness = id(wire.link), round_trip, has_data, turns
            if not (directions := shared.get(likeness)):
                directions = shared[likeness] = (
                    self._resolve_medium(wire, round_trip)
                    if wire.is_shared
                    else self._resolve_wire(wire, has_data, turns, round_trip)
                )
            key = sys.intern(f"topology.{wire.key}")
            links.append(Link.join(number, (wire.source, wire.target), directions, key))
        return links

    def _find_round_trips(self, paths: Paths) -> dict[int, _RoundTrip]:
        """Of the longest path over each link, if all that is drawn comes out at its highest."""
        if not paths:
            return {}
        delays = {link: [way.keys.delay for way in ways] for link, ways in self._ways.items()}
        lengths = {
            link: sum(
                int(delay.high) if isinstance(delay, Range) else delay.at(0) for delay in both
            )
            for link, both in delays.items()
        }
        drawn = {
            link for link, both in delays.items() if any(isinstance(each, Range) for each in both)
        }
        own = [None if wire.is_shared else id(wire.link) for wire in self._wires]
        wire_lengths = np.array([lengths[link] if link else 0 for link in own], object)
        wires = np.fromiter(chain.from_iterable(paths), np.intp) // 2
        owners = np.repeat(np.arange(len(paths)), list(map(len, paths)))

        def find_largest(values: NDArray[Any]) -> list[Any]:
            """For each wire, among the sums along the paths over it."""
            sums, largest = np.zeros(len(paths), values.dtype), np.zeros_like(values)
            np.add.at(sums, owners, values[wires])
            np.maximum.at(largest, wires, sums[owners])
            return list(largest.tolist())

        longest = find_largest(wire_lengths)
        varies = find_largest(np.array([link in drawn for link in own]))
        make = cache(lambda length, is_drawn: _RoundTrip(length, is_drawn and length > 0))
        return {wire: make(longest[wire], varies[wire]) for wire in set(wires.tolist())}

    def _resolve_wire(
        self, wire: Wire, has_data: tuple[bool, bool], turns: bool, round_trip: _RoundTrip
    ) -> tuple[Direction, Direction]:
        there, back = self._ways[id(wire.link)]
        ways = (back, there) if turns else (there, back)
        says_both = "loss" in back.own
        forward, reverse = (
            self._resolve_way(way, says_both or carries, round_trip, wire.bdp_of)
            for way, carries in zip(ways, has_data, strict=True)
        )
        return forward, reverse

    def _resolve_way(
        self, way: _Way, loses: bool, round_trip: _RoundTrip, bdp_of: link_schema.Link | None
    ) -> Direction:
        keys, queue = way.keys, self._find_queue(way)
        rate, trace = self._resolve_rate(way)
        other = self._resolve_rate(_Way(bdp_of, "bottleneck"))[0] if bdp_of else None
        loss = keys.loss if loses else Loss()
        if keys.reorder and not keys.jitter and (not way.own or "reorder" in way.own):
            raise InputError("has no effect without jitter", way.name("reorder"))
        return Direction(
            rate=rate,
            delay=keys.delay,
            loss=loss.mean,
            limit=self._find_limit(keys.limit, rate, other, round_trip),
            queue=queue,
            queue_attributes=self._resolve_queue_attributes(way, self._simulator.queues[queue]),
            trace=trace,
            burst=loss.burst,
            jitter=keys.jitter,
            reorder=keys.reorder,
            down=keys.down,
        )

    def _resolve_rate(self, way: _Way) -> tuple[Schedule[int] | Range, TraceChoice | None]:
        if not isinstance(way.keys.rate, TracedRate):
            return way.keys.rate, None
        with blame(f"{way.name('rate')}.trace"):
            trace = self._traces.read(way.keys.rate)
        means = [file.mean_rate for file in trace.files]
        return _steady(means[0]) if len(means) == 1 else Range(min(means), max(means)), trace

    def _resolve_medium(self, wire: Wire, round_trip: _RoundTrip) -> tuple[Direction, Direction]:
        """Of one host. The link that leads to the medium has all else."""
        keys = wire.link
        assert isinstance(keys, Leaves)
        rate, medium = FASTEST_RATE, Medium("lan")
        if keys.medium == "wifi":
            rate, medium = self._resolve_wifi(keys, f"topology.{wire.key}")
        limit = self._find_limit(
            keys.limit, _steady(rate), _steady(medium.unicast_rate or rate), round_trip
        )
        there, back = (
            Direction(
                _steady(rate),
                _steady(0),
                loss.mean,
                limit,
                "droptail",
                burst=loss.burst,
                medium=medium,
            )
            for loss in (keys.loss, Loss())
        )
        return there, back

    def _resolve_wifi(self, keys: Leaves, where: str) -> tuple[int, Medium]:
        name = "802.11" + keys.wifi_standard.strip().lower().removeprefix("802.11")
        if not (standard := self._simulator.wifi.get(name)):
            cause = unknown("standard", keys.wifi_standard, self._simulator.wifi)
            raise InputError(cause, f"{where}.wifi_standard")
        rate = keys.multicast_rate or standard.multicast_rates[0]
        if rate not in standard.multicast_rates:
            rates = ", ".join(map(show_rate, standard.multicast_rates))
            raise InputError(f"{name} sends group frames at {rates}", f"{where}.multicast_rate")
        return rate, Medium("wifi", name, standard.unicast_rate)

    def _find_queue(self, way: _Way) -> str:
        queues: Iterable[str] = self._simulator.queues
        for name in queues:
            if way.keys.queue.strip().lower() in (name.lower(), name.lower().removeprefix("ns3::")):
                return name
        raise InputError(unknown("queue", way.keys.queue, queues), way.name("queue"))

    def _resolve_queue_attributes(self, way: _Way, known: dict[str, Attribute]) -> dict[str, str]:
        fitted = {"MeanPktSize": self._packet_size} if "MeanPktSize" in known else {}
        attributes = {}
        for name, value in (fitted | way.keys.queue_attributes).items():
            with blame(f"{way.name('queue_attributes')}.{name}"):
                if name in ("MaxSize", "LinkBandwidth", "LinkDelay"):
                    raise InputError("follows from the link's limit, rate and delay")
                attributes[name] = write_attribute(name, value, known)
        if float(attributes.get("MinTh", "-inf")) > float(attributes.get("MaxTh", "inf")):
            raise InputError("must not be above MaxTh", f"{way.name('queue_attributes')}.MinTh")
        return attributes

    def _find_limit(
        self,
        limit: int | Bdp,
        rate: Schedule[int] | Range,
        other: Schedule[int] | Range | None,
        round_trip: _RoundTrip,
    ) -> int | DrawnLimit:
        """A limit in products follows the `other` rate if there is one."""
        if not isinstance(limit, Bdp):
            return limit
        per_bps = Fraction(limit.multiple) * Fraction(
            round_trip.longest, SECOND * 8 * self._packet_size
        )
        if round_trip.is_drawn:
            return DrawnLimit(
                float(per_bps),
                SHORTEST_QUEUE,
                highest_at_start(other) if other else None,
                round_trip.longest,
            )
        if isinstance(rate, Range) and not other:
            return DrawnLimit(float(per_bps), SHORTEST_QUEUE)
        packets = math.ceil(per_bps * highest_at_start(other or rate))
        return min(max(packets, SHORTEST_QUEUE), 2**32 - 1)


def highest_at_start(rate: Schedule[int] | Range) -> int:
    """A link that begins with an outage counts with the rate that follows it."""
    if isinstance(rate, Range):
        return int(rate.high)
    return next(value for _, value in rate.steps if value)


def _steady(value: int) -> Schedule[int]:
    return Schedule([(0, value)])
