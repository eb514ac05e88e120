"""Every kind of topology as one list of nodes and links, with the flows' ends placed on it."""

from dataclasses import dataclass, field
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

from mcc.errors import InputError, unknown
from mcc.scenario.backbone_wires import wire_backbone
from mcc.scenario.graph_file import load_backbone
from mcc.scenario.limits import MOST_NODES
from mcc.scenario.link_schema import Leaves, Link
from mcc.scenario.schema import Flow
from mcc.scenario.topology_schema import Dumbbell, Graph, Imported, Star, Topology, Tree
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
    """Senders on access links, by default to the first router, and receivers on numbered leaves."""

    def __init__(self, kind: str, routers: list[str], access: Link) -> None:
        super().__init__(routers)
        self._kind = kind
        self._access = access
        self._leaves: list[str] = []

    def place(self, name: str, flow: Flow, serves_many: bool) -> Ends:
        _refuse_keys(flow, f"a {self._kind}", "source", "targets")
        return Ends(self._add_sender(name, self.nodes[0]), self._choose_leaves(flow, serves_many))

    def _add_sender(self, flow: str, router: str) -> str:
        sender = self._add_host(f"{flow}.sender")
        self.wires.append(Wire(sender, router, self._access, "access"))
        return sender

    def _choose_leaves(self, flow: Flow, serves_many: bool) -> list[str]:
        if flow.leaf is not None and flow.leaves is not None:
            raise InputError("a flow has either `leaf` or `leaves`", "leaf")
        chosen = flow.leaves if flow.leaf is None else [flow.leaf]
        count = len(self._leaves)
        if chosen is None and not serves_many and count > 1:
            raise InputError(f"a unicast flow on a {self._kind} must name its leaf", "leaf")
        if chosen and max(chosen) >= count:
            cause = f"there is no leaf {max(chosen)}: the {self._kind} has leaves 0 to {count - 1}"
            raise InputError(cause, "leaves" if flow.leaves else "leaf")
        return [self._leaves[index] for index in chosen or range(count)]

    def _add_cluster(self, router: str, link: Leaves, key: str) -> None:
        hosts = [f"leaf{len(self._leaves) + place}" for place in range(link.cluster_size)]
        wires = wire_cluster(router, hosts, link, key)
        self._leaves += hosts
        self.wires += wires
        self.nodes += [wire.target for wire in wires]


class _StarNetwork(_LeafyNetwork):
    def __init__(self, topology: Star) -> None:
        super().__init__("star", ["hub"], topology.access)
        for index, link in enumerate(topology.leaves):
            for _ in range(link.count // link.cluster_size):
                self._add_cluster("hub", link, f"leaves.{index}")


class _TreeNetwork(_LeafyNetwork):
    def __init__(self, topology: Tree) -> None:
        super().__init__("tree", ["root"], topology.access)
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


class _ImportedNetwork(_LeafyNetwork):
    def __init__(self, topology: Imported, folder: Path) -> None:
        self._backbone = backbone = load_backbone(folder / topology.path)
        super().__init__("network", list(backbone.routers), topology.access)
        _check_size(len(self.nodes) + topology.count_leaves(), "topology")
        self.wires, origins = wire_backbone(backbone, topology)
        self.notes = backbone.notes + origins
        self._entries = [
            (link, [backbone.find(name, f"topology.leaves.{index}.at") for name in link.at or ()])
            for index, link in enumerate(topology.leaves)
        ]
        self._homes: dict[str, str] = {}  # each leaf's router

    def place(self, name: str, flow: Flow, serves_many: bool) -> Ends:
        if flow.source is None:
            raise InputError(
                "a flow on a network from a file must name its sender's router", "from"
            )
        router = self._backbone.find(flow.source, "from")
        if not self._leaves:
            self._deal_leaves(router)
        sender = self._add_sender(name, router)
        _check_size(len(self.nodes))
        if flow.targets:
            _refuse_keys(flow, "a flow that has `to`", "leaf", "leaves")
            receivers = [self._backbone.find(target, "to") for target in flow.targets]
        elif self._leaves:
            receivers = self._choose_leaves(flow, serves_many)
        else:
            raise InputError("this key is required, since the topology has no `leaves`", "to")
        for receiver in receivers:
            self._check_reach(router, receiver)
        return Ends(sender, receivers)

    def _deal_leaves(self, origin: str) -> None:
        """It waits for the first sender, since only that tells which routers can be reached."""
        routers, pieces = self._backbone.routers, self._backbone.pieces
        reached = [router for router in routers if pieces[router] == pieces[origin]]
        everywhere = cycle(reached)
        for index, (link, named) in enumerate(self._entries):
            turns = cycle(named) if named else everywhere
            for _ in range(link.count // link.cluster_size):
                self._add_cluster(router := next(turns), link, f"leaves.{index}")
                self._homes |= dict.fromkeys(self._leaves[-link.cluster_size :], router)
        if len(reached) < len(routers) and not all(named for _, named in self._entries):
            self.notes.append(
                f'Leaves are dealt only round the piece with "{origin}", '
                f"which has {len(reached):,} of the {len(routers):,} routers."
            )

    def _check_reach(self, origin: str, receiver: str) -> None:
        router = self._homes.get(receiver, receiver)
        if self._backbone.pieces[router] != self._backbone.pieces[origin]:
            is_leaf = receiver in self._homes
            raise InputError(
                f'{receiver if is_leaf else "a receiver"} is at the router "{router}", and '
                f'{self._backbone.file} has no path to there from "{origin}"',
                "from" if is_leaf else "to",
            )


def _check_size(nodes: int, key: str = "") -> None:
    if nodes > MOST_NODES:
        raise InputError(
            f"the network would have {nodes:,} nodes; the limit is {MOST_NODES:,}", key
        )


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
    if isinstance(topology, Imported):
        return _ImportedNetwork(topology, folder)
    return _GraphNetwork(topology)
