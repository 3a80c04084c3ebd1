"""A building's triangles, cut where the picture on them changes, with coordinates that count rooms.

A shader decides for each pixel whether it shows a shop, a cornice or masonry. Plain glTF can only
decide that for each triangle.
"""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from viewer.arrays import (
    Rows,
    area_vectors,
    floor,
    group_max,
    group_min,
    group_sum,
    label_count,
    label_rows,
    normalised,
    ranges,
)
from viewer.buildings.shell import Kind
from viewer.world.fitted import Fitted
from viewer.world.grid import Grid
from viewer.world.occupants import cell_index
from viewer.world.placing import Placed
from viewer.world.records import PITCHED, Use

PLAIN_SIDE = 4.0  # metres that the picture of a blank wall or a roof covers

_ON_THE_LINE = 5e-4  # rooms. A corner this near to a cut is not cut off, which would leave a sliver
_POINT, _NORMAL, _UV = slice(0, 3), slice(3, 6), slice(6, 8)  # in a row of corners


class Part(IntEnum):
    STOREY = 0
    SHOP_FRONT = 1
    TOP_STOREY = 2
    PANE = 3
    MASONRY = 4
    FLAT_ROOF = 5
    PITCHED_ROOF = 6
    GROUND = 7


@dataclass(frozen=True)
class Pieces(Rows):
    """Triangles in their building's own frame."""

    points: np.ndarray  # (T, 3, 3)
    normals: np.ndarray  # (T, 3, 3)
    tangents: np.ndarray  # (T, 3, 3): the way that the first of `uv` grows
    uv: np.ndarray  # (T, 3, 2): rooms to the right and storeys up, or else in PLAIN_SIDE
    face: np.ndarray  # index into Fitted.faces
    part: np.ndarray
    has_room: np.ndarray
    direction: np.ndarray  # index into Fitted.directions


@dataclass(frozen=True)
class _Patches(Rows):
    """Rectangles of cells that look alike, in the order of their faces."""

    face: np.ndarray
    left: np.ndarray
    right: np.ndarray
    bottom: np.ndarray
    top: np.ndarray
    part: np.ndarray
    has_room: np.ndarray
    direction: np.ndarray


def fitted_pieces(fitted: Fitted, placed: Placed, first_face: int) -> Pieces:
    """Of one of `fitted.buildings`, whose faces begin at `first_face`."""
    shell = placed.shell
    face = shell.face + first_face
    records = fitted.faces[face]
    axes = np.stack([records["right"], records["up"]], axis=-1).astype(float)
    size = np.column_stack([records["room_width"], records["storey_height"]])[:, None]
    offsets = shell.triangles - shell.faces["origin"][shell.face, None]
    walled = records["columns"] > 0
    uv = offsets @ (placed.turn.T @ axes) / np.where(walled[:, None, None], size, PLAIN_SIDE)
    normals = np.repeat(shell.faces["normal"][shell.face, None], 3, axis=1)
    bent = records["kind"] == Kind.WALL
    normals[bent] = _smoothed(shell.triangles[bent], normals[bent], records[bent], uv[bent])
    corners = np.concatenate([shell.triangles, normals, uv], axis=-1)

    patches = _patches(fitted, face[walled], uv[walled])
    cut, patch = _cut(corners[walled], face[walled], patches)
    blank = patches.part[patch] == Part.MASONRY
    for axis, name in enumerate(("room_width", "storey_height"), _UV.start):
        cut[blank, :, axis] *= fitted.faces[name][patches.face[patch[blank]], None] / PLAIN_SIDE
    corners = np.concatenate([cut, corners[~walled]])
    normals = normalised(corners[..., _NORMAL])
    face = np.concatenate([patches.face[patch], face[~walled]])
    return Pieces(
        corners[..., _POINT],
        normals,
        _across((fitted.faces["right"][face] @ placed.turn)[:, None], normals),
        corners[..., _UV],
        face,
        np.concatenate([patches.part[patch], _plain_parts(records[~walled])]),
        np.concatenate([patches.has_room[patch], np.zeros((~walled).sum(), bool)]),
        np.concatenate([patches.direction[patch], np.zeros((~walled).sum(), int)]),
    )


