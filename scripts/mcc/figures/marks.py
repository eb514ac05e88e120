"""Where the numbers that a paper prints belong in a figure."""

import math
from typing import NamedTuple

from mcc.experiment.outline import FlowOutline, Outline
from mcc.scenario.statements import Published
from mcc.scenario.units import SECOND

# A running mean ends at the mean of the whole run.
_ENDS_AT = {"running_tcp_ratio": "tcp_ratio", "running_kbps": "throughput_kbps"}


class Mark(NamedTuple):
    """A printed value over a span of the x axis. A printed time has no value."""

    begin: float
    end: float
    value: float = math.nan
    relation: str = "~"


def _select(rows: list[Published], outline: Outline, flow: str) -> list[Published]:
    """`flow` is one flow, all that a `count` makes, or all together."""
    own = {flow, *(each.name for each in outline.flows_named([flow]))}
    return [
        part
        for row in rows
        if row.over is None and outline.variant.answers_to(row.variants)
        if own & {*row.flows, *(each.name for each in outline.flows_named(row.flows))}
        for part in row.split_by_window()
    ]


def mark_point(
    rows: list[Published], outline: Outline, flow: str, metric: str, window: str, x: float
) -> list[Mark]:
    return [
        Mark(x, x, row.value, row.relation)
        for row in _select(rows, outline, flow)
        if (row.our_metric, row.window) == (metric, window) and not row.reads_curve
    ]


def mark_over_time(
    rows: list[Published], outline: Outline, flow: str, receiver: int | None, metric: str
) -> list[Mark]:
    marks = []
    for row in _select(rows, outline, flow):
        begin, end = (time / SECOND for time in outline.windows[row.window])
        if row.receivers and receiver not in row.receivers:
            continue
        if row.our_metric == metric and row.is_curve_time:
            marks.append(Mark(begin + row.value, begin + row.value))
        elif row.our_metric == metric:
            marks.append(Mark(begin, end, row.value, row.relation))
        elif row.our_metric == _ENDS_AT.get(metric) and begin == 0 and not row.reads_curve:
            marks.append(Mark(end, end, row.value, row.relation))
        elif (row.our_metric, metric) == ("convergence_s", "throughput_kbps"):
            time = max(begin, _find_join(outline.flows_named([flow])[0], receiver)) + row.value
            marks.append(Mark(time, time))
    return marks


def _find_join(flow: FlowOutline, receiver: int | None) -> float:
    """The mean of the times at which the receivers may first be present."""
    joins = flow.joins if receiver is None else [flow.joins[receiver]]
    start = sum(flow.start or ()) / 2
    return sum(max(start, sum(join or ()) / 2) for join in joins) / len(joins) / SECOND
