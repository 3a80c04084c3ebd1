"""A World on the GPU, and the drawing of it."""

import itertools
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, ClassVar

import moderngl
import numpy as np

from viewer.cache import Cache
from viewer.gpu.glsl import ShaderFiles
from viewer.gpu.programs import Program, Programs, Recipe, Uniforms, as_bytes
from viewer.gpu.targets import Targets
from viewer.render import frame
from viewer.render.maps import Maps
from viewer.render.outputs import INSPECT_DEFINES, INSPECTED
from viewer.render.passes import maps
from viewer.render.passes.base import Pass
from viewer.render.runner import DrawGeometry, Runner
from viewer.render.sample import Sample
from viewer.render.upload import Drawable, Uploader, grid_uniforms
from viewer.world.painted import Copies
from viewer.world.world import World


class Stage:
    """`shaders` are for the fitted layout. Programs are compiled on first use."""

    runner_class: ClassVar = Runner
    keeps_history: ClassVar = True  # its film can mix a moving picture with those before

    def __init__(
        self,
        ctx: moderngl.Context,
        cache: Cache,
        world: World,
        shaders: ShaderFiles,
        grid_shaders: ShaderFiles,
        *,
        compute: bool = False,
        software: bool = False,
    ) -> None:
        self.ctx, self.world, self.compute = ctx, world, compute
        self.shaders, self._grid_shaders = shaders, grid_shaders
        self.programs = Programs(ctx, cache, world.scene.uniforms)
        fitted, upload = world.fitted, Uploader(ctx, cache)
        defines = (*(fitted.features if fitted else ()), *INSPECT_DEFINES)
        defines += ("SOFTWARE_RENDERER",) * software
        self.runner = self.runner_class(self.programs, shaders, defines, compute=compute)
        self.grids = [upload.grid(grid) for grid in world.grids]
        self.uniforms: dict[str, Any] = {}
        if fitted:
            self._faces = upload.faces(fitted.mesh)
            self._painted = self._upload_painted(upload, fitted.painted)
            self._planted = [upload.planted(each) for each in fitted.streets.planted]
            others = tuple(grid.placed for grid in world.grids)
            casters = (fitted.buildings, fitted.painted, fitted.streets.planted, others)
            size = fitted.light_map_size
            self._maps = cache.get(("maps", casters, shaders, size), lambda: Maps(ctx, size))
            self.uniforms = {
                **fitted.uniforms,
                **upload.textures(fitted.textures, fitted.layers),
                **self._maps.textures,
            }
        self.map_passes = self._map_passes()
        self.color_passes, self.sketch_passes = self._frames()
        self._variants: dict[tuple[str, ...], list[Pass]] = {}

    def recipes(self, steps: Sequence[Pass]) -> list[Recipe]:
        """Of the programs that these passes need, with those that draw the maps."""
        recipes = []
        for step in itertools.chain(*self.map_passes.values(), steps):
            if step.draws == "grids":
                recipes += [self.grid_recipe(step, index) for index in range(len(self.grids))]
            else:
                recipes.append(self.runner.recipe(step))
        return list(dict.fromkeys(recipes))

    def grid_recipe(self, step: Pass, index: int) -> Recipe:
        defines = (*self.world.grids[index].features, *INSPECT_DEFINES, *step.defines)
        return Recipe(self._grid_shaders, step.vertex, step.fragment, defines)

    def variant(self, *defines: str) -> list[Pass]:
        """The colour passes, with more names defined in those that shade buildings."""
        if defines not in self._variants:
            self._variants[defines] = [
                replace(step, defines=(*step.defines, *defines))
                if step.name.startswith(("grids", "facade", "furniture", "room"))
                else step
                for step in self.color_passes
            ]
        return self._variants[defines]

    def draw(
        self,
        sample: Sample,
        targets: Targets,
        steps: Sequence[Pass] | None = None,
        uniforms: Uniforms | None = None,
    ) -> None:
        """The finished picture, into the target "display"."""
        values = {**self.updated_maps(sample), **(uniforms or {})}
        self.run(self.color_passes if steps is None else steps, sample, targets, values)

    def updated_maps(self, sample: Sample) -> dict[str, Any]:
        if not self.world.fitted:
            return {}
        return self._maps.update(
            self.world, sample.eye, self.map_passes, self.runner, self.uniforms, self._casters
        )

    def inspect(
        self, sample: Sample, targets: Targets, name: str, shader: str = "fitted/inspect.frag"
    ) -> None:
        """One of INSPECTED, into the target "data". `shader` is the one for fitted buildings."""
        if (shader,) not in self._variants:
            self._variants[shader,] = self._data_passes(shader)
        self.run(self._variants[shader,], sample, targets, {"inspected": INSPECTED.index(name)})

    def run(
        self, steps: Sequence[Pass], sample: Sample, targets: Targets, uniforms: Uniforms
    ) -> None:
        values, runs, clip_from_world = {**self.uniforms, **uniforms}, None, np.eye(4)
        if fitted := self.world.fitted:
            camera = self._camera_uniforms(sample, fitted.origin)
            clip_from_world = camera["clip_from_world"]
            runs = fitted.mesh.runs(clip_from_world)
            values |= {name: as_bytes(value) for name, value in camera.items()}

        def geometry(step: Pass, own: dict[str, Any]) -> None:
            if step.draws == "grids":
                self._draw_grids(step, sample, dict(uniforms, target_size=own["target_size"]))
            elif step.draws == "faces":
                self._faces.draw(self.runner.ready(self.runner.program(step), own), runs)
            elif step.draws == "planted":
                self._draw_planted(step, own, camera["clip_from_world"])
            else:
                self._draw_painted(step, own, clip_from_world, culls=True)

        self.runner.run(steps, targets, values, geometry)

    def _upload_painted(self, upload: Uploader, painted: Sequence[Copies]) -> list[Drawable]:
        return [upload.painted(copies) for copies in painted]

    def _map_passes(self) -> dict[str, list[Pass]]:
        return maps.map_passes(self.world)

    def _frames(self) -> tuple[list[Pass], list[Pass]]:
        lists = (frame.color_passes, frame.sketch_passes)
        color, sketch = (passes(self.world, compute=self.compute) for passes in lists)
        return color, sketch

    def _data_passes(self, shader: str) -> list[Pass]:
        return frame.data_passes(self.world, shader)

    def _camera_uniforms(self, sample: Sample, origin: np.ndarray) -> dict[str, Any]:
        return {
            **sample.ray_uniforms(sample.eye - origin),
            "clip_from_world": sample.clip_from(origin),
            "screen_right": sample.right,
            "screen_up": sample.up,
            "sample_width": sample.width,
        }

    def _casters(self, clip_from_world: np.ndarray) -> DrawGeometry:
        fitted = self.world.fitted
        assert fitted

        def draw(step: Pass, _: dict[str, Any]) -> None:
            if step.draws == "planted":
                self._draw_planted(step, {"clip_from_world": clip_from_world}, clip_from_world)
                return
            if step.draws != "casters":
                values = {"clip_from_world": clip_from_world}
                self._draw_painted(step, values, clip_from_world, culls=False)
                return
            program = self.runner.program(step)
            self.runner.ready(program, {"clip_from_world": clip_from_world})
            self._faces.draw(program, fitted.mesh.runs(clip_from_world))
            for grid, drawable in zip(self.world.grids, self.grids, strict=True):
                from_mesh = np.eye(4)
                from_mesh[:3] = np.column_stack([grid.placed.turn, grid.middle - fitted.origin])
                self.runner.ready(program, {"clip_from_world": clip_from_world @ from_mesh})
                drawable.draw(program)

        return draw

    def _draw_painted(
        self, step: Pass, values: dict[str, Any], clip_from_world: np.ndarray, *, culls: bool
    ) -> None:
        """With `culls`, a material that has one side shows only that."""
        assert self.world.fitted
        program = self.runner.program(step)
        self.ctx.cull_face = "back"
        for copies, drawable in zip(self.world.fitted.painted, self._painted, strict=True):
            if step.draws in copies.groups:
                one_sided = culls and not copies.two_sided
                (self.ctx.enable if one_sided else self.ctx.disable)(moderngl.CULL_FACE)
                own = copies.mesh.paint.uniforms | drawable.textures
                runs = copies.trim.runs(clip_from_world) if copies.trim else None
                drawable.draw(self.runner.ready(program, values | own), runs)

    def _draw_planted(self, step: Pass, values: dict[str, Any], clip: np.ndarray) -> None:
        """They all have one material."""
        program = self.runner.ready(self.runner.program(step), values | self._planted[0].uniforms)
        for drawable in self._planted:
            drawable.draw(program, clip, step.uniforms["detail"])

    def _draw_grids(self, step: Pass, sample: Sample, uniforms: dict[str, Any]) -> None:
        for index, drawable in enumerate(self.grids):
            program = self.programs.get(self.grid_recipe(step, index))
            drawable.draw(self.ready_for_grid(program, index, sample, uniforms))

    def ready_for_grid(
        self, program: Program, index: int, sample: Sample, uniforms: Uniforms
    ) -> Program:
        own = grid_uniforms(self.world.grids[index], sample) | self.grids[index].textures
        # "beyond" is read by the split view's code in shader folders of version 1.
        return self.runner.ready(
            program, {**uniforms, **own, "building": index + 1, "beyond": False}
        )
