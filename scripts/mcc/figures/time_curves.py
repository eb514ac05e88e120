"""The curves of a figure over time."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from mcc.analysis.measures import Series
from mcc.analysis.metrics import METRICS
from mcc.analysis.series import SPREAD
from mcc.analysis.steps import Floats
from mcc.experiment.outline import FlowOutline, Outline
from mcc.figures.curves import Axis, Curve, Raster
from mcc.figures.marks import mark_over_time
from mcc.figures.selection import Selection
from mcc.scenario.exhibits import Figure
from mcc.scenario.plan import group_of
from mcc.scenario.statements import Published
from mcc.scenario.units import SECOND
from mcc.vocabulary import ALL, LARGE_GROUP, MOST_COPIES

FAIR_SHARE = "fair_share_kbps"
ROLE = "representative"


class Line(NamedTuple):
    label: str
    flow: str
    receiver: int | None = None


class Timelines:
    """Several variants share a panel under their names."""

    def __init__(
        self, selection: Selection[Figure], outlines: list[Outline], printed: list[Published]
    ) -> None:
        self._selection = selection
        self._printed = printed
        self.variants = [VariantSeries(selection, outline) for outline in outlines]
        self.axis = Axis(selection.entry.axis or "Time (s)", is_continuous=True)

    def list_curves(self, metric: str) -> Iterator[Curve]:
        references: dict[str, list[Curve]] = {}  # of each variant
        names = self._selection.name_variants()
        for variant in self.variants:
            name = label = names[variant.outline.name]
            for curve in variant.list_curves(metric, self._printed):
                if np.isnan(curve.mean).all():
                    continue
                if curve.is_reference:
                    references.setdefault(name, []).append(curve._replace(owner=label))
                elif len(self.variants) > 1:  # the percentiles of all would hide the means
                    label = f"{name}, {curve.label}" if variant.lines[1:] else name
                    yield curve._replace(label=label, spread=None)
                else:
                    yield curve
        yield from _merge_references(references)


def _merge_references(of_variants: dict[str, list[Curve]]) -> Iterator[Curve]:
    """Variants with the same ones share them. If some differ, each set says whose it is."""
    sharers: dict[bytes, list[str]] = {}
    for name, curves in of_variants.items():
        values = np.concatenate([curve.mean for curve in curves])
        sharers.setdefault(values.round(3).tobytes(), []).append(name)
    for names in sharers.values():
        drawn: list[Curve] = []
        for curve in of_variants[names[0]]:
            drawn.append(_leave_out_drawn(curve, drawn))
        for curve in (curve for curve in drawn if not np.isnan(curve.mean).all()):
            if len(sharers) == 1:
                yield curve._replace(owner="")
            else:
                label = f"{curve.label} ({'; '.join(names)})"
                yield curve._replace(label=label, owner=drawn[0].owner)


def _leave_out_drawn(curve: Curve, drawn: list[Curve]) -> Curve:
    """Dots on dots would run together."""
    for other in (other for other in drawn if np.array_equal(other.x, curve.x)):
        is_drawn = np.isclose(curve.mean, other.mean)
        curve = curve._replace(mean=np.where(is_drawn, np.nan, curve.mean))
    return curve


class VariantSeries:
    """A variant's rows of series.csv, in the figure's window."""

    def __init__(self, selection: Selection[Figure], outline: Outline) -> None:
        self._figure = selection.entry
        self.outline = outline
        self._is_shared = (
            sum((outline.name, f.name) in selection.controlled for f in outline.flows) > 1
        )
        self._series = selection.results.series_values
        self._keys = self._series.list_curves(outline.name)
        self._column = "first_run" if self._figure.one_run else "mean"
        begin, end = outline.windows[self._figure.window]
        self._seconds = np.arange(begin // SECOND, end // SECOND)
        self._middles = self._seconds.astype(np.float64) + 0.5
        self.lines = list(self._list_lines())

    def list_curves(self, metric: str, printed: list[Published]) -> Iterator[Curve]:
        figure = self._figure
        begin, end = (time / SECOND for time in self.outline.windows[figure.window])
        for label, flow, receiver in self.lines:
            marks = [
                mark._replace(begin=max(mark.begin, begin), end=min(mark.end, end))
                for mark in mark_over_time(printed, self.outline, flow, receiver, metric)
                if begin <= mark.end and mark.begin <= end
            ]
            curve = Curve(label, self._middles, *self._find(flow, receiver, metric), marks=marks)
            if metric == "throughput_kbps" and receiver is None and figure.reference_lines:
                low, high = (self._find(flow, None, name)[0] for name in SPREAD.values())
                curve = curve._replace(spread=None if np.isnan(low).all() else (low, high))
            yield curve
            is_rate = metric in ("throughput_kbps", "present_kbps", "running_kbps")
            if is_rate and figure.reference_lines:
                name = figure.labels.get(
                    FAIR_SHARE, "equal share" if self._is_shared else "free rate"
                )
                share = self._find(flow, receiver, FAIR_SHARE)
                yield Curve(name, self._middles, *share, is_reference=True)

    def list_rasters(self) -> list[Raster]:
        """Who is a representative when, for the first few flows that have any."""
        flows = {flow.name for flow in self.outline.flows_named(self._figure.flows)}
        grids: dict[str, dict[int, Floats]] = {}
        whole_run = np.arange(self.outline.windows[ALL][1] // SECOND)
        for flow, receiver, metric in self._keys:
            if metric == ROLE and flow in flows and receiver is not None:
                key = flow, receiver, metric
                shares = self._series.take(self.outline.name, key, self._column, whole_run)
                if not np.isnan(shares).all():
                    grids.setdefault(flow, {})[receiver] = shares[self._seconds]
        rasters = [
            Raster(self._figure.label(flow), list(grid), self._middles, np.array([*grid.values()]))
            for flow, grid in grids.items()
        ]
        return rasters[:MOST_COPIES] if len(self._seconds) else []

    def _find(self, flow: str, receiver: int | None, metric: str) -> tuple[Floats, Floats]:
        """The mean and the interval of each second."""
        mean, ci95 = (
            self._series.take(self.outline.name, (flow, receiver, metric), column, self._seconds)
            for column in (self._column, "ci95")
        )
        return mean, np.full_like(ci95, np.nan) if self._figure.one_run else ci95

    def _list_lines(self) -> Iterator[Line]:
        groups: dict[str, list[FlowOutline]] = {}
        for flow in self.outline.flows_named(self._figure.flows):
            groups.setdefault(group_of(flow.name), []).append(flow)
        for group, flows in groups.items():
            if len(flows) > MOST_COPIES and flows == self.outline.flows_named([group]):
                yield Line(self._name(group, flows[0].protocol, f", mean of {len(flows)}"), group)
            else:
                yield from (line for flow in flows for line in self._split(flow))

    def _split(self, flow: FlowOutline) -> Iterator[Line]:
        figure, count = self._figure, flow.size
        sampled = min(count, self.outline.sample_size)
        ours = [METRICS[name] for name in figure.metrics if name in METRICS]
        if (
            1 < count == sampled < LARGE_GROUP
            and all(metric.series is Series.FEW_RECEIVERS for metric in ours)
            and (self._is_uneven(flow) if figure.each_receiver is None else figure.each_receiver)
        ):
            prefix = f"{self._name(flow.name, flow.protocol)}, " * (len(self.outline.flows) > 1)
            yield from (Line(f"{prefix}receiver {i}", flow.name, i) for i in range(count))
        else:
            of_all = f" of {count:,}" * (sampled < count)
            is_mean = count > 1 and figure.metrics != ["total_feedback_kbps"]
            detail = f", mean of {sampled}{of_all} receivers" * is_mean
            yield Line(self._name(flow.name, flow.protocol, detail), flow.name)

    def _is_uneven(self, flow: FlowOutline) -> bool:
        """Whether it is layered, and its receivers' paths leave them different rates."""
        if (flow.name, None, "level") not in self._keys:
            return False
        shares = np.array([self._find(flow.name, i, FAIR_SHARE)[0] for i in range(flow.size)])
        return bool((np.fmax.reduce(shares) > 1.01 * np.fmin.reduce(shares)).any())

    def _name(self, flow: str, protocol: str, detail: str = "") -> str:
        """Side by side, a flow keeps one colour whichever protocol a column gives it."""
        labels, (group, dot, copy) = self._figure.labels, flow.partition(".")
        if flow in labels or group in labels:
            return labels.get(flow) or f"{labels.get(group, '')} {copy}" * bool(dot)
        is_plain = protocol in flow or self._figure.side_by_side
        return (flow if is_plain else f"{flow} ({protocol})") + detail
