"""The small things that show that someone is about."""

import numpy as np

from ..colours import BOOKS, BRASS, INK, PAPER, WHITE, Palette, Random, mix, pick, shade, vary
from ..model import Model, Paint, glazed
from ..paint import artwork
from ..paint.canvas import Canvas, steps
from ..shapes import SHARP, ball, box, drum, faced, hull, lathe, panel, pole, sheet


def books(rng: Random, length: float, palette: Palette = BOOKS, tallest: float = 0.27) -> Model:
    """A row of spines: a few boxes of different heights, with several books painted on each."""
    model, count = Model(), max(1, round(length / 0.2))
    width = length / count
    for index in range(count):
        height, depth = tallest * rng.uniform(0.68, 1), rng.uniform(0.15, 0.19)
        spines = Canvas(width, height, INK)
        for x in steps(0, width - 0.01, rng.uniform(0.03, 0.05)):
            colour = vary(rng, pick(rng, palette), 0.15)
            spines.rect(x, 0, 0.07, height, colour)
            label = rng.uniform(0.5, 0.75) * height
            spines.rect(x, label, 0.07, rng.uniform(0.015, 0.05), mix(colour, PAPER, 0.5))
        x = (index + 0.5) * width - length / 2
        model += faced(width, depth, height, colour, spines.picture()).at(x, 0.09 - depth / 2)
    return model


def binders(rng: Random, length: float, palette: Palette) -> Model:
    spines = Canvas(length, 0.31, INK)
    for x in steps(0, length, length / round(length / 0.075)):
        spines.rect(x, 0, 0.064, 0.31, pick(rng, palette))
        spines.rect(x + 0.014, 0.15, 0.036, 0.12, PAPER)
        spines.disc(x + 0.032, 0.06, 0.014, INK)
    return faced(length, 0.24, 0.31, palette[0], spines.picture())


def pile(
    rng: Random, count: int, palette: Palette = BOOKS, size: tuple[float, ...] = (0.24, 0.18, 0.035)
) -> Model:
    """Books, or anything else flat, stacked askew."""
    model, (width, depth, height) = Model(), size
    for level in range(count):
        item = box(
            width * (1 - 0.04 * level), depth * (1 - 0.04 * level), height, pick(rng, palette)
        )
        model += item.at(rng.normal(0, 0.006), 0, level * height, rng.uniform(-10, 10))
    return model


def book_cover(rng: Random, palette: Palette = BOOKS) -> Model:
    """A book that leans back to show its face."""
    colours = rng.permutation(palette).tolist()
    cover = Canvas(0.19, 0.27, colours[0])
    style = (artwork.landscape, artwork.abstract)[rng.integers(2)]
    cover.paste(style(rng, 0.15, 0.15, colours[1:5]), 0.095, 0.1)
    cover.rect(0.03, 0.2, 0.13, 0.03, colours[5])
    return faced(0.19, 0.025, 0.27, PAPER, cover.picture()).tilted(12).at(z=0.003)


def photo(rng: Random, palette: Palette, height: float = 0.22, frame: str = INK) -> Model:
    width = height * 0.78
    face = panel(
        width - 0.04, height - 0.04, artwork.photograph(rng, width, height, palette).picture()
    )
    return (box(width, 0.016, height, frame) + face.at(0, -0.011, 0.02)).tilted(9).at(z=0.002)


def cup(colour: str = WHITE) -> Model:
    return drum(0.036, 0.09, colour, 6, top=0.045)


def vase(colour: str, height: float = 0.26) -> Model:
    return lathe([(0.17, 0), (0.32, 0.35), (0.12, 0.78), (0.15, 1)], glazed(colour, 1.5), 8).scaled(
        height
    )


def bottle(colour: str, height: float = 0.3) -> Model:
    return lathe([(0.14, 0), (0.14, 0.58), (0.05, 0.74), (0.045, 1)], glazed(colour, 2), 6).scaled(
        height
    )


def jar(colour: str, height: float = 0.16) -> Model:
    return drum(0.058, height, colour, 6)


def bowl(colour: str, radius: float = 0.14) -> Model:
    return lathe([(0.4, 0), (0.8, 0.2), (1, 0.55)], glazed(colour), 8).scaled(radius)


def fruit_bowl(colour: str = WHITE) -> Model:
    model = bowl(colour, 0.16)
    for turn, fruit in ((0, "#c0803c"), (120, "#964a3c"), (240, "#a8a858")):
        model += ball(0.048, fruit, 5).at(0.055, 0, 0.04).at(turn=turn)
    return model


def candle(height: float = 0.3) -> Model:
    holder = lathe([(0.045, 0), (0.012, 0.04), (0.018, height / 2)], BRASS, 5)
    return holder + pole(height / 2, 0.013, PAPER).at(z=height / 2)


def basket(colour: Paint = "#a08f72", radius: float = 0.2, height: float = 0.34) -> Model:
    return lathe([(radius * 0.8, 0), (radius, height), (radius * 0.9, height), (0, 0.05)], colour)


def storage_box(colour: str, width: float = 0.28, height: float = 0.18) -> Model:
    lid = box(width + 0.015, 0.235, 0.04, shade(colour, 0.88))
    return box(width, 0.22, height, colour) + lid.at(z=height - 0.03)


def bag(colour: str) -> Model:
    outline = [
        (x * w, y * d, z)
        for w, d, z in ((0.16, 0.07, 0), (0.13, 0.03, 0.22))
        for x in (-1, 1)
        for y in (-1, 1)
    ]
    arc = np.linspace(0, np.pi, 5)
    strap = [[(r * np.cos(a), 0, 0.21 + 1.5 * r * np.sin(a)) for a in arc] for r in (0.09, 0.07)]
    return hull(outline, colour) + sheet(strap, shade(colour, 0.7), SHARP)


def ornament(rng: Random, palette: Palette) -> Model:
    """Something for a gap on a shelf, up to 0.26 wide and high."""
    colour = pick(rng, [*palette, WHITE])
    match rng.integers(5):
        case 0:
            return vase(colour, rng.uniform(0.18, 0.26))
        case 1:
            return pile(rng, 3)
        case 2:
            return photo(rng, palette)
        case 3:
            return storage_box(colour, 0.24)
    return bowl(colour, 0.11)


def glass() -> Model:
    return lathe([(0.008, 0), (0.006, 0.08), (0.04, 0.12), (0.03, 0.19)], glazed("#b4b8b8", 3), 4)
