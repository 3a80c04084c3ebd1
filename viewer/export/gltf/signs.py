"""Signs as flat boards and letters just in front of the wall, as no picture of a facade can vary.

They stand where shaders/interior/sign.glsl draws them.
"""

from dataclasses import dataclass

import numpy as np

from viewer.arrays import Rows, group_best, label_count, label_rows, ranges, starts
from viewer.buildings.shell import Kind
from viewer.export.glb import Glb, y_up
from viewer.export.gltf.encoding import png
from viewer.export.gltf.materials import Json, Textures
from viewer.images import resized
from viewer.world import occupants
from viewer.world.fitted import Fitted
from viewer.world.glyphs import distances
from viewer.world.hashing import chances, choice, hash32
from viewer.world.placing import Placed
from viewer.world.records import GLYPH_BASELINE, GLYPH_EM, GLYPH_REACH, GLYPH_ROWS, SHOP_HEAD, Use

_CAP_HEIGHT = 0.66 * GLYPH_EM
_BOARD_HEIGHT = 0.42
_PROUD = 0.006  # metres from the wall to a board, and from that to its letters
_INK = (0.78, 0.68, 0.49)
_WIDEST = 4096  # pixels of the picture of all letters
_CORNERS = np.array([(0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1)])  # of two triangles


@dataclass(frozen=True)
class _Boards(Rows):
    face: np.ndarray
    text: np.ndarray  # index into Lettering.signs
    middle: np.ndarray  # (N, 2), in metres along and up the face
    size: np.ndarray  # (N, 2)
    scale: np.ndarray  # (N, 2): metres to a cell of the lettering
    paint: np.ndarray  # (N, 3)


class Signs:
    """Those of rules and, as version 1 keeps its geometry, the shops' own only from version 2."""

    def __init__(self, glb: Glb, fitted: Fitted, textures: Textures) -> None:
        self._glb, self._fitted, self._textures = glb, fitted, textures
        self._boards = _boards(fitted, _signed_rooms(fitted))
        self._materials: tuple[int, int] | None = None

    def on(self, index: int, pivot: np.ndarray) -> list[tuple[dict[str, np.ndarray], int]]:
        """Attributes and material, of the boards and the letters of one of `fitted.buildings`."""
        buildings = self._fitted.buildings
        first = sum(len(each.shell.faces) for each in buildings[:index])
        own = self._boards.face - first
        boards = self._boards[(own >= 0) & (own < len(buildings[index].shell.faces))]
        if not len(boards.face):
            return []
        self._materials = self._materials or self._add_materials()

        def quads(face: np.ndarray, low: np.ndarray, size: np.ndarray, out: float) -> Json:
            points = low[:, None] + size[:, None] * _CORNERS
            return _on_faces(self._fitted, buildings[index], face, points, out, pivot)

        panels = quads(boards.face, boards.middle - boards.size / 2, boards.size, _PROUD)
        panels["COLOR_0"] = np.repeat(boards.paint[:, None], len(_CORNERS), axis=1)
        face, low, size, uv = _letters(self._fitted, boards)
        letters = quads(face, low, size, 2 * _PROUD) | {"TEXCOORD_0": uv}
        return list(zip([panels, letters][: 1 + (len(face) > 0)], self._materials, strict=False))

    def _add_materials(self) -> tuple[int, int]:
        surface = {"metallicFactor": 0, "roughnessFactor": 0.6}
        board = self._glb.add("materials", name="sign_board", pbrMetallicRoughness=surface)
        if not self._fitted.lettering.glyphs:
            return board, board
        inward = np.hstack([distances(each) for each in self._fitted.lettering.glyphs])[::-1]
        inward = resized(inward[..., None], (min(inward.shape[1], _WIDEST), len(inward)))
        alpha = 127.5 + 127.5 * np.clip(2 * inward / GLYPH_REACH, -1, 1)
        picture = png(np.insert(np.rint(alpha).astype(np.uint8), [0] * 3, 255, axis=-1))
        ink = {
            "baseColorFactor": [*_INK, 1],
            "baseColorTexture": self._textures.of(picture, "font"),
        }
        glow = np.multiply(_INK, self._fitted.uniforms["street_lamp"].any())
        keys: Json = {"alphaMode": "MASK", "emissiveFactor": glow}
        return board, self._glb.add(
            "materials", name="sign_letters", pbrMetallicRoughness=surface | ink, **keys
        )


