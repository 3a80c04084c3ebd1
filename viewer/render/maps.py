"""A scene's shadows and light, each redrawn only when what it shows has changed."""

from collections.abc import Callable, Mapping
from typing import Any

import moderngl
import numpy as np

from viewer.gpu.programs import Uniforms, as_bytes
from viewer.gpu.targets import Size, Targets
from viewer.render import shadows
from viewer.render.passes.base import Pass, map_targets
from viewer.render.runner import DrawGeometry, Runner
from viewer.world.records import SHADOW_MAP_SIDE
from viewer.world.world import World

DrawCasters = Callable[[np.ndarray], DrawGeometry]
"""From clip_from_world to the function that draws every outline with it."""


class Maps:
    """They outlast a load that leaves the buildings and props as they were."""

    def __init__(self, ctx: moderngl.Context, light_map_size: Size) -> None:
        self._targets = Targets(ctx, map_targets(light_map_size), (1, 1))
        self.textures = {name: self._targets[name] for name in self._targets.kinds}
        self._shows: dict[object, object] = {}
        self._placed = [shadows.ShadowMap(np.eye(4), 1.0)] * 2

    def update(
        self,
        world: World,
        eye: np.ndarray,
        passes: Mapping[str, list[Pass]],
        runner: Runner,
        uniforms: Uniforms,
        casters: DrawCasters,
    ) -> dict[str, Any]:
        """Draw those that are out of date, and give the uniforms that say where the shadows lie."""
        fitted = world.fitted
        assert fitted

        def is_stale(name: str, *shows: object, part: int = 0) -> bool:
            wanted = (*map(runner.program, passes[name]), *shows)
            stale, self._shows[name, part] = self._shows.get((name, part)) != wanted, wanted
            return stale

        def draw(name: str, clip_from_world: np.ndarray) -> None:
            runner.run(passes[name], self._targets, uniforms, casters(clip_from_world))

        if is_stale("reflections", world.scene.light, world.scene.ground, fitted.sky_picture):
            draw("reflections", np.eye(4))
        if "light" in passes and is_stale("light", fitted):
            draw("light", np.eye(4))

        to_sun, bounds = uniforms["sky_to_sun"], world.reach - fitted.origin
        for part, region in enumerate((shadows.region_around(eye - fitted.origin, bounds), ())):
            if to_sun[2] > 0 and is_stale("shadows", *to_sun, *region, part=part):
                self._placed[part] = shadows.shadow_map(to_sun, bounds, region)
                box = (part * SHADOW_MAP_SIDE, 0, SHADOW_MAP_SIDE, SHADOW_MAP_SIDE)
                self._targets.clear("shadow_maps", box)
                self._targets.framebuffer(depth="shadow_maps").viewport = box
                draw("shadows", self._placed[part].clip_from_world)
        near, far = self._placed
        return {
            "near_map_from_world": as_bytes(near.map_from_world),
            "far_map_from_world": as_bytes(far.map_from_world),
            "shadow_texels": (near.texel, far.texel),
        }
