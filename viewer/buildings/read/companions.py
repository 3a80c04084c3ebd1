"""The files named by `surroundings`: roads, water and trees that come apart from the buildings."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import shapely

from viewer.buildings import formats
from viewer.buildings.read.around import moved
from viewer.buildings.read.geojson import read_geojson
from viewer.buildings.read.gis import read_gis
from viewer.buildings.read.jsonfile import read_json
from viewer.buildings.read.layer import Layer
from viewer.buildings.read.osm import read_osm
from viewer.buildings.read.projection import Frame
from viewer.buildings.read.request import Box, Request
from viewer.buildings.read.schemas import layer_kind
from viewer.buildings.read.sorting import sort_ground
from viewer.buildings.read.systems import System, named, transformed
from viewer.buildings.report import log, naming
from viewer.errors import InputError

_WGS84 = "EPSG:4326"


@dataclass(frozen=True)
class Ground:
    """What is no building, in metres."""

    geometry: np.ndarray
    tags: list[dict[str, str]]
    credits: tuple[str, ...]


def with_companions(
    ground: Ground, request: Request, system: System, frame: Frame, region: shapely.Polygon | None
) -> Ground:
    """`system`, `frame` and the `region` to crop to are those of the buildings' own file."""
    for path in request.building.surroundings:
        with naming(request.path):
            crop = None if region is None else _box(region, system)
        layer = _layer(path, crop)
        found = sort_ground(layer, layer_kind(path.stem))
        rows = np.isin(layer.feature, list(found.around))
        with naming(path):
            geometry = moved(layer.geometry[rows], _frame_of(layer, system, frame))
        if shapely.is_missing(geometry).all():
            log.warning("%s: has no roads, water or plants near %s", path.name, request.path.name)
        ground = Ground(
            np.append(ground.geometry, geometry),
            ground.tags + [found.around[index] for index in layer.feature[rows].tolist()],
            tuple(dict.fromkeys(ground.credits + found.credits)),
        )
    return ground


def _box(region: shapely.Polygon, system: System) -> Box:
    corners = shapely.get_coordinates(region)
    return shapely.MultiPoint(system.degrees(corners) if system.is_on_earth else corners).bounds


def _layer(path: Path, crop: Box | None) -> Layer:
    suffix = formats.suffix_of(path)
    if suffix in formats.OSM:
        return read_osm(path, crop)
    if suffix in formats.GIS:
        return read_gis(path, crop)
    if suffix not in formats.MAP_SUFFIXES or "CityObjects" in (document := read_json(path)):
        raise InputError(f"{path}: `surroundings` takes OpenStreetMap, GeoJSON and GIS files")
    return read_geojson(path, document)


def _frame_of(layer: Layer, system: System, frame: Frame) -> Frame:
    """A file that names no coordinate system is in degrees if it can be, or else the buildings'."""
    crs = named(layer.system)
    on_globe = (np.abs(shapely.get_coordinates(layer.geometry)) <= (360, 90)).all(axis=1)
    if not (crs or layer.osm or (system.is_on_earth and on_globe.any())):
        return frame
    if not system.is_on_earth:
        raise InputError("cannot be placed, as the buildings' file names no coordinate system")
    pair = crs or _WGS84, system.crs or _WGS84
    return replace(frame, change=lambda points: frame.change(transformed(points, *pair)))
