"""A rectangle of the atlas for every quad and every lone triangle.

Corners sit on the centres of a patch's corner texels, so a bilinear read inside a triangle never
reaches another patch, and two patches that share an edge both have samples right on it.
"""

from dataclasses import dataclass

import numpy as np

from viewer.arrays import starts
from viewer.rooms.bake.mesh import ColouredMesh, corner_weights, dot, lattice, length, welded
from viewer.rooms.room import ATLAS_SIZE

_LIGHT_DENSITY = 50.0  # texels a metre that soft light needs
_MOST_DENSITY = 220.0
_DETAIL_GAIN = 5.0  # times as dense, for the busiest textures
_DETAIL_STEP = 0.02  # metres between two points whose difference in colour is detail


@dataclass(frozen=True)
class Atlas:
    texel_uv: np.ndarray  # (T, 3, 2) column and row of each corner
    index: np.ndarray  # (N,) each used texel's place in the flattened atlas
    square: np.ndarray  # (N, 2) where it is in its patch, from 0 to 1
    step: np.ndarray  # (N, 2) its size there
    halves: np.ndarray  # (N, 2) its patch's triangles before and past the diagonal; -1 for none
    square_uv: np.ndarray  # (T, 3, 2) each corner's place in its patch, 0 or 1

    @property
    def uv(self) -> np.ndarray:
        return ((self.texel_uv + 0.5) / ATLAS_SIZE).astype(np.float32)

    def locate(self, offset: np.ndarray | float = 0.0) -> tuple[np.ndarray, np.ndarray]:
        """The triangle and corner weights at each used texel, moved by `offset` texels."""
        square = np.clip(self.square + offset * self.step, 1e-3, 1 - 1e-3)
        total = square.sum(axis=1, keepdims=True)
        past = (total[:, 0] > 1) & (self.halves[:, 1] >= 0)
        square = np.where(past[:, None], square, square / np.maximum(total, 1))
        triangles = np.where(past, self.halves[:, 1], self.halves[:, 0])
        # A corner's weight falls from 1 to 0 with the steps to it along the square's sides,
        # or for the two on the diagonal, along one side.
        corners = self.square_uv[triangles]
        across, down = square[:, :1], square[:, 1:]
        weights = np.where(
            corners[..., 0] == corners[..., 1],
            abs(1 - square.sum(axis=1, keepdims=True)),
            np.where(
                corners[..., 0] == 1,
                np.where(past[:, None], 1 - down, across),
                np.where(past[:, None], 1 - across, down),
            ),
        )
        return triangles, weights.astype(np.float32)

    def picture(self, values: np.ndarray) -> np.ndarray:
        """(N, C) values of the used texels, laid out."""
        flat = np.zeros((ATLAS_SIZE**2, values.shape[1]), values.dtype)
        flat[self.index] = values
        return flat.reshape(ATLAS_SIZE, ATLAS_SIZE, -1)


def lay_out(mesh: ColouredMesh) -> Atlas:
    halves, square_uv, sides = _patches(mesh)
    wanted = _LIGHT_DENSITY * _importance(mesh)
    wanted = np.where(halves >= 0, wanted[halves], 0).max(axis=1)
    sizes, origins = _fit(sides, wanted)

    patch_of = np.empty(len(mesh), np.int64)
    patch_of[halves[halves >= 0]] = np.nonzero(halves >= 0)[0]
    texel_uv = origins[patch_of, None] + square_uv * (sizes[patch_of, None] - 1)

    counts = sizes.prod(axis=1)
    patch = np.repeat(np.arange(len(sizes)), counts)
    row, column = np.divmod(np.arange(len(patch)) - starts(counts)[patch], sizes[patch, 0])
    index = (origins[patch, 1] + row) * ATLAS_SIZE + origins[patch, 0] + column
    step = (1 / (sizes[patch] - 1)).astype(np.float32)
    square = np.stack([column, row], axis=-1).astype(np.float32) * step
    return Atlas(texel_uv, index, square, step, halves[patch], square_uv)


