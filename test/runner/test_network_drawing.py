"""The report's drawing of a network."""

import random
import re
from itertools import combinations
from xml.etree import ElementTree

import pytest
from matplotlib.transforms import Bbox

from mcc.figures.lettering import Type
from mcc.report.network_drawing import describe_network
from samples import TREE

FONT = Type(12 * 72)  # so that its inches are the pixels of the drawing's letters


def write_graph(names, seed):
    """A ring with a chord for every third router."""
    draw = random.Random(seed)
    pairs = list(zip(names, [*names[1:], names[0]], strict=True))
    others = [pair for pair in combinations(names, 2) if not {pair, pair[::-1]} & {*pairs}]
    links = [
        f'{{ from = "{one}", to = "{other}", rate = "1Gbps", delay = "2ms" }}'
        for one, other in pairs + draw.sample(others, len(names) // 3)
    ]
    return f"""
    duration = "1s"
    flows.video = {{ protocol = "era", from = "{names[0]}", to = {names[5::5]} }}
    topology = {{ kind = "graph", nodes = {names}, links = [{", ".join(links)}] }}
    """


def list_drawings(page):
    return [ElementTree.fromstring(text) for text in re.findall("<svg.*?</svg>", page, re.S)]


@pytest.mark.parametrize("pattern", ["R{}", "Wolverhampton-{}", "Frankfurt_am_Main_West_{}"])
def test_forty_routers_have_their_names_in_boxes_that_lie_apart(load, pattern):
    names = [pattern.format(number) for number in range(40)]
    wide, narrow = list_drawings(describe_network(load(write_graph(names, 1)).plans[0]))
    for drawing, most in ((wide, 1300), (narrow, 400)):
        sheet = Bbox.from_bounds(*map(float, drawing.get("viewBox").split()))
        assert sheet.width <= most
        boxes = [
            Bbox.from_bounds(*(float(rect.get(key)) for key in ("x", "y", "width", "height")))
            for rect in drawing.iter("rect")
        ]
        assert Bbox.union([sheet, *boxes]).bounds == sheet.bounds
        assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))
        labels = [[text.text for text in group] for group in drawing.iter("g")]
        assert sorted(map("".join, labels)) == sorted(names)
        for lines, box in zip(labels, boxes, strict=True):
            assert max(map(FONT.width, lines)) <= box.width


def test_ten_thousand_leaves_are_one_box(load):
    page = describe_network(load(TREE.replace("[3, 100]", "[100, 100]")).plans[0])
    assert [len(list(each.iter("rect"))) for each in list_drawings(page)] == [4, 4]
    assert "10,000 links" in page
    assert len(page) < 10_000
