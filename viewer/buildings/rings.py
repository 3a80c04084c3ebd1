"""The edges of many polygons, as arrays."""

from dataclasses import dataclass
from functools import cached_property

import mapbox_earcut
import numpy as np
import shapely

from viewer.arrays import group_max, group_min, group_sum, ranges, starts
from viewer.buildings.plane import plan, unit, xy


@dataclass(frozen=True)
class Rings:
    """Each point starts an edge, with the inside on its left. A polygon's holes follow it."""

    points: np.ndarray  # complex
    sizes: np.ndarray  # of each ring
    ring_owner: np.ndarray  # its polygon, in order and with none left out

    @classmethod
    def of(cls, polygons: np.ndarray) -> "Rings":
        rings, ring_owner = shapely.get_rings(shapely.orient_polygons(polygons), return_index=True)
        points, ring = shapely.get_coordinates(rings, return_index=True)
        # This drops each ring's closing point, and any that is repeated.
        kept = np.flatnonzero((ring[1:] == ring[:-1]) & (points[1:] != points[:-1]).any(axis=1))
        return cls(plan(points[kept]), np.bincount(ring[kept], minlength=len(rings)), ring_owner)

    def __len__(self) -> int:
        return int(self.ring_owner.max(initial=-1)) + 1

    @cached_property
    def owner(self) -> np.ndarray:
        return np.repeat(self.ring_owner, self.sizes)

    @cached_property
    def first(self) -> np.ndarray:
        """Of each polygon: its first point."""
        return np.searchsorted(self.owner, np.arange(len(self)))

    @cached_property
    def following(self) -> np.ndarray:
        following = np.arange(len(self.points)) + 1
        following[np.cumsum(self.sizes) - 1] = starts(self.sizes)
        return following

    @cached_property
    def preceding(self) -> np.ndarray:
        preceding = np.empty_like(self.following)
        preceding[self.following] = np.arange(len(preceding))
        return preceding

    @cached_property
    def edges(self) -> np.ndarray:
        return self.points[self.following] - self.points

    @cached_property
    def local(self) -> np.ndarray:
        """The points, each from the first of its polygon."""
        return self.points - self.points[self.first][self.owner]

    @cached_property
    def areas(self) -> np.ndarray:
        return group_sum(self.owner, (self.local.conj() * self.edges).imag / 2, len(self))

    def only(self, chosen: np.ndarray) -> tuple["Rings", np.ndarray]:
        """The polygons that a mask chooses, and where their points were."""
        rings, rows = chosen[self.ring_owner], np.flatnonzero(chosen[self.owner])
        owner = (np.cumsum(chosen) - 1)[self.ring_owner[rings]]
        return Rings(self.points[rows], self.sizes[rings], owner), rows

    def span(self, direction: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Of each polygon: how far back and on it reaches that way, from its first point."""
        along = (self.local * direction[self.owner].conj()).real
        return group_min(self.owner, along, len(self)), group_max(self.owner, along, len(self))

    def width(self, direction: np.ndarray) -> np.ndarray:
        low, high = self.span(direction)
        return high - low

    def long_axes(self) -> np.ndarray:
        """Along each polygon's walls, the way in which it is longer."""
        # In the fourth power, walls that are parallel or square to each other point the same way.
        votes = unit(self.edges) ** 4 * np.abs(self.edges) ** 2
        axis = unit(group_sum(self.owner, votes, len(self))) ** 0.25
        return np.where(self.width(1j * axis) > 1.001 * self.width(axis), 1j * axis, axis)

    def triangles(self) -> np.ndarray:
        """(T, 3): indices of points, anticlockwise."""
        points, ends = xy(self.points), np.cumsum(self.sizes)
        ring_ends = (ends - self.first[self.ring_owner]).astype(np.uint32)
        rings = np.flatnonzero(np.diff(self.ring_owner, prepend=-1, append=-1)).tolist()
        firsts = [*self.first.tolist(), len(points)]
        found = [
            mapbox_earcut.triangulate_float64(points[start:end], ring_ends[first:last])
            for start, end, first, last in zip(firsts, firsts[1:], rings, rings[1:], strict=False)
        ]
        offsets = np.repeat(self.first, [len(each) for each in found])
        corners = (np.concatenate([offsets[:0], *found]) + offsets).reshape(-1, 3)
        a, b, c = self.points[corners.T]
        return np.where((((b - a).conj() * (c - a)).imag < 0)[:, None], corners[:, ::-1], corners)

    def convex_pieces(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Convex polygons whole, and the others' triangles: points, their counts, and polygons."""
        dented = (self.edges.conj() * self.edges[self.following]).imag < 0
        dented = np.bincount(self.owner[dented], minlength=len(self)) > 0
        whole, sizes = np.flatnonzero(~dented), np.bincount(self.owner, minlength=len(self))
        others, rows = self.only(dented)
        triangles = rows[others.triangles()]
        return (
            np.append(ranges(self.first[whole], (self.first + sizes)[whole])[1], triangles),
            np.append(sizes[whole], np.full(len(triangles), 3)),
            np.append(whole, self.owner[triangles[:, 0]]),
        )
