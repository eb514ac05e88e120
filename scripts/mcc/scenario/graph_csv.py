"""A graph as a table of from, to, rate and delay."""

import csv
import re

from mcc.errors import InputError, blame
from mcc.scenario.files import decode
from mcc.scenario.graph_parts import Drawn, Edge, Router, find_headings, read_edge, tidy

_COLUMNS = ["from", "to", "rate", "delay"]
_ENDS = {"from": "from", "source": "from", "src": "from", "to": "to", "target": "to", "dst": "to"}


def read_csv(content: bytes) -> Drawn:
    lines = [
        (f"line {number}", line)
        for number, line in enumerate(re.split(r"\r\n?|\n", decode(content)), start=1)
        if line.strip(" \t,;") and not line.lstrip().startswith("#")
    ]
    if not lines:
        return Drawn({}, [], [])
    place, first = lines[0]
    delimiter = max("\t;,", key=re.sub('".*?"', "", first).count)
    with blame(place):
        header = _read_header(_split(first, delimiter))
        columns = header or _COLUMNS
        headings = find_headings(columns)

    edges: list[Edge] = []
    for place, line in lines[bool(header) :]:
        with blame(place):
            cells = _name_cells(_split(line, delimiter), columns)
            edges.append(read_edge(cells["from"], cells["to"], cells, headings))
    routers = {end: Router(end) for edge in edges for end in (edge.source, edge.target)}
    used = {"", "from", "to", *(heading.name for heading in headings.values())}
    notes = [f'The column "{name}" is ignored.' for name in columns if name not in used]
    return Drawn(routers, edges, notes + _note_lookalikes(list(routers)))


def _note_lookalikes(names: list[str]) -> list[str]:
    """A slip of the shift key would split a router in two, and so change the routes."""
    first: dict[str, str] = {}
    for name in names:
        if (other := first.setdefault(name.casefold(), name)) != name:
            return [
                f'Names such as "{other}" and "{name}" differ in case, so they are two routers.'
            ]
    return []


def _split(line: str, delimiter: str) -> list[str]:
    try:
        cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error as error:
        raise InputError(f"is not valid CSV: {error}") from None
    return [tidy(cell) for cell in cells]


def _read_header(cells: list[str]) -> list[str] | None:
    """None if the row is a link. Its routers may well be called "source" and "target"."""
    names = [_ENDS.get(cell.lower(), cell) for cell in cells]
    has_ends = names.count("from") == names.count("to") == 1
    has_values = any(cell[:1].isdigit() for cell in cells[2:])
    if has_values or not (has_ends or find_headings(names)):
        return None
    if not has_ends:
        raise InputError('a header needs one column "from" and one column "to"')
    return names


def _name_cells(cells: list[str], columns: list[str]) -> dict[str, str]:
    if any(cells[len(columns) :]):
        raise InputError(f"has {len(cells)} cells, but the columns are {', '.join(columns)}")
    named = dict(zip(columns, cells, strict=False))
    if not named.get("from") or not named.get("to"):
        raise InputError(
            'a link needs two routers, as in "A,B,10Mbps,5ms"; a comment begins with #'
        )
    return named
