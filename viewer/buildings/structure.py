"""Buildings before rooms are fitted: what footprints and meshes both become."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from viewer.arrays import Rows
from viewer.buildings.plane import plan, unit, xy
from viewer.buildings.shell import FACE


@dataclass(frozen=True)
class Panels(Rows):
    """Flat, upright faces, in the order of their buildings. Plan points are complex."""

    face: np.ndarray
    building: np.ndarray
    left: np.ndarray  # the ends in plan as seen from outside, at the height `bottom`
    right: np.ndarray
    bottom: np.ndarray
    top: np.ndarray
    eaves: np.ndarray  # the lowest point of the top edge
    lean: np.ndarray  # metres inward per metre up
    following: np.ndarray  # the panel that joins its right end, or -1
    rectangular: np.ndarray  # upright, and fills the rectangle between its ends, bottom and top
    rank: np.ndarray  # of its left end among the file's vertices

    @cached_property
    def length(self) -> np.ndarray:
        return np.abs(self.right - self.left)

    @cached_property
    def direction(self) -> np.ndarray:
        return unit(self.right - self.left)


@dataclass(frozen=True)
class Outline(Rows):
    """The edges of panels, anticlockwise and in the order of their panels.

    A point is (distance from the panel's left end) + i (height).
    """

    panel: np.ndarray
    start: np.ndarray
    end: np.ndarray
    across: np.ndarray  # the panel on the edge's other side, or -1
    points: np.ndarray  # (N, 2, 3): its ends in space, which may be a little off the plane


NO_OUTLINE = Outline(
    np.zeros(0, int),
    np.zeros(0, complex),
    np.zeros(0, complex),
    np.zeros(0, int),
    np.zeros((0, 2, 3)),
)


@dataclass(frozen=True)
class Structure:
    """A shell with no cells yet. Each building's `base` and `height` are its full extent."""

    triangles: np.ndarray
    face: np.ndarray
    faces: np.ndarray
    buildings: np.ndarray
    solid: np.ndarray  # of each face: the closed body that it is part of
    solid_base: np.ndarray  # of each solid: its lowest Z
    panels: Panels
    indoors: np.ndarray  # of each face: it is the inner side of a wall, and no limit to a room
    outline: Outline = NO_OUTLINE  # needed only for walls that are not rectangles
    levels: np.ndarray | None = None  # of each building: its stated storey and ceiling, or zeros


def make_faces(
    kind: np.ndarray | int, building: np.ndarray, origin: np.ndarray, normal: np.ndarray
) -> np.ndarray:
    """Faces with no rooms."""
    faces = np.zeros(len(building), FACE)
    faces["kind"], faces["building"] = kind, building
    faces["origin"], faces["normal"] = origin, normal
    faces["right"] = xy(unit(1j * plan(faces["normal"])))
    faces["room_width"] = faces["storey_height"] = 1
    return faces
