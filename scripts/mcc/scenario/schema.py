"""The keys of one variant of a scenario. docs/scenarios.md describes them."""

import math
import re
from collections.abc import Callable
from decimal import Decimal
from typing import Annotated, Any

from pydantic import AfterValidator, Field, PlainValidator

from mcc.errors import InputError, unknown
from mcc.scenario import units
from mcc.scenario.tables import OneOrMore, Table, above_zero, one_of
from mcc.scenario.units import Bdp, Range, Schedule, TimeRange


def _check_name(name: str) -> str:
    if not re.fullmatch(r"[^.\s]([^.\n]*[^.\s])?", name):
        raise InputError("a name must not be empty, hold a dot, or begin or end with a space")
    if name == "all":
        raise InputError('the name "all" is taken: it always stands for the whole')
    return name


def _parse_times(value: object) -> TimeRange | list[TimeRange]:
    if isinstance(value, list):
        return [units.parse_time_range(item) for item in value]
    return units.parse_time_range(value)


def _parse_cbr_rate(value: object) -> list[tuple[int, int]]:
    return units.parse_schedule(value, units.parse_rate).steps


def _from_the_start(parse: Callable[[object], float], may_be_drawn: bool = True) -> PlainValidator:
    def read(value: object) -> Schedule[float] | Range:
        if isinstance(value, str) and ".." in value:
            if not may_be_drawn:
                raise InputError("only a link's rate and loss can be ranges")
            return units.parse_range(value, parse)
        schedule = units.parse_schedule(value, parse)
        if schedule.steps[0][0] != 0:
            raise InputError('needs a value at "0s"')
        return schedule

    return PlainValidator(read)


def _parse_window(value: object) -> tuple[int, int | None]:
    if not isinstance(value, list) or len(value) != 2:
        raise InputError('must be two times, such as ["100s", "200s"] or ["100s", "end"]')
    return units.parse_time(value[0]), None if value[1] == "end" else units.parse_time(value[1])


Name = Annotated[str, AfterValidator(_check_name)]
Time = Annotated[int, PlainValidator(units.parse_time)]
Times = Annotated[TimeRange | list[TimeRange], PlainValidator(_parse_times)]
Rate = Annotated[int, PlainValidator(above_zero(units.parse_rate))]
Limit = Annotated[int | Bdp, PlainValidator(units.parse_limit)]
PacketSize = Annotated[int, Field(ge=1, le=65535)]
Count = Annotated[int, Field(ge=1)]
Index = Annotated[int, Field(ge=0)]


class Link(Table):
    rate: Annotated[
        Schedule[int] | Range,
        _from_the_start(units.parse_rate),
        AfterValidator(units.check_link_rate),
    ]
    delay: Annotated[Schedule[int], _from_the_start(units.parse_time, may_be_drawn=False)]
    queue: str = "droptail"
    queue_attributes: dict[str, Any] = Field(default_factory=dict)
    limit: Limit = Bdp(Decimal(2))
    loss: Annotated[Schedule[float] | Range, _from_the_start(units.parse_chance)] = Schedule(
        [(0, 0.0)]
    )


class AccessLink(Link):
    limit: Limit = 1000


class Leaves(Link):
    count: Count = 1


class GraphLink(Link):
    source: str = Field(alias="from")
    target: str = Field(alias="to")


class Dumbbell(Table):
    kind: str
    bottleneck: Link
    access: AccessLink


class Star(Table):
    kind: str
    access: AccessLink
    leaves: list[Leaves] = Field(min_length=1)


class Tree(Table):
    kind: str
    access: AccessLink
    levels: OneOrMore[Link] = Field(min_length=1)
    fanout: OneOrMore[Count] = Field(min_length=1)
    depth: int | None = Field(None, ge=1, le=250)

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


class Graph(Table):
    kind: str
    nodes: list[str] = Field(min_length=1)
    links: list[GraphLink] = Field(min_length=1)


Topology = Dumbbell | Star | Tree | Graph
KINDS: dict[str, type[Table]] = {"dumbbell": Dumbbell, "star": Star, "tree": Tree, "graph": Graph}


class EqualLayers(Table):
    scheme: str
    count: int = Field(ge=1, le=100_000)
    rate: Rate

    def as_attribute(self) -> str:
        """In the words of LayerPlan, which works out the rates."""
        return f"{self.scheme.lower()}:{self.count}:{self.rate}bps"


class DoublingLayers(EqualLayers):
    pass


class MultiplicativeLayers(EqualLayers):
    factor: float = Field(gt=1)

    def as_attribute(self) -> str:
        return f"{super().as_attribute()}:{self.factor!r}"


class ListedLayers(Table):
    scheme: str
    rates: list[Rate] = Field(min_length=1)

    def as_attribute(self) -> str:
        return ":".join(["listed", *(f"{rate}bps" for rate in self.rates)])


SCHEMES: dict[str, type[Table]] = {
    "equal": EqualLayers,
    "doubling": DoublingLayers,
    "multiplicative": MultiplicativeLayers,
    "listed": ListedLayers,
}


DISTRIBUTIONS = ("exponential", "pareto")


def _check_distribution(name: str) -> str:
    if name.lower() not in DISTRIBUTIONS:
        raise InputError(unknown("distribution", name, DISTRIBUTIONS))
    return name.lower()


class OnOff(Table):
    on: Time
    off: Time
    distribution: Annotated[str, AfterValidator(_check_distribution)] = "exponential"
    shape: float | None = None


class Flow(Table):
    protocol: str
    count: int = Field(1, ge=0, le=4000)
    receivers: Count | None = None
    packet_size: PacketSize | None = None
    start: Times = TimeRange(0, 0)
    stop: Times | None = None
    join: Times | None = None
    leave: Times | None = None
    layers: Annotated[EqualLayers | ListedLayers | None, one_of("scheme", SCHEMES)] = None
    rate: Annotated[list[tuple[int, int]] | None, PlainValidator(_parse_cbr_rate)] = None
    on_off: OnOff | None = None
    attributes: dict[str, Any] = Field(default_factory=dict)
    leaf: Index | None = None
    leaves: list[Index] | None = Field(None, min_length=1)
    source: str | None = Field(None, alias="from")
    targets: OneOrMore[str] | None = Field(None, alias="to", min_length=1)


class Multicast(Table):
    leave_latency: Time = 0


class Setup(Table):
    """All that decides what a run does."""

    duration: Annotated[int, PlainValidator(above_zero(units.parse_time))]
    most_seeds: Count | None = None
    series_receivers: Count = 100
    packet_size: PacketSize = 512
    topology: Annotated[Topology, one_of("kind", KINDS)]
    multicast: Multicast = Multicast()
    flows: dict[Name, Flow] = Field(min_length=1)
    windows: dict[Name, Annotated[tuple[int, int | None], PlainValidator(_parse_window)]] = Field(
        default_factory=dict
    )
