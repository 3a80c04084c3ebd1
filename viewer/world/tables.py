"""Faces, cells and styles, as the records in records.py."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from viewer.arrays import group_best, starts
from viewer.buildings.shell import USES, Kind
from viewer.errors import SettingError
from viewer.images import linear_from_srgb
from viewer.scene.schema import Material
from viewer.world.choices import Wishes, choose
from viewer.world.facade_pictures import FacadePictures
from viewer.world.placing import Placed
from viewer.world.records import CELL, FACE, STYLE, joined
from viewer.world.styles import styles_of

MAX_ROOMS = 2**31 - 2
MAX_STYLES = 45_000  # which leaves a Direction's 16 bits room for the room types before them
STREET_LEVEL = 1.5  # metres above the ground, within which an entry's lowest storey may have shops


@dataclass(frozen=True)
class MaterialPlace:
    """All that faces need to know of a material. Colours and proportions can change without it."""

    wishes: Wishes
    first_style: int


def style_records(
    materials: Sequence[Material], facade_pictures: FacadePictures
) -> tuple[np.ndarray, dict[Material, MaterialPlace]]:
    """The styles, and each material's place among them."""
    styles = [_style_records(material, facade_pictures) for material in materials]
    firsts = np.cumsum([0, *map(len, styles)])
    if firsts[-1] > MAX_STYLES:
        raise SettingError("the scene has over 2,500 materials; use fewer")
    places = {
        material: MaterialPlace(_wishes(material), int(first))
        for material, first in zip(materials, firsts, strict=False)
    }
    return joined(styles, STYLE), places


def stands_on_street(placed: Placed, ground: float) -> bool:
    return bool(placed.bounds[0, 2] < ground + STREET_LEVEL)


def _wishes(material: Material) -> Wishes:
    return Wishes(material.seed % 2**32, material.use, material.shops, material.facade == "auto")


def _style_records(material: Material, facade_pictures: FacadePictures) -> np.ndarray:
    styles = styles_of(material)
    records = np.zeros(len(styles), STYLE)
    for name in vars(styles[0]):
        values = np.array([getattr(style, name) for style in styles])
        records[name] = linear_from_srgb(values) if name.endswith("_color") else values
    for name in ("blinds", "facade_grid", "variation", "weathering"):
        records[name] = getattr(material, name)
    facade_pictures.describe(material, records)
    return records


def cell_records(buildings: Sequence[Placed]) -> np.ndarray:
    tables = []
    for placed in buildings:
        cells, table = placed.shell.cells, np.zeros(len(placed.shell.cells), CELL)
        for name in ("right", "width", "depth", "room", "turn", "open"):
            table[name] = cells[name]
        table["start"] = cells["start"] - _plan_origin(placed)
        tables.append(table)
    return joined(tables, CELL)


def face_records(
    buildings: Sequence[Placed], places: Sequence[MaterialPlace], origin: np.ndarray, ground: float
) -> np.ndarray:
    """Their `first_cell` is an index into `cell_records`, and `style` one into the styles."""
    if sum(placed.rooms for placed in buildings) > MAX_ROOMS:
        raise SettingError("the scene has over two billion rooms; raise room_size")
    tables, first_room, first_cell = [], 0, 0
    for entry, (placed, place) in enumerate(zip(buildings, places, strict=True)):
        shell, table = placed.shell, _face_geometry(placed, origin)
        chosen = choose(shell, place.wishes, entry, on_street=stands_on_street(placed, ground))
        own, counts = shell.faces["building"], shell.buildings["rooms"]
        table["first_cell"] += first_cell
        table["first_room"] = first_room + starts(counts)[own]
        table["seed"], table["style"] = chosen.seed[own], place.first_style + chosen.style[own]
        table["offices"] = chosen.offices[own]
        # Behind modelled glass there are shops only where they are asked for, or it shows them.
        wanted = (shell.buildings["use"] == USES.index("shop"))[own] | bool(place.wishes.shops)
        kind = shell.faces["kind"]
        table["shops"] = chosen.shops[own] & ((kind == Kind.WALL) | (kind == Kind.PANE) & wanted)
        tables.append(table)
        first_cell += len(shell.cells)
        first_room += placed.rooms
    return joined(tables, FACE)


def plan_axes(faces: np.ndarray) -> np.ndarray:
    """(N, 3, 3): scene from the plan that each face's cells are in, with Z up from its origin."""
    right, up = faces["right"].astype(float), faces["up"].astype(float)
    inward, (cos, sin) = np.cross(up, right), faces["plan_right"].T[..., None]
    return np.stack([right * cos - inward * sin, right * sin + inward * cos, up], axis=-1)


def _plan_origin(placed: Placed) -> np.ndarray:
    """Near the buildings, so that float32 is enough for plans in national grid coordinates."""
    return ((placed.bounds.mean(axis=0) - placed.position) @ placed.turn)[:2]


def _face_geometry(placed: Placed, origin: np.ndarray) -> np.ndarray:
    faces = placed.shell.faces
    table = np.zeros(len(faces), FACE)
    for name in ("kind", "columns", "storeys", "first_cell"):
        table[name] = faces[name]
    table["last_row"] = np.where(faces["storey_stride"], faces["storeys"] - 1, 0)
    has_rooms, normal = faces["columns"] > 0, faces["normal"]
    for name in ("room_width", "storey_height"):
        table[name] = np.where(has_rooms, faces[name], 4)

    # A face with no rooms gets axes in its own plane, to lay its pattern out on. A level one
    # follows its building's longest wall.
    longest = group_best(faces["building"], len(placed.shell.buildings), faces["columns"])
    along = np.where(has_rooms[:, None], faces["right"], [1, 0])[longest[faces["building"]]]
    level = np.hypot(normal[:, 0], normal[:, 1])[:, None]
    across = np.where(level > 1e-6, normal[:, [1, 0]] * [-1, 1] / np.maximum(level, 1e-6), along)
    right = np.pad(np.where(has_rooms[:, None], faces["right"], across), ((0, 0), (0, 1)))
    up = np.where(has_rooms[:, None], [0, 0, 1], np.cross(normal, right))

    table["origin"] = placed.to_scene(faces["origin"]) - origin
    for name, vectors in (("normal", normal), ("right", right), ("up", up)):
        table[name] = vectors @ placed.turn.T
    table["plan_origin"] = faces["origin"][:, :2] - _plan_origin(placed)
    table["plan_right"] = right[:, :2]
    return table
