"""Faces, cells, styles and room choices, in the layouts that shaders/fitted/tables.glsl reads."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from viewer.buildings.shell import USES, Kind
from viewer.errors import SettingError
from viewer.images import linear_from_srgb
from viewer.render.library import Library
from viewer.render.placed import Placed
from viewer.render.styles import AUTO, HEIGHT_CLASSES, styles_of
from viewer.scene.schema import Material

MAX_ROOMS = 2**31 - 2
HOUSE_HEIGHT = 8.0  # metres; what is lower, or low with a pitched roof, gets no shop unasked

_FACE = np.dtype(
    [
        *(("origin", "f4", 3), ("room_width", "f4")),
        *(("normal", "f4", 3), ("storey_height", "f4")),
        *(("right", "f4", 3), ("kind_and_style", "u4")),
        *(("up", "f4", 3), ("seed", "u4")),
        *(("columns", "i4"), ("storeys", "i4"), ("first_cell", "i4"), ("storey_stride", "i4")),
        *(("first_room", "i4"), ("rooms", "i4"), ("street_rooms", "i4"), ("flags", "i4")),
        *(("plan_origin", "f4", 2), ("plan_right", "f4", 2)),
    ]
)
_CELL = np.dtype(
    [
        *(("start", "f4", 2), ("right", "f4", 2)),
        *(("width", "f4"), ("depth", "f4"), ("room", "i4"), ("turn_and_open", "u4")),
    ]
)
_OFFICES, _SHOPS = 1, 2

# Among low, middling and tall buildings whose file does not say:
_OFFICE_SHARE, _SHOP_SHARE = np.array([0.08, 0.35, 0.7]), np.array([0.3, 0.8, 1.0])


@dataclass(frozen=True)
class Casting:
    """All that faces need to know of a material. Colours and proportions can change without it."""

    seed: int
    use: str | None
    shops: bool | None
    first_style: int
    auto: bool
    rooms: tuple[int, ...]  # first | count << 16 in the room table: homes, offices, and their shops


def hash32(index: np.ndarray | int, seed: np.ndarray | int | None = None) -> np.ndarray:
    """As `hash` in shaders/interior/hash.glsl, with or without a seed."""
    x = np.atleast_1d(index).astype(np.uint32)
    if seed is not None:
        x = hash32(x) ^ np.asarray(seed).astype(np.uint32)
    x = (x ^ x >> 16) * np.uint32(0x7FEB352D)
    x = (x ^ x >> 15) * np.uint32(0x846CA68B)
    return x ^ x >> 16


def material_tables(
    materials: Sequence[Material], library: Library, facade_pictures: Sequence[Path]
) -> tuple[np.ndarray, np.ndarray, dict[Material, Casting]]:
    """The style table, the room table, and where each material is in them."""
    styles: list[list[float]] = []
    types: list[np.ndarray] = []
    castings = {}
    for material in materials:
        spans = []
        above = [library.choices(material, use) for use in ("home", "office")]
        shops = library.choices(material, "shop")
        real_shops = library.rooms[shops[0]].use == "shop"
        for chosen in (*above, *([shops] * 2 if real_shops else above)):
            records = library.types[chosen]
            unstated = (records["depth"][:, 0] == 0) & (records["depth_in_widths"] == 0)
            records["depth"][unstated] = material.room_size[1]
            spans.append(sum(map(len, types)) | len(records) << 16)
            types.append(records)
        castings[material] = Casting(
            material.seed % 2**32,
            material.use,
            material.shops,
            len(styles),
            material.facade == "auto",
            tuple(spans),
        )
        styles += _style_records(material, facade_pictures)
    if sum(map(len, types)) >= 2**15:
        raise SettingError("the materials list over 8,000 `rooms` between them; use fewer")
    return np.array(styles, np.float32).view("V160").ravel(), np.concatenate(types), castings


def _style_records(material: Material, facade_pictures: Sequence[Path]) -> list[list[float]]:
    layer = facade_pictures.index(material.facade) if isinstance(material.facade, Path) else -1
    records = []
    for s in styles_of(material):
        colors = [s.wall_color, s.trim_color, s.frame_color, s.glass_color, s.roof_color]
        wall, trim, frame, glass, roof, tiles = linear_from_srgb(np.array([*colors, s.tile_color]))
        texels = (
            (s.window_width, s.window_height, s.sill_height, s.windows),
            (s.setback, s.relief, s.pier_width, s.ledge_height),
            (s.frame_width, *s.panes, s.sill),
            (*wall, s.finish),
            (*trim, s.cornice),
            (*frame, s.reflection),
            (*glass, material.blinds),
            (*material.facade_grid, layer, material.variation),
            (*roof, 0),
            (*tiles, 0),
        )
        records.append([float(value) for texel in texels for value in texel])
    return records


def cell_table(buildings: Sequence[Placed]) -> np.ndarray:
    tables = []
    for placed in buildings:
        cells, table = placed.shell.cells, np.zeros(len(placed.shell.cells), _CELL)
        for name in ("right", "width", "depth", "room"):
            table[name] = cells[name]
        table["start"] = cells["start"] - _plan_origin(placed)
        table["turn_and_open"] = cells["turn"] | cells["open"].astype("u4") << 8
        tables.append(table)
    return np.concatenate(tables)


def face_table(
    buildings: Sequence[Placed], castings: Sequence[Casting], origin: np.ndarray, ground: float
) -> np.ndarray:
    if sum(int(placed.shell.buildings["rooms"].sum()) for placed in buildings) > MAX_ROOMS:
        raise SettingError("the scene has over two billion rooms; raise room_size")
    tables, first_cell, first_room = [], 0, 0
    for entry, (placed, casting) in enumerate(zip(buildings, castings, strict=True)):
        table = _face_geometry(placed, origin)
        table["first_cell"] += first_cell
        _cast(table, placed, casting, entry, on_street=placed.bounds[0, 2] < ground + 1.5)
        table["first_room"] += first_room
        tables.append(table)
        first_cell += len(placed.shell.cells)
        first_room += int(placed.shell.buildings["rooms"].sum())
    return np.concatenate(tables)


def _plan_origin(placed: Placed) -> np.ndarray:
    """Near the buildings, so that float32 is enough for plans in national grid coordinates."""
    return ((placed.bounds.mean(axis=0) - placed.position) @ placed.turn)[:2]


def _face_geometry(placed: Placed, origin: np.ndarray) -> np.ndarray:
    faces = placed.shell.faces
    table = np.zeros(len(faces), _FACE)
    for name in ("columns", "storeys", "first_cell", "storey_stride"):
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


def _cast(table: np.ndarray, placed: Placed, casting: Casting, entry: int, on_street: bool) -> None:
    """Give each building a seed, and a style and a use that its parts share."""
    buildings, faces = placed.shell.buildings, placed.shell.faces
    seed = hash32(entry, casting.seed)
    _, family = np.unique(buildings["family"], return_inverse=True)
    tallest = np.zeros(len(buildings))
    np.maximum.at(tallest, family, buildings["height"])
    size = np.searchsorted(HEIGHT_CLASSES, tallest[family])
    dice = [hash32(3 * family + die, ~seed) / 2**32 for die in range(3)]

    odds = np.cumsum([weights for _, weights in AUTO], axis=0)
    style = (dice[0] * odds[-1, size] >= odds[:, size]).sum(axis=0) * casting.auto

    stated = {use: buildings["use"] == USES.index(use) for use in USES}
    offices = stated["office"] | (~stated["home"] & (dice[1] < _OFFICE_SHARE[size]))
    offices = offices if casting.use is None else np.full_like(offices, casting.use == "office")
    pitched = (faces["kind"] == Kind.ROOF) & (faces["normal"][:, 2] < 0.95)
    house = (np.bincount(faces["building"], pitched, len(buildings)) > 0) & (size == 0)
    house |= tallest[family] < HOUSE_HEIGHT
    shop_share = _SHOP_SHARE[size] * np.where(stated["home"], 0.5, 1) * ~house
    usual = stated["shop"] | (dice[2] < shop_share)
    shops = usual if casting.auto and casting.shops is None else casting.shops is not False
    shops = shops & ~buildings["raised"] & on_street

    own, rooms = faces["building"], np.array(casting.rooms)
    table["kind_and_style"] = faces["kind"] | (casting.first_style + style[own]) << 8
    table["seed"] = hash32(np.arange(len(buildings)), seed)[own]
    table["first_room"] = (buildings["rooms"].cumsum() - buildings["rooms"])[own]
    table["rooms"], table["street_rooms"] = rooms[offices[own] + 0], rooms[offices[own] + 2]
    table["flags"] = _OFFICES * offices[own] | _SHOPS * (shops[own] & (faces["kind"] == Kind.WALL))
