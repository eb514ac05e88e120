"""Where a number is right, but would mislead. docs/reference/results.md lists the kinds."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from mcc.analysis.arrays import ratio
from mcc.analysis.caps import ATTRIBUTES, Caps, find_caps, name_cap_key
from mcc.analysis.content_warnings import find_content_warnings
from mcc.analysis.counts import Counts
from mcc.analysis.emulation_warnings import find_emulation_warnings
from mcc.analysis.finding import Finding
from mcc.analysis.periods import Flags, Indices, Periods
from mcc.analysis.routes import Leg
from mcc.analysis.service import find_joined_kbps, find_sent_kbps, is_unserved
from mcc.analysis.shares import attainable_kbps, equal_shares
from mcc.analysis.steps import Floats
from mcc.scenario.ns3_faults import list_known_faults
from mcc.scenario.plan import Link
from mcc.vocabulary import Kind

ROOM = 1.1  # the factor by which a path must exceed a cap
START_UP_SECONDS = 10  # for which a receiver that comes late may get little
LEAST_DUE_PACKETS = 5  # a receiver may miss fewer by chance
BROKEN_LOSS = 0.2  # from this loss up, a trickle is all that TCP's rule allows
UNFINISHED_SHARE = 0.1  # of a window's transfers
LEAST_UNFINISHED = 5


def find_warnings(counts: Counts, seed: int, ns3: str) -> Iterator[Finding]:
    caps = find_caps(counts)
    yield from find_emulation_warnings(counts, seed)
    yield from _at_cap(counts, caps)
    yield from _starved(counts, caps, seed)
    yield from _unserved(counts, seed)
    yield from _unfinished(counts, seed)
    yield from find_content_warnings(counts, caps, seed)
    yield from _unused_links(counts)
    yield from _clock_offsets(counts)
    for flow in counts.plan.flows:
        if faults := list_known_faults(flow.attributes, ns3):
            yield Finding(flow.name, "known-fault", " ".join(faults))


def _at_cap(counts: Counts, caps: Caps) -> Iterator[Finding]:
    if not caps.is_reached.any():
        return
    late = counts.late_kbps()
    # A receiver may also sit at its cap behind a path that delivers nothing.
    has_room = (attainable_kbps(counts) > ROOM * caps.kbps) & (late > caps.kbps / 2)
    # A session with a video needs no more than its ladder takes, which has a warning of its own.
    has_room &= np.isnan(counts.deliveries.top_kbps) | counts.is_unicast[:, None]
    is_held = counts.by_flow(np.logical_or, caps.is_reached & has_room, counts.windows)
    all_have_room = counts.by_flow(
        np.logical_and, has_room | np.isnan(late) | counts.is_off_group, counts.windows
    )
    for index, (name, kind, rows, _) in enumerate(counts.flows):
        if kind is Kind.SINGLE_RATE:  # its slowest receiver would still hold it back
            is_held[index] *= all_have_room[index]
        if is_held[index].any():
            cap = "its top layer" if kind is Kind.LAYERED else ATTRIBUTES[kind]
            if kind.is_multicast:
                cap += f" ({caps.kbps[rows.start, 0]:,.0f} kb/s)"
            yield Finding(
                name,
                "at-cap",
                f"It stays at {cap} while its path has room, so its "
                "throughput shows that setting and not the protocol. "
                f"Raise {name_cap_key(counts, index)}.",
            )


def _starved(counts: Counts, caps: Caps, seed: int) -> Iterator[Finding]:
    kbps = _find_starved(counts, caps)
    for index, (name, _, rows, _) in enumerate(counts.flows):
        if not (starved := (rows.start + np.flatnonzero(~np.isnan(kbps[rows]))).tolist()):
            continue
        first = next((row for row in starved if row in counts.receivers.quits), starved[0])
        reason = counts.receivers.quits.get(first) or counts.senders.quits.get(index)
        settings = counts.plan.flows[index].settings
        if not reason and (settings.may_pause or settings.is_web):
            continue
        size = rows.stop - rows.start
        who = f"receiver {first - rows.start}" if size > 1 else "it"
        yield Finding(
            name,
            "starved",
            f"With seed {seed}, {who} gets {kbps[first]:.3g} kb/s in the last quarter of the run, "
            "on a path that works. "
            + (f"It quit: {reason}." if reason else "Its rate collapsed, or never rose.")
            + f" In all, {len(starved):,} of {size:,} receivers starve." * (len(starved) > 1),
        )


def _find_starved(counts: Counts, caps: Caps) -> Floats:
    """What each starved receiver gets in the run's last quarter, and NaN for the others."""
    whole = counts.whole_run
    end = counts.windows.ends[[whole]]
    quarter = Periods(True, 0.75 * end, end)
    parts = counts.visits.within(quarter)
    seconds = counts.visits.add_up(parts.lengths)
    had_time = (parts.begins == quarter.begins) | (parts.lengths >= START_UP_SECONDS)
    kbps = ratio(counts.receivers.reception("last_quarter_bytes")[:, [whole]] * 8 / 1000, seconds)
    shares = equal_shares(counts, quarter)  # NaN if a link's rate is unknown
    due = np.minimum(shares, np.nan_to_num(caps.kbps[:, [whole]], nan=np.inf))
    is_starved = (
        counts.is_controlled[counts.flow_of, None]
        & (counts.presence(quarter) >= 0.5)
        & (counts.visits.by_owner(np.logical_or, had_time) > 0)
        & (due * 1000 / 8 * seconds >= LEAST_DUE_PACKETS * counts.packet_sizes)
        & counts.is_next_to_nothing(kbps, due)
    )
    if len(suspects := np.flatnonzero(is_starved)):
        is_starved[suspects, 0] = _works(counts, suspects, quarter, whole)
    return np.where(is_starved, kbps, np.nan)[:, 0]


