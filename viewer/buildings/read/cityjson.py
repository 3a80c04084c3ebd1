"""CityJSON 1.1 and 2.0, whole or as a sequence, to buildings' triangles and their surroundings."""

from collections import Counter
from dataclasses import dataclass
from itertools import chain, compress
from typing import Any

import numpy as np
import shapely

from viewer.arrays import Rows
from viewer.buildings.read import city_ground, cropping, schemas
from viewer.buildings.read.around import surroundings
from viewer.buildings.read.city_objects import DAMAGE, Shape, best_detail, best_shapes
from viewer.buildings.read.companions import Ground, with_companions
from viewer.buildings.read.projection import FARTHEST, choose_frame
from viewer.buildings.read.request import City, Request
from viewer.buildings.read.systems import find_system, north_first
from viewer.buildings.read.tags import SkipError
from viewer.buildings.report import log, naming, progress, report_skipped
from viewer.buildings.shell import Kind
from viewer.errors import InputError
from viewer.models.polygons import triangulate

BROKEN = "with broken geometry"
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


@dataclass(frozen=True)
class CityTriangles(Rows):
    triangles: np.ndarray
    surface: np.ndarray  # index into SURFACES
    building: np.ndarray  # parts have their building's

    @property
    def kind(self) -> np.ndarray:
        """From the semantics, or UNSTATED."""
        return np.array([UNSTATED, *_KINDS.values()])[self.surface]


@dataclass(frozen=True)
class _Object:
    name: str
    kind: str
    shapes: list[Shape]
    vertices: np.ndarray  # those that it can name: a view of the file's

    @property
    def bounds(self) -> np.ndarray:
        plan = self.vertices[np.concatenate([shape.used for shape in self.shapes]), :2]
        return np.append(plan.min(axis=0), plan.max(axis=0))


def read_city(request: Request, document: dict[str, Any]) -> City:
    path, crop, skipped = request.path, request.building.crop, Counter[str]()
    with naming(path):
        objects, vertices, own = _contents(document, skipped)
    found = _objects(objects, own, document, skipped)
    built = [each for each in found if each.kind in _SHOWN]
    ground = [each for each in found if each.kind not in _SHOWN]
    if not built:
        report_skipped(path, skipped + Counter({"not buildings": len(ground)}), kept=0)

    with naming(path):
        name = _system_name(document)
        _put_east_first(request, vertices, name)
        bounds = np.array([each.bounds for each in built]).clip(-FARTHEST, FARTHEST)
        system = find_system(name, bounds)
        region = cropping.crop_region(crop, system) if crop else None
        if region is not None:
            built, ground = _cropped(built, ground, bounds, objects, region)
        frame = choose_frame(request, system, vertices[:, :2])
        vertices[:, :2] = frame.metres(vertices[:, :2])
        vertices[:, 2] = vertices[:, 2].clip(-FARTHEST, FARTHEST) * system.height_unit

    triangles, names = _buildings(built, objects, system.unit, skipped)
    mapped = _ground(ground, objects, system.unit, skipped)
    report_skipped(path, skipped, kept=len(triangles))
    if count := sum(not all(shape.sound_semantics for shape in each.shapes) for each in built):
        log.warning(
            "%s: the semantics of %d buildings do not fit their surfaces, so walls are judged by "
            "their slope; validate the file",
            *(path.name, count),
        )
    shapes = np.fromiter((shape for shape, _ in mapped), object, len(mapped))
    own_ground = Ground(shapes, [tags for _, tags in mapped], ())
    whole = with_companions(own_ground, request, system, frame, region)
    around = surroundings(
        request,
        whole.geometry,
        whole.tags,
        np.array([each.triangles[0, 0, :2] for each in triangles]),
        None if region is None else cropping.in_metres(region, frame),
    )
    features = [{"@id": name} | _tags(_attributes(objects[name])) for name in names]
    return City(CityTriangles.join(*triangles), features, around, frame.anchor, whole.credits)


def _contents(
    document: dict[str, Any], skipped: Counter[str]
) -> tuple[dict[str, Any], np.ndarray, dict[str, np.ndarray]]:
    """The objects, all vertices, and for each object a view of those that it can name."""
    if document.get("type") == "CityJSONFeature":
        raise InputError(
            "a CityJSONFeature has no scale; export a whole CityJSON file, or a sequence with its "
            "first line"
        )
    try:
        parts = [_part(document)]
        transform = document.get("transform") or {"scale": 1, "translate": 0}
        scale, shift = (np.full(3, transform[key], float) for key in ("scale", "translate"))
        for feature in document.get("features") or []:
            try:
                parts.append(_part(feature))
            except DAMAGE:
                skipped[BROKEN] += 1
    except DAMAGE:
        raise InputError("its CityObjects or vertices are damaged; export again") from None
    with np.errstate(all="ignore"):  # what overflows lies on no map, and is skipped
        vertices = np.concatenate([points for _, points in parts]) * scale + shift
    views = np.split(vertices, np.cumsum([len(points) for _, points in parts])[:-1])
    own = {name: view for (items, _), view in zip(parts, views, strict=True) for name in items}
    return {name: item for items, _ in parts for name, item in items.items()}, vertices, own


def _part(text: dict[str, Any]) -> tuple[dict[str, Any], np.ndarray]:
    return {**text["CityObjects"]}, np.array(text.pop("vertices"), float).reshape(-1, 3)


def _system_name(document: dict[str, Any]) -> str | None:
    match document:
        case {"metadata": {"referenceSystem": str() | int() as name}}:
            return str(name)
    return None