def _signed_rooms(fitted: Fitted) -> occupants.Occupants:
    """The first bay of each. Of the faces of a curved wall, the one that lies along its front."""
    faces, zero = fitted.faces, np.zeros(len(fitted.faces), int)
    first = occupants.cell_index(fitted, np.arange(len(faces)), zero, zero) * (faces["columns"] > 0)
    ruled = np.append(0, (fitted.directions["sign"][fitted.cells["direction"]] > 0).cumsum())
    count = faces["columns"] * (faces["last_row"] + 1)
    storeys = np.where(ruled[first + count] > ruled[first], faces["storeys"], fitted.plan.modern)
    face, within = ranges(0, faces["columns"].astype(np.int64) * storeys)
    storey, column = np.divmod(within, faces["columns"][face])
    rooms = occupants.occupants_at(fitted, face, column, storey)

    own = (rooms.direction["use"] == Use.SHOP) & fitted.plan.modern & _is_built(fitted, rooms)
    at = np.flatnonzero(own | (rooms.direction["sign"] > 0))
    front = label_rows(first[rooms.face[at]], rooms.storey[at], *rooms.cell["start"][at].T)
    along = (faces["plan_right"][rooms.face[at]] * rooms.cell["right"][at]).sum(axis=1)
    at = at[group_best(front, label_count(front), along)]
    return occupants.occupants_at(fitted, rooms.face[at], rooms.column[at], rooms.storey[at])


def _is_built(fitted: Fitted, rooms: occupants.Occupants) -> np.ndarray:
    """Whether a shop there has a fascia."""
    style = fitted.styles[occupants.style_of(fitted, rooms.face, rooms.direction)]
    windowed = style["window_width"] * style["window_height"] > 0
    walled = fitted.faces["kind"][rooms.face] == Kind.WALL
    return walled & windowed & (style["relief"] + style["setback"] > 0)


def _boards(fitted: Fitted, rooms: occupants.Occupants) -> _Boards:
    faces, words = fitted.faces[rooms.face], fitted.room_types["words"][rooms.type].astype(int)
    ruled = rooms.direction["sign"].astype(int)
    text = np.where(ruled, ruled - 1, words[:, 0] + choice(hash32(rooms.seed + 4), words[:, 1]))
    bays = np.where(rooms.cell["turn"] & 1, 1, np.maximum(rooms.direction["bays"], 1))
    bays = bays - rooms.direction["hidden_bays"].sum(axis=1, dtype=int)
    fascia = (rooms.direction["use"] == Use.SHOP) & _is_built(fitted, rooms)
    top, size = _place(fitted, rooms, bays * faces["room_width"], fascia)

    cells = 3 * fitted.lettering.signs["columns"][text]
    tall = 0.47 * size[:, 1] / _CAP_HEIGHT
    wide = np.minimum(tall, np.maximum(size[:, 0] - 0.8 * size[:, 1], size[:, 0] / 2) / (cells + 1))
    size[:, 0] = np.where(fascia, size[:, 0], np.minimum(size[:, 0], wide * cells + size[:, 1]))
    along = (rooms.column + bays / 2) * faces["room_width"]
    up = rooms.storey * faces["storey_height"] + top - size[:, 1] / 2
    dice = chances(hash32(np.where(ruled, faces["seed"], rooms.seed) + 3))
    hue = 0.5 + 0.5 * np.cos(2 * np.pi * (dice[:, :1] + (0, 0.3, 0.55)))
    scale = np.column_stack([wide, np.minimum(tall, wide / 0.75)])
    paint = 0.012 + 0.13 * hue**2 * dice[:, 1:2]
    boards = _Boards(rooms.face, text, np.column_stack([along, up]), size, scale, paint)
    return boards[fascia | (cells > 0)]


