"""Clothes on rails, on shelves and on dummies."""

from ..colours import BRASS, CREAM, OAK, Palette, Random, pick, shade, vary
from ..model import Model, Paint
from ..paint.canvas import centres
from ..paint.textiles import creased, striped
from ..shapes import ROUND, box, drum, hull, lathe, pole, rod
from . import clutter


def garment(paint: Paint, length: float) -> Model:
    """On a hanger whose hook is at z = 0."""
    outline = ((0.04, 0.012, -0.08), (0.21, 0.025, -0.16), (0.17 + length * 0.08, 0.035, -length))
    points = [(x * s, y * t, z) for x, y, z in outline for s in (-1, 1) for t in (-1, 1)]
    model = hull(points, paint, ROUND)
    if length < 0.9:
        for side in (-1, 1):
            model += rod((side * 0.18, 0, -0.16), (side * 0.27, 0, -0.66), 0.05, paint, 0.04)
    return model + pole(-0.09, 0.007, OAK)


def rail(rng: Random, width: float, palette: Palette, frame: str = BRASS) -> Model:
    height = 1.62
    model = (pole(height, 0.017, frame) + box(0.04, 0.45, 0.03, frame)).paired(width)
    model += rod((-width / 2, 0, height), (width / 2, 0, height), 0.017, frame)
    for x in centres(width - 0.16, round(width / 0.17)):
        item = garment(creased(pick(rng, palette)), rng.choice((0.72, 0.8, 1.05, 1.25)))
        model += item.at(x + rng.normal(0, 0.012), 0, height, 90 + rng.uniform(-22, 22))
    return model


def folded(rng: Random, palette: Palette) -> Model:
    colour = pick(rng, palette)
    tones = [vary(rng, colour, 0.14) for _ in range(4)]
    return clutter.pile(rng, int(rng.integers(2, 5)), tones, (0.29, 0.24, 0.05))


def dummy(top: Paint, skirt: Paint, hem: float = 0.5) -> Model:
    """A dressmaker's form."""
    body = lathe([(0.125, 1.05), (0.175, 1.28), (0.2, 1.41), (0.05, 1.49)], top, 12)
    body += lathe([(0.27 - hem * 0.08, hem), (0.19, 0.92), (0.125, 1.06)], skirt, 12)
    body += lathe([(0.146, 1.03), (0.138, 1.08)], "#4a3c32", 12)
    sleeve = rod((0.17, 0, 1.42), (0.25, -0.03, 0.85), 0.055, top, 0.035)
    body += sleeve + sleeve.at(turn=180)
    neck = lathe([(0.05, 1.47), (0.042, 1.58), (0.02, 1.6), (0.03, 1.64), (0, 1.66)], CREAM, 6)
    return body.scaled(1, 0.72, 1) + neck + pole(0.95, 0.018, BRASS) + drum(0.18, 0.025, BRASS, 8)


def pleats(colour: str) -> Paint:
    return striped(colour, shade(colour, 0.85), count=40)
