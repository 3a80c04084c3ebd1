"""glTF, OBJ, PLY and STL files to triangles, through trimesh."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import trimesh

from viewer.buildings.report import log
from viewer.buildings.shell import Painted
from viewer.images import PIXEL_LIMIT
from viewer.models import gltf
from viewer.models.opening import Opened, open_model

PLAIN_COLOR = 0.6


@dataclass(frozen=True)
class Model:
    """Every instance's triangles, in the file's own axes."""

    triangles: np.ndarray  # (T, 3, 3)
    rank: np.ndarray  # (T, 3): each corner's place among the file's vertices
    material: np.ndarray  # (T,) index into `names` and `textures`
    names: list[str]
    textures: list[Any]  # PIL images or None. These and the rest only if looks were asked for.
    uv: np.ndarray
    colors: np.ndarray

    def painted(
        self, rows: np.ndarray, triangles: np.ndarray, flipped: np.ndarray
    ) -> list[Painted]:
        """Some of the model's triangles as they are now placed and wound, by texture."""
        corners = np.where(flipped[:, None], [2, 1, 0], [0, 1, 2])
        uv, colors = self.uv[rows[:, None], corners], self.colors[rows[:, None], corners]
        known: dict[bytes | None, int] = {}
        pixels = {id(image): image for image in self.textures}
        pixels = {key: _pixels(image) for key, image in pixels.items()}
        textures = [pixels[id(image)] for image in self.textures]
        keys = (None if t is None else bytes(str(t.shape), "ascii") + t.data for t in textures)
        first = np.array([known.setdefault(key, index) for index, key in enumerate(keys)])
        group = first[self.material[rows]]
        return [
            Painted(triangles[group == i], uv[group == i], colors[group == i], textures[i])
            for i in np.unique(group)
        ]


class _Look(NamedTuple):
    """A mesh's material name and texture, and each vertex's UV and linear colour."""

    name: str
    texture: Any
    uv: np.ndarray
    colors: np.ndarray


def read_model(path: Path, *, looks: bool) -> Model:
    """With `looks`, also the materials' names, colours and textures."""
    with open_model(path, looks=looks) as opened:
        return _flatten(opened, looks)


def _flatten(opened: Opened, looks: bool) -> Model:
    placed = [(matrix, id(mesh)) for matrix, mesh in opened.placed]
    meshes = {id(mesh): mesh for _, mesh in opened.placed}
    number = {key: index for index, key in enumerate(meshes)}
    appearance = {key: _look(mesh, opened.finishes) for key, mesh in meshes.items() if looks}
    triangles, rank, material, uv, colors, seen = [], [], [], [], [], 0
    for matrix, key in placed:
        vertices, faces = np.asarray(meshes[key].vertices), np.asarray(meshes[key].faces)
        faces = faces[:, ::-1] if np.linalg.det(matrix[:3, :3]) < 0 else faces
        triangles.append((vertices @ matrix[:3, :3].T + matrix[:3, 3])[faces])
        rank.append(faces + seen)
        material.append(np.full(len(faces), number[key]))
        seen += len(vertices)
        if looks:
            uv.append(appearance[key].uv[faces])
            colors.append(appearance[key].colors[faces])
    return Model(
        triangles=np.concatenate(triangles),
        rank=np.concatenate(rank),
        material=np.concatenate(material),
        names=[look.name for look in appearance.values()],
        textures=[look.texture for look in appearance.values()],
        uv=np.concatenate(uv) if looks else np.zeros(0),
        colors=np.concatenate(colors) if looks else np.zeros(0),
    )


def _look(mesh: Any, finishes: dict[str, gltf.Finish]) -> _Look:
    count, visual = len(mesh.vertices), mesh.visual
    material = getattr(visual, "material", None)
    if material is None:
        plain = visual.vertex_colors[:, :3] / 255 if visual.defined else PLAIN_COLOR
        return _Look("", None, np.zeros((count, 2)), np.ones((count, 3)) * plain)
    finish = finishes.get(material.name, gltf.Finish(material.name or ""))
    if isinstance(material, trimesh.visual.material.PBRMaterial):
        image, factor = material.baseColorTexture, material.baseColorFactor
        color = np.array(finish.color or (np.ones(3) if factor is None else factor[:3] / 255))
    else:  # exporters write a stale Kd beside a texture, and most viewers ignore it
        image = material.image
        color = np.ones(3) if image else np.array(material.kwargs.get("kd", PLAIN_COLOR))
    colors = np.ones((count, 3)) * color
    if (tint := visual.vertex_attributes.get("color")) is not None:
        colors *= tint[:, :3] / (np.iinfo(tint.dtype).max if tint.dtype.kind == "u" else 1)
    if visual.uv is None or len(visual.uv) != count:
        return _Look(finish.name, None, np.zeros((count, 2)), colors)
    uv = np.asarray(visual.uv)[:, :2] * (1, -1) + (0, 1)  # trimesh counts from the bottom
    if finish.uv_from_uv is not None:
        uv = uv @ finish.uv_from_uv[:, :2].T + finish.uv_from_uv[:, 2]
    return _Look(finish.name, image, uv, colors)


def _pixels(image: Any) -> np.ndarray | None:
    if image is None:
        return None
    try:
        if image.width * image.height <= PIXEL_LIMIT:
            return np.asarray(image.convert("RGBA"))
    except (OSError, ValueError, SyntaxError):
        pass
    log.warning("a texture of the model is damaged or too large, and is left out")
    return None
