"""Tables, and what stands on desks."""

from ..colours import INK, PAPER, STEEL, WHITE, Palette, Random, pick
from ..model import Model, Paint, glazed
from ..paint.textiles import wood
from ..shapes import SHARP, box, drum, lathe, legs, mat, panel, pole, rod, sheet, slab
from . import clutter, lamps, mess, screens

TOP = 0.74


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


def papers(rng: Random) -> Model:
    under = mat(0.21, 0.3, "#d9d6cc").at(turn=rng.uniform(-25, 25))
    return under + mat(0.21, 0.3, PAPER).at(0.04, 0.01, 0.003, rng.uniform(-25, 25))


def workstation(rng: Random, palette: Palette) -> Model:
    """What one person keeps on a desk. No two are alike."""
    if rng.random() < 0.4:
        model = screens.monitor(rng, 0.52).at(-0.27, 0.14, 0, 12) + screens.monitor(rng, 0.52).at(
            0.27, 0.14, 0, -12
        )
    else:
        model = screens.monitor(rng, 0.6).at(rng.normal(0, 0.08), 0.16, 0, rng.uniform(-12, 12))
    model += mat(0.4, 0.13, "#45474a").at(0, -0.15, 0.006, rng.uniform(-8, 8))
    model += mess.litter(rng, int(rng.integers(1, 4)), 0.08).at(-0.44, -0.12)
    extras = (clutter.cup(pick(rng, palette)), clutter.pile(rng, 2), clutter.bottle(STEEL, 0.24))
    return (model + extras[rng.integers(3)].at(0.48, -0.12)).at(z=TOP)


def easel(picture: Paint, frame: str, width: float = 0.7, height: float = 0.9) -> Model:
    board = box(width, 0.025, height, frame) + panel(width - 0.04, height - 0.04, picture).at(
        0, -0.016, 0.02
    )
    front = pole(0.85 + height, 0.022, frame).paired(width * 0.7).at(0, 0.03) + board.at(z=0.8)
    return front.tilted(9).at(0, -0.25) + rod((0, 0.4, 0), (0, 0.03, 1.5), 0.02, frame)


def laid_table(rng: Random, width: float, cloth: Paint) -> Model:
    """With a cloth, two places and a night light."""
    rim = [(x * width / 2, y * 0.37) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1))]
    skirt = sheet(
        [[(x * out, y * out, z) for x, y in rim] for out, z in ((1.05, 0.48), (1, TOP))],
        cloth,
        SHARP,
    )
    place = lathe([(0.12, 0.012), (0, 0.006)], glazed(WHITE), 6) + clutter.glass().at(0.05, 0.2)
    things = (
        place.at(0.13 - width / 2) + place.at(0.13 - width / 2).at(turn=180) + lamps.night_light()
    )
    if rng.random() < 0.4:
        things += clutter.bottle("#333e30").at(0.05, 0.24)
    return (
        skirt
        + pole(TOP - 0.01, 0.04, INK)
        + mat(0.4, 0.4, INK)
        + (mat(width, 0.74, cloth) + things).at(z=TOP - 0.003)
    )
