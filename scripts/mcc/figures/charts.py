"""Which figures an experiment gets, and their panels."""

from typing import NamedTuple

from matplotlib.figure import Figure as Drawing

from mcc.analysis.metrics import METRICS
from mcc.experiment.loading import Experiment
from mcc.figures import drawing
from mcc.figures.drawing import Axis, Panels, Raster
from mcc.figures.spread_curves import SPREAD_AXIS, spread_curves
from mcc.figures.sweep_curves import sweep_axis, sweep_curves
from mcc.figures.time_curves import ROLE, role_rasters, time_curves
from mcc.folder.file_names import make_slug
from mcc.folder.manifest import read_own_metrics
from mcc.folder.reading import ResultTables
from mcc.scenario import paper_index
from mcc.scenario.plan import Plan, group_of
from mcc.scenario.statements import Published
from mcc.scenario.study import RECEIVERS, Figure
from mcc.vocabulary import LARGE_GROUP

MOST_DEFAULT_VARIANTS = 12


class Chart(NamedTuple):
    """One file's worth of a scenario's figure."""

    name: str
    title: str
    figure: Figure
    plans: list[Plan]
    printed: list[Published]
    number: str = ""  # in the paper

    def draw(self, results: ResultTables) -> Drawing | None:
        """Nothing if none of its metrics is defined."""
        groups = [[plan] for plan in self.plans] if self.figure.side_by_side else [self.plans]
        columns = {}
        for plans in groups:
            axis, columns[plans[0].name] = self._list_curves(plans, results)
        rasters = self._list_rasters(results)
        if rasters:  # they say more than the mean over the receivers
            columns[self.plans[0].name].pop(METRICS[ROLE].title, None)
        if not any(columns.values()) and not rasters:
            return None
        title = f"{self.number}. {self.title}" if self.number else self.title
        return drawing.draw(title, self._describe_method(results), axis, columns, rasters)

    def _list_rasters(self, results: ResultTables) -> list[Raster]:
        if ROLE not in self.figure.metrics or self.figure.against or len(self.plans) > 1:
            return []
        return role_rasters(self.figure, self.plans[0], results)

    def _describe_method(self, results: ResultTables) -> str:
        seeds, variants = results.manifest["seeds"], results.manifest["variants"]
        counts = sorted({variants[plan.name]["runs"] for plan in self.plans})
        window = f', in the window "{self.figure.window}"' * bool(self.figure.against)
        if self.figure.one_run or counts == [1]:
            return f"One run, with seed {seeds[0]}{window}"
        span = " to ".join(map(str, sorted({counts[0], counts[-1]})))
        return f"Mean and 95% confidence interval of {span} seeds{window}"

    def _with_presence(self, results: ResultTables) -> Figure:
        """Unless a figure names its metrics, it shows where absence lowers a mean throughput."""
        figure, runs = self.figure, results.flow_runs
        shown = {
            (plan.name, flow.name): len(flow.paths) > 1 or flow.name != group_of(flow.name)
            for plan in self.plans
            for flow in (plan.flows_named(figure.flows) if figure.flows else plan.flows)
            if flow.kind.is_controlled
        }
        runs = runs[(runs["metric"] == "presence") & (runs["window"] == figure.window)]
        absent = runs[runs["value"] < 1]
        are_means = [
            shown[key]
            for key in zip(absent["variant"], absent["flow"], strict=True)
            if key in shown
        ]
        if "metrics" in figure.model_fields_set or not are_means:
            return figure
        # Over time, one receiver's curve is the same while it is present.
        more = ["presence"] + ["present_kbps"] * bool(figure.against or any(are_means))
        return figure.model_copy(update={"metrics": figure.metrics + more})

    def _list_curves(self, plans: list[Plan], results: ResultTables) -> tuple[Axis, Panels]:
        """The x axis, and the curves of each panel that has any."""
        figure, printed = self._with_presence(results), self.printed
        own = read_own_metrics(results.manifest)
        if "metrics" not in self.figure.model_fields_set:
            figure = figure.model_copy(update={"metrics": [*figure.metrics, *own]})
        if figure.against == RECEIVERS:
            axis = SPREAD_AXIS
            panels = {m: list(spread_curves(figure, plans, m, results)) for m in figure.metrics}
        elif figure.against:
            key = figure.against
            axis, x = sweep_axis(key, figure.axis or key, plans)
            panels = {
                m: list(sweep_curves(figure, plans, m, x, results, printed)) for m in figure.metrics
            }
        else:
            axis = Axis("Time (s)", is_continuous=True)
            panels = {
                m: list(time_curves(figure, plans, m, results, printed)) for m in figure.metrics
            }
        metrics = METRICS | own
        return axis, {
            metrics[name].title: [curve._replace(ceiling=metrics[name].ceiling) for curve in curves]
            for name, curves in panels.items()
            if curves
        }


def list_charts(experiment: Experiment) -> list[Chart]:
    charts: dict[str, Chart] = {}
    numbers = paper_index.label_outputs(experiment.source)
    own = experiment.figures or _default_figures(experiment)
    for figure in own + _spread_figures(experiment):
        plans = experiment.plans_named(figure.variants)
        whole = Chart(
            figure.name, figure.title or experiment.title, figure, plans, experiment.published
        )
        for chart in _split(whole):
            name = f"{chart.name}-{len(charts)}" if chart.name.lower() in charts else chart.name
            charts[name.lower()] = chart._replace(name=name, number=numbers.get(name, ""))
    return list(charts.values())


def _split(chart: Chart) -> list[Chart]:
    """Over time, each variant gets a file of its own unless the figure says otherwise."""
    figure = chart.figure
    if figure.against or figure.together or figure.side_by_side or len(chart.plans) == 1:
        return [chart]
    return [
        chart._replace(
            name=f"{chart.name}-{make_slug(plan.name)}",
            title=f"{chart.title}: {plan.name}",
            plans=[plan],
        )
        for plan in chart.plans
    ]


def _find_last_window(experiment: Experiment) -> str:
    plans = experiment.plans
    return [window for window in plans[0].windows if all(window in p.windows for p in plans)][-1]


def _spread_figures(experiment: Experiment) -> list[Figure]:
    """A mean says little of a large group, so it gets this beside the scenario's own figures."""
    sizes = {plan.name: max(len(flow.paths) for flow in plan.flows) for plan in experiment.plans}
    most = max(sizes.values())
    if most < LARGE_GROUP or any(figure.against == RECEIVERS for figure in experiment.figures):
        return []
    largest = [name for name, size in sizes.items() if size == most][:MOST_DEFAULT_VARIANTS]
    return [
        Figure(
            name="receivers",
            variants=largest,
            against=RECEIVERS,
            window=_find_last_window(experiment),
        )
    ]


def _default_figures(experiment: Experiment) -> list[Figure]:
    first = experiment.plans[0]
    shown = [plan.name for plan in experiment.plans[:MOST_DEFAULT_VARIANTS]]
    window = _find_last_window(experiment)
    return [Figure(name="over-time", variants=shown)] + [
        Figure(name=f"against-{make_slug(key)[-60:]}", against=key, window=window)
        for key in first.variant.point
    ]
