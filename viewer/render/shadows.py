"""Where the sun's two shadow maps lie. They move only when the camera has gone some way."""

import math
from dataclasses import dataclass

import numpy as np

from viewer.camera import View, corners, vector
from viewer.world.records import SHADOW_MAP_SIDE

NEAR_REACH = 64.0  # metres around the camera that get the sharper map, at the least

Region = tuple[float, ...]
"""The middle and reach of a box, or nothing for the whole scene."""

_MAP_FROM_CLIP = np.array([[0.5, 0, 0, 0.5], [0, 0.5, 0, 0.5], [0, 0, 0.5, 0.5], [0, 0, 0, 1]])


@dataclass(frozen=True)
class ShadowMap:
    clip_from_world: np.ndarray
    texel: float  # metres

    @property
    def map_from_world(self) -> np.ndarray:
        return _MAP_FROM_CLIP @ self.clip_from_world


def region_around(eye: np.ndarray, bounds: np.ndarray) -> Region:
    """It moves in steps, and grows with height."""
    nearest = np.clip(eye, *bounds)
    away = math.dist(eye, nearest) + 0.7 * (nearest[2] - bounds[0, 2])
    reach = NEAR_REACH * 2 ** round(math.log2(1 + 2 * away / NEAR_REACH))
    step = reach / 4
    return (*(np.round(nearest / step) * step), reach)


def shadow_map(to_sun: np.ndarray, bounds: np.ndarray, region: Region) -> ShadowMap:
    axes = View(vector(to_sun), (0, 0, 0)).axes()
    casters = corners(bounds) @ axes.T
    margin = 0.01 * np.ptp(casters, axis=0) + 0.1
    low, high = casters.min(axis=0) - margin, casters.max(axis=0) + margin
    if region:
        middle, reach = axes[:2] @ region[:3], region[3]
        low[:2] = np.clip(middle - reach, low[:2], high[:2] - 0.1)
        high[:2] = np.clip(middle + reach, low[:2] + 0.1, high[:2])

    clip_from_world = np.eye(4)
    clip_from_world[:3, :3] = axes * 2 / (high - low)[:, None]
    clip_from_world[:3, 3] = -(high + low) / (high - low)
    return ShadowMap(clip_from_world, float((high - low)[:2].max()) / SHADOW_MAP_SIDE)
