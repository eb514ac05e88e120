"""Printed values, shared scales and bands in the figures."""

import numpy as np
import pytest
from matplotlib.collections import PathCollection

import mcc as package
from mcc.figures.curves import Curve
from samples import STAR

PRINTED = """
[windows]
late = ["6s", "end"]
[[published]]
subject = "s"
source = "s"
metric = "level"
flows = "video"
window = "late"
value = 90
"""


def list_marks(axes):
    dots = (each.get_offsets() for each in axes.collections if isinstance(each, PathCollection))
    return [tuple(point) for points in dots for point in points]


def test_variants_side_by_side_share_a_scale_that_has_room_for_the_printed_value(scenario):
    text = f"""{STAR}{PRINTED}variants = "fast"
    [variants]
    slow = {{ "flows.video.leaves" = [0] }}
    fast = {{ "flows.video.leaves" = [1] }}
    [[figures]]
    name = "both"
    metrics = ["level"]
    side_by_side = true
    """
    slow, fast = package.run(scenario(text), seeds=1).figure("both").axes
    assert (slow.get_title(), fast.get_title()) == ("slow", "fast")
    assert slow.get_ylim() == fast.get_ylim()
    assert fast.get_ylim()[1] > 90
    assert (list_marks(slow), list_marks(fast)) == ([], [(8, 90)])  # the middle of its window


def test_a_printed_value_stands_at_its_point_of_a_sweep(scenario):
    text = f"""{STAR}{PRINTED}variants = "packet_size=600"
    [sweep]
    packet_size = [500, 600]
    [[figures]]
    name = "sizes"
    metrics = ["level", "loss_ratio"]
    against = "packet_size"
    window = "late"
    """
    level, loss = package.run(scenario(text), seeds=1).figure("sizes").axes
    assert (list_marks(level), list_marks(loss)) == ([(600, 90)], [])


def test_a_bundled_figure_carries_its_number_in_the_paper():
    figure = package.run("era/convergence", seeds=1).figure("convergence")
    assert figure.axes[0].get_title("left").startswith("Figure 6-2.")


@pytest.mark.parametrize(
    ("means", "ceiling", "band"),
    [([0.1, 0.9], 1, [[0, 0.6], [0.4, 1]]), ([-1, 2], np.inf, [[-1.3, 1.7], [-0.7, 2.3]])],
)
def test_a_band_stays_within_its_metrics_range(means, ceiling, band):
    curve = Curve("c", np.arange(2.0), np.array(means), np.full(2, 0.3), ceiling=ceiling)
    assert np.array(curve.band) == pytest.approx(np.array(band))
