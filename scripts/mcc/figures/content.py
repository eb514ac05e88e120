"""A figure's panels, read from a result folder."""

from mcc.figures.cdf_curves import Distributions
from mcc.figures.curves import Curve, Panels, Raster
from mcc.figures.point_curves import Points
from mcc.figures.selection import NoValuesError, Selection
from mcc.figures.spread_curves import Percentiles
from mcc.figures.time_curves import ROLE, Timelines
from mcc.folder.reading import ResultTables
from mcc.scenario.exhibits import RECEIVERS, Figure
from mcc.scenario.plan import group_of
from mcc.scenario.statements import Published

Source = Timelines | Percentiles | Points | Distributions


class Content:
    def __init__(self, figure: Figure, variant: str | None, results: ResultTables) -> None:
        self._figure = figure
        self.selection = Selection(figure, results, variant)
        sources = self._list_sources()
        first = next(iter(sources.values()))
        self.axis = first.axis
        self.note = self._describe_method(first)
        self.rasters: list[Raster] = []
        if (
            isinstance(first, Timelines)
            and ROLE in figure.metrics
            and not self.selection.outlines[1:]
        ):
            self.rasters = first.variants[0].list_rasters()

        rows = {
            metric: [list(source.list_curves(metric)) for source in sources.values()]
            for metric in self._list_metrics()
            if metric != ROLE or not self.rasters  # they say more than the mean over receivers
        }
        rows = {metric: row for metric, row in rows.items() if any(row)}
        if not rows and not self.rasters:
            raise NoValuesError(figure)
        sizes = {m: max(curve.largest for each in row for curve in each) for m, row in rows.items()}
        may_omit = any(sizes.values()) and not figure.names_metrics
        self.columns: dict[str, Panels] = {name: {} for name in sources}
        for metric, row in rows.items():
            if may_omit and not sizes[metric]:
                self.note += f". {self.selection.name_metric(metric, 0)[0]} is 0 throughout"
            else:
                self._add_row(metric, row, sizes[metric])

    def _add_row(self, metric: str, row: list[list[Curve]], largest: float) -> None:
        label, unit = self.selection.name_metric(metric, largest)
        ceiling = self.selection.metrics[metric].ceiling
        for panels, curves in zip(self.columns.values(), row, strict=True):
            panels[f"{label} ({unit.name})" if unit.name else label] = [
                curve._replace(ceiling=ceiling).scale(unit.factor) for curve in curves
            ]

    def _list_sources(self) -> dict[str, Source]:
        """One for each column of panels."""
        figure, selection = self._figure, self.selection
        rows = selection.results.manifest["published"] * figure.reference_lines
        printed = [Published.parse(row) for row in rows]
        if figure.side_by_side:
            names = selection.name_variants()
            return {
                names[outline.name]: Timelines(selection, [outline], printed)
                for outline in selection.outlines
            }
        if figure.is_over_time:
            return {"": Timelines(selection, selection.outlines, printed)}
        if figure.kind == "cdf":
            return {"": Distributions(selection)}
        if figure.against == RECEIVERS:
            return {"": Percentiles(selection)}
        return {"": Points(selection, printed)}

    def _describe_method(self, source: Source) -> str:
        figure = self._figure
        if isinstance(source, Distributions):
            method = source.describe_method()
        else:  # percentiles.csv has only means
            is_one_run = figure.one_run and not isinstance(source, Percentiles)
            method = self.selection.describe_method(is_one_run)
        if not figure.is_over_time:
            return f'{method}, in the window "{figure.window}"'
        samples = [
            outline.sample_size
            for outline in self.selection.outlines
            if any(flow.size > outline.sample_size for flow in outline.flows_named(figure.flows))
        ]
        return (
            f"{method}, from a sample of {min(samples)} of a flow's receivers"
            if samples
            else method
        )

    def _list_metrics(self) -> list[str]:
        figure = self._figure
        if figure.names_metrics or figure.kind == "cdf":
            return figure.metrics
        has_web = any("transfer_s" in own for own in self.selection.results.flow_values.values())
        further = ["transfer_s"] * has_web + self._list_presence_metrics()
        return [*figure.metrics, *further, *self.selection.own_metrics]

    def _list_presence_metrics(self) -> list[str]:
        """They show where absence lowers a mean throughput."""
        figure = self._figure
        lowered = self.selection.controlled & {
            (variant, flow)
            for (variant, window, flow), own in self.selection.results.flow_values.items()
            if window == figure.window and min(own.get("presence", {}).values(), default=1) < 1
        }
        are_means = [
            flow.size > 1 or flow.name != group_of(flow.name)
            for outline in self.selection.outlines
            for flow in outline.flows_named(figure.flows)
            if (outline.name, flow.name) in lowered
        ]
        if not are_means:
            return []
        # Over time, one receiver's curve is the same while it is present.
        return ["presence"] + ["present_kbps"] * (not figure.is_over_time or any(are_means))
