"""The one rule by which a figure of ours meets a standard. See docs/reference/published.md."""

import math
from typing import NamedTuple

import numpy as np

from mcc.analysis.measures import TENTH, Tolerance
from mcc.analysis.metrics import METRICS
from mcc.experiment.estimates import LEAST_COVERAGE, ROUNDING, Estimate
from mcc.scenario.statements import Quantity, Statement

INDEPENDENT = "independent"
CURVE_TIME = Tolerance(absolute=1, share=0.2)  # a curve has one value a second


class Standard(NamedTuple):
    relation: str
    value: float
    ci95: float  # NaN if there is none
    tolerance: Tolerance

    def is_met(self, estimate: Estimate) -> bool:
        if not is_representative(estimate):
            return False
        excess = self.excess(estimate)
        if self.relation in ("<", ">"):
            return excess + float(np.nansum([self.ci95, estimate.ci95])) < -ROUNDING
        if self.relation != "~":
            return excess <= ROUNDING
        allowed = self.tolerance.around(self.value)
        if not math.isnan(self.ci95):
            # Ours counts only up to the tolerance, or a few noisy seeds would meet any number.
            allowed = max(allowed, self.ci95 + min(np.nan_to_num(estimate.ci95), allowed))
        return math.isfinite(excess) and excess <= allowed + ROUNDING

    def excess(self, estimate: Estimate) -> float:
        """How far the mean lies on the wrong side."""
        difference = estimate.mean - self.value
        return {"~": abs(difference), "<": difference, ">": -difference}[self.relation[0]]

    def rank(self, estimate: Estimate) -> tuple[bool, float]:
        """The worst of several estimates ranks highest."""
        excess = self.excess(estimate)
        return not self.is_met(estimate), math.inf if math.isnan(excess) else excess


def is_representative(estimate: Estimate) -> bool:
    return estimate.coverage > LEAST_COVERAGE


def find_tolerance(quantity: Quantity) -> Tolerance:
    if quantity.is_curve_time:
        return CURVE_TIME
    metric = METRICS.get(quantity.our_metric)  # a plugin's has no tolerance of its own
    return metric.tolerance if metric else TENTH


def weigh_evidence(statement: Statement, agrees: bool) -> str:
    """A test that a wrong protocol would pass too says all the more when it fails."""
    return INDEPENDENT if statement.evidence == "weak" and not agrees else statement.evidence
