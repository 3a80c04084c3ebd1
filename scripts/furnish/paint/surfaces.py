"""What floors, walls and ceilings are covered with."""

from itertools import product

import numpy as np

from ..colours import WHITE, Palette, Random, mix, pick, shade, vary
from .canvas import Canvas, steps


def boards(
    canvas: Canvas, rng: Random, colour: str, width: float = 0.16, spread: float = 1
) -> None:
    """`spread` scales the grain, and how much the boards differ. Painted ones have little."""
    canvas.fill(shade(colour, 0.68))
    for x in steps(0, canvas.width, width):
        for y in steps(-rng.uniform(0, 1.6), canvas.height, 1.6):
            canvas.rect(x, y, width - 0.009, 1.59, vary(rng, colour, 0.08 * spread))
    canvas.mottle(rng, 0.03 * spread, 0.015, 0.4)


def chevrons(canvas: Canvas, rng: Random, colour: str) -> None:
    run, width = 0.34, 0.125
    for column, x in enumerate(steps(0, canvas.width, run)):
        left, right = (0, run) if column % 2 else (run, 0)
        for y in steps(-run, canvas.height, width):
            low = [(x, y + left), (x + run, y + right)]
            outline = [*low, (x + run, y + right + width), (x, y + left + width)]
            canvas.polygon(outline, vary(rng, colour, 0.12))
            canvas.line(outline, 0.006, shade(colour, 0.68))
    canvas.mottle(rng, 0.02, 0.03)


def tiles(canvas: Canvas, rng: Random, colours: Palette, size: float, grout: str) -> None:
    """Squares. Two colours make a chequerboard."""
    canvas.fill(grout)
    for i, j in np.ndindex(int(canvas.width / size) + 1, int(canvas.height / size) + 1):
        colour = vary(rng, colours[(i + j) % len(colours)], 0.03)
        canvas.rect(i * size, j * size, size - 0.012, size - 0.012, colour)


def star_tiles(canvas: Canvas, rng: Random, ground: str, star: str, dot: str) -> None:
    size = 1 / 3
    tiles(canvas, rng, [ground], size, shade(ground, 0.85))
    for x, y in product(steps(0, canvas.width + size, size), steps(0, canvas.height + size, size)):
        canvas.diamond(x, y, 0.12, 0.12, star)
        canvas.rect(x - 0.085, y - 0.085, 0.17, 0.17, star)
        canvas.disc(x, y, 0.04, ground)
        canvas.diamond(x + size / 2, y + size / 2, 0.06, 0.06, dot)


def carpet_tiles(canvas: Canvas, rng: Random, colours: Palette) -> None:
    for x, y in product(steps(0, canvas.width, 0.5), steps(0, canvas.height, 0.5)):
        tile = Canvas(0.5, 0.5, vary(rng, pick(rng, colours), 0.04)).mottle(rng, 0.05, 0.015, 0.3)
        canvas.paste(tile, x + 0.25, y + 0.25, 90 * round((x + y) * 2))


def terrazzo(canvas: Canvas, rng: Random, ground: str, chips: Palette) -> None:
    canvas.fill(ground)
    for x, y in rng.uniform(0, (canvas.width, canvas.height), (2500, 2)):
        size, angle = rng.uniform(0.02, 0.08), rng.uniform(0, 360)
        canvas.leaf(x, y, size, angle, mix(pick(rng, chips), ground, 0.3))


def concrete(canvas: Canvas, rng: Random, colour: str) -> None:
    tiles(canvas, rng, [colour], 1.34, shade(colour, 0.8))
    canvas.mottle(rng, 0.025, 0.4).mottle(rng, 0.015, 0.04)


def bricks(canvas: Canvas, rng: Random, colours: Palette, mortar: str, spread: float = 0.1) -> None:
    """Half-bonded courses, which in glazed colours are also wall tiles."""
    canvas.fill(mortar)
    for row, y in enumerate(steps(0, canvas.height, 0.086)):
        for x in steps(-0.12 * (row % 2), canvas.width, 0.24):
            canvas.rect(x, y, 0.226, 0.072, vary(rng, pick(rng, colours), spread))
    canvas.mottle(rng, spread / 3, 0.3).mottle(rng, spread / 3, 0.025)


def slats(canvas: Canvas, rng: Random, colour: str) -> None:
    canvas.fill(shade(colour, 0.45))
    for x in steps(0, canvas.width, 0.09):
        canvas.rect(x, 0, 0.062, canvas.height, vary(rng, colour))
    canvas.mottle(rng, 0.025, 0.02, 0.5)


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
    canvas.rect(0, bottom - 0.012, canvas.width, height + 0.02, "#00000038")
    canvas.rect(0, bottom, canvas.width, height, colour)
    canvas.rect(0, bottom + height * 0.7, canvas.width, 0.008, shade(colour, 0.84))


def plasterwork(canvas: Canvas, x: float, y: float) -> None:
    """A ceiling's border, and a rose at (x, y)."""
    for margin in (0.1, 0.16, 0.42):
        canvas.inset(margin, margin, canvas.width - 2 * margin, canvas.height - 2 * margin, WHITE)
    for radius, tone in ((0.42, 0.8), (0.4, 1.02), (0.35, 0.85)):
        canvas.disc(x, y, radius, shade(WHITE, tone))
    for angle in range(0, 360, 24):
        canvas.leaf(x, y, 0.34, angle, WHITE)


def ceiling_grid(canvas: Canvas, rng: Random) -> None:
    """Suspended tiles of 2/3 m, two of which are air vents."""
    size = 2 / 3
    tiles(canvas, rng, ["#e2e2df"], size, "#a9abac")
    for x, y in ((2.5 * size, 2.5 * size), (3.5 * size, 5.5 * size)):
        for ring, half in enumerate(steps(0.25, 0.02, -0.03)):
            canvas.rect(x - half, y - half, 2 * half, 2 * half, WHITE if ring % 2 else "#8b8e91")
