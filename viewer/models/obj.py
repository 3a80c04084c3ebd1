"""Wavefront OBJ. Its statements are gathered by keyword, and each kind is parsed at once."""

import re
from dataclasses import replace

import numpy as np

from viewer.images import linear_from_srgb
from viewer.models import mtl, text
from viewer.models.assemble import assemble, check_triangle_count, damaged
from viewer.models.folder import Folder
from viewer.models.model import WHITE, Model, ModelMaterial
from viewer.models.polygons import triangulate_all
from viewer.models.textures import Images

_KEYWORDS = ("v", "vt", "vn", "f", "o", "g", "usemtl", "mtllib")
_STATEMENT = rf"(?m)^[^\S\n]*({'|'.join(_KEYWORDS)})[^\S\n]+(\S.*)"
# A comment or a name may end in the backslash of a Windows path, and then continues nothing.
_CONTINUED = rf"\\[^\S\n]*\n(?![^\S\n]*(?:#|(?:{'|'.join(_KEYWORDS)}|s)\s))"


class _Statements:
    def __init__(self, source: str) -> None:
        source = re.sub(_CONTINUED, " ", source)
        found = np.array(re.findall(_STATEMENT, source), object).reshape(-1, 2)
        self._keyword = np.fromiter(map(_KEYWORDS.index, found[:, 0]), np.int8, len(found))
        self._rest = found[:, 1].copy()

    def _are(self, *keywords: str) -> np.ndarray:
        return np.isin(self._keyword, [_KEYWORDS.index(keyword) for keyword in keywords])

    def names(self, *keywords: str) -> list[str]:
        return [" ".join(rest.split()) for rest in self._rest[self._are(*keywords)]]

    def numeric(self, keyword: str) -> str:
        """A line each, without comments. Some exporters write their country's decimal comma."""
        lines = re.sub(r"#.*", "", "\n".join(self._rest[self._are(keyword)]))
        return re.sub(r",(?=\d)", ".", lines).replace(",", " ")

    def table(self, keyword: str, width: int, fill: float) -> tuple[np.ndarray, np.ndarray]:
        """The numbers of each statement, and how many it has."""
        rows = self.numeric(keyword).split("\n") if self._are(keyword).any() else []
        counts = text.word_counts(rows)
        return text.table(text.numbers(rows), counts, width, fill), counts

    def before_faces(self, *keywords: str) -> np.ndarray:
        """How many of these statements precede each face."""
        return np.cumsum(self._are(*keywords))[self._are("f")]


def read(data: bytes, folder: Folder, images: Images | None) -> Model:
    source = text.decode(data)
    # A rough count, so that a huge mesh or a point cloud is refused before it is parsed.
    check_triangle_count(source.count("\nf ") or bool(re.search(r"(?m)^[^\S\n]*f\s", source)))
    statements = _Statements(source)
    del source
    sizes, corners = _faces(statements)
    vertices, counts = statements.table("v", 7, 1)
    if (counts < 3).any():
        raise damaged(f"vertex {(counts < 3).argmax() + 1} has fewer than three numbers")
    vertex = corners[:, 0]
    if len(wrong := vertex[(vertex < 1) | (vertex > len(vertices))]):
        raise damaged(f"a face uses vertex {wrong[0]}, and there are {len(vertices)}")
    cut, face = triangulate_all(vertices[vertex - 1, :3], sizes)
    names, material = _materials_of_faces(statements, face)
    order = np.argsort(material, kind="stable")
    corners, face, material = corners[cut[order]], face[order], material[order]
    vertex = corners[..., 0] - 1
    triangles, rank = vertices[:, :3][vertex], vertex + material[:, None] * len(vertices)
    parts = {
        "part": statements.before_faces("o", "g")[face],
        "part_names": ["", *statements.names("o", "g")],
    }
    colors = _colors(vertices, counts)
    plain = ModelMaterial() if colors is None else WHITE
    if images is None:
        materials = [replace(plain, name=name) for name in names]
        return assemble(triangles, rank, materials, material=material, **parts)
    library = mtl.Library(statements.names("mtllib"), folder, images)
    uv = _lookup(statements.table("vt", 2, 0)[0], corners[..., 1]) * (1, -1) + (0, 1)
    return assemble(
        triangles,
        rank,
        [library.material(name, plain) for name in names],
        material=material,
        normals=_lookup(statements.table("vn", 3, 0)[0], corners[..., 2]),
        uv=uv[:, :, None],
        colors=None if colors is None else colors[vertex],
        **parts,
    )


def _faces(statements: _Statements) -> tuple[np.ndarray, np.ndarray]:
    """Each face's size, and each corner's v, vt and vn, counted from 1. One that it lacks is 0."""
    lines = re.sub(r"/(?![-+\d])", "/0", statements.numeric("f"))
    sizes = text.word_counts(lines.split("\n"))
    check_triangle_count(np.maximum(sizes - 2, 0).sum())
    letters = np.frombuffer(f" {lines}".encode(), np.uint8)
    gaps = letters <= ord(" ")
    starts = np.flatnonzero(gaps[:-1] & ~gaps[1:])
    slashes = np.add.reduceat(letters == ord("/"), starts, dtype=np.uint8)
    values = text.numbers(lines.replace("/", " ").split("\n")).astype(np.int64)
    corners = text.table(values, slashes.astype(np.int64) + 1, 3, 0)
    for column, keyword in enumerate(("v", "vt", "vn")):
        backward = corners[:, column] < 0
        corners[backward, column] += statements.before_faces(keyword).repeat(sizes)[backward] + 1
    return sizes, corners


def _materials_of_faces(statements: _Statements, face: np.ndarray) -> tuple[list[str], np.ndarray]:
    """The names in use, and an index for each face given.

    The material that is used first comes last: the numbers of a scene's rooms rest on that order.
    """
    names, name = np.unique(
        np.array(["", *statements.names("usemtl")], object), return_inverse=True
    )
    used, first, index = np.unique(
        name[statements.before_faces("usemtl")[face]], return_index=True, return_inverse=True
    )
    order = np.argsort(-first)
    return names[used[order]].tolist(), np.argsort(order)[index]


def _lookup(values: np.ndarray, numbers: np.ndarray) -> np.ndarray:
    """Rows by their number from 1, and zeros where there is no such row."""
    padded = np.vstack([np.zeros(values.shape[1]), values]).astype(np.float32)
    return padded[np.where((numbers > 0) & (numbers <= len(values)), numbers, 0)]


def _colors(vertices: np.ndarray, counts: np.ndarray) -> np.ndarray | None:
    """Scanners and sculpting tools put sRGB after a position, from 0 to 1 or to 255."""
    colored = counts >= 6
    if not colored.any():
        return None
    levels = vertices[colored, 3:6]
    colors = np.ones((len(vertices), 4), np.float32)
    colors[colored, :3] = linear_from_srgb(levels / (255 if levels.max() >= 2 else 1))
    return colors
