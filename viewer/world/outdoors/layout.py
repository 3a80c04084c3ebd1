"""Where everything lies in the light map: two tiles of ground, and then a patch for each face.

It leaves room above those for the facing tiles of shaders/interior/open_air.glsl.
"""

from dataclasses import dataclass

import numpy as np

from viewer.arrays import ceil, group_max, group_min, ranges, starts
from viewer.world.mesh import FaceMesh

_FINEST = 1.5  # metres between a face's texels
_FACE_TEXELS = 30_000  # about how many the faces get, besides the corners of each
_LONGEST = 96  # texels along a patch
_TALLEST = 4096  # texels up the map


@dataclass(frozen=True)
class Layout:
    size: tuple[int, int]
    ground_tile: int
    corners: np.ndarray  # (N, 2), of each face's patch
    sizes: np.ndarray
    owners: np.ndarray  # the face of each texel above the tiles, or -1


def face_extents(faces: np.ndarray, mesh: FaceMesh) -> np.ndarray:
    """(N, 2, 2): each face's low and high corner, in metres along its `right` and `up`."""
    extents = np.zeros((len(faces), 2, 2))
    if len(faces):
        face, points = mesh.vertices["face"].astype(int), mesh.vertices["position"]
        for axis, name in enumerate(("right", "up")):
            along = np.einsum("ij,ij->i", points, faces[name][face])
            start = np.einsum("ij,ij->i", faces["origin"], faces[name])
            extents[:, 0, axis] = group_min(face, along, len(faces)) - start
            extents[:, 1, axis] = group_max(face, along, len(faces)) - start
    return np.nan_to_num(extents, posinf=0, neginf=0)


def lay_out(extents: np.ndarray, metres: float) -> Layout:
    """`metres` is the side of the site's plan."""
    tile = int(np.clip(2 ** round(np.log2(metres / 8)), 128 if metres < 400 else 256, 1024))
    size = np.maximum(extents[:, 1] - extents[:, 0], 1e-3)
    spacing = max(_FINEST, (size.prod(axis=1).sum() / _FACE_TEXELS) ** 0.5)
    spacing = min(spacing, 10 * _FINEST)
    counts = np.where(size < _FINEST, 1, np.minimum(ceil(size / spacing) + 1, _LONGEST))
    if counts.prod(axis=1).sum() > 0.8 * _TALLEST * (_TALLEST - 2 * tile):
        counts[:] = 1
    width = 2 * tile
    while counts.prod(axis=1).sum() > width**2 and width < _TALLEST:
        width *= 2
    corner, height = _shelved(counts, width)

    face, within = ranges(0, counts.prod(axis=1))
    row, column = np.divmod(within, counts[face, 0])
    owners = np.full((height, width), -1, np.int32)
    owners[corner[face, 1] + row, corner[face, 0] + column] = face
    return Layout((width, tile + height), tile, np.add(corner, (0, tile)), counts, owners.ravel())


def _shelved(counts: np.ndarray, width: int) -> tuple[np.ndarray, int]:
    """Each patch's corner, in rows from the tallest down; and the height of them all."""
    order = np.argsort(-counts[:, 1], kind="stable")
    along = starts(counts[order, 0])
    shelf = along // (width - counts[:, 0].max(initial=1) + 1)
    _, first, shelf = np.unique(shelf, return_index=True, return_inverse=True)
    heights, corner = counts[order[first], 1], np.zeros_like(counts)
    corner[order] = np.column_stack([along - along[first][shelf], starts(heights)[shelf]])
    return corner, int(heights.sum())
