"""Flat polygons in space, cut into triangles."""

import mapbox_earcut
import numpy as np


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
