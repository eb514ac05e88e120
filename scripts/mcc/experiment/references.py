"""Whether a scenario's statements, scores and causes name only what its experiment has."""

from mcc.errors import InputError, inside
from mcc.experiment.names import (
    Metrics,
    list_flow_names,
    list_variant_names,
    require,
    require_metrics,
)
from mcc.scenario.plan import Plan, select_plans
from mcc.scenario.statements import Claim, Published, Quantity
from mcc.scenario.study import Score, Study
from mcc.scenario.tables import flatten
from mcc.scenario.variants import Variant
from mcc.vocabulary import ALL


def find_partners(plan: Plan, names: list[str], plans: list[Plan]) -> list[Plan]:
    """What a variant is compared with: of each swept one, that at the same point of the sweep."""
    partners = []
    for name in names:
        named = select_plans(plans, [name])
        partners += [p for p in named if len(named) == 1 or p.variant.point == plan.variant.point]
    return partners if names else [plan]


def check_published(row: Published, plans: list[Plan], metrics: Metrics) -> None:
    _check_quantity(row, plans, metrics, "measure" if row.measure else "metric")
    if row.over is not None:
        _require_variants([row.over], [plan.variant for plan in plans], "over")
        for plan in select_plans(plans, [row.over]):
            require("window", row.windows or [row.window], plan.windows, "over")


def check_claim(claim: Claim, plans: list[Plan], metrics: Metrics) -> None:
    for index, check in enumerate(claim.checks):
        with inside(f"checks.{index}"):
            _check_quantity(check, plans, metrics, "metric")
            if other := check.find_other():
                with inside("than"):
                    if other.model_dump() == check.model_dump():
                        raise InputError("names the check's own figure")
                    _check_quantity(other, plans, metrics, "metric")
                for each in (check, other):
                    _require_flows_everywhere(each, plans, "flows" if each is check else "than")


def check_score(score: Score, plans: list[Plan], metrics: Metrics) -> None:
    _check_names(score, plans)
    require_metrics([score.metric], metrics, "metric", over_time=False)
    chosen = select_plans(plans, score.variants)
    if score.baseline is not None:
        key = "over" if score.minus is None else "minus"
        require("variant", [score.baseline], [plan.name for plan in plans], key)
        if all(plan.name == score.baseline for plan in chosen):
            raise InputError("leaves no other variant to compare with it", key)
    if score.receiver is not None:
        _require_receiver(score.receiver, score.flows, chosen, "receiver")


def check_causes(study: Study, variants: list[Variant]) -> None:
    for key, statements in (("published", study.published), ("claims", study.claims)):
        for index, statement in enumerate(statements):
            cited = [statement.explained_by] * bool(statement.explained_by)
            require("cause", cited, study.causes, f"{key}.{index}.explained_by")
    for name, cause in study.causes.items():
        with inside(f"causes.{name}"):
            if all(statement.explained_by != name for statement in study.statements):
                raise InputError("no claim or printed number names it in explained_by")
            _require_variants(cause.variants, variants, "variants")
            for path, _ in flatten(cause.set):
                key = ".".join(path)
                for swept in variants[0].point:
                    if f"{swept}.".startswith(f"{key}."):
                        raise InputError(f"would replace the swept key {swept}", f"set.{key}")


def _check_quantity(quantity: Quantity, plans: list[Plan], metrics: Metrics, key: str) -> None:
    _check_names(quantity, plans)
    chosen = select_plans(plans, quantity.variants)
    for plan in chosen:
        require("window", quantity.windows, plan.windows, "windows")
    require("metric", [quantity.our_metric], metrics, key)
    require_metrics([quantity.our_metric], metrics, key, over_time=quantity.reads_curve)
    if quantity.receivers:
        _require_receiver(max(quantity.receivers), quantity.flows, chosen, "receivers")


def _check_names(entry: Quantity | Score, plans: list[Plan]) -> None:
    _require_variants(entry.variants, [plan.variant for plan in plans], "variants")
    chosen = select_plans(plans, entry.variants)
    flows = [flow.name for plan in chosen for flow in plan.flows]
    require("flow", entry.flows, list_flow_names(flows), "flows")
    for plan in chosen:
        require("window", [entry.window], plan.windows, "window")


def _require_flows_everywhere(quantity: Quantity, plans: list[Plan], key: str) -> None:
    for plan in select_plans(plans, quantity.variants):
        if ALL not in quantity.flows and not plan.flows_named(quantity.flows):
            raise InputError(f'the variant "{plan.name}" has none of these flows', key)


def _require_variants(names: list[str], variants: list[Variant], key: str) -> None:
    require("variant", names, list_variant_names(variants), key)


def _require_receiver(number: int, flows: list[str], plans: list[Plan], key: str) -> None:
    counts = [len(flow.paths) for plan in plans for flow in plan.flows_named(flows)]
    if number >= min(counts, default=0):
        raise InputError(f"there is no receiver {number}; they count from 0", key)
