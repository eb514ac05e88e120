"""From one variant of a scenario to its plan."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from mcc.errors import InputError
from mcc.scenario.attributes import FLOW_KEYS, show_range
from mcc.scenario.flows import read_settings, resolve_flows
from mcc.scenario.link_schema import LARGEST_WIFI_PACKET, Leaves
from mcc.scenario.links import LinkResolver
from mcc.scenario.network import build_network
from mcc.scenario.plan import FlowPlan, Hop, Move, Plan, Stage, group_of, list_hops
from mcc.scenario.run_file import write_run
from mcc.scenario.schema import Flow, Setup
from mcc.scenario.topology_schema import Routed
from mcc.scenario.units import Range, show_time
from mcc.scenario.variants import Variant
from mcc.scenario.wires import Wire
from mcc.simulator import RunFileError, Simulator
from mcc.vocabulary import ALL


def make_plan(
    variant: Variant, simulator: Simulator, network: str = "auto", folder: Path = Path()
) -> Plan:
    """Only the simulator finds paths and knows defaults, so it is asked about a draft."""
    setup = Setup.parse(variant.document)
    windows = _resolve_windows(setup)
    built = build_network(setup.topology, folder)
    flows = resolve_flows(setup, built, simulator.protocols, variant.swapped)
    mtu = max(1500, *(flow.settings.packet_size for flow in flows))
    _check_wifi_frames(built.wires, mtu)
    resolver = LinkResolver(built.wires, setup.packet_size, simulator, folder)
    draft = Plan(
        variant=variant,
        network=_choose_network(network, dict(resolver.list_standard_needs()), flows, simulator),
        duration=setup.duration,
        windows=windows,
        sample_size=setup.series_receivers,
        links=resolver.resolve([], []),
        flows=flows,
        stage=Stage(
            built.nodes, mtu, setup.multicast.leave_latency, built.notes, _resolve_routing(setup)
        ),
        most_seeds=setup.most_seeds,
    )
    try:
        found = simulator.check(write_run(draft))["flows"]
    except RunFileError as fault:
        raise _explain(fault, setup, flows, simulator) from None

    links = resolver.resolve(
        [path for each in found for path in each["paths"]],
        [path for each in found for _, _, path in each["moves"]],
    )
    hops = list_hops(links)
    # The slowest link may differ with the seed, or only now have got its direction.
    fits_jitter_later = any(
        isinstance(hop.direction.rate, Range) or hop.direction.rate != before.direction.rate
        for hop, before in zip(hops, draft.hops, strict=True)
    )
    completed = [
        _complete(flow, each, hops, fits_jitter_later)
        for flow, each in zip(flows, found, strict=True)
    ]
    return replace(draft, links=links, flows=completed)


def _complete(
    flow: FlowPlan, found: dict[str, Any], hops: list[Hop], fits_jitter_later: bool
) -> FlowPlan:
    attributes = dict(found["attributes"])
    if fits_jitter_later and "SendJitter" not in flow.attributes:
        del attributes["SendJitter"]
    return flow._replace(
        attributes=attributes,
        settings=read_settings(flow.kind, attributes),
        paths=[list(map(hops.__getitem__, path)) for path in found["paths"]],
        moves=tuple(
            Move(at, receiver, [hops[number] for number in path])
            for at, receiver, path in found["moves"]
        ),
    )


def _check_wifi_frames(wires: list[Wire], mtu: int) -> None:
    for wire in wires if mtu > LARGEST_WIFI_PACKET else ():
        if isinstance(wire.link, Leaves) and wire.link.medium == "wifi":
            cause = (
                f"Wi-Fi carries packets of up to {LARGEST_WIFI_PACKET} bytes, and some have {mtu}"
            )
            raise InputError(cause, f"topology.{wire.key}.medium")


def _resolve_routing(setup: Setup) -> dict[str, Any]:
    given = setup.topology.model_fields_set if isinstance(setup.topology, Routed) else set()
    return {
        key: getattr(setup.topology, key) for key in ("routing", "reroute_after") if key in given
    }


def _choose_network(
    wish: str, needs: dict[str, str], flows: list[FlowPlan], simulator: Simulator
) -> str:
    for flow in flows:
        if not simulator.protocols[flow.protocol].is_fast:
            needs[f"{flow.key}.protocol"] = flow.protocol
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
    fault: RunFileError, setup: Setup, flows: list[FlowPlan], simulator: Simulator
) -> InputError:
    """Say in the scenario's terms what the simulator refused."""
    name = group_of(fault.flow)
    if not fault.attribute:
        return InputError(fault.cause, f"flows.{name}.to")
    if fault.attribute == "PacketSize" and setup.flows[name].packet_size is None:
        return InputError(f"for flow {name}, {fault.cause}", "packet_size")
    if fault.attribute == "Layers" and setup.flows[name].top_rate and not setup.flows[name].layers:
        return InputError(
            f"scaled to this, the layers fail: {fault.cause}", f"flows.{name}.top_rate"
        )
    cause = fault.cause
    if not cause:
        protocol = next(flow.protocol for flow in flows if flow.name == fault.flow)
        cause = f"must be {show_range(simulator.protocols[protocol].attributes[fault.attribute])}"
    return InputError(cause, name_faults_key(fault))


def name_faults_key(fault: RunFileError) -> str:
    """The simulator blames an attribute, which has a capital, or one of the flow's own keys."""
    name = fault.attribute
    key = name if name in Flow.model_fields else FLOW_KEYS.get(name, f"attributes.{name}")
    return f"flows.{group_of(fault.flow)}.{key}"
