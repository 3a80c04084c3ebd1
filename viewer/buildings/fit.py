"""Fitting whole rooms to the walls of any structure."""

from dataclasses import replace

import numpy as np

from viewer.buildings.arrays import TooLargeError, group_sum, starts
from viewer.buildings.cells import make_cells
from viewer.buildings.cuts import Layout, Roofs, Spans, beyond_walls, outside_outline
from viewer.buildings.depth import barriers
from viewer.buildings.measures import MAX_ROOMS, RoomSize
from viewer.buildings.plane import xy
from viewer.buildings.report import progress
from viewer.buildings.shell import CELL, Kind, Shell
from viewer.buildings.storeys import Storeys, fit_storeys
from viewer.buildings.structure import Outline, Panels, Structure
from viewer.buildings.walls import find_walls, lay_columns

WORK_AT_ONCE = 400_000  # rooms and panels: keeps a batch's arrays small enough to stay in cache
MAX_CELLS = 40_000_000


def without_rooms(structure: Structure) -> Shell:
    cells = np.zeros(0, CELL)
    return Shell(structure.triangles, structure.face, structure.faces, cells, structure.buildings)


def fit_rooms(structure: Structure, room_size: RoomSize) -> Shell:
    storeys = fit_storeys(structure.buildings, structure.panels, room_size)
    faces, buildings = structure.faces.copy(), structure.buildings.copy()
    buildings["height"] = np.maximum(buildings["base"] + buildings["height"] - storeys.base, 0)
    buildings["base"] = storeys.base
    faces["kind"][structure.panels.face] = Kind.MASONRY
    roofs = Roofs(structure)
    sloped, sloped_building = sloped_triangles(structure)
    cells, cell_count = [np.zeros(0, CELL)], 0
    with progress("Fitting rooms", len(buildings)) as bar:
        for first, last in _batches(structure.panels, storeys, room_size):
            panels, outline = _part(structure, first, last)
            own = slice(*np.searchsorted(sloped_building, [first, last]))
            skin = barriers(panels, sloped[own], sloped_building[own], storeys)
            panels = _at_base(panels, storeys)
            walls, placement = find_walls(panels, room_size)
            if len(walls):
                layout = Layout(panels, placement, walls, storeys[walls.building])
                cuts = Spans.join(
                    beyond_walls(layout),
                    outside_outline(layout, outline),
                    roofs.hiding(layout, room_size[0]),
                )
                columns = lay_columns(walls, panels, placement)
                made, rows, counts = make_cells(layout, columns, cuts, skin, room_size[0])
                _describe(faces, layout, rows, counts, cell_count)
                np.add.at(buildings["rooms"], walls.building, walls.columns * layout.storeys.count)
                cells.append(made)
                cell_count += len(made)
            if cell_count > MAX_CELLS or buildings["rooms"][first:last].max() > MAX_ROOMS:
                raise TooLargeError("too many rooms; check `scale`, or use a larger room_size")
            bar.update(last - first)
    return Shell(structure.triangles, structure.face, faces, np.concatenate(cells), buildings)


def sloped_triangles(structure: Structure) -> tuple[np.ndarray, np.ndarray]:
    """Those that are neither level nor part of a rectangular panel, and their buildings."""
    faces, panels = structure.faces, structure.panels
    sloped = (np.abs(faces["normal"][:, 2]) < 0.9999) & (faces["kind"] != Kind.GROUND)
    sloped[panels.face[panels.rectangular]] = False
    chosen = np.flatnonzero(sloped[structure.face])
    building = faces["building"][structure.face[chosen]]
    order = np.argsort(building, kind="stable")
    return structure.triangles[chosen[order]], building[order]


def _batches(panels: Panels, storeys: Storeys, room_size: RoomSize) -> list[tuple[int, int]]:
    rooms = panels.length / room_size[0] * storeys.count[panels.building]
    work = group_sum(panels.building, rooms + 10, len(storeys))
    firsts = np.flatnonzero(np.diff(starts(work) // WORK_AT_ONCE, prepend=-1)).tolist()
    return list(zip(firsts, [*firsts[1:], len(storeys)], strict=True))


def _part(structure: Structure, first: int, last: int) -> tuple[Panels, Outline]:
    """The panels and outline of a range of buildings, numbered from 0."""
    low, high = np.searchsorted(structure.panels.building, [first, last])
    panels = structure.panels[low:high]
    outline = structure.outline[slice(*np.searchsorted(structure.outline.panel, [low, high]))]
    return (
        replace(panels, following=np.maximum(panels.following - low, -1)),
        replace(outline, panel=outline.panel - low, across=np.maximum(outline.across - low, -1)),
    )


def _at_base(panels: Panels, storeys: Storeys) -> Panels:
    """Move the ends of leaning panels, within their planes, to the height of storey 0."""
    shift = 1j * panels.direction * panels.lean * (storeys.base[panels.building] - panels.bottom)
    return replace(panels, left=panels.left + shift, right=panels.right + shift)


def _describe(
    faces: np.ndarray, layout: Layout, rows: np.ndarray, storeys: np.ndarray, first_cell: int
) -> None:
    """Point the faces of the walls that have rooms at their cells."""
    walls, placement = layout.walls, layout.placement
    roomy = (placement.wall >= 0) & (rows[placement.wall] > 0)
    panels, wall = layout.panels[roomy], placement.wall[roomy]
    origin = panels.left - panels.direction * placement.distance[roomy]
    values = {
        "kind": Kind.WALL,
        "origin": np.column_stack([xy(origin), layout.storeys.base[wall]]),
        "room_width": walls.room_width[wall],
        "storey_height": layout.storeys.height[wall],
        "columns": walls.columns[wall],
        "storeys": storeys[wall],
        "first_cell": first_cell + starts(rows * walls.columns)[wall],
        "storey_stride": np.where(rows > 1, walls.columns, 0)[wall],
    }
    for name, value in values.items():
        faces[name][panels.face] = value
