"""What each figure shows: its panels and curves."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from mcc.analysis.intervals import summarise
from mcc.analysis.results import Results
from mcc.analysis.series import FAIR_SHARE, OF_RECEIVERS
from mcc.analysis.steps import Floats
from mcc.errors import InputError
from mcc.scenario import units
from mcc.scenario.experiment import Experiment
from mcc.scenario.flows import group_of
from mcc.scenario.plan import FlowPlan, Plan
from mcc.scenario.study import Figure
from mcc.scenario.variants import Variant, show
from mcc.vocabulary import METRICS, Kind

MOST_DEFAULT_VARIANTS = 12
MOST_COPIES = 3
MOST_RECEIVERS = 8


class Curve(NamedTuple):
    label: str
    x: Floats
    mean: Floats
    ci95: Floats
    is_reference: bool = False


class Axis(NamedTuple):
    label: str
    ticks: list[str] | None = None  # names for 0, 1, 2, ...
    is_time: bool = False


class Chart(NamedTuple):
    """One file's worth of a scenario's figure."""

    name: str
    title: str
    figure: Figure
    plans: list[Plan]

    def describe_method(self, seeds: range) -> str:
        counts = sorted({len(plan.seeds_of(seeds)) for plan in self.plans})
        if self.figure.one_run or counts == [1]:
            return f"One run, with seed {seeds[0]}"
        return f"Mean and 95% confidence interval of {' or '.join(map(str, counts))} seeds"

    def content(self, results: Results) -> tuple[Axis, dict[str, list[Curve]]]:
        """The x axis, and the curves of each panel that has any."""
        if self.figure.against:
            key = self.figure.against
            axis, x = _sweep_axis(key, self.figure.axis or key, self.plans)
            panels = {m: list(_sweep_curves(self, m, x, results)) for m in self.figure.metrics}
        else:
            axis = Axis("Time (s)", is_time=True)
            panels = {m: list(_time_curves(self, m, results)) for m in self.figure.metrics}
        return axis, {METRICS[metric].label: curves for metric, curves in panels.items() if curves}


def list_charts(experiment: Experiment) -> list[Chart]:
    charts: dict[str, Chart] = {}
    for figure in experiment.figures or _default_figures(experiment):
        plans = experiment.plans_named(figure.variants)
        title = figure.title or experiment.title
        if figure.against or len(plans) == 1:
            parts = [Chart(figure.name, title, figure, plans)]
        else:
            parts = [
                Chart(f"{figure.name}-{_slug(p.name)}", f"{title}: {p.name}", figure, [p])
                for p in plans
            ]
        for chart in parts:
            name = f"{chart.name}-{len(charts)}" if chart.name.lower() in charts else chart.name
            charts[name.lower()] = chart._replace(name=name)
    return list(charts.values())


def _slug(text: str) -> str:
    return re.sub(r"[^A-Za-z0-9]+", "-", text)[-100:].strip("-")


def _default_figures(experiment: Experiment) -> list[Figure]:
    first = experiment.plans[0]
    shown = [plan.name for plan in experiment.plans[:MOST_DEFAULT_VARIANTS]]
    window = [w for w in first.windows if all(w in p.windows for p in experiment.plans)][-1]
    return [Figure(name="over-time", variants=shown)] + [
        Figure(name=f"against-{_slug(key)[-60:]}", against=key, window=window)
        for key in first.variant.point
    ]


def _label(name: str, protocol: str) -> str:
    return name if protocol in name else f"{name} ({protocol})"


def _lines(figure: Figure, plan: Plan) -> Iterator[tuple[str, str, int | None]]:
    """The label, flow and receiver of each line over time."""
    groups: dict[str, list[FlowPlan]] = {}
    for flow in plan.flows_named(figure.flows) if figure.flows else plan.flows:
        groups.setdefault(group_of(flow.name), []).append(flow)
    for group, flows in groups.items():
        if len(flows) > MOST_COPIES and flows == plan.flows_named([group]):
            yield f"{_label(group, flows[0].protocol)}, mean of {len(flows)}", group, None
            continue
        for flow in flows:
            label, count = _label(flow.name, flow.protocol), len(flow.paths)
            slowest = {min(plan.hops[hop].rate.at(0) for hop in path) for path in flow.paths}
            is_split = figure.each_receiver
            if is_split is None:
                is_split = flow.kind is Kind.LAYERED and len(slowest) > 1
            is_split &= set(figure.metrics) <= set(OF_RECEIVERS)
            if is_split and 1 < count <= MOST_RECEIVERS:
                prefix = f"{label}, " if len(plan.flows) > 1 else ""
                yield from ((f"{prefix}receiver {i}", flow.name, i) for i in range(count))
            else:
                yield label + (f", mean of {count} receivers" * (count > 1)), flow.name, None


def _time_curves(chart: Chart, metric: str, results: Results) -> Iterator[Curve]:
    (plan,) = chart.plans
    series = results.series[results.series["variant"] == plan.name]
    begin, end = plan.windows[chart.figure.window]
    seconds = np.arange(begin // units.SECOND, end // units.SECOND)
    middles = seconds.astype(np.float64) + 0.5

    def find(flow: str, receiver: int | None, name: str) -> tuple[Floats, Floats]:
        rows = series[(series["flow"] == flow) & (series["metric"] == name)]
        rows = rows[rows["receiver"].fillna(-1) == (-1 if receiver is None else receiver)]
        every_second = rows.set_index("time_s").reindex(seconds)
        if chart.figure.one_run:
            return every_second["first_run"].to_numpy(float), np.full(len(seconds), np.nan)
        return every_second["mean"].to_numpy(float), every_second["ci95"].to_numpy(float)

    is_shared = sum(flow.kind.is_controlled for flow in plan.flows) > 1
    shares: list[Floats] = []
    for label, flow, receiver in _lines(chart.figure, plan):
        curves = [Curve(label, middles, *find(flow, receiver, metric))]
        if metric in ("throughput_kbps", "running_kbps"):
            name = "equal share" if is_shared else "free rate"
            share, ci95 = find(flow, receiver, FAIR_SHARE)
            for drawn in shares:  # dots on dots would run together
                share = np.where(np.isclose(share, drawn), np.nan, share)
            shares.append(share)
            curves.append(Curve(name, middles, share, ci95, is_reference=True))
        yield from (curve for curve in curves if not np.isnan(curve.mean).all())


def _sweep_axis(key: str, label: str, plans: list[Plan]) -> tuple[Axis, dict[str, float]]:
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


def _name_sweep_line(chart: Chart, variant: Variant) -> str:
    """What sets a variant apart from the others of the chart, besides its place on the axis."""
    has_rivals = any(plan.variant.base != variant.base for plan in chart.plans)
    others = {key: value for key, value in variant.point.items() if key != chart.figure.against}
    short = [key.rpartition(".")[2] for key in others]
    keys = short if len(set(short)) == len(short) else list(others)
    values = [f"{key} = {show(value)}" for key, value in zip(keys, others.values(), strict=True)]
    return ", ".join([variant.base] * has_rivals + values)


def _sweep_curves(
    chart: Chart, metric: str, x: dict[str, float], results: Results
) -> Iterator[Curve]:
    figure, runs = chart.figure, results.runs
    runs = runs[(runs["metric"] == metric) & (runs["window"] == figure.window)]
    runs = runs[runs["receiver"].isna() & runs["variant"].isin(x)]
    flows = figure.flows or list(dict.fromkeys(group_of(f.name) for f in chart.plans[0].flows))
    lines = {plan.name: _name_sweep_line(chart, plan.variant) for plan in chart.plans}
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
            yield Curve(label, place, mean, ci95)
