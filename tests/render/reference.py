"""Rooms by brute force in float64: real triangles and rays. Nothing here comes from the viewer."""

import itertools

import numpy as np


def camera_rays(camera, size):
    """Origins and unit directions, each (H * W, 3)."""
    eye = np.array(camera["position"], float)
    forward = unit(np.array(camera["target"]) - eye)
    right = unit(np.cross(forward, [0, 0, 1]))
    up = np.cross(right, forward)
    width, height = size
    rows, columns = np.indices((height, width)).reshape(2, -1, 1)
    offsets = (2 * columns + 1 - width) / height * right + (height - 2 * rows - 1) / height * up
    if "ortho_height" in camera:
        return eye + offsets * camera["ortho_height"] / 2, np.tile(forward, (len(offsets), 1))
    spread = np.tan(np.radians(camera.get("fov", 50)) / 2)
    return np.tile(eye, (len(offsets), 1)), unit(forward + offsets * spread)


def unit(vectors):
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


def rotation(degrees):
    """Rodrigues' formula, about X, then Y, then Z."""
    total = np.eye(3)
    for axis, angle in zip(np.eye(3), np.radians(degrees), strict=True):
        cross = np.cross(np.eye(3), axis)
        total = (np.eye(3) + np.sin(angle) * cross + (1 - np.cos(angle)) * cross @ cross) @ total
    return total


def rectangle(low, high):
    """Two triangles; the corners agree on one axis."""
    a, b, c, d = np.unique(list(itertools.product(*zip(low, high, strict=True))), axis=0)
    return [(a, b, d), (a, d, c)]


def box(low, high):
    triangles = []
    for axis, end in itertools.product(range(3), (low, high)):
        on_axis = np.arange(3) == axis
        triangles += rectangle(np.where(on_axis, end, low), np.where(on_axis, end, high))
    return triangles


def cast(origins, directions, triangles, after=0.0):
    """Moller and Trumbore. The distance to the first triangle past `after`, or inf; its normal."""
    nearest, normals = np.full(len(origins), np.inf), np.full(origins.shape, np.nan)
    for a, b, c in np.array(triangles, float):
        p, s = np.cross(directions, c - a), origins - a
        q = np.cross(s, b - a)
        with np.errstate(divide="ignore", invalid="ignore"):
            u, v, t = [np.vecdot(s, p), np.vecdot(directions, q), q @ (c - a)] / (p @ (b - a))
            hit = (u >= -1e-12) & (v >= -1e-12) & (u + v <= 1 + 1e-12) & (t > after) & (t < nearest)
        nearest[hit], normals[hit] = t[hit], unit(np.cross(b - a, c - a))
    return nearest, normals * -np.sign((normals * directions).sum(1, keepdims=True))


def points_at(origins, directions, distances):
    return origins + np.where(np.isfinite(distances), distances, np.nan)[:, None] * directions


def grid_rooms(document, size):
    """Position and normal for a scene of one open box in the grid layout."""
    building = document["building"][0]
    frequency = next(iter(document["material"].values()))["frequency"]
    half = abs(np.array(building["box"]) * building.get("scale", 1)) / 2
    turn, position = rotation(building.get("rotation", (0, 0, 0))), building.get("position", 0)
    origins, directions = camera_rays(document["camera"], size)
    origins, directions = (origins - position) @ turn, directions @ turn

    reach = half + 2 / np.array(frequency)
    walls = []
    for axis in range(3):
        count = int(reach[axis] * frequency[axis])
        for place in np.arange(-count, count + 1) / frequency[axis]:
            on_axis = np.arange(3) == axis
            walls += rectangle(np.where(on_axis, place, -reach), np.where(on_axis, place, reach))
    entry, _ = cast(origins, directions, box(-half, half))
    distances, normals = cast(origins, directions, walls, after=entry + 1e-7)
    points = points_at(origins, directions, distances) @ turn.T + position
    return points.reshape(*size[::-1], 3), (normals @ turn.T).reshape(*size[::-1], 3)


def agreement(ours, truth, tolerance=1e-3):
    """The share of the pixels that show a building, in either, that are within the tolerance."""
    shown = np.isfinite(ours[..., 0]) | np.isfinite(truth[..., 0])
    assert shown.mean() > 0.02
    return (np.linalg.norm(ours - truth, axis=-1)[shown] <= tolerance).mean()
