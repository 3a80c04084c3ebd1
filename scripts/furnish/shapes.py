"""The few shapes that all furniture is made of. They stand on z = 0, centred on the origin."""

from collections.abc import Sequence
from itertools import product

import numpy as np
from numpy.typing import ArrayLike
from PIL import Image
from scipy.spatial import ConvexHull

from .colours import BRASS, INK, LEATHER, STEEL
from .model import Finish, Model, Paint, Part, area_normals, unit

SIGNS = np.array(list(product((-1, 1), repeat=3)))
SHARP, ROUND, SOFT = 5.0, 62.0, 100.0  # faces that meet at less than this angle shade as one
GLOSS = {STEEL: 4.0, BRASS: 3.0, INK: 0.7, LEATHER: 0.9}  # of the colours that stand for materials


def hull(points: ArrayLike, paint: Paint, crease: float = SHARP) -> Model:
    """The convex solid around some points. A picture fills it as seen along each axis."""
    found = ConvexHull(np.reshape(points, (-1, 3)))
    corners, outward = found.points[found.simplices], found.equations[:, :3]
    inside_out = (area_normals(corners) * outward).sum(axis=1) < 0
    corners[inside_out] = corners[inside_out, ::-1]
    in_bounds = (corners - found.min_bound) / (found.max_bound - found.min_bound)
    axes = np.array([(1, 2), (0, 2), (0, 1)])[np.abs(outward).argmax(axis=1)]
    uv = np.take_along_axis(in_bounds, axes[:, None, :], axis=2)
    return _model(corners, uv, paint, crease, solid=True)


def sheet(grid: ArrayLike | list, paint: Paint, crease: float = SOFT) -> Model:
    """A surface through (rows, columns, 3) points. From its front, rows go up, columns right."""
    points = np.asarray(grid, dtype=float)
    rows, columns = points.shape[:2]
    uv = np.stack(np.meshgrid(np.linspace(0, 1, columns), np.linspace(0, 1, rows)), axis=-1)
    first = np.arange(rows * columns).reshape(rows, columns)[:-1, :-1].reshape(-1, 1)
    faces = (first + np.array([0, 1, columns + 1, 0, columns + 1, columns])).reshape(-1, 3)
    corners = points.reshape(-1, 3)[faces]
    has_area = np.linalg.norm(area_normals(corners), axis=1) > 1e-9  # not so at a lathe's poles
    return _model(corners[has_area], uv.reshape(-1, 2)[faces][has_area], paint, crease)


def box(width: float, depth: float, height: float, paint: Paint) -> Model:
    return hull((SIGNS + np.array([0, 0, 1])) * (width, depth, height) / 2, paint)


def panel(width: float, height: float, paint: Paint) -> Model:
    """One upright quad."""
    return sheet([[(x, 0, z) for x in (-width / 2, width / 2)] for z in (0, height)], paint)


def faced(width: float, depth: float, height: float, paint: Paint, front: Paint) -> Model:
    """A box with a picture on its front alone, which saves the atlas for what shows."""
    [body] = box(width, depth, height, paint).parts
    rest = Model((body.only(body.normals[:, 0, 1] > -0.5),))
    return rest + panel(width, height, front).at(0, -depth / 2)


def mat(width: float, depth: float, paint: Paint) -> Model:
    """One level quad, just clear of what it lies on."""
    return panel(width, depth, paint).tilted(90).at(0, -depth / 2, 0.003)


def padded(width: float, depth: float, height: float, paint: Paint, bevel: float = 0.04) -> Model:
    """An upholstered box."""
    half = np.array([width, depth, height]) / 2
    corner = half - np.minimum(bevel, half * 0.8) * (1 - np.eye(3))
    return hull(SIGNS[:, None] * corner, paint, ROUND).at(z=height / 2)


def slab(width: float, depth: float, height: float, paint: Paint, radius: float = 0.06) -> Model:
    """A board with rounded corners."""
    angles = np.radians([0, 45, 90] if radius < 0.15 else [0, 22.5, 45, 67.5, 90])
    arc = np.stack([np.cos(angles), np.sin(angles), np.zeros_like(angles)], axis=1) * radius
    corner = arc + np.array([width / 2 - radius, depth / 2 - radius, height / 2])
    return hull(SIGNS[:, None] * corner, paint, ROUND).at(z=height / 2)


