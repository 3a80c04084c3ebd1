"""Straight skeletons (Aichholzer and others, 1995) of many polygons at once.

Every edge moves inward at the same speed. What it sweeps over is one slope of a hipped roof, and
the time is the height. Each round takes all unfinished polygons to their next event: an edge
shrinks to nothing, or a reflex corner runs into an edge and splits the front.
"""

from dataclasses import dataclass

import numpy as np

from viewer.arrays import (
    Rows,
    components,
    gather,
    group_best,
    group_sum,
    ranges,
    starts,
)
from viewer.buildings.plane import unit
from viewer.buildings.rings import Rings

# Buildings are full of parallel walls and equal widths, where events coincide. Moving each corner
# by about this many metres parts them, and nodes that end up nearer than _WELD are made one again.
_JITTER, _WELD = 4e-4, 8e-3
_NUDGES = _JITTER * np.random.default_rng(0).uniform(-1, 1, (1021, 2)) @ np.array([1, 1j])
_ROUNDING = 1e-12  # metres
_PAIRS_AT_ONCE = 200_000


@dataclass(frozen=True)
class Skeleton:
    """The first nodes are the polygons' own points."""

    place: np.ndarray  # of each node
    height: np.ndarray
    corners: np.ndarray  # the nodes round each edge's slope, anticlockwise from that edge's start
    sizes: np.ndarray  # of each edge: how many those are
    sound: np.ndarray  # of each polygon. One that touches itself may not be, and has no slopes


@dataclass(frozen=True)
class _Front(Rows):
    """The moving corners, polygon by polygon."""

    owner: np.ndarray
    place: np.ndarray
    before: np.ndarray  # the edges that meet here
    after: np.ndarray
    node: np.ndarray  # where it set out
    following: np.ndarray

    def without(self, ended: np.ndarray) -> "_Front":
        rows = np.flatnonzero(~ended)
        rows = rows[np.argsort(self.owner[rows], kind="stable")]
        number, kept = np.zeros(len(self), int), self[rows]
        number[rows] = np.arange(len(rows))
        kept.following[:] = number[kept.following]
        return kept


