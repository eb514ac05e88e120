"""Laying out a figure's panels and words, and saving it. Lengths are in inches."""

import math
from collections.abc import Iterable
from pathlib import Path

from matplotlib.artist import Artist
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.text import Text

from mcc import terminal
from mcc.errors import InputError
from mcc.figures import scales
from mcc.figures.curves import Axis, Curve, Panels, Raster
from mcc.figures.legend import add_legend, list_mark_keys
from mcc.figures.lettering import Type, fit_names
from mcc.figures.panels import Panel, draw_raster
from mcc.figures.style import StyledFigure, choose_looks, lean_fonts, own_style
from mcc.scenario.exhibits import LARGEST_INCHES

NARROW = 5  # figures under this width get smaller type and lower panels
Y_AXIS = 0.8  # about what its label and numbers take of the width
LEAST_PANEL = 0.5  # high and wide


def save(figure: Figure, path: Path) -> set[str]:
    """Writes a PNG and a PDF, and gives the letters that they use. The path has no suffix."""
    with own_style(), lean_fonts():
        if engine := figure.get_layout_engine():
            engine.execute(figure)
        figure.set_layout_engine(None)  # with any engine, savefig would draw twice
        # Not the method of StyledFigure, which would set the style twice more.
        Figure.savefig(figure, f"{path}.png", metadata={"Software": None})
        Figure.savefig(figure, f"{path}.pdf", metadata={"CreationDate": None})
    return {letter for text in figure.findobj(Text) for letter in text.get_text()}


def warn_of_lacking(letters: set[str]) -> None:
    with own_style():
        font = get_font(findfont(FontProperties()))
    lacking = [each for each in sorted(letters - {"\n"}) if not font.get_char_index(ord(each))]
    if lacking:
        terminal.tell(
            f"Warning: the font {font.family_name} has no glyph for {' '.join(lacking)}, so the "
            "figures show boxes in their place. Use other characters in titles and names."
        )


def draw(
    title: str,
    note: str,
    axis: Axis,
    columns: dict[str, Panels],
    rasters: list[Raster],
    width: float | None = None,
    height: float | None = None,
    families: Iterable[list[str]] = (),
) -> Figure:
    """Columns stand side by side under their names, and a row of panels has one scale."""
    font = Type(8 if width and width < NARROW else 9)
    needed = Y_AXIS + max(len(columns) * (LEAST_PANEL + 0.3), len(axis.ticks or ()) * font.line)
    width = width or min(max(6.5 + 2.5 * (len(columns) - 1), needed), LARGEST_INCHES)
    if width < needed:
        raise InputError(f"must be at least {_round_up(needed)} for what it shows", "width")
    with own_style(font.size):
        sheet = _Sheet(axis, columns, rasters, width, font, families)
        sheet.add_words(title, note)
        sheet.finish(height)
    return sheet.figure


def _round_up(inches: float) -> str:
    return f"{math.ceil(10 * inches) / 10:g}in"


