"""Pictures for walls and book covers. Each takes a size in metres and at least four colours."""

from collections.abc import Callable
from itertools import product

import numpy as np

from ..colours import PAPER, Palette, Random, mix, pick
from .canvas import Canvas, steps

Style = Callable[[Random, float, float, Palette], Canvas]


def landscape(rng: Random, width: float, height: float, palette: Palette) -> Canvas:
    canvas = Canvas(width, height, PAPER)
    for y in steps(0, height, 0.01):
        canvas.rect(0, y, width, 0.01, mix(PAPER, palette[1], 0.55 * (1 - y / height) + 0.1))
    canvas.disc(width * rng.uniform(0.25, 0.75), height * 0.7, min(width, height) / 8, palette[1])
    across = np.linspace(0, 1, 40)
    for layer in range(4):
        waves = np.sin(np.outer(across, (4, 9, 21)) + rng.uniform(0, 6, 3)) @ (0.07, 0.035, 0.01)
        ridge = zip(across * width, (0.58 - 0.14 * layer + waves) * height, strict=True)
        canvas.polygon([(0, 0), *ridge, (width, 0)], mix(PAPER, palette[0], 0.3 + 0.23 * layer))
    return canvas


def geometric(rng: Random, width: float, height: float, palette: Palette) -> Canvas:
    canvas = Canvas(width, height, PAPER)
    size = min(width, height) / (2 if min(width, height) < 0.6 else 3)
    for x, y in product(steps(0, width, size), steps(0, height, size)):
        ground, figure = rng.choice([*palette, PAPER], 2, replace=False)
        cell = Canvas(size + 0.005, size + 0.005, ground)
        if rng.random() < 0.6:
            cell.disc(0, 0, size, figure)
        else:
            cell.disc(size / 2, size / 2, size * 0.4, figure)
        canvas.paste(cell, x + size / 2, y + size / 2, 90 * int(rng.integers(4)))
    return canvas


def abstract(rng: Random, width: float, height: float, palette: Palette) -> Canvas:
    """Overlapping pebbles of colour, and one line through them."""
    canvas, size = Canvas(width, height, "#e8dfcd"), np.sqrt(width * height)
    angles = np.linspace(0, 2 * np.pi, 40)
    places = rng.permutation([(0.3, 0.3), (0.68, 0.38), (0.35, 0.7), (0.72, 0.72)])
    for (x, y), colour in zip(places, palette, strict=False):
        radius = (
            size * rng.uniform(0.17, 0.28) * (1 + 0.13 * np.sin(2 * angles + rng.uniform(0, 6)))
        )
        outline = [x * width + radius * np.cos(angles), y * height + radius * np.sin(angles)]
        canvas.polygon(list(zip(*outline, strict=True)), colour + "e6")
    phase = rng.uniform(0, 6)
    path = [(0.5 + 0.3 * np.sin(t * 9 + phase) * t, t) for t in steps(0.12, 0.9, 0.02)]
    canvas.line([(x * width, y * height) for x, y in path], size / 60, "#2b2c30")
    return canvas


def colour_field(rng: Random, width: float, height: float, palette: Palette) -> Canvas:
    """Brushed bands that float on a ground."""
    ground, lower, upper = rng.permutation(palette)[:3]
    canvas, split = Canvas(width, height, mix(ground, PAPER, 0.35)), rng.uniform(0.35, 0.6)
    for colour, low, high in ((lower, 0.07, split - 0.03), (upper, split + 0.03, 0.93)):
        for _ in range(7):
            x, y, right, top = np.array([0.08, low, 0.92, high]) + rng.normal(0, 0.012, 4)
            canvas.rect(
                x * width, y * height, (right - x) * width, (top - y) * height, colour + "55"
            )
    return canvas.mottle(rng, 0.04, 0.15, 0.02)


def skyline(rng: Random, width: float, height: float, palette: Palette) -> Canvas:
    canvas = Canvas(width, height, mix(PAPER, palette[1], 0.3))
    canvas.disc(width * 0.7, height * 0.75, min(width, height) / 7, palette[1])
    for layer in range(3):
        for x in steps(-rng.uniform(0, 0.05), width, 0.085):
            top = height * (0.7 - 0.2 * layer) * rng.uniform(0.55, 1.1)
            canvas.rect(x, 0, 0.075, top, mix(PAPER, palette[0], 0.35 + 0.32 * layer))
    return canvas


def arches(rng: Random, width: float, height: float, palette: Palette) -> Canvas:
    canvas = Canvas(width, height, "#e8dfcd")
    spring = max(height * 0.88 - width * 0.4, height * 0.2)
    for index, colour in enumerate([*rng.permutation(palette)[:4], "#e8dfcd"]):
        radius = width * (0.4 - 0.08 * index)
        canvas.disc(width / 2, spring, radius, colour)
        canvas.rect(width / 2 - radius, 0, 2 * radius, spring, colour)
    canvas.rect(0, 0, width, height * 0.12, "#e8dfcd")
    return canvas


def botanical(rng: Random, width: float, height: float, palette: Palette) -> Canvas:
    canvas, bend = Canvas(width, height, "#e9e2cf"), rng.uniform(-0.2, 0.2)
    stem = [(width * (0.5 + bend * t * t), height * t) for t in steps(0.1, 0.82, 0.11)]
    canvas.line(stem, 0.008, palette[0])
    for (x, y), angle in product(stem[1:], (35, 145)):
        length = width * 0.46 * (1.15 - y / height)
        canvas.leaf(x, y, length, angle + rng.uniform(-12, 12), mix(palette[0], "#4f7448", 0.7))
    return canvas


def portrait(rng: Random, width: float, height: float, palette: Palette) -> Canvas:
    canvas, x = Canvas(width, height, mix(pick(rng, palette), "#6c6650", 0.6)), width / 2
    canvas.disc(x, 0, width * 0.42, "#2e2c34", tall=height / width)
    canvas.diamond(x, height * 0.36, width * 0.1, height * 0.13, PAPER)
    canvas.disc(x + width * 0.02, height * 0.65, width * 0.2, "#46301f", tall=1.15)
    canvas.disc(
        x - width * 0.02, height * 0.59, width * 0.15, pick(rng, ("#d8ab86", "#a87650")), 1.3
    )
    return canvas.mottle(rng, 0.07, 0.05)
