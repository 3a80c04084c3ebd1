"""Loose triangles that know their colours."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from viewer.arrays import area_vectors

Paint = Callable[[np.ndarray, np.ndarray], np.ndarray]
"""(N,) triangles and (N, 3) weights of their corners -> (N, 6) linear albedo, then emission."""

WELD = 1e-4  # metres; corners this close are one vertex


@dataclass(frozen=True)
class ColouredMesh:
    corners: np.ndarray  # (T, 3, 3) float32, metres
    facing: np.ndarray  # (T, 3) unit normal of the side that is lit, whatever the winding
    normals: np.ndarray  # (T, 3, 3) smooth, on that side
    ids: np.ndarray  # (T,) what `paint` calls each triangle
    paint: Paint

    def __len__(self) -> int:
        return len(self.ids)

    def __getitem__(self, chosen: np.ndarray) -> "ColouredMesh":
        parts = (self.corners, self.facing, self.normals, self.ids)
        corners, facing, normals, ids = (part[chosen] for part in parts)
        return ColouredMesh(corners, facing, normals, ids, self.paint)

    def flipped(self, chosen: np.ndarray) -> "ColouredMesh":
        sign = np.where(chosen, np.float32(-1), np.float32(1))[:, None]
        return replace(self, facing=self.facing * sign, normals=self.normals * sign[:, None])

    def colours(self, triangles: np.ndarray, weights: np.ndarray) -> np.ndarray:
        return self.paint(self.ids[triangles], weights)

    def mean_colours(self, samples: int) -> np.ndarray:
        every = np.arange(len(self))
        spots = corner_weights(lattice(samples))
        total = sum(self.colours(every, np.tile(spot, (len(self), 1))) for spot in spots)
        return np.asarray(total) / samples


def floats(values: ArrayLike) -> np.ndarray:
    return np.asarray(values, np.float32)


def dot(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    return np.einsum("...i,...i->...", a, b)


def length(vectors: np.ndarray) -> np.ndarray:
    return np.sqrt(dot(vectors, vectors))


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.maximum(length(vectors), 1e-20)[..., None]


def blend(values: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """(N, 3, C) values at corners, mixed by (N, 3) weights."""
    return np.einsum("nkc,nk->nc", values, weights)


def areas(corners: np.ndarray) -> np.ndarray:
    return length(area_vectors(corners))


def lattice(count: int) -> np.ndarray:
    """(count, 2) points spread evenly over the unit square: a Fibonacci lattice."""
    steps = np.arange(count) + 0.5
    return np.stack([steps / count, steps * (5**0.5 - 1) / 2 % 1], axis=-1).astype(np.float32)


def corner_weights(square: np.ndarray) -> np.ndarray:
    """Points of the unit square, as evenly spread points of a triangle."""
    root = np.sqrt(square[..., 0])
    return np.stack([1 - root, root * square[..., 1], root * (1 - square[..., 1])], axis=-1)


def distinct_rows(rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The first of each kind of row, and each row's kind. Far quicker than `np.unique`."""
    order = np.lexsort(rows.T)
    new = np.ones(len(rows), bool)
    new[1:] = (np.diff(rows[order], axis=0) != 0).any(axis=1)
    kinds = np.empty(len(rows), np.int64)
    kinds[order] = np.cumsum(new) - 1
    return order[new], kinds


def welded(corners: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """(V, 3) vertices and (T, 3) indices."""
    points = corners.reshape(-1, 3)
    first, kinds = distinct_rows(np.rint(points / WELD).astype(np.int32))
    return points[first], kinds.reshape(-1, 3)


def groups(count: int, a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """A label for each of `count` things, the same for those that links a-b join."""
    links = sparse.coo_matrix((np.ones(len(a), bool), (a, b)), shape=(count, count))
    return connected_components(links, directed=False)[1]


def pieces(corners: np.ndarray) -> np.ndarray:
    """A label for each triangle, the same for those that shared vertices join."""
    vertices, faces = welded(corners)
    return groups(len(vertices), faces[:, :2].ravel(), faces[:, 1:].ravel())[faces[:, 0]]


def group_bounds(corners: np.ndarray, labels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The lowest and the highest corner of each label's triangles."""
    low = np.full((labels.max(initial=-1) + 1, 3), np.inf, np.float32)
    high = -low
    np.minimum.at(low, labels, corners.min(axis=1))
    np.maximum.at(high, labels, corners.max(axis=1))
    return low, high
