"""What a glTF file says that trimesh does not pass on."""

import json
import logging
import struct
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from viewer.errors import InputError

log = logging.getLogger(__name__)

BINARY_CHUNK = "<binary chunk>"  # the name under which a GLB's own buffer is served
# These change only shading, lights or textures. Names are matched by their beginning.
_UNDERSTOOD = ("KHR_materials_", "KHR_lights_punctual", "KHR_texture_transform", "EXT_texture_webp")
_TRIANGLE_FAN = 6


@dataclass(frozen=True)
class Finish:
    """Of a material."""

    name: str = ""
    color: tuple[float, ...] | None = None  # linear; None leaves it to trimesh
    uv_from_uv: np.ndarray | None = None  # (2, 3)


def unpack(path: Path, data: bytes) -> tuple[bytes, bytes, dict[str, Finish]]:
    """The file as glTF text and its binary chunk. Materials are renamed to the dict's keys."""
    binary = b""
    if data.startswith(b"glTF"):
        version, _, size = struct.unpack_from("<3I", data, 4)
        if version != 2:
            raise InputError(f"{path}: glTF {version} is not supported; export glTF 2")
        data, binary = data[20 : 20 + size], data[28 + size :]
    header = json.loads(data)
    _check(path, header)
    for buffer in header.get("buffers", []):
        buffer.setdefault("uri", BINARY_CHUNK)
    finishes = {}
    for index, material in enumerate(header.get("materials", [])):
        finishes[str(index)] = _finish(material)
        material["name"] = str(index)
    return json.dumps(header).encode(), binary, finishes


def _check(path: Path, header: dict[str, Any]) -> None:
    required = header.get("extensionsRequired", [])
    if unknown := [name for name in required if not name.startswith(_UNDERSTOOD)]:
        raise InputError(
            f"{path}: requires the glTF extension {', '.join(unknown)}, which is not supported; "
            "export it without that extension"
        )
    primitives = [part for mesh in header.get("meshes", []) for part in mesh["primitives"]]
    for attributes in (part["attributes"] for part in primitives):
        if "POSITION" in attributes and "sparse" in header["accessors"][attributes["POSITION"]]:
            raise InputError(f"{path}: has sparse positions; export it without sparse accessors")
    if any(part.get("mode") == _TRIANGLE_FAN for part in primitives):
        log.warning("%s: triangle fans are left out; export plain triangles", path.name)
    if "EXT_mesh_gpu_instancing" in header.get("extensionsUsed", []):
        log.warning("%s: EXT_mesh_gpu_instancing is ignored; export instances as nodes", path.name)


def _finish(material: dict[str, Any]) -> Finish:
    name, base = str(material.get("name", "")), material.get("pbrMetallicRoughness", {})
    color = tuple(base["baseColorFactor"][:3]) if "baseColorFactor" in base else None
    return Finish(name, color, uv_transform(base.get("baseColorTexture", {})))


def uv_transform(texture: dict[str, Any]) -> np.ndarray | None:
    """(2, 3), from KHR_texture_transform: scale, then turn, then offset."""
    transform = texture.get("extensions", {}).get("KHR_texture_transform")
    if not transform:
        return None
    cos, sin = np.cos(transform.get("rotation", 0)), np.sin(transform.get("rotation", 0))
    linear = np.array([[cos, sin], [-sin, cos]]) * transform.get("scale", (1, 1))
    return np.column_stack([linear, transform.get("offset", (0, 0))])
