"""The sky, the ground and the light that they give, as uniforms and textures."""

from pathlib import Path
from typing import Any

import moderngl
import numpy as np

from viewer import images
from viewer.errors import InputError
from viewer.render import textures
from viewer.render.cache import Cache
from viewer.render.daylight import daylight
from viewer.render.programs import Program, Programs
from viewer.scene.schema import Ground, Light

REFLECTIONS_SIDE = 256
NOISE_SIDE = 256  # as in shaders/interior/masonry.glsl

_STREET_GLOW = np.array([0.085, 0.056, 0.03])
_DAY_SKY = 0.45  # the luminance that a sky picture is brought to


def sky_defines(light: Light) -> tuple[str, ...]:
    return ("SKY_PICTURE",) if light.sky else ()


def outdoor_uniforms(light: Light, ground: Ground, programs: Programs, cache: Cache) -> dict:
    """For shaders/fitted/outdoors.glsl and those that include it, apart from shadows."""
    program = programs.screen("fitted/reflections.frag", *sky_defines(light))
    return cache.get(
        ("outdoors", light, ground, program), lambda: _build(light, ground, program, cache)
    )


def _build(light: Light, ground: Ground, program: Program, cache: Cache) -> dict[str, Any]:
    ctx, day = program.gl.ctx, daylight(light)
    colors = dict(day.colors)
    sun = colors.pop("sun") * np.interp(light.clouds, (0.65, 1), (1, 0.25))
    overhead = 0.6 * colors["zenith"] + 0.25 * colors["horizon_far"] + 0.15 * colors["cloud_lit"]
    uniforms: dict[str, Any] = {"noise": cache.get("noise", lambda: _upload_noise(ctx))}
    if (path := light.sky) is not None:
        picture, mean, horizon, gain = cache.get(("sky", path), lambda: _upload_sky(ctx, path))
        gain *= overhead.mean() / daylight(Light(hour=12)).colors["zenith"].mean() * 0.62
        overhead = mean * gain
        colors["horizon_near"] = colors["horizon_far"] = horizon * gain
        uniforms |= {"sky_picture": picture, "sky_gain": gain, "sky_turn": light.north / 360}

    ground_color = images.linear_from_srgb(np.array(ground.color))
    uniforms |= {f"sky.{name}": color for name, color in colors.items()}
    uniforms |= {
        "sky.to_sun": day.to_sun,
        "sky.cover": light.clouds,
        "sun_color": sun,
        "street_glow": _STREET_GLOW * day.night,
        "ground_haze": light.haze**2 / 320,
        "lit_shares": day.lit_shares,
        "lamp_power": 0.62 + 0.38 * day.night,
        "has_ground": ground.visible,
        "ground_color": ground_color,
        "grass_color": images.linear_from_srgb(np.array(ground.grass_color)),
        "streets": (*ground.block, ground.street) if ground.block else (1.0, 1.0, 0.0),
        # Sunlit walls nearby bounce light too, also when the sun is too low for the ground.
        "ground_light": day.night * 0.4 * _STREET_GLOW
        + ground_color * (overhead + sun * (0.08 + 0.6 * max(day.to_sun[2], 0))),
        "texel_angle": 2 * np.pi / REFLECTIONS_SIDE,
    }
    reflections = ctx.texture((REFLECTIONS_SIDE,) * 2, 4, dtype="f2")
    reflections.repeat_x = reflections.repeat_y = False
    ctx.enable_only(moderngl.NOTHING)
    program.fill(ctx.framebuffer([reflections]), uniforms)
    mean, gradient = _ambient(reflections)
    return uniforms | {
        "reflections": reflections,
        "ambient.mean": mean,
        "ambient.gradient": gradient,
        # A room is lit by more than the sky: by the sunlit street, and its own patch of sun.
        "room_daylight": 2.3 * (0.45 * mean + 0.55 * mean.mean()) + 0.1 * sun,
    }


def _ambient(reflections: moderngl.Texture) -> tuple[np.ndarray, np.ndarray]:
    """Irradiance to first order in the normal (Ramamoorthi and Hanrahan, 2001)."""
    side = reflections.width
    light = np.frombuffer(reflections.read(), np.float16).reshape(side, side, 4)[1::2, 1::2, :3]
    x, y = np.meshgrid(*[(np.arange(side)[1::2] + 0.5) / side * 2 - 1] * 2)
    z = 1 - abs(x) - abs(y)
    x, y = np.where(z < 0, [(1 - abs(y)) * np.sign(x), (1 - abs(x)) * np.sign(y)], [x, y])
    points = np.stack([x, y, z], axis=-1).reshape(-1, 3)
    lengths = np.linalg.norm(points, axis=1, keepdims=True)
    weights = lengths**-3 / (lengths**-3).sum()  # the solid angle of a texel on the octahedron
    weighted = np.nan_to_num(light.reshape(-1, 3).astype(float)) * weights
    return weighted.sum(axis=0), 2 * weighted.T @ (points / lengths)


def _upload_sky(
    ctx: moderngl.Context, path: Path
) -> tuple[moderngl.Texture, np.ndarray, np.ndarray, float]:
    """The texture, its mean above the horizon and at it, and the gain that exposes it for noon."""
    pixels = images.read_image(path)
    height, width = pixels.shape[:2]
    if not 1.9 < width / height < 2.1:
        raise InputError(f"{path}: light.sky must be equirectangular, twice as wide as it is high")
    texture = textures.picture(ctx, pixels, longest=8192)
    texture.repeat_y = False
    small = images.resized(np.minimum(pixels[..., :3], 24), (64, 32))
    typical = max(float(np.median(small[:16])), 1e-6)
    gain = _DAY_SKY / typical if pixels[..., :3].max() > 1 else 1.0
    return texture, small[:16].mean(axis=(0, 1)), small[14:16].mean(axis=(0, 1)), gain


def _upload_noise(ctx: moderngl.Context) -> moderngl.Texture:
    """Four noises that repeat, from smooth to fine: white noise with its spectrum shaped."""
    white = np.random.RandomState(1).standard_normal((4, NOISE_SIDE, NOISE_SIDE))  # a frozen stream
    waves = np.hypot(*np.meshgrid(np.fft.rfftfreq(NOISE_SIDE), np.fft.fftfreq(NOISE_SIDE)))
    longest = np.array([4, 8, 14, 60])[:, None, None] / NOISE_SIDE
    shape = (1 + (waves / longest) ** 2) ** -np.array([1.05, 0.9, 0.9, 0.8])[:, None, None]
    noise = np.fft.irfft2(np.fft.rfft2(white) * shape * (waves > 0))
    noise = 0.5 + 0.15 * noise / noise.std(axis=(1, 2), keepdims=True)
    return textures.picture(ctx, noise.transpose(1, 2, 0))
