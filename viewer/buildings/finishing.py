"""The steps that models and cities share on their way to a shell."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from viewer.buildings.fit.rooms import fit_rooms, without_rooms
from viewer.buildings.measures import RoomSize
from viewer.buildings.mend.orient import orient
from viewer.buildings.mend.topology import WeldedMesh, build_mesh
from viewer.buildings.read.projection import FARTHEST
from viewer.buildings.shell import Shell
from viewer.buildings.structure import Structure
from viewer.errors import InputError

USUAL_ROOM = (4.0, 5.0, 3.0)  # the yardstick where the layout has no room size


def finish(structure: Structure, room_size: RoomSize | None) -> Shell:
    return fit_rooms(structure, room_size) if room_size else without_rooms(structure)


def mended(
    path: Path,
    triangles: np.ndarray,
    scale: tuple[float, ...],
    rows: np.ndarray,
    group: np.ndarray,
    rank: np.ndarray,
) -> WeldedMesh:
    """Some rows of the triangles, scaled, welded and wound outward. Of repeats the first stays."""
    triangles, mirrored = triangles * scale, np.prod(scale) < 0
    sound = rows[(np.abs(triangles) < 10 * FARTHEST).all(axis=(1, 2))[rows]]
    mesh = build_mesh(triangles[sound], group[sound], rank[sound]) if len(sound) else None
    if mesh is None or not len(mesh.corners):
        raise InputError(f"{path}: has no triangles with an area; export the model's faces")
    mesh = replace(mesh, source=sound[mesh.source])
    return orient(mesh.flip(np.full(len(mesh.corners), mirrored)))