class _Sheet:
    """The words are placed first, since the panels get the height that they leave."""

    def __init__(
        self,
        axis: Axis,
        columns: dict[str, Panels],
        rasters: list[Raster],
        width: float,
        font: Type,
        families: Iterable[list[str]],
    ) -> None:
        self._axis, self._columns, self._rasters, self._font = axis, columns, rasters, font
        names = dict.fromkeys(name for panels in columns.values() for name in panels)
        self._rows = {name: [each.get(name, []) for each in columns.values()] for name in names}
        self._curves = [curve for row in self._rows.values() for each in row for curve in each]
        self._shares = [1.0] * len(names) + [1.65] * len(rasters)
        self._panel_width = (width - Y_AXIS - 0.7 * bool(rasters)) / len(columns)
        self._panel_width -= 0.2 * (len(columns) > 1)
        self._taken = 0.1 + 0.12 * len(self._shares)  # of the height, by all but the panels

        self.figure = StyledFigure(figsize=(width, 4), layout="constrained")
        self._grid = self.figure.subplots(
            len(self._shares),
            len(columns),
            sharex=axis.kind != "cdf",
            sharey="row",
            squeeze=False,
            height_ratios=self._shares,
        )
        labels = list(dict.fromkeys(c.label for c in self._curves if not c.is_reference))
        looks = choose_looks(labels, families)
        keys: dict[str, Artist] = {}
        for line, row in zip(self._grid, self._rows.values(), strict=False):
            for axes, curves in zip(line, row, strict=True):
                panel = Panel(axes, axis, looks)
                panel.draw(curves)
                keys |= panel.keys
        self._keys = {label: keys[label] for label in labels} | keys
        if axis.ticks and len(labels) == 1:  # the axis names all that there is
            self._keys = {}

    def add_words(self, title: str, note: str) -> None:
        font, figure = self._font, self.figure
        bold = Type(font.size + 1, "bold")
        if len(self._columns) == 1 and title:
            title = bold.wrap(title, self._panel_width - 0.1)
            self._grid[0, 0].set_title(title, loc="left", fontsize=bold.size, weight="bold")
        elif title:
            title = bold.wrap(title, 0.97 * figure.get_figwidth())
            figure.suptitle(title, x=0.01, ha="left", fontsize=bold.size, weight="bold")
        self._taken += bold.height(title) + 0.08 * bool(title)
        if len(self._columns) > 1:
            heads = [font.wrap(name, self._panel_width) for name in self._columns]
            for axes, head in zip(self._grid[0], heads, strict=True):
                axes.set_title(head, fontsize=font.size)
            self._taken += max(map(font.height, heads)) + 0.08
        if self._axis.kind == "cdf":
            self._add_value_axes()
        else:
            self._add_common_axis()
        marks = [mark for curve in self._curves for mark in curve.marks]
        self._taken += add_legend(figure, self._keys | list_mark_keys(marks), note, font)

    def _add_value_axes(self) -> None:
        for (axes,), (name, (curves,)) in zip(self._grid, self._rows.items(), strict=True):
            gaps = "; ".join(curves[0].remarks)
            text = f"{name}\n({gaps})" if gaps else name
            axes.set_xlabel(self._font.wrap(text, self._panel_width))
            scales.scale_cdf(axes, curves, self._panel_width, self._font)
            self._taken += self._font.height(axes.get_xlabel()) + self._font.line + 0.08

    def _add_common_axis(self) -> None:
        axis, font, room = self._axis, self._font, self._panel_width
        label = font.wrap(axis.label, room)
        names = fit_names(axis.ticks, room / len(axis.ticks), font) if axis.ticks else None
        xs = [curve.x for curve in self._curves] + [raster.x for raster in self._rasters]
        for axes in self._grid[-1]:
            axes.set_xlabel(label)
            if names:
                scales.scale_names(axes, names)
            else:
                scales.scale_places(axes, axis, xs, room, font)
        self._taken += font.height(label) + (names.height if names else font.line) + 0.08

    def finish(self, height: float | None) -> None:
        font, total = self._font, sum(self._shares)
        usual = 1.45 if len(self._shares) > 1 else 2.0
        usual *= 0.75 if self.figure.get_figwidth() < NARROW else 1
        panel = (height - self._taken) / total if height else usual
        if panel < LEAST_PANEL:
            needed = _round_up(self._taken + LEAST_PANEL * total)
            raise InputError(f"must be at least {needed} for what it shows", "height")
        self.figure.set_figheight(height or round(self._taken + panel * total, 2))
        for line, (name, row) in zip(self._grid, self._rows.items(), strict=False):
            is_cdf = self._axis.kind == "cdf"
            line[0].set_ylabel(font.wrap(self._axis.label if is_cdf else name, panel + 0.08))
            if not is_cdf:
                curves: list[Curve] = [curve for each in row for curve in each]
                scales.scale_values(line[0], curves, self._axis, panel)
        for (axes,), raster in zip(self._grid[len(self._rows) :], self._rasters, strict=True):
            room = panel * self._shares[-1]
            draw_raster(axes, raster, font.wrap("Share of the time as a representative", room))
            axes.set_ylabel(font.wrap(f"Receiver of {raster.flow}", room))
        self.figure.align_ylabels(self._grid[:, 0])
