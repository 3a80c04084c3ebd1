"""Which of the baked triangles are screens. An artist says so by a glowing material's name."""

import re

import numpy as np

from viewer.models.model import Model
from viewer.rooms.bake.mesh import ColouredMesh, pieces
from viewer.rooms.bake.rays import Tracer
from viewer.rooms.room import TELEVISION

_WORDS = (("tv", "television"), ("monitor", "screen", "display"))
_LIFT, _SLACK = 0.01, 0.002  # metres above a triangle that a ray starts, and that it may be out by


class Screens:
    """They are found again by place, which still works once a model has been simplified."""

    def __init__(self, model: Model) -> None:
        kinds = np.array([_kind(material.name) for material in model.materials])[model.material]
        self._corners, self._televisions = model.triangles[kinds >= 0], kinds[kinds >= 0] == 0

    def among(self, mesh: ColouredMesh) -> np.ndarray:
        """As `Furniture.screens`."""
        numbers = np.zeros(len(mesh), np.uint8)
        if not (len(self._corners) and len(mesh)):
            return numbers
        monitors = TELEVISION + 1 + pieces(self._corners) % (255 - TELEVISION)
        origins = mesh.corners.mean(axis=1) + _LIFT * mesh.facing
        hits = Tracer(self._corners).cast(origins, -mesh.facing)
        found = np.where(self._televisions, TELEVISION, monitors)[hits.triangles]
        glows = mesh[hits.rays].mean_colours(16)[:, 3:].any(axis=1)
        numbers[hits.rays] = found * (glows & (abs(hits.distances - _LIFT) < _SLACK))
        return numbers


def _kind(name: str) -> int:
    """An index into _WORDS, or -1. "TVScreen.001" and "tv_screen" have the same words."""
    words = {word.lower() for word in re.findall("[A-Z]+(?![a-z])|[A-Z]?[a-z]+", name)}
    return next((kind for kind, own in enumerate(_WORDS) if words.intersection(own)), -1)
