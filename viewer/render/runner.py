"""Runs passes: sets the state that each one declares, and draws or dispatches it."""

import math
from collections.abc import Callable, Iterable
from typing import Any

import moderngl

from viewer.gpu.compute import GROUP_SIDE, Rasteriser
from viewer.gpu.glsl import ShaderFiles
from viewer.gpu.programs import Program, Programs, Recipe, Uniforms
from viewer.gpu.raw import flusher
from viewer.gpu.targets import Targets
from viewer.render.passes.base import TARGETS, Pass
from viewer.world.records import CLASS_DEPTH, Pixel

DrawGeometry = Callable[[Pass, dict[str, Any]], None]

_BLENDS: dict[str, Any] = {
    "under": (moderngl.DST_ALPHA, moderngl.ONE, moderngl.DST_ALPHA, moderngl.ZERO),
    "over": (moderngl.ONE, moderngl.SRC_ALPHA, moderngl.ZERO, moderngl.SRC_ALPHA),
    "add": (moderngl.ONE, moderngl.ONE),
}
_COMPUTED_BLENDS = {
    "": "",
    "under": "vec4(destination.rgb, 0.0) + destination.a * source",
    "over": "vec4(source.rgb, 0.0) + source.a * destination",
}


class Runner:
    """`defines` go to every program. With `compute`, screen passes run so wherever they can."""

    def __init__(
        self, programs: Programs, shaders: ShaderFiles, defines: tuple[str, ...], *, compute: bool
    ) -> None:
        self._ctx, self._programs = programs.ctx, programs
        self._shaders, self._defines, self._compute = shaders, defines, compute
        self._known: dict[Pass, Program] = {}
        self._flush = flusher(self._ctx)
        self.seconds = 0.0

    def recipe(self, step: Pass) -> Recipe:
        defines, state = tuple(dict.fromkeys((*self._defines, *step.defines))), None
        if self._computes(step):
            formats = tuple(TARGETS[name].format for name in step.outputs)
            state = Rasteriser(
                formats, _COMPUTED_BLENDS[step.blend], step.only is not None, step.sorts
            )
        return Recipe(self._shaders, step.vertex, step.fragment, defines, state)

    def program(self, step: Pass) -> Program:
        if step not in self._known:
            self._known[step] = self._programs.get(self.recipe(step))
        return self._known[step]

    def run(
        self, steps: Iterable[Pass], targets: Targets, uniforms: Uniforms, geometry: DrawGeometry
    ) -> None:
        for step in steps:
            for name in step.clears:
                targets.clear(name)
            values = {"screen_time": self.seconds, **uniforms, **step.uniforms}
            for sampler, name in step.inputs.items():
                values[sampler] = targets[name]
            if step.outputs:
                values["target_size"] = targets[step.outputs[0]].size
            if self._computes(step):
                self._dispatch(step, targets, values)
                continue
            with targets.encoding(*step.outputs):
                self._set_state(step, targets)
                if step.draws == "screen":
                    values.setdefault("screen_depth", step.screen_depth)
                    self.ready(self.program(step), values).cover_screen()
                else:
                    geometry(step, values)
            if step.draws != "screen" or step.only == Pixel.MIDDLE:
                # A driver would hold these back to the end of the frame, while the GPU stood idle.
                self._flush()

    def ready(self, program: Program, uniforms: Uniforms) -> Program:
        program.set(uniforms)
        program.tick(self.seconds)
        program.check_textures()
        return program

    def _computes(self, step: Pass) -> bool:
        if not self._compute or step.draws != "screen" or step.depth or step.blend == "add":
            return False
        return all(name in TARGETS and TARGETS[name].format != "srgb" for name in step.outputs)

    def _set_state(self, step: Pass, targets: Targets) -> None:
        ctx, depth, flags = self._ctx, step.depth, moderngl.NOTHING
        if step.sorts or step.only is not None:
            depth, ctx.depth_func = "classes", "1" if step.sorts else "=="
        elif depth:  # the screen lies at the far plane, behind whatever was drawn
            ctx.depth_func = ">" if step.draws == "screen" else "<"
        if depth:
            flags |= moderngl.DEPTH_TEST
        if step.culls:
            flags, ctx.cull_face = flags | moderngl.CULL_FACE, step.culls
        if step.blend:
            flags, ctx.blend_func = flags | moderngl.BLEND, _BLENDS[step.blend]
        ctx.enable_only(flags)
        writes_depth = step.sorts or (step.draws != "screen" and step.blend != "over")
        targets.framebuffer(*step.outputs, depth=depth, writes_depth=writes_depth).use()

    def _dispatch(self, step: Pass, targets: Targets, values: dict[str, Any]) -> None:
        names = step.outputs + ("classes image",) * (step.sorts or step.only is not None)
        for unit, name in enumerate(names):
            targets[name].bind_to_image(unit)
        values["wanted_depth"] = (step.only or 0) * CLASS_DEPTH
        groups = (math.ceil(side / GROUP_SIDE) for side in targets[names[0]].size)
        self.ready(self.program(step), values).gl.run(*groups)
        self._ctx.memory_barrier()
