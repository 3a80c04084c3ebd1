"""What belongs to a wall, and so goes when a corner room has a window there instead."""

import numpy as np

from viewer.arrays import area_vectors
from viewer.rooms.bake.mesh import group_bounds, groups, pieces, unit
from viewer.rooms.bake.rays import (
    BACK,
    CEILING,
    FLOOR,
    HUNG_ON,
    INWARD,
    LEFT,
    RIGHT,
    distance_to_side,
)
from viewer.rooms.bake.shell import ON_PLANE, Shell

_SIDES = [BACK, LEFT, RIGHT]
# All in metres.
_TOUCH = 0.012
_GAP = 0.06  # between a wall and what is fixed to it; also the depth of skirting
_TRIM_HEIGHT = 0.25
_DOOR_DEPTH = 0.15  # with its handle
_SHELF_DEPTH = 0.7


def hung_on(corners: np.ndarray, shell: Shell) -> np.ndarray:
    """For each triangle, the bit of the wall that it goes with, or 0."""
    distance = np.stack(
        [distance_to_side(corners, side, shell.size) - shell.thickness[side] for side in range(5)],
        axis=-1,
    )
    near, far = distance.min(axis=1), distance.max(axis=1)  # (T, 5), from the inner faces
    nearest = HUNG_ON[_SIDES][far[:, _SIDES].argmin(axis=1)]
    depth = far[:, _SIDES].min(axis=1)

    # Walls, skirting and cornices touch everything, so they are set aside first.
    in_wall = far.min(axis=1) <= ON_PLANE
    outward = unit(area_vectors(corners)) @ INWARD[:5].T < -0.9
    piece = pieces(corners)
    backs = (outward & (abs(far) <= ON_PLANE)).any(axis=1) & np.isin(piece, piece[~in_wall])
    bits = np.where(depth <= ON_PLANE, nearest, 0).astype(np.uint8)
    rest = np.flatnonzero(~in_wall | backs)
    piece = pieces(corners[rest])
    low, high = group_bounds(corners[rest], piece)
    trim = (
        (_most(depth[rest], piece) <= _GAP)
        & (_most(far[rest][:, [FLOOR, CEILING]], piece).min(axis=1) <= _TRIM_HEIGHT)
        & ((high - low).max(axis=1)[piece] > _TRIM_HEIGHT)  # longer than a cupboard's foot
    )
    bits[rest[trim]] = nearest[rest[trim]]

    rest = rest[~trim]
    thing = things(corners[rest])
    gap, reach = -_most(-near[rest], thing), _most(far[rest], thing)
    reach = np.where(gap <= _GAP, reach, np.inf)[:, _SIDES]
    limit = np.where(gap[:, FLOOR] <= _GAP, _DOOR_DEPTH, _SHELF_DEPTH)
    bits[rest] = np.where(reach.min(axis=1) <= limit, HUNG_ON[_SIDES][reach.argmin(axis=1)], 0)
    return bits


def _most(values: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """For each row, the largest values among the rows with its label."""
    most = np.full((labels.max(initial=-1) + 1, *values.shape[1:]), -np.inf)
    np.maximum.at(most, labels, values)
    return most[labels]


def things(corners: np.ndarray) -> np.ndarray:
    """A label for each triangle, the same for pieces that touch: a shelf and its books."""
    piece = pieces(corners)
    low, high = group_bounds(corners, piece)
    label = np.arange(len(low))
    for start in range(0, len(low), 256):
        block = slice(start, start + 256)
        touch = (low[block, None] <= high + _TOUCH) & (low <= high[block, None] + _TOUCH)
        a, b = np.nonzero(touch.all(axis=-1))
        label = groups(len(low), label[a + start], label[b])[label]
    return label[piece]
