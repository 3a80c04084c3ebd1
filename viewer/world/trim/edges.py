"""The edges of roofs, cut into runs wherever a neighbour or a taller part is in the way."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from viewer.arrays import Rows, coarse
from viewer.buildings.plane import plan, unit
from viewer.world.trim.solids import Blocks, Solids

FLAT = 0.985  # the Z of a roof's normal, from which it gets a parapet
REACH = 0.7  # metres that a cornice or eaves may stand out from the wall
THICKNESS = 0.3  # of a parapet

_TALLEST = 1.6  # metres, of a parapet
_LEVEL = 0.3  # metres within which two roofs count as one height
_SHORTEST = 0.05  # metres, of a run
_HAIR = 0.02  # metres off a wall, which rounding does not reach
_MIXERS = np.array([0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F, 0x165667B19E3779F9], np.uint64)


@dataclass(frozen=True)
class Edges(Rows):
    """Each has its roof on its left."""

    start: np.ndarray  # (N, 3)
    end: np.ndarray
    building: np.ndarray
    roof: np.ndarray  # these two are faces
    wall: np.ndarray  # the one under it, or -1
    normal: np.ndarray  # of the roof

    @cached_property
    def length(self) -> np.ndarray:
        return abs(plan(self.end - self.start))

    @cached_property
    def heading(self) -> np.ndarray:
        return unit(plan(self.end - self.start))

    @cached_property
    def pitched(self) -> np.ndarray:
        return self.normal[:, 2] < FLAT


@dataclass(frozen=True)
class Runs:
    edges: Edges
    flush: np.ndarray  # a neighbour leaves no space for anything that stands out
    following: np.ndarray  # the run that starts where this one ends, or -1


def outline(
    triangles: np.ndarray, face: np.ndarray, is_roof: np.ndarray, building: np.ndarray
) -> tuple[np.ndarray, ...]:
    """The start, end and face of each edge that only one roof has; and the wall there, or -1."""
    points = _keys(triangles, building[face][:, None])
    after = np.roll(points, -1, axis=1)
    forward, back = (one + other * _MIXERS[1] for one, other in ((points, after), (after, points)))
    roof = is_roof[face]
    own = np.flatnonzero(_find(forward[roof].ravel(), back[roof].ravel()) < 0)
    wall = _find(forward[~roof].ravel(), back[roof].ravel()[own])
    triangle, corner = np.flatnonzero(roof)[own // 3], own % 3
    start, end = triangles[triangle, corner], triangles[triangle, (corner + 1) % 3]
    return start, end, face[triangle], np.append(face[~roof], -1)[wall // 3]


def runs_along(edges: Edges, solids: Solids, owner: np.ndarray, whole: np.ndarray) -> Runs:
    """`owner` is each solid's building, and `whole` each building's."""
    edges = edges[edges.length > _SHORTEST]
    edge, start, end, is_gone = _obstructions(edges, solids, owner, whole)

    # Each edge is walked from its start, counting the obstructions of both kinds that are open.
    every, nothing = np.arange(len(edges)), np.zeros(2 * len(edges), int)
    at = np.concatenate([edge, edge, every, every])
    along = np.concatenate([start, end, np.zeros(len(edges)), edges.length])
    along = along.clip(0, edges.length[at])
    order = np.lexsort((along, at))
    at, along = at[order], along[order]
    gone, flush = (
        np.cumsum(np.concatenate([kind, -kind, nothing])[order])[:-1] > 0
        for kind in (1 * is_gone, 1 * ~is_gone)
    )
    step = np.flatnonzero((np.diff(at) == 0) & (np.diff(along) > 1e-4))
    gone |= flush & edges.pitched[at[:-1]]
    state = (3 * at[:-1] + np.where(gone, 2, flush))[step]
    first, last = step[np.diff(state, prepend=-1) != 0], step[np.diff(state, append=-1) != 0]
    kept = ~gone[first] & (along[last + 1] - along[first] > _SHORTEST)
    first, last = first[kept], last[kept]

    own = edges[at[first]]
    way = (own.end - own.start) / own.length[:, None]
    runs = replace(
        own,
        start=own.start + way * along[first, None],
        end=own.start + way * along[last + 1, None],
    )
    following = _find(_keys(runs.start, runs.building), _keys(runs.end, runs.building))
    return Runs(runs, flush[first], following)


def _obstructions(
    edges: Edges, solids: Solids, owner: np.ndarray, whole: np.ndarray
) -> tuple[np.ndarray, ...]:
    """Stretches of edges, and whether each can have no trim, or only none that stands out."""
    low, high = np.sort([edges.start[:, 2], edges.end[:, 2]], axis=0)
    corner = np.full(len(edges), -REACH * (1 + 1j))
    far_corner = edges.length + REACH + 1j * THICKNESS
    around = Blocks(
        plan(edges.start), edges.heading, corner, far_corner, low - 0.8, high + _TALLEST
    )
    edge, solid = solids.near(around)
    around, pairs, other = around[edge], edges[edge], owner[solid]
    own, kin = other == pairs.building, whole[other] == whole[pairs.building]

    def strip(outer: float, inner: float, beyond: float = 0) -> tuple[np.ndarray, ...]:
        """As `crossings`, with heights above the edge's."""
        ends = np.full(len(edge), 1j * outer - beyond), pairs.length + beyond + 1j * inner
        start, end, height = solids.crossings(replace(around, low=ends[0], high=ends[1]), solid)
        share = ((start + end) / 2 / pairs.length).clip(0, 1)
        rise = height - pairs.start[:, 2] - share * (pairs.end - pairs.start)[:, 2]
        return start - beyond, end + beyond, rise

    outside, inside = strip(-5 * _HAIR, -_HAIR), strip(_HAIR, THICKNESS - _HAIR)
    ahead = strip(-REACH, -_HAIR, REACH)  # a mitre runs on past the end of its wall
    abuts = outside[2] > np.where(kin, -_LEVEL, _LEVEL)
    pair = edge * (len(whole) + 1) + other
    # Where two roofs overlap at one height, an edge that they share is the first one's.
    level = (other < pairs.building) | np.isin(pair, pair[outside[2] > -_LEVEL])
    buried = inside[2] > np.select([pairs.pitched, level], [2 * _LEVEL, -_HAIR], _HAIR)
    crowded = ahead[2] > np.where(own, _TALLEST, -0.8)
    crowded &= ~kin | (abs(ahead[2]) > _LEVEL)
    found = [
        (edge[met], start[met], end[met], np.full(met.sum(), is_gone))
        for (start, end, _), met, is_gone in (
            (outside, abuts, True),
            (inside, buried & ~own, True),
            (ahead, crowded, False),
        )
    ]
    return tuple(np.concatenate(column) for column in zip(*found, strict=True))


def _keys(points: np.ndarray, building: np.ndarray) -> np.ndarray:
    """The same for points of one building that are the same but for rounding."""
    mixed = coarse(points, 0.004).view(np.uint64) @ _MIXERS + building.astype(np.uint64)
    return mixed ^ mixed >> np.uint64(29)


def _find(keys: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    """Where each is among the keys, or -1."""
    if not len(keys):
        return np.full(len(wanted), -1)
    order = np.argsort(keys)
    found = order[np.searchsorted(keys[order], wanted).clip(max=len(keys) - 1)]
    return np.where(keys[found] == wanted, found, -1)
