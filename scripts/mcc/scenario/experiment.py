"""A whole scenario file, checked and ready to run."""

from collections.abc import Callable, Iterable
from contextlib import nullcontext
from dataclasses import dataclass
from typing import TypeVar

from mcc.errors import InputError, blame, unknown
from mcc.scenario.files import ScenarioFile
from mcc.scenario.flows import group_of
from mcc.scenario.plan import Plan, make_plan
from mcc.scenario.study import Figure, Published
from mcc.scenario.variants import DEFAULT, expand, parse_setting
from mcc.simulator import Simulator
from mcc.vocabulary import ALL, METRICS, OF_WINDOWS, OVER_TIME

Entry = TypeVar("Entry", Published, Figure)


@dataclass(frozen=True)
class Experiment:
    name: str
    title: str
    description: str
    settings: list[str]  # as given to --set
    plans: list[Plan]
    published: list[Published]
    figures: list[Figure]

    def list_runs(self, seeds: range) -> list[tuple[Plan, int]]:
        return [(plan, seed) for plan in self.plans for seed in plan.seeds_of(seeds)]

    def plans_named(self, names: list[str]) -> list[Plan]:
        return _select(self.plans, names)


def load_experiment(file: ScenarioFile, settings: list[str], simulator: Simulator) -> Experiment:
    overrides = [parse_setting(setting) for setting in settings]
    with blame(str(file.path)):
        study, variants = expand(file.read(), overrides)
        plans = []
        for variant in variants:
            name = variant.name
            with nullcontext() if name == DEFAULT else blame(f'in variant "{name}"'):
                plans.append(make_plan(variant, simulator))
        names = [figure.name for figure in study.figures]
        if len(set(names)) < len(names):
            raise InputError("two figures have the same name", "figures")
        # --set may take away what an entry refers to. That is no fault of the file.
        published = _keep_valid("published", study.published, _check_published, plans, settings)
        figures = _keep_valid("figures", study.figures, _check_figure, plans, settings)
    title = study.title or file.name
    return Experiment(file.name, title, study.description, settings, plans, published, figures)


def _select(plans: list[Plan], names: list[str]) -> list[Plan]:
    """A name stands for one variant, or for all points of its sweep. No names stand for all."""
    return [plan for plan in plans if not names or {plan.name, plan.variant.base} & set(names)]


def _keep_valid(
    key: str,
    entries: list[Entry],
    check: Callable[[Entry, list[Plan]], None],
    plans: list[Plan],
    settings: list[str],
) -> list[Entry]:
    valid = []
    for index, entry in enumerate(entries):
        try:
            _check_references(entry, plans)
            check(entry, plans)
            valid.append(entry)
        except InputError as error:
            if not settings:
                raise InputError(error.cause, f"{key}.{index}.{error.key}") from None
    return valid


def _check_references(entry: Published | Figure, plans: list[Plan]) -> None:
    variants = [name for plan in plans for name in (plan.name, plan.variant.base) if name]
    _require("variant", entry.variants, variants, "variants")
    chosen = _select(plans, entry.variants)
    flows = [flow.name for plan in chosen for flow in plan.flows]
    _require("flow", entry.flows, [*flows, *map(group_of, flows), ALL], "flows")
    for plan in chosen:
        _require("window", [entry.window], plan.windows, "window")


def _check_published(row: Published, plans: list[Plan]) -> None:
    key = "measure" if row.measure else "metric"
    _require("metric", [row.our_metric], METRICS, key)
    what, known = ("over time", OVER_TIME) if row.worst_second else ("of a window", OF_WINDOWS)
    _require(f"metric {what}", [row.our_metric], known, key)
    if row.over is not None:
        _require("variant", [row.over], [plan.name for plan in plans], "over")
        if row.worst_second or row.each_receiver:
            raise InputError("cannot go with worst_second or each_receiver", "over")


def _check_figure(figure: Figure, plans: list[Plan]) -> None:
    if figure.against is not None:
        _require("swept key", [figure.against], plans[0].variant.point, "against")
        _require("metric of a window", figure.metrics, OF_WINDOWS, "metrics")
    else:
        _require("metric over time", figure.metrics, OVER_TIME, "metrics")


def _require(what: str, names: list[str], known: Iterable[str], key: str) -> None:
    for name in names:
        if name not in known:
            raise InputError(unknown(what, name, known), key)
