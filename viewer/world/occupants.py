"""Which room is behind each window, as shaders/interior/occupant.glsl decides it for a pixel."""

from dataclasses import dataclass, replace

import numpy as np

from viewer.world.fitted import Fitted
from viewer.world.hashing import chances, choice, hash32
from viewer.world.library import library_of
from viewer.world.records import CELL, FACE, ROOM_TYPE, STYLE, packed, start_after

_MOST_LISTED = 4_000_000  # rooms. A scene with more surely has some of every type

HOME, OFFICE, SHOP = range(3)
"""What a room is used for, in the order of the uniform `lit_shares`."""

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
    seed: np.ndarray  # as Room.seed in the shader
    type: np.ndarray  # index into Fitted.room_types
    use: np.ndarray  # HOME, OFFICE or SHOP


def occupants(fitted: Fitted) -> Occupants:
    faces = fitted.faces
    counts = faces["columns"].astype(np.int64) * faces["storeys"]
    face = np.repeat(np.arange(len(faces)), counts)
    within = np.arange(len(face)) - (counts.cumsum() - counts)[face]
    storey, column = np.divmod(within, faces["columns"][face])
    cell = fitted.cells[cell_index(fitted, face, column, storey)]
    face, column, storey, cell = (each[cell["depth"] > 0] for each in (face, column, storey, cell))

    seed = hash32(cell["room"] + storey, faces["seed"][face])
    use, spans = uses(faces, face, storey)
    return Occupants(face, column, storey, cell, seed, type_among(spans, seed), use)


def cell_index(
    fitted: Fitted, face: np.ndarray, column: np.ndarray, storey: np.ndarray
) -> np.ndarray:
    """Into `fitted.cells`, for places within their faces' grids."""
    faces = fitted.faces
    first = faces["first_cell"][face] - start_after(len(faces), FACE, CELL)
    return first + column + storey * faces["storey_stride"][face]


def uses(faces: np.ndarray, face: np.ndarray, storey: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """What each storey is used for, and (N, 2): the first and count of its room types."""
    shop = faces["shops"][face] & (storey == 0)
    spans = np.where(shop[:, None], faces["street_rooms"][face], faces["rooms"][face])
    return np.where(shop, SHOP, np.where(faces["offices"][face], OFFICE, HOME)), spans


def type_among(spans: np.ndarray, seed: np.ndarray) -> np.ndarray:
    return spans[..., 0] + choice(hash32(seed + 1), spans[..., 1])


def mirrored(seed: np.ndarray, variation: np.ndarray | bool) -> np.ndarray:
    """Whether each room is shown left to right. `variation` is its style's."""
    return variation & (hash32(seed + 1) & 1 == 1)


def lamps(seed: np.ndarray, use: np.ndarray | int, lit_shares: np.ndarray) -> np.ndarray:
    """(N, 3): the colour of each room's lamps, before `lamp_power`. It is 0 where they are off."""
    on = (seed >> 8) / 2**24 < np.float32(lit_shares[use])
    tone, strength = chances(hash32(seed + 2)).T[:2]
    strength = np.where(use == SHOP, 0.6 + 0.4 * strength, strength)
    ends = _LAMP_COLORS[(tone < _COOL_SHARES[use]).astype(int)]
    color = ends[:, 0] + (ends[:, 1] - ends[:, 0]) * (tone * 8 % 1)[:, None]
    return color * (on * (0.55 + 0.75 * strength))[:, None]


def depths(fitted: Fitted, rooms: Occupants) -> np.ndarray:
    """In metres. A corner room fills its cell, and others take their type's depth if it fits."""
    types, cell = fitted.room_types, rooms.cell
    wanted = types["depth"][rooms.type] + types["depth_in_widths"][rooms.type] * cell["width"]
    return np.where(cell["open"] != 0, cell["depth"], np.minimum(wanted, cell["depth"]))


def style_of_face(fitted: Fitted) -> np.ndarray:
    """For each face, its index in `fitted.styles`."""
    return fitted.faces["style"] - start_after(len(fitted.room_types), ROOM_TYPE, STYLE)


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
    types["depth"] = fitted.room_types["depth"]
    features = (set(fitted.features) - set(fitted.library.features)) | set(library.features)
    tables = {
        "material_table": packed(types, fitted.styles)[0],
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
