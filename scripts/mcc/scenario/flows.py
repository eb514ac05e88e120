"""A scenario's flows, with their attributes, ends and times."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from mcc.errors import PLUGIN_HINT, InputError, unknown
from mcc.installation import COMMAND
from mcc.scenario.attributes import parse_attribute
from mcc.scenario.network import Network
from mcc.scenario.plan import End, FlowPlan, Settings
from mcc.scenario.schema import Churn, Flow, OnOff, Setup, Web
from mcc.scenario.units import TimeRange, show_time
from mcc.scenario.visitors import place_visitors, resolve_churn
from mcc.simulator import Protocol
from mcc.vocabulary import COMMAND_FLOW, Kind

Times = tuple[TimeRange | None, TimeRange | None]  # when something begins and ends


@contextmanager
def _under(key: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(error.cause, ".".join(filter(None, [key, error.key]))) from None


def resolve_flows(
    setup: Setup, network: Network, protocols: dict[str, Protocol], swapped: set[str]
) -> list[FlowPlan]:
    """Without paths, and with only the attributes that the scenario sets.

    Adds the flows' hosts to `network`. A swapped flow may keep keys of its former protocol.
    """
    resolved = []
    for name, flow in setup.flows.items():
        with _under(key := f"flows.{name}"):
            protocol = find_protocol(flow.protocol, protocols)
            attributes = _resolve_attributes(flow, protocol, name in swapped)
            attributes["PacketSize"] = flow.packet_size or setup.packet_size
            draws = _resolve_draws(flow, protocol, setup.duration)
            for copy, times in enumerate(_pair_times(flow, "start", "stop", flow.count, "flows")):
                copy_name = name if flow.count == 1 else f"{name}.{copy}"
                _check_sender(times, setup.duration)
                node, receivers = _place(copy_name, flow, protocol, network, setup.duration)
                _check_selfish(flow, protocol, len(receivers))
                sender = End(node, *times)
                for _, join, leave, _ in receivers:
                    _check_receiver((join or sender.begin, leave), setup.duration)
                resolved.append(
                    FlowPlan(
                        name=copy_name,
                        key=key,
                        protocol=protocol.name,
                        kind=protocol.kind,
                        attributes=attributes,
                        settings=read_settings(protocol.kind, attributes),
                        sender=sender,
                        receivers=receivers,
                        paths=[],
                        own_metrics=protocol.own_metrics,
                        draws=draws,
                        content=_resolve_content(flow),
                        programs=_resolve_programs(flow, protocol),
                    )
                )
    if not resolved:
        raise InputError("every flow has a count of 0", "flows")
    return resolved


def read_settings(kind: Kind, attributes: dict[str, Any]) -> Settings:
    return Settings(
        packet_size=attributes["PacketSize"],
        max_rate=attributes.get("MaxRate") if kind is Kind.SINGLE_RATE else None,
        max_window=attributes.get("MaxWindow") if kind is Kind.TCP else None,
        may_pause=bool(attributes.get("MeanOffTime")),
        is_web=kind is Kind.TCP and bool(attributes.get("WebArrivals")),
    )


def find_serving_many(setup: Setup, protocols: dict[str, Protocol]) -> dict[str, bool]:
    """For each flow, whether it can have several receivers."""
    found = {}
    for name, flow in setup.flows.items():
        with _under(f"flows.{name}"):
            found[name] = find_protocol(flow.protocol, protocols).serves_many
    return found


def find_protocol(name: str, protocols: dict[str, Protocol]) -> Protocol:
    usual_spelling = re.sub("[_ ]", "-", name.strip().lower())
    if usual_spelling == COMMAND_FLOW and usual_spelling not in protocols:
        cause = f"this flow runs programs, and only {COMMAND} emulate with --real does that"
        raise InputError(cause, "protocol")
    if usual_spelling not in protocols:
        raise InputError(unknown("protocol", name, protocols, PLUGIN_HINT), "protocol")
    return protocols[usual_spelling]


def _resolve_attributes(flow: Flow, protocol: Protocol, is_swapped: bool) -> dict[str, object]:
    attributes = _scale(protocol, flow.top_rate) if flow.top_rate else {}
    if flow.top_rate and not protocol.kind.is_multicast and not is_swapped:
        raise InputError(f"{protocol.name} has neither layers nor a MaxRate", "top_rate")
    for name, value in flow.attributes.items():
        with _under(f"attributes.{name}"):
            attributes[name] = parse_attribute(name, value, protocol.attributes)
    if flow.layers and protocol.kind is Kind.LAYERED:
        attributes["Layers"] = flow.layers.as_attribute()
    elif flow.layers and not is_swapped:
        raise InputError(f"{protocol.name} has no layers", "layers")
    if protocol.kind is Kind.UNRESPONSIVE:
        if not flow.rate:
            raise InputError(f"{protocol.name} needs this key", "rate")
        attributes["Rate"] = flow.rate
    elif flow.rate and not is_swapped:
        raise InputError(f"{protocol.name} finds its own rate", "rate")
    if flow.on_off:
        with _under("on_off"):
            attributes |= _resolve_on_off(flow.on_off, protocol)
    if flow.web and flow.on_off:
        raise InputError("cannot go with web, whose transfers come and go already", "on_off")
    if flow.web:
        with _under("web"):
            attributes |= _resolve_web(flow.web, protocol)
    return attributes


def _scale(protocol: Protocol, top_rate: int) -> dict[str, object]:
    """One factor on all layers keeps the shape that the protocol's authors chose."""
    known = protocol.attributes
    if protocol.kind is Kind.LAYERED and "Layers" in known:
        rates = known["Layers"].default
        return {"Layers": [rate * top_rate / sum(rates) for rate in rates]}
    if protocol.kind is Kind.SINGLE_RATE and "MaxRate" in known:
        return {"MaxRate": top_rate}
    return {}


