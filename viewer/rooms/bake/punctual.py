"""Light that arrives straight from a model's point lights and spotlights."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from viewer.models.model import PunctualLight
from viewer.progress import note
from viewer.rooms.bake.mesh import dot, floats, length
from viewer.rooms.bake.probes import Points
from viewer.rooms.bake.shadows import Shadows
from viewer.rooms.bake.sources import SOFTNESS, pick, sphere

_MOST = 256
_RADIUS = 0.04  # metres; a light is a ball of this size, which softens its shadows
_FITTING = 0.1  # metres around a light that cast no shadow: artists put one inside a solid bulb
_ALL_ROUND = np.array([-1, -2])  # cosines of a cone that leaves nothing out
_ON_BALL = sphere(64)


@dataclass(frozen=True)
class Bulbs:
    """Point lights and spotlights, a row for each."""

    positions: np.ndarray  # (L, 3)
    axes: np.ndarray  # (L, 3)
    intensity: np.ndarray  # (L, 3) candela
    ranges: np.ndarray  # (L,)
    cosines: np.ndarray  # (L, 2) of the inner and the outer cone


def find_bulbs(lights: Sequence[PunctualLight]) -> Bulbs | None:
    if any(light.kind == "directional" for light in lights):
        note("the model's directional lights are left out, as a scene brings its own sun")
    lit = [light for light in lights if light.kind != "directional" and light.intensity.any()]
    if len(lit) > _MOST:
        note(f"of the model's {len(lit):,} lights, the {_MOST} brightest are baked")
        lit = sorted(lit, key=lambda light: -light.intensity.mean())[:_MOST]
    if not lit:
        return None
    return Bulbs(
        positions=floats([light.position for light in lit]),
        axes=floats([light.direction for light in lit]),
        intensity=floats([light.intensity for light in lit]),
        ranges=floats([np.clip(light.range, 1e-3, 1e6) for light in lit]),
        cosines=floats([np.cos(each.cone) if each.kind == "spot" else _ALL_ROUND for each in lit]),
    )


def bulb_light(
    probes: Points, bulbs: Bulbs, shadows: Shadows, rays: int, random: np.random.Generator
) -> np.ndarray:
    """(N, 3) lux. Each probe spends its rays on the bulbs in proportion to what they give it."""
    offsets = bulbs.positions - probes.positions[:, None]
    brightness = bulbs.intensity.mean(axis=1)
    unshadowed = brightness * _falloff(bulbs, offsets, probes.normals)
    bulb, within, _ = pick(unshadowed, rays, random)
    directions = bulbs.positions[bulb] - probes.positions[:, None]
    directions += _RADIUS * _ON_BALL[(within * len(_ON_BALL)).astype(int) % len(_ON_BALL)]
    directions *= (1 - _FITTING / np.maximum(length(directions), 1.01 * _FITTING))[..., None]
    total = unshadowed.sum(axis=1, keepdims=True)
    passed = shadows.passed(probes.positions, directions, np.broadcast_to(total > 0, bulb.shape), 1)
    return total * (passed * (bulbs.intensity / brightness[:, None])[bulb]).mean(axis=1)


def _falloff(bulbs: Bulbs, offsets: np.ndarray, normals: np.ndarray) -> np.ndarray:
    """(N, L) lux for each candela. Range and cone fade as KHR_lights_punctual recommends."""
    distances = length(offsets) + 1e-6
    toward = offsets / distances[..., None]
    inner, outer = bulbs.cosines.T
    cone = ((-dot(toward, bulbs.axes) - outer) / np.maximum(inner - outer, 1e-3)).clip(0, 1) ** 2
    window = 1 - np.minimum(distances / bulbs.ranges, 1) ** 4
    return dot(toward, normals[:, None]).clip(0) * cone * window / (distances**2 + SOFTNESS**2)
