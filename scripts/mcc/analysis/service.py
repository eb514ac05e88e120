"""Whether the network sends a session's receivers what they have joined.

Each array has a row a receiver and a column a window, and counts the time as a member alone.
"""

import numpy as np

from mcc.analysis.arrays import ratio
from mcc.analysis.counts import Counts
from mcc.analysis.periods import Flags
from mcc.analysis.steps import Floats
from mcc.vocabulary import Kind

SERVED_SHARE = 0.6
LEAST_MISSED_PACKETS = 50
LEAST_VISIT_SECONDS = 10  # in a shorter one, the usual delay of a join may count for much


def find_joined_kbps(counts: Counts) -> Floats:
    """NaN or 0 where it is not known."""
    stays, seconds, windows = counts.receivers.stays, counts.member_seconds, counts.windows
    held, bits = np.zeros((2, *seconds.shape))
    np.add.at(held, (stays.owner, stays.window), stays.total)
    np.add.at(bits, (stays.owner, stays.window), stays.total * stays.rate)
    # Layers that are held while the sender does not run bring nothing.
    layered = np.where(held <= seconds + 1, ratio(bits / 1000, seconds), np.nan)
    senders = windows.kbps(counts.senders.count("sent_bytes", windows))[counts.flow_of]
    is_single_rate = counts.where(lambda kind: kind is Kind.SINGLE_RATE)[:, None]
    # A sender that also serves its receivers one by one sends more than any of them has joined.
    gets_all = is_single_rate & np.isnan(counts.off_group(windows))
    gets_all &= ~counts.has_opaque_sender[counts.flow_of, None]
    return np.where(gets_all & (counts.presence(windows) == 1), senders, layered)


def find_sent_kbps(counts: Counts) -> Floats:
    """What arrives, and what is dropped on the way."""
    windows = counts.windows
    packets = counts.receivers.count("received_packets", windows) + counts.count_drops(windows)
    return ratio(packets * counts.packet_sizes * 8 / 1000, counts.member_seconds)


def is_unserved(counts: Counts, joined: Floats, sent: Floats) -> Flags:
    seconds = counts.member_seconds
    is_short = (
        (sent < SERVED_SHARE * joined)
        & (seconds >= LEAST_VISIT_SECONDS * counts.visit_counts)
        & ((joined - sent) * seconds * 1000 / 8 >= LEAST_MISSED_PACKETS * counts.packet_sizes)
    )
    if is_short.any():
        # A dead path explains itself, and behind a slow link the rest may still wait in a queue.
        free = counts.free_while_present
        is_short &= (free > 2 * sent) & ~counts.is_next_to_nothing(free, joined)
        is_short &= counts.uptime(counts.windows) > 0.5
    return np.asarray(is_short)
