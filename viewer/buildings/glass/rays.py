"""Many rays against a soup of triangles, through a bounding volume hierarchy kept in arrays.

The baker's Embree is faster, but it is an extra, and has no wheel for Linux on ARM.
"""

from collections.abc import Callable, Iterator

import numpy as np

from viewer.arrays import area_vectors, group_best
from viewer.buildings.plane import plan

BRANCHES = 4
QUERIES_AT_ONCE = 4096  # keeps the arrays of a descent in cache
_EDGE = 1e-7  # in barycentric units: no ray slips between two triangles

# Whether each query meets a box, from their numbers and the box's (3, N) low and high corners.
_Test = Callable[[np.ndarray, np.ndarray, np.ndarray], np.ndarray]


class Tracer:
    def __init__(self, triangles: np.ndarray) -> None:
        self._middle = triangles.mean(axis=(0, 1))
        self._turn = _square_to_walls(triangles)
        local = self._local(triangles)
        margin = 1e-5 * np.abs(local).max()  # boxes are float32
        boxes = np.hstack([local.min(axis=1) - margin, local.max(axis=1) + margin]).astype("f4")
        self._leaves = _split_at_medians(boxes)
        self._levels = _enclose(boxes[self._leaves])
        self._corner, self._sides = local[:, 0], local[:, 1:] - local[:, :1]

    def cast(
        self, origins: np.ndarray, directions: np.ndarray, reach: np.ndarray | float = np.inf
    ) -> tuple[np.ndarray, np.ndarray]:
        """Each ray's distance to the first triangle, either side of it, and which; or inf and -1.

        The arguments broadcast, and directions are unit.
        """
        origins, directions = np.broadcast_arrays(origins, directions)
        shape = origins.shape[:-1]
        origins, directions = self._local(origins.reshape(-1, 3)), directions.reshape(-1, 3)
        directions, limit = directions @ self._turn, np.broadcast_to(reach, shape).ravel()
        start = origins.T.astype("f4", order="C")
        pace = (1 / np.where(np.abs(directions) < 1e-12, 1e-12, directions)).T.astype("f4", "C")

        def pierces(ray: np.ndarray, low: np.ndarray, high: np.ndarray) -> np.ndarray:
            place, rate = start.take(ray, axis=1), pace.take(ray, axis=1)
            low, high = (low - place) * rate, (high - place) * rate
            enters, leaves = np.minimum(low, high).max(axis=0), np.maximum(low, high).min(axis=0)
            return (enters <= leaves) & (leaves >= 0) & (enters <= limit[ray])

        distance, found = np.full(len(limit), np.inf), np.full(len(limit), -1)
        for ray, triangle in self._descend(len(limit), pierces):
            length = self._distances(origins[ray], directions[ray], triangle)
            near = np.isfinite(length) & (length <= limit[ray])
            ray, triangle, length = ray[near], triangle[near], length[near]
            best = group_best(ray % QUERIES_AT_ONCE, QUERIES_AT_ONCE, -length)
            best = best[best >= 0]
            distance[ray[best]], found[ray[best]] = length[best], triangle[best]
        return distance.reshape(shape), found.reshape(shape)

    def escapes(self, origins: np.ndarray, directions: np.ndarray) -> np.ndarray:
        return self.cast(origins, directions)[1] < 0

    def near(self, points: np.ndarray, margin: float) -> tuple[np.ndarray, np.ndarray]:
        """Pairs of a row of (N, K, 3) points and a triangle that may be within `margin` of them."""
        local = self._local(points)
        least, most = (local.min(axis=1) - margin).T, (local.max(axis=1) + margin).T

        def overlaps(row: np.ndarray, low: np.ndarray, high: np.ndarray) -> np.ndarray:
            return ((low <= most[:, row]) & (high >= least[:, row])).all(axis=0)

        pairs = np.hstack([np.zeros((2, 0), int), *self._descend(len(points), overlaps)])
        return np.divmod(np.unique(pairs[0] * len(self._corner) + pairs[1]), len(self._corner))

    def _local(self, points: np.ndarray) -> np.ndarray:
        return (points - self._middle) @ self._turn

    def _descend(self, count: int, meets: _Test) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """Batches of queries with the triangles whose boxes they meet."""
        for first in range(0, count, QUERIES_AT_ONCE):
            query = np.arange(first, min(first + QUERIES_AT_ONCE, count))
            node = np.zeros(len(query), int)
            for level in self._levels:
                boxes = level.take(node, axis=2)
                children = boxes.shape[1]
                hit = np.array([meets(query, boxes[:3, i], boxes[3:, i]) for i in range(children)])
                child, pair = np.nonzero(hit)
                query, node = query[pair], node[pair] * children + child
            yield query, self._leaves[node]

    def _distances(
        self, origins: np.ndarray, directions: np.ndarray, triangle: np.ndarray
    ) -> np.ndarray:
        """Möller and Trumbore (1997). Infinity for a miss."""
        one, other = self._sides[triangle].transpose(1, 0, 2)
        offset = origins - self._corner[triangle]
        p, q = np.cross(directions, other), np.cross(offset, one)
        products = ((one, p), (offset, p), (directions, q), (other, q))
        determinant, *scaled = (np.einsum("nx,nx->n", a, b) for a, b in products)
        with np.errstate(all="ignore"):
            u, v, length = scaled / determinant
            inside = (u > -_EDGE) & (v > -_EDGE) & (u + v < 1 + _EDGE)
        return np.where(inside & (length >= 0), length, np.inf)


def _square_to_walls(triangles: np.ndarray) -> np.ndarray:
    """The turn about Z that lines most walls up with the axes, so that their boxes are thin."""
    outward = plan(area_vectors(triangles))
    angle = np.angle((np.abs(outward) * np.exp(4j * np.angle(outward))).sum()) / 4
    cos, sin = np.cos(angle), np.sin(angle)
    return np.array([(cos, -sin, 0), (sin, cos, 0), (0, 0, 1)])


def _split_at_medians(boxes: np.ndarray) -> np.ndarray:
    """Rows of `boxes` in the order of a balanced tree's leaves. Repeats fill the tree.

    A split may be on either corner, which keeps large triangles apart from small ones.
    """
    halvings = 2 * max(int(np.log2(len(boxes)) - 1) // 2, 0)
    slots = -(-len(boxes) // 2**halvings) * 2**halvings
    order = np.arange(slots) * len(boxes) // slots
    columns = np.ascontiguousarray(boxes.T)
    for level in range(halvings):
        order = order.reshape(2**level, -1)
        corners = columns[:, order]
        keys = corners[np.ptp(corners, axis=2).argmax(axis=0), np.arange(len(order))]
        order = np.take_along_axis(order, np.argpartition(keys, keys.shape[1] // 2), axis=1)
    return order.ravel()


def _enclose(boxes: np.ndarray) -> list[np.ndarray]:
    """From the root down, each level's (6, children, nodes) boxes."""
    nodes = 1
    while len(boxes) % (nodes * BRANCHES) == 0:
        nodes *= BRANCHES
    levels = [boxes.reshape(nodes, -1, 6)]
    while len(levels[0]) > 1:
        low, high = levels[0][..., :3].min(axis=1), levels[0][..., 3:].max(axis=1)
        levels.insert(0, np.hstack([low, high]).reshape(-1, BRANCHES, 6))
    return [np.ascontiguousarray(level.T) for level in levels]
