"""A result folder, read back."""

from __future__ import annotations

import json
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from mcc.errors import RunError
from mcc.experiment.claims import CHECK_COLUMNS, CLAIM_COLUMNS
from mcc.experiment.outline import Outline
from mcc.folder import csv_text
from mcc.folder.flow_values import FlowValues, read_flow_values
from mcc.folder.headers import list_columns
from mcc.folder.manifest import MANIFEST, read_manifest, read_outlines
from mcc.folder.series_values import SeriesValues

if TYPE_CHECKING:
    import pandas as pd


class ResultTables:
    """The tables of one experiment as data frames. docs/reference/results.md has the columns."""

    def __init__(self, folder: str | PathLike[str]) -> None:
        self.folder = Path(folder)
        self._rows: dict[str, list[csv_text.Row]] = {}
        self._stamp = self._stamp_manifest()
        self.manifest: dict[str, Any] = read_manifest(self.folder)

    @cached_property
    def outlines(self) -> list[Outline]:
        return read_outlines(self.manifest)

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
        return self._read_if_written("warnings", list_columns("warnings"))

    @cached_property
    def flow_runs(self) -> pd.DataFrame:
        """The flows' own rows of `runs`, which are few however many receivers there are."""
        import pandas as pd

        parts = csv_text.read_in_parts(self.folder / "runs.csv")
        return self._vouch_for(
            pd.concat([part[part["receiver"].isna()] for part in parts], ignore_index=True)
        )

    @cached_property
    def flow_values(self) -> FlowValues:
        """The numbers of `flow_runs`, without pandas."""
        values = read_flow_values(self.folder / "runs.csv")
        self.check_unchanged()
        return values

    @cached_property
    def series_values(self) -> SeriesValues:
        """The numbers of `series`, without pandas."""
        values = SeriesValues(self.folder / "series.csv")
        self.check_unchanged()
        return values

    def list_rows(self, table: str) -> list[csv_text.Row]:
        """Of a small table, without pandas."""
        if table not in self._rows and self._has(table):
            rows = csv_text.read_rows(self.folder / f"{table}.csv")
            self.check_unchanged()
            self._rows[table] = rows
        return self._rows.get(table, [])

    def check_unchanged(self) -> None:
        """For after a table is read. A large manifest is parsed only if its file has changed."""
        if (stamp := self._stamp_manifest()) != self._stamp:
            if json.loads((self.folder / MANIFEST).read_bytes()) != self.manifest:
                raise RunError(
                    f"{self.folder} has been written again since these results were opened"
                )
            self._stamp = stamp

    def _stamp_manifest(self) -> tuple[int, ...]:
        try:
            status = (self.folder / MANIFEST).stat()
        except OSError:
            return ()
        return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns

    def _has(self, table: str) -> bool:
        """A folder of an earlier release lacks some."""
        name = f"{table}.csv"
        return name in self.manifest.get("files", [name])

    def _read_if_written(self, table: str, columns: list[str]) -> pd.DataFrame:
        import pandas as pd

        return self._read(table) if self._has(table) else pd.DataFrame(columns=columns)

    def _read(self, table: str) -> pd.DataFrame:
        return self._vouch_for(csv_text.read(self.folder / f"{table}.csv"))

    def _vouch_for(self, table: pd.DataFrame) -> pd.DataFrame:
        self.check_unchanged()
        return table
