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

    def meet(self, strip: np.ndarray, low: np.ndarray, high: np.ndarray) -> np.ndarray:
        """Whether each overlaps a box's first two axes: no side of either separates them."""
        x, y, cos, sin, length, depth = self._rows.take(strip, axis=1)
        half_x, half_y = (high[:2] - low[:2]) / 2
        dx, dy, c, s = low[0] + half_x - x, low[1] + half_y - y, np.abs(cos), np.abs(sin)
        return (
            (np.abs(dx) <= half_x + c * length + s * depth)
            & (np.abs(dy) <= half_y + s * length + c * depth)
            & (np.abs(dx * cos + dy * sin) <= length + c * half_x + s * half_y)
            & (np.abs(dy * cos - dx * sin) <= depth + s * half_x + c * half_y)
        )
