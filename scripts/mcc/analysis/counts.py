"""What the simulator counted in one run, joined with the run's plan."""

from typing import Any

import numpy as np

from mcc.analysis.records import Indices, Periods, Records
from mcc.analysis.steps import Floats, Steps
from mcc.scenario.plan import FlowPlan, Plan
from mcc.scenario.units import SECOND, Schedule
from mcc.vocabulary import Kind


class FlowCounts:
    def __init__(self, plan: FlowPlan, counted: dict[str, Any]) -> None:
        self.name = plan.name
        self.kind = plan.kind
        self.sender = Records(counted["sender"])
        self.receivers = Records(counted["receivers"])
        longest = max(map(len, plan.paths))
        # One row a receiver. A shorter path repeats its last hop.
        self.paths: Indices = np.array(
            [path + path[-1:] * (longest - len(path)) for path in plan.paths]
        )
        # While both a receiver and the sender run.
        self.begins = np.maximum(self.receivers.starts, self.sender.starts)
        self.ends = np.minimum(self.receivers.stops, self.sender.stops)

    def count_drops(self, periods: Periods) -> Floats:
        """Undefined where some may have gone unseen."""
        is_blind = self.receivers.count("blind_spots", periods) > 0
        return np.where(is_blind, np.nan, self.receivers.count("dropped_packets", periods))

    def throughput(self, periods: Periods) -> Floats:
        return periods.kbps(self.receivers.count("received_bytes", periods))


class Counts:
    def __init__(self, plan: Plan, answer: dict[str, Any]) -> None:
        self.plan = plan
        self.windows = Periods.windows(plan)
        self.seconds = Periods.seconds(plan)
        self.network = Records(answer["network"])
        self.hops = Records(answer["hops"])
        self.flows = [FlowCounts(*pair) for pair in zip(plan.flows, answer["flows"], strict=True)]
        self.tcp_flows = [flow for flow in self.flows if flow.kind is Kind.TCP]
        self._link_rates = np.array(
            [rate or np.nan for rate in answer["link_rates"]], dtype=np.float64
        )

    def shares_a_hop_with_tcp(self, flow: FlowCounts, receivers: Indices) -> Floats:
        """1 or 0, for each of the receivers and each TCP flow."""
        shared = [np.isin(flow.paths[receivers], tcp.paths).any(axis=1) for tcp in self.tcp_flows]
        return np.array(shared, dtype=np.float64).reshape(-1, len(receivers)).T

    def free_kbps(self, hops: Indices, periods: Periods) -> Floats:
        """For each of the hops, what unresponsive traffic leaves of it."""
        rows = {hop: row for row, hop in enumerate(hops.tolist())}
        free = np.outer(self._link_rates[hops // 2], np.ones(len(periods.begins)))
        for hop, row in rows.items():
            if self._list_changes(hop):
                free[row] = periods.mean(self._rate_of(hop))
        for flow in self.flows:
            if not flow.kind.is_controlled:
                (offered,) = flow.sender.steps("rate")
                for hop in flow.paths[0].tolist():
                    offered = offered.capped(self._rate_of(hop))
                    if hop in rows:
                        free[rows[hop]] -= periods.mean(offered)
        return np.asarray(free.clip(0) / 1000)

    def _list_changes(self, hop: int) -> list[tuple[int, int]]:
        rate = self.plan.wires[hop // 2].link.rate
        return rate.steps[1:] if isinstance(rate, Schedule) else []

    def _rate_of(self, hop: int) -> Steps:
        times, rates = np.array([(0, self._link_rates[hop // 2]), *self._list_changes(hop)]).T
        return Steps(times / SECOND, rates)
