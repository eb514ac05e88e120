"""How long a rate takes to settle, and to draw level with TCP."""

import numpy as np

from mcc.analysis.counts import Counts, FlowCounts
from mcc.analysis.formulas import running_tcp_ratio
from mcc.analysis.records import Periods, Stays
from mcc.analysis.steps import Floats
from mcc.vocabulary import Kind

CONVERGED_WITHIN = 0.1 * (1 + 1e-9)
FAIR_WITHIN = 1.19  # Önal's thesis, equations 4 and 5


def convergence(flow: FlowCounts, windows: Periods) -> Floats:
    """Until the subscribed rate, or else the sender's, first comes near its later median."""
    begins = np.maximum(windows.begins, flow.receivers.starts[:, None])
    if flow.kind is Kind.LAYERED:
        return _arrive_at_level(flow.receivers.stays(), windows, begins) - begins
    (rate,) = flow.sender.steps("rate")
    arrivals = np.full_like(begins, np.nan)
    for window, (begin, end) in enumerate(zip(windows.begins, windows.ends, strict=True)):
        if settled := rate.median((begin + end) / 2, end):
            low, high = settled * (1 - CONVERGED_WITHIN), settled * (1 + CONVERGED_WITHIN)
            arrivals[:, window] = rate.first_times_within(low, high, begins[:, window], end)
    return arrivals - begins


def _arrive_at_level(stays: Stays, windows: Periods, shaped: Floats) -> Floats:
    order = np.lexsort((-stays.rate, stays.window, stays.owner))
    stays = Stays._make(column[order] for column in stays)
    cell = stays.owner * shaped.shape[1] + stays.window
    # The median is the lowest rate above which less than half of the second half is spent.
    above = np.cumsum(stays.late) - stays.late
    above -= above[np.searchsorted(cell, cell)]
    quarter = (windows.ends - windows.begins)[stays.window] / 4
    is_median = (above <= quarter) & (quarter < above + stays.late)
    settled = np.full(shaped.size, np.nan)
    settled[cell[is_median]] = stays.rate[is_median]

    is_near = np.abs(stays.rate - settled[cell]) <= CONVERGED_WITHIN * settled[cell]
    arrivals = np.full(shaped.size, np.nan)
    np.fmin.at(arrivals, cell[is_near], stays.first[is_near])
    return arrivals.reshape(shaped.shape)


def catch_up(counts: Counts, flow: FlowCounts) -> Floats:
    """From time 0 until TCP's running mean stays under 1.19 times a sampled receiver's own."""
    ends = np.floor(counts.windows.ends)
    times = np.full((len(flow.paths), len(ends)), np.nan)
    for receiver, ratios in zip(
        flow.receivers.sample, running_tcp_ratio(counts, flow), strict=True
    ):
        behind = np.append(0, np.flatnonzero(~(ratios * FAIR_WITHIN > 1)) + 1)
        last_behind = behind[np.searchsorted(behind, ends, side="right") - 1]
        times[receiver] = np.where(last_behind < ends, last_behind + 1, np.nan)
    return times
