"""How many packets a run could hold at once, in its queues and on its wires."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from mcc.scenario.plan import Direction, DrawnLimit, FlowPlan, Hop, Plan
from mcc.scenario.units import SECOND, Range
from mcc.vocabulary import Kind

LARGEST_TCP_WINDOW = 2**26  # bytes: the buffers that we give to ns-3's sockets


class Backlog(NamedTuple):
    packets: int
    key: str  # of the link that holds the most


class _Pipe(NamedTuple):
    """A link at its extremes, in bit/s, seconds and packets."""

    slowest: float
    fastest: float
    delay: float
    limit: float
    is_limit_for_each_flow: bool


@dataclass
class _Load:
    """What flows offer to a hop."""

    flows: int = 0
    bits: float = 0  # a second, from the flows that have a rate
    packets: float = 0
    windows: float = 0  # packets, from those that have a window
    smallest_bits: float = float("inf")


def find_backlog(plan: Plan) -> Backlog:
    """A session counts on its fullest path alone: its branches share their packets' memory."""
    seconds = plan.duration / SECOND
    pipes = {direction: _make_pipe(direction, seconds) for direction in plan.directions}
    loads: dict[Hop, _Load] = defaultdict(_Load)
    for flow in plan.flows:
        if flow.kind is Kind.TCP:
            _offer_windows(flow, pipes, loads)
            continue
        distinct = {tuple(pipes[hop.direction] for hop in path): path for path in flow.paths}
        fullest = max(distinct, key=lambda path: _count_alone(flow, path, seconds))
        _offer(flow, fullest, [loads[hop] for hop in distinct[fullest]])
    held = {
        (hop, cause): packets
        for hop, load in loads.items()
        for cause, packets in _hold(pipes[hop.direction], load, seconds).items()
    }
    hop, cause = max(held, key=held.__getitem__)
    return Backlog(round(sum(held.values())), f"{plan.links[hop.link].key}.{cause}")


def _make_pipe(direction: Direction, seconds: float) -> _Pipe:
    rate, delay, limit = direction.rate, direction.delay, direction.limit
    assert rate and delay and limit, "a scenario tells all of these"
    rates = list(rate) if isinstance(rate, Range) else [step for _, step in rate.steps]
    delays = list(delay) if isinstance(delay, Range) else [step for _, step in delay.steps]
    longest = min((max(delays) + direction.jitter) / SECOND, seconds)
    packets = limit.per_bps * (limit.rate or max(rates)) if isinstance(limit, DrawnLimit) else limit
    slowest = 0 if direction.trace else min(rates)
    return _Pipe(slowest, max(rates), longest, packets, direction.queue == "fq")


def _count_alone(flow: FlowPlan, path: tuple[_Pipe, ...], seconds: float) -> float:
    loads = [_Load() for _ in path]
    _offer(flow, path, loads)
    return sum(sum(_hold(*pair, seconds).values()) for pair in zip(path, loads, strict=True))


def _offer_windows(flow: FlowPlan, pipes: dict[Direction, _Pipe], loads: dict[Hop, _Load]) -> None:
    """Each connection's window gathers at the hop that has the least room for it."""
    size = flow.settings.packet_size
    sharers = Counter(hop for path in flow.paths for hop in path)
    room = {}
    for hop, connections in sharers.items():
        pipe, load = pipes[hop.direction], loads[hop]
        room[hop] = (pipe.fastest / connections, -pipe.delay, -pipe.limit)
        load.flows += connections
        load.smallest_bits = min(load.smallest_bits, 8 * size)
    for path in flow.paths:
        tightest = min(path, key=room.__getitem__)
        loads[tightest].windows += flow.settings.max_window or LARGEST_TCP_WINDOW / size


def _offer(flow: FlowPlan, path: tuple[_Pipe, ...], loads: list[_Load]) -> None:
    size, attributes = 8 * flow.settings.packet_size, flow.attributes
    tightest = min(path, key=lambda pipe: (pipe.fastest, -pipe.delay, -pipe.limit))
    if flow.kind is Kind.UNRESPONSIVE:
        rate = max((rate for _, rate in attributes.get("Rate", ())), default=0)
    else:  # even a protocol that waits for a loss does not keep far ahead of its path
        cap = attributes.get("MaxRate") or sum(attributes.get("Layers", ()))
        rate = min(cap, 2 * tightest.fastest)
    for pipe, load in zip(path, loads, strict=True):
        load.flows += 1
        load.bits += rate
        load.packets += rate / size
        load.smallest_bits = min(load.smallest_bits, size)
        rate = min(rate, pipe.fastest)


def _hold(pipe: _Pipe, load: _Load, seconds: float) -> dict[str, float]:
    """The packets on the wire and in the queue, under the key that allows them."""
    on_wire = min(
        pipe.fastest * pipe.delay / load.smallest_bits, load.packets * pipe.delay + load.windows
    )
    excess = load.packets * max(1 - pipe.slowest / load.bits, 0) if load.bits else 0
    limit = pipe.limit * (load.flows if pipe.is_limit_for_each_flow else 1)
    return {"delay": on_wire, "limit": min(limit, excess * seconds + load.windows)}
