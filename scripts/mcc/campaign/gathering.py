"""Result folders that hold those of several experiments."""

from pathlib import Path
from typing import Any
from urllib.parse import quote

import pandas as pd

from mcc.campaign.publish import JUDGED, describe_several
from mcc.experiment.loading import Experiment
from mcc.folder import csv_text
from mcc.folder.directory import ResultFolder
from mcc.folder.reading import ResultTables
from mcc.report import html, latex, tables
from mcc.report.cause_tables import Finding, cause_table, confirm_cause, list_findings
from mcc.report.pages import REPORT, credit
from mcc.report.reproduction_page import Section, write_reproduction_report
from mcc.report.verdict_tables import paper_table
from mcc.text_table import TextTable


def _shorten(manifest: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in manifest.items() if key != "variants"}


class ReproductionOutput:
    def __init__(self, path: Path) -> None:
        self.folder = ResultFolder(path, [*(f"{n}.csv" for n in JUDGED), REPORT, "scoreboard.tex"])
        self._sections: list[Section] = []
        self._manifests: list[dict[str, Any]] = []
        self._tables: dict[str, list[pd.DataFrame]] = {name: [] for name in JUDGED}

    def add(self, experiment: Experiment, results: ResultTables) -> None:
        self._sections.append(Section.of(experiment, results))
        self._manifests.append(_shorten(results.manifest))
        for name, parts in self._tables.items():
            parts.append(getattr(results, name))

    def score(self) -> TextTable:
        return paper_table([section.outcome for section in self._sections])

    def publish(self) -> None:
        whole = describe_several(self._manifests, [section.name for section in self._sections])
        with self.folder.writing(whole) as stage:
            for name, parts in self._tables.items():
                table = pd.concat([part for part in parts if not part.empty] or parts[:1])
                csv_text.write(table, stage / f"{name}.csv")
            latex.write(stage / "scoreboard.tex", self.score())
            write_reproduction_report(whole, self._sections, stage / REPORT)


class CausesOutput:
    def __init__(self, path: Path) -> None:
        self.folder = ResultFolder(path, ["causes.csv", REPORT])
        self._manifests: dict[str, dict[str, Any]] = {}
        self._controls: dict[str, list[Finding]] = {}
        self._confirmations: list[pd.DataFrame] = []

    def add(self, experiment: Experiment, results: ResultTables) -> None:
        """A scenario as it stands must come before its causes."""
        name, findings = experiment.name, list_findings(experiment, results)
        if experiment.cause:
            self._manifests[f"{name}/{experiment.cause}"] = _shorten(results.manifest)
            self._confirmations.append(confirm_cause(experiment, self._controls[name], findings))
        else:
            self._controls[name] = findings

    def publish(self) -> pd.DataFrame:
        whole = describe_several(list(self._manifests.values()), list(self._manifests))
        confirmations = pd.concat(self._confirmations)
        table, title = cause_table(confirmations), "Causes, run again"
        for row in table.rows:
            row[1] = html.tag("a", row[1], href=quote(f"{row[0]}/{row[1]}/{REPORT}"))
        about = (
            "A cause is confirmed if we agree with the paper under its settings, and do not "
            "without them. That shows how the print can arise, not what its authors did. Each "
            "cause's own page also has the verdicts that it changes for the worse. "
            f"{tables.describe_seeds(whole['seeds'])}"
        )
        with self.folder.writing(whole) as stage:
            csv_text.write(confirmations, stage / "causes.csv")
            body = html.tag("h1", title), html.tag("p", about), html.table(table), credit(whole)
            html.write_page(stage / REPORT, title, *body)
        return confirmations
