"""The example in docs/lifting.md draws rooms with nothing of the viewer's around it."""

import moderngl
import numpy as np
import trimesh

from tests.docs.pages import ROOT, blocks
from viewer import load_scene, render_scene
from viewer.camera import View
from viewer.gpu.context import headless_context
from viewer.gpu.glsl import assemble

SIZE = (96, 72)


def draw_example(folder, view):
    for block in blocks(ROOT / "docs/lifting.md"):
        (folder / block.file).write_text(block.text.replace("300 es", "330 core"))
    box = trimesh.creation.box((1, 1, 1))
    vertices = np.hstack([box.triangles.reshape(-1, 3), box.face_normals.repeat(3, axis=0)])
    eye_from_mesh = trimesh.transformations.translation_matrix(np.negative(view.position))
    ctx = headless_context()
    try:
        program = ctx.program(*(assemble(f"rooms.{end}", folder).text for end in ("vert", "frag")))
        program["clip_from_mesh"] = (view.clip_from_eye(4 / 3, 0.1, 10) @ eye_from_mesh).ravel("F")
        program["frequency"], program["eye"] = (1.5, 1.5, 1.5), view.position
        target = ctx.simple_framebuffer(SIZE)
        target.use()
        target.clear()
        ctx.enable(moderngl.CULL_FACE)
        ctx.vertex_array(program, ctx.buffer(vertices.astype("f4")), "position", "normal").render()
        return np.frombuffer(target.read(), np.uint8).reshape(*SIZE[::-1], 3)[::-1]
    finally:
        ctx.release()


def test_the_example_shows_the_same_walls_as_the_viewer(tmp_path):
    scene = load_scene("cube", {"material.classic.facade": "none"})
    walls = render_scene(scene, size=SIZE, pass_name="wall")
    pixels = draw_example(
        tmp_path, View(scene.camera.position, scene.camera.target, scene.camera.fov)
    )
    for wall in range(3):  # side walls are red, back walls green and floors blue
        assert (pixels[walls == wall].argmax(axis=-1) == wall).mean() > 0.97
