"""The copies of each tree and of the lamp post, and which level of detail a view shows each at."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from viewer.arrays import floor, ranges
from viewer.cache import Cache
from viewer.models.model import Painted
from viewer.world.painted import PaintedMesh, painted_meshes
from viewer.world.placing import extent
from viewer.world.streets import models
from viewer.world.streets.planting import Lamps, Trees, dice

_TREE_SIZES = (0.11, 0.028, 0.003)
_LAMP_SIZES = (0.07, 0.03, 0.008)
_PATCH = 128.0  # metres. A view passes over the copies in one together
_MOST_EXPORTED = 2_000_000  # triangles of one model, unless that is its coarsest level


@dataclass(frozen=True, eq=False)
class Planted:
    name: str
    parts: tuple[Painted, ...]  # one for each level, from the finest
    meshes: tuple[PaintedMesh, ...]  # the same. They share their paint
    sizes: tuple[float, ...]  # the share of a picture's height from which each is drawn
    transforms: np.ndarray  # (K, 3, 4) float32, to the shaders' coordinates, patch by patch
    spheres: np.ndarray  # (K, 4) float32: a middle and a radius that hold each

    @cached_property
    def box(self) -> np.ndarray:
        middles, radii = np.hsplit(self.spheres.astype(float), [3])
        box = extent(np.array([middles - radii, middles + radii]))
        box[0, 2] = self.transforms[0, 2, 3]
        return box

    @property
    def exported_level(self) -> int:
        """For hosts that draw all the copies at one level."""
        counts = [len(part.triangles) * len(self.transforms) for part in self.parts[:-1]]
        return sum(count > _MOST_EXPORTED for count in counts)

    def shown(self, clip_from_world: np.ndarray, detail: float = 1) -> list[np.ndarray]:
        """The transforms of those in view, for each level, nearest first."""
        planes = clip_from_world[3] + np.concatenate([clip_from_world[:3], -clip_from_world[:3]])
        planes /= np.linalg.norm(planes[:, :3], axis=1, keepdims=True)
        zoom, ahead = detail * np.linalg.norm(clip_from_world[1, :3]), clip_from_world[3]

        def depths(spheres: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
            inside = (planes[:, :3] @ spheres[:, :3].T + planes[:, 3:]).min(axis=0) > -spheres[:, 3]
            return np.where(inside, spheres[:, :3] @ ahead[:3] + ahead[3], np.inf), spheres[:, 3]

        first, patches, largest = self._patches
        depth, reach = depths(patches)
        near = (depth - reach * np.linalg.norm(ahead[:3])) * self.sizes[-1] < zoom * largest
        rows = ranges(first[:-1][near], first[1:][near])[1]
        depth, radius = depths(self.spheres[rows])
        smallness = depth / (zoom * radius)
        order = np.argsort(smallness)
        ends = np.searchsorted(smallness[order], 1 / np.array(self.sizes))
        return np.split(self.transforms[rows[order[: ends[-1]]]], ends[:-1])

    @cached_property
    def _patches(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Where each begins, with the end of the last; their spheres; and their largest radii."""
        patch = _patch_of(self.transforms)
        first = np.flatnonzero(np.append(True, patch[1:] != patch[:-1]))
        low, high = (each.reduceat(self.spheres, first) for each in (np.minimum, np.maximum))
        reach = np.linalg.norm((high - low)[:, :3], axis=1) / 2 + high[:, 3]
        return np.append(first, len(patch)), np.c_[(low + high)[:, :3] / 2, reach], high[:, 3]


def plant(trees: Trees, lamps: Lamps, ground: float, cache: Cache) -> tuple[Planted, ...]:
    """`ground` is its height."""

    def planted(
        name: str, parts: models.Levels, sizes: tuple[float, ...], *placing: np.ndarray
    ) -> Planted:
        transforms = _transforms(ground, *placing)
        transforms = transforms[np.argsort(_patch_of(transforms), kind="stable")]
        low, high = extent(np.concatenate([part.triangles for part in parts]))
        scales = np.linalg.norm(transforms[..., :3], axis=1)
        middle = (low + high) / 2
        radius = max(np.linalg.norm(part.triangles - middle, axis=-1).max() for part in parts)
        spheres = np.c_[transforms @ (*middle, 1), radius * scales.max(axis=1)].astype(np.float32)
        meshes = cache.get(("painted meshes", parts), lambda: painted_meshes(parts, cache))[1]
        return Planted(name, parts, meshes, sizes, transforms, spheres)

    found = []
    for name, grow, rows in (
        ("tree", lambda: models.broadleaf(0.39, 0.2, 2), ~trees.conifer & ~trees.in_street),
        ("street_tree", lambda: models.broadleaf(0.26, 0.36, 7), ~trees.conifer & trees.in_street),
        ("conifer", models.conifer, trees.conifer),
    ):
        if len(own := trees[rows]):
            turn, girth = dice(own.foot)[2:]
            across = np.exp(2j * np.pi * turn) * own.height * (0.88 + 0.24 * girth)
            found.append(planted(name, grow(), _TREE_SIZES, own.foot, across, own.height))
    if len(lamps):
        upright = lamps.foot, lamps.facing, np.ones(len(lamps))
        found.append(planted("street_lamp", models.lamp_post(), _LAMP_SIZES, *upright))
    return tuple(found)


def _transforms(ground: float, foot: np.ndarray, across: np.ndarray, up: np.ndarray) -> np.ndarray:
    """`across` is where the model's X goes."""
    zero = np.zeros(len(foot))
    rows = [
        [across.real, -across.imag, zero, foot.real],
        [across.imag, across.real, zero, foot.imag],
        [zero, zero, up, zero + ground],
    ]
    return np.ascontiguousarray(np.transpose(rows, (2, 0, 1)), np.float32)


def _patch_of(transforms: np.ndarray) -> np.ndarray:
    x, y = floor(transforms[:, :2, 3] / _PATCH).T
    return (y << 32) + x
