"""The spans in which senders and receivers run."""

from functools import cached_property

import numpy as np

from mcc.analysis.arrays import ratio
from mcc.analysis.periods import Flags, Indices, Periods
from mcc.analysis.steps import Floats


class Visits:
    """In seconds, owner by owner. Each owner has at least one, which may end before it begins."""

    def __init__(self, owner: Indices, begins: Floats, ends: Floats) -> None:
        self.owner = owner
        self.begins = begins
        self.ends = ends

    def of(self, owners: Indices) -> "Visits":
        """Those of some owners, who are then numbered by their places in that sorted list."""
        kept = np.isin(self.owner, owners)
        return Visits(np.searchsorted(owners, self.owner[kept]), self.begins[kept], self.ends[kept])

    def merge(self, group_of: Indices) -> "Visits":
        """The time in which any owner of each group runs, as spans that do not overlap."""
        order = np.lexsort((self.begins, group_of[self.owner]))
        groups, ends = group_of[self.owner][order], self.ends[order]
        # Complex numbers compare by their real parts first, so the maximum starts anew in a group.
        latest = np.maximum.accumulate(groups + 1j * ends).imag
        covered = np.where(np.diff(groups, prepend=-1), np.nan, np.roll(latest, 1))
        return Visits(groups, np.fmax(self.begins[order], covered), ends)

    def within(self, periods: Periods) -> Periods:
        """A row a visit."""
        return periods.within(self.begins, self.ends)

    def by_owner(self, combine: np.ufunc, values: Floats | Flags) -> Floats:
        """Turns one row a visit into one row an owner."""
        is_one_each = len(self._firsts) == len(self.owner)
        return np.asarray(values if is_one_each else combine.reduceat(values, self._firsts))

    def add_up(self, values: Floats) -> Floats:
        """Over each owner's visits, as far as the values are defined."""
        return self.by_owner(np.add, np.nan_to_num(values))

    def seconds_in(self, periods: Periods) -> Floats:
        return self.add_up(self.within(periods).lengths)

    def mean(self, values: Floats, parts: Periods) -> Floats:
        """Over each owner's time in `parts`, which are the visits within some periods."""
        areas = np.where(np.isnan(parts.lengths), 0, values * parts.lengths)
        return ratio(self.by_owner(np.add, areas), self.add_up(parts.lengths))

    @cached_property
    def _firsts(self) -> Indices:
        return np.flatnonzero(np.diff(self.owner, prepend=-1))
