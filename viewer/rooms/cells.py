"""Cutting a picture into cells, and resampling them, so that nothing of a neighbour gets in."""

import logging
import math
from dataclasses import dataclass

import numpy as np

from viewer.arrays import mix
from viewer.errors import InputError
from viewer.images import Picture, resized

log = logging.getLogger(__name__)

Grid = tuple[int, int]  # columns, rows
Place = tuple[int, int]  # column, row

MAX_SIZE = 1024
"""The side of the largest picture that a wall gets."""

BRIGHTEST = 64.0
"""The sun in a panorama can be at 50,000, which would whiten a whole wall in the distance."""

_STRIP = 2**15  # pixels worked on at a time: temporaries then stay in the processor's cache


@dataclass(frozen=True)
class Allowance:
    """What one entry of `rooms` may keep, where a scene's others want room on the GPU too."""

    cells: int = 64 * 64  # of an atlas
    side: int = MAX_SIZE


UNSHARED = Allowance()


@dataclass(frozen=True)
class Cell:
    """The pixels that lie wholly inside a cell, whose own edges may fall between pixels."""

    pixels: np.ndarray  # (H, W, 4) float32, linear
    edges: tuple[float, float, float, float]  # left, top, right and bottom, in those pixels

    def sample(self, a: np.ndarray, b: np.ndarray) -> np.ndarray:
        """Bilinear float16 samples at (a, b), which broadcast to a picture's shape."""
        left, top, right, bottom = self.edges
        height, width = self.pixels.shape[:2]
        west, east, across = _neighbours(left + a * (right - left), width)
        north, south, down = _neighbours(top + b * (bottom - top), height)
        parts = np.broadcast_arrays(west, east, across, north * width, south * width, down)
        result = np.empty((*parts[0].shape, 4), np.float16)
        step = max(1, _STRIP // result.shape[1])
        for start in range(0, len(result), step):
            result[start : start + step] = self._blend(*(p[start : start + step] for p in parts))
        return result

    def _blend(self, *parts: np.ndarray) -> np.ndarray:
        west, east, across, north, south, down = parts
        flat = self.pixels.reshape(-1, 4)
        across = np.repeat(across[..., None], 4, axis=-1)  # numpy is slow to broadcast over 4
        upper, lower = (
            mix(flat.take(row + west, axis=0), flat.take(row + east, axis=0), across)
            for row in (north, south)
        )
        return mix(upper, lower, np.repeat(down[..., None], 4, axis=-1))

    def square(self, size: int) -> np.ndarray:
        """The whole cell as (size, size, 4) float16."""
        if self.edges == (0, 0, *self.pixels.shape[1::-1]):
            return resized(self.pixels, (size, size)).astype(np.float16)
        return self.sample(*centres(size))


def _neighbours(position: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The pixels on either side of each position, and the weight of the second."""
    position = np.clip(position - 0.5, 0, count - 1)
    first = position.astype(np.intp)
    return first, np.minimum(first + 1, count - 1), (position - first).astype(np.float32)


@dataclass(frozen=True)
class Sheet:
    """A picture that is divided evenly into cells."""

    name: str  # of the file, for messages
    picture: Picture
    grid: Grid = (1, 1)
    gain: float = 1.0

    def __post_init__(self) -> None:
        if self.grid != (1, 1) and min(self.cell_size) < 2:
            width, height = self.picture.size
            raise InputError(
                f"{self.name}: {width} x {height} pixels are too few for {self.grid[0]} x "
                f"{self.grid[1]} cells; check the grid and the format"
            )

    @property
    def cell_size(self) -> tuple[float, float]:
        width, height = self.picture.size
        return width / self.grid[0], height / self.grid[1]

    @property
    def aspect(self) -> float:
        return self.cell_size[0] / self.cell_size[1]

    def places(self) -> list[Place]:
        """Every cell, in reading order."""
        return [(column, row) for row in range(self.grid[1]) for column in range(self.grid[0])]

    def glimpse(self, place: Place) -> np.ndarray:
        """Up to 255 x 255 of a cell's pixels, evenly spread, away from its edges."""
        rows, columns = (
            slice(span.start + length // 32, span.stop - length // 32, max(1, length // 128))
            for span in self._spans(place)
            for length in [span.stop - span.start]
        )
        return self.picture.linear(rows, columns)

    def centre_alpha(self, place: Place) -> float:
        row, column = ((span.start + span.stop) // 2 for span in self._spans(place))
        return float(self.picture.linear(slice(row, row + 1), slice(column, column + 1))[0, 0, 3])

    def cut(self, place: Place, detail: float, *, coverage: bool = False) -> Cell:
        """A cell, shrunk by whole factors to at most twice `detail` pixels each way.

        It is opaque, unless alpha is `coverage`: then its colour is premultiplied.
        """
        rows, columns = self._spans(place)
        width, height = self.cell_size
        across, down = (math.ceil(side / (2 * detail)) for side in (width, height))
        multiply = coverage and not self.picture.is_multiplied(self.glimpse(place))
        step = down * max(1, int(_STRIP / (width * down)))
        strips = []
        for start in range(rows.start, rows.stop, step):
            strip = self.picture.linear(slice(start, min(start + step, rows.stop)), columns)
            if self.picture.hdr:
                strip[..., :3] = np.minimum(strip[..., :3] * self.gain, BRIGHTEST)
            if multiply:
                strip[..., :3] *= strip[..., 3:]
            if not coverage:
                strip[..., 3] = 1
            strips.append(_averaged(_averaged(strip, down, axis=0), across, axis=1))
        left = (place[0] * width - columns.start) / across
        top = (place[1] * height - rows.start) / down
        return Cell(np.concatenate(strips), (left, top, left + width / across, top + height / down))

    def square(self, place: Place, size: int, *, coverage: bool = False) -> np.ndarray:
        return self.cut(place, size, coverage=coverage).square(size)

    def _spans(self, place: Place) -> tuple[slice, slice]:
        """The rows and the columns of pixels that no other cell shares."""
        columns, rows = (
            slice(-(-index * pixels // cells), (index + 1) * pixels // cells)
            for index, pixels, cells in zip(place, self.picture.size, self.grid, strict=True)
        )
        return rows, columns


def _averaged(pixels: np.ndarray, factor: int, axis: int) -> np.ndarray:
    """The mean of each `factor` rows or columns."""
    if factor == 1:
        return pixels
    lines = pixels.swapaxes(0, axis)
    total, counts = np.zeros_like(lines[::factor]), np.zeros_like(lines[::factor, :1, :1])
    for step in range(factor):
        part = lines[step::factor]  # the last group may be short
        total[: len(part)] += part
        counts[: len(part)] += 1
    return (total / counts).swapaxes(0, axis)


def centres(size: int) -> tuple[np.ndarray, np.ndarray]:
    """(a, b) at the pixels of a square picture, as a row and a column that broadcast."""
    steps = (np.arange(size, dtype=np.float32) + 0.5) / size
    return steps[None, :], steps[:, None]


def spread(places: list[Place], most: int, name: str) -> list[Place]:
    """At most so many of an atlas's cells, evenly through it."""
    if len(places) <= most:
        return places
    log.warning(
        "%s: a GPU has room for %d of its %d cells; those are used", name, most, len(places)
    )
    return [places[index * len(places) // most] for index in range(most)]


def size_for(detail: float, limit: int = MAX_SIZE) -> int:
    """The side of a square picture that holds this many pixels across, within the limit."""
    return min(math.ceil(detail), limit, MAX_SIZE)


def size_limit(pictures: int, megabytes: int) -> int:
    """The largest side at which so many half-float RGBA pictures fit in so much memory."""
    return math.isqrt(megabytes * 2**20 // (pictures * 8))


def wall_points(size: int) -> list[tuple[np.ndarray, np.ndarray, np.ndarray]]:
    """(x, y, z) at the pixels of each wall's picture, in the order of WALLS."""
    a, b = centres(size)
    zero, one = np.zeros((1, 1), np.float32), np.ones((1, 1), np.float32)
    return [(a, one, 1 - b), (zero, a, 1 - b), (one, 1 - a, 1 - b), (a, 1 - b, zero), (a, b, one)]
