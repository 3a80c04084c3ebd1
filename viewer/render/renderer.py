"""The one renderer behind the window, snapshots, video and the benchmark."""

import contextlib
import functools
import operator
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import moderngl
import numpy as np

from viewer.bands import in_bands
from viewer.cache import Cache
from viewer.camera import View
from viewer.errors import InputError, SettingError, inside
from viewer.gpu.compute import compute_is_faster, has_compute
from viewer.gpu.context import headless_context
from viewer.gpu.glsl import ShaderFiles
from viewer.gpu.targets import Size, Targets
from viewer.legacy.folders import ARCHIVE, read_folder
from viewer.render.compositing import summing_passes
from viewer.render.credit import with_credit
from viewer.render.debug.readout import Readout
from viewer.render.debug.real import rasterise_rooms
from viewer.render.outputs import SEES_THROUGH, check_pass, encoded, preview
from viewer.render.passes.base import BACKDROP, TARGETS, Pass
from viewer.render.passes.film import copy
from viewer.render.passes.maps import hasty
from viewer.render.sample import Sample, make_sample
from viewer.render.stage import Stage
from viewer.scene.schema import Scene
from viewer.scene.values import MAX_IMAGE_SIDE, MAX_SAMPLES
from viewer.world.world import World, build_world, with_blank_rooms

MAX_PIXELS = 8192 * 8192
MANY_PIXELS = 2**25  # more than any screen has. A frame's targets take up to 100 bytes for each
VISIBLE_DIFFERENCE = 16  # levels of 255
_SOFTWARE = ("llvmpipe", "softpipe", "swiftshader", "software", "basic render")

Box = tuple[int, int, int, int]  # x and y from the lower left, width, height


@dataclass(frozen=True)
class Comparison:
    texture: moderngl.Texture
    triangles: int
    differing: float  # the share of pixels


