"""The light that the sky and the ground give, worked out with no GPU.

`surroundings` follows shaders/interior/sky.glsl, and a test holds the two together.
"""

import functools
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from viewer import images
from viewer.arrays import mix
from viewer.errors import InputError
from viewer.texels import Picture
from viewer.world.records import NOISE_SIDE

_DAY_SKY = 0.45  # the luminance that a sky picture is brought to
BRIGHTEST = 24.0  # as in the shader: a sun in the picture would otherwise be all the light
_LONGEST = 8192  # pixels
_DIRECTIONS = 4096
_HAZY_GROUND = 0.05  # radians under the horizon


@dataclass(frozen=True, eq=False)
class SkyPicture:
    picture: Picture
    small: np.ndarray  # (H, W, 3), for sampling its light
    overhead: np.ndarray  # its mean above the horizon
    horizon: np.ndarray
    gain: float  # exposes it for noon


def read_sky(path: Path) -> SkyPicture:
    whole = images.read_picture(path)
    width, height = whole.size
    if not 1.9 < width / height < 2.1:
        raise InputError(f"{path}: light.sky must be equirectangular, twice as wide as it is high")
    pixels = whole.shrunk((_LONGEST, _LONGEST // 2))
    small = images.resized(np.minimum(pixels[..., :3], BRIGHTEST), (64, 32))
    typical = max(float(np.median(small[:16])), 1e-6)
    gain = _DAY_SKY / typical if pixels[..., :3].max() > 1 else 1.0
    picture = Picture(pixels, repeats_up=False, longest=_LONGEST)
    overhead, low = small[:16].mean(axis=(0, 1)), small[14:16].mean(axis=(0, 1))
    return SkyPicture(picture, small, overhead, low, gain)


@functools.cache
def noise() -> Picture:
    """Four noises that repeat, from smooth to fine: white noise with its spectrum shaped."""
    white = np.random.RandomState(1).standard_normal((4, NOISE_SIDE, NOISE_SIDE))  # a frozen stream
    waves = np.hypot(*np.meshgrid(np.fft.rfftfreq(NOISE_SIDE), np.fft.fftfreq(NOISE_SIDE)))
    longest = np.array([4, 8, 14, 60])[:, None, None] / NOISE_SIDE
    shape = (1 + (waves / longest) ** 2) ** -np.array([1.05, 0.9, 0.9, 0.8])[:, None, None]
    shaped = np.fft.irfft2(np.fft.rfft2(white) * shape * (waves > 0))
    shaped = 0.5 + 0.15 * shaped / shaped.std(axis=(1, 2), keepdims=True)
    return Picture(shaped.transpose(1, 2, 0).astype(np.float32))


@functools.cache
def directions() -> np.ndarray:
    """(N, 3), spread evenly over the sphere along a Fibonacci spiral."""
    up = 1 - (2 * np.arange(_DIRECTIONS) + 1) / _DIRECTIONS
    around, level = np.pi * (1 + 5**0.5) * np.arange(_DIRECTIONS), np.sqrt(1 - up**2)
    return np.column_stack([level * np.cos(around), level * np.sin(around), up])


def ambient(light: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Irradiance to first order in the normal (Ramamoorthi and Hanrahan, 2001): its mean and its
    gradient, from the light that comes along each of `directions`."""
    return light.mean(axis=0), 2 * light.T @ directions() / len(light)


def in_picture(sky: SkyPicture, turn: float) -> np.ndarray:
    """The picture's colour along each of `directions`. `turn` is in whole turns."""
    x, y, z = directions().T
    height, width = sky.small.shape[:2]
    across = (np.arctan2(x, y) / (2 * np.pi) + 0.5 - turn) % 1 * width
    return sky.small[(np.arccos(z) / np.pi * height).astype(int), across.astype(int) % width]


def painted(sky: np.ndarray) -> np.ndarray:
    """The painted sky along each of `directions`, from a record of SKY."""
    to_sun, up = sky["to_sun"], np.maximum(directions()[:, 2:], 0)
    toward = np.maximum(directions() @ to_sun, 0)[:, None]
    color = mix(np.sqrt(sky["zenith"]), np.sqrt(horizon(sky)), np.exp(-3.8 * up)) ** 2
    color += sky["glow"] * (0.2 * toward**10 + toward**160) * np.minimum(30 * up, 1)

    point = directions()[:, :2] / (up + 0.14) * (1, 1.5)
    broad = _noise_at(point + 3.1, 11)
    fine = _noise_at(point + broad[:, 1:3] * 0.5, 2.3)
    thickness = (
        broad[:, :1] + 0.26 * fine[:, :1] + 0.09 * fine[:, 2:3] + 0.9 * (sky["cover"] - 0.47)
    )
    sunward = _noise_at(point + 3.1 + 0.16 * to_sun[:2], 11)[:, :1]
    lit = np.clip(0.75 + 3.5 * (broad[:, :1] - sunward) - 1.5 * thickness + 0.5 * fine[:, :1], 0, 1)
    cloud = mix(sky["cloud_shade"], sky["cloud_lit"] * (1 + 1.2 * toward**6), lit)
    opacity = smoothstep(thickness / 0.26) * smoothstep(up / 0.16)
    return mix(color, cloud, 0.92 * opacity * min(20 * sky["cover"], 1))


def surroundings(sky: np.ndarray, ground_light: np.ndarray, above: np.ndarray) -> np.ndarray:
    """The sky's colours `above`, and under them open ground that fades into the haze."""
    below = -directions()[:, 2:]
    ground = mix(horizon(sky), ground_light, smoothstep(below / _HAZY_GROUND))
    return np.where(below > 0, ground, above)


def smoothed(above: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The base and slopes of the shaders' `smooth_sky` that lie nearest to the sky's colours."""
    x, y, z = directions()[directions()[:, 2] > 0].T
    terms = np.column_stack([np.ones(len(z)), x * (1 - z), y * (1 - z), (1 - z) ** 3])
    fitted = np.linalg.lstsq(terms, above[: len(z)])[0]
    return fitted[0], fitted[1:].T


def on_level_ground(light: np.ndarray) -> np.ndarray:
    return 4 * np.maximum(directions()[:, 2], 0) @ light / len(light)


def horizon(sky: np.ndarray) -> np.ndarray:
    toward = 0.5 + 0.5 * directions()[:, :2] @ sky["to_sun"][:2]
    return mix(sky["horizon_far"], sky["horizon_near"], toward[:, None] ** 3)


def _noise_at(points: np.ndarray, period: float) -> np.ndarray:
    across, up = (np.floor(points / period * NOISE_SIDE).astype(int) % NOISE_SIDE).T
    return noise().pixels[up, across] - 0.5


def smoothstep(share: np.ndarray) -> np.ndarray:
    share = np.clip(share, 0, 1)
    return share * share * (3 - 2 * share)
