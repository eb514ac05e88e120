"""Whether a figure or a table names only what its experiment has."""

from mcc.analysis.display_units import find_unit, list_units
from mcc.errors import InputError
from mcc.experiment.names import (
    Metrics,
    list_flow_names,
    list_variant_names,
    require,
    require_metrics,
)
from mcc.experiment.outline import Outline, select_outlines
from mcc.scenario.exhibits import FLOWS, RECEIVERS, SEEDS, VARIANTS, Exhibit, Figure
from mcc.scenario.variants import show
from mcc.vocabulary import ALL

MOST_COLUMNS = 6


def check_exhibit(entry: Exhibit, outlines: list[Outline], metrics: Metrics) -> None:
    require("variant", entry.variants, _list_variants(outlines), "variants")
    chosen = select_outlines(outlines, entry.variants)
    require("flow", entry.flows, _list_flows(chosen), "flows")
    for outline in chosen:
        require("window", [entry.window], outline.windows, "window")
    is_over_time = isinstance(entry, Figure) and entry.is_over_time
    require_metrics(entry.metrics, metrics, "metrics", is_over_time)
    _check_unit(entry, metrics)
    if isinstance(entry, Figure):
        _check_figure(entry, chosen, metrics)


def check_labels(entry: Exhibit, outlines: list[Outline], metrics: Metrics) -> None:
    """A label may be for something that this entry does not show, so that entries can share all."""
    keys = outlines[0].variant.point
    values = [[show(outline.variant.point[key]) for outline in outlines] for key in keys]
    kinds = [_list_variants(outlines), _list_flows(outlines), list(metrics), *values]
    known = [name for names in (*kinds, keys, [VARIANTS, FLOWS]) for name in names]
    require("name", entry.labels, known, "labels")
    for names in kinds:
        owners: dict[str, str] = {}
        for name in names:
            if (other := owners.setdefault(entry.label(name), name)) != name:
                cause = f'"{other}" and "{name}" would both read "{entry.label(name)}"'
                raise InputError(cause, "labels")


def _check_figure(figure: Figure, chosen: list[Outline], metrics: Metrics) -> None:
    swept = chosen[0].variant.point
    choices = {
        "lines": [*swept, RECEIVERS, VARIANTS, FLOWS],
        "bars": [*swept, VARIANTS, FLOWS],
        "cdf": [RECEIVERS, SEEDS],
    }[figure.kind]
    if figure.against is not None:
        what = "swept key" if figure.kind == "lines" else f"axis for {figure.kind}"
        require(what, [figure.against], choices, "against")
    if figure.side_by_side and len(chosen) > MOST_COLUMNS:
        raise InputError(f"has room for {MOST_COLUMNS} variants; list fewer", "side_by_side")
    if figure.kind == "lines" and figure.against == RECEIVERS:
        for name in (name for name in figure.metrics if metrics[name].is_wait):
            cause = f'percentiles of {name} would hide those that never finish; use kind = "cdf"'
            raise InputError(cause, "metrics")
    if figure.kind == "cdf" and figure.against == RECEIVERS:
        if ALL in figure.flows:
            raise InputError(f'"{ALL}" is a sum of flows, and has no receivers', "flows")
        for name in (name for name in figure.metrics if not metrics[name].of_receivers):
            cause = f'{name} has no value for a single receiver; try against = "{SEEDS}"'
            raise InputError(cause, "metrics")


def _check_unit(entry: Exhibit, metrics: Metrics) -> None:
    if isinstance(entry.unit, dict):
        require("metric", entry.unit, entry.metrics, "unit")
        wishes = [(unit, [name]) for name, unit in entry.unit.items()]
    else:
        wishes = [(entry.unit, entry.metrics)] * bool(entry.unit)
    for wanted, names in wishes:
        if not any(find_unit(metrics[name], wanted) for name in names):
            units = [unit.name for name in names for unit in list_units(metrics[name])]
            choices = ", ".join(dict.fromkeys(filter(None, units)))
            hint = f"choose from {choices}" if choices else "there is no unit to choose"
            raise InputError(f'"{wanted}" does not suit {" or ".join(names)}; {hint}', "unit")


def _list_variants(outlines: list[Outline]) -> list[str]:
    return list_variant_names(outline.variant for outline in outlines)


def _list_flows(outlines: list[Outline]) -> list[str]:
    return list_flow_names([flow.name for outline in outlines for flow in outline.flows])
