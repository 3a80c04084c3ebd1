"""The frame of version 1, fed from a World."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any, ClassVar

import moderngl
import numpy as np

from viewer.cache import Cache
from viewer.gpu.glsl import ShaderFiles
from viewer.gpu.programs import Program, Recipe, Uniforms, VertexArrays
from viewer.gpu.targets import Target, Targets
from viewer.legacy import tables
from viewer.legacy.ground import old_ground, old_plan
from viewer.legacy.lighting import old_light
from viewer.legacy.painted import LAYOUT, flattened
from viewer.render import frame
from viewer.render.passes import geometry, painted
from viewer.render.passes.base import BLOOM_HEIGHT, Pass
from viewer.render.passes.film import film
from viewer.render.runner import Runner
from viewer.render.sample import Sample
from viewer.render.stage import Stage
from viewer.render.upload import Drawable, Uploader
from viewer.world.painted import Copies
from viewer.world.records import FURNITURE_FADE, REFLECTIONS_SIDE
from viewer.world.world import World

_RENAMED = {
    "fitted/visibility.vert": "fitted/faces.vert",
    "fitted/visibility.frag": "fitted/faces.frag",
    "fitted/cutout.frag": "fitted/solid.frag",
}
_PAINTED = replace(painted.SOLID, outputs=("light",))
_TARGETS = {"old mask": Target("r8", (1, 0, 0, 0)), "old furniture": Target("r32f")}
_HAZE_HEIGHT = 250.0


def _old(step: Pass) -> Pass:
    vertex, fragment = (_RENAMED.get(name, name) for name in (step.vertex, step.fragment))
    return replace(step, vertex=vertex, fragment=fragment)


def _old_passes(steps: Sequence[Pass]) -> list[Pass]:
    """It had no trees or lamp posts."""
    return [_old(step) for step in steps if step.draws != "planted"]


def _screen(name: str, shader: str, outputs: tuple[str, ...], layer: str = "", **more: Any) -> Pass:
    inputs = {"faces": f"faces{layer}", **more.pop("inputs", {})}
    more |= {"uniforms": {"beyond": bool(layer)}, "depth": f"depth{layer}"}
    return Pass(name, f"fitted/{shader}.frag", outputs, inputs, **more)


class _Renaming(Runner):
    """Version 1 called world space the scene."""

    def recipe(self, step: Pass) -> Recipe:
        """It had no pass that resolves the light, so that one takes today's includes."""
        recipe = super().recipe(step)
        return replace(recipe, shaders=ShaderFiles()) if step.name == "resolve" else recipe

    def ready(self, program: Program, uniforms: Uniforms) -> Program:
        renamed = {name.replace("_world", "_scene"): value for name, value in uniforms.items()}
        return super().ready(program, renamed)


