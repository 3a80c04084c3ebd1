"""Ceilings, which are most of what the street sees of an upper floor."""

from itertools import product

import numpy as np

from ..colours import GREY, STEEL, WHITE, Random, shade, vary
from . import surfaces
from .canvas import Canvas, steps

TILE = 2 / 3  # of a suspended ceiling. Both sizes of room are a whole number wide


def plasterwork(canvas: Canvas, x: float, y: float) -> None:
    """A border, and a rose at (x, y)."""
    for margin, tone in ((0.08, 0.78), (0.13, 0.9), (0.2, 0.8), (0.46, 0.84), (0.5, 0.9)):
        right, top = canvas.width - margin, canvas.height - margin
        outline = [(margin, margin), (right, margin), (right, top), (margin, top), (margin, margin)]
        canvas.line(outline, 0.02, shade(WHITE, tone))
    for radius, tone in ((0.42, 0.78), (0.39, 1.02), (0.35, 0.8)):
        canvas.disc(x, y, radius, shade(WHITE, tone))
    for angle in range(0, 360, 24):
        canvas.leaf(x, y, 0.34, angle, WHITE)


def grid(canvas: Canvas, rng: Random, colour: str = "#dcdcd9") -> None:
    """Suspended tiles, a few of them newer or older than the rest."""
    canvas.fill(shade(colour, 0.74))
    for x, y in product(steps(0, canvas.width, TILE), steps(0, canvas.height, TILE)):
        tone = vary(rng, colour, 0.06 if rng.random() < 0.12 else 0.012)
        canvas.rect(x + 0.01, y + 0.01, TILE - 0.024, TILE - 0.024, tone)


def planks(canvas: Canvas, rng: Random, colour: str) -> None:
    """Long metal panels between bands."""
    canvas.fill(shade(colour, 0.62))
    for x, y in product(steps(0, canvas.width, 1 / 3), steps(0, canvas.height, 1.5)):
        canvas.rect(x, y + 0.05, 1 / 3 - 0.016, 1.4, vary(rng, colour, 0.015))


def slab(canvas: Canvas, rng: Random, colour: str = "#aeaca7") -> None:
    """Bare concrete, with the marks of the boards that it was cast on."""
    canvas.fill(shade(colour, 0.8))
    for x, y in product(steps(0, canvas.width, 1.25), steps(0, canvas.height, 0.6)):
        canvas.rect(x, y, 1.235, 0.588, vary(rng, colour, 0.05))
    canvas.clouded(rng, 0.04, 0.6)


def metal_deck(canvas: Canvas, rng: Random, colour: str) -> None:
    canvas.fill(colour)
    surfaces.stripes(canvas, shade(colour, 0.78), 0.25)
    canvas.blurred(0.012).clouded(rng, 0.04, 1.2)


def pressed_tin(canvas: Canvas, colour: str) -> None:
    canvas.fill(colour)
    for x, y in product(steps(0, canvas.width, 0.5), steps(0, canvas.height, 0.5)):
        canvas.inset(x + 0.04, y + 0.04, 0.42, 0.42, shade(colour, 0.94))
        canvas.disc(x + 0.25, y + 0.25, 0.15, shade(colour, 0.8))
        for angle in range(0, 360, 45):
            canvas.leaf(x + 0.25, y + 0.25, 0.2 if angle % 90 else 0.14, angle, colour)


def vent(canvas: Canvas, x: float, y: float) -> None:
    for ring, half in enumerate(steps(0.27, 0.04, -0.045)):
        canvas.rect(x - half, y - half, 2 * half, 2 * half, GREY if ring % 2 else WHITE)


def slot(canvas: Canvas, x: float, y: float, length: float) -> None:
    """A linear air diffuser, along X."""
    for offset in (-0.04, 0.015):
        canvas.rect(x - length / 2, y + offset, length, 0.028, "#55575a")


def hatch(canvas: Canvas, x: float, y: float) -> None:
    canvas.inset(x - 0.3, y - 0.35, 0.6, 0.7, shade(WHITE, 0.97))


def sprinklers(canvas: Canvas) -> None:
    for x, y in product(steps(1.66, canvas.width, 2), steps(1, canvas.height, 2)):
        canvas.disc(x, y, 0.04, STEEL)


def stain(canvas: Canvas, rng: Random, x: float, y: float, radius: float) -> None:
    """Where water once came through."""
    across, up = canvas.places()
    away = np.hypot(across * canvas.width - x, up * canvas.height - y) / radius
    away = away + 0.25 * canvas.clouds(rng, radius)
    canvas.wash("#a08c68", (away < 1) * (0.08 + 0.2 * away.clip(0) ** 3))
