"""The uniforms that the shaders of version 1 had in place of a light map."""

from typing import Any

import numpy as np

from viewer.arrays import mix
from viewer.scene.schema import Light
from viewer.world import sky
from viewer.world.daylight import daylight
from viewer.world.fitted import Fitted
from viewer.world.hashing import chances, hash32
from viewer.world.lighting import sky_light
from viewer.world.records import SKY

_STREET_GLOW = np.array([0.085, 0.056, 0.03])
_SKYLINE_BLUR = 0.03  # radians


def old_light(light: Light, fitted: Fitted) -> dict[str, Any]:
    night, now = daylight(light).night, fitted.uniforms
    seen = sky_light(light, fitted.sky_picture, skyglow=False)
    sun_on_street = seen.sun * (0.08 + 0.6 * max(seen.record["to_sun"][2], 0))
    ground = now["ground_color"] * (seen.overhead + sun_on_street) + night * 0.4 * _STREET_GLOW
    mean, gradient = sky.ambient(_surroundings(seen.record, ground, seen.along))
    return {
        **{f"sky.{name}": seen.record[name] for name in SKY.names or ()},
        "sky_gain": seen.gain,
        "ambient.mean": mean,
        "ambient.gradient": gradient,
        "street_glow": _STREET_GLOW * night,
        "ground_light": ground,
        "room_daylight": 2.3 * (0.45 * mean + 0.55 * mean.mean()) + 0.1 * seen.sun,
        "lamp_power": 0.62 + 0.38 * night,
    }


def _surroundings(record: np.ndarray, ground_light: np.ndarray, above: np.ndarray) -> np.ndarray:
    """The sky's colours `above`, with a far skyline and the ground below them."""
    x, y, z = sky.directions().T[..., None]
    dice = chances(hash32(np.floor(np.arctan2(y, x) * 9 + 32))).transpose(2, 0, 1)
    town = mix(ground_light * (0.4 + 0.8 * dice[2]), sky.horizon(record), 0.12 + 0.2 * dice[3])
    town = mix(town, 0.7 * ground_light, sky.smoothstep(-z / 0.25))
    clear = sky.smoothstep((z - 0.015 - 0.13 * dice[0] * dice[1]) / (2 * _SKYLINE_BLUR) + 0.5)
    return mix(town, above, clear)
