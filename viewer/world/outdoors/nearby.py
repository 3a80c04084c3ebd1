"""For each place in the plan, the two nearest walls and the two nearest street lamps."""

import numpy as np

from viewer.arrays import batches, ceil, floor, ranges
from viewer.buildings.plane import plan
from viewer.world.outdoors.skyline import Square
from viewer.world.records import LAMP_REACH, NEARBY, NEARBY_SHIFT, SPILL_REACH

_UPRIGHT = 0.5  # the Z of a normal
_SMALLEST = 0.5  # square metres of a wall
_RAISED_HANDICAP = 0.75  # texels. Of two walls in one plane, the one on the street comes first
_NONE = np.iinfo(np.int64).max
_TEXELS_AT_ONCE = 60_000  # few enough to stay in cache


def nearby(
    faces: np.ndarray, extents: np.ndarray, lamps: np.ndarray, square: Square, ground: float
) -> np.ndarray:
    """`extents` is (N, 2, 2): each face's low and high corner along its own axes."""
    side, texel = square.side >> NEARBY_SHIFT, square.texel * 2**NEARBY_SHIFT
    table, low = np.zeros(side * side, NEARBY), complex(*square.low)
    size = extents[:, 1] - extents[:, 0]
    walls = np.flatnonzero(
        (abs(faces["normal"][:, 2]) < _UPRIGHT) & (size.prod(axis=1) > _SMALLEST)
    )
    origin, right = plan(faces["origin"][walls]) - low, plan(faces["right"][walls])
    start, end = ((origin + right * extents[walls, at, 0]) / texel for at in (0, 1))
    raised = faces["origin"][walls, 2] + extents[walls, 0, 1] > ground + 2
    found = _two_nearest(start, end, _RAISED_HANDICAP * raised, SPILL_REACH / texel + 0.7, side)
    table["walls"] = np.append(walls, -1)[found]

    places = (plan(lamps) - low) / texel
    places = places[
        (np.minimum(places.real, places.imag) > 1)
        & (np.maximum(places.real, places.imag) < side - 1)
    ]
    found = _two_nearest(places, places, np.zeros(len(places)), LAMP_REACH / texel + 0.7, side)
    shares = np.append(places, 0)[found] / side * 2**16
    for at, name in enumerate(("lamp", "next_lamp")):
        table[name] = np.column_stack([shares[:, at].real, shares[:, at].imag])
    return table


def _two_nearest(
    start: np.ndarray, end: np.ndarray, handicap: np.ndarray, reach: float, side: int
) -> np.ndarray:
    """(side * side, 2): the segments nearest to each texel, or -1. Each is seen from its right."""
    best = np.full((2, side * side), _NONE)
    for batch in batches((abs(end - start) + 2 * reach + 1) ** 2, _TEXELS_AT_ONCE):
        own, texel, distance = _within(start[batch], end[batch], reach, side)
        key = floor((distance + handicap[batch][own]) * 64) << 32 | batch[own]
        displaced = best[0][texel]
        np.minimum.at(best[0], texel, key)
        first = best[0][texel]
        for loser in (key, displaced):
            np.minimum.at(best[1], texel, np.where(loser == first, _NONE, loser))
    return np.where(best == _NONE, -1, best & 0xFFFFFFFF).T


def _within(
    start: np.ndarray, end: np.ndarray, reach: float, side: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Which segment, which texel, and how far. Only the texels just behind a wall count."""
    start, run = start - (0.5 + 0.5j), end - start
    bottom, top = np.minimum(0, run.imag), np.maximum(0, run.imag)
    own, y = ranges(
        *(ceil(start.imag + each).clip(0, side) for each in (bottom - reach, top + reach))
    )
    # The stretch of the segment that is within reach of this row.
    rise = np.where(abs(run.imag) < 1e-6, 1e-6, run.imag)[own]
    shares = np.clip((y - start.imag[own] + np.array([[-reach], [reach]])) / rise, 0, 1)
    ends = start.real[own] + shares * run.real[own]
    row, x = ranges(
        *(ceil(each).clip(0, side) for each in (ends.min(axis=0) - reach, ends.max(axis=0) + reach))
    )
    own, y = own[row], y[row]

    length = abs(run)
    heading = np.where(length > 0, run / np.maximum(length, 1e-9), 1)
    seen = (x + 1j * y - start[own]) * heading.conj()[own]
    distance = abs(seen - np.clip(seen.real, 0, length[own]))
    kept = (distance < reach) & ((seen.imag < 1.5) | (length[own] == 0))
    return own[kept], (y * side + x)[kept], distance[kept]