def pillow(width: float, height: float, thickness: float, paint: Paint) -> Model:
    """Upright, plump in the middle, with corners that stick out."""
    u, v = np.meshgrid(*[np.array([-1, -0.6, 0, 0.6, 1])] * 2)
    plump = np.sqrt((1 - u**2) * (1 - v**2))
    front = np.stack([u * (0.9 + 0.1 * v**2), -plump, v * (0.9 + 0.1 * u**2) + 1], axis=-1)
    face = sheet(front * (width, thickness, height) / 2, paint)
    return face + face.at(turn=180)


def lathe(profile: Sequence[tuple[float, float]], paint: Paint, sides: int = 10) -> Model:
    """Turn (radius, height) points, listed up the outside, about Z."""
    return sheet([_circle(radius, z, sides) for radius, z in profile], paint, ROUND)


def drum(radius: float, height: float, paint: Paint, sides: int = 10, top: float = 0) -> Model:
    """A closed cylinder, which tapers if the top has its own radius."""
    rings = [_circle(radius, 0, sides)[:-1], _circle(top or radius, height, sides)[:-1]]
    return hull(rings, paint, ROUND)


def ball(radius: float, paint: Paint, sides: int = 8) -> Model:
    angles = np.linspace(0, np.pi, sides // 2 + 2)
    return lathe([(radius * np.sin(a), radius * (1 - np.cos(a))) for a in angles], paint, sides)


def rod(start: ArrayLike, end: ArrayLike, radius: float, paint: Paint, tip: float = 0) -> Model:
    """An open tube of four sides, which shades as round."""
    ends = np.array([start, end], dtype=float)
    along = unit(ends[1] - ends[0])
    across = unit(np.cross(along, (0, 1, 0) if abs(along[1]) < 0.9 else (1, 0, 0)))
    ring = _circle(1, 0, 4)[:, :2] @ np.array([across, np.cross(along, across)])
    return sheet([ends[0] + ring * radius, ends[1] + ring * (tip or radius)], paint)


def pole(height: float, radius: float, paint: Paint) -> Model:
    """An upright rod. A negative height hangs down."""
    return rod((0, 0, 0), (0, 0, height), radius, paint)


def legs(
    width: float, depth: float, height: float, paint: Paint, radius: float = 0.025, splay: float = 0
) -> Model:
    """Four legs under the corners of a rectangle. Splayed ones taper."""
    model = Model()
    for x, y in product((-1, 1), repeat=2):
        foot = (x * (width / 2 + splay), y * (depth / 2 + splay), 0)
        top = (x * width / 2, y * depth / 2, height)
        model += rod(foot, top, radius * (0.6 if splay else 1), paint, radius)
    return model


def hoop(radius: float, thickness: float, paint: Paint, sides: int = 14) -> Model:
    """A level ring, centred on the origin."""
    outer, inner = radius + thickness / 2, radius - thickness / 2
    return lathe([(inner, -thickness / 2), (outer, 0), (inner, thickness / 2)], paint, sides)


def _circle(radius: float, z: float, sides: int) -> np.ndarray:
    angles = (np.arange(sides + 1) + 0.5) * 2 * np.pi / sides
    return np.stack([radius * np.cos(angles), radius * np.sin(angles), np.full(sides + 1, z)], 1)


def _gloss(look: str | Image.Image) -> float:
    return GLOSS.get(look, 0) if isinstance(look, str) else 0


def _model(
    corners: np.ndarray, uv: np.ndarray, paint: Paint, crease: float, solid: bool = False
) -> Model:
    # Weighting by area keeps big faces flat, and leaves the curve to the bevels between them.
    weighted = np.repeat(area_normals(corners), 3, axis=0)
    points, facing = corners.reshape(-1, 3), unit(weighted)
    shared = np.abs(points[:, None] - points).max(axis=2) < 1e-6
    smooth = shared & (facing @ facing.T > np.cos(np.radians(crease)))
    normals = unit(smooth @ weighted).reshape(corners.shape)
    finish = paint if isinstance(paint, Finish) else Finish(paint, gloss=_gloss(paint))
    return Model((Part(corners, normals, uv, finish, solid),))


def underside(width: float, depth: float, paint: Paint) -> Model:
    """One level quad that faces down, just clear of what it is fixed to."""
    return mat(width, depth, paint).tilted(180)
