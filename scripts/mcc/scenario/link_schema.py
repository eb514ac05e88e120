"""The keys of a link. docs/reference/links.md describes them."""

from collections.abc import Callable
from contextlib import suppress
from decimal import Decimal
from itertools import pairwise
from pathlib import Path
from typing import Annotated, Any, NamedTuple, Self

from pydantic import Field, PlainValidator, WithJsonSchema, model_validator

from mcc.errors import InputError
from mcc.scenario import units
from mcc.scenario.tables import Table, text_like
from mcc.scenario.units import Bdp, Range, Schedule, TimeRange, show_time
from mcc.scenario.values import (
    ABOUT_RATES,
    TWO_RATES,
    Choice,
    Count,
    Rate,
    Span,
    Time,
    or_list,
    or_steps,
    parse_window,
)

# As a key's example, it stands for all such names that the simulator has.
FAST_QUEUES = "<fast queues>"

MOST_STATIONS = 500
LARGEST_WIFI_PACKET = 2296

_ABOUT_DELAYS = "One-way propagation time; steps by time; or a range"


def _parse_steps_or_range(
    value: object, parse: Callable[[object], float], examples: tuple[str, str]
) -> Schedule[float] | Range:
    if isinstance(value, str) and ".." in value:
        return units.parse_range(value, parse)
    schedule = units.parse_schedule(value, parse, examples)
    if schedule.steps[0][0] != 0:
        raise InputError('needs a value at "0s"')
    return schedule


def _parse_unit(text: object) -> int:
    """Such as "Mbps", or "8kbps" for kilobytes a second."""
    with suppress(InputError):
        if rate := units.parse_rate(text if str(text).strip()[:1].isdigit() else f"1{text}"):
            return rate
    cause = 'write bps, kbps, Mbps or Gbps, or a rate such as "8kbps" for kilobytes a second'
    raise InputError(f"{units.show_input(text)} is no unit of rate; {cause}")


class TracedRate(Table):
    trace: str = Field(
        description="A file, or a pattern of files from which each link draws one",
        examples=["lte.down"],
    )
    unit: Annotated[int, PlainValidator(_parse_unit), WithJsonSchema(text_like("Mbps"))] = Field(
        0, description="Of the rates, in a file of seconds and rates"
    )
    offset: Annotated[
        TimeRange, PlainValidator(units.parse_time_range), WithJsonSchema(text_like("0s..600s"))
    ] = Field(TimeRange(0, 0), description="How far into its trace a link begins; or a range")


def _parse_rate(value: object) -> Schedule[float] | Range | TracedRate:
    if _is_like(TracedRate, value):
        return TracedRate.parse(value)
    if isinstance(value, str) and Path(value).suffix[1:].isalpha():
        raise InputError(f'a file is written as {{ trace = "{value}" }}')
    return units.check_link_rate(_parse_steps_or_range(value, units.parse_rate, TWO_RATES))


def _is_like(table: type[Table], value: object) -> bool:
    """Any other table is steps."""
    return isinstance(value, dict) and not value.keys().isdisjoint(table.model_fields)


def _parse_chances(value: object) -> Schedule[float] | Range:
    return _parse_steps_or_range(value, units.parse_chance, ("1%", "5%"))


_CHANCE = {"type": ["number", "string"], "examples": ["1%"]}


class _Bursts(Table):
    mean: Annotated[Schedule[float] | Range, PlainValidator(_parse_chances), or_steps(_CHANCE)] = (
        Field(description="The share of packets that are lost")
    )
    burst: float = Field(ge=1, le=1e9, description="The mean run of lost packets")


class Loss(NamedTuple):
    mean: Schedule[float] | Range = Schedule([(0, 0.0)])
    burst: float = 0  # for independent losses


def _parse_loss(value: object) -> Loss:
    if not _is_like(_Bursts, value):
        return Loss(_parse_chances(value))
    bursts = _Bursts.parse(value)
    mean = bursts.mean
    for chance in [mean.high] if isinstance(mean, Range) else (step for _, step in mean.steps):
        # Between two bursts at least one packet gets through.
        if chance < 1 and chance / (1 - chance) > bursts.burst * (1 + 1e-9):
            cause = f"must be at least {chance / (1 - chance):.4g} for a mean of {100 * chance:g}%"
            raise InputError(cause, "burst")
    return Loss(mean, bursts.burst)


