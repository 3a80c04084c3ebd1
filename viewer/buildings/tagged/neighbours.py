"""Buildings whose tags are silent take after those around them."""

from dataclasses import replace

import numpy as np
import shapely

from viewer.arrays import floor, group_sum
from viewer.buildings.footprints import Footprints
from viewer.buildings.plane import plan
from viewer.buildings.roofs.shapes import Shape, half_width, usual_rise
from viewer.buildings.tagged.kinds import Sort
from viewer.buildings.tagged.stated import UNSTATED, Stated

_BLOCK_AREA, _BLOCK_STOREYS = 150, 8  # the least of a town block, and the most that are guessed
_DOWNTOWN = 0.08  # the share of the ground that tall buildings cover
_MODERN = 1955  # the year from which blocks have flat roofs


def sums_around(place: np.ndarray, values: np.ndarray, cell: float) -> np.ndarray:
    """For each plan point, the sum of the values in its square of a grid and the eight round it."""
    column, row = floor(place.real / cell), floor(place.imag / cell)
    squares, square = np.unique((column << 32) + row, return_inverse=True)
    sums = group_sum(square, values, len(squares))
    total = np.zeros_like(sums)
    for step in ((across << 32) + up for across in (-1, 0, 1) for up in (-1, 0, 1)):
        beside = np.searchsorted(squares, squares + step).clip(max=len(squares) - 1)
        found = squares[beside] == squares + step
        total[found] += sums[beside[found]]
    return total[square]


def _places(polygon: np.ndarray) -> np.ndarray:
    return plan(shapely.bounds(polygon).reshape(-1, 2, 2).mean(axis=1))


def among_blocks(footprints: Footprints, storey: float) -> np.ndarray:
    """Where tall buildings cover much of the ground, a small one is a kiosk and not a cottage."""
    tall = ~footprints.part & (footprints.top > 3.5 * storey)
    covered = sums_around(_places(footprints.polygon), shapely.area(footprints.polygon) * tall, 120)
    return covered > _DOWNTOWN * (3 * 120) ** 2


def as_high_as_neighbours(footprints: Footprints, stated: Stated, storey: float) -> Footprints:
    """A block of no stated height, among five or more that have one."""
    block = ~footprints.part & (shapely.area(footprints.polygon) > _BLOCK_AREA)
    block &= np.isin(stated.sort, (Sort.UNKNOWN, Sort.BLOCK)) & (footprints.top > footprints.bottom)
    storeys = np.minimum(footprints.top / storey, _BLOCK_STOREYS)
    known = np.column_stack([np.ones(len(block)), storeys]) * (block & ~footprints.guessed)[:, None]
    count, total = sums_around(_places(footprints.polygon), known, 120).T
    top = np.maximum(np.rint(total / np.maximum(count, 1)), 1) * storey
    follows = block & footprints.guessed & (count >= 5) & (footprints.bottom == 0)
    return replace(footprints, top=np.where(follows, top, footprints.top))


def roof_as_neighbours(footprints: Footprints, stated: Stated, storey: float) -> None:
    """Where a dozen roofs are known and most of them are pitched, so are other plain blocks'."""
    form, known = footprints.form, (stated.shape != UNSTATED) | (stated.roof_levels > 0)
    votes = np.column_stack([known, known & (form["shape"] != Shape.FLAT)])
    count, pitched = sums_around(_places(footprints.polygon), votes, 600).T
    alone = group_sum(footprints.family, footprints.part, len(known))[footprints.family] == 0
    follows = (count >= 12) & (pitched > 0.75 * count) & ~known & (form["shape"] == Shape.FLAT)
    follows &= np.isin(stated.sort, (Sort.UNKNOWN, Sort.BLOCK)) & alone & ~stated.has_height
    follows &= (footprints.top > 1.5 * storey) & (footprints.top < (_BLOCK_STOREYS + 0.9) * storey)
    rows = np.flatnonzero(follows & ~(stated.year >= _MODERN) & (stated.rise != 0))
    form["shape"][rows] = Shape.DECKED
    form["rise"][rows] = usual_rise(form["shape"][rows], half_width(footprints.polygon[rows]))
