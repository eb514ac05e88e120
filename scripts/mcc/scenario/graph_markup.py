"""A graph in GraphML or GML. networkx is slow to import, so that waits until a file needs it."""

import re
from typing import Any
from xml.etree import ElementTree
from xml.parsers.expat import ErrorString

from mcc.errors import InputError, blame
from mcc.scenario.files import decode
from mcc.scenario.graph_parts import (
    Drawn,
    Edge,
    Heading,
    Router,
    find_headings,
    read_edge,
    tidy,
)

# networkx trips over some malformed files, where it does not refuse them.
_STUMBLES = (AttributeError, LookupError, RecursionError, TypeError, ValueError)


def read_graphml(content: bytes) -> Drawn:
    import networkx

    try:
        root = ElementTree.fromstring(content)
        edges = root.findall(".//{*}edge")
        _check_ids(root.findall(".//{*}node"), edges)
        for key in root.iterfind("{*}key"):
            key.set("attr.type", "string")  # networkx would not say where a bad number is
        for number, edge in enumerate(edges):
            edge.set("id", str(number))  # parallel edges with one id would overwrite each other
        graph = networkx.parse_graphml(ElementTree.tostring(root, "unicode"), force_multigraph=True)
    except ElementTree.ParseError as error:
        cause = f"is not valid XML: {ErrorString(error.code)}"
        raise InputError(cause, f"line {error.position[0]}") from None
    except InputError:
        raise
    except (networkx.NetworkXError, *_STUMBLES) as error:
        raise InputError(f"is not valid GraphML: {error}") from None
    if graph.number_of_edges() != len(edges):
        raise InputError("holds several graphs, or one inside another; it must hold just one")
    return _read_graph(graph)


def _check_ids(nodes: list[ElementTree.Element], edges: list[ElementTree.Element]) -> None:
    """networkx would merge two nodes that have one id, and make up one that is missing."""
    known = set()
    for node in nodes:
        if node.get("id") in known:
            raise InputError(f'two nodes have the id "{node.get("id")}"')
        known.add(node.get("id"))
    for edge in edges:
        source, target = edge.get("source"), edge.get("target")
        for end in (source, target):
            if end not in known:
                place = f'the edge from "{source}" to "{target}"'
                raise InputError(f'no node has the id "{end}"', place)


def read_gml(content: bytes) -> Drawn:
    import networkx

    text = decode(content)
    # Files seldom declare their parallel edges, as networkx demands. Strings and comments stay.
    declared = re.sub(
        r'"[^"]*"|#.*|(\bgraph\s*\[)',
        lambda found: found[0] + " multigraph 1 " * bool(found[1]),
        text,
    )
    try:
        graph = networkx.parse_gml(declared, label=None)
    except networkx.NetworkXError as error:
        raise _locate(str(error).partition("\n")[0], text) from None
    except _STUMBLES:
        raise InputError("is not valid GML; check its brackets and quotes") from None
    return _read_graph(graph)


def _locate(message: str, text: str) -> InputError:
    """networkx gives a position, or counts the nodes and edges from 0."""
    line = 0
    if found := re.fullmatch(r"(.*) at \((\d+), \d+\)", message):
        message, line = found[1], min(int(found[2]), len(text.splitlines()))
    elif found := re.fullmatch(r"(node|edge) #(\d+) (.*)", message):
        starts = [each.start() for each in re.finditer(rf"\b{found[1]}\s*\[", text)]
        for start in starts[int(found[2]) :][:1]:
            message, line = f"the {found[1]} {found[3]}", text.count("\n", 0, start) + 1
    return InputError(f"is not valid GML: {tidy(message)[:200]}", f"line {line}" * bool(line))


def _read_graph(graph: Any) -> Drawn:
    def read_attributes(kind: str, own: dict[str, Any]) -> dict[str, str]:
        defaults = dict(graph.graph.get(f"{kind}_default", {}))
        return {name: tidy(value) for name, value in (defaults | own).items() if value is not None}

    routers, titles = {}, {}
    for node, own in graph.nodes(data=True):
        cells = {name.lower(): text for name, text in read_attributes("node", own).items()}
        label = cells.get("label") or cells.get("name") or tidy(node)
        titles[node] = f'"{label}"' + f" (id {tidy(node)})" * (label != tidy(node))
        with blame(f"the node {titles[node]}"):
            routers[str(node)] = Router(label, _read_position(cells))
    edges = []
    for source, target, own in graph.edges(data=True):
        with blame(f"the edge from {titles[source]} to {titles[target]}"):
            edges.append(_read_edge(str(source), str(target), read_attributes("edge", own)))
    # The order of links settles ties between routes, and tools write edges in any order.
    order = {router: number for number, router in enumerate(routers)}
    edges.sort(key=lambda edge: (order[edge.source], order[edge.target]))
    note = "The graph is directed, but each link carries packets in both directions."
    return Drawn(routers, edges, [note] * graph.is_directed())


def _read_position(cells: dict[str, str]) -> tuple[float, float] | None:
    latitude = cells.get("latitude") or cells.get("lat")
    longitude = cells.get("longitude") or cells.get("lon")
    if not latitude or not longitude:
        return None
    return _read_degrees("latitude", latitude, 90), _read_degrees("longitude", longitude, 180)


def _read_degrees(name: str, text: str, most: int) -> float:
    try:
        if abs(degrees := float(text)) <= most:
            return degrees
    except ValueError:
        pass
    raise InputError(f'must be a number from -{most} to {most}, not "{text}"', name)


def _read_edge(source: str, target: str, cells: dict[str, str]) -> Edge:
    """The Internet Topology Zoo has attributes of its own for the rate."""
    headings = find_headings(name for name, text in cells.items() if text)
    if cells.get("LinkSpeedRaw"):
        headings.setdefault("rate", Heading("LinkSpeedRaw", "bps"))
    prefix = cells.get("LinkSpeedUnits", "")
    headings.setdefault("rate", Heading("LinkSpeed", prefix + "bps" * (len(prefix) == 1)))
    return read_edge(source, target, cells, headings)
