"""Refuses the names that an entry of a scenario uses, and that its experiment lacks."""

from collections.abc import Collection, Iterable

from mcc.analysis.measures import Metric
from mcc.errors import InputError, unknown
from mcc.scenario.plan import group_of
from mcc.scenario.variants import Variant
from mcc.vocabulary import ALL

Metrics = dict[str, Metric]


def require(what: str, names: Iterable[str], known: Collection[str], key: str) -> None:
    for name in (name for name in names if name not in known):
        raise InputError(unknown(what, name, known), key)


def require_metrics(names: list[str], metrics: Metrics, key: str, over_time: bool) -> None:
    known = [name for name, m in metrics.items() if (m.series if over_time else m.has_windows)]
    for name in (name for name in names if name in metrics and name not in known):
        cause = "has no values over time" if over_time else "has values only over time"
        raise InputError(f"{name} {cause}", key)
    require("metric over time" if over_time else "metric of a window", names, known, key)


def list_variant_names(variants: Iterable[Variant]) -> list[str]:
    """A name from [variants] stands for all points of its sweep."""
    return [name for variant in variants for name in (variant.name, variant.base) if name]


def list_flow_names(flows: list[str]) -> list[str]:
    """With those that stand for several of them."""
    return [*flows, *map(group_of, flows), ALL]
