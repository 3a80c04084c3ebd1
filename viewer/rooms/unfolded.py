"""Rooms whose walls already lie flat: window boxes, cubemaps, and one picture for each wall.

A cubemap has Y up. Its faces, looked up at (2x - 1, 2z - 1, 2y - 1), lie just as a window box's
walls do. So these formats differ only in which cell holds which wall.
"""

from collections.abc import Sequence

import numpy as np

from viewer.rooms.cells import Grid, Place, Sheet, size_for
from viewer.rooms.room import Card

WINDOW_BOX: Grid = (3, 3)
CROSSES: tuple[Grid, ...] = ((4, 3), (3, 4))
STRIPS: tuple[Grid, ...] = ((6, 1), (1, 6))
CUBEMAPS: tuple[Grid, ...] = (*CROSSES, *STRIPS, (3, 2), (2, 3))

FACE_OF_WALL = (4, 1, 0, 3, 2)
"""For each of WALLS, its place in the order +X, -X, +Y, -Y, +Z, -Z."""

_CROSS_PLACES = ((1, 1), (0, 1), (2, 1), (1, 2), (1, 0))
_CARD_PLACES = ((0, 2), (0, 0), (2, 0), (2, 2))  # clockwise from the bottom left


def wall_cells(sheet: Sheet) -> list[tuple[Sheet, Place]]:
    """Where each of WALLS is in a window box or a cubemap."""
    if sheet.grid in (WINDOW_BOX, *CROSSES):
        return [(sheet, place) for place in _CROSS_PLACES]
    return [(sheet, sheet.places()[face]) for face in FACE_OF_WALL]


def flat_walls(cells: Sequence[tuple[Sheet, Place]], size: int) -> np.ndarray:
    return np.stack([sheet.square(place, size) for sheet, place in cells])


def flat_size(sheets: Sequence[Sheet]) -> int:
    return size_for(max(max(sheet.cell_size) for sheet in sheets))


def cards(sheet: Sheet, depths: Sequence[float], size: int) -> tuple[Card, ...]:
    """The corners of a window box that are in use, nearest first."""
    if all(_is_opaque(sheet.glimpse(place)) for place in sheet.places()):
        return ()  # saved without alpha, so any card would hide the whole room
    found = [
        Card(depth, sheet.square(place, size, coverage=True))
        for depth, place in zip(depths, _CARD_PLACES, strict=False)
        if not _is_unused(sheet.glimpse(place))
    ]
    return tuple(sorted(found, key=lambda card: card.depth))


def _is_opaque(pixels: np.ndarray) -> bool:
    return bool(pixels[..., 3].min() > 0.99)


def _is_unused(corner: np.ndarray) -> bool:
    """Clear, or left as the canvas was: opaque black, grey or white."""
    blank = _is_opaque(corner) and np.ptp(corner[..., :3]) < 0.01
    return bool(blank or corner[..., 3].max() < 0.01)
