"""From the primaries that an EXR states, such as ACEScg's, to those of sRGB."""

from collections.abc import Sequence

import numpy as np

_SRGB = (0.64, 0.33, 0.3, 0.6, 0.15, 0.06, 0.3127, 0.329)
_ACES_WHITE = (0.32168, 0.33767)
NAMED = {
    "lin_ap0_scene": (0.7347, 0.2653, 0, 1, 0.0001, -0.077, *_ACES_WHITE),
    "lin_ap1_scene": (0.713, 0.293, 0.165, 0.83, 0.128, 0.044, *_ACES_WHITE),
    "lin_p3d65_scene": (0.68, 0.32, 0.265, 0.69, 0.15, 0.06, *_SRGB[6:]),
    "lin_rec2020_scene": (0.708, 0.292, 0.17, 0.797, 0.131, 0.046, *_SRGB[6:]),
}
"""By the Color Interop Forum's IDs, which newer files give in place of numbers."""

_BRADFORD = np.array(
    [(0.8951, 0.2664, -0.1614), (-0.7502, 1.7135, 0.0367), (0.0389, -0.0685, 1.0296)]
)


def srgb_from(chromaticities: Sequence[float]) -> np.ndarray | None:
    """A (3, 3) matrix for linear light, from x and y of red, green, blue and white. White stays
    white. None if they are sRGB's own, or are no colour space at all."""
    if np.allclose(chromaticities, _SRGB, rtol=0, atol=1e-3):
        return None
    try:
        with np.errstate(all="ignore"):
            matrix = np.linalg.solve(_cones_from(_SRGB), _cones_from(chromaticities))
    except np.linalg.LinAlgError:
        return None
    return matrix.astype(np.float32) if (abs(matrix) < 100).all() else None


def _cones_from(chromaticities: Sequence[float]) -> np.ndarray:
    """To the responses of the eye's cones, each as a share of its response to white."""
    x, y = np.reshape(chromaticities, (4, 2)).T
    xyz = np.array([x, y, 1 - x - y])
    cones = _BRADFORD @ (xyz[:, :3] * np.linalg.solve(xyz[:, :3], xyz[:, 3]))
    return cones / cones.sum(axis=1, keepdims=True)
