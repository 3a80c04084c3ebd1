"""From the light that reaches the camera to the finished picture."""

import math

import moderngl

from viewer.render.programs import Programs
from viewer.render.targets import Targets
from viewer.scene.schema import Light

BLOOM_HEIGHT = 120


class Film:
    def __init__(self, programs: Programs, light: Light) -> None:
        self._ctx = programs.ctx
        self._shrink = programs.screen("post/bloom.frag", "SHRINK")
        self._blur = programs.screen("post/bloom.frag")
        self._develop = programs.screen("post/film.frag")
        self._uniforms = {"exposure": 2.0**light.exposure, "bloom_share": 0.2 * light.bloom}

    def develop(self, targets: Targets, *, smooth_outlines: bool) -> None:
        """From the target "light" to "display"."""
        self._ctx.enable_only(moderngl.NOTHING)
        width, height = targets.size
        small = targets.beside((min(max(BLOOM_HEIGHT * width // height, 1), 1024), BLOOM_HEIGHT))
        step_x, step_y = 1 / small.size[0], 1 / small.size[1]
        taps = min(math.ceil(height / BLOOM_HEIGHT / 2), 16)  # each reads 2 x 2 pixels
        self._shrink.fill(
            small.framebuffer("light"),
            {"picture": targets["light"], "taps": taps, "stride": (step_x / taps, step_y / taps)},
        )
        across = {"picture": small["light"], "stride": (step_x, 0)}
        self._blur.fill(small.framebuffer("light blurred"), across)
        upward = {"picture": small["light blurred"], "stride": (0, step_y)}
        self._blur.fill(small.framebuffer("light"), upward)
        sources = {"picture": targets["light"], "bloom": small["light"], "faces": targets["faces"]}
        with targets.encoding():
            self._develop.fill(
                targets.framebuffer("display"),
                self._uniforms,
                sources | {"smooth_outlines": smooth_outlines},
            )
