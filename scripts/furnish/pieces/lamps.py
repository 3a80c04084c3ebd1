"""Lamps. They are nearly white, because the shader gives each room's light its own warmth."""

import numpy as np

from ..colours import BRASS, INK, STEEL, WHITE
from ..model import Finish, Model, group
from ..paint.canvas import centres
from ..paint.textiles import striped
from ..shapes import ball, box, drum, hoop, lathe, panel, pole, rod, underside
from .clutter import vase

SPOT = Finish("#fffcf7", 12.0)
BULB = Finish("#fffcf7", 2.0)
OPAL = Finish("#f5f3ee", 0.45)
LINEN = Finish("#e9dfcc", 0.36)
PANEL = Finish("#f8f8f6", 0.8)


def _shade(radius: float, height: float, taper: float = 0.75) -> Model:
    return lathe([(radius, 0), (radius * taper, height)], LINEN, 12)


def _cord(drop: float, colour: str = INK) -> Model:
    return lathe([(0, -0.05), (0.06, 0)], colour, 6) + pole(-drop, 0.008, colour)


def _dome(radius: float, colour: str, sides: int = 12) -> Model:
    """An opaque shade that throws its light down. Its top is at z = 0."""
    shell = lathe([(1, -0.9), (0.85, -0.45), (0.45, -0.13), (0, 0)], colour, sides)
    return (shell + lathe([(0, -0.92), (0.88, -0.8)], BULB, sides)).scaled(radius)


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
    arm += lathe([(0.095, 0.08), (0.05, 0.23)], OPAL, 8).at(0.38)
    return sum((arm.at(z=-drop, turn=turn) for turn in np.arange(arms) * 360 / arms), model)


def ring_pendant(radius: float, drop: float) -> Model:
    model = hoop(radius, 0.05, PANEL, 20).at(z=-drop)
    for turn in (0, 120, 240):
        model += pole(-drop, 0.005, STEEL).at(radius - 0.03).at(turn=turn)
    return model


def strip_pendant(length: float, drop: float, colour: str = INK) -> Model:
    model = pole(-drop, 0.006, colour).paired(length * 0.8) + box(length, 0.09, 0.04, colour).at(
        z=-drop - 0.04
    )
    model += underside(length - 0.04, 0.02, BULB).tilted(180).at(z=-drop + 0.002)
    return model + box(length - 0.02, 0.07, 0.02, BULB).at(z=-drop - 0.06)


def ceiling_panel(width: float = 0.6, depth: float = 0.6) -> Model:
    return underside(width, depth, PANEL)


def troffer(length: float = 1.25) -> Model:
    """Two tubes behind a louvre."""
    tubes = underside(length - 0.06, 0.13, BULB).at(0, -0.14, -0.004)
    return underside(length, 0.6, "#b9bbbc") + tubes + tubes.at(0, 0.28)


def light_line(length: float) -> Model:
    """Let into the ceiling, along X."""
    return group(underside(length / 3, 0.16, BULB).at(x) for x in centres(length, 3))


def downlight() -> Model:
    """Its rim keeps the light off the top of a wall, which makes a scallop there."""
    rim = lathe([(0.075, -0.05), (0.075, 0)], WHITE, 6)
    return rim + lathe([(0, -0.014), (0.068, -0.012)], SPOT, 6)


def batten(length: float = 1.5) -> Model:
    """A bare tube."""
    tube = rod((0.03 - length / 2, 0, -0.085), (length / 2 - 0.03, 0, -0.085), 0.03, BULB)
    return box(length, 0.1, 0.05, "#c9c9c6").at(z=-0.05) + tube


def cove(length: float) -> Model:
    """A ledge along a wall, which hides a strip that lights the ceiling."""
    strip = group(underside(length / 4, 0.05, BULB).tilted(180).at(x) for x in centres(length, 4))
    ledge = box(length, 0.3, 0.04, WHITE) + box(length, 0.02, 0.1, WHITE).at(0, -0.15)
    return ledge + strip.at(0, 0.02, 0.045)


def flush_dome(radius: float = 0.2) -> Model:
    bowl = lathe([(0, -0.5), (0.6, -0.4), (0.95, -0.15)], PANEL, 12)
    return (bowl + lathe([(1, -0.16), (1, 0)], STEEL, 12)).scaled(radius)


def lantern(radius: float, drop: float) -> Model:
    """Of ribbed paper."""
    ribs = striped("#ece6d8", "#d6cebc", count=23).rotate(90)
    paper = ball(radius, Finish(ribs, 0.3), 14).scaled(1, 1, 0.85)
    return _cord(drop, WHITE) + paper.at(z=-drop - 1.7 * radius)


def cone_pendant(colour: str, drop: float, radius: float = 0.13) -> Model:
    shade = lathe([(radius, -0.22), (0.025, 0)], colour, 8)
    return pole(-drop, 0.006, INK) + (
        shade + lathe([(0, -0.24), (radius * 0.7, -0.18)], BULB, 6)
    ).at(z=-drop)


def tiered_pendant(drop: float) -> Model:
    """Three shades, one within another."""
    tiers = ((0.3, -0.12, 0), (0.19, -0.2, -0.11), (0.11, -0.26, -0.19))
    shades = group(
        lathe([(r, low), (r * 0.7, (low + top) / 2 + 0.015), (0.05, top)], WHITE, 12)
        for r, low, top in tiers
    )
    return _cord(drop, WHITE) + (shades + ball(0.06, SPOT, 6).at(z=-0.3)).at(z=-drop)


def branching_pendant(drop: float, frame: str = INK) -> Model:
    model = _cord(drop, frame)
    for index in range(6):
        tip = np.array([0.42, 0, 0.12 * (index % 3 - 1)])
        arm = rod((0, 0, 0), tip, 0.008, frame) + ball(0.05, BULB, 6).at(*tip).at(z=-0.05)
        model += arm.at(z=-drop, turn=60 * index + 10)
    return model


def fairy_lights(length: float) -> Model:
    """They sag twice between two ends at z = 0."""
    bulb = panel(0.03, 0.03, BULB)
    return group(
        bulb.at(x, 0, -0.2 * abs(np.sin(2 * np.pi * x / length))) for x in centres(length, 22)
    )


def night_light() -> Model:
    return lathe([(0.035, 0), (0.03, 0.09)], Finish("#ffe2b8", 1.0), 5)


def exit_sign() -> Model:
    face = panel(0.3, 0.12, Finish("#58b47c", 0.3)) + panel(0.07, 0.08, OPAL).at(0, -0.004, 0.02)
    return box(0.33, 0.04, 0.15, WHITE) + face.at(0, -0.023, 0.015)


def track(length: float, spots: int, colour: str = INK) -> Model:
    model = box(length, 0.04, 0.035, colour).at(z=-0.035)
    spot = lathe([(0.06, -0.19), (0.045, -0.02), (0, 0)], colour, 6)
    spot += lathe([(0, -0.185), (0.055, -0.18)], SPOT, 6)
    for index, x in enumerate(np.linspace(-0.42, 0.42, spots) * length):
        model += spot.tilted(28 if index % 2 else -28).at(x, 0, -0.03)
    return model


def sconce(frame: str = BRASS) -> Model:
    return box(0.06, 0.15, 0.03, frame).at(0, 0.055) + ball(0.09, OPAL).at(z=0.025)


def light_disc(radius: float) -> Model:
    return lathe([(0, -0.07), (radius, -0.07)], PANEL, 16) + lathe(
        [(radius, -0.07), (radius, 0)], WHITE, 16
    )
