"""The room behind each column and storey: its depth, and the corners that it shares."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from viewer.arrays import (
    coarse,
    components,
    gather,
    group_best,
    group_max,
    group_min,
    label_count,
    ranges,
    starts,
)
from viewer.buildings.boxtree import AT_ONCE
from viewer.buildings.fit.cuts import Layout, Spans
from viewer.buildings.fit.walls import Columns, Walls
from viewer.buildings.measures import MAX_DEPTH
from viewer.buildings.plane import xy
from viewer.buildings.shell import CELL
from viewer.buildings.skin import Barriers, barrier_search, clearance
from viewer.buildings.strips import Strips

# In room widths.
MIN_DEPTH = 0.3
AMPLE_DEPTH = 0.7
# A room keeps inside its building to within the first margin. Where a surveyed wall is a little
# askew or has a jog, that would leave it shallow: then it may use the second, up to this depth.
STRICT_MARGIN, LENIENT_MARGIN = 0.004, 0.075
LENIENT_DEPTH = 1.25
MIN_CHORD = 0.8  # over the arc: a front that bends more is no room's
COLUMNS_AT_ONCE = 8  # that look for barriers together


@dataclass(frozen=True)
class Grid:
    """Slots for cells, column by column: one for each storey between the wall's edges, or one in
    all where a building's storeys are alike.
    """

    layered: np.ndarray  # of each column
    lowest: np.ndarray
    storeys: np.ndarray
    layers: np.ndarray
    first: np.ndarray
    column: np.ndarray  # of each slot
    storey: np.ndarray

    def slot(self, column: np.ndarray, storey: np.ndarray) -> np.ndarray:
        return self.first[column] + storey - self.lowest[column]

    def least(self, spans: Spans, values: np.ndarray) -> np.ndarray:
        """The least value that covers each slot."""
        lowest, storeys = self.lowest[spans.column], self.storeys[spans.column]
        low, high = np.maximum(spans.low, lowest), np.minimum(spans.high, lowest + storeys)
        whole = high - low == storeys
        by_column = group_min(spans.column[whole], values[whole], len(self.layers))
        least = by_column[self.column]
        parts = np.flatnonzero(~whole & (values < by_column[spans.column]))
        for part in np.array_split(parts, len(parts) // AT_ONCE + 1):
            span, storey = ranges(low[part], high[part])
            np.minimum.at(least, self.slot(spans.column[part][span], storey), values[part][span])
        return least


def make_cells(
    layout: Layout, columns: Columns, cuts: Spans, skin: Barriers, room_width: float
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The cells, wall by wall, and for each wall its rows of cells and its storeys with rooms."""
    walls = layout.walls
    cuts = cuts[cuts.low < cuts.high]
    spans, strict, lenient = _clearances(layout, columns, cuts, skin, room_width)
    limits, blank = Spans.join(spans, cuts), np.zeros(len(cuts))
    grid = _grid(layout, columns, limits)

    setback = (columns.lean * layout.storeys.height[columns.wall])[grid.column] * grid.storey
    flat = (columns.width > MIN_CHORD * walls.room_width[columns.wall])[grid.column]
    strict, lenient = (grid.least(limits, np.append(d, blank)) for d in (strict, lenient))
    lenient = np.where(flat & (lenient > 0), lenient - setback, 0)
    strict = np.minimum(strict - setback, lenient)
    depth = np.where(
        strict >= AMPLE_DEPTH * room_width,
        np.minimum(strict, MAX_DEPTH * walls.room_width[columns.wall][grid.column]),
        np.minimum(lenient, LENIENT_DEPTH * room_width),
    )
    depth[depth < MIN_DEPTH * room_width] = 0
    front, turn, sides = _share_corners(walls, columns, grid, depth, lenient)

    first_column = walls.first_column[np.searchsorted(walls.building, walls.building)]
    room = np.arange(len(columns)) - first_column[columns.wall]
    room *= layout.storeys.count[columns.wall]
    values = {"depth": depth.astype(np.float32), "room": room[front], "turn": turn, "open": sides}
    return _pack(layout, _blank_cells(columns, room), columns.wall, grid, values)


