"""Whether it is a cause that makes us agree with the statements that cite it."""

from typing import Any, NamedTuple

import pandas as pd

from mcc.experiment.claims import HOLDS
from mcc.experiment.loading import Experiment
from mcc.experiment.verdicts import REPRODUCED
from mcc.folder.reading import ResultTables
from mcc.report.cells import show_estimate
from mcc.report.verdict_tables import show_check, show_printed
from mcc.text_table import TextTable

CONFIRMED, REFUTED, NEEDLESS = "confirmed", "refuted", "needless"
COLUMNS = ["scenario", "cause", "statement", "needs", "without", "found", "verdict"]


class Reading(NamedTuple):
    """Of one printed number, or of one check of a claim."""

    needs: str
    found: str
    agrees: bool


class Finding(NamedTuple):
    cause: str
    statement: str
    readings: list[Reading]

    @property
    def agrees(self) -> bool:
        return all(reading.agrees for reading in self.readings)


def name_number(row: dict[Any, Any]) -> str:
    return ", ".join(dict.fromkeys(filter(None, [row["case"], row["subject"], row["metric"]])))


def list_findings(experiment: Experiment, results: ResultTables) -> list[Finding]:
    """One for each statement, whether or not it cites a cause."""
    findings = []
    for claim in experiment.claims:
        readings = []
        for check in results.checks[results.checks["claim"] == claim.claim].to_dict("records"):
            _, found, needs = show_check(check)
            readings.append(Reading(needs, found, check["verdict"] == HOLDS))
        findings.append(Finding(claim.explained_by, claim.claim, readings))
    for number, row in zip(experiment.published, results.verdicts.to_dict("records"), strict=True):
        found = show_estimate(row["measured"], row["measured_ci95"])
        reading = Reading(show_printed(row), found, row["verdict"] == REPRODUCED)
        findings.append(Finding(number.explained_by, name_number(row), [reading]))
    return findings


def confirm_cause(
    experiment: Experiment, without: list[Finding], under: list[Finding]
) -> pd.DataFrame:
    """A row for each statement that cites the cause under which the experiment ran."""
    citing = (
        [each for each in side if each.cause == experiment.cause] for side in (without, under)
    )
    rows = [
        [experiment.name, experiment.cause, *_weigh(*pair)] for pair in zip(*citing, strict=True)
    ]
    return pd.DataFrame(rows, columns=COLUMNS)


def _weigh(without: Finding, under: Finding) -> list[str]:
    """Of a claim's checks, it shows those that fail on either side."""
    pairs = list(zip(without.readings, under.readings, strict=True))
    shown = [(old, new) for old, new in pairs if not (old.agrees and new.agrees)] or pairs
    cells = zip(*((new.needs, old.found, new.found) for old, new in shown), strict=True)
    verdict = NEEDLESS if without.agrees else CONFIRMED if under.agrees else REFUTED
    return [under.statement, *map("; ".join, cells), verdict]


def cause_table(confirmations: pd.DataFrame) -> TextTable:
    header = ["Scenario", "Cause", "Statement", "Needs", "Without it", "With it", "Verdict"]
    return TextTable(header, confirmations.to_numpy().tolist(), [])
