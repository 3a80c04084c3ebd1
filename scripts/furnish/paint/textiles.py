"""Rugs, which are painted on the floor, and the pictures that cover cloth and wood."""

from functools import cache
from itertools import cycle, product

import numpy as np
from PIL import Image

from ..colours import CREAM, OATMEAL, Palette, Random, mix, shade
from ..model import Finish, glazed
from .canvas import Canvas, centres, steps


@cache
def wood(colour: str) -> Finish:
    rng = np.random.default_rng(0)
    return glazed(Canvas(1, 0.5, colour).mottle(rng, 0.04, 0.5, 0.04).picture())


@cache
def creased(colour: str) -> Image.Image:
    """Linen that has been slept in or sat on."""
    canvas = Canvas(1, 1, colour)
    folds = abs(canvas.noise(np.random.default_rng(0), 0.45, 0.16))
    return canvas.times(0.9 + 0.12 * np.minimum(folds, 1.0)).picture()


def striped(*colours: str, count: int = 9) -> Image.Image:
    canvas = Canvas(0.5, 0.5, colours[0])
    for x, colour in zip(steps(0, 0.5, 0.5 / count), cycle(colours)):
        canvas.rect(x, 0, 0.5, 0.5, colour)
    return canvas.picture()


def checked(ground: str, colour: str, count: int = 5) -> Image.Image:
    canvas = Canvas(1, 1, ground)
    for offset in steps(0.25 / count, 1, 1 / count):
        canvas.rect(offset, 0, 0.5 / count, 1, colour + "88")
        canvas.rect(0, offset, 1, 0.5 / count, colour + "88")
    return canvas.picture()


def persian_rug(rng: Random, width: float, depth: float, field: str, border: str) -> Canvas:
    rug, gold = Canvas(width, depth, border), "#a8987a"
    for margin, colour in ((0.04, CREAM), (0.07, border), (0.27, gold), (0.31, field)):
        rug.rect(margin, margin, width - 2 * margin, depth - 2 * margin, colour)
    across = [width / 2 + x for x in centres(width - 0.17, round(width / 0.18))]
    along = [depth / 2 + y for y in centres(depth - 0.17, round(depth / 0.18))]
    for (i, x), (j, y) in product(enumerate(across), enumerate(along)):
        if x in (across[0], across[-1]) or y in (along[0], along[-1]):
            rug.diamond(x, y, 0.07, 0.07, gold if (i + j) % 2 else CREAM)
            rug.disc(x, y, 0.025, field)
        elif min(x, y, width - x, depth - y) > 0.36:
            rug.diamond(x, y, 0.04, 0.055, border if (i + j) % 2 else mix(gold, field))
    for size, colour in ((1, CREAM), (0.92, border), (0.62, gold), (0.5, field), (0.2, CREAM)):
        rug.diamond(width / 2, depth / 2, width * size / 4, depth * size / 4, colour)
    return _faded(rug, rng, mix(field, OATMEAL))


def berber_rug(rng: Random, width: float, depth: float, ground: str, lines: str) -> Canvas:
    rug = Canvas(width, depth, ground)
    for x, slope in product(steps(-depth, width + depth, 0.42), (-0.7, 0.7)):
        path = [(x + slope * y + rng.normal(0, 0.007), y) for y in steps(0, depth + 0.1, 0.08)]
        rug.line(path, 0.022, lines)
    return _faded(rug, rng, ground)


def kilim(rng: Random, width: float, depth: float, palette: Palette) -> Canvas:
    rug = Canvas(width, depth, palette[0])
    for band, y in enumerate(steps(0, depth, 0.3)):
        ground, figure = palette[band % len(palette)], palette[(band + 2) % len(palette)]
        rug.rect(0, y, width, 0.3, ground)
        rug.rect(0, y, width, 0.035, CREAM)
        for x in steps(0.12, width, 0.24):
            rug.diamond(x, y + 0.165, 0.11, 0.1, figure)
            rug.diamond(x, y + 0.165, 0.04, 0.04, CREAM)
    return _faded(rug, rng, mix(palette[0], OATMEAL))


def round_rug(floor: Canvas, x: float, y: float, radius: float, palette: Palette) -> None:
    floor.disc(x, y, radius + 0.015, "#00000050")
    for ring, colour in zip(steps(radius, 0, -0.09), cycle(palette)):
        floor.disc(x, y, ring, shade(colour, 0.88))
        floor.disc(x, y, max(ring - 0.012, 0), colour)


def lay(floor: Canvas, rug: Canvas, x: float, y: float, turn: float = 0) -> None:
    """Paint a rug with a fringe at each end, and the dark line that its thickness would cast."""
    along = np.exp(1j * np.radians(turn))

    def on_floor(*points: complex) -> list[tuple[float, float]]:
        return [(x + (point * along).real, y + (point * along).imag) for point in points]

    corner = complex(rug.width / 2 + 0.015, rug.height / 2 + 0.015)
    outline = on_floor(corner, -corner.conjugate(), -corner, corner.conjugate())
    floor.polygon(outline, "#00000040")
    for offset in centres(rug.width, round(rug.width / 0.035)):
        end = rug.height / 2 + 0.07
        floor.line(on_floor(complex(offset, -end), complex(offset, end)), 0.014, OATMEAL)
    floor.paste(rug, x, y, turn)
    floor.matt.append(outline)


def wool_rug(rng: Random, width: float, depth: float, colour: str) -> Canvas:
    return Canvas(width, depth, colour).mottle(rng, 0.03, 1.5, 0.06).clouded(rng, 0.03, 0.5)


def _faded(rug: Canvas, rng: Random, worn: str) -> Canvas:
    return rug.blurred(0.008).wash(worn, 0.4 + 0.17 * rug.clouds(rng, 0.5))
