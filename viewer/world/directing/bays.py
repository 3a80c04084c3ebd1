"""Some buildings' cells, with a row for each storey that may differ from the one below."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from viewer.buildings.arrays import Rows, group_max, ranges, starts
from viewer.world.site import Site, Walls


@dataclass(frozen=True)
class Lines(Rows):
    """The rows of cells, wall by wall. A wall's last row stands for all the storeys above it."""

    wall: np.ndarray
    row: np.ndarray
    storey: np.ndarray  # the lowest that it stands for
    real: np.ndarray  # false under a pane
    first: np.ndarray  # of its cells


@dataclass(frozen=True, eq=False)
class Bays:
    walls: Walls
    first_wall: int  # among the site's
    lines: Lines
    line: np.ndarray  # this and the rest: of each cell
    wall: np.ndarray
    column: np.ndarray
    cells: np.ndarray

    def __len__(self) -> int:
        return len(self.cells)

    @cached_property
    def storey(self) -> np.ndarray:
        return self.lines.storey[self.line]

    @cached_property
    def roomy(self) -> np.ndarray:
        return (self.cells["depth"] > 0) & self.lines.real[self.line]

    @cached_property
    def at_street(self) -> np.ndarray:
        return (self.lines.storey + self.walls.level[self.lines.wall] == 0)[self.line]

    @cached_property
    def room(self) -> np.ndarray:
        """The first cell that shows the same room: around a corner, or through another pane."""
        room = np.arange(len(self))
        shared = np.flatnonzero(
            self.roomy & ((self.cells["open"] > 0) | self.walls.pane[self.wall])
        )
        number = self.cells["room"][shared] + self.storey[shared]
        key = self.walls.building[self.wall[shared]].astype(np.int64) << 32 | number
        _, first, which = np.unique(key, return_index=True, return_inverse=True)
        room[shared] = shared[first][which]
        return room


def expand(site: Site, walls: slice, rows: np.ndarray) -> Bays:
    """`rows` is for each of those walls."""
    own = site.walls[walls]
    wall, row = ranges(0, rows)
    real = (row >= own.lowest[wall]) | (row == rows[wall] - 1)
    lines = Lines(wall, row, np.maximum(row, own.lowest[wall]), real, starts(own.columns[wall]))
    line, column = ranges(0, own.columns[wall])
    source = own.first_cell[wall] + np.minimum(row, own.rows[wall] - 1) * own.columns[wall]
    cells = site.cells.take(source[line] + column)
    return Bays(own, walls.start, lines, line, wall[line], column, cells)


def compress(bays: Bays, cells: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Without the rows that only repeat the one below. Also each wall's last row."""
    lines, words = bays.lines, cells.view(np.uint64).reshape(len(cells), -1)
    upper = np.flatnonzero(lines.row[bays.line] > 0)
    below = upper - bays.walls.columns[bays.wall[upper]]
    differs = np.zeros(len(upper), bool)
    for word in words.T:
        differs |= word[upper] != word[below]
    changed = bays.line[upper[differs]]
    last = group_max(lines.wall[changed], lines.row[changed], len(bays.walls)).clip(0).astype(int)
    return cells[(lines.row <= last[lines.wall])[bays.line]], last
