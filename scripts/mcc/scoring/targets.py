"""On how many of the random networks a protocol meets each of five targets."""

import operator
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
from mcc.scenario.variants import write_document
from mcc.scoring.networks import DESIGN, LEAVE_LATENCY
from mcc.text_table import TextTable
from mcc.vocabulary import ALL


class Measure(NamedTuple):
    case: str
    window: str
    flow: str
    metric: str


MEASURES = {
    name: Measure(case, **keys)
    for case, described in DESIGN["cases"].items()
    for name, keys in described["measures"].items()
}
EXTRA_LOSS = "leave_latency_extra_loss"
_RELATIONS = {"<": operator.lt, "<=": operator.le, ">=": operator.ge}


def count_met(measured: pd.DataFrame) -> dict[str, int]:
    """How many networks meet each target, and all of them. `measured` has a row a network."""
    met = {
        target: np.all([_RELATIONS[sign](measured[name], bound) for name, sign, bound in bounds], 0)
        for target, bounds in DESIGN["targets"].items()
    }
    met["All five"] = np.all(list(met.values()), 0)
    return {target: int(flags.sum()) for target, flags in met.items()}


class Targets:
    title = "Five targets on random networks"

    def __init__(self, cases: dict[str, dict[str, Any]]) -> None:
        self._texts = {f"{name}.toml": write_document(case) for name, case in cases.items()}
        self.files = ["networks.csv", *self._texts]
        self._measures: dict[str, dict[str, pd.Series[float]]] = defaultdict(dict)
        self._extra_losses: dict[str, list[pd.Series[float]]] = defaultdict(list)
        self._folders: list[str] = []

    def describe_seeds(self, seeds: list[int]) -> str:
        return f"Each network is judged by its mean over seeds {seeds[0]} to {seeds[-1]}."

    def check(self, experiments: list[Experiment]) -> None:
        for plan in (plan for experiment in experiments for plan in experiment.plans):
            if LEAVE_LATENCY not in plan.variant.point:
                raise InputError("cannot pin the leave latency, which a target needs", "--set")

    def add(
        self, protocol: str, folder: str, experiment: Experiment, results: ResultTables
    ) -> None:
        def take(rows: pd.DataFrame, latency: str) -> "pd.Series[float]":
            networks = {
                plan.name: plan.variant.base
                for plan in experiment.plans
                if plan.variant.point[LEAVE_LATENCY] == latency
            }
            return rows.groupby("variant")["mean"].mean().reindex([*networks]).rename(networks)

        means = results.summary[results.summary["receiver"].isna()]
        for name, (case, window, flow, metric) in MEASURES.items():
            if case == experiment.name:
                is_own = (means[["window", "flow", "metric"]] == [window, flow, metric]).all(axis=1)
                self._measures[protocol][name] = take(means[is_own], "0s")
        is_loss = (means["window"] == ALL) & (means["metric"] == "loss_ratio")
        losses = means[is_loss & means["flow"].str.startswith("session")]
        self._extra_losses[protocol].append(take(losses, "2s") - take(losses, "0s"))
        self._folders.append(folder)

    def table(self) -> TextTable:
        measured = self._join()
        counts = [(count_met(each), len(each)) for each in measured.values()]
        met = [
            [target, *(f"{own[target]} of {total}" for own, total in counts)]
            for target in counts[0][0]
        ]
        medians = [
            [f"Median {name}", *(f"{each[name].median():z.3f}" for each in measured.values())]
            for name in (*MEASURES, EXTRA_LOSS)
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
        return {
            protocol: pd.DataFrame(measures).assign(
                **{EXTRA_LOSS: pd.concat(self._extra_losses[protocol], axis=1).max(axis=1)}
            )
            for protocol, measures in self._measures.items()
        }
