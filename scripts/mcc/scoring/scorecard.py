"""Gathers the tests' scores, and writes the one page that shows them all."""

from collections import defaultdict
from itertools import groupby
from pathlib import Path
from urllib.parse import quote

import pandas as pd

from mcc.errors import InputError
from mcc.experiment.loading import Experiment
from mcc.figures import drawing
from mcc.folder import csv_text
from mcc.folder.reading import ResultTables
from mcc.report import html, tables
from mcc.report.html import Markup, tag
from mcc.report.pages import REPORT
from mcc.scenario.study import Score
from mcc.scenario.variants import DEFAULT
from mcc.scoring import grades, pictures, summary
from mcc.scoring.scores import Cell, Row, find_worst, list_columns, rank, take_values
from mcc.text_table import TextTable

COLUMNS = ["test", "score", "protocol", "variant", "metric", "n", "mean", "ci95", "rank"]
NAME_WIDTH, CELL_WIDTH = 16, 7  # the least that the columns of the page need, in digits
RULE = (
    "A cell shows the variant of its test in which the protocol does worst, and links to its runs. "
    "One protocol beats another if a paired t test over the seeds says so at 5%, corrected for the "
    "number of rivals; none ranks above one with a better mean. Where 1 is the goal, each run "
    "counts by the factor by which it misses."
)
UNDRAWN = (
    "The figures were left out. The same command without --no-figures draws them from the stored "
    "runs."
)


class Scorecard:
    title = "The arena"
    files = (
        *("scores.csv", "scorecard.png", "scorecard.pdf", "tradeoffs.png", "tradeoffs.pdf"),
        *summary.FILES,
    )

    def __init__(self, entrants: list[str], has_figures: bool = True) -> None:
        self._has_figures = has_figures
        self._entrants = entrants
        self._references: dict[tuple[str, str], Cell] = {}
        self._scores: dict[tuple[str, str], Score] = {}
        self._cells: dict[tuple[str, str], list[Cell]] = defaultdict(list)
        self._experiments: dict[str, Experiment] = {}
        self._folders: dict[tuple[str, str], str] = {}

    def describe_seeds(self, seeds: list[int]) -> str:
        return tables.describe_seeds(seeds)

    def check(self, experiments: list[Experiment]) -> None:
        for experiment in experiments:
            if not experiment.scores:
                raise InputError(f"leaves no score of {experiment.name}", "--set")

    def add(
        self, protocol: str, folder: str, experiment: Experiment, results: ResultTables
    ) -> None:
        test = experiment.name
        self._experiments[test] = experiment
        self._folders[test, protocol] = folder
        for score in experiment.scores:
            plans = experiment.plans_named(score.variants)
            variants = [plan.name for plan in plans if plan.name != score.baseline]
            values = take_values(score, results.runs, variants)
            self._scores[test, score.name] = score
            cell = find_worst(protocol, score, values)
            if protocol in self._entrants:
                self._cells[test, score.name].append(cell)
            elif protocol == score.reference:
                self._references[test, score.name] = cell

    def table(self) -> TextTable:
        def show(row: Row, cell: Cell | None) -> str:
            if not cell:
                return ""
            return " ".join(pictures.show_cell(row, cell)).strip() + " *" * (cell.rank == 1)

        rows = self._list_rows()
        columns = list_columns(rows)
        return TextTable(
            ["Score", *columns],
            [[row.score.name, *(show(row, row.find_cell(p)) for p in columns)] for row in rows],
            ["* The best, or tied with it within noise.", *pictures.name_references(rows)],
        )

    def summarise(self) -> summary.Summary:
        jobs = {job: own for each in self._experiments.values() for job, own in each.jobs.items()}
        return summary.Summary(self._list_rows(), jobs)

    def frame(self) -> pd.DataFrame:
        lines = [
            [test, score.name, c.protocol, c.variant, score.metric, c.n, c.mean, c.ci95, c.rank]
            for test, score, cells, reference in self._list_rows()
            for c in filter(None, [*cells, reference])
        ]
        return pd.DataFrame(lines, columns=COLUMNS)

    def write(self, folder: Path, method: str) -> list[str]:
        """Gives the body of the page."""
        rows = self._list_rows()
        csv_text.write(self.frame(), folder / "scores.csv")
        body = [
            *self.summarise().write(folder, method, self._has_figures),
            self._describe_card(rows),
            tag("p", f"{pictures.write_key(rows)} {RULE}", class_="note"),
            *(self._draw(rows, method, folder) if self._has_figures else [tag("p", UNDRAWN)]),
        ]
        body.append(tag("h2", "The tests"))
        for test, experiment in self._experiments.items():
            heading = tag("h3", f"{experiment.title} ({test})", id=test)
            body += [heading, html.paragraphs(experiment.description)]
        return list(body)

    def _draw(self, rows: list[Row], method: str, folder: Path) -> list[Markup]:
        letters = drawing.save(pictures.draw_scorecard(rows, method), folder / "scorecard")
        titles = {test: experiment.title for test, experiment in self._experiments.items()}
        parts = []
        if figure := pictures.draw_tradeoffs(rows, titles, method):
            letters |= drawing.save(figure, folder / "tradeoffs")
            heading = "Throughput against loss and delay"
            parts = [tag("h2", heading), html.image(folder / "tradeoffs.png", heading)]
        drawing.warn_of_lacking(letters)
        return parts

    def _list_rows(self) -> list[Row]:
        rows = [
            Row(key[0], score, self._cells[key], self._references.get(key))
            for key, score in self._scores.items()
        ]
        flagged = (grades.find_idle(row, rows) for row in rows)
        return [row._replace(cells=rank(row.score, row.cells)) for row in flagged]

    def _describe_card(self, rows: list[Row]) -> Markup:
        protocols = list_columns(rows)
        lines = [tag("tr", tag("th"), *(tag("th", name) for name in protocols), class_="header")]
        for test, own in groupby(rows, lambda row: row.test):
            for index, row in enumerate(own):
                name = tag("th", tag("a", pictures.name_row(row), href=f"#{quote(test)}"))
                cells = (self._describe_cell(row, row.find_cell(each)) for each in protocols)
                lines.append(tag("tr", name, *cells, class_="first" * (index == 0)))
        width = NAME_WIDTH + sum(max(CELL_WIDTH, len(name) + 1) for name in protocols)
        return html.fit(tag("table", html.join(*lines), class_="card"), f"{width}ch")

    def _describe_cell(self, row: Row, cell: Cell | None) -> Markup:
        if not cell:
            return tag("td")
        mean, interval = pictures.show_cell(row, cell)
        hints = [f"rank {cell.rank}"] * bool(cell.rank) + [cell.variant] * (cell.variant != DEFAULT)
        link = tag(
            "a",
            tag("b" if cell.rank == 1 else "span", mean),
            tag("small", interval),
            href=quote(f"{self._folders[row.test, cell.protocol]}/{REPORT}"),
            title="; ".join(hints),
        )
        shade = pictures.shade(row, cell)
        return tag("td", link, style=f"background: {shade}", data_label=cell.protocol)
