"""Trees and a lamp post, each at a few levels of detail from the finest. A tree is 1 high.

The second set of texture coordinates says how much a corner glows at night, and whether it is leaf.
"""

import functools
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from viewer.arrays import Rows
from viewer.models.model import ModelMaterial, Painted, Texture, unit
from viewer.world.records import LAMP_HEIGHT
from viewer.world.streets.atlas import GOLDEN_ANGLE, Tile, atlas, in_tile

LAMP_ARM = 1.3  # metres from a lamp's post to its light, along X

_UP = np.array([0.0, 0, 1])
_QUAD = np.array([[0, 1, 2], [0, 2, 3]])
_CORNERS = np.array([(0.0, 0), (1, 0), (1, 1), (0, 1)])
_BARK, _METAL, _GLASS = (0.17, 0.135, 0.105), (0.035, 0.04, 0.042), (0.75, 0.75, 0.7)
_LEAVES, _NEEDLES = np.array([0.135, 0.185, 0.052]), np.array([0.062, 0.105, 0.052])

Levels = tuple[Painted, ...]


@dataclass(frozen=True)
class _Quads(Rows):
    """Each is (N, 4, ...), anticlockwise."""

    points: np.ndarray
    normals: np.ndarray
    uv: np.ndarray
    colors: np.ndarray
    traits: np.ndarray


def _quads(points: np.ndarray, *others: object) -> _Quads:
    widths = zip(others, (3, 2, 3, 2), strict=True)
    return _Quads(
        points, *(np.broadcast_to(np.asarray(each), (len(points), 4, n)) for each, n in widths)
    )


@functools.cache
def _material() -> ModelMaterial:
    return ModelMaterial("street", (1, 1, 1, 1), alpha_mode="mask", base_color_map=Texture(atlas()))


def _painted(*parts: _Quads) -> Painted:
    quads = _Quads.join(*parts)
    points, normals, uv, colors, traits = (
        each[:, _QUAD].reshape(-1, 3, each.shape[-1]) for each in vars(quads).values()
    )
    return Painted(
        points,
        normals.astype(np.float32),
        np.stack([uv, traits], axis=2).astype(np.float32),
        np.insert(colors, 3, 1, axis=-1).astype(np.float32),
        _material(),
    )


def _tube(
    path: ArrayLike,
    radii: ArrayLike,
    sides: int,
    color: object,
    *,
    rough: bool = False,
    glow: float = 0,
) -> _Quads:
    """`radii` has one for each point of the path."""
    path = np.asarray(path, float)
    along = unit(np.gradient(path, axis=0))
    across = unit(np.cross(along, (0.02, 1, 0.01)))
    turns = np.linspace(0, 2 * np.pi, sides + 1)[:, None]
    outward = across[:, None] * np.cos(turns) + np.cross(along, across)[:, None] * np.sin(turns)
    points = path[:, None] + outward * np.reshape(radii, (-1, 1, 1))
    u, v = np.meshgrid(np.linspace(0, 1, sides + 1), 0.2 + 0.8 * (np.arange(len(path)) % 2))
    uv = np.stack([u, v] if rough else [0 * u + 0.5, 0 * v + 0.05], axis=-1)

    def faces(rings: np.ndarray) -> np.ndarray:
        corners = [rings[:-1, :-1], rings[:-1, 1:], rings[1:, 1:], rings[1:, :-1]]
        return np.stack(corners, axis=2).reshape(-1, 4, rings.shape[-1])

    return _quads(faces(points), faces(outward), faces(in_tile(Tile.BARK, uv)), color, (glow, 0))


def _spread(count: int) -> np.ndarray:
    """Directions, evenly over the sphere from the top."""
    up, around = 1 - (2 * np.arange(count) + 1) / count, GOLDEN_ANGLE * np.arange(count)
    return np.column_stack(
        [np.sqrt(1 - up**2)[:, None] * np.c_[np.cos(around), np.sin(around)], up]
    )


