"""Fitting whole rooms to the walls of any structure."""

from dataclasses import replace

import numpy as np

from viewer.arrays import TooLargeError, group_sum, starts
from viewer.buildings.fit.cells import make_cells
from viewer.buildings.fit.cuts import Layout, Roofs, Spans, outside_outline
from viewer.buildings.fit.depth import barriers
from viewer.buildings.fit.storeys import Storeys, fit_storeys
from viewer.buildings.fit.walls import bearings, find_walls, lay_columns
from viewer.buildings.measures import RoomSize
from viewer.buildings.plane import xy
from viewer.buildings.report import log, progress
from viewer.buildings.shell import CELL, Kind, Shell
from viewer.buildings.structure import Outline, Panels, Structure

WORK_AT_ONCE = 250_000  # rooms and panels: keeps a batch's arrays small enough to stay in cache
MAX_CELLS = 20_000_000
MAX_ROOMS_IN_ONE = 4_000_000
# Windows above a neighbour's roof need cells for every storey of a building, which is ten times
# the memory. A city with more rooms than this leaves such walls blank instead.
VAST_CITY = 6_000_000


def without_rooms(structure: Structure) -> Shell:
    cells = np.zeros(0, CELL)
    return Shell(structure.triangles, structure.face, structure.faces, cells, structure.buildings)


def fit_rooms(structure: Structure, room_size: RoomSize) -> Shell:
    with progress("Fitting rooms", len(structure.buildings)) as bar:
        fitter = _Fitter(structure, room_size)
        for first, last in _batches(fitter.work):
            fitter.fit(first, last)
            bar.update(last - first)
    if fitter.left_blank:
        log.warning("a building of over %d rooms is left blank; check `scale`", MAX_ROOMS_IN_ONE)
    cells = np.concatenate(fitter.cells)
    return Shell(structure.triangles, structure.face, fitter.faces, cells, fitter.buildings)


class _Fitter:
    """Fills in faces, cells and buildings, a range of buildings at a time."""

    def __init__(self, structure: Structure, room_size: RoomSize) -> None:
        self.structure, self.room_size = structure, room_size
        self.storeys = fit_storeys(structure, room_size)
        self.work = _work(structure.panels, self.storeys, room_size)
        self.vast = bool(self.work.sum() > VAST_CITY)
        self.roofs = Roofs(structure)
        self.bearing = bearings(structure.panels, len(structure.buildings))
        self.sloped, self.sloped_building = _sloped_triangles(structure)

        self.left_blank = False
        self.cells = [np.zeros(0, CELL)]
        self.faces, self.buildings = structure.faces.copy(), structure.buildings.copy()
        self.faces["kind"][structure.panels.face] = Kind.MASONRY
        top = self.buildings["base"] + self.buildings["height"]
        self.buildings["base"] = self.storeys.base
        self.buildings["height"] = np.maximum(top - self.storeys.base, 0)

    def fit(self, first: int, last: int) -> None:
        panels, outline = _part(self.structure, first, last)
        based, width = _at_base(panels, self.storeys), self.room_size[0]
        walls, placement = find_walls(based, self.bearing, self.room_size)
        if not len(walls):
            return
        layout = Layout(based, placement, walls, self.storeys[walls.building])
        if _too_large(layout):
            self.left_blank = True
            return
        own = slice(*np.searchsorted(self.sloped_building, [first, last]))
        skin = barriers(panels, self.sloped[own], self.sloped_building[own], self.storeys)
        cuts = _cuts(layout, outline, self.roofs.hiding(layout, width), thrifty=self.vast)
        columns = lay_columns(walls, based, placement)
        cells, rows, storeys = make_cells(layout, columns, cuts, skin, width)
        so_far = sum(map(len, self.cells))
        if so_far + len(cells) > MAX_CELLS:
            raise TooLargeError("too many rooms; check `scale`, or use a larger room_size")
        _describe(self.faces, layout, rows, storeys, so_far)
        np.add.at(self.buildings["rooms"], walls.building, walls.columns * layout.storeys.count)
        self.cells.append(cells)


def _too_large(layout: Layout) -> bool:
    """Only a building that has a batch to itself can be. A wall has cells from storey 0 up."""
    columns = layout.walls.columns.astype(float)
    cells = columns @ np.where(layout.own_storeys > 0, layout.between_edges[1], 0)
    return bool(columns @ np.maximum(layout.own_storeys, 1) > MAX_ROOMS_IN_ONE or cells > MAX_CELLS)


def _sloped_triangles(structure: Structure) -> tuple[np.ndarray, np.ndarray]:
    """Those that are neither level nor part of a rectangular panel, and their buildings."""
    faces, panels = structure.faces, structure.panels
    sloped = (np.abs(faces["normal"][:, 2]) < 0.9999) & (faces["kind"] != Kind.GROUND)
    sloped[panels.face[panels.rectangular]] = sloped[structure.indoors] = False
    chosen = np.flatnonzero(sloped[structure.face])
    building = faces["building"][structure.face[chosen]]
    order = np.argsort(building, kind="stable")
    return structure.triangles[chosen[order]], building[order]


def _cuts(layout: Layout, outline: Outline, hidden: Spans, *, thrifty: bool) -> Spans:
    if thrifty:
        column = hidden.column
        storeys = np.repeat(layout.storeys.count, layout.walls.columns)[column]
        hidden = Spans(column, np.zeros_like(column), storeys)
    return Spans.join(outside_outline(layout, outline), hidden)


def _work(panels: Panels, storeys: Storeys, room_size: RoomSize) -> np.ndarray:
    """About how many rooms and panels each building has."""
    levels = storeys[panels.building]
    spanned = np.minimum(np.ceil((panels.top - panels.bottom) / levels.height), levels.count)
    rooms = panels.length / room_size[0] * np.maximum(spanned, 1)
    return group_sum(panels.building, rooms + 1, len(storeys))


def _batches(work: np.ndarray) -> list[tuple[int, int]]:
    """Ranges of buildings. A large one has a range to itself."""
    begins = (np.diff(starts(work) // WORK_AT_ONCE, prepend=-1) > 0) | (work > WORK_AT_ONCE)
    firsts = np.flatnonzero(begins).tolist()
    return list(zip(firsts, [*firsts[1:], len(work)], strict=True))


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
