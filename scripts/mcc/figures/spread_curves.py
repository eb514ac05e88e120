"""Curves that show how a metric is spread over a large group's receivers."""

from collections.abc import Iterator

from mcc.figures.drawing import Axis, Curve
from mcc.folder.reading import ResultTables
from mcc.scenario.plan import Plan, group_of
from mcc.scenario.study import Figure

SPREAD_AXIS = Axis("Percentile of the receivers", is_continuous=True)


def spread_curves(
    figure: Figure, plans: list[Plan], metric: str, results: ResultTables
) -> Iterator[Curve]:
    rows = results.percentiles
    rows = rows[(rows["metric"] == metric) & (rows["window"] == figure.window)]
    rows = rows[rows["variant"].isin([plan.name for plan in plans])]
    if figure.flows:
        rows = rows[rows["flow"].isin(figure.flows) | rows["flow"].map(group_of).isin(figure.flows)]
    bases = {plan.name: plan.variant.base for plan in plans}
    names = bases if all(bases.values()) and len(set(bases.values())) == len(plans) else {}
    for (variant, flow), points in rows.groupby(["variant", "flow"], sort=False):
        label = [names.get(str(variant), str(variant))] * (len(plans) > 1)
        label += [str(flow)] * (rows["flow"].nunique() > 1 or not label)
        x, mean, ci95 = (points[column].to_numpy(float) for column in ("percent", "mean", "ci95"))
        yield Curve(", ".join(label), x, mean, ci95)
