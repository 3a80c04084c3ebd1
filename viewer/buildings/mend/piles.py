"""Which footprints may overlap, without pairing all of those that lie in one pile."""

import numpy as np
import shapely

from viewer.arrays import distinct, floor, group_best, label_count, label_rows, starts
from viewer.buildings.footprints import Footprints

_PILE = 12  # footprints of about one size in about one place
_PAIRS, _PAIRS_EACH = 20_000, 10  # a file with no more than these in its piles has all compared
_PEERS = 2


def near_pairs(footprints: Footprints) -> tuple[np.ndarray, np.ndarray]:
    """Pairs whose boxes meet, each once.

    Where piles would make too many, one in a pile meets only those next to it in height, on which
    it may stand; the tallest, which hide the most of it; and an outline that it may be part of.
    """
    polygon, pile = footprints.polygon, _piles(footprints.polygon)
    sizes = np.bincount(pile)
    if (sizes[sizes > _PILE] ** 2).sum() <= _PAIRS + _PAIRS_EACH * len(pile):
        one, other = shapely.STRtree(polygon).query(polygon)
        return one[one < other], other[one < other]

    area, piled = shapely.area(polygon), sizes[pile] > _PILE
    order = np.lexsort((area, footprints.top, pile))
    from_top = (starts(sizes) + sizes)[pile[order]] - np.arange(len(order)) - 1
    leads = ~piled
    leads[order[from_top < _PEERS]] = True
    leads[group_best(pile, label_count(pile), ~footprints.part, area)] = True
    one, lead = shapely.STRtree(polygon[leads]).query(polygon)
    ones, others = [one], [np.flatnonzero(leads)[lead]]
    for step in range(1, _PEERS + 1):
        below = np.flatnonzero(from_top >= step)
        ones.append(order[below])
        others.append(order[below + step])
    one, other = np.sort([np.concatenate(ones), np.concatenate(others)], axis=0)
    return np.divmod(distinct((one * len(pile) + other)[one < other]), len(pile))


def _piles(polygon: np.ndarray) -> np.ndarray:
    """Squares as large as each footprint, to the next power of two."""
    low, high = np.split(shapely.bounds(polygon), 2, axis=1)
    side = 2 ** np.ceil(np.log2((high - low).max(axis=1)))
    return label_rows(side, *floor((low + high).T / 2 / side))
