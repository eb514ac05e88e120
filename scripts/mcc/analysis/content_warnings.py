"""Where the numbers of a file or a video would mislead. Each is a flow, a kind and a message."""

from collections.abc import Iterator

import numpy as np

from mcc.analysis.caps import Caps, name_cap_key
from mcc.analysis.content_metrics import count_watched_seconds, list_waits
from mcc.analysis.counts import Counts
from mcc.vocabulary import ContentKind, Kind

Found = Iterator[tuple[str, str, str]]


def find_content_warnings(counts: Counts, caps: Caps, seed: int) -> Found:
    if ContentKind.FILE in counts.plan.contents:
        yield from _unfinished(counts, seed)
    if ContentKind.VIDEO in counts.plan.contents:
        yield from _ladders(counts, caps)
        yield from _unplayed(counts, seed)


def _unfinished(counts: Counts, seed: int) -> Found:
    waits = list_waits(counts)[:, counts.whole_run]
    received = counts.receivers.count("received_bytes", counts.windows)[:, counts.whole_run]
    for name, _, rows, _ in counts.flows:
        joined, waiting = np.sum(~np.isnan(waits[rows])), np.sum(np.isinf(waits[rows]))
        if waiting == joined > 0:
            most = received[rows].max() / counts.deliveries.file_bytes[rows.start, 0]
            cause = (
                "no receiver has the file when the run ends, and the most that one has received "
                f"is {most:.0%} of its size. The run may be too short; raise duration."
            )
        else:
            cause = (
                f"{waiting:,} of {joined:,} receivers do not have the file when the run ends. "
                "The mean of completion_s leaves them out, and so is too low."
            )
        if waiting:
            yield name, "unfinished", f"With seed {seed}, {cause}"


def _ladders(counts: Counts, caps: Caps) -> Found:
    for index, (name, kind, rows, _) in enumerate(counts.flows):
        needed, cap = counts.deliveries.top_kbps[rows.start, 0], caps.kbps[rows.start, 0]
        if kind.is_multicast and needed > cap:
            limit = "its layers carry" if kind is Kind.LAYERED else "MaxRate is"
            yield (
                name,
                "ladder",
                f"The best quality takes {needed:,.0f} kb/s with headers and FEC, but {limit} "
                f"only {cap:,.0f} kb/s. Raise {name_cap_key(counts, index)}.",
            )


def _unplayed(counts: Counts, seed: int) -> Found:
    watched = count_watched_seconds(counts, counts.windows)[:, counts.whole_run]
    startups = counts.receivers.metric("player_startup_seconds", counts.windows)
    # One that has only looked in may well have left before its first picture.
    is_blank = np.isnan(startups[:, counts.whole_run])
    is_blank &= watched > counts.deliveries.buffer_seconds[:, 0]
    for name, _, rows, _ in counts.flows:
        if blank := is_blank[rows].sum():
            yield (
                name,
                "unplayed",
                f"With seed {seed}, {blank:,} of {rows.stop - rows.start:,} receivers never play "
                "anything. startup_s leaves them out, and they add no switches.",
            )
