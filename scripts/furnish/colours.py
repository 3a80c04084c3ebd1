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
OAK = "#c39c6b"
BIRCH = "#dcc49c"
TEAK = "#9a6238"
WALNUT = "#6c472f"
CLAY = "#b9684a"
CARDBOARD = "#bb9463"
GREENS = ("#3f7038", "#548540", "#356240", "#6b9848")
BOOKS = ("#9c3b30", "#2f4f6e", "#d9cfb6", "#d0a040", "#3e6650", "#e6e1d6", "#33343a", "#c0703f")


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
