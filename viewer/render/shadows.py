"""The sun's shadow maps, redrawn only when the sun moves or the camera has gone some way."""

import math
from collections.abc import Callable

import moderngl
import numpy as np

from viewer.camera import View, corners

MAP_SIDE = 2048
NEAR_REACH = 64.0  # metres around the camera that get the sharper map, at the least

DrawCasters = Callable[[np.ndarray], None]
"""Draws every building's outline, given clip_from_scene."""

_MAP_FROM_CLIP = np.array([[0.5, 0, 0, 0.5], [0, 0.5, 0, 0.5], [0, 0, 0.5, 0.5], [0, 0, 0, 1]])


class Shadows:
    """Coordinates are relative to the scene's middle, as `bounds` is."""

    def __init__(self, ctx: moderngl.Context, bounds: np.ndarray) -> None:
        self._ctx, self._bounds = ctx, bounds
        self._maps = ctx.depth_texture((2 * MAP_SIDE, MAP_SIDE))
        self._maps.repeat_x = self._maps.repeat_y = False
        self._target = ctx.framebuffer(depth_attachment=self._maps)
        self._drawn: list[object] = [None, None]
        self._matrices = [np.eye(4), np.eye(4)]
        self._texels = [1.0, 1.0]

    def uniforms(self, to_sun: np.ndarray, eye: np.ndarray, draw: DrawCasters) -> dict[str, object]:
        """Bring the maps up to date, and give what shaders/fitted/outdoors.glsl needs of them."""
        if to_sun[2] > 0:
            for index, region in enumerate((self._around(eye), ())):
                if self._drawn[index] != (wanted := (*to_sun, *region)):
                    self._draw(index, to_sun, region, draw)
                    self._drawn[index] = wanted
        return {
            "shadow_maps": self._maps,
            "near_map_from_scene": self._matrices[0],
            "far_map_from_scene": self._matrices[1],
            "shadow_texels": tuple(self._texels),
        }

    def _around(self, eye: np.ndarray) -> tuple[float, ...]:
        """The middle and reach of a box near the eye. It moves in steps, and grows with height."""
        nearest = np.clip(eye, *self._bounds)
        away = math.dist(eye, nearest) + 0.7 * (nearest[2] - self._bounds[0, 2])
        reach = NEAR_REACH * 2 ** round(math.log2(1 + 2 * away / NEAR_REACH))
        step = reach / 4
        return (*(np.round(nearest / step) * step), reach)

    def _draw(
        self, index: int, to_sun: np.ndarray, region: tuple[float, ...], draw: DrawCasters
    ) -> None:
        axes = View((to_sun[0], to_sun[1], to_sun[2]), (0, 0, 0)).axes()
        casters = corners(self._bounds) @ axes.T
        margin = 0.01 * np.ptp(casters, axis=0) + 0.1
        low, high = casters.min(axis=0) - margin, casters.max(axis=0) + margin
        if region:
            middle, reach = axes[:2] @ region[:3], region[3]
            low[:2] = np.clip(middle - reach, low[:2], high[:2] - 0.1)
            high[:2] = np.clip(middle + reach, low[:2] + 0.1, high[:2])

        clip_from_scene = np.eye(4)
        clip_from_scene[:3, :3] = axes * 2 / (high - low)[:, None]
        clip_from_scene[:3, 3] = -(high + low) / (high - low)
        self._matrices[index] = _MAP_FROM_CLIP @ clip_from_scene
        self._texels[index] = float((high - low)[:2].max()) / MAP_SIDE

        self._target.viewport = viewport = (index * MAP_SIDE, 0, MAP_SIDE, MAP_SIDE)
        self._target.use()
        self._target.clear(viewport=viewport)
        self._ctx.enable_only(moderngl.DEPTH_TEST | moderngl.CULL_FACE)
        self._ctx.depth_func, self._ctx.cull_face = "<", "front"
        draw(clip_from_scene)
        self._ctx.cull_face = "back"
