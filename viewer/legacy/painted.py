"""Painted meshes as version 1 drew them: every copy in its place, with one picture and no alpha."""

import numpy as np

from viewer.models.model import normal_matrix, unit
from viewer.world.painted import Copies

LAYOUT = ("3f 3f 2f 3f", "position", "normal", "uv", "color")


def flattened(copies: Copies) -> np.ndarray:
    """(N, 11) float32, as LAYOUT says."""
    position, normal, uvs, color = np.split(copies.mesh.vertices, [3, 6, 10], axis=1)
    uniforms, linear = copies.mesh.paint.uniforms, copies.transforms[..., :3]
    mapping = uniforms["base_color_mapping"]
    uv = uvs.reshape(-1, 2, 2)[:, int(mapping[0, 2]) % 2]
    vertices = np.empty((len(linear), len(position), 11), np.float32)
    vertices[..., :3] = position @ linear.swapaxes(1, 2) + copies.transforms[:, None, :, 3]
    vertices[..., 3:6] = unit(normal @ normal_matrix(linear).swapaxes(1, 2))
    vertices[..., 6:8] = uv @ mapping[:2, :2] + mapping[2, :2]
    vertices[..., 8:] = (color * uniforms["paint_color"])[:, :3]
    return vertices.reshape(-1, 11)
