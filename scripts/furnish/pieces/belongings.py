"""Things that belong in one room only, and give it its story."""

import numpy as np

from ..colours import (
    CARDBOARD,
    CHARCOAL,
    CREAM,
    INK,
    OAK,
    PAPER,
    STEEL,
    WALNUT,
    Palette,
    Random,
    pick,
    vary,
)
from ..model import Model, Paint, glazed
from ..paint.canvas import centres
from ..shapes import SHARP, ball, box, drum, hoop, hull, lathe, mat, panel, rod, sheet


def bicycle(colour: str, *, hung: bool = True) -> Model:
    rear, front, crank = (-0.52, 0, 0.35), (0.52, 0, 0.35), (-0.1, 0, 0.29)
    seat, head = (-0.25, 0, 0.84), (0.37, 0, 0.86)
    model = hoop(0.33, 0.04, INK, 18).tilted(90).paired(1.04).at(z=0.35)
    for start, end in (
        (rear, crank),
        (rear, seat),
        (crank, seat),
        (seat, head),
        (crank, head),
        (head, front),
    ):
        model += rod(start, end, 0.02, colour)
    model += rod(head, (0.36, 0, 1), 0.015, STEEL) + rod(
        (0.36, -0.22, 1), (0.36, 0.22, 1), 0.016, INK
    )
    model += rod(seat, (-0.28, 0, 0.95), 0.014, STEEL) + drum(0.09, 0.02, STEEL, 8).tilted(90).at(
        *crank
    )
    if hung:
        model += box(0.3, 0.3, 0.05, OAK).at(0.05, 0.085, 0.78)
    return model + ball(0.07, WALNUT, 6).scaled(1.9, 1, 0.45).at(-0.28, 0, 0.93)


def guitar() -> Model:
    body = drum(0.19, 0.09, "#a8865a", 12) + drum(0.145, 0.088, "#a8865a").at(0, -0.22, 0.001)
    body += drum(0.045, 0.004, INK, 8).at(0, -0.17, -0.004)
    neck = box(0.05, 0.025, 0.48, WALNUT).at(z=0.45) + box(0.075, 0.025, 0.14, WALNUT).at(z=0.93)
    return (body.tilted(90).at(z=0.19) + neck.at(0, -0.008)).tilted(12).at(z=0.02)


def tent(cloth: Paint) -> Model:
    angles = np.radians([-70, -25, 45, 135, 205, 250])
    hem = [(0.62 * np.cos(a), 0.62 * np.sin(a), 0) for a in angles]
    gathered = np.radians([-90, -25, 45, 135, 205, 270])
    rings = [
        [(r * np.cos(a), r * np.sin(a), z) for a in gathered]
        for r, z in ((0.27, 0.85), (0.04, 1.4))
    ]
    model = sheet([hem, *rings], cloth, 30)
    for x, y, _ in hem[1:-1]:
        model += rod((x, y, 0.01), (-x * 0.12, -y * 0.12, 1.68), 0.015, OAK)
    return model


def teddy(colour: str = "#9c8262") -> Model:
    model = ball(0.12, colour, 6) + ball(0.09, colour, 8).at(0, -0.01, 0.21)
    model += ball(0.035, colour, 4).paired(0.14).at(z=0.34) + ball(0.035, CREAM, 4).at(
        0, -0.09, 0.25
    )
    paw = ball(0.045, colour, 4).scaled(1, 1.8, 1)
    return model + paw.paired(0.17).at(0, -0.12) + paw.paired(0.24).at(0, -0.05, 0.12)


def blocks(rng: Random, palette: Palette) -> Model:
    model = Model()
    for level in range(3):
        for x in centres(0.11 * (3 - level), 3 - level):
            model += box(0.09, 0.09, 0.09, pick(rng, palette)).at(
                x, 0, level * 0.09, rng.normal(0, 8)
            )
    for turn in (10, 130, 200, 290):
        stray = box(0.09, 0.09, 0.09, pick(rng, palette)).at(rng.uniform(0.3, 0.5), turn=turn)
        model += stray.at(turn=turn)
    return model


