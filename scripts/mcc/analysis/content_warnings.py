"""Where the numbers of a file or a video would mislead."""

from collections.abc import Iterator

import numpy as np

from mcc.analysis.caps import Caps, name_cap_key
from mcc.analysis.content_metrics import count_watched_seconds, list_waits
from mcc.analysis.counts import Counts
from mcc.analysis.finding import Finding
from mcc.vocabulary import ContentKind, Kind


def find_content_warnings(counts: Counts, caps: Caps, seed: int) -> Iterator[Finding]:
    if ContentKind.FILE in counts.plan.contents:
        yield from _unfinished(counts, seed)
    if ContentKind.VIDEO in counts.plan.contents:
        yield from _ladders(counts, caps)
        yield from _unplayed(counts, seed)


def _unfinished(counts: Counts, seed: int) -> Iterator[Finding]:
    whole = counts.whole_run
    is_waiting = np.isinf(list_waits(counts)[:, whole])
    received = counts.receivers.count("received_bytes", counts.windows)[:, whole]
    for index, (name, _, rows, _) in enumerate(counts.flows):
        if not (waiting := is_waiting[rows].sum()):
            continue
        if waiting == (size := rows.stop - rows.start):
            most = received[rows].max() / counts.deliveries.file_bytes[rows.start, 0]
            has_stopped = counts.senders.visits.ends[index] < counts.windows.ends[whole]
            cause = (
                "no receiver has the file when the run ends, and the most that one has received "
                f"is {most:.0%} of its size, with headers and useless symbols. The "
                + ("sender may stop too soon." if has_stopped else "run may be too short.")
            )
        else:
            absent = np.sum(counts.member_seconds[rows, whole] == 0)
            cause = (
                f"{waiting:,} of {size:,} receivers do not have the file when the run ends"
                + f", of which {absent:,} never join" * bool(absent)
                + ". The mean of completion_s leaves them out."
            )
        yield Finding(name, "unfinished", f"With seed {seed}, {cause}")


def _ladders(counts: Counts, caps: Caps) -> Iterator[Finding]:
    for index, (name, kind, rows, _) in enumerate(counts.flows):
        needed, cap = counts.deliveries.top_kbps[rows.start, 0], caps.kbps[rows.start, 0]
        if kind.is_multicast and needed > cap:
            limit = "its layers carry" if kind is Kind.LAYERED else "MaxRate is"
            yield Finding(
                name,
                "ladder",
                f"The best quality takes {needed:,.0f} kb/s with headers and FEC, but {limit} "
                f"only {cap:,.0f} kb/s. Raise {name_cap_key(counts, index)}.",
            )


def _unplayed(counts: Counts, seed: int) -> Iterator[Finding]:
    watched = count_watched_seconds(counts, counts.windows)[:, counts.whole_run]
    is_blank = counts.receivers.metric("player_bps", counts.windows)[:, counts.whole_run] == 0
    # One that has only looked in may well have left before its first picture.
    is_blank &= watched > counts.deliveries.buffer_seconds[:, 0]
    for name, _, rows, _ in counts.flows:
        if blank := is_blank[rows].sum():
            yield Finding(
                name,
                "unplayed",
                f"With seed {seed}, {blank:,} of {rows.stop - rows.start:,} receivers are frozen "
                "throughout. They add no switches, and no startup_s unless a first picture came.",
            )
