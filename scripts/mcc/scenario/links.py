"""Wires as the simulator reads them."""

import math
from fractions import Fraction
from typing import Any

from mcc.errors import InputError, blame, unknown
from mcc.scenario.attributes import write_attribute
from mcc.scenario.network import Wire
from mcc.scenario.units import SECOND, Bdp, Range, Schedule
from mcc.simulator import Attribute

SHORTEST_QUEUE = 5


Queues = dict[str, dict[str, Attribute]]


def find_queue(wire: Wire, queues: Queues) -> str:
    for name in queues:
        if wire.link.queue.strip().lower() in (name.lower(), name.lower().removeprefix("ns3::")):
            return name
    raise InputError(unknown("queue", wire.link.queue, queues), f"topology.{wire.key}.queue")


def describe_wires(
    wires: list[Wire], paths: list[list[int]], packet_size: int, queues: Queues
) -> dict[str, Any]:
    """The different `links`, and the `wires`: two nodes and the index of a link.

    Limits and the direction of loss depend on `paths`, the hops that data takes.
    """
    delays = [wire.link.delay.at(0) for wire in wires]
    round_trips = [0] * len(wires)
    for path in paths:
        round_trip = 2 * sum(delays[hop // 2] for hop in path)
        for hop in path:
            round_trips[hop // 2] = max(round_trips[hop // 2], round_trip)
    data_hops = {hop for path in paths for hop in path}

    links: list[dict[str, Any]] = []
    joined = []
    numbers: dict[object, int] = {}
    for index, (wire, round_trip) in enumerate(zip(wires, round_trips, strict=True)):
        carries_data = (2 * index in data_hops, 2 * index + 1 in data_hops)
        number = numbers.setdefault((wire.key, round_trip, carries_data), len(numbers))
        if number == len(links):
            limit = _find_limit(wire, round_trip, packet_size)
            states = _list_states(wire, *carries_data)
            queue = _describe_queue(wire, queues, packet_size)
            links.append(queue | {"limit": limit, "states": states})
        joined.append([wire.source, wire.target, number])
    return {"links": links, "wires": joined}


def highest_at_start(rate: Schedule[int] | Range) -> int:
    """A link that begins with an outage counts with the rate that follows it."""
    if isinstance(rate, Range):
        return int(rate.high)
    return next((value for _, value in rate.steps if value), 0)  # a program may not tell it


def _describe_queue(wire: Wire, queues: Queues, packet_size: int) -> dict[str, Any]:
    queue = find_queue(wire, queues)
    fitted = {"MeanPktSize": packet_size} if "MeanPktSize" in queues[queue] else {}
    attributes = {}
    for name, value in (fitted | wire.link.queue_attributes).items():
        with blame(f"topology.{wire.key}.queue_attributes.{name}"):
            if name in ("MaxSize", "LinkBandwidth", "LinkDelay"):
                raise InputError("follows from the link's limit, rate and delay")
            attributes[name] = write_attribute(name, value, queues[queue])
    if float(attributes.get("MinTh", "-inf")) > float(attributes.get("MaxTh", "inf")):
        raise InputError("must not be above MaxTh", f"topology.{wire.key}.queue_attributes.MinTh")
    return {"queue": queue} | ({"queue_attributes": attributes} if attributes else {})


def _find_limit(wire: Wire, round_trip: int, packet_size: int) -> int | dict[str, float]:
    if not isinstance(wire.link.limit, Bdp):
        return wire.link.limit
    per_bps = Fraction(wire.link.limit.multiple) * Fraction(round_trip, SECOND * 8 * packet_size)
    if isinstance(wire.link.rate, Range) and not wire.bdp_of:
        return {"per_bps": float(per_bps), "least": SHORTEST_QUEUE}
    packets = math.ceil(per_bps * highest_at_start((wire.bdp_of or wire.link).rate))
    return min(max(packets, SHORTEST_QUEUE), 2**32 - 1)


def _list_states(
    wire: Wire, has_forward_data: bool, has_reverse_data: bool
) -> list[dict[str, Any]]:
    link = wire.link
    rate, delay, loss = (
        Schedule([(0, value)]) if isinstance(value, Range) else value
        for value in (link.rate, link.delay, link.loss)
    )
    return [
        {
            "at": time,
            "rate": rate.at(time),
            "delay": delay.at(time),
            "loss": loss.at(time) if has_forward_data else 0,
            "reverse_loss": loss.at(time) if has_reverse_data else 0,
        }
        for time in sorted({time for steps in (rate, delay, loss) for time, _ in steps.steps})
    ]
