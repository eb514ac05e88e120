"""Quantities as people write them, turned into nanoseconds, bit/s and plain numbers."""

import re
from bisect import bisect_right
from collections.abc import Callable
from decimal import Decimal
from typing import Generic, NamedTuple, TypeVar

from mcc.errors import InputError

SECOND = 10**9
LONGEST_TIME = 10**7 * SECOND
FASTEST_RATE = 10**12
LARGEST_SIZE = 10**12

_TIME_UNITS = {
    "h": 3600 * SECOND,
    "min": 60 * SECOND,
    "s": SECOND,
    "ms": 10**6,
    "us": 1000,
    "ns": 1,
}
_RATE_PREFIXES = {"G": 10**9, "M": 10**6, "k": 1000, "": 1}
_SIZE_PREFIXES = _RATE_PREFIXES | {"K": 1000, "Gi": 2**30, "Mi": 2**20, "Ki": 2**10}
_QUANTITY = re.compile(r"\s*([-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d{1,3})?)\s*([^\d\s.,]\S*)?\s*")


class TimeRange(NamedTuple):
    earliest: int
    latest: int


T = TypeVar("T")


class Schedule(NamedTuple, Generic[T]):
    """Values that each hold from a time on, in order."""

    steps: list[tuple[int, T]]

    def at(self, time: int) -> T:
        return self.steps[bisect_right(self.steps, time, key=lambda step: step[0]) - 1][1]


class Range(NamedTuple):
    """A link's rate, delay or loss, which the simulator draws anew for each link and seed."""

    low: float
    high: float


class Bdp(NamedTuple):
    """A queue limit in bandwidth-delay products."""

    multiple: Decimal


def show_input(value: object) -> str:
    if isinstance(value, dict | list):
        return "a table" if isinstance(value, dict) else "a list"
    return repr(value)


def _split(text: object, example: str) -> tuple[Decimal, str]:
    if isinstance(text, dict | list):
        raise InputError(f'must be one value, not {show_input(text)}; write it like "{example}"')
    match = _QUANTITY.fullmatch(str(text))
    if isinstance(text, str) and re.search(r"\d,\d", text):
        raise InputError(f'the comma in "{text}" is ambiguous; write it like "{example}"')
    if not match:
        raise InputError(f'cannot read "{text}"; write it like "{example}"')
    if not match[2]:
        raise InputError(f'"{text}" has no unit; write it like "{example}"')
    number = Decimal(match[1])
    if number < 0:
        raise InputError(f'"{text}" is negative')
    return number, match[2]


def _whole(amount: Decimal, text: object, largest: int, shown_largest: str) -> int:
    if amount > largest:
        raise InputError(f'"{text}" is more than the limit of {shown_largest}')
    if amount and not round(amount):
        raise InputError(f'"{text}" is too small to tell from 0')
    return round(amount)


def parse_time(text: object) -> int:
    if isinstance(text, str) and ".." in text:
        raise InputError(f'must be one time, not the range "{text}"')
    number, unit = _split(text, "20ms")
    scale = _TIME_UNITS.get(re.sub("[\u00b5\u03bc]", "u", unit).replace("sec", "s"))
    if scale is None:
        raise InputError(f'"{text}" has no unit of time; use one of {", ".join(_TIME_UNITS)}')
    return _whole(number * scale, text, LONGEST_TIME, show_time(LONGEST_TIME))


def parse_time_range(text: object) -> TimeRange:
    first, dots, last = text.partition("..") if isinstance(text, str) else (text, "", "")
    span = TimeRange(parse_time(first), parse_time(last if dots else first))
    if span.latest < span.earliest:
        raise InputError(f'"{text}" ends before it begins')
    return span


