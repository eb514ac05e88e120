"""What makes a figure's text hard to read, judged by the boxes that matplotlib draws."""

from itertools import combinations

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.transforms import Affine2D, Bbox


def list_texts(figure):
    """Those that are drawn: an axis also keeps ticks beyond its limits."""
    FigureCanvasAgg(figure).draw()
    unused = set()
    for axis in (axis for axes in figure.axes for axis in (axes.xaxis, axes.yaxis)):
        low, high = sorted(axis.get_view_interval())
        used = axis.get_major_ticks(len(axis.get_majorticklocs()))
        used = [tick for tick in used if low <= tick.get_loc() <= high]
        unused |= {t.label1 for t in axis.majorTicks + axis.minorTicks if t not in used}
    return [t for t in figure.findobj(Text) if t.get_visible() and t.get_text() and t not in unused]


def outline(text):
    """The box of slanted text is slanted too."""
    angle = text.get_rotation()
    box = text.get_window_extent()
    if angle % 90 == 0:
        return Path(box.corners()[[0, 1, 3, 2, 0]])
    text.set_rotation(0)
    level = Bbox.from_bounds(0, 0, *text.get_window_extent().size)
    text.set_rotation(angle)
    turn = (
        Affine2D().translate(*-level.size / 2).rotate_deg(angle).translate(*(box.p0 + box.p1) / 2)
    )
    return Path(turn.transform(level.corners()[[0, 1, 3, 2, 0]]))


def find_faults(figure):
    texts = {text: outline(text) for text in list_texts(figure)}
    page = figure.bbox.padded(0.5)
    faults = [f"small: {text}" for text in texts if text.get_fontsize() < 7]
    faults += [f"has an exponent: {text}" for text in texts if "mathdefault" in text.get_text()]
    faults += [
        f"clipped: {text}"
        for text, path in texts.items()
        if not all(page.contains(*corner) for corner in path.vertices)
    ]
    return faults + [
        f"overlap: {one} and {other}"
        for one, other in combinations(texts, 2)
        if texts[one].intersects_path(texts[other])
    ]
