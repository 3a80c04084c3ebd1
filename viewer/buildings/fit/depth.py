"""How deep a room can be before it would come out of the far side of its building."""

import numpy as np

from viewer.arrays import ceil, floor, ranges
from viewer.buildings.fit.storeys import Storeys
from viewer.buildings.measures import STOREY_MARGIN
from viewer.buildings.plane import plan, section
from viewer.buildings.skin import Barriers
from viewer.buildings.structure import Panels


def barriers(
    panels: Panels, triangles: np.ndarray, building: np.ndarray, storeys: Storeys
) -> Barriers:
    """The rectangular panels, and these other triangles cut just above and below each floor."""
    boxed = panels[panels.rectangular]
    levels = storeys[boxed.building]
    low = floor((boxed.bottom - levels.base) / levels.height + STOREY_MARGIN)
    high = ceil((boxed.top - levels.base) / levels.height - STOREY_MARGIN)
    low, high = np.maximum(low, 0), np.minimum(high, levels.count)
    found = [Barriers(boxed.building, boxed.left, boxed.right, low, high)[low < high]]

    levels = storeys[building]
    heights = (triangles[..., 2] - levels.base[:, None]) / levels.height[:, None]
    for share in (1.01 * STOREY_MARGIN, 1 - 1.01 * STOREY_MARGIN):
        triangle, storey = ranges(
            np.maximum(ceil(heights.min(axis=1) - share), 0),
            np.minimum(ceil(heights.max(axis=1) - share), levels.count),
        )
        side = heights[triangle] - (storey + share)[:, None]
        rows, start, end = section(plan(triangles)[triangle], side)
        found.append(Barriers(building[triangle[rows]], start, end, storey[rows], storey[rows] + 1))
    return Barriers.join(*found)
