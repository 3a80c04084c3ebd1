"""The sea, which OpenStreetMap draws only as coastlines with the water on their right."""

import numpy as np
import shapely

MARGIN = 300.0  # metres of sea beyond the last thing that is mapped
RIM = 0.6  # of the way from the middle to the edge: an end further out is where the extract stops
AFLOAT = 0.1  # the share of buildings that may stand in the sea, on piers and unmapped rocks
_BESIDE = 0.01  # metres


def find_sea(
    coasts: np.ndarray, buildings: np.ndarray, region: shapely.Polygon | None
) -> shapely.Geometry | None:
    """What the coasts part from the land, in the region or around the map. None if that is unsure.

    `buildings` are points on land.
    """
    coasts = shapely.get_parts(shapely.line_merge(shapely.multilinestrings(coasts), directed=True))
    if region is None:
        points = np.concatenate([shapely.get_coordinates(coasts), buildings])
        region = shapely.box(*points.min(axis=0) - MARGIN, *points.max(axis=0) + MARGIN)
        core = region.buffer(-MARGIN + 1, join_style="mitre")
    else:
        core = region
    coasts = np.array([_continued(coast, core, region) for coast in coasts], object)
    faces = shapely.get_parts(
        shapely.polygonize([shapely.union_all([*coasts, region.exterior], grid_size=1e-4)])
    )
    faces = faces[shapely.contains(region, shapely.point_on_surface(faces))]
    coasts = shapely.get_parts(shapely.clip_by_rect(coasts, *region.bounds))
    wet, dry = (_lengths_beside(coasts, faces, side) for side in (-1j, 1j))
    # A gap in a coast lets one face lie on both of its sides.
    if (np.minimum(wet, dry) > 0.02 * np.maximum(wet, dry)).any():
        return None
    sea = shapely.union_all(faces[wet > dry])
    return sea if shapely.contains_xy(sea, *buildings.T).mean() <= AFLOAT else None


def _continued(
    coast: shapely.LineString, core: shapely.Polygon, region: shapely.Polygon
) -> shapely.LineString:
    """With each end that is near the rim of the map drawn on, straight out through that side."""
    if coast.is_closed:
        return coast
    low, high = np.reshape(core.bounds, (2, 2))
    points, middle = shapely.get_coordinates(coast), (low + high) / 2
    share = (points[[0, -1]] - middle) / (high - middle)
    at_rim = (np.abs(share) > RIM).any(axis=1)
    outward = np.sign(share) * np.eye(2)[np.abs(share).argmax(axis=1)]
    far = points[[0, -1]] + outward * region.length
    return shapely.LineString(np.concatenate([far[:1][at_rim[:1]], points, far[1:][at_rim[1:]]]))


def _lengths_beside(coasts: np.ndarray, faces: np.ndarray, side: complex) -> np.ndarray:
    """For each face, how much coast has it on this side: 1j is the left."""
    points, line = shapely.get_coordinates(coasts, return_index=True)
    points = points @ (1, 1j)
    step = np.diff(points)
    real = (line[1:] == line[:-1]) & (step != 0)
    start, step = points[:-1][real], step[real]
    beside = start + step / 2 + side * _BESIDE * step / np.abs(step)
    face, segment = shapely.STRtree(shapely.points(beside.real, beside.imag)).query(
        faces, predicate="contains"
    )
    return np.bincount(face, np.abs(step)[segment], len(faces))
