"""The settings that limit a flow's rate, whatever its path can carry."""

from typing import NamedTuple

import numpy as np

from mcc.analysis.counts import Counts
from mcc.analysis.formulas import ratio
from mcc.analysis.records import Flags
from mcc.analysis.steps import Floats
from mcc.scenario.units import SECOND, parse_rate
from mcc.vocabulary import Kind

NEAR = 0.95  # a rate that is measured, or that comes in waves, only hovers about its cap
NEARLY_FULL_WINDOW = 0.85  # we know the round trip without what delays the ACKs

ATTRIBUTES = {Kind.LAYERED: "Layers", Kind.SINGLE_RATE: "MaxRate", Kind.TCP: "MaxWindow"}


class Caps(NamedTuple):
    """For each receiver and window."""

    kbps: Floats  # NaN where there is none
    is_reached: Flags  # for most of the second half of the receiver's time as a member


def find_caps(counts: Counts) -> Caps:
    late, memberships = counts.late_kbps(), counts.memberships
    kbps = np.full_like(late, np.nan)
    is_reached = np.zeros(late.shape, dtype=bool)
    most_packets = np.full((len(late), 1), np.nan)
    for index, (_, kind, rows, _) in enumerate(counts.flows):
        setting = counts.plan.run["flows"][index]["attributes"].get(ATTRIBUTES.get(kind))
        if kind is Kind.LAYERED:  # its sender traces the rate of all layers
            kbps[rows] = counts.senders.steps("rate", index).values.max() / 1000
        elif kind is Kind.SINGLE_RATE:
            highest = parse_rate(setting) if isinstance(setting, str) else setting
            kbps[rows] = highest / 1000
            rate = counts.senders.steps("rate", index)
            if rate.values.max() >= NEAR * highest:
                middles = memberships.ends[rows] - memberships.lengths[rows] / 2
                near = rate.at_least(NEAR * highest).means(middles, memberships.ends[rows])
                is_reached[rows] = near > 0.5
        elif setting:
            most_packets[rows] = float(setting)

    stays = counts.receivers.stays
    is_top = stays.rate >= NEAR * 1000 * kbps[stays.owner, stays.window]
    at_top = np.zeros_like(late)
    np.add.at(at_top, (stays.owner, stays.window), stays.late * is_top)
    is_reached |= at_top > memberships.lengths / 4

    of_window = ratio(most_packets * counts.packet_sizes * 8 / 1000, _round_trips(counts))
    is_reached |= late >= NEARLY_FULL_WINDOW * of_window
    return Caps(np.fmin(kbps, of_window), is_reached)


def _round_trips(counts: Counts) -> Floats:
    """The data's mean delay, and the bare path back."""
    delays = np.array([wire.link.delay.at(0) for wire in counts.plan.wires]).clip(0) / SECOND
    back = (delays[counts.paths // 2] * (np.diff(counts.paths, prepend=-1) != 0)).sum(axis=1)
    total, packets = (
        counts.receivers.count(counter, counts.windows)
        for counter in ("delay_seconds", "received_packets")
    )
    return np.asarray(ratio(total, packets) + back[:, None])
