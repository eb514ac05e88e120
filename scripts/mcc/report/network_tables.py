"""A network's links and flows as text. Where many differ, it gives their range."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

from mcc.report.network_summary import Summary
from mcc.scenario.plan import FlowPlan, Link, Plan, group_of
from mcc.scenario.units import Range, show_rate, show_time
from mcc.text_table import TextTable

MOST_NAMES = 4
MOST_ROWS = 300


class LinkText(NamedTuple):
    rate: str
    delay: str
    queue: str
    limit: str
    loss: str
    is_changing: bool  # then the others hold at the start

    @classmethod
    def of(cls, links: list[Link]) -> "LinkText":
        pairs = dict.fromkeys((link.forward.direction, link.reverse.direction) for link in links)
        starts = [forward.at(0) for forward, _ in pairs]
        losses = [forward.at(0).loss or reverse.at(0).loss or 0 for forward, reverse in pairs]
        queues = (
            forward.queue.replace("ns3::", "").replace("QueueDisc", "").partition(" above ")[0]
            for forward, _ in pairs
        )
        limits = (forward.limit for forward, _ in pairs if isinstance(forward.limit, int))
        return cls(
            _show_range((start.rate for start in starts), show_rate),
            _show_range((start.delay for start in starts), show_time),
            list_some(queues),
            _show_range(limits, str),
            _show_range(losses, lambda loss: f"{100 * loss:g}%") * any(losses),
            any(way.times != [0] for pair in pairs for way in pair),
        )


def _show_range(values: Iterable[float | Range | None], show: Callable[[float], str]) -> str:
    known = [value for value in values if value is not None]
    bounds = [each for value in known for each in (value if isinstance(value, Range) else [value])]
    return " to ".join(dict.fromkeys(map(show, (min(bounds), max(bounds))))) if bounds else ""


def list_some(names: Iterable[str]) -> str:
    distinct = list(dict.fromkeys(names))
    more = len(distinct) - MOST_NAMES
    return ", ".join(distinct[:MOST_NAMES]) + f" and {more:,} more" * (more > 0)


def link_table(summary: Summary) -> TextTable:
    groups = [(f"{a.name} \u2013 {b.name}", links) for (a, b), links in summary.edges.items()]
    rest = [link for _, links in groups[MOST_ROWS:] for link in links] + summary.folded
    rows = []
    for name, links in groups[:MOST_ROWS] + [("All others", rest)] * bool(rest):
        text = LinkText.of(links)
        name += f" ({len(links):,} links)" * (len(links) > 1) + ", at the start" * text.is_changing
        rows.append([name, text.rate, text.delay, text.queue, text.limit, text.loss])
    header = ["Link", "Rate", "Delay", "Queue", "Limit (packets)", "Random loss"]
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
        ]
        for name, flows in groups.items()
    ]
    return TextTable(["Flow", "Protocol", "From", "To"], rows, [])
