"""Which of a model's triangles are walls, and which are furniture."""

from dataclasses import dataclass, replace

import numpy as np

from viewer.progress import note
from viewer.rooms.bake.mesh import ColouredMesh, areas, floats, group_bounds, pieces
from viewer.rooms.bake.rays import (
    ACROSS_WINDOW,
    AXIS,
    BACK,
    FLOOR,
    FRONT,
    INWARD,
    LEFT,
    RIGHT,
    Tracer,
    distance_to_side,
    wall_points,
)

ON_PLANE = 0.003  # metres from a plane that count as lying on it
PLASTER = (0.72, 0.70, 0.66)

_THICKEST = 0.45  # metres; kitchen units and wardrobes are deeper than this
_THICKEST_FRONT = 0.65
_FRAME_REACH = 0.12  # how far a window's frame and sill may stand out from their wall
_LIFT = 0.001  # keeps furniture off the walls, which would flicker through it


@dataclass(frozen=True)
class Shell:
    size: np.ndarray  # (3,) metres
    walls: tuple[ColouredMesh, ...]  # five, in the order of WALLS; each may be empty
    thickness: np.ndarray  # (5,) from each side of the box to its wall's inner face


def split(model: ColouredMesh, size: np.ndarray) -> tuple[Shell, ColouredMesh]:
    """The walls and the furniture. The wall on the window side is in neither."""
    reach = np.stack([distance_to_side(model.corners, s, size).max(axis=1) for s in range(6)])
    thickness = np.array([_thickness(model, side, reach[side], size) for side in range(5)])
    in_wall = (reach[:5] <= thickness[:, None] + ON_PLANE).any(axis=0)
    on_side = reach[:5] <= ON_PLANE
    piece = pieces(model.corners)
    front = _front_wall(model, piece, ~in_wall, size, thickness)
    if front.any() and not on_side[BACK].any():
        note("the window side has a wall and the back has none; is the model facing away from +Z?")
    elif _covers(model, on_side, BACK, size) > 0.5 > _covers(model, on_side, FLOOR, size):
        note("the model has a back wall but no floor; if it lies on its side, change --up")

    # The back of a cupboard lies on a wall too, but shows when that wall is a window.
    backs = np.zeros(len(model), bool)
    loose = np.isin(piece, piece[~in_wall & ~front])
    for side in (BACK, LEFT, RIGHT):
        outward = model.facing @ INWARD[side] < -0.9
        if thickness[side] == 0 and (on_side[side] & ~outward).any():
            backs |= on_side[side] & outward & loose
    flat = reach[:5].min(axis=0) <= ON_PLANE
    lamps = np.zeros(len(model), bool)
    lamps[flat] = model[flat].mean_colours(8)[:, 3:].any(axis=1)

    furniture = model[(~flat | backs | lamps) & ~front]
    furniture = replace(furniture, corners=np.clip(furniture.corners, _LIFT, size - _LIFT))
    shell = Shell(size, tuple(model[chosen & ~backs] for chosen in on_side), thickness)
    return shell, furniture[areas(furniture.corners) > 1e-12]


def _covers(model: ColouredMesh, on_side: np.ndarray, side: int, size: np.ndarray) -> float:
    """The share of a side of the box that has triangles on it."""
    return float(areas(model.corners[on_side[side]]).sum() / np.delete(size, AXIS[side]).prod())


def wall_pictures(shell: Shell, pixels: int, samples: int) -> np.ndarray:
    """(5, pixels, pixels, 3) linear albedo, from `samples` squared rays a pixel."""
    pictures = np.empty((5, pixels, pixels, 3), np.float32)
    for side, wall in enumerate(shell.walls):
        origins = wall_points(side, pixels * samples) * shell.size + 2 * ON_PLANE * INWARD[side]
        albedo = np.tile(floats(PLASTER), (len(origins), 1))
        inward = wall.facing @ INWARD[side] > 0
        bare = np.arange(len(origins))
        # A plain box faces outward. So does the foot of a chair, which must not hide the floor.
        for layer in (wall[inward], wall[~inward]):
            directions = np.broadcast_to(-INWARD[side], (len(bare), 3))
            hits = Tracer(layer.corners).cast(origins[bare], directions)
            albedo[bare[hits.rays]] = layer.colours(hits.triangles, hits.weights)[:, :3]
            bare = np.delete(bare, hits.rays)
        pictures[side] = albedo.reshape(pixels, samples, pixels, samples, 3).mean(axis=(1, 3))
    return pictures


def _planes(
    mesh: ColouredMesh, side: int, reach: np.ndarray, chosen: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Distance, area and (N, 2) extent of each plane parallel to a side, nearest first."""
    chosen = chosen & (abs(mesh.facing[:, AXIS[side]]) > 0.999)
    _, label = np.unique(np.rint(reach[chosen] / ON_PLANE), return_inverse=True)
    low, high = group_bounds(mesh.corners[chosen], label)
    distance = np.zeros(len(low))
    np.maximum.at(distance, label, reach[chosen])
    area = np.bincount(label, areas(mesh.corners[chosen]))
    return distance, area, np.delete(high - low, AXIS[side], axis=1)


def _thickness(model: ColouredMesh, side: int, reach: np.ndarray, size: np.ndarray) -> float:
    near = (reach > ON_PLANE) & (reach < min(_THICKEST, size[AXIS[side]] / 4))
    distance, area, extent = _planes(model, side, reach, near)
    whole = np.delete(size, AXIS[side])
    walls = (area > 0.55 * whole.prod()) & (extent > 0.8 * whole).all(axis=1)
    return float(distance[walls][0]) if walls.any() else 0.0


def _front_wall(
    model: ColouredMesh,
    piece: np.ndarray,
    free: np.ndarray,
    size: np.ndarray,
    thickness: np.ndarray,
) -> np.ndarray:
    """The wall on the window side, with its frames and panes, but not the ends of other walls."""
    reach = model.corners[..., 1].max(axis=1)
    near = free & (reach < min(_THICKEST_FRONT, size[1] / 4))
    distance, area, extent = _planes(model, FRONT, reach, near)
    inner = size[ACROSS_WINDOW] - (thickness[1] + thickness[2], thickness[3] + thickness[4])
    wide, tall = (extent > 0.98 * inner).T
    outer = wide & (distance <= ON_PLANE)  # it need not be tall: a parapet is a wall too
    like_outer = abs(area - area[outer].sum()) < 0.25 * area[outer].sum()
    faces = outer | (wide & (tall | like_outer))
    if not faces.any():
        return np.zeros(len(model), bool)
    depth = distance[faces].max()
    low, high = group_bounds(model.corners, piece)
    frames = (low[:, 1] < depth + ON_PLANE) & (high[:, 1] < depth + _FRAME_REACH)
    # Of what lies in the other walls, their ends and inner faces stay. This wall's own ends go.
    ends = np.zeros(len(model), bool)
    for side in np.flatnonzero(thickness).tolist():
        off_face = abs(distance_to_side(model.corners, side, size) - thickness[side]).max(axis=1)
        ends |= (off_face <= ON_PLANE) & (model.facing @ INWARD[side] < -0.9)
    return ((free | ends) & (reach <= depth + ON_PLANE)) | (free & frames[piece])
