"""Working on a huge picture a few rows at a time, so that no temporary is as large as it is."""

from collections.abc import Callable

import numpy as np

PIXELS = 2**22  # in a band. A frame of 2560 x 1440 is a single one


def bands(height: int, width: int) -> list[slice]:
    step = max(PIXELS // width, 1)
    return [slice(top, min(top + step, height)) for top in range(0, height, step)]


def in_bands(height: int, width: int, make: Callable[[slice], np.ndarray]) -> np.ndarray:
    """What `make` would give for all rows at once. `width` is that of what it works on."""
    first, *others = bands(height, width)
    part = make(first)
    if not others:
        return part
    whole = np.empty((height, *part.shape[1:]), part.dtype)
    whole[first] = part
    for rows in others:
        whole[rows] = make(rows)
    return whole
