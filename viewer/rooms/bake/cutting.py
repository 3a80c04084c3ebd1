"""Traced furniture is opaque, so what is see-through is cut away: leaves get their outlines."""

from dataclasses import replace
from functools import cache

import contourpy
import numpy as np
import shapely
from scipy import ndimage

from viewer.arrays import rows_by_label
from viewer.models.model import Model, ModelMaterial, unit
from viewer.progress import note
from viewer.rooms.bake.mesh import areas, corner_weights, lattice, length

BUDGET = 5_000  # triangles for outlines, of the 12,000 that furniture may have

_SAMPLES = 4_000_000  # of alpha, for all outlines together
_FINEST = 0.004  # metres between those samples
_TOLERANCES = _FINEST * 1.5 ** np.arange(6)  # metres that an outline may move, to fit the budget
_KEPT_WHOLE = 0.3  # a triangle that cannot be cut stays if this share of it is there
_SOLID = 0.5 - 1e-6  # blending the corners' alpha rounds it
_CORNERS = np.eye(3, dtype=np.float32)


def colours_at(model: Model, triangles: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """(N, S, 4) base colour at (N, S, 3) weights, with the alpha that its mode makes of it."""
    colours = weights @ model.colors[triangles]
    for index, chosen in rows_by_label(model.material[triangles]):
        material = model.materials[index]
        uv = weights[chosen] @ model.uv[triangles[chosen]].reshape(-1, 3, 4)
        found = colours[chosen] * material.base_color_at(uv.reshape(len(chosen), -1, 2, 2))
        if material.alpha_mode != "blend":
            found[..., 3] = (
                material.alpha_mode == "opaque" or found[..., 3] >= material.alpha_cutoff
            )
        colours[chosen] = found
    return colours


def solid_parts(model: Model) -> Model:
    """What hides at least half of what is behind it."""
    clear = [each.alpha_mode != "opaque" or each.transmission > 0 for each in model.materials]
    rows = np.flatnonzero(np.array(clear)[model.material] & (areas(model.triangles) > 1e-12))
    if not len(rows):
        return model
    share = np.ones(len(model.triangles))
    spots = corner_weights(lattice(int(np.clip(_SAMPLES // len(rows), 3, 987))))
    spots = np.broadcast_to(spots, (len(rows), *spots.shape))
    share[rows] = (_cover(model, rows, spots) >= _SOLID).mean(axis=1)
    partly = (share > 0) & (share < 1)
    if 2 * partly.sum() > BUDGET:
        note("too many triangles have cut-outs to trim them; each is kept or left out whole")
        share, partly = np.where(share > _KEPT_WHOLE, 1, 0), np.zeros_like(partly)
    if not share.all():
        note(f"left out {(share == 0).sum():,} transparent triangles")
    whole = np.flatnonzero(share == 1)
    source, weights = _cut(model, np.flatnonzero(partly))
    weights = np.concatenate([np.broadcast_to(_CORNERS, (len(whole), 3, 3)), weights])
    kept = model.only(np.append(whole, source))
    return replace(
        kept,
        triangles=weights @ kept.triangles,
        normals=unit(weights @ kept.normals),
        uv=(weights @ kept.uv.reshape(-1, 3, 4)).reshape(-1, 3, 2, 2).astype(np.float32),
        colors=(weights @ kept.colors).astype(np.float32),
        materials=_bled(model.materials, set(model.material[partly].tolist())),
    )


def _cover(model: Model, triangles: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """(N, S), from 0 to 1. A glass globe that glows is a lamp, and only its maps can cut it."""
    hides = [
        1 / max(each.base_color[3], 1e-6) if any(each.emission) else 1 - each.transmission
        for each in model.materials
    ]
    alpha = colours_at(model, triangles, weights)[..., 3]
    return np.minimum(alpha * np.array(hides)[model.material[triangles, None]], 1)


def _cut(model: Model, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Triangles that fill the outlines: whose each is, and (N, 3, 3) weights of its corners."""
    if not len(rows):
        return rows, np.zeros((0, 3, 3))
    frames = _frames(model.triangles[rows])
    wanted = np.linalg.norm(frames, axis=2).max(axis=1) / _FINEST
    steps = np.maximum(wanted * min(1, (_SAMPLES / (wanted**2).sum()) ** 0.5), 8).astype(int)
    outlines = np.array([_outline(model, *each) for each in zip(rows, frames, steps, strict=True)])
    polygons, owner = shapely.get_parts(outlines, return_index=True)
    for tolerance in _TOLERANCES:
        large = shapely.area(polygons) > tolerance**2
        simple = shapely.simplify(polygons[large], tolerance)
        if shapely.get_num_coordinates(simple).sum() <= BUDGET:
            break
    filled = shapely.constrained_delaunay_triangles(shapely.buffer(simple, 0))
    triangles, polygon = shapely.get_parts(filled, return_index=True)
    owner = owner[large][polygon]
    along = (
        shapely.get_coordinates(triangles).reshape(-1, 4, 2)[:, :3] @ np.linalg.inv(frames)[owner]
    )
    weights = np.dstack([1 - along.sum(axis=2), along])
    backward = np.linalg.det(weights) < 0
    weights[backward] = weights[backward, ::-1]
    return rows[owner], weights


def _frames(triangles: np.ndarray) -> np.ndarray:
    """(N, 2, 2): the two edges from each triangle's first corner, laid flat, in metres."""
    first, second = np.moveaxis(triangles[:, 1:] - triangles[:, :1], 1, 0)
    base = length(first)
    flat = [base, 0 * base, (first * second).sum(axis=1) / base, 2 * areas(triangles) / base]
    return np.stack(flat, axis=1).reshape(-1, 2, 2)


def _outline(model: Model, row: int, frame: np.ndarray, steps: int) -> shapely.MultiPolygon:
    """The solid parts of one triangle, in its flat frame."""
    across, down = np.meshgrid(np.arange(steps + 1), np.arange(steps + 1))
    weights = np.dstack([steps - across - down, across, down]).reshape(1, -1, 3) / np.float32(steps)
    inside = 0.9997 * weights + 0.0001  # on an edge, a texture may already have wrapped round
    cover = _cover(model, np.array([row]), inside).reshape(across.shape)
    tracer = contourpy.contour_generator(
        z=np.ma.masked_where(across + down > steps, cover), fill_type="OuterOffset"
    )
    polygons = []
    for points, starts in zip(*tracer.filled(_SOLID, 2), strict=True):
        rings = np.split(np.asarray(points) / steps @ frame, np.asarray(starts)[1:-1])
        polygons.append((rings[0], rings[1:]))
    return shapely.MultiPolygon(polygons)


def _bled(materials: tuple[ModelMaterial, ...], cut: set[int]) -> tuple[ModelMaterial, ...]:
    """Clear texels are often black, which would fringe an outline: they take the nearest colour."""
    images = {
        id(m.base_color_map.pixels): m.base_color_map.pixels for m in materials if m.base_color_map
    }

    @cache
    def bled(key: int) -> np.ndarray:
        pixels = images[key]
        clear = pixels[..., 3] < pixels[..., 3].max() / 4
        nearest = ndimage.distance_transform_edt(clear, return_distances=False, return_indices=True)
        return pixels[tuple(nearest)]

    return tuple(
        replace(each, base_color_map=replace(texture, pixels=bled(id(texture.pixels))))
        if index in cut and (texture := each.base_color_map)
        else each
        for index, each in enumerate(materials)
    )
