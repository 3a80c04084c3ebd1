"""Edge collapses ranked by quadric error (Garland and Heckbert, 1997), many in each round.

A vertex only ever moves onto a neighbour, so flat faces and sharp edges stay exactly in place.
"""

from collections.abc import Callable

import numpy as np

from viewer.arrays import area_vectors
from viewer.rooms.bake.mesh import dot, length, unit

_ROW, _COLUMN = np.triu_indices(4)
_ROUNDS = 200
_SHORT_FIRST = 1e-7  # on flat ground every collapse is free; this keeps its triangles plump
_MOST_TURN = 0.2  # cosine of the angle that a collapse may turn a triangle by


def collapse(
    vertices: np.ndarray,
    faces: np.ndarray,
    target: int,
    random: np.random.Generator,
    advance: Callable[[int], object],
) -> np.ndarray:
    """The corners of at most `target` triangles. `advance` is told how many go in each round."""
    faces = _proper(faces)
    quadrics = _quadrics(vertices.astype(float), faces)
    for attempt in range(_ROUNDS):
        if len(faces) <= target:
            break
        goal, cost = _cheapest_moves(vertices, faces, quadrics, random)
        # A collapse removes two triangles. Offer no more than are needed, so that nothing dear goes
        # while something cheap is left; and a few more as time passes, in case those are stuck.
        wanted = min((len(faces) - target) / 2, 0.6 * len(vertices)) + attempt * target / 1000
        rank = min(int(wanted), len(cost) - 1)
        movers = (cost <= np.partition(cost, rank)[rank]) & np.isfinite(cost)
        movers = _apart(movers & ~_folds(vertices, faces, goal, movers), faces, random)

        np.add.at(quadrics, goal[movers], quadrics[movers])
        before, faces = len(faces), _proper(np.where(movers[faces], goal[faces], faces))
        advance(before - len(faces))
        used = np.bincount(faces.ravel(), minlength=len(vertices)) > 0
        vertices, quadrics, faces = vertices[used], quadrics[used], (used.cumsum() - 1)[faces]
    corners = vertices[faces]
    return corners[np.sort(np.argsort(-length(area_vectors(corners)), kind="stable")[:target])]


def _proper(faces: np.ndarray) -> np.ndarray:
    return faces[(faces != np.roll(faces, 1, axis=1)).all(axis=1)]


def _quadrics(vertices: np.ndarray, faces: np.ndarray) -> np.ndarray:
    """(V, 10): each vertex's sum of area times squared distance to the planes around it."""
    vectors = area_vectors(vertices[faces])
    # An open edge gets a plane that stands on it, or a flat sheet could shrink away for free.
    start, end = faces.ravel(), np.roll(faces, -1, axis=1).ravel()
    keys = np.minimum(start, end) * len(vertices) + np.maximum(start, end)
    _, first, uses = np.unique(keys, return_index=True, return_counts=True)
    rim = first[uses == 1]
    along = vertices[end[rim]] - vertices[start[rim]]
    upright = np.cross(along, unit(vectors[rim // 3])) * length(along)[:, None]

    quadrics = np.zeros((len(vertices), 10))
    for normals, owners in ((vectors, faces), (upright, np.column_stack([start[rim], end[rim]]))):
        planes = np.column_stack([unit(normals), -dot(unit(normals), vertices[owners[:, 0]])])
        weights = length(normals)
        for term, (row, column) in enumerate(zip(_ROW, _COLUMN, strict=True)):
            values = planes[:, row] * planes[:, column] * weights * (1 if row == column else 2)
            values = np.repeat(values, owners.shape[1])
            quadrics[:, term] += np.bincount(owners.ravel(), values, len(vertices))
    return quadrics


def _cheapest_moves(
    vertices: np.ndarray, faces: np.ndarray, quadrics: np.ndarray, random: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """For each vertex, a neighbour to move onto and what that costs."""
    points = np.column_stack([vertices, np.ones(len(vertices))])
    terms = points[:, _ROW] * points[:, _COLUMN]
    staying = dot(quadrics, terms)
    goal, best = np.arange(len(vertices)), np.full(len(vertices), np.inf)
    way = random.choice([1, 2])  # one way round finds every neighbour, but for one on a rim
    for corner in range(3):
        start, end = faces[:, corner], faces[:, (corner + way) % 3]
        edges = vertices.take(end, axis=0) - vertices.take(start, axis=0)
        cost = dot(quadrics.take(start, axis=0), terms.take(end, axis=0)) + staying[end]
        cost = cost.clip(0) + _SHORT_FIRST * dot(edges, edges) ** 2
        cost *= 1 + 3 * random.random(len(cost))  # so that a move that folds is not tried for ever
        np.minimum.at(best, start, cost)
        won = cost == best[start]
        goal[start[won]] = end[won]
    return goal, best


def _folds(
    vertices: np.ndarray, faces: np.ndarray, goal: np.ndarray, movers: np.ndarray
) -> np.ndarray:
    """The vertices whose move would turn one of their triangles over."""
    folds = np.zeros(len(vertices), bool)
    for corner in range(3):
        own, one, other = np.roll(faces[movers[faces[:, corner]]], -corner, axis=1).T
        base = vertices.take(one, axis=0)
        edge = vertices.take(other, axis=0) - base
        before, after = (np.cross(edge, vertices.take(v, axis=0) - base) for v in (own, goal[own]))
        turned = dot(unit(before), unit(after)) < _MOST_TURN
        real = length(before) > 1e-3 * dot(edge, edge)  # a sliver has no side to turn over
        folds[own[turned & real & (goal[own] != one) & (goal[own] != other)]] = True
    return folds


def _apart(candidates: np.ndarray, faces: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """Many of the candidates, no two of them on one triangle (Luby, 1986)."""
    chosen = np.zeros_like(candidates)
    rank = (random.permutation(len(candidates)) + 1) * candidates
    for _ in range(3):
        ranks = rank[faces]
        winners = rank > 0
        winners[faces[ranks < ranks.max(axis=1, keepdims=True)]] = False
        chosen |= winners
        rank[faces[winners[faces].any(axis=1)]] = 0
        faces = faces[rank[faces].any(axis=1)]
    return chosen
