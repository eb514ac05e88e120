"""A file's graph, made fit to simulate: distinct names, and one link between two routers."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from mcc.errors import MOST_CHOICES, InputError, unknown
from mcc.scenario.graph_parts import Drawn, Edge, Router, tidy

EARTH_RADIUS_KM = 6371
FIBRE_KM_PER_S = 200_000
_HOST_NAME = re.compile(r"leaf\d+(\.lan|\.wifi)?|.*\.sender")  # those that mcc gives

Pair = frozenset[str]


class Backbone:
    """Many variants share one, so nothing changes it. Routers keep the file's order."""

    def __init__(self, file: str, digest: str, drawn: Drawn) -> None:
        self.file = file
        names = _name_routers(drawn.routers)
        self.routers = {names[id_]: router for id_, router in drawn.routers.items()}
        edges = [Edge(names[one], names[other], *rest) for one, other, *rest in drawn.edges]
        parallel: dict[Pair, list[Edge]] = defaultdict(list)
        for edge in edges:
            if edge.source != edge.target:
                parallel[frozenset((edge.source, edge.target))].append(edge)
        if not parallel:
            raise InputError("has no link between two routers")
        self.edges = {pair: min(each, key=_rank) for pair, each in parallel.items()}
        self.neighbours: dict[str, list[str]] = {name: [] for name in self.routers}
        for edge in self.edges.values():
            self.neighbours[edge.source].append(edge.target)
            self.neighbours[edge.target].append(edge.source)
        self.pieces = _find_pieces(self.neighbours)
        self.notes = [
            f"The network has {count(len(self.routers), 'router')} and "
            f"{count(len(self.edges), 'link')} from {file}, whose SHA-256 is {digest}.",
            *drawn.notes,
            *self._describe_changes(edges, list(parallel.values())),
        ]

    def find(self, name: str, key: str) -> str:
        """The router that a user means by a name, or by a label that only one router has."""
        if (name := tidy(name)) in self.routers:
            return name
        meant = [each for each, router in self.routers.items() if router.label == name]
        if len(meant) > 1:
            cause = f'{len(meant)} routers have the label "{name}"; choose from {quote(meant)}'
            raise InputError(cause, key)
        if not meant:
            raise InputError(self._suggest(name), key)
        return meant[0]

    def measure_delay(self, edge: Edge) -> int | None:
        """Along the great circle, to the microsecond. None unless both ends have a position."""
        one, other = self.routers[edge.source].position, self.routers[edge.target].position
        if one is None or other is None:
            return None
        north1, east1, north2, east2 = map(math.radians, (*one, *other))
        haversine = (
            math.sin((north2 - north1) / 2) ** 2
            + math.cos(north1) * math.cos(north2) * math.sin((east2 - east1) / 2) ** 2
        )
        kilometres = 2 * EARTH_RADIUS_KM * math.asin(min(math.sqrt(haversine), 1))
        return 1000 * round(1e6 * kilometres / FIBRE_KM_PER_S)

    def _suggest(self, name: str) -> str:
        """A slip in a repeated label is near to that label, and to none of the names."""
        labels = (router.label for router in self.routers.values())
        return unknown("router", name, [*labels, *self.routers])

    def _describe_changes(self, edges: list[Edge], parallel: list[list[Edge]]) -> list[str]:
        notes = []
        if renamed := [name for name, router in self.routers.items() if name != router.label]:
            notes.append(
                "Where a label is repeated or is a host's name, the router has a longer name: "
                f"{quote(renamed, 6)}."
            )
        if repeated := [each for each in parallel if each[1:]]:
            notes.append(
                f"The file has several edges between {count(len(repeated), 'pair')} of routers. "
                "Each pair keeps only the one with the highest stated rate, for both directions, "
                f"which leaves out {count(sum(len(each) - 1 for each in repeated), 'edge')}."
            )
        if loops := sum(edge.source == edge.target for edge in edges):
            notes.append(f"The network leaves out {count(loops, 'edge')} from a router to itself.")
        if len(sizes := Counter(self.pieces.values())) > 1:
            notes.append(
                f"The network is in {len(sizes):,} pieces that no link joins, "
                f"and the largest has {count(max(sizes.values()), 'router')}."
            )
        return notes


def count(number: int, thing: str) -> str:
    return f"{number:,} {thing}" + "s" * (number != 1)


def quote(names: Iterable[str], most: int = MOST_CHOICES) -> str:
    quoted = [f'"{name}"' for name in names]
    return ", ".join(quoted[:most]) + f" and {len(quoted) - most:,} more" * (len(quoted) > most)


def _rank(edge: Edge) -> tuple[float, float]:
    """The fastest comes first, and then the shortest. A gap loses against any stated value."""
    return -(edge.rate or 0), math.inf if edge.delay is None else edge.delay


def _name_routers(routers: dict[str, Router]) -> dict[str, str]:
    """By id. No name that is made up here takes the label of another router."""
    labels = Counter(router.label for router in routers.values())
    names, taken = {}, set(labels)
    for id_, (label, _) in routers.items():
        name = label
        if labels[label] > 1 or _HOST_NAME.fullmatch(label):
            name = f"{label}#{tidy(id_) if labels[label] > 1 else 'router'}"
            while name in taken or _HOST_NAME.fullmatch(name):
                name += "#"
        names[id_] = name
        taken.add(name)
    return names


def _find_pieces(neighbours: dict[str, list[str]]) -> dict[str, str]:
    """For each router, the first one of those that it can reach."""
    pieces: dict[str, str] = {}
    for first in neighbours:
        reached = [first]
        while reached:
            if (router := reached.pop()) not in pieces:
                pieces[router] = first
                reached += neighbours[router]
    return pieces
