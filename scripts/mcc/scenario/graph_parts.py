"""What a graph file says, whatever its format, and how its names and values are read."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from mcc.errors import InputError
from mcc.scenario import units
from mcc.scenario.tables import above_zero

_QUANTITIES = {
    "rate": re.compile(
        r"(?:rate|bandwidth|capacity|speed)[\W_]*([kmg]?b(?:its?)?(?:ps|/s|/sec))?\W*", re.I
    ),
    "delay": re.compile(r"(?:delay|latency)[\W_]*([mun\u00b5]?s(?:ec)?)?\W*", re.I),
}
_BARE_NUMBER = re.compile(r"[-+.\d]+([eE][-+]?\d+)?")


class Router(NamedTuple):
    label: str
    position: tuple[float, float] | None = None  # latitude and longitude, in degrees


class Edge(NamedTuple):
    """None stands for a gap."""

    source: str
    target: str
    rate: int | None = None
    delay: int | None = None


class Drawn(NamedTuple):
    """A graph as its file has it. Edges name the routers by their ids."""

    routers: dict[str, Router]
    edges: list[Edge]
    notes: list[str]


class Heading(NamedTuple):
    """A column or an attribute that holds a rate or a delay."""

    name: str
    unit: str = ""  # of its bare numbers


def tidy(label: object) -> str:
    """Without what a user could neither see nor type."""
    text = unicodedata.normalize("NFC", str(label))
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())


def find_headings(names: Iterable[str]) -> dict[str, Heading]:
    """Under "rate" and "delay", those such as `rate`, `rate_mbps` or `Delay (ms)`."""
    found: dict[str, Heading] = {}
    for name in names:
        for key, pattern in _QUANTITIES.items():
            if match := pattern.fullmatch(name):
                if key in found:
                    raise InputError(f'both "{found[key].name}" and "{name}" give the {key}')
                unit = match[1] or ""
                # Only in mixed case can the B of a rate mean bytes.
                is_caseless = name.isupper() or key == "delay"
                found[key] = Heading(name, unit.lower() if is_caseless else unit)
    return found


def read_edge(
    source: str, target: str, cells: dict[str, str], headings: dict[str, Heading]
) -> Edge:
    values = {}
    for key, (name, unit) in headings.items():
        if text := cells.get(name):
            parse = above_zero(units.parse_rate) if key == "rate" else units.parse_time
            try:
                values[key] = int(parse(text + unit if _BARE_NUMBER.fullmatch(text) else text))
            except InputError as error:
                raise InputError(error.cause, name) from None
    return Edge(source, target, **values)
