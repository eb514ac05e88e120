"""A plan as the simulator reads it."""

from typing import Any

from mcc.scenario.plan import Direction, DrawnLimit, FlowPlan, Link, Plan, list_hops, list_paths
from mcc.scenario.traces import Trace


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
                "forward": write_direction(link.forward.direction, plan.traces),
                "reverse": write_direction(link.reverse.direction, plan.traces),
            }
            for link in distinct
        ],
        "wires": wires,
        "flows": [_write_flow(flow) for flow in plan.flows],
        **plan.stage.routing,
        **_if_any(
            traces=[{"text": trace.text, "unit": trace.unit} for trace in plan.traces],
            sizing_paths=_list_sizing_paths(plan, distinct),
        ),
    }


def _if_any(**keys: object) -> dict[str, Any]:
    return {key: value for key, value in keys.items() if value}


def _list_sizing_paths(plan: Plan, distinct: list[Link]) -> list[list[list[int]]]:
    """The links of each path, if the simulator must fit limits to the delays that it draws."""
    limits = [hop.direction.limit for hop in list_hops(distinct)]
    if not any(isinstance(limit, DrawnLimit) and limit.round_trip for limit in limits):
        return []
    return [[[hop.link for hop in path] for path in paths] for paths in list_paths(plan.flows)]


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


def write_direction(
    direction: Direction, traces: list[Trace], times: list[int] | None = None
) -> dict[str, Any]:
    """With its state at each of `times`, or else whenever that changes."""
    limit, trace = direction.limit, direction.trace
    places = {file: place for place, file in enumerate(traces)} if trace else {}
    return {
        "queue": direction.queue,
        **_if_any(queue_attributes=direction.queue_attributes),
        "limit": _write_known(limit._asdict()) if isinstance(limit, DrawnLimit) else limit,
        "states": [direction.at(time)._asdict() for time in times or direction.times],
        **_if_any(
            trace=trace
            and {"files": [places[file] for file in trace.files], "offset": trace.offset},
            burst=direction.burst,
            jitter=direction.jitter,
            reorder=direction.reorder,
            down=direction.down,
            medium=direction.medium and _write_known(direction.medium._asdict()),
        ),
    }


def _write_known(keys: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in keys.items() if value is not None}


def _write_flow(flow: FlowPlan) -> dict[str, Any]:
    return {
        "name": flow.name,
        "protocol": flow.protocol,
        "attributes": flow.attributes,
        "start": flow.sender.begin,
        "stop": flow.sender.end,
        "sender": flow.sender.node,
        **(flow.draws or {}),
        **_if_any(
            content=flow.content,
            real=flow.real_ends
            and {"ends": [end.receiver for end in flow.real_ends], **(flow.programs or {})},
        ),
        "receivers": [
            {"node": node, "join": join, "leave": leave} | ({"returns": returns} if returns else {})
            for node, join, leave, returns in flow.receivers
        ],
    }
