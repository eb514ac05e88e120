"""The flows' own rows of runs.csv, found without parsing those of their receivers."""

import csv
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from mcc.folder.csv_text import blame_file, read_name
from mcc.folder.headers import list_columns

FlowKey = tuple[str, str, str]  # a variant, a window and a flow
FlowValues = dict[FlowKey, dict[str, dict[int, float]]]
"""For each flow and metric, its value with each seed that defines it."""

_PART = 2**22  # bytes
_NO_RECEIVER = re.compile(rb",,.*\n?")
_COLUMNS = list_columns("runs")


def read_flow_values(path: Path) -> FlowValues:
    found: FlowValues = defaultdict(lambda: defaultdict(dict))
    with blame_file(path):
        rows = csv.reader(_sift_lines(path))
        if next(rows, None) != _COLUMNS:
            raise ValueError(f"its columns are not {', '.join(_COLUMNS)}")
        for variant, seed, window, flow, receiver, metric, value in rows:
            if not receiver:
                found[variant, window, flow][metric][int(seed)] = float(value)
    return {
        (read_name(variant), read_name(window), read_name(flow)): {
            read_name(metric): values for metric, values in metrics.items()
        }
        for (variant, window, flow), metrics in found.items()
    }


def _sift_lines(path: Path) -> Iterator[str]:
    """The header, and at least the rows that have an empty cell."""
    with path.open("rb") as file:
        yield file.readline().decode()
        while part := file.read(_PART) + file.readline():
            if b'"' in part and any(line.count(b'"') % 2 for line in part.split(b"\n")):
                # A name has a line break, so lines are not rows.
                yield from map(bytes.decode, part.splitlines(keepends=True))
                yield from map(bytes.decode, file)
                return
            for match in _NO_RECEIVER.finditer(part):
                yield part[part.rfind(b"\n", 0, match.start()) + 1 : match.end()].decode()
