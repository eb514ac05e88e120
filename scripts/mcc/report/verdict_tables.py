"""Claims and printed numbers as rows of text, for the terminal, the report and the docs."""

import math
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, NamedTuple

from mcc.experiment.claims import FAILS, HOLDS
from mcc.experiment.rule import INDEPENDENT
from mcc.experiment.verdicts import DIFFERS, MISPRINT, PRINTED_COLUMNS, REPRODUCED
from mcc.folder.reading import ResultTables
from mcc.report.cells import show_estimate
from mcc.scenario.statements import Published
from mcc.text_table import TextTable

if TYPE_CHECKING:
    import pandas as pd

_SIGNS = {"~": "", "<=": "≤ ", ">=": "≥ ", "<": "< ", ">": "> "}
_UNCOUNTED = "Fitted or weak"
CLAIM_HEADER = ["Claims that hold", "Fail", _UNCOUNTED]
NUMBER_HEADER = ["Numbers reproduced", "Differ", "Misprints", _UNCOUNTED]


class Outcome(NamedTuple):
    """The verdict and the evidence of each claim and each printed number of an experiment."""

    paper: str
    claims: list[tuple[str, str]]
    numbers: list[tuple[str, str]]

    @classmethod
    def of(cls, results: ResultTables) -> "Outcome":
        claims = results.claims.merge(results.checks[["claim", "evidence"]].drop_duplicates())
        pairs = (zip(t["verdict"], t["evidence"], strict=True) for t in (claims, results.verdicts))
        return cls(results.manifest["paper"] or "No paper", *map(list, pairs))


class _Notes(dict[str, int]):
    """Causes and readings are numbered notes, since they are long and often shared."""

    def cite(self, *texts: str) -> str:
        tidy = (" ".join(text.split()) for text in texts if text)
        return "".join(f" [{self.setdefault(text, len(self) + 1)}]" for text in tidy)

    def as_list(self) -> list[str]:
        return [f"[{number}] {text}" for text, number in self.items()]


def show_verdict(verdict: str, evidence: str) -> str:
    return verdict + f", {evidence}" * (evidence != INDEPENDENT)


def show_printed(row: dict[Any, Any]) -> str:
    interval = "" if math.isnan(row["ci95"]) else f" ± {row['ci95']:g}"
    return f"{_SIGNS[row['relation']]}{row['value']:g}{interval}"


def show_check(check: dict[Any, Any]) -> list[str]:
    """What is checked, what was measured, and what it needs."""
    needs = show_printed(check)
    if check["than"]:
        other = show_estimate(check["value"], check["ci95"])
        needs = f"{_SIGNS[check['relation']]}{other} ({check['than']})"
    return [
        f"{check['metric']} of {check['of']}",
        show_estimate(check["measured"], check["measured_ci95"]),
        "≈ " * (check["relation"] == "~") + needs,
    ]


def claim_table(results: ResultTables) -> TextTable:
    """Those that fail come first, as do the checks that make them fail."""
    readings = {each["claim"]: each.get("note", "") for each in results.manifest["claims"]}
    notes, rows = _Notes(), []
    for claim in _failing_first(results.claims):
        checks = _failing_first(results.checks[results.checks["claim"] == claim["claim"]])
        verdict = show_verdict(claim["verdict"], checks[0]["evidence"])
        head = [verdict + notes.cite(claim["cause"]), claim["claim"]]
        head[1] += notes.cite(readings[claim["claim"]])
        for check in checks:
            rows.append([*head, *show_check(check), "yes" if check["verdict"] == HOLDS else "no"])
            head = ["", ""]
    header = ["Verdict", "Claim", "Check", "Measured", "Needs", "Met"]
    return TextTable(header, rows, notes.as_list())


def _failing_first(table: "pd.DataFrame") -> list[dict[Any, Any]]:
    return sorted(table.to_dict("records"), key=lambda row: row["verdict"] != FAILS)


def number_table(results: ResultTables) -> TextTable:
    notes, rows = _Notes(), []
    stated = map(Published.parse, results.manifest["published"])
    for row, statement in zip(results.verdicts.to_dict("records"), stated, strict=True):
        verdict = show_verdict(row["verdict"], row["evidence"])
        rows.append(
            [
                *(row[column] for column in PRINTED_COLUMNS[:2]),
                _describe_measure(statement),
                show_printed(row),
                show_estimate(row["measured"], row["measured_ci95"]),
                verdict + notes.cite(row["cause"], statement.note),
            ]
        )
    header = ["Case", "Subject", "Metric", "Printed", "Measured", "Verdict"]
    return TextTable(header, rows, notes.as_list())


def _describe_measure(row: Published) -> str:
    """The paper's name for the metric, and how we measure it if that is not plain."""
    windows = row.windows or [row.window]
    details = [row.describe_metric()] * (row.describe_metric() != row.metric)
    details += [f'over "{row.over}"'] * (row.over is not None)
    details += [", ".join(windows)] * (windows != ["all"])
    return row.metric + f" ({'; '.join(details)})" * bool(details)


def count_claims(outcomes: list[Outcome]) -> list[str]:
    return _count((claim for each in outcomes for claim in each.claims), (HOLDS, FAILS))


def count_numbers(outcomes: list[Outcome]) -> list[str]:
    numbers = (number for each in outcomes for number in each.numbers)
    return _count(numbers, (REPRODUCED, DIFFERS, MISPRINT))


def _count(judged: Iterable[tuple[str, str]], verdicts: tuple[str, ...]) -> list[str]:
    counted = [verdict if evidence == INDEPENDENT else "" for verdict, evidence in judged]
    return [str(counted.count(verdict)) for verdict in (*verdicts, "")]


def score_table(groups: dict[str, list[Outcome]], name: str) -> TextTable:
    rows = [[key, *count_claims(each), *count_numbers(each)] for key, each in groups.items()]
    return TextTable([name, *CLAIM_HEADER, *NUMBER_HEADER], rows, [])


def paper_table(outcomes: list[Outcome]) -> TextTable:
    papers: dict[str, list[Outcome]] = {}
    for outcome in outcomes:
        papers.setdefault(outcome.paper, []).append(outcome)
    return score_table(papers | ({"Total": outcomes} if len(papers) > 1 else {}), "Source")
