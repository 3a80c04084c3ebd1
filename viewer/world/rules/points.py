"""From a point in the scene to the face, column and storey that it lies on."""

from dataclasses import dataclass

import numpy as np

from viewer.arrays import floor
from viewer.world.site import Site

REACH = 1.0  # metres from a face, within which a point counts as on it
_PLAIN_HANDICAP = 0.01  # metres. On an edge, the wall with windows is the one that was meant


@dataclass(frozen=True)
class Spot:
    face: int
    building: int
    wall: int  # or -1 on a face with no rooms, where the rest means nothing
    column: int
    storey: int


def spot_at(site: Site, point: tuple[float, float, float]) -> Spot | None:
    here, mesh = np.array(point) - site.origin, site.mesh
    near = ((mesh.boxes[:, 0] - REACH <= here) & (here <= mesh.boxes[:, 1] + REACH)).all(axis=1)
    runs = [mesh.vertices[mesh.starts[at] : mesh.starts[at + 1]] for at in np.flatnonzero(near)]
    if not runs or not len(site.faces):
        return None
    vertices = np.concatenate(runs)
    a, b, c = (vertices["position"][corner::3] - here for corner in range(3))
    gap = np.maximum(np.minimum(np.minimum(a, b), c), -np.maximum(np.maximum(a, b), c))
    close = np.flatnonzero((gap[:, 0] <= REACH) & (gap[:, 1] <= REACH) & (gap[:, 2] <= REACH))
    faces = vertices["face"][3 * close].astype(int)
    distance = _distances(np.stack([a[close], b[close], c[close]], axis=1))
    distance += _PLAIN_HANDICAP * (site.wall_of_face[faces] < 0)
    if not (distance <= REACH).any():
        return None

    face = int(faces[np.nanargmin(distance)])
    record, wall = site.faces[face], int(site.wall_of_face[face])
    offset = here - record["origin"]
    column = floor(offset @ record["right"] / record["room_width"]).clip(0, record["columns"] - 1)
    storey = floor(offset @ record["up"] / record["storey_height"]).clip(0, record["storeys"] - 1)
    lowest = site.walls.lowest[wall] if wall >= 0 else 0
    return Spot(face, int(site.building_of_face[face]), wall, int(column), int(max(storey, lowest)))


def _distances(triangles: np.ndarray) -> np.ndarray:
    """From the origin to each: to its plane if the foot is inside it, or else to an edge."""
    edges = np.roll(triangles, -1, axis=1) - triangles
    along = -(triangles * edges).sum(axis=-1) / np.maximum((edges * edges).sum(axis=-1), 1e-30)
    to_edge = np.linalg.norm(triangles + edges * along.clip(0, 1)[..., None], axis=-1).min(axis=1)
    spokes = np.cross(triangles, edges)
    normal = spokes.sum(axis=1)
    inside = ((spokes * normal[:, None]).sum(axis=-1) > 0).all(axis=1)
    to_plane = abs((triangles[:, 0] * normal).sum(axis=-1))
    return np.where(inside, to_plane / np.maximum(np.linalg.norm(normal, axis=-1), 1e-30), to_edge)
