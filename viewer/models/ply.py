"""PLY: its faces, colours, normals and texture."""

import re

import numpy as np

from viewer.arrays import starts
from viewer.images import linear_from_srgb
from viewer.models import text
from viewer.models.assemble import assemble, check_triangle_count, damaged
from viewer.models.folder import Folder
from viewer.models.model import WHITE, Model, ModelMaterial, Texture
from viewer.models.ply_elements import Element, read_elements, split
from viewer.models.textures import Images

_INDEX_NAMES = ("vertex_indices", "vertex_index")
_UV_NAMES = (("s", "t"), ("u", "v"), ("texture_u", "texture_v"))

Columns = dict[str, np.ndarray]


def read(data: bytes, folder: Folder, images: Images | None) -> Model:
    text.check_not_wide(data)
    header, body = split(data)
    elements = read_elements(header, body)
    vertices, faces = (elements.get(name, Element()).values for name in ("vertex", "face"))
    lists = elements.get("face", Element()).sizes
    indices = next((name for name in (*_INDEX_NAMES, *lists) if name in lists), "")
    sizes = lists.get(indices, np.zeros(0, np.int64))
    check_triangle_count(np.maximum(sizes - 2, 0).sum())
    corner, face = _cut(sizes)
    vertex = faces[indices].astype(np.int64)[corner]
    points = np.column_stack([vertices[axis] for axis in "xyz"])
    if len(wrong := vertex[(vertex < 0) | (vertex >= len(points))]):
        raise damaged(f"a face uses vertex {wrong[0]}, and there are {len(points)}")
    if images is None:
        return assemble(points[vertex], vertex, [ModelMaterial()])

    colors = _colors(vertices, vertex)
    colors = _colors(faces, face[:, None]) if colors is None else colors
    material = ModelMaterial() if colors is None else WHITE
    uv = _uv(vertices, faces, vertex, corner)
    names = re.findall(r"(?im)^comment\s+TextureFile\s+(.+)", header)
    if names and uv is not None and (pixels := images.file(names[0].strip())) is not None:
        material = ModelMaterial(base_color=WHITE.base_color, base_color_map=Texture(pixels))
    if names[1:]:
        folder.warn(f"only its first texture is read, and not {', '.join(names[1:])}")
    normals = _stacked(vertices, ("nx", "ny", "nz"), vertex)
    return assemble(points[vertex], vertex, [material], normals=normals, uv=uv, colors=colors)


def _cut(sizes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """(T, 3) places among all faces' corners, and each triangle's face.

    Triangles come first, then quads, then fans: the numbers of a scene's rooms rest on that order.
    """
    triangles, quads = np.flatnonzero(sizes == 3), np.flatnonzero(sizes == 4)
    blades = np.where(sizes > 4, sizes - 2, 0)
    fans = np.arange(len(sizes)).repeat(blades)
    blade = np.arange(len(fans)) - starts(blades)[fans]
    cuts = [(triangles, [0, 1, 2]), (quads, [0, 1, 2]), (quads, [2, 3, 0])]
    first = starts(sizes)
    corners = [first[faces, None] + cut for faces, cut in cuts]
    corners.append(first[fans, None] + blade[:, None] * (0, 1, 1) + (0, 1, 2))
    return np.concatenate(corners), np.concatenate([triangles, quads, quads, fans])


def _stacked(columns: Columns, names: tuple[str, ...], rows: np.ndarray) -> np.ndarray | None:
    if not all(name in columns for name in names):
        return None
    return np.column_stack([columns[name] for name in names])[rows]


def _colors(columns: Columns, rows: np.ndarray) -> np.ndarray | None:
    levels = _stacked(columns, ("red", "green", "blue"), rows)
    if levels is None:
        return None
    white = 65535 if levels.max() > 255 else 255
    if levels.dtype.kind == "f" and levels.max() < 2:
        white = 1
    colors = np.ones((*rows.shape, 4), np.float32)
    colors[..., :3] = linear_from_srgb(levels / np.float32(white))
    return colors


def _uv(
    vertices: Columns, faces: Columns, vertex: np.ndarray, corner: np.ndarray
) -> np.ndarray | None:
    found = [_stacked(vertices, names, vertex) for names in _UV_NAMES]
    if "texcoord" in faces and len(values := faces["texcoord"]) > 2 * corner.max() + 1:
        found.insert(0, values.reshape(-1, 2)[corner])
    uv = next((each for each in found if each is not None), None)
    return None if uv is None else (uv * (1, -1) + (0, 1))[:, :, None]
