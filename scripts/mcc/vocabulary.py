"""The names that scenarios, results and figures share."""

from enum import StrEnum
from typing import Literal, NamedTuple

ALL = "all"  # the window of the whole run, and the flow that sums up the others

COMMAND_FLOW = "command"  # the protocol of a flow whose ends are a user's programs

MOST_CURVES = 16  # receivers of a flow that have time series of their own
MOST_COPIES = 3  # flows of one `count` that are shown one by one
LARGE_GROUP = 9  # from this many receivers up, figures show how they are spread


class Kind(StrEnum):
    """All that Python knows of a protocol."""

    LAYERED = "layered"
    SINGLE_RATE = "single-rate"
    TCP = "tcp"
    UNRESPONSIVE = "unresponsive"

    @property
    def is_multicast(self) -> bool:
        return self in (Kind.LAYERED, Kind.SINGLE_RATE)

    @property
    def is_controlled(self) -> bool:
        return self is not Kind.UNRESPONSIVE


CONTROLLED = frozenset(kind for kind in Kind if kind.is_controlled)
MULTICAST = frozenset(kind for kind in Kind if kind.is_multicast)
SINGLE_RATE = frozenset([Kind.SINGLE_RATE])


class ContentKind(StrEnum):
    FILE = "file"
    VIDEO = "video"


class OwnMetric(NamedTuple):
    """As a plugin or a program declares it."""

    name: str
    label: str
    unit: str
    statistic: Literal["sum", "time_mean", "sample_mean", "p95"]
