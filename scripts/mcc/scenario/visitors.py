"""Receivers that leave and come back: a flow's key `visits`."""

from itertools import pairwise

from mcc.errors import InputError
from mcc.scenario.plan import End
from mcc.scenario.units import TimeRange, show_time
from mcc.scenario.values import Span
from mcc.simulator import Protocol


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
        if returns and not protocol.can_return:
            raise InputError(
                f"a receiver of {protocol.name} cannot come back; on_off pauses a flow"
            )
        end = None if leave is None else TimeRange(leave, leave)
        times.append((TimeRange(join, join), end, tuple(returns)))
    return [End(node, *times[place % len(times)]) for place, node in enumerate(nodes)]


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
