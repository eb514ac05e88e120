"""Shows the grades and the choices: as a picture, as tables, and at the head of the page."""

from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from mcc.figures import drawing, style
from mcc.figures.lettering import Type
from mcc.folder import csv_text
from mcc.report import html
from mcc.report.html import Markup, tag
from mcc.report.tables import WITH_INTERVALS
from mcc.scenario.study import Score
from mcc.scoring import grades, pictures
from mcc.scoring.choices import Choices
from mcc.scoring.grades import Grade, Mark
from mcc.scoring.scores import Row, list_columns
from mcc.text_table import TextTable

FILES = ("grades.csv", "grades.png", "grades.pdf", "choices.csv")
RULE = (
    "A grade is the worst among the aspect's scores, by the bounds that each test states. Idle: it "
    "carried too little to earn a grade. ? The runs do not settle it at 95% confidence."
)
# They differ in shape and size, so they work in grey print too.
LOOKS = {
    Grade.GOOD: ("o", 12, "#01665e"),
    Grade.FAIR: ("o", 7, "#80cdc1"),
    Grade.IDLE: ("_", 7, "#777777"),
    Grade.POOR: ("x", 5, "#bf812d"),
}
PITCH = 0.27  # inches from one mark to the next


class Summary:
    def __init__(self, rows: list[Row], jobs: dict[str, list[str]]) -> None:
        self._aspects = grades.group_by_aspect(rows)
        self._protocols = list_columns(rows)
        self._marks = grades.mark(rows)
        self._choices = Choices(jobs, self._marks)
        self._notes = [RULE, *_explain_gaps(rows, self._aspects)]

    def list_tables(self) -> list[TextTable]:
        """For the terminal."""
        graded, choices = self._tabulate_grades(), self._choices.table()
        if not choices.rows:
            graded.notes.extend(choices.notes)  # which say why
        return [table for table in (graded, choices) if table.rows]

    def write(self, folder: Path, method: str, has_figures: bool) -> list[Markup]:
        """Gives its part of the page, which is empty if no score has an aspect."""
        if not self._marks:
            return []
        csv_text.write(grades.tabulate(self._marks), folder / "grades.csv")
        heading = "Which protocol is good at what"
        if has_figures:
            drawing.warn_of_lacking(drawing.save(self._draw(method), folder / "grades"))
            picture = html.image(folder / "grades.png", heading)
            shown = tag("div", picture, style="max-width: 44rem")
        else:
            shown = html.table(self._tabulate_grades())
        bounds = tag("details", tag("summary", "The bounds"), html.table(self._tabulate_bounds()))
        parts = [tag("h2", heading), shown, bounds]
        choices = self._choices.table()
        if choices.rows:
            csv_text.write(self._choices.frame(), folder / "choices.csv")
            parts += [tag("h2", "Which protocol for which job"), html.table(choices)]
        else:
            parts += [tag("p", note, class_="note") for note in choices.notes]
        return [*parts, tag("h2", "The scorecard")]

    def _tabulate_grades(self) -> TextTable:
        def show(mark: Mark | None) -> str:
            return f"{mark.grade}{'?' * mark.is_close}" if mark else ""

        rows = [
            [aspect, *(show(own.get(protocol)) for protocol in self._protocols)]
            for aspect, own in self._marks.items()
        ]
        return TextTable(["Aspect", *self._protocols], rows, list(self._notes))

    def _tabulate_bounds(self) -> TextTable:
        rows = [
            [aspect, score.name, *_show_bounds(score), score.needs or ""]
            for aspect, own in self._aspects.items()
            for _, score, _, _ in own
        ]
        header = ["Aspect", "Score", "Good", "Fair", "Idle if poor in"]
        notes = ["A score that is undefined in some run is poor."]
        return TextTable(header, rows, notes).without_repeats().without_empty_columns()

    def _draw(self, method: str) -> Figure:
        protocols, aspects = self._protocols, list(self._marks)
        with style.own_style():
            font, small = Type(9), Type(7)
            labels = [font.wrap(aspect, 2.5) for aspect in aspects]
            slant = 0.71 * max(map(font.width, protocols))
            width = max(max(map(font.width, labels)) + PITCH * len(protocols) + slant + 0.3, 4)
            note = small.wrap(
                " ".join([method.replace(WITH_INTERVALS, ""), *self._notes]), width - 0.2
            )
            pitch = max(PITCH, *map(font.height, labels))
            size = (width, 0.7 + slant + pitch * len(aspects) + small.height(note))
            figure = Figure(figsize=size, layout="constrained")
            axes = figure.subplots()
            for y, own in enumerate(self._marks.values()):
                axes.axhspan(y - 0.5, y + 0.5, color="#f3f3f3", linewidth=0, visible=y % 2 == 0)
                for protocol, mark in own.items():
                    x = protocols.index(protocol)
                    axes.add_line(_make_marker(mark.grade, [x], [y]))
                    if mark.is_close:
                        axes.annotate("?", (x, y), (6, 3), textcoords="offset points", size=6.5)
            axes.set(xlim=(-0.5, len(protocols) - 0.5), ylim=(len(aspects) - 0.5, -0.5))
            axes.xaxis.tick_top()
            axes.set_xticks(
                range(len(protocols)), protocols, rotation=45, ha="left", rotation_mode="anchor"
            )
            axes.set_yticks(range(len(aspects)), labels)
            axes.tick_params(length=0)
            axes.spines[:].set_visible(False)
            figure.legend(
                handles=[_make_marker(grade, [], []) for grade in Grade],
                loc="outside upper center",
                ncols=len(Grade),
                frameon=False,
                handletextpad=0.2,
            )
            figure.supxlabel(note, size=small.size)
        return figure


def _explain_gaps(rows: list[Row], aspects: dict[str, list[Row]]) -> list[str]:
    references = list_columns(rows)[len(rows[0].cells) :]
    return [
        *(f"{name} is a reference, and is blank where it takes no part." for name in references),
        *(
            f'"{row.score.name}" is undefined for every protocol, which counts as poor.'
            for own in aspects.values()
            for row in own
            if not any(cell.n for cell in row.cells)
        ),
    ]


def _make_marker(grade: Grade, x: list[int], y: list[int]) -> Line2D:
    shape, size, colour = LOOKS[grade]
    return Line2D(x, y, ls="", marker=shape, ms=size, mew=1.3, color=colour, label=str(grade))


def _show_bounds(score: Score) -> list[str]:
    sign = {"high": "≥", "low": "≤", "one": "within a factor of"}[score.goal]
    scale, unit = pictures.choose_unit(score)
    return [f"{sign} {scale * (bound or 0):g}{unit}" for bound in (score.good, score.fair)]
