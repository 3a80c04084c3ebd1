"""What stands between a probe and a light: furniture, and glass or cloth that lets some through."""

import numpy as np

from viewer.models.model import Model
from viewer.rooms.bake.cutting import colours_at
from viewer.rooms.bake.mesh import ColouredMesh
from viewer.rooms.bake.rays import Tracer

_LAYERS = 4  # of glass on one ray; any more are taken as clear
_STEP = 1e-4  # metres that a ray skips behind each, so that it does not meet it again
_ON_IT = 0.002  # metres
_IN_WINDOW = 0.45  # metres; glass within this is the model's window, which the viewer draws itself


class Filters:
    """The triangles of a model that blend or transmit. Light that passes takes on their colour."""

    def __init__(self, model: Model) -> None:
        clear = np.array([m.alpha_mode == "blend" or m.transmission > 0 for m in model.materials])
        rows = np.flatnonzero(clear[model.material])
        self._model = model.only(rows[model.triangles[rows, :, 1].max(axis=1) > _IN_WINDOW])
        self._tracer = Tracer(self._model.triangles)
        self._transmission = np.array([each.transmission for each in model.materials], np.float32)

    def __bool__(self) -> bool:
        return bool(len(self._model.triangles))

    def include(self, mesh: ColouredMesh) -> np.ndarray:
        """Which of a mesh's triangles are parts of these that were dense enough to be kept."""
        origins = mesh.corners.mean(axis=1) + _ON_IT * mesh.facing
        hits = self._tracer.cast(origins, -mesh.facing)
        found = np.zeros(len(mesh), bool)
        found[hits.rays[abs(hits.distances - _ON_IT) < _STEP]] = True
        return found

    def passed(self, origins: np.ndarray, directions: np.ndarray, reach: float) -> np.ndarray:
        """(N, 3): the share of light that gets along `reach` lengths of each direction."""
        share, rays = np.ones((len(origins), 3), np.float32), np.arange(len(origins))
        gone = np.zeros(len(origins), np.float32)
        for _ in range(_LAYERS):
            hits = self._tracer.cast(
                origins[rays] + gone[rays, None] * directions[rays], directions[rays]
            )
            rays = rays[hits.rays]
            gone[rays] += hits.distances + _STEP / np.linalg.norm(directions[rays], axis=1)
            within = gone[rays] < reach
            rays, rows = rays[within], hits.triangles[within]
            if not len(rays):
                break
            colours = colours_at(self._model, rows, hits.weights[within, None])[:, 0]
            through = self._transmission[self._model.material[rows], None] * colours[:, :3]
            share[rays] *= 1 - colours[:, 3:] * (1 - through)
        return share


class Shadows:
    def __init__(self, opaque: ColouredMesh, filters: Filters) -> None:
        self._tracer = Tracer(
            opaque.corners[~filters.include(opaque)] if filters else opaque.corners
        )
        self._filters = filters

    def passed(
        self, origins: np.ndarray, directions: np.ndarray, wanted: np.ndarray, reach: float
    ) -> np.ndarray:
        """The share of light that reaches (N, 3) origins along the wanted ones of (N, S, 3) rays.

        It is (N, S, 3), or (N, S, 1) if nothing can tint it.
        """
        share = np.zeros((wanted.size, 3 if self._filters else 1), np.float32)
        rays = np.flatnonzero(wanted)
        origins = origins.take(rays // wanted.shape[1], axis=0)
        directions = directions.reshape(-1, 3).take(rays, axis=0)
        clear = self._tracer.clear(origins, directions, reach)
        share[rays[clear]] = (
            self._filters.passed(origins[clear], directions[clear], reach) if self._filters else 1
        )
        return share.reshape(*wanted.shape, -1)
