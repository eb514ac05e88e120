"""How many packets a run could hold at once, in its queues and on its wires."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any, NamedTuple

from mcc.scenario.plan import Plan
from mcc.scenario.units import SECOND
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
    seconds = plan.setup.duration / SECOND
    kinds = [_read_link(link, seconds) for link in plan.run["links"]]
    pipes = [kinds[number] for *_, number in plan.run["wires"]]
    loads: dict[int, _Load] = defaultdict(_Load)
    for flow, described in zip(plan.flows, plan.run["flows"], strict=True):
        attributes = described["attributes"]
        distinct = {tuple(pipes[hop // 2] for hop in path): path for path in flow.paths}
        fullest = max(
            distinct,
            key=lambda path: _count_alone(flow.kind, attributes, path, seconds),
        )
        _offer(flow.kind, attributes, fullest, [loads[hop] for hop in distinct[fullest]])
    held = {
        (hop, cause): packets
        for hop, load in loads.items()
        for cause, packets in _hold(pipes[hop // 2], load, seconds).items()
    }
    hop, cause = max(held, key=held.__getitem__)
    return Backlog(round(sum(held.values())), f"topology.{plan.wires[hop // 2].key}.{cause}")


def _read_link(link: dict[str, Any], seconds: float) -> _Pipe:
    rates = [
        rate
        for state in link["states"]
        for rate in (state["rate"] if isinstance(state["rate"], tuple) else [state["rate"]])
    ]
    delay = min(max(state["delay"] for state in link["states"]) / SECOND, seconds)
    limit = link["limit"]
    limit = limit["per_bps"] * max(rates) if isinstance(limit, dict) else limit
    return _Pipe(min(rates), max(rates), delay, limit, link["queue"] == "fq")


def _count_alone(
    kind: Kind, attributes: dict[str, Any], path: tuple[_Pipe, ...], seconds: float
) -> float:
    loads = [_Load() for _ in path]
    _offer(kind, attributes, path, loads)
    return sum(sum(_hold(*pair, seconds).values()) for pair in zip(path, loads, strict=True))


def _offer(
    kind: Kind, attributes: dict[str, Any], path: tuple[_Pipe, ...], loads: list[_Load]
) -> None:
    size = 8 * attributes["PacketSize"]
    tightest = min(path, key=lambda pipe: (pipe.fastest, -pipe.delay, -pipe.limit))
    if kind is Kind.TCP:
        window = attributes.get("MaxWindow", 8 * LARGEST_TCP_WINDOW / size)
        loads[path.index(tightest)].windows += window
        rate = 0.0
    elif kind is Kind.UNRESPONSIVE:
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
