"""Warnings about a model that is at the wrong scale, is tilted, or lies on its side."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from viewer.buildings.mend.overhead import Overhead
from viewer.buildings.mend.topology import WeldedMesh
from viewer.buildings.report import log

TOY_HEIGHT = 0.67  # in storeys
TALLER_THAN_ANY = 900  # metres
VAST = 220  # metres: nothing is this large in all three directions
THICKEST_ROOF = 0.8  # metres
SAMPLES = 64
SQUARE = np.radians(3)  # a face this near to level or upright counts as such


def advise(path: Path, mesh: WeldedMesh, up: str, storey: float) -> bool:
    """Whether there was anything to warn of."""
    size = np.ptp(mesh.vertices[mesh.corners.ravel()], axis=0)
    if tilt := _tilt(mesh):
        log.warning(
            "%s: seems to be tilted by %.0f degrees, as map tiles are, and rooms need upright "
            "walls; export it standing level, since `rotation` turns the rooms too",
            *(path.name, tilt),
        )
    elif _lies_on_its_side(mesh, np.array([0, -1 if up == "y" else 1, 0])):
        other = "z" if up == "y" else "y"
        log.warning('%s: seems to lie on its side; if so, set up = "%s"', path.name, other)
    elif size[2] < TOY_HEIGHT * storey:
        factor = float(f"{4 * storey / max(size[2], size.max() / 1000):.1g}")
        log.warning(
            "%s: only %.2g m high, too small for real rooms; set a scale, such as scale = %g",
            *(path.name, size[2], factor),
        )
    elif size[2] > TALLER_THAN_ANY or (size.min() > VAST and _is_coarse(mesh)):
        log.warning(
            "%s: %.0f m high; if it is in centimetres set scale = 0.01, or in millimetres 0.001",
            *(path.name, size[2]),
        )
    else:
        return False
    return True


def _tilt(mesh: WeldedMesh) -> float:
    """Degrees from Z to the nearest axis that the faces are far more square to, or 0."""
    reached = np.cumsum(mesh.areas)
    by_area = np.searchsorted(
        reached, (np.arange(16 * SAMPLES) + 0.5) / (16 * SAMPLES) * reached[-1]
    )
    normals = mesh.normals[by_area]
    if (np.abs(normals[:, 2]) > np.cos(SQUARE)).mean() > 0.02:  # it has a level roof or floor
        return 0
    # Up is a roof's normal, or the line in which two walls meet.
    few = normals[:: len(normals) // SAMPLES]
    axes = np.vstack([(0, 0, 1), (0, 1, 0), few, np.cross(few[:, None], few).reshape(-1, 3)])
    axes = axes[np.linalg.norm(axes, axis=1) > 0.5]
    axes /= np.linalg.norm(axes, axis=1, keepdims=True)
    along = np.abs(axes @ normals.T)
    square = ((along < np.sin(SQUARE)) | (along > np.cos(SQUARE))).mean(axis=1)
    as_filed = square[:2].max()  # with either `up`
    square *= np.abs(axes[:, 2]) > np.sin(SQUARE)  # a level axis is a roof's ridge
    best = square > max(0.7, as_filed + 0.2, square.max() - 0.02)
    return float(np.degrees(np.arccos(np.abs(axes[best, 2]).max()))) if best.any() else 0


def _is_coarse(mesh: WeldedMesh) -> bool:
    """A city can be that large too, but most of its walls are far lower than it is high."""
    upright = np.abs(mesh.normals[:, 2]) < 0.3
    if not upright.any():
        return False
    heights, areas = mesh.triangles[upright, :, 2], mesh.areas[upright]
    return bool(np.average(heights.max(axis=1) - heights.min(), weights=areas) > 0.9 * VAST)


def _lies_on_its_side(mesh: WeldedMesh, other_up: np.ndarray) -> bool:
    """Buildings have few sloping undersides, are open below if at all, and stand on zero."""
    total = mesh.areas.sum()
    overhang, grounded = [], []
    for up in (np.array([0, 0, 1]), other_up):
        heights = mesh.triangles @ up
        overhang.append(_overhang(mesh, up) / total)
        grounded.append(heights.min() / max(np.ptp(heights), mesh.tolerance))
    if abs(overhang[0] - overhang[1]) > 0.04:
        return bool(overhang[0] > 2 * overhang[1])
    open_below = mesh.area_vectors[:, 2].sum() > 0.04 * total
    return bool(abs(grounded[1]) < 0.002 and grounded[0] < -0.1 and not open_below)


def _overhang(mesh: WeldedMesh, up: np.ndarray) -> float:
    """The area of sloping undersides, but for those of thin things such as a roof."""
    mesh = replace(
        mesh, vertices=mesh.vertices @ np.array([(1, 0, 0), np.cross(up, (1, 0, 0)), up]).T
    )
    rise = mesh.normals[:, 2]
    under = np.flatnonzero((rise < -0.27) & (rise > -0.98))
    if not len(under):
        return 0
    sample = under[np.argsort(-mesh.areas[under], kind="stable")[:SAMPLES]]
    points = mesh.triangles[sample].mean(axis=1)
    point, _, height = Overhead(mesh, (rise > 0.27) & (rise < 0.98)).crossings(points)
    thickness = height - points[point, 2]
    limit = min(THICKEST_ROOF, 0.1 * np.ptp(mesh.triangles[..., 2]))
    thin = np.isin(np.arange(len(sample)), point[(thickness > 0) & (thickness < limit)])
    return float(mesh.areas[under].sum() * np.average(~thin, weights=mesh.areas[sample]))
