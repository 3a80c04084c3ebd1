"""The one picture that trees and lamp posts share. Its greys are tinted by their vertices."""

from enum import IntEnum

import numpy as np
from PIL import Image, ImageDraw

from viewer.buildings.plane import xy

GOLDEN_ANGLE = 2.39996  # radians. Things that each turn on by this spread evenly

_TILE = 256
_LEAF = np.array([0, 0.22 + 0.3j, 0.58 + 0.29j, 1, 0.58 - 0.29j, 0.22 - 0.3j])
_NEEDLES = np.array([0.16j, 1, -0.16j])


class Tile(IntEnum):
    """In rows of two."""

    TWIG = 0
    BOUGH = 1  # of many twigs, for further away
    FIR = 2
    BARK = 3  # with plain white along its top


def in_tile(tile: Tile, uv: np.ndarray) -> np.ndarray:
    """From 0 to 1 across a tile, to the atlas. The rim keeps the next tile out of the filter."""
    return (np.array([tile % 2, tile // 2]) + 0.02 + 0.96 * uv) / 2


def atlas() -> np.ndarray:
    """(H, W, 4) sRGB bytes."""
    random = np.random.RandomState(5)  # a frozen stream
    tiles = [_sprays(random, 13, 11, 0.085), _sprays(random, 60, 15, 0.05), _fir(random)]
    tiles.append(_bark(random))
    return np.vstack([np.hstack(tiles[:2]), np.hstack(tiles[2:])])


def _sprays(random: np.random.RandomState, count: int, leaves: int, size: float) -> np.ndarray:
    """Shoots that point away from the middle, each with leaves on both sides."""
    number = np.arange(count)[::-1, None] + 0.5
    outward = np.exp(1j * GOLDEN_ANGLE * number)
    heading = outward * np.exp(1j * random.uniform(-0.6, 0.6, (count, 1)))
    root = (
        (0.43 - 3 * size)
        * np.sqrt(number / count)
        * outward
        * random.uniform(0.8, 1.15, (count, 1))
    )
    stalks = root + heading * np.linspace(-0.6, 2.3, leaves) * size
    turns = np.where(np.arange(leaves) % 2, 1, -1) * random.uniform(0.4, 1.3, (count, leaves))
    blades = heading * np.exp(1j * turns) * size * random.uniform(0.7, 1.15, turns.shape)
    tones = random.uniform(0.8, 1, (count, 1)) * random.uniform(0.74, 1, turns.shape)
    return _drawn((stalks[..., None] + blades[..., None] * _LEAF).reshape(-1, len(_LEAF)), tones)


def _fir(random: np.random.RandomState) -> np.ndarray:
    """A flat bough from the tile's left to its right."""
    along = np.linspace(-0.46, 0.36, 26).repeat(2)[:, None]
    side = np.where(np.arange(len(along)) % 2, 1, -1)[:, None]
    shoots = np.exp(0.85j * side) * (0.52 - along) * random.uniform(0.42, 0.56, along.shape)
    roots = along + shoots * np.linspace(0, 0.9, 16)
    needles = shoots / abs(shoots) * np.exp(0.6j * (-1) ** np.arange(16)) * 0.085
    tones = np.linspace(0.66, 1, 16) * random.uniform(0.8, 1, roots.shape)
    return _drawn((roots[..., None] + needles[..., None] * _NEEDLES).reshape(-1, 3), tones)


def _drawn(outlines: np.ndarray, tones: np.ndarray) -> np.ndarray:
    """The outlines are about the tile's middle, in widths of it."""
    picture = Image.new("LA", (2 * _TILE, 2 * _TILE))
    pen, corners = ImageDraw.Draw(picture), (xy(outlines) + 0.5) * 2 * _TILE
    for outline, tone in zip(corners.reshape(len(corners), -1).tolist(), tones.flat, strict=True):
        pen.polygon(outline, (int(255 * tone), 255))
    return np.asarray(picture.reduce(2).convert("RGBA"))


def _bark(random: np.random.RandomState) -> np.ndarray:
    furrows, flakes = (
        np.asarray(Image.fromarray(random.rand(*shape).astype(np.float32)).resize((_TILE, _TILE)))
        for shape in ((20, 44), (128, 96))
    )
    grey = (255 * (0.5 + 0.36 * furrows + 0.14 * flakes)).clip(0, 255).astype(np.uint8)
    grey[: _TILE // 8] = 255
    return np.dstack([grey, grey, grey, np.full_like(grey, 255)])
