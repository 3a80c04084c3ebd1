"""Which triangles can be seen from outside the room, and which side of them."""

from dataclasses import dataclass

import numpy as np

from viewer.rooms.bake.mesh import ColouredMesh, corner_weights, lattice
from viewer.rooms.bake.rays import (
    BACK,
    FRONT,
    HUNG_ON,
    LEFT,
    RIGHT,
    Tracer,
    cosine_directions,
    glances,
    leave_box,
    shifted,
)

_OFFSET = 2e-4  # metres: clear of float32 rounding, and inside the thinnest board
_WORTH = np.array([0.1, 0.3, 0.3, 0, 0, 1])  # how often each side of a room is a window


@dataclass(frozen=True)
class Sight:
    seen: np.ndarray  # (T,) bool
    reversed: np.ndarray  # (T,) bool: it is the back that is seen
    solid: np.ndarray  # (T,) bool: behind the seen side is the inside of something


def look(
    mesh: ColouredMesh, hung: np.ndarray, size: np.ndarray, random: np.random.Generator
) -> Sight:
    tracers = {side: Tracer(mesh.corners[hung != HUNG_ON[side]]) for side in (BACK, LEFT, RIGHT)}
    tracers[FRONT] = Tracer(mesh.corners)

    def openness(chosen: np.ndarray, rays: int) -> np.ndarray:
        sides = (mesh[chosen], mesh[chosen].flipped(np.ones(len(chosen), bool)))
        return np.stack([_openness(s, hung[chosen], size, tracers, rays, random) for s in sides])

    view = openness(np.arange(len(mesh)), 48)
    doubtful = np.flatnonzero(view[:, 1].max(axis=0) < 0.08)
    view[..., doubtful] = openness(doubtful, 192)
    (front_all, front), (back_all, back) = view

    # A sliver of a large triangle can show though no ray from it got out, so look inward too.
    seen = front_all + back_all > 0
    seen[tracers[FRONT].cast(*glances(size, 400_000, random)).triangles] = True
    # A sheet has one light for both its sides. The artist's side keeps it unless it is clearly
    # the wrong one.
    turned = (back > 3 * front + 0.01) & (2 * back_all > front_all) | (
        (front_all == 0) & (back_all > 0)
    )
    lit, unlit = np.where(turned, (back_all, front_all), (front_all, back_all))
    return Sight(seen, turned, unlit <= 0.1 * lit)


def _openness(
    mesh: ColouredMesh,
    hung: np.ndarray,
    size: np.ndarray,
    tracers: dict[int, Tracer],
    rays: int,
    random: np.random.Generator,
) -> np.ndarray:
    """How much of each triangle's view is of a side that can be a window, and of the front."""
    spots = corner_weights(lattice(rays))[random.permutation(rays)]
    origins = (spots @ mesh.corners + _OFFSET * mesh.facing[:, None]).reshape(-1, 3)
    directions = cosine_directions(mesh.facing, shifted(lattice(rays), len(mesh), random))
    directions = directions.reshape(-1, 3)
    sides, _ = leave_box(origins, directions, size)
    gone = np.repeat(hung, rays) & HUNG_ON[sides] > 0
    worth = np.zeros(len(origins))
    for side, tracer in tracers.items():
        chosen = np.flatnonzero((sides == side) & ~gone)
        worth[chosen] = _WORTH[side] * tracer.clear(origins[chosen], directions[chosen])
    return np.stack([worth, worth * (sides == FRONT)]).reshape(2, -1, rays).mean(axis=2)
