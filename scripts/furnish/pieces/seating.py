"""Things to sit and lie on."""

from collections.abc import Sequence

import numpy as np

from ..colours import INK, OAK, STEEL, WALNUT, WHITE, Random, shade
from ..model import Model, Paint
from ..paint.canvas import centres
from ..shapes import box, drum, hoop, lathe, legs, padded, pillow, pole, rod, sheet, slab


def sofa(
    rng: Random, seats: int, colour: str, cushions: Sequence[Paint] = (), feet: str = WALNUT
) -> Model:
    """With one seat, an armchair. Its arms are 0.62 high."""
    inner, frame = seats * 0.6, shade(colour, 0.92)
    model = legs(inner + 0.15, 0.64, 0.17, feet, 0.03, 0.025)
    model += box(inner + 0.1, 0.76, 0.14, frame).at(z=0.17)
    model += padded(inner + 0.2, 0.16, 0.62, frame).tilted(6).at(0, 0.33, 0.17)
    model += padded(0.17, 0.82, 0.46, colour, 0.055).paired(inner + 0.16).at(z=0.16)
    for x in centres(inner, seats):
        model += padded(0.6, 0.68, 0.17, colour, 0.05).at(x, -0.1, 0.3)
        back = padded(0.62, 0.2, 0.5, shade(colour, 1.04), 0.06)
        model += back.tilted(rng.uniform(10, 16), rng.uniform(-2, 2)).at(x, 0.15, 0.4)
    reach = inner / 2 - 0.2
    places = ((-reach, 22), (reach, -22), (reach - 0.33, -6)) if seats > 1 else ((0, 5),)
    for paint, (x, turn) in zip(cushions, places, strict=False):
        cushion = pillow(0.44, 0.42, 0.17, paint).tilted(24, rng.uniform(-7, 7))
        model += cushion.at(x, -0.12, 0.46, turn)
    return model


def throw(rng: Random, width: float, span: float, drop: float, paint: Paint) -> Model:
    """Cloth over something `span` wide along X, whose top is at z = 0."""
    half = span / 2
    path = [(-half - 0.03, -drop), (-half - 0.012, -0.04), (-half + 0.04, 0.012)]
    path += [(0, 0.02)] + [(-x, z) for x, z in reversed(path)]
    grid = np.array([[(x, y, z) for x, z in path] for y in np.linspace(-width, width, 4) / 2])
    grid[..., 1] += rng.normal(0, 0.015, grid.shape[:2])
    grid[:, [0, -1], 2] += rng.normal(0, 0.025, (4, 2))
    grid[1::2, [0, -1], 0] *= 1 + 0.03 / half
    return sheet(grid, paint)


def _curved_back(width: float, height: float, paint: Paint, wrap: float = 0.09) -> Model:
    """A bent shell with rounded corners, open towards -Y."""
    u, v = np.meshgrid([-1, -0.55, 0, 0.55, 1], [0, 0.5, 1])
    z = 0.5 + (v - 0.5) * (1 - 0.3 * u**4)
    return sheet(np.stack([u * width / 2, -wrap * u**2, z * height], axis=-1), paint)


def chair(seat: str, frame: str = OAK) -> Model:
    model = legs(0.32, 0.32, 0.44, frame, 0.022, 0.04) + slab(0.43, 0.42, 0.035, seat, 0.09).at(
        z=0.44
    )
    model += rod((0, 0.17, 0.45), (0, 0.225, 0.78), 0.016, frame).paired(0.3)
    return model + _curved_back(0.45, 0.19, seat, 0.06).tilted(8).at(0, 0.21, 0.65)


def tub_chair(colour: str, frame: str = INK) -> Model:
    model = legs(0.34, 0.34, 0.41, frame, 0.018, 0.06) + padded(0.48, 0.46, 0.09, colour).at(z=0.4)
    angles = np.radians(np.linspace(205, -25, 10))
    rise = 0.18 + 0.22 * np.sin(angles)
    rings = [
        np.stack([radius * np.cos(angles), radius * np.sin(angles), 0.43 + share * rise], axis=1)
        for radius, share in ((0.26, 0), (0.3, 0.7), (0.31, 1))
    ]
    return model + sheet(rings, colour)


def desk_chair(colour: str) -> Model:
    model = pole(0.36, 0.03, STEEL).at(z=0.09)
    for turn in range(0, 360, 72):
        model += rod((0, 0, 0.12), (0.31, 0, 0.03), 0.028, INK, 0.02).at(turn=turn)
    model += padded(0.48, 0.47, 0.08, colour).at(z=0.43)
    model += rod((0, 0.2, 0.44), (0, 0.31, 0.78), 0.035, INK)
    model += padded(0.45, 0.07, 0.48, colour, 0.07).tilted(9).at(0, 0.22, 0.56)
    arm = pole(0.2, 0.016, INK).at(z=0.46) + box(0.05, 0.26, 0.025, INK).at(z=0.66)
    return model + arm.paired(0.52)


def stool(height: float, seat: Paint, frame: str = INK) -> Model:
    model = legs(0.19, 0.19, height - 0.04, frame, 0.02, 0.06)
    model += hoop(0.19, 0.02, frame, 4).at(z=height * 0.35)
    return model + drum(0.18, 0.045, seat).at(z=height - 0.045)


def pouf(paint: Paint, radius: float = 0.28) -> Model:
    profile = [(0.8, 0), (1, 0.35), (1, 0.9), (0.75, 1.25), (0, 1.32)]
    return lathe(profile, paint, 12).scaled(radius)


def bench(width: float, paint: Paint, frame: str = WALNUT) -> Model:
    seat = padded(width, 0.4, 0.12, paint).at(z=0.34)
    return seat + legs(width - 0.2, 0.26, 0.35, frame, 0.025, 0.03)


def bed(
    rng: Random, width: float, head: Paint, duvet: Paint, blanket: Paint, accent: Paint
) -> Model:
    model = legs(width - 0.1, 1.85, 0.14, WALNUT, 0.035) + box(width + 0.04, 2.02, 0.16, head).at(
        z=0.14
    )
    model += padded(width + 0.14, 0.1, 1.05, head).at(0, 1.04, 0.14)
    model += padded(width, 1.98, 0.22, WHITE, 0.05).at(z=0.29)
    model += padded(width + 0.12, 1.5, 0.32, duvet, 0.08).at(0, -0.3, 0.27)
    model += padded(width + 0.14, 0.3, 0.27, WHITE, 0.07).at(0, 0.33, 0.35, 1.5)
    model += throw(rng, 0.6, width + 0.13, 0.36, blanket).at(0, -0.6, 0.595)
    for x in centres(width, round(width / 0.8)):
        model += pillow(0.7, 0.48, 0.22, WHITE).tilted(32, rng.uniform(-3, 3)).at(x, 0.72, 0.51)
        model += (
            pillow(0.42, 0.38, 0.16, accent).tilted(30, rng.uniform(-7, 7)).at(x * 0.8, 0.54, 0.55)
        )
    return model
