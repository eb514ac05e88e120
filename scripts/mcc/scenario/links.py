"""A scenario's links, each resolved into its two directions."""

import math
from fractions import Fraction

from mcc.errors import InputError, blame, unknown
from mcc.scenario.attributes import write_attribute
from mcc.scenario.plan import Direction, DrawnLimit, Hop, Link
from mcc.scenario.units import SECOND, Bdp, Range, Schedule
from mcc.scenario.wires import Wire
from mcc.simulator import Attribute

SHORTEST_QUEUE = 5
NO_LOSS: Schedule[float] = Schedule([(0, 0)])


Queues = dict[str, dict[str, Attribute]]


def find_queue(wire: Wire, queues: Queues) -> str:
    for name in queues:
        if wire.link.queue.strip().lower() in (name.lower(), name.lower().removeprefix("ns3::")):
            return name
    raise InputError(unknown("queue", wire.link.queue, queues), f"topology.{wire.key}.queue")


def resolve_links(
    wires: list[Wire], paths: list[list[Hop]], packet_size: int, queues: Queues
) -> list[Link]:
    """Limits and the direction of loss depend on `paths`, the hops that data takes."""
    delays = [wire.link.delay.at(0) for wire in wires]
    round_trips = [0] * len(wires)
    for path in paths:
        round_trip = 2 * sum(delays[hop.link] for hop in path)
        for hop in path:
            round_trips[hop.link] = max(round_trips[hop.link], round_trip)
    entrances = {(hop.link, hop.source) for path in paths for hop in path}

    links = []
    shared: dict[object, tuple[Direction, Direction]] = {}
    for number, (wire, round_trip) in enumerate(zip(wires, round_trips, strict=True)):
        ends = wire.source, wire.target
        has_data = [(number, end) in entrances for end in ends]
        if (likeness := (id(wire.link), round_trip, *has_data)) not in shared:
            forward, reverse = (
                _resolve_direction(wire, each, round_trip, packet_size, queues) for each in has_data
            )
            shared[likeness] = forward, reverse
        links.append(Link.join(number, ends, shared[likeness], f"topology.{wire.key}"))
    return links


def highest_at_start(rate: Schedule[int] | Range) -> int:
    """A link that begins with an outage counts with the rate that follows it."""
    if isinstance(rate, Range):
        return int(rate.high)
    return next(value for _, value in rate.steps if value)


def _resolve_direction(
    wire: Wire, has_data: bool, round_trip: int, packet_size: int, queues: Queues
) -> Direction:
    queue = find_queue(wire, queues)
    return Direction(
        rate=wire.link.rate,
        delay=wire.link.delay,
        loss=wire.link.loss if has_data else NO_LOSS,
        limit=_find_limit(wire, round_trip, packet_size),
        queue=queue,
        queue_attributes=_resolve_queue_attributes(wire, queues[queue], packet_size),
    )


def _resolve_queue_attributes(
    wire: Wire, known: dict[str, Attribute], packet_size: int
) -> dict[str, str]:
    fitted = {"MeanPktSize": packet_size} if "MeanPktSize" in known else {}
    attributes = {}
    for name, value in (fitted | wire.link.queue_attributes).items():
        with blame(f"topology.{wire.key}.queue_attributes.{name}"):
            if name in ("MaxSize", "LinkBandwidth", "LinkDelay"):
                raise InputError("follows from the link's limit, rate and delay")
            attributes[name] = write_attribute(name, value, known)
    if float(attributes.get("MinTh", "-inf")) > float(attributes.get("MaxTh", "inf")):
        raise InputError("must not be above MaxTh", f"topology.{wire.key}.queue_attributes.MinTh")
    return attributes


def _find_limit(wire: Wire, round_trip: int, packet_size: int) -> int | DrawnLimit:
    if not isinstance(wire.link.limit, Bdp):
        return wire.link.limit
    per_bps = Fraction(wire.link.limit.multiple) * Fraction(round_trip, SECOND * 8 * packet_size)
    if isinstance(wire.link.rate, Range) and not wire.bdp_of:
        return DrawnLimit(float(per_bps), SHORTEST_QUEUE)
    packets = math.ceil(per_bps * highest_at_start((wire.bdp_of or wire.link).rate))
    return min(max(packets, SHORTEST_QUEUE), 2**32 - 1)
