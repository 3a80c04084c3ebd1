"""Light that arrives straight from the sky or from a lamp."""

from dataclasses import dataclass

import numpy as np

from viewer.rooms.bake.mesh import ColouredMesh, areas, blend, corner_weights, dot, floats, lattice
from viewer.rooms.bake.probes import Points
from viewer.rooms.bake.rays import ACROSS_WINDOW, CEILING, FLOOR, Tracer, shifted
from viewer.rooms.bake.shell import Shell

_MOST_LAMPS = 24
_POINTS = 256  # on each lamp
_SOFTNESS = 0.25  # metres; light stops growing this near a lamp, so it burns no hole in a wall
_WARM_WHITE = (1.0, 0.86, 0.68)


@dataclass(frozen=True)
class Lamps:
    """Each lamp as points of equal power, that shine to both sides."""

    positions: np.ndarray  # (L, _POINTS, 3)
    normals: np.ndarray  # (L, _POINTS, 3)
    colours: np.ndarray  # (L, _POINTS, 3), with a mean of 1
    power: np.ndarray  # (L,)


def find_lamps(glowing: ColouredMesh, random: np.random.Generator) -> Lamps:
    """Group glowing triangles into lamps, by where they are."""
    emission = glowing.mean_colours(16)[:, 3:]
    power = emission.mean(axis=1) * areas(glowing.corners)
    middles = glowing.corners.mean(axis=1)
    lamp_of, distance = np.zeros(len(glowing), int), np.full(len(glowing), np.inf)
    for lamp in range(_MOST_LAMPS):
        if distance.max() < 0.5:
            break
        to_new = np.linalg.norm(middles - middles[distance.argmax()], axis=1)
        lamp_of[to_new < distance] = lamp
        distance = np.minimum(distance, to_new)
    order = np.argsort(lamp_of, kind="stable")
    totals = np.bincount(lamp_of, power)
    marks = totals.cumsum()[:, None] - totals[:, None] * (1 - lattice(_POINTS)[:, 0])
    chosen = order[
        np.searchsorted(power[order].cumsum(dtype=float), marks).clip(max=len(order) - 1)
    ]
    weights = corner_weights(random.random((chosen.size, 2), np.float32))
    positions = blend(glowing.corners[chosen.ravel()], weights).reshape(*chosen.shape, 3)
    colours = emission / emission.mean(axis=1, keepdims=True)
    return Lamps(positions, glowing.facing[chosen], colours[chosen], totals / totals.sum())


def ceiling_lamp(shell: Shell) -> Lamps:
    """A wide, soft globe that hangs in the middle of the room, and that nobody sees."""
    height, turn = 2 * lattice(_POINTS)[:, 0] - 1, 2 * np.pi * lattice(_POINTS)[:, 1]
    ring = np.sqrt(1 - height**2)
    normals = np.stack([ring * np.cos(turn), ring * np.sin(turn), height], axis=-1)
    floor, ceiling = shell.thickness[FLOOR], shell.size[2] - shell.thickness[CEILING]
    middle = (shell.size[0] / 2, shell.size[1] / 2, floor + 0.78 * (ceiling - floor))
    positions = (middle + normals * shell.size * (0.15, 0.15, 0.04)).astype(np.float32)
    colours = np.tile(floats(_WARM_WHITE) / np.mean(_WARM_WHITE), (1, _POINTS, 1))
    return Lamps(positions[None], normals[None], colours, np.ones(1))


def sky_light(
    probes: Points, size: np.ndarray, tracer: Tracer, rays: int, random: np.random.Generator
) -> np.ndarray:
    """(N,) the cosine-weighted share of each probe's view that is window."""
    # Rays are spread evenly over the two angles that the window spans, which stays smooth right
    # up to the glass, where points spread over its area would not.
    flat, depth = probes.positions[:, ACROSS_WINDOW], probes.positions[:, 1:2]
    start = np.arctan2(-flat, depth)
    span = np.arctan2(size[ACROSS_WINDOW] - flat, depth) - start
    slopes = np.tan(start[:, None] + span[:, None] * shifted(lattice(rays), len(probes), random))
    directions = np.insert(slopes, 1, -1, axis=-1)
    across, down = 1 + slopes[..., 0] ** 2, 1 + slopes[..., 1] ** 2
    share = dot(directions, probes.normals[:, None]).clip(0) * across * down
    share /= (across + down - 1) ** 2
    share *= _unshadowed(probes, directions, share > 0, tracer, 1e30)
    return share.mean(axis=1) * span.prod(axis=1) / np.pi


def lamp_light(
    probes: Points, lamps: Lamps, tracer: Tracer, rays: int, random: np.random.Generator
) -> np.ndarray:
    """(N, 3), in no particular unit. Each probe sends most rays to the lamps that matter to it."""
    offsets = lamps.positions.mean(axis=1) - probes.positions[:, None]
    squared = dot(offsets, offsets) + _SOFTNESS**2
    ahead = (dot(offsets, probes.normals[:, None]) / np.sqrt(squared)).clip(0) + 0.15
    chance = lamps.power * ahead / squared + 1e-30
    chance /= chance.sum(axis=1, keepdims=True)

    # One sorted search serves all probes, as each has its own stretch of the number line.
    marks = (
        np.arange(len(probes))[:, None] + (np.arange(rays) + random.random((len(probes), 1))) / rays
    )
    ends = chance.cumsum()
    picked = np.searchsorted(ends, marks).clip(max=len(ends) - 1)
    likelihood = chance.ravel()[picked]
    within = ((ends[picked] - marks) / likelihood * _POINTS).clip(0, _POINTS - 1).astype(int)
    lamp = picked % len(lamps.power)
    point = lamp * _POINTS + within

    def at(values: np.ndarray) -> np.ndarray:
        return values.reshape(-1, 3).take(point, axis=0)

    directions = at(lamps.positions) - probes.positions[:, None]
    squared = dot(directions, directions) + 1e-12
    cosines = dot(directions, probes.normals[:, None]).clip(0) * abs(
        dot(directions, at(lamps.normals))
    )
    share = cosines / squared / (squared + _SOFTNESS**2) * (lamps.power[lamp] / likelihood)
    share *= _unshadowed(probes, directions, share > 0, tracer, 0.998)
    return (share[:, None].astype(np.float32) @ at(lamps.colours))[:, 0] / rays


def _unshadowed(
    probes: Points, directions: np.ndarray, wanted: np.ndarray, tracer: Tracer, reach: float
) -> np.ndarray:
    clear = np.zeros(wanted.size, bool)
    rays = np.flatnonzero(wanted)
    origins = probes.positions.take(rays // wanted.shape[1], axis=0)
    clear[rays] = tracer.clear(origins, directions.reshape(-1, 3).take(rays, axis=0), reach)
    return clear.reshape(wanted.shape)
