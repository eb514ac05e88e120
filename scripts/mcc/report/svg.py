"""The pieces of a network's drawing. Lengths are in pixels."""

from collections.abc import Iterable
from typing import NamedTuple

from rich.cells import cell_len

from mcc.report.html import Markup, tag
from mcc.report.network_summary import Place

LINE = 14
SENDER, RECEIVER, ROUTER = "#ffe2a8", "#d6eaf8", "#f0f0f0"


class Drawing(NamedTuple):
    shapes: list[Markup]
    width: float
    height: float

    def as_svg(self) -> Markup:
        return tag(
            "svg",
            tag("title", "The network"),
            *self.shapes,
            viewBox=f"0 0 {self.width:.0f} {self.height:.0f}",
            role="img",
            style=f"max-width: {self.width:.0f}px",
        )


def measure(lines: Iterable[str]) -> float:
    """The widest line in DejaVu Sans, which is the widest of the usual fonts."""

    def measure_letter(letter: str) -> float:
        if letter in "MW@%mw" or cell_len(letter) > 1:
            return 12
        return 4.6 if letter in " ().,-:Ifijlrt" else 9 if letter.isupper() else 7.6

    return max((sum(map(measure_letter, line)) for line in lines), default=0)


def write(text: str, x: float, y: float, style: str = "") -> Markup:
    return tag("text", text, x=f"{x:.0f}", y=f"{y:.0f}", class_=style)


def draw_box(place: Place, x: float, y: float, width: float, height: float) -> Markup:
    """Round its middle. Its outline tells what its colour does, for a page in grey."""
    sizes = {"x": x - width / 2, "y": y - height / 2, "width": width, "height": height}
    return tag(
        "rect",
        tag("title", ", ".join([place.name, *place.roles[:10]])),
        fill=_colour(place),
        rx="2" if place.roles else "10",
        class_="sender" * (place.depth == 0),
        **{key: f"{size:.1f}" for key, size in sizes.items()},
    )


def write_label(place: Place, lines: list[str], x: float, y: float) -> Markup:
    """Round its middle. A halo in the box's colour keeps lines off the letters."""
    first = y - LINE * (len(lines) - 1) / 2 + 4
    texts = (write(line, x, first + LINE * number) for number, line in enumerate(lines))
    return tag("g", *texts, stroke=_colour(place), stroke_width="3", paint_order="stroke")


def _colour(place: Place) -> str:
    return SENDER if place.depth == 0 else RECEIVER if place.roles else ROUTER
