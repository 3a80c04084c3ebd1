"""What keeps a model's own look: each mesh once, with an array of the places where it is drawn."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from viewer.cache import Cache
from viewer.models.model import Painted
from viewer.world.mesh import Chunks
from viewer.world.paint import Paint, paint_of
from viewer.world.placing import Placed
from viewer.world.props import Props, model_pivot

VERTEX = {"position": 3, "normal": 3, "uvs": 4, "color": 4}
COPY = {"copy_x": 4, "copy_y": 4, "copy_z": 4}
"""The inputs of shaders/fitted/painted.vert, and how many floats each has."""


@dataclass(frozen=True, eq=False)
class PaintedMesh:
    """The triangles of a model that have one material."""

    vertices: np.ndarray  # (N, 14) float32, as VERTEX says
    paint: Paint


@dataclass(frozen=True, eq=False)
class Copies:
    mesh: PaintedMesh
    transforms: np.ndarray  # (K, 3, 4) float32, to the shaders' coordinates. None mirrors
    two_sided: bool
    trim: Chunks | None = None  # of the trim on generated buildings, which is drawn once

    @property
    def groups(self) -> tuple[str, ...]:
        """A pass draws one group: what is solid, what is clear, or trim."""
        if self.trim:
            return ("trim",)
        paint = self.mesh.paint
        member = {"painted": paint.has_solid, "clear": paint.has_clear}
        return tuple(name for name, belongs in member.items() if belongs)


def painted_copies(
    buildings: Sequence[Placed],
    props: Sequence[Props],
    origin: np.ndarray,
    version: int,
    cache: Cache,
) -> tuple[Copies, ...]:
    """Each is the same object for as long as its file and places stay as they are."""

    def copies(parts: tuple[Painted, ...], transforms: np.ndarray, is_prop: bool) -> list[Copies]:
        pivot, meshes = cache.get(("painted meshes", parts), lambda: painted_meshes(parts, cache))
        moved = transforms.copy()
        moved[..., 3] += transforms[..., :3] @ pivot - origin
        places = moved.astype(np.float32)
        return cache.get(
            ("copies", meshes, places.tobytes(), is_prop, version),
            lambda: [
                Copies(mesh, places, is_two_sided(part, version, is_prop=is_prop))
                for part, mesh in zip(parts, meshes, strict=True)
            ],
        )

    found = []
    for placed in buildings:
        if parts := placed.shell.painted:
            found += copies(parts, np.column_stack([placed.turn, placed.position])[None], False)
    for each in props:
        found += copies(each.parts, each.transforms, True)
    return tuple(found)


def is_two_sided(part: Painted, version: int, *, is_prop: bool) -> bool:
    """Version 1 scenes show all of a building from both sides, whatever its materials say."""
    return part.material.double_sided or (version < 2 and not is_prop)


def painted_meshes(
    parts: Sequence[Painted], cache: Cache
) -> tuple[np.ndarray, tuple[PaintedMesh, ...]]:
    """They share one pivot, or rounding would open cracks between them."""
    pivot, meshes = model_pivot(parts), []
    for part in parts:
        columns = [part.triangles - pivot, part.normals, part.uv.reshape(-1, 3, 4), part.colors]
        vertices = np.concatenate(columns, axis=-1, dtype=np.float32)
        meshes.append(PaintedMesh(vertices.reshape(-1, vertices.shape[-1]), paint_of(part, cache)))
    return pivot, tuple(meshes)
