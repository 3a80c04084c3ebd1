"""GeoJSON features to footprints in metres."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
import shapely

from viewer.buildings.arrays import group_sum
from viewer.buildings.footprints import Footprints
from viewer.buildings.read.projection import in_metres
from viewer.buildings.read.tags import (
    CANOPY_THICKNESS,
    SkipError,
    Tags,
    flat_properties,
    read_tags,
    unread_heights,
)
from viewer.buildings.report import log, progress, report_skipped
from viewer.errors import InputError, suggestion
from viewer.scene.schema import Building

SMALLEST_AREA = 0.01
AREAS_FOR_LEVELS = (30, 120, 300, 700)  # square metres from which a default has 2, 3, 4, 5 levels
BROKEN = "with broken coordinates"


def read_footprints(
    path: Path, document: dict[str, Any], building: Building, storey: float
) -> tuple[Footprints, list[dict[str, Any]]]:
    """Also each one's properties. `storey` is the height of a level.

    Empties the document, to free its memory early.
    """
    features, skipped = _features(path, document), Counter[str]()
    keys: set[str] = set()
    tags: list[Tags] = []
    properties: list[dict[str, Any]] = []
    shapes: list[list[list[np.ndarray]]] = []
    with progress("Reading footprints", len(features)) as bar:
        for feature in features:
            bar.update()
            keys.update(stated := flat_properties(feature))
            try:
                shape = _shape(feature)
                tags.append(read_tags(stated, building.height_property, storey))
                shapes.append(shape)
                properties.append({"@id": feature["id"]} | stated if "id" in feature else stated)
            except SkipError as reason:
                skipped[str(reason)] += 1
    if building.height_property is not None:
        _check_height_property(path, keys, building.height_property)
    system = _system(document)
    document.clear()
    features.clear()
    if not shapes:
        report_skipped(path, skipped, kept=0)
    try:
        polygon, feature = _polygons(shapes, system, skipped)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    table = np.array(tags, float)
    if unreadable := int(table[np.unique(feature), -1].sum()):
        log.warning("%s: %d with no usable height have the default", path.name, unreadable)
    elif np.isnan(table[:, 1]).all() and (unread := unread_heights(keys)):
        log.warning('%s: found no heights; try height_property = "%.80s"', path.name, unread[0])
    report_skipped(path, skipped, kept=len(np.unique(feature)))
    footprints = _with_heights(polygon, feature, table[feature], building.default_height, storey)
    return footprints, properties


def _features(path: Path, document: dict[str, Any]) -> list[Any]:
    if isinstance(document.get("features"), list):
        return document["features"]
    if "geometry" in document:
        return [dict(document)]
    if "coordinates" in document or "geometries" in document:
        return [{"geometry": dict(document)}]
    raise InputError(f"{path}: neither GeoJSON nor CityJSON; export it as one of them")


def _system(document: dict[str, Any]) -> str | None:
    match document.get("crs"):
        case {"properties": {"name": name}} | {"properties": {"code": name}} | (str() as name):
            return str(name)
    return None


def _check_height_property(path: Path, keys: set[str], name: str) -> None:
    if name.strip().lower() not in {key.strip().lower() for key in keys}:
        hint = suggestion(name, keys) if keys else "remove height_property"
        raise InputError(f'{path}: height_property: no feature has "{name}"; {hint:.300}')


def _outlines(geometry: Any) -> Iterator[Any]:
    kind = str(geometry["type"]).strip().lower()
    if kind == "polygon":
        yield geometry["coordinates"]
    elif kind == "multipolygon":
        yield from geometry["coordinates"]
    elif kind == "geometrycollection":
        yield from chain.from_iterable(map(_outlines, geometry["geometries"]))


def _shape(feature: Any) -> list[list[np.ndarray]]:
    """A feature's polygons, each as its rings."""
    if not isinstance(feature, dict) or not feature.get("geometry"):
        raise SkipError("without geometry")
    try:
        polygons = [[_ring(ring) for ring in rings] for rings in _outlines(feature["geometry"])]
    except (TypeError, ValueError, KeyError, IndexError, OverflowError, RecursionError):
        raise SkipError(BROKEN) from None
    if not polygons:
        raise SkipError("not polygons")
    whole = [[r for r in rings if len(r) > 2] for rings in polygons if rings and len(rings[0]) > 2]
    if not whole:
        raise SkipError(BROKEN)
    return whole


def _ring(positions: Any) -> np.ndarray:
    try:
        ring = np.array(positions, float)
    except ValueError:  # only some positions have an elevation
        ring = np.array([position[:2] for position in positions], float)
    if len(ring) and (ring.ndim != 2 or ring.shape[1] < 2):
        raise ValueError
    return ring[:, :2] if len(ring) else ring


def _polygons(
    shapes: list[list[list[np.ndarray]]], system: str | None, skipped: Counter[str]
) -> tuple[np.ndarray, np.ndarray]:
    """The sound polygons, and the feature of each."""
    outlines = list(chain.from_iterable(shapes))
    rings = list(chain.from_iterable(outlines))
    feature, outline, ring = (
        np.repeat(np.arange(len(items)), list(map(len, items)))  # type: ignore[arg-type]
        for items in (shapes, outlines, rings)
    )
    points, owner = np.concatenate(rings), outline[ring]
    points = in_metres(points, system)
    finite = np.isfinite(points).all(axis=1)
    whole = group_sum(owner, ~finite, len(outlines)) == 0
    linear = shapely.linearrings(np.where(finite[:, None], points, 0), indices=ring)
    polygon = np.asarray(shapely.polygons(linear, indices=outline))

    # A ring that only grazes itself is mended. One that crosses over has no clear inside.
    invalid = np.flatnonzero(whole & ~shapely.is_valid(polygon))
    mended = shapely.make_valid(polygon[invalid], method="structure", keep_collapsed=False)
    crossed = np.zeros(len(polygon), bool)
    hull = shapely.polygons(shapely.get_exterior_ring(polygon[invalid]))
    crossed[invalid] = shapely.area(mended) > 1.1 * shapely.area(hull)
    polygon[invalid] = mended
    sound = whole & ~crossed & (shapely.area(polygon) >= SMALLEST_AREA)
    lost = np.setdiff1d(feature, feature[sound])
    first = np.searchsorted(feature, lost)
    reasons = np.select([~whole, crossed], [BROKEN, "self-intersecting"], "with no area")
    skipped.update(reasons[first].tolist())
    pieces, source = shapely.get_parts(polygon[sound], return_index=True)
    return pieces, feature[sound][source]


def _with_heights(
    polygon: np.ndarray, feature: np.ndarray, tags: np.ndarray, default: float | None, storey: float
) -> Footprints:
    bottom, top, usual_levels, use, part, canopy, _ = tags.T
    by_size = np.searchsorted(AREAS_FOR_LEVELS, shapely.area(polygon)) + 1
    guess = default or np.where(np.isnan(usual_levels), by_size, usual_levels) * storey
    guessed = np.isnan(top)
    top = np.where(guessed, np.maximum(guess, np.where(bottom > 0, bottom + storey, 0)), top)
    footprints = Footprints(
        polygon, bottom, top, feature, use.astype(int), part > 0, guessed, feature, feature
    )
    open_below = (canopy > 0) & (bottom == 0) & (top > 2 * CANOPY_THICKNESS)
    return replace(footprints, bottom=np.where(open_below, top - CANOPY_THICKNESS, bottom))