class LegacyStage(Stage):
    runner_class: ClassVar = _Renaming
    keeps_history: ClassVar = False

    def __init__(
        self, ctx: moderngl.Context, cache: Cache, world: World, shaders: ShaderFiles
    ) -> None:
        self._cache = cache
        super().__init__(ctx, cache, world, shaders, shaders)
        fitted, now = world.fitted, self.uniforms
        assert fitted
        named = tables.building_tables(fitted) | cache.get(
            ("old furniture", fitted.library), lambda: tables.furniture_tables(fitted.library)
        )
        plan = cache.get(("old plan", fitted.site), lambda: old_plan(world))
        self._widest_room = float(fitted.site.cells["width"].max(initial=0))
        self.uniforms = now | Uploader(ctx, cache).textures({**named, "buildings_plan": plan})
        self.uniforms["buildings_plan"].repeat_x = False
        self.uniforms |= old_ground(world)
        self.uniforms |= old_light(world.scene.light, fitted) | {
            "furniture_switch": FURNITURE_FADE,
            "texel_angle": 2 * np.pi / REFLECTIONS_SIDE,
        }

    def _upload_painted(self, upload: Uploader, painted: Sequence[Copies]) -> list[Drawable]:
        def drawable(copies: Copies) -> Drawable:
            vertices, picture = flattened(copies), copies.mesh.paint.textures["base_color"]
            arrays = VertexArrays(self.ctx.buffer(vertices), *LAYOUT)
            return Drawable(arrays, len(vertices), upload.textures({"base_color": picture}))

        return [self._cache.get(("old painted", each), partial(drawable, each)) for each in painted]

    def _map_passes(self) -> dict[str, list[Pass]]:
        passes = super()._map_passes()
        return {name: _old_passes(steps) for name, steps in passes.items() if name != "light"}

    def _frames(self) -> tuple[list[Pass], list[Pass]]:
        assert self.world.fitted
        furnished = "FURNITURE" in self.world.fitted.features
        lit: dict[str, Any] = {"blend": "under", "inputs": {"furniture_found": "old furniture"}}
        others = [*frame.grids(self.world, "light"), *[_PAINTED] * self.world.has("painted")]
        steps = [
            *others,
            replace(geometry.visibility("light", "old mask"), clears=("faces", "old mask")),
            *[_screen("furniture", "furniture", ("old furniture",), defines=("AT_DEPTH",))]
            * furnished,
            _screen("facade", "color", ("light", "old mask"), **lit),
            geometry.visibility_beyond("light", 1e-4),
            _screen("facade beyond", "color", ("light", "old mask"), " beyond", **lit),
            Pass(
                "backdrop",
                "fitted/backdrop.frag",
                ("light",),
                {"see_through": "old mask"},
                blend="under",
            ),
            *film(compute=False),
        ]
        steps = frame.cleared([_old(step) for step in steps], "light", "depth")
        return steps, steps

    def _data_passes(self, shader: str) -> list[Pass]:
        steps = _old_passes(super()._data_passes(shader))
        return [
            replace(step, uniforms={"beyond": "beyond" in step.name, **step.uniforms})
            for step in steps
            if not step.name.startswith("painted beyond")
        ]

    def _camera_uniforms(self, sample: Sample, origin: np.ndarray) -> dict[str, Any]:
        uniforms = super()._camera_uniforms(sample, origin)
        above_ground = max(sample.eye[2] - origin[2] - self.uniforms["ground_level"], 0)
        return uniforms | {
            "haze": self.uniforms["haze"] / (1 + above_ground / _HAZE_HEIGHT),
            "smooth_outlines": sample.width == 1,
        }

    def run(
        self, steps: Sequence[Pass], sample: Sample, targets: Targets, uniforms: Uniforms
    ) -> None:
        for name, kind in _TARGETS.items():
            targets.kinds.setdefault(name, kind)
        for special, run in itertools.groupby(steps, lambda step: self._own(step, sample, targets)):
            super().run(list(run), sample, targets, {**uniforms, **special})

    def _own(self, step: Pass, sample: Sample, targets: Targets) -> dict[str, Any]:
        """The uniforms of one pass that today's shaders work out for themselves."""
        if step.name == "furniture" and "REAL_TRIANGLES" not in step.defines:
            far = 1.02 * self._widest_room * sample.width / FURNITURE_FADE[0]
            return {"screen_depth": _depth_where_samples_are(sample, far)}
        if step.fragment != "post/bloom.frag":
            return {}
        taps = min(math.ceil(targets.size[1] / BLOOM_HEIGHT / 2), 16)
        stride = np.divide(step.uniforms.get("blur_axis", 1 / taps), targets["bloom"].size)
        return {"taps": taps, "stride": tuple(stride)}


def _depth_where_samples_are(sample: Sample, metres_wide: float) -> float:
    """Clip-space depth, from -1 to 1, past which a sample is wider than this."""
    constant, growth = sample.pixel_cone
    if not (sample.perspective and metres_wide):
        return 1.0 if constant < metres_wide else -1.0
    _, _, z, w = sample.clip_from_eye @ (*sample.forward * metres_wide / growth, 1)
    return min(max(z / w, -1.0), 1.0)
