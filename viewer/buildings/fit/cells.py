"""The room behind each column and storey: its depth, and the corners that it shares."""

from dataclasses import dataclass

import numpy as np

from viewer.buildings.arrays import (
    coarse,
    components,
    group_best,
    group_max,
    group_min,
    label_count,
    ranges,
    starts,
)
from viewer.buildings.fit.cuts import Layout, Spans
from viewer.buildings.fit.walls import Columns, Walls
from viewer.buildings.measures import MAX_DEPTH
from viewer.buildings.plane import xy
from viewer.buildings.shell import CELL
from viewer.buildings.skin import Barriers, clearance, facing_pairs

# In room widths.
MIN_DEPTH = 0.3
AMPLE_DEPTH = 0.7
# A room keeps inside its building to within the first margin. Where a surveyed wall is a little
# askew or has a jog, that would leave it shallow: then it may use the second, up to this depth.
STRICT_MARGIN, LENIENT_MARGIN = 0.004, 0.075
LENIENT_DEPTH = 1.25
MIN_CHORD = 0.8  # over the arc: a front that bends more is no room's
PAIRS_AT_ONCE = 500_000


@dataclass(frozen=True)
class Grid:
    """Slots for cells, column by column: one per storey, or one where all storeys are alike."""

    layers: np.ndarray  # of each column
    first: np.ndarray
    column: np.ndarray  # of each slot
    storey: np.ndarray

    def least(self, spans: Spans, values: np.ndarray, storeys: np.ndarray) -> np.ndarray:
        """The least value that covers each slot. `storeys` is each column's count."""
        whole = (spans.low == 0) & (spans.high == storeys[spans.column])
        by_column = group_min(spans.column[whole], values[whole], len(self.layers))
        part = np.flatnonzero(~whole & (values < by_column[spans.column]))
        span, storey = ranges(spans.low[part], spans.high[part])
        least = by_column[self.column]
        np.minimum.at(least, self.first[spans.column[part]][span] + storey, values[part][span])
        return least


