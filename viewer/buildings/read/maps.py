"""A layer of any format to footprints and their surroundings, in metres."""

from collections import Counter
from dataclasses import replace
from typing import Any

import numpy as np
import shapely

from viewer.buildings.footprints import Footprints
from viewer.buildings.formats import GIS, suffix_of
from viewer.buildings.read import cropping
from viewer.buildings.read.around import moved, surroundings
from viewer.buildings.read.companions import Ground, with_companions
from viewer.buildings.read.elevations import flattened, heights_in_z
from viewer.buildings.read.footprints import sound_polygons, with_heights
from viewer.buildings.read.layer import Layer
from viewer.buildings.read.projection import choose_frame
from viewer.buildings.read.request import City, Request
from viewer.buildings.read.schemas import OUTLINE
from viewer.buildings.read.sorting import Sorted, sort_features, tags_of
from viewer.buildings.read.systems import System, find_system
from viewer.buildings.read.tags import SkipError, unread_heights
from viewer.buildings.report import log, naming, report_skipped
from viewer.errors import InputError, suggestion


def read_map(request: Request, layer: Layer) -> City:
    keys = set[str]().union(*layer.tags) - {"@id", "@layer"}
    found = sort_features(request, layer)
    with naming(request.path):
        if not found.built and layer.uncropped is not None:
            raise InputError(cropping.nothing_inside(layer.uncropped))
        _check_height_property(keys, request.building.height_property)
    if not found.built:
        others = Counter(found.skipped.values()) + Counter({"not buildings": len(found.around)})
        report_skipped(request.path, layer.skipped + others, kept=0)
    bounds = cropping.joined(shapely.bounds(layer.geometry), layer.feature, len(layer.tags))
    with naming(request.path):
        system, is_json = System(in_degrees=True), suffix_of(request.path) not in GIS
        if not layer.osm:
            system = find_system(layer.system, bounds[list(found.built)], is_geojson=is_json)
        crop = request.building.crop
        region = cropping.crop_region(crop, system) if crop else None
        if region:
            _crop(found, bounds, region)
        rows = np.isin(layer.feature, list(found.built))
        rows &= shapely.get_dimensions(layer.geometry) == 2
        frame = choose_frame(request, system, shapely.get_coordinates(layer.geometry[rows]))

    polygon, feature = layer.geometry[rows], np.searchsorted(list(found.built), layer.feature[rows])
    is_solid = _take_heights_from_z(request, found, polygon, feature, system)
    skipped = layer.skipped + Counter(found.skipped.values())
    polygon, feature = sound_polygons(*flattened(moved(polygon, frame), feature, is_solid), skipped)
    _report_heights(request, found, np.unique(feature), keys, system)
    report_skipped(request.path, skipped, kept=len(np.unique(feature)))
    features = [found.stated[index] for index in found.built]

    rows = np.isin(layer.feature, list(found.around))
    tags = [found.around[index] for index in layer.feature[rows].tolist()]
    ground = Ground(moved(layer.geometry[rows], frame), tags, found.credits)
    ground = with_companions(ground, request, system, frame, region)
    around = surroundings(
        request,
        ground.geometry,
        ground.tags,
        shapely.get_coordinates(shapely.centroid(polygon)),
        cropping.in_metres(region, frame) if region else None,
    )
    footprints = _footprints(request, found, features, polygon, feature)
    return City(footprints, features, around, frame.anchor, ground.credits)


def _crop(found: Sorted, bounds: np.ndarray, region: shapely.Polygon) -> None:
    inside, near = cropping.holds(region, bounds), cropping.meets(bounds, region.bounds)
    if not inside[list(found.built)].any():
        raise InputError(cropping.nothing_inside(bounds[list(found.built)]))
    found.built = {index: tags for index, tags in found.built.items() if inside[index]}
    found.around = {index: tags for index, tags in found.around.items() if near[index]}
    found.skipped = {index: why for index, why in found.skipped.items() if near[index]}


def _take_heights_from_z(
    request: Request, found: Sorted, polygon: np.ndarray, feature: np.ndarray, system: System
) -> np.ndarray:
    """For the buildings that state none. Gives which are solids."""
    if request.version < 2 or not shapely.has_z(polygon).any():
        return np.zeros(len(found.built), bool)
    heights, is_solid = heights_in_z(polygon, feature, len(found.built), system.height_unit)
    if request.building.default_height:
        heights[~is_solid] = np.nan
    outlines = 0
    for (index, tags), height, solid in zip(found.built.items(), heights, is_solid, strict=True):
        if np.isnan(tags.top) and height > 0:
            try:
                stated = found.stated[index] | {"height": round(float(height), 3)}
                found.built[index], found.stated[index] = tags_of(request, stated), stated
                outlines += not solid
            except SkipError:
                continue  # it keeps the default height
    if outlines:
        log.info(
            "%s: took the Z of %d footprints for their height; if it is the ground's, set "
            "`default_height`",
            *(request.path.name, outlines),
        )
    return is_solid


def _footprints(
    request: Request,
    found: Sorted,
    features: list[dict[str, Any]],
    polygon: np.ndarray,
    feature: np.ndarray,
) -> Footprints:
    table = np.array(list(found.built.values()), float)[feature]
    footprints = with_heights(
        polygon, feature, table, request.building.default_height, request.storey
    )
    hidden = np.isin(list(found.built), list(found.hidden))[feature]
    return replace(
        footprints,
        family=_families(features)[feature],
        top=np.where(hidden, footprints.bottom, footprints.top),
    )


def _families(features: list[dict[str, Any]]) -> np.ndarray:
    """For each, the outline that it names, or else the first to name that one, or else itself."""
    parts = {
        index: str(tags[OUTLINE])
        for index, tags in enumerate(features)
        if OUTLINE in tags and "building:part" in tags
    }
    family = np.arange(len(features))
    if parts:
        by_id = {str(tags.get("id", tags.get("@id"))): at for at, tags in enumerate(features)}
        family[list(parts)] = [by_id.setdefault(name, index) for index, name in parts.items()]
    return family


def _report_heights(
    request: Request, found: Sorted, kept: np.ndarray, keys: set[str], system: System
) -> None:
    name, built = request.path.name, list(found.built.values())
    has_heights = not all(np.isnan(tags.top) for tags in built)
    if unreadable := sum(built[index].unreadable for index in kept.tolist()):
        log.warning("%s: %d with no usable height have the default", name, unreadable)
    elif not has_heights and (unread := unread_heights(keys)):
        log.warning('%s: found no heights; try height_property = "%.80s"', name, unread[0])
    if has_heights and system.unit != 1 and "scale" not in request.building.model_fields_set:
        log.info(
            "%s: its map is not in metres, but heights with no unit are read so; set `scale = 1` "
            "if that is right, or [1, 1, %.4g]",
            *(name, system.unit),
        )


def _check_height_property(keys: set[str], name: str | None) -> None:
    if name is not None and name.strip().lower() not in {key.strip().lower() for key in keys}:
        hint = suggestion(name, keys) if keys else "remove height_property"
        raise InputError(f'height_property: no feature has "{name}"; {hint:.300}')
