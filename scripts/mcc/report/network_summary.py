"""A variant's network, cut down to as many places as a reader can take in."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from mcc.scenario.plan import Link, Plan, group_of

FEW_PLACES = 60  # above this, leaves lose their names
MOST_FOLDS = 8  # a long chain would otherwise be eaten from its end


@dataclass(eq=False)
class Place:
    """Nodes that play the same part are drawn as one."""

    nodes: list[str]
    depth: int  # in hops from the nearest sender
    roles: list[str]  # such as "video (era) sender"
    behind: list["Place"] = field(default_factory=list)  # those that are folded into it

    @property
    def name(self) -> str:
        if len(self.nodes) == 1:
            return self.nodes[0]
        kind = f"{self.roles[0]}s" if len(self.roles) == 1 else "hosts" if self.roles else "nodes"
        return f"{len(self.nodes):,} {kind}"

    def describe_behind(self) -> list[str]:
        behind = [place for place in self.behind if not place.nodes[0].endswith((".lan", ".wifi"))]
        count = sum(len(place.nodes) for place in behind)
        kind = "receiver" if all(place.roles and place.depth for place in behind) else "node"
        return [f"+ {count:,} {kind}" + "s" * (count > 1)] * bool(count)


Edges = dict[tuple[Place, Place], list[Link]]  # the end that is nearer to a sender comes first


class Summary(NamedTuple):
    places: list[Place]
    edges: Edges
    folded: list[Link]  # to and among the nodes behind the places


def summarise_network(plan: Plan) -> Summary:
    places = _list_nodes(plan)
    if is_imported(plan):
        return _summarise_backbone(places, plan.links)
    keys = defaultdict(set)
    for hop in plan.hops:
        keys[hop.source].add(plan.links[hop.link].key or hop.link)
    places = _merge(places, lambda place: frozenset(keys[place.nodes[0]]))
    if len(places) > FEW_PLACES:
        parents = _find_parents(_connect(places, plan.links))
        places = _merge(places, lambda place: (place in parents, parents.get(place, place)))
    for _ in range(MOST_FOLDS):
        if len(places) > FEW_PLACES:
            places = _fold_leaves(_connect(places, plan.links))
    return _connect(places, plan.links)


def is_imported(plan: Plan) -> bool:
    """Only a network from a file has both access links and links that join named routers."""
    kinds = {_find_kind(link) for link in plan.links}
    return "access" in kinds and bool(kinds & {"link", "links"})


def _find_kind(link: Link) -> str:
    """Such as "leaves", for topology.leaves.0."""
    return link.key.split(".")[1] if link.key else ""


def _summarise_backbone(places: list[Place], links: list[Link]) -> Summary:
    """Each router keeps its name and its links, and its leaves go behind it."""
    homes: dict[str, str] = {}  # each host's router
    for link in links:
        source, target = link.forward.source, link.forward.target
        if _find_kind(link) == "access":
            homes[source] = target
        elif _find_kind(link) == "leaves":
            homes[target] = homes.get(source, source)
    routers = {place.name: place for place in places if place.name not in homes}
    hosts = _merge((p for p in places if p.name in homes), lambda place: homes[place.name])
    for host in hosts:
        if host.depth:
            routers[homes[host.nodes[0]]].behind.append(host)
    summary = _connect([host for host in hosts if not host.depth] + list(routers.values()), links)
    joined = {place for edge in summary.edges for place in edge}
    return summary._replace(places=[place for place in summary.places if place in joined])


def list_leaves_first(summary: Summary) -> Summary:
    """For a backbone's table, in which each entry of `leaves` is one row."""
    entries = defaultdict(list)
    for link in summary.folded:
        entries[str(link.key)].append(link)
    edges = {(Place(["Routers"], 1, []), Place([key], 2, [])): own for key, own in entries.items()}
    return Summary(summary.places, edges | summary.edges, [])


def _list_nodes(plan: Plan) -> list[Place]:
    """Those that have a link, outwards from the senders."""
    roles: dict[str, dict[str, None]] = defaultdict(dict)
    for flow in plan.flows:
        name = group_of(flow.name)
        name += f" ({flow.protocol})" * (flow.protocol not in name)
        roles[flow.sender.node][f"{name} sender"] = None
        for receiver in flow.receivers:
            roles[receiver.node][f"{name} receiver"] = None
    neighbours = defaultdict(list)
    for hop in plan.hops:
        neighbours[hop.source].append(hop.target)

    depths = {flow.sender.node: 0 for flow in plan.flows}
    reached = deque(depths)
    while reached:
        node = reached.popleft()
        for other in neighbours[node]:
            if other not in depths:
                depths[other] = depths[node] + 1
                reached.append(other)
    depths |= dict.fromkeys([n for n in neighbours if n not in depths], max(depths.values()) + 1)
    return [Place([node], depth, list(roles[node])) for node, depth in depths.items()]


def _merge(places: Iterable[Place], likeness: Callable[[Place], Hashable]) -> list[Place]:
    merged: dict[Hashable, Place] = {}
    for place in places:
        key = place.depth, tuple(place.roles), likeness(place)
        merged.setdefault(key, Place([], place.depth, place.roles)).nodes += place.nodes
    return list(merged.values())


def _connect(places: list[Place], links: list[Link]) -> Summary:
    homes = {
        node: place for place in places for part in (place, *place.behind) for node in part.nodes
    }
    order = {place: number for number, place in enumerate(places)}
    edges: Edges = defaultdict(list)
    folded: list[Link] = []
    for link in links:
        ends = homes[link.forward.source], homes[link.forward.target]
        one, other = sorted(ends, key=order.__getitem__)
        (folded if one is other else edges[one, other]).append(link)
    return Summary(places, dict(edges), folded)


def _find_parents(summary: Summary) -> dict[Place, Place]:
    """Of the places that have only one neighbour."""
    degrees = Counter(place for edge in summary.edges for place in edge)
    return {
        leaf: parent
        for edge in summary.edges
        for leaf, parent in (edge, edge[::-1])
        if degrees[leaf] == 1 < degrees[parent]
    }


def _fold_leaves(summary: Summary) -> list[Place]:
    """Senders stay, unless they are a crowd. So do single leaves, while there are groups."""
    parents = _find_parents(summary)
    if sum(leaf.depth == 0 for leaf in parents) < FEW_PLACES // 4:
        parents = {leaf: parent for leaf, parent in parents.items() if leaf.depth}
    parents = {leaf: parent for leaf, parent in parents.items() if leaf.nodes[1:]} or parents
    for leaf, parent in parents.items():
        parent.behind += [leaf, *leaf.behind]
    return [place for place in summary.places if place not in parents]
