"""glTF's typed arrays. Each is a view of the file, so what it claims costs no memory."""

from dataclasses import dataclass

import numpy as np

from viewer.models.assemble import MAX_TRIANGLES, damaged
from viewer.models.gltf.document import Document, Json, whole

_COMPONENTS = {5120: "i1", 5121: "u1", 5122: "<i2", 5123: "<u2", 5125: "<u4", 5126: "<f4"}
_WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4}


@dataclass(frozen=True)
class Accessor:
    stored: np.ndarray  # (count, width)
    normalized: bool = False
    sparse: tuple[np.ndarray, np.ndarray] | None = None  # rising row numbers, and their values

    def __len__(self) -> int:
        return len(self.stored)

    @property
    def has_data(self) -> bool:
        """One with no buffer view is all zeros, unless it is sparse or compressed."""
        return self.sparse is not None or any(self.stored.strides)

    def take(self, rows: np.ndarray) -> np.ndarray:
        """The values that these rows stand for."""
        try:
            values = self.stored[rows]
        except IndexError:
            raise damaged(f"a mesh uses vertex {rows.max():,} of {len(self):,}") from None
        if self.sparse is not None:
            numbers, replacements = self.sparse
            place = numbers.searchsorted(rows).clip(max=len(numbers) - 1)
            replaced = numbers[place] == rows
            values[replaced] = replacements[place[replaced]]
        if self.normalized and values.dtype.kind in "iu":
            return np.maximum(values / np.iinfo(values.dtype).max, -1)
        return values

    def all(self) -> np.ndarray:
        plain = self.sparse is None and not self.normalized
        return self.stored if plain else self.take(np.arange(len(self)))


class Accessors:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._made: dict[int, Accessor] = {}

    def __getitem__(self, index: int) -> Accessor:
        if index not in self._made:
            self._made[index] = self._read(index)
        return self._made[index]

    def count(self, index: int) -> int:
        """As claimed, without reading anything."""
        return whole(self._document.item("accessors", index), "count")

    def _read(self, index: int) -> Accessor:
        entry = self._document.item("accessors", index)
        kind, shape = entry["componentType"], (self.count(index), _WIDTHS[entry["type"]])
        if "bufferView" in entry:
            stored = self._array(index, entry, kind, shape)
        elif shape[0] > 3 * MAX_TRIANGLES:
            raise damaged(f"accessors[{index}] claims {shape[0]:,} values, and has no data")
        else:
            stored = np.broadcast_to(np.zeros(1, _COMPONENTS[kind]), shape)
        sparse = None
        if (changes := entry.get("sparse")) and (count := whole(changes, "count")):
            rows = changes["indices"]
            sparse = (
                self._array(index, rows, rows["componentType"], (count, 1))[:, 0],
                self._array(index, changes["values"], kind, (count, shape[1])),
            )
            if (sparse[0][1:] <= sparse[0][:-1]).any() or sparse[0][-1] >= shape[0]:
                raise damaged(f"accessors[{index}] has sparse indices out of order or range")
        return Accessor(stored, bool(entry.get("normalized")), sparse)

    def _array(self, index: int, source: Json, kind: int, shape: tuple[int, int]) -> np.ndarray:
        dtype, start = np.dtype(_COMPONENTS[kind]), whole(source, "byteOffset", 0)
        view, row = (
            self._document.item("bufferViews", source["bufferView"]),
            dtype.itemsize * shape[1],
        )
        stride = whole(view, "byteStride", 0) or row
        data, end = self._document.view(source["bufferView"]), start + (shape[0] - 1) * stride + row
        if end > len(data):
            raise damaged(
                f"accessors[{index}] claims {end:,} bytes of a view that has {len(data):,}"
            )
        return np.ndarray(shape, dtype, data, start, (stride, dtype.itemsize))
