"""Things to sit and lie on."""

from collections.abc import Sequence

import numpy as np

from ..colours import INK, LEATHER, OAK, STEEL, WALNUT, WHITE, Random
from ..model import Model, Paint
from ..paint.canvas import centres
from ..paint.textiles import creased
from ..shapes import box, drum, hoop, lathe, legs, padded, pillow, pole, rod, sheet, slab


def sofa(
    rng: Random, seats: int, colour: str, cushions: Sequence[Paint] = (), feet: str = WALNUT
) -> Model:
    """With one seat, an armchair. Its arms are 0.62 high."""
    inner = seats * 0.6
    cover: Paint = colour if colour == LEATHER else creased(colour)
    model = legs(inner + 0.15, 0.64, 0.1, feet, 0.03)
    model += box(inner + 0.1, 0.76, 0.22, colour).at(z=0.09)
    model += padded(inner + 0.2, 0.16, 0.62, colour).tilted(6).at(0, 0.33, 0.17)
    model += padded(0.17, 0.82, 0.53, colour, 0.035).paired(inner + 0.16).at(z=0.09)
    for x in centres(inner, seats):
        model += padded(0.6, 0.68, 0.17, cover, 0.04).at(x, -0.1, 0.3)
        back = padded(0.62, 0.2, 0.46, cover, 0.06)
        model += back.tilted(rng.uniform(8, 20), rng.uniform(-4, 4)).at(x, 0.15, 0.4)
    reach = inner / 2 - 0.2
    places = ((-reach, 22), (reach, -22), (reach - 0.33, -6)) if seats > 1 else ((0, 5),)
    for paint, (x, turn) in zip(cushions, places, strict=False):
        cushion = pillow(0.44, 0.42, 0.17, paint).tilted(rng.uniform(20, 42), rng.uniform(-12, 12))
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
    model += _duvet(rng, width, duvet)
    model += throw(rng, 0.55, width + 0.16, 0.3, blanket).at(0, -0.6, 0.615, rng.uniform(-4, 4))
    for x in centres(width, round(width / 0.8)):
        model += pillow(0.7, 0.48, 0.22, WHITE).tilted(32, rng.uniform(-3, 3)).at(x, 0.72, 0.51)
        model += (
            pillow(0.42, 0.38, 0.16, accent).tilted(30, rng.uniform(-7, 7)).at(x * 0.8, 0.54, 0.55)
        )
    return model


def _duvet(rng: Random, width: float, paint: Paint) -> Model:
    """Rumpled, and hanging over the sides and the foot."""
    half = width / 2
    x, y = np.meshgrid(
        [-half - 0.08, *np.linspace(-half - 0.03, half + 0.03, 7), half + 0.08],
        [-1.08, *np.linspace(-1.03, 0.45, 7), 0.5],
    )
    z = rng.uniform(0.54, 0.6, x.shape)
    z[-2] += 0.05
    z[-1] = 0.5
    z[0], z[:, 0], z[:, -1] = rng.uniform(0.18, 0.28, (3, 9))
    y[1:] += rng.normal(0, 0.02, y[1:].shape) + 0.08 * x[1:] * (y[1:] > 0)
    return sheet(np.dstack([x, y, z]), paint)


def task_chair(colour: str) -> Model:
    """A desk chair of few triangles, for rooms that have a dozen."""
    model = pole(0.38, 0.03, INK).at(z=0.06) + slab(0.47, 0.46, 0.07, colour, 0.1).at(z=0.43)
    for turn in range(0, 360, 72):
        model += sheet([[(0, 0, 0.06), (0.31, 0, 0.01)], [(0, 0, 0.13), (0.31, 0, 0.06)]], INK).at(
            turn=turn
        )
    model += rod((0, 0.2, 0.44), (0, 0.29, 0.75), 0.03, INK)
    return model + _curved_back(0.46, 0.5, colour, 0.06).tilted(8).at(0, 0.23, 0.56)


def side_chair(paint: Paint, frame: str = WALNUT) -> Model:
    """A dining chair of few triangles."""
    model = legs(0.34, 0.34, 0.44, frame, 0.02, 0.02) + box(0.42, 0.42, 0.04, paint).at(z=0.43)
    model += rod((0, 0.18, 0.45), (0, 0.23, 0.8), 0.018, frame).paired(0.34)
    return model + box(0.42, 0.025, 0.17, paint).tilted(8).at(0, 0.2, 0.67)


def banquette(width: float, paint: Paint) -> Model:
    backs = (
        padded(width / 4, 0.12, 0.55, paint).tilted(6).at(x, 0.2, 0.45) for x in centres(width, 4)
    )
    return sum(backs, box(width, 0.5, 0.34, WALNUT) + padded(width, 0.56, 0.12, paint).at(z=0.34))
