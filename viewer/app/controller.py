"""Flying, looking and orbiting. It knows nothing of windows, and time comes in as an argument."""

import math
from dataclasses import replace

import numpy as np

from viewer.app.keys import Action
from viewer.camera import View, backed_off, vector

EYE_HEIGHT = 1.5
HURRY_FACTOR = 4.0
WHEEL_FACTOR = 1.25
TAP_SECONDS = 0.05
"""The least that a key counts as held: a slow frame delivers press and release together."""
LOOK_DEGREES_PER_POINT = 0.15
ORBIT_DEGREES_PER_POINT = 0.3
STEEPEST_PITCH = math.radians(89.9)  # at 90 degrees the heading would be lost

_HEADINGS = {  # along the view's right, the scene's up and the view's forward
    Action.RIGHT: (1, 0, 0),
    Action.LEFT: (-1, 0, 0),
    Action.UP: (0, 1, 0),
    Action.DOWN: (0, -1, 0),
    Action.FORWARD: (0, 0, 1),
    Action.BACK: (0, 0, -1),
}
HELD_ACTIONS = frozenset({*_HEADINGS, Action.HURRY})


class Controller:
    """Moves `view`. Its target is the pivot of an orbit. Mouse movements are in points, y down."""

    def __init__(self, view: View, bounds: np.ndarray) -> None:
        self.view = view
        self.bounds = bounds
        self.ground = -math.inf
        """The height of the ground, under which there is nothing to see."""
        self._notches = 0.0
        self._seconds_held: dict[Action, float] = {}

    @property
    def flying(self) -> bool:
        return any(action in _HEADINGS for action in self._seconds_held)

    @property
    def speed(self) -> float:
        """Metres a second. It grows slower than the scene, as a city is seen a street at a time."""
        diagonal = math.dist(*self.bounds)
        return 0.5 * min(diagonal, diagonal**0.75, 10 * diagonal**0.3) * WHEEL_FACTOR**self._notches

    def change_speed(self, notches: float) -> None:
        self._notches = min(max(self._notches + notches, -30), 20)

    def press(self, action: Action) -> None:
        self._seconds_held.setdefault(action, 0.0)

    def release(self, action: Action) -> None:
        owed = TAP_SECONDS - self._seconds_held.pop(action, TAP_SECONDS)
        if owed > 0 and action in _HEADINGS:
            self._fly([action], owed)

    def release_all(self) -> None:
        self._seconds_held.clear()

    def advance(self, seconds: float) -> None:
        for action in self._seconds_held:
            self._seconds_held[action] += seconds
        if self.flying:
            self._fly([action for action in self._seconds_held if action in _HEADINGS], seconds)

    def look(self, dx: float, dy: float) -> None:
        ahead = self._turned(dx * LOOK_DEGREES_PER_POINT, dy * LOOK_DEGREES_PER_POINT)
        self.view = replace(self.view, target=vector(self.view.position + ahead))

    def orbit(self, dx: float, dy: float) -> None:
        ahead = self._turned(dx * ORBIT_DEGREES_PER_POINT, dy * ORBIT_DEGREES_PER_POINT)
        if self.view.target[2] - ahead[2] < self._lowest():
            ahead = self._turned(dx * ORBIT_DEGREES_PER_POINT, 0)
        self.view = replace(self.view, position=vector(self.view.target - ahead))

    def pan(self, dx: float, dy: float, *, window_height: float) -> None:
        """Slide the view so that the pivot follows the mouse."""
        view = self.view.levelled()
        right, up, _ = view.axes()
        reach = 1.0 if view.ortho_height else math.dist(view.position, view.target)
        offset = (dy * up - dx * right) * 2 * view.half_height() * reach / window_height
        offset[2] = max(offset[2], self._lowest() - view.position[2])
        self._shift(offset)

    def frame(self, aspect: float) -> None:
        """Show the whole scene from the present direction, or level if that leads underground."""
        self._shift(self.bounds.mean(axis=0) - self.view.target)
        self.view = backed_off(self.view, self.bounds, aspect)
        if self.view.position[2] < self.ground:
            x, y, _ = self.view.target + np.cross(self.view.axes()[0], (0, 0, 1))
            level = replace(self.view, position=(x, y, self.view.target[2]))
            self.view = backed_off(level, self.bounds, aspect)
        if self.view.ortho_height:
            width, height, _ = abs(self.view.axes()) @ (self.bounds[1] - self.bounds[0])
            self.view = replace(self.view, ortho_height=1.12 * float(max(height, width / aspect)))

    def _shift(self, offset: np.ndarray) -> None:
        position, target = vector(self.view.position + offset), vector(self.view.target + offset)
        self.view = replace(self.view, position=position, target=target)

    def _fly(self, actions: list[Action], seconds: float) -> None:
        heading = [sum(axis) for axis in zip(*map(_HEADINGS.__getitem__, actions), strict=True)]
        if not any(heading):
            return
        hurry = HURRY_FACTOR if Action.HURRY in self._seconds_held else 1.0
        metres = self.speed * hurry * seconds / math.hypot(*heading)
        across, rise, ahead = (metres * part for part in heading)
        view = self.view
        right, up, forward = view.axes()
        if view.ortho_height:  # coming closer would change nothing on screen, so zoom
            zoomed = view.ortho_height * math.exp(-ahead / (2 * self.speed))
            self.view = replace(view, ortho_height=min(max(zoomed, 1e-3), 1e6))
            self._shift(across * right + rise * up)
            return
        # The pivot stays on what the camera approaches, until the camera pushes it along.
        reach = math.dist(view.position, view.target)
        reach = max(reach - ahead, min(reach, self.speed / 2))
        position = view.position + across * right + ahead * forward + (0, 0, rise)
        position[2] = max(position[2], self._lowest())
        target = position + reach * forward
        self.view = replace(view, position=vector(position), target=vector(target))

    def _lowest(self) -> float:
        """A camera that is already lower may stay there."""
        clearance = min(EYE_HEIGHT, math.dist(*self.bounds) / 100)
        return min(self.ground + clearance, self.view.position[2])

    def _turned(self, rightward: float, downward: float) -> np.ndarray:
        """The line from the eye to the target, turned by so many degrees."""
        right, _, forward = self.view.axes()
        yaw = math.atan2(right[0], -right[1]) - math.radians(rightward)
        pitch = math.atan2(forward[2], math.hypot(*forward[:2])) - math.radians(downward)
        pitch = min(max(pitch, -STEEPEST_PITCH), STEEPEST_PITCH)
        level = math.cos(pitch)
        direction = np.array([level * math.cos(yaw), level * math.sin(yaw), math.sin(pitch)])
        return direction * math.dist(self.view.position, self.view.target)
