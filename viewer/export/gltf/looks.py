"""Which triangles share a material, and what it shows."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from viewer.arrays import label_rows
from viewer.export.gltf import facades
from viewer.export.gltf.doors import with_door
from viewer.export.gltf.facades import Facade
from viewer.export.gltf.pieces import PLAIN_SIDE, Part, Pieces, fitted_pieces, grid_pieces
from viewer.world.fitted import Fitted
from viewer.world.grid import Grid
from viewer.world.hashing import chances
from viewer.world.occupants import style_of, style_of_face
from viewer.world.placing import Placed
from viewer.world.records import Roofing, Use
from viewer.world.world import World

_ROOF_TONES = 4  # the shader gives each roof a tone of its own, and here each tone is a material


@dataclass(frozen=True)
class Roof:
    """Or a model's own ground."""

    part: Part
    color: tuple[float, ...]  # linear
    roofing: Roofing


@dataclass(frozen=True)
class Wall:
    """In the fitted layout."""

    part: Part
    style: int  # index into Fitted.styles
    has_room: bool
    direction: int  # index into Fitted.directions, for the rooms behind it


Look = Roof | Wall | Grid


def buildings(world: World) -> Iterator[tuple[Placed, list[tuple[Look, Pieces]]]]:
    """Each `[[building]]`, and its triangles by their looks."""
    for grid in world.grids:
        yield grid.placed, [(grid, grid_pieces(grid))]
    if fitted := world.fitted:
        first_face = 0
        for placed in fitted.buildings:
            pieces = fitted_pieces(fitted, placed, first_face)
            yield placed, _sorted(fitted, pieces)
            first_face += len(placed.shell.faces)


def _sorted(fitted: Fitted, pieces: Pieces) -> list[tuple[Look, Pieces]]:
    style = style_of(fitted, pieces.face, fitted.directions[pieces.direction])
    direction = _alike_but_for_signs(fitted.directions)[pieces.direction] * pieces.has_room
    roof = pieces.part >= Part.FLAT_ROOF
    tone = (chances(fitted.faces["seed"][pieces.face])[:, 0] * _ROOF_TONES).astype(int) * roof
    label = label_rows(pieces.part, style, pieces.has_room, direction, tone)
    order = np.argsort(label, kind="stable")
    groups: dict[Look, list[np.ndarray]] = {}
    for rows in np.split(order, np.cumsum(np.bincount(label)))[:-1]:
        first = rows[0]
        part = Part(pieces.part[first])
        if roof[first]:
            own = fitted.styles[style[first]]
            key: Look = Roof(part, _roof_color(fitted, own, part, tone[first]), _roofing(own, part))
        else:
            key = Wall(part, int(style[first]), bool(pieces.has_room[first]), int(direction[first]))
        groups.setdefault(key, []).append(rows)
    return [(look, pieces[np.concatenate(rows)]) for look, rows in groups.items()]


def _alike_but_for_signs(directions: np.ndarray) -> np.ndarray:
    """For each, the first such. Signs are meshes of their own, and a map has thousands."""
    unsigned = directions.copy()
    unsigned["sign"] = 0
    fields = (unsigned[name].reshape(len(unsigned), -1).T for name in unsigned.dtype.names or ())
    label = label_rows(*(column for field in fields for column in field))
    return np.unique(label, return_index=True)[1][label]


def _roof_color(fitted: Fitted, style: np.void, part: Part, tone: int) -> tuple[float, ...]:
    """As `plain_material` in shaders/interior/facade_material.glsl."""
    weathered = 0.55 + 1.3 * ((tone + 0.5) / _ROOF_TONES) ** 2 if style["variation"] else 1
    color = {
        Part.FLAT_ROOF: style["roof_color"] * weathered,
        Part.PITCHED_ROOF: style["tile_color"] * (0.5 + 0.5 * weathered),
        Part.GROUND: 0.7 * fitted.uniforms["ground_color"],
    }[part]
    return tuple(np.minimum(color, 1).astype(float).round(4).tolist())


def _roofing(style: np.void, part: Part) -> Roofing:
    """As `roofing_of` in shaders/interior/roofing.glsl."""
    if style["roofing"] != Roofing.USUAL or part != Part.PITCHED_ROOF:
        return Roofing(style["roofing"])
    red, _, blue = style["tile_color"]
    return Roofing.TILES if red > 1.5 * blue else Roofing.SLATES


def but_for_colour(world: World, look: Wall | Grid) -> Wall | Grid:
    """With the style that a map's coloured one copies. The two have the same windows and relief."""
    if isinstance(look, Grid) or not world.fitted:
        return look
    return replace(look, style=int(_originals(world.fitted)[look.style]))


def _originals(fitted: Fitted) -> np.ndarray:
    """For each style, the one that it is a variant of, or else itself."""
    copied = fitted.site.variants["style"]
    return np.append(np.arange(len(fitted.styles) - len(copied)), copied)


def period(world: World, look: Wall | Grid) -> tuple[int, int]:
    """The rooms along and up that its facade spans."""
    if isinstance(look, Grid):
        across, up = np.rint(1 / abs(look.uv_per_facade)) if look.facade else (1, 1)
    else:
        assert world.fitted
        pictured = _has_picture(world.fitted, look)
        across, up = world.fitted.styles["facade_grid"][look.style] if pictured else (1, 1)
    return int(across), int(up)


def facade_of(world: World, look: Wall | Grid) -> Facade:
    if isinstance(look, Grid):
        cover = look.facade.pixels if look.facade else None
        cover = facades.lattice() if "LATTICE" in look.features else cover
        bare = facades.all_glass()
        return bare if cover is None else facades.behind(bare, cover, period(world, look))
    if look.part == Part.PANE:
        return facades.all_glass()
    fitted = world.fitted
    assert fitted
    style = fitted.styles[look.style]
    if look.part == Part.MASONRY:
        return facades.blank_wall(style)
    facade = facades.storey(style, cell_size(fitted, look), look.part, look.has_room)
    if use := door_of(fitted, look):
        size = cell_size(fitted, look)
        blank = facades.storey(style, size, Part.STOREY, has_room=False)
        facade = with_door(facade, blank, style, size, shop=use == "SHOP", home=use == "HOME")
    if not _has_picture(fitted, look):
        return facade
    pictures = [each for step in fitted.layers[1].read() for each in step["facade_pictures"]]
    return facades.behind(facade, pictures[int(style["facade_layer"])], period(world, look))


def door_of(fitted: Fitted, look: Wall) -> str | None:
    """The name of the use behind its entrance, if it has one."""
    direction = fitted.directions[look.direction]
    return Use(direction["use"]).name if direction["door"] else None


def cell_size(fitted: Fitted, look: Wall) -> tuple[float, float]:
    """In metres: the usual one, as all the walls of a style share a picture."""
    if look.part == Part.MASONRY:
        return PLAIN_SIDE, PLAIN_SIDE
    walled = fitted.faces["columns"] > 0
    original = _originals(fitted)
    own = walled & (original[style_of_face(fitted)] == original[look.style])
    faces = fitted.faces[own if own.any() else walled]  # a rule may style some storeys only
    return float(np.median(faces["room_width"])), float(np.median(faces["storey_height"]))


def _has_picture(fitted: Fitted, look: Wall) -> bool:
    style = fitted.styles[look.style]
    covered = look.part < Part.PANE and (look.has_room or style["relief"] > 0)
    return bool(covered and style["facade_layer"] >= 0)
