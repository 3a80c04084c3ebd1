"""Pictures for walls, book covers and screens. Each takes a size in metres and four colours."""

from collections.abc import Callable
from itertools import product

import numpy as np

from ..colours import CHARCOAL, CREAM, INK, PAPER, Palette, Random, mix, pick, shade
from .canvas import Canvas, steps

Style = Callable[[Random, float, float, Palette], Canvas]


def landscape(rng: Random, width: float, height: float, palette: Palette) -> Canvas:
    """Hills that fade into a clouded sky."""
    canvas = Canvas(width, height, "#cfcbbd")
    _, y = canvas.places()
    canvas.wash("#8795a0", y - 0.4 + 0.2 * canvas.clouds(rng, width / 2, height / 5))
    for level, tone in ((0.5, "#98a0a0"), (0.38, mix(palette[0], "#6c7460")), (0.2, "#4c4c3c")):
        ridge = level + 0.05 * canvas.clouds(rng, width / 2, height * 2)
        canvas.wash(tone, (ridge - y) * 40)
    canvas.wash("#a0946c", (y < 0.35) * 0.4 * canvas.clouds(rng, width / 2, height / 8))
    return canvas


def photograph(rng: Random, width: float, height: float, palette: Palette) -> Canvas:
    """A rocky shore, in black and white."""
    canvas, horizon = Canvas(width, height, "#cfcfcc"), rng.uniform(0.35, 0.6)
    x, y = canvas.places()
    canvas.wash("#77787a", y - horizon + 0.2 * canvas.clouds(rng, width / 2, height / 4))
    canvas.wash("#66686a", (y < horizon) * (0.6 + 0.25 * canvas.clouds(rng, width, height / 12)))
    cliff = rng.uniform(0.55, 0.9) - 1.1 * abs(x - rng.integers(2)) - y
    return canvas.wash(INK, (cliff + 0.08 * canvas.clouds(rng, width / 4)) * 18)


def abstract(rng: Random, width: float, height: float, palette: Palette) -> Canvas:
    """Scraped patches of paint."""
    canvas = Canvas(width, height, CREAM)
    for colour, cover in zip(
        (*rng.permutation(palette)[:3], PAPER, CHARCOAL), _COVERS, strict=True
    ):
        patches = canvas.clouds(rng, width * rng.uniform(0.3, 0.8), height * rng.uniform(0.3, 0.8))
        canvas.wash(colour, np.minimum((patches + cover) * 2.5, 0.8))
    return canvas


_COVERS = (0.1, -0.2, -0.4, -0.4, -1.1)


def ink(rng: Random, width: float, height: float, palette: Palette) -> Canvas:
    """A few strokes of a wet brush."""
    canvas = Canvas(width, height, "#dfdbd0")
    for weight, colour in ((0.2, palette[0] + "70"), (0.07, INK + "c0"), (0.025, INK)):
        t, phases = np.linspace(0, 1, 30), rng.uniform(0, 6, 2)
        x, y = 0.5 + 0.3 * np.sin(4 * t + phases[0]), 0.5 + 0.33 * np.sin(3 * t + phases[1])
        canvas.line(list(zip(x * width, y * height, strict=True)), weight * width, colour)
    return canvas.wash("#dfdbd0", 0.4 * canvas.clouds(rng, width / 4))


def colour_field(rng: Random, width: float, height: float, palette: Palette) -> Canvas:
    """Brushed bands that float on a ground."""
    ground, lower, upper = rng.permutation(palette)[:3]
    canvas, split = Canvas(width, height, mix(ground, PAPER, 0.55)), rng.uniform(0.35, 0.6)
    for colour, low, high in ((lower, 0.07, split - 0.03), (upper, split + 0.03, 0.93)):
        canvas.rect(0.08 * width, low * height, 0.84 * width, (high - low) * height, colour + "c0")
    return canvas.blurred(0.02).clouded(rng, 0.05, 0.3)


def skyline(rng: Random, width: float, height: float, palette: Palette) -> Canvas:
    """Towers in haze."""
    canvas = Canvas(width, height, "#c9cac6")
    _, y = canvas.places()
    for layer in range(4):
        canvas.wash("#c9cac6", 0.5 - 0.6 * y)
        for x in rng.uniform(-0.05, 1, 9):
            top = height * (0.8 - 0.17 * layer) * rng.uniform(0.5, 1.05)
            tone = shade(mix(palette[0], "#a0a2a2", 0.7), rng.uniform(0.9, 1.15) - 0.18 * layer)
            canvas.rect(x * width, 0, width * rng.uniform(0.05, 0.13), top, tone)
    return canvas


def botanical(rng: Random, width: float, height: float, palette: Palette) -> Canvas:
    canvas, bend = Canvas(width, height, "#d9d3c2"), rng.uniform(-0.2, 0.2)
    stem = [(width * (0.5 + bend * t * t), height * t) for t in steps(0.1, 0.82, 0.09)]
    canvas.line(stem, 0.005, "#5c5c48")
    for (x, y), angle in product(stem[1:], (35, 145)):
        length = width * rng.uniform(0.3, 0.48) * (1.15 - y / height)
        canvas.leaf(x, y, length, angle + rng.uniform(-20, 20), "#626c54c0")
    return canvas.clouded(rng, 0.03, 0.1)


def portrait(rng: Random, width: float, height: float, palette: Palette) -> Canvas:
    """An old one, under dark varnish."""
    canvas, x = Canvas(width, height, mix(pick(rng, palette), "#484234", 0.8)), width / 2
    canvas.disc(x, 0, width * 0.42, "#28272a", tall=1.1 * height / width)
    canvas.diamond(x, height * 0.42, width * 0.07, height * 0.08, "#aaa290")
    canvas.disc(x + width * 0.02, height * 0.66, width * 0.16, "#33291f", tall=1.15)
    canvas.disc(x - width * 0.02, height * 0.61, width * 0.12, "#a88c72", 1.35)
    return canvas.blurred(0.008).clouded(rng, 0.12, 0.2)