def _place(
    fitted: Fitted, rooms: occupants.Occupants, width: np.ndarray, fascia: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The top of each board and the most that it may cover, as in `place_for_board`."""
    faces = fitted.faces[rooms.face]
    style = fitted.styles[occupants.style_of(fitted, rooms.face, rooms.direction)]
    height, highest = faces["storey_height"], rooms.storey == faces["storeys"] - 1
    ledge = np.minimum(style["ledge_height"] + style["cornice"] * (highest & ~fascia), 0.3 * height)
    head = (style["sill_height"] + style["window_height"]) * height
    top = np.minimum(head + _BOARD_HEIGHT + 0.04, height - ledge - 0.02)
    top = np.where(faces["kind"] == Kind.PANE, 0.72 * height, top)
    top = np.where(fascia, np.minimum(0.9 * height, height - ledge), top)
    margin = 0.5 * style["pier_width"] + np.maximum(0.2 - 0.7 * style["sill"], 0)
    across = np.where(fascia, width - 2 * margin, 0.9 * width)
    up = np.where(fascia, top - SHOP_HEAD * height, np.minimum(_BOARD_HEIGHT, 0.2 * height))
    return top, np.maximum(np.column_stack([across, up]), 1e-3)


def _letters(fitted: Fitted, boards: _Boards) -> tuple[np.ndarray, ...]:
    """Face, lower left corner, size and texture coordinates of each."""
    lettering = fitted.lettering
    board, at = ranges(*np.searchsorted(lettering.text, [boards.text, boards.text + 1]))
    widths = np.array([3 * len(each.blocks) for each in lettering.glyphs], int)
    letter = lettering.letters[at]
    before = starts(widths[letter])
    before -= before[np.searchsorted(board, board)]
    half = 1.5 * lettering.signs["columns"][boards.text[board]]
    low = np.column_stack([before - half, np.full(len(at), -GLYPH_BASELINE - _CAP_HEIGHT / 2)])
    cells = np.column_stack([widths[letter], np.full(len(at), 3 * GLYPH_ROWS)])

    ends = (widths + 1).cumsum()  # in the picture, which has a pixel at each corner of a cell
    start = np.column_stack([(ends - widths - 1)[letter], np.zeros(len(at))]) + 0.5
    uv = (start[:, None] + cells[:, None] * _CORNERS) / (ends.max(initial=1), 3 * GLYPH_ROWS + 1)
    scale = boards.scale[board]
    return (
        boards.face[board],
        boards.middle[board] + low * scale,
        cells * scale,
        uv * (1, -1) + (0, 1),
    )


def _on_faces(
    fitted: Fitted,
    placed: Placed,
    face: np.ndarray,
    points: np.ndarray,
    out: float,
    pivot: np.ndarray,
) -> Json:
    """Positions and normals in a building's own frame, of (N, 6, 2) points along and up faces."""
    faces = fitted.faces[face, None]
    normal = faces["normal"].astype(float)
    up = faces["up"] - normal * (faces["up"] * normal).sum(axis=-1, keepdims=True)  # it may lean
    up /= (up * faces["up"]).sum(axis=-1, keepdims=True)
    offsets = points[..., :1] * faces["right"] + points[..., 1:] * up + out * normal
    scene = fitted.origin - placed.position + faces["origin"] + offsets
    normals = np.broadcast_to(normal @ placed.turn, scene.shape)
    return {"POSITION": y_up(scene @ placed.turn - pivot), "NORMAL": y_up(normals)}
