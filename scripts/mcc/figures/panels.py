"""Drawing curves into one panel, as lines, points, bars or steps."""

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator
from matplotlib.transforms import ScaledTranslation, Transform

from mcc.analysis.steps import Floats
from mcc.figures.curves import Axis, Curve, Raster
from mcc.figures.marks import Mark
from mcc.figures.style import PRINTED, Look

GROUP_WIDTH = 0.8  # of a category's bars or points, in steps of the axis
MOST_UNMARKED = 2  # lines that their dashes alone tell apart, even if they are ragged


def _spread_markers(look: Look) -> Floats:
    """Places between 0 and 1, which differ from curve to curve."""
    count = 0 if look.total <= MOST_UNMARKED else 7 if look.total < 8 else 4
    return (np.arange(count, dtype=np.float64) + (look.number + 0.5) / look.total) / max(count, 1)


class Panel:
    """`keys` gathers what the legend is to show."""

    def __init__(self, axes: Axes, axis: Axis, looks: dict[str, Look]) -> None:
        self._axes = axes
        self._axis = axis
        self._looks = looks
        self.keys: dict[str, Artist] = {}

    def draw(self, curves: list[Curve]) -> None:
        for curve in curves:
            if curve.is_reference:
                self._draw_reference(curve, curves)
            elif self._axis.kind == "cdf":
                self._draw_steps(curve)
            elif self._axis.is_continuous:
                self._draw_line(curve)
            elif self._axis.kind == "bars":
                self._draw_bars(curve, curves)
            else:
                self._draw_points(curve, curves)
        self._axes.grid(axis="y" if self._axis.ticks else "both", color="#e5e5e5", linewidth=0.6)
        self._axes.set_axisbelow(True)
        self._axes.spines[["top", "right"]].set_visible(False)

    def _draw_reference(self, curve: Curve, curves: list[Curve]) -> None:
        """Those of different variants differ in their gaps too, for grey print."""
        owners = list(dict.fromkeys(each.owner for each in curves if each.is_reference))
        (self.keys[curve.label],) = self._axes.plot(
            curve.x,
            curve.mean,
            dashes=(1, 1.65 * (1 + owners.index(curve.owner) % 4)),
            color=self._looks[curve.owner].edge if curve.owner in self._looks else "black",
            lw=1,
            label=curve.label,
            zorder=3,
        )

    def _plot(self, curve: Curve, x: Floats, y: Floats) -> Line2D:
        look = self._looks[curve.label]
        (line,) = self._axes.plot(
            x,
            y,
            color=look.colour,
            linestyle=look.dashes,
            linewidth=1.2,
            markersize=3.5,
            markeredgewidth=0.8,
            label=curve.label,
        )
        self.keys[curve.label] = line
        return line

    def _draw_line(self, curve: Curve) -> None:
        axes, look = self._axes, self._looks[curve.label]
        line = self._plot(curve, curve.x, curve.mean)
        places = (len(curve.x) * _spread_markers(look)).astype(int)
        self._add_markers(line, look, curve.x[places], curve.mean[places])
        # A line has nothing to show of a value without neighbours.
        is_defined = np.pad(~np.isnan(curve.mean), 1)
        is_alone = is_defined[1:-1] & ~is_defined[:-2] & ~is_defined[2:]
        if is_alone.any():
            axes.scatter(curve.x[is_alone], curve.mean[is_alone], s=3, color=look.colour, lw=0)
        name = "10th and 90th percentile of receivers"
        for edge in curve.spread or ():
            (self.keys[name],) = axes.plot(curve.x, edge, color=look.colour, lw=0.5, label=name)
        alpha = min(0.22, 0.9 / look.total)  # many bands would hide the lines
        axes.fill_between(curve.x, *curve.band, color=look.colour, alpha=alpha, linewidth=0)
        self._draw_marks(curve, axes.transData)

    def _draw_steps(self, curve: Curve) -> None:
        look = self._looks[curve.label]
        line = self._plot(curve, np.r_[curve.mean[0], curve.mean], np.r_[0, curve.x])
        line.set_drawstyle("steps-post")
        shares = _spread_markers(look)  # on the risers, where curves that coincide all show theirs
        shares = shares[shares <= curve.x[-1]]  # it ends below 1 if some never finish
        self._add_markers(line, look, curve.mean[np.searchsorted(curve.x, shares)], shares)

    def _add_markers(self, line: Line2D, look: Look, x: Floats, y: Floats) -> None:
        """Above all lines. The line's own markers show only in the legend."""
        if len(x):
            line.set(marker=look.marker, markevery=[], mfc="white", mec=look.edge, ms=4)
            self._axes.scatter(
                x, y, s=16, c="white", marker=look.marker, ec=look.edge, lw=0.8, zorder=3
            )

    def _draw_points(self, curve: Curve, curves: list[Curve]) -> None:
        """Each curve stands a little aside, so that no interval hides another."""
        axes, look = self._axes, self._looks[curve.label]
        x, place = curve.x, axes.transData
        if self._axis.ticks:
            x = x + self._share_out(curve, curves)[0] * min(1, look.total / 4)
        elif any(np.nansum(each.ci95) for each in curves):
            inches = look.offset * np.clip(12 / look.total, 1.5, 3) / 72
            place = place + ScaledTranslation(inches, 0, axes.figure.dpi_scale_trans)
        line = self._plot(curve, x, curve.mean)
        line.set(marker=look.marker, clip_on=False, transform=place)
        if self._axis.ticks:  # nothing lies between two categories
            line.set(linestyle="none", markersize=4.5)
        axes.vlines(x, *curve.band, color=look.colour, linewidth=1).set_transform(place)
        self._draw_marks(curve, place, x)
        self._draw_remarks(curve, x, place)

    def _draw_bars(self, curve: Curve, curves: list[Curve]) -> None:
        axes, look = self._axes, self._looks[curve.label]
        offsets, width = self._share_out(curve, curves)
        x, is_defined = curve.x + offsets, ~np.isnan(curve.mean)
        self.keys[curve.label] = axes.bar(
            x[is_defined],
            curve.mean[is_defined],
            width,
            color=look.fill,
            edgecolor="#333333",
            linewidth=0.5,
            hatch=look.hatch,
            label=curve.label,
        )[0]
        known = ~np.isnan(curve.ci95)
        low, high = (edge[known] for edge in curve.band)
        axes.vlines(x[known], low, high, color="black", linewidth=0.9, zorder=3)
        ends, cap = np.tile(x[known], 2), min(width / 4, 0.02 * len(self._axis.ticks or ()))
        axes.hlines(
            np.r_[low, high], ends - cap, ends + cap, color="black", linewidth=0.9, zorder=3
        )
        self._draw_marks(curve, axes.transData, x)
        remarks = [
            each or "0" * (y == 0)
            for each, y in zip(curve.remarks, curve.mean.tolist(), strict=True)
        ]
        self._draw_remarks(curve._replace(remarks=remarks), x, axes.transData)

    def _share_out(self, curve: Curve, curves: list[Curve]) -> tuple[Floats, float]:
        """Its offset among the curves that each of its categories has, and the width of one."""
        labels = {x: [each.label for each in curves if x in each.x] for c in curves for x in c.x}
        width = GROUP_WIDTH / max(map(len, labels.values()))
        ranks = [labels[x].index(curve.label) - (len(labels[x]) - 1) / 2 for x in curve.x]
        return width * np.array(ranks), width

    def _draw_remarks(self, curve: Curve, x: Floats, place: Transform) -> None:
        """So that a missing value is not taken for 0, nor a mean of a few runs for one of all."""
        tops = np.nan_to_num(curve.band[1]).clip(0)
        for remark, at, top in zip(curve.remarks, x, tops, strict=False):
            if remark and self._axis.ticks:
                self._axes.annotate(
                    remark,
                    (at, top),
                    (0, 2),
                    xycoords=place,
                    textcoords="offset points",
                    ha="center",
                    va="bottom",
                    size=7.5,
                    rotation=90 * (len(remark) > 1),
                )

    def _draw_marks(self, curve: Curve, place: Transform, x: Floats | None = None) -> None:
        """`x` is where its points have been moved to."""
        for mark in curve.marks:
            if x is not None:
                moved = float(x[np.searchsorted(curve.x, mark.begin)])
                mark = mark._replace(begin=moved, end=moved)
            self._draw_mark(mark, self._looks[curve.label].colour, place)

    def _draw_mark(self, mark: Mark, colour: str, place: Transform) -> None:
        axes = self._axes
        if np.isnan(mark.value):
            across = axes.get_xaxis_transform()
            axes.vlines(mark.begin, 0, 1, transform=across, color="black", lw=0.7)
            return
        if mark.end > mark.begin:
            axes.hlines(mark.value, mark.begin, mark.end, color="black", lw=0.5, zorder=4)
        axes.scatter(
            (mark.begin + mark.end) / 2,
            mark.value,
            s=80 if mark.relation == "~" else 40,
            marker=PRINTED[mark.relation][1],
            color=colour,
            edgecolors="black",
            linewidths=0.6,
            zorder=5,
            clip_on=False,
        ).set_offset_transform(place)


def draw_raster(axes: Axes, raster: Raster, label: str) -> None:
    count = len(raster.receivers)
    image = axes.imshow(
        raster.shares,
        cmap="Blues",
        vmin=0,
        vmax=1,
        origin="lower",
        aspect="auto",
        interpolation="none",
        extent=(raster.x[0] - 0.5, raster.x[-1] + 0.5, -0.5, count - 0.5),
    )
    rows = [round(row) for row in MaxNLocator(6, integer=True).tick_values(0, count - 1)]
    rows = [row for row in rows if 0 <= row < count]
    axes.set_yticks(rows, [str(raster.receivers[row]) for row in rows])
    axes.figure.colorbar(image, ax=axes, label=label, pad=0.01)
