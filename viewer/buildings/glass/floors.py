"""A building's floors, from the rows of its windows."""

from itertools import pairwise

import numpy as np

# In storeys.
CLOSEST_ROWS = 0.7  # windows whose middles are nearer in height are on one floor, or on its stairs
TALLEST = 1.65  # where rows are further apart there is a floor between them
SILL = 0.3


def sill_under(rise: np.ndarray, storey: np.ndarray | float) -> np.ndarray:
    """How far below a window of this height its floor usually is."""
    return np.clip((storey - rise) * 0.6, 0, SILL * storey)


def floor_levels(
    bottom: np.ndarray, top: np.ndarray, width: np.ndarray, ground: float, storey: float
) -> np.ndarray:
    """Heights from the lowest floor up to the ceiling over the highest of these windows."""
    ground = min(ground, bottom.min())
    ordinary = top - bottom < TALLEST * storey
    sills, heads = _rows(bottom[ordinary], top[ordinary], width[ordinary], storey)
    gaps = np.diff(heads)
    usual = gaps[gaps < TALLEST * storey]
    pitch = float(np.median(usual)) if len(usual) else storey
    floors = sills - sill_under(heads - sills, pitch)
    floors[1:] = np.maximum(floors[1:], np.minimum(heads[:-1], sills[1:]))
    if len(floors) and floors[0] < ground + CLOSEST_ROWS * pitch:
        floors[0] = ground if sills[0] - ground < 0.45 * pitch else floors[0]
    else:
        floors = np.append(ground, floors)
    highest = top.max() - floors[-1]
    ceiling = floors[-1] + max(pitch * np.ceil(highest / pitch - 0.3), highest, pitch)
    between = [
        np.linspace(low, high, _storeys(high - low, pitch), endpoint=False)
        for low, high in pairwise([*floors, ceiling])
    ]
    return np.concatenate([*between, [ceiling]])


def _storeys(height: float, pitch: float) -> int:
    return 1 if height < TALLEST * pitch else round(height / pitch)


def _rows(
    bottom: np.ndarray, top: np.ndarray, width: np.ndarray, storey: float
) -> tuple[np.ndarray, np.ndarray]:
    """The sill and head of each row, upward. Rows with the most glass are taken first."""
    middle = (bottom + top) / 2
    _, level = np.unique(np.rint(middle / (0.1 * storey)), return_inverse=True)
    weight = width * (top - bottom)
    total = np.bincount(level, weight)
    sills, heads = (np.bincount(level, weight * edge) / total for edge in (bottom, top))
    free, taken = np.ones(len(total), bool), []
    for row in np.argsort(-total.round(6), kind="stable"):
        if free[row]:
            taken.append(row)
            free &= np.abs(sills + heads - sills[row] - heads[row]) > 2 * CLOSEST_ROWS * storey
    return sills[sorted(taken)], heads[sorted(taken)]