def bunting(length: float, palette: Palette) -> Model:
    """It sags between two ends at z = 0."""
    across = np.linspace(-length / 2, length / 2, round(length / 0.16))
    string = np.stack([across, 0 * across, 0.35 * ((2 * across / length) ** 2 - 1)], axis=1)
    model = Model()
    for index in range(len(string) - 1):
        tip = string[index : index + 2].mean(axis=0) - (0, 0, 0.16)
        model += sheet([[tip, tip], string[index : index + 2]], palette[index % len(palette)])
    return model


def carton(rng: Random, width: float, height: float, *, opened: bool = False) -> Model:
    colour, depth = vary(rng, CARDBOARD, 0.08), width * 0.75
    label = panel(0.14, 0.09, PAPER).at(width * 0.26, -depth / 2 - 0.003, height * 0.25)
    if not opened:
        tape = mat(0.06, depth, "#bba784").at(z=height) + panel(0.06, 0.12, "#bba784").at(
            0, -depth / 2 - 0.003, height - 0.12
        )
        return box(width, depth, height, colour) + tape + label
    model = label + box(width - 0.04, depth - 0.04, height * 0.7, CREAM)
    for turn, wide, away in (
        (0, width, depth),
        (90, depth, width),
        (180, width, depth),
        (270, depth, width),
    ):
        flap = panel(wide, 0.17, colour).tilted(-rng.uniform(30, 110)).at(z=height)
        model += (panel(wide, height, colour) + flap).at(0, -away / 2).at(turn=turn)
    return model


def cartons(rng: Random, widths: tuple[float, ...]) -> Model:
    """One on another."""
    model, z = Model(), 0.0
    for width in widths:
        model += carton(rng, width, width * 0.72).at(z=z, turn=rng.uniform(-20, 20))
        z += width * 0.72
    return model


def stepladder() -> Model:
    height, model = 1.6, Model()
    for x in (-0.22, 0.22):
        model += rod((x, -0.45, 0), (x, -0.04, height), 0.028, STEEL) + rod(
            (x, 0.45, 0), (x, 0.04, height), 0.02, STEEL
        )
    for z in (0.32, 0.64, 0.96, 1.28):
        model += box(0.44, 0.09, 0.03, STEEL).at(0, -0.45 + 0.41 * z / height, z)
    return model + box(0.52, 0.2, 0.05, CHARCOAL).at(z=height - 0.02)


def paint_tin(colour: str) -> Model:
    return (
        drum(0.11, 0.2, STEEL)
        + lathe([(0.113, 0.04), (0.113, 0.15)], colour)
        + lathe([(0.095, 0.203), (0, 0.203)], colour)
    )


def roll(length: float, radius: float, paint: Paint) -> Model:
    """A rug or a drawing, rolled up and stood on end."""
    return drum(radius, length, paint, 8 if radius > 0.05 else 5)


def town_model(rng: Random) -> Model:
    """An architect's card model."""
    model = box(0.7, 0.5, 0.025, CARDBOARD)
    for x in centres(0.63, 3):
        tower = box(0.13, 0.15, rng.uniform(0.12, 0.42), PAPER).at(x, 0.11, 0.025)
        gable = [(-0.07, 0), (0.07, 0), (-0.07, 0.08), (0.07, 0.08), (0, 0.14)]
        house = hull([(u, y, z) for u, z in gable for y in (-0.07, 0.07)], PAPER, SHARP)
        model += tower + house.at(x, -0.12, 0.025)
    return model


def water_cooler() -> Model:
    tank = lathe([(0.05, 0), (0.14, 0.08), (0.14, 0.38), (0, 0.42)], glazed("#93a8b5", 2)).at(
        z=0.98
    )
    return box(0.32, 0.32, 0.98, PAPER) + panel(0.2, 0.22, "#55585e").at(0, -0.163, 0.62) + tank


def printer() -> Model:
    model = box(0.5, 0.4, 0.2, "#d6d6d2") + box(0.42, 0.34, 0.06, INK).at(z=0.2)
    return (
        model + box(0.5, 0.4, 0.07, "#d6d6d2").at(z=0.26) + mat(0.21, 0.2, PAPER).at(0, -0.22, 0.21)
    )
