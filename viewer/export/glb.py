"""Binary glTF 2.0, written from arrays."""

import json
import struct
from collections.abc import Mapping
from typing import Any

import numpy as np

from viewer.errors import InputError

REPEAT, CLAMP, MIRROR = 10497, 33071, 33648

_COMPONENTS = {"uint8": 5121, "uint16": 5123, "uint32": 5125, "float32": 5126}
_VERTICES, _INDICES = 34962, 34963
_SMOOTH = {"magFilter": 9729, "minFilter": 9987}
_BLOCKY = {"magFilter": 9728, "minFilter": 9986}
_MOST_BYTES = 2**32 - 1  # that the header can count


def y_up(vectors: np.ndarray) -> np.ndarray:
    """(..., 3) from the scene's axes, in which Z is up, to glTF's."""
    return np.asarray(vectors)[..., [0, 2, 1]] * np.array([1, 1, -1], np.int8)


class Glb:
    """A file being put together. Methods that add something return its index."""

    def __init__(self) -> None:
        self.document: dict[str, Any] = {
            "asset": {"version": "2.0", "generator": "Interiors"},
            "scene": 0,
            "scenes": [{}],
        }
        self._buffer = bytearray()

    def add(self, kind: str, **entry: Any) -> int:
        """To one of the file's lists, such as "materials" or "cameras"."""
        self.document.setdefault(kind, []).append(entry)
        return len(self.document[kind]) - 1

    def node(self, *, root: bool = True, **entry: Any) -> int:
        """One that is not a root is to be among another's `children`."""
        index = self.add("nodes", **entry)
        if root:
            self.document["scenes"][0].setdefault("nodes", []).append(index)
        return index

    def primitive(
        self,
        attributes: Mapping[str, np.ndarray],
        *,
        indices: np.ndarray | None = None,
        material: int | None = None,
    ) -> dict[str, Any]:
        """Triangles, for `add("meshes", primitives=[...])`.

        Attributes are (N, 2 to 4). Those of uint8 or uint16 stand for 0 to 1, and the rest are
        written as float32.
        """
        accessors = {name: self._attribute(name, values) for name, values in attributes.items()}
        primitive: dict[str, Any] = {"attributes": accessors}
        if indices is not None:
            short = len(attributes["POSITION"]) < 2**16  # the last value would restart a strip
            numbers = indices.astype(np.uint16 if short else np.uint32).reshape(-1, 1)
            primitive["indices"] = self._accessor(numbers, _INDICES)
        if material is not None:
            primitive["material"] = material
        return primitive

    def texture(
        self, picture: bytes, *, name: str, wrap: tuple[int, int] = (REPEAT, REPEAT)
    ) -> int:
        return self.sampled(self.image(picture, name=name), wrap=wrap)

    def image(self, picture: bytes, *, name: str) -> int:
        """From a PNG or JPEG file's bytes."""
        kind = "image/png" if picture.startswith(b"\x89PNG") else "image/jpeg"
        return self.add("images", name=name, mimeType=kind, bufferView=self._view(picture))

    def sampled(self, image: int, *, wrap: tuple[int, int], nearest: bool = False) -> int:
        """A texture that shows an image."""
        filters = _BLOCKY if nearest else _SMOOTH
        sampler = self.add("samplers", **filters, wrapS=wrap[0], wrapT=wrap[1])
        name = self.document["images"][image]["name"]
        return self.add("textures", name=name, source=image, sampler=sampler)

    def uses(self, extension: str) -> str:
        """Declare an extension that a reader may ignore. Returns its name."""
        if extension not in self.document.setdefault("extensionsUsed", []):
            self.document["extensionsUsed"].append(extension)
        return extension

    def to_bytes(self) -> bytes:
        buffers = {"buffers": [{"byteLength": len(self._buffer)}]} if self._buffer else {}
        text = json.dumps(
            self.document | buffers, separators=(",", ":"), allow_nan=False, default=_plain
        ).encode()
        chunks = [(b"JSON", text + b" " * (-len(text) % 4)), (b"BIN\0", bytes(self._buffer))]
        length = 12 + sum(8 + len(data) for _, data in chunks if data)
        if length > _MOST_BYTES:
            raise InputError("a .glb file holds at most 4 GB; export fewer buildings at a time")
        parts = [struct.pack("<I4s", len(data), kind) + data for kind, data in chunks if data]
        return b"".join([struct.pack("<4sII", b"glTF", 2, length), *parts])

    def _attribute(self, name: str, values: np.ndarray) -> int:
        if values.dtype in (np.uint8, np.uint16):
            return self._accessor(values, _VERTICES, normalized=True)
        values = values.astype(np.float32)
        extent = (
            {"min": values.min(axis=0), "max": values.max(axis=0)} if name == "POSITION" else {}
        )
        return self._accessor(values, _VERTICES, **extent)

    def _accessor(self, values: np.ndarray, target: int, **entry: Any) -> int:
        count, width = values.shape
        return self.add(
            "accessors",
            bufferView=self._view(values.tobytes(), target=target),
            componentType=_COMPONENTS[values.dtype.name],
            count=count,
            type="SCALAR" if width == 1 else f"VEC{width}",
            **entry,
        )

    def _view(self, data: bytes, **entry: Any) -> int:
        start = len(self._buffer)
        self._buffer += data + bytes(-len(data) % 4)
        return self.add("bufferViews", buffer=0, byteOffset=start, byteLength=len(data), **entry)


def _plain(value: np.ndarray | np.generic) -> Any:
    return value.tolist()
