"""Rooms as tiles of a projected atlas, drawn with no GPU. docs/rooms.md has the projection."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from viewer.arrays import ceil, ranges
from viewer.images import LINEAR_FROM_BYTE, resized
from viewer.rooms.cells import wall_points
from viewer.rooms.load import AnyRoom
from viewer.rooms.room import LIGHT_FROM_BYTE, WALL_LIGHT_SIZE, Room
from viewer.world.grid import Grid
from viewer.world.library import plain_lights

TILE_SIDE, ATLAS_SIDE = 512, 4096  # at most

_SAMPLES = 1.5  # along each side of a pixel
_CARD_LIGHTS = np.repeat(
    np.array([0.35, 1], np.float32), 3
)  # by day and by lamps, as in the shader
_GRID_WALLS = ((1, [0, 2]), (0, [1, 2]), (0, [1, 2]), (2, [0, 1]), (3, [0, 1]))
"""For each of room.WALLS, its layer in a grid's wall texture, and the axes that run along it."""


@dataclass(frozen=True)
class Tile:
    """(S, S, 3) linear pictures, under a daylight of 1 and under lamps of 1."""

    daylight: np.ndarray
    lamps: np.ndarray
    back_wall: float  # its share of the tile's width

    def at(self, side: int) -> "Tile":
        size = (side, side)
        return Tile(resized(self.daylight, size), resized(self.lamps, size), self.back_wall)


