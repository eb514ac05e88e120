"""What the simulator counted in one run, joined with the run's plan."""

from collections.abc import Callable
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from mcc.analysis.capacity import Capacity
from mcc.analysis.records import Flags, Indices, Periods, Records
from mcc.analysis.steps import Floats
from mcc.scenario.plan import Plan
from mcc.vocabulary import Kind


class Flow(NamedTuple):
    name: str
    kind: Kind
    rows: slice  # its receivers among all
    sample: slice  # its sampled receivers among all those


class Counts:
    """The receivers of all flows form one table, so that many flows cost little more than one.

    A receiver is a member while both it and its sender run.
    """

    def __init__(self, plan: Plan, answer: dict[str, Any]) -> None:
        self.plan = plan
        self.windows = Periods.windows(plan)
        self.seconds = Periods.seconds(plan)
        self.network = Records(answer["network"])
        self.hops = Records(answer["hops"])
        self.senders = Records(*(flow["sender"] for flow in answer["flows"]))
        self.receivers = Records(*(flow["receivers"] for flow in answer["flows"]))
        self._first_rates = answer.get("first_rates", [])  # a program's are in its plan

        offsets = self.receivers.offsets
        sampled = np.searchsorted(self.receivers.sample, offsets).tolist()
        self.flows = [
            Flow(flow.name, flow.kind, slice(*rows), slice(*sample))
            for flow, rows, sample in zip(
                plan.flows, pairwise(offsets), pairwise(sampled), strict=True
            )
        ]
        self.flow_of: Indices = np.repeat(np.arange(len(self.flows)), np.diff(offsets))
        self.begins = np.maximum(self.receivers.starts, self.senders.starts[self.flow_of])
        self.ends = np.minimum(self.receivers.stops, self.senders.stops[self.flow_of])
        self.memberships = self.windows.within(self.begins, self.ends)

    @cached_property
    def paths(self) -> Indices:
        """The hops' numbers, with one row a receiver. A shorter path repeats its last hop."""
        paths = [[hop.number for hop in path] for flow in self.plan.flows for path in flow.paths]
        longest = max(map(len, paths))
        return np.array([path + path[-1:] * (longest - len(path)) for path in paths])

    @cached_property
    def packet_sizes(self) -> Floats:
        """A column, with one row a receiver."""
        sizes = [flow.settings.packet_size for flow in self.plan.flows]
        return np.array(sizes, float)[self.flow_of, None]

    @cached_property
    def capacity(self) -> Capacity:
        cross_traffic = [
            (flow.paths[0], self.senders.steps("rate", index))
            for index, flow in enumerate(self.plan.flows)
            if not flow.kind.is_controlled
        ]
        return Capacity(self.plan.hops, self._first_rates, cross_traffic)

    def where(self, is_wanted: Callable[[Kind], bool]) -> Flags:
        """For each receiver, whether its flow is of such a kind."""
        return np.array([is_wanted(flow.kind) for flow in self.flows])[self.flow_of]

    def rows_in(self, periods: Periods) -> Indices:
        """The receivers that were counted in such periods."""
        return np.arange(len(self.begins)) if periods.are_windows else self.receivers.sample

    def by_flow(self, combine: np.ufunc, values: Floats | Flags, periods: Periods) -> Floats:
        """Turns one row a receiver into one row a flow."""
        firsts = [(flow.rows if periods.are_windows else flow.sample).start for flow in self.flows]
        return np.asarray(combine.reduceat(values, firsts))

    def presence(self, periods: Periods) -> Floats:
        rows = self.rows_in(periods)
        parts = periods.within(self.begins[rows], self.ends[rows])
        return np.asarray(np.nan_to_num(parts.lengths) / periods.lengths)

    def count_drops(self, periods: Periods) -> Floats:
        """Undefined where some may have gone unseen."""
        is_blind = self.receivers.count("blind_spots", periods) > 0
        return np.where(is_blind, np.nan, self.receivers.count("dropped_packets", periods))

    def throughput(self, periods: Periods) -> Floats:
        return periods.kbps(self.receivers.count("received_bytes", periods))

    def present_kbps(self, periods: Periods) -> Floats:
        """Throughput as a member. A second counts only if the receiver is one throughout."""
        if periods.are_windows:
            return self.memberships.kbps(self.receivers.reception("member_bytes"))
        return np.where(self.presence(periods) == 1, self.throughput(periods), np.nan)

    def late_kbps(self) -> Floats:
        """Throughput in the second half of a receiver's time as a member of each window."""
        return 2 * self.memberships.kbps(self.receivers.reception("second_half_bytes"))
