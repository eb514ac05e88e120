"""Which figures an experiment gets, and their panels."""

import re
from typing import NamedTuple

from mcc.analysis.results import Results
from mcc.output.figures import Axis, Curve
from mcc.output.sweep_curves import sweep_axis, sweep_curves
from mcc.output.time_curves import time_curves
from mcc.scenario.experiment import Experiment
from mcc.scenario.plan import Plan
from mcc.scenario.study import Figure
from mcc.vocabulary import METRICS

MOST_DEFAULT_VARIANTS = 12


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
        figure, plans = self.figure, self.plans
        if figure.against:
            key = figure.against
            axis, x = sweep_axis(key, figure.axis or key, plans)
            panels = {m: list(sweep_curves(figure, plans, m, x, results)) for m in figure.metrics}
        else:
            axis = Axis("Time (s)", is_time=True)
            panels = {m: list(time_curves(figure, plans[0], m, results)) for m in figure.metrics}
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
