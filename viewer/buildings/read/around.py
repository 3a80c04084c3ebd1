"""The shapes that are not buildings, moved into metres and sorted into a shell's surroundings."""

import numpy as np
import shapely

from viewer.buildings.read.projection import Frame
from viewer.buildings.read.request import Request
from viewer.buildings.read.sea import find_sea
from viewer.buildings.report import log
from viewer.buildings.surroundings import Mapped, Surroundings

SEA = {"natural": "water", "water": "sea"}


def moved(geometry: np.ndarray, frame: Frame) -> np.ndarray:
    """In metres and in plan, or None for what lies on no map."""
    points, owner = shapely.get_coordinates(geometry, return_index=True)
    points = frame.metres(points)
    finite = np.isfinite(points).all(axis=1)
    result = shapely.set_coordinates(geometry.copy(), np.where(finite[:, None], points, 0))
    result[owner[~finite]] = None
    return result


def surroundings(
    request: Request,
    geometry: np.ndarray,
    tags: list[dict[str, str]],
    buildings: np.ndarray,
    region: shapely.Polygon | None,
) -> Surroundings:
    """All in metres. `buildings` are the middles of those, and `region` is what to crop to."""
    dimension, geometry = shapely.get_dimensions(geometry), mended(geometry)
    coast = np.array([each.get("natural") == "coastline" for each in tags], bool) & (dimension == 1)
    if coast.any():
        sea = find_sea(shapely.get_parts(geometry[coast]), buildings, region)
        if sea is None:
            log.info("%s: its coastline has gaps, so there is no sea", request.path.name)
        geometry, dimension = np.append(geometry, [sea]), np.append(dimension, 2)
        tags = [*tags, SEA]
    if region is not None:
        shapely.prepare(region)
        cut = ~shapely.covers(region, geometry)
        geometry[cut] = shapely.intersection(geometry[cut], region)
    geometry = shapely.transform(geometry, lambda points: points * request.building.scale[:2])
    pieces, source = shapely.get_parts(geometry, return_index=True)
    kept = ~shapely.is_empty(pieces) & (shapely.get_dimensions(pieces) == dimension[source])
    points, lines, areas = (
        Mapped(pieces[rows], [tags[index] for index in source[rows].tolist()])
        for rows in (kept & (dimension[source] == each) for each in range(3))
    )
    return Surroundings(lines, areas, points)


def mended(geometry: np.ndarray) -> np.ndarray:
    geometry, invalid = geometry.copy(), ~shapely.is_valid(geometry)
    geometry[invalid] = shapely.make_valid(
        geometry[invalid], method="structure", keep_collapsed=False
    )
    return geometry
