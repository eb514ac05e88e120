"""The axis and curves of a figure against a swept key."""

from collections.abc import Iterator

import pandas as pd

from mcc.analysis.intervals import summarise
from mcc.errors import InputError
from mcc.figures.drawing import Axis, Curve
from mcc.figures.marks import mark_point
from mcc.folder.reading import ResultTables
from mcc.scenario import units
from mcc.scenario.plan import Plan, group_of
from mcc.scenario.statements import Published
from mcc.scenario.study import Figure
from mcc.scenario.variants import Variant, show


def sweep_axis(key: str, label: str, plans: list[Plan]) -> tuple[Axis, dict[str, float]]:
    """The axis, and each variant's place on it."""
    values = {plan.name: plan.variant.point[key] for plan in plans}
    if all(type(value) in (int, float) for value in values.values()):
        return Axis(label), values
    for parse, scales in (
        (units.parse_time, {"s": units.SECOND, "ms": 10**6}),
        (units.parse_rate, {"Mb/s": 10**6, "kb/s": 1000}),
    ):
        try:
            amounts = {name: parse(value) for name, value in values.items()}
        except InputError:
            continue
        (large, size), (small, _) = scales.items()
        unit = large if max(amounts.values()) > size else small
        return Axis(f"{label} ({unit})"), {name: a / scales[unit] for name, a in amounts.items()}
    ticks = list(dict.fromkeys(map(show, values.values())))
    return Axis(label, ticks), {name: ticks.index(show(value)) for name, value in values.items()}


def _name_sweep_line(figure: Figure, plans: list[Plan], variant: Variant) -> str:
    """What sets a variant apart from the others of the chart, besides its place on the axis."""
    has_rivals = any(plan.variant.base != variant.base for plan in plans)
    others = {key: value for key, value in variant.point.items() if key != figure.against}
    short = [key.rpartition(".")[2] for key in others]
    keys = short if len(set(short)) == len(short) else list(others)
    values = [f"{key} = {show(value)}" for key, value in zip(keys, others.values(), strict=True)]
    return ", ".join([variant.base] * has_rivals + values)


def sweep_curves(
    figure: Figure,
    plans: list[Plan],
    metric: str,
    x: dict[str, float],
    results: ResultTables,
    printed: list[Published],
) -> Iterator[Curve]:
    runs = results.flow_runs
    runs = runs[(runs["metric"] == metric) & (runs["window"] == figure.window)]
    runs = runs[runs["variant"].isin(x)]
    flows = figure.flows or list(dict.fromkeys(group_of(f.name) for f in plans[0].flows))
    lines = {plan.name: _name_sweep_line(figure, plans, plan.variant) for plan in plans}
    for line in dict.fromkeys(lines.values()):
        for flow in flows:
            is_flow = (runs["flow"] == flow) | (runs["flow"].map(group_of) == flow)
            rows = runs[is_flow & (runs["variant"].map(lines) == line)]
            if rows.empty:
                continue
            # The flows of one run are not independent samples, so each run gives their mean.
            of_runs = pd.DataFrame(rows.groupby(["variant", "seed"])["value"].mean()).reset_index()
            points = summarise(of_runs.assign(variant=of_runs["variant"].map(x)))
            points = points.sort_values("variant")
            label = ", ".join(filter(None, [line, flow if len(flows) > 1 or not line else ""]))
            place, mean, ci95 = (points[c].to_numpy(float) for c in ("variant", "mean", "ci95"))
            marks = [
                mark
                for plan in plans
                if lines[plan.name] == line
                for mark in mark_point(printed, plan, flow, metric, figure.window, x[plan.name])
            ]
            yield Curve(label, place, mean, ci95, marks=marks)
