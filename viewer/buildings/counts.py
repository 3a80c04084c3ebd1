"""How many rooms a length holds."""

import numpy as np
from numpy.typing import ArrayLike

# A ratio this close to a half is a half. Single-precision vertices are good to about 1e-5 rooms.
HALF_TOLERANCE = 2e-4


def whole_rooms(length: ArrayLike, size: float) -> np.ndarray:
    """`max(1, round(length / size))`, halves going to the even number whatever the float noise."""
    ratio = np.asarray(length, float) / size
    half = np.floor(ratio) + 0.5
    ratio = np.where(np.abs(ratio - half) < HALF_TOLERANCE, half, ratio)
    return np.maximum(1, np.rint(ratio)).astype(np.int64)
