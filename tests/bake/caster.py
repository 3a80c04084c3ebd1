"""A ray caster that shares nothing with the baker or the shader: it tries every triangle."""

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
        a, b, c = directions[rays] @ mix_from_ray
        closeness = (a + b + c) * ((a >= 0) & (b >= 0) & (c >= 0))
        met = closeness.max(axis=1) > 0
        nearest[rays][met] = usable[closeness.argmax(axis=1)[met]]
        distances[rays][met] = 1 / closeness.max(axis=1)[met]
    return nearest, distances
