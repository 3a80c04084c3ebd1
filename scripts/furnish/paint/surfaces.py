"""What floors, walls and ceilings are covered with."""

from itertools import product

import numpy as np

from ..colours import Palette, Random, mix, pick, shade, vary
from .canvas import Canvas, steps


def boards(
    canvas: Canvas, rng: Random, colour: str, width: float = 0.16, spread: float = 1
) -> None:
    """`spread` scales the grain, and how much the boards differ. Painted ones have little."""
    canvas.fill(shade(colour, 0.78))
    for x in steps(0, canvas.width, width):
        for y in steps(-rng.uniform(0, 1.6), canvas.height, 1.6):
            canvas.rect(x, y, width - 0.009, 1.59, vary(rng, colour, 0.07 * spread))
    canvas.mottle(rng, 0.03 * spread, 0.035, 0.6)


def chevrons(canvas: Canvas, rng: Random, colour: str) -> None:
    run, width = 0.34, 0.125
    for column, x in enumerate(steps(0, canvas.width, run)):
        left, right = (0, run) if column % 2 else (run, 0)
        for y in steps(-run, canvas.height, width):
            low = [(x, y + left), (x + run, y + right)]
            outline = [*low, (x + run, y + right + width), (x, y + left + width)]
            canvas.polygon(outline, vary(rng, colour, 0.09))
            canvas.line(outline, 0.006, shade(colour, 0.8))


def tiles(canvas: Canvas, rng: Random, colours: Palette, size: float, grout: str) -> None:
    """Squares. Two colours make a chequerboard."""
    canvas.fill(grout)
    for i, j in np.ndindex(int(canvas.width / size) + 1, int(canvas.height / size) + 1):
        colour = vary(rng, colours[(i + j) % len(colours)], 0.03)
        canvas.rect(i * size, j * size, size - 0.012, size - 0.012, colour)


def carpet_tiles(canvas: Canvas, rng: Random, colours: Palette) -> None:
    for x, y in product(steps(0, canvas.width, 0.5), steps(0, canvas.height, 0.5)):
        tile = Canvas(0.5, 0.5, vary(rng, pick(rng, colours), 0.03)).mottle(rng, 0.03, 0.05, 0.4)
        canvas.paste(tile, x + 0.25, y + 0.25, 90 * round((x + y) * 2))


def terrazzo(canvas: Canvas, rng: Random, ground: str, chips: Palette) -> None:
    canvas.fill(ground)
    for x, y in rng.uniform(0, (canvas.width, canvas.height), (1200, 2)):
        size, angle = rng.uniform(0.03, 0.07), rng.uniform(0, 360)
        canvas.leaf(x, y, size, angle, mix(pick(rng, chips), ground, 0.6))


def concrete(canvas: Canvas, rng: Random, colour: str) -> None:
    tiles(canvas, rng, [colour], 1.34, shade(colour, 0.8))
    canvas.clouded(rng, 0.035, 0.7)


def bricks(canvas: Canvas, rng: Random, colours: Palette, mortar: str, spread: float = 0.1) -> None:
    """Half-bonded courses, which in glazed colours are also wall tiles."""
    canvas.fill(mortar)
    for row, y in enumerate(steps(0, canvas.height, 0.086)):
        for x in steps(-0.12 * (row % 2), canvas.width, 0.24):
            canvas.rect(x, y, 0.226, 0.072, vary(rng, pick(rng, colours), spread))
    canvas.clouded(rng, spread / 2, 0.6)


def slats(canvas: Canvas, rng: Random, colour: str) -> None:
    canvas.fill(shade(colour, 0.55))
    for x in steps(0, canvas.width, 0.09):
        canvas.rect(x, 0, 0.062, canvas.height, vary(rng, colour))
    canvas.mottle(rng, 0.025, 0.09, 0.9)


def stripes(canvas: Canvas, colour: str, pitch: float = 0.2) -> None:
    for x in steps(0, canvas.width, pitch):
        canvas.rect(x, 0, pitch * 0.42, canvas.height, colour)


def sprigs(canvas: Canvas, ground: str, leaves: str, flowers: str) -> None:
    """Wallpaper in a half-drop repeat."""
    canvas.fill(ground)
    for column, x in enumerate(steps(0, canvas.width + 0.2, 0.25)):
        for y in steps(-0.2 * (column % 2), canvas.height, 0.4):
            canvas.line([(x, y), (x, y + 0.22)], 0.008, leaves)
            for rise, angle in product((0.02, 0.09, 0.16), (35, 145)):
                canvas.leaf(x, y + rise, 0.125 - rise * 0.25, angle, leaves)
            canvas.disc(x, y + 0.26, 0.026, flowers, tall=1.3)


def wainscot(canvas: Canvas, colour: str, height: float = 0.95, pitch: float = 0.5) -> None:
    canvas.rect(0, 0, canvas.width, height, colour)
    for x in steps(0, canvas.width, pitch):
        canvas.inset(x + 0.06, 0.22, pitch - 0.12, height - 0.36, colour)
    moulding(canvas, colour, height - 0.05, 0.05)


def moulding(canvas: Canvas, colour: str, bottom: float, height: float) -> None:
    """A skirting board, rail or cornice along the whole wall."""
    canvas.rect(0, bottom - 0.012, canvas.width, height + 0.02, "#00000024")
    canvas.rect(0, bottom, canvas.width, height, colour)
    canvas.rect(0, bottom + height * 0.7, canvas.width, 0.008, shade(colour, 0.84))


def veneer(canvas: Canvas, rng: Random, colour: str, pitch: float = 0.8) -> None:
    """Flush wooden panels."""
    canvas.fill(shade(colour, 0.55))
    for x in steps(0, canvas.width, pitch):
        canvas.rect(x, 0, pitch - 0.016, canvas.height, vary(rng, colour, 0.06))
    canvas.times(1 + 0.045 * canvas.clouds(rng, 0.2, 3))


def marble(canvas: Canvas, rng: Random, colour: str, size: float = 1.0) -> None:
    """Veined slabs."""
    tiles(canvas, rng, [colour], size, shade(colour, 0.8))
    canvas.wash(shade(colour, 0.72), 0.35 - 2.2 * abs(canvas.clouds(rng, 1.6, 0.9)))
    canvas.clouded(rng, 0.02, 0.6)


def dado(canvas: Canvas, colour: str, height: float) -> None:
    """The lower part of a wall in a paint that takes knocks."""
    canvas.rect(0, 0, canvas.width, height, colour)
    canvas.rect(0, height, canvas.width, 0.03, shade(colour, 0.75))


def scuffs(canvas: Canvas, rng: Random, amount: float) -> None:
    for x, y in rng.uniform((0, 0.1), (canvas.width, 1.0), (round(4 * amount * canvas.width), 2)):
        canvas.leaf(x, y, rng.uniform(0.05, 0.25), rng.normal(0, 14), "#40383009")
