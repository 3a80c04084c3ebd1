"""Warnings about a model that is at the wrong scale or lies on its side."""

from pathlib import Path

import numpy as np

from viewer.buildings.report import log
from viewer.buildings.topology import Mesh

TOY_HEIGHT = 0.67  # in storeys
TALLER_THAN_ANY = 900  # metres
VAST = 220  # metres: nothing is this large in all three directions


def advise(path: Path, mesh: Mesh, up: str, storey: float) -> None:
    size = np.ptp(mesh.vertices[mesh.corners.ravel()], axis=0)
    if _lies_on_its_side(mesh, np.array([0, -1 if up == "y" else 1, 0])):
        other = "z" if up == "y" else "y"
        log.warning('%s: seems to lie on its side; if so, set up = "%s"', path.name, other)
    elif size[2] < TOY_HEIGHT * storey:
        factor = float(f"{4 * storey / max(size[2], size.max() / 1000):.1g}")
        log.warning(
            "%s: only %.2g m high, too small for rooms; set a scale, such as scale = %g",
            *(path.name, size[2], factor),
        )
    elif size[2] > TALLER_THAN_ANY or (size.min() > VAST and _is_coarse(mesh)):
        log.warning(
            "%s: %.0f m high; if it is in centimetres set scale = 0.01, or in millimetres 0.001",
            *(path.name, size[2]),
        )


def _is_coarse(mesh: Mesh) -> bool:
    """A city can be that large too, but most of its walls are far lower than it is high."""
    upright = np.abs(mesh.normals[:, 2]) < 0.3
    if not upright.any():
        return False
    heights, areas = mesh.triangles[upright, :, 2], mesh.areas[upright]
    return bool(np.average(heights.max(axis=1) - heights.min(), weights=areas) > 0.9 * VAST)


def _lies_on_its_side(mesh: Mesh, other_up: np.ndarray) -> bool:
    """Buildings have few sloping undersides, are open below if at all, and stand on zero."""
    total = mesh.areas.sum()
    overhang, grounded = [], []
    for up in (np.array([0, 0, 1]), other_up):
        rise, heights = mesh.normals @ up, mesh.triangles @ up
        overhang.append(mesh.areas[(rise < -0.27) & (rise > -0.98)].sum() / total)
        grounded.append(heights.min() / max(np.ptp(heights), mesh.tolerance))
    if abs(overhang[0] - overhang[1]) > 0.04:
        return bool(overhang[0] > 2 * overhang[1])
    open_below = mesh.area_vectors[:, 2].sum() > 0.04 * total
    return bool(abs(grounded[1]) < 0.002 and grounded[0] < -0.1 and not open_below)
