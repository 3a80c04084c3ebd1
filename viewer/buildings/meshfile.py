"""glTF, OBJ, PLY and STL files to triangles, through trimesh."""

import codecs
import io
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote

import numpy as np
import trimesh

from viewer import files
from viewer.buildings import gltf, obj
from viewer.buildings.report import log
from viewer.buildings.shell import Painted
from viewer.errors import InputError
from viewer.images import PIXEL_LIMIT, linear_from_srgb

FILE_LIMIT = 1024 * files.MEGABYTE
MAX_TRIANGLES = 3_000_000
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


class _Folder(trimesh.resolvers.Resolver):
    """The files that a model names, from the disk only."""

    def __init__(self, path: Path) -> None:
        self.folder = path.parent
        self.served: dict[str, bytes] = {}
        self.missing: list[str] = []

    def get(self, key: str) -> bytes:
        if key in self.served:
            return self.served[key]
        name = key.strip().replace("\\", "/")
        if "://" not in name and not name.startswith("//"):
            # Exporters leave behind the paths of the machine that they ran on.
            for candidate in (unquote(name), name, name.rpartition("/")[2]):
                try:
                    return files.read_bytes(self.folder / candidate, limit=FILE_LIMIT)
                except InputError:
                    continue
        self.missing.append(key)
        raise FileNotFoundError(key)

    def write(self, name: str, data: Any) -> None:
        raise PermissionError(name)

    def namespaced(self, namespace: str) -> "_Folder":
        return _Folder(self.folder / namespace / "model")

    def keys(self) -> list[str]:
        return list(self.served)


def read_model(path: Path, *, looks: bool) -> Model:
    """With `looks`, also the materials' names, colours and textures."""
    data, folder = files.read_bytes(path, limit=FILE_LIMIT), _Folder(path)
    kind, finishes = path.suffix.lower()[1:], dict[str, gltf.Finish]()
    try:
        if kind in ("glb", "gltf"):
            data, folder.served[gltf.BINARY_CHUNK], finishes = gltf.unpack(path, data)
        elif kind == "obj":
            data, folder.served[obj.LIBRARY] = obj.prepare(data, folder.get if looks else _nothing)
        else:
            data = _ascii_text(data)
        with np.errstate(all="ignore"):
            scene = trimesh.load_scene(
                io.BytesIO(data),
                file_type="gltf" if kind == "glb" else kind,
                resolver=folder,
                process=False,
                skip_materials=not looks,
            )
            model = _flatten(path, scene, finishes, looks)
    except InputError:
        raise
    except FileNotFoundError as error:
        raise InputError(f'{path}: needs the file "{error}"; put it beside the model') from None
    except Exception as error:  # trimesh's parsers fail with whatever their arithmetic raises
        raise InputError(f"{path}: damaged, or not {kind.upper()}; export it again") from error
    if folder.missing:
        log.warning("%s: cannot find %s", path.name, ", ".join(dict.fromkeys(folder.missing)))
    return model


def _ascii_text(data: bytes) -> bytes:
    """PLY and STL text is ASCII, but names and comments in real files are not."""
    plain = data.removeprefix(codecs.BOM_UTF8)
    if plain[:3].lower() == b"ply":
        header, end, body = plain.partition(b"end_header")
        return header.decode("ascii", "ignore").encode() + end + body
    is_text = plain.lstrip()[:5].lower() == b"solid" and b"endsolid" in plain[-512:].lower()
    return plain.decode("ascii", "ignore").encode() if is_text else data


def _nothing(name: str) -> bytes:
    return b""


def _flatten(path: Path, scene: Any, finishes: dict[str, gltf.Finish], looks: bool) -> Model:
    placed = [scene.graph[node] for node in scene.graph.nodes_geometry]
    meshes = {k: mesh for k, mesh in scene.geometry.items() if len(getattr(mesh, "faces", ()))}
    placed = [(matrix, key) for matrix, key in placed if key in meshes]
    if not placed:
        raise InputError(f"{path}: has no triangles; export the model's faces")
    if sum(len(meshes[key].faces) for _, key in placed) > MAX_TRIANGLES:
        raise InputError(f"{path}: more than {MAX_TRIANGLES:,} triangles; simplify the model")
    number = {key: index for index, key in enumerate(meshes)}
    appearance = {key: _look(mesh, finishes) for key, mesh in meshes.items() if looks}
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
        color = np.ones(3) if image else linear_from_srgb(material.diffuse[:3] / 255)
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
