"""How many rooms a length holds, and the limits that every kind of building shares."""

import numpy as np
from numpy.typing import ArrayLike

RoomSize = tuple[float, float, float]
"""Width, depth and height. Tolerances are shares of these, so they hold at any scale."""

# A ratio this close to a half is a half. Single-precision vertices are good to about 1e-5 rooms.
HALF_TOLERANCE = 2e-4
MAX_DEPTH = 10  # in room widths; no room file is deeper
MAX_ROOMS = 2**31 - 1  # room numbers are 32-bit
# The share of a storey, and of a room's width, that an edge may take without touching a window.
STOREY_MARGIN = 0.06
SIDE_MARGIN = 0.03


def whole_rooms(length: ArrayLike, size: float) -> np.ndarray:
    """`max(1, round(length / size))`, halves going to the even number whatever the float noise."""
    ratio = np.asarray(length, float) / size
    half = np.floor(ratio) + 0.5
    ratio = np.where(np.abs(ratio - half) < HALF_TOLERANCE, half, ratio)
    return np.clip(np.rint(ratio), 1, MAX_ROOMS).astype(np.int64)


def holds_a_room(length: np.ndarray, size: float) -> np.ndarray:
    """Less than half a room is too little for one."""
    return length / size > 0.5 - HALF_TOLERANCE
