"""A building's skin in plan, and how far a ray or a strip goes before it leaves through it."""

from dataclasses import dataclass

import numpy as np

from viewer.arrays import Rows
from viewer.buildings.boxtree import BoxTree, Meets
from viewer.buildings.plane import heights_between, xy
from viewer.buildings.strips import Strips
from viewer.buildings.structure import Panels

_APART = 1e4  # buildings are this far apart on an axis of their own, so a search tells them first
_RAY_WIDTH = 2e-3  # metres
_LONG_RAY = 16  # rations, for one that must look past many panels to be sure of the nearest


@dataclass(frozen=True)
class Barriers(Rows):
    """A building's skin in plan, with the inside on the left, for storeys `low` up to `high`."""

    building: np.ndarray
    start: np.ndarray
    end: np.ndarray
    low: np.ndarray
    high: np.ndarray


def barrier_search(
    skin: Barriers, strips: Strips, building: np.ndarray, bottom: np.ndarray, top: np.ndarray
) -> tuple[BoxTree, Meets]:
    """For the barriers in each strip that are of its building, and reach between two heights."""
    ends = xy(np.stack([skin.start, skin.end])).transpose(0, 2, 1)
    place, own = _APART * skin.building, _APART * building
    low, high = [ends.min(axis=0), skin.low, place], [ends.max(axis=0), skin.high, place]

    def meets(strip: np.ndarray, low: np.ndarray, high: np.ndarray) -> np.ndarray:
        met = (low[3] <= own[strip]) & (own[strip] <= high[3])
        met &= (low[2] <= top[strip]) & (bottom[strip] <= high[2])
        return met & strips.meet(strip, low, high)

    return BoxTree(np.vstack(low), np.vstack(high), arranged_by=4), meets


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
    *,
    any_exit: bool = False,
) -> np.ndarray:
    """How far level rays go before they leave their buildings through a panel, up to `reach`.

    `any_exit` is content with the first that it finds, which need not be the nearest.
    """
    skin = Barriers(panels.building, panels.left, panels.right, panels.bottom, panels.top)
    nearest, end = np.full(len(start), float(reach)), start + heading * reach
    side = 1j * _RAY_WIDTH / 2 * heading
    rays = Strips(np.column_stack([start - side, end + side]), heading)
    tree, meets = barrier_search(skin, rays, building, level, level)
    eyes, ends = xy(start).T.copy(), xy(end).T.copy()

    def may_be_nearer(ray: np.ndarray, low: np.ndarray, high: np.ndarray) -> np.ndarray:
        eye, end = eyes.take(ray, axis=1), ends.take(ray, axis=1)
        boxed = (low[:2] <= np.maximum(eye, end)) & (np.minimum(eye, end) <= high[:2])
        gap = np.maximum(np.maximum(low[:2] - eye, eye - high[:2]), 0)
        near = (gap * gap).sum(axis=0) <= (nearest[ray] + _RAY_WIDTH) ** 2
        if any_exit:
            near &= nearest[ray] == reach
        return boxed.all(axis=0) & near & meets(ray, low, high)

    shares = np.full(len(start), 1 if any_exit else _LONG_RAY)
    for ray, hit in tree.rationed(shares, may_be_nearer):
        turn = 1j * heading[ray].conj()
        p, q = (panels.left[hit] - start[ray]) * turn, (panels.right[hit] - start[ray]) * turn
        np.minimum.at(nearest, ray, clearance(p, q, -_RAY_WIDTH / 2, _RAY_WIDTH / 2))
    return nearest
