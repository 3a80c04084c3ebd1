"""Rooms from equirectangular panoramas, taken in the middle of the room, facing its back wall."""

import math

import numpy as np

from viewer.rooms.cells import Cell, Sheet, size_for, wall_points


def panorama_size(sheets: list[Sheet]) -> int:
    """A wall is two radians wide at the scale of its centre, where its pixels are coarsest."""
    return size_for(max(sheet.cell_size[0] for sheet in sheets) / math.pi)


def panorama_walls(sheet: Sheet, size: int) -> np.ndarray:
    sphere = _wrapped(sheet.cut((0, 0), size * math.pi))
    walls = []
    for x, y, z in wall_points(size):
        right, ahead, up = 2 * x - 1, 2 * y - 1, 2 * z - 1
        longitude = np.arctan2(right, ahead)
        latitude = np.arctan2(up, np.hypot(right, ahead))
        walls.append(sphere.sample(0.5 + longitude / math.tau, 0.5 - latitude / math.pi))
    return np.stack(walls)


def _wrapped(cell: Cell) -> Cell:
    """The picture's left and right edges meet on the floor and the ceiling."""
    left, top, right, bottom = cell.edges
    pixels = np.pad(cell.pixels, ((0, 0), (1, 1), (0, 0)), mode="wrap")
    return Cell(pixels, (left + 1, top, right + 1, bottom))
