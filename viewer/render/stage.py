"""A scene on the GPU: its buildings in both layouts, and the order in which they are drawn."""

from pathlib import Path

import moderngl
import numpy as np

from viewer.render.cache import Cache
from viewer.render.frame import Frame
from viewer.render.grid import GridBuilding
from viewer.render.passes import INSPECTED
from viewer.render.placed import extent, place
from viewer.render.programs import Programs
from viewer.render.targets import Targets
from viewer.scene.schema import Scene

BACKDROP = (0.62, 0.65, 0.69)
"""sRGB, where a scene has no sky."""


class Stage:
    def __init__(
        self, ctx: moderngl.Context, cache: Cache, scene: Scene, shaders: Path | None
    ) -> None:
        self.ctx = ctx
        self.programs = Programs(ctx, cache, shaders or scene.shaders, scene.uniforms)
        materials = [scene.material_of(building) for building in scene.building]
        entries = [
            (place(building, material, cache), material)
            for building, material in zip(scene.building, materials, strict=True)
        ]
        self.grids = [GridBuilding(*entry, self.programs, cache) for entry in entries]
        self.boxes = np.array([placed.bounds for placed, _ in entries])
        self.bounds = extent(self.boxes)
        self.triangles = sum(len(placed.shell.triangles) for placed, _ in entries)
        self.fitted = None

    def draw(self, frame: Frame, targets: Targets) -> None:
        """The finished picture, into the target "display"."""
        self._begin(targets.framebuffer("display", "depth"), (*BACKDROP, 1))
        for grid in self.grids:
            grid.draw(frame)

    def inspect(self, frame: Frame, targets: Targets, name: str) -> None:
        """One of INSPECTED, into the target "data"."""
        self._begin(targets.framebuffer("data", "depth"), (0, 0, 0, 0))
        for number, grid in enumerate(self.grids, start=1):
            grid.inspect(frame, {"inspected": INSPECTED.index(name), "building": number})

    def _begin(self, target: moderngl.Framebuffer, color: tuple[float, ...]) -> None:
        target.use()
        target.clear(*color)
        self.ctx.enable_only(moderngl.DEPTH_TEST | moderngl.CULL_FACE)
        self.ctx.depth_func, self.ctx.cull_face = "<", "back"
