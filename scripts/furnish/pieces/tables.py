"""Tables, and what stands on desks."""

from ..colours import INK, PAPER, STEEL, WHITE, Palette, Random, pick
from ..model import Finish, Model, Paint
from ..paint import fittings
from ..paint.textiles import wood
from ..shapes import box, drum, lathe, legs, mat, panel, pole, rod, slab
from . import clutter

TOP = 0.74
SCREEN_GLOW = 0.1


def table(width: float, depth: float, top: Paint, frame: str, height: float = TOP) -> Model:
    model = slab(width, depth, 0.035, top, 0.07).at(z=height - 0.035)
    model += box(width - 0.2, depth - 0.2, 0.06, frame).at(z=height - 0.095)
    return model + legs(width - 0.2, depth - 0.2, height - 0.04, frame, 0.035, 0.035)


def round_table(radius: float, height: float, top: Paint, frame: str) -> Model:
    model = drum(radius, 0.03, top, 16 if radius > 0.3 else 12).at(z=height - 0.03)
    return model + legs(radius, radius, height - 0.03, frame, 0.022, radius / 6)


def pedestal_table(radius: float, top: Paint, frame: str = INK) -> Model:
    foot = lathe([(0.21, 0), (0.03, 0.06)], frame, 8) + pole(TOP - 0.05, 0.03, frame).at(z=0.03)
    return foot + drum(radius, 0.03, top, 16).at(z=TOP - 0.03)


def desk(width: float, depth: float, top: Paint, frame: str = WHITE) -> Model:
    model = box(width, depth, 0.03, top).at(z=TOP - 0.03)
    model += box(0.04, depth - 0.08, 0.04, frame).paired(width - 0.1).at(z=TOP - 0.07)
    return model + legs(width - 0.1, depth - 0.12, TOP - 0.07, frame, 0.028)


def trestle_table(width: float, depth: float, colour: str, frame: str) -> Model:
    trestle = legs(0.03, depth - 0.2, TOP - 0.04, frame, 0.026, 0.15).scaled(1, 0.75, 1)
    trestle += box(0.06, depth - 0.2, 0.06, frame).at(z=TOP - 0.1)
    return trestle.paired(width - 0.5) + box(width, depth, 0.04, wood(colour)).at(z=TOP - 0.04)


def screen(width: float, shows: Paint) -> Model:
    height = width * 0.58
    face = panel(width - 0.03, height - 0.03, shows).at(0, -0.018, 0.015)
    return box(width, 0.03, height, INK) + face


def monitor(rng: Random, width: float = 0.56) -> Model:
    shows = Finish(fittings.dashboard(rng, width, width * 0.58).picture(), SCREEN_GLOW)
    stand = box(0.22, 0.16, 0.012, STEEL) + pole(0.25, 0.025, STEEL).at(0, 0.04)
    return stand + screen(width, shows).tilted(4).at(z=0.13)


def laptop(rng: Random) -> Model:
    shows = Finish(fittings.dashboard(rng, 0.3, 0.2).picture(), SCREEN_GLOW)
    lid = box(0.33, 0.01, 0.22, STEEL) + panel(0.3, 0.19, shows).at(0, -0.008, 0.015)
    base = box(0.33, 0.23, 0.014, STEEL) + mat(0.28, 0.1, INK).at(0, 0.03, 0.014)
    return base + lid.tilted(16).at(0, 0.115, 0.01)


def papers(rng: Random) -> Model:
    under = mat(0.21, 0.3, "#d9d6cc").at(turn=rng.uniform(-25, 25))
    return under + mat(0.21, 0.3, PAPER).at(0.04, 0.01, 0.003, rng.uniform(-25, 25))


def workstation(rng: Random, palette: Palette) -> Model:
    """What one person keeps on a desk."""
    model = monitor(rng).at(0, 0.16, 0, rng.uniform(-12, 12))
    model += box(0.4, 0.13, 0.015, "#55585e").at(0, -0.15, 0, rng.uniform(-6, 6))
    model += papers(rng).at(-0.44, -0.1) + clutter.cup(pick(rng, palette)).at(0.4, -0.08)
    return model.at(z=TOP)


def easel(picture: Paint, frame: str, width: float = 0.7, height: float = 0.9) -> Model:
    board = box(width, 0.025, height, frame) + panel(width - 0.04, height - 0.04, picture).at(
        0, -0.016, 0.02
    )
    front = pole(0.85 + height, 0.022, frame).paired(width * 0.7).at(0, 0.03) + board.at(z=0.8)
    return front.tilted(9).at(0, -0.25) + rod((0, 0.4, 0), (0, 0.03, 1.5), 0.02, frame)
