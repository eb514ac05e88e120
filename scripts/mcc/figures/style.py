"""Fonts, and the looks that tell curves apart."""

import io
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import matplotlib
from fontTools import subset
from matplotlib.colors import to_hex, to_rgba_array
from matplotlib.figure import Figure
from matplotlib.typing import LineStyleType

FONT = "DejaVu Sans"  # it comes with matplotlib, so it is the same everywhere
# Okabe and Ito's palette. Dashes, markers and hatches tell the curves apart in grey print too.
COLOURS = ["#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#555555"]
DASHES: list[LineStyleType] = ["-", "--", "-.", (0, (5, 1, 1, 1, 1, 1)), (0, (8, 2))]
MARKERS = "osD^vX<>Pd"
HATCHES = ["", "////", "....", "\\\\\\\\", "xxxx", "----", "||||", "oo", "++++", "**", "OO"]
PRINTED = {
    "~": ("printed value", "*"),
    "<=": ("printed upper bound", "v"),
    ">=": ("printed lower bound", "^"),
}


class Look(NamedTuple):
    """Of one of a figure's curves, in all its panels."""

    number: int
    total: int
    style: int  # picks its colour, dashes, marker and hatch

    @property
    def colour(self) -> str:
        return COLOURS[self.style % len(COLOURS)]

    @property
    def edge(self) -> str:
        """Darker, so that a marker's shape shows in grey."""
        return to_hex(0.6 * to_rgba_array(self.colour)[0, :3])

    @property
    def fill(self) -> str:
        """Lighter, so that an interval shows on a bar."""
        return to_hex(0.4 + 0.6 * to_rgba_array(self.colour)[0, :3])

    @property
    def dashes(self) -> LineStyleType:
        return DASHES[(self.style + self.style // len(MARKERS)) % len(DASHES)]

    @property
    def marker(self) -> str:
        return MARKERS[self.style % len(MARKERS)]

    @property
    def hatch(self) -> str:
        return HATCHES[self.style % len(HATCHES)]

    @property
    def offset(self) -> float:
        """From the middle of all curves, in steps of 1."""
        return self.number - (self.total - 1) / 2


def choose_looks(labels: list[str], families: Iterable[list[str]]) -> dict[str, Look]:
    """Curves of one family, such as the variants, keep the look of their place in it.

    So a protocol looks the same in all figures of a paper, unless two would then share a colour.
    """
    places = [[f.index(label) for label in labels] for f in families if set(labels) <= set(f)]
    apart = (each for each in places if len({i % len(COLOURS) for i in each}) == len(labels))
    styles = next(apart, range(len(labels)))
    return {label: Look(i, len(labels), styles[i]) for i, label in enumerate(labels)}


@contextmanager
def own_style(font_size: float = 9) -> Iterator[None]:
    with matplotlib.rc_context(), warnings.catch_warnings():
        matplotlib.rcdefaults()
        matplotlib.rcParams.update(
            {
                "font.family": FONT,
                "font.size": font_size,
                "pdf.fonttype": 42,  # publishers refuse Type 3, which is matplotlib's default
                "ps.fonttype": 42,
                "text.parse_math": False,
                "axes.formatter.useoffset": False,
                "axes.formatter.limits": (-9, 9),
                "hatch.linewidth": 0.5,
                "savefig.dpi": 200,
            }
        )
        warnings.filterwarnings("ignore", "Glyph .* missing from font")  # saving says it once
        yield


@contextmanager
def lean_fonts() -> Iterator[None]:
    """A PDF places each glyph itself, so its fonts need none of their tables for setting text.

    Cutting those down to the glyphs in use would take a fifth of a figure's time.
    """
    dropped = getattr(subset.Options, "_drop_tables_default", [])  # matplotlib has no option
    before = list(dropped)
    dropped += ["GDEF", "GPOS", "GSUB", "MATH", "kern"]
    try:
        yield
    finally:
        dropped[:] = before


class StyledFigure(Figure):
    """It keeps its look and size whatever the settings of the program that saves or shows it."""

    def savefig(self, *arguments: Any, **options: Any) -> None:
        with own_style():
            super().savefig(*arguments, **options)

    def _repr_png_(self) -> bytes:
        """For notebooks, which otherwise show only pyplot's figures."""
        picture = io.BytesIO()
        self.savefig(picture, format="png", dpi=130)
        return picture.getvalue()
