"""Receivers that leave and come back: a flow's keys `visits` and `churn`."""

from itertools import pairwise
from typing import Any

from mcc.errors import InputError
from mcc.scenario.plan import End
from mcc.scenario.schema import Churn, Flow
from mcc.scenario.units import TimeRange, show_time
from mcc.scenario.values import Span
from mcc.simulator import Protocol

USUAL_SHAPE = 1.5


def place_visitors(
    nodes: list[str], lists: list[list[Span]], protocol: Protocol, duration: int
) -> list[End]:
    """`lists` has the visits of each receiver, or those that all of them make."""
    if len(lists) not in (1, len(nodes)):
        raise InputError(f"has {len(lists)} lists of visits for {len(nodes)} receivers")
    times = []
    for visits in lists:
        _check(visits, duration)
        (join, leave), *returns = visits
        if returns:
            _check_return(protocol)
        end = None if leave is None else TimeRange(leave, leave)
        times.append((TimeRange(join, join), end, tuple(returns)))
    return [End(node, *times[place % len(times)]) for place, node in enumerate(nodes)]


def resolve_churn(churn: Churn, protocol: Protocol, duration: int) -> dict[str, Any]:
    """In the simulator's words, which draws the visits."""
    _check_return(protocol)
    return dict(churn) | {"shape": churn.shape or USUAL_SHAPE, "until": duration}


def count_visits(flow: Flow, duration: int) -> float:
    """Of one receiver: the most that are listed, or about as many as churn draws."""
    if not (churn := flow.churn):
        return max(map(len, flow.visits or [[]]))
    first = min((times.earliest for times in _list(flow.join or flow.start)), default=0)
    last = max((times.latest for times in _list(flow.leave)), default=duration)
    span = max(min(last, duration) - first, 1)

    def mean_within_span(mean: int) -> float:
        """A heavy tail owes much of its mean to lengths that no run holds."""
        if churn.distribution != "pareto":
            return mean
        shape = churn.shape or USUAL_SHAPE
        least = mean * (shape - 1) / shape
        return float(mean * (1 - min(least / span, 1) ** (shape - 1) / shape))

    return 1 + span / (mean_within_span(churn.stay) + mean_within_span(churn.away))


def _list(times: TimeRange | list[TimeRange] | None) -> list[TimeRange]:
    return times if isinstance(times, list) else [times] if times else []


def _check_return(protocol: Protocol) -> None:
    if not protocol.can_return:
        raise InputError(f"a receiver of {protocol.name} cannot come back; on_off pauses a flow")


def _check(visits: list[Span], duration: int) -> None:
    for begin, end in visits:
        visit = f"the visit at {show_time(begin)}"
        if begin >= duration:
            raise InputError(f"{visit} is not before the run ends, at {show_time(duration)}")
        if end is not None and end <= begin:
            raise InputError(f"{visit} must end after it begins")
    for (_, end), (begin, _) in pairwise(visits):
        if end is None or begin < end:
            raise InputError(f"the visit at {show_time(begin)} begins before the last has ended")
