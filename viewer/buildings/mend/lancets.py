"""The tall windows of a church: dark panes just proud of its walls, with no rooms behind them."""

import numpy as np

from viewer.arrays import floor, ranges
from viewer.buildings.plane import unit, xy
from viewer.buildings.rings import Rings
from viewer.buildings.shell import Kind
from viewer.buildings.structure import make_faces

# In metres.
_SPACING, _WIDEST, _TALLEST = 4.6, 1.7, 7.5
_SHORTEST_WALL, _LOWEST_WALL = 1.6, 4.0
_PROUD, _BAR = 0.04, 0.06
_MOST = 40  # on one wall

_ARCH = np.exp(1j * np.linspace(0, np.pi / 2, 4))


def lancets(
    rings: Rings, chosen: np.ndarray, bottom: np.ndarray, top: np.ndarray
) -> tuple[np.ndarray, ...]:
    """A face for each wall of the chosen buildings, the panes' triangles, and each one's face."""
    length, tall = np.abs(rings.edges), chosen & (top - bottom >= _LOWEST_WALL)
    edge = np.flatnonzero(tall[rings.owner] & (length >= _SHORTEST_WALL))
    owner, right = rings.owner[edge], unit(rings.edges[edge])
    start, count = rings.points[edge] - 1j * _PROUD * right, floor(length[edge] / _SPACING)
    outward = np.column_stack([xy(-1j * right), np.zeros(len(edge))])
    faces = make_faces(Kind.MASONRY, owner, np.column_stack([xy(start), bottom[owner]]), outward)
    faces["glass"] = 1

    face, index = ranges(0, count.clip(1, _MOST))
    bay, height = (length[edge] / count.clip(1, _MOST))[face], (top - bottom)[owner[face]]
    half = np.minimum(0.2 * bay, _WIDEST / 2)
    head = top[owner[face]] - np.minimum(0.16 * height, 2.5) - half
    sill = head - np.minimum(np.minimum(0.45 * height, _TALLEST), 7 * half)
    panes = _panes(half[:, None], sill[:, None], head[:, None])
    along = ((index + 0.5) * bay)[:, None, None] + panes.real
    place = xy(start[face, None, None] + right[face, None, None] * along)
    triangles = np.concatenate([place, panes.imag[..., None]], axis=-1)
    return faces, triangles.reshape(-1, 3, 3), face.repeat(panes.shape[1])


def _panes(half: np.ndarray, sill: np.ndarray, head: np.ndarray) -> np.ndarray:
    """(windows, triangles, 3), as along + i up: two lights each side of a mullion, and the arch."""
    triangles, transom = [], (sill + head) / 2
    for low, high in ((sill, transom - _BAR), (transom + _BAR, head - _BAR)):
        corners = np.hstack([_BAR + 1j * low, half + 1j * low, half + 1j * high, _BAR + 1j * high])
        triangles.append(corners[:, [[0, 1, 2], [0, 2, 3]]])
    corners = _BAR + 1j * (head + _BAR) + (half - _BAR) * np.append(0, _ARCH)
    side = np.hstack([*triangles, corners[:, [[0, 1, 2], [0, 2, 3], [0, 3, 4]]]])
    return np.hstack([side, -side[..., ::-1].conj()])
