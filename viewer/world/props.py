"""The `[[prop]]` entries, grouped by the model that they place."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from viewer.cache import Cache
from viewer.camera import rotation_matrix
from viewer.errors import InputError, SettingError, inside
from viewer.models.model import Z_UP_FROM, Painted
from viewer.models.read import read_model
from viewer.scene.schema import Prop
from viewer.world.placing import extent

MAX_TRIANGLES = 200_000_000  # of all copies together
_FARTHEST = 1e9  # metres
_NEARBY = 1000.0  # units, within which float32 holds a ten-thousandth of one

_MIRROR = np.diag([-1.0, 1, 1])


@dataclass(frozen=True, eq=False)
class Props:
    """All the copies of one model."""

    name: str
    parts: tuple[Painted, ...]  # with Z up
    transforms: np.ndarray  # (K, 3, 4), scene from model: a scale, then a turn. None mirrors
    boxes: np.ndarray  # (K, 2, 3), in the scene
    entries: tuple[int, ...]  # which `[[prop]]` each copy is

    @property
    def triangles(self) -> int:
        return len(self.transforms) * sum(len(part.triangles) for part in self.parts)


def place_props(props: Sequence[Prop], cache: Cache) -> tuple[Props, ...]:
    """Mirrored copies share a mirrored model, as engines cannot mirror single instances."""
    groups: dict[tuple[Path, str, bool], list[int]] = {}
    for index, prop in enumerate(props):
        mirrored = prop.scale[0] * prop.scale[1] * prop.scale[2] < 0
        groups.setdefault((prop.file, prop.up, mirrored), []).append(index)
    placed = []
    for (path, up, mirrored), indices in groups.items():
        with inside(f"prop.{indices[0]}."):
            parts, box = _model(path, up, mirrored, cache)
        transforms = np.array([_transform(props[index], mirrored) for index in indices])
        placed.append(Props(path.stem, parts, transforms, _boxes(box, transforms), tuple(indices)))
    if (triangles := sum(each.triangles for each in placed)) > MAX_TRIANGLES:
        raise SettingError(
            f"prop: the copies have {triangles:,} triangles between them, and the limit is "
            f"{MAX_TRIANGLES:,}; use fewer or simpler models"
        )
    return tuple(placed)


def model_pivot(parts: Sequence[Painted]) -> np.ndarray:
    """What a model's vertices are stored relative to: its origin, unless that is far away."""
    middle = _box_of(parts).mean(axis=0)
    return middle.round() if abs(middle).max() > _NEARBY else np.zeros(3)


def _box_of(parts: Sequence[Painted]) -> np.ndarray:
    return extent(np.array([extent(part.triangles) for part in parts]))


def _model(
    path: Path, up: str, mirrored: bool, cache: Cache
) -> tuple[tuple[Painted, ...], np.ndarray]:
    def build() -> tuple[tuple[Painted, ...], np.ndarray]:
        model = cache.get(("prop file", path), lambda: read_model(path))
        model = model.transformed((_MIRROR if mirrored else np.eye(3)) @ Z_UP_FROM[up])
        sound = (abs(model.triangles) < _FARTHEST).all(axis=(1, 2))
        if not (parts := tuple(model.painted(np.flatnonzero(sound)))):
            raise InputError(f"{path}: has no triangles; export the model's faces")
        return parts, _box_of(parts)

    return cache.get(("prop model", path, up, mirrored), build)


def _transform(prop: Prop, mirrored: bool) -> np.ndarray:
    linear = rotation_matrix(prop.rotation) * prop.scale
    return np.column_stack([linear @ _MIRROR if mirrored else linear, prop.position])


def _boxes(box: np.ndarray, transforms: np.ndarray) -> np.ndarray:
    middles = transforms @ np.append(box.mean(axis=0), 1)
    halves = abs(transforms[..., :3]) @ (box[1] - box[0]) / 2
    return np.stack([middles - halves, middles + halves], axis=1)
