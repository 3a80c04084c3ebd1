"""Looking at a baked room on the CPU, as the shader does."""

import numpy as np

from viewer.images import LINEAR_FROM_BYTE
from viewer.rooms.bake.mesh import blend, floats
from viewer.rooms.bake.rays import FRONT, Tracer, leave_box, on_wall
from viewer.rooms.room import LIGHT_RANGE, Furniture, Room

LIGHT_FROM_BYTE = (LIGHT_RANGE * (np.arange(256) / 255) ** 3).astype(np.float32)


def stored_light(light: np.ndarray) -> np.ndarray:
    """From 0 to 255, not yet rounded."""
    return 255 * np.cbrt(np.clip(light / LIGHT_RANGE, 0, 1))


def lit_atlas(atlas: np.ndarray) -> np.ndarray:
    """(S, S, 6): albedo times daylight, then albedo times lamp light."""
    albedo = LINEAR_FROM_BYTE[atlas[0]]
    return np.concatenate([albedo * LIGHT_FROM_BYTE[light] for light in atlas[1:]], axis=-1)


def bilinear(picture: np.ndarray, spots: np.ndarray) -> np.ndarray:
    """An (H, W, C) picture at (N, 2) places (a, b), clamped at its edges."""
    height, width = picture.shape[:2]
    last = floats([width - 1, height - 1])
    place = np.clip(spots * (last + 1) - 0.5, 0, last)
    low = np.floor(place)
    across, down = (place - low).T[..., None]
    (x0, y0), (x1, y1) = low.astype(int).T, np.minimum(low + 1, last).astype(int).T
    flat = picture.reshape(height * width, -1)
    top, bottom = (
        flat.take(y * width + x0, axis=0) * (1 - across)
        + flat.take(y * width + x1, axis=0) * across
        for y in (y0, y1)
    )
    return top + (bottom - top) * down


class Viewer:
    """Casts rays in room space. Colours are (N, 6): by daylight, then by lamps."""

    def __init__(self, room: Room, furniture: Furniture) -> None:
        self._triangles = furniture.triangles
        self._uv, self._atlas = furniture.uv, lit_atlas(furniture.atlas)
        self._walls = room.walls[..., :3].astype(np.float32)
        self._wall_light = np.concatenate(LIGHT_FROM_BYTE[furniture.wall_light], axis=-1)

    def paint(
        self, colours: np.ndarray, origins: np.ndarray, directions: np.ndarray, chosen: np.ndarray
    ) -> np.ndarray:
        """Draw the chosen triangles over `colours`, and tell which rays met them."""
        hits = Tracer(self._triangles[chosen]).cast(origins, directions)
        uv = blend(self._uv[chosen][hits.triangles], hits.weights)
        colours[hits.rays] = bilinear(self._atlas, uv)
        return np.bincount(hits.rays, minlength=len(origins)) > 0

    def walls(self, origins: np.ndarray, directions: np.ndarray) -> np.ndarray:
        sides, distances = leave_box(origins, directions, np.ones(3, np.float32))
        spots = on_wall(sides, origins + distances[:, None] * directions)
        colours = np.zeros((len(origins), 6), np.float32)
        for side in range(FRONT):
            chosen = sides == side
            albedo = bilinear(self._walls[side], spots[chosen])
            colours[chosen] = np.tile(albedo, 2) * bilinear(self._wall_light[side], spots[chosen])
        return colours

    def everything(self, origins: np.ndarray, directions: np.ndarray) -> np.ndarray:
        colours = self.walls(origins, directions)
        self.paint(colours, origins, directions, np.ones(len(self._triangles), bool))
        return colours
