"""What polished things mirror, added to a baked room's light.

The baker's light is diffuse, and a reflection depends on the eye. But a room is only ever seen from
its window's side, so reflections worked out for one eye there pass from anywhere on the street.
"""

from dataclasses import replace

import numpy as np
from PIL import Image, ImageDraw
from scipy.ndimage import gaussian_filter
from scipy.spatial import KDTree

from viewer.images import LINEAR_FROM_BYTE
from viewer.rooms.bake.mesh import lattice
from viewer.rooms.bake.rays import FLOOR, FRONT, Tracer, leave_box, wall_points
from viewer.rooms.bake.shading import LIGHT_FROM_BYTE, Viewer, stored_light
from viewer.rooms.room import ATLAS_SIZE, WALL_LIGHT_SIZE, Furniture
from viewer.rooms.room import Room as Baked
from viewer.world.furniture import smooth_normals

from .model import unit
from .room import Room

EYE = np.array([-4.0, 1.9])  # y and z. It is level with each point in x, so streaks run inward
RAYS = 34
SPREAD = np.array([0.07, 0.16, 0.16])  # of a reflection, which a glancing view draws out
SAME_TRIANGLE = 0.003  # metres between centroids: the baker moves nothing further


def with_sheen(baked: Baked, room: Room) -> Baked:
    furniture = baked.furniture
    assert furniture is not None
    mirror = _Mirror(baked, furniture)
    wall_light, atlas = furniture.wall_light.copy(), furniture.atlas.copy()

    side = WALL_LIGHT_SIZE
    points = wall_points(FLOOR, side) * furniture.size
    seen = mirror.seen(points, np.broadcast_to((0.0, 0.0, 1.0), points.shape))
    seen = gaussian_filter(seen.reshape(side, side, 6), (1.5, 0.8, 0)) * _floor_gloss(room)
    albedo = baked.walls[FLOOR, ..., :3].mean(axis=(0, 1), dtype=np.float32)
    wall_light[:, FLOOR] = _plus(wall_light[:, FLOOR], seen, albedo)

    gloss = _gloss_of_triangles(furniture, room)
    row, column, triangle, weights = _texels_of(furniture.uv, np.flatnonzero(gloss))
    corners = furniture.triangles * furniture.size
    points, normals = (
        np.einsum("nk,nkc->nc", weights, each[triangle])
        for each in (corners, smooth_normals(corners))
    )
    seen = mirror.seen(points, unit(normals)) * gloss[triangle, None]
    albedo = LINEAR_FROM_BYTE[atlas[0, row, column]]
    atlas[1:, row, column] = _plus(atlas[1:, row, column], seen, albedo)
    return replace(baked, furniture=replace(furniture, wall_light=wall_light, atlas=atlas))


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
        return total / RAYS * np.minimum(fresnel, 0.16)  # roughness holds a glancing one back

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


def _gloss_of_triangles(furniture: Furniture, room: Room) -> np.ndarray:
    parts = room.furniture.parts
    gloss = np.repeat([part.finish.gloss for part in parts], [len(part.corners) for part in parts])
    centroids = (furniture.triangles * furniture.size).mean(axis=1)
    distance, nearest = KDTree(room.furniture.corners.mean(axis=1)).query(centroids)
    return np.where(distance < SAME_TRIANGLE, gloss[nearest], 0)


def _texels_of(uv: np.ndarray, triangles: np.ndarray) -> tuple[np.ndarray, ...]:
    """Row, column, triangle and corner weights of each texel in those triangles' patches."""
    corners = np.rint(uv * ATLAS_SIZE - 0.5).astype(int)
    low, sizes = corners.min(axis=1), np.ptp(corners, axis=1) + 1
    counts = sizes[triangles].prod(axis=1)
    triangle = np.repeat(triangles, counts)
    within = np.arange(len(triangle)) - np.repeat(counts.cumsum() - counts, counts)
    down, across = np.divmod(within, sizes[triangle, 0])
    column, row = low[triangle, 0] + across, low[triangle, 1] + down
    from_texel = np.linalg.inv(np.dstack([corners, np.ones((len(corners), 3))]))
    texels = np.column_stack([column, row, np.ones(len(row))])
    weights = np.einsum("nc,nck->nk", texels, from_texel[triangle])
    # A patch holds two triangles: a texel belongs to the one that it is deeper in.
    order = np.argsort(-weights.min(axis=1), kind="stable")
    kept = order[np.unique((row * ATLAS_SIZE + column)[order], return_index=True)[1]]
    weights = weights[kept].clip(0)
    return row[kept], column[kept], triangle[kept], weights / weights.sum(axis=1, keepdims=True)
