"""Whether two pictures are the same, give or take what drivers do differently.

A mean error cannot tell: it ranks one level everywhere above a small broken patch. So pixels that
are clearly off are counted. Drivers scatter those along edges, while a fault gathers them, so they
are also counted in every small square.
"""

from dataclasses import dataclass

import numpy as np

PATCH = 12
"""No square of this side may have more than half of its pixels differ."""


@dataclass(frozen=True)
class Difference:
    differing: np.ndarray  # (H, W) bool: a channel is off by more than the tolerance
    largest: int  # levels
    patch: tuple[int, int]  # left and top of the square in which most pixels differ
    in_patch: int  # how many differ there
    faults: tuple[str, ...]  # why the pictures are not the same; empty if they are


def compare(
    expected: np.ndarray, actual: np.ndarray, *, tolerance: int, outliers: int
) -> Difference:
    """Judge two (H, W, 3) uint8 pictures. The limits are those of a scene's `[snapshot]`."""
    levels = (np.maximum(expected, actual) - np.minimum(expected, actual)).max(axis=-1)
    differing = levels > tolerance
    count, largest = int(differing.sum()), int(levels.max())
    height, width = (min(PATCH, side) for side in differing.shape)
    squares = _running_sums(_running_sums(differing, height).T, width).T
    top, left = divmod(int(squares.argmax()), squares.shape[1])
    in_patch = int(squares[top, left])
    faults = []
    if count > outliers:
        faults.append(
            f"{count} pixels differ by more than {tolerance} levels (up to {largest}), "
            f"and {outliers} may"
        )
    if in_patch > height * width / 2:
        faults.append(f"{in_patch} pixels differ in the {width}x{height} patch at ({left}, {top})")
    return Difference(differing, largest, (left, top), in_patch, tuple(faults))


def _running_sums(values: np.ndarray, length: int) -> np.ndarray:
    """The sum of each run of so many rows."""
    totals = np.pad(values.cumsum(axis=0, dtype=np.int32), ((1, 0), (0, 0)))
    return totals[length:] - totals[:-length]


def flip_map(expected: np.ndarray, actual: np.ndarray) -> np.ndarray:
    """How visible the difference is at each pixel, as a picture: black for not at all.

    Andersson et al., "FLIP: A Difference Evaluator for Alternating Images", 2020.
    """
    import flip_evaluator

    pair = [np.ascontiguousarray(picture / np.float32(255)) for picture in (expected, actual)]
    colours, _, _ = flip_evaluator.evaluate(*pair, "LDR", computeMeanError=False)
    return np.round(colours * 255).astype(np.uint8)
