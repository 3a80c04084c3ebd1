"""Heights that a map gives only as the Z of its coordinates."""

import numpy as np
import shapely

from viewer.arrays import group_max, group_min

LOWEST = 1.5  # metres: anything less is the slope of the ground, or a Z that is only filled in
HIGHEST_GROUND = 150.0  # if even the lowest outline is above this, Z is above the sea
FEW = 3  # so few outlines may well all be towers
_SEAM = 1e-3  # of a building's width


def heights_in_z(
    polygon: np.ndarray, feature: np.ndarray, count: int, unit: float
) -> tuple[np.ndarray, np.ndarray]:
    """For each of `count` features its height or NaN, and whether it is a solid.

    A solid has polygons that lie over one another, and is as high as they span. Any other shape is
    a roof's outline, at its height above the ground.
    """
    points, owner = shapely.get_coordinates(polygon, include_z=True, return_index=True)
    known = np.abs(points[:, 2]) < 1e5
    z, owner = points[known, 2] * unit, feature[owner[known]]
    low, high = group_min(owner, z, count), group_max(owner, z, count)
    is_solid = (high - low >= LOWEST) & (np.bincount(feature, minlength=count) > 1)
    for index, faces in _faces(polygon, feature, is_solid):
        is_solid[index] = _is_solid(faces)
    height = np.where(is_solid, high - low, high)
    outlines = ~is_solid & np.isfinite(high)
    if outlines.sum() > FEW and high[outlines].min() > HIGHEST_GROUND:
        height[outlines] = np.nan
    return np.where(height >= LOWEST, height, np.nan), is_solid


def flattened(
    polygon: np.ndarray, feature: np.ndarray, is_solid: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """With each solid's faces, which are in metres and in plan, joined into its footprint."""
    solids = _faces(polygon, feature, is_solid)
    plans = np.array([_plan(faces) for _, faces in solids], object)
    flat = ~is_solid[feature]
    owner = np.append(feature[flat], [index for index, _ in solids]).astype(int)
    order = np.argsort(owner, kind="stable")
    return np.append(polygon[flat], plans)[order], owner[order]


def _faces(
    polygon: np.ndarray, feature: np.ndarray, chosen: np.ndarray
) -> list[tuple[int, np.ndarray]]:
    """`feature` is in order."""
    indices = np.flatnonzero(chosen)
    ends = zip(
        *(np.searchsorted(feature, indices, side) for side in ("left", "right")), strict=True
    )
    return [(index, polygon[a:b]) for index, (a, b) in zip(indices.tolist(), ends, strict=True)]


def _is_solid(faces: np.ndarray) -> bool:
    """Whether some face is upright or hides another, seen from above."""
    if not (np.abs(shapely.get_coordinates(faces)) < 1e9).all():
        return False
    area = shapely.area(faces)
    return bool(area.min() <= _SEAM * area.max() or _plan(faces).area < 0.75 * area.sum())


def _plan(faces: np.ndarray) -> shapely.Geometry:
    return shapely.union_all(shapely.make_valid(faces, method="structure", keep_collapsed=False))
