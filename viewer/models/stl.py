"""STL: loose triangles, as text or as records of 50 bytes."""

import re

import numpy as np

from viewer.models import text
from viewer.models.assemble import assemble, check_triangle_count, damaged
from viewer.models.folder import Folder
from viewer.models.model import Model, ModelMaterial
from viewer.models.textures import Images

_HEADER = 84
_RECORD = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("spare", "<u2")])


def read(data: bytes, folder: Folder, images: Images | None) -> Model:
    count = int.from_bytes(data[_HEADER - 4 : _HEADER], "little")
    size = _HEADER + count * _RECORD.itemsize
    # A binary file may begin with "solid" too. Letters in place of its count would claim 7 GB.
    if count and size <= len(data):
        check_triangle_count(count)
        triangles = np.frombuffer(data, _RECORD, count, _HEADER)["corners"]
    elif b"\0" in data[_HEADER - 4 : _HEADER]:
        text.check_not_wide(data)
        check_triangle_count(count)
        raise damaged(f"it claims {size:,} bytes, and has {len(data):,}")
    else:
        triangles = _from_text(text.decode(data).lower())
    return assemble(triangles, np.arange(3 * len(triangles)).reshape(-1, 3), [ModelMaterial()])


def _from_text(source: str) -> np.ndarray:
    check_triangle_count(source.count("endloop") or source.count("vertex"))  # before parsing
    rows = re.findall(r"\bvertex\s+([-+.\dni]\S*\s+\S+\s+\S+)", source.replace(",", "."))
    if rows and (len(rows) % 3 or source.rfind("endsolid") < source.rfind("endloop")):
        raise damaged("it ends before its last triangle does")
    return text.numbers(rows).reshape(-1, 3, 3)
