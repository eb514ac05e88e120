"""What the simulator counted in one run, joined with the run's plan."""

from collections.abc import Callable
from functools import cached_property, reduce
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from mcc.analysis.arrays import ratio
from mcc.analysis.capacity import Capacity
from mcc.analysis.deliveries import Deliveries
from mcc.analysis.hops import DRAWS, DrawnHops
from mcc.analysis.periods import Flags, Indices, Periods
from mcc.analysis.records import Records
from mcc.analysis.routes import Leg, Routes, split_by_path
from mcc.analysis.steps import Floats
from mcc.analysis.visits import Visits
from mcc.errors import RunError
from mcc.scenario.plan import Plan
from mcc.vocabulary import ALL, Kind

TRICKLE = 2  # packets a second
TINY_SHARE = 0.1
MULTICAST_SHARE = "multicast_share"
MOST_OFF_GROUP = 0.1


class Flow(NamedTuple):
    name: str
    kind: Kind
    rows: slice  # its receivers among all
    sample: slice  # its sampled receivers among all those

    @property
    def streams(self) -> int:
        """A session is one, and a unicast flow has one for each receiver."""
        return 1 if self.kind.is_multicast else self.rows.stop - self.rows.start


class Counts:
    """The receivers of all flows form one table, so that many flows cost little more than one.

    A receiver is a member while both it and its sender run.
    """

    def __init__(self, plan: Plan, answer: dict[str, Any]) -> None:
        self.plan = plan
        self.windows = Periods.windows(plan)
        self.whole_run = list(plan.windows).index(ALL)  # its place among the windows
        self.seconds = Periods.seconds(plan)
        counters = answer["counters"]
        names = counters | {"metric": counters["metric"] + _list_declared(plan, answer)}
        self.network = Records(names, answer["network"])
        self.hops = Records(names, answer["hops"])
        self.senders = Records(names, *(flow["sender"] for flow in answer["flows"]))
        self.receivers = Records(names, *(flow["receivers"] for flow in answer["flows"]))
        self._draws = {key: answer[key] for key in DRAWS if key in answer}
        self.emulation: dict[str, Any] | None = answer.get("emulation")

        offsets = self.receivers.offsets
        sampled = np.searchsorted(self.receivers.sample, offsets).tolist()
        self.flows = [
            Flow(flow.name, flow.kind, slice(*rows), slice(*sample))
            for flow, rows, sample in zip(
                plan.flows, pairwise(offsets), pairwise(sampled), strict=True
            )
        ]
        self.flow_of: Indices = np.repeat(np.arange(len(self.flows)), np.diff(offsets))
        self.is_controlled = np.array([flow.kind.is_controlled for flow in self.flows])
        self.seeks_share = np.array([flow.seeks_share for flow in plan.flows])
        self.deliveries = Deliveries(answer["flows"], self.flow_of)

        own, senders = self.receivers.visits, self.senders.visits  # a sender has just one
        flows = self.flow_of[own.owner]
        self.visits = Visits(
            own.owner,
            np.maximum(own.begins, senders.begins[flows]),
            np.minimum(own.ends, senders.ends[flows]),
        )
        self.parts = self.visits.within(self.windows)  # with a row a visit
        # With a row a receiver. A membership lasts from the first part to the last, gaps included.
        self.visit_counts = self.visits.add_up(np.sign(self.parts.lengths))
        self.member_seconds = self.visits.add_up(self.parts.lengths)
        self.memberships = Periods(
            True,
            self.visits.by_owner(np.fmin, self.parts.begins),
            self.visits.by_owner(np.fmax, self.parts.ends),
        )

    @cached_property
    def routes(self) -> Routes:
        return Routes(self.plan)

    @cached_property
    def drawn(self) -> DrawnHops:
        return DrawnHops(self.plan, self._draws)

    @cached_property
    def is_unicast(self) -> Flags:
        return self.where(lambda kind: not kind.is_multicast)

    @cached_property
    def is_opaque(self) -> Flags:
        """Whether a receiver is somebody else's program, which tells nothing of its state."""
        flags = np.zeros(len(self.flow_of), bool)
        for flow, planned in zip(self.flows, self.plan.flows, strict=True):
            for end in planned.real_ends:
                if end.receiver is not None:
                    flags[flow.rows.start + end.receiver] = not end.is_ours
        return flags

    @cached_property
    def has_opaque_sender(self) -> Flags:
        """The same, for each flow."""
        return np.array(
            [
                any(end.receiver is None and not end.is_ours for end in flow.real_ends)
                for flow in self.plan.flows
            ]
        )

    @cached_property
    def stream_of(self) -> Indices:
        """For each receiver, the first that gets the very same packets: TCP's get their own."""
        firsts = np.array([flow.rows.start for flow in self.flows])[self.flow_of]
        return np.where(self.where(lambda kind: kind.is_multicast), firsts, np.arange(len(firsts)))

    @cached_property
    def is_cut_short(self) -> Flags:
        """Whether a receiver leaves in a window because it has its file.

        Nobody knew then when the second half of its visit began, so all of it must stand in.
        """
        done = self.deliveries.completed_at
        return np.asarray((self.windows.begins < done) & (done < self.windows.ends))

    @cached_property
    def is_off_group(self) -> Flags:
        """Whether a receiver is so for more than a moment of a window."""
        return self.off_group(self.windows) > MOST_OFF_GROUP

    @cached_property
    def packet_sizes(self) -> Floats:
        """A column, with one row a receiver."""
        sizes = [flow.settings.packet_size for flow in self.plan.flows]
        return np.array(sizes, float)[self.flow_of, None]

    @cached_property
    def capacity(self) -> Capacity:
        cross_traffic = [
            (*part, flow.settings.packet_size)
            for index, flow in enumerate(self.plan.flows)
            if not flow.kind.is_controlled
            for part in split_by_path(flow, self.senders.steps("rate", index))
        ]
        return Capacity(self.drawn, cross_traffic)

    def free_kbps(self, rows: Indices, periods: Periods) -> Floats:
        """On the tightest link of the path that is in use, for each of those receivers."""

        def find(leg: Leg, part: Periods) -> Floats:
            free = (
                self.capacity.free_kbps(hops, part) * self.yields(hops, rows)
                for hops in leg.paths[rows].T
            )
            return np.asarray(reduce(np.minimum, free))

        return self.routes.mean(periods, find)

    def yields(self, hops: Indices, rows: Indices | slice) -> Floats:
        """A column, by which to multiply what is free on a hop of each of those receivers."""
        sizes = self.packet_sizes[rows, 0]
        yields = self.drawn.find_yields(hops, self.is_unicast[rows], sizes)
        if (is_apart := self.is_off_group[rows].max(axis=1)).any():
            # Wi-Fi carries unicast faster, so it has no one capacity for a receiver that gets both.
            differs = yields != self.drawn.find_yields(hops, is_apart, sizes)
            yields = np.where(is_apart & differs, np.nan, yields)
        return yields[:, None]

    @cached_property
    def free_while_present(self) -> Floats:
        """In kb/s, on the tightest link of each receiver's path."""
        return self.visits.mean(self.free_kbps(self.visits.owner, self.parts), self.parts)

    @cached_property
    def flow_seconds(self) -> Floats:
        """For each flow and window, the time in which it has any member."""
        return self.visits.merge(self.flow_of).seconds_in(self.windows)

    @cached_property
    def flows_kbps_each_second(self) -> Floats:
        """The mean of the sampled receivers that are there and in reach throughout a second."""
        return self.mean_by_flow(self.reachable_kbps(self.seconds), np.ones(1), self.seconds)

    def where(self, is_wanted: Callable[[Kind], bool]) -> Flags:
        """For each receiver, whether its flow is of such a kind."""
        return np.array([is_wanted(flow.kind) for flow in self.flows])[self.flow_of]

    def if_told(self, values: Floats, periods: Periods) -> Floats:
        """For what only a receiver's protocol knows."""
        return np.where(self.is_opaque[self.rows_in(periods), None], np.nan, values)

    def rows_in(self, periods: Periods) -> Indices:
        """The receivers that were counted in such periods."""
        return np.arange(len(self.flow_of)) if periods.are_windows else self.receivers.sample

    def by_flow(self, combine: np.ufunc, values: Floats | Flags, periods: Periods) -> Floats:
        """Turns one row a receiver into one row a flow."""
        firsts = [(flow.rows if periods.are_windows else flow.sample).start for flow in self.flows]
        return np.asarray(combine.reduceat(values, firsts))

    def mean_by_flow(self, values: Floats, weights: Floats, periods: Periods) -> Floats:
        weights = np.where(np.isnan(values), 0, weights)
        total = self.by_flow(np.add, np.nan_to_num(values) * weights, periods)
        return ratio(total, self.by_flow(np.add, weights, periods))

    def presence(self, periods: Periods) -> Floats:
        visits = self.visits if periods.are_windows else self._sampled_visits
        return visits.seconds_in(periods) / periods.lengths

    def count_drops(self, periods: Periods) -> Floats:
        """Undefined where some may have gone unseen."""
        is_blind = self.receivers.count("blind_spots", periods) > 0
        return np.where(is_blind, np.nan, self.receivers.count("dropped_packets", periods))

    def of_web(self, what: str, periods: Periods) -> Floats:
        """Each receiver's transfers that have `begun` or `ended`, or the latter's `seconds`."""
        if not any(flow.settings.is_web for flow in self.plan.flows):
            return np.zeros((len(self.rows_in(periods)), len(periods.begins)))
        return np.nan_to_num(self.receivers.metric(f"web_{what}", periods))

    def off_group(self, periods: Periods) -> Floats:
        """The share of a receiver's time in which its session serves it by unicast, or not at all.

        It is NaN unless its protocol tells, by declaring the metric `multicast_share`.
        """
        if all(metric.name != MULTICAST_SHARE for metric in self.plan.own_metrics):
            return np.full((len(self.rows_in(periods)), len(periods.begins)), np.nan)
        return 1 - self.receivers.metric(MULTICAST_SHARE, periods)

    def throughput(self, periods: Periods) -> Floats:
        return periods.kbps(self.receivers.count("received_bytes", periods))

    def present_kbps(self, periods: Periods) -> Floats:
        """Throughput as a member. A second counts only if the receiver is one throughout."""
        if periods.are_windows:
            return self.kbps_while_present("member_bytes")
        return np.where(self.presence(periods) == 1, self.throughput(periods), np.nan)

    def uptime(self, periods: Periods) -> Floats:
        """The share of the time in which no link of a receiver's path is down, either way."""
        return self.routes.uptime(self.rows_in(periods), periods)

    def reachable_kbps(self, periods: Periods) -> Floats:
        """As `present_kbps`, if no failure cuts the receiver off in that period."""
        return np.where(self.uptime(periods) == 1, self.present_kbps(periods), np.nan)

    def kbps_while_present(self, reception: str) -> Floats:
        return ratio(self.receivers.reception(reception) * 8 / 1000, self.member_seconds)

    def late_kbps(self) -> Floats:
        """Throughput in the second half of each of a receiver's visits to each window."""
        late = 2 * self.kbps_while_present("second_half_bytes")
        return np.where(self.is_cut_short, self.present_kbps(self.windows), late)

    def is_next_to_nothing(self, kbps: Floats, due_kbps: Floats) -> Flags:
        """A trickle, where the path is not so slow or so crowded that it allows no more."""
        is_trickle = kbps * 1000 / 8 < TRICKLE * self.packet_sizes
        return np.asarray(is_trickle & (kbps < TINY_SHARE * due_kbps))

    @cached_property
    def _sampled_visits(self) -> Visits:
        return self.visits.of(self.receivers.sample)


def _list_declared(plan: Plan, answer: dict[str, Any]) -> list[str]:
    """A counter that only some runs declare would lack its zeros in the others."""
    for flow, counted in zip(plan.flows, answer["flows"], strict=True):
        planned = {metric.name for metric in flow.own_metrics}
        for name in (each["name"] for each in counted["metrics"] if each["name"] not in planned):
            raise RunError(
                f"flow {flow.name}: {flow.protocol} declares the metric {name} only while it "
                "runs; make it a member of the sender or the receiver"
            )
    return [metric.name for metric in plan.own_metrics]
