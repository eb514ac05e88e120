"""Whether a cause gives what its statements print."""

from typing import Any

import pandas as pd

from mcc.experiment.claims import FAILS, HOLDS
from mcc.experiment.loading import Experiment
from mcc.experiment.verdicts import REPRODUCED
from mcc.folder.reading import ResultTables
from mcc.report.tables import show_estimate
from mcc.report.verdict_tables import show_check, show_printed
from mcc.text_table import TextTable

CONFIRMED, REFUTED = "confirmed", "refuted"
COLUMNS = ["scenario", "cause", "statement", "needs", "found", "verdict"]


def name_number(row: dict[Any, Any]) -> str:
    return ", ".join(dict.fromkeys(filter(None, [row["case"], row["subject"], row["metric"]])))


def confirm_cause(experiment: Experiment, results: ResultTables) -> pd.DataFrame:
    """A row for each statement that cites the cause under which the experiment ran."""
    rows = []
    for claim in experiment.claims:
        if claim.explained_by == experiment.cause:
            checks = results.checks[results.checks["claim"] == claim.claim].to_dict("records")
            shown = [check for check in checks if check["verdict"] == FAILS] or checks
            _, found, needs = (
                "; ".join(each) for each in zip(*map(show_check, shown), strict=True)
            )
            rows.append((claim.claim, needs, found, shown[0]["verdict"] == HOLDS))
    for number, row in zip(experiment.published, results.verdicts.to_dict("records"), strict=True):
        if number.explained_by == experiment.cause:
            found = show_estimate(row["measured"], row["measured_ci95"])
            rows.append((name_number(row), show_printed(row), found, row["verdict"] == REPRODUCED))
    head = [experiment.name, experiment.cause]
    return pd.DataFrame(
        [[*head, *cells, CONFIRMED if agrees else REFUTED] for *cells, agrees in rows],
        columns=COLUMNS,
    )


def cause_table(confirmations: pd.DataFrame) -> TextTable:
    header = ["Scenario", "Cause", "Statement", "Needs", "Under the cause", "Verdict"]
    return TextTable(header, confirmations.to_numpy().tolist(), [])
