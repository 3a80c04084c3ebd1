"""From the light that was computed to the light that is stored.

Light is (N, 6) here: daylight, then lamps.
"""

import numpy as np

from viewer.rooms.bake.atlas import Atlas
from viewer.rooms.bake.mesh import ColouredMesh, floats
from viewer.rooms.bake.rays import BACK, INWARD, LEFT, RIGHT, distance_to_side
from viewer.rooms.bake.shell import Shell
from viewer.rooms.room import LIGHT_RANGE

_BRIGHTEST = 3.0  # that lamps make a surface, which leaves the lamps themselves brighter
_GLOW = 4.0  # times its emission that a surface shows, so that an emission of 1 outshines white
_DARKEST_SCREEN = 0.12  # albedo given to what is black but glows: light times black is black
_AGAINST_WALL = 0.1  # metres
_AT_A_WINDOW = floats([0.5, 0.5, 0.5, 0.3, 0.27, 0.22])


def balanced(light: np.ndarray, on_walls: np.ndarray) -> np.ndarray:
    """Scale the lamps so that the walls get 1 on average, and ease off their hot spots."""
    reference = on_walls if on_walls.any() else slice(None)
    lamps, scale = light[:, 3:], 1 / (light[reference, 3:].mean() + 1e-20)
    for _ in range(6):
        eased = _limited(lamps * scale, _BRIGHTEST)
        scale /= max(eased[reference].mean(), 0.5)
    return np.hstack([light[:, :3], eased])


def open_backs(
    light: np.ndarray, mesh: ColouredMesh, hung: np.ndarray, atlas: Atlas, shell: Shell
) -> np.ndarray:
    """Light the backs of things that stand against a wall: they show only if it is a window."""
    backs = np.zeros(len(mesh), bool)
    for side in (BACK, LEFT, RIGHT):
        gap = distance_to_side(mesh.corners, side, shell.size).max(axis=1) - shell.thickness[side]
        backs |= (gap < _AGAINST_WALL) & (mesh.facing @ INWARD[side] < -0.95) & (hung == 0)
    return np.where(backs[atlas.halves[:, 0], None], _AT_A_WINDOW, light)


def with_glow(
    albedo: np.ndarray, emission: np.ndarray, light: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Albedo and light whose product shows the emission too, when the lamps are on."""
    strength = emission.max(axis=1, keepdims=True)
    albedo = np.maximum(albedo, _DARKEST_SCREEN * emission / np.maximum(strength, 1))
    received = light[:, 3:]
    # A shade is lit from inside by itself, which its emission already stands for.
    received = received + np.minimum(strength * 4, 1) * (_limited(received, 1) - received)
    lamps = received + _GLOW * emission / np.maximum(albedo, 1e-4)
    lamps /= np.maximum(lamps.max(axis=1, keepdims=True) / LIGHT_RANGE, 1)
    return albedo, np.hstack([light[:, :3], lamps])


def _limited(light: np.ndarray, most: float) -> np.ndarray:
    """Approach `most` smoothly, keeping the hue."""
    return light / np.hypot(1, light.max(axis=1, keepdims=True) / most)
