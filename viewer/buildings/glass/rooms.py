"""Rooms behind panes, on the floors that the panes imply. Neighbouring windows share a room."""

from dataclasses import dataclass, replace

import numpy as np
import shapely

from viewer.buildings.arrays import (
    Rows,
    coarse,
    components,
    floor,
    group_best,
    group_max,
    group_min,
    group_sum,
    label_count,
    label_rows,
    ranges,
    starts,
)
from viewer.buildings.glass.floors import floor_levels, sill_under, slab_levels
from viewer.buildings.glass.objects import Objects
from viewer.buildings.glass.rays import Tracer
from viewer.buildings.glass.sides import INSIDE
from viewer.buildings.glass.surface import UP, Patches, Surface
from viewer.buildings.measures import MAX_DEPTH, RoomSize, whole_rooms
from viewer.buildings.plane import envelopes, plan, unit, xy
from viewer.buildings.shell import CELL, Kind
from viewer.buildings.structure import make_faces
from viewer.models.model import rows_by_label

# In rooms.
MULLION = 0.11  # panes this near are one window
LARGE = 1.5  # glass that is larger gets several rooms
ONE_WALL = 0.1  # panes may be this far before or behind one another
MIN_DEPTH = 0.3
STRADDLE = 0.1  # a window that reaches further into another storey is on a landing
KNEE = 0.4  # and so is one whose head is lower

BEND = 0.55  # between the directions of neighbouring facets of bent glass: 32 degrees
PARTITIONS = 4  # so many faces are passed in the search for a building's far side
HAIR = 1e-4  # in storeys: a pane's edge is this far inside its room, whatever the rounding


@dataclass(frozen=True)
class Fronts(Rows):
    """Rectangles in upright planes: from `low` to `high` along `right` from `anchor`."""

    building: np.ndarray
    anchor: np.ndarray
    right: np.ndarray
    low: np.ndarray
    high: np.ndarray
    bottom: np.ndarray
    top: np.ndarray

    @property
    def middle(self) -> np.ndarray:
        return self.anchor + self.right * (self.low + self.high) / 2


@dataclass(frozen=True)
class _Storeys(Rows):
    """Of each pane or room: those that it is on."""

    first: np.ndarray
    count: np.ndarray
    floor: np.ndarray
    ceiling: np.ndarray


@dataclass(frozen=True)
class Rooms:
    faces: np.ndarray  # one for each pane
    cells: np.ndarray
    counts: np.ndarray  # of each object
    window: np.ndarray  # of each pane
    storey: np.ndarray


def fit_windows(surface: Surface, panes: Patches, objects: Objects, room_size: RoomSize) -> Rooms:
    building = objects.label[panes.triangle]
    one, other = _neighbours(panes, building, MULLION * room_size[0])
    window = components(len(panes), one, other)
    storeys = _storeys(
        panes, building, window, objects.base, _slabs(surface, objects), room_size[2]
    )
    height = (storeys.ceiling - storeys.floor) / storeys.count
    # Tall storeys get wider rooms, or their furniture would be squeezed.
    stretch = (
        group_sum(building, height, len(objects.base))[building] / np.bincount(building)[building]
    )
    width = room_size[0] * np.clip(stretch / room_size[2], 1, LARGE)

    level = label_rows(
        building, storeys.first, storeys.count, coarse(storeys.floor, 0.01 * room_size[2])
    )
    same = level[one] == level[other]
    room, row = _share_rooms(panes, building, level, (one[same], other[same]), width)
    leader = group_best(room, label_count(room), panes.area)
    glass, width = _fronts(panes, building, room), width[leader]
    fronts, depth = _widen(surface.tracer, glass, row[leader], width, room_size[2])
    own = storeys[leader]
    fronts = replace(
        fronts,
        bottom=np.minimum(own.floor, glass.bottom) - HAIR * room_size[2],
        top=np.maximum(own.ceiling, glass.top) + HAIR * room_size[2],
    )
    span = fronts.high - fronts.low
    columns = np.where(glass.high - glass.low > LARGE * width, whole_rooms(span / width, 1), 1)
    cells, first_cell, counts = _cells(fronts, columns, own, depth, len(objects.base))
    faces = _faces(panes, fronts[room], columns[room], own[room])
    faces["first_cell"] = first_cell[room]
    return Rooms(faces, cells, counts, window, own.first[room])


