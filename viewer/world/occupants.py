"""Which room is behind each window, as shaders/interior/occupant.glsl decides it for a pixel."""

from dataclasses import dataclass, replace

import numpy as np

from viewer.arrays import ranges
from viewer.world.directing.table import index_of_cell
from viewer.world.fitted import Fitted
from viewer.world.hashing import chances, choice, hash32
from viewer.world.library import library_of
from viewer.world.records import (
    OWN_LAMP_SHARE,
    SHOP_GLOW,
    STOREY_STEP,
    Lamp,
    Use,
    packed,
)

_MOST_LISTED = 4_000_000  # rooms. A scene with more surely has some of every type

_COOL_SHARES = np.array([0.12, 0.5, 0.25])  # of the lamps, for each use
_LAMP_COLORS = np.array(  # the two ends of the warm range, and of the cool one
    [[(1, 0.62, 0.34), (1, 0.79, 0.58)], [(0.95, 0.88, 0.8), (0.8, 0.87, 1)]]
)


@dataclass(frozen=True)
class Occupants:
    """One value for each column and storey of each face, where there is a room."""

    face: np.ndarray
    column: np.ndarray
    storey: np.ndarray
    cell: np.ndarray  # of CELL
    direction: np.ndarray  # of DIRECTION
    seed: np.ndarray  # as Room.seed in the shader
    type: np.ndarray  # index into Fitted.room_types


def occupants(fitted: Fitted) -> Occupants:
    """All of them."""
    faces = fitted.faces
    face, within = ranges(0, faces["columns"].astype(np.int64) * faces["storeys"])
    storey, column = np.divmod(within, faces["columns"][face])
    return occupants_at(fitted, face, column, storey)


def occupants_at(
    fitted: Fitted, face: np.ndarray, column: np.ndarray, storey: np.ndarray
) -> Occupants:
    """Of those places within their faces' grids that have a room."""
    cell = fitted.cells[cell_index(fitted, face, column, storey)]
    face, column, storey, cell = (each[cell["depth"] > 0] for each in (face, column, storey, cell))
    direction = fitted.directions[cell["direction"]]
    seed = hash32(cell["room"] + storey, fitted.faces["seed"][face])
    first, count = direction["rooms"].T.astype(np.int64)
    stepped = first + (direction["pick"] + storey * STOREY_STEP) % count
    kind = stepped if fitted.plan.modern else type_among(direction["rooms"], seed)
    return Occupants(face, column, storey, cell, direction, seed, kind)


def cell_index(
    fitted: Fitted, face: np.ndarray, column: np.ndarray, storey: np.ndarray
) -> np.ndarray:
    """Into `fitted.cells`, for places within their faces' grids."""
    return index_of_cell(fitted.faces, face, column, storey)


def type_among(spans: np.ndarray, seed: np.ndarray) -> np.ndarray:
    return spans[..., 0] + choice(hash32(seed + 1), spans[..., 1])


def mirrored(seed: np.ndarray, variation: np.ndarray | bool) -> np.ndarray:
    """Whether each room is shown left to right. `variation` is its style's."""
    return variation & (hash32(seed + 1) & 1 == 1)


def lamps(fitted: Fitted, rooms: Occupants) -> np.ndarray:
    """(N, 3): the colour of each room's lamps, before `lamp_power`. It is 0 where they are off."""
    direction, seed = rooms.direction, rooms.seed
    with_storey = (direction["use"] == Use.OFFICE) & ((seed & 255) / 256 >= OWN_LAMP_SHARE)
    storey_seed = hash32(rooms.storey, ~fitted.faces["seed"][rooms.face])
    seed = np.where(with_storey & fitted.plan.modern, storey_seed, seed)
    return lamps_of(seed, direction, fitted.uniforms["lit_shares"])


def lamps_of(seed: np.ndarray, direction: np.ndarray, lit_shares: np.ndarray) -> np.ndarray:
    use, switch, stated = direction["use"], direction["lamp"], direction["lamp_color"]
    on = (seed >> 8) / 2**24 < np.float32(lit_shares[use])
    on = np.where(switch == Lamp.AUTO, on, switch == Lamp.ON)
    tone, strength = chances(hash32(seed + 2)).T[:2]
    strength = np.where((use == Use.SHOP) | (switch == Lamp.ON), 0.6 + 0.4 * strength, strength)
    ends = _LAMP_COLORS[(tone < _COOL_SHARES[use]).astype(int)]
    color = ends[:, 0] + (ends[:, 1] - ends[:, 0]) * (tone * 8 % 1)[:, None]
    color *= (0.55 + 0.75 * strength)[:, None]
    power = on * np.where(use == Use.SHOP, SHOP_GLOW, 1)
    return np.where(stated[..., :1] > 0, stated, color) * power[:, None]


def depths(fitted: Fitted, rooms: Occupants) -> np.ndarray:
    """In metres. A corner room fills its cell, and others take their type's depth if it fits."""
    types, cell = fitted.room_types, rooms.cell
    wanted = types["depth"][rooms.type] + types["depth_in_widths"][rooms.type] * cell["width"]
    return np.where(cell["open"] != 0, cell["depth"], np.minimum(wanted, cell["depth"]))


def style_of_face(fitted: Fitted) -> np.ndarray:
    """For each face, its index in `fitted.styles`."""
    return fitted.faces["style"] - fitted.plan.first_style


def style_of(fitted: Fitted, face: np.ndarray, direction: np.ndarray) -> np.ndarray:
    """The same for cells, which a rule may have given another."""
    stated = direction["style"].astype(np.int64)
    return np.where(stated, stated, fitted.faces["style"][face]) - fitted.plan.first_style


def room_of_type(fitted: Fitted) -> np.ndarray:
    """For each room type, its index in the library's rooms."""
    return fitted.room_types["far_layer"] // 2


def with_rooms_in_use(fitted: Fitted) -> Fitted:
    """The same buildings, with no pictures or furniture of the rooms that no window shows."""
    if (fitted.faces["columns"].astype(np.int64) * fitted.faces["storeys"]).sum() > _MOST_LISTED:
        return fitted
    rooms = room_of_type(fitted)
    used = np.unique(rooms[occupants(fitted).type])
    if len(used) == len(fitted.library.rooms):
        return fitted
    used = used if len(used) else rooms[:1]
    library = library_of([fitted.library.rooms[index] for index in used], {})
    types = library.types[np.minimum(np.searchsorted(used, rooms), len(used) - 1)]
    for name in ("depth", "words", "first_sign"):
        types[name] = fitted.room_types[name]
    features = (set(fitted.features) - set(fitted.library.features)) | set(library.features)
    tables = {
        "material_table": packed(types, fitted.styles, fitted.lettering.table)[0],
        "furniture_table": library.furniture,
    }
    return replace(
        fitted,
        library=library,
        room_types=types,
        features=tuple(sorted(features)),
        textures=fitted.textures | tables,
        layers=(library.pictures, *fitted.layers[1:]),
    )
