"""A room's mean colour from each direction, which is all that a far pixel shows of it.

Rays through a typical window are followed to the walls, the cards and the furniture's light field.
`far_room` in shaders/interior/light_far_room.glsl reads the result.
"""

import functools
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from viewer.images import LINEAR_FROM_BYTE
from viewer.rooms.room import FIELD_ANGLES, FIELD_TILE, FIELD_VIEWS, LIGHT_FROM_BYTE, Card
from viewer.world.records import FAR_ROOM_SIDE

_WINDOW_ACROSS, _WINDOW_UP = (0.08, 0.92), (0.22, 0.86)  # in room space
_RAYS_ALONG = 8  # each side of the window
_CARD_LIGHTS = (0.35, 1.0)  # by day and by lamps, as in the shader
_MID_GREY = 0.26  # as in `tone_weight`


@dataclass(frozen=True)
class _Rays:
    """(up, across, rays) of each: the table's texels, and the rays that each is the mean of."""

    entry: np.ndarray  # (..., 2): x and z
    slope: np.ndarray
    depth: np.ndarray  # at which the ray meets a wall
    wall: np.ndarray  # index into room.WALLS
    place: np.ndarray  # (..., 2): across and down that wall's picture


def mean_colors(
    walls: tuple[np.ndarray, np.ndarray],
    lights: np.ndarray,
    *,
    cards: Sequence[Card] = (),
    field: np.ndarray | None = None,
) -> np.ndarray:
    """(2, up, across, 4): under daylight and under lamps. `walls` has the five pictures for each of
    those lights, `lights` their ten baked lights, and `field` is the light field from the front."""
    rays, tables = _rays(), np.ones((2, FAR_ROOM_SIDE, FAR_ROOM_SIDE, 4), np.float32)
    for light, pictures in enumerate(walls):
        albedo = _texels(pictures, rays.place, rays.wall)[..., :3]
        albedo = LINEAR_FROM_BYTE[albedo] if albedo.dtype == np.uint8 else albedo.astype(np.float32)
        color = albedo * _texels(lights, rays.place, rays.wall + 5 * light)[..., :3]
        if field is not None:
            stored = _texels(field, _field_places(), light).astype(int)
            coverage = stored[..., 3:]
            own = LIGHT_FROM_BYTE[255 * stored[..., :3] // np.maximum(coverage, 1)]
            color += (own - color) * (coverage / 255)
        for card in reversed(cards):
            point = rays.entry + rays.slope * card.depth
            texel = _texels(card.picture[None], point * (1, -1) + (0, 1), 0).astype(np.float32)
            texel *= (card.depth < rays.depth)[..., None]
            color = texel[..., :3] * _CARD_LIGHTS[light] + color * (1 - texel[..., 3:])
        weights = 1 / (_MID_GREY + color.mean(axis=-1, keepdims=True))
        tables[light, ..., :3] = (color * weights).sum(axis=2) / weights.sum(axis=2)
    return tables


def _texels(pictures: np.ndarray, places: np.ndarray, layer: np.ndarray | int) -> np.ndarray:
    size = np.array(pictures.shape[2:0:-1])
    across, down = np.moveaxis(np.clip((places * size).astype(int), 0, size - 1), -1, 0)
    return pictures[layer, down, across]


@functools.cache
def _rays() -> _Rays:
    middles = (np.arange(FAR_ROOM_SIDE) + 0.5) / FAR_ROOM_SIDE
    steps = (np.arange(_RAYS_ALONG) + 0.5) / _RAYS_ALONG
    window = (np.interp(steps, (0, 1), ends) for ends in (_WINDOW_ACROSS, _WINDOW_UP))
    # Rooms may be mirrored, so a direction stands for the rays to both sides.
    grids = np.meshgrid(2 * middles - 1, middles, (-1, 1), *window, indexing="ij")
    up, across, side, x, z = (grid.reshape(FAR_ROOM_SIDE, FAR_ROOM_SIDE, -1) for grid in grids)
    bent, entry = np.stack([across * side, up], axis=-1), np.stack([x, z], axis=-1)
    slope = bent / (1 - abs(bent))

    ahead = ((slope > 0) - entry) / slope
    depth = np.minimum(ahead.min(axis=-1), 1)
    x, z = np.moveaxis(entry + slope * depth[..., None], -1, 0)
    sideways = ahead[..., 0] < ahead[..., 1]
    wall = np.where(depth == 1, 0, np.where(sideways, 1 + (side > 0), 3 + (up > 0)))
    across = np.choose(wall, [x, depth, 1 - depth, x, x])
    down = np.choose(wall, [1 - z, 1 - z, 1 - z, 1 - depth, depth])
    return _Rays(entry, slope, depth, wall, np.stack([across, down], axis=-1))


@functools.cache
def _field_places() -> np.ndarray:
    rays, last = _rays(), np.subtract(FIELD_VIEWS, 1)
    angles = np.degrees(np.arctan(rays.slope * (1, -1)))
    view = np.rint((np.clip(angles / FIELD_ANGLES, -1, 1) + 1) / 2 * last)
    margin = 0.5 / np.array(FIELD_TILE)
    return (view + np.clip(rays.entry * (1, -1) + (0, 1), margin, 1 - margin)) / FIELD_VIEWS
