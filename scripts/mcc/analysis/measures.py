"""What a metric consists of, and how the metrics of one run are worked out from that.

A metric's values are an array with a column for each period, and NaN where it is undefined.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum, IntEnum
from typing import NamedTuple

import numpy as np

from mcc.analysis.counts import Counts
from mcc.analysis.periods import Indices, Periods
from mcc.analysis.rivals import Rivals
from mcc.analysis.steps import Floats
from mcc.vocabulary import ContentKind, Kind

Formula = Callable[["Measures"], Floats]
Values = dict[str, Floats]


class Aggregation(Enum):
    """How a flow's row follows from its receivers' rows."""

    MEAN = "mean"
    WEIGHED = "mean, by presence"
    LARGEST = "largest"


class Series(IntEnum):
    """Who has a metric for each second."""

    NOBODY = 0
    FLOW = 1
    FEW_RECEIVERS = 2
    WHOLE_SAMPLE = 3


class Tolerance(NamedTuple):
    """A printed number is reproduced within the larger of the two."""

    absolute: float = 0
    share: float = 0
    origin: float = 0  # the share is one of the number's distance from this

    def around(self, value: float) -> float:
        return max(self.absolute, self.share * abs(value - self.origin))


# docs/reference/published.md gives the reason for each.
TENTH = Tolerance(share=0.1)
LOSS = Tolerance(absolute=0.005, share=0.2)
SHARE = Tolerance(absolute=0.05)
JAIN = Tolerance(absolute=0.005, share=0.2, origin=1)
LEVEL = Tolerance(absolute=0.5)
TIME = Tolerance(absolute=0.5, share=0.2)


@dataclass(frozen=True)
class Metric:
    label: str
    unit: str
    meaning: str  # for the manual
    of_receivers: Formula | None = None  # with a row a receiver
    of_flows: Aggregation | Formula | None = Aggregation.MEAN  # with a row a flow
    of_all: Formula | None = None  # with one row, for the congestion-controlled flows together
    kinds: frozenset[Kind] = frozenset(Kind)  # of the flows that have it
    content: ContentKind | None = None  # that they must carry
    has_windows: bool = True
    has_percentiles: bool = False  # over the receivers of a large group
    series: Series = Series.NOBODY
    tolerance: Tolerance = TENTH
    ceiling: float = np.inf  # no value can be higher
    is_wait: bool = False  # a receiver without a value is still waiting, and counts as the slowest
    is_rank: bool = False  # of such waits; a mean that left out a run without it would be too low

    @property
    def title(self) -> str:
        return f"{self.label} ({self.unit})" if self.unit else self.label


class Measured(NamedTuple):
    flow: str
    receivers: list[int | None]  # of the rows; None for the flow's own
    metrics: Values


class Measures:
    """Of one run's windows, or of its seconds. Each metric is worked out when it is first needed.

    In windows there is a row for every receiver, and in seconds for each one in the sample.
    """

    def __init__(
        self, counts: Counts, periods: Periods, rivals: Rivals, metrics: dict[str, Metric]
    ) -> None:
        self.counts = counts
        self.periods = periods
        self.rivals = rivals
        self.metrics = metrics
        self.flow_of = counts.flow_of[counts.rows_in(periods)]
        self._of_receivers: Values = {}
        self._of_flows: Values = {}

    def count(self, counter: str) -> Floats:
        """One of the receivers' counters."""
        return self.counts.receivers.count(counter, self.periods)

    def of_receivers(self, name: str) -> Floats:
        if name not in self._of_receivers:
            formula = self.metrics[name].of_receivers
            assert formula, f"no receiver has {name}"
            self._of_receivers[name] = formula(self)
        return self._of_receivers[name]

    def of_flows(self, name: str) -> Floats:
        if name not in self._of_flows:
            how = self.metrics[name].of_flows
            assert how, f"no flow has {name}"
            self._of_flows[name] = (
                self.aggregate(self.of_receivers(name), how)
                if isinstance(how, Aggregation)
                else how(self)
            )
        return self._of_flows[name]

    def aggregate(self, rows: Floats, how: Aggregation) -> Floats:
        presence = self.of_receivers("presence")
        if how is Aggregation.LARGEST:
            # The largest of many short visits would measure only their noise.
            stays_long = 2 * presence >= self.by_flow(np.maximum, presence)[self.flow_of]
            return self.by_flow(np.fmax, np.where(stays_long, rows, np.nan))
        weights = presence if how is Aggregation.WEIGHED else np.ones(1)
        return self.counts.mean_by_flow(rows, weights, self.periods)

    def by_flow(self, combine: np.ufunc, rows: Floats) -> Floats:
        return self.counts.by_flow(combine, rows, self.periods)

    def pick_flows(self, names: Iterable[str], rows: slice | Indices) -> Values:
        return {name: self.of_flows(name)[rows] for name in names if self.metrics[name].of_flows}

    def pick_receivers(self, names: Iterable[str], rows: slice | Indices) -> Values:
        names = (name for name in names if self.metrics[name].of_receivers)
        return {name: self.of_receivers(name)[rows] for name in names}

    def list_names(self) -> dict[Kind, list[str]]:
        """The metrics that a flow of each kind has in these periods."""
        return {
            kind: [
                name
                for name, metric in self.metrics.items()
                if kind in metric.kinds
                and metric.content in (None, *self.counts.plan.contents)
                and (metric.has_windows if self.periods.are_windows else metric.series)
            ]
            for kind in Kind
        }
