"""report.html of many experiments: the score, each paper's claims, and then each experiment."""

from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

import pandas as pd

from mcc.experiment.claims import FAILS
from mcc.experiment.loading import Experiment
from mcc.folder.reading import ResultTables
from mcc.report import html, tables, verdict_tables
from mcc.report.html import Markup, tag
from mcc.report.pages import credit, describe_experiment, explain_verdicts
from mcc.report.verdict_tables import Outcome
from mcc.scenario import paper_index
from mcc.text_table import TextTable

_ABOUT = (
    "Each experiment of a paper was simulated again. The table counts how many of the paper's "
    "conclusions (its claims) and printed numbers agree with our results."
)


class Section(NamedTuple):
    """What the page needs of one experiment, so that its tables need not stay in memory."""

    name: str
    title: str
    outcome: Outcome
    claims: pd.DataFrame
    body: Markup

    @classmethod
    def of(cls, experiment: Experiment, results: ResultTables) -> "Section":
        body = describe_experiment(experiment, results, f"{experiment.name}/")
        return cls(experiment.name, experiment.title, Outcome.of(results), results.claims, body)


def write_reproduction_report(
    manifest: dict[str, Any], sections: list[Section], path: Path
) -> None:
    title = "Published results, run again"
    contents = verdict_tables.score_table(
        {_link(s.name): [s.outcome] for s in sections}, "Experiment"
    )
    papers = dict.fromkeys(section.outcome.paper for section in sections)
    html.write_page(
        path,
        title,
        tag("h1", title),
        html.table(verdict_tables.paper_table([section.outcome for section in sections])),
        tag("p", _ABOUT, " ", tables.describe_seeds(manifest["seeds"])),
        explain_verdicts(),
        *(_list_claims(paper, sections) for paper in papers),
        tag("h2", "Experiments"),
        html.table(contents),
        *(tag("section", tag("h2", s.title), s.body, id=s.name) for s in sections),
        _index(manifest["scenarios"]),
        credit(manifest),
    )


def _link(scenario: str) -> Markup:
    return tag("a", scenario, href=f"#{quote(scenario)}")


def _list_claims(paper: str, sections: list[Section]) -> Markup:
    rows = [
        [verdict_tables.show_verdict(*judged), claim, _link(section.name)]
        for section in sections
        if section.outcome.paper == paper
        for claim, judged in zip(section.claims["claim"], section.outcome.claims, strict=True)
    ]
    rows.sort(key=lambda row: not row[0].startswith(FAILS))
    table = html.table(TextTable(["Verdict", "Claim", "Experiment"], rows, []))
    return html.join(tag("h2", f"Claims: {paper}"), table) if rows else Markup()


def _index(scenarios: list[str]) -> Markup:
    entries = paper_index.read()
    papers = {entry.paper for entry in entries if entry.scenario in scenarios}
    rows = [
        [paper, item, _link(scenario) if scenario in scenarios else scenario, note]
        for paper, item, scenario, *_, note in entries
        if paper in papers
    ]
    table = html.table(TextTable(["Source", "Item", "Experiment", "Note"], rows, []))
    heading = tag("h2", "Index of the papers' figures and tables")
    return tag("section", heading, table) if rows else Markup()
