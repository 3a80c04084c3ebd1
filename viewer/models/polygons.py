"""Flat polygons in space, cut into triangles."""

import mapbox_earcut
import numpy as np

from viewer.arrays import starts

_SQUARE = np.array([(0.0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0)])


def triangulate(points: np.ndarray, ring_sizes: list[int]) -> np.ndarray:
    """(T, 3) indices into `points`, the outer ring and then its holes, wound as the outer ring."""
    local = points - points[0]
    outer = local[: ring_sizes[0]]
    moments = outer[:-1].T @ outer[1:]
    normal = (moments - moments.T)[[1, 2, 0], [2, 0, 1]]  # Newell's method
    axis = int(np.abs(normal).argmax())
    flat = np.ascontiguousarray(local[:, [(axis + 1) % 3, (axis + 2) % 3]])
    ends = np.cumsum(ring_sizes, dtype=np.uint32)
    corners = mapbox_earcut.triangulate_float64(flat, ends).astype(np.int64).reshape(-1, 3)
    u, v = flat[corners[:, 1]] - flat[corners[:, 0]], flat[corners[:, 2]] - flat[corners[:, 0]]
    area = (u[:, 0] * v[:, 1] - u[:, 1] * v[:, 0]).sum()
    return corners if area * normal[axis] >= 0 else corners[:, ::-1]


def triangulate_all(points: np.ndarray, sizes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Polygons that have `sizes` of the points each, as `triangulate` would cut them one by one.

    Gives (T, 3) indices into `points`, and each triangle's polygon.
    """
    first = starts(sizes)
    triangles, quads = np.flatnonzero(sizes == 3), np.flatnonzero(sizes == 4)
    turn = _turn(points[first[quads, None] + np.arange(4)])
    cuts = [(triangles, np.array([[0, 1, 2]]))]
    cuts += [(quads[turn == way], triangulate(_SQUARE * (way, 1, 1), [4])) for way in (1, -1)]
    corners = [(first[which, None, None] + cut).reshape(-1, 3) for which, cut in cuts]
    polygon = [which.repeat(len(cut)) for which, cut in cuts]
    for index in np.append(quads[turn == 0], np.flatnonzero(sizes > 4)).tolist():
        start, size = int(first[index]), int(sizes[index])
        if np.isfinite(ring := points[start : start + size]).all():
            corners.append(triangulate(ring, [size]) + start)
            polygon.append(np.full(len(corners[-1]), index))
    owner = np.concatenate(polygon)
    order = np.argsort(owner, kind="stable")
    return np.concatenate(corners)[order], owner[order]


def _turn(quads: np.ndarray) -> np.ndarray:
    """1 or -1 for a clearly convex quad, by its winding about its main axis, and otherwise 0."""
    edges = np.roll(quads, -1, axis=1) - quads
    bends = np.cross(edges, np.roll(edges, -1, axis=1))
    normal = bends.sum(axis=1)
    size = np.abs(normal)
    # At 45 degrees two axes tie, and rounding picks: they must then agree.
    main = size >= size.max(axis=1, keepdims=True, initial=0) * (1 - 1e-6)
    turn = np.zeros(len(quads), int)
    for way in (1, -1):
        turn[((way * bends > 1e-6 * size[:, None]).all(axis=1) | ~main).all(axis=1)] = way
    return turn * np.isfinite(normal).all(axis=1)
