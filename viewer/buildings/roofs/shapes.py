"""The shapes of roofs, and the section of each from its eaves to its top."""

from enum import IntEnum

import numpy as np
import shapely


class Shape(IntEnum):
    FLAT = 0
    SKILLION = 1
    GABLED = 2
    HALF_HIPPED = 3
    SALTBOX = 4
    GAMBREL = 5
    ROUND = 6
    HIPPED = 7
    MANSARD = 8
    DECKED = 9  # hipped, and nearly level beyond a few metres, as over a deep block
    PYRAMIDAL = 10
    DOME = 11
    ONION = 12


WITH_GABLES = tuple(shape for shape in Shape if Shape.SKILLION <= shape <= Shape.ROUND)
WITH_APEX = (Shape.PYRAMIDAL, Shape.DOME, Shape.ONION)

_USUAL_PITCH = {  # degrees, from the eaves straight to the top
    **dict.fromkeys(Shape, 33),
    **{Shape.SKILLION: 12, Shape.DECKED: 24, Shape.GAMBREL: 42, Shape.MANSARD: 38},
    **{Shape.ROUND: 35, Shape.DOME: 45, Shape.ONION: 66},
}
_DECK_RUN = 7.0  # metres
_HIGHEST_USUAL_RISE = 9.0  # metres, of a roof with a ridge
_MANSARD_SLOPE = 2.75  # of its lower part: 70 degrees

_QUARTER = np.linspace(0, np.pi / 2, 7)
_ARC = np.column_stack([1 - np.cos(_QUARTER), np.sin(_QUARTER)]).round(12)
_SECTIONS = {
    Shape.GAMBREL: [(0, 0), (0.32, 0.64), (1, 1)],
    Shape.MANSARD: [(0, 0), (0.4, 0.75), (1, 1)],
    Shape.DECKED: [(0, 0), (0.9, 0.9), (1, 1)],
    Shape.ROUND: _ARC,
    Shape.DOME: _ARC,
    Shape.ONION: [
        *((0, 0), (-0.17, 0.09), (-0.24, 0.2), (-0.19, 0.31), (-0.02, 0.42)),
        *((0.3, 0.53), (0.62, 0.64), (0.85, 0.78), (1, 1)),
    ],
}


def sections(shape: Shape, run: np.ndarray, rise: np.ndarray) -> np.ndarray:
    """(N, knots, 2): shares of the way inward and upward, for roofs of these sizes in metres."""
    knots = np.tile(np.array(_SECTIONS.get(shape, [(0, 0), (1, 1)]), float), (len(run), 1, 1))
    if shape in (Shape.MANSARD, Shape.DECKED):
        lower = _DECK_RUN if shape == Shape.DECKED else knots[:, 1, 1] * rise / _MANSARD_SLOPE
        knots[:, 1, 0] = np.minimum(knots[:, 1, 0], lower / run)
    return knots


def half_width(polygon: np.ndarray) -> np.ndarray:
    """That of the rectangle with the same area and perimeter or, if it is rounder, its radius."""
    area, quarter = shapely.area(polygon), shapely.length(polygon) / 4
    longer = quarter + np.sqrt(np.maximum(quarter**2 - area, 0))
    return area / longer / 2


def usual_rise(shape: np.ndarray, run: np.ndarray) -> np.ndarray:
    pitch = np.radians([_USUAL_PITCH[each] for each in Shape])[shape]
    rise = np.tan(pitch) * np.where(shape == Shape.DECKED, np.minimum(run, _DECK_RUN), run)
    return np.where(shape < Shape.DOME, np.minimum(rise, _HIGHEST_USUAL_RISE), rise)
