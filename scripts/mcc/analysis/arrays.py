"""Arithmetic on arrays in which NaN stands for what is undefined."""

import numpy as np

from mcc.analysis.steps import Floats


def ratio(top: Floats, bottom: Floats) -> Floats:
    return top / np.where(bottom > 0, bottom, np.nan)


def mean_where_defined(rows: Floats) -> Floats:
    defined = np.sum(~np.isnan(rows), axis=0)
    return ratio(np.nansum(rows, axis=0), defined)[None]
