"""The one renderer behind the window, snapshots, video and the benchmark."""

import contextlib
import operator
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import moderngl
import numpy as np

from viewer.camera import View
from viewer.errors import InputError, inside
from viewer.images import srgb_from_linear
from viewer.render.cache import Cache
from viewer.render.context import headless_context
from viewer.render.frame import make_frame
from viewer.render.passes import SEES_THROUGH, check_pass, preview
from viewer.render.readout import Readout
from viewer.render.real import rasterise_rooms
from viewer.render.stage import BACKDROP, Stage
from viewer.render.targets import Size, Targets
from viewer.scene.schema import Scene
from viewer.scene.values import MAX_IMAGE_SIDE, MAX_SAMPLES

MAX_PIXELS = 8192 * 8192
VISIBLE_DIFFERENCE = 16  # levels of 255
_SOFTWARE = ("llvmpipe", "softpipe", "swiftshader", "software", "basic render")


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
        self._headless = headless
        self._cache = Cache()
        self._stage: Stage | None = None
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
            renderer.ctx.release()

    def release(self) -> None:
        self._activate()
        self._cache, self._stage, self._targets = Cache(), None, None
        self.ctx.gc()

    def load(self, scene: Scene, shaders: Path | None = None) -> None:
        """Show this scene from now on or, if it raises InputError, keep showing the last one."""
        self._activate()
        try:
            with self._cache.loading(), inside(f"{scene.source or 'scene'}: "):
                stage = Stage(self.ctx, self._cache, scene, shaders)
            stage.programs.use()
            self._stage = stage
        finally:
            self.ctx.gc()

    @property
    def stage(self) -> Stage:
        if self._stage is None:
            raise RuntimeError("no scene is loaded")
        return self._stage

    @property
    def bounds(self) -> np.ndarray:
        return self.stage.bounds

    @property
    def triangles(self) -> int:
        return self.stage.triangles

    @property
    def user_uniforms(self) -> dict[str, Any]:
        """Uniforms that a user added to the shaders drawn so far, with their values."""
        return self.stage.programs.user_uniforms

    def draw(
        self, view: View, size: Size, pass_name: str = "color", samples: int = 1
    ) -> moderngl.Texture:
        """Any pass as sRGB bytes, with row 0 at the bottom. Valid until the next call."""
        targets = self.targets(size)
        if pass_name == "color":
            self._draw_color(view, targets, _checked_samples(samples))
        else:
            pixels = preview(pass_name, self.read(view, size, pass_name, samples))[::-1]
            targets["display"].write(np.pad(pixels, ((0, 0), (0, 0), (0, 1)), constant_values=255))
        return targets["display"]

    def read(
        self, view: View, size: Size, pass_name: str = "color", samples: int = 1
    ) -> np.ndarray:
        """Any pass as an array, with row 0 at the top."""
        check_pass(pass_name)
        samples = _checked_samples(samples)
        if pass_name == "color":
            return read_picture(self.draw(view, size, samples=samples))
        if pass_name == "albedo":
            return self._albedo(view, size, samples)
        return Readout(lambda name: self._inspect(view, size, name), view, self.stage).array(
            pass_name
        )

    def probe(self, view: View, size: Size, pixel: tuple[int, int]) -> dict[str, Any] | None:
        """The method's numbers at a pixel, counted from the top left. None if it shows no room."""
        x, y = map(int, pixel)
        if not (0 <= x < size[0] and 0 <= y < size[1]):
            return None
        targets = self.targets(size)
        box = (x, size[1] - 1 - y, 1, 1)
        frame = make_frame(view, size, self.stage.boxes, 0, 1)

        def fetch(name: str) -> np.ndarray:
            with targets.only(box):
                self.stage.inspect(frame, targets, name)
            return _read_data(targets, box)

        return Readout(fetch, view, self.stage).probe()

    def compare(self, view: View, size: Size) -> Comparison:
        """The view with the rooms nearby as real triangles, and how it differs from `draw`."""
        ours, targets = self.read(view, size), self.targets(size)
        frame = make_frame(view, size, self.stage.boxes, 0, 1)
        triangles = rasterise_rooms(self.stage, frame, targets)
        uniforms = {"rasterised": targets["data rasterised"], "beyond": False}
        self.stage.draw(frame, targets, "REAL_TRIANGLES", uniforms=uniforms)
        error = abs(read_picture(targets["display"]).astype(np.int16) - ours).max(axis=-1)
        targets["display real"].write(targets["display"].read())
        self.ctx.gc()
        differing = float((error > VISIBLE_DIFFERENCE).mean())
        return Comparison(targets["display real"], self.triangles + triangles, differing)

    def targets(self, size: Size) -> Targets:
        self._activate()
        if self._targets is None or self._targets.size != size:
            self._targets = Targets(self.ctx, self._checked_size(size))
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
        if samples == 1:
            stage.draw(make_frame(view, targets.size, stage.boxes, 0, 1), targets)
            return
        total, average = targets.framebuffer("data"), stage.programs.screen("post/average.frag")
        total.clear()
        for sample in range(samples):
            stage.draw(make_frame(view, targets.size, stage.boxes, sample, samples), targets)
            self.ctx.enable_only(moderngl.BLEND)
            self.ctx.blend_func = moderngl.ONE, moderngl.ONE
            average.fill(total, {"picture": targets["display"], "weight": 1 / samples})
        self.ctx.enable_only(moderngl.NOTHING)
        with targets.encoding():
            average.fill(targets.framebuffer("display"), {"picture": targets["data"], "weight": 1})

    def _albedo(self, view: View, size: Size, samples: int) -> np.ndarray:
        backdrop = np.array(BACKDROP, np.float32)
        total = np.zeros((), np.float32)
        for sample in range(samples):
            raw = self._inspect(view, size, "albedo", sample, samples)
            total = total + np.where(raw[..., 3:] == 0, backdrop, raw[..., :3])
        return (srgb_from_linear(total / samples) * 255 + 0.5).astype(np.uint8)

    def _inspect(
        self, view: View, size: Size, name: str, sample: int = 0, samples: int = 1
    ) -> np.ndarray:
        targets = self.targets(size)
        self.stage.inspect(make_frame(view, size, self.stage.boxes, sample, samples), targets, name)
        return _read_data(targets, (0, 0, *size))


def read_picture(texture: moderngl.Texture) -> np.ndarray:
    """(H, W, 3) uint8, with row 0 at the top."""
    pixels = np.frombuffer(texture.read(), np.uint8).reshape(texture.height, texture.width, 4)
    return pixels[::-1, :, :3].copy()


def _read_data(targets: Targets, box: tuple[int, int, int, int]) -> np.ndarray:
    """(H, W, 4) float32, with row 0 at the top. A ray that left by a corner room saw nothing."""
    raw = np.empty((box[3], box[2], 4), np.float32)
    targets.framebuffer("data").read_into(raw, box, components=4, dtype="f4")
    raw[raw[..., 3] >= SEES_THROUGH] = 0
    return raw[::-1]


def _checked_samples(samples: int) -> int:
    if not 1 <= samples <= MAX_SAMPLES:
        raise InputError(f"samples: must be from 1 to {MAX_SAMPLES}, not {samples}")
    return samples
