"""A paper's conclusions against our results."""

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from mcc.experiment.estimates import Estimate, Measurements, describe_place, find_estimates
from mcc.experiment.loading import Experiment
from mcc.experiment.references import find_partners
from mcc.experiment.rule import Standard, find_tolerance, is_representative, weigh_evidence
from mcc.scenario.plan import Plan
from mcc.scenario.statements import Check

if TYPE_CHECKING:
    import pandas as pd

CLAIM_COLUMNS = ["scenario", "claim", "source", "verdict", "cause"]
CHECK_COLUMNS = [
    *["scenario", "claim", "metric", "of", "measured", "measured_ci95"],
    *["relation", "value", "ci95", "than", "verdict", "evidence"],
]
HOLDS, FAILS = "holds", "fails"
UNDEFINED = "unexplained: a figure is undefined. Check that these flows have its metric"


class Comparison(NamedTuple):
    of: str
    estimate: Estimate
    standard: Standard
    than: str = ""

    @property
    def is_met(self) -> bool:
        return self.standard.is_met(self.estimate)


def judge_claims(
    experiment: Experiment, results: Measurements
) -> tuple["pd.DataFrame", "pd.DataFrame"]:
    """The claims, and the checks that decide them."""
    import pandas as pd

    claims, checks = [], []
    for claim in experiment.claims:
        outcomes = [
            (check, _find_worst(check, bound, experiment, results))
            for check in claim.checks
            for bound in check.list_bounds()
        ]
        holds = all(worst.is_met for _, worst in outcomes)
        is_undefined = any(math.isnan(worst.estimate.mean) for _, worst in outcomes)
        cause = UNDEFINED if is_undefined else experiment.explain(claim)
        verdict = [HOLDS, ""] if holds else [FAILS, cause]
        claims.append([experiment.name, claim.claim, claim.source, *verdict])
        evidence = weigh_evidence(claim, holds)
        checks += [[experiment.name, claim.claim, *_show(*each), evidence] for each in outcomes]
    return pd.DataFrame(claims, columns=CLAIM_COLUMNS), pd.DataFrame(checks, columns=CHECK_COLUMNS)


def _show(check: Check, worst: Comparison) -> list[object]:
    measured, needed = worst.estimate, worst.standard
    is_rare = measured.coverage and not is_representative(measured)
    of = worst.of + f" (defined in {measured.coverage:.0%} of the runs)" * bool(is_rare)
    verdict = HOLDS if worst.is_met else FAILS
    needs = [needed.relation, needed.value, needed.ci95, worst.than]
    return [check.describe_metric(), of, measured.mean, measured.ci95, *needs, verdict]


def _find_worst(
    check: Check, bound: tuple[str, float], experiment: Experiment, results: Measurements
) -> Comparison:
    comparisons = [
        comparison
        for part in check.split_by_window()
        for plan in experiment.plans_named(part.variants)
        for comparison in _compare(part, bound, plan, experiment, results)
    ]
    return max(comparisons, key=lambda each: each.standard.rank(each.estimate))


def _compare(
    check: Check,
    bound: tuple[str, float],
    plan: Plan,
    experiment: Experiment,
    results: Measurements,
) -> Iterator[Comparison]:
    relation, value = bound
    tolerance, other = find_tolerance(check), check.find_other()
    estimates = find_estimates(check, plan, results, relation)
    if not check.than or not other:
        for own in estimates:
            standard = Standard(relation, value, math.nan, tolerance)
            yield Comparison(describe_place(check, plan, own), own, standard)
        return
    # Where only the variant or the window differs, each flow is compared with itself.
    is_paired = not (check.than.flows or check.than.receivers or check.pooled)
    for partner in find_partners(plan, check.than.variants, experiment.plans):
        rivals = find_estimates(other, partner, results, relation)
        twins = {rival.who: rival for rival in rivals}
        for own in estimates:
            for rival in [twins.get(own.who, Estimate(who=own.who))] if is_paired else rivals:
                mean = rival.mean if is_representative(rival) else math.nan
                # Noise in our own figures is no reason to call them alike.
                ci95 = math.nan if relation == "~" else abs(value) * rival.ci95
                standard = Standard(relation, value * mean, ci95, tolerance)
                than = f"{value:g} times " * (value != 1) + describe_place(other, partner, rival)
                yield Comparison(describe_place(check, plan, own), own, standard, than)