def parse_rate(text: object) -> int:
    number, unit = _split(text, "1.5Mbps")
    match = re.fullmatch(r"([kKmMgG]?)(b|bits?|B|Bits?)(?:ps|PS|/s|/sec)", unit)
    if not match:
        raise InputError(f'"{text}" has no unit of rate; use bps, kbps, Mbps or Gbps')
    if match[2] == "B":
        raise InputError(f'"{text}" could mean bytes or bits; use bps, kbps, Mbps or Gbps')
    scale = _RATE_PREFIXES[match[1].upper().replace("K", "k")]
    return _whole(number * scale, text, FASTEST_RATE, show_rate(FASTEST_RATE))


def parse_size(text: object) -> int:
    """In bytes."""
    number, unit = _split(text, "50kB")
    if not unit.endswith("B") or unit[:-1] not in _SIZE_PREFIXES:
        raise InputError(
            f'"{text}" is not one size with a unit of bytes; use B, kB, MB, GB, KiB, MiB or GiB'
        )
    return _whole(number * _SIZE_PREFIXES[unit[:-1]], text, LARGEST_SIZE, "1000GB")


def parse_frequency(text: object) -> float:
    """In events a second."""
    number, unit = _split(text, "5/s")
    if not unit.startswith("/") or unit[1:] not in _TIME_UNITS:
        raise InputError(f'"{text}" is no number in a unit of time; write it like "5/s" or "2/min"')
    return float(number * SECOND / _TIME_UNITS[unit[1:]])


def parse_chance(value: object) -> float:
    if isinstance(value, str) and re.fullmatch(r"\s*\d*\.?\d+(e-\d+)?\s*", value):
        value = float(value)
    elif isinstance(value, str | dict | list):
        number, unit = _split(value, "1%")
        value = float(number / 100) if unit == "%" else value
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= 1:
        raise InputError(f'must be from 0 to 1, or a percentage such as "1%", not {value}')
    return float(value)


def parse_schedule(
    value: object, parse: Callable[[object], T], examples: tuple[str, str]
) -> Schedule[T]:
    """One value for all times, or a table from times to values."""
    if not isinstance(value, dict):
        return Schedule([(0, parse(value))])
    first, second = examples
    hint = f'write it like "{first}", or as steps like {{ "0s" = "{first}", "10s" = "{second}" }}'
    for key in value:
        if not _QUANTITY.match(key):
            raise InputError(f'the key "{key}" is not a time; {hint}')
    steps = {parse_time(time): parse(step) for time, step in value.items()}
    if not steps or len(steps) < len(value):
        raise InputError(f"needs at least one step, and each at a time of its own; {hint}")
    return Schedule(sorted(steps.items()))


def parse_range(text: str, parse: Callable[[object], float]) -> Range:
    drawn = Range(*map(parse, text.split("..", 1)))
    if drawn.high < drawn.low:
        raise InputError(f'"{text}" ends below its beginning')
    return drawn


def check_link_rate(rate: Schedule[float] | Range) -> Schedule[float] | Range:
    """A step of 0 is an outage, but a link must work at some time."""
    if not (rate.low if isinstance(rate, Range) else any(value for _, value in rate.steps)):
        raise InputError(
            'must be more than 0; an outage is a step, as in { "0s" = "1Mbps", "9s" = "0bps" }'
        )
    return rate


def parse_limit(value: object) -> int | Bdp:
    if isinstance(value, int) and not isinstance(value, bool) and 1 <= value < 2**32:
        return value
    if isinstance(value, str) and value.strip().lower().endswith("bdp"):
        multiple, unit = _split(value, "2bdp")
        if unit.lower() == "bdp" and multiple > 0:
            return Bdp(multiple)
    raise InputError(
        f'must be a whole number of packets from 1 up, or like "2bdp", not {show_input(value)}'
    )


def show_time(nanoseconds: float) -> str:
    unit = next((u for u in ("s", "ms", "us") if nanoseconds >= _TIME_UNITS[u]), "s")
    return f"{nanoseconds / _TIME_UNITS[unit]:.10g}{unit}"


def show_rate(rate: float) -> str:
    prefix = next((p for p, scale in _RATE_PREFIXES.items() if rate >= scale), "")
    return f"{rate / _RATE_PREFIXES[prefix]:.6g}{prefix}bps"
