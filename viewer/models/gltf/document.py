"""A glTF file's JSON, and the bytes of its buffer views."""

import json
import struct
from typing import Any

from viewer.models.assemble import ModelError, damaged
from viewer.models.folder import FILE_LIMIT, Folder
from viewer.models.gltf.compression import DRACO, MESHOPT, decode_meshopt

Json = dict[str, Any]

# Names are matched by their beginning. A file's shape is right without those on the last line.
_UNDERSTOOD = (
    *(DRACO, *MESHOPT),
    *("KHR_mesh_quantization", "EXT_mesh_gpu_instancing", "KHR_node_visibility"),
    *("KHR_materials_", "KHR_lights_", "KHR_texture_", "EXT_texture_", "MSFT_texture_"),
)


class Document:
    def __init__(self, data: bytes, folder: Folder) -> None:
        self.folder = folder
        source, self._binary = _chunks(data) if data.startswith(b"glTF") else (data, b"")
        self.json = _parse(source)
        self._buffers: dict[int, memoryview] = {}
        self._views: dict[int, memoryview] = {}
        self._decoded = 0  # bytes

    def item(self, kind: str, index: Any, *, among: Json | None = None) -> Json:
        """An entry of one of the file's lists, or of a list in `among`."""
        entries = (self.json if among is None else among).get(kind, ())
        if type(index) is not int or not 0 <= index < len(entries):
            raise damaged(f"it uses {kind}[{index!r:.20}], and has {len(entries)} of them")
        return entries[index]

    def view(self, index: int) -> memoryview:
        if index not in self._views:
            self._views[index] = self._read_view(index)
        return self._views[index]

    def _read_view(self, index: int) -> memoryview:
        view, required = self.item("bufferViews", index), self.json.get("extensionsRequired", ())
        name = next((name for name in MESHOPT if extension(view, name)), None)
        if not name or (name not in required and "uri" in self.item("buffers", view["buffer"])):
            return self._bytes(view, index)
        packed = extension(view, name)
        count, stride = whole(packed, "count"), whole(packed, "byteStride")
        self._decoded += count * stride
        if self._decoded > FILE_LIMIT:
            raise ModelError("its meshopt data claims more than 1 GB; simplify the model")
        data = self._bytes(packed, index)
        return decode_meshopt(data, count, stride, packed["mode"], packed.get("filter"))

    def _bytes(self, view: Json, index: int) -> memoryview:
        start, size = whole(view, "byteOffset", 0), whole(view, "byteLength")
        buffer = self._buffer(view["buffer"])
        if start + size > len(buffer):
            raise damaged(
                f"bufferViews[{index}] claims {start + size:,} bytes of a buffer that has "
                f"{len(buffer):,}"
            )
        return buffer[start : start + size]

    def _buffer(self, index: int) -> memoryview:
        if index not in self._buffers:
            uri = self.item("buffers", index).get("uri")
            try:
                data = self._binary if uri is None else self.folder.read(uri)
            except ModelError as error:
                raise ModelError(f'needs the file "{uri}": {error}') from None
            self._buffers[index] = memoryview(data)
        return self._buffers[index]


def extension(entry: Json, name: str) -> Json:
    return (entry.get("extensions") or {}).get(name) or {}


def whole(entry: Json, key: str, default: int | None = None) -> int:
    """A count, a size or an offset."""
    value = entry.get(key, default)
    if not isinstance(value, (int, float)) or value < 0 or value % 1:
        raise damaged(f"a {key} is {value!r:.20}")
    return int(value)


def factors(
    entry: Json, key: str, default: tuple[float, ...], most: float = 1, least: float = 0
) -> tuple[float, ...]:
    """Numbers from `least` to `most`. Those that are missing at the end are the default's."""
    if (given := entry.get(key)) is None:
        return default
    values = [*given, *default[len(given) :]] if isinstance(given, list) else [given] * len(default)
    return tuple(min(most, max(least, float(value))) for value in values[: len(default)])


def factor(entry: Json, key: str, default: float, most: float = 1, least: float = 0) -> float:
    return factors(entry, key, (default,), most, least)[0]


def _chunks(data: bytes) -> tuple[bytes, memoryview | bytes]:
    version, _, size = struct.unpack_from("<3I", data, 4)
    if version != 2:
        raise ModelError(f"glTF {version} is not supported; export glTF 2")
    if 20 + size > len(data):
        raise damaged(f"it claims {20 + size:,} bytes, and has {len(data):,}")
    return data[20 : 20 + size].rstrip(b"\0"), memoryview(data)[28 + size :]


def _number(digits: str) -> float:
    """The specification lets an index be written as 1.0 or 1e2."""
    value = float(digits)
    return int(value) if value.is_integer() and 0 <= value < 2**32 else value


def _parse(source: bytes) -> Json:
    try:
        header = json.loads(source, parse_float=_number)
    except UnicodeDecodeError as error:
        raise ModelError(f"not UTF-8 text (byte {error.start}); save it as UTF-8") from None
    except json.JSONDecodeError as error:
        raise damaged(f"not glTF's JSON at line {error.lineno}, column {error.colno}") from None
    if str(header.get("asset", {}).get("version")).startswith("1"):
        raise ModelError("glTF 1 is not supported; export glTF 2")
    required = header.get("extensionsRequired", [])
    if unknown := [name for name in required if not name.startswith(_UNDERSTOOD)]:
        raise ModelError(
            f"requires the glTF extension {', '.join(unknown)}, which is not supported; "
            "export it without that extension"
        )
    return header
