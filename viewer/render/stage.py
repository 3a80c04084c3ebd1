"""A scene on the GPU: its buildings in both layouts, and the order in which they are drawn."""

from pathlib import Path
from typing import Any

import moderngl
import numpy as np

from viewer.errors import inside
from viewer.render.cache import Cache
from viewer.render.film import Film
from viewer.render.fitted import FittedBuildings
from viewer.render.frame import Frame
from viewer.render.grid import GridBuilding, check_frequency
from viewer.render.passes import INSPECTED
from viewer.render.placed import extent, place
from viewer.render.programs import Programs, Uniforms
from viewer.render.shadows import Shadows
from viewer.render.targets import Targets
from viewer.scene.schema import Scene

BACKDROP = (0.342, 0.381, 0.434)
"""Linear, where a scene has no sky: in the albedo pass, and if all its buildings are grids."""


class Stage:
    def __init__(
        self, ctx: moderngl.Context, cache: Cache, scene: Scene, shaders: Path | None
    ) -> None:
        self.ctx = ctx
        self.programs = programs = Programs(ctx, cache, shaders or scene.shaders, scene.uniforms)
        entries = []
        for index, building in enumerate(scene.building):
            material = scene.material_of(building)
            with inside(f"building.{index}."):
                entries.append((place(building, material, cache), material))
        self.boxes = np.array([placed.bounds for placed, _ in entries])
        self.bounds = extent(self.boxes)
        self.triangles = sum(placed.triangles for placed, _ in entries)

        fitted = [entry for entry in entries if entry[1].layout == "fitted"]
        defines = ("AMONG_FITTED",) if fitted else ()
        self.grids: list[GridBuilding] = []
        for building, (placed, material) in zip(scene.building, entries, strict=True):
            if material.layout == "grid":
                with inside(f"material.{scene.material_name(building)}."):
                    check_frequency(placed, material)
                self.grids.append(GridBuilding(placed, material, programs, cache, *defines))
        self.fitted: FittedBuildings | None = None
        if fitted:
            self.fitted = FittedBuildings(fitted, scene, self.bounds[0, 2], programs, cache)
            self.film = Film(programs, scene.light)
            self._outline = programs.get("grid.vert", "fitted/solid.frag")
            bounds = self.bounds - self.fitted.origin
            casters = tuple((placed, material.layout) for placed, material in entries)
            self._shadows = cache.get(("shadows", casters), lambda: Shadows(ctx, bounds))
            all_in_mesh = not (self.grids or self.fitted.painted)
            if all_in_mesh and len(self.fitted.mesh.boxes) > len(self.boxes):
                self.boxes = self.fitted.mesh.boxes + self.fitted.origin

    def draw(
        self, frame: Frame, targets: Targets, *defines: str, uniforms: Uniforms | None = None
    ) -> None:
        """The finished picture, into the target "display". `defines` choose a shader variant."""
        uniforms = dict(uniforms or {})
        if not (fitted := self.fitted):
            with targets.encoding():
                self.begin(targets.framebuffer("display", "depth"), (*BACKDROP, 1))
                for grid in self.grids:
                    grid.draw(frame, uniforms, *defines)
            return
        shadows = self._shadows.uniforms(
            fitted.uniforms["sky.to_sun"], frame.eye - fitted.origin, self._draw_outlines
        )
        self.begin(targets.framebuffer("light", "depth"), (0, 0, 0, 1))  # alpha: nothing yet
        for grid in self.grids:
            grid.draw(frame, uniforms, *defines)
        uniforms |= fitted.frame_uniforms(frame) | shadows
        fitted.draw_painted(uniforms)
        fitted.draw(frame, targets, uniforms, *defines)
        self.film.develop(targets, smooth_outlines=frame.sample_width == 1)

    def inspect(
        self, frame: Frame, targets: Targets, name: str, shader: str = "fitted/inspect.frag"
    ) -> None:
        """One of INSPECTED, into the target "data". `shader` is the one for fitted buildings."""
        uniforms: dict[str, Any] = {"inspected": INSPECTED.index(name)}
        self.begin(targets.framebuffer("data", "depth"), (0, 0, 0, 0))
        for number, grid in enumerate(self.grids, start=1):
            grid.draw(frame, uniforms | {"building": number}, "INSPECT")
        if self.fitted:
            uniforms |= self.fitted.frame_uniforms(frame)
            self.fitted.draw_painted(uniforms, "INSPECT")
            self.fitted.inspect(targets, uniforms, shader)

    def _draw_outlines(self, clip_from_scene: np.ndarray) -> None:
        assert self.fitted
        self.fitted.draw_outlines(clip_from_scene)
        for grid in self.grids:
            grid.draw_outline(self._outline, clip_from_scene, self.fitted.origin)

    def begin(self, target: moderngl.Framebuffer, color: Any) -> None:
        target.use()
        target.clear(color=color)
        self.ctx.enable_only(moderngl.DEPTH_TEST | moderngl.CULL_FACE)
        self.ctx.depth_func, self.ctx.cull_face = "<", "back"
