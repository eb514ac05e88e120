"""Curves that show how a metric is spread over a large group's receivers."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from mcc.figures.curves import Axis, Curve
from mcc.figures.selection import Case, Selection
from mcc.scenario.exhibits import Figure


class Percentiles:
    def __init__(self, selection: Selection[Figure]) -> None:
        self._selection = selection
        label = selection.entry.axis or "Percentile of the receivers"
        self.axis = Axis(label, is_continuous=True)

    def list_curves(self, metric: str) -> Iterator[Curve]:
        selection, figure = self._selection, self._selection.entry
        groups = defaultdict(list)
        for row in selection.results.list_rows("percentiles"):
            if row["window"] == figure.window:
                groups[row["variant"], row["flow"]].append(row)
        cases = [Case(case.outline, flow) for case in selection.cases for flow in case.members]
        if not (cases := [case for case in cases if case.key in groups]):
            return
        for case, label in zip(cases, selection.name_cases(cases), strict=True):
            if points := [row for row in groups[case.key] if row["metric"] == metric]:
                x, mean, ci95 = np.array([[p["percent"], p["mean"], p["ci95"]] for p in points]).T
                yield Curve(label, x, mean, ci95)
