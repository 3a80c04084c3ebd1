"""The search for what lies near a wall, against shapely."""

import numpy as np
import shapely

from viewer.arrays import gather
from viewer.buildings.boxtree import BoxTree
from viewer.buildings.plane import xy
from viewer.buildings.strips import Strips


def test_strips_at_any_angle_find_exactly_the_boxes_that_they_overlap():
    random = np.random.default_rng(0)
    low = random.uniform(0, 100, (2, 301))
    high = low + random.exponential(6, low.shape)
    start, direction = random.uniform(0, 100, (200, 2)) @ (1, 1j), 1j ** random.uniform(0, 4, 200)
    length, depth = random.exponential([[12], [2]], (2, 200))
    upright = np.array([0 * length, length, length + 1j * depth, 1j * depth])
    corners = (start + direction * upright).T
    found = gather(BoxTree(low, high, 2).search(200, Strips(corners, direction).meet), int, int)
    overlap = shapely.intersects(shapely.polygons(xy(corners))[:, None], shapely.box(*low, *high))
    assert sorted(zip(*found, strict=True)) == list(zip(*np.nonzero(overlap), strict=True))