def _works(counts: Counts, receivers: Indices, quarter: Periods, whole: int) -> Flags:
    """Whether outages, failures and random loss spare most packets of these receivers."""

    def find_spared(leg: Leg, part: Periods) -> Floats:
        """Joins and feedback need the way back."""
        numbers, places = np.unique(leg.paths[receivers], return_inverse=True)
        hops = [counts.plan.hops[number] for number in numbers.tolist()]
        there, back = (
            counts.capacity.reliability(ways, part)
            for ways in (hops, [counts.plan.way_back(hop) for hop in hops])
        )
        return np.asarray(np.minimum(there, back)[places.reshape(len(receivers), -1)].min(axis=1))

    if counts.plan.stage:
        lost = 1 - counts.routes.mean(quarter, find_spared)[:, 0]
    else:  # a program does not say what its links lose
        dropped = counts.count_drops(counts.windows)
        packets = counts.receivers.count("received_packets", counts.windows)
        lost = ratio(dropped, dropped + packets)[receivers, whole]
    return np.asarray(lost < BROKEN_LOSS)


def _unserved(counts: Counts, seed: int) -> Iterator[Finding]:
    joined, sent = find_joined_kbps(counts), find_sent_kbps(counts)
    is_short = is_unserved(counts, joined, sent)
    for name, _, rows, _ in counts.flows:
        for receiver, window in np.argwhere(is_short[rows])[:1]:
            cell = rows.start + receiver, window
            yield Finding(
                name,
                "unserved",
                f"With seed {seed}, receiver {receiver} has joined {joined[cell]:,.0f} kb/s in the "
                f"window {list(counts.plan.windows)[window]}, but only {sent[cell]:,.0f} kb/s are "
                "sent its way. Its joins were probably lost, and loss_ratio leaves out the rest.",
            )


def _unfinished(counts: Counts, seed: int) -> Iterator[Finding]:
    begun, ended = (
        counts.by_flow(np.add, counts.of_web(what, counts.windows), counts.windows)
        for what in ("begun", "ended")
    )
    is_behind = begun - ended >= np.maximum(UNFINISHED_SHARE * begun, LEAST_UNFINISHED)
    for index in np.flatnonzero(is_behind.any(axis=1)):
        worst = np.where(is_behind[index], ratio(ended[index], begun[index]), np.inf).argmin()
        yield Finding(
            counts.flows[index].name,
            "unfinished",
            f"With seed {seed}, {begun[index, worst]:,.0f} transfers begin in the window "
            f"{list(counts.plan.windows)[worst]} and only {ended[index, worst]:,.0f} end. "
            "transfer_s counts only those that end, so it may be too low.",
        )


def _clock_offsets(counts: Counts) -> Iterator[Finding]:
    for flow in counts.plan.flows:
        clock = (flow.draws or {}).get("clock")
        is_off = clock and (any(clock["offset"]) or clock["drift_ppm"])
        if is_off and flow.attributes.get("RttMethod") == "OneWay":
            yield Finding(
                flow.name,
                "common-clock",
                "Its RTT is twice the one-way delay, and so takes in its clocks' offset and drift. "
                f"To avoid that, set {flow.key}.attributes.RttMethod to JoinTime.",
            )


def _unused_links(counts: Counts) -> Iterator[Finding]:
    parallel: dict[frozenset[str], list[Link]] = defaultdict(list)
    sent = counts.hops.count("sent_bytes", counts.windows).sum(axis=1)
    if sent.reshape(-1, 2).any(axis=1).all():
        return
    for link in counts.plan.links:
        if link.key:  # a program tells only of links that it uses
            parallel[frozenset((link.forward.source, link.forward.target))].append(link)

    def count_sent(link: Link) -> float:
        return float(sent[link.forward.number] + sent[link.reverse.number])

    messages = [
        f"{link.key} carries nothing: {used.key} joins "
        f"{used.forward.source} and {used.forward.target} too."
        for links in parallel.values()
        if len(links) > 1
        for used in [max(links, key=count_sent)]
        for link in links
        if link is not used and not count_sent(link)
    ]
    if messages:
        rule = "A link serves both directions, and routes use one link between two nodes."
        yield Finding("", "unused-link", " ".join([*messages, rule]))