class Renderer:
    def __init__(self, ctx: moderngl.Context, *, headless: bool = False) -> None:
        self.ctx = ctx
        ctx.gc_mode = "context_gc"  # whatever Python drops is freed by the next ctx.gc()
        self.name = str(ctx.info["GL_RENDERER"])
        self.software = any(name in self.name.lower() for name in _SOFTWARE)
        self.seconds = 0.0
        """What shaders get as `time`."""
        self._headless = headless
        self._cache = Cache()
        self._stage: Stage | None = None
        self._unfinished: tuple[Scene, Path | None] | None = None
        self._targets: Targets | None = None

    @classmethod
    @contextlib.contextmanager
    def headless(cls) -> Iterator["Renderer"]:
        """A renderer with a context of its own, which needs no display."""
        renderer = cls(headless_context(), headless=True)
        try:
            yield renderer
        finally:
            renderer.release()
            renderer.ctx.__exit__(None, None, None)  # a driver frees no context that is current
            renderer.ctx.release()

    def release(self) -> None:
        self._activate()
        self._cache, self._stage, self._targets = Cache(), None, None
        self.ctx.gc()

    def load(
        self,
        scene: Scene,
        shaders: Path | None = None,
        *,
        sketch: bool = False,
        version_1: bool = False,
    ) -> None:
        """Show this scene from now on or, if it raises InputError, keep showing the last one.

        With `sketch`, only what `draw_sketch` needs is compiled, and a first scene's rooms are not
        yet unpacked, and its light is rough. `warm_up` or `draw` does the rest.
        `version_1` takes the frozen shaders, as an old folder with edits would.
        """
        self._activate()
        try:
            with self._cache.loading(), inside(f"{scene.source or 'scene'}: "):
                world = build_world(scene, self._cache)
                blank = sketch and self._stage is None
                shown = with_blank_rooms(world) if blank else world
                stage = self._staged(shown, shaders or scene.shaders, version_1)
                if blank:
                    stage.map_passes = hasty(stage.map_passes)
                for recipe in stage.recipes(stage.sketch_passes if sketch else stage.color_passes):
                    stage.programs.get(recipe)
                for recipe in stage.recipes(stage.color_passes):
                    stage.programs.keep(recipe)
            stage.programs.use()
            self._stage, self._unfinished = stage, (scene, shaders) if blank else None
        finally:
            self.ctx.gc()

    def _finish_loading(self) -> None:
        if unfinished := self._unfinished:
            self._unfinished = None
            self.load(*unfinished, sketch=True)

    def _staged(self, world: World, path: Path | None, version_1: bool) -> Stage:
        folder = self._cache.get(("shader folder", path), lambda: read_folder(path))
        fitted = ShaderFiles(archive=ARCHIVE) if version_1 else folder.fitted
        if world.fitted and fitted.archive:
            from viewer.legacy.stage import LegacyStage

            return LegacyStage(self.ctx, self._cache, world, fitted)
        compute = world.fitted is not None and self._computes(world.scene)
        return Stage(
            self.ctx,
            self._cache,
            world,
            fitted,
            folder.grid,
            compute=compute,
            software=self.software,
        )

    def _computes(self, scene: Scene) -> bool:
        if scene.render.passes == "auto":
            return self.compute_is_faster
        if scene.render.passes == "compute" and not has_compute(self.ctx):
            raise SettingError(
                f'render.passes: "compute" needs OpenGL 4.3, and {self.name} has '
                f'{self.ctx.version_code / 100:.1f}; use "auto"'
            )
        return scene.render.passes == "compute"

    @functools.cached_property
    def compute_is_faster(self) -> bool:
        return has_compute(self.ctx) and not self.software and compute_is_faster(self.ctx)

    def cold(self, steps: Sequence[Pass]) -> list[Pass]:
        """Those that have yet to be drawn. A software renderer takes up to a second over each."""
        stage, seen, cold = self.stage, set(), []
        for step in steps:
            if step.draws != "screen" or (recipe := stage.runner.recipe(step)) in seen:
                continue
            seen.add(recipe)
            if (program := stage.programs.keep(recipe)) is None or not program.has_drawn:
                cold.append(step)
        return cold

    def warm_up(self, view: View, size: Size, step: Pass) -> None:
        """Have the driver compile one pass, by drawing one pixel of it."""
        self._finish_loading()
        with (targets := self.targets(size)).only((0, 0, 1, 1)):
            self.stage.draw(make_sample(view, size, self.world.boxes), targets, [step])

    def draw_sketch(self, view: View, size: Size) -> moderngl.Texture:
        """As `draw`, with every building as simple as a far one."""
        targets, stage = self.targets(size), self.stage
        stage.draw(make_sample(view, size, self.world.boxes), targets, stage.sketch_passes)
        return targets["display"]

    @property
    def stage(self) -> Stage:
        if self._stage is None:
            raise RuntimeError("no scene is loaded")
        self._stage.runner.seconds = self.seconds
        return self._stage

    @property
    def world(self) -> World:
        return self.stage.world

    @property
    def bounds(self) -> np.ndarray:
        return self.world.bounds

    @property
    def triangles(self) -> int:
        return self.world.triangles

    @property
    def animated(self) -> bool:
        """Whether the picture depends on `seconds`."""
        return any(program.has_clock for program in self.stage.programs)

    @property
    def user_uniforms(self) -> dict[str, Any]:
        """Uniforms that a user added to the shaders drawn so far, with their values."""
        return self.stage.programs.user_uniforms

    def draw(
        self, view: View, size: Size, pass_name: str = "color", samples: int = 1
    ) -> moderngl.Texture:
        """Any pass as sRGB bytes, with row 0 at the bottom. Valid until the next call."""
        self._finish_loading()
        targets = self.targets(size)
        if pass_name == "color":
            self._draw_color(view, targets, _checked_samples(samples))
        else:
            pixels = preview(pass_name, self.read(view, size, pass_name, samples))[::-1]
            targets["display"].write(np.pad(pixels, ((0, 0), (0, 0), (0, 1)), constant_values=255))
        return targets["display"]

    def read(
        self,
        view: View,
        size: Size,
        pass_name: str = "color",
        samples: int = 1,
        *,
        transparent: bool = False,
    ) -> np.ndarray:
        """Any pass as an array, with row 0 at the top. `transparent` adds alpha."""
        check_pass(pass_name, transparent=transparent)
        self._finish_loading()
        samples = _checked_samples(samples)
        if pass_name == "linear":
            return self._summed(view, size, samples, linear=True, transparent=transparent)
        if pass_name == "color" and transparent:
            pixels = self._summed(view, size, samples, linear=False, transparent=True)
            return with_credit(pixels, self.world.credit)
        if pass_name == "color":
            pixels = read_picture(self.draw(view, size, samples=samples))
            return with_credit(pixels, self.world.credit)
        width, height = self.targets(size).size

        def band(rows: slice) -> np.ndarray:
            box = (0, height - rows.stop, width, rows.stop - rows.start)
            if pass_name == "albedo":
                return encoded(self._albedo(view, size, box, samples, transparent=transparent))
            fetch = functools.partial(self._inspect, view, size, box)
            return Readout(fetch, view, self.world, size, rows).array(pass_name)

        return in_bands(height, width, band)

    def probe(self, view: View, size: Size, pixel: tuple[int, int]) -> dict[str, Any] | None:
        """The method's numbers at a pixel, counted from the top left. None if it shows no room."""
        x, y = map(int, pixel)
        if not (0 <= x < size[0] and 0 <= y < size[1]):
            return None
        fetch = functools.partial(self._inspect, view, size, (x, size[1] - 1 - y, 1, 1))
        return Readout(fetch, view, self.world, size, slice(y, y + 1)).probe()

    def compare(self, view: View, size: Size) -> Comparison:
        """The view with the rooms nearby as real triangles, and how it differs from `draw`."""
        ours, targets = read_picture(self.draw(view, size)), self.targets(size)
        sample = make_sample(view, size, self.world.boxes)
        triangles = rasterise_rooms(self.stage, sample, targets)
        steps = self.stage.variant("REAL_TRIANGLES")
        self.stage.draw(sample, targets, steps, {"rasterised": targets["rasterised"]})
        error = abs(read_picture(targets["display"]).astype(np.int16) - ours).max(axis=-1)
        targets["display real"].write(targets["display"].read())
        self.ctx.gc()
        differing = float((error > VISIBLE_DIFFERENCE).mean())
        return Comparison(targets["display real"], self.triangles + triangles, differing)

    def targets(self, size: Size) -> Targets:
        self._activate()
        if self._targets is None or self._targets.size != size:
            self._targets = Targets(self.ctx, TARGETS, self._checked_size(size))
            self.ctx.gc()
        return self._targets

    def _activate(self) -> None:
        if self._headless:  # another one may have been made current since
            self.ctx.__enter__()

    def _checked_size(self, size: Size) -> Size:
        width, height = map(operator.index, size)
        longest = min(MAX_IMAGE_SIDE, self.ctx.info["GL_MAX_TEXTURE_SIZE"])
        if min(width, height) < 1 or max(width, height) > longest or width * height > MAX_PIXELS:
            raise InputError(
                f"size {width}x{height}: each side must be from 1 to {longest}, "
                "and the whole at most 8192x8192 pixels"
            )
        return width, height

    def _draw_color(self, view: View, targets: Targets, samples: int) -> None:
        stage = self.stage
        if samples > 1:
            targets.clear("data")
        for index in range(samples):
            sample = make_sample(view, targets.size, self.world.boxes, index, samples)
            self._draw_frame(sample, targets, stage.color_passes)
            if samples > 1:
                stage.run(_averaging(samples, last=index == samples - 1), sample, targets, {})

    def _draw_frame(self, sample: Sample, targets: Targets, steps: Sequence[Pass]) -> None:
        """A huge picture's targets are freed as soon as no pass needs them, but for the results."""
        if targets.size[0] * targets.size[1] <= MANY_PIXELS:
            self.stage.draw(sample, targets, steps)
            return
        needed = [{"data", "display"}]
        for step in reversed(steps):
            needed.append(step.needed_before(needed[-1]))
        for step in steps:
            targets.keep_only(needed.pop())
            self.stage.draw(sample, targets, [step])
        targets.keep_only(needed.pop())

    def _summed(
        self, view: View, size: Size, samples: int, *, linear: bool, transparent: bool
    ) -> np.ndarray:
        """Float light if `linear`, and else sRGB bytes with alpha."""
        targets, stage = self.targets(size), self.stage
        color = tuple(stage.color_passes)
        steps = summing_passes(color, samples, linear=linear, transparent=transparent)
        if samples > 1:
            targets.clear("data")
        for index in range(samples):
            sample = make_sample(view, size, self.world.boxes, index, samples)
            self._draw_frame(sample, targets, steps)
        width, height = targets.size

        def band(rows: slice) -> np.ndarray:
            light = _read_data(targets, (0, height - rows.stop, width, rows.stop - rows.start))
            np.minimum(light[..., 3], 1, out=light[..., 3])  # the samples' shares are rounded
            return light[..., : 3 + transparent].copy() if linear else encoded(light)

        return in_bands(height, width, band)

    def _albedo(
        self, view: View, size: Size, box: Box, samples: int, *, transparent: bool
    ) -> np.ndarray:
        backdrop = np.array((0, 0, 0, 0) if transparent else BACKDROP, np.float32)
        total = np.zeros((), np.float32)
        for sample in range(samples):
            raw = self._inspect(view, size, box, "albedo", sample, samples)
            missed, raw[..., 3] = raw[..., 3:] == 0, 1
            total = total + np.where(missed, backdrop, raw[..., : len(backdrop)])
        return total / samples

    def _inspect(
        self, view: View, size: Size, box: Box, name: str, sample: int = 0, samples: int = 1
    ) -> np.ndarray:
        targets = self.targets(size)
        with targets.only(box):
            self.stage.inspect(
                make_sample(view, size, self.world.boxes, sample, samples), targets, name
            )
        return _read_data(targets, box)


@functools.cache
def _averaging(samples: int, *, last: bool) -> list[Pass]:
    """Add a finished picture to the sum of them, in linear light. After the last, show the sum."""
    return [copy("display", "data", 1 / samples, "add"), *[copy("data", "display")] * last]


def read_picture(texture: moderngl.Texture) -> np.ndarray:
    """(H, W, 3) uint8, with row 0 at the top."""
    pixels = np.frombuffer(texture.read(), np.uint8).reshape(texture.height, texture.width, 4)
    return pixels[::-1, :, :3].copy()


def _read_data(targets: Targets, box: Box) -> np.ndarray:
    """(H, W, 4) float32, with row 0 at the top. A ray that left by a corner room saw nothing."""
    raw = np.empty((box[3], box[2], 4), np.float32)
    targets.framebuffer("data").read_into(raw, box, components=4, dtype="f4")
    raw[raw[..., 3] >= SEES_THROUGH] = 0
    return raw[::-1]


def _checked_samples(samples: int) -> int:
    if not 1 <= samples <= MAX_SAMPLES:
        raise InputError(f"samples: must be from 1 to {MAX_SAMPLES}, not {samples}")
    return samples
