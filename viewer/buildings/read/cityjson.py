"""CityJSON 1.1 and 2.0 to triangles: the most detailed shape of each building."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np

from viewer.buildings.arrays import Rows
from viewer.buildings.read.projection import FARTHEST, choose_frame, height_unit, north_first
from viewer.buildings.read.tags import SkipError
from viewer.buildings.report import log, progress, report_skipped
from viewer.buildings.shell import Kind
from viewer.errors import InputError
from viewer.models.polygons import triangulate

UNSTATED = -1
_KINDS = {
    **dict.fromkeys(["WallSurface", "Window", "Door"], Kind.WALL),
    **dict.fromkeys(["RoofSurface", "OuterFloorSurface"], Kind.ROOF),
    **dict.fromkeys(["GroundSurface", "OuterCeilingSurface", "ClosureSurface"], Kind.MASONRY),
}
SURFACES = ("", *_KINDS)
"""The types of surface that are shown. The first stands for any other, and for none."""
_INDOORS = ("InteriorWallSurface", "CeilingSurface", "FloorSurface")
_SHOWN = ("Building", "BuildingPart")
# How many lists lie around a geometry's list of surfaces.
_NESTING = {"MultiSurface": 0, "CompositeSurface": 0, "Solid": 1, "MultiSolid": 2}
_NESTING["CompositeSolid"] = 2


@dataclass(frozen=True)
class CityTriangles(Rows):
    triangles: np.ndarray
    surface: np.ndarray  # index into SURFACES
    building: np.ndarray  # parts have their building's

    @property
    def kind(self) -> np.ndarray:
        """From the semantics, or UNSTATED."""
        return np.array([UNSTATED, *_KINDS.values()])[self.surface]


def read_city(path: Path, document: dict[str, Any]) -> tuple[CityTriangles, list[dict[str, Any]]]:
    """Also the attributes of each building."""
    if document.get("type") == "CityJSONFeature":
        raise InputError(f"{path}: a CityJSONFeature has no scale; export a whole CityJSON file")
    try:
        objects, vertices = dict(document["CityObjects"]), _vertices(path, document)
    except (KeyError, TypeError, ValueError, IndexError, AttributeError, OverflowError):
        raise InputError(f"{path}: its CityObjects or vertices are damaged; export again") from None
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    skipped, found, numbers = Counter[str](), [], {}  # type: ignore[var-annotated]
    with progress("Reading buildings", len(objects)) as bar:
        for name, item in objects.items():
            bar.update()
            try:
                if shape := _shape(item, objects, vertices, document):
                    number = numbers.setdefault(_root(name, objects), len(numbers))
                    found.append(CityTriangles(*shape, np.full(len(shape[0]), number)))
            except SkipError as reason:
                skipped[str(reason)] += 1
            except (KeyError, TypeError, ValueError, IndexError, AttributeError, OverflowError):
                skipped["with broken geometry"] += 1
    report_skipped(path, skipped, kept=len(found))
    return CityTriangles.join(*found), [_attributes(name, objects) for name in numbers]


def _attributes(name: str, objects: dict[str, Any]) -> dict[str, Any]:
    stated = objects[name].get("attributes")
    return {"@id": name} | (stated if isinstance(stated, dict) else {})


def _vertices(path: Path, document: dict[str, Any]) -> np.ndarray:
    transform = document.get("transform") or {"scale": 1, "translate": 0}
    vertices = np.array(document["vertices"], float).reshape(-1, 3)
    vertices = vertices * transform["scale"] + transform["translate"]
    system = (document.get("metadata") or {}).get("referenceSystem")
    if len(vertices):
        swapped = north_first(vertices[:, :2], system)
        if swapped is None:
            log.warning(
                "%s: its referenceSystem allows either axis order, and east is read first; if the "
                "city looks mirrored or skewed, export it with east first",
                path.name,
            )
        plan = vertices[:, [1, 0] if swapped else [0, 1]]
        vertices[:, :2] = choose_frame(plan, system)(plan)
        vertices[:, 2] *= height_unit(system)
    return vertices


def _root(name: str, objects: dict[str, Any]) -> str:
    for _ in range(16):  # parts nest once or twice; a cycle must not hang
        parents = [p for p in objects[name].get("parents", []) if p in objects]
        parents = [p for p in parents if objects[p]["type"] in _SHOWN]
        if not parents:
            break
        name = parents[0]
    return name


def _detail(geometry: dict[str, Any], document: dict[str, Any]) -> float:
    if geometry["type"] == "GeometryInstance":
        geometry = document["geometry-templates"]["templates"][geometry["template"]]
    return float(geometry.get("lod", 1)) if geometry["type"] in _NESTING else -1


def _shape(
    item: dict[str, Any], objects: dict[str, Any], vertices: np.ndarray, document: dict[str, Any]
) -> tuple[np.ndarray, np.ndarray] | None:
    """Triangles and their types of surface, or None for a building that its parts stand for."""
    if item["type"] not in _SHOWN:
        inner = item["type"].startswith("Building")
        raise SkipError("interiors and fittings" if inner else "not buildings")
    parts = [objects[name] for name in item.get("children", []) if name in objects]
    parts = [part for part in parts if part["type"] == "BuildingPart"]
    geometries = item.get("geometry") or []
    best = max((_detail(geometry, document) for geometry in geometries), default=-1)
    in_parts = (_detail(g, document) for part in parts for g in part.get("geometry") or [])
    if parts and best < max(1, int(max(in_parts, default=0))):
        return None
    if best < 1:
        raise SkipError("with only a footprint" if best >= 0 else "without geometry")
    chosen = [geometry for geometry in geometries if _detail(geometry, document) == best]
    found = [_triangles(geometry, vertices, document) for geometry in chosen]
    triangles, kinds = map(np.concatenate, zip(*found, strict=True))
    if not len(triangles) or not (np.abs(triangles) < FARTHEST).all():
        raise ValueError
    return triangles, kinds


def _triangles(
    geometry: dict[str, Any], vertices: np.ndarray, document: dict[str, Any]
) -> tuple[np.ndarray, np.ndarray]:
    if geometry["type"] == "GeometryInstance":
        templates = document["geometry-templates"]
        matrix = np.reshape(geometry["transformationMatrix"], (4, 4))
        placed = np.array(templates["vertices-templates"]) @ matrix[:3, :3].T + matrix[:3, 3]
        vertices = placed + vertices[geometry["boundaries"][0]]
        geometry = templates["templates"][geometry["template"]]
    semantics = geometry.get("semantics") or {}
    names = [surface["type"] for surface in semantics.get("surfaces", [])]
    corners, kinds = [], []
    nesting = _NESTING[geometry["type"]]
    for rings, meaning in _surfaces(geometry["boundaries"], semantics.get("values"), nesting):
        name = None if meaning is None else names[meaning]
        if name in _INDOORS or not rings or len(rings[0]) < 3:
            continue
        indices = list(chain.from_iterable(rings))
        if len(indices) > 3:
            local = triangulate(vertices[indices], [len(ring) for ring in rings if ring])
            indices = np.array(indices)[local].ravel().tolist()
        corners += indices
        kinds += [SURFACES.index(name) if name in _KINDS else 0] * (len(indices) // 3)
    if min(corners, default=0) < 0:
        raise IndexError
    return vertices[corners].reshape(-1, 3, 3), np.array(kinds, int)


def _surfaces(boundaries: list[Any], values: Any, nesting: int) -> Iterator[tuple[Any, Any]]:
    """Each surface's rings and semantic index. A solid's shells after its first are cavities."""
    pairs = zip(boundaries, chain(values or [], [None] * len(boundaries)), strict=False)
    if nesting == 0:
        yield from pairs
        return
    for inner, inner_values in list(pairs)[: 1 if nesting == 1 else None]:
        yield from _surfaces(inner, inner_values, nesting - 1)
