"""What is too large to run, found from a scenario's numbers before anything is simulated."""

from typing import NamedTuple

from mcc.errors import InputError
from mcc.scenario.backlog import find_backlog
from mcc.scenario.content_schema import File
from mcc.scenario.plan import Plan
from mcc.scenario.schema import Flow, Setup
from mcc.scenario.topology_schema import Dumbbell, Graph, Topology
from mcc.scenario.units import SECOND, show_time
from mcc.scenario.visitors import count_visits
from mcc.vocabulary import MOST_CURVES

MOST_NODES = 250_000
MOST_RECEIVERS = 200_000
MOST_VISITS = 1_000_000
MOST_TRANSFERS = 5_000_000
MOST_RUNS = 100_000
MOST_RECORDED_SECONDS = 5_000_000
MOST_MEASUREMENTS = 3_000_000
MOST_PACKETS = 5_000_000
MOST_TRACKED_SYMBOLS = 20_000_000_000  # each takes a bit or two


class Size(NamedTuple):
    """What one variant adds to the tables."""

    measurements: int  # of a receiver or a node's links, in a window
    series_seconds: int


def check_variant(setup: Setup, serves_many: dict[str, bool]) -> Size:
    groups = [
        (flow.count, _count_receivers(flow, setup.topology) if serves_many[name] else 1)
        for name, flow in setup.flows.items()
    ]
    flows = sum(count for count, _ in groups)
    receivers = sum(count * each for count, each in groups)
    nodes = setup.topology.count_nodes(flows, receivers)
    _refuse(nodes, MOST_NODES, "the network would have {} nodes", "topology")
    _refuse(receivers, MOST_RECEIVERS, "there would be {} receivers", "flows")
    visits = sum(
        count * each * count_visits(flow, setup.duration)
        for (count, each), flow in zip(groups, setup.flows.values(), strict=True)
    )
    _refuse(round(visits), MOST_VISITS, "the receivers would make up to {} visits", "flows")

    transfers = sum(
        count * each * flow.web.arrivals * setup.duration / SECOND
        for (count, each), flow in zip(groups, setup.flows.values(), strict=True)
        if flow.web
    )
    _refuse(round(transfers), MOST_TRANSFERS, "there would be about {} web transfers", "flows")

    tracked = sum(
        count * each * flow.content.size // (flow.packet_size or setup.packet_size)
        for (count, each), flow in zip(groups, setup.flows.values(), strict=True)
        if isinstance(flow.content, File) and flow.content.fec != "raptorq"
    )
    what = 'without fec = "raptorq", the receivers would have to keep track of {} symbols'
    _refuse(tracked, MOST_TRACKED_SYMBOLS, what, "flows")

    seconds = setup.duration // SECOND
    ends = sum(count * (1 + min(each, setup.series_receivers)) for count, each in groups)
    what = (
        f"{ends:,} senders and sampled receivers over "
        f"{show_time(setup.duration)} make {{}} seconds of time series"
    )
    _refuse(ends * seconds, MOST_RECORDED_SECONDS, what, "duration")
    curves = sum(count * (1 + min(each, MOST_CURVES) * (each > 1)) for count, each in groups)
    return Size((1 + len(setup.windows)) * (receivers + nodes), curves * seconds)


def check_experiment(sizes: list[Size]) -> None:
    measurements, series_seconds = map(sum, zip(*sizes, strict=True))
    what = "its variants and windows make {} measurements of receivers and nodes"
    _refuse(measurements, MOST_MEASUREMENTS, what)
    _refuse(series_seconds, MOST_RECORDED_SECONDS, "its variants make {} seconds of time series")


def check_backlog(plan: Plan) -> None:
    packets, key = find_backlog(plan)
    what = "the flows could put {} packets at once into queues and onto wires, most of them here"
    _refuse(packets, MOST_PACKETS, what, key)


def check_runs(count: int) -> None:
    _refuse(count, MOST_RUNS, "its variants and seeds make {} runs", "--seeds")


def _refuse(size: int, limit: int, what: str, key: str = "") -> None:
    if size > limit:
        raise InputError(f"{what.format(f'{size:,}')}; the limit is {limit:,}", key)


def _count_receivers(flow: Flow, topology: Topology) -> int:
    if listed := flow.leaves or flow.targets:
        return len(listed)
    if flow.leaf is not None or isinstance(topology, Dumbbell | Graph):
        return flow.receivers or 1
    return topology.count_leaves()
