"""The parts of models that keep their own colours and textures."""

import moderngl
import numpy as np

from viewer import images
from viewer.buildings.shell import Painted
from viewer.render import textures
from viewer.render.placed import Placed
from viewer.render.programs import Program, VertexArrays


class PaintedPart:
    def __init__(self, ctx: moderngl.Context, part: Painted, placed: Placed, origin: np.ndarray):
        points = placed.to_scene(part.triangles) - origin
        normals = np.cross(points[:, 1] - points[:, 0], points[:, 2] - points[:, 0])
        normals /= np.maximum(np.linalg.norm(normals, axis=1, keepdims=True), 1e-30)
        columns = [points, np.broadcast_to(normals[:, None], points.shape), part.uv, part.colors]
        self._buffer = ctx.buffer(np.concatenate(columns, axis=-1).astype(np.float32))
        pixels = np.full((1, 1, 4), 255) if part.texture is None else part.texture
        self._texture = textures.picture(ctx, images.LINEAR_FROM_BYTE[pixels])
        self._arrays = VertexArrays(
            self._buffer, "3f 3f 2f 3f", "position", "normal", "uv", "color"
        )
        self._vertices = 3 * len(points)

    def draw(self, program: Program) -> None:
        program.set({"base_color": self._texture})
        self._arrays[program].render(moderngl.TRIANGLES, vertices=self._vertices)
