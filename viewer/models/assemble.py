"""What every format's reader ends with: limits, and stand-ins for what the file lacks."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from viewer.models.model import Model, ModelMaterial, PunctualLight, unit

MAX_TRIANGLES = 3_000_000
LARGEST = 1e7  # a UV or a material's factor is cut to this, so that products fit in float32


class ModelError(Exception):
    """What is wrong with a model and what to do, to follow the file's name."""


def damaged(cause: str) -> ModelError:
    return ModelError(f"damaged: {cause}; export it again")


def check_triangle_count(count: float) -> None:
    if not count:
        raise ModelError("has no triangles; export the model's faces")
    if count > MAX_TRIANGLES:
        raise ModelError(f"more than {MAX_TRIANGLES:,} triangles; simplify the model")


def assemble(
    triangles: np.ndarray,
    rank: np.ndarray,
    materials: Sequence[ModelMaterial],
    *,
    material: ArrayLike = 0,
    normals: np.ndarray | None = None,
    uv: np.ndarray | None = None,
    colors: np.ndarray | None = None,
    part: ArrayLike = 0,
    part_names: Sequence[str] = ("",),
    lights: Sequence[PunctualLight] = (),
) -> Model:
    """`normals` are zero where the file has none, and `uv` may have one set: (T, 3, 1, 2)."""
    count = len(triangles)
    check_triangle_count(count)
    triangles = np.asarray(triangles, np.float64)
    return Model(
        triangles=triangles,
        rank=rank,
        normals=_normals(triangles, normals),
        uv=np.broadcast_to(_finite(0 if uv is None else uv), (count, 3, 2, 2)),
        colors=np.broadcast_to(_finite(1 if colors is None else colors).clip(0, 1), (count, 3, 4)),
        material=np.broadcast_to(material, count),
        materials=tuple(materials),
        part=np.broadcast_to(part, count),
        part_names=tuple(part_names),
        lights=tuple(lights),
    )


def _finite(values: ArrayLike) -> np.ndarray:
    return np.nan_to_num(np.asarray(values, np.float32), posinf=0, neginf=0).clip(-LARGEST, LARGEST)


def _normals(triangles: np.ndarray, stated: np.ndarray | None) -> np.ndarray:
    edges = triangles[:, 1:] - triangles[:, :1]
    flat = np.broadcast_to(unit(np.cross(edges[:, 0], edges[:, 1]))[:, None], triangles.shape)
    if stated is None:
        return flat
    usable = np.isfinite(stated).all(axis=2) & stated.any(axis=2)
    return np.where(usable[..., None], unit(stated), flat)
