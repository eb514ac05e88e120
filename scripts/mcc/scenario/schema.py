"""The keys of one variant of a scenario. docs/reference/scenarios.md describes them."""

import re
from typing import Annotated, Any, TypeGuard

from pydantic import AfterValidator, Field, PlainValidator, WithJsonSchema

from mcc.errors import InputError
from mcc.scenario import units
from mcc.scenario.content_schema import CONTENTS, File, Video
from mcc.scenario.tables import OneOf, OneOrMore, Table, above_zero, text_like
from mcc.scenario.topology_schema import KINDS, Topology
from mcc.scenario.units import TimeRange
from mcc.scenario.values import (
    ABOUT_RATES,
    ABOUT_TARGETS,
    RATES,
    TWO_RATES,
    Choice,
    Count,
    Rate,
    Size,
    Span,
    Time,
    Window,
    or_list,
    parse_window,
)

# As a key's example, it stands for all such names that the simulator has.
PROTOCOLS = "<protocols>"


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


def _parse_offset(value: object) -> TimeRange:
    """Unlike other times, these may be negative."""

    def parse(text: object) -> int:
        is_negative = isinstance(text, str) and text.lstrip().startswith("-")
        return -units.parse_time(str(text).lstrip()[1:]) if is_negative else units.parse_time(text)

    ends = value.split("..", 1) if isinstance(value, str) else [value]
    span = TimeRange(parse(ends[0]), parse(ends[-1]))
    if span.latest < span.earliest:
        raise InputError(f'"{value}" ends before it begins')
    return span


def _time_within(least: str, most: str) -> AfterValidator:
    def check(time: int) -> int:
        if time < units.parse_time(least):
            raise InputError(f"must be at least {least}")
        if time > units.parse_time(most):
            raise InputError(f"must be at most {most}")
        return time

    return AfterValidator(check)


def _parse_rate_steps(value: object) -> list[tuple[int, int]]:
    return units.parse_schedule(value, units.parse_rate, TWO_RATES).steps


def _parse_visits(value: object) -> list[list[Span]]:
    """One list of spans for each receiver, or just one for all."""

    def is_list_of_lists(items: object) -> TypeGuard[list[list[object]]]:
        return isinstance(items, list) and {type(item) for item in items} == {list}

    if not is_list_of_lists(value):
        raise InputError('must list spans of time, such as [["0s", "20s"], ["30s", "end"]]')
    if [] in value:
        raise InputError("has an empty list; each receiver needs at least one visit")
    if ".." in str(value):
        raise InputError("takes times, not ranges; join and leave can be ranges")
    lists = value if all(map(is_list_of_lists, value)) else [value]
    return [[parse_window(span) for span in spans] for spans in lists]


def _parse_words(value: object) -> list[str]:
    if not isinstance(value, list) or not value:
        raise InputError(
            'must be a list of words in quotes, such as ["my-program", "--group", "{group}"]. '
            "No shell splits or expands them"
        )
    for place, word in enumerate(value):
        if not isinstance(word, str) or "\0" in word:
            cause = f"must be a word in quotes, without NUL, not {units.show_input(word)}"
            raise InputError(cause, str(place))
    return value


Name = Annotated[str, AfterValidator(_check_name)]
_SPAN = {"type": "array", "items": {"type": "string"}}
Visits = Annotated[
    list[list[Span]],
    PlainValidator(_parse_visits),
    or_list({"type": "array", "items": _SPAN}),
]
Times = Annotated[
    TimeRange | list[TimeRange], PlainValidator(_parse_times), or_list(text_like("0s", "3s..4s"))
]
RateSteps = Annotated[list[tuple[int, int]] | None, PlainValidator(_parse_rate_steps), RATES]
PacketSize = Annotated[int, Field(ge=1, le=65535, examples=[512])]
Index = Annotated[int, Field(ge=0)]
Words = Annotated[
    list[str] | None,
    PlainValidator(_parse_words),
    WithJsonSchema({"type": "array", "items": {"type": "string"}}),
]


class EqualLayers(Table):
    scheme: str
    count: int = Field(ge=1, le=100_000, description="How many")
    rate: Annotated[Rate, RATES] = Field(description=ABOUT_RATES)

    def as_attribute(self) -> str:
        """In the words of LayerPlan, which works out the rates."""
        return f"{self.scheme.lower()}:{self.count}:{self.rate}bps"


class DoublingLayers(EqualLayers):
    pass


class MultiplicativeLayers(EqualLayers):
    factor: float = Field(gt=1, description="Each level's rate over the one below")

    def as_attribute(self) -> str:
        return f"{super().as_attribute()}:{self.factor!r}"


class ListedLayers(Table):
    scheme: str
    rates: list[Rate] = Field(min_length=1, description="Each layer's own rate")

    def as_attribute(self) -> str:
        return ":".join(["listed", *(f"{rate}bps" for rate in self.rates)])


SCHEMES: dict[str, type[Table]] = {
    "equal": EqualLayers,
    "doubling": DoublingLayers,
    "multiplicative": MultiplicativeLayers,
    "listed": ListedLayers,
}


Distribution = Annotated[str, Choice("distribution", "exponential", "pareto")]
SizeDistribution = Annotated[str, Choice("distribution", "pareto", "exponential", "constant")]
Shape = Annotated[
    float | None,
    Field(description="Of the Pareto distribution; the nearer to 1, the heavier its tail"),
]