def _resolve_on_off(periods: OnOff, protocol: Protocol) -> dict[str, object]:
    if "MeanOnTime" not in protocol.attributes:
        raise InputError(f"{protocol.name} cannot go on and off; TCP and CBR flows can")
    attributes: dict[str, object] = {
        "MeanOnTime": periods.on,
        "MeanOffTime": periods.off,
        "PeriodDistribution": periods.distribution.capitalize(),
    }
    return attributes | _resolve_shape(periods, "ParetoShape")


def _resolve_web(web: Web, protocol: Protocol) -> dict[str, object]:
    if "WebArrivals" not in protocol.attributes:
        raise InputError(f"{protocol.name} cannot carry web transfers; mcc's TCPs can")
    attributes: dict[str, object] = {
        "WebArrivals": web.arrivals,
        "WebSize": web.size,
        "WebDistribution": web.distribution.capitalize(),
    }
    return attributes | _resolve_shape(web, "WebShape")


def _resolve_shape(drawn: OnOff | Web, attribute: str) -> dict[str, object]:
    _check_shape(drawn)
    return {} if drawn.shape is None else {attribute: drawn.shape}


def _check_shape(drawn: OnOff | Web | Churn) -> None:
    if drawn.shape is not None and drawn.distribution != "pareto":
        raise InputError('has a meaning only with distribution = "pareto"', "shape")


def _resolve_draws(flow: Flow, protocol: Protocol, duration: int) -> dict[str, Any]:
    draws: dict[str, Any] = {}
    if flow.churn:
        with _under("churn"):
            if flow.visits:
                raise InputError("cannot go with visits; join and leave bound it")
            _check_shape(flow.churn)
            draws["churn"] = resolve_churn(flow.churn, protocol, duration)
    if flow.clock:
        draws["clock"] = dict(flow.clock)
    if flow.selfish:
        draws["selfish"] = flow.selfish
    return draws


def _check_selfish(flow: Flow, protocol: Protocol, receivers: int) -> None:
    """Even in a swapped flow, whose honest results would pass for those of a cheat."""
    if flow.selfish and not protocol.kind.is_multicast:
        raise InputError(f"{protocol.name} is no multicast protocol, and cannot cheat", "selfish")
    if (last := max(flow.selfish, default=0)) >= receivers:
        raise InputError(f"there is no receiver {last}; they count from 0", "selfish")


def _resolve_content(flow: Flow) -> dict[str, Any] | None:
    """The simulator judges whether the flow can carry it."""
    return dict(flow.content) | {"kind": flow.content.kind.lower()} if flow.content else None


def _resolve_programs(flow: Flow, protocol: Protocol) -> dict[str, Any]:
    for key in ("sender", "receiver"):
        if protocol.name == COMMAND_FLOW and not getattr(flow, key):
            raise InputError(f"{COMMAND_FLOW} needs this key, a list of words", key)
    return {key: value for key in ("sender", "receiver", "driver") if (value := getattr(flow, key))}


def _place(
    name: str, flow: Flow, protocol: Protocol, network: Network, duration: int
) -> tuple[str, list[End]]:
    """The sender's node, and the receivers."""
    sender, nodes = network.place(name, flow, protocol.serves_many)
    if flow.receivers not in (None, len(nodes)):
        cause = f"is {flow.receivers}, but the flow's leaves or nodes make {len(nodes)}"
        raise InputError(cause, "receivers")
    key = "leaves" if flow.leaves else "to" if flow.targets else "receivers"
    if len(nodes) > 1 and not protocol.serves_many:
        cause = f"a unicast flow of {protocol.name} has one receiver; `count` makes several flows"
        raise InputError(cause, key)
    if len(set(nodes)) < len(nodes) and not protocol.kind.is_multicast:
        cause = "a TCP flow has at most one receiver on a node; `count` makes several flows"
        raise InputError(cause, key)
    if flow.visits:
        with _under("visits"):
            if flow.join is not None or flow.leave is not None:
                raise InputError("cannot go with join or leave; they are its first visit")
            return sender, place_visitors(nodes, flow.visits, protocol, duration)
    times = _pair_times(flow, "join", "leave", len(nodes), "receivers")
    return sender, [End(node, *pair) for node, pair in zip(nodes, times, strict=True)]


def _pair_times(flow: Flow, begin: str, end: str, count: int, what: str) -> list[Times]:
    def list_times(key: str) -> list[TimeRange | None]:
        times = getattr(flow, key)
        each = times if isinstance(times, list) else [times] * count
        if len(each) != count:
            raise InputError(f"lists {len(each)} times for {count} {what}", key)
        return each

    return list(zip(list_times(begin), list_times(end), strict=True))


def _check_sender(times: Times, duration: int) -> None:
    start, stop = times[0] or TimeRange(0, 0), times[1]
    _check_begin(start, "start", duration)
    if stop and stop.earliest <= start.latest:
        raise InputError(f"must be later than the start at {show_time(start.latest)}", "stop")


def _check_receiver(times: Times, duration: int) -> None:
    """The ranges may overlap. A receiver that draws them in the wrong order never joins."""
    join, leave = times[0] or TimeRange(0, 0), times[1]
    _check_begin(join, "join", duration)
    if leave and leave.latest <= join.earliest:
        raise InputError(f"must be later than the join at {show_time(join.earliest)}", "leave")


def _check_begin(begin: TimeRange, key: str, duration: int) -> None:
    if begin.latest >= duration:
        cause = f"{show_time(begin.latest)} is not before the run ends, at {show_time(duration)}"
        raise InputError(cause, key)
