"""A whole scenario file, checked and ready to run."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from mcc.analysis.own_metrics import list_metrics
from mcc.errors import InputError, blame
from mcc.experiment import references
from mcc.experiment.causes import apply_cause, describe_cause
from mcc.experiment.exhibit_checks import check_exhibit, check_labels
from mcc.experiment.names import Metrics
from mcc.experiment.outline import outline_plan
from mcc.scenario import limits
from mcc.scenario.exhibits import Exhibit, Figure, PaperTable
from mcc.scenario.files import ScenarioFile
from mcc.scenario.flows import find_serving_many
from mcc.scenario.plan import Plan, select_plans
from mcc.scenario.planner import make_plan
from mcc.scenario.schema import Setup
from mcc.scenario.statements import Cause, Claim, Published, Statement
from mcc.scenario.study import Score
from mcc.scenario.variants import DEFAULT, Variant, expand, parse_setting
from mcc.simulator import Simulator

Entry = TypeVar("Entry")


@dataclass(frozen=True)
class Experiment:
    name: str
    title: str
    description: str
    paper: str
    source: str  # what to call it on the command line
    settings: list[str]  # as given to --set
    plans: list[Plan]
    published: list[Published] = field(default_factory=list)
    figures: list[Figure] = field(default_factory=list)
    scores: list[Score] = field(default_factory=list)
    claims: list[Claim] = field(default_factory=list)
    causes: dict[str, Cause] = field(default_factory=dict)
    cause: str = ""  # the one that has changed the scenario
    left_out: list[str] = field(default_factory=list)  # entries that --set has made void, and why
    tables: list[PaperTable] = field(default_factory=list)
    jobs: dict[str, list[str]] = field(default_factory=dict)

    def plans_named(self, names: list[str]) -> list[Plan]:
        return select_plans(self.plans, names)

    def explain(self, statement: Statement) -> str:
        """Why we disagree with it. The file's causes were found for the scenario as it stands."""
        if self.settings:
            return f"unexplained: the scenario was changed by --set {' '.join(self.settings)}"
        if self.cause:
            return f'unexplained: the scenario was changed by the cause "{self.cause}"'
        if name := statement.explained_by:
            return describe_cause(name, self.causes[name])
        return " ".join(statement.cause.split()) or "unexplained"


def load_experiment(
    file: ScenarioFile,
    settings: list[str],
    simulator: Simulator,
    network: str = "auto",
    cause: str = "",
) -> Experiment:
    experiment, faults = _load(file, settings, simulator, network, cause)
    if faults and settings:
        # --set may take away what an entry refers to. Any other fault is the entry's own.
        changed = {parse_setting(setting)[0][0] for setting in settings}
        own = []
        with suppress(InputError):  # the file may not be complete without --set
            own = [fault.key for fault in _load(file, [], simulator, "auto", cause)[1]]
        faults = [f for f in faults if f.key in own or f.key.partition(".")[0] in changed]
    for fault in faults:
        raise InputError(str(fault), str(file.path))
    if not settings and not cause:  # a fault in a cause is one in the file
        for name in experiment.causes:
            load_experiment(file, [], simulator, cause=name)
    return experiment


def _load(
    file: ScenarioFile, settings: list[str], simulator: Simulator, network: str, cause: str
) -> tuple[Experiment, list[InputError]]:
    """Without the entries that have a fault, and those faults."""
    overrides = [parse_setting(setting) for setting in settings]
    # Of every protocol, since the arena scores one's metric while another takes its place.
    with blame("--plugin"):
        metrics = list_metrics(m for each in simulator.protocols.values() for m in each.own_metrics)
    with blame(str(file.path)):
        study, variants = expand(file.read(), overrides)
        if not settings:  # with any, no cause applies
            references.check_causes(study, variants)
        with blame(f"causes.{cause}") if cause else nullcontext():
            study, variants = apply_cause(cause, study, variants) if cause else (study, variants)
            plans = _make_plans(variants, simulator, network, file.path.parent)
    faults: list[InputError] = []

    def keep_valid(
        key: str,
        entries: list[Entry],
        check: Callable[[Entry, list[Plan], Metrics], None],
    ) -> list[Entry]:
        valid = []
        for index, entry in enumerate(entries):
            try:
                check(entry, plans, metrics)
                valid.append(entry)
            except InputError as error:
                faults.append(InputError(error.cause, f"{key}.{index}.{error.key}"))
        return valid

    def check_shown(entry: Exhibit, plans: list[Plan], metrics: Metrics) -> None:
        outlines = [outline_plan(plan) for plan in plans]
        check_exhibit(entry, outlines, metrics)
        if not cause:  # it may have left out the variant that a label is for
            check_labels(entry, outlines, metrics)

    tables = [] if cause else keep_valid("tables", study.tables, check_shown)
    return Experiment(
        file.name,
        study.title or file.name,
        study.description,
        study.paper,
        file.source,
        settings,
        plans,
        keep_valid("published", study.published, references.check_published),
        keep_valid("figures", study.figures, check_shown),
        keep_valid("scores", study.scores, references.check_score),
        keep_valid("claims", study.claims, references.check_claim),
        study.causes,
        cause,
        [str(fault) for fault in faults],
        tables,
        study.jobs,
    ), faults


def _make_plans(
    variants: list[Variant], simulator: Simulator, network: str, folder: Path
) -> list[Plan]:
    sizes, plans = [], []
    for variant in variants:
        with blame_variant(variant):
            setup = Setup.parse(variant.document)
            sizes.append(limits.check_variant(setup, find_serving_many(setup, simulator.protocols)))
    limits.check_experiment(sizes)
    for variant in variants:
        with blame_variant(variant):
            plans.append(make_plan(variant, simulator, network, folder))
            limits.check_backlog(plans[-1])
    return plans


def blame_variant(variant: Variant) -> AbstractContextManager[None]:
    return nullcontext() if variant.name == DEFAULT else blame(f'in variant "{variant.name}"')
