"""Grades by the bounds that the scores state, and each protocol's worst grade in each aspect."""

import math
from collections import defaultdict
from enum import IntEnum
from typing import NamedTuple

import pandas as pd

from mcc.scenario.study import Score
from mcc.scoring.scores import Cell, Row, list_columns, measure_badness

COLUMNS = ["aspect", "protocol", "grade", "is_close", "test", "score", "value", "good", "fair"]


class Grade(IntEnum):
    """From the best to the worst."""

    GOOD = 0
    FAIR = 1
    IDLE = 2  # not poor, but it may owe that to carrying little
    POOR = 3

    def __str__(self) -> str:
        return self.name.lower()


class Mark(NamedTuple):
    """A protocol's grade in one aspect, with the score that decides it."""

    grade: Grade
    is_close: bool  # whether it changes within the confidence intervals
    row: Row
    cell: Cell


Marks = dict[str, dict[str, Mark]]  # by aspect and protocol


def grade(score: Score, cell: Cell, shift: int = 0) -> Grade:
    """Of the mean, or with a `shift` of -1 or 1 of its interval's better or worse end."""
    if cell.n < len(cell.values):
        return Grade.POOR
    badness = cell._replace(values=measure_badness(score, cell.values))
    margin = math.inf if math.isnan(badness.ci95) else badness.ci95
    value = badness.mean + (shift * margin if shift else 0)
    good, fair = measure_badness(score, pd.Series([score.good, score.fair], dtype=float))
    if value > fair:
        return Grade.POOR
    return Grade.IDLE if cell.is_idle else Grade.GOOD if value <= good else Grade.FAIR


def find_idle(row: Row, rows: list[Row]) -> Row:
    """Flags the cells of the protocols that are poor in the score that this row needs."""
    if row.score.needs is None:
        return row
    needed = [each for each in rows if (each.test, each.score.name) == (row.test, row.score.needs)]
    busy = [
        cell.protocol
        for each in needed
        for cell in each.all_cells
        if grade(each.score, cell) is not Grade.POOR
    ]

    def flag(cell: Cell) -> Cell:
        return cell._replace(is_idle=cell.protocol not in busy)

    reference = row.reference and flag(row.reference)
    return row._replace(cells=list(map(flag, row.cells)), reference=reference)


def group_by_aspect(rows: list[Row]) -> dict[str, list[Row]]:
    aspects = defaultdict(list)
    for row in rows:
        if row.score.aspect:
            aspects[row.score.aspect].append(row)
    return dict(aspects)


def mark(rows: list[Row]) -> Marks:
    """A reference that lacks one of an aspect's scores has no mark there."""
    return {
        aspect: {
            protocol: _mark([(row, cell) for row in own if (cell := row.find_cell(protocol))])
            for protocol in list_columns(rows)
            if all(row.find_cell(protocol) for row in own)
        }
        for aspect, own in group_by_aspect(rows).items()
    }


def tabulate(marks: Marks) -> pd.DataFrame:
    lines = [
        [
            *(aspect, protocol, str(worst), is_close, row.test, row.score.name),
            *(_find_value(row.score, cell), row.score.good, row.score.fair),
        ]
        for aspect, own in marks.items()
        for protocol, (worst, is_close, row, cell) in own.items()
    ]
    return pd.DataFrame(lines, columns=COLUMNS)


def _mark(pairs: list[tuple[Row, Cell]]) -> Mark:
    row, cell = max(pairs, key=lambda pair: grade(pair[0].score, pair[1]))
    best, worst = (max(grade(r.score, c, shift) for r, c in pairs) for shift in (-1, 1))
    return Mark(grade(row.score, cell), best != worst, row, cell)


def _find_value(score: Score, cell: Cell) -> float:
    """What is compared with the bounds."""
    if cell.n < len(cell.values):
        return math.nan
    is_factor = score.goal == "one"
    return math.exp(measure_badness(score, cell.values).mean()) if is_factor else cell.mean
