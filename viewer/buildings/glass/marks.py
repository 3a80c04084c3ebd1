"""What a scene says is glass: materials by their names, and patches by a point on each."""

import unicodedata
from dataclasses import dataclass

import numpy as np
import shapely

from viewer.buildings.glass.surface import Surface
from viewer.buildings.report import log
from viewer.errors import SettingError, suggestion
from viewer.models.model import Z_UP_FROM
from viewer.scene.schema import Building

NEAR = 0.1  # metres: a point means a patch that is no further away than this


@dataclass(frozen=True)
class Marks:
    """Of each patch. A point outranks a name, and `not_glass` the other keys."""

    named: np.ndarray  # its material is glass
    forced: np.ndarray  # it is to have a room, wherever it is
    refused: np.ndarray


def building_from_file(building: Building) -> np.ndarray:
    """The (3, 3) matrix of `up` and `scale`."""
    is_city = building.file is not None and building.file.suffix.lower().endswith("json")
    return np.diag(building.scale) @ Z_UP_FROM["z" if is_city else building.up]


def read_marks(surface: Surface, building: Building) -> Marks:
    material = surface.patches.material
    named = named_materials(surface.names, building)[material]
    barred = _materials(surface.names, building, "not_glass")[material]
    forced, refused = (_patches(surface, building, key) for key in ("also_glass", "not_glass"))
    refused |= barred & ~forced
    return Marks(named & ~refused, forced & ~refused, refused)


def named_materials(names: tuple[str, ...], building: Building) -> np.ndarray:
    return _materials(names, building, "glass") | _materials(names, building, "also_glass")


def _materials(names: tuple[str, ...], building: Building, key: str) -> np.ndarray:
    wanted = [item for item in getattr(building, key) or () if isinstance(item, str)]
    folded = [_folded(name) for name in names]
    for name in wanted:
        if _folded(name) not in folded:
            known = set(names) - {""}
            hint = suggestion(name, known) if known else "it has no named materials"
            raise SettingError(f'{key}: {building.file}: no material is named "{name}"; {hint}')
    return np.isin(folded, [_folded(name) for name in wanted])


def _folded(name: str) -> str:
    """macOS stores an accent apart from its letter, and a keyboard types the two as one."""
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())


def _patches(surface: Surface, building: Building, key: str) -> np.ndarray:
    marked = np.zeros(len(surface.patches), bool)
    points = [item for item in getattr(building, key) if not isinstance(item, str)]
    if points:
        patch = patches_at(surface, np.array(points) @ building_from_file(building).T)
        marked[patch[patch >= 0]] = True
        for index in np.flatnonzero(patch < 0):
            log.warning("%s: %s is not on the model, and marks nothing", key, list(points[index]))
    return marked


def patches_at(surface: Surface, points: np.ndarray) -> np.ndarray:
    """The patch nearest to each point, or -1. Of two in one place it is the smaller: the pane."""
    mesh = surface.mesh
    point, triangle = surface.tracer.near(points[:, None], NEAR)
    corners, normal = mesh.triangles[triangle] - points[point, None], mesh.normals[triangle]
    across = corners[:, 1] - corners[:, 0]
    across /= np.linalg.norm(across, axis=1, keepdims=True)
    local = corners @ np.stack([across, np.cross(normal, across), normal], axis=2)
    beside = shapely.distance(shapely.polygons(local[..., :2]), shapely.Point(0, 0))
    distance, patch = np.hypot(beside, local[:, 0, 2]), surface.patch[triangle]
    order = np.lexsort((-surface.patches.area[patch], -(distance // (2 * mesh.tolerance))))
    order = order[distance[order] <= NEAR]
    nearest = np.full(len(points), -1)
    nearest[point[order]] = patch[order]
    return nearest
