"""The keys of each kind of topology. docs/reference/scenarios.md describes them."""

import math
from itertools import accumulate
from operator import mul
from typing import Annotated

from pydantic import AfterValidator, Field

from mcc.errors import InputError
from mcc.scenario.link_schema import AccessLink, Leaves, Link, LinkKeys
from mcc.scenario.tables import OneOrMore, Table
from mcc.scenario.units import SECOND
from mcc.scenario.values import ABOUT_TARGETS, Choice, Count, Time, or_list


class Dumbbell(Table):
    kind: str
    bottleneck: Link
    access: AccessLink

    def count_nodes(self, flows: int, receivers: int) -> int:
        return 2 + flows + receivers


class Star(Table):
    kind: str
    access: AccessLink
    leaves: list[Leaves] = Field(min_length=1)

    def count_leaves(self) -> int:
        return sum(link.count for link in self.leaves)

    def count_nodes(self, flows: int, receivers: int) -> int:
        return 1 + flows + self.count_leaves()


class Tree(Table):
    kind: str
    access: AccessLink
    levels: OneOrMore[Link] = Field(min_length=1)
    fanout: OneOrMore[Count] = Field(
        min_length=1, description="Each node's children; one number, or one for each level"
    )
    depth: int | None = Field(None, ge=1, le=250, description="Levels of links below the root")

    def list_levels(self) -> list[tuple[int, Link]]:
        """From the root down: each node's number of children, and the link to each."""
        depth = self.depth or max(len(self.levels), len(self.fanout))
        for key, listed in (("levels", self.levels), ("fanout", self.fanout)):
            if len(listed) not in (1, depth):
                cause = f"lists {len(listed)} values for a tree of depth {depth}"
                raise InputError(cause, f"topology.{key}")
        return [
            (self.fanout[level % len(self.fanout)], self.levels[level % len(self.levels)])
            for level in range(depth)
        ]

    def count_leaves(self) -> int:
        return math.prod(fanout for fanout, _ in self.list_levels())

    def count_nodes(self, flows: int, receivers: int) -> int:
        return 1 + flows + sum(accumulate((fanout for fanout, _ in self.list_levels()), mul))


class GraphLink(Link):
    source: str = Field(alias="from", description="A node of the graph")
    target: Annotated[str, or_list({"type": "string"})] = Field(
        alias="to", description=ABOUT_TARGETS
    )


class Routed(Table):
    """A topology that may have several paths between two nodes."""

    kind: str
    routing: Annotated[str, Choice("routing", "hops", "delay")] = Field(
        "hops", description="Whether routes take the fewest hops or the least delay"
    )
    reroute_after: Time = Field(
        SECOND, description="From a link's failure or repair until routes move", examples=["1s"]
    )


class Graph(Routed):
    nodes: list[str] = Field(min_length=1, description="The names of the graph's nodes")
    links: list[GraphLink] = Field(min_length=1)

    def count_nodes(self, flows: int, receivers: int) -> int:
        return len(self.nodes)


class ChangedLink(LinkKeys):
    source: str = Field(alias="from", description="A router of the file")
    target: str = Field(alias="to", description="A router that the file joins to it")


class DealtLeaves(Leaves):
    at: OneOrMore[str] | None = Field(
        None, min_length=1, description="The routers round which they are dealt"
    )


def _check_path(path: str) -> str:
    if not path or "\0" in path:
        raise InputError('must name a file, such as "backbone.graphml"')
    return path


class Imported(Routed):
    """docs/reference/topology-files.md describes it."""

    path: Annotated[str, AfterValidator(_check_path)] = Field(
        description="A GraphML, GML or CSV file, relative to the scenario",
        examples=["backbone.graphml"],
    )
    link: LinkKeys = Field(LinkKeys.model_construct(), description="What the file leaves out")
    links: list[ChangedLink] = Field([], description="Changes to single links of the file")
    access: AccessLink
    leaves: list[DealtLeaves] = Field([])

    def count_leaves(self) -> int:
        return sum(link.count for link in self.leaves)

    def count_nodes(self, flows: int, receivers: int) -> int:
        """Without the routers, which are counted when the file is read."""
        return flows + self.count_leaves()


Topology = Dumbbell | Star | Tree | Graph | Imported
KINDS: dict[str, type[Table]] = {
    "dumbbell": Dumbbell,
    "star": Star,
    "tree": Tree,
    "graph": Graph,
    "file": Imported,
}
