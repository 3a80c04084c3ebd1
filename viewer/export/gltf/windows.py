"""Rooms for a viewer that has no shader for them: painted flat on the glass, where they glow."""

from collections.abc import Iterator

import numpy as np

from viewer.export.gltf.encoding import as_bytes, jpeg, png, srgb_bytes
from viewer.export.gltf.looks import Wall, period
from viewer.export.gltf.materials import Json, Textures
from viewer.export.gltf.pieces import Part, Pieces
from viewer.export.gltf.tiles import (
    Tile,
    atlas,
    atlas_shape,
    back_wall_share,
    grid_tile,
    room_tile,
)
from viewer.images import resized
from viewer.rooms.room import Room
from viewer.world import occupants
from viewer.world.fitted import Fitted
from viewer.world.grid import Grid
from viewer.world.hashing import hash32
from viewer.world.world import World

_SHEET_ROOMS = 8  # along a sheet and up it, after which the rooms repeat
_SHEET_SIDE, _CELL_SIDE = 1024, 256  # pixels of a sheet, and of each room on it, at most
_ATLAS_DAYLIGHT, _ATLAS_LAMPS = 0.85, 0.5  # as in the pictures that `interiors bake` writes


class PaintedWindows:
    """Each material has a sheet of rooms behind its windows, lit as at the scene's hour."""

    def __init__(self, world: World, textures: Textures) -> None:
        self._world, self._textures = world, textures
        self._tiles: list[Tile] = []
        self._sized: dict[int, list[Tile]] = {}  # the same, by the side that a sheet wants
        tiles = []
        for tile, light in _tiles(world):
            self._tiles.append(tile.at(min(_CELL_SIDE, len(tile.daylight))))
            color = srgb_bytes(light * tile.daylight + _ATLAS_LAMPS * tile.lamps)
            tiles.append(np.insert(color, 3, as_bytes(np.array(tile.back_wall)), axis=-1))
        self.atlas = textures.of(png(atlas(tiles)), "room_atlas")
        self._about = {"texture": self.atlas["index"], "grid": [atlas_shape(len(tiles))[0]] * 2}

    def material(self, look: Wall | Grid, name: str, passed: np.ndarray) -> Json:
        columns, storeys = self._sheet_rooms(look)
        side = max(min(len(self._tiles[0].daylight), _SHEET_SIDE // max(columns, storeys)), 1)
        if side not in self._sized:
            self._sized[side] = [tile.at(side) for tile in self._tiles]
        cells = self._rooms(look, self._sized[side], columns * storeys)
        sheet = np.vstack([np.hstack(cells[row::storeys]) for row in range(storeys)])
        across, up = period(self._world, look)
        passed = resized(passed, (across * side, up * side))
        sheet *= np.tile(passed, (storeys // up, columns // across, 1))
        emission = self._textures.of(jpeg(srgb_bytes(sheet)), f"{name}_rooms") | {"texCoord": 1}
        return {"emissiveTexture": emission, "extras": {"room_atlas": self._about}}

    def coordinates(self, look: Wall | Grid, pieces: Pieces) -> list[np.ndarray]:
        """On the sheet. Each wall starts at a place of its own, so that no two are alike."""
        start = np.zeros((len(pieces), 1, 2))
        if isinstance(look, Wall) and self._world.fitted:
            bits = hash32(self._world.fitted.faces["first_cell"][pieces.face])[:, None, None]
            start = (bits >> np.array([0, 8])) % _SHEET_ROOMS * period(self._world, look)
        return [(pieces.uv + start) / self._sheet_rooms(look)]

    def _sheet_rooms(self, look: Wall | Grid) -> tuple[int, int]:
        """A whole number of its facade's repeats."""
        across, up = period(self._world, look)
        if isinstance(look, Grid):
            return across, up
        storeys = 1 if look.part in (Part.SHOP_FRONT, Part.TOP_STOREY) else _SHEET_ROOMS
        return across * -(-_SHEET_ROOMS // across), up * -(-storeys // up)

    def _rooms(self, look: Wall | Grid, tiles: list[Tile], count: int) -> list[np.ndarray]:
        if isinstance(look, Grid):
            return [tiles[self._world.grids.index(look)].daylight] * count
        fitted = self._world.fitted
        assert fitted
        seed = hash32(np.arange(count), look.style * len(Part) + look.part)
        direction = fitted.directions[[look.direction] * count]
        rooms = occupants.room_of_type(fitted)[occupants.type_among(direction["rooms"], seed)]
        shown = [tiles[len(self._world.grids) + room] for room in rooms]
        exposure = fitted.uniforms["exposure"]
        daylight = np.float32(exposure * fitted.uniforms["room_daylight"])
        lamps = occupants.lamps_of(seed, direction, fitted.uniforms["lit_shares"])
        lamps = (lamps * exposure * fitted.uniforms["lamp_power"]).astype(np.float32)
        steps = 1 - 2 * occupants.mirrored(seed, fitted.styles["variation"][look.style])
        return [
            (tile.daylight * daylight + tile.lamps * lamp)[:, ::step]
            for tile, lamp, step in zip(shown, lamps, steps, strict=True)
        ]


def _tiles(world: World) -> Iterator[tuple[Tile, float]]:
    """One for each grid and then each fitted room, and its daylight in the atlas."""
    rooms = world.fitted.library.rooms if world.fitted else []
    _, side = atlas_shape(len(world.grids) + len(rooms))
    for grid in world.grids:
        yield grid_tile(grid, back_wall_share(grid.frequency[0] / grid.frequency[1]), side), 1
    for index, room in enumerate(rooms):
        assert world.fitted
        share = back_wall_share(_depth_in_widths(world.fitted, index))
        yield room_tile(room, share, side), _ATLAS_DAYLIGHT


def _depth_in_widths(fitted: Fitted, index: int) -> float:
    """A room that does not say has its material's depth."""
    room = fitted.library.rooms[index]
    if not isinstance(room, Room):
        return room.size[1] / room.size[0]
    depths = fitted.room_types["depth"][occupants.room_of_type(fitted) == index]
    if room.depth_in_widths or not (len(depths) and len(fitted.cells)):
        return room.depth_in_widths or 1
    return float(depths.max() / np.median(fitted.cells["width"]))
