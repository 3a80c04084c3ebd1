"""An artist's file as one ColouredMesh that fills the room's box."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import trimesh

from viewer.errors import InputError
from viewer.images import linear_from_srgb
from viewer.models.opening import open_model
from viewer.progress import note
from viewer.rooms.bake.materials import Material, Materials, vertex_colours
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

_ROOM_FROM_FILE = {"y": np.array([(1.0, 0, 0), (0, 0, -1), (0, 1, 0)]), "z": np.eye(3)}
_GENTLE = np.cos(np.radians(35))
_CREASE = 0.6  # cosine; a normal further than this from its face was averaged over a sharp edge


@dataclass(frozen=True)
class _Surfaces:
    materials: list[Material]
    material: np.ndarray  # (T,)
    uv: np.ndarray  # (T, 3, 2), from the top left
    tint: np.ndarray  # (T, 3, 3) vertex colours


def read_model(path: Path, up: str) -> tuple[ColouredMesh, np.ndarray]:
    """The triangles, from (0, 0, 0) to the size that comes with them: width, depth, height."""
    if path.suffix.lower() not in (".glb", ".gltf", ".obj"):
        raise InputError(f"{path}: cannot bake this kind of file; export it as GLB, glTF or OBJ")
    with open_model(path, looks=True) as opened:
        library = Materials(path, opened.document)
        parts = [_part(part, matrix, _ROOM_FROM_FILE[up]) for matrix, part in opened.placed]
        used = [library.of(part) for _, part in opened.placed]
    corners, facing, normals, uv, tint = map(np.concatenate, zip(*parts, strict=True))
    size = _size(path, corners)
    corners = (corners - corners.min(axis=(0, 1))).astype(np.float32)
    if path.suffix.lower() == ".obj":
        tint = linear_from_srgb(tint)  # only glTF's vertex colours are linear
        normals = _smoothed(corners, facing)

    materials = list(dict.fromkeys(used))
    number = {material: index for index, material in enumerate(materials)}
    material = np.repeat([number[each] for each in used], [len(part[0]) for part in parts])
    surfaces = _Surfaces(materials, material, uv, tint)
    mesh = ColouredMesh(
        corners, facing, normals, np.arange(len(corners)), partial(_paint, surfaces)
    )
    return mesh[(areas(corners) > 1e-12) & _opaque(path, surfaces)], size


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


def _part(part: trimesh.Trimesh, matrix: np.ndarray, turn: np.ndarray) -> tuple[np.ndarray, ...]:
    """Corners, facing, normals, UVs and vertex colours of one placed mesh."""
    linear = turn @ matrix[:3, :3]
    # A mirrored node turns its triangles inside out.
    faces = part.faces if np.linalg.det(linear) > 0 else part.faces[:, ::-1]
    corners = (part.vertices @ linear.T + turn @ matrix[:3, 3])[faces]
    facing = unit(area_vectors(corners))
    normals = np.repeat(facing[:, None], 3, axis=1)
    if "vertex_normals" in part._cache:  # only the file's own: trimesh would round off every box
        smooth = unit(part.vertex_normals @ np.linalg.pinv(linear))[faces]
        normals = np.where(dot(smooth, normals)[..., None] > _CREASE, smooth, normals)
    uv = getattr(part.visual, "uv", None)
    uv = np.zeros((len(part.vertices), 2)) if uv is None else np.nan_to_num(uv[:, :2])
    rest = (facing, normals, (uv * (1, -1) + (0, 1))[faces], vertex_colours(part)[faces])
    return corners, *(values.astype(np.float32) for values in rest)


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


def _paint(surfaces: _Surfaces, triangles: np.ndarray, weights: np.ndarray) -> np.ndarray:
    colours = np.empty((len(triangles), 6), np.float32)
    uv = blend(surfaces.uv[triangles], weights)
    material = surfaces.material[triangles]
    order = np.argsort(material, kind="stable")
    used, starts = np.unique(material[order], return_index=True)
    for index, chosen in zip(used, np.split(order, starts[1:]), strict=False):
        colours[chosen, :3] = surfaces.materials[index].base.at(uv[chosen])[:, :3]
        colours[chosen, 3:] = surfaces.materials[index].emission.at(uv[chosen])[:, :3]
    colours[:, :3] = np.clip(colours[:, :3] * blend(surfaces.tint[triangles], weights), 0, 1)
    return colours


def _opaque(path: Path, surfaces: _Surfaces) -> np.ndarray:
    """Furniture has no transparency, so each triangle is kept or left out whole."""
    opaque = np.ones(len(surfaces.material), bool)
    for index, material in enumerate(surfaces.materials):
        if material.cutoff > 0 and not material.emission.factor[:3].any():
            chosen = surfaces.material == index
            uv = (corner_weights(lattice(12)) @ surfaces.uv[chosen]).reshape(-1, 2)
            solid = material.base.at(uv)[:, 3].reshape(-1, 12) >= material.cutoff
            opaque[chosen] = solid.mean(axis=1) > 0.3
    if not opaque.all():
        note(f"{path}: left out {(~opaque).sum():,} transparent triangles")
    return opaque
