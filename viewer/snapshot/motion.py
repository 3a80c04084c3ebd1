"""How a recording moves. Each frame depends on its number alone, so a job splits anywhere."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from viewer.camera import View, rotation_matrix, vector
from viewer.errors import InputError
from viewer.scene.schema import Scene

_CLEARANCE = 0.05  # of an orbit's radius, between a moved orbit and the buildings


def orbit(view: View, turns: float) -> View:
    """The view carried round its target, anticlockwise as seen from above."""
    offset = np.subtract(view.position, view.target)
    moved = rotation_matrix((0, 0, 360 * turns)) @ offset - offset
    return replace(view, position=vector(view.position + moved))


def clear_of(boxes: np.ndarray, view: View) -> View:
    """The nearest view, in or out and up, whose orbit meets none of the (N, 2, 3) boxes.

    It zooms so that the target keeps its size.
    """
    radius, height = math.dist(view.position[:2], view.target[:2]), view.position[2]
    nearest, farthest = _reach(boxes, view)
    level = (boxes[:, 0, 2] <= height) & (height <= boxes[:, 1, 2])
    in_the_way = level & (nearest <= radius) & (radius <= farthest)
    if radius == 0 or not in_the_way.any():
        return view
    # A camera that looks at a facade goes round that building, and not over its roof.
    subject = in_the_way & (nearest < radius / 4)
    if subject.any():
        plan = boxes[subject, :, :2].reshape(-1, 2)
        middle = (plan.min(axis=0) + plan.max(axis=0)) / 2
        if math.dist(middle, view.position[:2]) > radius:
            view = replace(view, target=vector(np.append(middle, view.target[2])))
            radius = math.dist(view.position[:2], middle)
            nearest, farthest = _reach(boxes, view)
    gap = radius * _CLEARANCE
    least = max(radius / 2, 1.25 * farthest[subject].max(initial=0))
    radii = least + radius * np.linspace(0, 2.5, 251)
    passed = (nearest - gap < radii[:, None]) & (radii[:, None] < farthest + gap)
    heights = np.where(passed, np.maximum(boxes[:, 1, 2] + gap, height), height).max(axis=1)
    best = np.hypot(radii - radius, heights - height).argmin()
    outward = np.subtract(view.position, view.target)[:2] * radii[best] / radius
    position = vector(np.append(view.target[:2] + outward, heights[best]))
    zoom = math.dist(view.position, view.target) / math.dist(position, view.target)
    fov = 2 * math.degrees(math.atan(math.tan(math.radians(view.fov) / 2) * zoom))
    return replace(view, position=position, fov=fov)


def _reach(boxes: np.ndarray, view: View) -> tuple[np.ndarray, np.ndarray]:
    """In plan, the least and the greatest distance of each box from the target."""
    low, high = boxes[:, 0, :2] - view.target[:2], boxes[:, 1, :2] - view.target[:2]
    return np.hypot(*np.maximum(np.maximum(low, -high), 0).T), np.hypot(*np.maximum(-low, high).T)


def later(scene: Scene, days: float) -> Scene:
    """The scene some time after its own hour. Sun and lamps follow, even if set outright."""
    light = scene.light.model_copy(
        update={"hour": (scene.light.hour + 24 * days) % 24, "sun": None, "lit": None}
    )
    return scene.model_copy(update={"light": light})


def at_hour(scene: Scene, hour: float) -> Scene:
    return scene.model_copy(update={"light": scene.light.model_copy(update={"hour": hour})})


def is_loop(views: Sequence[View]) -> bool:
    return len(views) > 2 and views[0] == views[-1]


class Flight:
    """A smooth path through some views, which it reaches at `times`, or else at 0 to 1.

    It starts and ends at rest, unless the last view is the first: then it is an endless loop.
    """

    def __init__(self, views: Sequence[View], times: Sequence[float] | None = None) -> None:
        if len({view.ortho_height is None for view in views}) > 1:
            raise InputError("bookmark: some have ortho_height and some do not; make them alike")
        self._views = views
        self._times = np.linspace(0, 1, len(views)) if times is None else np.array(times)
        self.closed = is_loop(views)
        self._one_target = len({view.target for view in views}) == 1
        self._keys = np.array([_numbers(view) for view in views])
        self._keys[:, 3] = np.unwrap(self._keys[:, 3])  # turn the short way round
        self._slopes = _slopes(self._keys, self._times, self.closed)

    def at(self, time: float) -> View:
        """It waits at the first view until that one's time, and stays at the last."""
        position = float(np.interp(time, self._times, np.arange(len(self._views))))
        if abs(position - round(position)) < 1e-9:
            return self._views[round(position)]
        leg, s = int(position), position % 1
        start, end = self._keys[leg : leg + 2]
        leaving, arriving = self._slopes[leg : leg + 2] * (self._times[leg + 1] - self._times[leg])
        numbers = start + (end - start) * s * s * (3 - 2 * s)
        numbers += s * (1 - s) * ((1 - s) * leaving - s * arriving)  # cubic Hermite
        return self._view(numbers)

    def _view(self, numbers: np.ndarray) -> View:
        eye, (heading, pitch, distance) = numbers[:3], numbers[3:6]
        fov, ortho_height, across, rise, upright = numbers[6:].tolist()
        lens = fov, ortho_height or None, (across, rise), upright
        first = self._views[0]
        level = math.cos(pitch)
        ahead = distance * np.array(
            [level * math.sin(heading), level * math.cos(heading), math.sin(pitch)]
        )
        if self._one_target:  # circle what they all look at, where a straight line might hit it
            return View(vector(first.target - ahead), first.target, *lens)
        return View(vector(eye), vector(eye + ahead), *lens)


def _numbers(view: View) -> list[float]:
    """Angles and not the target, which would pass through the eye when the camera turns round."""
    x, y, z = np.subtract(view.target, view.position)
    angles = math.atan2(x, y), math.atan2(z, math.hypot(x, y))
    lens = view.fov, view.ortho_height or 0, *view.shift, view.upright
    return [*view.position, *angles, math.hypot(x, y, z), *lens]


def _slopes(keys: np.ndarray, times: np.ndarray, closed: bool) -> np.ndarray:
    """Harmonic means, with which a curve never overshoots its keys (Fritsch and Butland, 1984)."""
    steps = np.diff(keys, axis=0) / np.diff(times)[:, None]
    rest = np.zeros_like(steps[:1])
    before = np.concatenate([steps[-1:] if closed else rest, steps])
    after = np.concatenate([steps, steps[:1] if closed else rest])
    product = before * after
    return np.divide(2 * product, before + after, out=np.zeros_like(keys), where=product > 0)
