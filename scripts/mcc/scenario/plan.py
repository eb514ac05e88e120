"""One variant, resolved into the file that the simulator runs."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from mcc.errors import InputError
from mcc.scenario.attributes import FLOW_KEYS, show_range
from mcc.scenario.flows import group_of, resolve_flows
from mcc.scenario.links import describe_wires, find_queue
from mcc.scenario.network import Wire, build_network
from mcc.scenario.schema import Setup
from mcc.scenario.units import Range, show_time
from mcc.scenario.variants import Variant
from mcc.simulator import RunFileError, Simulator
from mcc.vocabulary import ALL, Kind


class FlowPlan(NamedTuple):
    name: str
    protocol: str
    kind: Kind
    paths: list[list[int]]  # the hops to each receiver


@dataclass(frozen=True)
class Plan:
    variant: Variant
    setup: Setup
    windows: dict[str, tuple[int, int]]
    flows: list[FlowPlan]
    wires: list[Wire]
    run: dict[str, Any]  # lacks only the seed

    @property
    def name(self) -> str:
        return self.variant.name

    def flows_named(self, names: list[str]) -> list[FlowPlan]:
        """A name stands for one flow, or for all that its `count` makes."""
        return [flow for flow in self.flows if flow.name in names or group_of(flow.name) in names]


def make_plan(variant: Variant, simulator: Simulator, network: str = "auto") -> Plan:
    setup = Setup.parse(variant.document)
    windows = _resolve_windows(setup)
    built = build_network(setup.topology)
    flows = resolve_flows(setup, built, simulator.protocols, variant.swapped)
    run = {
        "network": _choose_network(network, built.wires, flows, simulator),
        "duration": setup.duration,
        "windows": list(windows.values()),
        "sample_size": setup.series_receivers,
        "leave_latency": setup.multicast.leave_latency,
        "mtu": max(1500, *(flow["attributes"]["PacketSize"] for flow in flows)),
        "nodes": built.nodes,
        **describe_wires(built.wires, [], setup.packet_size, simulator.queues),
        "flows": flows,
    }
    try:
        checked = simulator.check(run)
    except RunFileError as fault:
        raise _explain(fault, setup, flows, simulator) from None

    plans = []
    has_drawn_rates = any(isinstance(wire.link.rate, Range) for wire in built.wires)
    for flow, found in zip(flows, checked["flows"], strict=True):
        if has_drawn_rates and "SendJitter" not in flow["attributes"]:
            del found["attributes"]["SendJitter"]  # it follows each seed's slowest link
        flow["attributes"] = found["attributes"]
        kind = simulator.protocols[flow["protocol"]].kind
        plans.append(FlowPlan(flow["name"], flow["protocol"], kind, found["paths"]))
    paths = [path for flow in plans for path in flow.paths]
    run |= describe_wires(built.wires, paths, setup.packet_size, simulator.queues)
    return Plan(variant, setup, windows, plans, built.wires, run)


def _choose_network(
    wish: str, wires: list[Wire], flows: list[dict[str, Any]], simulator: Simulator
) -> str:
    queues = {
        f"topology.{key}.queue": find_queue(wire, simulator.queues)
        for key, wire in {wire.key: wire for wire in wires}.items()
    }
    needs = {key: queue for key, queue in queues.items() if queue not in simulator.fast_queues}
    for flow in flows:
        if not simulator.protocols[flow["protocol"]].is_fast:
            needs[f"flows.{group_of(flow['name'])}.protocol"] = flow["protocol"]
    for key, name in needs.items() if wish == "fast" else ():
        raise InputError(f"{name} needs the standard network; leave out --network fast", key)
    return "standard" if needs or wish == "standard" else "fast"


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
