"""Clear places on roofs: plots for plant on the flat ones, and for chimneys on the pitched."""

from dataclasses import dataclass, replace

import numpy as np

from viewer.arrays import (
    Rows,
    area_vectors,
    batches,
    coarse,
    floor,
    group_best,
    group_max,
    group_min,
    group_sum,
    label_rows,
    mix,
    ranges,
)
from viewer.buildings.plane import lifted, plan, unit
from viewer.world.hashing import chances, hash32
from viewer.world.trim.edges import FLAT, Edges
from viewer.world.trim.solids import Blocks, Solids

TALLEST = 7.0  # metres, of anything that stands on a roof
CHIMNEY = 0.6 + 1.3j  # the most that one takes in plan: along the slope's foot, and up it

_MARGIN = 1.0  # metres from the edge of a roof
_PLOT = 3.6  # metres, at the least
_AREA_EACH, _MOST = 42.0, 14  # square metres of roof for each plot, and the most on one
_TRIES = 4  # places for each plot, as a roof may fill little of the box around it
_TOWER = 40.0  # metres high, from which a roof has a plant room in its middle
_STEEPEST = 0.45  # the Z of the normal of a roof with a chimney


@dataclass(frozen=True)
class Plots(Rows):
    roof: np.ndarray  # a face
    middle: np.ndarray  # in plan
    heading: np.ndarray
    size: np.ndarray  # along `heading`, and across it
    level: np.ndarray  # of the roof there
    sunk: np.ndarray  # how much lower a sloping roof is at the plot's edge
    number: np.ndarray  # on its roof, from 0
    seed: np.ndarray

    def blocks(self, above: np.ndarray | float, top: float) -> Blocks:
        half = self.size / 2
        return Blocks(self.middle, self.heading, -half, half, self.level + above, self.level + top)


def flat_plots(
    triangles: np.ndarray, roof: np.ndarray, faces: np.ndarray, edges: Edges, height: np.ndarray
) -> tuple[Plots, Plots]:
    """Plant rooms, and the small plots. `height` is of each face above its building's foot.

    Plots are cells of a grid, so that none overlap. Each holds a point of its roof, and so lies
    wholly on the roof unless an edge crosses it.
    """
    heading = _squared_to(edges, len(faces))
    low, high = _extents(triangles, roof, heading)
    heading[(high - low).imag > (high - low).real + 0.01] *= 1j
    low, high = _extents(triangles, roof, heading)
    face, number, seed, point = _scattered(triangles, roof, faces, heading, _AREA_EACH, _MOST)
    corner = low[face] + _MARGIN * (1 + 1j)
    space = (high - low)[face] - 2 * _MARGIN * (1 + 1j)
    within = plan(point) * heading[face].conj() - corner
    middle, size = np.zeros((2, len(face)), complex)
    inside = np.minimum(space.real, space.imag) > _PLOT
    for part, axis in ((np.real, 1), (np.imag, 1j)):
        cells = np.maximum(floor(part(space) / _PLOT), 1)
        pitch = np.maximum(part(space), _PLOT) / cells
        middle += axis * pitch * (floor(part(within) / pitch).clip(0, cells - 1) + 0.5)
        size += axis * pitch
    sunk = abs(size) * np.hypot(*faces["normal"][face, :2].T)
    small = Plots(
        face,
        (corner + middle) * heading[face],
        heading[face],
        size,
        point[:, 2],
        sunk,
        number,
        seed,
    )
    rooms = replace(small, middle=(corner + space / 2) * heading[face], size=0.5 * space)
    holds = _holds(rooms, plan(point), 0) & (height[face] > _TOWER)
    holds &= np.minimum(space.real, space.imag) > 2 * _PLOT
    rooms = _one_of_each(rooms[holds], face[holds])
    # The stair head, which is the first, goes nearest to the middle.
    small = replace(small, number=floor(100 * abs(middle - space / 2)))
    cell = label_rows(face, floor(middle.real), floor(middle.imag))
    return rooms, _one_of_each(small[inside], cell[inside])


def chimney_plots(triangles: np.ndarray, roof: np.ndarray, faces: np.ndarray) -> Plots:
    """High up the slopes."""
    gentle = faces["normal"][roof, 2] > _STEEPEST
    triangles, roof = triangles[gentle], roof[gentle]
    normal = faces["normal"].astype(float)
    heading = 1j * unit(plan(normal))
    face, number, seed, point = _scattered(triangles, roof, faces, heading, 130.0, 4, (0.5, 0.85))
    fall, size = abs(plan(normal[face])) / normal[face, 2], np.full(len(face), CHIMNEY)
    plots = Plots(face, plan(point), heading[face], size, point[:, 2], fall, number, seed)
    for shift in (0, 0.5, 0.5j, 0.5 + 0.5j):  # any two that are close share a cell of one grid
        cell = plots.middle / 3 + shift
        plots = _one_of_each(plots, label_rows(floor(cell.real), floor(cell.imag)))
    return plots


