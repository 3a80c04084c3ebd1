"""The relief of walls and of the ground, as triangles."""

import numpy as np
import shapely

from viewer.buildings.plane import lifted, plan, xy
from viewer.world.records import KERB_RADIUS, Shape
from viewer.world.streets.edges import Edges, area_edges

from .survey import TEXEL, UP, Relief, Wall

_QUAD = [0, 1, 2, 0, 2, 3]
_KERB_HEIGHT = 0.13  # metres, as in shaders/fitted/ground.glsl
_GUTTER = 1.5  # metres in which a road falls from the level of its pavements to their kerbs
_HORIZON = 2000.0


def ground(edges: Edges, origin: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """(N, 3) corners of the ground, and of the kerbs' faces."""
    roads = edges[edges.shape == Shape.ROAD]
    middles = shapely.linestrings(xy(np.column_stack([roads.start, roads.end])) + origin[:2])
    sunk = shapely.union_all(shapely.buffer(middles, roads.half_width))
    sunk = sunk.buffer(KERB_RADIUS).buffer(-KERB_RADIUS)
    crown = sunk.buffer(-_GUTTER)
    raised = shapely.box(-_HORIZON, -_HORIZON, _HORIZON, _HORIZON) - sunk
    level = []
    for shape, is_gutter in (raised, False), (crown, False), (sunk - crown, True):
        corners = shapely.get_coordinates(shapely.constrained_delaunay_triangles(shape))
        corners = corners.reshape(-1, 4, 2)[:, :3].reshape(-1, 2)
        at_kerb = shapely.distance(shapely.points(corners), crown) > _GUTTER / 2
        level.append(lifted(plan(corners), -_KERB_HEIGHT * (at_kerb & is_gutter)))
    kerbs = area_edges(shapely.get_parts(sunk))
    ends = np.column_stack([kerbs.start, kerbs.start, kerbs.end, kerbs.end])
    faces = lifted(ends, -_KERB_HEIGHT * np.array([0, 1, 1, 0]))
    return np.concatenate(level), faces[:, _QUAD].reshape(-1, 3)


def masonry(wall: Wall, relief: Relief) -> tuple[np.ndarray, np.ndarray]:
    """A face for each block of equal depth, and the steps between. No glass.

    Gives (N, 3) corners, three to a triangle, and their places in the wall's pictures.
    """
    rows, columns = (_edges(relief.depth, axis) for axis in (0, 1))
    blocks = np.ix_(rows[:-1], columns[:-1])
    depth, glass = relief.depth[blocks], relief.glass[blocks]

    row, column = np.nonzero(~glass)
    x, y = columns[column[:, None] + (0, 1, 1, 0)], rows[row[:, None] + (0, 0, 1, 1)]
    corners = [np.stack([x, y, np.repeat(depth[row, column, None], 4, axis=1)], axis=-1)]
    places = [np.stack([x, y], axis=-1)]
    for order, across, along, depths in ((1, columns, rows, depth), (-1, rows, columns, depth.T)):
        line, step = np.nonzero(np.diff(depths))
        at = np.repeat(across[step + 1, None], 4, axis=1)
        run = along[line[:, None] + (0, 0, 1, 1)]
        deep = depths[line[:, None], step[:, None] + (0, 1, 1, 0)]
        # A step has the colour of its front, clear of the texel in which the two are mixed.
        on_front = at + 1.5 * np.sign(deep[:, :1] - deep[:, 1:2])
        corners.append(np.stack([*(at, run)[::order], deep], axis=-1))
        places.append(np.stack((on_front, run)[::order], axis=-1))

    axes = np.array([TEXEL * wall.right, -TEXEL * UP, -wall.normal])
    top_left = wall.middle + (wall.size * (-0.5, 0.5)) @ (wall.right, UP)
    x, y, deep = np.concatenate(corners)[:, _QUAD].reshape(-1, 3).T
    mitred = x.clip(deep / TEXEL, columns[-1] - deep / TEXEL)  # to meet the next wall's relief
    points = top_left + np.column_stack([mitred, y, deep]) @ axes
    return points, np.concatenate(places)[:, _QUAD].reshape(-1, 2) / relief.depth.shape[::-1]


def _edges(depth: np.ndarray, axis: int) -> np.ndarray:
    changes = np.flatnonzero(np.diff(depth, axis=axis).any(axis=1 - axis)) + 1
    return np.concatenate([[0], changes, [depth.shape[axis]]])
