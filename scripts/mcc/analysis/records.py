"""The simulator's tables of records, as arrays with one row a sender, receiver or hop."""

from collections.abc import Iterable
from functools import cached_property
from itertools import accumulate, chain
from typing import Any, NamedTuple

import numpy as np

from mcc.analysis.periods import Indices, Periods
from mcc.analysis.steps import Floats, Steps
from mcc.analysis.visits import Visits
from mcc.errors import unknown
from mcc.scenario.units import SECOND


class Stays(NamedTuple):
    """One entry for each level that a layered receiver held in a window. Times are seconds."""

    owner: Indices
    window: Indices
    level: Floats
    rate: Floats
    first: Floats
    total: Floats
    late: Floats  # in the second half of each visit


class Records:
    """Several tables as one. Windows cover every record; seconds and rates those in `sample`."""

    def __init__(self, names: dict[str, list[str]], *tables: dict[str, Any]) -> None:
        """`names` has all that the tables may hold, since they leave out what stayed at 0."""
        self._names = names
        self._tables = tables
        # The row at which each table begins, and the number of rows.
        self.offsets = [0, *accumulate(table["records"] for table in tables)]
        self._series: list[dict[str, Any]] = [each for table in tables for each in table["series"]]
        self.sample = self._renumber([each["owner"] for each in t["series"]] for t in tables)

    def count(self, counter: str, periods: Periods) -> Floats:
        self._require("tally", counter)
        length = len(periods.begins)
        if periods.are_windows:
            return self._gather("windows", counter).reshape(-1, length)
        counts = np.zeros((len(self._series), length))
        for row, series in enumerate(self._series):
            if counted := series["seconds"].get(counter):
                counts[row, : len(counted)] = counted[:length]
        return counts

    def reception(self, counter: str) -> Floats:
        """What only receivers count, for each window."""
        self._require("reception", counter)
        return self._gather("receptions", counter).reshape(self.offsets[-1], -1)

    def metric(self, name: str, periods: Periods, rest: float = np.nan) -> Floats:
        """A declared metric. `rest` is its value in the seconds after the last that had one."""
        self._require("metric", name)
        length = len(periods.begins)
        if periods.are_windows:
            lists = (t["metrics"].get(name) or [None] * length * t["records"] for t in self._tables)
            return np.array(list(chain.from_iterable(lists)), np.float64).reshape(-1, length)
        values = np.full((len(self._series), length), np.nan)
        for row, series in enumerate(self._series):
            if (measured := series["metrics"].get(name)) is not None:
                values[row] = (measured + [rest] * length)[:length]
        return values

    def steps(self, name: str, place: int) -> Steps:
        """The `rate` or the `level` of the record at that place in the sample."""
        series = self._series[place]
        return Steps(np.array(series["at"]) / SECOND, series[name])

    @cached_property
    def visits(self) -> Visits:
        owner = self._renumber(table["visits"]["owner"] for table in self._tables)
        edges = (_join(table["visits"][key] for table in self._tables) for key in ("from", "to"))
        return Visits(owner, *(times / SECOND for times in edges))

    @cached_property
    def quits(self) -> dict[int, str]:
        """Why records gave up in their last visit."""
        return {
            offset + owner: reason
            for offset, table in zip(self.offsets, self._tables, strict=False)
            for owner, reason in table["quits"]
        }

    @cached_property
    def stays(self) -> Stays:
        owner = self._renumber(table["stays"]["owner"] for table in self._tables)
        window, level, rate, first, total, late = (
            _join(table["stays"][name] for table in self._tables) for name in Stays._fields[1:]
        )
        times = first / SECOND, total / SECOND, late / SECOND
        return Stays(owner, window.astype(np.intp), level, rate, *times)

    def mean_level(self, periods: Periods) -> Floats:
        if periods.are_windows:
            areas = np.zeros((self.offsets[-1], len(periods.begins)))
            stays = self.stays
            np.add.at(areas, (stays.owner, stays.window), stays.level * stays.total)
            return np.round(areas / periods.lengths, 6)
        levels = np.zeros((len(self._series), len(periods.begins)))
        for row, series in enumerate(self._series):
            if series["level"]:
                levels[row] = periods.mean(self.steps("level", row))
        return levels

    def _require(self, part: str, name: str) -> None:
        if name not in self._names[part]:
            raise KeyError(unknown("counter", name, self._names[part]))

    def _gather(self, part: str, counter: str) -> Floats:
        parts = (table[part] for table in self._tables)
        return _join(each.get(counter) or [0] * each["length"] for each in parts)

    def _renumber(self, owners: Iterable[list[int]]) -> Indices:
        """Takes rows of each table."""
        lists = list(owners)
        offsets = np.repeat(self.offsets[:-1], [len(each) for each in lists])
        return np.asarray(_join(lists) + offsets, dtype=np.intp)


def _join(lists: Iterable[Iterable[float]]) -> Floats:
    return np.fromiter(chain.from_iterable(lists), np.float64)
