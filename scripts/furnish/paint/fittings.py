"""Doors, notice boards, screens and the like. Rooms get mirrored, so writing is only scribble."""

from itertools import product

import numpy as np

from ..colours import (
    BRASS,
    CHARCOAL,
    CREAM,
    GREY,
    INK,
    PAPER,
    STEEL,
    STONE,
    WHITE,
    Palette,
    Random,
    mix,
    pick,
    shade,
)
from . import artwork
from .canvas import Canvas, steps


def door(colour: str = WHITE, surround: str = WHITE, *, glazed: bool = False) -> Canvas:
    canvas = Canvas(1.02, 2.16, shade(surround, 0.7))
    canvas.rect(0.012, 0, 0.99, 2.145, surround)
    canvas.rect(0.085, 0, 0.85, 2.08, shade(colour, 0.45))
    canvas.rect(0.097, 0.012, 0.826, 2.056, colour)
    if glazed:
        canvas.inset(0.22, 0.5, 0.2, 1.4, "#7d8587")
        canvas.rect(0.097, 0.012, 0.826, 0.18, STEEL)
    else:
        for x, (y, height) in product((0.2, 0.56), ((0.2, 0.62), (1.0, 0.92))):
            canvas.inset(x, y, 0.26, height, colour)
    canvas.disc(0.865, 1.0, 0.03, STEEL if glazed else BRASS)
    canvas.rect(0.75, 0.99, 0.12, 0.022, INK)
    return canvas


def fronts(width: float, height: float, colour: str, columns: int, rows: int = 1) -> Canvas:
    """Cupboard doors or, in several rows, drawers."""
    canvas = Canvas(width, height, shade(colour, 0.6))
    wide, high = width / columns, height / rows
    for column, row in np.ndindex(columns, rows):
        x, y = column * wide, row * high
        canvas.rect(x + 0.009, y + 0.009, wide - 0.02, high - 0.02, colour)
        if rows > 1:
            canvas.rect(x + wide / 2 - 0.07, y + high * 0.6, 0.14, 0.018, shade(colour, 0.5))
            continue
        canvas.inset(x + 0.08, y + 0.08, wide - 0.16, high - 0.16, colour)
        canvas.rect(
            x + (0.03 if column % 2 else wide - 0.055),
            high / 2 - 0.07,
            0.02,
            0.12,
            shade(colour, 0.5),
        )
    return canvas


def scribble(canvas: Canvas, rng: Random, x: float, y: float, length: float, colour: str) -> None:
    for start in steps(0, length - 0.05, 0.17):
        word = steps(start, min(length, start + rng.uniform(0.09, 0.15)), 0.012)
        canvas.line([(x + t, y + rng.uniform(-0.016, 0.016)) for t in word], 0.008, colour)


def whiteboard(rng: Random, width: float, height: float) -> Canvas:
    canvas = Canvas(width, height, "#e8eaea")
    for y in steps(height - 0.15, height * 0.5, -0.1):
        scribble(canvas, rng, 0.1, y, width * rng.uniform(0.25, 0.42), "#46587aa0")
    canvas.line([(0.12, height * 0.42), (0.12, 0.1), (width * 0.45, 0.1)], 0.008, GREY)
    trend = [(x, 0.12 + x * 0.3 + rng.uniform(0, 0.12)) for x in steps(0.15, width * 0.45, 0.09)]
    canvas.line(trend, 0.008, "#9a5a50")
    for x, y in product(steps(width * 0.56, width - 0.14, 0.15), steps(0.14, height - 0.15, 0.15)):
        if rng.random() < 0.4:
            note = Canvas(0.08, 0.08, pick(rng, ("#ddd298", "#ddd298", "#d6b4b2", "#b4c6c8")))
            canvas.paste(note, x + 0.04, y + 0.04, rng.uniform(-9, 9))
    return canvas


def pinboard(rng: Random, width: float, height: float, palette: Palette) -> Canvas:
    canvas = Canvas(width, height, "#9c9486")
    styles = (artwork.landscape, artwork.photograph, artwork.abstract, floor_plan, floor_plan)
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
        canvas.line(outline, 0.005, mix(palette[0], PAPER, 0.3))
    return canvas


def menu(rng: Random, width: float, height: float) -> Canvas:
    canvas = Canvas(width, height, "#303534").mottle(rng, 0.08, 0.12)
    scribble(canvas, rng, width * 0.25, height - 0.09, width * 0.5, CREAM)
    for y in steps(height - 0.21, 0.05, -0.09):
        scribble(canvas, rng, 0.06, y, width * rng.uniform(0.4, 0.65), STONE)
        scribble(canvas, rng, width - 0.13, y, 0.07, STONE)
    return canvas


def desktop(rng: Random, width: float, height: float) -> Canvas:
    """What a monitor shows: a few windows full of lines."""
    canvas = Canvas(width, height, pick(rng, ("#4c6078", "#2c3540", "#7d93a8")))
    for x, wide in ((0.03, rng.uniform(0.5, 0.9)), (rng.uniform(0.45, 0.6), 0.38)):
        ground, top = pick(rng, ("#dfe4ea", "#dfe4ea", "#39414c")), rng.uniform(0.75, 0.95)
        canvas.rect(x * width, 0.08 * height, wide * width, (top - 0.08) * height, ground)
        for y in steps(0.16, top - 0.1, 0.11):
            length = wide * width * rng.uniform(0.3, 0.8)
            canvas.rect((x + 0.04) * width, y * height, length, 0.025 * height, "#8590a080")
    return canvas


