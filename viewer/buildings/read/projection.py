"""A city's coordinates in metres."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np

from viewer.errors import InputError

if TYPE_CHECKING:
    from pyproj import CRS

# No ordinary wall is 0.02 degrees (2 km) long, and none is 0.02 m.
LONGEST_IN_DEGREES = 0.02
FARTHEST = 1e8  # metres; no map goes beyond
STRAY = 500e3  # metres; so far from its city, a point is a mistake, such as a missing place at 0, 0


Frame = Callable[[np.ndarray], np.ndarray]
"""From a file's points to metres. Points on no map become NaN."""


def choose_frame(points: np.ndarray, system: str | None) -> Frame:
    """Longitude and latitude become metres about the middle of these points.

    `points` are the corners of buildings, in order. `system` is the name that the file gives.
    """
    convert = _conversion(_on_map(points), system)
    metres = convert(_on_map(points))
    known = metres[np.isfinite(metres).all(axis=1)]
    middle = np.median(known, axis=0) if len(known) else np.zeros(2)
    usual = np.quantile(np.hypot(*(known - middle).T), 0.75, method="lower") if len(known) else 0

    def frame(points: np.ndarray) -> np.ndarray:
        metres = convert(_on_map(points))
        stray = np.hypot(*(metres - middle).T) > max(STRAY, 20 * usual)
        return np.where(stray[:, None], np.nan, metres)

    return frame


def _on_map(points: np.ndarray) -> np.ndarray:
    return np.where(np.abs(points) < FARTHEST, points, np.nan)


def _on_globe(points: np.ndarray) -> np.ndarray:
    return np.where((np.abs(points) <= (360, 90)).all(axis=1)[:, None], points, np.nan)


def north_first(points: np.ndarray, system: str | None) -> bool | None:
    """Whether points are (north, east), or None if they could as well be (east, north).

    Many systems name north first, and only some programs obey them. The order that puts the city
    in the part of the world which the system covers is the file's.
    """
    crs = _named(system)
    if crs is None or crs.area_of_use is None or crs.axis_info[0].direction != "north":
        return False
    from pyproj import Proj

    middle = np.median(points, axis=0)
    x, y = np.array([middle, middle[::-1]]).T
    longitude, latitude = Proj(crs)(x, y, inverse=True) if crs.is_projected else (x, y)
    west, south, east, north = crs.area_of_use.bounds
    past_west, before_east = longitude >= west, longitude <= east
    between = past_west & before_east if west < east else past_west | before_east  # the date line
    as_written, swapped = between & (latitude >= south) & (latitude <= north)
    return None if as_written and swapped else bool(swapped)


def _conversion(points: np.ndarray, system: str | None) -> Frame:
    steps = np.abs(np.diff(points, axis=0)).max(axis=1)
    steps = steps[steps > 0]
    in_degrees = len(steps) > 0 and np.quantile(steps, 0.4, method="lower") < LONGEST_IN_DEGREES
    on_globe = (np.abs(points) <= (360, 90)).all(axis=1)
    if in_degrees and on_globe.any():
        return _about_middle(points, _on_globe)
    if in_degrees and (np.abs(points) <= (90, 180)).all():
        raise InputError("has latitudes beyond 90 degrees; write longitude first, then latitude")
    crs = _named(system)
    if crs is None or not crs.is_projected:
        return lambda points: points
    if "Pseudo" in crs.name and "Mercator" in crs.name:  # its metres are true only at the equator
        from pyproj import Proj

        return _about_middle(points, lambda xy: np.column_stack(Proj(crs)(*xy.T, inverse=True)))
    return lambda points: points * crs.axis_info[0].unit_conversion_factor


def height_unit(system: str | None) -> float:
    """Metres in a unit of Z."""
    crs = _named(system)
    if crs is None or (len(crs.axis_info) < 3 and not crs.is_projected):
        return 1.0
    return crs.axis_info[-1].unit_conversion_factor


def _named(system: str | None) -> "CRS | None":
    """Only an EPSG code is looked up: a full definition could name files."""
    if not system:
        return None
    from pyproj import CRS
    from pyproj.exceptions import CRSError

    code = system.strip().replace("/", ":").rpartition(":")[2]
    try:
        return CRS.from_epsg(3857 if code == "900913" else code) if code.isdecimal() else None
    except CRSError:
        return None


def _about_middle(points: np.ndarray, in_degrees: Frame) -> Frame:
    from pyproj import Proj

    degrees = in_degrees(points)
    known = degrees[np.isfinite(degrees).all(axis=1)]
    if not len(known):
        return lambda points: np.full_like(points, np.nan)
    # Measured from one of the points, longitudes do not jump at the date line.
    anchor = known[len(known) // 2, 0]
    east = (known[:, 0] - anchor + 180) % 360 - 180
    longitude = anchor + (east.min() + east.max()) / 2
    latitude = (known[:, 1].min() + known[:, 1].max()) / 2
    if np.ptp(east) > 2 or np.ptp(known[:, 1]) > 2:  # a stray point must not warp the city
        longitude, latitude = anchor + np.median(east), np.median(known[:, 1])
    local = Proj(proj="tmerc", lon_0=longitude, lat_0=latitude, ellps="WGS84")
    return lambda points: _on_map(np.column_stack(local(*in_degrees(points).T)))
