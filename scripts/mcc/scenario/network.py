"""Every kind of topology as one list of nodes and links, with the flows' ends placed on it."""

import math
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from mcc.errors import InputError, unknown
from mcc.scenario.schema import MOST_HOSTS, Dumbbell, Flow, Graph, Link, Star
from mcc.scenario.units import SECOND, Bdp, Schedule

SHORTEST_QUEUE = 5


class Wire(NamedTuple):
    """A link between two nodes. Wire n is hop 2n from source to target, and hop 2n + 1 back."""

    source: str
    target: str
    link: Link
    key: str  # where the scenario describes it
    bdp_rate: Schedule[int]

    def limit(self, round_trip: int, packet_size: int) -> int:
        if not isinstance(self.link.limit, Bdp):
            return self.link.limit
        product = Fraction(self.bdp_rate.at(0) * round_trip, SECOND * 8 * packet_size)
        packets = math.ceil(Fraction(self.link.limit.multiple) * product)
        return min(max(packets, SHORTEST_QUEUE), 2**32 - 1)


class Ends(NamedTuple):
    sender: str
    receivers: list[str]


@dataclass
class Network:
    nodes: list[str] = field(default_factory=list)
    wires: list[Wire] = field(default_factory=list)

    def place(self, name: str, flow: Flow, is_multicast: bool) -> Ends:
        """Where the ends of a flow are. Errors name a key of the flow."""
        raise NotImplementedError

    def _add_host(self, host: str) -> str:
        if len(self.nodes) > 2 * MOST_HOSTS:
            raise InputError(f"the network would have more than {2 * MOST_HOSTS} nodes")
        self.nodes.append(host)
        return host


class _DumbbellNetwork(Network):
    def __init__(self, topology: Dumbbell) -> None:
        link = topology.bottleneck
        super().__init__(["left", "right"], [Wire("left", "right", link, "bottleneck", link.rate)])
        self._access = (topology.access, "access", link.rate)

    def place(self, name: str, flow: Flow, is_multicast: bool) -> Ends:
        _refuse_keys(flow, "a dumbbell", "leaf", "leaves", "source", "targets")
        sender = self._add_host(f"{name}.sender")
        receivers = [self._add_host(f"{name}.receiver{i}") for i in range(flow.receivers or 1)]
        self.wires.append(Wire(sender, "left", *self._access))
        self.wires += [Wire("right", receiver, *self._access) for receiver in receivers]
        return Ends(sender, receivers)


class _StarNetwork(Network):
    def __init__(self, topology: Star) -> None:
        super().__init__(["hub"])
        self._access = topology.access
        self._leaves: list[str] = []
        for index, link in enumerate(topology.leaves):
            for _ in range(link.count):
                self._leaves.append(self._add_host(f"leaf{len(self._leaves)}"))
                self.wires.append(Wire("hub", self._leaves[-1], link, f"leaves.{index}", link.rate))

    def place(self, name: str, flow: Flow, is_multicast: bool) -> Ends:
        _refuse_keys(flow, "a star", "source", "targets")
        if flow.leaf is not None and flow.leaves is not None:
            raise InputError("a flow has either `leaf` or `leaves`", "leaf")
        chosen = flow.leaves if flow.leaf is None else [flow.leaf]
        count = len(self._leaves)
        if chosen is None and not is_multicast and count > 1:
            raise InputError("a unicast flow on a star must name its leaf", "leaf")
        if chosen and max(chosen) >= count:
            cause = f"there is no leaf {max(chosen)}: the star has leaves 0 to {count - 1}"
            raise InputError(cause, "leaves" if flow.leaves else "leaf")
        sender = self._add_host(f"{name}.sender")
        self.wires.append(Wire(sender, "hub", self._access, "access", self._access.rate))
        return Ends(sender, [self._leaves[index] for index in chosen or range(count)])


class _GraphNetwork(Network):
    def __init__(self, topology: Graph) -> None:
        super().__init__(list(topology.nodes))
        self._known: dict[str, None] = {}
        for node in self.nodes:
            if node in self._known:
                raise InputError(f'"{node}" is listed twice', "topology.nodes")
            self._known[node] = None
        for index, link in enumerate(topology.links):
            key = f"links.{index}"
            self._check_node(link.source, f"topology.{key}.from")
            self._check_node(link.target, f"topology.{key}.to")
            if link.source == link.target:
                raise InputError("a link must join two different nodes", f"topology.{key}")
            self.wires.append(Wire(link.source, link.target, link, key, link.rate))

    def place(self, name: str, flow: Flow, is_multicast: bool) -> Ends:
        _refuse_keys(flow, "a graph", "leaf", "leaves")
        if flow.source is None or flow.targets is None:
            raise InputError("a flow on a graph needs this key", "to" if flow.source else "from")
        self._check_node(flow.source, "from")
        for target in flow.targets:
            self._check_node(target, "to")
            if target == flow.source:
                raise InputError(f'"{target}" is the sender itself', "to")
        return Ends(flow.source, flow.targets)

    def _check_node(self, node: str, key: str) -> None:
        if node not in self._known:
            raise InputError(unknown("node", node, self._known), key)


def _refuse_keys(flow: Flow, topology: str, *fields: str) -> None:
    for name in fields:
        if name in flow.model_fields_set:
            raise InputError(f"has no meaning on {topology}", Flow.model_fields[name].alias or name)


def build_network(topology: Dumbbell | Star | Graph) -> Network:
    if isinstance(topology, Dumbbell):
        return _DumbbellNetwork(topology)
    if isinstance(topology, Star):
        return _StarNetwork(topology)
    return _GraphNetwork(topology)
