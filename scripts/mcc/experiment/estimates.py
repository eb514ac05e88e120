"""The figures of ours that a quantity names."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from mcc.analysis.intervals import ratio_of_means, summarise
from mcc.scenario.plan import Plan, group_of
from mcc.scenario.statements import Quantity
from mcc.scenario.units import SECOND
from mcc.scenario.variants import DEFAULT
from mcc.vocabulary import ALL

if TYPE_CHECKING:
    import pandas as pd

ROUNDING = 1e-9
LEAST_COVERAGE = 0.5  # a mean of the few runs that define it would say nothing of the others


class Measurements(Protocol):
    """The tables that a verdict may need. Each is read only if it does."""

    @property
    def summary(self) -> pd.DataFrame: ...

    @property
    def series(self) -> pd.DataFrame: ...

    @property
    def runs(self) -> pd.DataFrame: ...

    @property
    def flow_runs(self) -> pd.DataFrame: ...

    @property
    def manifest(self) -> dict[str, Any]: ...


class Estimate(NamedTuple):
    mean: float = math.nan
    ci95: float = math.nan
    coverage: float = 0  # the share of the runs that define it
    who: str = ""  # the flow or receiver


def describe_place(quantity: Quantity, plan: Plan, estimate: Estimate) -> str:
    variant = f' in "{plan.name}"' * (plan.name != DEFAULT)
    begin, end = (time / SECOND for time in plan.windows[quantity.window])
    return estimate.who + variant + f", {begin:g} to {end:g} s" * (quantity.window != "all")


def find_estimates(
    quantity: Quantity, plan: Plan, results: Measurements, relation: str
) -> list[Estimate]:
    """One for each flow or receiver. The relation tells which second is the worst."""
    if quantity.pooled:
        return [_pool(quantity, plan, results)]
    runs = _count_runs(plan, results)
    estimates = []
    for who, rows in _split(quantity, plan, results):
        if quantity.one_run:
            rows = rows.assign(mean=rows["first_run"], ci95=math.nan, n=runs).dropna(subset="mean")
        if quantity.reads_curve:
            rows = rows[rows["n"] > LEAST_COVERAGE * runs]
        if rows.empty:
            estimates.append(Estimate(who=who))
        elif quantity.is_curve_time:
            estimates.append(Estimate(_time_curve(quantity, plan, rows), math.nan, 1, who))
        else:
            worst = rows.iloc[rows["mean"].argmin() if ">" in relation else rows["mean"].argmax()]
            estimates.append(Estimate(worst["mean"], worst["ci95"], worst["n"] / runs, who))
    return estimates


def find_quotient(quantity: Quantity, plan: Plan, other: Plan, results: Measurements) -> Estimate:
    """The variant's figure over the other's, on the seeds that define both."""
    import pandas as pd

    sides = [_by_seed(quantity, each, results) for each in (plan, other)]
    top, bottom = pd.concat(sides, axis=1).dropna().to_numpy(float).T
    runs = min(_count_runs(each, results) for each in (plan, other))
    return Estimate(*ratio_of_means(top, bottom), len(top) / runs)


def _count_runs(plan: Plan, results: Measurements) -> int:
    return int(results.manifest["variants"][plan.name]["runs"])


def _select(quantity: Quantity, plan: Plan, table: pd.DataFrame, metric: str) -> pd.DataFrame:
    rows = table[(table["metric"] == metric) & (table["variant"] == plan.name)]
    if quantity.reads_curve:
        begin, end = plan.windows[quantity.window]
        rows = rows[rows["time_s"].between(begin / SECOND, end / SECOND - 1)]
    else:
        rows = rows[rows["window"] == quantity.window]
    rows = rows[rows["flow"].isin(_name_flows(quantity, plan))]
    if quantity.receivers:
        return rows[rows["receiver"].isin(quantity.receivers)]
    return rows if quantity.each_receiver else rows[rows["receiver"].isna()]


def _name_flows(quantity: Quantity, plan: Plan) -> list[str]:
    return [flow.name for flow in plan.flows_named(quantity.flows)] + [ALL] * (
        ALL in quantity.flows
    )


def _split(
    quantity: Quantity, plan: Plan, results: Measurements
) -> Iterator[tuple[str, pd.DataFrame]]:
    """A flow or a present receiver without rows is there all the same, so that it can fail."""
    table = results.series if quantity.reads_curve else results.summary
    rows = _select(quantity, plan, table, quantity.our_metric)
    present = _select(quantity, plan, table, "presence").query("mean > 0")
    for flow in _name_flows(quantity, plan):
        own = rows[rows["flow"] == flow]
        receivers = quantity.receivers or list(own["receiver"].dropna().unique())
        if receivers and not quantity.receivers:
            receivers = sorted({*receivers, *present[present["flow"] == flow]["receiver"].dropna()})
        for receiver in receivers:
            yield f"{flow}, receiver {receiver}", own[own["receiver"] == receiver]
        if not receivers:
            yield flow, own


def _time_curve(quantity: Quantity, plan: Plan, seconds: pd.DataFrame) -> float:
    """From the window's beginning to that of the first second with the value; infinite if none."""
    if quantity.rises_to is not None:
        arrived = seconds[seconds["mean"] >= quantity.rises_to - ROUNDING]
    else:
        arrived = seconds[seconds["mean"] - ROUNDING <= quantity.falls_to]
    first = float(min(arrived["time_s"], default=math.inf))
    return first - plan.windows[quantity.window][0] / SECOND


def _by_seed(
    quantity: Quantity, plan: Plan, results: Measurements, least: int = 1
) -> pd.Series[float]:
    """The flows of one run are not independent samples, so each run gives their mean."""
    table = results.runs if quantity.receivers else results.flow_runs
    values = _select(quantity, plan, table, quantity.our_metric).groupby("seed")["value"]
    return values.mean()[values.count() >= least]


def _pool(quantity: Quantity, plan: Plan, results: Measurements) -> Estimate:
    """A run counts only if it defines all, or one that gets nothing would drop out of the mean."""
    import pandas as pd

    flows, receivers = _name_flows(quantity, plan), sorted(set(quantity.receivers))
    who = ", ".join(dict.fromkeys(map(group_of, flows)))
    if receivers:
        who += f", mean of receivers {', '.join(map(str, receivers))}"
    elif flows[1:]:
        who = f"mean of {who}"
    values = _by_seed(quantity, plan, results, least=len(flows) * max(len(receivers), 1))
    if values.empty:
        return Estimate(who=who)
    pooled = summarise(pd.DataFrame({"who": who, "value": values})).iloc[0]
    coverage = pooled["n"] / _count_runs(plan, results)
    return Estimate(pooled["mean"], pooled["ci95"], coverage, who)
