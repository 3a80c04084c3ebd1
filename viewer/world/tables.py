"""Faces, cells, styles and room types, as the records in records.py."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from viewer.buildings.shell import USES, Kind
from viewer.errors import SettingError
from viewer.images import linear_from_srgb
from viewer.scene.schema import Material
from viewer.world.choices import Wishes, choose
from viewer.world.facade_pictures import FacadePictures
from viewer.world.library import Library
from viewer.world.placing import Placed
from viewer.world.records import CELL, FACE, ROOM_TYPE, STYLE, joined, start_after
from viewer.world.styles import styles_of

MAX_ROOMS = 2**31 - 2
MAX_ROOM_TYPES = 2**15
STREET_LEVEL = 1.5  # metres above the ground, within which an entry's lowest storey may have shops

Span = tuple[int, int]
"""Room types to choose from: the first, and how many."""


@dataclass(frozen=True)
class MaterialPlace:
    """All that faces need to know of a material. Colours and proportions can change without it."""

    wishes: Wishes
    first_style: int
    rooms: tuple[Span, ...]  # for homes, offices, and the shops under each


def material_records(
    materials: Sequence[Material], library: Library, facade_pictures: FacadePictures
) -> tuple[np.ndarray, np.ndarray, dict[Material, MaterialPlace]]:
    """Room types and styles, which share a table in that order, and each material's place in it."""
    types: list[np.ndarray] = []
    spans: list[list[Span]] = []
    count = 0
    for material in materials:
        above = [library.choices(material, use) for use in ("home", "office")]
        shops = library.choices(material, "shop")
        real_shops = library.rooms[shops[0]].use == "shop"
        spans.append([])
        for chosen in (*above, *([shops] * 2 if real_shops else above)):
            records = library.types[chosen]
            unstated = (records["depth"] == 0) & (records["depth_in_widths"] == 0)
            records["depth"][unstated] = material.room_size[1]
            spans[-1].append((count, len(records)))
            types.append(records)
            count += len(records)
    if count >= MAX_ROOM_TYPES:
        raise SettingError("the materials list over 8,000 `rooms` between them; use fewer")

    styles = [_style_records(material, facade_pictures) for material in materials]
    firsts = start_after(count, ROOM_TYPE, STYLE) + np.cumsum([0, *map(len, styles)])
    places = {
        material: MaterialPlace(_wishes(material), int(first), tuple(own))
        for material, first, own in zip(materials, firsts, spans, strict=False)
    }
    return joined(types, ROOM_TYPE), joined(styles, STYLE), places


def _wishes(material: Material) -> Wishes:
    return Wishes(material.seed % 2**32, material.use, material.shops, material.facade == "auto")


def _style_records(material: Material, facade_pictures: FacadePictures) -> np.ndarray:
    styles = styles_of(material)
    records = np.zeros(len(styles), STYLE)
    for name in vars(styles[0]):
        values = np.array([getattr(style, name) for style in styles])
        records[name] = linear_from_srgb(values) if name.endswith("_color") else values
    for name in ("blinds", "facade_grid", "variation"):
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
    """For a table in which the cells follow the faces."""
    if sum(placed.rooms for placed in buildings) > MAX_ROOMS:
        raise SettingError("the scene has over two billion rooms; raise room_size")
    tables, first_room = [], 0
    first_cell = start_after(sum(len(placed.shell.faces) for placed in buildings), FACE, CELL)
    for entry, (placed, place) in enumerate(zip(buildings, places, strict=True)):
        shell, table = placed.shell, _face_geometry(placed, origin)
        on_street = placed.bounds[0, 2] < ground + STREET_LEVEL
        chosen = choose(shell, place.wishes, entry, on_street=on_street)
        own, counts, spans = (
            shell.faces["building"],
            shell.buildings["rooms"],
            np.array(place.rooms),
        )
        table["first_cell"] += first_cell
        table["first_room"] = first_room + (counts.cumsum() - counts)[own]
        table["seed"], table["style"] = chosen.seed[own], place.first_style + chosen.style[own]
        table["offices"] = offices = chosen.offices[own]
        # Behind modelled glass there are shops only where they are asked for, or it shows them.
        wanted = (shell.buildings["use"] == USES.index("shop"))[own] | bool(place.wishes.shops)
        kind = shell.faces["kind"]
        table["shops"] = chosen.shops[own] & ((kind == Kind.WALL) | (kind == Kind.PANE) & wanted)
        table["rooms"], table["street_rooms"] = spans[offices + 0], spans[offices + 2]
        tables.append(table)
        first_cell += len(shell.cells)
        first_room += placed.rooms
    return joined(tables, FACE)


def _plan_origin(placed: Placed) -> np.ndarray:
    """Near the buildings, so that float32 is enough for plans in national grid coordinates."""
    return ((placed.bounds.mean(axis=0) - placed.position) @ placed.turn)[:2]


def _face_geometry(placed: Placed, origin: np.ndarray) -> np.ndarray:
    faces = placed.shell.faces
    table = np.zeros(len(faces), FACE)
    for name in ("kind", "columns", "storeys", "first_cell", "storey_stride"):
        table[name] = faces[name]
    has_rooms, normal = faces["columns"] > 0, faces["normal"]
    for name in ("room_width", "storey_height"):
        table[name] = np.where(has_rooms, faces[name], 4)

    # A face with no rooms gets axes in its own plane, to lay its pattern out on.
    level = np.hypot(normal[:, 0], normal[:, 1])[:, None]
    across = np.where(level > 1e-6, normal[:, [1, 0]] * [-1, 1] / np.maximum(level, 1e-6), [1, 0])
    right = np.pad(np.where(has_rooms[:, None], faces["right"], across), ((0, 0), (0, 1)))
    up = np.where(has_rooms[:, None], [0, 0, 1], np.cross(normal, right))

    table["origin"] = placed.to_scene(faces["origin"]) - origin
    for name, vectors in (("normal", normal), ("right", right), ("up", up)):
        table[name] = vectors @ placed.turn.T
    table["plan_origin"] = faces["origin"][:, :2] - _plan_origin(placed)
    table["plan_right"] = right[:, :2]
    return table