def _facing(
    layout: Layout, columns: Columns, cuts: Spans, skin: Barriers
) -> Iterator[tuple[np.ndarray, ...]]:
    """In batches: a run of columns, by its first and its end, and a barrier behind it."""
    walls, (low, high) = layout.walls, layout.between_edges
    wall, run = ranges(0, np.where(low < high, -(-walls.columns // COLUMNS_AT_ONCE), 0))
    first = walls.first_column[wall] + run * COLUMNS_AT_ONCE
    end = np.minimum(first + COLUMNS_AT_ONCE, (walls.first_column + walls.columns)[wall])
    members = np.minimum(first[:, None] + np.arange(COLUMNS_AT_ONCE), end[:, None] - 1)
    showing = ~np.isin(members, layout.buried(cuts)).all(axis=1)
    wall, first, end, members = (each[showing] for each in (wall, first, end, members))

    setback = np.maximum(columns.lean, 0) * (high * layout.storeys.height)[columns.wall]
    inward = 1j * columns.right * (MAX_DEPTH * walls.room_width[columns.wall] + setback)
    front = np.column_stack([columns.start, columns.start + columns.right * columns.width])
    corners = np.hstack([front, front + inward[:, None]])[members].reshape(-1, 4 * COLUMNS_AT_ONCE)
    strips = Strips(corners, columns.right[first])
    tree, meets = barrier_search(skin, strips, walls.building[wall], low[wall] + 1, high[wall] - 1)
    for run, barrier in tree.rationed((end - first) * (high - low)[wall], meets):
        yield first[run], end[run], barrier


def _clearances(
    layout: Layout, columns: Columns, cuts: Spans, skin: Barriers, room_width: float
) -> tuple[Spans, np.ndarray, np.ndarray]:
    found = []
    for first, end, barrier in _facing(layout, columns, cuts, skin):
        pair, column = ranges(first, end)
        near = barrier[pair]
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
        found.append(tuple(values[np.isfinite(strict)] for values in rows))
    column, low, high, strict, lenient = gather(found, int, int, int, float, float)
    return Spans(column, low, high), strict, lenient


def _grid(layout: Layout, columns: Columns, limits: Spans) -> Grid:
    building, count = layout.walls.building[columns.wall], layout.storeys.count[columns.wall]
    low, high = (edge[columns.wall] for edge in layout.between_edges)
    partial = (limits.low > 0) | (limits.high < count[limits.column])
    varies = np.zeros(label_count(building), bool)
    varies[building[limits.column[partial]]] = True
    varies[building[(low > 0) & (low < count) | (high > 0) & (high < count)]] = True
    layered, storeys = varies[building], layout.own_storeys[columns.wall]
    layers = np.where(layered, storeys, np.minimum(storeys, 1))
    return Grid(layered, low, storeys, layers, starts(layers), *ranges(low, low + layers))


def _corner_slots(
    walls: Walls, columns: Columns, grid: Grid, free: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The slots on the left and right of each corner that has space for one room."""
    wall = np.flatnonzero(walls.corner >= 0)
    before = walls.first_column[wall] + walls.columns[wall] - 1
    after = walls.first_column[walls.corner[wall]]
    end = grid.lowest + grid.layers
    corner, storey = ranges(
        np.maximum(grid.lowest[before], grid.lowest[after]), np.minimum(end[before], end[after])
    )
    before, after = before[corner], after[corner]
    left, right = grid.slot(before, storey), grid.slot(after, storey)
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


def _blank_cells(columns: Columns, room: np.ndarray) -> np.ndarray:
    """One for each column."""
    cells = np.zeros(len(columns), CELL)
    cells["start"], cells["right"] = xy(columns.start), xy(columns.right)
    cells["width"], cells["room"] = columns.width, room
    return cells


def _pack(
    layout: Layout,
    blank: np.ndarray,
    column_wall: np.ndarray,
    grid: Grid,
    values: dict[str, np.ndarray],
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Keep one row of cells for a wall whose storeys are alike, up to its last with a room."""
    walls, wall = layout.walls, column_wall[grid.column]
    used = group_max(wall, np.where(values["depth"] > 0, grid.storey + 1, 0), len(walls))
    used = np.maximum(used, 0).astype(np.int64)
    lowest = grid.first[grid.column]
    differs = np.any([value != value[lowest] for value in values.values()], axis=0)
    varies = grid.lowest[walls.first_column] > 0  # the storeys under it are blank
    varies[wall[differs & (grid.storey < used[wall])]] = True
    rows = np.where(varies, used, np.minimum(used, 1))
    storeys = np.where(grid.layered[walls.first_column], used, rows * layout.storeys.count)

    owner, _ = ranges(0, rows)
    first = walls.first_column[owner]
    cells = blank.take(ranges(first, first + walls.columns[owner])[1])
    kept = np.flatnonzero(grid.storey < rows[wall])
    wall, offset = wall[kept], starts(rows * walls.columns) - walls.first_column
    index = offset[wall] + grid.storey[kept] * walls.columns[wall] + grid.column[kept]
    for name, value in values.items():
        cells[name][index] = value[kept]
    return cells, rows, storeys
