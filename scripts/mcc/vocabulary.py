"""The names that scenarios, results and figures share."""

from enum import StrEnum
from typing import NamedTuple

ALL = "all"  # the window of the whole run, and the flow that sums up the others


MOST_CURVES = 16  # receivers of a flow that have time series of their own
MOST_COPIES = 3  # flows of one `count` that are shown one by one
LARGE_GROUP = 9  # from this many receivers up, figures show how they are spread


class Kind(StrEnum):
    """All that Python knows of a protocol."""

    LAYERED = "layered"
    SINGLE_RATE = "single-rate"
    TCP = "tcp"
    UNRESPONSIVE = "unresponsive"

    @property
    def is_multicast(self) -> bool:
        return self in (Kind.LAYERED, Kind.SINGLE_RATE)

    @property
    def is_controlled(self) -> bool:
        return self is not Kind.UNRESPONSIVE


CONTROLLED = frozenset(kind for kind in Kind if kind.is_controlled)
MULTICAST = frozenset(kind for kind in Kind if kind.is_multicast)
SINGLE_RATE = frozenset([Kind.SINGLE_RATE])


class Metric(NamedTuple):
    label: str
    kinds: frozenset[Kind] = frozenset(Kind)  # of the flows that have it
    has_series: bool = False
    has_windows: bool = True


METRICS = {
    "throughput_kbps": Metric("Throughput (kb/s)", has_series=True),
    "loss_ratio": Metric("Loss ratio", has_series=True),
    "level": Metric("Level (layers)", frozenset([Kind.LAYERED]), has_series=True),
    "convergence_s": Metric("Convergence (s)", MULTICAST),
    "efficiency": Metric("Efficiency", CONTROLLED),
    "presence": Metric("Presence", has_series=True),
    "present_kbps": Metric("While present (kb/s)", has_series=True),
    "present_efficiency": Metric("Efficiency while present", CONTROLLED),
    "tcp_ratio": Metric("TCP ratio F", MULTICAST),
    "jain_index": Metric("Jain index"),
    "min_max_ratio": Metric("Min/max ratio"),
    "receiver_fairness": Metric("Receiver fairness", MULTICAST),
    "rate_cov": Metric("Rate variation (CoV)"),
    "delay_ms": Metric("One-way delay (ms)", has_series=True),
    "delay_p95_ms": Metric("95th percentile of delay (ms)"),
    "feedback_kbps": Metric("Feedback (kb/s)", CONTROLLED),
    "feedback_ratio": Metric("Feedback over one TCP flow's", SINGLE_RATE),
    "control_kbps": Metric("IGMP and PIM (kb/s)", MULTICAST),
    "packets": Metric("Packets"),
    "srtt_s": Metric("RTT estimate (s)", has_series=True),
    "pair_estimate_kbps": Metric("Pair estimate (kb/s)", has_series=True),
    "loss_estimate": Metric("Loss estimate", MULTICAST, has_series=True),
    "representative": Metric("Time as a representative", SINGLE_RATE, has_series=True),
    "catch_up_s": Metric("Time to catch up with TCP (s)", SINGLE_RATE),
    "total_feedback_kbps": Metric(
        "All feedback (kb/s)", CONTROLLED, has_series=True, has_windows=False
    ),
    "running_kbps": Metric("Running mean (kb/s)", has_series=True, has_windows=False),
    "running_tcp_ratio": Metric(
        "F of running means", MULTICAST, has_series=True, has_windows=False
    ),
}
OVER_TIME = [name for name, metric in METRICS.items() if metric.has_series]
OF_WINDOWS = [name for name, metric in METRICS.items() if metric.has_windows]
