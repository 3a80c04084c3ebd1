"""The cells that stay masonry, because an edge, a gable or a roof would cut their windows."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from viewer.arrays import Rows, area_vectors, ceil, floor, group_sum, ranges, starts
from viewer.buildings.boxtree import BoxTree
from viewer.buildings.fit.storeys import Storeys
from viewer.buildings.fit.walls import Placement, Walls
from viewer.buildings.measures import SIDE_MARGIN, STOREY_MARGIN
from viewer.buildings.plane import heights_between, plan, section
from viewer.buildings.shell import Kind
from viewer.buildings.strips import Strips
from viewer.buildings.structure import Outline, Panels, Structure

PARTY_GAP = 0.07  # in room widths: a neighbour this near stands against the wall
EAVES_DROP = 0.25  # in storeys: how far a wall's own eaves may hang below its top
THICKEST_SLAB = 0.2  # in storeys: under a pitched roof this thin there is air
PARAPET = 0.42  # in storeys: how far a balcony may rise above its floor


@dataclass(frozen=True)
class Spans(Rows):
    """Storeys `low` up to, but without, `high` of a column."""

    column: np.ndarray
    low: np.ndarray
    high: np.ndarray


@dataclass(frozen=True)
class Layout:
    """The walls of some buildings. `storeys` has a row for each wall."""

    panels: Panels
    placement: Placement
    walls: Walls
    storeys: Storeys

    @cached_property
    def between_edges(self) -> tuple[np.ndarray, np.ndarray]:
        """Of each wall: its first storey above its bottom, and its first to reach over its top."""
        walls, storeys = self.walls, self.storeys
        bottom, top = ((z - storeys.base) / storeys.height for z in (walls.bottom, walls.top))
        low, high = ceil(bottom - STOREY_MARGIN), floor(top + STOREY_MARGIN)
        return np.clip(low, 0, storeys.count), np.clip(high, 0, storeys.count)

    @cached_property
    def own_storeys(self) -> np.ndarray:
        """How many lie between each wall's edges. The building's others cost it no work."""
        low, high = self.between_edges
        return np.maximum(high - low, 0)

    def buried(self, cuts: Spans) -> np.ndarray:
        """The columns that one of these cuts leaves no room in."""
        wall = np.searchsorted(self.walls.first_column, cuts.column, side="right") - 1
        low, high = self.between_edges
        return cuts.column[(cuts.low <= low[wall]) & (cuts.high >= high[wall])]

    def touched(self, wall: np.ndarray, column: np.ndarray, *heights: np.ndarray) -> Spans:
        """The storeys whose windows reach in between two heights."""
        storeys = self.storeys[wall]
        low, high = (np.clip((z - storeys.base) / storeys.height, -1, 2**31) for z in heights)
        return Spans(
            column,
            np.maximum(floor(low + STOREY_MARGIN), 0),
            np.minimum(ceil(high - STOREY_MARGIN), storeys.count),
        )

    def over_columns(
        self, panel: np.ndarray, p: np.ndarray, q: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
        """Pair segments on panels with the columns they pass: segment, wall, column and ends.

        The ends come back with x from 0 to 1 across the column.
        """
        wall = self.placement.wall[panel]
        width, offset = self.walls.room_width[wall], self.placement.distance[panel]
        one, other = (p.real + offset) / width, (q.real + offset) / width
        segment, index = ranges(
            np.maximum(floor(np.minimum(one, other)), 0),
            np.minimum(floor(np.maximum(one, other)) + 1, self.walls.columns[wall]),
        )
        wall = wall[segment]
        p, q = (one + 1j * p.imag)[segment] - index, (other + 1j * q.imag)[segment] - index
        return segment, wall, self.walls.first_column[wall] + index, p, q


def outside_outline(layout: Layout, outline: Outline) -> Spans:
    """Cells that a wall's edge runs through, and those in its holes or past its edges."""
    placement = layout.placement
    outline = outline[placement.wall[outline.panel] >= 0]
    edge, wall, column, p, q = layout.over_columns(outline.panel, outline.start, outline.end)
    across = outline.across[edge]
    seam = (across >= 0) & ((placement.wall[across] == wall) | placement.jog[across])
    low, high = heights_between(p, q, SIDE_MARGIN, 1 - SIDE_MARGIN)
    crossed = layout.touched(wall, column, low, high)[~seam]

    # Top edges run leftward and bottom edges rightward, so the sum of the runs above a cell is
    # the share of its width that is wall.
    column_wall, _ = ranges(0, layout.walls.columns)
    counts = np.where(np.isin(column_wall, wall), layout.own_storeys[column_wall], 0)
    cell_column, storey = ranges(0, counts)
    storeys, first = layout.storeys[wall], starts(counts)[column]
    below = floor(((p.imag + q.imag) / 2 - storeys.base) / storeys.height + 0.5)
    lowest = layout.between_edges[0]
    run = np.clip(p.real, 0, 1) - np.clip(q.real, 0, 1)
    steps = group_sum(first, run, len(storey) + 1)
    steps -= group_sum(
        first + np.clip(below - lowest[wall], 0, counts[column]), run, len(storey) + 1
    )
    empty = np.cumsum(steps)[:-1] < 0.2
    storey += lowest[column_wall[cell_column]]
    return Spans.join(crossed, Spans(cell_column[empty], storey[empty], storey[empty] + 1))


