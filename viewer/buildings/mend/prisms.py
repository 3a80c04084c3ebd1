"""Footprints raised into buildings with flat roofs."""

from itertools import pairwise

import mapbox_earcut
import numpy as np
import shapely

from viewer.buildings.arrays import starts
from viewer.buildings.footprints import Footprints
from viewer.buildings.plane import plan, unit, xy
from viewer.buildings.shell import BUILDING, Kind
from viewer.buildings.structure import Panels, Structure, make_faces


def extrude(footprints: Footprints, scale: tuple[float, float, float]) -> Structure:
    polygons = shapely.transform(footprints.polygon, lambda points: points * scale[:2])
    rings, ring_owner = shapely.get_rings(shapely.orient_polygons(polygons), return_index=True)
    points, ring = shapely.get_coordinates(rings, return_index=True)
    # This drops each ring's closing point, and any that is repeated.
    kept = np.append((ring[1:] == ring[:-1]) & (points[1:] != points[:-1]).any(axis=1), False)
    points, ring = points[kept], ring[kept]
    owner, sizes = ring_owner[ring], np.bincount(ring, minlength=len(rings))
    following = np.arange(len(points)) + 1
    following[np.cumsum(sizes) - 1] = starts(sizes)
    bottom, top = np.sort(np.stack([footprints.bottom, footprints.top]) * scale[2], axis=0)

    count, index = len(footprints), np.arange(len(points))
    buildings = np.zeros(count, BUILDING)
    buildings["base"], buildings["height"] = bottom, top - bottom
    buildings["family"], buildings["use"] = footprints.family, footprints.use
    buildings["feature"], buildings["outline"] = footprints.feature, footprints.outline
    buildings["raised"] = bottom > min(0, bottom.min())
    low, high = np.column_stack([points, bottom[owner]]), np.column_stack([points, top[owner]])
    left, right = plan(points), plan(points[following])
    outward = np.column_stack([xy(unit(left - right) * 1j), np.zeros(len(points))])
    first, raised = np.searchsorted(owner, np.arange(count)), np.flatnonzero(buildings["raised"])
    faces = np.concatenate(
        [
            make_faces(Kind.WALL, owner, low, outward),
            make_faces(Kind.ROOF, np.arange(count), high[first], np.array([0, 0, 1])),
            make_faces(Kind.MASONRY, raised, low[first[raised]], np.array([0, 0, -1])),
        ]
    )
    roof = _triangulate(points, sizes, ring_owner)
    underside = roof[buildings["raised"][owner[roof[:, 0]]], ::-1]
    triangles = np.concatenate(
        [
            np.stack([low, low[following], high[following]], axis=1),
            np.stack([low, high[following], high], axis=1),
            high[roof],
            low[underside],
        ]
    )
    roof_face = len(points) + owner[roof[:, 0]]
    underside_face = len(points) + count + np.searchsorted(raised, owner[underside[:, 0]])
    face = np.concatenate([index, index, roof_face, underside_face]).astype(np.int32)
    panels = Panels(
        face=index,
        building=owner,
        left=left,
        right=right,
        bottom=bottom[owner],
        top=top[owner],
        eaves=top[owner],
        lean=np.zeros(len(points)),
        following=following,
        rectangular=np.ones(len(points), bool),
        rank=index,
    )
    indoors = np.zeros(len(faces), bool)
    return Structure(triangles, face, faces, buildings, faces["building"], bottom, panels, indoors)


def _triangulate(points: np.ndarray, sizes: np.ndarray, ring_owner: np.ndarray) -> np.ndarray:
    """Corner indices of the roofs' triangles, anticlockwise from above."""
    ends = np.cumsum(sizes)
    bounds = np.flatnonzero(np.diff(ring_owner, prepend=-1, append=-1)).tolist()
    found = []
    for first, last in pairwise(bounds):
        start = ends[first] - sizes[first]
        outline, ring_ends = points[start : ends[last - 1]], ends[first:last] - start
        found.append(
            mapbox_earcut.triangulate_float64(outline, ring_ends.astype(np.uint32)) + start
        )
    corners = np.concatenate(found).astype(np.int64).reshape(-1, 3)
    a, b, c = plan(points)[corners.T]
    return np.where((((b - a).conj() * (c - a)).imag < 0)[:, None], corners[:, ::-1], corners)
