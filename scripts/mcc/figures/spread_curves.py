"""Curves that show how a metric is spread over a large group's receivers."""

from collections.abc import Iterator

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
        rows = selection.results.percentiles
        rows = rows[rows["window"] == figure.window]
        groups = dict(iter(rows.groupby(["variant", "flow"])))
        cases = [Case(case.outline, flow) for case in selection.cases for flow in case.members]
        if not (cases := [case for case in cases if case.key in groups]):
            return
        for case, label in zip(cases, selection.name_cases(cases), strict=True):
            points = groups[case.key][groups[case.key]["metric"] == metric]
            if not points.empty:
                x, mean, ci95 = (points[key].to_numpy(float) for key in ("percent", "mean", "ci95"))
                yield Curve(label, x, mean, ci95)
