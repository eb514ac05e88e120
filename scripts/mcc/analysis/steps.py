"""A quantity that holds its value between changes."""

from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]


class Steps:
    """It is 0 before the first change."""

    def __init__(self, times: ArrayLike, values: ArrayLike) -> None:
        self.times: Floats = np.append(0.0, times)
        self.values: Floats = np.append(0.0, values)

    def combined(self, other: "Steps", combine: np.ufunc) -> "Steps":
        times = np.union1d(self.times, other.times)
        both = (s.values[np.searchsorted(s.times, times, "right") - 1] for s in (self, other))
        return Steps(times, combine(*both))

    def scaled(self, factor: float) -> "Steps":
        return Steps(self.times, self.values * factor)

    def at_least(self, bound: float) -> "Steps":
        """1 or 0."""
        return Steps(self.times, self.values >= bound)

    def minus(self, others: list["Steps"]) -> "Steps":
        times = np.concatenate([each.times for each in (self, *others)])
        changes = np.concatenate(
            [np.diff(self.values, prepend=0), *(-np.diff(o.values, prepend=0) for o in others)]
        )
        order = np.argsort(times, kind="stable")
        return Steps(times[order], np.cumsum(changes[order]))

    def means(self, begins: Floats, ends: Floats) -> Floats:
        """The mean over time in each span."""
        areas = np.append(0.0, np.cumsum(self.values[:-1] * np.diff(self.times)))
        edges = np.array([begins, ends])
        step = np.searchsorted(self.times, edges, side="right") - 1
        before, after = areas[step] + self.values[step] * (edges - self.times[step])
        # Rounded, or a value that never changes would get an interval from rounding errors.
        return np.asarray(np.round((after - before) / (ends - begins), 6))

    def median(self, begin: float, end: float) -> float:
        """The least value that it stays at or below for half of the time."""
        edges = self._edges.clip(begin, end)
        lengths = (edges[1:] - edges[:-1])[self._order]
        return float(self.values[self._order[lengths.cumsum().searchsorted((end - begin) / 2)]])

    def first_time_within(self, low: float, high: float, begin: float, end: float) -> float:
        """When it first stays between two values. NaN for never."""
        edges = self._edges.clip(begin, end)
        is_match = (edges[1:] > edges[:-1]) & (low <= self.values) & (self.values <= high)
        first = is_match.argmax()
        return float(edges[first]) if is_match[first] else np.nan

    @cached_property
    def _edges(self) -> Floats:
        return np.append(self.times, np.inf)

    @cached_property
    def _order(self) -> NDArray[np.intp]:
        return np.argsort(self.values)
