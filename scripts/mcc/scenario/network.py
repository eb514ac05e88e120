"""Every kind of topology as one list of nodes and links, with the flows' ends placed on it."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from mcc.errors import InputError, unknown
from mcc.scenario.link_schema import Leaves, Link
from mcc.scenario.schema import Flow
from mcc.scenario.topology_schema import Dumbbell, Graph, Star, Topology, Tree
from mcc.scenario.wires import Wire, wire_cluster


class Ends(NamedTuple):
    sender: str
    receivers: list[str]


@dataclass
class Network:
    nodes: list[str] = field(default_factory=list)
    wires: list[Wire] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # for the report

    def place(self, name: str, flow: Flow, serves_many: bool) -> Ends:
        """Where the ends of a flow are. Errors name a key of the flow."""
        raise NotImplementedError

    def _add_host(self, host: str) -> str:
        self.nodes.append(host)
        return host


class _DumbbellNetwork(Network):
    def __init__(self, topology: Dumbbell) -> None:
        link = topology.bottleneck
        super().__init__(["left", "right"], [Wire("left", "right", link, "bottleneck")])
        self._access = (topology.access, "access", link)

    def place(self, name: str, flow: Flow, serves_many: bool) -> Ends:
        _refuse_keys(flow, "a dumbbell", "leaf", "leaves", "source", "targets")
        sender = self._add_host(f"{name}.sender")
        receivers = [self._add_host(f"{name}.receiver{i}") for i in range(flow.receivers or 1)]
        self.wires.append(Wire(sender, "left", *self._access))
        self.wires += [Wire("right", receiver, *self._access) for receiver in receivers]
        return Ends(sender, receivers)


class _LeafyNetwork(Network):
    """Senders at a root, and receivers on numbered leaves."""

    def __init__(self, kind: str, root: str, access: Link) -> None:
        super().__init__([root])
        self._kind = kind
        self._access = access
        self._leaves: list[str] = []

    def place(self, name: str, flow: Flow, serves_many: bool) -> Ends:
        _refuse_keys(flow, f"a {self._kind}", "source", "targets")
        if flow.leaf is not None and flow.leaves is not None:
            raise InputError("a flow has either `leaf` or `leaves`", "leaf")
        chosen = flow.leaves if flow.leaf is None else [flow.leaf]
        count = len(self._leaves)
        if chosen is None and not serves_many and count > 1:
            raise InputError(f"a unicast flow on a {self._kind} must name its leaf", "leaf")
        if chosen and max(chosen) >= count:
            cause = f"there is no leaf {max(chosen)}: the {self._kind} has leaves 0 to {count - 1}"
            raise InputError(cause, "leaves" if flow.leaves else "leaf")
        sender = self._add_host(f"{name}.sender")
        self.wires.append(Wire(sender, self.nodes[0], self._access, "access"))
        return Ends(sender, [self._leaves[index] for index in chosen or range(count)])

    def _add_cluster(self, router: str, link: Leaves, key: str) -> None:
        hosts = [f"leaf{len(self._leaves) + place}" for place in range(link.cluster_size)]
        wires = wire_cluster(router, hosts, link, key)
        self._leaves += hosts
        self.wires += wires
        self.nodes += [wire.target for wire in wires]


class _StarNetwork(_LeafyNetwork):
    def __init__(self, topology: Star) -> None:
        super().__init__("star", "hub", topology.access)
        for index, link in enumerate(topology.leaves):
            for _ in range(link.count // link.cluster_size):
                self._add_cluster("hub", link, f"leaves.{index}")


class _TreeNetwork(_LeafyNetwork):
    def __init__(self, topology: Tree) -> None:
        super().__init__("tree", "root", topology.access)
        levels = topology.list_levels()
        parents = ["root"]
        for level, (fanout, link) in enumerate(levels):
            prefix = "leaf" if level == len(levels) - 1 else f"router{level + 1}-"
            children = [self._add_host(f"{prefix}{i}") for i in range(len(parents) * fanout)]
            key = f"levels.{level % len(topology.levels)}"
            self.wires += [
                Wire(parents[i // fanout], child, link, key) for i, child in enumerate(children)
            ]
            parents = children
        self._leaves = parents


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
            self.wires.append(Wire(link.source, link.target, link, key, is_listed=True))

    def place(self, name: str, flow: Flow, serves_many: bool) -> Ends:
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


def build_network(topology: Topology, folder: Path) -> Network:
    """Paths in the scenario are relative to `folder`."""
    if isinstance(topology, Dumbbell):
        return _DumbbellNetwork(topology)
    if isinstance(topology, Star):
        return _StarNetwork(topology)
    if isinstance(topology, Tree):
        return _TreeNetwork(topology)
    return _GraphNetwork(topology)
