"""Which side of a sheet of glass is outdoors, and whether there is a room on the other."""

from dataclasses import replace

import numpy as np

from viewer.arrays import coarse, label_rows
from viewer.buildings.glass.surface import UP, Patches, Surface

# In storeys.
CLEAR_OF_WALL = 0.008  # a ray starts beyond a wall that lies in the pane's own plane
INSIDE = 0.12  # behind the glass
OVER_HANDRAIL = 0.09

# Where rays that look for the sky start, as shares of the way to the pane's top, and their angles
# to the side and upward, in degrees. The first few settle most panes.
_FANS = (
    ((0, 3, 2),),
    ((0, -50, 8), (0, 47, 12), (0, -8, 40), (0, 12, 78)),
    ((0.8, 2, 3), (0.8, -25, 10), (0.8, 22, 5), (0, -86, 5), (0, 85, 4), (-0.6, 5, 88)),
)


def outdoor_side(surface: Surface, panes: Patches, storey: float) -> np.ndarray:
    """1 where only a pane's front sees the sky, -1 where only its back does, and otherwise 0."""
    side, unsettled = np.zeros(len(panes), int), np.arange(len(panes))
    seen = np.zeros((2, len(panes)))
    start = surface.point_on(panes)
    for fan in _FANS:
        own = panes[unsettled]
        lift, (turn, pitch) = np.array(fan)[:, 0], np.radians(fan).T[1:, :, None, None]
        slope = own.at(0.5, 1) - own.at(0.5, 0)
        room = np.where(
            lift[:, None] > 0, own.top - start[unsettled, 2], start[unsettled, 2] - own.bottom
        )
        origins = start[unsettled] + (lift[:, None] * room / own.height)[..., None] * slope
        for row, front in enumerate((own.front, -own.front)):
            level = front * np.cos(turn) + np.cross(UP, front) * np.sin(turn)
            directions = level * np.cos(pitch) + UP * np.sin(pitch)
            clear = surface.tracer.escapes(origins + front * CLEAR_OF_WALL * storey, directions)
            seen[row, unsettled] += clear.sum(axis=0)
        # A room may have an opening with no glass in it, and so see a little of the sky.
        side = (seen[0] > 2 * seen[1]).astype(int) - (seen[1] > 2 * seen[0])
        unsettled = np.flatnonzero(side == 0)
    return side


def turned_over(panes: Patches, which: np.ndarray) -> Patches:
    left, right = np.where(which, [panes.right, panes.left], [panes.left, panes.right])
    normal = np.where(which[:, None], -panes.normal, panes.normal)
    return replace(panes, normal=normal, left=left, right=right)


def closed_above(surface: Surface, panes: Patches, storey: float) -> np.ndarray:
    """A window has a lintel, a ceiling or more glass above it. One can see over a balustrade."""
    inside = panes.at(0.47, 1) - (panes.front * INSIDE + UP * 0.02) * storey
    way = panes.front * INSIDE + UP * (0.02 + OVER_HANDRAIL)
    length = np.linalg.norm(way, axis=1)
    return surface.tracer.cast(inside, way / length[:, None], 3 * length * storey)[1] >= 0


def under_glass(surface: Surface, panes: Patches, storey: float) -> np.ndarray:
    """Whether each is a side of a lantern or a greenhouse, whose roof is of its own material."""
    above = panes.at(0.47, 1) + (UP * 0.5 - panes.front * INSIDE) * storey
    _, roof = surface.tracer.cast(above, -UP, 0.55 * storey)
    glazed = (surface.material[roof] == panes.material) & (
        np.abs(surface.mesh.normals[roof, 2]) > 0.5
    )
    return glazed & (roof >= 0)


def behind_another(surface: Surface, panes: Patches, storey: float) -> np.ndarray:
    """The far face of a thin sheet seems to see the sky too, as rays start beyond the near one."""
    start = surface.point_on(panes) + panes.front * surface.mesh.tolerance
    _, met = surface.tracer.cast(start, panes.front, CLEAR_OF_WALL * storey)
    other = surface.patch[met]
    return (
        (met >= 0) & np.isin(other, panes.number) & (surface.patches.area[other] > 0.9 * panes.area)
    )


def once_each(surface: Surface, panes: Patches) -> Patches:
    """A sheet may be there twice, back to back, so that it shows from both sides."""
    measures = (*panes.centre.T, panes.width, panes.height)
    place = label_rows(*(coarse(each, surface.mesh.tolerance) for each in measures))
    return panes[np.sort(np.unique(place, return_index=True)[1])]


def guards_a_window(surface: Surface, panes: Patches, storey: float) -> np.ndarray:
    """A Juliet balcony is glass just before a taller pane, which can be seen over it.

    A curtain, a column or the end of a partition is as close behind a window, but is hidden above.
    """
    through = panes.at(0.47, 0.9) - panes.front * 2 * CLEAR_OF_WALL * storey
    over = panes.at(0.47, 1) + (UP * 0.15 + panes.front * INSIDE) * storey
    reach = np.array([[1.5], [3]]) * INSIDE * storey
    _, met = surface.tracer.cast(np.stack([through, over]), -panes.front, reach)
    behind = surface.patches[surface.patch[met[0]]]
    seen = (met >= 0).all(axis=0) & (surface.patch[met[1]] == behind.number)
    return seen & (behind.width < 1.2 * panes.width) & (panes.height < 0.5 * storey)
