"""What a click on a model means for `also_glass` and `not_glass`."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from viewer.buildings.glass.marks import building_from_file, patches_at
from viewer.buildings.glass.surface import Surface
from viewer.scene.schema import Building

if TYPE_CHECKING:
    from viewer.world.placing import Placed


@dataclass(frozen=True, eq=False)
class Glazing:
    """Kept with a shell, to answer clicks. The file is read again at the first of them."""

    building: Building
    read: Callable[[], Surface]
    panes: np.ndarray  # which of the file's triangles have rooms behind them

    @cached_property
    def surface(self) -> Surface:
        return self.read()


@dataclass(frozen=True)
class Picked:
    """Triangles are (N, 3, 3), in the scene."""

    material: str  # the value that marks the whole material; "" if it has no name
    point: tuple[float, float, float]  # the value that marks the patch: the same for every click
    is_glass: bool  # the patch has a room behind it now
    material_is_glass: bool  # some patch of its material has
    patch_triangles: np.ndarray
    material_triangles: np.ndarray


def pick_glass(placed: "Placed", point: np.ndarray) -> Picked | None:
    """What is at a point of the scene, or None if that is not on this entry's model."""
    if (glazing := placed.shell.glazing) is None:
        return None
    surface, local = glazing.surface, (np.asarray(point, float) - placed.position) @ placed.turn
    (number,) = patches_at(surface, local[None])
    if number < 0:
        return None
    mesh, patch = surface.mesh, surface.patches[number : number + 1]
    name = surface.names[patch.material[0]]
    own = surface.patch == number
    alike = (np.array(surface.names) == name)[surface.material]
    glass = np.isin(mesh.source, glazing.panes)
    matrix = building_from_file(glazing.building)
    digits = int(np.ceil(np.log10(np.abs(matrix).max() / mesh.tolerance)))
    x, y, z = np.linalg.solve(matrix, surface.point_on(patch)[0]).round(digits) + 0.0
    return Picked(
        material=name,
        point=(float(x), float(y), float(z)),
        is_glass=bool(glass[own].any()),
        material_is_glass=bool(glass[alike].any()),
        patch_triangles=placed.to_scene(mesh.triangles[own]),
        material_triangles=placed.to_scene(mesh.triangles[alike]),
    )
