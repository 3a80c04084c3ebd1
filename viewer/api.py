"""Rendering from Python, with no window."""

import os

import numpy as np

from viewer import files
from viewer.camera import resolve
from viewer.render.outputs import check_pass
from viewer.render.renderer import Renderer
from viewer.scene.schema import Scene


def render_scene(
    scene: Scene,
    *,
    size: tuple[int, int] = (1280, 720),
    pass_name: str = "color",
    samples: int = 1,
    shaders: str | os.PathLike[str] | None = None,
    transparent: bool = False,
) -> np.ndarray:
    """One pass of a scene from its own camera, as an array with row 0 at the top.

    `size` is (width, height) in pixels. "color" and "albedo" are (H, W, 3) uint8 sRGB, "linear" is
    float32 light, and these take `samples` per pixel; docs/snapshots.md lists the other passes.
    `transparent` drops sky and ground, and adds alpha: premultiplied in "linear", else straight.
    `shaders` is a folder whose files replace the bundled ones. Raises InputError for bad input, or
    if there is no OpenGL.
    """
    check_pass(pass_name, transparent=transparent)
    with Renderer.headless() as renderer:
        width, height = renderer.targets(size).size
        renderer.load(scene, None if shaders is None else files.named(shaders))
        view = resolve(scene.camera, renderer.bounds, width / height)
        return renderer.read(view, (width, height), pass_name, samples, transparent=transparent)
