"""Which of a mesh's triangles lie above or below a point."""

from collections.abc import Iterator

import numpy as np

from viewer.arrays import gather, starts
from viewer.buildings.boxtree import BoxTree, Meets
from viewer.buildings.mend.topology import WeldedMesh
from viewer.buildings.plane import plan

Crossings = tuple[np.ndarray, np.ndarray, np.ndarray]
"""Where vertical lines through points meet a mesh: which point, triangle and Z."""


class Overhead:
    """In a search, axis 2 is each triangle's heights, or its `span` if that is given.

    Axis 3 is its `label`. Both have a value for every triangle of the mesh.
    """

    def __init__(
        self,
        mesh: WeldedMesh,
        chosen: np.ndarray,
        *,
        span: tuple[np.ndarray, np.ndarray] | None = None,
        label: np.ndarray | None = None,
    ) -> None:
        self._index = np.flatnonzero(chosen & (np.abs(mesh.normals[:, 2]) > 0.05))
        triangles = mesh.triangles[self._index]
        self._corners, self._heights = plan(triangles).T.copy(), triangles[..., 2].T.copy()
        labels = [] if label is None else [label[self._index]]
        low, high = (np.vstack([pick(triangles, axis=1).T, *labels]) for pick in (np.min, np.max))
        if span:
            low[2], high[2] = span[0][self._index], span[1][self._index]
        self._tree = BoxTree(low, high)

    def search(self, points: np.ndarray, wanted: Meets | None = None) -> Iterator[Crossings]:
        """In batches. Under a tower there is a crossing for each floor, so say what is `wanted`."""
        x, y = points[:, :2].T.copy()

        def meets(point: np.ndarray, low: np.ndarray, high: np.ndarray) -> np.ndarray:
            east, north = x[point], y[point]
            within = (low[0] <= east) & (east <= high[0]) & (low[1] <= north) & (north <= high[1])
            return within & wanted(point, low, high) if wanted else within

        for point, found in self._tree.search(len(points), meets):
            a, b, c = self._corners.take(found, axis=1) - (x[point] + 1j * y[point])
            weights = np.array([(p.conj() * q).imag for p, q in ((b, c), (c, a), (a, b))])
            weights /= weights.sum(axis=0)
            inside = (weights > -1e-9).all(axis=0)
            heights = (weights * self._heights.take(found, axis=1)).sum(axis=0)
            yield point[inside], self._index[found[inside]], heights[inside]

    def crossings(self, points: np.ndarray) -> list[np.ndarray]:
        """All of them at once, for few points or a mesh of few layers."""
        return gather(self.search(points), int, int, float)

    def covers(self, points: np.ndarray, label: np.ndarray | None = None) -> np.ndarray:
        """Whether each point has a triangle above it: if points have labels, one with its own."""
        covered, level = np.zeros(len(points), bool), points[:, 2].copy()

        def wanted(point: np.ndarray, low: np.ndarray, high: np.ndarray) -> np.ndarray:
            above = ~covered[point] & (high[2] >= level[point] - 1e-6)
            if label is None:
                return above
            return above & (low[3] <= label[point]) & (label[point] <= high[3])

        for point, _, height in self.search(points, wanted):
            covered[point[height > level[point]]] = True
        return covered


def largest(group: np.ndarray, size: np.ndarray, count: int) -> np.ndarray:
    """Up to `count` of the largest members of each group: enough to judge it by."""
    order = np.lexsort((-size, group))
    return order[np.arange(len(order)) - starts(np.bincount(group))[group[order]] < count]
