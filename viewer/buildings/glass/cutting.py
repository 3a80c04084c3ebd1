"""Holes for glass that lies in the plane of its wall, so that no renderer has to choose."""

from dataclasses import dataclass

import numpy as np
import shapely

from viewer.arrays import area_vectors, ceil, floor, normalised, ranges, starts
from viewer.buildings.glass.rays import Tracer

# In storeys.
SAME_PLANE = 0.0007
CLOSE = 0.007  # a depth buffer confuses planes this near from afar
OVERLAP = 0.0002  # the wall keeps this much under the pane, so that no crack shows between them

HOLES_TO_A_TILE = 256


@dataclass(frozen=True)
class Remains:
    """What is left of some triangles."""

    cut: np.ndarray  # which of them are replaced
    source: np.ndarray  # of each new triangle: the one that it is a piece of
    weights: np.ndarray  # (N, 3, 3): its corners, as shares of that one's

    def of(self, corners: np.ndarray) -> np.ndarray:
        """The pieces' values, from (T, 3, ...) values at the old corners."""
        pieces = np.einsum("npc,nc...->np...", self.weights, corners[self.source])
        return pieces.astype(corners.dtype)


def cut_out(
    panes: np.ndarray, pane_area: np.ndarray, others: np.ndarray, area: np.ndarray, storey: float
) -> Remains:
    """Take the triangles of panes out of others. Areas are those of each triangle's patch.

    What is smaller than a pane and just before it, such as lettering or a glazing bar, stays.
    """
    none = Remains(np.zeros(0, int), np.zeros(0, int), np.zeros((0, 3, 3)))
    if not len(panes) or not len(others):
        return none
    pane, other = Tracer(others).near(panes, CLOSE * storey)
    normal, own = (normalised(area_vectors(each)) for each in (panes, others))
    parallel = np.abs((normal[pane] * own[other]).sum(axis=1)) > 0.999
    pane, other = pane[parallel], other[parallel]
    gap = np.abs(np.einsum("ncx,nx->nc", panes[pane] - others[other, :1], own[other])).max(axis=1)
    close = gap < np.where(area[other] > 0.9 * pane_area[pane], CLOSE, SAME_PLANE) * storey
    pane, other = pane[close], other[close]

    along = normalised(others[:, 1] - others[:, 0])
    axes = np.stack([along, np.cross(own, along)], axis=2)
    holes, walls = (
        shapely.polygons((each - others[other, :1]) @ axes[other])
        for each in (panes[pane], others[other])
    )
    covers = shapely.area(shapely.intersection(holes, walls)) > (10 * OVERLAP * storey) ** 2
    if not covers.any():
        return none
    order = np.flatnonzero(covers)[np.argsort(other[covers], kind="stable")]
    cut, first, owner = np.unique(other[order], return_index=True, return_inverse=True)
    tiles, wall, hole, tile = _tiled(walls[order[first]], holes[order], owner, 3 * OVERLAP * storey)
    rest = _difference(tiles, holes[order[hole]], tile, OVERLAP * storey)
    pieces, tile = shapely.get_parts(
        shapely.constrained_delaunay_triangles(rest), return_index=True
    )
    corners = shapely.get_coordinates(shapely.orient_polygons(pieces)).reshape(-1, 4, 2)[:, :3]
    source = cut[wall[tile]]
    shares = corners @ np.linalg.inv((others[source, 1:] - others[source, :1]) @ axes[source])
    return Remains(cut, source, np.dstack([1 - shares.sum(axis=2), shares]))


def _tiled(
    walls: np.ndarray, holes: np.ndarray, owner: np.ndarray, margin: float
) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """Walls divided by a grid, as a polygon costs the square of its holes to cut and triangulate.

    Gives the tiles and the wall of each, then pairs of a hole and a tile within `margin` of it.
    """
    side = ceil(np.sqrt(np.bincount(owner) / HOLES_TO_A_TILE))
    low, high = np.hsplit(shapely.bounds(walls), 2)
    size = (high - low) / side[:, None]
    wall, index = ranges(0, side**2)
    cell = np.column_stack(np.divmod(index, side[wall]))
    boxes = shapely.box(*np.hstack([low[wall] + (cell + end) * size[wall] for end in (0, 1)]).T)
    tiles, divided = walls[wall], side[wall] > 1
    tiles[divided] = shapely.intersection(tiles[divided], boxes[divided])

    first, last = (
        floor((end - low[owner]) / size[owner]).clip(0, side[owner, None] - 1)
        for end in np.hsplit(shapely.bounds(holes) + margin * np.array([-1, -1, 1, 1]), 2)
    )
    hole, column = ranges(first[:, 0], last[:, 0] + 1)
    pair, row = ranges(first[hole, 1], last[hole, 1] + 1)
    hole = hole[pair]
    tile = starts(side**2)[owner[hole]] + column[pair] * side[owner[hole]] + row
    order = np.argsort(tile, kind="stable")
    return tiles, wall, hole[order], tile[order]


def _difference(walls: np.ndarray, holes: np.ndarray, owner: np.ndarray, rim: float) -> np.ndarray:
    gathered = np.full(len(walls), shapely.GeometryCollection())
    shapely.geometrycollections(holes, indices=owner, out=gathered)
    joined = shapely.union_all(gathered[:, None], axis=1)
    # Grown first, to close the hairlines between the triangles of one pane.
    joined = shapely.buffer(joined, rim, join_style="mitre")
    # The wall grows back, as GEOS can lose a pane that touches another's corner if they shrink.
    rest = shapely.buffer(shapely.difference(walls, joined), 2 * rim, join_style="mitre")
    return shapely.intersection(walls, rest)
