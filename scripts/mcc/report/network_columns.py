"""A simple network, from its senders on the left to its receivers on the right."""

import re
from collections import Counter
from itertools import groupby

from mcc.report import svg
from mcc.report.html import Markup, tag
from mcc.report.network_summary import Place, Summary
from mcc.report.network_tables import LinkText
from mcc.scenario.plan import Link

ROW, SLOPE = 54, 26  # pixels
MOST_ROLES = 4

Frame = tuple[float, float, float]  # left, right and middle


def draw_columns(summary: Summary) -> svg.Drawing | None:
    """None unless each link has a stretch of its own for its label."""
    columns = [list(own) for _, own in groupby(summary.places, lambda place: place.depth)]
    sizes = Counter(place.depth for place in summary.places)
    merges = {(one, other): sizes[one.depth] > sizes[other.depth] for one, other in summary.edges}
    stretches = {(edge[not is_merging], is_merging) for edge, is_merging in merges.items()}
    is_level = any(one.depth == other.depth for one, other in summary.edges)
    if is_level or len(stretches) < len(merges):
        return None

    texts = {place: _label_place(place) for place in summary.places}
    labels = {edge: _label_links(links) for edge, links in summary.edges.items()}
    height = max(ROW, svg.LINE * (2 + max(map(len, texts.values())))) * max(sizes.values())
    frames: dict[Place, Frame] = {}
    left = 2.0
    for column in columns:
        width = 12 + svg.measure(line for place in column for line in texts[place])
        for row, place in enumerate(column):
            frames[place] = (left, left + width, height * (row + 0.5) / len(column))
        onward = [line for (one, _), label in labels.items() if one in column for line in label]
        left += width + (svg.measure(onward) + SLOPE + 8 if onward else 2)

    shapes = [
        _draw_edge(frames[one], frames[other], label, merges[one, other])
        for (one, other), label in labels.items()
    ]
    for place, (begin, end, y) in frames.items():
        x, lines = (begin + end) / 2, texts[place]
        shapes.append(svg.draw_box(place, x, y, end - begin, svg.LINE * len(lines) + 12))
        shapes.append(svg.write_label(place, lines, x, y))
    return svg.Drawing(shapes, left, height)


def _label_place(place: Place) -> list[str]:
    """A host that was made for a flow, such as video.sender, needs no name beside its role."""
    roles = place.roles[:MOST_ROLES] + ["..."] * (len(place.roles) > MOST_ROLES)
    is_nameless = roles and (place.nodes[1:] or re.search(r"\.(sender|receiver\d+)$", place.name))
    lines = [place.name] * (not is_nameless) + roles
    lines += [f"\u00d7 {len(place.nodes):,}"] * bool(roles and place.nodes[1:])
    return lines + place.describe_behind()


def _label_links(links: list[Link]) -> list[str]:
    text = LinkText.of(links)
    path = ", ".join(filter(None, [text.rate, text.delay])) + " at first" * text.is_changing
    return [path, f"{text.queue} {text.limit}".strip() + f", {text.loss} loss" * bool(text.loss)]


def _draw_edge(one: Frame, other: Frame, label: list[str], is_merging: bool) -> Markup:
    """A level stretch carries the label, on the side where the edges are apart."""
    (_, begin, begin_y), (end, _, end_y) = one, other
    bend, y = (end - SLOPE, begin_y) if is_merging else (begin + SLOPE, end_y)
    x = (bend + (begin if is_merging else end)) / 2
    return tag(
        "g",
        tag("path", d=f"M{begin:.0f},{begin_y:.0f} {bend:.0f},{y:.0f} {end:.0f},{end_y:.0f}"),
        svg.write(label[0], x, y - 5),
        svg.write(label[1], x, y + 13, "faint"),
    )