def grid_pieces(grid: Grid) -> Pieces:
    """Every face has rooms, counted along the two axes that it does not look along most."""
    shell = grid.placed.shell
    normal = shell.faces["normal"][shell.face]
    facing = 2 - abs(normal[:, ::-1]).argmax(
        axis=1
    )  # a tie goes to the later axis, as in grid.vert
    outward = np.sign(normal[np.arange(len(normal)), facing])[:, None] * np.eye(3)[facing]
    up = np.eye(3)[np.where(facing == 2, 1, 2)]
    right = np.cross(up, outward)
    rooms = shell.triangles * grid.frequency - grid_corner(grid)
    normals = np.repeat(normal[:, None], 3, axis=1)
    # On a slanted face, the level line is the one along which only the first coordinate changes.
    tangents = _across(np.cross(up, normal)[:, None], normals)
    uv, count = rooms @ np.stack([right, up], axis=-1), len(normal)
    part, everywhere = np.full(count, Part.STOREY), np.ones(count, bool)
    none = np.zeros(count, int)
    return Pieces(shell.triangles, normals, tangents, uv, none, part, everywhere, none)


def grid_corner(grid: Grid) -> np.ndarray:
    """The room that a grid is counted from, so that its numbers are small wherever it lies."""
    return np.floor(grid.mesh.bounds[0] * grid.frequency)


def _across(vectors: np.ndarray, normals: np.ndarray) -> np.ndarray:
    return normalised(vectors - normals * (vectors * normals).sum(axis=-1, keepdims=True))


def _smoothed(
    triangles: np.ndarray, normals: np.ndarray, records: np.ndarray, uv: np.ndarray
) -> np.ndarray:
    """Normals that agree where the faces of a curved wall meet. A shader that looks into a room
    along its tangents would otherwise break the room at every joint."""
    joint = label_rows(records["first_cell"].repeat(3), np.rint(uv[..., 0] * 257).ravel())
    areas = np.linalg.norm(area_vectors(triangles), axis=-1)[:, None, None] + 1e-12
    sums = group_sum(joint, (normals * areas).reshape(-1, 3), label_count(joint))
    return normalised(sums)[joint.reshape(-1, 3)]


def _plain_parts(records: np.ndarray) -> np.ndarray:
    roof = np.where(records["normal"][:, 2] < PITCHED, Part.PITCHED_ROOF, Part.FLAT_ROOF)
    kind = records["kind"]
    return np.select([kind == Kind.ROOF, kind == Kind.GROUND], [roof, Part.GROUND], Part.MASONRY)


def _patches(fitted: Fitted, face: np.ndarray, uv: np.ndarray) -> _Patches:
    """They cover the triangles. Column or storey -1, and the one past the last, have no end."""
    faces, own = np.unique(face, return_inverse=True)
    records = fitted.faces[faces]
    first_column, end_column = _reach(own, uv[..., 0], records["columns"])
    first_storey, end_storey = _reach(own, uv[..., 1], records["storeys"])

    row, storey = ranges(first_storey, end_storey)
    storeys = records["storeys"][row]
    like_the_one_below = (storey > records["last_row"][row]) & (storey < storeys - 1)
    kept = (storey == first_storey[row]) | ~like_the_one_below
    row, storey, storeys = row[kept], storey[kept], storeys[kept]
    bottom, top = _ends(row, storey)
    inside = (storey >= 0) & (storey < storeys)
    part = np.select(
        [~inside, records["kind"][row] == Kind.PANE],
        [Part.MASONRY, Part.PANE],
        np.where(storey == storeys - 1, Part.TOP_STOREY, Part.STOREY),
    )

    line, column = ranges(first_column[row], end_column[row])
    has_room = inside[line] & (column >= 0) & (column < records["columns"][row[line]])
    cells = fitted.cells[cell_index(fitted, faces[row[line]], column, storey[line])[has_room]]
    direction = np.zeros(len(line), int)
    direction[has_room] = _first_alike(fitted.directions)[cells["direction"]]
    has_room[has_room] = cells["depth"] > 0
    begins = _changes(line, has_room, direction)
    line, column, has_room, direction = (
        each[begins] for each in (line, column, has_room, direction)
    )
    part = part[line]
    shop = has_room & (fitted.directions["use"][direction] == Use.SHOP)
    part[shop & (part != Part.PANE)] = Part.SHOP_FRONT
    part[~has_room & (part == Part.PANE)] = Part.MASONRY
    left, right = _ends(line, column)
    return _stacked(
        _Patches(faces[row[line]], left, right, bottom[line], top[line], part, has_room, direction)
    )


