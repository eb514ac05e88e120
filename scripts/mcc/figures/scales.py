"""The limits and ticks of a panel's axes. Lengths are in inches."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from mcc.analysis.steps import Floats
from mcc.figures.curves import Axis, Curve
from mcc.figures.lettering import Names, Type

MOST_OWN_TICKS = 16
REMARK = 0.36  # the room that one needs above its bar


def _show(value: float, _: object = None) -> str:
    """Without an exponent, which would be set in smaller type."""
    return np.format_float_positional(value, precision=6, fractional=False, trim="-")


def _locate(count: float) -> MaxNLocator:
    return MaxNLocator(int(np.clip(count, 1, 9)), steps=[1, 2, 2.5, 5, 10], min_n_ticks=2)


def _find_range(curves: list[Curve]) -> tuple[float, float]:
    """It takes in 0."""
    highs: list[float] = [np.nanmax(curve.band[1]) for curve in curves]
    highs += [np.nanmax(curve.spread[1]) for curve in curves if curve.spread]
    highs += [mark.value for curve in curves for mark in curve.marks]
    bottom = min(0, *(np.nanmin(curve.band[0]) for curve in curves))
    return bottom, np.nanmax([0, *highs]) or -0.05 * bottom or 0.01


def scale_values(axes: Axes, curves: list[Curve], axis: Axis, height: float) -> None:
    bottom, top = (1.08 * end for end in _find_range(curves))
    if axis.ticks:
        remarked = [
            end
            for curve in curves
            for end, remark in zip(np.nan_to_num(curve.band[1]), curve.remarks, strict=False)
            if remark
        ]
        top = max(top, max(remarked, default=0) / max(1 - REMARK / height, 0.3))
    # The frame would hide a line at 0.
    axes.set_ylim(bottom - 0.02 * top * (axis.kind != "bars"), top)
    lowest = min(np.min(curve.mean[curve.mean > 0], initial=top) for curve in curves)
    is_wide = top > 500 * lowest  # such as feedback against group size
    is_share = curves[0].ceiling < np.inf
    if is_wide and not (axis.is_continuous or axis.kind == "bars" or bottom or is_share):
        axes.set_yscale("symlog", linthresh=10 ** np.floor(np.log10(lowest)), linscale=1)
        axes.set_ylim(-0.1 * lowest, 2 * top)
        powers = np.arange(np.floor(np.log10(lowest)), np.log10(2 * top))
        stride = int(np.ceil(0.17 * (len(powers) + 1) / height))
        axes.set_yticks([0, *10 ** powers[stride - 1 :: stride]])
        axes.yaxis.set_major_formatter(_show)
        axes.minorticks_off()


def scale_cdf(axes: Axes, curves: list[Curve], width: float, font: Type) -> None:
    bottom, top = _find_range(curves)
    margin = 0.03 * (top - bottom)
    axes.set(xlim=(bottom - margin, top + margin), ylim=(-0.02, 1.03))
    longest = font.width(_show(float(f"{top / 10:.2g}"))) + font.width("0")
    axes.xaxis.set_major_locator(_locate(width / (longest + 0.15)))


def scale_names(axes: Axes, names: Names) -> None:
    axes.set_xlim(-0.5, len(names.texts) - 0.5)
    axes.set_xticks(range(len(names.texts)), names.texts, rotation=names.rotation)
    for label in axes.get_xticklabels() if names.rotation == 45 else ():
        label.set(ha="right", rotation_mode="anchor")


def scale_places(axes: Axes, axis: Axis, xs: list[Floats], width: float, font: Type) -> None:
    places = np.unique(np.concatenate(xs))
    longest = max(font.width(_show(round(end))) for end in places[[0, -1]])
    axes.xaxis.set_major_locator(_locate(width / (max(longest, 0.25) + 0.15)))
    if axis.is_continuous:
        axes.set_xlim(places[0] - 0.5, places[-1] + 0.5)
        return
    is_few = len(places) <= MOST_OWN_TICKS
    is_log = is_few and places[0] > 0 and places[-1] / places[0] > 20
    along = np.log10(places) if is_log else places
    margin = max(0.05, 0.17 / width) * (np.ptp(along) or 1)
    ends = np.array([along[0] - margin, along[-1] + margin])
    if is_log:
        axes.set_xscale("log")
        axes.minorticks_off()
    axes.set_xlim(*(10**ends if is_log else ends))
    if is_few:
        inches = width * (along - ends[0]) / np.ptp(ends)
        axes.set_xticks(places, _thin_out([_show(place) for place in places], inches, font))


def _thin_out(texts: list[str], middles: Floats, font: Type) -> list[str]:
    """Without those that would touch the one before."""
    kept, edge = [], -np.inf
    for text, middle in zip(texts, middles, strict=True):
        has_room = middle - font.width(text) / 2 >= edge + 0.04
        kept.append(text * bool(has_room))
        edge = middle + font.width(text) / 2 if has_room else edge
    return kept
