"""From a scene's `[light]` to the uniforms that light it."""

from typing import Any

import numpy as np

from viewer.images import linear_from_srgb
from viewer.scene.schema import Ground, Light
from viewer.world import sky
from viewer.world.daylight import daylight
from viewer.world.records import LIGHTING, uniforms_of

_STREET_GLOW = np.array([0.085, 0.056, 0.03])


def light_uniforms(light: Light, ground: Ground, picture: sky.SkyPicture | None) -> dict[str, Any]:
    """All of records.LIGHTING but the place and time, and the uniforms of the sky and the film."""
    day, lighting = daylight(light), np.zeros((), LIGHTING)
    colors = dict(day.colors)
    sun = colors.pop("sun") * np.interp(light.clouds, (0.65, 1), (1, 0.25))
    overhead = 0.6 * colors["zenith"] + 0.25 * colors["horizon_far"] + 0.15 * colors["cloud_lit"]
    gain, turn = 1.0, light.north / 360
    if picture:  # it follows the hour as the painted sky would
        gain = (
            picture.gain * 0.62 * overhead.mean() / daylight(Light(hour=12)).colors["zenith"].mean()
        )
        overhead = picture.overhead * gain
        colors["horizon_near"] = colors["horizon_far"] = picture.horizon * gain
    for name, value in {**colors, "to_sun": day.to_sun, "cover": light.clouds}.items():
        lighting["sky"][name] = value

    ground_color = linear_from_srgb(np.array(ground.color))
    # Sunlit walls nearby bounce light too, also when the sun is too low for the ground.
    ground_light = ground_color * (overhead + sun * (0.08 + 0.6 * max(day.to_sun[2], 0)))
    ground_light += day.night * 0.4 * _STREET_GLOW
    above = gain * sky.in_picture(picture, turn) if picture else sky.painted(lighting["sky"])
    mean, gradient = sky.ambient(sky.surroundings(lighting["sky"], ground_light, above))
    values: dict[str, Any] = {
        "sun_color": sun,
        "ambient_mean": mean,
        "ambient_gradient": gradient,
        "street_glow": _STREET_GLOW * day.night,
        "ground_light": ground_light,
        # A room is lit by more than the sky: by the sunlit street, and its own patch of sun.
        "room_daylight": 2.3 * (0.45 * mean + 0.55 * mean.mean()) + 0.1 * sun,
        "lit_shares": day.lit_shares,
        "lamp_power": 0.62 + 0.38 * day.night,
        "haze": light.haze**2 / 320,
        "ground_color": ground_color,
    }
    for name, value in values.items():
        lighting[name] = value
    uniforms = uniforms_of(lighting)
    del uniforms["ground_level"], uniforms["scene_origin"], uniforms["screen_time"]
    film = {"exposure": 2.0**light.exposure, "bloom_share": 0.2 * light.bloom}
    return uniforms | film | {"sky_gain": float(gain), "sky_turn": turn}
