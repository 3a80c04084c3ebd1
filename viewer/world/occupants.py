"""Which room is behind each window, as shaders/interior/occupant.glsl decides it for a pixel."""

from dataclasses import dataclass, replace

import numpy as np

from viewer.world.fitted import Fitted
from viewer.world.hashing import choice, hash32
from viewer.world.library import library_of
from viewer.world.records import CELL, FACE, packed, start_after

_MOST_LISTED = 4_000_000  # rooms. A scene with more surely has some of every type


@dataclass(frozen=True)
class Occupants:
    """One value for each column and storey of each face, where there is a room."""

    face: np.ndarray
    column: np.ndarray
    storey: np.ndarray
    cell: np.ndarray  # of CELL
    seed: np.ndarray  # as Room.seed in the shader
    type: np.ndarray  # index into Fitted.room_types


def occupants(fitted: Fitted) -> Occupants:
    faces = fitted.faces
    counts = faces["columns"].astype(np.int64) * faces["storeys"]
    face = np.repeat(np.arange(len(faces)), counts)
    within = np.arange(len(face)) - (counts.cumsum() - counts)[face]
    storey, column = np.divmod(within, faces["columns"][face])
    first = faces["first_cell"] - start_after(len(faces), FACE, CELL)
    cell = fitted.cells[first[face] + column + storey * faces["storey_stride"][face]]
    face, column, storey, cell = (each[cell["depth"] > 0] for each in (face, column, storey, cell))

    seed = hash32(cell["room"] + storey, faces["seed"][face])
    shop = faces["shops"][face] & (storey == 0)
    start, count = np.where(shop[:, None], faces["street_rooms"][face], faces["rooms"][face]).T
    return Occupants(face, column, storey, cell, seed, start + choice(hash32(seed + 1), count))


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
