"""Rays against triangles (with Embree) and against the room's box."""

from dataclasses import dataclass

import numpy as np
from embreex import mesh_construction, rtcore_scene

from viewer.rooms.bake.mesh import floats, unit

BACK, LEFT, RIGHT, FLOOR, CEILING, FRONT = range(6)  # the order of WALLS, then the window
AXIS = np.array([1, 0, 0, 2, 2, 1])
FAR = np.array([True, False, True, False, True, False])  # at 1 on its axis, not at 0
INWARD = (np.eye(3)[AXIS] * np.where(FAR, -1, 1)[:, None]).astype(np.float32)
ACROSS_WINDOW = slice(0, 3, 2)  # x and z, the axes that lie in the window
HUNG_ON = np.array([4, 8, 2, 0, 0, 0], np.uint8)

# For each wall, in room space: its picture's top left corner, and the way across and down it.
WALL_FRAMES = np.array(
    [
        [(0, 1, 1), (1, 0, 0), (0, 0, -1)],
        [(0, 0, 1), (0, 1, 0), (0, 0, -1)],
        [(1, 1, 1), (0, -1, 0), (0, 0, -1)],
        [(0, 1, 0), (1, 0, 0), (0, -1, 0)],
        [(0, 0, 1), (1, 0, 0), (0, 1, 0)],
        [(0, 0, 1), (1, 0, 0), (0, 0, -1)],
    ],
    np.float32,
)
_SIDE_AHEAD = np.array([(LEFT, RIGHT), (FRONT, BACK), (FLOOR, CEILING)])


@dataclass(frozen=True)
class Hits:
    """The rays that met a triangle."""

    rays: np.ndarray  # (H,) indices
    triangles: np.ndarray  # (H,)
    weights: np.ndarray  # (H, 3) of the corners
    distances: np.ndarray  # (H,) in lengths of the ray's direction


class Tracer:
    def __init__(self, corners: np.ndarray) -> None:
        self._scene = rtcore_scene.EmbreeScene(robust=True)
        if len(corners):
            mesh_construction.TriangleMesh(self._scene, _packed(corners))

    def cast(self, origins: np.ndarray, directions: np.ndarray) -> Hits:
        found = self._scene.run(_packed(origins), _packed(directions), output=1)
        rays = np.flatnonzero(found["primID"] >= 0)
        u, v = found["u"][rays], found["v"][rays]
        weights = np.stack([1 - u - v, u, v], axis=-1)
        return Hits(rays, found["primID"][rays], weights, found["tfar"][rays])

    def clear(self, origins: np.ndarray, directions: np.ndarray, reach: float = 1e30) -> np.ndarray:
        """Whether each ray meets nothing within `reach` lengths of its direction."""
        limits = np.full(len(origins), reach, np.float32)
        found = self._scene.run(_packed(origins), _packed(directions), limits, query="OCCLUDED")
        return found < 0


def _packed(values: np.ndarray) -> np.ndarray:
    return np.ascontiguousarray(values, np.float32)


def distance_to_side(points: np.ndarray, side: int, size: np.ndarray) -> np.ndarray:
    along = points[..., AXIS[side]]
    return size[AXIS[side]] - along if FAR[side] else along


def leave_box(
    origins: np.ndarray, directions: np.ndarray, size: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The side that each ray leaves the room by, and how far along the ray that is."""
    forward = directions > 0
    distances = abs(forward * size - origins) / np.maximum(abs(directions), 1e-12)
    axis = distances.argmin(axis=1)
    every = np.arange(len(axis))
    return _SIDE_AHEAD[axis, forward[every, axis].astype(np.int8)], distances[every, axis]


def on_wall(sides: np.ndarray, points: np.ndarray) -> np.ndarray:
    """(a, b) in each wall's picture, of points in room space."""
    frames = WALL_FRAMES[sides]
    return np.einsum("nkc,nc->nk", frames[:, 1:], points - frames[:, 0])


def pixel_centres(width: int, height: int) -> np.ndarray:
    """(height * width, 2): (a, b), row by row."""
    a, b = np.meshgrid((np.arange(width) + 0.5) / width, (np.arange(height) + 0.5) / height)
    return np.stack([a.ravel(), b.ravel()], axis=-1).astype(np.float32)


def wall_points(side: int, pixels: int) -> np.ndarray:
    """The centres of the pixels of a wall's picture, in room space."""
    return WALL_FRAMES[side, 0] + pixel_centres(pixels, pixels) @ WALL_FRAMES[side, 1:]


def cosine_directions(normals: np.ndarray, square: np.ndarray) -> np.ndarray:
    """(N, S, 3) directions about (N, 3) normals, as dense as their cosine, from (N, S, 2)."""
    helper = np.where(abs(normals[:, 2:]) < 0.9, floats([0, 0, 1]), floats([1, 0, 0]))
    tangents = unit(np.cross(normals, helper))
    frames = np.stack([tangents, np.cross(tangents, normals), normals], axis=1)
    radius, angle = np.sqrt(square[..., 0]), np.float32(2 * np.pi) * square[..., 1]
    local = [radius * np.cos(angle), radius * np.sin(angle), np.sqrt(1 - square[..., 0])]
    return np.stack(local, axis=-1) @ frames


def shifted(square: np.ndarray, count: int, random: np.random.Generator) -> np.ndarray:
    """(count, S, 2): one set of points in the unit square, wrapped round by random amounts."""
    moved = square + random.random((count, 1, 2), np.float32)
    return moved - np.floor(moved)


def glances(
    size: np.ndarray, count: int, random: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """Origins and unit directions of rays that look in through the window, every way."""
    spots, turns = random.random((2, count, 2), np.float32)
    origins = np.insert(spots * size[ACROSS_WINDOW], 1, 0, axis=1)
    return origins, cosine_directions(INWARD[FRONT:], turns[None])[0]
