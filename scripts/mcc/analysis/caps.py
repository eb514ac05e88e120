"""The settings that limit a flow's rate, whatever its path can carry."""

from typing import NamedTuple

import numpy as np

from mcc.analysis.arrays import ratio
from mcc.analysis.counts import Counts
from mcc.analysis.periods import Flags, Periods
from mcc.analysis.routes import Leg
from mcc.analysis.steps import Floats
from mcc.scenario.attributes import FLOW_KEYS
from mcc.scenario.plan import group_of
from mcc.vocabulary import Kind

NEAR = 0.95  # a window-based sender's rate is measured, and only hovers about its cap
NEARLY_FULL_WINDOW = 0.85  # we know the round trip without what delays the ACKs

ATTRIBUTES = {Kind.LAYERED: "Layers", Kind.SINGLE_RATE: "MaxRate", Kind.TCP: "MaxWindow"}


class Caps(NamedTuple):
    """For each receiver and window."""

    kbps: Floats  # NaN where there is none
    is_reached: Flags  # for most of the second halves of the receiver's visits


def find_caps(counts: Counts) -> Caps:
    late, parts = counts.late_kbps(), counts.parts
    kbps = np.full_like(late, np.nan)
    near = np.zeros(parts.begins.shape)  # the share of each second half
    most_packets = np.full((len(late), 1), np.nan)
    for index, (_, kind, rows, _) in enumerate(counts.flows):
        settings = counts.plan.flows[index].settings
        if kind is Kind.LAYERED:  # its sender traces the rate of all layers
            kbps[rows] = counts.senders.steps("rate", index).values.max() / 1000 or np.nan
        elif highest := settings.max_rate:
            kbps[rows] = highest / 1000
            rate = counts.senders.steps("rate", index)
            if rate.values.max() >= NEAR * highest:
                own = counts.flow_of[counts.visits.owner] == index
                middles = parts.ends[own] - parts.lengths[own] / 2
                near[own] = rate.at_least(NEAR * highest).means(middles, parts.ends[own])
        elif settings.max_window:
            most_packets[rows] = settings.max_window

    is_reached = counts.visits.mean(near, parts) > 0.5
    is_reached |= _count_seconds_at_top(counts, kbps[:, 0]) > counts.member_seconds / 4

    of_window = ratio(most_packets * counts.packet_sizes * 8 / 1000, _round_trips(counts))
    is_reached |= late >= NEARLY_FULL_WINDOW * of_window
    # Somebody else's sender tells no rate, so what arrives must show it.
    is_at_cap = (late >= NEAR * kbps) & (late <= kbps / NEAR)
    is_reached |= is_at_cap & counts.has_opaque_sender[counts.flow_of, None]
    return Caps(np.fmin(kbps, of_window), is_reached)


def name_cap_key(counts: Counts, flow: int) -> str:
    """Where the user sets that flow's cap."""
    attribute, owner = ATTRIBUTES[counts.flows[flow].kind], counts.plan.flows[flow].key
    if not owner:
        return attribute
    key = FLOW_KEYS.get(attribute, f"attributes.{attribute}")
    written = counts.plan.variant.document["flows"][group_of(counts.flows[flow].name)]
    is_set = key in written or attribute in written.get("attributes", {})
    is_scaled = "top_rate" in written and counts.flows[flow].kind.is_multicast and not is_set
    return f"{owner}.{'top_rate' if is_scaled else key}"


def _count_seconds_at_top(counts: Counts, all_layers_kbps: Floats) -> Floats:
    """In each second half. If layers come in waves, the top level has their rate only at times."""
    stays = counts.receivers.stays
    flows = counts.flow_of[stays.owner]
    has_all = stays.rate / 1000 >= all_layers_kbps[stays.owner]
    top_levels = np.full(len(counts.flows), np.inf)
    np.minimum.at(top_levels, flows[has_all], stays.level[has_all])
    seconds = np.zeros(counts.memberships.begins.shape)
    late = np.where(counts.is_cut_short[stays.owner, stays.window], stays.total / 2, stays.late)
    np.add.at(seconds, (stays.owner, stays.window), late * (stays.level >= top_levels[flows]))
    return seconds


def _round_trips(counts: Counts) -> Floats:
    """The data's mean delay, and the bare path back."""
    delays = counts.drawn.first_delays.reshape(-1, 2)[:, ::-1].ravel()  # of each hop's way back

    def find_back(leg: Leg, _: Periods) -> Floats:
        paths = leg.paths
        return np.asarray(
            (delays[paths] * (np.diff(paths, prepend=-1) != 0)).sum(axis=1, keepdims=True)
        )

    total, packets = (
        counts.receivers.count(counter, counts.windows)
        for counter in ("delay_seconds", "received_packets")
    )
    return np.asarray(ratio(total, packets) + counts.routes.mean(counts.windows, find_back))
