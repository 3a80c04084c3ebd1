"""What is near each of many points."""

import numpy as np

from viewer.arrays import floor, group_best, ranges
from viewer.world.streets.edges import Edges
from viewer.world.streets.raster import grid_over

_BUCKET = 16.0  # metres
_MOST_COMPARED = 16  # of the points in one square, so that a heap of them is not quadratic


def nearest_edge(
    edges: Edges, points: np.ndarray, reach: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The edge whose `reach` each point is deepest within, or -1; and the offset from that edge."""
    if not len(points):
        return np.zeros(0, int), points
    corners = np.array([(end(points.real), end(points.imag)) for end in (np.min, np.max)])
    grid = grid_over(corners, max(_BUCKET, np.ptp(corners, axis=0).max() / 2048))
    edge, square = grid.near(edges.start, edges.end, reach + grid.step / 2)
    keys, own = np.sort(square << 32 | edge), grid.square_of(points)
    point, row = ranges(np.searchsorted(keys, own << 32), np.searchsorted(keys, own + 1 << 32))
    edge = keys[row] & 0xFFFFFFFF
    offset = edges.offsets(edge, points[point])
    depth = reach[edge] - abs(offset)
    near = depth > 0
    best = group_best(point[near], len(points), depth[near])
    return np.append(edge[near], -1)[best], np.append(offset[near], 0)[best]


def apart(points: np.ndarray, gap: float) -> np.ndarray:
    """Which points have no earlier one within `gap`."""
    alone = np.ones(len(points), bool)
    # Two points within the gap share a square of at least one of these grids.
    for shift in (0, gap, 1j * gap, gap + 1j * gap):
        at = (points + shift) / (2 * gap)
        keys = (floor(at.real) << 32) + floor(at.imag)
        order = np.argsort(keys, kind="stable")
        first = np.searchsorted(keys[order], keys[order])
        place = np.arange(len(order))
        later, earlier = ranges(np.maximum(first, place - _MOST_COMPARED), place)
        alone[order[later[abs(points[order[later]] - points[order[earlier]]) < gap]]] = False
    return alone
