"""Whether the variants, flows, windows and metrics that a scenario's entries name exist."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from mcc.analysis.measures import Metric
from mcc.errors import InputError, unknown
from mcc.scenario.plan import Plan, group_of, select_plans
from mcc.scenario.statements import Claim, Published, Quantity
from mcc.scenario.study import RECEIVERS, Figure, Score, Study
from mcc.scenario.tables import flatten
from mcc.scenario.variants import Variant
from mcc.vocabulary import ALL

Metrics = dict[str, Metric]
MOST_COLUMNS = 6


@contextmanager
def inside(key: str) -> Iterator[None]:
    """Makes the key of any InputError a part of this one."""
    try:
        yield
    except InputError as error:
        raise InputError(error.cause, ".".join(filter(None, [key, error.key]))) from None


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
            _require("window", row.windows or [row.window], plan.windows, "over")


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


def check_figure(figure: Figure, plans: list[Plan], metrics: Metrics) -> None:
    _check_names(figure, plans)
    if figure.against is not None:
        _require("swept key", [figure.against], [*plans[0].variant.point, RECEIVERS], "against")
    if figure.side_by_side and len(select_plans(plans, figure.variants)) > MOST_COLUMNS:
        raise InputError(f"has room for {MOST_COLUMNS} variants; list fewer", "side_by_side")
    _require_metrics(figure.metrics, metrics, "metrics", over_time=figure.against is None)


def check_score(score: Score, plans: list[Plan], metrics: Metrics) -> None:
    _check_names(score, plans)
    _require_metrics([score.metric], metrics, "metric", over_time=False)
    chosen = select_plans(plans, score.variants)
    if score.baseline is not None:
        key = "over" if score.minus is None else "minus"
        _require("variant", [score.baseline], [plan.name for plan in plans], key)
        if all(plan.name == score.baseline for plan in chosen):
            raise InputError("leaves no other variant to compare with it", key)
    if score.receiver is not None:
        _require_receiver(score.receiver, score.flows, chosen, "receiver")


def check_causes(study: Study, variants: list[Variant]) -> None:
    for key, statements in (("published", study.published), ("claims", study.claims)):
        for index, statement in enumerate(statements):
            cited = [statement.explained_by] * bool(statement.explained_by)
            _require("cause", cited, study.causes, f"{key}.{index}.explained_by")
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
        _require("window", quantity.windows, plan.windows, "windows")
    _require("metric", [quantity.our_metric], metrics, key)
    _require_metrics([quantity.our_metric], metrics, key, over_time=quantity.reads_curve)
    if quantity.receivers:
        _require_receiver(max(quantity.receivers), quantity.flows, chosen, "receivers")


def _check_names(entry: Quantity | Figure | Score, plans: list[Plan]) -> None:
    _require_variants(entry.variants, [plan.variant for plan in plans], "variants")
    chosen = select_plans(plans, entry.variants)
    flows = [flow.name for plan in chosen for flow in plan.flows]
    _require("flow", entry.flows, [*flows, *map(group_of, flows), ALL], "flows")
    for plan in chosen:
        _require("window", [entry.window], plan.windows, "window")


def _require_flows_everywhere(quantity: Quantity, plans: list[Plan], key: str) -> None:
    for plan in select_plans(plans, quantity.variants):
        if ALL not in quantity.flows and not plan.flows_named(quantity.flows):
            raise InputError(f'the variant "{plan.name}" has none of these flows', key)


def _require_variants(names: list[str], variants: list[Variant], key: str) -> None:
    known = [name for variant in variants for name in (variant.name, variant.base) if name]
    _require("variant", names, known, key)


def _require_receiver(number: int, flows: list[str], plans: list[Plan], key: str) -> None:
    counts = [len(flow.paths) for plan in plans for flow in plan.flows_named(flows)]
    if number >= min(counts, default=0):
        raise InputError(f"there is no receiver {number}; they count from 0", key)


def _require_metrics(names: list[str], metrics: Metrics, key: str, over_time: bool) -> None:
    known = [name for name, m in metrics.items() if (m.series if over_time else m.has_windows)]
    for name in (name for name in names if name in metrics and name not in known):
        cause = "has no values over time" if over_time else "has values only over time"
        raise InputError(f"{name} {cause}", key)
    _require("metric over time" if over_time else "metric of a window", names, known, key)


def _require(what: str, names: list[str], known: Iterable[str], key: str) -> None:
    for name in names:
        if name not in known:
            raise InputError(unknown(what, name, known), key)
