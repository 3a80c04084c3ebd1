"""Rectangles in plan, at any angle, as queries of a BoxTree."""

import numpy as np

_SLACK = 1e-6  # metres, so that rounding loses nothing that only touches


class Strips:
    """Each lies round a row of plan points, with its sides along `direction` and across it."""

    def __init__(self, points: np.ndarray, direction: np.ndarray) -> None:
        seen = np.ascontiguousarray(points.T)  # numpy is slow to reduce many short rows
        seen = (seen - seen[0]) * direction.conj()
        low, high = (pick(seen.real, 0) + 1j * pick(seen.imag, 0) for pick in (np.min, np.max))
        middle, half = points[:, 0] + (low + high) / 2 * direction, (high - low) / 2
        parts = middle, direction, half + _SLACK * (1 + 1j)
        self._rows = np.array([each for part in parts for each in (part.real, part.imag)])
        length, depth, (c, s) = *self._rows[4:], np.abs(self._rows[2:4])
        reach = np.array([c * length + s * depth, s * length + c * depth])
        self._boxes = np.vstack([self._rows[:2] - reach, self._rows[:2] + reach])

    def meet(self, strip: np.ndarray, low: np.ndarray, high: np.ndarray) -> np.ndarray:
        """Whether each overlaps a box's first two axes: no side of either separates them."""
        left, bottom, right, top = self._boxes.take(strip, axis=1)
        met = (low[0] <= right) & (left <= high[0]) & (low[1] <= top) & (bottom <= high[1])
        # High in a tree most boxes hold a strip's whole width or height, and so must overlap it.
        holds = (low[0] <= left) & (right <= high[0]) | (low[1] <= bottom) & (top <= high[1])
        rows = np.flatnonzero(met & ~holds)
        met[rows] = self._reach(strip[rows], low[:2].take(rows, 1), high[:2].take(rows, 1))
        return met

    def _reach(self, strip: np.ndarray, low: np.ndarray, high: np.ndarray) -> np.ndarray:
        """Whether none of the strips' own sides separates them from boxes."""
        x, y, cos, sin, length, depth = self._rows.take(strip, axis=1)
        half_x, half_y = (high - low) / 2
        dx, dy, c, s = low[0] + half_x - x, low[1] + half_y - y, np.abs(cos), np.abs(sin)
        along = np.abs(dx * cos + dy * sin) <= length + c * half_x + s * half_y
        return along & (np.abs(dy * cos - dx * sin) <= depth + s * half_x + c * half_y)
