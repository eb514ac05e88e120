"""Printed numbers against measured ones."""

import math
from typing import TYPE_CHECKING

from mcc.analysis.measures import TENTH
from mcc.experiment.estimates import Estimate, Measurements, find_estimates, find_quotient
from mcc.experiment.loading import Experiment
from mcc.experiment.references import find_partners
from mcc.experiment.rule import Standard, find_tolerance, is_representative, weigh_evidence
from mcc.scenario.statements import Published

if TYPE_CHECKING:
    import pandas as pd

PRINTED_COLUMNS = ["case", "subject", "metric", "relation", "value", "ci95", "source"]
MEASURED_COLUMNS = ["measured", "measured_ci95"]
COLUMNS = ["scenario", *PRINTED_COLUMNS, *MEASURED_COLUMNS, "verdict", "cause", "evidence"]
REPRODUCED, DIFFERS, MISPRINT = "reproduced", "differs", "misprint"


def find_standard(row: Published) -> Standard:
    """A quotient of two variants has no unit, so its metric's tolerance does not apply."""
    tolerance = find_tolerance(row) if row.over is None else TENTH
    return Standard(row.relation, row.value, math.nan if row.ci95 is None else row.ci95, tolerance)


def judge(experiment: Experiment, results: Measurements) -> "pd.DataFrame":
    import pandas as pd

    rows = []
    for row in experiment.published:
        standard = find_standard(row)
        estimates = [e for part in row.split_by_window() for e in _find(part, experiment, results)]
        worst = max(estimates, key=standard.rank)
        agrees = standard.is_met(worst)
        printed = [getattr(row, column) for column in PRINTED_COLUMNS]
        verdict = (REPRODUCED, "") if agrees else _explain(row, worst, experiment)
        evidence = weigh_evidence(row, agrees)
        rows.append([experiment.name, *printed, worst.mean, worst.ci95, *verdict, evidence])
    return pd.DataFrame(rows, columns=COLUMNS).astype({"ci95": float})


def _explain(row: Published, estimate: Estimate, experiment: Experiment) -> tuple[str, str]:
    if math.isnan(estimate.mean):
        return DIFFERS, "the metric is undefined in every run"
    if not is_representative(estimate):
        return DIFFERS, f"unexplained: only {estimate.coverage:.0%} of the runs define the metric"
    is_misprint = row.misprint and not experiment.settings
    return MISPRINT if is_misprint else DIFFERS, experiment.explain(row)


def _find(row: Published, experiment: Experiment, results: Measurements) -> list[Estimate]:
    plans = experiment.plans_named(row.variants)
    if row.over is None:
        return [each for plan in plans for each in find_estimates(row, plan, results, row.relation)]
    return [
        find_quotient(row, plan, other, results)
        for plan in plans
        for other in find_partners(plan, [row.over], experiment.plans)
    ]
