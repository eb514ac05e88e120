"""A network's links and flows as text. Where many differ, it gives their range."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from mcc.report.network_summary import Summary
from mcc.scenario.plan import Direction, DrawnLimit, FlowPlan, Link, Plan, group_of
from mcc.scenario.units import FASTEST_RATE, Range, show_rate, show_time
from mcc.text_table import TextTable

MOST_NAMES = 4
MOST_FEATURES = 8
MOST_ROWS = 300


class LinkText(NamedTuple):
    rate: str
    delay: str
    queue: str
    limit: str
    loss: str
    is_changing: bool  # then the others hold at the start
    features: str

    @classmethod
    def of(cls, links: list[Link]) -> "LinkText":
        pairs = dict.fromkeys((link.forward.direction, link.reverse.direction) for link in links)
        # A medium behind a link has only its losses and its features to add.
        wired = [forward for forward, _ in pairs if not forward.medium] or [next(iter(pairs))[0]]
        starts = [forward.at(0) for forward in wired]
        losses = [forward.at(0).loss or reverse.at(0).loss or 0 for forward, reverse in pairs]
        queues = (
            forward.queue.replace("ns3::", "").replace("QueueDisc", "").partition(" above ")[0]
            for forward in wired
        )
        if hosts := [forward.at(0).loss or 0 for forward, _ in pairs if forward.medium]:
            losses = hosts + [loss for loss in losses if loss]
        limits = _show_range((way.limit for way in wired if isinstance(way.limit, int)), str)
        is_drawn = any(isinstance(way.limit, DrawnLimit) for way in wired)
        features = (text for pair in pairs for text in _list_features(*pair))
        return cls(
            _show_range((start.rate for start in starts if start.rate != FASTEST_RATE), show_rate),
            _show_range((start.delay for start in starts), show_time),
            list_some(queues),
            " or ".join(filter(None, [limits, "varies by seed" * is_drawn])),
            _show_range(losses, _show_loss) * any(losses),
            any(way.times != [0] for pair in pairs for way in pair),
            list_some(features, MOST_FEATURES),
        )


def _list_features(there: Direction, back: Direction) -> Iterator[str]:
    """What the table has no column for."""
    if (medium := there.medium) and medium.standard:
        group = _show_range([there.at(0).rate], show_rate)
        yield f"shared {medium.standard} with multicast at {group}"
    elif medium:
        yield "shared LAN"
    yield from (own := list(_describe_way(there)))
    yield from (f"back: {text}" for text in _describe_way(back) if text not in own)
    for key, show in (("rate", show_rate), ("delay", show_time)):
        if (value := getattr(back.at(0), key)) != getattr(there.at(0), key):
            yield f"back: {_show_range([value], show)}"
    if (loss := back.at(0).loss) and there.at(0).loss not in (0, loss):
        yield f"back: loss of {_show_range([loss], _show_loss)}"
    if there.queue != back.queue and there.limit:  # a program's queues come with their limits
        yield f"back: {back.queue}"


def _describe_way(way: Direction) -> Iterator[str]:
    if way.trace:
        first, *others = way.trace.files
        yield f"mean rate of {f'{1 + len(others):,} traces' if others else first.name}"
    if way.burst:
        yield f"loss in bursts of {way.burst:g}"
    if way.jitter:
        yield f"jitter of {show_time(way.jitter)}" + " that reorders" * way.reorder
    for begin, end in way.down:
        yield f"down from {show_time(begin)}" + (f" to {show_time(end)}" if end else "")


def _show_loss(loss: float) -> str:
    return f"{100 * loss:g}%"


def _show_range(values: Iterable[float | Range | None], show: Callable[[float], str]) -> str:
    known = [value for value in values if value is not None]
    bounds = [each for value in known for each in (value if isinstance(value, Range) else [value])]
    return " to ".join(dict.fromkeys(map(show, (min(bounds), max(bounds))))) if bounds else ""


def list_some(names: Iterable[str], most: int = MOST_NAMES) -> str:
    distinct = list(dict.fromkeys(names))
    more = len(distinct) - most
    return ", ".join(distinct[:most]) + f" and {more:,} more" * (more > 0)


def link_table(summary: Summary) -> TextTable:
    groups = [(f"{a.name} \u2013 {b.name}", links) for (a, b), links in summary.edges.items()]
    rest = [link for _, links in groups[MOST_ROWS:] for link in links] + summary.folded
    rows = []
    for name, links in groups[:MOST_ROWS] + [("All others", rest)] * bool(rest):
        text = LinkText.of(links)
        name += f" ({len(links):,} links)" * (len(links) > 1) + ", at the start" * text.is_changing
        rows.append([name, text.rate, text.delay, text.queue, text.limit, text.loss, text.features])
    header = ["Link", "Rate", "Delay", "Queue", "Limit (packets)", "Random loss", "Also"]
    return TextTable(header, rows, []).without_empty_columns()


def flow_table(plan: Plan) -> TextTable:
    groups: dict[str, list[FlowPlan]] = defaultdict(list)
    for flow in plan.flows:
        groups[group_of(flow.name)].append(flow)
    rows = [
        [
            name + f" ({len(flows):,} flows)" * (len(flows) > 1),
            flows[0].protocol,
            list_some(flow.sender.node for flow in flows),
            list_some(receiver.node for flow in flows for receiver in flow.receivers),
            _describe_content(flows[0].content or {}),
        ]
        for name, flows in groups.items()
    ]
    return TextTable(
        ["Flow", "Protocol", "From", "To", "Content"], rows, []
    ).without_empty_columns()


def _describe_content(content: dict[str, Any]) -> str:
    if "size" in content:
        return f"file of {content['size']:,} bytes"
    if "rates" in content:
        return "video at " + list_some(map(show_rate, content["rates"]))
    return str(content.get("kind", ""))
