"""The pictures and coordinates from which script.py's nodes find each window's room.

Shader nodes have no integer arithmetic for the viewer's hash, so its results are tables with a
pixel for each room. A wall's rooms follow each other in them, storey by storey.
"""

from typing import Any

import numpy as np

from viewer.arrays import label_rows, starts
from viewer.errors import InputError
from viewer.export.gltf import tiles
from viewer.export.gltf.encoding import as_bytes, jpeg, png, srgb_bytes
from viewer.export.gltf.looks import Wall, period
from viewer.export.gltf.materials import Json, Textures
from viewer.export.gltf.model import pivot_of
from viewer.export.gltf.pieces import Pieces, grid_corner
from viewer.world import occupants
from viewer.world.fitted import Fitted
from viewer.world.grid import Grid
from viewer.world.world import World

BACK_WALL = 0.5  # its share of every tile. The nodes stretch a room to its own depth
TABLE_WIDTH = 4096

_MOST_ROOMS = TABLE_WIDTH**2  # which is also as far as a node's float counts exactly
_DEPTH_STEP = 1 / 64  # of a room's width, for each level of a byte
_BRIGHTEST = 2.0  # the light that a picture's white stands for


class TracedWindows:
    """A material's emission is the light that its facade lets out. The script puts rooms behind."""

    def __init__(self, world: World, textures: Textures) -> None:
        self._world, self._textures = world, textures
        self.pictures: dict[str, bytes] = {}
        self.settings: dict[str, Any] = {"grids": [self._grid(grid) for grid in world.grids]}
        if fitted := world.fitted:
            self._first_room, rooms = _first_rooms(fitted.faces)
            self._add_tables(fitted, rooms)
            self._add_atlases(fitted)

    def material(self, look: Wall | Grid, name: str, passed: np.ndarray) -> Json:
        glass = self._textures.of(
            png(srgb_bytes(passed)), f"{name}_glass", period(self._world, look)
        )
        extras = {"grid": self._world.grids.index(look)} if isinstance(look, Grid) else {}
        return {"emissiveTexture": glass, **({"extras": extras} if extras else {})}

    def coordinates(self, look: Wall | Grid, pieces: Pieces) -> list[np.ndarray]:
        """The wall's first pixel in the tables; then its columns and its rooms' aspect ratio."""
        if isinstance(look, Grid) or not self._world.fitted:
            return []
        faces = self._world.fitted.faces[pieces.face]
        row, column = np.divmod(self._first_room[pieces.face], TABLE_WIDTH)
        shape = faces["columns"], faces["room_width"] / faces["storey_height"]
        return [np.column_stack(pair)[:, None].repeat(3, axis=1) for pair in ((column, row), shape)]

    def _add_tables(self, fitted: Fitted, count: int) -> None:
        rooms = occupants.occupants(fitted)
        pixel = self._first_room[rooms.face] + rooms.column
        pixel += rooms.storey * fitted.faces["columns"][rooms.face]
        variation = fitted.styles["variation"][
            occupants.style_of(fitted, rooms.face, rooms.direction)
        ]
        tile = occupants.room_of_type(fitted).astype(int)[rooms.type]
        high, low = np.divmod(2 * tile + occupants.mirrored(rooms.seed, variation), 256)
        depth = (
            occupants.depths(fitted, rooms)
            * rooms.direction["bays"]
            / rooms.cell["width"]
            / _DEPTH_STEP
        )
        lamps = occupants.lamps(fitted, rooms)
        for name, values in (
            ("rooms.png", np.column_stack([low, high, np.rint(depth).clip(1, 255)])),
            (
                "room_directions.png",
                as_bytes(np.pad(0.5 + 0.5 * rooms.cell["right"], [(0, 0), (0, 1)])),
            ),
            ("room_lamps.png", as_bytes(lamps / _BRIGHTEST)),
        ):
            table = np.zeros((count // TABLE_WIDTH + 1, TABLE_WIDTH, 3), np.uint8)
            table.reshape(-1, 3)[pixel] = values
            self.pictures[name] = png(table[::-1])  # Blender counts rows from the bottom
        self.settings |= {"depth_step": _DEPTH_STEP, "brightest": _BRIGHTEST}

    def _add_atlases(self, fitted: Fitted) -> None:
        across, side = tiles.atlas_shape(len(fitted.library.rooms))
        drawn = (tiles.room_tile(room, BACK_WALL, side) for room in fitted.library.rooms)
        pairs = [[srgb_bytes(each / _BRIGHTEST) for each in (t.daylight, t.lamps)] for t in drawn]
        for index, name in enumerate(("atlas_daylight.jpg", "atlas_lamps.jpg")):
            self.pictures[name] = jpeg(tiles.atlas([pair[index] for pair in pairs]))
        self.settings["tiles_across"] = across

    def _grid(self, grid: Grid) -> dict[str, Any]:
        corner, walls = grid_corner(grid), []
        for picture in tiles.grid_walls(grid):
            file = png(srgb_bytes(picture[..., :3]))
            known = (name for name, other in self.pictures.items() if other == file)
            walls.append(next(known, f"wall_{len(self.pictures)}.png"))
            self.pictures[walls[-1]] = file
        return {
            "frequency": grid.frequency,
            "object_origin": pivot_of(grid.placed) * grid.frequency - corner,
            "uv_from_wall": grid.uniforms(corner)["uv_from_wall"],
            "walls": walls,
        }


def _first_rooms(faces: np.ndarray) -> tuple[np.ndarray, int]:
    """Each face's first pixel in the tables, and their length. A curved wall's faces share one."""
    wall = label_rows(faces["first_cell"], faces["columns"], faces["storeys"])
    _, leaders = np.unique(wall, return_index=True)
    counts = faces["columns"][leaders].astype(np.int64) * faces["storeys"][leaders]
    if counts.sum() >= _MOST_ROOMS:
        raise InputError("Blender's tables hold 16 million rooms; export fewer, or raise room_size")
    return starts(counts)[wall], int(counts.sum())