def mirror(rng: Random, width: float, height: float) -> Canvas:
    """Painted as the blurred room and window that it would show."""
    canvas = Canvas(width, height, "#a5a8a6")
    canvas.rect(0, 0, width, height * 0.22, "#7c7a76")
    for x in steps(0.15 * width, width, 1.3):
        canvas.rect(x, height * 0.3, min(width * 0.45, 0.8), height * 0.55, "#dde3e6")
        canvas.rect(x + rng.uniform(0.2, 0.7), 0, 0.25, height * rng.uniform(0.3, 0.5), "#5e6060")
    return canvas.blurred(0.035)


def clock(wall: Canvas, x: float, y: float, radius: float = 0.18) -> None:
    wall.disc(x, y - 0.012, radius + 0.008, "#00000030")
    wall.disc(x, y, radius, INK)
    wall.disc(x, y, radius * 0.88, PAPER)
    for angle in np.radians(range(0, 360, 30)):
        wall.disc(x + radius * 0.72 * np.cos(angle), y + radius * 0.72 * np.sin(angle), 0.008, INK)
    hands = [(x - radius * 0.4, y + radius * 0.28), (x, y), (x + radius * 0.58, y + radius * 0.36)]
    wall.line(hands, 0.014, INK)


def flush_door(colour: str, frame: str = GREY) -> Canvas:
    canvas = Canvas(1.0, 2.16, frame)
    canvas.rect(0.05, 0, 0.9, 2.11, colour)
    canvas.rect(0.76, 1.0, 0.13, 0.025, STEEL)
    return canvas


def doorway(rng: Random, beyond: str = "#77726a") -> Canvas:
    """An open door, with a dim hall and another door beyond it."""
    canvas, hall = door(), Canvas(0.84, 2.07, beyond)
    hall.rect(0, 0, 0.84, 0.3, shade(beyond, 0.7))
    hall.rect(0.42, 0.3, 0.5, 1.5, shade(beyond, 1.25))
    hall.rect(0.08, 0.85, 0.22, 0.7, shade(beyond, 0.5))
    canvas.paste(hall.blurred(0.012).clouded(rng, 0.05, 0.8), 0.51, 1.035)
    canvas.polygon([(0.09, 0), (0.3, 0.14), (0.3, 1.98), (0.09, 2.07)], shade(WHITE, 0.8))
    return canvas


def glass_partition(rng: Random, width: float, height: float = 2.6) -> Canvas:
    """Framed panes with a frosted band, and meeting rooms dim behind them."""
    canvas = Canvas(width, height, "#9da3a3")
    canvas.rect(0, 0, width, 0.45, "#606466")
    canvas.rect(0, height - 0.35, width, 0.35, "#bcc0c0")
    for x in steps(0.4, width - 0.8, 2.1):
        canvas.rect(x + rng.uniform(0, 0.4), 1.35, 0.9, 0.52, pick(rng, ("#3c4146", "#d0d3d3")))
        canvas.rect(x, 0.78, 1.4, 0.05, "#c4bcac")
        for seat in (0, 0.5, 1.0):
            canvas.rect(x + seat + rng.uniform(-0.1, 0.1), 0.3, 0.34, 0.62, "#484b4e")
        canvas.rect(x + 0.2, height - 0.25, 1.0, 0.05, "#f4f6f6")
    canvas.blurred(0.03).rect(0, 1.0, width, 0.45, "#dde2e288")
    for x in np.linspace(0, width - 0.04, round(width / 1.05) + 1):
        canvas.rect(x, 0, 0.04, height, CHARCOAL)
    canvas.rect(0, height - 0.05, width, 0.05, CHARCOAL)
    return canvas


def lift_doors(rng: Random) -> Canvas:
    canvas = Canvas(1.3, 2.4, CHARCOAL)
    for x in (0.08, 0.66):
        canvas.rect(x, 0, 0.56, 2.15, "#a9abab")
    canvas.mottle(rng, 0.09, 0.2, 4).rect(0.55, 2.23, 0.2, 0.09, "#d0b080")
    return canvas


def letterboxes(columns: int, rows: int) -> Canvas:
    canvas = Canvas(0.28 * columns, 0.2 * rows, CHARCOAL)
    for x, y in product(steps(0, canvas.width - 0.1, 0.28), steps(0, canvas.height - 0.1, 0.2)):
        canvas.rect(x + 0.008, y + 0.008, 0.264, 0.184, "#9a9688")
        canvas.rect(x + 0.04, y + 0.14, 0.2, 0.02, INK)
        canvas.rect(x + 0.09, y + 0.05, 0.1, 0.03, PAPER)
    return canvas


def goods(rng: Random, width: float, height: float, palette: Palette) -> Canvas:
    """One shelf of a shop: runs of like packets, with a gap here and there."""
    canvas, x = Canvas(width, height, "#55534f"), 0.0
    while x < width:
        wide, tall = rng.uniform(0.06, 0.12), height * rng.uniform(0.55, 0.95)
        colour, label = pick(rng, palette), pick(rng, (PAPER, *palette))
        for _ in range(rng.integers(2, 5)):
            if rng.random() < 0.92:
                canvas.rect(x, 0, wide - 0.012, tall, colour)
                canvas.rect(x, tall * 0.35, wide - 0.012, tall * 0.3, mix(colour, label, 0.7))
            x += wide
    return canvas


def shelves_of_goods(rng: Random, width: float, rows: int, palette: Palette) -> Canvas:
    canvas = Canvas(width, 0.34 * rows, WHITE)
    for row in range(rows):
        canvas.paste(goods(rng, width - 0.06, 0.29, palette), width / 2, 0.34 * row + 0.185)
    return canvas
