"""The simulator's tables of records, as arrays with one row a sender, receiver or hop."""

from collections.abc import Iterable
from functools import cached_property
from itertools import accumulate, chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mcc.analysis.steps import Floats, Steps
from mcc.scenario.plan import Plan
from mcc.scenario.units import SECOND

Indices = NDArray[np.intp]
Flags = NDArray[np.bool_]


class Periods(NamedTuple):
    """The spans in which things were counted: a run's windows, or each of its whole seconds."""

    are_windows: bool
    begins: Floats
    ends: Floats

    @classmethod
    def windows(cls, plan: Plan) -> "Periods":
        begins, ends = np.array(list(plan.windows.values())).T / SECOND
        return cls(True, begins, ends)

    @classmethod
    def seconds(cls, plan: Plan) -> "Periods":
        begins = np.arange(plan.duration // SECOND, dtype=np.float64)
        return cls(False, begins, begins + 1)

    @property
    def lengths(self) -> Floats:
        return self.ends - self.begins

    def kbps(self, wire_bytes: Floats) -> Floats:
        return wire_bytes * 8 / 1000 / self.lengths

    def mean(self, steps: Steps) -> Floats:
        return steps.means(self.begins, self.ends)

    def within(self, begins: Floats, ends: Floats) -> "Periods":
        """A row for each pair of times, with the part of each span between them, or else NaN."""
        edges = np.maximum(self.begins, begins[:, None]), np.minimum(self.ends, ends[:, None])
        first, last = (np.where(edges[0] < edges[1], edge, np.nan) for edge in edges)
        return Periods(self.are_windows, first, last)


class Stays(NamedTuple):
    """One entry for each level that a layered receiver held in a window. Times are seconds."""

    owner: Indices
    window: Indices
    level: Floats
    rate: Floats
    first: Floats
    total: Floats
    late: Floats  # in the second half of its time as a member


class Records:
    """Several tables as one. Windows cover every record; seconds and rates those in `sample`."""

    def __init__(self, *tables: dict[str, Any]) -> None:
        self._tables = tables
        # The row at which each table begins, and the number of rows.
        self.offsets = [0, *accumulate(len(table.get("start", ())) for table in tables)]
        self._series: list[dict[str, Any]] = [each for table in tables for each in table["series"]]
        self.sample = self._renumber([each["owner"] for each in t["series"]] for t in tables)
        self.starts, self.stops = (
            _join(table.get(key, ()) for table in tables) / SECOND for key in ("start", "stop")
        )

    def count(self, counter: str, periods: Periods) -> Floats:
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
        return self._gather("receptions", counter).reshape(len(self.starts), -1)

    def metric(self, name: str) -> Floats:
        """For each window."""
        values = [value for table in self._tables for value in table["metrics"][name]]
        return np.array(values, dtype=np.float64).reshape(len(self.starts), -1)

    def steps(self, name: str, place: int) -> Steps:
        """The `rate` or the `level` of the record at that place in the sample."""
        series = self._series[place]
        return Steps(np.array(series["at"]) / SECOND, series[name])

    @cached_property
    def quits(self) -> dict[int, str]:
        """Why records gave up for good."""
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
            areas = np.zeros((len(self.starts), len(periods.begins)))
            stays = self.stays
            np.add.at(areas, (stays.owner, stays.window), stays.level * stays.total)
            return np.round(areas / periods.lengths, 6)
        levels = np.zeros((len(self._series), len(periods.begins)))
        for row, series in enumerate(self._series):
            if series["level"]:
                levels[row] = periods.mean(self.steps("level", row))
        return levels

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
