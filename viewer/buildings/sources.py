"""A building file of any kind to its shell."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from viewer.buildings.fit.panes import fit_panes
from viewer.buildings.fit.rooms import fit_rooms, without_rooms
from viewer.buildings.footprints import Footprints
from viewer.buildings.measures import RoomSize
from viewer.buildings.mend.advice import advise
from viewer.buildings.mend.meshes import analyse, stand_on_ground
from viewer.buildings.mend.orient import orient
from viewer.buildings.mend.parts import arrange
from viewer.buildings.mend.prisms import extrude
from viewer.buildings.mend.topology import WeldedMesh, build_mesh
from viewer.buildings.read.cityjson import UNSTATED, CityTriangles, read_city
from viewer.buildings.read.geojson import read_footprints
from viewer.buildings.read.jsonfile import collector_paused, read_json
from viewer.buildings.read.projection import FARTHEST
from viewer.buildings.report import log
from viewer.buildings.shell import Kind, Shell
from viewer.buildings.structure import Structure
from viewer.errors import InputError, suggestion
from viewer.models.model import Z_UP_FROM, Model
from viewer.models.read import MODEL_SUFFIXES, read_model
from viewer.scene.schema import Building

CITY_SUFFIXES = (".geojson", ".json", ".cityjson")
USUAL_ROOM = (4.0, 5.0, 3.0)  # the yardstick where the layout has no room size
TOWN = 12  # a model of this many buildings, with no ground of its own, is stood on the plane


def file_shell(path: Path, building: Building, room_size: RoomSize | None) -> Shell:
    suffix = path.suffix.lower()
    if suffix in MODEL_SUFFIXES:
        return _model_shell(path, building, room_size)
    if suffix not in CITY_SUFFIXES:
        known = ", ".join(MODEL_SUFFIXES + CITY_SUFFIXES)
        raise InputError(f"{path}: cannot read buildings from this kind of file; give {known}")
    if building.glass:
        raise InputError(f"{path}: a city has no materials; remove `glass`")
    storey = (room_size or USUAL_ROOM)[2]
    city, features = _read_city(path, building, storey)
    if isinstance(city, Footprints):
        footprints = arrange(city)
        if not len(footprints):
            raise InputError(f"{path}: no footprint has a height and an area; check the file")
        return replace(_finish(extrude(footprints, building.scale), room_size), features=features)
    rank = np.arange(3 * len(city)).reshape(-1, 3)
    mesh = _mesh(path, city.triangles, building.scale, city.building, rank)
    structure = analyse(mesh, storey, city.kind[mesh.source], city.building[mesh.source])
    kept = np.unique(city.building[mesh.source])[: len(structure.buildings)]
    structure.buildings["feature"] = structure.buildings["outline"] = kept
    return replace(_finish(stand_on_ground(structure, storey), room_size), features=features)


def _read_city(
    path: Path, building: Building, storey: float
) -> tuple[Footprints | CityTriangles, list[dict[str, Any]]]:
    with collector_paused():
        document = read_json(path)
        if "CityObjects" in document:
            return read_city(path, document)
        return read_footprints(path, document, building, storey)


def _finish(structure: Structure, room_size: RoomSize | None) -> Shell:
    return fit_rooms(structure, room_size) if room_size else without_rooms(structure)


def _mesh(
    path: Path, triangles: np.ndarray, scale: tuple[float, ...], group: np.ndarray, rank: np.ndarray
) -> WeldedMesh:
    """Scaled, mended and wound outward."""
    triangles, mirrored = triangles * scale, np.prod(scale) < 0
    sound = np.flatnonzero((np.abs(triangles) < 10 * FARTHEST).all(axis=(1, 2)))
    mesh = build_mesh(triangles[sound], group[sound], rank[sound]) if len(sound) else None
    if mesh is None or not len(mesh.corners):
        raise InputError(f"{path}: has no triangles with an area; export the model's faces")
    mesh = replace(mesh, source=sound[mesh.source])
    return orient(mesh.flip(np.full(len(mesh.corners), mirrored)))


def _model_shell(path: Path, building: Building, room_size: RoomSize | None) -> Shell:
    glazed = bool(building.glass)
    model, storey = read_model(path, looks=glazed), (room_size or USUAL_ROOM)[2]
    points = model.triangles
    upright = points[..., [0, 2, 1]] * (1, -1, 1) if building.up == "y" else points
    mesh = _mesh(path, upright, building.scale, np.zeros(len(points), int), model.rank)
    advised = room_size is None or advise(path, mesh, building.up, storey)
    stated = np.full(len(mesh.corners), UNSTATED)
    if glazed:
        stated[_glass(path, model, building.glass)[model.material[mesh.source]]] = Kind.PANE
    structure = analyse(mesh, storey, stated)
    if glazed:
        placed = model.transformed(np.diag(building.scale) @ Z_UP_FROM[building.up])
        return _glazed_shell(path, structure, mesh, placed, room_size or USUAL_ROOM)
    if len(structure.buildings) >= TOWN and not (structure.faces["kind"] == Kind.GROUND).any():
        structure = stand_on_ground(structure, storey)
    shell = _finish(structure, room_size)
    if not advised and not shell.cells["depth"].any():
        log.warning(
            "%s: no wall is flat, upright and large enough for a room; check `scale` and "
            "`room_size`, or name its windows in `glass`",
            path.name,
        )
    return shell


def _glass(path: Path, model: Model, wanted: tuple[str, ...]) -> np.ndarray:
    """Which of the model's materials are glass."""
    names = [material.name.strip().casefold() for material in model.materials]
    for name in wanted:
        if name.strip().casefold() not in names:
            known = {material.name for material in model.materials} - {""}
            hint = suggestion(name, known) if known else "it has no named materials"
            raise InputError(f'{path}: glass: no material is named "{name}"; {hint}')
    return np.isin(names, [name.strip().casefold() for name in wanted])


def _glazed_shell(
    path: Path, structure: Structure, mesh: WeldedMesh, model: Model, room_size: RoomSize
) -> Shell:
    rest = structure.faces["kind"][structure.face] != Kind.PANE
    if rest.all():
        log.warning("%s: none of its glass is upright; check `glass` and `up`", path.name)
        shell = replace(without_rooms(structure), triangles=np.zeros((0, 3, 3)))
        shell = replace(shell, face=structure.face[:0])
    else:
        shell = fit_panes(structure, room_size)
    painted = model.painted(mesh.source[rest])
    return replace(shell, painted=tuple(painted))
