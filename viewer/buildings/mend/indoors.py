"""The inner faces of walls that are modelled with a thickness."""

import numpy as np

from viewer.buildings.mend.overhead import Overhead
from viewer.buildings.mend.topology import WeldedMesh
from viewer.buildings.plane import xy
from viewer.buildings.skin import distance_outside
from viewer.buildings.structure import Panels

# In storeys.
THICKEST_WALL = 0.3
WIDEST_EAVES = 0.5


def face_indoors(
    mesh: WeldedMesh, building: np.ndarray, panels: Panels, storey: float
) -> np.ndarray:
    """Whether each panel is one side of a slab, and has its building's roof over it."""
    middle, level = (panels.left + panels.right) / 2, (panels.bottom + panels.top) / 2
    inward, reach = 1j * panels.direction, THICKEST_WALL * storey
    behind = distance_outside(panels, panels.building, middle + 1e-3 * inward, level, inward, reach)
    thin = np.flatnonzero(behind < reach)
    indoors = np.zeros(len(panels), bool)
    if len(thin):
        before = np.column_stack([xy(middle - inward * WIDEST_EAVES * storey), level])[thin]
        point, triangle, height = Overhead(mesh, mesh.normals[:, 2] > 0).crossings(before)
        panel = thin[point]
        indoors[panel[(height > level[panel]) & (building[triangle] == panels.building[panel])]] = (
            True
        )
    return indoors
