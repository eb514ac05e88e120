"""What a run consists of, be it a scenario's variant or a user's program.

Units are bit/s, bytes and nanoseconds. None stands for what a program does not tell.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from operator import attrgetter
from typing import Any, NamedTuple

from mcc.scenario.traces import Trace, TraceChoice
from mcc.scenario.units import Range, Schedule, TimeRange
from mcc.scenario.values import Span
from mcc.scenario.variants import Variant
from mcc.vocabulary import ContentKind, Kind, OwnMetric


def group_of(flow: str) -> str:
    """The scenario's name for a flow: `count` makes ftp.0, ftp.1 and so on out of ftp."""
    return flow.partition(".")[0]


class DrawnLimit(NamedTuple):
    """A queue's limit in packets, which follows a drawn rate or drawn delays."""

    per_bps: float
    least: int
    rate: int | None = None  # if it does not follow the link's own
    round_trip: int | None = None  # for which `per_bps` holds, if delays are drawn


class Medium(NamedTuple):
    """What several hosts share. On Wi-Fi, the direction's rate is that of group frames."""

    kind: str
    standard: str | None = None
    unicast_rate: int | None = None


class State(NamedTuple):
    """What a direction is like from a time on."""

    at: int
    rate: int | Range | None
    delay: int | Range | None
    loss: float | Range | None


@dataclass(frozen=True, eq=False)
class Direction:
    """One way over a link. Hops that are alike share one, so a large network has few."""

    rate: Schedule[int] | Range | None  # of a trace, its mean
    delay: Schedule[int] | Range | None
    loss: Schedule[float] | Range | None
    limit: int | DrawnLimit | None
    queue: str
    queue_attributes: dict[str, str] = field(default_factory=dict)
    trace: TraceChoice | None = None
    burst: float = 0
    jitter: int = 0
    reorder: bool = False
    down: tuple[Span, ...] = ()
    medium: Medium | None = None

    @cached_property
    def times(self) -> list[int]:
        """At which its states begin."""
        varying = [
            each for each in (self.rate, self.delay, self.loss) if isinstance(each, Schedule)
        ]
        return sorted({0, *(time for each in varying for time, _ in each.steps)})

    def at(self, time: int) -> State:
        return State(
            time,
            self.rate.at(time) if isinstance(self.rate, Schedule) else self.rate,
            self.delay.at(time) if isinstance(self.delay, Schedule) else self.delay,
            self.loss.at(time) if isinstance(self.loss, Schedule) else self.loss,
        )


class Hop(NamedTuple):
    number: int  # its place in Plan.hops, and in the simulator's counts
    link: int  # its link's place in Plan.links
    source: str
    target: str
    direction: Direction


class Link(NamedTuple):
    forward: Hop
    reverse: Hop
    key: str | None  # where the scenario describes it
    is_counted: bool = True  # whether the recorder hears of all that it sends and drops

    @classmethod
    def join(
        cls,
        number: int,
        ends: tuple[str, str],
        directions: tuple[Direction, Direction],
        key: str | None = None,
        is_counted: bool = True,
    ) -> "Link":
        """Numbers the hops as the simulator does. Forward is from the first end to the second."""
        (first, second), (forward, reverse) = ends, directions
        return cls(
            Hop(2 * number, number, first, second, forward),
            Hop(2 * number + 1, number, second, first, reverse),
            key,
            is_counted,
        )


def list_hops(links: list[Link]) -> list[Hop]:
    return [hop for link in links for hop in (link.forward, link.reverse)]


class End(NamedTuple):
    """A flow's sender or one of its receivers, with the times that a scenario gives it."""

    node: str
    begin: TimeRange | None = None
    end: TimeRange | None = None
    returns: tuple[tuple[int, int | None], ...] = ()  # its later visits; None for no end


class Settings(NamedTuple):
    """The attributes of a flow that bear on what its numbers mean."""

    packet_size: int
    max_rate: int | None  # of a single-rate session
    max_window: float | None  # of TCP, in packets
    may_pause: bool
    is_web: bool = False


class Move(NamedTuple):
    """A receiver's path from a time on, after a failure or a repair."""

    at: int
    receiver: int
    path: list[Hop]


