"""Doors, notice boards, screens and the like. Rooms get mirrored, so writing is only scribble."""

from itertools import product

import numpy as np

from ..colours import BRASS, INK, PAPER, STEEL, WHITE, Palette, Random, mix, pick, shade
from . import artwork
from .canvas import Canvas, steps


def door(colour: str = WHITE, surround: str = WHITE, *, glazed: bool = False) -> Canvas:
    canvas = Canvas(1.02, 2.16, shade(surround, 0.7))
    canvas.rect(0.012, 0, 0.99, 2.145, surround)
    canvas.rect(0.085, 0, 0.85, 2.08, shade(colour, 0.45))
    canvas.rect(0.097, 0.012, 0.826, 2.056, colour)
    if glazed:
        canvas.inset(0.22, 0.5, 0.2, 1.4, "#a9bcc0")
        canvas.rect(0.097, 0.012, 0.826, 0.18, STEEL)
    else:
        for x, (y, height) in product((0.2, 0.56), ((0.2, 0.62), (1.0, 0.92))):
            canvas.inset(x, y, 0.26, height, colour)
    canvas.disc(0.865, 1.0, 0.03, STEEL if glazed else BRASS)
    canvas.rect(0.75, 0.99, 0.12, 0.022, INK)
    return canvas


def fronts(width: float, height: float, colour: str, columns: int, rows: int = 1) -> Canvas:
    """Cupboard doors or, in several rows, drawers."""
    canvas = Canvas(width, height, shade(colour, 0.45))
    wide, high = width / columns, height / rows
    for column, row in np.ndindex(columns, rows):
        x, y = column * wide, row * high
        canvas.rect(x + 0.009, y + 0.009, wide - 0.02, high - 0.02, colour)
        if rows > 1:
            canvas.rect(x + wide / 2 - 0.07, y + high * 0.6, 0.14, 0.025, INK)
            continue
        canvas.inset(x + 0.08, y + 0.08, wide - 0.16, high - 0.16, colour)
        canvas.rect(x + (0.03 if column % 2 else wide - 0.055), high / 2 - 0.07, 0.025, 0.14, BRASS)
    return canvas


def scribble(canvas: Canvas, rng: Random, x: float, y: float, length: float, colour: str) -> None:
    for start in steps(0, length - 0.05, 0.17):
        word = steps(start, min(length, start + rng.uniform(0.09, 0.15)), 0.012)
        canvas.line([(x + t, y + rng.uniform(-0.016, 0.016)) for t in word], 0.008, colour)


def whiteboard(rng: Random, width: float, height: float) -> Canvas:
    canvas = Canvas(width, height, "#f1f3f3")
    for y in steps(height - 0.15, height * 0.5, -0.1):
        scribble(canvas, rng, 0.1, y, width * rng.uniform(0.25, 0.42), "#2f4f8e")
    canvas.line([(0.12, height * 0.42), (0.12, 0.1), (width * 0.45, 0.1)], 0.01, INK)
    trend = [(x, 0.12 + x * 0.3 + rng.uniform(0, 0.12)) for x in steps(0.15, width * 0.45, 0.09)]
    canvas.line(trend, 0.014, "#c4402f")
    for x, y in product(steps(width * 0.56, width - 0.14, 0.15), steps(0.14, height - 0.15, 0.15)):
        if rng.random() < 0.65:
            note = Canvas(0.1, 0.1, pick(rng, ("#efd45a", "#efd45a", "#ec8f9c", "#82c4d8")))
            canvas.paste(note, x + 0.04, y + 0.04, rng.uniform(-9, 9))
    return canvas


def pinboard(rng: Random, width: float, height: float, palette: Palette) -> Canvas:
    canvas = Canvas(width, height, "#b48c5c").mottle(rng, 0.05, 0.015)
    styles = (artwork.landscape, artwork.geometric, artwork.abstract, floor_plan, floor_plan)
    for x, y in product(steps(0.2, width - 0.12, 0.33), steps(0.2, height - 0.12, 0.36)):
        style = styles[rng.integers(len(styles))]
        sheet = style(rng, rng.uniform(0.2, 0.3), rng.uniform(0.2, 0.32), palette)
        canvas.paste(sheet, x + rng.normal(0, 0.015), y + rng.normal(0, 0.015), rng.normal(0, 4))
    return canvas


def floor_plan(rng: Random, width: float, height: float, palette: Palette) -> Canvas:
    canvas = Canvas(width, height, PAPER)
    for _ in range(4):
        left, low = rng.uniform(0.1, 0.4, 2) * (width, height)
        right, top = rng.uniform(0.55, 0.9, 2) * (width, height)
        outline = [(left, low), (right, low), (right, top), (left, top), (left, low)]
        canvas.line(outline, 0.007, palette[0])
    return canvas


def menu(rng: Random, width: float, height: float) -> Canvas:
    canvas = Canvas(width, height, "#303534").mottle(rng, 0.08, 0.12)
    scribble(canvas, rng, width * 0.25, height - 0.09, width * 0.5, "#ecc66a")
    for y in steps(height - 0.21, 0.05, -0.09):
        scribble(canvas, rng, 0.06, y, width * rng.uniform(0.4, 0.65), WHITE)
        scribble(canvas, rng, width - 0.13, y, 0.07, "#eaa596")
    return canvas


def dashboard(rng: Random, width: float, height: float) -> Canvas:
    """What a screen shows."""
    ground, accent = pick(rng, ("#e4e9ef", "#27364b")), pick(rng, ("#3f8fd0", "#3aa79a"))
    canvas = Canvas(width, height, ground)
    canvas.rect(0, 0, width * 0.16, height, mix(ground, accent, 0.35))
    canvas.rect(0, height * 0.9, width, height * 0.1, accent)
    for x in steps(0.23, 0.62, 0.08):
        canvas.rect(
            x * width, height * 0.12, width * 0.05, height * (x + rng.uniform(-0.1, 0.1)), accent
        )
    canvas.disc(width * 0.81, height * 0.55, height * 0.2, "#e8a13f")
    canvas.disc(width * 0.81, height * 0.55, height * 0.1, ground)
    return canvas


def mirror(width: float, height: float) -> Canvas:
    """Nothing reflects here, so this is a blurred window and room, as a mirror would show."""
    canvas = Canvas(width, height, WHITE)
    for y in steps(0, height, 0.01):
        canvas.rect(0, y, width, 0.01, mix("#8f9a9c", "#d9e4e8", y / height))
    for start, wide in ((0.1, 0.22), (0.42, 0.07)):
        edge = [(0, start), (1, start + 0.45), (1, start + wide + 0.45), (0, start + wide)]
        canvas.polygon([(x * width, y * height) for x, y in edge], "#ffffff38")
    return canvas


def clock(wall: Canvas, x: float, y: float, radius: float = 0.18) -> None:
    wall.disc(x, y - 0.012, radius + 0.008, "#00000030")
    wall.disc(x, y, radius, INK)
    wall.disc(x, y, radius * 0.88, PAPER)
    for angle in np.radians(range(0, 360, 30)):
        wall.disc(x + radius * 0.72 * np.cos(angle), y + radius * 0.72 * np.sin(angle), 0.008, INK)
    hands = [(x - radius * 0.4, y + radius * 0.28), (x, y), (x + radius * 0.58, y + radius * 0.36)]
    wall.line(hands, 0.014, INK)
