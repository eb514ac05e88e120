"""The plan of a user's own program, from what its recorder says of it."""

from typing import Any

from mcc.errors import RunError
from mcc.scenario.plan import Direction, End, FlowPlan, Hop, Link, Plan, Settings, list_hops
from mcc.scenario.units import Schedule, parse_rate, show_time
from mcc.scenario.variants import Variant
from mcc.vocabulary import ALL, Kind, OwnMetric


def read_plan(answer: dict[str, Any]) -> Plan:
    program = answer["program"]
    *own_windows, (_, _, duration) = program["windows"]
    windows = {
        name or f"{show_time(begin)} to {show_time(end)}": (begin, end)
        for name, begin, end in own_windows
    }
    windows[ALL] = (0, duration)
    used = {hop for flow in program["flows"] for path in flow["paths"] for hop in path}
    links = [_read_link(number, link, used) for number, link in enumerate(program["links"])]
    hops = list_hops(links)
    flows = [
        _read_flow(flow, counted, hops)
        for flow, counted in zip(program["flows"], answer["flows"], strict=True)
    ]
    if not flows:
        raise RunError("its Recorder was given no flow")
    if len(windows) <= len(own_windows) or len({ALL, *(flow.name for flow in flows)}) <= len(flows):
        raise RunError('each of its windows and flows needs a name of its own, other than "all"')
    network = "fast" if program["flows"][0]["fast"] else "standard"
    variant = Variant("", {}, {}, set())
    return Plan(variant, network, duration, windows, program["sample_size"], links, flows)


def _read_link(number: int, link: dict[str, Any], used: set[int]) -> Link:
    """One that carries data both ways, at two different rates, counts as having no known rate."""

    def join(**changes: object) -> Link:
        forward, reverse = (_read_direction(link[way] | changes) for way in ("forward", "reverse"))
        ends = link["from"], link["to"]
        return Link.join(number, ends, (forward, reverse), is_counted=link["counted"])

    joined = join()
    is_lopsided = link["forward"]["rate"] != link["reverse"]["rate"]
    return join(rate=None) if is_lopsided and joined.reverse.number in used else joined


def _read_direction(direction: dict[str, Any]) -> Direction:
    rate, delay = (
        None if direction[key] is None else Schedule([(0, direction[key])])
        for key in ("rate", "delay")
    )
    return Direction(rate, delay, loss=None, limit=None, queue=direction["queue"])


def _read_flow(flow: dict[str, Any], counted: dict[str, Any], hops: list[Hop]) -> FlowPlan:
    kind = Kind(flow["kind"])
    at_sender, at_receivers = flow["attributes"]
    attributes = dict(at_sender + at_receivers)
    paths = [[hops[number] for number in path] for path in flow["paths"]]
    return FlowPlan(
        name=flow["name"],
        key=None,
        protocol=flow["protocol"],
        kind=kind,
        attributes=attributes,
        settings=_parse_settings(kind, attributes),
        sender=End(paths[0][0].source),
        receivers=[End(path[-1].target) for path in paths],
        paths=paths,
        own_metrics=[OwnMetric(**metric) for metric in counted["metrics"]],
        content={"kind": counted["content"]["kind"]} if "content" in counted else None,
    )


def _parse_settings(kind: Kind, texts: dict[str, str]) -> Settings:
    """From ns-3's text. A protocol of another kind may mean something else by the same name."""
    rate = texts.get("MaxRate") if kind is Kind.SINGLE_RATE else None
    window = texts.get("MaxWindow") if kind is Kind.TCP else None
    return Settings(
        packet_size=int(texts["PacketSize"]),
        max_rate=parse_rate(rate) if rate else None,
        max_window=float(window) if window else None,
        may_pause=texts.get("MeanOffTime", "+0ns") != "+0ns",
        is_web=kind is Kind.TCP and texts.get("WebArrivals", "0") != "0",
    )
