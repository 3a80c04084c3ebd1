"""The two materials of all trim, and their pictures. Colours come from the vertices."""

import functools
from enum import IntEnum

import numpy as np

from viewer.images import srgb_from_linear
from viewer.models.model import ModelMaterial, Texture
from viewer.world import sky
from viewer.world.records import Finish

TILE_METRES = 3.6  # sixteen bricks by forty-eight courses
MEAN = 0.7  # of every tile, so that they can bleed into each other from far away

_SIDE = 256


class Tile(IntEnum):
    """They lie one above another in one picture, and each repeats across."""

    PLAIN = 0
    BRICK = 1
    ASHLAR = 2
    DENTILS = 3
    LOUVRES = 4
    STRIPES = 5
    STAVES = 6
    FAN = 7  # is stretched over its quad
    RAILING = 8  # is a picture of its own, a metre square


def tile_of(finish: np.ndarray) -> np.ndarray:
    return np.select([finish == Finish.BRICK, finish == Finish.ASHLAR], [Tile.BRICK, Tile.ASHLAR])


@functools.cache
def solid() -> ModelMaterial:
    up, across = (np.indices((_SIDE, _SIDE)) + 0.5) / _SIDE
    noise = sky.noise().pixels - 0.5
    stains = 1 + 0.2 * noise[..., 0] + 0.1 * noise[0, :, 3] + 0.14 * noise[..., 3]
    radius = np.hypot(across - 0.5, up - 0.5)
    tiles = (
        stains,
        stains * _blocks(across * 16, up * 48, 0.42, 1.5),
        stains * _blocks(across * 4, up * 10, 0.12, 0.7),
        stains * np.where(across * 12 % 1 < 0.45, 1, 0.45),
        np.where(across * 4 % 1 < 0.1, 0.9, 0.45 + 0.55 * (up * 32 % 1)),
        np.where(across * 8 % 1 < 0.5, 1, 0.42),
        (stains + 0.5 * noise[9, np.arange(_SIDE) // 8 * 8, 3]) * (1 - 0.6 * (up * 7 % 1 < 0.08)),
        np.where((radius < 0.4) & (radius > 0.08), 0.15 + 0.2 * (radius * 25 % 1 < 0.4), 1),
    )
    grey = np.concatenate([tile * (MEAN / tile.mean()) for tile in tiles]).clip(0, 1)
    texture = Texture(_pixels(srgb_from_linear(grey), 1), wrap=("repeat", "clamp"))
    return ModelMaterial(
        "trim", (1, 1, 1, 1), roughness=0.85, double_sided=False, base_color_map=texture
    )


@functools.cache
def railings() -> ModelMaterial:
    """Bars, with a row of rings between the upper rails."""
    up, across = (np.indices((_SIDE, _SIDE)) + 0.5) / _SIDE
    off_bar = abs(across * 8 % 1 - 0.5) / 8
    ring = abs(np.hypot(off_bar - 1 / 16, up - 0.87) - 0.052) < 0.008
    iron = ring | (off_bar < 0.011) | (abs(up - 0.8) < 0.012) | (abs(up - 0.08) < 0.015)
    texture = Texture(_pixels(np.ones_like(up), iron | (up > 0.94)), wrap=("repeat", "clamp"))
    return ModelMaterial(
        "railings", (1, 1, 1, 1), roughness=0.8, alpha_mode="mask", base_color_map=texture
    )


def _blocks(across: np.ndarray, up: np.ndarray, variety: float, mortar: float) -> np.ndarray:
    """Both are counted in blocks. A joint is one texel wide."""
    columns, course = round(across.max()), up.astype(int)
    along = across + 0.5 * (course % 2)
    tones = np.random.RandomState(2).triangular(-1, 0, 1, (course.max() + 1, columns))
    joint = (along % 1 < columns / _SIDE) | (up % 1 < up.max() / _SIDE)
    return np.where(joint, mortar, 1 + variety * tones[course, along.astype(int) % columns])


def _pixels(grey: np.ndarray, alpha: np.ndarray | float) -> np.ndarray:
    channels = np.broadcast_arrays(grey, grey, grey, alpha)
    return np.rint(255 * np.stack(channels, axis=-1)).astype(np.uint8)
