"""Opening a glTF, OBJ, PLY or STL file with trimesh."""

import codecs
import contextlib
import io
import json
import logging
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import numpy as np
import trimesh

from viewer import files
from viewer.errors import InputError
from viewer.models import gltf, obj

log = logging.getLogger(__name__)

FILE_LIMIT = 1024 * files.MEGABYTE
MAX_TRIANGLES = 3_000_000


@dataclass(frozen=True)
class Opened:
    """A model as trimesh has it. A glTF material's name is its number in the document."""

    placed: list[tuple[np.ndarray, trimesh.Trimesh]]  # each instance's 4 x 4 matrix and mesh
    document: dict[str, Any]  # a glTF file's JSON, for what trimesh drops; otherwise empty
    finishes: dict[str, gltf.Finish]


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


@contextlib.contextmanager
def open_model(path: Path, *, looks: bool) -> Iterator[Opened]:
    """With `looks`, also its materials and textures.

    trimesh checks little and decodes late, so what fails inside the block is the file's fault too.
    """
    data, folder = files.read_bytes(path, limit=FILE_LIMIT), _Folder(path)
    kind, finishes, document = path.suffix.lower()[1:], dict[str, gltf.Finish](), {}
    try:
        if kind in ("glb", "gltf"):
            data, folder.served[gltf.BINARY_CHUNK], finishes = gltf.unpack(path, data)
            document = json.loads(data)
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
            yield Opened(_placed(path, scene), document, finishes)
    except InputError:
        raise
    except FileNotFoundError as error:
        raise InputError(f'{path}: needs the file "{error}"; put it beside the model') from None
    except Exception as error:  # trimesh's parsers fail with whatever their arithmetic raises
        raise InputError(f"{path}: damaged, or not {kind.upper()}; export it again") from error
    if folder.missing:
        log.warning("%s: cannot find %s", path.name, ", ".join(dict.fromkeys(folder.missing)))


def _placed(path: Path, scene: Any) -> list[tuple[np.ndarray, trimesh.Trimesh]]:
    nodes = [scene.graph[node] for node in scene.graph.nodes_geometry]
    placed = [(matrix, scene.geometry.get(name)) for matrix, name in nodes]
    placed = [(matrix, mesh) for matrix, mesh in placed if len(getattr(mesh, "faces", ()))]
    if not placed:
        raise InputError(f"{path}: has no triangles; export the model's faces")
    if sum(len(mesh.faces) for _, mesh in placed) > MAX_TRIANGLES:
        raise InputError(f"{path}: more than {MAX_TRIANGLES:,} triangles; simplify the model")
    return placed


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
