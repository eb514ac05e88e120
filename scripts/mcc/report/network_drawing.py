"""A variant's network as SVG, from its senders on the left to its receivers on the right."""

from collections import Counter, defaultdict, deque
from typing import NamedTuple

from mcc.report.html import Markup, tag
from mcc.scenario.plan import Link, Plan, group_of
from mcc.scenario.units import Range, show_rate, show_time

MOST_BOXES = 60
LETTER, LINE, ROW, SLOPE = 6.4, 14, 54, 26  # pixels


class Box(NamedTuple):
    """Nodes that play the same part are drawn as one."""

    column: int
    ends: tuple[str, ...]
    links: frozenset[str]


def draw_network(plan: Plan) -> Markup:
    boxes = _sort_into_boxes(plan)
    counts = Counter(boxes.values())
    if len(counts) > MOST_BOXES:
        return tag("p", f"{len(boxes):,} nodes and {len(plan.links):,} links are too many to draw.")
    names = {box: node for node, box in boxes.items()}
    texts = {box: _name_box(box, names[box], count) for box, count in counts.items()}
    edges: dict[tuple[Box, ...], list[str]] = {}
    for link in plan.links:
        ends = boxes[link.forward.source], boxes[link.forward.target]
        pair = tuple(sorted(ends, key=lambda box: box.column))
        if pair not in edges:
            edges[pair] = _describe_link(link)

    columns = [
        [box for box in counts if box.column == column]
        for column in range(1 + max(box.column for box in counts))
    ]
    row = max(ROW, LINE * (2 + max(map(len, texts.values()))))
    height = row * max(map(len, columns))
    frames: dict[Box, tuple[float, float, float]] = {}  # left, right and middle
    left = 1.0
    for index, column in enumerate(columns):
        width = 16 + _measure([line for box in column for line in texts[box]])
        for place, box in enumerate(column):
            frames[box] = (left, left + width, height * (place + 0.5) / len(column))
        labels = [
            line for (one, _), label in edges.items() if one.column == index for line in label
        ]
        left += width + (_measure(labels) + SLOPE + 16 if labels else 1)

    shapes = [
        _draw_edge(
            frames[one], frames[other], label, len(columns[one.column]) > len(columns[other.column])
        )
        for (one, other), label in edges.items()
    ]
    shapes += [_draw_box(frames[box], texts[box], bool(box.ends)) for box in counts]
    style = (
        "font: 12px sans-serif; width: 100%; max-width: "
        f"{left:.0f}px; min-width: {0.75 * left:.0f}px"
    )
    return tag("svg", *shapes, viewBox=f"0 0 {left:.0f} {height}", role="img", style=style)


def _sort_into_boxes(plan: Plan) -> dict[str, Box]:
    ends: dict[str, dict[str, None]] = defaultdict(dict)
    for flow in plan.flows:
        name = group_of(flow.name)
        name += f" ({flow.protocol})" * (flow.protocol not in name)
        ends[flow.sender.node][f"{name} sender"] = None
        for receiver in flow.receivers:
            ends[receiver.node][f"{name} receiver"] = None
    neighbours: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for hop in plan.hops:
        neighbours[hop.source].append((hop.target, plan.links[hop.link].key or str(hop.link)))

    columns = {flow.sender.node: 0 for flow in plan.flows}
    reached = deque(columns)
    while reached:
        node = reached.popleft()
        for other, _ in neighbours[node]:
            if other not in columns:
                columns[other] = columns[node] + 1
                reached.append(other)
    return {
        node: Box(column, tuple(ends[node]), frozenset(key for _, key in neighbours[node]))
        for node, column in columns.items()
    }


def _name_box(box: Box, node: str, count: int) -> list[str]:
    lines = list(box.ends[:4]) + ["..."] * (len(box.ends) > 4) or [node if count == 1 else "node"]
    return lines + [f"\u00d7 {count:,}"] * (count > 1)


def _describe_link(link: Link) -> list[str]:
    forward, reverse = link.forward.direction, link.reverse.direction
    _, rate, delay, loss = forward.at(0)
    known = [" to ".join(map(show_rate, _list_bounds(rate)))] if rate else []
    known += [] if delay is None else [show_time(delay)]
    path = ", ".join(known) + " at first" * (forward.times != [0] or reverse.times != [0])
    queue = forward.queue + f" {forward.limit}" * isinstance(forward.limit, int)
    queue = queue.replace("ns3::", "").replace("QueueDisc", "").partition(" above ")[0]
    if loss := loss or reverse.at(0).loss:
        queue += f", {' to '.join(f'{100 * each:g}' for each in _list_bounds(loss))}% loss"
    return [path, queue]


def _list_bounds(value: float | Range) -> list[float]:
    return list(value) if isinstance(value, Range) else [value]


def _measure(lines: list[str]) -> float:
    return LETTER * max(map(len, lines), default=0)


def _draw_edge(
    one: tuple[float, ...], other: tuple[float, ...], label: list[str], is_merging: bool
) -> Markup:
    """A level stretch carries the label, on the side where the edges are apart."""
    (_, begin, begin_y), (end, other_right, end_y) = one, other
    if end < begin:  # within one column
        end = begin + SLOPE
        points = f"{begin},{begin_y} {end},{(begin_y + end_y) / 2} {other_right},{end_y}"
        x, y = end + _measure(label) / 2 + 4, (begin_y + end_y) / 2
    else:
        bend, y = (end - SLOPE, begin_y) if is_merging else (begin + SLOPE, end_y)
        points = f"{begin:.0f},{begin_y:.0f} {bend:.0f},{y:.0f} {end:.0f},{end_y:.0f}"
        x = (bend + (begin if is_merging else end)) / 2
    return tag(
        "g",
        tag("polyline", points=points, fill="none", stroke="#555"),
        _write(label[0], x, y - 5),
        _write(label[1], x, y + 13, "#666"),
    )


def _draw_box(frame: tuple[float, float, float], lines: list[str], is_host: bool) -> Markup:
    left, right, middle = frame
    height = LINE * len(lines) + 12
    top = middle - height / 2
    sizes = {
        "x": left,
        "y": top,
        "width": right - left,
        "height": height,
        "rx": 3 if is_host else 12,
    }
    box = tag(
        "rect",
        fill="#e3f0f9" if is_host else "#eee",
        stroke="#555",
        **{key: f"{size:.1f}" for key, size in sizes.items()},
    )
    return tag(
        "g",
        box,
        *(
            _write(line, (left + right) / 2, top + 3 + LINE * (i + 1))
            for i, line in enumerate(lines)
        ),
    )


def _write(text: str, x: float, y: float, colour: str = "#222") -> Markup:
    return tag("text", text, x=f"{x:.0f}", y=f"{y:.0f}", fill=colour, style="text-anchor: middle")
