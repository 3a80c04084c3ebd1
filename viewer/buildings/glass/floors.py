"""A building's floors, from the rows of its windows."""

from itertools import pairwise

import numpy as np

from viewer.arrays import label_rows

# In storeys.
LOWEST, TALLEST = 0.7, 1.65  # where rows are further apart there is a floor between them
CLOSEST_ROWS = 0.8  # windows whose middles are nearer in height are on one floor, or on its stairs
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
    sills, heads, area = _bands(bottom[ordinary], top[ordinary], width[ordinary], storey)
    pitch = _repeat(sills, heads, area, storey)
    rows = _rows((sills + heads) / 2, area, CLOSEST_ROWS * pitch if pitch else LOWEST * storey)
    sills, heads = sills[rows], heads[rows]
    gaps = np.diff(heads)[np.diff(heads) < TALLEST * storey]
    pitch = pitch or (max(float(np.median(gaps)), LOWEST * storey) if len(gaps) else storey)

    floors = sills - sill_under(heads - sills, pitch)
    floors[1:] = np.maximum(floors[1:], np.minimum(heads[:-1], sills[1:]))
    if not len(floors) or floors[0] > ground + LOWEST * pitch:
        floors = np.append(ground, floors)
    elif sills[0] < ground + 0.45 * pitch and (floors[1:2] > ground + 0.8 * pitch).all():
        floors[0] = ground
    highest = top.max() - floors[-1]
    ceiling = floors[-1] + max(pitch * np.ceil(highest / pitch - 0.3), highest, pitch)
    between = [
        np.linspace(low, high, _storeys(high - low, pitch), endpoint=False)
        for low, high in pairwise([*floors, ceiling])
    ]
    return np.concatenate([*between, [ceiling]])


def slab_levels(heights: np.ndarray, top: float, storey: float) -> np.ndarray:
    """The same from the heights of a model's own floor slabs; empty unless they make storeys."""
    heights = np.sort(heights)
    levels = heights[np.diff(heights, append=np.inf) > SILL * storey]
    gaps = np.diff(levels) / storey
    regular = len(gaps) > 1 and gaps.min() > LOWEST and gaps.max() < 2.2
    return levels if regular and levels[-1] > top - SILL * storey else levels[:0]


def _storeys(height: float, pitch: float) -> int:
    return 1 if height < TALLEST * pitch else round(height / pitch)


def _bands(
    bottom: np.ndarray, top: np.ndarray, width: np.ndarray, storey: float
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The sill, head and area of each set of windows that are level with one another."""
    band = label_rows(*(np.floor(edge / (0.03 * storey) + 0.37) for edge in (bottom, top)))
    weight = width * (top - bottom)
    area = np.bincount(band, weight)
    return np.bincount(band, weight * bottom) / area, np.bincount(band, weight * top) / area, area


def _repeat(sills: np.ndarray, heads: np.ndarray, area: np.ndarray, storey: float) -> float:
    """How far it usually is from a window up to one of its own height; or 0."""
    if not len(sills):
        return 0
    size = np.floor((heads - sills) / (0.06 * storey) + 0.37)
    order = np.lexsort((sills, size))
    # Sizes are set apart, so that one search finds the next band that is a storey higher.
    place = (sills + size * (np.ptp(sills) + 2 * storey))[order]
    gap = np.append(place, np.inf)[np.searchsorted(place, place + LOWEST * storey)] - place
    usual = gap < TALLEST * storey
    if not usual.any():
        return 0
    return float(np.quantile(gap[usual], 0.5, weights=area[order][usual], method="inverted_cdf"))


def _rows(middle: np.ndarray, area: np.ndarray, apart: float) -> np.ndarray:
    """The bands that stand for floors, upward. Those with the most glass are taken first."""
    free, taken = np.ones(len(area), bool), []
    for band in np.argsort(-area.round(6), kind="stable"):
        if free[band]:
            taken.append(band)
            free &= np.abs(middle - middle[band]) > apart
    return np.array(sorted(taken, key=middle.__getitem__), int)
