"""OBJ text made fit for trimesh, which fans concave polygons and drops materials with no MTL."""

import re
from collections.abc import Callable

import numpy as np

from viewer.models.polygons import triangulate

LIBRARY = "<materials>"  # the name under which the merged MTL files are served
_NUMBER = r"[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?"
_MAP_OPTIONS = re.compile(rf"^(?:\s+-[a-z]+(?:\s+(?:{_NUMBER}|on|off)(?=\s))+)+")


def prepare(data: bytes, read: Callable[[str], bytes]) -> tuple[bytes, bytes]:
    """The OBJ, and an MTL with every material that it uses. `read` raises OSError if it cannot."""
    lines = [" ".join(line.split()) for line in _text(data).replace("\\\n", " ").split("\n")]
    lines = [line for line in lines if not line.startswith("#")]
    lines = [line.replace(",", ".") if line.startswith(("v ", "vt ")) else line for line in lines]
    library = "\n".join(_library(line[7:], read) for line in lines if line.startswith("mtllib "))
    defined = set(re.findall(r"(?m)^newmtl (.*)", library))
    used = dict.fromkeys(line[7:] for line in lines if line.startswith("usemtl "))
    library += "".join(f"\nnewmtl {name}\nKd 0.6 0.6 0.6" for name in used if name not in defined)

    vertices = np.array([line.split()[1:4] for line in lines if line.startswith("v ")], float)
    kept, seen = [f"mtllib {LIBRARY}"], 0
    for line in lines:
        seen += line.startswith("v ")
        if line.startswith("f "):
            kept += _triangles(line.partition("#")[0].split()[1:], vertices, seen)
        elif line.startswith(("v ", "vt ", "usemtl ")):
            kept.append(line)
    return "\n".join(kept).encode(), library.encode()


def _text(data: bytes) -> str:
    return "\n".join(data.decode("utf-8-sig", errors="replace").splitlines())


def _library(names: str, read: Callable[[str], bytes]) -> str:
    """The format allows several names on the line, and exporters write one with spaces in it."""
    found: list[str] = []
    for name in re.split(r"(?i)(?<=\.mtl) ", names):
        try:
            found += filter(None, map(_statement, _text(read(name)).split("\n")))
        except OSError:
            continue
    return "\n".join(found)


def _statement(line: str) -> str:
    """An MTL line, plainly spelled, if it is one that we use. Others can make trimesh give up."""
    key, *words = line.split() or [""]
    key = key.lower()
    if key == "newmtl":
        return " ".join([key, *words])
    if key == "map_kd":
        return f"{key} {_MAP_OPTIONS.sub('', line.strip()[len(key) :]).strip()}"
    words = " ".join(words).partition("#")[0].split()
    numbers = [word.strip(",").replace(",", ".") for word in words]
    numbers = [number for number in numbers if re.fullmatch(_NUMBER, number)]
    if key in ("kd", "ke", "d") and numbers:
        return " ".join([key, *(numbers * 3)[:3]])
    return ""


def _triangles(corners: list[str], vertices: np.ndarray, seen: int) -> list[str]:
    """Face lines with absolute vertex numbers and no normals. `seen` vertices precede the face."""
    fields = [corner.split("/") for corner in corners]
    numbers = [int(field[0]) + (seen + 1) * field[0].startswith("-") for field in fields]
    names = [
        f"{number}/{field[1]}" if len(field) > 1 and field[1] else str(number)
        for number, field in zip(numbers, fields, strict=True)
    ]
    if len(names) <= 3:
        return [f"f {' '.join(names)}"] * (len(names) == 3)
    triangles = triangulate(vertices[np.array(numbers) - 1], [len(names)])
    return [f"f {names[a]} {names[b]} {names[c]}" for a, b, c in triangles.tolist()]