def _neighbours(panes: Patches, building: np.ndarray, gap: float) -> tuple[np.ndarray, np.ndarray]:
    """Pairs of panes that are parts of one window, which may curve."""
    ends = np.column_stack([panes.left, panes.right])
    # Sheared, so that the storeys of a wall do not all turn up in each other's searches.
    shear = (0.53 + 0.71j) * np.column_stack([panes.bottom, panes.top])
    boxes = envelopes((ends[:, :, None] + shear[:, None]).reshape(-1, 4), gap / 2)
    one, other = shapely.STRtree(boxes).query(boxes)
    apart = np.maximum(panes.bottom[one] - panes.top[other], panes.bottom[other] - panes.top[one])
    near = (one < other) & (apart < gap) & (building[one] == building[other])
    near &= np.abs(panes.direction[one] - panes.direction[other]) < BEND
    one, other = one[near], other[near]
    lines = shapely.linestrings(xy(ends))
    near = shapely.dwithin(lines[one], lines[other], gap)
    return one[near], other[near]


def _slabs(surface: Surface, objects: Objects) -> dict[int, np.ndarray]:
    """By object: the heights of its ground, and of its large level patches."""
    level = surface.patches[surface.patches.normal[:, 2] > 0.999]
    owner = objects.label[level.triangle]
    large = level.area > 0.2 * group_max(owner, level.area, len(objects.base))[owner]
    heights = level.top[large]
    return {
        number: np.append(objects.base[number], heights[own])
        for number, own in rows_by_label(owner[large])
    }


def _storeys(
    panes: Patches,
    building: np.ndarray,
    window: np.ndarray,
    ground: np.ndarray,
    slabs: dict[int, np.ndarray],
    storey: float,
) -> _Storeys:
    """Of each pane. A window stays on one storey, unless it is too tall for one."""
    count = label_count(window)
    bottom, top = group_min(window, panes.bottom, count), group_max(window, panes.top, count)
    whole = (top - bottom < LARGE * storey)[window]
    bottom = np.where(whole, bottom[window], panes.bottom)
    top = np.where(whole, top[window], panes.top)
    weight = panes.area / (top - bottom)

    first, last = np.zeros((2, len(panes)), int)
    low, high = np.zeros((2, len(panes)))
    for number, own in rows_by_label(building):
        rise, levels = top[own] - bottom[own], np.zeros(0)
        if np.average(rise > LARGE * storey, weights=panes.area[own]) > 0.5:  # sheets show no rows
            levels = slab_levels(slabs.get(number, levels), top[own].max(), storey)
        if not len(levels):
            levels = floor_levels(bottom[own], top[own], weight[own], ground[number], storey)
        inset = np.where(rise > LARGE * storey, np.diff(levels).min() / 2, rise / 2)
        first[own], last[own] = (
            np.clip(np.searchsorted(levels, edge, "right") - 1, 0, len(levels) - 2)
            for edge in (bottom[own] + inset, top[own] - inset + HAIR * storey)
        )
        low[own], high[own] = levels[first[own]], levels[last[own] + 1]

    pitch = (high - low) / (last - first + 1)
    astray = (np.maximum(low - bottom, top - high) > STRADDLE * pitch) | (top < low + KNEE * pitch)
    landing = whole & (first == last) & astray & (first > 0)
    low = np.where(landing, bottom - sill_under(top - bottom, pitch), low)
    return _Storeys(first, last - first + 1, low, np.where(landing, low + pitch, high))


