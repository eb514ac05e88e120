"""A scenario's links, placed between nodes."""

from typing import NamedTuple

from mcc.scenario.link_schema import Leaves, Link, Loss


class Wire(NamedTuple):
    """A scenario's link, placed between two nodes."""

    source: str
    target: str
    link: Link
    key: str  # where the scenario describes it
    bdp_of: Link | None = None  # the link whose rate its limit follows, if not its own
    is_listed: bool = False  # whether the scenario itself says which end is `from` and which `to`
    is_shared: bool = False  # whether it stands for one host's part of the link's medium


def wire_cluster(router: str, hosts: list[str], link: Leaves, key: str) -> list[Wire]:
    """For `link.cluster_size` hosts. Each wire's target is a new node."""
    if not link.medium:
        return [Wire(router, host, link, key) for host in hosts]
    hub = f"{hosts[0]}.{link.medium}"
    feeder = link.model_copy(update={"loss": Loss()})  # each host has its own losses
    return [
        Wire(router, hub, feeder, key),
        *(Wire(hub, host, link, key, is_shared=True) for host in hosts),
    ]
