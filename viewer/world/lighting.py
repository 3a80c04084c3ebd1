"""From a scene's `[light]` to the uniforms that light it."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from viewer.arrays import mix
from viewer.images import linear_from_srgb
from viewer.scene.schema import Ground, Light
from viewer.world import sky
from viewer.world.daylight import daylight
from viewer.world.records import LIGHTING, SKY, uniforms_of

# Indoors, against the light outside. docs/light.md has the luminances that these come from.
_ELEVATIONS = (-6, 0, 4, 10, 25)  # of the sun, in degrees
_LAMP_POWER = (1.5, 1.05, 0.6, 0.3, 0.14)
_DAYLIGHT_INDOORS = 0.85
_STREET_LAMP = np.array([0.48, 0.36, 0.23])
_SKYGLOW = {  # what a town's lamps add to the night sky
    "zenith": (0.008, 0.007, 0.006),
    "horizon_near": (0.021, 0.014, 0.006),
    "horizon_far": (0.02, 0.014, 0.008),
    "cloud_lit": (0.022, 0.016, 0.01),
    "cloud_shade": (0.012, 0.009, 0.006),
}
_OVERCAST_UNDER = 0.25  # of `sun_strength`
_GREY = np.array([0.96, 1, 1.06])
_OVERCAST = {
    "zenith": 1.1,
    "horizon_near": 1.0,
    "horizon_far": 0.95,
    "cloud_lit": 1.1,
    "cloud_shade": 0.8,
    "glow": 0,
}


@dataclass(frozen=True)
class SkyLight:
    record: np.ndarray  # of SKY
    sun: np.ndarray
    overhead: np.ndarray  # roughly
    along: np.ndarray  # its colour along each of sky.directions
    gain: float  # on the picture


def sky_light(light: Light, picture: sky.SkyPicture | None, *, skyglow: bool = True) -> SkyLight:
    day, record = daylight(light), np.zeros((), SKY)
    dark = skyglow * np.interp(np.degrees(np.arcsin(day.to_sun[2])), (-14, -5), (1, 0))
    colors = {
        name: color + dark * np.array(_SKYGLOW.get(name, 0)) for name, color in day.colors.items()
    }
    sun = colors.pop("sun") * np.interp(light.clouds, (0.65, 1), (1, 0.25)) * light.sun_strength
    overhead = 0.6 * colors["zenith"] + 0.25 * colors["horizon_far"] + 0.15 * colors["cloud_lit"]
    gain, overcast = 1.0, max(1 - light.sun_strength / _OVERCAST_UNDER, 0)
    for name, tone in _OVERCAST.items():
        colors[name] = mix(colors[name], overhead.mean() * tone * _GREY, np.array(overcast))
    if picture:  # it follows the hour as the painted sky would
        noon = daylight(Light(hour=12)).colors["zenith"].mean()
        gain = picture.gain * 0.62 * overhead.mean() / noon
        overhead = picture.overhead * gain
        colors["horizon_near"] = colors["horizon_far"] = picture.horizon * gain
    cover = light.clouds + overcast * max(0.8 - light.clouds, 0)
    for name, value in {**colors, "to_sun": day.to_sun, "cover": cover}.items():
        record[name] = value
    along = gain * sky.in_picture(picture, light.north / 360) if picture else sky.painted(record)
    return SkyLight(record, sun, overhead, np.minimum(along, sky.BRIGHTEST), float(gain))


def light_uniforms(light: Light, ground: Ground, picture: sky.SkyPicture | None) -> dict[str, Any]:
    """All of records.LIGHTING but what is known of the site, and the sky's and film's uniforms."""
    day, seen = daylight(light), sky_light(light, picture)
    elevation = np.degrees(np.arcsin(day.to_sun[2]))
    ground_color = linear_from_srgb(np.array(ground.color))
    on_ground = sky.on_level_ground(seen.along)
    ground_light = ground_color * (on_ground + 0.8 * seen.sun * max(day.to_sun[2], 0))
    around = (
        sky.surroundings(seen.record, ground_light, seen.along) if ground.visible else seen.along
    )
    mean, gradient = sky.ambient(around)
    base, slopes = sky.smoothed(seen.along)
    values: dict[str, Any] = {
        "sky": seen.record,
        "sun_color": seen.sun,
        "ambient_mean": mean,
        "ambient_gradient": gradient,
        "sky_base": base,
        "sky_slopes": slopes,
        "sky_on_ground": on_ground,
        "street_lamp": _STREET_LAMP * day.night,
        "spill": np.interp(elevation, (3, 12), (1, 0)),
        "ground_light": ground_light,
        # A room is lit by more than the sky: by the sunlit street, and its own patch of sun.
        "room_daylight": _DAYLIGHT_INDOORS * (0.45 * mean + 0.55 * mean.mean()) + 0.05 * seen.sun,
        "lit_shares": day.lit_shares,
        "lamp_power": np.interp(elevation, _ELEVATIONS, _LAMP_POWER),
        "haze": light.haze**2 / 320,
        "ground_color": ground_color,
        "ground_shown": ground.visible,
    }
    lighting = np.zeros((), [(name, LIGHTING[name]) for name in values])
    for name, value in values.items():
        lighting[name] = value
    film = {"exposure": 2.0**light.exposure, "bloom_share": 0.2 * light.bloom}
    return uniforms_of(lighting) | film | {"sky_gain": seen.gain, "sky_turn": light.north / 360}
