"""What people leave lying about."""

import numpy as np

from ..colours import CHARCOAL, INK, OAK, PAPER, STEEL, Palette, Random, pick
from ..model import Model, Paint, group
from ..paint.canvas import centres
from ..paint.textiles import creased
from ..shapes import ROUND, box, hull, lathe, mat, rod, sheet
from . import clothes, seating


def heap(rng: Random, colour: str, size: float = 0.5, height: float = 0.1) -> Model:
    """A garment or blanket, dropped."""
    x, y = np.meshgrid(*[np.linspace(-0.5, 0.5, 5)] * 2)
    inner = np.maximum(abs(x), abs(y)) < 0.5
    z = inner * rng.uniform(0.25, 1, x.shape) * height + 0.006
    flat = np.stack([x, 0.75 * y], axis=-1) * (1 - 0.5 * np.hypot(x, y))[..., None] * 1.3
    flat += rng.normal(0, 0.035, flat.shape)
    return sheet(np.dstack([flat * size, z]), creased(colour)).at(turn=rng.uniform(0, 180))


def shoes(rng: Random, colour: str = CHARCOAL) -> Model:
    side = ((-0.13, 0), (0.13, 0), (0.12, 0.09), (-0.11, 0.035))
    shoe = hull([(x, y, z) for y, z in side for x in (-0.04, 0.04)], colour, ROUND)
    return shoe.at(-0.07, turn=rng.normal(0, 10)) + shoe.at(0.1, 0.05, 0, rng.normal(20, 30))


def coats(rng: Random, count: int, palette: Palette) -> Model:
    """On a row of hooks, which is at z = 0."""
    hung = (
        clothes.garment(creased(pick(rng, palette)), rng.uniform(0.75, 1.1))
        .scaled(0.72, 1.6, 1)
        .at(x, -0.07, 0.06, rng.uniform(-12, 12))
        for x in centres(0.24 * count, count)
    )
    return box(0.26 * count, 0.03, 0.07, OAK) + group(hung)


def drying_rack(rng: Random, palette: Palette) -> Model:
    model = Model()
    for x in (-0.45, 0.45):
        model += rod((x, -0.28, 0), (x, 0.26, 1), 0.01, STEEL)
        model += rod((x, 0.28, 0), (x, -0.26, 1), 0.01, STEEL)
    for y in (-0.26, 0, 0.26):
        model += rod((-0.45, y, 1), (0.45, y, 1), 0.008, STEEL)
        cloth = seating.throw(
            rng, rng.uniform(0.4, 0.7), 0.09, rng.uniform(0.3, 0.6), pick(rng, palette)
        )
        model += cloth.at(rng.uniform(-0.12, 0.12), y, 1, 90)
    return model


def litter(rng: Random, count: int, spread: float, palette: Palette = (PAPER, "#c9c6bc")) -> Model:
    """Loose sheets and magazines."""
    return group(
        mat(0.21, 0.29, pick(rng, palette)).at(
            rng.uniform(-spread, spread),
            rng.uniform(-spread, spread) * 0.5,
            0.002 * index,
            rng.uniform(-50, 50),
        )
        for index in range(count)
    )


def waste_bin(paint: Paint = CHARCOAL) -> Model:
    return lathe([(0.11, 0), (0.14, 0.33)], paint, 7) + lathe([(0.13, 0.26), (0, 0.33)], PAPER, 5)


def cable(rng: Random, length: float, colour: str = INK) -> Model:
    """It hangs from z = 0."""
    points = np.cumsum([(0, 0, 0), *rng.normal((0, 0, -length / 3), 0.05, (3, 3))], axis=0)
    return group(rod(points[index], points[index + 1], 0.008, colour) for index in range(3))


def suitcase(paint: Paint) -> Model:
    handle = rod((0, 0.08, 0.6), (0, 0.08, 0.95), 0.01, STEEL).paired(0.16)
    return (
        box(0.42, 0.25, 0.6, paint).at(z=0.02)
        + handle
        + box(0.2, 0.03, 0.03, INK).at(0, 0.08, 0.95)
    )
