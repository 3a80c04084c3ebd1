"""A soup of triangles made into a mesh: shared vertices, and who meets along each edge."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from viewer.arrays import (
    Rows,
    area_vectors,
    components,
    distinct,
    floor,
    gather,
    group_min,
    label_count,
    label_rows,
    ranges,
)
from viewer.buildings.boxtree import BoxTree

SMALL_MESH = 30_000  # edges


@dataclass(frozen=True)
class Edges(Rows):
    """Each triangle's own copy of each of its edges, from vertex `start` to `end`."""

    triangle: np.ndarray
    start: np.ndarray
    end: np.ndarray
    line: np.ndarray  # the same for every copy of an edge


@dataclass(frozen=True)
class WeldedMesh:
    vertices: np.ndarray
    corners: np.ndarray  # (T, 3)
    source: np.ndarray  # of each triangle: its row in the soup
    flipped: np.ndarray  # and whether it is now wound the other way
    edges: Edges
    tolerance: float  # points this near are one

    @cached_property
    def triangles(self) -> np.ndarray:
        return self.vertices[self.corners]

    @cached_property
    def area_vectors(self) -> np.ndarray:
        return area_vectors(self.triangles)

    @cached_property
    def areas(self) -> np.ndarray:
        return np.linalg.norm(self.area_vectors, axis=1)

    @cached_property
    def normals(self) -> np.ndarray:
        return self.area_vectors / self.areas[:, None]

    def flip(self, which: np.ndarray) -> "WeldedMesh":
        edges, turned = self.edges, which[self.edges.triangle]
        start, end = np.where(turned, [edges.end, edges.start], [edges.start, edges.end])
        return replace(
            self,
            corners=np.where(which[:, None], self.corners[:, ::-1], self.corners),
            flipped=self.flipped ^ which,
            edges=replace(edges, start=start, end=end),
        )


def altitudes(triangles: np.ndarray) -> np.ndarray:
    """Each triangle's width across its longest edge."""
    longest = np.linalg.norm(triangles - np.roll(triangles, 1, axis=1), axis=2).max(axis=1)
    return 2 * np.linalg.norm(area_vectors(triangles), axis=1) / np.maximum(longest, 1e-300)


def build_mesh(
    triangles: np.ndarray, group: np.ndarray, rank: np.ndarray | None = None
) -> WeldedMesh:
    """Weld within each group, and drop triangles that are degenerate or repeated.

    Vertices keep the order of `rank`, which has a number for each corner.
    """
    points = triangles.reshape(-1, 3)
    tolerance = float(np.clip(np.ptp(points, axis=0).max() * 2e-5, 1e-9, 1.3e-3))
    vertex = _weld(points - points.min(axis=0), np.repeat(group, 3), tolerance)
    rank = np.arange(len(points)) if rank is None else rank.ravel()
    first = group_min(vertex, rank, label_count(vertex))
    vertex = np.argsort(np.argsort(first, kind="stable"))[vertex]
    vertices = np.empty((len(first), 3))
    vertices[vertex[::-1]] = points[::-1]
    corners = vertex.reshape(-1, 3)
    source = np.flatnonzero(altitudes(vertices[corners]) > tolerance)
    source = source[_distinct(corners[source])]
    corners = corners[source]
    edges = _edges(
        np.repeat(np.arange(len(corners)), 3), corners.ravel(), np.roll(corners, -1, axis=1).ravel()
    )
    vertex_group = np.empty(len(vertices), int)
    vertex_group[vertex] = np.repeat(group, 3)
    edges = _split_at_junctions(edges, vertices, vertex_group, tolerance)
    return WeldedMesh(vertices, corners, source, np.zeros(len(source), bool), edges, tolerance)


def _weld(points: np.ndarray, group: np.ndarray, tolerance: float) -> np.ndarray:
    """Two near points share a cell in at least one of four staggered grids."""
    cells = points / (4 * tolerance)
    exact = label_rows(group, *floor(cells * 64).T)
    one = np.empty(label_count(exact), int)
    one[exact] = np.arange(len(points))
    leaders = []
    for offset in (0.1, 0.35, 0.6, 0.85):
        cell = label_rows(group[one], *floor(cells[one] + offset).T)
        leader = np.empty(label_count(cell), int)
        leader[cell] = np.arange(len(one))
        leaders.append(leader[cell])
    return components(len(one), np.tile(np.arange(len(one)), 4), np.concatenate(leaders))[exact]


def _distinct(corners: np.ndarray) -> np.ndarray:
    """A triangle and its reverse are two buildings' party walls, unless all are double-sided."""
    place = label_rows(*np.sort(corners, axis=1).T)
    winding = (corners < np.roll(corners, -1, axis=1)).sum(axis=1) == 2
    sided = np.unique(2 * place + winding, return_index=True)[1]
    double_sided = len(sided) > 1.8 * label_count(place)
    return np.sort(np.unique(place, return_index=True)[1] if double_sided else sided)


def _edges(triangle: np.ndarray, start: np.ndarray, end: np.ndarray) -> Edges:
    key = np.minimum(start, end) << 32 | np.maximum(start, end)
    return Edges(triangle, start, end, label_rows(key))


