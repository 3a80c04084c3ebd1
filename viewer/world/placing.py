"""A `[[building]]` entry, loaded and put in its place."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from viewer.buildings.load import load_shell
from viewer.buildings.shell import Shell
from viewer.cache import Cache
from viewer.camera import rotation_matrix
from viewer.scene.schema import Building, Material, Scene


@dataclass(frozen=True, eq=False)
class Placed:
    shell: Shell
    turn: np.ndarray  # (3, 3), scene from building
    position: np.ndarray

    def to_scene(self, points: np.ndarray) -> np.ndarray:
        return (points.reshape(-1, 3) @ self.turn.T + self.position).reshape(points.shape)

    @property
    def triangles(self) -> int:
        return len(self.shell.triangles) + sum(len(part.triangles) for part in self.shell.painted)

    @property
    def rooms(self) -> int:
        return int(self.shell.buildings["rooms"].sum())

    @cached_property
    def bounds(self) -> np.ndarray:
        parts = [self.shell.triangles, *(part.triangles for part in self.shell.painted)]
        return extent(self.to_scene(np.concatenate(parts)))


def extent(points: np.ndarray) -> np.ndarray:
    """(2, 3): the lowest and highest coordinates of any array of points."""
    columns = points.reshape(-1, 3).T
    return np.array([[axis.min() for axis in columns], [axis.max() for axis in columns]])


def place(building: Building, material: Material, cache: Cache, scene: Scene) -> Placed:
    """The same object for as long as nothing about the building changes."""
    room_size = material.room_size if material.layout == "fitted" else None
    shape = building.model_copy(
        update={"position": (0, 0, 0), "rotation": (0, 0, 0), "material": None}
    )

    how = room_size, scene.version, scene.origin

    def build() -> Placed:
        shell = cache.get(("shell", shape, *how), lambda: load_shell(shape, *how))
        return Placed(shell, rotation_matrix(building.rotation), np.array(building.position, float))

    return cache.get(("placed", building, *how), build)
