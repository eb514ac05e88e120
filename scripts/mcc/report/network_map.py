"""Any network as named boxes and lines, within a given width."""

import math
import re
import textwrap
from itertools import product

import numpy as np

from mcc.report import svg
from mcc.report.grid_layout import Indices, Points, lay_out, touch
from mcc.report.html import Markup, tag
from mcc.report.network_summary import Place, Summary

PADDING, GAP, ROW_GAP = 8, 14, 36  # pixels
CLEARANCE = 6 + 6j  # a line keeps half of this away from a box
WIDEST_LABEL, MOST_LINES = 98, 4
CELLS_PER_PLACE = 1.5
# How far a curve's two control points lie beside the straight line. The gentlest come first.
BENDS = np.array(sorted(product(range(-200, 201, 25), repeat=2), key=lambda b: math.hypot(*b)))


def draw_map(summary: Summary, width: int) -> svg.Drawing:
    labels = [_label(place) for place in summary.places]
    sizes = np.array(
        [
            complex(svg.measure(lines), svg.LINE * len(lines)) + PADDING * (1 + 1j)
            for lines in labels
        ]
    )
    numbers = {place: number for number, place in enumerate(summary.places)}
    edges = np.array([[numbers[place] for place in edge] for edge in summary.edges])
    points = lay_out(edges, sizes + CLEARANCE, _list_cells(sizes, width))
    points -= 1j * ((points - sizes / 2).imag.min() - GAP)
    corner = complex(width, (points + sizes / 2).imag.max() + GAP)

    routes = [_route(edge, points, sizes, corner) for edge in edges]
    shapes = [_draw_line(route) for route, _ in routes]
    for place, point, size in zip(summary.places, points, sizes, strict=True):
        shapes.append(svg.draw_box(place, point.real, point.imag, size.real, size.imag))
    # A line that vanished under a box would seem to end there.
    shapes += [_draw_line(piece) for _, pieces in routes for piece in pieces]
    for place, lines, point in zip(summary.places, labels, points, strict=True):
        shapes.append(svg.write_label(place, lines, point.real, point.imag))
    return svg.Drawing(shapes, corner.real, corner.imag)


def _label(place: Place) -> list[str]:
    """A name that is too long loses its middle, since names often differ only at one end."""
    lines = [place.name]
    for letters in range(24, 1, -1):
        if svg.measure(lines) > WIDEST_LABEL:
            lines = [
                line
                for part in re.findall(r".+?(?:\.(?=[^\W\d])|$)", place.name)  # video. receiver0
                for line in textwrap.wrap(part, letters)
            ]
    if len(lines) > MOST_LINES:
        lines[2:-1] = ["\u2026"]
    return lines + place.describe_behind()


def _list_cells(sizes: Points, width: int) -> Points:
    """As bricks are laid, so that a line passes between the boxes of the next row."""
    wanted = math.ceil(CELLS_PER_PLACE * len(sizes))
    columns = int(min(width // (sizes.real.max() + GAP), math.ceil(1.3 * wanted**0.5)))
    step, height = width / columns, sizes.imag.max() + ROW_GAP
    return np.array(
        [
            complex(step * (column + (1 + row % 2) / 2), height * row)
            for row in range(math.ceil(wanted / (columns - 0.5)) + 1)
            for column in range(columns - row % 2)
        ]
    )


def _route(edge: Indices, points: Points, sizes: Points, corner: complex) -> tuple[Points, Points]:
    """The gentlest curve round the other boxes, and its pieces that lie on one even so."""
    curve = begin, end = points[edge]
    middles, sizes = np.delete(points, edge), np.delete(sizes, edge)
    if touch(_cut(curve), middles, sizes + CLEARANCE).any():
        t = np.linspace(0, 1, 25)
        aside = BENDS @ [3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t)]  # of a cubic Bezier curve
        curves = begin + (end - begin) * (t + 1j * aside / abs(end - begin))
        margins = [part for each in (curves, corner - curves) for part in (each.real, each.imag)]
        curves = curves[np.min(margins, axis=(0, 2)) > 1]
        hits = touch(_cut(curves), middles, sizes + CLEARANCE).any(axis=1).sum(axis=1)
        curve = curves[hits.argmin()]
    pieces = _cut(np.interp(np.linspace(0, 1, 97), np.linspace(0, 1, len(curve)), curve))
    return curve, pieces[touch(pieces, middles, sizes).any(axis=1)]


def _cut(curve: Points) -> Points:
    return np.stack([curve[..., :-1], curve[..., 1:]], axis=-1)


def _draw_line(points: Points) -> Markup:
    return tag("path", d="M" + " ".join(f"{point.real:.1f},{point.imag:.1f}" for point in points))
