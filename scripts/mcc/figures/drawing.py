"""How figures look."""

import textwrap
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.text import Text
from matplotlib.ticker import MaxNLocator

from mcc import terminal
from mcc.analysis.steps import Floats

SUFFIXES = (".png", ".pdf")
# Okabe and Ito's palette. Dashes and markers tell the lines apart in grey print too.
COLOURS = ["#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#555555"]
DASHES = ["-", "--", "-.", (0, (5, 1, 1, 1, 1, 1))]
MARKERS = "osD^v"


class Curve(NamedTuple):
    label: str
    x: Floats
    mean: Floats
    ci95: Floats
    is_reference: bool = False
    spread: tuple[Floats, Floats] | None = None  # the receivers' 10th and 90th percentiles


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
            figure.savefig(f"{path}.png", dpi=200, metadata={"Software": None})
            figure.set_layout_engine("none")  # it is laid out now, which is the slow part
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
    title: str, note: str, axis: Axis, panels: dict[str, list[Curve]], rasters: list[Raster]
) -> Figure:
    with own_style():
        heights = [1.5] * len(panels) + [2.5] * len(rasters)
        figure = Figure(figsize=(6.5, 1.5 + sum(heights)), layout="constrained")
        column = figure.subplots(len(heights), sharex=True, squeeze=False, height_ratios=heights)
        column = column[:, 0]
        curves = [curve for panel in panels.values() for curve in panel]
        labels = list(dict.fromkeys(curve.label for curve in curves if not curve.is_reference))
        for axes, (name, panel) in zip(column, panels.items(), strict=False):
            for curve in panel:
                _draw_curve(axes, curve, labels, axis.is_continuous)
            _finish_panel(axes, name, panel, axis.is_continuous)
        for axes, raster in zip(column[len(panels) :], rasters, strict=True):
            _draw_raster(figure, axes, raster)
        _finish_axis(column[-1], axis, [each.x for each in curves] + [each.x for each in rasters])
        column[0].set_title(textwrap.fill(title, 68), loc="left", fontsize=10, weight="bold")
        entries = {line.get_label(): line for axes in column for line in axes.get_lines()}
        names = [*labels, *(str(name) for name in entries if name not in labels)]
        figure.legend(
            [entries[name] for name in names],
            names,
            loc="outside lower center",
            ncols=max(1, min(4, 100 // (max(map(len, names), default=0) + 10))),
            frameon=False,
            title=note,
            title_fontsize=8,
        )
    return figure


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
    floor = -np.inf if np.nanmin(curve.mean) < 0 else 0
    low, high = np.maximum(curve.mean - curve.ci95, floor), curve.mean + curve.ci95
    if is_continuous:
        axes.fill_between(curve.x, low, high, color=colour, alpha=0.22, linewidth=0)
    else:
        axes.vlines(curve.x, low, high, color=colour, linewidth=1)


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


def _finish_panel(axes: Axes, name: str, curves: list[Curve], is_continuous: bool) -> None:
    highest = max(np.nanmax(c.mean + np.nan_to_num(c.ci95) * (not c.is_reference)) for c in curves)
    top = 1.08 * max([highest, 0, *(np.nanmax(c.spread[1]) for c in curves if c.spread)]) or 0.01
    # A plugin's metric may be negative.
    negative = [c.mean - np.nan_to_num(c.ci95) for c in curves if np.nanmin(c.mean) < 0]
    bottom = 1.08 * min(map(np.nanmin, negative), default=0)
    axes.set_ylim(bottom - 0.02 * top, top)  # the frame would hide a line at 0
    lowest = min(np.min(curve.mean[curve.mean > 0], initial=top) for curve in curves)
    is_wide = top > max(100, 500 * lowest)  # such as feedback against group size
    if is_wide and not is_continuous and not negative:
        axes.set_yscale("symlog", linthresh=10 ** np.floor(np.log10(lowest)), linscale=0.5)
        axes.set_ylim(-0.1 * lowest, 2 * top)
        axes.yaxis.set_major_formatter("{x:g}")
    axes.set_ylabel(name)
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
