"""The curves of series.csv. A figure needs few of them, so only those are parsed."""

import csv
import re
from collections import defaultdict
from pathlib import Path

import numpy as np

from mcc.analysis.periods import Indices
from mcc.analysis.steps import Floats
from mcc.folder.csv_text import blame_file, read_name

CurveKey = tuple[str, int | None, str]  # a flow, a receiver and a metric

# A row, and those after it whose first four cells are the same.
_CURVE = re.compile(r'((?:(?:"[^"]*")*+[^,"]*+,){4}).*\n?(?:\1.*\n?)*+')


class SeriesValues:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._rows: dict[str, dict[CurveKey, str]] = defaultdict(lambda: defaultdict(str))
        with blame_file(path), path.open(encoding="utf-8", newline="") as file:
            self._columns = file.readline().strip().split(",")[4:]
            for match in _CURVE.finditer(file.read()):
                variant, flow, receiver, metric, _ = map(read_name, next(csv.reader([match[1]])))
                key = flow, int(receiver) if receiver else None, metric
                self._rows[variant][key] += match[0].replace(match[1], "")

    def list_curves(self, variant: str) -> list[CurveKey]:
        return list(self._rows[variant])

    def take(self, variant: str, key: CurveKey, column: str, seconds: Indices) -> Floats:
        """NaN for a second that has no row."""
        with blame_file(self._path):
            time, place = self._columns.index("time_s"), self._columns.index(column)
            rows = csv.reader(self._rows[variant].get(key, "").split())
            values = {int(row[time]): float(row[place] or "nan") for row in rows}
        return np.array([values.get(second, np.nan) for second in seconds.tolist()])
