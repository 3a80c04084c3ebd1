"""An artist's file as one ColouredMesh that fills the room's box."""

from functools import partial
from pathlib import Path

import numpy as np

from viewer.errors import InputError
from viewer.models import read
from viewer.models.model import Z_UP_FROM, Model, rows_by_label
from viewer.progress import note
from viewer.rooms.bake.mesh import (
    ColouredMesh,
    area_vectors,
    areas,
    blend,
    corner_weights,
    dot,
    groups,
    lattice,
    unit,
    welded,
)

SIDE_LIMITS = (0.05, 100.0)  # metres

_TEXTURE_SIDE = 2048  # nothing is baked finer than this
_GENTLE = np.cos(np.radians(35))
_CREASE = 0.6  # cosine; a normal further than this from its face was averaged over a sharp edge


def read_model(path: Path, up: str) -> tuple[ColouredMesh, np.ndarray]:
    """The triangles, from (0, 0, 0) to the size that comes with them: width, depth, height."""
    if path.suffix.lower() not in (".glb", ".gltf", ".obj"):
        raise InputError(f"{path}: cannot bake this kind of file; export it as GLB, glTF or OBJ")
    model = read.read_model(path, texture_side=_TEXTURE_SIDE).transformed(Z_UP_FROM[up])
    size = _size(path, model.triangles)
    corners = (model.triangles - model.triangles.min(axis=(0, 1))).astype(np.float32)
    facing = unit(area_vectors(model.triangles)).astype(np.float32)
    if path.suffix.lower() == ".obj":
        normals = _smoothed(corners, facing)
    else:
        gentle = dot(model.normals, facing[:, None]) > _CREASE
        normals = np.where(gentle[..., None], model.normals, facing[:, None])
    mesh = ColouredMesh(corners, facing, normals, np.arange(len(corners)), partial(_paint, model))
    return mesh[(areas(corners) > 1e-12) & _opaque(path, model)], size


def _size(path: Path, corners: np.ndarray) -> np.ndarray:
    if not np.isfinite(corners).all():
        raise InputError(f"{path}: some vertices are not numbers; repair the mesh")
    size = np.ptp(corners, axis=(0, 1))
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


def _opaque(path: Path, model: Model) -> np.ndarray:
    """Furniture has no transparency, so each triangle is kept or left out whole."""
    opaque = np.ones(len(model.material), bool)
    for index, chosen in rows_by_label(model.material):
        material = model.materials[index]
        cutoff = {"mask": material.alpha_cutoff, "blend": 0.5}.get(material.alpha_mode, 0)
        cutoff = np.inf if material.transmission > 0.5 else cutoff
        if cutoff > 0 and not any(material.emission):
            uv = corner_weights(lattice(12)) @ model.uv[chosen].reshape(-1, 3, 4)
            solid = material.base_color_at(uv.reshape(-1, 12, 2, 2))[..., 3] >= cutoff
            opaque[chosen] = solid.mean(axis=1) > 0.3
    if not opaque.all():
        note(f"{path}: left out {(~opaque).sum():,} transparent triangles")
    return opaque
