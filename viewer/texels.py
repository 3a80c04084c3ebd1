"""Textures as plain arrays: what a World holds, a GPU is given, and an exporter writes."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

ALL_MIPMAPS = 1000

Encoding = Literal["srgb", "bytes", "light"]
"""sRGB bytes that are filtered as light, bytes that are filtered as they are, or linear floats."""


@dataclass(frozen=True, eq=False)
class Table:
    words: np.ndarray  # (rows, width, 4) uint32, for texelFetch


@dataclass(frozen=True, eq=False)
class Picture:
    """A mipmapped picture that repeats across. Row 0 is at v = 0."""

    pixels: np.ndarray  # (H, W, 4): bytes, or linear floats
    repeats_up: bool = True
    longest: int = 4096  # a longer side is shrunk to this
    is_color: bool = True  # its bytes are sRGB. A normal map's are not

    @property
    def encoding(self) -> Encoding:
        if self.pixels.dtype != np.uint8:
            return "light"
        return "srgb" if self.is_color else "bytes"


@dataclass(frozen=True)
class Layers:
    """The shape of an array texture."""

    size: tuple[int, int]
    count: int
    encoding: Encoding
    mipmaps: int = ALL_MIPMAPS  # levels below the first
    repeats: bool = False


@dataclass(frozen=True, eq=False)
class LayerSet:
    """Array textures whose pictures are made when they are read, so that none stays in memory.

    `read` gives, step by step, the next layers of some of the arrays. Each is (H, W, 4), of any
    size: uint8 for the first two encodings, and floats for "light".
    """

    arrays: Mapping[str, Layers]
    read: Callable[[], Iterator[Mapping[str, Sequence[np.ndarray] | np.ndarray]]]


def premultiplied(pixels: np.ndarray) -> np.ndarray:
    return np.concatenate([pixels[..., :3] * pixels[..., 3:], pixels[..., 3:]], axis=-1)


def stacked(
    name: str, pictures: Sequence[np.ndarray], *, longest: int, repeats: bool = False
) -> LayerSet:
    """Linear pictures as one array texture, at the size of the largest."""
    height, width = np.minimum(np.max([each.shape[:2] for each in pictures], axis=0), longest)
    layers = Layers((int(width), int(height)), len(pictures), "light", repeats=repeats)
    return LayerSet({name: layers}, lambda: iter([{name: pictures}]))


def half_floats(values: np.ndarray) -> np.ndarray:
    return np.minimum(values, 6e4).astype(np.float16)  # the sun can be past their range
