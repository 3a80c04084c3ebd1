"""Lamps. They are nearly white, because the shader gives each room's light its own warmth."""

import numpy as np

from ..colours import BRASS, INK, STEEL, WHITE
from ..model import Finish, Model
from ..shapes import ball, box, drum, hoop, lathe, mat, pole, rod
from .clutter import vase

BULB = Finish("#fffcf7", 1.0)
OPAL = Finish("#f5f3ee", 0.5)
LINEN = Finish("#f0e9dc", 0.45)
PANEL = Finish("#f8f8f6", 0.6)


def _shade(radius: float, height: float, taper: float = 0.75) -> Model:
    return lathe([(radius, 0), (radius * taper, height)], LINEN, 12)


def _cord(drop: float, colour: str = INK) -> Model:
    return lathe([(0, -0.05), (0.06, 0)], colour, 6) + pole(-drop, 0.008, colour)


def _dome(radius: float, colour: str, sides: int = 12) -> Model:
    """An opaque shade with a bright diffuser. Its top is at z = 0."""
    shell = lathe([(1, -0.9), (0.85, -0.45), (0.45, -0.13), (0, 0)], colour, sides)
    return (shell + lathe([(0, -1.12), (0.6, -1.04), (0.95, -0.88)], BULB, sides)).scaled(radius)


def table_lamp(base: str) -> Model:
    return vase(base, 0.3) + _shade(0.18, 0.22).at(z=0.29)


def floor_lamp(frame: str = BRASS) -> Model:
    return (
        drum(0.15, 0.025, frame, 8) + pole(1.45, 0.015, frame) + _shade(0.25, 0.3, 0.65).at(z=1.38)
    )


def tripod_lamp(frame: str) -> Model:
    model = _shade(0.25, 0.3, 0.95).at(z=1.28)
    for turn in (30, 150, 270):
        model += rod((0.27, 0, 0), (0, 0, 1.32), 0.016, frame).at(turn=turn)
    return model


def desk_lamp(colour: str) -> Model:
    elbow, head = (0, 0.1, 0.3), (0, -0.14, 0.48)
    arm = rod((0, 0, 0), elbow, 0.011, colour) + rod(elbow, head, 0.011, colour)
    return drum(0.075, 0.02, colour, 6) + arm + _dome(0.09, colour, 6).tilted(18).at(*head)


def globe(radius: float, drop: float, cord: str = INK) -> Model:
    sides = 14 if radius > 0.2 else 10 if radius > 0.1 else 6
    glass = ball(radius, OPAL if radius > 0.1 else BULB, sides)
    return _cord(drop, cord) + glass.at(z=-drop - 2 * radius)


def dome_pendant(colour: str, drop: float, radius: float = 0.2) -> Model:
    return _cord(drop) + _dome(radius, colour).at(z=-drop)


def drum_pendant(radius: float, drop: float) -> Model:
    shade = lathe([(0, 0.02), (radius, 0), (radius, 0.24)], LINEN, 16)
    return _cord(drop + 0.2, WHITE) + shade.at(z=-drop - 0.24)


def chandelier(drop: float, arms: int = 5) -> Model:
    model = _cord(drop, BRASS) + lathe([(0, -0.1), (0.06, 0), (0.01, 0.16)], BRASS, 6).at(z=-drop)
    arm = rod((0, 0, 0), (0.27, 0, -0.07), 0.012, BRASS) + rod(
        (0.27, 0, -0.07), (0.38, 0, 0.1), 0.012, BRASS
    )
    arm += lathe([(0.095, 0.08), (0.05, 0.23)], BULB, 8).at(0.38)
    return sum((arm.at(z=-drop, turn=turn) for turn in np.arange(arms) * 360 / arms), model)


def ring_pendant(radius: float, drop: float) -> Model:
    model = hoop(radius, 0.07, BULB, 20).at(z=-drop)
    for turn in (0, 120, 240):
        model += pole(-drop, 0.005, STEEL).at(radius - 0.03).at(turn=turn)
    return model


def strip_pendant(length: float, drop: float, colour: str = INK) -> Model:
    model = pole(-drop, 0.006, colour).paired(length * 0.8) + box(length, 0.09, 0.04, colour).at(
        z=-drop - 0.04
    )
    return model + box(length - 0.02, 0.08, 0.035, BULB).at(z=-drop - 0.075)


def ceiling_panel(width: float = 0.62, depth: float = 0.62) -> Model:
    return mat(width, depth, PANEL).tilted(180).at(z=-0.035) + box(
        width + 0.04, depth + 0.04, 0.035, WHITE
    ).at(z=-0.035)


def track(length: float, spots: int, colour: str = INK) -> Model:
    model = box(length, 0.04, 0.035, colour).at(z=-0.035)
    spot = lathe([(0.06, -0.19), (0.045, -0.02), (0, 0)], colour, 6)
    spot += lathe([(0, -0.215), (0.06, -0.19)], BULB, 6)
    for index, x in enumerate(np.linspace(-0.42, 0.42, spots) * length):
        model += spot.tilted(28 if index % 2 else -28).at(x, 0, -0.03)
    return model


def sconce(frame: str = BRASS) -> Model:
    return box(0.06, 0.15, 0.03, frame).at(0, 0.055) + ball(0.09, OPAL).at(z=0.025)
