"""Projected rooms: tiles in one-point perspective, as seen from one room width outside."""

import numpy as np

from viewer.rooms.cells import Place, Sheet, size_for, size_limit, spread, wall_points
from viewer.rooms.room import WALLS, Room

USUAL_FRACTION = 0.5
ATLAS_MEGABYTES = 256
"""The walls of one atlas take no more than this; its lit twin takes as much again."""


def projected_rooms(
    name: str, atlas: Sheet, lit: Sheet | None, fraction: float | None, most: int
) -> list[Room]:
    """A room for each tile, up to `most`. `fraction` is the back wall's width over the tile's."""
    sheets = [atlas, lit] if lit else [atlas]
    everywhere = atlas.places()
    places = [p for p in everywhere if any(s.glimpse(p)[..., :3].any() for s in sheets)] or [(0, 0)]
    places = spread(places, most, atlas.name)
    limit = size_limit(len(places) * len(WALLS), ATLAS_MEGABYTES)
    pixels = max(max(sheet.cell_size) for sheet in sheets)
    rooms = []
    for place in places:
        depth = 1 / (fraction or stated_fraction(atlas, place) or USUAL_FRACTION) - 1
        # At the window, a side wall's pixel spans depth / 2 of the tile's. Up to two are averaged,
        # because one large wall makes every wall in the scene that large on the GPU.
        size = size_for(pixels * max(1, depth / 4), limit)
        room = Room(
            name=f"{name} {everywhere.index(place) + 1}" if len(everywhere) > 1 else name,
            walls=_unprojected(atlas, place, depth, size),
            lit_walls=_unprojected(lit, place, depth, size) if lit else None,
            aspect=atlas.aspect,
            depth_in_widths=depth,
        )
        rooms.append(room)
    return rooms


def stated_fraction(atlas: Sheet, place: Place) -> float | None:
    """The alpha at a tile's centre, unless it is clear or opaque, give or take two levels."""
    alpha = atlas.centre_alpha(place)
    return alpha if 0.01 < alpha < 0.99 else None


def _unprojected(atlas: Sheet, place: Place, depth: float, size: int) -> np.ndarray:
    tile = atlas.cut(place, size)
    walls = []
    for x, y, z in wall_points(size):
        scale = 1 / (1 + y * depth)
        walls.append(tile.sample(0.5 + (x - 0.5) * scale, 0.5 - (z - 0.5) * scale))
    return np.stack(walls)
