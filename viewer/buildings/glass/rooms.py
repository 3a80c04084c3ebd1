"""Rooms behind panes, on the floors that the panes imply. Neighbouring windows share a room."""

from dataclasses import dataclass, replace

import numpy as np

from viewer.arrays import (
    coarse,
    components,
    group_best,
    group_min,
    group_sum,
    label_count,
    label_rows,
    ranges,
    starts,
)
from viewer.buildings.glass.objects import Objects
from viewer.buildings.glass.rays import Tracer
from viewer.buildings.glass.sides import INSIDE
from viewer.buildings.glass.storeys import HAIR, Storeys, storeys_of
from viewer.buildings.glass.surface import UP, Patches, Surface
from viewer.buildings.glass.windows import (
    LARGE,
    MULLION,
    Fronts,
    fronts_of,
    neighbours,
    share_rooms,
)
from viewer.buildings.measures import MAX_DEPTH, RoomSize, whole_rooms
from viewer.buildings.plane import lifted, plan, xy
from viewer.buildings.shell import CELL, Kind
from viewer.buildings.structure import make_faces

MIN_WIDTH, MIN_DEPTH = 0.6, 0.3  # in room widths
PARTITIONS = 4  # so many faces are passed in the search for a building's far side


@dataclass(frozen=True)
class Rooms:
    faces: np.ndarray  # one for each pane
    cells: np.ndarray
    counts: np.ndarray  # of each object
    window: np.ndarray  # of each pane
    storey: np.ndarray


def fit_windows(surface: Surface, panes: Patches, objects: Objects, room_size: RoomSize) -> Rooms:
    building = objects.label[panes.triangle]
    one, other = neighbours(panes, building, MULLION * room_size[0])
    window = components(len(panes), one, other)
    storeys = storeys_of(surface, panes, objects, window, room_size[2])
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
    room, row = share_rooms(panes, building, level, (one[same], other[same]), width)
    leader = group_best(room, label_count(room), panes.area)
    glass, width = fronts_of(panes, building, room), width[leader]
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
    lack = np.maximum(MIN_WIDTH * width - (left + right + 2 * half), 0) / 2
    fronts = replace(glass, low=glass.low - left - lack, high=glass.high + right + lack)
    return fronts, np.maximum(depth, MIN_DEPTH * width)


def _to_far_side(
    tracer: Tracer, start: np.ndarray, heading: np.ndarray, reach: np.ndarray, storey: float
) -> np.ndarray:
    """How far level rays go indoors, up to `reach`. They pass what has a roof beyond it."""
    way = lifted(heading, 0)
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
    fronts: Fronts, columns: np.ndarray, storeys: Storeys, depth: np.ndarray, buildings: int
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


def _faces(panes: Patches, fronts: Fronts, columns: np.ndarray, storeys: Storeys) -> np.ndarray:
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
