"""Walls, in an order that depends on shape alone, and the columns of rooms along them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from viewer.arrays import (
    Rows,
    coarse,
    group_best,
    group_max,
    group_min,
    group_sum,
    label_count,
    ranges,
    starts,
)
from viewer.buildings.fit.chains import chain_panels
from viewer.buildings.measures import RoomSize, holds_a_room, whole_rooms
from viewer.buildings.plane import unit
from viewer.buildings.structure import Panels

SQUARE = np.radians(3.6)  # a corner this near a right angle has one room
UPRIGHT = 0.01  # corners of walls that lean more are not shared
WEDGE_DEPTH = 0.75  # in room widths: rooms keep back from a sharp corner to be this deep


@dataclass(frozen=True)
class Walls(Rows):
    """Those that are wide enough for a room, building by building."""

    building: np.ndarray
    length: np.ndarray  # of the part that has rooms
    columns: np.ndarray
    bottom: np.ndarray
    top: np.ndarray
    corner: np.ndarray  # the wall round a right-angled corner at its right end, or -1
    heading: np.ndarray  # its direction, with the building's first wall as +X

    @cached_property
    def room_width(self) -> np.ndarray:
        return self.length / self.columns

    @cached_property
    def first_column(self) -> np.ndarray:
        return starts(self.columns)


@dataclass(frozen=True)
class Placement(Rows):
    """Of each panel."""

    wall: np.ndarray  # -1 for masonry
    distance: np.ndarray  # from the wall's first column to the panel's left end
    jog: np.ndarray


@dataclass(frozen=True)
class Columns(Rows):
    """The straight front of each column of rooms, wall by wall."""

    wall: np.ndarray
    start: np.ndarray
    right: np.ndarray
    width: np.ndarray
    lean: np.ndarray


def bearings(panels: Panels, count: int) -> np.ndarray:
    """The way to each building from the middle of them all, which turns when they do."""
    middle, length = (panels.left + panels.right) / 2, panels.length
    middle = middle - middle[:1].sum()
    moment, total = (group_sum(panels.building, v, count) for v in (middle * length, length))
    spoke = moment / np.maximum(total, 1e-9) - moment.sum() / max(total.sum(), 1e-9)
    return unit(np.where(np.abs(spoke) > 0.1, spoke, 0))


def find_walls(panels: Panels, bearing: np.ndarray, room_size: RoomSize) -> tuple[Walls, Placement]:
    chains = chain_panels(panels, room_size)
    count = label_count(chains.wall)
    first = group_best(chains.wall, count, -chains.distance)
    last = group_best(chains.wall, count, chains.distance)
    following = np.where(chains.following[last] >= 0, chains.wall[chains.following[last]], -1)
    bend = chains.bend[last]

    sharp = np.flatnonzero(bend > np.pi / 2 + SQUARE)
    left_inset, right_inset = np.zeros(count), np.zeros(count)
    right_inset[sharp] = WEDGE_DEPTH * room_size[0] * np.tan(bend[sharp] - np.pi / 2)
    left_inset[following[sharp]] = right_inset[sharp]
    length = group_sum(chains.wall, panels.length, count) - left_inset - right_inset
    bottom = group_min(chains.wall, panels.bottom, count)
    top = group_max(chains.wall, panels.top, count)

    kept = np.flatnonzero(
        holds_a_room(length, room_size[0]) & holds_a_room(top - bottom, room_size[2])
    )
    order, heading = _canonical_order(
        panels[first[kept]], panels.right[last[kept]], length[kept], bearing
    )
    kept = kept[order]
    number = np.full(count + 1, -1)  # the extra entry answers for -1
    number[kept] = np.arange(len(kept))
    upright = np.abs(panels.lean) < UPRIGHT
    square = (np.abs(bend - np.pi / 2) <= SQUARE) & upright[last] & upright[first[following]]
    walls = Walls(
        building=panels.building[first[kept]],
        length=length[kept],
        columns=whole_rooms(length[kept], room_size[0]),
        bottom=bottom[kept],
        top=top[kept],
        corner=np.where(square, number[following], -1)[kept],
        heading=heading[order],
    )
    distance = chains.distance - left_inset[chains.wall]
    return walls, Placement(number[chains.wall], distance, chains.jog)


def _canonical_order(
    first: Panels, end: np.ndarray, length: np.ndarray, bearing: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Anticlockwise from each building's longest wall. Only symmetry leaves it to `bearing`."""
    building, count = first.building, label_count(first.building)
    middle = (first.left + end) / 2
    moment = group_sum(building, middle * length, count)
    centre = moment[building] / group_sum(building, length, count)[building]
    direction = first.direction
    seen = (first.left - centre) * direction.conj()
    compass = (np.angle(direction / bearing[building]) + 0.4) % (2 * np.pi)
    traits = length, -first.bottom, seen.real, seen.imag, first.top, first.eaves
    shape = (coarse(trait, 0.02) for trait in traits)
    leader = group_best(building, count, *shape, -compass)[building]
    spoke = (middle - centre) * direction[leader].conj()
    around = (np.angle(spoke) + np.pi / 2 + 0.4) % (2 * np.pi)
    keys = coarse(np.abs(spoke), 0.02), coarse(around, 0.002), coarse(first.bottom, 0.02), building
    return np.lexsort(keys), direction * direction[leader].conj()


def lay_columns(walls: Walls, panels: Panels, placement: Placement) -> Columns:
    """Equal steps along each wall, joined by chords."""
    wall, index = ranges(0, walls.columns)
    members = np.flatnonzero(placement.wall >= 0)
    members = members[np.lexsort((placement.distance[members], placement.wall[members]))]
    path, owner = panels[members], placement.wall[members]
    # With all the walls laid end to end, one search finds the panel under any point.
    along = starts(path.length)
    zero = (along - placement.distance[members])[np.searchsorted(owner, np.arange(len(walls)))]
    width, direction = walls.room_width[wall], path.direction

    def point(distance: np.ndarray, nudge: float) -> tuple[np.ndarray, np.ndarray]:
        panel = np.searchsorted(along, distance + nudge * width) - 1
        return path.left[panel] + direction[panel] * (distance - along[panel]), panel

    start, panel = point(zero[wall] + index * width, 1e-5)
    end, _ = point(zero[wall] + (index + 1) * width, -1e-5)
    return Columns(wall, start, unit(end - start), np.abs(end - start), path.lean[panel])