def atlas_shape(count: int) -> tuple[int, int]:
    """For a square atlas: the tiles along its side, and the pixels along theirs."""
    across = math.isqrt(max(count, 1) - 1) + 1
    return across, min(TILE_SIDE, 1 << (ATLAS_SIDE // across).bit_length() - 1)


def atlas(pictures: Sequence[np.ndarray]) -> np.ndarray:
    """In rows from the top left. Spare places repeat the first, as shaders pick any at random."""
    across, _ = atlas_shape(len(pictures))
    tiles = [pictures[index % len(pictures)] for index in range(across * across)]
    return np.vstack([np.hstack(tiles[row * across : (row + 1) * across]) for row in range(across)])


def back_wall_share(depth_in_widths: float) -> float:
    """Rounded to a byte that a reader takes for a depth: one that is not near 0 or 255."""
    return min(max(round(255 / (1 + depth_in_widths)), 3), 252) / 255


def room_tile(room: AnyRoom, back_wall: float, side: int) -> Tile:
    view = _Projection(back_wall, side)
    if isinstance(room, Room):
        lit = room.walls if room.lit_walls is None else room.lit_walls
        colors = view.walls(_under((room.walls, lit), plain_lights()))
        for card in reversed(room.cards):
            cut_out = view.card(card.picture, card.depth)
            colors = colors * (1 - cut_out[..., 3:]) + np.tile(cut_out[..., :3], 2) * _CARD_LIGHTS
        return view.tile(colors)
    baked = room.unpack()
    albedo = LINEAR_FROM_BYTE[baked.walls[..., :3]]
    lights = LIGHT_FROM_BYTE[baked.wall_light].reshape(-1, WALL_LIGHT_SIZE, WALL_LIGHT_SIZE, 4)
    colors = view.walls(_under((albedo, albedo), lights))
    pixel, uv = view.nearest(room.triangles, room.uv)
    texels = baked.atlas[:, *_texel(uv[:, 0], uv[:, 1], baked.atlas.shape[1]), :3]
    lit = LINEAR_FROM_BYTE[texels[0]] * LIGHT_FROM_BYTE[texels[1:]]
    colors.reshape(-1, 6)[pixel] = np.hstack(lit)
    return view.tile(colors)


def grid_tile(grid: Grid, back_wall: float, side: int) -> Tile:
    """The room at the grid's origin, from the south. Its light is all in `daylight`."""
    pictures, walls = grid_walls(grid), []
    for point, (layer, along) in zip(wall_points(side), _GRID_WALLS, strict=True):
        inside = np.stack(np.broadcast_arrays(*point), axis=-1)
        uv = inside[..., along] * grid.uv_per_room[min(layer, 2)] % 1
        picture = resized(pictures[layer][..., :3], (side, side))
        glow = 0.24 + 1.9 * (inside - inside**2).sum(axis=-1, keepdims=True)  # as `room_glow`
        walls.append(picture[_texel(uv[..., 0], uv[..., 1], side)] * glow)
    view = _Projection(back_wall, side)
    return view.tile(view.walls(np.pad(walls, [(0, 0)] * 3 + [(0, 3)])))


def grid_walls(grid: Grid) -> list[np.ndarray]:
    """Linear pictures of the side wall, back wall, floor and ceiling."""
    return [picture for step in grid.walls.read() for picture in step["walls"]]


def _under(albedos: tuple[np.ndarray, np.ndarray], lights: np.ndarray) -> np.ndarray:
    """(5, S, S, 6): a room's walls by day and by lamps, from their ten baked lights."""
    side = min(max(albedos[0].shape[1], WALL_LIGHT_SIZE), TILE_SIDE)

    def sized(pictures: np.ndarray) -> np.ndarray:
        return np.array([resized(each[..., :3].astype("f4"), (side, side)) for each in pictures])

    by_day = sized(albedos[0])
    by_lamps = by_day if albedos[1] is albedos[0] else sized(albedos[1])
    return np.concatenate([by_day * sized(lights[:5]), by_lamps * sized(lights[5:])], axis=-1)


def _texel(across: np.ndarray, down: np.ndarray, side: int) -> tuple[np.ndarray, np.ndarray]:
    row, column = ((each * side).astype(np.int32).clip(0, side - 1) for each in (down, across))
    return row, column


class _Projection:
    """Room space as seen from one room width in front of the window, which just fills the tile."""

    def __init__(self, back_wall: float, side: int) -> None:
        self.back_wall, self.side = back_wall, side
        self.depth = 1 / back_wall - 1
        self.samples = 2 * round(_SAMPLES * side / 2)  # even, so that none is on the middle line
        self.offsets = (np.arange(self.samples, dtype=np.float32) + 0.5) / self.samples - 0.5

    def tile(self, colors: np.ndarray) -> Tile:
        return Tile(colors[..., :3], colors[..., 3:], self.back_wall).at(self.side)

    def walls(self, pictures: np.ndarray) -> np.ndarray:
        """The five pictures, each lying as room.WALLS says."""
        right, down = np.meshgrid(self.offsets, self.offsets)
        scale = 2 * np.maximum(abs(right), abs(down))
        sideways = abs(right) > abs(down)
        wall = np.where(
            scale <= self.back_wall, 0, np.where(sideways, 1 + (right > 0), 4 - (down > 0))
        )
        scale = np.maximum(scale, self.back_wall)
        a, y, b = 0.5 + right / scale, (1 / scale - 1) / self.depth, 0.5 + down / scale
        place = np.choose(wall, [a, y, 1 - y, a, a]), np.choose(wall, [b, b, b, 1 - y, y])
        return pictures[wall, *_texel(*place, pictures.shape[1])]

    def card(self, picture: np.ndarray, y: float) -> np.ndarray:
        along = 0.5 + self.offsets * (1 + y * self.depth)
        inside = (along >= 0) & (along <= 1)
        seen = picture[_texel(along[None], along[:, None], len(picture))].astype(np.float32)
        return seen * np.outer(inside, inside)[..., None]

    def nearest(self, triangles: np.ndarray, uv: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The samples that triangles cover, and there the `uv` of the nearest."""
        x, y, z = np.moveaxis(triangles.astype(float), -1, 0)
        scale = 1 / (1 + y * self.depth)
        column, row = ((0.5 + each * scale) * self.samples - 0.5 for each in (x - 0.5, 0.5 - z))
        corners = np.stack([column, row, np.ones_like(row)], axis=-1)
        visible = abs(np.linalg.det(corners)) > 1e-6
        weights = np.linalg.inv(corners[visible])  # of the corners, from (column, row, 1)
        # Over `scale`, which is 1 / distance, the coordinates are linear in the picture.
        planes = weights @ (np.dstack([uv, np.ones_like(row)]) * scale[..., None])[visible]
        triangle, row, column = self._covered(weights, row[visible])

        def at_samples(which: int, chosen: np.ndarray | slice) -> np.ndarray:
            per_column, per_row, constant = planes[triangle[chosen], :, which].T
            return per_column * column[chosen] + per_row * row[chosen] + constant

        pixel, nearness = row * self.samples + column, at_samples(2, slice(None))
        nearest = np.zeros(self.samples**2)
        np.maximum.at(nearest, pixel, nearness)
        won = np.flatnonzero(nearness == nearest[pixel])
        found = np.column_stack([at_samples(0, won), at_samples(1, won)])
        return pixel[won], found / nearness[won, None]

    def _covered(self, weights: np.ndarray, rows: np.ndarray) -> tuple[np.ndarray, ...]:
        """Triangle, row and column of each sample at which no weight is negative."""
        ends = (ceil(each).clip(0, self.samples) for each in (rows.min(axis=1), rows.max(axis=1)))
        triangle, row = ranges(*ends)
        slope = weights[triangle, 0]
        at_first = weights[triangle, 1] * row[:, None] + weights[triangle, 2]
        zero_at = np.clip(-at_first / np.where(slope == 0, 1, slope), 0, self.samples)
        left = np.where(slope > 0, zero_at, 0).max(axis=1)
        right = np.where(slope < 0, zero_at, self.samples).min(axis=1)
        line, column = ranges(ceil(left), ceil(right))
        return triangle[line], row[line], column
