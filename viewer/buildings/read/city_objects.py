"""One CityJSON object's most detailed geometry, as rings of vertices with their semantics."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np

DAMAGE = (KeyError, TypeError, ValueError, IndexError, AttributeError, OverflowError)
"""What JSON of the wrong shape raises."""

# How many lists lie around a geometry's list of surfaces.
_NESTING = {"MultiSurface": 0, "CompositeSurface": 0, "Solid": 1, "MultiSolid": 2}
_NESTING["CompositeSolid"] = 2

Rings = list[list[int]]
Meaning = dict[str, Any]


@dataclass(frozen=True)
class Shape:
    """A point is a surface with one ring of one vertex, and a line is one with an open ring."""

    dimension: int
    surfaces: list[Rings]
    meanings: list[Meaning]  # of each surface; empty where it has no semantics
    sound_semantics: bool
    used: np.ndarray  # the object's vertices that say where it is
    template: np.ndarray | None  # of an instance: the rings' vertices, about the one that is used

    def vertices(self, own: np.ndarray, unit: float) -> np.ndarray:
        """What the rings index. `own` are in metres, and `unit` is the file's."""
        return own if self.template is None else self.template * unit + own[self.used[0]]


def detail(geometry: dict[str, Any], document: dict[str, Any]) -> float:
    """Its level of detail, or -1 if it has no surfaces."""
    if geometry["type"] == "GeometryInstance":
        geometry = document["geometry-templates"]["templates"][geometry["template"]]
    return float(geometry.get("lod", 1)) if geometry["type"] in _NESTING else -1


def best_detail(item: dict[str, Any], document: dict[str, Any]) -> float:
    return max((detail(each, document) for each in item.get("geometry") or []), default=-1)


def best_shapes(item: dict[str, Any], document: dict[str, Any], vertices: int) -> list[Shape]:
    """`vertices` is how many the object can name."""
    best = best_detail(item, document)
    chosen = [each for each in item.get("geometry") or [] if detail(each, document) == best]
    return [_shape(each, document, vertices) for each in chosen]


def _shape(geometry: dict[str, Any], document: dict[str, Any], vertices: int) -> Shape:
    template, anchor = None, None
    if geometry["type"] == "GeometryInstance":
        templates, anchor = document["geometry-templates"], [geometry["boundaries"][0]]
        matrix = np.array(geometry["transformationMatrix"], float).reshape(4, 4)
        template = np.asarray(templates["vertices-templates"], float)
        templates["vertices-templates"] = template  # converted once, for all instances
        with np.errstate(all="ignore"):  # what overflows lies on no map, and is skipped
            template = template @ matrix[:3, :3].T + matrix[:3, 3]
        geometry = templates["templates"][geometry["template"]]
    boundaries, dimension = geometry["boundaries"], 2
    if geometry["type"] == "MultiPoint":
        boundaries, dimension = [[[each]] for each in boundaries], 0
    elif geometry["type"] == "MultiLineString":
        boundaries, dimension = [[each] for each in boundaries], 1
    nesting = _NESTING[geometry["type"]] if dimension == 2 else 0
    surfaces = [rings for rings, _ in _surfaces(boundaries, None, nesting)]
    meanings = _meanings(geometry.get("semantics") or {}, boundaries, nesting)
    used = list(chain.from_iterable(chain.from_iterable(surfaces)))
    indices = _indices(used, vertices if template is None else len(template))
    if anchor:
        indices = _indices(anchor, vertices)
    plain: list[Meaning] = [{}] * len(surfaces)
    return Shape(dimension, surfaces, meanings or plain, meanings is not None, indices, template)


def _indices(numbers: list[Any], count: int) -> np.ndarray:
    indices = np.array(numbers)
    if indices.ndim != 1 or indices.dtype.kind != "i" or indices.min() < 0:
        raise ValueError
    if indices.max() >= count:
        raise IndexError
    return indices


def _meanings(semantics: Any, boundaries: list[Any], nesting: int) -> list[Meaning] | None:
    """None if they do not fit the surfaces."""
    try:
        known = {at: dict(each) for at, each in enumerate(semantics.get("surfaces", []))}
        values = _surfaces(boundaries, semantics.get("values"), nesting)
        return [{} if value is None else known[value] for _, value in values]
    except DAMAGE:
        return None


def _surfaces(boundaries: list[Any], values: Any, nesting: int) -> Iterator[tuple[Any, Any]]:
    """Each surface's rings and semantic index. A solid's shells after its first are cavities."""
    pairs = zip(boundaries, chain(values or [], [None] * len(boundaries)), strict=False)
    if nesting == 0:
        yield from pairs
        return
    for inner, inner_values in list(pairs)[: 1 if nesting == 1 else None]:
        yield from _surfaces(inner, inner_values, nesting - 1)
