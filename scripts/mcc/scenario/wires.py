"""A scenario's links, placed between nodes."""

from typing import NamedTuple

from mcc.scenario.link_schema import Leaves, Link


class Wire(NamedTuple):
    """A scenario's link, placed between two nodes."""

    source: str
    target: str
    link: Link
    key: str  # where the scenario describes it
    bdp_of: Link | None = None  # the link whose rate its limit follows, if not its own
    is_listed: bool = False  # whether the scenario itself says which end is `from` and which `to`


def wire_cluster(router: str, hosts: list[str], link: Leaves, key: str) -> list[Wire]:
    """For `link.cluster_size` hosts. Each wire's target is a new node."""
    return [Wire(router, host, link, key) for host in hosts]
