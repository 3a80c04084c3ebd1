"""The site as a height map, with each coarser level holding the highest of four texels."""

from dataclasses import dataclass

import numpy as np

from viewer.arrays import ceil, ranges

SIDES = (256, 2048)  # texels, least and most
_COARSEST = 1.4  # metres a texel, until the map has its most texels
_MARGINS = (30.0, 150.0)  # metres around the buildings, which is otherwise twice their height
_LEVELS = 65_000  # of height
_MOST_DRAWN = 60_000_000  # texels, over all triangles. Past that, the lowest are left out
_DRAWN_AT_ONCE = 60_000  # few enough to stay in cache


@dataclass(frozen=True)
class Square:
    """A plan of the site, in the shaders' coordinates."""

    low: np.ndarray  # (2,)
    side: int  # texels
    texel: float  # metres

    @property
    def metres(self) -> float:
        return self.side * self.texel


def square_around(bounds: np.ndarray) -> Square:
    size = bounds[1] - bounds[0]
    metres = float(size[:2].max() + 2 * np.clip(2 * size[2], *_MARGINS))
    side = int(np.clip(2 ** np.ceil(np.log2(metres / _COARSEST)), *SIDES))
    return Square(bounds.mean(axis=0)[:2] - metres / 2, side, metres / side)


def skyline(triangles: np.ndarray, square: Square, ground: float) -> tuple[np.ndarray, float]:
    """The levels end to end, from the finest, as whole steps above the ground; and that step."""
    step = max(float(triangles[..., 2].max(initial=ground)) - ground, 1) / _LEVELS
    scale = np.array([square.texel, square.texel, step])
    level = _highest((triangles - (*square.low, ground)) / scale - (0.5, 0.5, 0), square.side)
    levels = [level.clip(0, _LEVELS).astype(np.uint16)]
    while len(levels[-1]) > 1:
        rows = np.maximum(levels[-1][::2], levels[-1][1::2])
        levels.append(np.maximum(rows[:, ::2], rows[:, 1::2]))
    return np.concatenate([each.ravel() for each in levels]), step


def _highest(triangles: np.ndarray, side: int) -> np.ndarray:
    """(side, side): the highest triangle over each point whose X and Y are whole numbers."""
    normal = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
    top = np.maximum(np.maximum(triangles[:, 0, 2], triangles[:, 1, 2]), triangles[:, 2, 2])
    order = np.flatnonzero((abs(normal[:, 2]) > 1e-3) & (top >= 1))
    order = order[np.argsort(-top[order], kind="stable")]
    work = np.cumsum(abs(normal[order, 2]) / 2 + np.ptp(triangles[order, :, 1], axis=1))
    order, work = order[work < _MOST_DRAWN], work[work < _MOST_DRAWN]
    highest = np.zeros(side * side)
    for batch in np.split(order, np.flatnonzero(np.diff(work // _DRAWN_AT_ONCE)) + 1):
        own, x, y = _covered(triangles[batch], side)
        corner, slope = triangles[batch, 0], -normal[batch, :2] / normal[batch, 2:]
        at_origin = corner[:, 2] - (slope * corner[:, :2]).sum(axis=1)
        np.maximum.at(highest, y * side + x, at_origin[own] + slope[own, 0] * x + slope[own, 1] * y)
    return highest.reshape(side, side)


def _covered(triangles: np.ndarray, side: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The points under each triangle, a row at a time: which triangle, X and Y."""
    order = np.argsort(triangles[..., 1], axis=1)[..., None]
    low, middle, high = np.take_along_axis(triangles[..., :2], order, axis=1).transpose(1, 0, 2)
    own, y = ranges(ceil(low[:, 1]).clip(0, side), ceil(high[:, 1]).clip(0, side))

    def crossing(start: np.ndarray, end: np.ndarray) -> np.ndarray:
        run = (end[:, 0] - start[:, 0]) / np.maximum(end[:, 1] - start[:, 1], 1e-9)
        return start[own, 0] + run[own] * (y - start[own, 1])

    long = crossing(low, high)
    short = np.where(y < middle[own, 1], crossing(low, middle), crossing(middle, high))
    row, x = ranges(*(ceil(end(long, short)).clip(0, side) for end in (np.minimum, np.maximum)))
    return own[row], x, y[row]
