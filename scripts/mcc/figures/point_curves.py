"""The axis and curves of a figure with one mean for each variant and flow."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

import numpy as np

from mcc.analysis.intervals import estimate
from mcc.errors import InputError
from mcc.figures.curves import Axis, Curve
from mcc.figures.marks import mark_point
from mcc.figures.selection import Case, Selection
from mcc.scenario import units
from mcc.scenario.exhibits import FLOWS, VARIANTS, Figure
from mcc.scenario.statements import Published

UNDEFINED = "n/a"


def _parse_number(value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float):
        raise InputError("is no number")
    return value


def _parse_bdp(value: object) -> float:
    limit = units.parse_limit(value)
    return _parse_number(float(limit.multiple) if isinstance(limit, units.Bdp) else None)


# What a swept value may be, with its units from large to small.
_QUANTITIES: list[tuple[Callable[[Any], float], dict[str, float]]] = [
    (_parse_number, {"": 1}),
    (units.parse_time, {"s": units.SECOND, "ms": 10**6}),
    (units.parse_rate, {"Mb/s": 10**6, "kb/s": 1000}),
    (units.parse_chance, {"%": 0.01}),
    (_parse_bdp, {"bandwidth-delay products": 1}),
]


class Points:
    """`against` spreads the cases along the axis. Their other differences make the curves."""

    def __init__(self, selection: Selection[Figure], printed: list[Published]) -> None:
        self._selection = selection
        self._printed = printed
        cases = selection.cases
        differences = selection.list_differences(cases)
        swept = [key for key in differences if key not in (VARIANTS, FLOWS)]
        self._key = selection.entry.against or [*swept, *differences, FLOWS][0]
        self.axis, places = self._place(cases)
        self._lines: dict[str, list[tuple[float, Case]]] = {}
        names = selection.name_cases(cases, besides=self._key)
        for name, place, case in zip(names, places, cases, strict=True):
            self._lines.setdefault(name, []).append((place, case))

    def _place(self, cases: list[Case]) -> tuple[Axis, list[float]]:
        figure, key = self._selection.entry, self._key
        is_swept = key not in (VARIANTS, FLOWS)
        has_label = "axis" in figure.model_fields_set
        label = figure.axis if has_label else figure.labels.get(key, key * is_swept)
        names = [case.traits[key] for case in cases]
        if is_swept and figure.kind == "lines" and not figure.labels.keys() & set(names):
            for parse, scales in _QUANTITIES:
                with suppress(InputError):
                    amounts = [parse(case.outline.variant.point[key]) for case in cases]
                    unit = next((u for u in scales if max(amounts) > scales[u]), [*scales][-1])
                    places = [amount / scales[unit] for amount in amounts]
                    return Axis(f"{label} ({unit})" if unit else label), places
        ticks = list(dict.fromkeys(names))
        axis = Axis(label, [figure.label(tick) for tick in ticks], kind=figure.kind)
        return axis, [ticks.index(name) for name in names]

    def list_curves(self, metric: str) -> Iterator[Curve]:
        selection, figure = self._selection, self._selection.entry
        runs = selection.take_runs(metric, figure.one_run)
        for name, points in self._lines.items():
            places, cases = zip(*sorted(points, key=lambda point: point[0]), strict=True)
            n, mean, ci95 = estimate([runs[case.key] for case in cases])
            if not n.any():
                continue
            seeds = [1 if figure.one_run else selection.count_seeds(c.outline) for c in cases]
            marks = [
                mark
                for x, case in points
                for mark in mark_point(
                    self._printed, case.outline, case.flow, metric, figure.window, x
                )
            ]
            remarks = [
                "" if count == whole else f"n={count:.0f}" if count else UNDEFINED
                for count, whole in zip(n, seeds, strict=True)
            ]
            x = np.array(places, float)
            yield Curve(name, x, mean, ci95, marks=marks, remarks=remarks)
