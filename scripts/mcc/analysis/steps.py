"""A quantity that holds its value between changes."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]


class Steps:
    """It is 0 before the first change."""

    def __init__(self, times: ArrayLike, values: ArrayLike) -> None:
        self.times: Floats = np.append(0.0, times)
        self.values: Floats = np.append(0.0, values)

    def capped(self, cap: "Steps") -> "Steps":
        times = np.union1d(self.times, cap.times)
        own, other = (s.values[np.searchsorted(s.times, times, "right") - 1] for s in (self, cap))
        return Steps(times, np.minimum(own, other))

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
        lengths = np.diff(np.clip(np.append(self.times, end), begin, end))
        order = np.argsort(self.values)
        half = np.searchsorted(np.cumsum(lengths[order]), (end - begin) / 2)
        return float(self.values[order][half])

    def first_times_within(self, low: float, high: float, begins: Floats, end: float) -> Floats:
        """From each of `begins` on, when it first stays between two values. NaN for never."""
        edges = np.minimum(np.append(self.times, end), end)
        is_match = (np.diff(edges) > 0) & (low <= self.values) & (self.values <= high)
        following = np.searchsorted(edges[1:][is_match], begins, side="right")
        return np.asarray(np.maximum(np.append(edges[:-1][is_match], np.nan)[following], begins))
