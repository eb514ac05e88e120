"""The plan of a user's own program, from what its recorder says of it."""

from typing import Any

from mcc.errors import RunError
from mcc.scenario.network import Wire
from mcc.scenario.plan import FlowPlan, Plan
from mcc.scenario.schema import Link, Setup
from mcc.scenario.units import Schedule, show_time
from mcc.scenario.variants import Variant
from mcc.vocabulary import ALL, Kind


def read_plan(answer: dict[str, Any]) -> Plan:
    program = answer["program"]
    *own_windows, (_, _, duration) = program["windows"]
    windows = {
        name or f"{show_time(begin)} to {show_time(end)}": (begin, end)
        for name, begin, end in own_windows
    }
    windows[ALL] = (0, duration)
    flows = [
        FlowPlan(flow["name"], flow["protocol"], Kind(flow["kind"]), flow["paths"])
        for flow in program["flows"]
    ]
    if not flows:
        raise RunError("its Recorder was given no flow")
    if len(windows) <= len(own_windows) or len({ALL, *(flow.name for flow in flows)}) <= len(flows):
        raise RunError('each of its windows and flows needs a name of its own, other than "all"')

    wires: list[Wire] = []
    links = []
    for link, rate in zip(program["links"], answer["link_rates"], strict=True):
        wires.append(
            Wire(
                link["from"],
                link["to"],
                Link.model_construct(
                    rate=Schedule([(0, rate)]), delay=Schedule([(0, link["delay"])])
                ),
                str(len(wires)),
            )
        )
        state = {"at": 0, "rate": rate, "delay": link["delay"], "loss": 0, "reverse_loss": 0}
        links.append(
            {key: link[key] for key in ("queue", "reverse_queue", "counted")}
            | {"limit": None, "states": [state]}
        )
    run = {
        "network": "fast" if program["flows"][0]["fast"] else "standard",
        "duration": duration,
        "links": links,
        "wires": [[wire.source, wire.target, number] for number, wire in enumerate(wires)],
        "flows": [_describe_flow(flow, wires) for flow in program["flows"]],
    }
    setup = Setup.model_construct(
        duration=duration, series_receivers=program["sample_size"], topology=None, flows={}
    )
    return Plan(Variant("", {}, {}, set()), setup, windows, flows, wires, run)


def _describe_flow(flow: dict[str, Any], wires: list[Wire]) -> dict[str, Any]:
    def ends_of(hop: int) -> tuple[str, ...]:
        wire = wires[hop // 2]
        return (wire.source, wire.target)[:: -1 if hop % 2 else 1]

    at_sender, at_receivers = flow["attributes"]
    return {
        "name": flow["name"],
        "protocol": flow["protocol"],
        "attributes": dict(at_sender + at_receivers),
        "sender": ends_of(flow["paths"][0][0])[0],
        "receivers": [{"node": ends_of(path[-1])[1]} for path in flow["paths"]],
    }
