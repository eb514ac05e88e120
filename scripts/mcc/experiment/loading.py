"""A whole scenario file, checked and ready to run."""

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass, field
from typing import TypeVar

from mcc.analysis.measures import Metric
from mcc.analysis.own_metrics import list_metrics
from mcc.errors import InputError, blame, unknown
from mcc.scenario import limits
from mcc.scenario.files import ScenarioFile
from mcc.scenario.flows import find_multicast
from mcc.scenario.plan import Plan, group_of
from mcc.scenario.planner import make_plan
from mcc.scenario.schema import Setup
from mcc.scenario.study import RECEIVERS, Figure, Published, Score
from mcc.scenario.variants import DEFAULT, Variant, expand, parse_setting
from mcc.simulator import Simulator
from mcc.vocabulary import ALL

Entry = TypeVar("Entry", Published, Figure, Score)
Metrics = dict[str, Metric]


@dataclass(frozen=True)
class Experiment:
    name: str
    title: str
    description: str
    paper: str
    source: str  # what to call it on the command line
    settings: list[str]  # as given to --set
    plans: list[Plan]
    published: list[Published]
    figures: list[Figure]
    scores: list[Score]
    left_out: list[str] = field(default_factory=list)  # entries that --set has made void, and why

    def plans_named(self, names: list[str]) -> list[Plan]:
        return _select(self.plans, names)


def load_experiment(
    file: ScenarioFile, settings: list[str], simulator: Simulator, network: str = "auto"
) -> Experiment:
    experiment, faults = _load(file, settings, simulator, network)
    if faults and settings:
        # --set may take away what an entry refers to. Any other fault is the entry's own.
        changed = {parse_setting(setting)[0][0] for setting in settings}
        own = []
        with suppress(InputError):  # the file may not be complete without --set
            own = [fault.key for fault in _load(file, [], simulator, "auto")[1]]
        faults = [f for f in faults if f.key in own or f.key.partition(".")[0] in changed]
    for fault in faults:
        raise InputError(str(fault), str(file.path))
    return experiment


def _load(
    file: ScenarioFile, settings: list[str], simulator: Simulator, network: str
) -> tuple[Experiment, list[InputError]]:
    """Without the figures, published rows and scores that have a fault, and those faults."""
    overrides = [parse_setting(setting) for setting in settings]
    # Of every protocol, since the arena scores one's metric while another takes its place.
    with blame("--plugin"):
        metrics = list_metrics(m for each in simulator.protocols.values() for m in each.own_metrics)
    with blame(str(file.path)):
        study, variants = expand(file.read(), overrides)
        sizes, plans = [], []
        for variant in variants:
            with _blame_variant(variant):
                setup = Setup.parse(variant.document)
                sizes.append(
                    limits.check_variant(setup, find_multicast(setup, simulator.protocols))
                )
        limits.check_experiment(sizes)
        for variant in variants:
            with _blame_variant(variant):
                plans.append(make_plan(variant, simulator, network))
                limits.check_backlog(plans[-1])
        for key, entries in (("figures", study.figures), ("scores", study.scores)):
            if len({entry.name for entry in entries}) < len(entries):
                raise InputError(f"two {key} have the same name", key)
        faults: list[InputError] = []
        published = _keep_valid(
            "published", study.published, _check_published, plans, metrics, faults
        )
        figures = _keep_valid("figures", study.figures, _check_figure, plans, metrics, faults)
        scores = _keep_valid("scores", study.scores, _check_score, plans, metrics, faults)
    title = study.title or file.name
    return Experiment(
        file.name,
        title,
        study.description,
        study.paper,
        file.source,
        settings,
        plans,
        published,
        figures,
        scores,
        [str(fault) for fault in faults],
    ), faults


def _blame_variant(variant: Variant) -> AbstractContextManager[None]:
    return nullcontext() if variant.name == DEFAULT else blame(f'in variant "{variant.name}"')


def _select(plans: list[Plan], names: list[str]) -> list[Plan]:
    """A name stands for one variant, or for all points of its sweep. No names stand for all."""
    return [plan for plan in plans if not names or {plan.name, plan.variant.base} & set(names)]


def _keep_valid(
    key: str,
    entries: list[Entry],
    check: Callable[[Entry, list[Plan], Metrics], None],
    plans: list[Plan],
    metrics: Metrics,
    faults: list[InputError],
) -> list[Entry]:
    valid = []
    for index, entry in enumerate(entries):
        try:
            _check_references(entry, plans)
            check(entry, plans, metrics)
            valid.append(entry)
        except InputError as error:
            faults.append(InputError(error.cause, f"{key}.{index}.{error.key}"))
    return valid


def _check_references(entry: Published | Figure | Score, plans: list[Plan]) -> None:
    variants = [name for plan in plans for name in (plan.name, plan.variant.base) if name]
    _require("variant", entry.variants, variants, "variants")
    chosen = _select(plans, entry.variants)
    flows = [flow.name for plan in chosen for flow in plan.flows]
    _require("flow", entry.flows, [*flows, *map(group_of, flows), ALL], "flows")
    for plan in chosen:
        _require("window", [entry.window], plan.windows, "window")


def _check_published(row: Published, plans: list[Plan], metrics: Metrics) -> None:
    for plan in _select(plans, row.variants):
        _require("window", row.windows, plan.windows, "windows")
    key = "measure" if row.measure else "metric"
    _require("metric", [row.our_metric], metrics, key)
    _require_metrics([row.our_metric], metrics, key, over_time=row.worst_second)
    if row.over is not None:
        _require(
            "variant",
            [row.over],
            [name for plan in plans for name in (plan.name, plan.variant.base)],
            "over",
        )
        if row.worst_second or row.each_receiver:
            raise InputError("cannot go with worst_second or each_receiver", "over")


def _check_figure(figure: Figure, plans: list[Plan], metrics: Metrics) -> None:
    if figure.against is not None:
        _require("swept key", [figure.against], [*plans[0].variant.point, RECEIVERS], "against")
    _require_metrics(figure.metrics, metrics, "metrics", over_time=figure.against is None)


def _check_score(score: Score, plans: list[Plan], metrics: Metrics) -> None:
    _require_metrics([score.metric], metrics, "metric", over_time=False)
    chosen = _select(plans, score.variants)
    if score.minus is not None:
        _require("variant", [score.minus], [plan.name for plan in plans], "minus")
        if all(plan.name == score.minus for plan in chosen):
            raise InputError("leaves no other variant to subtract it from", "minus")
    counts = [len(flow.paths) for plan in chosen for flow in plan.flows_named(score.flows)]
    if score.receiver is not None and score.receiver >= min(counts, default=0):
        raise InputError(f"there is no receiver {score.receiver}; they count from 0", "receiver")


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
