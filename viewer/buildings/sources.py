"""A building file of any kind to its shell."""

from dataclasses import replace
from pathlib import Path

from viewer.buildings import formats
from viewer.buildings.finishing import USUAL_ROOM, finish
from viewer.buildings.measures import RoomSize
from viewer.buildings.mend.parts import arrange
from viewer.buildings.mend.prisms import extrude
from viewer.buildings.read.cityjson import CityTriangles, read_city
from viewer.buildings.read.geojson import read_geojson
from viewer.buildings.read.gis import read_gis
from viewer.buildings.read.jsonfile import collector_paused, read_json
from viewer.buildings.read.maps import read_map
from viewer.buildings.read.osm import read_osm
from viewer.buildings.read.request import City, Origin, Request
from viewer.buildings.report import progress
from viewer.buildings.shell import Shell
from viewer.buildings.tagged.columns import TagColumns
from viewer.buildings.tagged.forms import tagged_footprints
from viewer.buildings.tagged.fronts import find_fronts
from viewer.buildings.tagged.looks import read_looks
from viewer.errors import InputError
from viewer.models.read import MODEL_SUFFIXES
from viewer.scene.schema import Building


def file_shell(
    path: Path, building: Building, room_size: RoomSize | None, version: int, origin: Origin | None
) -> Shell:
    suffix = formats.suffix_of(path)
    if suffix in MODEL_SUFFIXES:
        for key in ("crop", "surroundings"):
            if getattr(building, key):
                raise InputError(f"{path}: this is a model, not a map; remove `{key}`")
        from viewer.buildings.from_model import model_shell  # footprints need none of it

        return model_shell(path, building, room_size, version)
    if suffix not in formats.MAP_SUFFIXES:
        known = ", ".join(MODEL_SUFFIXES + formats.MAP_SUFFIXES)
        raise InputError(f"{path}: cannot read buildings from this kind of file; give {known}")
    storey = (room_size or USUAL_ROOM)[2]
    with collector_paused():
        city = _read(Request(path, building, storey, version, origin))
    tags = TagColumns(city.features) if version >= 2 else None
    if isinstance(city.shapes, CityTriangles):
        from viewer.buildings.from_city import city_shell

        shell = city_shell(path, city.shapes, building, room_size, tags)
    else:
        for key in ("glass", "also_glass", "not_glass"):
            if getattr(building, key):
                raise InputError(f"{path}: a city of footprints has no materials; remove `{key}`")
        if tags is None:
            footprints = arrange(city.shapes)
        else:
            footprints = tagged_footprints(city.shapes, tags, building, storey)
        if not len(footprints):
            raise InputError(f"{path}: no footprint has a height and an area; check the file")
        with progress("Raising walls and roofs", len(footprints)) as bar:
            structure = extrude(footprints, building.scale)
            bar.update(len(footprints))
        shell = finish(structure, room_size)
    shell = replace(
        shell,
        features=city.features,
        surroundings=city.surroundings,
        anchor=city.anchor,
        credits=city.credits,
    )
    if tags is None:
        return shell
    return replace(shell, looks=read_looks(tags, shell.buildings), fronts=find_fronts(shell, tags))


def _read(request: Request) -> City:
    suffix = formats.suffix_of(request.path)
    if suffix in formats.OSM:
        return read_map(request, read_osm(request.path, request.building.crop))
    if suffix in formats.GIS:
        return read_map(request, read_gis(request.path, request.building.crop))
    document = read_json(request.path)
    if "CityObjects" in document:
        return read_city(request, document)
    return read_map(request, read_geojson(request.path, document))