def make_cells(
    layout: Layout, columns: Columns, cuts: Spans, skin: Barriers, room_width: float
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The cells, wall by wall, and for each wall its rows of cells and its storeys with rooms."""
    walls = layout.walls
    cuts = cuts[cuts.low < cuts.high]
    spans, strict, lenient = _clearances(walls, columns, skin, room_width)
    limits, blank = Spans.join(spans, cuts), np.zeros(len(cuts))
    storeys = layout.storeys.count[columns.wall]
    grid = _grid(walls.building[columns.wall], limits, storeys)

    setback = (columns.lean * layout.storeys.height[columns.wall])[grid.column] * grid.storey
    flat = (columns.width > MIN_CHORD * walls.room_width[columns.wall])[grid.column]
    strict, lenient = (grid.least(limits, np.append(d, blank), storeys) for d in (strict, lenient))
    lenient = np.where(flat & (lenient > 0), lenient - setback, 0)
    strict = np.minimum(strict - setback, lenient)
    depth = np.where(
        strict >= AMPLE_DEPTH * room_width,
        np.minimum(strict, MAX_DEPTH * walls.room_width[columns.wall][grid.column]),
        np.minimum(lenient, LENIENT_DEPTH * room_width),
    )
    depth[depth < MIN_DEPTH * room_width] = 0
    front, turn, sides = _share_corners(walls, columns, grid, depth, lenient)

    first_wall = np.searchsorted(walls.building, walls.building)
    room = (front - walls.first_column[first_wall][columns.wall[front]]) * storeys[front]
    values = {"depth": depth.astype(np.float32), "room": room, "turn": turn, "open": sides}
    return _pack(layout, columns, grid, values)


def _clearances(
    walls: Walls, columns: Columns, skin: Barriers, room_width: float
) -> tuple[Spans, np.ndarray, np.ndarray]:
    inward = 1j * columns.right * MAX_DEPTH * walls.room_width[columns.wall]
    end = columns.start + columns.right * columns.width
    points = np.column_stack([columns.start, end, columns.start + inward, end + inward])
    low, high = (
        pick(pick_row(points.real, 1), walls.first_column)
        + 1j * pick(pick_row(points.imag, 1), walls.first_column)
        for pick, pick_row in ((np.minimum.reduceat, np.min), (np.maximum.reduceat, np.max))
    )
    wall, barrier = facing_pairs(skin, walls.building, np.column_stack([low, high]))
    batches = int(walls.columns[wall].sum()) // PAIRS_AT_ONCE + 1
    first, found = walls.first_column, []
    for batch in np.array_split(np.arange(len(wall)), batches):
        own = wall[batch]
        pair, column = ranges(first[own], first[own] + walls.columns[own])
        near = barrier[batch][pair]
        start, turn = columns.start[column], columns.right[column].conj()
        p, q = (skin.start[near] - start) * turn, (skin.end[near] - start) * turn
        width = columns.width[column]
        ahead = (q.real < p.real) & (p.real > 0) & (q.real < width)
        p, q, width, column, near = (values[ahead] for values in (p, q, width, column, near))
        strict, lenient = (
            clearance(p, q, margin * room_width, width - margin * room_width)
            for margin in (STRICT_MARGIN, LENIENT_MARGIN)
        )
        rows = (column, skin.low[near], skin.high[near], strict, lenient)
        found.append([values[np.isfinite(strict)] for values in rows])
    column, low, high, strict, lenient = map(np.concatenate, zip(*found, strict=True))
    return Spans(column, low, high), strict, lenient


def _grid(building: np.ndarray, limits: Spans, storeys: np.ndarray) -> Grid:
    partial = (limits.low > 0) | (limits.high < storeys[limits.column])
    varies = np.zeros(label_count(building), bool)
    varies[building[limits.column[partial]]] = True
    layers = np.where(varies[building], storeys, np.minimum(storeys, 1))
    return Grid(layers, starts(layers), *ranges(0, layers))


def _corner_slots(
    walls: Walls, columns: Columns, grid: Grid, free: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The slots on the left and right of each corner that has space for one room."""
    wall = np.flatnonzero(walls.corner >= 0)
    before = walls.first_column[wall] + walls.columns[wall] - 1
    after = walls.first_column[walls.corner[wall]]
    corner, storey = ranges(0, grid.layers[before])
    before, after = before[corner], after[corner]
    left, right = grid.first[before] + storey, grid.first[after] + storey
    slack = 1 - LENIENT_MARGIN
    fits = (free[left] > slack * columns.width[after]) & (
        free[right] > slack * columns.width[before]
    )
    left, right = left[fits], right[fits]

    # A wall of one room can share it at both ends only if both give it the same depth.
    arriving = np.full(len(free), -1)
    arriving[right] = np.arange(len(right))
    second = np.flatnonzero(arriving[left] >= 0)
    first = arriving[left[second]]
    one, other = grid.column[left[first]], grid.column[right[second]]
    unequal = np.abs(columns.width[one] / columns.width[other] - 1) > LENIENT_MARGIN / 2
    length = coarse(walls.length, 0.02)[columns.wall]
    kept = np.ones(len(left), bool)
    kept[np.where(length[one] >= length[other], second, first)[unequal]] = False
    return left[kept], right[kept]


def _share_corners(
    walls: Walls, columns: Columns, grid: Grid, depth: np.ndarray, free: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each slot's front column, turn and open sides. Gives corner rooms their exact `depth`."""
    left, right = _corner_slots(walls, columns, grid, np.where(depth > 0, free, 0))
    depth[left], depth[right] = columns.width[grid.column[right]], columns.width[grid.column[left]]
    shared = np.zeros(len(depth), bool)
    shared[left] = shared[right] = True
    slots, place = np.flatnonzero(shared), np.cumsum(shared) - 1
    room = components(len(slots), place[left], place[right])
    column = grid.column[slots]
    scores = coarse(walls.length, 0.02), np.abs(walls.heading.real) > 0.7
    wall = columns.wall[column]
    leader = column[group_best(room, label_count(room), *(score[wall] for score in scores))][room]
    angle = np.angle(columns.right[column] * columns.right[leader].conj())
    side = np.rint(angle / (np.pi / 2)).astype(np.int64) % 4
    outer = np.zeros(label_count(room), np.int64)
    np.bitwise_or.at(outer, room, 1 << side)

    front = grid.column.copy()
    turn, sides = np.zeros(len(depth), np.uint8), np.zeros(len(depth), np.uint8)
    front[slots], turn[slots] = leader, side
    sides[slots] = (outer[room] >> side | outer[room] << (4 - side)) & 0b1110
    return front, turn, sides


def _pack(
    layout: Layout, columns: Columns, grid: Grid, values: dict[str, np.ndarray]
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Keep one row of cells for a wall whose storeys are alike, up to its last with a room."""
    walls, wall = layout.walls, columns.wall[grid.column]
    used = group_max(wall, np.where(values["depth"] > 0, grid.storey + 1, 0), len(walls))
    used = np.maximum(used, 0).astype(np.int64)
    ground = grid.first[grid.column]
    differs = np.any([value != value[ground] for value in values.values()], axis=0)
    varies = np.zeros(len(walls), bool)
    varies[wall[differs & (grid.storey < used[wall])]] = True
    rows = np.where(varies, used, np.minimum(used, 1))
    layered = grid.layers[walls.first_column] > 1
    storeys = np.where(layered, used, rows * layout.storeys.count)

    owner, index = ranges(0, rows * walls.columns)
    storey, column = np.divmod(index, walls.columns[owner])
    column += walls.first_column[owner]
    cells = np.zeros(len(column), CELL)
    cells["start"], cells["right"] = xy(columns.start[column]), xy(columns.right[column])
    cells["width"] = columns.width[column]
    for name, value in values.items():
        cells[name] = value[grid.first[column] + storey]
    return cells, rows, storeys