def _first_alike(directions: np.ndarray) -> np.ndarray:
    """For each, the first that differs in nothing that a plain material can show."""
    shown = [directions[name] for name in ("style", "use", "lamp", "door")]
    label = label_rows(*directions["rooms"].T, *directions["lamp_color"].T, *shown)
    return np.unique(label, return_index=True)[1][label]


def _reach(own: np.ndarray, along: np.ndarray, counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The first column or storey that each face's triangles touch, and one past the last."""
    low = floor(group_min(own, along.min(axis=1), len(counts)) + _ON_THE_LINE).clip(-1, counts)
    high = floor(group_max(own, along.max(axis=1), len(counts)) - _ON_THE_LINE).clip(low, counts)
    return low, high + 1


def _changes(*columns: np.ndarray) -> np.ndarray:
    """True in the first row, and in each that differs from the one before."""
    changed = np.ones(len(columns[0]), bool)
    changed[1:] = np.any([column[1:] != column[:-1] for column in columns], axis=0)
    return changed


def _ends(group: np.ndarray, start: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Of runs that lie end to end in each group. The outermost go on for ever."""
    first = _changes(group)
    return np.where(first, -np.inf, start), np.where(np.roll(first, -1), np.inf, np.roll(start, -1))


def _stacked(patches: _Patches) -> _Patches:
    """With those joined that are alike and stand on each other."""
    keys = ("face", "left", "right", "part", "has_room", "direction")
    patches = patches[np.lexsort([getattr(patches, key) for key in ("bottom", *keys[::-1])])]
    begins = _changes(*(getattr(patches, key) for key in keys))
    begins |= patches.bottom != np.roll(patches.top, 1)
    joined = patches[begins]
    joined.top[:] = patches.top[np.roll(begins, -1)]
    return joined


def _cut(corners: np.ndarray, face: np.ndarray, patches: _Patches) -> tuple[np.ndarray, np.ndarray]:
    """The part of each triangle in each patch of its face, and that patch."""
    triangle, patch = ranges(*(patches.face.searchsorted(face, side) for side in ("left", "right")))
    corners = corners[triangle]
    sides = (
        (patches.bottom, 1, 1),
        (patches.top, 1, -1),
        (patches.left, 0, 1),
        (patches.right, 0, -1),
    )
    for line, axis, inward in sides:
        corners, source = _clipped(
            corners, (corners[..., _UV][..., axis] - line[patch, None]) * inward
        )
        patch = patch[source]
    return corners, patch


def _clipped(corners: np.ndarray, distance: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """What is left of triangles where `distance` is positive, and which one each is left of."""
    distance = np.where(abs(distance) < _ON_THE_LINE, 0, distance)
    inside, crossed = (distance > 0).sum(axis=1), (distance < 0).any(axis=1)
    whole = np.flatnonzero((inside > 0) & ~crossed)
    one, two = (np.flatnonzero((inside == count) & crossed) for count in (1, 2))

    def turned(rows: np.ndarray, first: np.ndarray) -> list[np.ndarray]:
        """The three corners from `first` on, each with its distance in the last column."""
        order = ((first + step) % 3 for step in range(3))
        return [np.column_stack([corners[rows, at], distance[rows, at]]) for at in order]

    def between(kept: np.ndarray, lost: np.ndarray) -> np.ndarray:
        return kept + (lost - kept) * kept[:, -1:] / (kept[:, -1:] - lost[:, -1:])

    tip, b, c = turned(one, distance[one].argmax(axis=1))
    tips = (tip, between(tip, b), between(tip, c))
    lost, b, c = turned(two, distance[two].argmin(axis=1))
    halves = (between(b, lost), b, c), (between(b, lost), c, between(c, lost))
    made = [np.stack(each, axis=1)[..., :-1] for each in (tips, *halves)]
    return np.concatenate([corners[whole], *made]), np.concatenate([whole, one, two, two])
