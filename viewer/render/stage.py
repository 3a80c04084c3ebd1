"""A World on the GPU, and the drawing of it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar

import moderngl
import numpy as np

from viewer.cache import Cache
from viewer.gpu.glsl import ShaderFiles
from viewer.gpu.programs import Program, Programs, Recipe, Uniforms, as_bytes
from viewer.gpu.targets import Targets
from viewer.render import frame, shadows
from viewer.render.outputs import INSPECT_DEFINES, INSPECTED
from viewer.render.passes import maps
from viewer.render.passes.base import MAPS, SHADOW_MAP_SIDE, Pass
from viewer.render.runner import Runner
from viewer.render.sample import Sample
from viewer.render.upload import Uploader, grid_uniforms
from viewer.world.mesh import Runs
from viewer.world.world import World


@dataclass
class _Maps:
    """They outlast a load, so each remembers what it was last drawn from."""

    targets: Targets
    shows: dict[object, object] = field(default_factory=dict)
    placed: list[shadows.ShadowMap] = field(
        default_factory=lambda: [shadows.ShadowMap(np.eye(4), 1.0)] * 2
    )

    def is_stale(self, name: object, wanted: object) -> bool:
        """True the first time that this is asked for. The caller then draws it."""
        stale, self.shows[name] = self.shows.get(name) != wanted, wanted
        return stale


class Stage:
    """`shaders` are for the fitted layout. Programs are compiled by `compile`, or on first use."""

    map_passes: ClassVar = {step.name: step for step in (maps.SHADOWS, maps.PLAN, maps.REFLECTIONS)}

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
        self.runner = Runner(self.programs, shaders, defines, compute=compute)
        self.grids = [upload.grid(grid) for grid in world.grids]
        self.uniforms: dict[str, Any] = {}
        self._maps = cache.get("maps", lambda: _Maps(Targets(ctx, MAPS, (1, 1))))
        if fitted:
            self._faces = upload.faces(fitted.mesh)
            self._painted = [upload.painted(mesh) for mesh in fitted.painted]
            self._casters = (fitted.buildings, tuple(grid.placed for grid in world.grids))
            self.uniforms = {
                **fitted.uniforms,
                **upload.textures(fitted.textures, fitted.layers),
                **{name: self._maps.targets[name] for name in MAPS},
            }
        self.color_passes, self.sketch_passes = self._frames()
        self._variants: dict[tuple[str, ...], list[Pass]] = {}

    def recipes(self, steps: Sequence[Pass]) -> list[Recipe]:
        """Of the programs that these passes need, with those that draw the maps."""
        steps = [*self.map_passes.values(), *steps] if self.world.fitted else steps
        recipes = []
        for step in steps:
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
        lit = self._updated_maps(sample) if self.world.fitted else {}
        self.run(
            self.color_passes if steps is None else steps,
            sample,
            targets,
            lit | dict(uniforms or {}),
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
        values, runs = {**self.uniforms, **uniforms}, None
        if fitted := self.world.fitted:
            camera = self._camera_uniforms(sample, fitted.origin)
            runs = fitted.mesh.runs(camera["clip_from_world"])
            values |= {name: as_bytes(value) for name, value in camera.items()}

        def geometry(step: Pass, own: dict[str, Any]) -> None:
            if step.draws == "grids":
                self._draw_grids(step, sample, dict(uniforms, target_size=own["target_size"]))
            else:
                self._draw_meshes(step, own, runs)

        self.runner.run(steps, targets, values, geometry)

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

    def _caster_uniforms(self, clip_from_world: np.ndarray) -> dict[str, Any]:
        return {"clip_from_world": clip_from_world}

    def _shadow_uniforms(self, near: shadows.ShadowMap, far: shadows.ShadowMap) -> dict[str, Any]:
        return {
            "near_map_from_world": as_bytes(near.map_from_world),
            "far_map_from_world": as_bytes(far.map_from_world),
            "shadow_texels": (near.texel, far.texel),
        }

    def _updated_maps(self, sample: Sample) -> dict[str, Any]:
        """Draw those that are out of date, and give the uniforms that say where they lie."""
        fitted, kept, scene = self.world.fitted, self._maps, self.world.scene
        assert fitted
        passes = self.map_passes
        sky = (scene.light, scene.ground, fitted.sky_picture)
        if kept.is_stale("reflections", (sky, self.runner.program(passes["reflections"]))):
            self.runner.run([passes["reflections"]], kept.targets, self.uniforms, lambda *_: None)

        casters = (self._casters, self.runner.program(passes["shadows"]))
        if kept.is_stale("plan", casters):
            scale = 2 * fitted.uniforms["plan_scale"]
            self._draw_casters(passes["plan"], np.diag([scale, scale, scale, 1]))
            kept.targets["buildings_plan"].build_mipmaps()

        to_sun, bounds = fitted.uniforms["sky_to_sun"], self.world.bounds - fitted.origin
        near = shadows.region_around(sample.eye - fitted.origin, bounds)
        for index, region in enumerate((near, ())):
            if to_sun[2] > 0 and kept.is_stale(index, (casters, *to_sun, *region)):
                kept.placed[index] = shadows.shadow_map(to_sun, bounds, region)
                box = (index * SHADOW_MAP_SIDE, 0, SHADOW_MAP_SIDE, SHADOW_MAP_SIDE)
                kept.targets.clear("shadow_maps", box)
                kept.targets.framebuffer(depth="shadow_maps").viewport = box
                self._draw_casters(passes["shadows"], kept.placed[index].clip_from_world)
        return self._shadow_uniforms(*kept.placed)

    def _draw_casters(self, step: Pass, clip_from_world: np.ndarray) -> None:
        fitted = self.world.fitted
        assert fitted

        def geometry(step: Pass, values: dict[str, Any]) -> None:
            program = self.runner.ready(self.runner.program(step), values)
            self._faces.draw(program, fitted.mesh.runs(clip_from_world))
            for part in self._painted:
                part.draw(program)
            for grid, drawable in zip(self.world.grids, self.grids, strict=True):
                world_from_mesh = np.eye(4)
                world_from_mesh[:3] = np.column_stack(
                    [grid.placed.turn, grid.middle - fitted.origin]
                )
                program.set(self._caster_uniforms(clip_from_world @ world_from_mesh))
                drawable.draw(program)

        self.runner.run(
            [step], self._maps.targets, self._caster_uniforms(clip_from_world), geometry
        )

    def _draw_meshes(self, step: Pass, values: dict[str, Any], runs: Runs | None) -> None:
        program = self.runner.program(step)
        if step.draws == "faces":
            self._faces.draw(self.runner.ready(program, values), runs)
            return
        for part in self._painted:
            part.draw(self.runner.ready(program, values | part.textures))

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
