"""Heavy furniture as fewer triangles, which take their colours from the original."""

import numpy as np
from scipy.spatial import KDTree

from viewer.arrays import area_vectors
from viewer.progress import bar, note
from viewer.rooms.bake.collapse import collapse
from viewer.rooms.bake.mesh import ColouredMesh, areas, blend, dot, unit, welded
from viewer.rooms.bake.rays import Tracer, glances, leave_box

BUDGET = 12_000

_REACH = 0.05  # metres to look for the original surface


def simplify(mesh: ColouredMesh, size: np.ndarray, random: np.random.Generator) -> ColouredMesh:
    if len(mesh) <= BUDGET:
        return mesh
    with bar("Simplifying", len(mesh)) as progress:
        corners = collapse(*welded(mesh.corners), BUDGET, random, progress.update)
        progress.update(progress.total - progress.n)
    corners = corners[areas(corners) > 1e-12]
    origins, directions = glances(size, 200_000, random)
    before, after = (_depths(each, origins, directions, size) for each in (mesh.corners, corners))
    note(
        f"simplified the furniture from {len(mesh):,} to {len(corners):,} triangles; "
        f"{(abs(before - after) > _REACH).mean():.2%} of the view moved by more than 5 cm"
    )
    facing = unit(area_vectors(corners))
    original = _Original(mesh)

    def paint(triangles: np.ndarray, weights: np.ndarray) -> np.ndarray:
        return mesh.colours(*original.under(blend(corners[triangles], weights), facing[triangles]))

    flat = np.repeat(facing, 3, axis=0)
    inset = 0.9 * corners + 0.1 * corners.mean(axis=1, keepdims=True)
    triangles, weights = original.under(inset.reshape(-1, 3), flat)
    smooth = unit(blend(mesh.normals[triangles], weights))
    normals = np.where(dot(smooth, flat)[:, None] > 0.6, smooth, flat).reshape(-1, 3, 3)
    return ColouredMesh(corners, facing, normals, np.arange(len(corners)), paint)


def _depths(
    corners: np.ndarray, origins: np.ndarray, directions: np.ndarray, size: np.ndarray
) -> np.ndarray:
    _, depths = leave_box(origins, directions, size)
    hits = Tracer(corners).cast(origins, directions)
    depths[hits.rays] = hits.distances
    return depths


class _Original:
    def __init__(self, mesh: ColouredMesh) -> None:
        self._tracer = Tracer(mesh.corners)
        self._middles = KDTree(mesh.corners.mean(axis=1), balanced_tree=False)

    def under(self, points: np.ndarray, normals: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The nearest triangle along each normal or against it, and the weights of its corners."""
        triangles = np.full(len(points), -1)
        weights = np.full((len(points), 3), 1 / 3, np.float32)
        nearest = np.full(len(points), _REACH)
        for way in (-normals, normals):
            hits = self._tracer.cast(points - 1e-4 * way, way)
            better = hits.distances < nearest[hits.rays]
            rays = hits.rays[better]
            triangles[rays], weights[rays] = hits.triangles[better], hits.weights[better]
            nearest[rays] = hits.distances[better]
        lost = triangles < 0
        triangles[lost] = self._middles.query(points[lost], eps=1)[1]
        return triangles, weights
