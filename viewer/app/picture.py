"""The scene's picture: drawn only when it is out of date, roughly in motion and sharply at rest."""

import contextlib
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace

import moderngl
import numpy as np

from viewer.app.governor import BUDGET_SECONDS, Governor, Size
from viewer.camera import View
from viewer.gpu.targets import display_texture
from viewer.render.gathering import Moving, Still
from viewer.render.outputs import PASSES
from viewer.render.passes.base import Pass
from viewer.render.passes.gathering import STILL_SAMPLES
from viewer.render.renderer import Renderer, read_picture

FEW_SAMPLES = 4  # where each is slow
FLICKER_SECONDS = 1 / 15  # between pictures of a still scene whose screens flicker
FLICKER_LOAD = 0.25  # the most of the GPU's time that they may take


@dataclass(frozen=True)
class Request:
    """Everything but the scene that a picture depends on."""

    view: View
    size: Size
    pass_name: str
    comparing: bool
    seconds: float = 0.0


@dataclass(frozen=True)
class RealRooms:
    """The other side of the split view."""

    texture: moderngl.Texture
    triangles: int
    differing: float


class Picture:
    def __init__(self, ctx: moderngl.Context, renderer: Renderer) -> None:
        self._ctx = ctx
        self._renderer = renderer
        self._timer = ctx.query(time=True)
        self._request: Request | None = None
        self._cold: list[Pass] | None = None
        self._moving = Moving(renderer)
        self._still: Still | None = None
        self._drawn_at = 0.0
        self._opened_at, self._flicker_due = time.perf_counter(), float("inf")
        self._compare_seconds = float("inf")
        self.texture = ctx.texture((1, 1), 4, bytes(4))
        self.governor = Governor()
        self.real: RealRooms | None = None
        self.finished = False
        self.gpu_seconds = 0.0

    @property
    def changing(self) -> bool:
        """Whether there is more to draw, even if the user does nothing."""
        refining = self._still is not None and not self.finished
        return bool(self._cold) or refining or self._renderer.animated

    def invalidate(self) -> None:
        self._request = None
        self._cold = self._still = None

    def update(self, request: Request, *, rest: float) -> bool:
        """Draw what is due, if anything. A request that has stood for `rest` seconds is sharpened.

        If drawing raises InputError, the same request is not tried again.
        """
        now, flickers = time.perf_counter(), self._flickers(request)
        self._renderer.seconds = now - self._opened_at if flickers else request.seconds
        if self._compiling(request):
            return True
        if request != self._request:
            self._request, self._still, self.finished = request, None, True
            self._rough(request)
        elif self._still and not self.finished:
            self._refine(self._still)
        elif not self.finished and now - self._drawn_at >= rest:
            self.finished = True
            self._finish(request)
        elif flickers and self._still and now >= self._flicker_due:
            self._flicker_due = float("inf")  # so that an error is not met again
            with self._timed():
                self._still.show_at(now - self._opened_at)
        else:
            return False
        self._drawn_at = time.perf_counter()
        self._flicker_due = self._drawn_at + max(FLICKER_SECONDS, self.gpu_seconds / FLICKER_LOAD)
        return True

    def pixels(self, request: Request) -> np.ndarray:
        """(H, W, 3) bytes of the sharp picture, row 0 at the top."""
        while self.update(request, rest=0) and not self.finished:
            pass
        return read_picture(self.texture)

    def _flickers(self, request: Request) -> bool:
        """Whether to run a clock for the rooms' screens alone. A software renderer is spared it."""
        renderer, fitted = self._renderer, self._renderer.world.fitted
        if renderer.software or renderer.animated or request.comparing:
            return False
        return request.pass_name == "color" and fitted is not None and fitted.flickers

    def _compiling(self, request: Request) -> bool:
        """A software renderer takes seconds over new shaders. So it first shows the few that make a
        sketch, and then compiles one more at each turn, which leaves the window answering."""
        renderer, stage = self._renderer, self._renderer.stage
        if (
            not (renderer.software and stage.world.fitted)
            or request.pass_name != "color"
            or self._cold == []
        ):
            return False
        rough = self.governor.size(request.size)
        cold, self._cold = self._cold, []
        self._request, self.finished = request, True  # so that an error is not met again
        if cold is None:
            cold = renderer.cold(stage.color_passes)
            if not cold:
                self._request = None
                return False
        else:
            renderer.warm_up(request.view, rough, cold.pop(0))
        self.texture, self.real = renderer.draw_sketch(request.view, rough), None
        self._cold = renderer.cold(cold)
        self._request, self.finished = None, False
        return True

    def _rough(self, request: Request) -> None:
        rough = replace(request, size=self.governor.size(request.size))
        start = time.perf_counter()
        self._draw(rough, moving=not self._renderer.software)
        seconds = time.perf_counter() - start
        self.governor.record(request.size, seconds)
        if request.comparing and seconds + self._compare_seconds < BUDGET_SECONDS:
            self._compare(rough)
        compared = self.real is not None or not request.comparing
        self.finished = rough == request and compared and self._samples(request) == 1

    def _finish(self, request: Request) -> None:
        samples = self._samples(request)
        if samples == 1 or request.pass_name != "color":
            self._draw(request, samples=samples)
            if request.comparing:
                self._compare(request)
            return
        self._still = Still(self._renderer, request.view, request.size, samples)
        if self.texture.size == request.size:
            self._refine(self._still)
        else:  # it needs a picture of its own size to start from
            self._draw(request)
            self.finished = False

    def _refine(self, still: Still) -> None:
        self.finished = True  # so that an error is not met again
        with self._timed():
            still.refine()
        self.finished = still.finished

    def _samples(self, request: Request) -> int:
        # Both sides of a comparison, and the passes that show numbers, take one sample a pixel.
        if request.comparing or not PASSES[request.pass_name].picture:
            return 1
        software = self._renderer.software
        if request.pass_name != "color":  # its samples are taken all at once
            fast = not software and self.governor.size(request.size) == request.size
            return FEW_SAMPLES if fast else 1
        if software:
            return FEW_SAMPLES if self._renderer.world.fitted else 1
        return STILL_SAMPLES

    def _draw(self, request: Request, *, samples: int = 1, moving: bool = False) -> None:
        view, size = request.view, request.size
        with self._timed():
            if moving and request.pass_name == "color" and not request.comparing:
                self.texture = self._moving.draw(view, size)
            else:
                self.texture = self._renderer.draw(view, size, request.pass_name, samples)
        self.real = None

    @contextlib.contextmanager
    def _timed(self) -> Iterator[None]:
        with self._timer:
            yield
        self.gpu_seconds = self._timer.elapsed / 1e9  # this waits until the drawing is done
        self._ctx.gc()  # frees the textures that were just dropped

    def _compare(self, request: Request) -> None:
        self.texture = self._copy(self.texture)  # the renderer is about to draw over its own
        start = time.perf_counter()
        found = self._renderer.compare(request.view, request.size)
        self.real = RealRooms(self._copy(found.texture), found.triangles, found.differing)
        self._compare_seconds = time.perf_counter() - start

    def _copy(self, texture: moderngl.Texture) -> moderngl.Texture:
        return display_texture(self._ctx, texture.size, texture.read())
