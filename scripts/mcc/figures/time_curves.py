"""The curves of a figure over time."""

from collections.abc import Iterator

import numpy as np

from mcc.analysis.measures import Series
from mcc.analysis.metrics import METRICS
from mcc.analysis.periods import Indices
from mcc.analysis.series import SPREAD
from mcc.analysis.steps import Floats
from mcc.figures.drawing import Curve, Raster
from mcc.figures.marks import mark_over_time
from mcc.folder.reading import ResultTables
from mcc.scenario import units
from mcc.scenario.links import highest_at_start
from mcc.scenario.plan import FlowPlan, Hop, Plan, group_of
from mcc.scenario.statements import Published
from mcc.scenario.study import Figure
from mcc.vocabulary import LARGE_GROUP, MOST_COPIES, Kind

FAIR_SHARE = "fair_share_kbps"
ROLE = "representative"


def _label(figure: Figure, name: str, protocol: str) -> str:
    """Side by side, a flow keeps one colour whichever protocol a column gives it."""
    return name if protocol in name or figure.side_by_side else f"{name} ({protocol})"


def _find_rate(hop: Hop) -> int:
    return highest_at_start(hop.direction.rate) if hop.direction.rate else 0


def _lines(figure: Figure, plan: Plan) -> Iterator[tuple[str, str, int | None]]:
    """The label, flow and receiver of each line over time."""
    ours = [METRICS[name] for name in figure.metrics if name in METRICS]
    groups: dict[str, list[FlowPlan]] = {}
    for flow in plan.flows_named(figure.flows) if figure.flows else plan.flows:
        groups.setdefault(group_of(flow.name), []).append(flow)
    for group, flows in groups.items():
        if len(flows) > MOST_COPIES and flows == plan.flows_named([group]):
            yield f"{_label(figure, group, flows[0].protocol)}, mean of {len(flows)}", group, None
            continue
        for flow in flows:
            label, count = _label(figure, flow.name, flow.protocol), len(flow.paths)
            slowest = {min(map(_find_rate, path)) for path in flow.paths}
            sampled = min(count, plan.sample_size)
            is_split = figure.each_receiver
            if is_split is None:
                is_split = flow.kind is Kind.LAYERED and len(slowest) > 1
            is_split &= all(metric.series is Series.FEW_RECEIVERS for metric in ours)
            if is_split and 1 < count == sampled < LARGE_GROUP:
                prefix = f"{label}, " if len(plan.flows) > 1 else ""
                yield from ((f"{prefix}receiver {i}", flow.name, i) for i in range(count))
            else:
                of_all = f" of {count:,}" * (sampled < count)
                is_mean = count > 1 and figure.metrics != ["total_feedback_kbps"]
                yield label + f", mean of {sampled}{of_all} receivers" * is_mean, flow.name, None


def _list_seconds(figure: Figure, plan: Plan) -> tuple[Indices, Floats]:
    """Those of the figure's window, and their middles."""
    begin, end = plan.windows[figure.window]
    seconds = np.arange(begin // units.SECOND, end // units.SECOND)
    return seconds, seconds.astype(np.float64) + 0.5


def role_rasters(figure: Figure, plan: Plan, results: ResultTables) -> list[Raster]:
    """Who is a representative when, for the first few flows that have any."""
    series = results.series
    series = series[(series["metric"] == ROLE) & (series["variant"] == plan.name)]
    if figure.flows:
        series = series[series["flow"].isin([f.name for f in plan.flows_named(figure.flows)])]
    seconds, middles = _list_seconds(figure, plan)
    column = "first_run" if figure.one_run else "mean"
    rasters = []
    for flow, rows in series.dropna(subset=["receiver", column]).groupby("flow", sort=False):
        grid = rows.pivot(index="receiver", columns="time_s", values=column)
        shares = grid.reindex(columns=seconds).to_numpy(float)
        if shares.size:
            rasters.append(Raster(str(flow), grid.index.tolist(), middles, shares))
    return rasters[:MOST_COPIES]


def time_curves(
    figure: Figure, plans: list[Plan], metric: str, results: ResultTables, printed: list[Published]
) -> Iterator[Curve]:
    """Several variants share a panel under their names."""
    for plan in plans:
        has_one_line = len(list(_lines(figure, plan))) == 1
        for curve in _of_variant(figure, plan, metric, results, printed):
            label = plan.name if has_one_line else f"{plan.name}, {curve.label}"
            yield curve if len(plans) == 1 or curve.is_reference else curve._replace(label=label)


def _of_variant(
    figure: Figure, plan: Plan, metric: str, results: ResultTables, printed: list[Published]
) -> Iterator[Curve]:
    series = results.series
    series = series[series["metric"].isin([metric, FAIR_SHARE, *SPREAD.values()])]
    series = series[series["variant"] == plan.name]
    seconds, middles = _list_seconds(figure, plan)
    begin, end = (time / units.SECOND for time in plan.windows[figure.window])

    def find(flow: str, receiver: int | None, name: str) -> tuple[Floats, Floats]:
        rows = series[(series["flow"] == flow) & (series["metric"] == name)]
        rows = rows[rows["receiver"].fillna(-1) == (-1 if receiver is None else receiver)]
        every_second = rows.set_index("time_s").reindex(seconds)
        if figure.one_run:
            return every_second["first_run"].to_numpy(float), np.full(len(seconds), np.nan)
        return every_second["mean"].to_numpy(float), every_second["ci95"].to_numpy(float)

    is_shared = sum(flow.kind.is_controlled for flow in plan.flows) > 1
    shares: list[Floats] = []
    for label, flow, receiver in _lines(figure, plan):
        marks = [
            mark._replace(begin=max(mark.begin, begin), end=min(mark.end, end))
            for mark in mark_over_time(printed, plan, flow, receiver, metric)
            if begin <= mark.end and mark.begin <= end
        ]
        curves = [Curve(label, middles, *find(flow, receiver, metric), marks=marks)]
        if metric == "throughput_kbps" and receiver is None:
            low, high = (find(flow, None, name)[0] for name in SPREAD.values())
            curves[0] = curves[0]._replace(spread=None if np.isnan(low).all() else (low, high))
        if metric in ("throughput_kbps", "present_kbps", "running_kbps"):
            name = "equal share" if is_shared else "free rate"
            share, ci95 = find(flow, receiver, FAIR_SHARE)
            for drawn in shares:  # dots on dots would run together
                share = np.where(np.isclose(share, drawn), np.nan, share)
            shares.append(share)
            curves.append(Curve(name, middles, share, ci95, is_reference=True))
        yield from (curve for curve in curves if not np.isnan(curve.mean).all())
