"""The legend under a figure, in as many columns as its width has room for."""

import math

import numpy as np
from matplotlib.artist import Artist
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from mcc.figures.lettering import Type
from mcc.figures.marks import Mark
from mcc.figures.style import PRINTED

# In font sizes. A key is long enough to show its dashes on both sides of a marker.
KEY, KEY_GAP, COLUMN_GAP, ROW_GAP = 2.8, 0.5, 1.2, 0.3


def list_mark_keys(marks: list[Mark]) -> dict[str, Artist]:
    keys: dict[str, Artist] = {}
    for mark in marks:
        name, marker = ("printed time", "|") if np.isnan(mark.value) else PRINTED[mark.relation]
        keys[name] = Line2D([], [], ls="", marker=marker, ms=9, mfc="white", mec="black", mew=0.7)
    return keys


def add_legend(figure: Figure, keys: dict[str, Artist], note: str, font: Type) -> float:
    """Gives the inches that it takes of the figure's height."""
    em, small = font.size / 72, Type(max(font.size - 1, 7.5))
    room = figure.get_figwidth() - 0.15
    note = small.wrap(note, room)
    if not keys:
        if note:
            figure.supxlabel(note, fontsize=small.size)
        return small.height(note) + 0.08 * bool(note)
    labels = [font.wrap(label, room - (KEY + KEY_GAP) * em) for label in keys]

    def fill(count: int) -> list[list[str]]:
        return [[labels[i] for i in part] for part in np.array_split(range(len(labels)), count)]

    def measure(count: int) -> float:
        texts = sum(max(map(font.width, column)) for column in fill(count))
        return texts + em * (count * (KEY + KEY_GAP + COLUMN_GAP) - COLUMN_GAP)

    most = max((n for n in range(1, min(len(labels), 8) + 1) if measure(n) <= room), default=1)
    even = math.ceil(len(labels) / math.ceil(len(labels) / most))  # with no more rows than that
    count = even if measure(even) <= room else most
    figure.legend(
        list(keys.values()),
        labels,
        loc="outside lower center",
        ncols=count,
        frameon=False,
        title=note,
        title_fontsize=small.size,
        handlelength=KEY,
        handleheight=0.9,
        handletextpad=KEY_GAP,
        columnspacing=COLUMN_GAP,
        labelspacing=ROW_GAP,
        borderpad=0.1,
        borderaxespad=0.3,
    ).get_title().set_multialignment("center")
    rows = max(sum(font.height(label) + ROW_GAP * em for label in part) for part in fill(count))
    return rows + small.height(note) + 0.1
