"""A box: twelve triangles, and the exact rooms of the fitted layout at any size."""

import numpy as np

from viewer.arrays import starts
from viewer.buildings.measures import MAX_DEPTH, MAX_ROOMS, RoomSize, whole_rooms
from viewer.buildings.shell import BUILDING, CELL, FACE, Kind, Shell
from viewer.errors import SettingError

MAX_COLUMNS = 1_000_000

# The walls anticlockwise from above: -Y, +X, +Y, -X.
_LEFT_ENDS = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])
_RIGHTS = np.array([[1, 0], [0, 1], [-1, 0], [0, -1]])
_NORMALS = np.array([[0, -1, 0], [1, 0, 0], [0, 1, 0], [-1, 0, 0], [0, 0, 1], [0, 0, -1]])
# Corners 0 to 3 are the walls' left ends at the bottom, and 4 to 7 lie above them.
_QUADS = np.array(
    [[0, 1, 5, 4], [1, 2, 6, 5], [2, 3, 7, 6], [3, 0, 4, 7], [4, 5, 6, 7], [3, 2, 1, 0]]
)


def box_shell(size: np.ndarray, room_size: RoomSize | None) -> Shell:
    """A box centred on the origin. With no `room_size` it has no cells."""
    half = size / 2
    corners = np.column_stack([np.tile(_LEFT_ENDS, (2, 1)), np.repeat([-1, 1], 4)]) * half
    faces = np.zeros(6, FACE)
    faces["kind"] = [Kind.WALL] * 4 + [Kind.ROOF, Kind.MASONRY]
    faces["origin"] = corners[_QUADS[:, 0]]
    faces["normal"] = _NORMALS
    faces["right"] = _RIGHTS[[0, 1, 2, 3, 0, 0]]
    faces["room_width"] = faces["storey_height"] = 1
    buildings = np.zeros(1, BUILDING)
    buildings["base"], buildings["height"] = -half[2], size[2]
    cells = np.zeros(0, CELL)
    if room_size is not None:
        columns = whole_rooms(size[[0, 1, 0, 1]], room_size[0])
        storeys = int(whole_rooms(size[2], room_size[2]))
        if columns.sum() > MAX_COLUMNS or int(columns.sum()) * storeys > MAX_ROOMS:
            raise SettingError("box: too many rooms; use a smaller box or a larger room_size")
        walls = faces[:4]
        walls["room_width"] = size[[0, 1, 0, 1]] / columns
        walls["columns"], walls["first_cell"] = columns, starts(columns)
        walls["storeys"], walls["storey_height"] = storeys, size[2] / storeys
        cells = _cells(walls, size)
        buildings["rooms"] = len(cells) * storeys
    triangles = corners[_QUADS[:, [[0, 1, 2], [0, 2, 3]]].reshape(12, 3)]
    return Shell(triangles, np.repeat(np.arange(6, dtype=np.int32), 2), faces, cells, buildings)


def _cells(walls: np.ndarray, size: np.ndarray) -> np.ndarray:
    side = np.repeat(np.arange(4), walls["columns"])
    wall = walls[side]
    column = np.arange(len(side)) - wall["first_cell"]
    # Where each room lies in the box's plan, which is a grid of `across` by `along` rooms.
    across, along = walls["columns"][:2].astype(np.int64)
    x = np.choose(side, [column, across - 1, across - 1 - column, 0])
    y = np.choose(side, [0, column, along - 1, along - 1 - column])
    touches = (y == 0) * 1 | (x == across - 1) * 2 | (y == along - 1) * 4 | (x == 0) * 8
    corner = (column == 0) | (column == wall["columns"] - 1)
    front = np.select([corner & (y == 0), corner], [0, 2], side)
    front_column = np.choose(front, [x, y, across - 1 - x, along - 1 - y])

    cells = np.zeros(len(side), CELL)
    cells["start"] = wall["origin"][:, :2] + wall["right"] * (column * wall["room_width"])[:, None]
    cells["right"] = wall["right"]
    cells["width"] = wall["room_width"]
    cells["room"] = (walls["first_cell"][front] + front_column) * wall["storeys"]
    cells["turn"] = (side - front) % 4
    cells["open"] = (touches >> side | touches << (4 - side)) & np.where(corner, 0b1110, 0)
    free_depth = np.minimum(size[1 - side % 2], MAX_DEPTH * wall["room_width"])
    cells["depth"] = np.where(corner, walls["room_width"][1 - side % 2], free_depth)
    return cells
