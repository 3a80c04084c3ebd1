"""From the hour of the day to the sun, the sky's colours and the share of lamps that are on.

Colours are linear and already exposed, as an eye adapts: night is a few stops under day, not twenty.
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
    "sun": [(0, 0, 0), (0, 0, 0), (0, 0, 0), (2.0, .85, .3), (2.7, 1.65, .82), (2.3, 1.9, 1.4), (2.0, 1.86, 1.62)],
    "glow": [(0, 0, 0), (.2, .06, .02), (1.0, .34, .08), (1.5, .7, .22), (1.4, .9, .45), (.9, .8, .6), (.7, .68, .6)],
    "zenith": [(.006, .011, .03), (.016, .035, .11), (.04, .09, .24), (.06, .14, .35), (.07, .18, .46), (.08, .22, .6), (.09, .25, .68)],
    "horizon_near": [(.045, .043, .062), (.42, .19, .11), (1.0, .42, .16), (1.3, .7, .32), (1.3, .92, .56), (.95, .92, .86), (.8, .88, .98)],
    "horizon_far": [(.04, .04, .06), (.075, .085, .17), (.27, .24, .36), (.48, .42, .48), (.6, .58, .62), (.6, .72, .88), (.62, .76, .95)],
    "cloud_lit": [(.034, .032, .044), (.17, .1, .14), (.8, .34, .27), (1.2, .66, .42), (1.3, .98, .72), (1.3, 1.22, 1.1), (1.35, 1.33, 1.3)],
    "cloud_shade": [(.014, .016, .03), (.04, .048, .1), (.15, .14, .24), (.28, .26, .36), (.38, .39, .5), (.5, .56, .68), (.56, .62, .74)],
}  # noqa: E501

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
