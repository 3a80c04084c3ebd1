"""A model file to its shell: rooms behind its own windows, or else a generated facade."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from viewer.buildings.finishing import USUAL_ROOM, finish, mended
from viewer.buildings.fit.panes import fit_panes
from viewer.buildings.glass.cutting import cut_out
from viewer.buildings.glass.glaze import Glazed, glaze, no_panes, with_glass_names, yardstick
from viewer.buildings.glass.marks import building_from_file, named_materials, read_marks
from viewer.buildings.glass.materials import says_glass
from viewer.buildings.glass.objects import Objects, find_objects
from viewer.buildings.glass.picking import Glazing
from viewer.buildings.glass.surface import Surface, model_surface
from viewer.buildings.measures import RoomSize
from viewer.buildings.mend.advice import advise
from viewer.buildings.mend.meshes import analyse, stand_on_ground
from viewer.buildings.mend.topology import WeldedMesh
from viewer.buildings.read.cityjson import UNSTATED
from viewer.buildings.report import log
from viewer.buildings.shell import BUILDING, Kind, Shell
from viewer.models.model import Model, Painted
from viewer.models.read import read_model
from viewer.scene.schema import Building

TOWN = 12  # a model of this many buildings, with no ground of its own, is stood on the plane


def model_shell(path: Path, building: Building, room_size: RoomSize | None, version: int) -> Shell:
    fitted = version >= 2 and room_size is not None
    if building.glass is None and not fitted:
        building = building.model_copy(update={"glass": ()})
    looks = building.glass != () or bool(building.also_glass)
    model, size = read_model(path, looks=looks), room_size or USUAL_ROOM
    mesh = _mesh(path, model, building, np.arange(len(model.triangles)))
    glazing = Glazing(building, partial(_surface, path, building), np.zeros(0, int))
    if not looks:
        return replace(_generated(path, mesh, building, room_size), glazing=glazing)

    surface, things = model_surface(model, mesh), np.zeros(len(mesh.corners), bool)
    if fitted:
        objects = find_objects(surface, yardstick(surface, size[2]), size[2])
        glazed = glaze(surface, objects, building, size)
        if not glazed and building.glass is None:
            things = _not_for_a_facade(surface, objects)
    else:
        glazed = _glaze_as_version_1(surface, building, size)

    if glazed:
        if room_size:
            advise(path, mesh, building.up, size[2])
        if building.glass and not building.not_glass and not glazed.is_pane.any():
            log.warning("%s: none of its glass is upright; check `glass` and `up`", path.name)
        shell, kept = glazed.shell, ~glazed.is_pane
        glazing = replace(glazing, panes=mesh.source[glazed.is_pane])
    elif things.all():
        log.info("%s: seems to be no building, so it keeps its look; see `glass`", path.name)
        shell, kept = no_panes(np.zeros(1, BUILDING)), things
    else:
        if building.glass is None and any(look.base_color_map for look in model.materials):
            log.info(
                "%s: found no windows, so a generated facade replaces its textures; mark some "
                "in `also_glass`, or place it as a `[[prop]]`",
                path.name,
            )
        rest = _mesh(path, model, building, mesh.source[~things]) if things.any() else mesh
        shell, kept = _generated(path, rest, building, room_size), things
    painted = _painted(model, building, surface, kept, shell, size[2]) if kept.any() else []
    return replace(shell, painted=tuple(painted), glazing=glazing)


def _not_for_a_facade(surface: Surface, objects: Objects) -> np.ndarray:
    """Which triangles keep their look on a model with no windows: things, and clear trimmings."""
    if objects.is_thing.any() and (objects.is_thing | objects.is_ground).all():
        return np.ones(len(objects.label), bool)
    areas = surface.mesh.areas
    clear, whole = (np.bincount(objects.label, each) for each in (areas * surface.clear, areas))
    ghosted = clear > 0.5 * whole
    return objects.is_thing[objects.label] | surface.clear & ~ghosted[objects.label]


def _mesh(path: Path, model: Model, building: Building, rows: np.ndarray) -> WeldedMesh:
    points = model.triangles
    upright = points[..., [0, 2, 1]] * (1, -1, 1) if building.up == "y" else points
    if building.glass != () or building.also_glass:  # where a wall repeats a pane, the pane stays
        glass = named_materials(tuple(look.name for look in model.materials), building)
        glass |= [
            building.glass is None
            and (says_glass(look.name) or look.alpha_mode == "blend" or look.transmission > 0)
            for look in model.materials
        ]
        rows = rows[np.argsort(~glass[model.material[rows]], kind="stable")]
    return mended(path, upright, building.scale, rows, np.zeros(len(points), int), model.rank)


def _surface(path: Path, building: Building) -> Surface:
    model = read_model(path)
    return model_surface(model, _mesh(path, model, building, np.arange(len(model.triangles))))


def _generated(
    path: Path, mesh: WeldedMesh, building: Building, room_size: RoomSize | None
) -> Shell:
    storey = (room_size or USUAL_ROOM)[2]
    advised = room_size is None or advise(path, mesh, building.up, storey)
    structure = analyse(mesh, storey, np.full(len(mesh.corners), UNSTATED))
    if len(structure.buildings) >= TOWN and not (structure.faces["kind"] == Kind.GROUND).any():
        structure = stand_on_ground(structure, storey)
    shell = finish(structure, room_size)
    if not advised and not shell.cells["depth"].any():
        log.warning(
            "%s: no wall is flat, upright and large enough for a room; check `scale` and "
            "`room_size`, or name its windows in `glass`",
            path.name,
        )
    return shell


def _glaze_as_version_1(surface: Surface, building: Building, room_size: RoomSize) -> Glazed | None:
    """All upright glass gets rooms, on the storeys that a generated facade would have."""
    marks = read_marks(surface, building)
    glass = (marks.named | marks.forced)[surface.patch]
    if not (building.glass or glass.any()):
        return None
    structure = analyse(surface.mesh, room_size[2], np.where(glass, Kind.PANE, UNSTATED))
    is_pane = structure.faces["kind"][structure.face] == Kind.PANE
    if not (glass.any() and is_pane.any()):
        return Glazed(no_panes(structure.buildings), np.zeros_like(glass))
    structure.faces["glass"][structure.face] = surface.material
    return Glazed(with_glass_names(fit_panes(structure, room_size), surface.names), is_pane)


def _painted(
    model: Model,
    building: Building,
    surface: Surface,
    kept: np.ndarray,
    shell: Shell,
    storey: float,
) -> list[Painted]:
    """The kept triangles of the mesh as the file has them, less what lies in the panes."""
    model, mesh = model.transformed(building_from_file(building)), surface.mesh
    is_pane = shell.faces["kind"][shell.face] == Kind.PANE
    # The mesh keeps one of each repeated triangle, but one that has no back needs its twin.
    one_sided = np.array([not look.double_sided for look in model.materials])[model.material]
    chosen = (
        one_sided & (is_pane.any() or kept.all()) & np.isfinite(model.triangles).all(axis=(1, 2))
    )
    chosen[mesh.source] = kept
    rows, area = np.flatnonzero(chosen), np.full(len(chosen), np.inf)
    area[mesh.source] = surface.patches.area[surface.patch]
    if not is_pane.any():
        return model.painted(rows)

    panes, storey = mesh.source[~kept], yardstick(surface, storey)
    model = model.only(np.append(rows, panes))
    others, glass = np.split(model.triangles, [len(rows)])
    remains = cut_out(glass, area[panes], others, area[rows], storey)
    whole = np.delete(np.arange(len(rows)), remains.cut)
    pieces: dict[str, Any] = {
        name: np.concatenate([getattr(model, name)[whole], remains.of(getattr(model, name))])
        for name in ("triangles", "normals", "uv", "colors")
    }
    return replace(model.only(np.append(whole, remains.source)), **pieces).painted()
