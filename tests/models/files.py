"""Model files, written from their specifications."""

import base64
import io
import json
import struct

import numpy as np
from PIL import Image

from viewer.models.read import read_model

SQUARE = np.float32([(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0)])
SQUARE_FACES = np.array([(0, 1, 2), (0, 2, 3)])
QUARTERS = np.uint8([[(255, 0, 0), (0, 255, 0)], [(0, 0, 255), (255, 255, 255)]])

_KINDS = {"i1": 5120, "u1": 5121, "i2": 5122, "u2": 5123, "u4": 5125, "f4": 5126}


def encoded(pixels, format="PNG", **options):
    stream = io.BytesIO()
    Image.fromarray(np.asarray(pixels)).save(stream, format, **options)
    return stream.getvalue()


class Gltf:
    def __init__(self, **keys):
        self.json, self.data = {"asset": {"version": "2.0"}, **keys}, b""

    def add(self, kind, /, **entry):
        self.json.setdefault(kind, []).append(entry)
        return len(self.json[kind]) - 1

    def place(self, data):
        start = len(self.data)
        self.data += data + bytes(-len(data) % 4)
        return {"buffer": 0, "byteOffset": start, "byteLength": len(data)}

    def view(self, data, **keys):
        return self.add("bufferViews", **self.place(data), **keys)

    def empty(self, values, **keys):
        """An accessor of their type and count, with no data."""
        width = values[0].size
        entry = {"componentType": _KINDS[values.dtype.str[1:]], "count": len(values)}
        entry["type"] = "SCALAR" if width == 1 else f"VEC{width}"
        return self.add("accessors", **(entry | keys))

    def accessor(self, values, **keys):
        return self.empty(values, bufferView=self.view(values.tobytes()), **keys)

    def texture(self, data, *, name="picture", **keys):
        data = data if isinstance(data, bytes) else encoded(data)
        image = self.add("images", bufferView=self.view(data), name=name)
        return {"index": self.add("textures", source=image, **keys)}

    def mesh(self, points=SQUARE, faces=SQUARE_FACES, *, material=None, mode=4, **attributes):
        """An attribute is an array, or an accessor's number."""
        attributes = {
            name: values if isinstance(values, int) else self.accessor(values)
            for name, values in {"POSITION": points, **attributes}.items()
        }
        primitive = {"attributes": attributes, "mode": mode}
        if faces is not None:
            primitive["indices"] = self.accessor(np.uint32(faces).ravel())
        if material is not None:
            primitive["material"] = self.add("materials", **material)
        return self.add("meshes", primitives=[primitive])

    def show(self, *arguments, **keys):
        self.add("nodes", mesh=self.mesh(*arguments, **keys))
        return self

    def write(self, path):
        buffers = [{"byteLength": len(self.data)}, *self.json.get("buffers", [])]
        if path.suffix == ".gltf":
            buffers[0]["uri"] = "data:;base64," + base64.b64encode(self.data).decode()
        content = json.dumps(self.json | {"buffers": buffers}).encode()
        if path.suffix == ".glb":
            content += b" " * (-len(content) % 4)
            content = struct.pack("<I4s", len(content), b"JSON") + content
            content += struct.pack("<I4s", len(self.data), b"BIN\0") + self.data
            content = struct.pack("<4s2I", b"glTF", 2, 12 + len(content)) + content
        path.write_bytes(content)
        return path

    def read(self, folder, **options):
        return read_model(self.write(folder / "a.glb"), **options)


def ktx2(color):
    """4 x 4 pixels of one RGBA colour: a UASTC block in mode 8."""
    block = (0x17 | int.from_bytes(bytes(color), "little") << 5).to_bytes(16, "little")
    descriptor = struct.pack("<2I2H4B4B8B", 44, 0, 2, 40, 166, 1, 2, 0, 3, 3, 0, 0, 16, *[0] * 7)
    descriptor += struct.pack("<H2B3I", 0, 127, 3, 0, 0, 2**32 - 1)
    header = b"\xabKTX 20\xbb\r\n\x1a\n" + struct.pack("<9I", 0, 1, 4, 4, 0, 0, 1, 1, 0)
    header += struct.pack("<4I2Q3Q", 104, 44, 0, 0, 0, 0, 160, 16, 16)
    return (header + descriptor).ljust(160, b"\0") + block


def read_text(folder, name, lines, **options):
    """Lines are parted by `|`."""
    (folder / name).write_text(lines.replace("|", "\n") + "\n", encoding="utf-8")
    return read_model(folder / name, **options)
