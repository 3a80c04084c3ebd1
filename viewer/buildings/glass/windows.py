"""Which panes make up a window, and which windows look into one room."""

from dataclasses import dataclass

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
)
from viewer.buildings.glass.surface import Patches
from viewer.buildings.measures import whole_rooms
from viewer.buildings.plane import envelopes, plan, unit, xy

# In rooms.
MULLION = 0.11  # panes this near are one window
LARGE = 1.5  # glass that is larger gets several rooms
ONE_WALL = 0.1  # panes may be this far before or behind one another

BEND = 0.55  # between the directions of neighbouring facets of bent glass: 32 degrees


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


def neighbours(panes: Patches, building: np.ndarray, gap: float) -> tuple[np.ndarray, np.ndarray]:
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


def share_rooms(
    panes: Patches,
    building: np.ndarray,
    level: np.ndarray,
    joined: tuple[np.ndarray, np.ndarray],
    width: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """Each pane's room, and its row: the windows along one wall of one storey."""
    window = components(len(panes), *joined)
    # A window that is too long for a room, or turns a corner, is divided between its panes.
    whole = fronts_of(panes, building, window)[window]
    along = ((plan(panes.centre) - whole.anchor) / whole.right).real
    turn = np.angle(panes.direction / whole.right)
    count = label_count(window)
    sweep = (group_max(window, turn, count) - group_min(window, turn, count))[window]
    arc = np.where(sweep > 1.7, floor(turn / (np.pi / 3) + 0.5), 0)
    large = whole.high - whole.low > LARGE * width
    piece = label_rows(window, arc, np.where(large, _slot(along, whole.low, whole.high, width), 0))

    leader = group_best(piece, label_count(piece), panes.area)
    glass, width = fronts_of(panes, building, piece), width[leader]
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
    glass = fronts_of(panes, building, room)
    count = label_count(building)
    mean = group_sum(glass.building, glass.middle, count)[glass.building]
    spoke = glass.middle - mean / np.bincount(glass.building)[glass.building]
    around = (np.angle(glass.right) + 0.4) % (2 * np.pi)
    keys = (spoke / glass.right).real, np.abs(spoke), around, glass.bottom
    return np.argsort(np.lexsort((*(coarse(key, 0.02) for key in keys), glass.building)))[room]


def fronts_of(panes: Patches, building: np.ndarray, group: np.ndarray) -> Fronts:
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


def stacking(panes: Patches, building: np.ndarray) -> float:
    """How far it is from most windows to their like directly above; or 0 if few have one."""
    size = float(np.median(np.minimum(panes.width, panes.height)))
    window = components(len(panes), *neighbours(panes, building, 0.4 * size))
    glass = fronts_of(panes, building, window)
    traits = glass.middle.real, glass.middle.imag, glass.high - glass.low
    stack = label_rows(glass.building, *(coarse(trait, 0.3 * size) for trait in traits))
    order = np.lexsort((glass.bottom, stack))
    gaps = np.diff(glass.bottom[order])[np.diff(stack[order]) == 0]
    return float(np.median(gaps)) if len(gaps) > 0.3 * len(glass) else 0
