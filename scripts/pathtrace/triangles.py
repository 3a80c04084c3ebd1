"""A wall's relief as triangles: a face for each block of equal depth, and the steps between."""

import numpy as np

from .survey import TEXEL, UP, Relief, Wall

_QUAD = [0, 1, 2, 0, 2, 3]


def masonry(wall: Wall, relief: Relief) -> tuple[np.ndarray, np.ndarray]:
    """(N, 3) corners, three to a triangle, and their places in the wall's pictures. No glass."""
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
        on_front = at + np.sign(deep[:, :1] - deep[:, 1:2])  # a step has the colour of its front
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
