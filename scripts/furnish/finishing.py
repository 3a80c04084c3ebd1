"""What is done to a room's light once it is baked: it is graded, and things get their sheen."""

from dataclasses import replace

import numpy as np
from scipy.spatial import KDTree

from viewer.rooms.bake.field import light_field
from viewer.rooms.bake.rays import CEILING
from viewer.rooms.bake.shading import LIGHT_FROM_BYTE, stored_light
from viewer.rooms.room import ATLAS_SIZE, Furniture
from viewer.rooms.room import Room as Baked

from .room import Room
from .sheen import Texels, with_sheen

CEILING_LEVEL = 0.42  # albedo times lamp light. Lamps are lost against a brighter ceiling
CONTRAST = 1.25  # deepens the shade between pools of light
HOT_SPOT = 2.0  # the most light that a lamp puts on what is next to it
LAMP_GAIN = 1.5
SAME_TRIANGLE = 0.003  # metres between centroids: the baker moves nothing further


def finished(baked: Baked, room: Room, field_samples: int) -> Baked:
    assert baked.furniture is not None
    texels = _texels(baked.furniture.uv)
    glow, gloss = _finishes(baked.furniture, room)[texels.triangle].T
    graded = _graded(baked, baked.furniture, texels[glow > 0])
    done = with_sheen(baked, graded, room, texels[gloss > 0], gloss[gloss > 0])
    field = light_field(done.triangles, done.hung_on, done.uv, done.atlas, field_samples)
    return replace(baked, furniture=replace(done, light_field=field))


def _graded(baked: Baked, furniture: Furniture, glowing: Texels) -> Furniture:
    """Lamp light as an eye that has got used to the room sees it: the tint that it takes from the
    walls and floor is halved, and a pale room is no glare."""
    on_walls, on_things = (
        LIGHT_FROM_BYTE[each] for each in (furniture.wall_light[1], furniture.atlas[2])
    )
    tint = on_walls.mean(axis=(0, 1, 2)) / on_walls.mean()

    def curve(light: np.ndarray) -> np.ndarray:
        level = light.mean(axis=-1, keepdims=True)
        gain = level ** (CONTRAST - 1)
        return light / np.sqrt(tint) * gain / np.hypot(1, level * gain / HOT_SPOT)

    ceiling = baked.walls[CEILING, ..., :3].mean(dtype=np.float32) * curve(on_walls[CEILING]).mean()
    exposure = min(CEILING_LEVEL / ceiling, 1.15)
    lit = exposure * curve(on_things)
    lit[glowing.row, glowing.column] = LAMP_GAIN * on_things[glowing.row, glowing.column]
    wall_light, atlas = furniture.wall_light.copy(), furniture.atlas.copy()
    wall_light[1], atlas[2] = (
        np.rint(stored_light(each)) for each in (exposure * curve(on_walls), lit)
    )
    return replace(furniture, wall_light=wall_light, atlas=atlas)


def _finishes(furniture: Furniture, room: Room) -> np.ndarray:
    """(T, 2): the glow and gloss of what each baked triangle was made from."""
    parts = room.furniture.parts
    values = [(part.finish.glow, part.finish.gloss) for part in parts]
    each = np.repeat(values, [len(part.corners) for part in parts], axis=0)
    centroids = (furniture.triangles * furniture.size).mean(axis=1)
    distance, nearest = KDTree(room.furniture.corners.mean(axis=1)).query(centroids)
    return each[nearest] * (distance < SAME_TRIANGLE)[:, None]


def _texels(uv: np.ndarray) -> Texels:
    """All that are in a patch of the atlas."""
    corners = np.rint(uv * ATLAS_SIZE - 0.5).astype(int)
    low, sizes = corners.min(axis=1), np.ptp(corners, axis=1) + 1
    counts = sizes.prod(axis=1)
    triangle = np.repeat(np.arange(len(uv)), counts)
    within = np.arange(len(triangle)) - (counts.cumsum() - counts)[triangle]
    down, across = np.divmod(within, sizes[triangle, 0])
    column, row = low[triangle, 0] + across, low[triangle, 1] + down
    from_texel = np.linalg.inv(np.dstack([corners, np.ones((len(corners), 3))]))
    places = np.column_stack([column, row, np.ones(len(row))])
    weights = np.einsum("nc,nck->nk", places, from_texel[triangle])
    # A patch holds two triangles: a texel belongs to the one that it is deeper in.
    order = np.argsort(-weights.min(axis=1), kind="stable")
    kept = order[np.unique((row * ATLAS_SIZE + column)[order], return_index=True)[1]]
    weights = weights.clip(0)
    return Texels(row, column, triangle, weights / weights.sum(axis=1, keepdims=True))[kept]
