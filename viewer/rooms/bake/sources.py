"""Light that arrives straight from the sky or from a lamp."""

from dataclasses import dataclass

import numpy as np

from viewer.rooms.bake.mesh import ColouredMesh, areas, blend, corner_weights, dot, floats, lattice
from viewer.rooms.bake.probes import Points
from viewer.rooms.bake.rays import ACROSS_WINDOW, CEILING, FLOOR, shifted
from viewer.rooms.bake.shadows import Shadows
from viewer.rooms.bake.shell import Shell

_MOST_LAMPS = 24
_POINTS = 256  # on each lamp
SOFTNESS = 0.25  # metres; light stops growing this near a lamp, so it burns no hole in a wall
_WARM_WHITE = (1.0, 0.86, 0.68)


@dataclass(frozen=True)
class Lamps:
    """Each lamp as points of equal power, that shine to both sides."""

    positions: np.ndarray  # (L, _POINTS, 3)
    normals: np.ndarray  # (L, _POINTS, 3)
    colours: np.ndarray  # (L, _POINTS, 3), with a mean of 1
    power: np.ndarray  # (L,) candela, head on: an emission of 1 is a nit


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
    return Lamps(positions, glowing.facing[chosen], colours[chosen], totals)


def sphere(count: int) -> np.ndarray:
    """(count, 3) unit vectors, spread evenly."""
    height, turn = 2 * lattice(count)[:, 0] - 1, 2 * np.pi * lattice(count)[:, 1]
    ring = np.sqrt(1 - height**2)
    return np.stack([ring * np.cos(turn), ring * np.sin(turn), height], axis=-1)


def ceiling_lamp(shell: Shell) -> Lamps:
    """A wide, soft globe that hangs in the middle of the room, and that nobody sees."""
    normals = sphere(_POINTS)
    floor, ceiling = shell.thickness[FLOOR], shell.size[2] - shell.thickness[CEILING]
    middle = (shell.size[0] / 2, shell.size[1] / 2, floor + 0.78 * (ceiling - floor))
    positions = (middle + normals * shell.size * (0.15, 0.15, 0.04)).astype(np.float32)
    colours = np.tile(floats(_WARM_WHITE) / np.mean(_WARM_WHITE), (1, _POINTS, 1))
    return Lamps(positions[None], normals[None], colours, np.ones(1))


def sky_light(
    probes: Points, size: np.ndarray, shadows: Shadows, rays: int, random: np.random.Generator
) -> np.ndarray:
    """(N, 3): the cosine-weighted share of each probe's view that is window."""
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
    passed = shadows.passed(probes.positions, directions, share > 0, 1e30)
    light = (share[:, None] @ passed)[:, 0] / rays * span.prod(axis=1, keepdims=True) / np.pi
    return np.broadcast_to(light, (len(probes), 3))


def lamp_light(
    probes: Points, lamps: Lamps, shadows: Shadows, rays: int, random: np.random.Generator
) -> np.ndarray:
    """(N, 3) lux. Each probe sends most rays to the lamps that matter to it."""
    offsets = lamps.positions.mean(axis=1) - probes.positions[:, None]
    squared = dot(offsets, offsets) + SOFTNESS**2
    ahead = (dot(offsets, probes.normals[:, None]) / np.sqrt(squared)).clip(0) + 0.15
    lamp, within, likelihood = pick(lamps.power * ahead / squared, rays, random)
    point = lamp * _POINTS + (within * _POINTS).clip(0, _POINTS - 1).astype(int)

    def at(values: np.ndarray) -> np.ndarray:
        return values.reshape(-1, 3).take(point, axis=0)

    directions = at(lamps.positions) - probes.positions[:, None]
    squared = dot(directions, directions) + 1e-12
    cosines = dot(directions, probes.normals[:, None]).clip(0) * abs(
        dot(directions, at(lamps.normals))
    )
    share = cosines / squared / (squared + SOFTNESS**2) * (lamps.power[lamp] / likelihood)
    passed = shadows.passed(probes.positions, directions, share > 0, 0.998)
    return (share[:, None].astype(np.float32) @ (passed * at(lamps.colours)))[:, 0] / rays


def pick(
    weights: np.ndarray, rays: int, random: np.random.Generator
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Share each probe's rays among lamps, by (N, L) weights.

    Gives (N, rays) each: the lamp, a place from 0 to 1 among its rays, and the lamp's chance.
    """
    chance = weights.astype(float) + 1e-30
    chance /= chance.sum(axis=1, keepdims=True)
    # One sorted search serves all probes, as each has its own stretch of the number line.
    probes = np.arange(len(chance))[:, None]
    marks = probes + (np.arange(rays) + random.random(probes.shape)) / rays
    ends = chance.cumsum()
    picked = np.searchsorted(ends, marks).clip(max=len(ends) - 1)
    likelihood = chance.ravel()[picked]
    return picked % chance.shape[1], ((ends[picked] - marks) / likelihood).clip(0, 1), likelihood
