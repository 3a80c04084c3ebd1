"""Parts in their places, and the quadrilaterals that they are made of."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from viewer.arrays import Rows
from viewer.world.painted import VERTEX
from viewer.world.trim.finishes import MEAN, TILE_METRES, Tile

PART = np.dtype(
    [
        ("kind", "i4"),
        ("building", "i4"),
        ("style", "i4"),
        ("roof", "i4"),  # the style of the roof that it is on
        ("seed", "u4"),
        ("origin", "f4", 3),  # on its building
        ("heading", "c8"),
        ("size", "f4", 3),
        ("sunk", "f4"),  # metres that it reaches below its origin, or falls for each one outward
        ("mitres", "f4", 2),  # at a run's start and end: the tangent of half the turn
        ("joins", "i4", 2),
    ]
)
"""A part's own space has x along `heading`, y to the left of that, and z up."""

FRONT, RIGHT, BACK, LEFT, TOP, BOTTOM = range(6)
SIDES = (FRONT, RIGHT, BACK, LEFT)

_CUBE = np.array([(x, y, z) for z in (0, 1) for x, y in ((0, 0), (1, 0), (1, 1), (0, 1))], bool)[
    np.array([[0, 1, 5, 4], [1, 2, 6, 5], [2, 3, 7, 6], [3, 0, 4, 7], [4, 5, 6, 7], [3, 2, 1, 0]])
]
_ACROSS, _UP = np.array([(0, 1, 1, 0), (0, 0, 1, 1)], np.float32)[..., None]
_TRIANGLES = [0, 1, 2, 0, 2, 3]


@dataclass(frozen=True)
class Quads(Rows):
    corners: np.ndarray  # (N, 4, 3), anticlockwise from the lower left
    color: np.ndarray  # linear
    foot: np.ndarray  # a factor on the colour of the first two corners, for shade and dirt
    tile: np.ndarray
    building: np.ndarray
    anchor: np.ndarray  # a point on the building, by the part

    def vertices(self) -> np.ndarray:
        """(6 N, 14), as painted.VERTEX says."""
        # With the quads along the last axis, numpy's inner loops are long.
        values = np.zeros((4, sum(VERTEX.values()), len(self)), np.float32)
        corners, tile = values[:, :3], self.tile
        corners[:] = self.corners.transpose(1, 2, 0)
        normal = _unit(np.cross(corners[2] - corners[0], corners[3] - corners[1], axis=0))
        across = _unit(corners[1] - corners[0])
        u = ((corners - self.anchor.T) * across).sum(axis=1)
        v = ((corners - corners[0]) * np.cross(normal, across, axis=0)).sum(axis=1)
        # A quad keeps to the middle of its tile, and squeezes it if it is too tall for that.
        tall = np.maximum(v.max(axis=0) / 0.9, TILE_METRES)
        is_fan, is_railing = tile == Tile.FAN, tile == Tile.RAILING
        up = np.where(is_fan, 0.02 + 0.96 * _UP, 0.05 + v / tall)
        values[:, 3:6] = normal
        values[:, 6] = np.where(is_fan, _ACROSS, np.where(is_railing, u, u / TILE_METRES))
        values[:, 7] = np.where(is_railing, _UP, (tile + up) / int(Tile.RAILING))
        values[:, 10:13], values[:, 13] = self.color.T / np.where(is_railing, 1, MEAN), 1
        values[:2, 10:13] *= self.foot
        by_quad = np.ascontiguousarray(values.transpose(2, 0, 1))
        return by_quad.take(_TRIANGLES, axis=1).reshape(-1, values.shape[1])


def _unit(vectors: np.ndarray) -> np.ndarray:
    """Of (3, N). One that has no direction points along Z."""
    vectors[2] += ~vectors.any(axis=0)
    return vectors / np.sqrt((vectors * vectors).sum(axis=0))


def quads(
    parts: np.ndarray, corners: np.ndarray, color: Any, tile: Any = Tile.PLAIN, foot: Any = 1
) -> Quads:
    """`corners` is (N, Q, 4, 3), in the parts' own spaces. The rest are for all, or each part."""
    count, each = len(parts), corners.shape[1]
    x, y, z = np.ascontiguousarray(corners.transpose(3, 1, 2, 0), np.float32)
    heading, origin = parts["heading"], parts["origin"]
    placed = np.empty((each, 4, count, 3), np.float32)
    placed[..., 0] = origin[..., 0] + x * heading.real - y * heading.imag
    placed[..., 1] = origin[..., 1] + x * heading.imag + y * heading.real
    placed[..., 2] = origin[..., 2] + z

    def spread(values: Any, kind: type, *shape: int) -> np.ndarray:
        table: np.ndarray = np.empty((each, count, *shape), kind)
        table[:] = values
        return table.reshape(-1, *shape)

    return Quads(
        placed.swapaxes(1, 2).reshape(-1, 4, 3),
        spread(color, np.float32, 3),
        spread(foot, np.float32),
        spread(tile, np.int8),
        spread(parts["building"], np.int32),
        spread(parts["origin"], np.float32, 3),
    )


def points(x: Any, y: Any, z: Any) -> np.ndarray:
    return np.stack(np.broadcast_arrays(x, y, z), axis=-1)


def box(low: np.ndarray, high: np.ndarray, *sides: int) -> np.ndarray:
    """(N, Q, 4, 3), from corners that are (N, 3) or (3,)."""
    low, high = (np.reshape(each, (-1, 1, 1, 3)) for each in (low, high))
    return np.where(_CUBE[list(sides)], high, low)


def band(lower: np.ndarray, upper: np.ndarray) -> np.ndarray:
    """(N, K - 1, 4, 3): the quads between two lines of (N, K, 3) points, from left to right."""
    lower, upper = np.broadcast_arrays(lower, upper)
    return np.stack([lower[:, :-1], lower[:, 1:], upper[:, 1:], upper[:, :-1]], axis=2)
