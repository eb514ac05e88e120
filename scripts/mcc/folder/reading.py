"""A result folder, read back."""

import json
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from mcc.errors import RunError
from mcc.experiment.claims import CHECK_COLUMNS, CLAIM_COLUMNS
from mcc.folder import csv_text
from mcc.folder.manifest import MANIFEST, read_manifest


class ResultTables:
    """The tables of one experiment as data frames. docs/reference/results.md has the columns."""

    def __init__(self, folder: str | PathLike[str]) -> None:
        self.folder = Path(folder)
        self.manifest: dict[str, Any] = read_manifest(self.folder)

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
    def claims(self) -> pd.DataFrame:
        return self._read_if_written("claims", CLAIM_COLUMNS)

    @cached_property
    def checks(self) -> pd.DataFrame:
        return self._read_if_written("checks", CHECK_COLUMNS)

    @cached_property
    def warnings(self) -> pd.DataFrame:
        return self._read_if_written("warnings", ["variant", "flow", "kind", "runs", "message"])

    @cached_property
    def flow_runs(self) -> pd.DataFrame:
        """The flows' own rows of `runs`, which are few however many receivers there are."""
        parts = csv_text.read_in_parts(self.folder / "runs.csv")
        return self._vouch_for(
            pd.concat([part[part["receiver"].isna()] for part in parts], ignore_index=True)
        )

    def _read_if_written(self, table: str, columns: list[str]) -> pd.DataFrame:
        """Empty for a folder of a release that had no such table."""
        name = f"{table}.csv"
        is_written = name in self.manifest.get("files", [name])
        return self._read(table) if is_written else pd.DataFrame(columns=columns)

    def _read(self, table: str) -> pd.DataFrame:
        return self._vouch_for(csv_text.read(self.folder / f"{table}.csv"))

    def _vouch_for(self, table: pd.DataFrame) -> pd.DataFrame:
        if json.loads((self.folder / MANIFEST).read_bytes()) != self.manifest:
            raise RunError(f"{self.folder} has been written again since these results were opened")
        return table
