"""An artist's file as one ColouredMesh that fills the room's box."""

from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from viewer.arrays import rows_by_label
from viewer.errors import InputError
from viewer.models import read
from viewer.models.model import Z_UP_FROM, Model
from viewer.rooms.bake.cutting import solid_parts
from viewer.rooms.bake.mesh import (
    ColouredMesh,
    area_vectors,
    areas,
    blend,
    dot,
    groups,
    unit,
    welded,
)

SIDE_LIMITS = (0.05, 100.0)  # metres

_TEXTURE_SIDE = 2048  # nothing is baked finer than this
_NOTHING = np.zeros(0)
_GENTLE = np.cos(np.radians(35))
_CREASE = 0.6  # cosine; a normal further than this from its face was averaged over a sharp edge


def place(path: Path, up: str) -> tuple[Model, np.ndarray]:
    """The model, from (0, 0, 0) to the size that comes with it: width, depth, height."""
    if path.suffix.lower() not in (".glb", ".gltf", ".obj"):
        raise InputError(f"{path}: cannot bake this kind of file; export it as GLB, glTF or OBJ")
    model = read.read_model(path, texture_side=_TEXTURE_SIDE)
    points = model.triangles.reshape(-1, 3) @ Z_UP_FROM[up].T
    size = _size(path, points)
    return model.transformed(Z_UP_FROM[up], -points.min(axis=0)), size


def coloured(path: Path, placed: Model) -> ColouredMesh:
    """All of it that is solid."""
    model = solid_parts(placed)
    if not len(model.triangles):
        raise InputError(f"{path}: all of it is transparent; check its materials' alpha")
    corners = model.triangles.astype(np.float32)
    facing = unit(area_vectors(model.triangles)).astype(np.float32)
    if path.suffix.lower() == ".obj":
        normals = _smoothed(corners, facing)
    else:
        gentle = dot(model.normals, facing[:, None]) > _CREASE
        normals = np.where(gentle[..., None], model.normals, facing[:, None])
    # Painting needs no shape, and a heavy model's would stay in memory for the whole bake.
    paint = partial(_paint, replace(model, triangles=_NOTHING, rank=_NOTHING, normals=_NOTHING))
    mesh = ColouredMesh(corners, facing, normals, np.arange(len(corners)), paint)
    return mesh[areas(corners) > 1e-12]


def read_model(path: Path, up: str) -> tuple[ColouredMesh, np.ndarray]:
    """The solid triangles, and the room's size."""
    model, size = place(path, up)
    return coloured(path, model), size


def _size(path: Path, points: np.ndarray) -> np.ndarray:
    if not np.isfinite(points).all():
        raise InputError(f"{path}: some vertices are not numbers; repair the mesh")
    size = np.ptp(points, axis=0)
    if size.min() < SIDE_LIMITS[0] or size.max() > SIDE_LIMITS[1]:
        raise InputError(
            f"{path}: the model is {size[0]:g} wide, {size[1]:g} deep and {size[2]:g} high, but a "
            f"room's sides are from {SIDE_LIMITS[0]:g} to {SIDE_LIMITS[1]:g} m; export it in metres"
        )
    return size.astype(np.float32)


def _smoothed(corners: np.ndarray, facing: np.ndarray) -> np.ndarray:
    """Normals that are shared across gentle edges, and not across sharp ones."""
    vertices, faces = welded(corners)
    start = np.arange(faces.size)
    end = np.roll(start.reshape(-1, 3), -1, axis=1).ravel()
    a, b = faces.ravel()[start], faces.ravel()[end]
    order = np.argsort(np.minimum(a, b) * len(vertices) + np.maximum(a, b), kind="stable")
    one, other = order[:-1], order[1:]
    gentle = (a[one] == b[other]) & (b[one] == a[other])
    gentle &= dot(facing[one // 3], facing[other // 3]) > _GENTLE
    one, other = one[gentle], other[gentle]
    fan = groups(faces.size, np.append(one, end[one]), np.append(end[other], other))
    totals = np.zeros((fan.max() + 1, 3), np.float32)
    np.add.at(totals, fan, np.repeat(area_vectors(corners), 3, axis=0))
    return unit(totals)[fan].reshape(-1, 3, 3)


def _paint(model: Model, triangles: np.ndarray, weights: np.ndarray) -> np.ndarray:
    colours = np.empty((len(triangles), 6), np.float32)
    for index, chosen in rows_by_label(model.material[triangles]):
        material, uv = model.materials[index], np.zeros((len(chosen), 2, 2), np.float32)
        if material.base_color_map or material.emission_map:
            uv = blend(model.uv[triangles[chosen]].reshape(-1, 3, 4), weights[chosen])
            uv = uv.reshape(-1, 2, 2)
        colours[chosen, :3] = material.base_color_at(uv)[:, :3]
        colours[chosen, 3:] = material.emission_at(uv)
    colours[:, :3] *= blend(model.colors[triangles, :, :3], weights)
    return colours
