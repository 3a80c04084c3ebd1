"""Triangles with a finish, and ways to move them. Z is up; metres and degrees."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np
from PIL import Image
from scipy.spatial.transform import Rotation


@dataclass(frozen=True, eq=False)
class Finish:
    """A colour or a picture."""

    look: str | Image.Image
    glow: float = 0.0  # emission, where a bare bulb has 1
    gloss: float = 0.0  # how much it mirrors, where varnish has 1
    name: str | None = None  # of its material, by which the baker knows a screen


Paint = str | Image.Image | Finish


@dataclass(frozen=True)
class Part:
    corners: np.ndarray  # (T, 3, 3)
    normals: np.ndarray  # (T, 3, 3)
    uv: np.ndarray  # (T, 3, 2), from the picture's bottom left
    finish: Finish
    solid: bool = False  # closed and convex, so it hides whatever lies within its planes

    def only(self, keep: np.ndarray) -> "Part":
        return Part(self.corners[keep], self.normals[keep], self.uv[keep], self.finish)


@dataclass(frozen=True)
class Model:
    parts: tuple[Part, ...] = ()

    def __add__(self, other: "Model") -> "Model":
        return Model(self.parts + other.parts)

    @property
    def corners(self) -> np.ndarray:
        return np.concatenate([part.corners for part in self.parts])

    @property
    def bounds(self) -> np.ndarray:
        corners = self.corners
        return np.array([corners.min(axis=(0, 1)), corners.max(axis=(0, 1))])

    def at(self, x: float = 0, y: float = 0, z: float = 0, turn: float = 0) -> "Model":
        """Turned anticlockwise about Z, then moved. A turn of 90 makes a piece face +X."""
        return self._mapped(Rotation.from_euler("z", turn, degrees=True).as_matrix(), (x, y, z))

    def tilted(self, back: float = 0, right: float = 0) -> "Model":
        """With its top leaning towards +Y, then towards +X."""
        return self._mapped(Rotation.from_euler("xy", (-back, right), degrees=True).as_matrix())

    def scaled(self, x: float, y: float | None = None, z: float | None = None) -> "Model":
        return self._mapped(np.diag([x, y or x, z or x]))

    def paired(self, apart: float) -> "Model":
        """Two of it, side by side."""
        return self.at(-apart / 2) + self.at(apart / 2)

    def holding(self, *things: "Model") -> "Model":
        """With these on its top."""
        return self + group(things).at(z=self.bounds[1, 2])

    def _mapped(self, matrix: np.ndarray, offset: tuple[float, ...] = (0, 0, 0)) -> "Model":
        for_normals = np.linalg.inv(matrix)
        return Model(
            tuple(
                replace(
                    p, corners=p.corners @ matrix.T + offset, normals=unit(p.normals @ for_normals)
                )
                for p in self.parts
            )
        )


def group(models: Iterable[Model]) -> Model:
    return sum(models, Model())


def glazed(look: str | Image.Image, gloss: float = 1.0) -> Finish:
    return Finish(look, gloss=gloss)


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


def area_normals(corners: np.ndarray) -> np.ndarray:
    """Each triangle's normal, as long as its area."""
    return np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]) / 2
