"""Colours are sRGB hex strings. The named ones are shared between rooms."""

from collections.abc import Sequence

import numpy as np
from PIL import ImageColor

Palette = Sequence[str]
Random = np.random.Generator

WHITE = "#e6e4df"
CREAM = "#ddd6c7"
PAPER = "#ebe9e2"
OATMEAL = "#bdb4a4"
STONE = "#a29d94"
GREY = "#7d7f80"
CHARCOAL = "#47494b"
INK = "#2b2c2e"
STEEL = "#9fa2a4"
BRASS = "#9f8a5e"
OAK = "#ad9a7e"
BIRCH = "#c8bba4"
TEAK = "#7d6551"
WALNUT = "#594a3f"
LEATHER = "#755844"
CLAY = "#9c7865"
SAGE = "#8d9585"
SLATE = "#626e78"
CARDBOARD = "#a69276"
GREENS = ("#46583e", "#56674a", "#3b4e3d", "#657250")
BOOKS = ("#75524a", "#4f5c68", "#c9c3b4", "#a39474", "#5c665c", "#d8d6cf", "#3c3d40", "#bab5aa")
PACKETS = ("#dcdad2", "#a5564a", "#c4a860", "#5b7590", "#6f8560", "#d3ccb8", "#6b5142", "#3e4044")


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
