"""Where the numbers of an emulation would mislead."""

from collections.abc import Iterator

from mcc.analysis.counts import Counts
from mcc.analysis.finding import Finding

MOST_USUAL_MS = 2  # at 5 ms, a real NORM sender loses a sixth of its throughput
MOST_SHARE_OF_ROUND_TRIP = 0.1
LONGEST_STALL_MS = 50
USUAL_UNREAD = 10
USUAL_UNREAD_SHARE = 0.05

_MISHAPS = {
    "stray": "packets of its programs were not carried. A packet must go to an end of the flow, or "
    "to a group outside 224.0.0.0/24. If the flow has simulated ends, it must also be UDP to "
    "{port}, and fit the MTU.",
    "unread": "datagrams reached a host on which no program read them. They count as received all "
    "the same. Check that both ends use the same port, and that the programs keep reading.",
    "fragments": "packets were fragments of datagrams that exceed the MTU. Throughput and loss "
    "count each fragment, but a program loses the whole datagram with any one of them.",
    "malformed": "datagrams were dropped by mcc's own ends, which could not read them. Check that "
    "your program speaks the flow's protocol.",
}


def find_emulation_warnings(counts: Counts, seed: int) -> Iterator[Finding]:
    if not (told := counts.emulation):
        return
    if cause := explain_lateness(counts):
        yield Finding(
            "",
            "late",
            f"With seed {seed}, {cause}. These numbers are no measurement. "
            "Use an idle machine, fewer --jobs, lower rates or longer delays.",
        )
    for flow, counted in zip(counts.flows, told["flows"], strict=True):
        for kind, cause in _MISHAPS.items():
            # A few packets are always on their way when a program ends.
            usual = USUAL_UNREAD + USUAL_UNREAD_SHARE * counted.get("given", 0)
            if counted.get(kind, 0) > (usual if kind == "unread" else 0):
                yield Finding(flow.name, kind, f"With seed {seed}, {counted[kind]:,} {cause}")


def explain_lateness(counts: Counts) -> str:
    """Nothing if the run kept to real time."""
    told = counts.emulation
    assert told
    limit = min(MOST_USUAL_MS, MOST_SHARE_OF_ROUND_TRIP * 1000 * _find_least_round_trip(counts))
    if told["overrun"]:
        return f"the emulator was too slow to take {told['overrun']:,} packets"
    for prefix, what in (("", "packets"), ("ends_", "events of mcc's own ends")):
        if (usual := told[f"{prefix}late_p99_ms"]) > limit:
            return f"1% of the {what} were {usual:.3g} ms late or more, and {limit:.3g} is allowed"
        if (most := told[f"{prefix}late_max_ms"]) > LONGEST_STALL_MS:
            return f"some {what} were {most:,.0f} ms late, and {LONGEST_STALL_MS} is allowed"
    return ""


def _find_least_round_trip(counts: Counts) -> float:
    """Of the flows with real ends, in seconds, with empty queues."""
    plan, delays = counts.plan, counts.drawn.first_delays
    return min(
        (
            float(sum(delays[hop.number] + delays[plan.way_back(hop).number] for hop in path))
            for flow in plan.flows
            if flow.real_ends
            for path in flow.paths
        ),
        default=float("inf"),
    )
