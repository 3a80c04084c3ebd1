"""What lies on the ground, as straight edges in the order in which they are painted.

Points are complex numbers, as in viewer/buildings/plane.py, in the shaders' coordinates.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import shapely

from viewer.arrays import Rows, label_count, ranges
from viewer.buildings.plane import plan, unit
from viewer.world.records import Cover, Shape

_SHORTEST = 0.01  # metres. A shorter edge has no direction in float32


@dataclass(frozen=True)
class Edges(Rows):
    """An area is its outline, with the inside on the left. A line is its middle."""

    start: np.ndarray
    end: np.ndarray
    owner: np.ndarray  # which line or area it is part of. They rise, and later ones lie on top
    shape: np.ndarray  # the rest are as in records.GROUND_EDGE, but all lengths are metres
    cover: np.ndarray
    half_width: np.ndarray
    pavement: np.ndarray
    lanes: np.ndarray
    since: np.ndarray
    until: np.ndarray

    @cached_property
    def length(self) -> np.ndarray:
        return abs(self.end - self.start)

    @cached_property
    def heading(self) -> np.ndarray:
        return unit(self.end - self.start)

    @cached_property
    def along(self) -> np.ndarray:
        """Metres from the start of its line."""
        before = np.cumsum(self.length) - self.length
        return before - before[np.searchsorted(self.owner, self.owner)]

    def offsets(self, rows: np.ndarray, points: np.ndarray) -> np.ndarray:
        """From the nearest point of each of these edges to each point."""
        seen = (points - self.start[rows]) * self.heading[rows].conj()
        return (seen - np.clip(seen.real, 0, self.length[rows])) * self.heading[rows]

    def spaced(self, spacing: float) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Points spread evenly along each line: their edges, places, and numbers on the line."""
        lengths = np.bincount(self.owner, self.length, label_count(self.owner))
        step = (lengths / np.maximum(np.round(lengths / spacing), 1))[self.owner]
        ends = (self.along, self.along + self.length)
        row, number = ranges(*(np.ceil(each / step - 0.5).astype(int) for each in ends))
        metres = (number + 0.5) * step[row] - self.along[row]
        return row, self.start[row] + metres * self.heading[row], number


def edges_between(start: np.ndarray, end: np.ndarray, owner: np.ndarray, **values: Any) -> Edges:
    """Each of the `values` is one for all, or an array with one for each owner."""
    # As the shaders will have them, so that both agree on which side of an edge a point is.
    start, end = (each.astype(np.complex64).astype(complex) for each in (start, end))
    fields = {"shape": Shape.PATH, "cover": Cover.SLABS, "lanes": 0} | dict.fromkeys(
        ("half_width", "pavement", "since", "until"), 0.0
    )
    columns = {
        name: np.asarray(value)[owner] if np.ndim(value) else np.full(len(owner), value)
        for name, value in (fields | values).items()
    }
    return Edges(start, end, owner, **columns)[start != end]


def line_edges(lines: np.ndarray, **values: Any) -> Edges:
    points, owner = shapely.get_coordinates(lines, return_index=True)
    joined, points = owner[1:] == owner[:-1], plan(points)
    edges = edges_between(points[:-1][joined], points[1:][joined], owner[1:][joined], **values)
    return edges[edges.length > _SHORTEST]


def area_edges(polygons: np.ndarray, **values: Any) -> Edges:
    """`since` is the direction of each one's longest edge, which its paving follows."""
    rings, polygon = shapely.get_rings(shapely.orient_polygons(polygons), return_index=True)
    points, ring = shapely.get_coordinates(rings, return_index=True)
    joined, points = ring[1:] == ring[:-1], plan(points)
    start, end, owner = points[:-1][joined], points[1:][joined], polygon[ring[1:][joined]]
    order, turn = np.argsort(abs(end - start), kind="stable"), np.zeros(len(polygons))
    turn[owner[order]] = np.angle(end - start)[order]
    return edges_between(start, end, owner, **{"shape": Shape.AREA, "since": turn} | values)


def layered(*layers: Edges) -> Edges:
    """Each on top of the one before."""
    edges = Edges.join(*layers)
    firsts = np.cumsum([0, *(label_count(each.owner) for each in layers[:-1])])
    edges.owner[:] += np.repeat(firsts, [len(each) for each in layers])
    return edges


def is_area(edges: Edges) -> np.ndarray:
    return edges.shape >= Shape.AREA
