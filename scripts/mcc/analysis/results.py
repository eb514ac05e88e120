"""The tables of an experiment, gathered from its runs."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

import pandas as pd

from mcc.analysis.counts import Counts
from mcc.analysis.intervals import summarise, summarise_curves
from mcc.analysis.metrics import WindowMetrics, link_rows
from mcc.analysis.series import measure_series
from mcc.analysis.steps import Floats
from mcc.scenario.plan import Plan

RUN_COLUMNS = ["variant", "seed", "window", "flow", "receiver", "metric", "value"]
LINK_COLUMNS = ["variant", "seed", "window", "link", "from", "to", "metric", "value"]
SERIES_KEYS = ["variant", "flow", "receiver", "metric"]


class Run:
    """All that is kept of one simulation."""

    def __init__(self, plan: Plan, seed: int, answer: dict[str, Any]) -> None:
        counts = Counts(plan, answer)
        self.variant = plan.name
        self.rows = [(plan.name, seed, *row) for row in WindowMetrics(counts).rows()]
        self.link_rows = [(plan.name, seed, *row) for row in link_rows(counts)]
        self.series = list(measure_series(counts))

    def table(self) -> pd.DataFrame:
        return pd.DataFrame(self.rows, columns=RUN_COLUMNS).astype({"receiver": "Int64"})


@dataclass(frozen=True)
class Results:
    runs: pd.DataFrame
    summary: pd.DataFrame
    links: pd.DataFrame
    series: pd.DataFrame

    @classmethod
    def gather(cls, runs: list[Run]) -> "Results":
        values = pd.concat([run.table() for run in runs], ignore_index=True)
        links = pd.DataFrame([row for run in runs for row in run.link_rows], columns=LINK_COLUMNS)
        return cls(values, summarise(values), summarise(links), _gather_series(runs))


def _gather_series(runs: list[Run]) -> pd.DataFrame:
    curves: dict[tuple[object, ...], list[Floats]] = defaultdict(list)
    for run in runs:
        for flow, receiver, metrics in run.series:
            for metric, curve in metrics.items():
                curves[run.variant, flow, receiver, metric].append(curve)
    points = [pd.DataFrame(summarise_curves(of_seeds)) for of_seeds in curves.values()]
    keys = pd.DataFrame(list(curves), columns=SERIES_KEYS)
    keys = keys.loc[keys.index.repeat([len(part) for part in points])].reset_index(drop=True)
    whole_numbers = {"receiver": "Int64", "time_s": "int64", "n": "int64"}
    return keys.join(pd.concat(points, ignore_index=True)).astype(whole_numbers)
