"""Shelves of goods, crates and counters."""

from itertools import product

from ..colours import OAK, WHITE, Palette, Random, pick, shade, vary
from ..model import Finish, Model, Paint, group
from ..paint import fittings, surfaces
from ..paint.canvas import Canvas, centres, steps
from ..shapes import ball, box, faced, legs, mat, panel

PRODUCE = ("#c0803c", "#9a4438", "#7e9050", "#c4b058", "#4f6a42", "#a08a64", "#5e4048")


def shelving(rng: Random, width: float, rows: int, palette: Palette, frame: str = WHITE) -> Model:
    """Each shelf's packets are one box, with a picture on its front."""
    height = 0.14 + 0.36 * rows
    model = box(0.03, 0.34, height, frame).paired(width) + box(width, 0.3, 0.12, shade(frame, 0.6))
    model += box(width, 0.02, height, frame).at(0, 0.16)
    for z in steps(0.12, height - 0.1, 0.36):
        packets = fittings.goods(rng, width - 0.04, 0.24, palette).picture()
        model += box(width, 0.34, 0.035, frame).at(z=z)
        model += faced(width - 0.04, 0.26, 0.24, "#8c887e", packets).at(0, 0.01, z + 0.035)
    return model


def chiller(rng: Random, width: float, palette: Palette) -> Model:
    """Lit from within, behind glass doors."""
    front = fittings.shelves_of_goods(rng, width - 0.08, 5, palette)
    for x in steps(0, width, (width - 0.12) / round(width / 0.6)):
        front.rect(x, 0, 0.04, front.height, "#303234")
    face = panel(front.width, front.height, Finish(front.picture(), 0.12))
    return box(width, 0.55, 2.1, "#505254") + face.at(0, -0.28, 0.25)


def crate(rng: Random, colour: str) -> Model:
    """Full of one fruit or vegetable, of which a few stand proud."""
    top = Canvas(0.46, 0.34, shade(colour, 0.4))
    for x, y in product(steps(0.04, 0.46, 0.075), steps(0.04, 0.34, 0.07)):
        x, y = rng.normal((x, y), 0.008)
        top.disc(x, y, 0.036, vary(rng, colour, 0.18))
        top.disc(x - 0.008, y + 0.01, 0.014, "#ffffff30")
    fruit = (
        ball(0.042, vary(rng, colour, 0.1), 4).at(x, rng.uniform(-0.1, 0.1), 0.1)
        for x in (-0.1, 0.1)
    )
    return box(0.5, 0.38, 0.13, OAK) + mat(0.46, 0.34, top.picture()).at(z=0.13) + group(fruit)


def produce_stand(rng: Random, columns: int) -> Model:
    """Two sloping rows of crates."""
    width = 0.52 * columns
    model = legs(width - 0.1, 0.55, 0.62, shade(OAK, 0.6), 0.03)
    model += box(width, 0.7, 0.03, shade(OAK, 0.7)).at(z=0.15)
    for x, (y, z) in product(centres(width, columns), ((-0.19, 0.62), (0.17, 0.8))):
        model += crate(rng, pick(rng, PRODUCE)).tilted(-24).at(x, y, z, rng.normal(0, 2))
    return model + box(width - 0.1, 0.25, 0.16, shade(OAK, 0.6)).at(0, 0.2, 0.6)


def counter(rng: Random, width: float, wood: str, top: Paint, height: float = 1.0) -> Model:
    """With a slatted front."""
    front = Canvas(width, height - 0.04, wood)
    surfaces.slats(front, rng, wood)
    body = faced(width, 0.6, height - 0.04, shade(wood, 0.85), front.picture())
    return body.holding(box(width + 0.06, 0.7, 0.04, top))