class RealEnd(NamedTuple):
    """A sender or a receiver that an emulation runs as a process."""

    receiver: int | None  # None for the sender
    is_ours: bool = True  # if not, only its packets are known of it
    driver: str = ""  # the program of ours that runs somebody else's implementation
    commands: Sequence[list[str]] = ()

    @property
    def name(self) -> str:
        return "sender" if self.receiver is None else f"receiver {self.receiver}"


class FlowPlan(NamedTuple):
    name: str
    key: str | None  # where the scenario describes it
    protocol: str
    kind: Kind
    attributes: dict[str, Any]  # all of them, as the simulator or the program writes them
    settings: Settings
    sender: End
    receivers: list[End]
    paths: list[list[Hop]]  # to each receiver, at the start
    own_metrics: list[OwnMetric]
    draws: dict[str, Any] | None = None  # what the simulator draws for each receiver, in its words
    moves: tuple[Move, ...] = ()  # in order of time
    content: dict[str, Any] | None = None  # in the simulator's words; a program tells only the kind
    programs: dict[str, Any] | None = None  # the keys that say what its real ends would run
    real_ends: tuple[RealEnd, ...] = ()

    @property
    def content_kind(self) -> ContentKind | None:
        return ContentKind(self.content["kind"]) if self.content else None

    @property
    def seeks_share(self) -> bool:
        """Web transfers, and a video over TCP, take only what they need."""
        is_stream = self.kind is Kind.TCP and self.content_kind is ContentKind.VIDEO
        return self.kind.is_controlled and not self.settings.is_web and not is_stream


def list_paths(flows: list[FlowPlan]) -> tuple[list[list[Hop]], list[list[Hop]]]:
    """Those of the start, and those that come later."""
    return [path for flow in flows for path in flow.paths], [
        move.path for flow in flows for move in flow.moves
    ]


class Stage(NamedTuple):
    """What only the simulator needs to know, to build the network."""

    nodes: list[str]
    mtu: int
    leave_latency: int
    notes: list[str]  # on where the network comes from, for the report
    routing: dict[str, Any]  # in the simulator's words; empty if the defaults hold


@dataclass(frozen=True)
class Plan:
    variant: Variant
    network: str  # "fast" or "standard"
    duration: int
    windows: dict[str, tuple[int, int]]
    sample_size: int  # the receivers of each flow that have time series
    links: list[Link]
    flows: list[FlowPlan]
    stage: Stage | None = None  # a program builds its own network
    most_seeds: int | None = None

    @property
    def name(self) -> str:
        return self.variant.name

    @cached_property
    def hops(self) -> list[Hop]:
        return list_hops(self.links)

    @cached_property
    def directions(self) -> list[Direction]:
        """The distinct ones."""
        return list(dict.fromkeys(map(attrgetter("direction"), self.hops)))

    @cached_property
    def direction_places(self) -> list[int]:
        """For each hop, that of its direction in `directions`."""
        places = {direction: place for place, direction in enumerate(self.directions)}
        return [places[hop.direction] for hop in self.hops]

    @cached_property
    def traces(self) -> list[Trace]:
        choices = dict.fromkeys(way.trace for way in self.directions if way.trace)
        return list(dict.fromkeys(file for choice in choices for file in choice.files))

    @cached_property
    def own_metrics(self) -> list[OwnMetric]:
        return list(dict.fromkeys(metric for flow in self.flows for metric in flow.own_metrics))

    @cached_property
    def contents(self) -> set[ContentKind]:
        return {flow.content_kind for flow in self.flows if flow.content_kind}

    def way_back(self, hop: Hop) -> Hop:
        link = self.links[hop.link]
        return link.reverse if hop is link.forward else link.forward

    def flows_named(self, names: list[str]) -> list[FlowPlan]:
        """A name stands for one flow, or for all that its `count` makes."""
        return [flow for flow in self.flows if flow.name in names or group_of(flow.name) in names]


def select_plans(plans: list[Plan], names: list[str]) -> list[Plan]:
    return [plan for plan in plans if plan.variant.answers_to(names)]
