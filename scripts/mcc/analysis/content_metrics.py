"""The rows of the table of metrics for files and videos."""

import numpy as np

from mcc.analysis.arrays import ratio
from mcc.analysis.counts import Counts
from mcc.analysis.measures import SHARE, Formula, Measures, Metric, Series
from mcc.analysis.periods import Periods
from mcc.analysis.steps import Floats
from mcc.analysis.visits import Visits
from mcc.vocabulary import CONTROLLED, ContentKind


def list_waits(counts: Counts) -> Floats:
    """For each window, how long each receiver waits for its file.

    The wait is infinite if it is not over by the window's end, even if it has not begun.
    """
    joins = counts.memberships.begins[:, [counts.whole_run]]
    done, ends = counts.deliveries.completed_at, counts.windows.ends
    waits = np.where(done <= ends, done - joins, np.inf)
    return np.where(np.isnan(done), np.nan, waits)


def count_watched_seconds(counts: Counts, periods: Periods) -> Floats:
    """The time as a member, less the buffer's after each join. It is 0 without a video."""
    owner, begins, ends = counts.visits.owner, counts.visits.begins, counts.visits.ends
    watches = Visits(owner, begins + counts.deliveries.buffer_seconds[owner, 0], ends)
    return watches.of(counts.rows_in(periods)).seconds_in(periods)


def _finite(values: Floats) -> Floats:
    return np.where(np.isfinite(values), values, np.nan)


def _completed(run: Measures) -> Floats:
    done = run.counts.deliveries.completed_at[run.counts.rows_in(run.periods)]
    return np.where(np.isnan(done), np.nan, done <= run.periods.ends)


def _overhead(run: Measures) -> Floats:
    """A receiver leaves with its last packet, so all that it ever got counts."""
    received = run.count("received_bytes")[:, [run.counts.whole_run]]
    excess = received / run.counts.deliveries.file_bytes - 1
    return np.where(run.of_receivers("completed") == 1, excess, np.nan)


def _wait_of(share: float) -> Formula:
    """The time within which that share of a flow's receivers has the file."""

    def find(run: Measures) -> Floats:
        waits = list_waits(run.counts)
        own = (waits[flow.rows] for flow in run.counts.flows)
        return _finite(
            np.array([np.quantile(each, share, 0, method="inverted_cdf") for each in own])
        )

    return find


def _of_player(run: Measures, name: str) -> Floats:
    values = run.counts.receivers.metric(f"player_{name}", run.periods)
    return np.where(count_watched_seconds(run.counts, run.periods) > 0, values, np.nan)


def _switches(run: Measures) -> Floats:
    minutes = count_watched_seconds(run.counts, run.periods) / 60
    return ratio(run.counts.receivers.metric("player_switches", run.periods), minutes)


def _by_time_watched(name: str) -> Formula:
    return lambda run: run.counts.mean_by_flow(
        run.of_receivers(name), count_watched_seconds(run.counts, run.periods), run.periods
    )


def _rank(label: str, who: str, share: float) -> Metric:
    return Metric(
        label,
        "s",
        f"The shortest `completion_s` within which {who} the file. All receivers count, "
        "even those that never join, so it is undefined if too few finish by the window's end.",
        of_flows=_wait_of(share),
        is_rank=True,
        kinds=CONTROLLED,
        content=ContentKind.FILE,
    )


_WEIGHED = "The flow's value weighs each receiver by that time."

CONTENT_METRICS = {
    "completed": Metric(
        "Completed",
        "",
        "1 if the receiver has the whole file by the window's end, and else 0. The flow's value is "
        "thus the share of all its receivers that have it.",
        _completed,
        kinds=CONTROLLED,
        content=ContentKind.FILE,
        series=Series.FLOW,
        tolerance=SHARE,
        ceiling=1,
    ),
    "completion_s": Metric(
        "Completion time",
        "s",
        "The time from when the receiver is first present until it has the whole file, absences "
        "included. The window's start plays no part. It is undefined if the receiver has not "
        "finished by the window's end. The flow's value is the mean over those that have, so read "
        "it beside `completed`.",
        lambda run: _finite(list_waits(run.counts)),
        kinds=CONTROLLED,
        content=ContentKind.FILE,
        is_wait=True,
    ),
    "completion_median_s": _rank("Median completion", "half of the flow's receivers have", 0.5),
    "completion_p95_s": _rank(
        "95th percentile of completion", "95% of the flow's receivers have", 0.95
    ),
    "completion_last_s": _rank("Last completion", "every receiver of the flow has", 1),
    "overhead": Metric(
        "Overhead",
        "",
        "The bytes on the wire that the receiver got until it had the file, divided by the file's "
        "size, less 1. It comes from headers and from symbols that were of no use. Lost packets do "
        "not count. It is defined where `completion_s` is.",
        _overhead,
        kinds=CONTROLLED,
        content=ContentKind.FILE,
    ),
    "startup_s": Metric(
        "Start-up time",
        "s",
        "The time from a join until the first segment plays, as a mean over the visits whose "
        "playing starts in the window. A visit in which nothing ever plays has none, and shows in "
        "`stall_ratio`.",
        lambda run: run.counts.receivers.metric("player_startup_seconds", run.periods),
        kinds=CONTROLLED,
        content=ContentKind.VIDEO,
        has_percentiles=True,
    ),
    "stall_ratio": Metric(
        "Time frozen",
        "",
        "The share of the receiver's time present in which nothing plays. The first `buffer` "
        f"after each join is left out. {_WEIGHED}",
        lambda run: _of_player(run, "frozen"),
        _by_time_watched("stall_ratio"),
        kinds=CONTROLLED,
        content=ContentKind.VIDEO,
        has_percentiles=True,
        series=Series.FEW_RECEIVERS,
        tolerance=SHARE,
        ceiling=1,
    ),
    "video_kbps": Metric(
        "Rate played",
        "kb/s",
        "The mean rate of the quality that plays, over the same time as `stall_ratio`. A frozen "
        f"picture counts as 0. {_WEIGHED}",
        lambda run: _of_player(run, "bps") / 1000,
        _by_time_watched("video_kbps"),
        kinds=CONTROLLED,
        content=ContentKind.VIDEO,
        has_percentiles=True,
        series=Series.FEW_RECEIVERS,
    ),
    "switches": Metric(
        "Switches a minute",
        "",
        "How often a segment plays in another quality than the last one that played, for each "
        f"minute of the same time as `stall_ratio`. A freeze is no switch. {_WEIGHED}",
        _switches,
        _by_time_watched("switches"),
        kinds=CONTROLLED,
        content=ContentKind.VIDEO,
        has_percentiles=True,
    ),
}
