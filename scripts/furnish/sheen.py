"""What polished things mirror, added to a baked room's light.

The baker's light is diffuse, and a reflection depends on the eye. But a room is only ever seen from
its window's side, so reflections worked out for one eye there pass from anywhere on the street.
"""

from dataclasses import dataclass, replace

import numpy as np
from PIL import Image, ImageDraw
from scipy.ndimage import gaussian_filter

from viewer.images import LINEAR_FROM_BYTE
from viewer.rooms.bake.mesh import lattice
from viewer.rooms.bake.rays import FLOOR, FRONT, Tracer, leave_box, wall_points
from viewer.rooms.bake.shading import LIGHT_FROM_BYTE, Viewer, stored_light
from viewer.rooms.room import WALL_LIGHT_SIZE, Furniture
from viewer.rooms.room import Room as Baked
from viewer.world.furniture import smooth_normals

from .model import unit
from .room import Room

EYE = np.array([-4.0, 1.9])  # y and z. It is level with each point in x, so streaks run inward
RAYS = 21
SPREAD = np.array([0.04, 0.12, 0.12])  # of a reflection, which a glancing view draws out


@dataclass(frozen=True)
class Texels:
    """Of the furniture's atlas."""

    row: np.ndarray
    column: np.ndarray
    triangle: np.ndarray
    weights: np.ndarray  # (N, 3) of its corners

    def __getitem__(self, chosen: np.ndarray) -> "Texels":
        return Texels(*(each[chosen] for each in vars(self).values()))


def with_sheen(
    baked: Baked, furniture: Furniture, room: Room, glossy: Texels, gloss: np.ndarray
) -> Furniture:
    mirror = _Mirror(baked, furniture)
    wall_light, atlas = furniture.wall_light.copy(), furniture.atlas.copy()

    side = WALL_LIGHT_SIZE
    points = wall_points(FLOOR, side) * furniture.size
    seen = mirror.seen(points, np.broadcast_to((0.0, 0.0, 1.0), points.shape))
    seen = gaussian_filter(seen.reshape(side, side, 6), (1.2, 0.5, 0)) * _floor_gloss(room)
    albedo = baked.walls[FLOOR, ..., :3].mean(axis=(0, 1), dtype=np.float32)
    wall_light[:, FLOOR] = _plus(wall_light[:, FLOOR], seen, albedo)

    corners = furniture.triangles * furniture.size
    points, normals = (
        np.einsum("nk,nkc->nc", glossy.weights, each[glossy.triangle])
        for each in (corners, smooth_normals(corners))
    )
    seen = mirror.seen(points, unit(normals)) * gloss[:, None]
    stored = atlas[:, glossy.row, glossy.column]
    atlas[1:, glossy.row, glossy.column] = _plus(stored[1:], seen, LINEAR_FROM_BYTE[stored[0]])
    return replace(furniture, wall_light=wall_light, atlas=atlas)


class _Mirror:
    def __init__(self, baked: Baked, furniture: Furniture) -> None:
        self._viewer, self._size = Viewer(baked, furniture), np.array(furniture.size)
        self._tracer = Tracer(furniture.triangles)

    def seen(self, points: np.ndarray, normals: np.ndarray) -> np.ndarray:
        """(N, 6): what varnish at these points adds, by day and by lamps."""
        view = unit(np.insert(points[:, 1:] - EYE, 0, 0, axis=1))
        cosine = (view * normals).sum(axis=1, keepdims=True)
        normals = normals * np.where(cosine > 0, -1, 1)
        mirrored = view + 2 * abs(cosine) * normals
        origins = ((points + 0.004 * normals) / self._size).clip(0, 1).astype(np.float32)
        total = np.zeros((len(points), 6))
        for height, turn in lattice(RAYS) * (2, 2 * np.pi) - (1, 0):
            ring = np.sqrt(1 - height**2)
            ray = mirrored + SPREAD * (ring * np.cos(turn), ring * np.sin(turn), height)
            ray -= 2 * np.minimum((ray * normals).sum(axis=1, keepdims=True), 0) * normals
            total += self._along(origins, (ray / self._size).astype(np.float32))
        fresnel = 0.04 + 0.96 * (1 - abs(cosine)) ** 5  # Schlick (1994)
        return total / RAYS * np.minimum(fresnel, 0.22)  # roughness holds a glancing one back

    def _along(self, origins: np.ndarray, directions: np.ndarray) -> np.ndarray:
        colours = self._viewer.everything(origins, directions)
        sides, _ = leave_box(origins, directions, np.ones(3, np.float32))
        colours[(sides == FRONT) & self._tracer.clear(origins, directions), :3] = 1  # the sky
        return colours


def _plus(stored: np.ndarray, seen: np.ndarray, albedo: np.ndarray) -> np.ndarray:
    """The two stored lights, with as much more as makes this albedo show `seen`."""
    extra = np.stack(np.split(seen, 2, axis=-1)) / np.maximum(albedo, 0.02)
    return np.rint(stored_light(LIGHT_FROM_BYTE[stored] + extra)).astype(np.uint8)


def _floor_gloss(room: Room) -> np.ndarray:
    polished = Image.new("F", (WALL_LIGHT_SIZE,) * 2, room.floor_gloss)
    for outline in room.floor.matt:
        corners = (np.array(outline) / (room.width, -room.depth) + (0, 1)) * WALL_LIGHT_SIZE
        ImageDraw.Draw(polished).polygon(corners.ravel().tolist(), 0)
    return np.asarray(polished)[..., None]
