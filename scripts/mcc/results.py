"""A result folder, read back."""

import json
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from mcc.errors import InputError, RunError, unknown
from mcc.output import csv_text
from mcc.output.manifest import MANIFEST, read_manifest

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from mcc.scenario.experiment import Experiment


class Results:
    """The tables of one experiment as data frames. docs/results.md describes their columns."""

    def __init__(
        self, folder: str | PathLike[str], _experiment: "Experiment | None" = None
    ) -> None:
        self.folder = Path(folder)
        self.manifest: dict[str, Any] = read_manifest(self.folder)
        self._experiment = _experiment

    @cached_property
    def runs(self) -> pd.DataFrame:
        return self._read("runs")

    @cached_property
    def summary(self) -> pd.DataFrame:
        return self._read("summary")

    @cached_property
    def series(self) -> pd.DataFrame:
        return self._read("series")

    @cached_property
    def links(self) -> pd.DataFrame:
        return self._read("links")

    @cached_property
    def percentiles(self) -> pd.DataFrame:
        return self._read("percentiles")

    @cached_property
    def verdicts(self) -> pd.DataFrame:
        return self._read("verdicts")

    @cached_property
    def warnings(self) -> pd.DataFrame:
        """Empty for a folder of a release that gave none."""
        if "warnings.csv" not in self.manifest.get("files", ["warnings.csv"]):
            return pd.DataFrame(columns=["variant", "flow", "kind", "runs", "message"])
        return self._read("warnings")

    @cached_property
    def flow_runs(self) -> pd.DataFrame:
        """The flows' own rows of `runs`, which are few however many receivers there are."""
        parts = csv_text.read_in_parts(self.folder / "runs.csv")
        return self._vouch_for(
            pd.concat([part[part["receiver"].isna()] for part in parts], ignore_index=True)
        )

    def figure(self, name: str | None = None) -> "Figure":
        """A new matplotlib figure, by the name of its files; the first if none is given."""
        from mcc.output.charts import list_charts

        if self._experiment is None:
            raise InputError(
                "figures need the scenario: get these results from mcc.run, which reuses the runs"
            )
        charts = {chart.name: chart for chart in list_charts(self._experiment)}
        chart = charts.get(name or next(iter(charts)))
        if chart is None:
            raise InputError(unknown("figure", name, charts))
        figure = chart.draw(self)
        if figure is None:
            raise InputError(
                f'the figure "{chart.name}" has nothing to show: its metrics are undefined'
            )
        return figure

    def _read(self, table: str) -> pd.DataFrame:
        return self._vouch_for(csv_text.read(self.folder / f"{table}.csv"))

    def _vouch_for(self, table: pd.DataFrame) -> pd.DataFrame:
        if json.loads((self.folder / MANIFEST).read_bytes()) != self.manifest:
            raise RunError(f"{self.folder} has been written again since these results were opened")
        return table

    def __repr__(self) -> str:
        return f"Results({str(self.folder)!r})"
