"""The curves of a cumulative distribution, over receivers or over seeds."""

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from mcc.analysis.steps import Floats
from mcc.figures.curves import Axis, Curve
from mcc.figures.selection import Case, Selection
from mcc.folder import csv_text
from mcc.scenario.exhibits import RECEIVERS, SEEDS, Figure
from mcc.vocabulary import ALL

if TYPE_CHECKING:
    import pandas as pd

PRESENCE = "presence"


class Distributions:
    """Over receivers, each receiver of each run is one value. Nothing is averaged."""

    def __init__(self, selection: Selection[Figure]) -> None:
        self._selection = selection
        figure = selection.entry
        has_receivers = (
            ALL not in figure.flows
            and all(selection.metrics[name].of_receivers for name in figure.metrics)
            and any(self._count_receivers(case) > 1 for case in selection.cases)
        )
        self._over = figure.against or (RECEIVERS if has_receivers else SEEDS)
        self._seeds = selection.results.manifest["seeds"][: 1 if figure.one_run else None]
        self.axis = Axis(f"CDF over {self._over}", kind="cdf")

    def describe_method(self) -> str:
        if len(self._seeds) == 1:
            return self._selection.describe_method(is_one_run=True)
        if self._over == RECEIVERS:
            return f"The receivers of {self._selection.describe_seeds()}, pooled"
        return f"One value for each of {self._selection.describe_seeds()}"

    def list_curves(self, metric: str) -> Iterator[Curve]:
        """The first one's remarks tell of the values that any of them lacks."""
        names = self._selection.name_cases(self._selection.cases)
        take = self._take_receivers if self._over == RECEIVERS else self._take_seeds
        samples = [(name, *each) for name, each in zip(names, take(metric), strict=True)]
        is_wait = self._selection.metrics[metric].is_wait and self._over == RECEIVERS
        remarks = [
            f"{name}: {len(values):,} of {whole:,} {'finish' if is_wait else 'defined'}"
            for name, values, whole in samples
            if 0 < len(values) < whole
        ]
        empty = [f"“{name}”" for name, values, _ in samples if not len(values)]
        others = [f"“{name}”" for name, values, _ in samples if len(values)]
        if len(empty) > len(others):
            remarks.append(f"defined only for {', '.join(others)}")
        elif empty:
            remarks.append(f"undefined for {', '.join(empty)}")
        for name, values, whole in samples:
            if len(values):
                steps, counts = np.unique(values, return_counts=True)
                shares = np.cumsum(counts) / (whole if is_wait else len(values))
                yield Curve(name, shares, steps, np.full(len(steps), np.nan), remarks=remarks)
                remarks = []

    def _count_receivers(self, case: Case) -> int:
        return sum(flow.size for flow in case.outline.flows_named([case.flow]))

    def _count_seeds(self, case: Case) -> int:
        return min(len(self._seeds), self._selection.count_seeds(case.outline))

    def _take_seeds(self, metric: str) -> Iterator[tuple[Floats, int]]:
        """Each case's defined values, and how many there might have been."""
        runs = self._selection.take_runs(metric, self._selection.entry.one_run)
        for case in self._selection.cases:
            yield runs[case.key], self._count_seeds(case)

    def _take_receivers(self, metric: str) -> Iterator[tuple[Floats, int]]:
        """The same, without receivers that are absent for the whole window."""
        table = self._receivers
        for case in self._selection.cases:
            rows = table[(table["variant"] == case.outline.name) & table["flow"].isin(case.members)]
            is_absent = (rows[PRESENCE] == 0) & (metric != PRESENCE)
            is_absent &= not self._selection.metrics[metric].is_wait  # it may have finished before
            whole = self._count_seeds(case) * self._count_receivers(case) - int(is_absent.sum())
            yield rows[metric][~is_absent].dropna().to_numpy(float), whole

    @cached_property
    def _receivers(self) -> "pd.DataFrame":
        """With a column for each metric. It is read in parts, since runs.csv can be huge."""
        import pandas as pd

        figure, results = self._selection.entry, self._selection.results
        metrics = list(dict.fromkeys([*figure.metrics, PRESENCE]))
        rows = pd.concat(
            part[
                part["receiver"].notna()
                & part["metric"].isin(metrics)
                & part["seed"].isin(self._seeds)
                & (part["window"] == figure.window)
            ]
            for part in csv_text.read_in_parts(results.folder / "runs.csv")
        )
        results.check_unchanged()
        keys = ["variant", "flow", "seed", "receiver"]
        wide = rows.pivot(index=keys, columns="metric", values="value")
        return wide.reindex(columns=metrics).reset_index()