def straight_skeleton(rings: Rings) -> Skeleton:
    waves = _Waves(rings)
    work = np.bincount(rings.owner) ** 2
    batch = (starts(work) // _PAIRS_AT_ONCE)[rings.owner]
    for number in np.unique(batch):
        front = waves.start.without(batch != number)
        # Each event ends a corner or makes a reflex one convex, unless the outline is unsound.
        for _ in range(3 * np.bincount(front.owner).max()):
            if len(front):
                front = waves.advanced(front)

    place, height = gather(waves.nodes, complex, float)
    low, high, left, right = gather(waves.arcs, int, int, int, int)
    own = np.arange(len(rings.points))
    place[own] = rings.points
    half_edges = (left, low, high), (right, high, low), (own, own, rings.following)
    slope, start, end = gather(half_edges, int, int, int)
    edge, corners = _loops(slope, start, end, len(own))

    short = (np.abs(place[low] - place[high]) < _WELD) & (low >= len(own))
    weld = components(len(place), low[short], high[short])
    corners = np.unique(weld, return_index=True)[1][weld[corners]]
    edge, corners = _without_spikes(edge, corners, place)
    sound = _is_sound(rings, edge, place[corners], height[corners])
    kept = sound[rings.owner[edge]]
    sizes = np.bincount(edge[kept], minlength=len(own))
    return Skeleton(place, height, corners[kept], sizes, sound)


class _Waves:
    """Collects the nodes, and the arcs between them with the edges to their left and right."""

    def __init__(self, rings: Rings) -> None:
        index = np.arange(len(rings.points))
        place = rings.local + _NUDGES[(index - rings.first[rings.owner]) % len(_NUDGES)]
        self.start = _Front(rings.owner, place, rings.preceding, index, index, rings.following)
        self.nodes = [(rings.points, np.zeros(len(index)))]
        self.arcs: list[tuple[np.ndarray, ...]] = []
        self._direction = unit(place[rings.following] - place)
        self._origin, self._time = rings.points[rings.first], np.zeros(len(rings))
        self._count = len(index)

    def advanced(self, front: _Front) -> _Front:
        """After the next event of each polygon."""
        incoming, outgoing = self._direction[front.before], self._direction[front.after]
        velocity = 2j / (incoming + outgoing + 1e-30).conj()
        group = np.cumsum(np.diff(front.owner, prepend=-1) != 0) - 1
        reflex = np.flatnonzero((incoming.conj() * outgoing).imag < 0)
        events = _collapses(front, velocity, outgoing), _splits(front, velocity, outgoing, reflex)
        corner, struck, wait = gather(events, int, int, float)
        best = group_best(group[corner], group[-1] + 1, -wait)
        front.place[:] += velocity * np.append(wait, 0)[best][group]
        stuck, best = best[group] < 0, best[best >= 0]
        corner, struck = corner[best], struck[best]

        owner, node = front.owner[corner], self._count + np.arange(len(corner))
        self._time[owner] += wait[best]
        self._count += len(corner)
        self.nodes.append((front.place[corner] + self._origin[owner], self._time[owner]))
        self._end(front, corner, node)
        front.node[corner] = node

        merged, swallowed = corner[struck < 0], front.following[corner[struck < 0]]
        self._end(front, swallowed, front.node[merged])
        front.after[merged] = front.after[swallowed]
        front.following[merged] = front.following[swallowed]

        split, struck = corner[struck >= 0], struck[struck >= 0]
        twins = front[split]
        twins.before[:] = front.after[split] = front.after[struck]
        front.following[split] = front.following[struck]
        front.following[struck] = len(front) + np.arange(len(split))
        front = _Front.join(front, twins)

        ended = np.append(stuck, np.zeros(len(twins), bool))
        ended[swallowed] = True
        index = np.arange(len(front))
        closed = (front.following[front.following] == index) & ~ended
        last = np.flatnonzero(closed & (front.node < front.node[front.following]))
        self._end(front, last, front.node[front.following[last]])
        return front.without(ended | closed)

    def _end(self, front: _Front, corner: np.ndarray, node: np.ndarray) -> None:
        self.arcs.append((front.node[corner], node, front.before[corner], front.after[corner]))


def _collapses(
    front: _Front, velocity: np.ndarray, direction: np.ndarray
) -> tuple[np.ndarray, ...]:
    """The corners whose edges shrink, -1 for each, and how long they last."""
    length = ((front.place[front.following] - front.place) / direction).real
    shrinking = ((velocity - velocity[front.following]) / direction).real
    corner = np.flatnonzero(shrinking > 0)
    return corner, np.full(len(corner), -1), np.maximum(length[corner], 0) / shrinking[corner]


def _splits(
    front: _Front, velocity: np.ndarray, direction: np.ndarray, reflex: np.ndarray
) -> tuple[np.ndarray, ...]:
    """Reflex corners, the corners whose edges they will strike, and how soon."""
    ends = (np.searchsorted(front.owner, front.owner[reflex], side) for side in ("left", "right"))
    pair, start = ranges(*ends)
    corner, end, turn = reflex[pair], front.following[start], direction[start].conj()
    gap = ((front.place[corner] - front.place[start]) * turn).imag
    closing = 1 - (velocity[corner] * turn).imag
    near = (gap > -_ROUNDING) & (closing > _ROUNDING) & (start != corner) & (end != corner)
    near &= (start != front.following[corner]) & (front.following[end] != corner)
    corner, start, end, turn = corner[near], start[near], end[near], turn[near]
    wait = np.maximum(gap[near], 0) / closing[near]
    point, left, right = (
        ((front.place[each] + velocity[each] * wait) * turn).real for each in (corner, start, end)
    )
    hits = (left <= point) & (point <= right)
    return corner[hits], start[hits], wait[hits]


def _loops(
    slope: np.ndarray, start: np.ndarray, end: np.ndarray, count: int
) -> tuple[np.ndarray, np.ndarray]:
    """Each slope's nodes in order, found by walking round all slopes together."""
    key = slope << 32 | start
    order = np.argsort(key)
    key, end, left = key[order], end[order], np.bincount(slope)
    slope, node, found = np.arange(count), np.arange(count), []
    while len(slope):
        found.append((slope, node))
        node = end[np.searchsorted(key, slope << 32 | node).clip(max=len(key) - 1)]
        going = left[slope] > len(found)
        slope, node = slope[going], node[going]
    slope, node = gather(found, int, int)
    order = np.argsort(slope, kind="stable")
    return slope[order], node[order]


def _without_spikes(
    edge: np.ndarray, corners: np.ndarray, place: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Where two reflex corners meet head on, a slope of no width runs on from between them."""
    while True:
        kept = (np.diff(corners, prepend=-1) != 0) | (np.diff(edge, prepend=-1) != 0)
        edge, corners = edge[kept], corners[kept]
        sizes = np.bincount(edge)
        slopes = Rings(place[corners], sizes, np.arange(len(sizes)))
        out, back = slopes.edges[slopes.preceding], -slopes.edges
        turn, longer = out.conj() * back, np.maximum(np.abs(out), np.abs(back))
        tip = (turn.real > 0) & (np.abs(turn.imag) < _WELD * longer)
        tip &= (corners >= len(sizes)) & (sizes[edge] > 3)
        tip &= ~tip[slopes.preceding]
        if not tip.any():
            return edge, corners
        edge, corners = edge[~tip], corners[~tip]


def _is_sound(rings: Rings, edge: np.ndarray, place: np.ndarray, height: np.ndarray) -> np.ndarray:
    """Whether each polygon's slopes are flat, face upward, and add up to it."""
    seen = (place - rings.points[edge]) * unit(rings.edges)[edge].conj()
    # A slope starts at 0, so the step from its last node to the next one's first adds no area.
    areas = group_sum(edge, (seen.conj() * np.roll(seen, -1)).imag / 2, len(rings.points))
    covered = group_sum(rings.owner, np.abs(areas), len(rings))
    unclosed = np.flatnonzero(np.bincount(edge) < 3)
    astray = np.append(edge[np.abs(seen.imag - height) > 2 * _WELD], unclosed)
    flat = np.bincount(rings.owner[astray], minlength=len(rings)) == 0
    return flat & (np.abs(covered - rings.areas) < 1e-3 * rings.areas)
