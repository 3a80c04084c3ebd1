"""Which squares of a grid a line comes near, and which an area covers."""

from dataclasses import dataclass

import numpy as np

from viewer.arrays import ceil, ranges


@dataclass(frozen=True)
class Grid:
    low: complex
    step: float  # metres
    columns: int
    rows: int

    def __len__(self) -> int:
        return self.columns * self.rows

    def middles(self, squares: np.ndarray) -> np.ndarray:
        row, column = np.divmod(squares, self.columns)
        return self.low + (column + 0.5 + 1j * (row + 0.5)) * self.step

    def square_of(self, points: np.ndarray) -> np.ndarray:
        """The nearest, for a point off the grid."""
        at = (points - self.low) / self.step
        column, row = at.real.clip(0, self.columns - 1), at.imag.clip(0, self.rows - 1)
        return row.astype(int) * self.columns + column.astype(int)

    def near(
        self, start: np.ndarray, end: np.ndarray, reach: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """Pairs of a segment and a square whose middle is within `reach` of it along both axes."""
        start, run, reach = self._local(start), (end - start) / self.step, reach / self.step
        ends = (np.minimum(0, run.imag) - reach, np.maximum(0, run.imag) + reach)
        own, y = ranges(*(ceil(start.imag + each).clip(0, self.rows) for each in ends))
        rise, reach = np.where(abs(run.imag) < 1e-9, 1e-9, run.imag)[own], reach[own]
        one, other = (
            start.real[own] + ((y - start.imag[own] + side) / rise).clip(0, 1) * run.real[own]
            for side in (-reach, reach)
        )
        ends = (np.minimum(one, other) - reach, np.maximum(one, other) + reach)
        row, x = ranges(*(ceil(each).clip(0, self.columns) for each in ends))
        return own[row], y[row] * self.columns + x

    def spans(
        self, start: np.ndarray, end: np.ndarray, owner: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The runs of squares whose middles are inside closed outlines: owner, first and end."""
        start, end = self._local(start), self._local(end)
        ends = (np.minimum(start.imag, end.imag), np.maximum(start.imag, end.imag))
        own, y = ranges(*(ceil(each).clip(0, self.rows) for each in ends))
        start, run = start[own], (end - start)[own]
        x = ceil(start.real + (y - start.imag) / run.imag * run.real).clip(0, self.columns)
        crossings = np.sort(owner[own] << 32 | (y * self.columns + x))
        first, last = crossings[::2], crossings[1::2]
        return first >> 32, first & 0xFFFFFFFF, last & 0xFFFFFFFF

    def inside(
        self, start: np.ndarray, end: np.ndarray, owner: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """Pairs of an owner and a square whose middle is inside its outline."""
        owner, first, last = self.spans(start, end, owner)
        span, square = ranges(first, last)
        return owner[span], square

    def _local(self, points: np.ndarray) -> np.ndarray:
        """With the middles of squares at whole numbers."""
        return (points - self.low) / self.step - (0.5 + 0.5j)


def grid_over(box: np.ndarray, step: float) -> Grid:
    """`box` is (2, 2): a low and a high corner."""
    columns, rows = np.maximum(ceil((box[1] - box[0]) / step), 1).tolist()
    return Grid(complex(*box[0]), step, columns, rows)
