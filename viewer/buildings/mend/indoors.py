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
    start = middle + 1e-3 * inward
    behind = distance_outside(panels, panels.building, start, level, inward, reach, any_exit=True)
    thin = np.flatnonzero(behind < reach)
    indoors = np.zeros(len(panels), bool)
    if len(thin):
        before = np.column_stack([xy(middle - inward * WIDEST_EAVES * storey), level])[thin]
        roofs = Overhead(mesh, mesh.normals[:, 2] > 0, label=building)
        indoors[thin] = roofs.covers(before, panels.building[thin])
    return indoors