def _cards(
    random: np.random.RandomState, middles: np.ndarray, facing: np.ndarray, sides: np.ndarray
) -> np.ndarray:
    """(N, 4, 3): squares, each turned by chance in its plane."""
    across = unit(np.cross(facing, random.normal(size=facing.shape)))
    axes = np.stack([across, np.cross(unit(facing), across)], axis=1)
    return middles[:, None] + (_CORNERS - 0.5) @ axes * np.reshape(sides, (-1, 1, 1))


@functools.cache
def broadleaf(radius: float, trunk: float, seed: int) -> Levels:
    """A crown of lobes, each on a limb. `trunk` is the height at which the crown starts."""
    random = np.random.RandomState(seed)
    middle, radii = _UP * (1 + trunk) / 2, np.array([radius, radius, (1 - trunk) / 2])
    directions = unit(_spread(15)[:13] + random.normal(0, 0.16, (13, 3)))
    sizes = random.uniform(0.36, 0.5, 13) * radii.prod() ** (1 / 3)
    lobes = middle + directions * (radii - 0.8 * sizes[:, None]) * random.uniform(
        0.85, 1.1, (13, 1)
    )
    tones = random.uniform(0.85, 1.15, (13, 1)) * (1 + random.normal(0, 0.07, (13, 1)) * (1, 0, 0))

    def foliage(cards: np.ndarray, own: np.ndarray, tone: np.ndarray, tile: Tile) -> _Quads:
        # Lit as the lobe and the crown that it is part of, and darker deep inside and underneath.
        within = (cards - middle) / radii
        normals = unit(unit(cards - own[:, None]) * 0.7 + unit(within) + 0.35 * _UP)
        depth = np.linalg.norm(within, axis=-1, keepdims=True).clip(0.3, 1.05)
        colors = _LEAVES * tone[:, None] * (0.3 + 0.7 * depth**2) * (0.88 + 0.16 * within[..., 2:])
        return _quads(cards, normals, in_tile(tile, _CORNERS), colors, (0, 1))

    def on_lobes(count: int, out: float, side: float, tile: Tile) -> _Quads:
        lobe = np.arange(len(lobes)).repeat(count)
        toward = unit(
            np.tile(_spread(count), (len(lobes), 1)) + random.normal(0, 0.25, (len(lobe), 3))
        )
        places = lobes[lobe] + toward * sizes[lobe, None] * out * random.uniform(
            0.7, 1.15, (len(lobe), 1)
        )
        facing = toward + random.normal(0, 0.45, toward.shape)
        cards = _cards(random, places, facing, side * sizes[lobe])
        return foliage(cards, lobes[lobe], tones[lobe], tile)

    girth, lean = 0.013 + 0.026 * radius, np.append(random.normal(0, 0.008, 2), 0)
    stem = np.array(
        [0 * _UP, 0.03 * _UP, trunk / 2 * _UP + lean, trunk * _UP, middle - lean, lobes[0]]
    )
    wood = [_tube(stem, girth * np.array([1.35, 1, 0.88, 0.85, 0.5, 0.08]), 7, _BARK, rough=True)]
    for lobe in lobes[1:]:
        fork = _UP * (0.92 * trunk + 0.42 * max(lobe[2] - trunk - 0.2, 0))
        bend = fork + (lobe - fork) * (0.6, 0.6, 0.42)
        wood.append(
            _tube([fork, bend, lobe], girth * np.array([0.45, 0.28, 0.08]), 3, _BARK, rough=True)
        )
    pole = _tube([0 * _UP, middle], [girth, 0.7 * girth], 3, _BARK, rough=True)
    faces = np.array([(1, 0, 0.2), (-0.5, 0.87, 0.2), (-0.5, -0.87, 0.2), (0, 0, 1), (0.1, 0, -1)])
    shell = _cards(random, 0.3 * faces, faces, np.full(5, 2.4)) * radii + middle
    return (
        _painted(*wood, on_lobes(17, 0.8, 1.35, Tile.TWIG)),
        _painted(pole, on_lobes(3, 0.3, 2.7, Tile.BOUGH)),
        _painted(foliage(shell, np.tile(middle, (5, 1)), np.full((5, 1), 0.85), Tile.BOUGH)),
    )


