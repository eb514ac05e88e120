"""Gives each node of a graph a cell of its own, so that links are short and seldom cross.

Points and sizes are complex numbers, and a line is a pair of points. Nothing is random, so the
same graph gives the same picture. A library's layout would not keep boxes with labels apart.
"""

import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.complex128]
Indices = NDArray[np.intp]
Floats = NDArray[np.float64]

CROSSING, COLLISION = 2, 6  # their costs, where a link to the next cell costs 1
MOST_ROUNDS, NEAR_CELLS = 8, 20


def lay_out(edges: Indices, sizes: Points, cells: Points) -> Points:
    """The middle of each node's box. Node 0 comes towards the top or the left."""
    along, across = _unfold(_count_hops(edges, len(sizes)))
    is_tall = np.ptp(cells.imag) > np.ptp(cells.real)
    major, minor = (cells.imag, cells.real) if is_tall else (cells.real, cells.imag)
    taken = np.lexsort((minor, major))[np.linspace(0, len(cells) - 1, len(sizes)).astype(int)]
    bands = major[taken][np.argsort(np.argsort(along, kind="stable"))]
    points = cells[taken][np.argsort(np.lexsort((across, bands)))]
    return _improve(edges, sizes, cells, points)


def _count_hops(edges: Indices, count: int) -> Floats:
    """Between all nodes. Parts that no link joins are one hop further apart than any others."""
    hops = np.where(np.eye(count), 0, np.inf)
    hops[*edges.T] = hops[*edges.T[::-1]] = 1
    for node in range(count):
        hops = np.minimum(hops, hops[:, [node]] + hops[node])
    return np.asarray(np.minimum(hops, hops[np.isfinite(hops)].max() + 1))


def _unfold(hops: Floats) -> Floats:
    """Classical multidimensional scaling: the two axes that best keep the distances."""
    centring = np.eye(len(hops)) - 1 / len(hops)
    axes = np.linalg.eigh(-centring @ hops**2 @ centring).eigenvectors.T[:-3:-1].round(5)
    return np.asarray(np.where(axes[:, :1] > 0, -axes, axes))


def _improve(edges: Indices, sizes: Points, cells: Points, points: Points) -> Points:
    """Moves each node to a cell near its neighbours, or swaps it, as long as that helps."""
    unit = np.sort(abs(cells - cells[0]))[1]
    for _ in range(MOST_ROUNDS):
        before = points
        for node in range(len(points)):
            middle = points[edges[(edges == node).any(axis=1)]].mean()
            near = cells[np.argsort(abs(cells - middle).round(3), kind="stable")[:NEAR_CELLS]]
            is_there = points == near[:, None]
            trials = np.where(is_there, points[node], points)
            trials[:, node] = near
            partners = np.where(is_there.any(axis=1), is_there.argmax(axis=1), node)
            moved = np.stack(np.broadcast_arrays(node, partners), axis=1)
            old, new = (
                _cost(edges, sizes / unit, layouts / unit, moved)
                for layouts in (np.broadcast_to(points, trials.shape), trials)
            )
            gains = (old - new).round(6)
            points = trials[gains.argmax()] if gains.max() > 0 else points
        if points is before:
            break
    return points


def _cost(edges: Indices, sizes: Points, layouts: Points, moved: Indices) -> Floats:
    """For each layout, the part that depends on its two `moved` nodes, which may be the same."""
    each = np.arange(len(layouts))[:, None]
    is_own = (edges[..., None] == moved[:, None, None]).any(axis=(2, 3))
    first = np.argsort(~is_own, axis=1, kind="stable")[:, : is_own.sum(axis=1).max()]
    lines = layouts[:, edges]
    own = lines[each, first]

    crossings = _straddle(own, lines) & _straddle(lines, own).swapaxes(1, 2) & ~is_own[:, None]
    of_own = abs(own[..., 0] - own[..., 1]) ** 1.5 + CROSSING * crossings.sum(axis=2)
    of_own += COLLISION * touch(own, layouts, sizes).sum(axis=2)
    struck = touch(lines, layouts[each, moved], sizes[moved])
    struck[moved[:, 0] == moved[:, 1], :, 1] = False
    of_others = COLLISION * struck.sum(axis=2) * ~is_own
    return np.asarray((of_own * is_own[each, first]).sum(axis=1) + of_others.sum(axis=1))


def _straddle(lines: Points, others: Points) -> NDArray[np.bool_]:
    """For each line and each other one, whether that has an end on either side of it."""
    begin, step = lines[..., :1], np.diff(lines).conj()
    one, other = ((step * (others[..., None, :, end] - begin)).imag for end in (0, 1))
    return np.asarray(one * other < -1e-9)


def touch(lines: Points, middles: Points, sizes: Points) -> NDArray[np.bool_]:
    """For each line and each box, whether they meet."""
    step, sizes = np.diff(lines), sizes[..., None, :]
    offset = lines.sum(axis=-1, keepdims=True) - 2 * middles[..., None, :]
    reach = sizes.real * abs(step.imag) + sizes.imag * abs(step.real)
    return np.asarray(
        (abs(offset.real) < sizes.real + abs(step.real))
        & (abs(offset.imag) < sizes.imag + abs(step.imag))
        & (abs((step.conj() * offset).imag) <= reach)
    )
