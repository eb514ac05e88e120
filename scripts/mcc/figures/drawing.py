"""How figures look."""

import textwrap
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.lines import Line2D
from matplotlib.text import Text
from matplotlib.ticker import MaxNLocator

from mcc import terminal
from mcc.analysis.steps import Floats
from mcc.figures.marks import Mark

SUFFIXES = (".png", ".pdf")
# Okabe and Ito's palette. Dashes and markers tell the lines apart in grey print too.
COLOURS = ["#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#555555"]
DASHES = ["-", "--", "-.", (0, (5, 1, 1, 1, 1, 1))]
MARKERS = "osD^v"
PRINTED = {
    "~": ("printed value", "*"),
    "<=": ("printed upper bound", "v"),
    ">=": ("printed lower bound", "^"),
}


class Curve(NamedTuple):
    label: str
    x: Floats
    mean: Floats
    ci95: Floats
    is_reference: bool = False
    spread: tuple[Floats, Floats] | None = None  # the receivers' 10th and 90th percentiles
    ceiling: float = np.inf
    marks: Sequence[Mark] = ()

    @property
    def band(self) -> tuple[Floats, Floats]:
        """The interval, within the metric's range. Only a plugin's metric may be negative."""
        floor = -np.inf if np.nanmin(self.mean) < 0 else 0
        margin = np.nan_to_num(self.ci95) * (not self.is_reference)
        return np.maximum(self.mean - margin, floor), np.minimum(self.mean + margin, self.ceiling)


Panels = dict[str, list[Curve]]


class Raster(NamedTuple):
    """A share from 0 to 1, for each receiver and each x."""

    flow: str
    receivers: list[int]
    x: Floats
    shares: Floats


class Axis(NamedTuple):
    label: str
    ticks: list[str] | None = None  # names for 0, 1, 2, ...
    is_continuous: bool = False


@contextmanager
def own_style() -> Iterator[None]:
    with matplotlib.rc_context(), warnings.catch_warnings():
        matplotlib.rcdefaults()
        # Type 42, because publishers refuse the Type 3 fonts that are matplotlib's default.
        matplotlib.rcParams.update({"font.size": 9, "pdf.fonttype": 42, "text.parse_math": False})
        warnings.filterwarnings("ignore", "Glyph .* missing from font")  # save() says it once
        yield


def save(figures: Iterable[tuple[Figure, Path]]) -> None:
    """Write a PNG and a PDF of each. The paths have no suffix."""
    letters: set[str] = set()
    with own_style():
        for figure, path in figures:
            if engine := figure.get_layout_engine():
                engine.execute(figure)
            figure.set_layout_engine(None)  # with any engine, savefig would draw twice
            figure.savefig(f"{path}.png", dpi=200, metadata={"Software": None})
            figure.savefig(f"{path}.pdf", metadata={"CreationDate": None})
            letters.update(*(text.get_text() for text in figure.findobj(Text)))
        font = get_font(findfont(FontProperties()))
    lacking = [each for each in sorted(letters - {"\n"}) if not font.get_char_index(ord(each))]
    if lacking:
        terminal.tell(
            f"Warning: the font {font.family_name} has no glyph for {' '.join(lacking)}, so the "
            "figures show boxes in their place. Use other characters in titles and names."
        )


def draw(
    title: str, note: str, axis: Axis, columns: dict[str, Panels], rasters: list[Raster]
) -> Figure:
    """Columns stand side by side under their names, and a row of panels has one scale."""
    names = list(dict.fromkeys(name for panels in columns.values() for name in panels))
    curves = [curve for panels in columns.values() for each in panels.values() for curve in each]
    labels = list(dict.fromkeys(curve.label for curve in curves if not curve.is_reference))
    heights = [1.5] * len(names) + [2.5] * len(rasters)
    width = 6.5 + 2.5 * (len(columns) - 1)
    with own_style():
        figure = Figure(figsize=(width, 1.5 + sum(heights)), layout="constrained")
        grid = figure.subplots(
            len(heights),
            len(columns),
            sharex=True,
            sharey="row",
            squeeze=False,
            height_ratios=heights,
        )
        for row, name in zip(grid, names, strict=False):
            panels = [each.get(name, []) for each in columns.values()]
            for axes, panel in zip(row, panels, strict=True):
                for curve in panel:
                    _draw_curve(axes, curve, labels, axis.is_continuous)
                _finish_panel(
                    axes, [curve for each in panels for curve in each], axis.is_continuous
                )
            row[0].set_ylabel(name)
        for row, raster in zip(grid[len(names) :], rasters, strict=True):
            _draw_raster(figure, row[0], raster)
        for axes in grid[-1]:
            _finish_axis(axes, axis, [each.x for each in curves] + [each.x for each in rasters])
        title = textwrap.fill(title, round(10.5 * width))
        if len(columns) == 1:
            grid[0, 0].set_title(title, loc="left", fontsize=10, weight="bold")
        else:
            figure.suptitle(title, x=0.01, ha="left", fontsize=10, weight="bold")
            for axes, name in zip(grid[0], columns, strict=True):
                axes.set_title(name, fontsize=9)
        _add_legend(figure, labels, [mark for curve in curves for mark in curve.marks], note)
    return figure


