"""A city's coordinates in metres."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from viewer.buildings.read.request import Origin, Request
from viewer.buildings.read.systems import System
from viewer.buildings.report import log
from viewer.errors import InputError

FARTHEST = 1e8  # metres; no map goes beyond
STRAY = 500e3  # metres; so far from its city, a point is a mistake, such as a missing place at 0, 0

Change = Callable[[np.ndarray], np.ndarray]


@dataclass(frozen=True)
class Frame:
    change: Change
    anchor: Origin | str | None  # as in Shell
    middle: np.ndarray
    reach: float

    def metres(self, points: np.ndarray) -> np.ndarray:
        """Points on no map, or astray, become NaN."""
        metres = self.change(_on_map(points))
        return np.where((np.hypot(*(metres - self.middle).T) > self.reach)[:, None], np.nan, metres)


def choose_frame(request: Request, system: System, points: np.ndarray) -> Frame:
    """`points` are the corners of the buildings. Logs whatever had to be assumed."""
    _report_assumptions(request, system)
    points = _on_map(points)
    change, anchor = _change(system, points, request.origin)
    metres = change(points)
    known = metres[np.isfinite(metres).all(axis=1)]
    if not len(known):
        if request.origin and np.isfinite(points).all(axis=1).any():
            raise InputError("lies on the far side of the Earth; write `origin` longitude first")
        return Frame(change, anchor, np.zeros(2), STRAY)
    middle = np.median(known, axis=0)
    if request.origin and system.is_on_earth and (far := np.hypot(*middle)) > STRAY:
        log.warning(
            "%s: lies %.0f km from `origin`, and is distorted; write its longitude first",
            *(request.path.name, far / 1000),
        )
    usual = np.quantile(np.hypot(*(known - middle).T), 0.75, method="lower")
    return Frame(change, anchor, middle, max(STRAY, 20 * usual))


def _report_assumptions(request: Request, system: System) -> None:
    name, is_scaled = request.path.name, "scale" in request.building.model_fields_set
    if system.doubt and system.in_degrees:
        log.warning("%s: %s; export it with the right one", name, system.doubt)
    elif system.doubt and not is_scaled:
        log.warning("%s: %s; correct that, or set `scale`", name, system.doubt)
    elif not (system.crs or system.in_degrees or is_scaled):
        log.info(
            "%s: names no coordinate system, and is read as metres; set `scale = 1` if that is "
            "right, or 0.3048 for feet",
            name,
        )
    if request.origin and not system.is_on_earth:
        log.warning(
            "%s: `origin` cannot place a file with no known coordinate system; name one in the "
            "file, or set `position`",
            name,
        )


def _change(
    system: System, points: np.ndarray, origin: Origin | None
) -> tuple[Change, Origin | str | None]:
    if origin and system.is_on_earth:
        return _about(origin, lambda points: _on_globe(system.degrees(points))), origin
    name = system.crs.name if system.crs else ""
    if system.in_degrees:
        in_degrees: Change = _on_globe
    elif "Mercator" in name and ("Pseudo" in name or "Web" in name):
        in_degrees = system.degrees  # its metres are true only at the equator
    else:
        grid = name.partition(" + ")[0] if system.is_on_earth else None
        return lambda points: points * system.unit, grid
    middle = _middle(in_degrees(points))
    return _about(middle, in_degrees), middle


def _middle(degrees: np.ndarray) -> Origin:
    known = degrees[np.isfinite(degrees).all(axis=1)]
    if not len(known):
        return 0, 0
    # Measured from one of the points, longitudes do not jump at the date line.
    anchor = known[len(known) // 2, 0]
    east = (known[:, 0] - anchor + 180) % 360 - 180
    if np.ptp(east) > 2 or np.ptp(known[:, 1]) > 2:  # a stray point must not warp the city
        return float(anchor + np.median(east)), float(np.median(known[:, 1]))
    north = known[:, 1]
    return float(anchor + (east.min() + east.max()) / 2), float(north.min() + north.max()) / 2


def _about(middle: Origin, in_degrees: Change) -> Change:
    from pyproj import Proj

    local = Proj(proj="tmerc", lon_0=middle[0], lat_0=middle[1], ellps="WGS84")
    return lambda points: _on_map(np.column_stack(local(*in_degrees(points).T)))


def _on_map(points: np.ndarray) -> np.ndarray:
    return np.where(np.abs(points) < FARTHEST, points, np.nan)


def _on_globe(points: np.ndarray) -> np.ndarray:
    return np.where((np.abs(points) <= (360, 90)).all(axis=1)[:, None], points, np.nan)
