"""The triangles of a site's trim, as painted meshes."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from viewer.cache import Cache
from viewer.models.model import ModelMaterial, Painted
from viewer.world.mesh import Chunks
from viewer.world.paint import paint_of
from viewer.world.painted import Copies, PaintedMesh
from viewer.world.placing import extent
from viewer.world.trim import finishes
from viewer.world.trim.cornices import run_quads
from viewer.world.trim.fronts import front_quads
from viewer.world.trim.placing import Parts
from viewer.world.trim.plant import plant_quads
from viewer.world.trim.plots import TALLEST
from viewer.world.trim.quads import Quads

MARGIN = np.array([(-1.5, -1.5, 0), (1.5, 1.5, TALLEST)])
"""Added to the bounds of buildings, it holds their trim."""

_STYLE_FIELDS = ("style", "roof")
_IN_PLACE = np.eye(3, 4, dtype=np.float32)[None]


@dataclass(frozen=True, eq=False)
class Trim:
    """All of it that has one material."""

    copies: Copies
    chunks: Chunks
    material: ModelMaterial
    building: np.ndarray  # these two for each pair of triangles
    anchor: np.ndarray  # a point on that building, by the part

    @property
    def triangles(self) -> np.ndarray:
        return self.copies.mesh.vertices[:, :3].reshape(-1, 3, 3)

    def painted(self, pairs: np.ndarray, turn: np.ndarray, offset: np.ndarray) -> Painted:
        """Some of it, moved and then put into the space that `turn` leads from."""
        vertices = self.copies.mesh.vertices
        return _painted(
            vertices.reshape(len(self.building), -1)[pairs], self.material, turn, offset
        )


@dataclass(eq=False)
class _Piece:
    vertices: np.ndarray
    bounds: np.ndarray
    building: np.ndarray
    anchor: np.ndarray


def build_trim(parts: Parts, styles: np.ndarray, cache: Cache) -> tuple[Trim, ...]:
    return cache.get(("all trim", parts, *_looks(styles)), partial(_batched, parts, styles, cache))


def _looks(styles: np.ndarray) -> list[bytes]:
    return [styles[name].tobytes() for name in styles.dtype.names or ()]


def _batched(parts: Parts, styles: np.ndarray, cache: Cache) -> tuple[Trim, ...]:
    """An edit rebuilds only the batches that it changes."""
    batches, kinds = [], (parts.runs, parts.plant, parts.fronts)
    for batch in np.unique(parts.batch[parts.batch >= 0]):
        own = [each[parts.batch[each["building"]] == batch] for each in kinds]
        indices = np.unique(np.concatenate([each[key] for each in own for key in _STYLE_FIELDS]))
        if len(used := styles[indices]):
            # A batch counts its own styles, as a new material moves others along in the table.
            for each, name in itertools.product(own, _STYLE_FIELDS):
                each[name] = np.searchsorted(indices, each[name])
            key = ("trim batch", *_looks(used), *(each.tobytes() for each in own))
            batches.append(cache.get(key, partial(_pieces, own, used)))
    found = []
    for material, pieces in zip(
        (finishes.solid, finishes.railings), zip(*batches, strict=True), strict=False
    ):
        if present := tuple(filter(None, pieces)):
            found.append(cache.get(("trim", present), partial(_joined, present, material(), cache)))
    return tuple(found)


def _pieces(parts: Sequence[np.ndarray], styles: np.ndarray) -> list[_Piece | None]:
    """What is solid, and the railings."""
    shapes = zip((run_quads, plant_quads, front_quads), parts, strict=True)
    quads = Quads.join(*(each for shape, own in shapes for each in shape(own, styles)))
    railing = quads.tile == finishes.Tile.RAILING
    return [
        _Piece(own.vertices(), extent(own.corners), own.building, own.anchor) if len(own) else None
        for own in (quads[~railing], quads[railing])
    ]


def _joined(pieces: Sequence[_Piece], material: ModelMaterial, cache: Cache) -> Trim:
    vertices, building, anchor = (
        np.concatenate([getattr(each, name) for each in pieces])
        for name in ("vertices", "building", "anchor")
    )
    starts = np.cumsum([0, *(len(each.vertices) for each in pieces)])
    for piece, share in zip(pieces, np.split(vertices, starts[1:-1]), strict=True):
        piece.vertices = share  # so that they are in memory once
    chunks = Chunks(starts, np.array([each.bounds for each in pieces]))
    paint = paint_of(_painted(vertices[:3], material, np.eye(3), np.zeros(3)), cache)
    mesh = PaintedMesh(vertices, paint)
    copies = Copies(mesh, _IN_PLACE, material.double_sided, chunks)
    return Trim(copies, chunks, material, building, anchor)


def _painted(
    vertices: np.ndarray, material: ModelMaterial, turn: np.ndarray, offset: np.ndarray
) -> Painted:
    points, normals, uv, colors = np.split(vertices.reshape(-1, 3, 14), [3, 6, 10], axis=-1)
    normals = (normals @ turn).astype(np.float32)
    return Painted((points + offset) @ turn, normals, uv.reshape(-1, 3, 2, 2), colors, material)
