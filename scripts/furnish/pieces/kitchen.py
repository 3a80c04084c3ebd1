"""Worktops and appliances, for the kitchen and the cafe."""

from ..colours import INK, OAK, STEEL, WHITE, Palette, Random, pick, shade
from ..model import Model, Paint
from ..paint.canvas import Canvas, centres
from ..shapes import ball, box, drum, faced, hull, lathe, mat, padded, panel, pole, rod
from . import clutter, storage

WORKTOP = 0.9


def units(width: float, colour: str, top: Paint, grid: tuple[int, int]) -> Model:
    plinth = box(width, 0.5, 0.1, shade(colour, 0.55)).at(0, 0.04)
    return plinth + storage.cabinet((width, 0.58, WORKTOP - 0.1), colour, grid, top).at(z=0.1)


def cooker() -> Model:
    front, hob = Canvas(0.7, WORKTOP, STEEL), Canvas(0.7, 0.6, INK)
    front.rect(0.06, 0.2, 0.58, 0.42, INK)
    front.rect(0, 0.72, 0.7, 0.012, INK)
    for x in centres(0.6, 5):
        front.disc(0.35 + x, 0.81, 0.025, INK)
    for x, y in ((0.18, 0.16), (0.52, 0.16), (0.18, 0.44), (0.52, 0.44)):
        hob.disc(x, y, 0.1, "#5c5e62")
    model = faced(0.7, 0.6, WORKTOP, STEEL, front.picture())
    model += mat(0.7, 0.6, hob.picture()).at(z=WORKTOP)
    model += rod((-0.3, -0.33, 0.68), (0.3, -0.33, 0.68), 0.014, WHITE)
    pan = lathe([(0.11, 0), (0.125, 0.12), (0.02, 0.15), (0, 0.18)], STEEL)
    return (
        model
        + pan.at(-0.17, -0.12, WORKTOP)
        + box(0.17, 0.012, 0.34, "#b5b0a2").at(0.13, -0.35, 0.36)
    )


def extractor(height: float) -> Model:
    rings = ((0.38, -0.46, 0), (0.38, -0.46, 0.05), (0.14, -0.24, 0.28))
    canopy = hull(
        [(s * x, y, z) for x, front, z in rings for s in (-1, 1) for y in (front, 0)], STEEL
    )
    return canopy + box(0.28, 0.24, height - 0.28, STEEL).at(0, -0.12, 0.28)


def sink() -> Model:
    model = mat(0.56, 0.42, STEEL) + mat(0.48, 0.32, "#62666a").at(0, -0.02, 0.003)
    model += pole(0.32, 0.016, INK).at(0, 0.19) + rod((0, 0.2, 0.32), (0, 0.02, 0.28), 0.014, INK)
    return model


def fridge(rng: Random, colour: str, palette: Palette) -> Model:
    model = padded(0.66, 0.64, 0.6, colour).at(z=0.02) + padded(0.66, 0.64, 1.2, colour).at(z=0.62)
    model += box(0.03, 0.04, 0.3, STEEL).at(-0.25, -0.34, 0.78) + box(0.03, 0.04, 0.2, STEEL).at(
        -0.25, -0.34, 0.35
    )
    for x, z in ((-0.08, 1.42), (0.14, 1.34), (0.02, 1.12)):
        note = panel(0.13, 0.17, pick(rng, palette)).tilted(0, rng.uniform(-10, 10))
        model += note.at(x, -0.324, z)
    return model


def kettle(colour: str) -> Model:
    body = lathe([(0.09, 0), (0.085, 0.12), (0.05, 0.19), (0, 0.21)], colour, 8)
    return (
        body
        + rod((0.07, 0, 0.08), (0.15, 0, 0.17), 0.016, colour)
        + pole(0.14, 0.014, INK).at(-0.11, 0, 0.04)
    )


def pantry(rng: Random, length: float, palette: Palette) -> Model:
    """A row of jars, bottles and crockery."""
    model = Model()
    for x in centres(length, round(length / 0.17)):
        colour = pick(rng, palette)
        choices = (
            clutter.jar(colour, rng.uniform(0.12, 0.22)),
            clutter.bottle(colour, rng.uniform(0.22, 0.3)),
            clutter.cup(),
            box(0.11, 0.07, rng.uniform(0.16, 0.24), colour).at(turn=rng.uniform(-20, 20)),
        )
        model += choices[rng.integers(len(choices))].at(x + rng.normal(0, 0.01))
    return model


def espresso_machine(colour: str) -> Model:
    model = box(0.66, 0.44, 0.07, STEEL) + box(0.62, 0.24, 0.2, STEEL).at(0, 0.09, 0.07)
    model += padded(0.68, 0.42, 0.2, colour, 0.03).at(z=0.25)
    model += drum(0.04, 0.07, INK, 6).paired(0.28).at(0, -0.12, 0.18)
    return sum((clutter.cup().at(x, 0, 0.45) for x in centres(0.52, 4)), model)


def cake_stand(icing: str) -> Model:
    stand = lathe([(0.07, 0), (0.02, 0.04), (0.02, 0.09), (0.17, 0.11), (0, 0.11)], WHITE, 8)
    return stand + drum(0.125, 0.1, icing).at(z=0.11)


def loaves() -> Model:
    loaf = ball(0.06, "#a8825a", 6).scaled(1, 1.9, 0.8)
    return sum((loaf.at(x, 0, 0.015, 12) for x in centres(0.42, 3)), box(0.5, 0.3, 0.02, OAK))
