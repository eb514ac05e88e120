"""The spans in which things were counted: a run's windows, or each of its whole seconds."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mcc.analysis.steps import Floats, Steps
from mcc.scenario.plan import Plan
from mcc.scenario.units import SECOND

Indices = NDArray[np.intp]
Flags = NDArray[np.bool_]


class Periods(NamedTuple):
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
        return self.between(begins[:, None], ends[:, None])

    def between(self, begin: float | Floats, end: float | Floats) -> "Periods":
        """The part of each span between two times, or else NaN."""
        edges = np.maximum(self.begins, begin), np.minimum(self.ends, end)
        first, last = (np.where(edges[0] < edges[1], edge, np.nan) for edge in edges)
        return Periods(self.are_windows, first, last)
