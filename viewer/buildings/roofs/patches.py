"""Flat convex polygons in space, which planes can cut."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from viewer.arrays import ranges, starts

_ON_PLANE = 1e-6  # a corner this near a cut is left whole, so that there are no slivers


@dataclass(frozen=True)
class Patches:
    points: np.ndarray  # (N, 3), patch by patch and anticlockwise from outside
    sizes: np.ndarray  # this and the rest: of each patch
    edge: np.ndarray  # an edge of its footprint
    facet: np.ndarray  # with `edge`, tells its plane from others. GABLE goes on up that edge's wall

    GABLE = -1

    @classmethod
    def alike(cls, corners: np.ndarray, edge: np.ndarray, facet: int) -> "Patches":
        """From an array of (patches, corners, 3)."""
        sizes, facets = np.full(len(edge), corners.shape[1]), np.full(len(edge), facet)
        return cls(corners.reshape(-1, 3), sizes, edge, facets)

    @classmethod
    def join(cls, *parts: "Patches") -> "Patches":
        columns = zip(*((p.points, p.sizes, p.edge, p.facet) for p in parts), strict=True)
        return cls(*map(np.concatenate, columns))

    @cached_property
    def patch(self) -> np.ndarray:
        """Of each point."""
        return np.repeat(np.arange(len(self.sizes)), self.sizes)

    def only(self, chosen: np.ndarray) -> "Patches":
        points = self.points[chosen[self.patch]]
        return Patches(points, self.sizes[chosen], self.edge[chosen], self.facet[chosen])

    def clipped(self, side: np.ndarray) -> "Patches":
        """The parts where `side`, given at each point, is above 0 (Sutherland and Hodgman)."""
        side = np.where(np.abs(side) < _ON_PLANE, 0, side)
        following = np.arange(len(side)) + 1
        following[np.cumsum(self.sizes) - 1] = starts(self.sizes)
        shows = np.bincount(self.patch[side > 0], minlength=len(self.sizes)) > 0
        emits = np.column_stack([(side >= 0) & shows[self.patch], side * side[following] < 0])
        point, crossing = np.nonzero(emits)
        points, crossing = self.points[point], np.flatnonzero(crossing)
        one, other = point[crossing], following[point[crossing]]
        share = side[one] / (side[one] - side[other])
        points[crossing] += share[:, None] * (self.points[other] - self.points[one])
        sizes = np.bincount(self.patch[point], minlength=len(self.sizes))
        return Patches(points, sizes[shows], self.edge[shows], self.facet[shows])

    def triangles(self) -> tuple[np.ndarray, np.ndarray]:
        """Fans, and the patch of each triangle."""
        first = starts(self.sizes)
        patch, second = ranges(first + 1, first + self.sizes - 1)
        return self.points[np.column_stack([first[patch], second, second + 1])], patch
