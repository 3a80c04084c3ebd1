"""Colours are sRGB hex strings. The named ones are shared between rooms."""

from collections.abc import Sequence

import numpy as np
from PIL import ImageColor

Palette = Sequence[str]
Random = np.random.Generator

WHITE = "#ebe9e4"
CREAM = "#e6dcc6"
PAPER = "#f0ede4"
INK = "#2b2c30"
STEEL = "#a6a9ac"
BRASS = "#bd9648"
OAK = "#bd9f78"
BIRCH = "#d3c0a0"
TEAK = "#8f684a"
WALNUT = "#664c3b"
CLAY = "#b9684a"
CARDBOARD = "#b3966e"
GREENS = ("#42683c", "#547a44", "#385e42", "#66884c")
BOOKS = ("#8c463c", "#3d5872", "#cfc6b0", "#bd9c58", "#4a6858", "#dad6cc", "#3c3d44", "#a8704c")


def rgb(colour: str) -> np.ndarray:
    return np.array(ImageColor.getrgb(colour), dtype=float)


def to_hex(values: np.ndarray) -> str:
    return "#" + np.clip(np.rint(values), 0, 255).astype(np.uint8).tobytes().hex()


def shade(colour: str, factor: float) -> str:
    return to_hex(rgb(colour) * factor)


def mix(first: str, second: str, share: float = 0.5) -> str:
    return to_hex(rgb(first) * (1 - share) + rgb(second) * share)


def vary(rng: Random, colour: str, spread: float = 0.06) -> str:
    return shade(colour, 1 + rng.uniform(-spread, spread))


def pick(rng: Random, palette: Palette) -> str:
    return palette[int(rng.integers(len(palette)))]