@functools.cache
def conifer() -> Levels:
    """Boughs that droop from a straight stem."""
    random = np.random.RandomState(3)

    def boughs(count: int, droop: float, width: float) -> _Quads:
        share = ((np.arange(count) + 0.5) / count)[:, None] ** 0.7
        out = _spread(count) * (1, 1, 0)
        out, length = unit(out), (0.035 + 0.22 * share) * random.uniform(0.85, 1.15, (count, 1))
        root, aside = _UP * (1 - (0.82 - 0.2 * droop) * share), np.cross(_UP, out)
        reach = (out - _UP * droop * random.uniform(0.6, 1.3, (count, 1))) * length
        aside = (aside + _UP * random.normal(0, 0.35, (count, 1))) * length * width
        cards = root[:, None] + (_CORNERS - (0, 0.5)) @ np.stack([reach, aside], axis=1)
        colors = _NEEDLES * (0.55 + 0.65 * _CORNERS[:, :1])
        return _quads(
            cards, unit(out + 0.7 * _UP)[:, None], in_tile(Tile.FIR, _CORNERS), colors, (0, 1)
        )

    stem = np.outer([0, 0.3, 0.6, 1], _UP)
    trunk = _tube(stem, [0.018, 0.013, 0.008, 0.001], 6, _BARK, rough=True)
    core = _tube(np.outer([0.14, 1], _UP), [0.17, 0.004], 5, 0.5 * _NEEDLES)
    pole = _tube(stem[[0, 1]], [0.018, 0.013], 3, _BARK, rough=True)
    return (
        _painted(trunk, boughs(170, 0.55, 1.1)),
        _painted(pole, core, boughs(34, 0.9, 1.6)),
        _painted(_tube(np.outer([0.1, 1], _UP), [0.21, 0.004], 5, 0.55 * _NEEDLES)),
    )


@functools.cache
def lamp_post() -> Levels:
    """In metres, with a swan's neck and a lantern that hangs from it."""
    top, radius = LAMP_HEIGHT + 0.35, LAMP_ARM / 2
    turns = np.linspace(0, np.pi, 8)[1:, None]
    neck = np.hstack([radius * (1 - np.cos(turns)), 0 * turns, top + 0.8 * radius * np.sin(turns)])
    heights = [0, 0.1, 0.14, 0.95, 1.05, 1.12, top]
    post = np.outer(heights, _UP), [0.15, 0.15, 0.105, 0.095, 0.11, 0.066, 0.04]

    def lantern(
        sides: int, shade: list[tuple[float, float]], bowl: list[tuple[float, float]]
    ) -> list[_Quads]:
        return [
            _tube(
                [(LAMP_ARM, 0, LAMP_HEIGHT + z) for z, _ in rings],
                [r for _, r in rings],
                sides,
                color,
                glow=glow,
            )
            for rings, color, glow in ((shade, _METAL, 0), (bowl, _GLASS, 1))
        ]

    near = lantern(
        8,
        [(0.04, 0.2), (0.05, 0.33), (0.17, 0.13), (0.3, 0.09), (0.36, 0.03)],
        [(-0.19, 0.005), (-0.12, 0.14), (0.05, 0.21)],
    )
    far = lantern(3, [(0.05, 0.36), (0.36, 0.04)], [(-0.2, 0.1), (0.05, 0.3)])
    return (
        _painted(_tube(*post, 8, _METAL), _tube([top * _UP, *neck], 0.036, 5, _METAL), *near),
        _painted(
            _tube([0 * _UP, top * _UP, neck[3], neck[-1]], [0.1, 0.05, 0.04, 0.04], 3, _METAL), *far
        ),
        _painted(_tube([0 * _UP, top * _UP], [0.09, 0.05], 3, _METAL), far[1]),
    )