class OnOff(Table):
    on: Time = Field(
        description="The mean length of a period in which the flow sends", examples=["5s"]
    )
    off: Time = Field(
        description="The mean length of a pause; with 0s the flow is always on", examples=["5s"]
    )
    distribution: Distribution = Field("exponential", description="Of the periods' lengths")
    shape: Shape = None


class Web(Table):
    arrivals: Annotated[
        float, PlainValidator(above_zero(units.parse_frequency)), WithJsonSchema(text_like("5/s"))
    ] = Field(description="How often a transfer begins, for each receiver")
    size: Size = Field(description="The mean size of a transfer")
    distribution: SizeDistribution = Field("pareto", description="Of the transfers' sizes")
    shape: Shape = None


MeanLength = Annotated[Time, _time_within("1ms", "10000000s")]


class Churn(Table):
    stay: MeanLength = Field(description="The mean length of a visit", examples=["25s"])
    away: MeanLength = Field(description="The mean length of an absence", examples=["10s"])
    distribution: Annotated[str, Choice("distribution", "exponential", "pareto", "constant")] = (
        Field("exponential", description="Of both lengths")
    )
    shape: Shape = Field(None, ge=1.01, le=1000)


class Clock(Table):
    offset: Annotated[
        TimeRange, PlainValidator(_parse_offset), WithJsonSchema(text_like("1s", "-5s..5s"))
    ] = Field(TimeRange(0, 0), description="How far it is ahead at time 0: a time or a range")
    drift_ppm: float = Field(
        0, ge=0, le=10_000, description="The most that it gains or loses, in millionths"
    )
    noise: Annotated[Time, _time_within("0s", "1s")] = Field(
        0, description="The most by which an arrival's timestamp is late", examples=["100us"]
    )


class Flow(Table):
    protocol: str = Field(description="A multicast protocol, a TCP or CBR", examples=[PROTOCOLS])
    count: int = Field(1, ge=0, le=4000, description="How many")
    receivers: Count | None = Field(None, description="How many, on a dumbbell")
    packet_size: PacketSize | None = Field(None, description="Bytes on the wire")
    start: Times = Field(TimeRange(0, 0), description="When the sender starts")
    stop: Times | None = Field(None, description="When the sender stops")
    join: Times | None = Field(None, description="When the receivers join")
    leave: Times | None = Field(None, description="When the receivers leave")
    visits: Visits | None = Field(
        None, description="Spans [from, to] in which the receivers are there; or a list for each"
    )
    churn: Churn | None = Field(
        None, description="Random visits and absences of each receiver, from its join to its leave"
    )
    clock: Clock | None = Field(None, description="How each receiver's clock is wrong")
    selfish: OneOrMore[Index] = Field(
        default_factory=list, description="The receivers that cheat to get more, counted from 0"
    )
    layers: Annotated[EqualLayers | ListedLayers | None, OneOf("scheme", SCHEMES)] = None
    top_rate: Rate | None = Field(
        None, description="Scales a protocol's own layers to this total, or sets its MaxRate"
    )
    rate: RateSteps = Field(None, description=ABOUT_RATES)
    on_off: OnOff | None = Field(
        None, description="Random periods of sending and of silence, for TCP and CBR"
    )
    web: Web | None = Field(None, description="Many short transfers in place of one, for TCP")
    content: Annotated[File | Video | None, OneOf("kind", CONTENTS)] = Field(
        None, description="A file or a live video, in place of padding"
    )
    attributes: dict[str, Any] = Field(
        default_factory=dict, description="The protocol's ns-3 attributes"
    )
    sender: Words = Field(None, description="For emulate: a real sender's program and arguments")
    receiver: Words = Field(None, description="For emulate: the same of each real receiver")
    driver: Annotated[str | None, Choice("driver", "libnorm")] = Field(
        None, description="For emulate: the library that the real ends run in place of mcc's code"
    )
    leaf: Index | None = Field(None, description="The leaf of a star or tree, from 0")
    leaves: list[Index] | None = Field(None, min_length=1)
    source: str | None = Field(None, alias="from", description="A node of the graph")
    targets: OneOrMore[str] | None = Field(
        None, alias="to", min_length=1, description=ABOUT_TARGETS
    )


class Multicast(Table):
    leave_latency: Time = Field(
        default=0,
        description="How long the last hop carries a group that was left",
        examples=["0s", "2s"],
    )


class Setup(Table):
    """All that decides what a run does."""

    duration: Annotated[
        int, PlainValidator(above_zero(units.parse_time)), WithJsonSchema(text_like("200s"))
    ] = Field(description="Simulated time")
    most_seeds: Count | None = Field(None, description="A cap on the seeds of a costly variant")
    series_receivers: Count = Field(
        100, description="Receivers of each flow whose time series are kept"
    )
    packet_size: PacketSize = Field(512, description="Bytes on the wire")
    topology: Annotated[Topology, OneOf("kind", KINDS)]
    multicast: Multicast = Multicast()
    flows: dict[Name, Flow] = Field(min_length=1)
    windows: dict[Name, Window] = Field(
        default_factory=dict, description="Named spans [from, to] for the metrics"
    )
