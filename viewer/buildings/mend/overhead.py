"""Which of a mesh's triangles lie above or below a point."""

import numpy as np
import shapely

from viewer.buildings.arrays import starts
from viewer.buildings.mend.topology import WeldedMesh
from viewer.buildings.plane import envelopes, plan


class Overhead:
    def __init__(self, mesh: WeldedMesh, chosen: np.ndarray) -> None:
        self._index = np.flatnonzero(chosen & (np.abs(mesh.normals[:, 2]) > 0.05))
        self._triangles = mesh.triangles[self._index]
        self._tree = shapely.STRtree(envelopes(plan(self._triangles)))

    def crossings(self, points: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Where vertical lines through points meet the mesh: which point, triangle and Z."""
        point, found = self._tree.query(envelopes(plan(points)[:, None]))
        spokes = plan(self._triangles)[found] - plan(points)[point, None]
        weights = (np.roll(spokes, -1, axis=1).conj() * np.roll(spokes, -2, axis=1)).imag
        weights /= weights.sum(axis=1, keepdims=True)
        inside = (weights > -1e-9).all(axis=1)
        heights = (weights * self._triangles[found, :, 2]).sum(axis=1)
        return point[inside], self._index[found[inside]], heights[inside]

    def covers(self, points: np.ndarray) -> np.ndarray:
        point, _, height = self.crossings(points)
        return np.bincount(point[height > points[point, 2]], minlength=len(points)) > 0


def largest(group: np.ndarray, size: np.ndarray, count: int) -> np.ndarray:
    """Up to `count` of the largest members of each group: enough to judge it by."""
    order = np.lexsort((-size, group))
    return order[np.arange(len(order)) - starts(np.bincount(group))[group[order]] < count]
