"""Some buildings' cells, with a row for each storey that may differ from the one below.

Cells are moved with `take`, `put` and `compress`. Indexing copies records field by field, which
takes twenty times as long.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from viewer.arrays import Rows, group_max, label_keys, ranges, starts
from viewer.buildings.plane import plan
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
    def wall_lines(self) -> np.ndarray:
        """Where each wall's lines begin, and where the last one's end."""
        return np.searchsorted(self.lines.wall, np.arange(len(self.walls) + 1))

    @cached_property
    def bends(self) -> np.ndarray:
        """Whether a cell is turned from the one before it."""
        x, y = self.cells["right"].T
        return np.append(True, (abs(np.diff(x)) >= 1e-3) | (abs(np.diff(y)) >= 1e-3))

    @cached_property
    def flat_walls(self) -> np.ndarray:
        """Of each wall, whether all its cells face one way."""
        x, y = self.cells["right"].T
        turned = 1 + np.flatnonzero((np.diff(x) != 0) | (np.diff(y) != 0))
        wall = self.wall[turned]
        return np.bincount(wall[wall == self.wall[turned - 1]], minlength=len(self.walls)) == 0

    def outward(self, cells: np.ndarray) -> np.ndarray:
        """The way that they face in the scene's plan, as complex numbers."""
        turn = np.exp(1j * self.walls.turn[self.wall[cells]])
        return -1j * plan(self.cells["right"][cells]) * turn

    @cached_property
    def wall_bearings(self) -> np.ndarray:
        """Of each wall's first cell. It means nothing for a wall that has none."""
        first = np.append(self.lines.first, len(self))[self.wall_lines[:-1]]
        return bearing(self.outward(first.clip(0, len(self) - 1)))

    def originals(self) -> np.ndarray:
        """For each cell, the lowest in its column that it repeats if no rule says otherwise."""
        walls, lines = self.walls, self.lines
        building = walls.building - walls.building[0]
        differing = np.where(walls.pane, np.inf, np.maximum(walls.rows, 2))  # the street differs
        last = group_max(building, differing, building[-1] + 1)[building] - 1
        above = (lines.row - last[lines.wall]).clip(0).astype(int)
        return np.arange(len(self)) - (above * walls.columns[lines.wall])[self.line]

    @cached_property
    def room(self) -> np.ndarray:
        """The first cell that shows the same room: around a corner, or through another pane."""
        room = np.arange(len(self))
        shared = np.flatnonzero(
            self.roomy & ((self.cells["open"] > 0) | self.walls.pane[self.wall])
        )
        number = self.cells["room"][shared] + self.storey[shared]
        key = self.walls.building[self.wall[shared]].astype(np.int64) << 32 | number
        first, which = label_keys(key)
        room[shared] = shared[first][which]
        return room


def bearing(outward: np.ndarray) -> np.ndarray:
    """Degrees clockwise from +Y."""
    return 90 - np.degrees(np.angle(outward))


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
    unlike = words.take(upper, axis=0) != words.take(below, axis=0)
    differs = unlike.view(f"u{words.shape[1]}").ravel() > 0
    changed = bays.line[upper[differs]]
    last = group_max(lines.wall[changed], lines.row[changed], len(bays.walls)).clip(0).astype(int)
    return cells.compress((lines.row <= last[lines.wall])[bays.line]), last