def _parse_failures(value: object) -> tuple[Span, ...]:
    if not isinstance(value, list):
        raise InputError('must list spans of time, such as [["40s", "70s"]]')
    is_one = value and not isinstance(value[0], list)
    spans = sorted(map(parse_window, [value] if is_one else value), key=lambda span: span[0])
    for begin, end in spans:
        if end is not None and end <= begin:
            raise InputError(f"the failure at {show_time(begin)} must end after it begins")
    for (_, end), (begin, _) in pairwise(spans):
        if end is None or begin < end:
            raise InputError(
                f"the failure at {show_time(begin)} begins before the previous one ends"
            )
    return tuple(spans)


LinkRate = Annotated[
    Schedule[int] | Range | TracedRate,
    PlainValidator(_parse_rate),
    or_steps(text_like("400kbps", "1Mbps..2Mbps"), TracedRate.describe()),
]
Delay = Annotated[
    Schedule[int] | Range,
    PlainValidator(lambda value: _parse_steps_or_range(value, units.parse_time, ("20ms", "50ms"))),
    or_steps(text_like("20ms", "5ms..50ms")),
]
Failures = Annotated[
    tuple[Span, ...],
    PlainValidator(_parse_failures),
    or_list({"type": "array", "items": text_like("40s", "end")}),
]
Limit = Annotated[
    int | Bdp,
    PlainValidator(units.parse_limit),
    WithJsonSchema({"type": ["integer", "string"], "examples": ["2bdp"]}),
    Field(description="Packets that may wait, or bandwidth-delay products"),
]


class WayKeys(Table):
    """Any of the keys of one direction."""

    rate: LinkRate | None = Field(None, description=ABOUT_RATES)
    delay: Delay | None = Field(None, description=_ABOUT_DELAYS)
    queue: str = Field(
        "droptail", description="What holds the packets that wait", examples=[FAST_QUEUES]
    )
    queue_attributes: dict[str, Any] = Field(
        default_factory=dict, description="The ns-3 attributes of a queue disc"
    )
    limit: Limit = Bdp(Decimal(2))
    loss: Annotated[Loss, PlainValidator(_parse_loss), or_steps(_CHANCE, _Bursts.describe())] = (
        Field(Loss(), description="Random loss towards the receivers; steps; a range; or bursts")
    )
    jitter: Time = Field(
        0, description="The most that a packet is delayed further", examples=["5ms"]
    )
    reorder: bool = Field(False, description="Whether jitter may change the packets' order")
    down: Failures = Field((), description="Spans [from, to] in which the link has failed")

    def given(self) -> dict[str, Any]:
        """Those that the scenario sets."""
        return {key: getattr(self, key) for key in self.model_fields_set}


class LinkKeys(WayKeys):
    reverse: WayKeys | None = Field(None, description="What differs on the way back")


class Link(LinkKeys):
    rate: LinkRate = Field(description=ABOUT_RATES)
    delay: Delay = Field(description=_ABOUT_DELAYS)


class AccessLink(Link):
    limit: Limit = 1000


class Leaves(Link):
    count: Count = Field(1, description="How many")
    medium: Annotated[str, Choice("medium", "lan", "wifi")] | None = Field(
        None, description="What the `count` hosts share, behind one such link"
    )
    wifi_standard: str = Field("802.11n", description="802.11a, b, g, n, ac or ax")
    multicast_rate: Rate | None = Field(
        None, description="Of Wi-Fi's group frames; by default the standard's lowest"
    )

    @model_validator(mode="after")
    def _refuse_idle_keys(self) -> Self:
        for key in sorted({"wifi_standard", "multicast_rate"} & self.model_fields_set):
            if self.medium != "wifi":
                raise InputError('has a meaning only with medium = "wifi"', key)
        if self.medium == "wifi" and self.count > MOST_STATIONS:
            raise InputError(f"one Wi-Fi network takes at most {MOST_STATIONS} hosts", "count")
        return self

    @property
    def cluster_size(self) -> int:
        """How many of them hang on one link."""
        return self.count if self.medium else 1
