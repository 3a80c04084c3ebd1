"""Where a building's own doors go."""

import numpy as np

from viewer.arrays import group_best, group_sum, label_count
from viewer.world.directing.bays import Bays

_LONG_WALL = 6  # bays. Such a wall has a door even if it is not the building's longest
_BAYS_TO_A_DOOR = 9
_SHORTEST_WITH_SHOPS = 3  # under that, the shops' own doors must do


def entrances(bays: Bays, allowed: np.ndarray, shop: np.ndarray) -> np.ndarray:
    """The cells that get a door: evenly along the longest wall, and along other long ones."""
    walls = bays.walls
    cells = np.flatnonzero(bays.roomy & allowed & (bays.storey == 0) & ~walls.pane[bays.wall])
    wall = bays.wall[cells]
    length = np.bincount(wall, minlength=len(walls))
    building = walls.building - walls.building[0]
    longest = group_best(building, label_count(building), length)
    chosen = length >= _LONG_WALL
    chosen[longest[longest >= 0]] = True
    chosen &= (length >= _SHORTEST_WITH_SHOPS) | (group_sum(wall, shop[cells], len(walls)) == 0)

    doors = np.maximum((length + _BAYS_TO_A_DOOR // 2) // _BAYS_TO_A_DOOR, 1)[wall]
    along = np.arange(len(cells)) - np.searchsorted(wall, wall)
    nearest = (2 * along + 1) * doors // (2 * length[wall])
    return cells[chosen[wall] & (along == (2 * nearest + 1) * length[wall] // (2 * doors))]


def beside(bays: Bays, doors: np.ndarray) -> np.ndarray:
    """The cells to the right of doors, where a lobby can spread without taking a corner."""
    cells = doors[bays.column[doors] + 1 < bays.walls.columns[bays.wall[doors]]] + 1
    return cells[bays.roomy[cells] & (bays.cells["open"][cells] == 0)]
