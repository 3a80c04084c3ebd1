"""Rooms behind the modelled glass of a building. No room's wall divides a pane of ordinary size."""

from dataclasses import dataclass
from functools import partial

import numpy as np
import shapely

from viewer.arrays import (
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
from viewer.buildings.fit.storeys import Storeys, fit_storeys
from viewer.buildings.measures import MAX_DEPTH, RoomSize, whole_rooms
from viewer.buildings.plane import envelopes, xy
from viewer.buildings.shell import CELL, Kind, Shell
from viewer.buildings.skin import distance_outside
from viewer.buildings.structure import Panels, Structure

# In rooms.
MULLION = 0.11  # panes this near are one window
LARGE = 1.5  # glass that is larger gets several rooms
SILL = 0.3
WALL_THICKNESS = 0.16  # frames and reveals this near the glass are not the far side
MIN_DEPTH = 0.3


@dataclass(frozen=True)
class _Boxes(Rows):
    """Rectangles in upright planes: from `low` to `high` along `right` from `anchor`."""

    building: np.ndarray
    anchor: np.ndarray
    right: np.ndarray
    low: np.ndarray
    high: np.ndarray
    bottom: np.ndarray
    top: np.ndarray


def fit_panes(structure: Structure, room_size: RoomSize) -> Shell:
    """A shell of the PANE faces alone."""
    glazed = structure.faces["kind"] == Kind.PANE
    panes = structure.panels[glazed[structure.panels.face]]
    storeys = fit_storeys(structure, room_size)
    group = _group(panes, room_size)
    glass = _bounds(panes, group)
    left, width, columns, depth = _across(glass, structure.panels, room_size)
    base, height, count, below = _upward(glass, storeys[glass.building], room_size)

    # Rooms take their numbers from one list, in which each window has a run of its own.
    rooms = columns * count
    first = starts(rooms)
    first -= group_min(glass.building, first, len(storeys))[glass.building].astype(np.int64)
    spare = group_max(glass.building, below, len(storeys))[glass.building].astype(np.int64)
    owner, column = ranges(0, columns)
    cells = np.zeros(len(owner), CELL)
    start = glass.anchor[owner] + glass.right[owner] * (left[owner] + column * width[owner])
    cells["start"], cells["right"] = xy(start), xy(glass.right[owner])
    cells["width"], cells["depth"] = width[owner], depth[owner]
    cells["room"] = (first + spare - below)[owner] + column * count[owner]

    faces, buildings = structure.faces[panes.face], structure.buildings.copy()
    buildings["rooms"] = np.maximum(
        group_max(glass.building, first + spare + rooms, len(storeys)), 0
    )
    level = (base - below * height)[group]
    along = ((glass.anchor[group] - panes.left) * panes.direction.conj()).real + left[group]
    origin = panes.left + panes.direction * (along + 1j * panes.lean * (level - panes.bottom))
    faces["origin"] = np.column_stack([xy(origin), level])
    faces["room_width"], faces["storey_height"] = width[group], height[group]
    faces["columns"], faces["storeys"] = columns[group], (below + count)[group]
    faces["first_cell"] = starts(columns)[group]
    number = np.zeros(len(glazed), np.int32)
    number[panes.face] = np.arange(len(panes))
    kept = glazed[structure.face]
    return Shell(structure.triangles[kept], number[structure.face[kept]], faces, cells, buildings)


def _bounds(panes: Panels, group: np.ndarray) -> _Boxes:
    count = label_count(group)
    leader = panes[group_best(group, count, panes.length)]
    ends = np.stack([panes.left, panes.right]) - leader.left[group]
    along = (ends * leader.direction[group].conj()).real
    return _Boxes(
        leader.building,
        leader.left,
        leader.direction,
        group_min(group, along[0], count),
        group_max(group, along[1], count),
        group_min(group, panes.bottom, count),
        group_max(group, panes.top, count),
    )


def _group(panes: Panels, room_size: RoomSize) -> np.ndarray:
    """Neighbouring panes make a window, and a large window is divided between its panes."""
    width, _, height = room_size
    gap, direction = MULLION * width, panes.direction
    ends = np.column_stack([panes.left, panes.right])
    # Sheared, so that the storeys of a wall do not all turn up in each other's searches.
    shear = (0.53 + 0.71j) * np.column_stack([panes.bottom, panes.top])
    boxes = envelopes((ends[:, :, None] + shear[:, None]).reshape(-1, 4), gap)
    one, other = shapely.STRtree(boxes).query(boxes)
    seen = (ends[other] - panes.left[one, None]) * direction[one, None].conj()
    near = (np.abs(seen.imag).max(axis=1) < gap / 3) & (seen[:, 1].real > seen[:, 0].real)
    near &= np.abs(direction[one] - direction[other]) < 0.02
    near &= (seen[:, 0].real < panes.length[one] + gap) & (seen[:, 1].real > -gap)
    near &= (
        np.maximum(panes.bottom[one] - panes.top[other], panes.bottom[other] - panes.top[one]) < gap
    )
    near &= panes.building[one] == panes.building[other]
    window = components(len(panes), one[near], other[near])

    whole = _bounds(panes, window)[window]
    middle = (((panes.left + panes.right) / 2 - whole.anchor) * whole.right.conj()).real
    span, rise = whole.high - whole.low, whole.top - whole.bottom
    column = floor((middle - whole.low) / span * whole_rooms(span, width) + 1e-3)
    level = (panes.bottom + panes.top) / 2 - whole.bottom
    group = label_rows(window, column, floor(level / rise * whole_rooms(rise, height) + 1e-3))
    # Numbered by place, so that the order of the triangles does not matter.
    glass = _bounds(panes, group)
    centre = glass.anchor + glass.right * (glass.low + glass.high) / 2
    count = label_count(glass.building)
    mean = group_sum(glass.building, centre, count) / np.maximum(np.bincount(glass.building), 1)
    spoke = centre - mean[glass.building]
    around = (np.angle(glass.right) + 0.4) % (2 * np.pi)
    keys = (spoke * glass.right.conj()).real, np.abs(spoke), around, glass.bottom
    return np.argsort(np.lexsort((*(coarse(key, 0.02) for key in keys), glass.building)))[group]


def _across(glass: _Boxes, panels: Panels, room_size: RoomSize) -> tuple[np.ndarray, ...]:
    """Each window's left edge, room width, columns and depth, all within its building."""
    width, thickness = room_size[0], WALL_THICKNESS * room_size[0]
    span, middle = glass.high - glass.low, (glass.low + glass.high) / 2
    inside = glass.anchor + glass.right * (middle + 1j * thickness)
    free = partial(distance_outside, panels, glass.building, inside, (glass.bottom + glass.top) / 2)
    depth = thickness + free(1j * glass.right, MAX_DEPTH * width)
    west, east = middle - free(-glass.right, width), middle + free(glass.right, width)
    extent = np.maximum(span, width)
    left = np.clip(middle - extent / 2, west, np.maximum(east - extent, west))
    left = np.minimum(left, glass.low - 1e-3)
    right = np.maximum(np.minimum(left + extent, east), glass.high + 1e-3)
    columns = np.where(span > LARGE * width, whole_rooms(span, width), 1)
    return left, (right - left) / columns, columns, np.maximum(depth, MIN_DEPTH * width)


def _upward(glass: _Boxes, storeys: Storeys, room_size: RoomSize) -> tuple[np.ndarray, ...]:
    """Each window's floor, storey height and storeys, and how many storeys lie below it."""
    rise, wanted = glass.top - glass.bottom, storeys.height
    below = np.maximum(floor((glass.bottom + rise / 2 - storeys.base) / wanted), 0)
    line = storeys.base + below * wanted
    fits = (glass.bottom >= line - 1e-6) & (glass.top <= line + wanted + 1e-6)
    sill = np.clip((wanted - rise) * 0.6, 0, SILL * wanted)
    own_floor = np.maximum(glass.bottom - sill, np.minimum(storeys.base, glass.bottom))
    base = np.where(fits, line, own_floor) - 1e-4
    count = np.where(rise > LARGE * room_size[2], whole_rooms(rise, room_size[2]), 1)
    below = np.where(count > 1, np.maximum(floor((base - storeys.base) / wanted + 0.5), 0), below)
    return base, (np.maximum(glass.top - base, wanted) + 2e-4) / count, count, below
