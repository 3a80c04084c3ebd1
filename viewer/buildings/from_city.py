"""A CityJSON file's surfaces to their shell. Buildings that have windows keep them."""

from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from viewer.arrays import label_rows
from viewer.buildings.finishing import USUAL_ROOM, finish, mended
from viewer.buildings.glass.cutting import cut_out
from viewer.buildings.glass.glaze import Glazed, glaze
from viewer.buildings.glass.objects import given_objects
from viewer.buildings.glass.picking import Glazing
from viewer.buildings.glass.surface import Surface, plain_surface
from viewer.buildings.measures import RoomSize
from viewer.buildings.mend.meshes import analyse, stand_on_ground
from viewer.buildings.mend.topology import WeldedMesh
from viewer.buildings.read.cityjson import SURFACES, CityTriangles
from viewer.buildings.report import log
from viewer.buildings.shell import Kind, Shell
from viewer.buildings.tagged.columns import TagColumns
from viewer.buildings.tagged.forms import with_levels
from viewer.buildings.tagged.stated import read_stated
from viewer.scene.schema import Building

WINDOW = SURFACES.index("Window")


def city_shell(
    path: Path,
    city: CityTriangles,
    building: Building,
    room_size: RoomSize | None,
    tags: TagColumns | None,
) -> Shell:
    """A scene of version 1 follows no `tags`."""
    size, is_window = room_size or USUAL_ROOM, city.surface == WINDOW
    finds = tags is not None and building.glass is None and is_window.any()
    glazing = Glazing(building, partial(_surface, path, city, building), np.zeros(0, int))
    if room_size and (finds or building.glass or building.also_glass):
        surface = _surface(path, city, building)
        owner = label_rows(city.building[surface.mesh.source])
        named = building.model_copy(
            update={"glass": ("Window",) if finds else building.glass or ()}
        )
        glazed = glaze(surface, given_objects(surface.mesh, owner), named, size)
        if glazed and glazed.is_pane.any():
            if finds:
                log.info(
                    "%s: took its Window surfaces for glass; change that with `also_glass` or "
                    "`not_glass` (`glass = []` generates facades)",
                    path.name,
                )
            panes = surface.mesh.source[glazed.is_pane]
            shell = _with_windows(city, surface, glazed, room_size, tags)
            return replace(shell, glazing=replace(glazing, panes=panes))
    mesh = _mesh(path, city, building, np.arange(len(city)))
    return replace(_generated(city, mesh, room_size, tags), glazing=glazing)


def _mesh(path: Path, city: CityTriangles, building: Building, rows: np.ndarray) -> WeldedMesh:
    rank = np.arange(3 * len(city)).reshape(-1, 3)
    return mended(path, city.triangles, building.scale, rows, city.building, rank)


def _surface(path: Path, city: CityTriangles, building: Building) -> Surface:
    """The types of a city's surfaces stand for its materials."""
    mesh = _mesh(path, city, building, np.argsort(city.surface != WINDOW, kind="stable"))
    return plain_surface(mesh, SURFACES, city.surface[mesh.source])


def _generated(
    city: CityTriangles, mesh: WeldedMesh, room_size: RoomSize | None, tags: TagColumns | None
) -> Shell:
    storey, owner = (room_size or USUAL_ROOM)[2], city.building[mesh.source]
    structure = analyse(mesh, storey, city.kind[mesh.source], owner)
    kept = np.unique(owner)[: len(structure.buildings)]
    structure.buildings["feature"] = structure.buildings["outline"] = kept
    if tags is not None:
        structure = with_levels(structure, read_stated(tags, None)[kept], storey)
    return finish(stand_on_ground(structure, storey), room_size)


def _with_windows(
    city: CityTriangles,
    surface: Surface,
    glazed: Glazed,
    room_size: RoomSize,
    tags: TagColumns | None,
) -> Shell:
    """Generate every facade, then make plain those of buildings with panes, and let these in."""
    mesh, panes = surface.mesh, glazed.shell
    shell = _generated(city, mesh, room_size, tags)
    own = np.unique(panes.faces["building"])
    plain = np.isin(shell.faces["building"], own)
    walls = plain & (shell.faces["kind"] == Kind.WALL)
    for name, value in (("kind", Kind.MASONRY), ("columns", 0), ("storeys", 0)):
        shell.faces[name][walls] = value
    for name in ("rooms", "use"):
        shell.buildings[name][own] = panes.buildings[name][own]

    rows = np.flatnonzero(plain[shell.face])
    others = shell.triangles[rows]
    remains = cut_out(
        panes.triangles, np.zeros(len(panes.face)), others, np.ones(len(rows)), room_size[2]
    )
    whole = np.delete(np.arange(len(shell.face)), rows[remains.cut])
    panes.faces["first_cell"] += len(shell.cells)
    face = [shell.face[whole], shell.face[rows[remains.source]], panes.face + len(shell.faces)]
    return replace(
        shell,
        triangles=np.concatenate([shell.triangles[whole], remains.of(others), panes.triangles]),
        face=np.concatenate(face),
        faces=np.concatenate([shell.faces, panes.faces]),
        cells=np.concatenate([shell.cells, panes.cells]),
        glass_names=panes.glass_names,
    )
