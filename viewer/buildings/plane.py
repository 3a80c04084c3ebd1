"""Geometry in two dimensions, where a point is the complex number x + iy.

`(point - start) * right.conj()` is then a point in a wall's frame: the real part runs along the
wall, and the imaginary part into the building.
"""

import numpy as np


def plan(points: np.ndarray) -> np.ndarray:
    return points[..., 0] + 1j * points[..., 1]


def xy(points: np.ndarray) -> np.ndarray:
    return np.stack([points.real, points.imag], axis=-1)


def lifted(points: np.ndarray, height: np.ndarray | float) -> np.ndarray:
    """(..., 3): points in plan, at a height."""
    return np.stack(np.broadcast_arrays(points.real, points.imag, height), axis=-1)


def unit(vectors: np.ndarray) -> np.ndarray:
    """+X for a vector of no length."""
    length = np.abs(vectors)
    return np.divide(vectors, length, out=np.ones_like(vectors), where=length > 0)


def heights_between(
    p: np.ndarray, q: np.ndarray, left: np.ndarray | float, right: np.ndarray | float
) -> tuple[np.ndarray, np.ndarray]:
    """The least and greatest y of each segment between two values of x; (inf, -inf) if none."""
    run, rise = q.real - p.real, q.imag - p.imag
    upright = np.abs(run) < 1e-12
    run = np.where(upright, 1, run)
    one = p.imag + rise * np.where(upright, 0, np.clip((left - p.real) / run, 0, 1))
    other = p.imag + rise * np.where(upright, 1, np.clip((right - p.real) / run, 0, 1))
    meets = (np.maximum(p.real, q.real) > left) & (np.minimum(p.real, q.real) < right)
    return (
        np.where(meets, np.minimum(one, other), np.inf),
        np.where(meets, np.maximum(one, other), -np.inf),
    )


def section(points: np.ndarray, side: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Cut triangles by a plane. `side` is each corner's distance from it, `points` its place in it.

    Returns the triangles that are cut, and where their outlines go down through it and come up.
    """
    above = side > 0
    rows = np.flatnonzero(above.any(axis=1) & ~above.all(axis=1))
    above, then_above = above[rows], np.roll(above[rows], -1, axis=1)

    def crossing(edges: np.ndarray) -> np.ndarray:
        one = edges.argmax(axis=1)
        other = (one + 1) % 3
        share = side[rows, one] / (side[rows, one] - side[rows, other])
        return points[rows, one] + share * (points[rows, other] - points[rows, one])

    return rows, crossing(above & ~then_above), crossing(~above & then_above)


def envelopes(points: np.ndarray, margin: float = 0) -> np.ndarray:
    """For an STRtree: the diagonal of the box around each row of points."""
    import shapely  # a box should not wait for it

    ends = np.empty((len(points), 2, 2))
    for axis, values in enumerate((points.real, points.imag)):
        ends[:, 0, axis] = values.min(axis=1) - margin
        ends[:, 1, axis] = values.max(axis=1) + margin
    return np.asarray(shapely.linestrings(ends))