def _split_at_junctions(
    edges: Edges, vertices: np.ndarray, group: np.ndarray, tolerance: float
) -> Edges:
    """Divide edges at the vertices that lie on them, so that T-junctions join up."""
    # Where two bodies touch, a junction can hide among edges that all have a partner. Only a
    # mesh that is small enough is searched for those.
    loose = np.flatnonzero((np.bincount(edges.line)[edges.line] == 1) | (len(edges) < SMALL_MESH))
    if not len(loose):
        return edges
    ends = np.column_stack([edges.start, edges.end])
    order = np.argsort(edges.line, kind="stable")
    bounds = np.searchsorted(edges.line[order], np.arange(label_count(edges.line) + 1))
    line, tip = _near_lines(vertices, ends[order[bounds[:-1]]], distinct(ends[loose]), tolerance)
    pair, copy = ranges(bounds[line], bounds[line + 1])
    edge, tip = order[copy], tip[pair]
    start = vertices[ends[edge, 0]]
    run, offset = vertices[ends[edge, 1]] - start, vertices[tip] - start
    share = (offset * run).sum(axis=1) / (run * run).sum(axis=1)
    on = np.linalg.norm(offset - share[:, None] * run, axis=1) < tolerance
    on &= (share > 0) & (share < 1) & (group[tip] == group[ends[edge, 0]])

    owner = np.append(np.arange(len(edges)), edge[on])
    order = np.lexsort((np.append(np.zeros(len(edges)), share[on]), owner))
    owner, first = owner[order], np.append(edges.start, tip[on])[order]
    last = np.where(np.append(owner[1:] == owner[:-1], False), np.roll(first, -1), edges.end[owner])
    return _edges(edges.triangle[owner], first, last)


def _near_lines(
    vertices: np.ndarray, ends: np.ndarray, tips: np.ndarray, tolerance: float
) -> list[np.ndarray]:
    """Pairs of a line, given by its `ends`, and a tip on or very near it that is neither end."""
    points, start = vertices[tips].T, vertices[ends[:, 0]].T.copy()
    run = vertices[ends[:, 1]].T - start
    pace = np.ascontiguousarray(1 / np.where(np.abs(run) < 1e-30, 1e-30, run))

    def passes(line: np.ndarray, low: np.ndarray, high: np.ndarray) -> np.ndarray:
        origin, step = start.take(line, axis=1), pace.take(line, axis=1)
        one, other = (low - origin) * step, (high - origin) * step
        enters, leaves = np.minimum(one, other).max(axis=0), np.maximum(one, other).min(axis=0)
        return np.maximum(enters, 0) <= np.minimum(leaves, 1)

    found = []
    for line, tip in BoxTree(points - tolerance, points + tolerance).search(len(ends), passes):
        between = (tips[tip, None] != ends[line]).all(axis=1)
        found.append((line[between], tips[tip[between]]))
    return gather(found, int, int)


def plain_pairs(mesh: WeldedMesh) -> tuple[np.ndarray, np.ndarray]:
    """The two copies of each edge that has just two, unless its triangles lie back to back."""
    edges = mesh.edges
    twice = np.flatnonzero(np.bincount(edges.line)[edges.line] == 2)
    one, other = twice[np.argsort(edges.line[twice], kind="stable")].reshape(-1, 2).T
    agree = np.where(edges.start[one] == edges.end[other], 1, -1)
    normals = mesh.normals[edges.triangle]
    unfolded = (normals[one] * normals[other]).sum(axis=1) * agree > -0.9995
    return one[unfolded], other[unfolded]


def twins(mesh: WeldedMesh) -> np.ndarray:
    """Each edge's other copy on the same body, or -1. The mesh must be wound outward.

    Where bodies touch, the triangles round an edge pair up across each wedge of solid.
    """
    edges = mesh.edges
    twin = np.full(len(edges), -1)
    one, other = plain_pairs(mesh)
    twin[one], twin[other] = other, one
    crowded = np.flatnonzero(np.bincount(edges.line)[edges.line] > 2)
    fan = edges[crowded]
    sense = np.where(fan.start < fan.end, 1, -1)
    axis = (mesh.vertices[fan.end] - mesh.vertices[fan.start]) * sense[:, None]
    axis /= np.linalg.norm(axis, axis=1, keepdims=True)
    wing = np.cross(mesh.normals[fan.triangle], axis) * sense[:, None]
    zero = np.cross(axis, (0.31, 0.57, 0.76))  # any direction that no edge has
    angle = np.arctan2((wing * np.cross(axis, zero)).sum(axis=1), (wing * zero).sum(axis=1))
    # Coincident walls are nudged apart, each into its own body.
    order = np.lexsort(((angle - 0.01 * sense) % (2 * np.pi), fan.line))
    line, sense, crowded = fan.line[order], sense[order], crowded[order]
    last = np.append(line[1:] != line[:-1], True)[: len(line)]
    after = np.where(last, np.searchsorted(line, line), np.arange(len(line)) + 1)
    wedge = (sense < 0) & (sense[after] > 0)
    twin[crowded[wedge]], twin[crowded[after[wedge]]] = crowded[after[wedge]], crowded[wedge]
    return twin
