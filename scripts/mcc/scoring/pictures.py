"""The scorecard as a picture, and throughput against loss and delay."""

import math
from itertools import groupby

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from mcc.figures import style
from mcc.figures.lettering import Type
from mcc.scenario.study import Score
from mcc.scoring.scores import Cell, Row, list_columns

# From the best rank to the worst. They differ in lightness, so they work in grey print too.
SHADES = ["#5ab4ac", "#c7eae5", "#ffffff", "#f6e8c3"]
UNRANKED = "#e4e4e4"
REFERENCE = "#dbe7f6"
GOALS = {"high": "↑", "low": "↓", "one": "≈1"}
KEY = (
    "↑ More is better, ↓ less, ≈1 nearer to 1. "
    "Dark green and bold: best, or tied with the best within noise. Light green: beaten by under "
    "a third of the others. Sand: beaten by over two thirds. Grey: undefined in some run."
)
IDLE = " A cell is also grey if the protocol carried too little to earn a rank there."
COSTS = {"loss_ratio": "Loss (%; logarithmic above 1)", "delay_ms": "One-way delay (ms)"}
MARKERS = "osD^vP*X<>ph"


def name_references(rows: list[Row]) -> list[str]:
    names = list_columns(rows)[len(rows[0].cells) :]
    return [f"{name} is a reference, and has no rank." for name in names]


def write_key(rows: list[Row]) -> str:
    has_idle = any(cell.is_idle for row in rows for cell in row.cells)
    return " Blue: ".join([KEY + IDLE * has_idle, *name_references(rows)])


def shade(row: Row, cell: Cell) -> str:
    if cell is row.reference:
        return REFERENCE
    if cell.rank is None:
        return UNRANKED
    beaten_by = (cell.rank - 1) / max(len(row.cells) - 1, 1)
    return SHADES[(beaten_by > 0) + (beaten_by >= 1 / 3) + (beaten_by > 2 / 3)]


def name_row(row: Row) -> str:
    return f"{row.score.name} {GOALS[row.score.goal]}"


def choose_unit(score: Score) -> tuple[int, str]:
    """Loss is in per cent."""
    return (100, "%") if score.metric == "loss_ratio" and score.over is None else (1, "")


def show_cell(row: Row, cell: Cell) -> tuple[str, str]:
    """Its mean and its interval, short enough for a card."""
    if cell.n == 0:
        return "undefined", ""
    scale, unit = choose_unit(row.score)
    mean, ci95 = scale * cell.mean, scale * cell.ci95
    places = 0 if abs(mean) >= 100 else 1 if abs(mean) >= 10 or unit else 2
    interval = "" if math.isnan(ci95) else f"± {ci95:.{places}f}"
    return f"{mean:z.{places}f}{unit}", interval + f" (n={cell.n})" * (cell.n < len(cell.values))


def draw_scorecard(rows: list[Row], method: str) -> Figure:
    protocols = list_columns(rows)
    with style.own_style():
        width, font = max(3.4 + 0.62 * len(protocols), 7), Type(7.5)
        note = font.wrap(f"{method} {write_key(rows)}", width - 0.2)
        size = (width, 1.1 + font.height(note) + 0.3 * len(rows))
        figure = Figure(figsize=size, layout="constrained")
        axes = figure.subplots()
        for y, row in enumerate(rows):
            for cell in row.all_cells:
                x, colour = protocols.index(cell.protocol), shade(row, cell)
                axes.add_patch(Rectangle((x - 0.5, y - 0.5), 1, 1, fc=colour, ec="#ddd", lw=0.5))
                mean, interval = show_cell(row, cell)
                weight = "bold" if cell.rank == 1 else "normal"
                axes.text(x, y - 0.12, mean, ha="center", va="center", size=8, weight=weight)
                axes.text(x, y + 0.29, interval, ha="center", va="center", size=5.5, color="#333")
            if y == 0 or row.test != rows[y - 1].test:
                axes.axhline(y - 0.5, color="#222", linewidth=0.7)
        axes.set(xlim=(-0.5, len(protocols) - 0.5), ylim=(len(rows) - 0.5, -0.5))
        axes.set_xticks(range(len(protocols)), protocols, size=8, weight="bold")
        axes.set_yticks(range(len(rows)), [name_row(row) for row in rows], size=8)
        axes.xaxis.tick_top()
        axes.tick_params(length=0)
        axes.spines[:].set_visible(False)
        figure.supxlabel(note, size=font.size)
    return figure


def draw_tradeoffs(rows: list[Row], titles: dict[str, str], method: str) -> Figure | None:
    """A pair of panels for each test that scores efficiency, loss and delay."""
    tests = {
        test: {row.score.metric: row for row in own}
        for test, own in groupby(rows, lambda row: row.test)
    }
    tests = {test: own for test, own in tests.items() if {"efficiency", *COSTS} <= own.keys()}
    if not tests:
        return None
    with style.own_style():
        figure = Figure(figsize=(8, 1 + 2.6 * len(tests)), layout="constrained")
        grid = figure.subplots(len(tests), len(COSTS), sharey="row", squeeze=False)
        for pair, (test, own) in zip(grid, tests.items(), strict=True):
            for axes, (metric, label) in zip(pair, COSTS.items(), strict=True):
                _scatter(axes, own[metric], own["efficiency"])
                axes.set_xlabel(label)
            pair[0].set_ylabel("Throughput over the free rate")
            pair[0].set_title(titles[test], loc="left", fontsize=10, weight="bold")
        figure.legend(
            *grid[0, 0].get_legend_handles_labels(),
            loc="outside lower center",
            ncols=7,
            frameon=False,
            title=f"{method} Top left is best.",
            title_fontsize=8,
        )
    return figure


def _scatter(axes: Axes, cost: Row, gain: Row) -> None:
    is_loss = cost.score.metric == "loss_ratio"
    scale = 100 if is_loss else 1
    for index, (x, y) in enumerate(zip(cost.cells, gain.cells, strict=True)):
        axes.errorbar(
            scale * x.mean,
            y.mean,
            xerr=scale * x.ci95,
            yerr=y.ci95,
            marker=MARKERS[index % len(MARKERS)],
            color=style.COLOURS[index % len(style.COLOURS)],
            linestyle="",
            elinewidth=0.7,
            label=x.protocol,
        )
    if is_loss:  # most lose under 1%, and some a quarter
        axes.set_xscale("symlog", linthresh=1)
        axes.set_xticks([0, 0.5, 1, 2, 5, 10, 20, 50])
        axes.xaxis.set_major_formatter("{x:g}")
        axes.set_xlim(-0.06, 60)
    axes.grid(color="#e5e5e5", linewidth=0.6)
    axes.set_axisbelow(True)
    axes.spines[["top", "right"]].set_visible(False)
