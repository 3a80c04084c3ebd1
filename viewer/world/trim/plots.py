"""Clear places on roofs: plots for plant on the flat ones, and for chimneys on the pitched."""

from dataclasses import dataclass, replace

import numpy as np

from viewer.arrays import (
    Rows,
    area_vectors,
    floor,
    group_best,
    group_max,
    group_min,
    label_rows,
    ranges,
    starts,
)
from viewer.buildings.plane import plan, unit
from viewer.world.hashing import chances, hash32
from viewer.world.trim.edges import FLAT, Edges
from viewer.world.trim.solids import Blocks, Solids

TALLEST = 7.0  # metres, of anything that stands on a roof
CHIMNEY = 0.6 + 1.3j  # the most that one takes in plan: along the slope's foot, and up it

_MARGIN = 1.0  # metres from the edge of a roof
_PLOT = 3.6  # metres, at the least
_AREA_EACH, _MOST = 42.0, 14  # square metres of roof for each plot, and the most on one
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
    count = len(faces)
    longest = group_best(edges.roof, count, edges.length)
    heading = np.append(edges.heading, 1)[longest]
    seen = plan(triangles) * heading[roof, None].conj()
    low, high = (
        each(roof.repeat(3), seen.real.ravel(), count)[roof]
        + 1j * each(roof.repeat(3), seen.imag.ravel(), count)[roof]
        for each in (group_min, group_max)
    )
    at, number, seed, point = _scattered(triangles, roof, faces, _AREA_EACH, _MOST, 1)
    face, corner = roof[at], low[at] + _MARGIN * (1 + 1j)
    space = (high - low)[at] - 2 * _MARGIN * (1 + 1j)
    within = plan(point) * heading[face].conj() - corner
    middle, size = np.zeros((2, len(at)), complex)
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
    at, number, seed, point = _scattered(triangles, roof, faces, 130.0, 4, 5)
    normal = faces["normal"][roof[at]].astype(float)
    fall = abs(plan(normal)) / normal[:, 2]
    size, heading = np.full(len(at), CHIMNEY), 1j * unit(plan(normal))
    plots = Plots(roof[at], plan(point), heading, size, point[:, 2], fall, number, seed)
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


def _scattered(
    triangles: np.ndarray, roof: np.ndarray, faces: np.ndarray, each: float, most: int, lift: float
) -> tuple[np.ndarray, ...]:
    """Points on roofs: their triangles, their numbers there, their seeds, and the points.

    `lift` above 1 draws them towards a triangle's highest corners.
    """
    order = np.argsort(roof, kind="stable")
    area = area_vectors(triangles[order])[:, 2].clip(0)
    total = np.bincount(roof[order], area, len(faces))
    face = np.flatnonzero(total)
    _, first, building = np.unique(faces["seed"][face], return_index=True, return_inverse=True)
    own = hash32(face - face[first][building], faces["seed"][face])
    count = floor(total[face] / each + 0.3 + 0.7 * chances(own)[:, 0])
    largest = group_best(building, len(first), total[face])
    count[largest] = np.maximum(count[largest], 1 + (total[face[largest]] > each / 3))
    row, number = ranges(0, np.minimum(count, most))
    face, seed = face[row], hash32(number, own[row])
    dice = chances(seed) + 1 / 512
    wanted = starts(total)[face] + dice[:, 0] * total[face]
    at = order[np.searchsorted(np.cumsum(area), wanted).clip(max=len(order) - 1)]
    corners = triangles[at]
    high = corners[..., 2] >= corners[..., 2].mean(axis=1, keepdims=True) - 0.01
    weights = (0.15 - np.log(dice[:, 1:])) * np.where(high, lift, 1)
    point = (corners * weights[..., None]).sum(axis=1) / weights.sum(axis=1, keepdims=True)
    return at, number, hash32(seed), point