def clear_of(plots: Plots, solids: Solids, rims: Solids) -> Plots:
    """Those that are under nothing taller, and that no roof's edge crosses."""
    plots = plots[solids.leave_clear(plots.blocks(plots.sunk + 0.05, TALLEST))]
    wider = replace(plots, size=plots.size + _MARGIN * (1 + 1j))
    return plots[rims.leave_clear(wider.blocks(-2 * plots.sunk - 0.3, TALLEST))]


def apart_from(plots: Plots, rooms: Plots, count: int) -> Plots:
    """Those that overlap no plant room, numbered anew: a roof with one needs no other first."""
    room = np.full(count, -1)
    room[rooms.roof] = np.arange(len(rooms))
    beside, kept = np.flatnonzero(room[plots.roof] >= 0), np.ones(len(plots), bool)
    near = plots[beside]
    kept[beside] = ~_holds(rooms[room[near.roof]], near.middle, near.size)
    plots = plots[kept]
    plots = plots[np.lexsort((plots.number, plots.roof))]
    number = np.arange(len(plots)) - np.searchsorted(plots.roof, plots.roof)
    return replace(plots, number=number + (room[plots.roof] >= 0))


def is_flat(faces: np.ndarray) -> np.ndarray:
    return faces["normal"][:, 2] >= FLAT


def _holds(plots: Plots, point: np.ndarray, size: np.ndarray | float) -> np.ndarray:
    """Whether each plot overlaps a rectangle that is turned as it is."""
    offset, reach = (point - plots.middle) * plots.heading.conj(), (plots.size + size) / 2
    return (abs(offset.real) < reach.real) & (abs(offset.imag) < reach.imag)


def _one_of_each(plots: Plots, label: np.ndarray) -> Plots:
    return plots[np.sort(np.unique(label, return_index=True)[1])]


def _squared_to(edges: Edges, count: int) -> np.ndarray:
    """For each face, a heading that most of its outline runs along or across."""
    vote = group_sum(edges.roof, edges.heading**4 * edges.length**3, count)
    return np.exp(0.25j * (np.angle(vote * np.exp(-0.1j)) + 0.1))  # which 45 degrees cannot tip


def _extents(
    triangles: np.ndarray, roof: np.ndarray, heading: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Each face's low and high corner, along its heading and across it."""
    seen = (plan(triangles) * heading[roof, None].conj()).ravel()
    low, high = (
        np.nan_to_num(
            [each(roof.repeat(3), part, len(heading)) for part in (seen.real, seen.imag)],
            posinf=0,
            neginf=0,
        )
        for each in (group_min, group_max)
    )
    return plan(low.T), plan(high.T)


def _scattered(
    triangles: np.ndarray,
    roof: np.ndarray,
    faces: np.ndarray,
    heading: np.ndarray,
    each: float,
    most: int,
    band: tuple[float, float] = (0, 1),
) -> tuple[np.ndarray, ...]:
    """Points on roofs: their faces, their numbers there, their seeds, and the points.

    They keep to a `band` across the heading. How a roof is cut into triangles changes with the
    version of a library, so it must not move them.
    """
    total = np.bincount(roof, area_vectors(triangles)[:, 2].clip(0), len(faces))
    face = np.flatnonzero(total)
    _, first, building = np.unique(faces["seed"][face], return_index=True, return_inverse=True)
    own = hash32(face - face[first][building], faces["seed"][face])
    count = floor(total[face] / each + 0.3 + 0.7 * chances(own)[:, 0]).clip(max=most)
    largest = group_best(building, len(first), coarse(total[face], 0.01))
    count[largest] = np.maximum(count[largest], 1 + (total[face[largest]] > each / 3))
    row, attempt = ranges(0, _TRIES * count)
    face, seed = face[row], hash32(attempt, own[row])
    dice = chances(seed) + 1 / 512
    low, high = (corner[face] for corner in _extents(triangles, roof, heading))
    spot = low + (high - low).real * dice[:, 0] + 1j * (high - low).imag * mix(*band, dice[:, 1])
    spot *= heading[face]
    level = _level_at(spot, face, triangles, roof)
    on = np.flatnonzero(np.isfinite(level))
    number = np.arange(len(on)) - np.searchsorted(row[on], row[on])
    on, number = (column[number < count[row[on]]] for column in (on, number))
    return face[on], number, hash32(seed[on]), lifted(spot[on], level[on])


def _level_at(
    spot: np.ndarray, face: np.ndarray, triangles: np.ndarray, roof: np.ndarray
) -> np.ndarray:
    """Of each spot's own face, or NaN beside it. `face` is in order."""
    first, end = (np.searchsorted(face, roof, side) for side in ("left", "right"))
    level = np.full(len(spot), np.nan)
    for batch in batches(end - first, 200_000):
        triangle, at = ranges(first[batch], end[batch])
        corners = triangles[batch[triangle]]
        around = plan(corners) - spot[at, None]
        weights = (np.roll(around, -1, axis=1).conj() * np.roll(around, 1, axis=1)).imag
        inside = (weights >= 0).all(axis=1) & weights.any(axis=1)
        if inside.any():
            level[at[inside]] = np.average(corners[inside, :, 2], axis=1, weights=weights[inside])
    return level