def _thickness(structure: Structure) -> np.ndarray:
    """Of each solid: the height of a square box with as much roof and as much wall."""
    count = len(structure.solid_base)
    solid, vectors = structure.solid[structure.face], area_vectors(structure.triangles)
    roof = group_sum(solid, np.maximum(vectors[:, 2], 0), count)
    walled = np.abs(vectors[:, 2]) < 0.3 * np.abs(plan(vectors))
    wall = group_sum(solid, np.abs(plan(vectors)) * walled, count)
    return wall / np.maximum(4 * np.sqrt(roof), 1e-9)


class Roofs:
    """Everything that faces the sky, and so may stand against a wall."""

    def __init__(self, structure: Structure) -> None:
        skyward = np.isin(structure.faces["kind"], (Kind.ROOF, Kind.GROUND))[structure.face]
        self._structure = structure
        self._face = structure.face[skyward]
        self._triangles = structure.triangles[skyward]
        solid = structure.solid[self._face]
        labels = structure.solid_base[solid], solid
        corners = np.ascontiguousarray(self._triangles.transpose(1, 2, 0))
        low, high = (np.vstack([pick(corners, 0), *labels]) for pick in (np.min, np.max))
        self._tree = BoxTree(low, high)
        self._thickness = _thickness(structure)

    def hiding(self, layout: Layout, room_width: float) -> Spans:
        """Cells behind whatever a plane just in front of their wall cuts through."""
        panels = layout.panels
        front = np.column_stack([panels.left, panels.right])
        front -= 1j * PARTY_GAP * room_width * panels.direction[:, None]
        found, showing = [], layout.own_storeys > 0
        open_columns = np.ones(layout.walls.columns.sum(), bool)
        for panel, triangle in self._near(layout, front, showing):
            found.append(self._hidden(layout, *self._sections(panels, front, panel, triangle)))
            open_columns[layout.buried(found[-1])] = False
            showing &= np.logical_or.reduceat(open_columns, layout.walls.first_column)
        return Spans.join(*found)

    def _near(
        self, layout: Layout, front: np.ndarray, showing: np.ndarray
    ) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """In batches: a panel, and a triangle at its `front` or whose body reaches down there.

        A wall gets no more once it is no longer `showing`.
        """
        wall = layout.placement.wall
        members = np.flatnonzero(wall >= 0)
        panels, wall, storeys = layout.panels[members], wall[members], layout.storeys
        bottom, top = ((storeys.base + n * storeys.height)[wall] for n in layout.between_edges)
        strips, own = Strips(front[members], panels.direction), self._structure.solid[panels.face]

        def meets(panel: np.ndarray, low: np.ndarray, high: np.ndarray) -> np.ndarray:
            alone = (low[4] == high[4]) & (low[4] == own[panel])
            level = (high[2] > bottom[panel]) & (np.where(alone, low[2], low[3]) < top[panel])
            return showing[wall[panel]] & level & strips.meet(panel, low, high)

        rooms = ceil(panels.length / layout.walls.room_width[wall]) * layout.own_storeys[wall]
        for panel, triangle in self._tree.rationed(rooms, meets):
            yield members[panel], triangle

    def _hidden(
        self, layout: Layout, panel: np.ndarray, face: np.ndarray, p: np.ndarray, q: np.ndarray
    ) -> Spans:
        panels, structure = layout.panels, self._structure
        segment, wall, column, p, q = layout.over_columns(panel, p, q)
        low, high = heights_between(p, q, SIDE_MARGIN, 1 - SIDE_MARGIN)
        panel, face, storey = panel[segment], face[segment], layout.storeys.height[wall]

        # Under another body's roof is that body. Under a wall's own canopy or eaves is air.
        solid = structure.solid[face]
        base = structure.solid_base[solid]
        apart = solid != structure.solid[panels.face[panel]]
        own = structure.faces["building"][face] == panels.building[panel]
        level = structure.faces["normal"][face, 2] > 0.99
        slab = own & ~level & (self._thickness[solid] < THICKEST_SLAB * storey)
        body = apart & ~slab & (low - base > storey / 2)
        sheds_outward = (
            plan(structure.faces["normal"][face]) / panels.direction[panel]
        ).imag < -0.1
        eaves = ~body & sheds_outward & (low > panels.top[panel] - EAVES_DROP * storey)
        # A balcony stands before a window, and is no higher than its sill or little more.
        rise = np.where(high > -np.inf, high - layout.storeys.base[wall], 0) % storey
        balcony = apart & own & level & ~body & (rise < PARAPET * storey)
        spans = layout.touched(wall, column, np.where(body, base, low), high)
        return spans[~eaves & ~balcony & (spans.low < spans.high)]

    def _sections(
        self, panels: Panels, front: np.ndarray, near: np.ndarray, triangle: np.ndarray
    ) -> tuple[np.ndarray, ...]:
        direction, length = panels.direction, panels.length
        corners = self._triangles[triangle]
        seen = (plan(corners) - front[near, :1]) * direction[near, None].conj()
        rows, p, q = section(seen.real + 1j * corners[..., 2], seen.imag)
        near, face = near[rows], self._face[triangle[rows]]
        # Past its panel's ends the plane is no longer the wall's.
        slope = (q - p) / np.where(p.real == q.real, 1, q.real - p.real)
        ends = (p + slope * (np.clip(x, 0, length[near]) - p.real) for x in (p.real, q.real))
        p, q = ends
        within = np.abs(p.real - q.real) > 1e-6
        return near[within], face[within], p[within], q[within]
