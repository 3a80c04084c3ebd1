"""A building file of any kind to its shell."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from viewer.buildings.finishing import USUAL_ROOM, finish
from viewer.buildings.from_city import city_shell
from viewer.buildings.from_model import model_shell
from viewer.buildings.measures import RoomSize
from viewer.buildings.mend.parts import arrange
from viewer.buildings.mend.prisms import extrude
from viewer.buildings.read.cityjson import CityTriangles, read_city
from viewer.buildings.read.geojson import read_geojson
from viewer.buildings.read.jsonfile import collector_paused, read_json
from viewer.buildings.read.maps import Map, read_map
from viewer.buildings.read.osm import FORMATS, read_osm
from viewer.buildings.shell import Shell
from viewer.errors import InputError
from viewer.models.read import MODEL_SUFFIXES
from viewer.scene.schema import Building

CITY_SUFFIXES = (".geojson", ".json", ".cityjson", *FORMATS)


def file_shell(path: Path, building: Building, room_size: RoomSize | None, version: int) -> Shell:
    suffix = path.suffix.lower()
    if suffix in MODEL_SUFFIXES:
        return model_shell(path, building, room_size, version)
    if suffix not in CITY_SUFFIXES:
        known = ", ".join(MODEL_SUFFIXES + CITY_SUFFIXES)
        raise InputError(f"{path}: cannot read buildings from this kind of file; give {known}")
    city = _read_city(path, building, (room_size or USUAL_ROOM)[2])
    if not isinstance(city, Map):
        return replace(city_shell(path, city[0], building, room_size, version), features=city[1])
    for key in ("glass", "also_glass", "not_glass"):
        if getattr(building, key):
            raise InputError(f"{path}: a city of footprints has no materials; remove `{key}`")
    footprints = arrange(city.footprints)
    if not len(footprints):
        raise InputError(f"{path}: no footprint has a height and an area; check the file")
    shell = finish(extrude(footprints, building.scale), room_size)
    return replace(shell, features=city.features, surroundings=city.surroundings)


def _read_city(
    path: Path, building: Building, storey: float
) -> Map | tuple[CityTriangles, list[dict[str, Any]]]:
    with collector_paused():
        if path.suffix.lower() in FORMATS:
            return read_map(path, read_osm(path), building, storey)
        document = read_json(path)
        if "CityObjects" in document:
            return read_city(path, document)
        return read_map(path, read_geojson(path, document), building, storey)
