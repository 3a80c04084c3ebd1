"""House plants. There is no transparency, so each leaf is a few triangles."""

import numpy as np

from ..colours import CLAY, GREENS, WHITE, Random, pick
from ..model import Model, glazed
from ..shapes import ball, lathe, rod, sheet
from .clutter import vase

GOLDEN_ANGLE = 137.5
BARK = "#6a543c"

# Places along a leaf of unit length and width, and how far it reaches to each side there.
COARSE_LEAF = ((0, 0.3, 0.7, 1), (0, 0.5, 0.46, 0))
FINE_LEAF = ((0, 0.12, 0.4, 0.75, 1), (0, 0.36, 0.52, 0.36, 0))


def _pot(radius: float, height: float, colour: str) -> Model:
    sides = 10 if radius > 0.12 else 7
    soil = lathe([(radius * 0.97, height * 0.9), (0, height * 0.9)], "#3d2f24", sides)
    return lathe([(radius * 0.72, 0), (radius, height)], colour, sides) + soil


def _leaf(rng: Random, length: float, width: float, rise: float, droop: float = 35) -> Model:
    """It leaves the origin along +X, `rise` degrees above level, and bends down by `droop`."""
    along, halves = np.array(FINE_LEAF if width > 0.14 else COARSE_LEAF) * [[length], [width]]
    angles = np.radians(rise - np.linspace(0, droop, len(along) - 1))
    reach = np.cumsum(np.r_[0, np.exp(1j * angles) * np.diff(along)])
    grid = [[(p.real, w, p.imag), (p.real, -w, p.imag)] for p, w in zip(reach, halves, strict=True)]
    return sheet(grid, glazed(pick(rng, GREENS), 0.6)).tilted(rng.uniform(-25, 25))


def fig(rng: Random, height: float = 1.7, pot: str = WHITE) -> Model:
    """A small tree with broad leaves."""
    model, fork = _pot(0.2, 0.38, pot), np.array([0.02, 0, height * 0.42])
    model += rod((0, 0, 0.3), fork, 0.02, BARK)
    for x, y, share in ((0.02, 0.08, 0.9), (-0.16, -0.08, 0.76), (0.17, -0.06, 0.68)):
        tip = np.array([x, y, height * share])
        model += rod(fork, tip, 0.013, BARK)
        for index, along in enumerate(np.linspace(0.25, 1, 14)):
            length = rng.uniform(0.22, 0.3)
            leaf = _leaf(rng, length, length * 0.66, rng.uniform(-5, 30) + 45 * along**2, 55)
            model += leaf.at(turn=index * GOLDEN_ANGLE + x * 900).at(*(fork + (tip - fork) * along))
    return model


def broadleaf(rng: Random, height: float = 1.1, pot: str = CLAY) -> Model:
    """Big leaves on stalks of their own."""
    model = _pot(0.19, 0.34, pot)
    for index, share in enumerate(np.linspace(0, 1, 15)):
        tip = (0.2 - 0.14 * share, 0, 0.48 + (height - 0.65) * share)
        leaf = _leaf(rng, rng.uniform(0.28, 0.36), 0.23, 10 + 60 * share, 70).at(*tip)
        stalk = rod((0.02, 0, 0.3), tip, 0.007, GREENS[1])
        model += (stalk + leaf).at(turn=index * GOLDEN_ANGLE)
    return model


def snake_plant(rng: Random, pot: str = WHITE) -> Model:
    model = _pot(0.16, 0.42, pot)
    for index in range(14):
        leaf = _leaf(rng, rng.uniform(0.45, 0.8), 0.085, rng.uniform(78, 90), 12).scaled(1, 0.7, 1)
        model += leaf.at(0.06, 0, 0.36).at(turn=index * GOLDEN_ANGLE)
    return model


def herb(rng: Random, pot: str = CLAY) -> Model:
    model = _pot(0.075, 0.12, pot)
    for index in range(11):
        leaf = _leaf(rng, rng.uniform(0.14, 0.21), 0.065, 40 + index * 4.5, 50)
        model += leaf.at(z=0.11, turn=index * GOLDEN_ANGLE)
    return model


def trailing(rng: Random, drop: float = 0.6, pot: str = WHITE) -> Model:
    """Strands spill over the front of the pot, and of the shelf that it stands on."""
    model = herb(rng, pot)
    for x in (-0.09, 0, 0.09):
        for z in np.arange(0.13, -drop * rng.uniform(0.5, 1), -0.075):
            leaf = _leaf(rng, 0.11, 0.08, -35).at(turn=rng.uniform(-160, -20))
            model += leaf.at(x + rng.normal(0, 0.015), -0.1 if z > 0.03 else -0.15, z)
    return model


def hanging(rng: Random, drop: float, pot: str = CLAY) -> Model:
    plant = trailing(rng, 0.45, pot) + lathe([(0, -0.01), (0.055, 0)], pot, 7)
    cords = rod((0.08, 0, 0.1), (0, 0, drop), 0.005, BARK) + rod(
        (-0.08, 0, 0.1), (0, 0, drop), 0.005, BARK
    )
    return (plant.scaled(1.3) + cords).at(z=-drop - 0.003)


def flowers(rng: Random, petals: str, colour: str = WHITE) -> Model:
    model = vase(colour, 0.2)
    for index in range(5):
        tip = (rng.uniform(0.04, 0.12), 0, rng.uniform(0.32, 0.44))
        stem = rod((0, 0, 0.18), tip, 0.005, GREENS[1]) + ball(0.04, petals, 4).at(*tip).at(z=-0.02)
        stem += _leaf(rng, 0.17, 0.05, 50).at(z=0.19, turn=50)
        model += stem.at(turn=index * GOLDEN_ANGLE)
    return model
