"""Draco and meshopt, each through its library once the sizes that it claims have been checked."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from viewer.errors import optional_module
from viewer.models.assemble import damaged

DRACO = "KHR_draco_mesh_compression"
MESHOPT = ("EXT_meshopt_compression", "KHR_meshopt_compression")

# How many bytes one compressed byte can stand for. In a block of vertices that do not differ, two
# bits cover 256 bytes; a triangle of 12 bytes takes a byte, and so does an index of 4.
_MESHOPT_RATIOS = {"ATTRIBUTES": 1024, "TRIANGLES": 12, "INDICES": 4}


def decode_meshopt(data: memoryview, count: int, stride: int, mode: Any, filter: Any) -> memoryview:
    import meshopt

    if count * stride > len(data) * _MESHOPT_RATIOS[mode]:
        raise damaged(f"{len(data):,} bytes of meshopt data claim to hold {count * stride:,}")
    try:
        decoded = meshopt.decode_gltf_buffer(bytes(data), count, stride, mode, filter)
    except (ValueError, RuntimeError):
        raise damaged("its meshopt data cannot be decoded") from None
    return decoded.view(np.uint8).ravel().data


def decode_draco(data: memoryview, triangles: int) -> tuple[np.ndarray, dict[int, np.ndarray]]:
    """(T, 3) faces, at most `triangles`, and (V, N) attributes by their id."""
    draco = optional_module("DracoPy", extra="compressed", purpose="Draco compression")
    faces, vertices = _draco_counts(data)
    if faces > triangles or vertices > 3 * triangles:
        raise damaged(f"its Draco data claims more than the {triangles:,} triangles of its mesh")
    try:
        mesh = draco.decode(bytes(data))
        attributes = {each["unique_id"]: np.asarray(each["data"]) for each in mesh.attributes}
        return np.asarray(mesh.faces, np.int64).reshape(-1, 3)[:triangles], attributes
    except Exception:  # the library has no one type of error
        raise damaged("its Draco data cannot be decoded") from None


def _draco_counts(data: memoryview) -> tuple[int, int]:
    """The faces and vertices that the decoder would allocate, by version 2.2 of the bitstream."""
    if data[:8] != b"DRACO\x02\x02\x01":
        raise damaged("its Draco data is not a mesh of version 2.2, which glTF prescribes")
    stream = iter(data[11:])
    if data[10] & 0x80:
        for _ in range(_varint(stream)):
            _varint(stream)  # an attribute's id
            _skip_metadata(stream)
        _skip_metadata(stream)
    if data[8] == 0:  # sequential
        return _varint(stream), _varint(stream)
    _byte(stream)  # the edgebreaker's kind of traversal
    vertices = _varint(stream)
    return _varint(stream), vertices


def _skip_metadata(stream: Iterator[int]) -> None:
    def skip(count: int) -> None:
        for _ in range(count):
            _byte(stream)

    for _ in range(_varint(stream)):
        skip(_byte(stream))  # a key
        skip(_varint(stream))  # its value
    for _ in range(_varint(stream)):
        skip(_byte(stream))
        _skip_metadata(stream)


def _byte(stream: Iterator[int]) -> int:
    if (byte := next(stream, None)) is None:
        raise damaged("its Draco data ends early")
    return byte


def _varint(stream: Iterator[int]) -> int:
    value = 0
    for shift in range(0, 35, 7):
        byte = _byte(stream)
        value |= (byte & 0x7F) << shift
        if byte < 0x80:
            break
    return value