def _share_rooms(
    panes: Patches,
    building: np.ndarray,
    level: np.ndarray,
    joined: tuple[np.ndarray, np.ndarray],
    width: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """Each pane's room, and its row: the windows along one wall of one storey."""
    window = components(len(panes), *joined)
    # A window that is too long for a room, or turns a corner, is divided between its panes.
    whole = _fronts(panes, building, window)[window]
    along = ((plan(panes.centre) - whole.anchor) / whole.right).real
    turn = np.angle(panes.direction / whole.right)
    count = label_count(window)
    sweep = (group_max(window, turn, count) - group_min(window, turn, count))[window]
    arc = np.where(sweep > 1.7, floor(turn / (np.pi / 3) + 0.5), 0)
    large = whole.high - whole.low > LARGE * width
    piece = label_rows(window, arc, np.where(large, _slot(along, whole.low, whole.high, width), 0))

    leader = group_best(piece, label_count(piece), panes.area)
    glass, width = _fronts(panes, building, piece), width[leader]
    way = _runs(level[leader], (np.angle(glass.right) + 0.4) % (2 * np.pi), 0.03)
    right = unit(group_sum(way, glass.right * (glass.high - glass.low), label_count(way)))[way]
    seen, half = (glass.middle - glass.middle[0]) / right, (glass.high - glass.low) / 2
    wall = _runs(way, seen.imag, ONE_WALL * width)
    row = _runs(wall, seen.real, 0.6 * width, half)
    count = label_count(row)
    low, high = group_min(row, seen.real - half, count), group_max(row, seen.real + half, count)
    # The wall goes on a little past its last windows.
    margin = np.where(large[leader], 0, 0.15 * width)
    margin = group_min(row, margin, count)[row]
    room = label_rows(row, _slot(seen.real, low[row] - margin, high[row] + margin, width))
    return _by_place(panes, building, room[piece]), row[piece]


def _slot(along: np.ndarray, low: np.ndarray, high: np.ndarray, width: np.ndarray) -> np.ndarray:
    """Which of the equal rooms between two ends each place is in."""
    return floor((along - low) / (high - low) * whole_rooms((high - low) / width, 1) + 1e-3)


def _runs(
    group: np.ndarray, value: np.ndarray, gap: np.ndarray | float, half: np.ndarray | float = 0
) -> np.ndarray:
    """Divide groups wherever their values, each `half` wide to either side, leave a gap."""
    order = np.lexsort((value, group))
    begins, ends = (value - half - gap)[order], (value + half)[order]
    breaks = (np.diff(group[order]) != 0) | (begins[1:] > ends[:-1])
    runs = np.zeros(len(group), int)
    runs[order[1:]] = np.cumsum(breaks)
    return runs


def _by_place(panes: Patches, building: np.ndarray, room: np.ndarray) -> np.ndarray:
    """Renumber, so that the order of the file's triangles does not matter."""
    glass = _fronts(panes, building, room)
    count = label_count(building)
    mean = group_sum(glass.building, glass.middle, count)[glass.building]
    spoke = glass.middle - mean / np.bincount(glass.building)[glass.building]
    around = (np.angle(glass.right) + 0.4) % (2 * np.pi)
    keys = (spoke / glass.right).real, np.abs(spoke), around, glass.bottom
    return np.argsort(np.lexsort((*(coarse(key, 0.02) for key in keys), glass.building)))[room]


def _fronts(panes: Patches, building: np.ndarray, group: np.ndarray) -> Fronts:
    """The rectangle round each group of panes, in the plane of the foremost."""
    count = label_count(group)
    leader = group_best(group, count, panes.area)
    run = group_sum(group, panes.right - panes.left, count)
    # The panes of a ring cancel out.
    right = np.where(np.abs(run) > 0.5 * panes.width[leader], unit(run), panes.direction[leader])
    seen = ((panes.left + panes.right) / 2 - panes.left[leader][group]) / right[group]
    return Fronts(
        building[leader],
        panes.left[leader] + 1j * right * group_min(group, seen.imag, count),
        right,
        group_min(group, seen.real - panes.width / 2, count),
        group_max(group, seen.real + panes.width / 2, count),
        group_min(group, panes.bottom, count),
        group_max(group, panes.top, count),
    )


def _widen(
    tracer: Tracer, glass: Fronts, row: np.ndarray, width: np.ndarray, storey: float
) -> tuple[Fronts, np.ndarray]:
    """Rooms round their glass, up to their neighbours and within the building; and their depths."""
    half, step = (glass.high - glass.low) / 2, 2 * INSIDE * storey
    inside = np.column_stack(
        [xy(glass.middle + 1j * glass.right * step), (glass.bottom + glass.top) / 2]
    )
    depth = step + _to_far_side(tracer, inside, 1j * glass.right, MAX_DEPTH * width, storey)
    west, east = (
        _to_far_side(tracer, inside, way * glass.right, half + width, storey) - half
        for way in (-1, 1)
    )
    leader = group_best(row, label_count(row), half)[row]
    along = ((glass.middle - glass.middle[leader]) / glass.right[leader]).real
    order = np.lexsort((along, row))
    beside = row[order[1:]] == row[order[:-1]]
    before, after = order[:-1][beside], order[1:][beside]
    pier = (along[after] - half[after] - along[before] - half[before]) / 2
    east[before], west[after] = np.minimum(east[before], pier), np.minimum(west[after], pier)

    west, east = np.maximum(west, HAIR * storey), np.maximum(east, HAIR * storey)
    spare = np.maximum(width - 2 * half, 0.2 * width)
    left = np.minimum(west, np.maximum(spare / 2, spare - east))
    right = np.minimum(east, spare - left)
    # Between close neighbours a room would be a cupboard. Each is seen only through its own glass.
    lack = np.maximum(0.6 * width - (left + right + 2 * half), 0) / 2
    fronts = replace(glass, low=glass.low - left - lack, high=glass.high + right + lack)
    return fronts, np.maximum(depth, MIN_DEPTH * width)


def _to_far_side(
    tracer: Tracer, start: np.ndarray, heading: np.ndarray, reach: np.ndarray, storey: float
) -> np.ndarray:
    """How far level rays go indoors, up to `reach`. They pass what has a roof beyond it."""
    way = np.pad(xy(heading), ((0, 0), (0, 1)))
    gone, going = np.zeros(len(start)), np.arange(len(start))
    for _ in range(PARTITIONS):
        here = start[going] + way[going] * gone[going, None]
        hop, _ = tracer.cast(here + way[going] * 0.01 * storey, way[going], (reach - gone)[going])
        # With nothing ahead, a ray is in a deep building, or else has already left it.
        open_air = np.isinf(hop) & (gone[going] > 0)
        gone[going] += np.where(open_air, 0, hop + 0.01 * storey)
        going = going[np.isfinite(hop)]
        beyond = start[going] + way[going] * (gone[going, None] + 0.5 * storey)
        going = going[tracer.cast(beyond, UP, 1.5 * storey)[1] >= 0]
    return np.minimum(gone, reach)


def _cells(
    fronts: Fronts, columns: np.ndarray, storeys: _Storeys, depth: np.ndarray, buildings: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The cells, each front's first, and each building's count of rooms.

    A face's cells start at storey 0. Those below its own storeys have no room.
    """
    rooms = columns * storeys.count
    first = starts(rooms)
    first -= group_min(fronts.building, first, buildings)[fronts.building].astype(np.int64)
    slots = columns * (storeys.first + storeys.count)
    owner, index = ranges(0, slots)
    storey, column = np.divmod(index, columns[owner])
    width = ((fronts.high - fronts.low) / columns)[owner]
    cells = np.zeros(len(owner), CELL)
    start = fronts.anchor[owner] + fronts.right[owner] * (fronts.low[owner] + column * width)
    cells["start"], cells["right"], cells["width"] = xy(start), xy(fronts.right[owner]), width
    cells["depth"] = np.where(storey >= storeys.first[owner], depth[owner], 0)
    cells["room"] = (first - storeys.first)[owner] + column * storeys.count[owner]
    return cells, starts(slots), np.bincount(fronts.building, rooms, buildings).astype(np.int64)


def _faces(panes: Patches, fronts: Fronts, columns: np.ndarray, storeys: _Storeys) -> np.ndarray:
    """`fronts` and the rest are those of each pane's room."""
    height = (fronts.top - fronts.bottom) / storeys.count
    level = fronts.bottom - storeys.first * height
    middle = (panes.left + panes.right) / 2
    along = ((middle - fronts.anchor) / fronts.right).real - fronts.low
    lean = panes.normal[:, 2] / np.abs(plan(panes.normal))
    origin = middle + panes.direction * (1j * lean * (level - panes.centre[:, 2]) - along)
    faces = make_faces(
        Kind.PANE, fronts.building, np.column_stack([xy(origin), level]), panes.normal
    )
    faces["room_width"], faces["storey_height"] = (fronts.high - fronts.low) / columns, height
    faces["columns"] = faces["storey_stride"] = columns
    faces["storeys"], faces["glass"] = storeys.first + storeys.count, panes.material
    return faces
