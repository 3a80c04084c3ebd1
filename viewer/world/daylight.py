"""From the hour of the day to the sun, the sky's colours and the share of lamps that are on.

Colours are linear and already exposed, as an eye adapts: night is only a few stops under day.
"""

import math
from dataclasses import dataclass

import numpy as np

from viewer.camera import rotation_matrix
from viewer.scene.schema import Light

NOON_ELEVATION = 55.0

_ELEVATIONS = (-14, -5, 0, 4, 10, 25, 55)  # of the sun, in degrees, for each colour below
# fmt: off
_PALETTE = {
    "sun": [
        (0, 0, 0), (0, 0, 0), (0, 0, 0),
        (2, 0.85, 0.3), (2.7, 1.55, 0.68), (2.3, 1.9, 1.4), (2, 1.86, 1.62),
    ],
    "glow": [
        (0, 0, 0), (0.2, 0.06, 0.02), (1, 0.34, 0.08),
        (1.5, 0.7, 0.22), (1.4, 0.9, 0.45), (0.9, 0.8, 0.6), (0.7, 0.68, 0.6),
    ],
    "zenith": [
        (0.009, 0.016, 0.04), (0.02, 0.042, 0.12), (0.04, 0.09, 0.24),
        (0.06, 0.14, 0.35), (0.065, 0.16, 0.38), (0.08, 0.22, 0.6), (0.09, 0.25, 0.68),
    ],
    "horizon_near": [
        (0.045, 0.043, 0.062), (0.42, 0.19, 0.11), (1, 0.42, 0.16),
        (1.3, 0.7, 0.32), (1.3, 0.92, 0.56), (0.95, 0.92, 0.86), (0.8, 0.88, 0.98),
    ],
    "horizon_far": [
        (0.04, 0.04, 0.06), (0.075, 0.085, 0.17), (0.27, 0.24, 0.36),
        (0.56, 0.43, 0.44), (0.72, 0.6, 0.56), (0.6, 0.72, 0.88), (0.62, 0.76, 0.95),
    ],
    "cloud_lit": [
        (0.034, 0.032, 0.044), (0.17, 0.1, 0.14), (0.8, 0.34, 0.27),
        (1.2, 0.66, 0.42), (1.3, 0.98, 0.72), (1.3, 1.22, 1.1), (1.35, 1.33, 1.3),
    ],
    "cloud_shade": [
        (0.014, 0.016, 0.03), (0.04, 0.048, 0.1), (0.15, 0.14, 0.24),
        (0.28, 0.26, 0.36), (0.38, 0.39, 0.5), (0.5, 0.56, 0.68), (0.56, 0.62, 0.74),
    ],
}

_HOURS =   (0,   3,   5,   6.5, 8,   10,  15.5, 17,  18,  19,  21,  23,  24)
_LIT = (
           (.2,  .06, .09, .3,  .14, .05, .05,  .14, .36, .55, .56, .33, .2),   # homes
           (.1,  .07, .07, .22, .34, .3,  .3,   .36, .5,  .52, .3,  .14, .1),   # offices
           (.4,  .3,  .3,  .5,  .8,  .9,  .9,   .9,  .92, .92, .85, .55, .4),   # shops
)
# fmt: on


@dataclass(frozen=True)
class Daylight:
    to_sun: np.ndarray
    colors: dict[str, np.ndarray]  # as in _PALETTE
    night: float  # 0 by day, 1 once it is dark
    lit_shares: tuple[float, ...]  # homes, offices, shops


def sun_direction(light: Light) -> np.ndarray:
    if light.sun is not None:
        azimuth, elevation = map(math.radians, light.sun)
        level = math.cos(elevation)
        direction = (math.sin(azimuth) * level, math.cos(azimuth) * level, math.sin(elevation))
    else:
        angle, tilt = math.pi * (light.hour - 6) / 12, math.radians(NOON_ELEVATION)
        risen = math.sin(angle)
        direction = (math.cos(angle), -risen * math.cos(tilt), risen * math.sin(tilt))
    return rotation_matrix((0, 0, -light.north)) @ direction


def daylight(light: Light) -> Daylight:
    to_sun = sun_direction(light)
    elevation = math.degrees(math.asin(np.clip(to_sun[2], -1, 1)))
    colors = {
        name: np.array([np.interp(elevation, _ELEVATIONS, rgb) for rgb in np.transpose(keys)])
        for name, keys in _PALETTE.items()
    }
    lit = [
        np.interp(light.hour, _HOURS, curve) if light.lit is None else light.lit for curve in _LIT
    ]
    night = float(np.interp(elevation, (-7, 3), (1, 0)))
    return Daylight(to_sun, colors, night, tuple(map(float, lit)))
