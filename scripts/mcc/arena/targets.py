"""On how many of the random networks a protocol meets each of five targets."""

from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

import pandas as pd

from mcc.arena.networks import LEAVE_LATENCY
from mcc.errors import InputError
from mcc.folder import csv_text
from mcc.folder.reading import ResultTables
from mcc.report import html
from mcc.report.html import tag
from mcc.report.pages import REPORT
from mcc.scenario.experiment import Experiment
from mcc.scenario.variants import write_document
from mcc.text_table import TextTable
from mcc.vocabulary import ALL


class Measure(NamedTuple):
    case: str
    window: str
    flow: str
    metric: str


MEASURES = {
    "fifth_second_efficiency": Measure("alone", "fifth second", "session", "efficiency"),
    "cbr_efficiency": Measure("cbr", "steady", "session", "efficiency"),
    "cbr_loss": Measure("cbr", ALL, "session", "loss_ratio"),
    "sessions_jain": Measure("sessions", "steady", ALL, "jain_index"),
    "sessions_efficiency": Measure("sessions", "steady", ALL, "efficiency"),
    "sessions_loss": Measure("sessions", ALL, ALL, "loss_ratio"),
    "reno_ratio": Measure("reno", "steady", "session", "tcp_ratio"),
}
EXTRA_LOSS = "leave_latency_extra_loss"
TARGETS: dict[str, Callable[[pd.DataFrame], "pd.Series[bool]"]] = {
    "Alone: 90% of the link in the fifth second": lambda m: m["fifth_second_efficiency"] >= 0.9,
    "Beside CBR: 85% of what is free, loss under 1%": lambda m: (
        (m["cbr_efficiency"] >= 0.85) & (m["cbr_loss"] < 0.01)
    ),
    "Three sessions: Jain index 0.95, 85% of the link, loss under 2%": lambda m: (
        (m["sessions_jain"] >= 0.95)
        & (m["sessions_efficiency"] >= 0.85)
        & (m["sessions_loss"] < 0.02)
    ),
    "Against Reno: F from 0.7 to 1.4": lambda m: m["reno_ratio"].between(0.7, 1.4),
    "Leave latency of 2 s: under 2 points more loss in every case": lambda m: m[EXTRA_LOSS] < 0.02,
}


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
        met = [
            [name, *(f"{is_met(each).sum()} of {len(each)}" for each in measured.values())]
            for name, is_met in TARGETS.items()
        ]
        all_five = [
            f"{pd.concat([is_met(each) for is_met in TARGETS.values()], axis=1).all(axis=1).sum()}"
            f" of {len(each)}"
            for each in measured.values()
        ]
        medians = [
            [f"Median {name}", *(f"{each[name].median():z.3f}" for each in measured.values())]
            for name in (*MEASURES, EXTRA_LOSS)
        ]
        return TextTable(
            ["Networks that meet", *measured],
            [*met, ["All five", *all_five], *medians],
            ["networks.csv has the figures of each network."],
        )

    def write(self, folder: Path, _method: str) -> list[str]:
        """Gives the body of the page."""
        whole = pd.concat(self._join(), names=["protocol", "network"]).reset_index()
        csv_text.write(whole, folder / "networks.csv")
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
