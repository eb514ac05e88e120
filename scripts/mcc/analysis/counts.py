"""What the simulator counted in one run."""

import math
from typing import Any, NamedTuple

import numpy as np

from mcc.analysis.steps import Floats, Steps
from mcc.scenario.plan import FlowPlan, Plan
from mcc.scenario.units import SECOND
from mcc.vocabulary import Kind


class Periods(NamedTuple):
    """The spans in which things were counted: a run's windows, or each of its whole seconds."""

    key: str
    begins: Floats
    ends: Floats

    @classmethod
    def windows(cls, plan: Plan) -> "Periods":
        begins, ends = np.array(list(plan.windows.values())).T / SECOND
        return cls("windows", begins, ends)

    @classmethod
    def seconds(cls, plan: Plan) -> "Periods":
        begins = np.arange(plan.duration // SECOND, dtype=np.float64)
        return cls("seconds", begins, begins + 1)

    def kbps(self, wire_bytes: Floats) -> Floats:
        return wire_bytes * 8 / 1000 / (self.ends - self.begins)

    def mean(self, steps: Steps) -> Floats:
        return steps.means(self.begins, self.ends)

    def overlap(self, begin: float, end: float) -> Floats:
        """The share of each span that lies between two times."""
        length = np.minimum(self.ends, end) - np.maximum(self.begins, begin)
        return np.asarray(length.clip(0) / (self.ends - self.begins))


class Record:
    """The counts of one sender, receiver or hop. Times are seconds."""

    def __init__(self, record: dict[str, Any]) -> None:
        self._record = record
        self.start: float = record.get("start", 0) / SECOND
        self.stop: float = record.get("stop", math.inf) / SECOND
        times, rates, levels = np.array(record["rates"], dtype=np.float64).reshape(-1, 3).T
        self.rate = Steps(times / SECOND, rates)
        self.level = Steps(times / SECOND, levels)

    def count(self, counter: str, periods: Periods) -> Floats:
        counted = self._record[periods.key].get(counter, [])[: len(periods.begins)]
        counts = np.zeros(len(periods.begins))
        counts[: len(counted)] = counted
        return counts


class Receiver(NamedTuple):
    record: Record
    sender: Record
    kind: Kind
    path: list[int]

    @property
    def rate(self) -> Steps:
        """The subscribed rate, or else the sender's."""
        return self.record.rate if self.kind is Kind.LAYERED else self.sender.rate

    @property
    def active(self) -> tuple[float, float]:
        """While both it and its sender run."""
        return max(self.record.start, self.sender.start), min(self.record.stop, self.sender.stop)


class FlowCounts(NamedTuple):
    plan: FlowPlan
    sender: Record
    receivers: list[Receiver]


class Counts:
    def __init__(self, plan: Plan, answer: dict[str, Any]) -> None:
        self.plan = plan
        self.network = Record(answer["network"])
        self.hops = [Record(hop) for hop in answer["hops"]]
        self.flows = []
        for flow, counted in zip(plan.flows, answer["flows"], strict=True):
            sender = Record(counted["sender"])
            ends = zip(counted["receivers"], flow.paths, strict=True)
            receivers = [Receiver(Record(record), sender, flow.kind, path) for record, path in ends]
            self.flows.append(FlowCounts(flow, sender, receivers))

    def tcp_rivals(self, receiver: Receiver) -> tuple[list[Receiver], list[Receiver]]:
        """The ends of the TCP flows that share a hop with its path, and those of all."""
        ends = [flow.receivers[0] for flow in self.flows if flow.plan.kind is Kind.TCP]
        return [end for end in ends if set(end.path) & set(receiver.path)], ends

    def free_kbps(self, periods: Periods) -> list[Floats]:
        """For each hop, what unresponsive traffic leaves of it."""
        rates = [Steps(*(np.array(hop.rate.steps) / [SECOND, 1]).T) for hop in self.plan.hops]
        free = [periods.mean(rate) for rate in rates]
        for flow in self.flows:
            if not flow.plan.kind.is_controlled:
                offered = flow.sender.rate
                for hop in flow.plan.paths[0]:
                    offered = offered.capped(rates[hop])
                    free[hop] -= periods.mean(offered)
        return [rate.clip(0) / 1000 for rate in free]