def _add_legend(figure: Figure, labels: list[str], marks: list[Mark], note: str) -> None:
    lines = {str(line.get_label()): line for axes in figure.axes for line in axes.get_lines()}
    entries = {label: lines[label] for label in labels} | lines
    for mark in marks:
        name, marker = ("printed time", "|") if np.isnan(mark.value) else PRINTED[mark.relation]
        entries[name] = Line2D(
            [], [], ls="", marker=marker, ms=9, mfc="white", mec="black", mew=0.7
        )
    room = round(15.4 * figure.get_figwidth())  # in letters
    figure.legend(
        list(entries.values()),
        list(entries),
        loc="outside lower center",
        ncols=max(1, min(room // 25, room // (max(map(len, entries), default=0) + 10))),
        frameon=False,
        title=note,
        title_fontsize=8,
    )


def _draw_curve(axes: Axes, curve: Curve, labels: list[str], is_continuous: bool) -> None:
    if curve.is_reference:
        axes.plot(curve.x, curve.mean, ":", color="black", lw=1, label=curve.label, zorder=3)
        return
    index = labels.index(curve.label)
    colour = COLOURS[index % len(COLOURS)]
    axes.plot(
        curve.x,
        curve.mean,
        color=colour,
        linestyle=DASHES[index % len(DASHES)],
        linewidth=1.2,
        marker="" if is_continuous else MARKERS[index % len(MARKERS)],
        markersize=3.5,
        label=curve.label,
        clip_on=is_continuous,
    )
    if is_continuous:  # a line has nothing to show of a value without neighbours
        is_defined = np.pad(~np.isnan(curve.mean), 1)
        is_alone = is_defined[1:-1] & ~is_defined[:-2] & ~is_defined[2:]
        axes.scatter(curve.x[is_alone], curve.mean[is_alone], s=3, color=colour, linewidths=0)
    for edge in curve.spread or ():
        axes.plot(
            curve.x, edge, color=colour, linewidth=0.5, label="10th and 90th percentile of them"
        )
    low, high = curve.band
    if is_continuous:
        axes.fill_between(curve.x, low, high, color=colour, alpha=0.22, linewidth=0)
    else:
        axes.vlines(curve.x, low, high, color=colour, linewidth=1)
    for mark in curve.marks:
        _draw_mark(axes, mark, colour)


def _draw_mark(axes: Axes, mark: Mark, colour: str) -> None:
    if np.isnan(mark.value):
        axes.vlines(mark.begin, 0, 1, transform=axes.get_xaxis_transform(), color="black", lw=0.7)
        return
    if mark.end > mark.begin:
        axes.hlines(mark.value, mark.begin, mark.end, color="black", lw=0.5, zorder=4)
    axes.scatter(
        (mark.begin + mark.end) / 2,
        mark.value,
        s=80 if mark.relation == "~" else 40,
        marker=PRINTED[mark.relation][1],
        color=colour,
        edgecolors="black",
        linewidths=0.6,
        zorder=5,
        clip_on=False,
    )


def _draw_raster(figure: Figure, axes: Axes, raster: Raster) -> None:
    count = len(raster.receivers)
    image = axes.imshow(
        raster.shares,
        cmap="Blues",
        vmin=0,
        vmax=1,
        origin="lower",
        aspect="auto",
        interpolation="none",
        extent=(raster.x[0] - 0.5, raster.x[-1] + 0.5, -0.5, count - 0.5),
    )
    rows = [round(row) for row in MaxNLocator(6, integer=True).tick_values(0, count - 1)]
    rows = [row for row in rows if 0 <= row < count]
    axes.set_yticks(rows, [str(raster.receivers[row]) for row in rows])
    axes.set_ylabel(f"Receiver of {raster.flow}")
    figure.colorbar(image, ax=axes, label="Share of the time as a representative", pad=0.01)


def _finish_panel(axes: Axes, curves: list[Curve], is_continuous: bool) -> None:
    highs: list[float] = [np.nanmax(curve.band[1]) for curve in curves]
    highs += [np.nanmax(curve.spread[1]) for curve in curves if curve.spread]
    highs += [mark.value for curve in curves for mark in curve.marks]
    top = 1.08 * np.nanmax([0, *highs]) or 0.01
    negative = [curve.band[0] for curve in curves if np.nanmin(curve.mean) < 0]
    bottom = 1.08 * min(map(np.nanmin, negative), default=0)
    axes.set_ylim(bottom - 0.02 * top, top)  # the frame would hide a line at 0
    lowest = min(np.min(curve.mean[curve.mean > 0], initial=top) for curve in curves)
    is_wide = top > max(100, 500 * lowest)  # such as feedback against group size
    if is_wide and not is_continuous and not negative:
        axes.set_yscale("symlog", linthresh=10 ** np.floor(np.log10(lowest)), linscale=0.5)
        axes.set_ylim(-0.1 * lowest, 2 * top)
        axes.yaxis.set_major_formatter("{x:g}")
    axes.grid(color="#e5e5e5", linewidth=0.6)
    axes.set_axisbelow(True)
    axes.spines[["top", "right"]].set_visible(False)


def _finish_axis(axes: Axes, axis: Axis, xs: list[Floats]) -> None:
    axes.set_xlabel(axis.label)
    places = np.unique(np.concatenate(xs))
    if axis.is_continuous:
        axes.set_xlim(places[0] - 0.5, places[-1] + 0.5)
    elif axis.ticks:
        axes.set_xticks(range(len(axis.ticks)), axis.ticks)
    elif len(places) <= 16:
        if places[0] > 0 and places[-1] / places[0] > 20:
            axes.set_xscale("log")
            axes.minorticks_off()
        axes.set_xticks(places, [f"{place:g}" for place in places])
