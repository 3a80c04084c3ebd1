"""A ray caster that shares nothing with the baker or the shader."""

import numpy as np


def cast(triangles, eye, directions):
    """The nearest triangle (or -1) and its distance in lengths of the ray, for rays from `eye`."""
    corners = triangles - eye
    # A ray meets a triangle if it is a positive mix of the vectors to its three corners.
    usable = np.flatnonzero(abs(np.linalg.det(corners)) > 1e-12)
    mix_from_ray = np.linalg.inv(corners[usable]).transpose(2, 1, 0)
    nearest, distances = np.full(len(directions), -1), np.full(len(directions), np.inf)
    for start in range(0, len(directions), 64):
        rays = slice(start, start + 64)
        ends = np.array([directions[rays].min(axis=0), directions[rays].max(axis=0)])
        most = np.maximum(*(ends[:, None, :, None] * mix_from_ray)).sum(axis=1)
        near = np.flatnonzero((most >= 0).all(axis=0))  # no ray of this batch can meet the others
        if not len(near):
            continue
        a, b, c = directions[rays] @ mix_from_ray[..., near]
        closeness = (a + b + c) * ((a >= 0) & (b >= 0) & (c >= 0))
        met = closeness.max(axis=1) > 0
        nearest[rays][met] = usable[near[closeness.argmax(axis=1)[met]]]
        distances[rays][met] = 1 / closeness.max(axis=1)[met]
    return nearest, distances
