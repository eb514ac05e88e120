"""On how many of the random networks a protocol meets each of their targets."""

from collections import defaultdict
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

import numpy as np
import pandas as pd

from mcc.errors import InputError
from mcc.experiment.loading import Experiment
from mcc.folder import csv_text
from mcc.folder.reading import ResultTables
from mcc.report import html
from mcc.report.html import tag
from mcc.report.pages import REPORT
from mcc.scenario.plan import group_of
from mcc.scenario.study import ENTRANT
from mcc.scenario.variants import write_document
from mcc.text_table import TextTable
from mcc.vocabulary import ALL

LEAVE_LATENCY = "multicast.leave_latency"
EXTRA_LOSS = "leave_latency_extra_loss"


class Measure(NamedTuple):
    window: str
    flow: str  # the copies of a flow are added up
    metric: str
    point: int = 0


def count_met(design: dict[str, Any], measured: pd.DataFrame) -> dict[str, int]:
    """How many networks meet each target, and all of them. `measured` has a row a network."""
    met = pd.DataFrame({target: measured.eval(rule) for target, rule in design["targets"].items()})
    met[design["all"]] = met.all(axis=1)
    return {str(target): int(flags.sum()) for target, flags in met.items()}


class Targets:
    def __init__(self, design: dict[str, Any], cases: dict[str, dict[str, Any]], draw: int) -> None:
        self.title = f"{design['title']} (draw {draw})"
        self._design = design
        self._sweeps = {name: case.get("sweep", {}) for name, case in cases.items()}
        self._texts = {f"{name}.toml": write_document(case) for name, case in cases.items()}
        self.files = ["networks.csv", *self._texts]
        self._measures: dict[str, dict[str, pd.Series[float]]] = defaultdict(dict)
        self._folders: list[str] = []

    def describe_seeds(self, seeds: list[int]) -> str:
        if len(seeds) == 1:
            return f"Each network is judged by one run, with seed {seeds[0]}."
        return f"Each network is judged by its mean over seeds {seeds[0]} to {seeds[-1]}."

    def check(self, experiments: list[Experiment]) -> None:
        for experiment in experiments:
            for key in self._sweeps[experiment.name].keys() - experiment.plans[0].variant.point:
                raise InputError(f"cannot pin {key}, which a target needs to vary", "--set")

    def add(
        self, protocol: str, folder: str, experiment: Experiment, results: ResultTables
    ) -> None:
        sweep = self._sweeps[experiment.name]
        means = results.summary[results.summary["receiver"].isna()]

        def take(measure: Measure, how: str = "sum") -> "pd.Series[float]":
            networks = {
                plan.name: plan.variant.base
                for plan in experiment.plans
                if all(plan.variant.point[key] == sweep[key][measure.point] for key in sweep)
            }
            is_flow = means["flow"].map(group_of) == measure.flow
            is_own = (means["window"] == measure.window) & (means["metric"] == measure.metric)
            by_variant = means[is_flow & is_own].groupby("variant")["mean"].agg(how)
            return by_variant.reindex([*networks]).rename(networks)

        measures = self._measures[protocol]
        for name, keys in self._design["cases"][experiment.name]["measures"].items():
            measures[name] = take(Measure(**keys))
        if LEAVE_LATENCY in sweep:
            prompt, slow = (take(Measure(ALL, ENTRANT, "loss_ratio", i), "mean") for i in (0, 1))
            extra = slow - prompt
            measures[EXTRA_LOSS] = extra.combine(measures.pop(EXTRA_LOSS, extra), np.fmax)
        self._folders.append(folder)

    def table(self) -> TextTable:
        measured = self._join()
        counts = [(count_met(self._design, each), len(each)) for each in measured.values()]
        met = [
            [target, *(f"{own[target]} of {total}" for own, total in counts)]
            for target in counts[0][0]
        ]
        medians = [
            [f"Median {name}", *(f"{each[name].median():z.3f}" for each in measured.values())]
            for name in next(iter(measured.values()))
        ]
        return TextTable(
            ["Networks that meet", *measured],
            [*met, *medians],
            ["networks.csv has the figures of each network."],
        )

    def frame(self) -> pd.DataFrame:
        return pd.concat(self._join(), names=["protocol", "network"]).reset_index()

    def write(self, folder: Path, _method: str) -> list[str]:
        """Gives the body of the page."""
        csv_text.write(self.frame(), folder / "networks.csv")
        for name, text in self._texts.items():
            (folder / name).write_text(text, encoding="utf-8")
        links = (
            tag("li", tag("a", name, href=quote(f"{name}/{REPORT}"))) for name in self._folders
        )
        return [html.table(self.table()), tag("h2", "The runs"), tag("ul", *links)]

    def _join(self) -> dict[str, pd.DataFrame]:
        """For each protocol, a row a network."""
        return {protocol: pd.DataFrame(measures) for protocol, measures in self._measures.items()}
