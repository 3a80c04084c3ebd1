"""Copies of styles in the colours of a map's buildings. They follow the materials' own styles."""

from collections.abc import Sequence
from enum import IntEnum

import numpy as np

from viewer.arrays import label_rows
from viewer.buildings.shell import Kind, Shell
from viewer.buildings.tagged.looks import UNSTATED, Covering
from viewer.errors import SettingError
from viewer.images import linear_from_srgb
from viewer.scene.schema import Material
from viewer.world import townscape
from viewer.world.hashing import hash32
from viewer.world.placing import Placed
from viewer.world.records import Finish, Roofing
from viewer.world.tables import MAX_STYLES, MaterialPlace


class Role(IntEnum):
    WALL = 0
    ROOF = 1
    GLAZING = 2  # of a church


VARIANT = np.dtype(
    [("entry", "i4"), ("style", "i4"), ("role", "u1"), ("color", "i4"), ("covering", "i4")]
)
"""`style` is the one that it copies. The last two are as in buildings.tagged.looks.LOOK."""

MAX_COLORS = 128  # of one map's walls, and of its roofs. glTF bakes pictures for each

_DARK_GLASS = 0x2C343C
_ROOFINGS = {
    Covering.TILES: Roofing.TILES,
    Covering.SLATES: Roofing.SLATES,
    Covering.METAL: Roofing.METAL,
    Covering.GLASS: Roofing.GLASS,
    Covering.SMOOTH: Roofing.SMOOTH,
}


def find_variants(
    placed: Sequence[Placed], places: Sequence[MaterialPlace], style: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The different variants, and each face's index among them or -1. `style` is of each face."""
    found, of_face, first = [np.zeros(0, VARIANT)], np.full(len(style), -1), 0
    for entry, (each, place) in enumerate(zip(placed, places, strict=True)):
        shell, faces = each.shell, slice(first, first + len(each.shell.faces))
        first = faces.stop
        if shell.looks is not None:
            own = np.zeros(len(shell.buildings), int)
            own[shell.faces["building"]] = style[faces] - place.first_style
            seed = hash32(entry, place.wishes.seed)
            variants, index = _of_a_map(shell, shell.looks, own, seed, walls=place.wishes.auto)
            variants["entry"], variants["style"] = entry, variants["style"] + place.first_style
            of_face[faces] = np.where(index < 0, -1, index + sum(map(len, found)))
            found.append(variants)
    return np.concatenate(found), of_face


def _of_a_map(
    shell: Shell, looks: np.ndarray, style: np.ndarray, seed: np.ndarray, *, walls: bool
) -> tuple[np.ndarray, np.ndarray]:
    """`style` is of each building, among its material's. Walls vary only if those are AUTO."""
    wanted = np.zeros((len(Role), len(style)), VARIANT)
    wanted["role"] = np.arange(len(Role))[:, None]
    wanted["style"], wanted["color"], wanted["covering"] = style, UNSTATED, UNSTATED
    if walls:
        wanted["color"][Role.WALL] = _fewer(townscape.wall_colors(shell, looks, style, seed))
    wanted["covering"][Role.ROOF], colors = townscape.roofs(shell, looks, seed)
    wanted["color"][Role.ROOF] = _fewer(colors)
    kind, building = shell.faces["kind"], shell.faces["building"]
    glazed = (kind == Kind.MASONRY) & (shell.faces["glass"] == 1) & (not shell.glass_names)
    wanted["color"][Role.GLAZING, building[glazed]] = _DARK_GLASS

    differs, number = wanted["color"] != UNSTATED, np.full(wanted.shape, -1)
    wanted = wanted[differs]
    number[differs] = label_rows(*(wanted[name] for name in VARIANT.names or ()))
    variants = wanted[np.unique(number[differs], return_index=True)[1]]
    role = np.select([kind == Kind.ROOF, glazed], [Role.ROOF, Role.GLAZING], Role.WALL)
    return variants, number[role, building]


def _fewer(colors: np.ndarray) -> np.ndarray:
    """Where there are too many, the commonest stands for those that are near it."""
    values, index, counts = np.unique(colors, return_inverse=True, return_counts=True)
    if len(values) <= MAX_COLORS:
        return colors
    order, channels = np.argsort(-counts, kind="stable"), _channels(values)
    for step in range(4, 256, 4):
        bucket = label_rows(values == UNSTATED, *(channels // step).T)
        if bucket.max() < MAX_COLORS:
            break
    return values[order[np.unique(bucket[order], return_index=True)[1]]][bucket][index]


def _channels(colors: np.ndarray) -> np.ndarray:
    return colors[:, None] >> np.array([16, 8, 0]) & 255


def variant_records(
    variants: np.ndarray, styles: np.ndarray, materials: Sequence[Material]
) -> np.ndarray:
    """Of STYLE. `materials` has each entry's, and a colour that one states is left as it is."""
    if len(styles) + len(variants) > MAX_STYLES:
        raise SettingError("the scene's maps have too many colours between them; use fewer files")
    records, color = (
        styles.take(variants["style"]),
        linear_from_srgb(_channels(variants["color"]) / 255),
    )

    def unstated(*keys: str) -> np.ndarray:
        silent = [all(getattr(each, key) is None for key in keys) for each in materials]
        return np.array(silent)[variants["entry"]]

    walls = (variants["role"] == Role.WALL) & unstated("wall_color", "wall_texture")
    # Piers of stone or concrete are a good part of the wall, and of a piece with it.
    piers = (
        walls & unstated("trim_color") & np.isin(records["finish"], (Finish.ASHLAR, Finish.PANELS))
    )
    records["wall_color"][walls] = color[walls]
    records["trim_color"][piers] = 0.9 * color[piers] + 0.05

    glazing = variants["role"] == Role.GLAZING
    records["wall_color"][glazing], records["finish"][glazing] = color[glazing], Finish.SPANDREL
    records["wall_repeat"][glazing] = 0

    roofs = (variants["role"] == Role.ROOF) & unstated("roof_color")
    records["roof_color"][roofs] = records["tile_color"][roofs] = color[roofs]
    records["variation"][roofs] = False
    for covering, roofing in _ROOFINGS.items():
        records["roofing"][variants["covering"] == covering] = roofing
    return records
