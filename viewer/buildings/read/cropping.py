"""Keeping the part of a map that lies in a box."""

import numpy as np
import shapely

from viewer.buildings.read.layer import NOWHERE
from viewer.buildings.read.projection import Frame
from viewer.buildings.read.request import Box
from viewer.buildings.read.systems import System
from viewer.errors import InputError

_STEPS = 16  # along each side of a box, which is curved in another coordinate system


def crop_region(crop: Box, system: System) -> shapely.Polygon:
    """In the file's coordinates. A box that can be in degrees is, if the file lies on the Earth."""
    box = shapely.box(*crop)
    if system.in_degrees or not system.is_on_earth or (np.abs(crop) > (360, 90, 360, 90)).any():
        return box
    corners = shapely.get_coordinates(shapely.segmentize(box, box.length / (4 * _STEPS)))
    corners = system.degrees(corners, inverse=True)
    if not np.isfinite(corners).all():
        raise InputError("`crop` lies outside its coordinate system; write longitude first")
    return shapely.Polygon(corners).convex_hull


def in_metres(region: shapely.Polygon, frame: Frame) -> shapely.Polygon | None:
    """None for a region so large that it leaves the map, and so crops nothing."""
    corners = shapely.get_coordinates(shapely.segmentize(region, region.length / (4 * _STEPS)))
    corners = frame.metres(corners)
    return shapely.Polygon(corners).convex_hull if np.isfinite(corners).all() else None


def holds(region: shapely.Polygon, bounds: np.ndarray) -> np.ndarray:
    """For each building, whether its middle is inside: so two crops that meet share none."""
    return shapely.contains_xy(region, *(bounds[:, :2] / 2 + bounds[:, 2:] / 2).T)


def joined(bounds: np.ndarray, group: np.ndarray, count: int) -> np.ndarray:
    """The bounds of each group, or NaN for one with no members."""
    whole = np.full((count, 4), np.nan)
    np.fmin.at(whole[:, :2], group, bounds[:, :2])
    np.fmax.at(whole[:, 2:], group, bounds[:, 2:])
    return whole.clip(-NOWHERE, NOWHERE)


def meets(bounds: np.ndarray, box: Box) -> np.ndarray:
    return np.asarray(((bounds[:, :2] <= box[2:]) & (bounds[:, 2:] >= box[:2])).all(axis=1))


def nothing_inside(bounds: np.ndarray) -> str:
    """The message, from the bounds of what there is."""
    known = bounds[(np.abs(bounds) < 1e30).all(axis=1)]
    corners = [*known[:, :2].min(axis=0), *known[:, 2:].max(axis=0)] if len(known) else []
    covers = ", ".join(f"{each:.7g}" for each in corners)
    hint = f", and the file covers [{covers}]" if covers else ""
    return f"no buildings inside `crop`; it is [west, south, east, north]{hint}"
