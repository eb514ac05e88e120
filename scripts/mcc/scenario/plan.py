"""One variant, resolved down to the file that the simulator runs."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from mcc.errors import InputError, unknown
from mcc.scenario.attributes import FLOW_KEYS, show_range
from mcc.scenario.flows import group_of, resolve_flows
from mcc.scenario.network import Wire, build_network
from mcc.scenario.schema import Setup
from mcc.scenario.units import Schedule, show_time
from mcc.scenario.variants import Variant
from mcc.simulator import RunFileError, Simulator
from mcc.vocabulary import ALL, Kind


class FlowPlan(NamedTuple):
    name: str
    protocol: str
    kind: Kind
    paths: list[list[int]]  # the hops to each receiver


class Hop(NamedTuple):
    """One direction of a link."""

    source: str
    target: str
    rate: Schedule[int]


@dataclass(frozen=True)
class Plan:
    variant: Variant
    duration: int
    windows: dict[str, tuple[int, int]]
    flows: list[FlowPlan]
    hops: list[Hop]
    run: dict[str, Any]  # lacks only the seed
    most_seeds: int | None

    @property
    def name(self) -> str:
        return self.variant.name

    def seeds_of(self, seeds: range) -> range:
        return seeds[: self.most_seeds]

    def flows_named(self, names: list[str]) -> list[FlowPlan]:
        """A name stands for one flow, or for all that its `count` makes."""
        return [flow for flow in self.flows if flow.name in names or group_of(flow.name) in names]


def make_plan(variant: Variant, simulator: Simulator) -> Plan:
    setup = Setup.parse(variant.document)
    windows = _resolve_windows(setup)
    network = build_network(setup.topology)
    flows = resolve_flows(setup, network, simulator.protocols, variant.swapped)
    run = {
        "duration": setup.duration,
        "windows": list(windows.values()),
        "leave_latency": setup.multicast.leave_latency,
        "mtu": max(1500, *(flow["attributes"]["PacketSize"] for flow in flows)),
        "nodes": network.nodes,
        "links": [_describe_link(wire, simulator.queues) for wire in network.wires],
        "flows": flows,
    }
    try:
        checked = simulator.check(run)
    except RunFileError as fault:
        raise _explain(fault, setup, flows, simulator) from None

    plans = []
    for flow, found in zip(flows, checked["flows"], strict=True):
        flow["attributes"] = found["attributes"]
        kind = simulator.protocols[flow["protocol"]].kind
        plans.append(FlowPlan(flow["name"], flow["protocol"], kind, found["paths"]))
    run["links"] = _fit_links(network.wires, plans, setup.packet_size, simulator.queues)
    hops = [
        Hop(source, target, wire.link.rate)
        for wire in network.wires
        for source, target in ((wire.source, wire.target), (wire.target, wire.source))
    ]
    return Plan(variant, setup.duration, windows, plans, hops, run, setup.most_seeds)


def _resolve_windows(setup: Setup) -> dict[str, tuple[int, int]]:
    windows = {ALL: (0, setup.duration)}
    for name, (begin, given_end) in setup.windows.items():
        end = setup.duration if given_end is None else given_end
        if end > setup.duration or begin >= setup.duration:
            cause = f"lies outside the run, which ends at {show_time(setup.duration)}"
            raise InputError(cause, f"windows.{name}")
        if end <= begin:
            raise InputError("must end after it begins", f"windows.{name}")
        windows[name] = (begin, end)
    return windows


def _describe_link(
    wire: Wire, queues: list[str], limit: int = 1, carries_data: tuple[bool, bool] = (False, False)
) -> dict[str, Any]:
    """The limit and the direction of loss depend on paths, which only the simulator knows."""
    link = wire.link
    queue = next((name for name in queues if name.lower() == link.queue.lower()), None)
    if queue is None:
        raise InputError(unknown("queue", link.queue, queues), f"topology.{wire.key}.queue")
    times = {time for schedule in (link.rate, link.delay, link.loss) for time, _ in schedule.steps}
    states = [
        {
            "at": time,
            "rate": link.rate.at(time),
            "delay": link.delay.at(time),
            "loss": link.loss.at(time) * carries_data[0],
            "reverse_loss": link.loss.at(time) * carries_data[1],
        }
        for time in sorted(times)
    ]
    ends = {"source": wire.source, "target": wire.target}
    return {**ends, "queue": queue, "limit": limit, "states": states}


def _fit_links(
    wires: list[Wire], flows: list[FlowPlan], packet_size: int, queues: list[str]
) -> list[dict[str, Any]]:
    longest_round_trip = [0] * len(wires)
    data_hops = set()
    for path in (path for flow in flows for path in flow.paths):
        data_hops.update(path)
        round_trip = 2 * sum(wires[hop // 2].link.delay.at(0) for hop in path)
        for hop in path:
            longest_round_trip[hop // 2] = max(longest_round_trip[hop // 2], round_trip)
    return [
        _describe_link(
            wire,
            queues,
            wire.limit(longest_round_trip[index], packet_size),
            (2 * index in data_hops, 2 * index + 1 in data_hops),
        )
        for index, wire in enumerate(wires)
    ]


def _explain(
    fault: RunFileError, setup: Setup, flows: list[dict[str, Any]], simulator: Simulator
) -> InputError:
    """Say in the scenario's terms what the simulator refused."""
    name = group_of(fault.flow)
    if not fault.attribute:
        return InputError(fault.cause, f"flows.{name}.to")
    if fault.attribute == "PacketSize" and setup.flows[name].packet_size is None:
        return InputError(f"for flow {name}, {fault.cause}", "packet_size")
    cause = fault.cause
    if not cause:
        protocol = next(flow["protocol"] for flow in flows if flow["name"] == fault.flow)
        cause = f"must be {show_range(simulator.protocols[protocol].attributes[fault.attribute])}"
    key = FLOW_KEYS.get(fault.attribute, f"attributes.{fault.attribute}")
    return InputError(cause, f"flows.{name}.{key}")
