"""What a figure shows, apart from how it looks."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from mcc.analysis.steps import Floats
from mcc.figures.marks import Mark


class Curve(NamedTuple):
    """In a CDF, `mean` holds the metric's values in order, and `x` the share up to each."""

    label: str
    x: Floats
    mean: Floats
    ci95: Floats
    is_reference: bool = False
    owner: str = ""  # of a reference that not all variants share: the curve whose colour it takes
    spread: tuple[Floats, Floats] | None = None  # the receivers' 10th and 90th percentiles
    ceiling: float = np.inf
    marks: Sequence[Mark] = ()
    remarks: Sequence[str] = ()  # for each point, what a reader must know of it

    @property
    def band(self) -> tuple[Floats, Floats]:
        """The interval, within the metric's range. Only a plugin's metric may be negative."""
        floor = -np.inf if np.nanmin(self.mean) < 0 else 0
        margin = np.nan_to_num(self.ci95) * (not self.is_reference)
        return np.maximum(self.mean - margin, floor), np.minimum(self.mean + margin, self.ceiling)

    @property
    def largest(self) -> float:
        """By size, of its values and the printed ones."""
        return float(np.nanmax(np.abs([*(mark.value for mark in self.marks), *self.mean])))

    def scale(self, factor: float) -> "Curve":
        return self._replace(
            mean=factor * self.mean,
            ci95=factor * self.ci95,
            spread=self.spread and (factor * self.spread[0], factor * self.spread[1]),
            ceiling=factor * self.ceiling,
            marks=[mark._replace(value=factor * mark.value) for mark in self.marks],
        )


Panels = dict[str, list[Curve]]


class Raster(NamedTuple):
    """A share from 0 to 1, for each receiver and each x."""

    flow: str
    receivers: list[int]
    x: Floats
    shares: Floats


class Axis(NamedTuple):
    """The one that all panels have in common. In a CDF it is the vertical one."""

    label: str
    ticks: list[str] | None = None  # names for 0, 1, 2, ...
    is_continuous: bool = False
    kind: Literal["lines", "bars", "cdf"] = "lines"


class Sketch(NamedTuple):
    """All that it takes to draw a figure. Lengths are in inches."""

    title: str
    note: str
    axis: Axis
    columns: dict[str, Panels]
    rasters: list[Raster]
    width: float | None
    height: float | None
    families: list[list[str]]