def _put_east_first(request: Request, vertices: np.ndarray, system: str | None) -> None:
    swapped = north_first(vertices[:, :2].clip(-FARTHEST, FARTHEST), system)
    if swapped is None:
        log.warning(
            "%s: its referenceSystem allows either axis order, and east is read first; if the "
            "city looks mirrored or skewed, export it with east first",
            request.path.name,
        )
    if swapped:
        vertices[:, :2] = vertices[:, [1, 0]]


def _objects(
    objects: dict[str, Any],
    own: dict[str, np.ndarray],
    document: dict[str, Any],
    skipped: Counter[str],
) -> list[_Object]:
    found = []
    with progress("Reading the city", len(objects)) as bar:
        for name, item in objects.items():
            bar.update()
            try:
                if _has_own_shape(item, objects, document):
                    _root(name, objects)  # so that damaged parents count here
                    shapes = best_shapes(item, document, len(own[name]))
                    if not shapes:  # its level of detail is no number
                        raise ValueError
                    found.append(_Object(name, item["type"], shapes, own[name]))
            except SkipError as reason:
                skipped[str(reason)] += 1
            except DAMAGE:
                skipped[BROKEN] += 1
    return found


def _has_own_shape(item: dict[str, Any], objects: dict[str, Any], document: dict[str, Any]) -> bool:
    """Not a building that its parts stand for. Raises SkipError for what is not shown."""
    if item["type"] in city_ground.TYPES:
        return bool(item.get("geometry"))
    if item["type"] not in _SHOWN:
        inner = item["type"].startswith("Building")
        raise SkipError("interiors and fittings" if inner else "not buildings")
    parts = [objects[name] for name in item.get("children", []) if name in objects]
    in_parts = [best_detail(part, document) for part in parts if part["type"] == "BuildingPart"]
    best = best_detail(item, document)
    if in_parts and best < max(1, int(max(in_parts))):
        return False
    if best < 1:
        raise SkipError("with only a footprint" if best >= 0 else "without geometry")
    return True


def _root(name: str, objects: dict[str, Any]) -> str:
    for _ in range(16):  # parts nest once or twice; a cycle must not hang
        parents = [p for p in objects[name].get("parents", []) if p in objects]
        parents = [p for p in parents if objects[p]["type"] in _SHOWN]
        if not parents:
            break
        name = parents[0]
    return name


def _attributes(item: dict[str, Any]) -> dict[str, Any]:
    return stated if isinstance(stated := item.get("attributes"), dict) else {}


def _tags(attributes: dict[str, Any]) -> dict[str, Any]:
    return attributes | schemas.building_tags(attributes, schemas.as_text(attributes), "")


def _cropped(
    built: list[_Object],
    ground: list[_Object],
    bounds: np.ndarray,
    objects: dict[str, Any],
    region: shapely.Polygon,
) -> tuple[list[_Object], list[_Object]]:
    """A building is kept or left out with all of its parts."""
    roots = np.unique([_root(each.name, objects) for each in built], return_inverse=True)[1]
    inside = cropping.holds(region, cropping.joined(bounds, roots, roots.max() + 1))[roots]
    if not inside.any():
        raise InputError(cropping.nothing_inside(bounds))
    near = cropping.meets(np.reshape([each.bounds for each in ground], (-1, 4)), region.bounds)
    return list(compress(built, inside)), list(compress(ground, near))


def _buildings(
    built: list[_Object], objects: dict[str, Any], unit: float, skipped: Counter[str]
) -> tuple[list[CityTriangles], list[str]]:
    """The triangles of each that is sound, and the names of the whole buildings."""
    found, numbers = [], dict[str, int]()
    with progress("Reading buildings", len(built)) as bar:
        for each in built:
            bar.update()
            try:
                pieces = [_triangles(one, one.vertices(each.vertices, unit)) for one in each.shapes]
                triangles, kinds = map(np.concatenate, zip(*pieces, strict=True))
                if not len(triangles) or not (np.abs(triangles) < FARTHEST).all():
                    raise ValueError
            except DAMAGE:
                skipped[BROKEN] += 1
                continue
            number = numbers.setdefault(_root(each.name, objects), len(numbers))
            found.append(CityTriangles(triangles, kinds, np.full(len(triangles), number)))
    return found, list(numbers)


def _triangles(shape: Shape, vertices: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """With their types of surface."""
    corners, kinds = [], []
    for rings, meaning in zip(shape.surfaces, shape.meanings, strict=True):
        name = meaning.get("type")
        if name in _INDOORS or not rings or len(rings[0]) < 3:
            continue
        indices = list(chain.from_iterable(rings))
        if len(indices) > 3:
            local = triangulate(vertices[indices], [len(ring) for ring in rings if ring])
            indices = np.array(indices)[local].ravel().tolist()
        corners += indices
        kinds += [SURFACES.index(name) if name in SURFACES else 0] * (len(indices) // 3)
    return vertices[corners].reshape(-1, 3, 3), np.array(kinds, int)


def _ground(
    ground: list[_Object], objects: dict[str, Any], unit: float, skipped: Counter[str]
) -> list[city_ground.Tagged]:
    found = []
    with progress("Reading the ground", len(ground)) as bar:
        for each in ground:
            bar.update()
            attributes = _attributes(objects[each.name])
            try:
                for shape in each.shapes:
                    vertices = shape.vertices(each.vertices, unit)
                    found += city_ground.in_plan(each.kind, attributes, shape, vertices)
            except DAMAGE:
                skipped[BROKEN] += 1
    return found
