"""A plan as the simulator reads it."""

from typing import Any

from mcc.scenario.plan import Direction, DrawnLimit, FlowPlan, Link, Plan


def write_run(plan: Plan) -> dict[str, Any]:
    """All but the seed. Links that are alike are described once, and each wire refers to one."""
    assert plan.stage, "a program runs itself"
    distinct, wires = list_wires(plan.links)
    return {
        "network": plan.network,
        "duration": plan.duration,
        "windows": list(plan.windows.values()),
        "sample_size": plan.sample_size,
        "leave_latency": plan.stage.leave_latency,
        "mtu": plan.stage.mtu,
        "nodes": plan.stage.nodes,
        "links": [
            {
                "forward": write_direction(link.forward.direction),
                "reverse": write_direction(link.reverse.direction),
            }
            for link in distinct
        ],
        "wires": wires,
        "flows": [_write_flow(flow) for flow in plan.flows],
    }


def list_wires(links: list[Link]) -> tuple[list[Link], list[tuple[str, str, int]]]:
    """The first of each set of links that are alike; and each link's ends, with its set's place."""
    places: dict[tuple[Direction, Direction], int] = {}
    distinct: list[Link] = []
    wires = []
    for link in links:
        place = places.setdefault((link.forward.direction, link.reverse.direction), len(places))
        if place == len(distinct):
            distinct.append(link)
        wires.append((link.forward.source, link.forward.target, place))
    return distinct, wires


def write_direction(direction: Direction, times: list[int] | None = None) -> dict[str, Any]:
    """With its state at each of `times`, or else whenever that changes."""
    attributes, limit = direction.queue_attributes, direction.limit
    return {
        "queue": direction.queue,
        **({"queue_attributes": attributes} if attributes else {}),
        "limit": limit._asdict() if isinstance(limit, DrawnLimit) else limit,
        "states": [direction.at(time)._asdict() for time in times or direction.times],
    }


def _write_flow(flow: FlowPlan) -> dict[str, Any]:
    return {
        "name": flow.name,
        "protocol": flow.protocol,
        "attributes": flow.attributes,
        "start": flow.sender.begin,
        "stop": flow.sender.end,
        "sender": flow.sender.node,
        **(flow.draws or {}),
        "receivers": [
            {"node": node, "join": join, "leave": leave} | ({"returns": returns} if returns else {})
            for node, join, leave, returns in flow.receivers
        ],
    }