def _patches(mesh: ColouredMesh) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each patch's two triangles, each corner's place in its patch, and (P, 2) sides in metres.

    A triangle's longest edge is its patch's diagonal. Two that share it, and lie flat, are a quad.
    """
    every = np.arange(len(mesh))
    opposite = length(np.roll(mesh.corners, 1, axis=1) - np.roll(mesh.corners, 2, axis=1))
    apex, one, other = ((opposite.argmax(axis=1) + turn) % 3 for turn in range(3))
    longer = opposite[every, other] >= opposite[every, one]  # the side from the apex to `one`
    across, down = np.where(longer, one, other), np.where(longer, other, one)

    vertices, faces = welded(mesh.corners)
    ends = np.sort([faces[every, one], faces[every, other]], axis=0)
    diagonal = ends[0] * len(vertices) + ends[1]
    order = np.argsort(diagonal, kind="stable")
    a, b = order[:-1], order[1:]
    match = (diagonal[a] == diagonal[b]) & (dot(mesh.facing[a], mesh.facing[b]) > 0.9)
    match &= ends[0, a] != ends[1, a]
    match[1:] &= ~match[:-1].copy()  # a triangle can be in only one pair
    a, b = a[match], b[match]
    swap = faces[b, across[b]] != faces[a, across[a]]
    across[b], down[b] = np.where(swap, down[b], across[b]), np.where(swap, across[b], down[b])

    square_uv = np.zeros((len(mesh), 3, 2), np.int8)
    square_uv[every, across, 0] = square_uv[every, down, 1] = 1
    square_uv[b, apex[b]] = 1
    sides = np.stack([opposite[every, down], opposite[every, across]], axis=-1)
    sides[a] = np.maximum(sides[a], sides[b, ::-1])
    partner = np.full(len(mesh), -1)
    partner[a] = b
    firsts = np.delete(every, b)
    return np.stack([firsts, partner[firsts]], axis=-1), square_uv, sides[firsts]


def _importance(mesh: ColouredMesh) -> np.ndarray:
    """How dense each triangle's texels should be, where 1 is enough for light alone."""
    every = np.arange(len(mesh))
    change = np.zeros(len(mesh))
    spots = corner_weights(lattice(120))
    for index, spot in enumerate(spots):
        toward = np.eye(3, dtype=np.float32)[index % 3] - spot
        share = np.minimum(_DETAIL_STEP / np.maximum(length(toward @ mesh.corners), 1e-6), 0.9)
        here = mesh.colours(every, np.tile(spot, (len(mesh), 1)))
        there = mesh.colours(every, spot + share[:, None] * toward)
        change += ((np.sqrt(here.clip(0, 1)) - np.sqrt(there.clip(0, 1))) ** 2).max(axis=1)
    detail = np.clip((np.sqrt(change / len(spots)) - 0.005) / 0.025, 0, 1)
    turned_away = (mesh.facing[:, 1] > 0.7) | (mesh.facing[:, 2] < -0.7)
    return (1 + (_DETAIL_GAIN - 1) * detail) * np.where(turned_away, 0.6, 1)


def _fit(sides: np.ndarray, density: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Size and origin of each patch, as near to the density that it wants as there is room for."""
    scale = 1.5
    while True:
        texels = sides * np.minimum(density * scale, _MOST_DENSITY)[:, None]
        sizes = np.clip(np.rint(texels).astype(np.int64) + 1, 2, ATLAS_SIZE)
        origins = _shelved(sizes) if sizes.prod(axis=1).sum() <= ATLAS_SIZE**2 else None
        if origins is not None:
            return sizes, origins
        scale *= 0.97


def _shelved(sizes: np.ndarray) -> np.ndarray | None:
    """Origins for rectangles put in rows, tallest first, or None if they do not fit."""
    waiting = np.lexsort((-sizes[:, 0], -sizes[:, 1]))
    origins = np.zeros_like(sizes)
    top = 0
    while len(waiting):
        left, height = 0, sizes[waiting[0], 1]
        while len(fitting := np.flatnonzero(sizes[waiting, 0] <= ATLAS_SIZE - left)):
            widths = sizes[waiting[fitting], 0]
            ends = left + widths.cumsum()
            taken = ends <= ATLAS_SIZE
            origins[waiting[fitting[taken]], 0] = (ends - widths)[taken]
            origins[waiting[fitting[taken]], 1] = top
            left, waiting = ends[taken][-1], np.delete(waiting, fitting[taken])
        top += height
        if top > ATLAS_SIZE:
            return None
    return origins
