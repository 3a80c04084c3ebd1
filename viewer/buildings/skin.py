"""A building's skin in plan, and how far a ray or a strip goes before it leaves through it."""

from dataclasses import dataclass

import numpy as np
import shapely

from viewer.buildings.arrays import Rows, group_max, group_min, label_count
from viewer.buildings.plane import envelopes, heights_between
from viewer.buildings.structure import Panels


@dataclass(frozen=True)
class Barriers(Rows):
    """A building's skin in plan, with the inside on the left, for storeys `low` up to `high`."""

    building: np.ndarray
    start: np.ndarray
    end: np.ndarray
    low: np.ndarray
    high: np.ndarray


def facing_pairs(
    skin: Barriers, building: np.ndarray, reach: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Pair each row of plan points with the barriers of its own building that are near them."""
    # Set apart in a row, buildings do not turn up in each other's searches.
    ends = np.column_stack([skin.start, skin.end])
    owner = np.concatenate([skin.building, building])
    count = label_count(owner)
    west = group_min(owner, np.concatenate([ends.real.min(axis=1), reach.real.min(axis=1)]), count)
    east = group_max(owner, np.concatenate([ends.real.max(axis=1), reach.real.max(axis=1)]), count)
    south = group_min(owner, np.concatenate([ends[:, 0].imag, reach[:, 0].imag]), count)
    size = np.where(east >= west, east - west + 1, 0)
    shift = np.cumsum(size) - east + 0j
    shift.imag = -south
    tree = shapely.STRtree(envelopes(ends + shift[skin.building, None]))
    row, barrier = tree.query(envelopes(reach + shift[building, None]))
    return row, barrier


def clearance(
    p: np.ndarray, q: np.ndarray, left: np.ndarray | float, right: np.ndarray | float
) -> np.ndarray:
    """How far a strip goes inward before it leaves through a barrier, in the strip's frame."""
    nearest, farthest = heights_between(p, q, left, right)
    leaves = (q.real < p.real) & (farthest > 0)
    return np.where(leaves, np.maximum(nearest, 0), np.inf)


def distance_outside(
    panels: Panels,
    building: np.ndarray,
    start: np.ndarray,
    level: np.ndarray,
    heading: np.ndarray,
    reach: float,
) -> np.ndarray:
    """How far level rays go before they leave their buildings through a panel, up to `reach`."""
    skin = Barriers(panels.building, panels.left, panels.right, panels.bottom, panels.top)
    ray, hit = facing_pairs(skin, building, np.column_stack([start, start + heading * reach]))
    spans = (panels.bottom[hit] <= level[ray]) & (level[ray] <= panels.top[hit])
    ray, hit = ray[spans], hit[spans]
    turn = 1j * heading[ray].conj()
    p, q = (panels.left[hit] - start[ray]) * turn, (panels.right[hit] - start[ray]) * turn
    return np.minimum(group_min(ray, clearance(p, q, -1e-3, 1e-3), len(start)), reach)
