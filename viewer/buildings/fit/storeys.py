"""One storey height for each building and its parts, so that floors line up all round."""

from dataclasses import dataclass

import numpy as np

from viewer.arrays import (
    Rows,
    ceil,
    floor,
    group_best,
    group_max,
    group_min,
    group_sum,
    label_count,
    starts,
)
from viewer.buildings.measures import STOREY_MARGIN, RoomSize, holds_a_room, whole_rooms
from viewer.buildings.shell import Kind
from viewer.buildings.structure import Panels, Structure

# Storeys may be fitted to the eaves that these shares of the walls reach. The first passes over
# chimneys and dormers; a later one must show this much more wall in whole storeys to replace it.
EAVES_SHARES = (0.1, 0.35, 0.6, 0.85)
WORTH_CHANGING = 1.2
LEDGE_SPACING = 0.79, 1.71  # in storeys: ledges this far apart may mark a model's own floors


@dataclass(frozen=True)
class Storeys(Rows):
    """Of each building."""

    base: np.ndarray
    height: np.ndarray
    count: np.ndarray


def fit_storeys(structure: Structure, room_size: RoomSize) -> Storeys:
    buildings, panels = structure.buildings, structure.panels
    family = buildings["family"]
    ground = group_min(family, buildings["base"], label_count(family))
    tall = panels[holds_a_room(panels.eaves - panels.bottom, room_size[2])]
    height = _storey_heights(tall, family[tall.building], ground, room_size[2])
    between_ledges = _ledge_spacing(structure, ground, room_size[2])
    height = np.where(between_ledges > 0, between_ledges, height)[family]
    stated, ceiling = np.zeros((2, len(family))) if structure.levels is None else structure.levels.T
    of_kin = group_best(family, len(ground), stated > 0, ~buildings["raised"], ceiling)[family]
    height = np.where(stated > 0, stated, np.where(stated[of_kin] > 0, stated[of_kin], height))
    ground = np.where(stated > 0, ceiling, ground[family])  # any floor, from which the rest follow
    skipped = ceil((buildings["base"] - ground) / height - STOREY_MARGIN)
    base = ground + skipped * height
    top = group_max(panels.building, panels.top, len(buildings))
    top = np.maximum(np.where(stated > 0, np.minimum(top, ceiling), top), base)
    return Storeys(base, height, floor((top - base) / height + STOREY_MARGIN))


def _ledge_spacing(structure: Structure, ground: np.ndarray, wanted: float) -> np.ndarray:
    """Of each family that has a ledge or terrace at every floor: their spacing. Otherwise 0."""
    faces, count = structure.faces, len(ground)
    level = (faces["kind"] == Kind.ROOF) & (faces["normal"][:, 2] > 0.99)
    family = structure.buildings["family"][faces["building"][level]]
    height = faces["origin"][level, 2] - ground[family]
    order = np.lexsort((height, family))
    family, height = family[order], height[order]
    topmost = (np.diff(family, append=-1) != 0) | (np.diff(height, append=0) > 0.1 * wanted)
    family, height = family[topmost], height[topmost]
    gap = np.diff(height, append=0) / wanted
    floors = (np.diff(family, append=-1) == 0) & (gap > LEDGE_SPACING[0]) & (gap < LEDGE_SPACING[1])
    gaps = group_sum(family, floors, count)
    spacing = group_sum(family, gap * floors, count) / np.maximum(gaps, 1) * wanted
    phase = height / np.maximum(spacing, 1e-9)[family]
    astray = group_sum(family, np.abs(phase - np.rint(phase)) > STOREY_MARGIN, count)
    reach = group_max(family, height, count)
    regular = (gaps >= 3) & (astray < 0.3 * gaps) & ((gaps + 1) * spacing > 0.7 * reach)
    return np.where(regular, spacing, 0)


def _storey_heights(
    panels: Panels, family: np.ndarray, ground: np.ndarray, wanted: float
) -> np.ndarray:
    count = len(ground)
    heights, best = np.full(count, float(wanted)), np.full(count, -1.0)
    eaves, bottom = panels.eaves - ground[family], panels.bottom - ground[family]
    length = panels.length
    total = group_sum(family, length, count)
    order = np.lexsort((-eaves, family))
    reached = np.empty(len(order))
    reached[order] = np.cumsum(length[order]) - starts(total)[family[order]]
    for share in EAVES_SHARES:
        level = group_max(family, np.where(reached >= share * total[family], eaves, 0), count)
        level = np.where(level > 0, level, wanted)
        height = level / whole_rooms(level, wanted)
        each = height[family]
        whole = floor(eaves / each + STOREY_MARGIN) - ceil(bottom / each - STOREY_MARGIN)
        area = group_sum(family, length * np.maximum(whole, 0) * each, count)
        better = area > best * WORTH_CHANGING
        heights[better], best[better] = height[better], area[better]
    return heights
