"""The points where light is computed, and the filter that carries it back to the texels.

Texels that are close together and face the same way share a probe, so a sharp picture costs no
more rays than a bare wall. The filter works in space, not in the atlas, so it leaves no seams.
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.spatial import KDTree

from viewer.rooms.bake.atlas import Atlas
from viewer.rooms.bake.mesh import ColouredMesh, blend, distinct_rows, dot, length, unit
from viewer.rooms.bake.rays import INWARD, wall_points
from viewer.rooms.room import WALL_LIGHT_SIZE

WALL_TEXELS = 5 * WALL_LIGHT_SIZE**2

_OFFSET = 5e-4  # metres off the surface that rays start
_INSET = 0.003  # metres in from a triangle's edge, where something else often stands
_MOST_BULGE = 0.015
_NEIGHBOURS = 12
_TURN = 4.0  # a difference of 1 between normals counts as this many spacings of distance


@dataclass(frozen=True)
class Points:
    positions: np.ndarray  # (N, 3) just off the surface
    normals: np.ndarray  # (N, 3) smooth
    facing: np.ndarray  # (N, 3) flat

    def __len__(self) -> int:
        return len(self.positions)

    def __getitem__(self, chosen: np.ndarray | slice) -> "Points":
        return Points(self.positions[chosen], self.normals[chosen], self.facing[chosen])


def texel_points(mesh: ColouredMesh, atlas: Atlas, size: np.ndarray) -> Points:
    """The texels of the five walls' light, then those of the atlas."""
    triangles, weights = atlas.locate()
    corners, corner_normals = mesh.corners[triangles], mesh.normals[triangles]
    positions = blend(corners, weights)
    to_middle = corners.mean(axis=1) - positions
    positions += to_middle * np.minimum(_INSET / (length(to_middle) + 1e-9), 0.5)[:, None]
    # Start from the curved surface that the normals stand for, or each facet would shadow itself
    # (Hanika, "Hacking the Shadow Terminator", 2021).
    below = np.clip(dot(corners - positions[:, None], corner_normals), 0, _MOST_BULGE)
    positions += blend(corner_normals, weights * below) + _OFFSET * mesh.facing[triangles]

    walls = np.concatenate([wall_points(side, WALL_LIGHT_SIZE) for side in range(5)]) * size
    inward = np.repeat(INWARD[:5], WALL_LIGHT_SIZE**2, axis=0)
    return Points(
        np.clip(np.concatenate([walls, positions]), _OFFSET, size - _OFFSET),
        np.concatenate([inward, unit(blend(corner_normals, weights))]),
        np.concatenate([inward, mesh.facing[triangles]]),
    )


def thin_out(texels: Points, most: int) -> tuple[Points, np.ndarray, float]:
    """At most `most` probes, each texel's probe, and the spacing in metres."""
    spacing = 0.02
    while True:
        cells = np.hstack([texels.positions / spacing, texels.normals * 2])
        first, probe_of = distinct_rows(np.rint(cells).astype(np.int16))
        if len(first) <= most:
            return texels[first], probe_of, spacing
        spacing *= max(1.1, (len(first) / most) ** 0.5)


def gathering(sources: Points, targets: Points, spacing: float) -> sparse.csr_matrix:
    """The matrix that gives each target a weighted mean of the like-facing sources around it."""

    def keys(points: Points) -> np.ndarray:
        return np.hstack([points.positions / spacing, points.normals * _TURN])

    count = min(_NEIGHBOURS, len(sources))
    tree = KDTree(keys(sources), balanced_tree=False)
    distance, near = tree.query(keys(targets), list(range(1, count + 1)), eps=0.5, workers=-1)
    off_plane = dot(sources.positions[near] - targets.positions[:, None], targets.normals[:, None])
    penalty = distance**2 / 3 + (2 * off_plane / spacing) ** 2
    penalty /= 1 + distance[:, :1] ** 2 / 4  # far from any source, blend more of them
    weights = np.exp(penalty.min(axis=1, keepdims=True) - penalty).astype(np.float32)
    weights /= weights.sum(axis=1, keepdims=True)
    rows = np.arange(len(targets) + 1) * count
    return sparse.csr_matrix((weights.ravel(), near.ravel(), rows), (len(targets), len(sources)))
