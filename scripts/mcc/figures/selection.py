"""The variants and flows that a figure or a table shows, and its words for them."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from statistics import fmean
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from mcc.analysis.display_units import Unit, choose_unit
from mcc.analysis.metrics import METRICS
from mcc.analysis.steps import Floats
from mcc.errors import InputError
from mcc.experiment.outline import Outline, select_outlines
from mcc.folder.manifest import read_own_metrics
from mcc.folder.reading import ResultTables
from mcc.scenario.exhibits import FLOWS, VARIANTS, Exhibit
from mcc.scenario.plan import group_of
from mcc.scenario.variants import DEFAULT, show
from mcc.vocabulary import ALL, Kind

Entry = TypeVar("Entry", bound=Exhibit)


class NoValuesError(InputError):
    def __init__(self, entry: Exhibit) -> None:
        cause = "it has no values, since its metrics are undefined for these flows"
        super().__init__("; ".join([cause, *list_misplaced(entry)]))


def list_misplaced(entry: Exhibit) -> list[str]:
    """Advice on its metrics that no single flow has, such as jain_index."""
    return [
        f'{name} needs flows = "{ALL}"'
        for name in entry.metrics
        if name in METRICS and METRICS[name].of_all and not METRICS[name].of_flows
    ] * (ALL not in entry.flows)


class Case(NamedTuple):
    """A flow in a variant."""

    outline: Outline
    flow: str  # one flow, all that a `count` makes, or all together

    @property
    def key(self) -> tuple[str, str]:
        return self.outline.name, self.flow

    @property
    def members(self) -> list[str]:
        return [flow.name for flow in self.outline.flows_named([self.flow])] or [ALL]

    @property
    def traits(self) -> dict[str, str]:
        """Its place in each of the ways in which cases can differ."""
        variant = self.outline.variant
        swept = {key: show(value) for key, value in variant.point.items()}
        return {VARIANTS: variant.base or DEFAULT, **swept, FLOWS: self.flow}


class Selection(Generic[Entry]):
    def __init__(self, entry: Entry, results: ResultTables, variant: str | None = None) -> None:
        """With a `variant`, it is the entry's part for that one."""
        self.entry = entry
        self.results = results
        self._all_outlines = results.outlines
        outlines = select_outlines(self._all_outlines, entry.variants)
        chosen = [outline for outline in outlines if variant in (None, outline.name)]
        self.outlines = sorted(chosen, key=self._find_rank)
        self.own_metrics = read_own_metrics(results.manifest)
        self.metrics = METRICS | self.own_metrics

    @cached_property
    def cases(self) -> list[Case]:
        """In the order in which the entry lists its variants and flows."""
        cases = []
        for outline in self.outlines:
            groups = dict.fromkeys(group_of(flow.name) for flow in outline.flows)
            for flow in dict.fromkeys(self.entry.flows) or groups:
                if flow == ALL or outline.flows_named([flow]):
                    cases.append(Case(outline, flow))
        return cases

    def _find_rank(self, outline: Outline) -> int:
        names = self.entry.variants
        return next((i for i, name in enumerate(names) if outline.variant.answers_to([name])), 0)

    @cached_property
    def controlled(self) -> set[tuple[str, str]]:
        """The variants and flows with congestion control. Their metrics show it."""
        telling = {name for name, each in METRICS.items() if Kind.UNRESPONSIVE not in each.kinds}
        flows = self.results.flow_values.items()
        return {(variant, flow) for (variant, _, flow), own in flows if not telling.isdisjoint(own)}

    def take_runs(self, metric: str, is_one_run: bool = False) -> dict[tuple[str, str], Floats]:
        """Each case's value for each seed in which it is defined, or for the first seed alone.

        The flows of one run are not independent samples, so each run gives their mean.
        """
        return {case.key: self._take_runs(case, metric, is_one_run) for case in self.cases}

    def _take_runs(self, case: Case, metric: str, is_one_run: bool) -> Floats:
        flows, first = self.results.flow_values, self.results.manifest["seeds"][0]
        members, runs = case.members, defaultdict(list)
        for member in members:
            own = flows.get((case.outline.name, self.entry.window, member), {})
            for seed, value in own.get(metric, {}).items():
                if seed == first or not is_one_run:
                    runs[seed].append(value)
        whole = len(members) * (1 if is_one_run else self.count_seeds(case.outline))
        if self.metrics[metric].is_rank and sum(map(len, runs.values())) < whole:
            return np.empty(0)
        return np.array([fmean(runs[seed]) for seed in sorted(runs)])

    def count_seeds(self, outline: Outline) -> int:
        return int(self.results.manifest["variants"][outline.name]["runs"])

    def describe_seeds(self) -> str:
        counts = sorted(map(self.count_seeds, self.outlines))
        return " to ".join(map(str, sorted({counts[0], counts[-1]}))) + " seeds"

    def describe_method(self, is_one_run: bool = False) -> str:
        if is_one_run or max(map(self.count_seeds, self.outlines)) == 1:
            return f"One run, with seed {self.results.manifest['seeds'][0]}"
        return f"Mean and 95% confidence interval of {self.describe_seeds()}"

    def name_metric(self, name: str, largest: float) -> tuple[str, Unit]:
        metric = self.metrics[name]
        unit = choose_unit(name, metric, self.entry.unit, largest)
        return self.entry.labels.get(name, metric.label).removesuffix(f" ({unit.name})"), unit

    def name_variants(self) -> dict[str, str]:
        """For the name of each, what sets it apart from the others."""
        names = self.name_cases([Case(outline, ALL) for outline in self.outlines], besides=FLOWS)
        return {outline.name: name for outline, name in zip(self.outlines, names, strict=True)}

    def list_families(self) -> list[list[str]]:
        """The labels of all the folder's variants, and of each swept key's values, in order."""
        traits = [Case(outline, ALL).traits for outline in self._all_outlines]
        return [
            list(dict.fromkeys(self.entry.label(each[key]) for each in traits)) for key in traits[0]
        ]

    def list_differences(self, cases: list[Case]) -> list[str]:
        traits = [case.traits for case in cases]
        return [key for key in traits[0] if len({each[key] for each in traits}) > 1]

    def name_cases(self, cases: list[Case], besides: str = "") -> Iterator[str]:
        """By what sets each apart from the others, besides the trait that an axis shows."""
        keys = [key for key in self.list_differences(cases) if key != besides]
        short = {key: key.rpartition(".")[2] for key in keys}
        if len(set(short.values())) < len(short):
            short = {key: key for key in keys}
        labels = self.entry.labels
        for case in cases:
            parts = {}
            for key in keys or [FLOWS if besides != FLOWS else VARIANTS]:
                value = case.traits[key]
                is_name = key in (VARIANTS, FLOWS) or key.endswith(".protocol")
                plain = value if is_name else f"{labels.get(key, short[key])} = {value}"
                parts[key] = labels.get(value, plain)
            if besides in ("", FLOWS) and case.outline.name in labels and parts.keys() - {FLOWS}:
                flow = [parts[FLOWS]] if FLOWS in parts else []
                yield ", ".join([labels[case.outline.name], *flow])
            else:
                yield ", ".join(parts.values())

    def list_warnings(self) -> list[str]:
        """Chiefly what warnings.csv says of the variants and flows that are shown."""
        shown = {(case.outline.name, flow) for case in self.cases for flow in ("", *case.members)}
        return list_misplaced(self.entry) + [
            f'variant "{row["variant"]}", '
            + f'flow "{row["flow"]}", ' * bool(row["flow"])
            + f"{row['kind']}: {row['message']}"
            for row in self.results.list_rows("warnings")
            if shown & {(row["variant"], row["flow"]), (row["variant"], ALL)}
        ]
