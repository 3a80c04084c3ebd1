"""A gym's equipment."""

from ..colours import CHARCOAL, GREY, INK, STEEL, Random
from ..model import Model, group
from ..paint.canvas import centres
from ..shapes import box, drum, legs, mat, padded, rod
from . import screens


def treadmill(rng: Random) -> Model:
    """Its runner faces +Y."""
    model = box(0.8, 1.8, 0.16, GREY) + mat(0.56, 1.5, INK).at(0, -0.12, 0.16)
    model += box(0.8, 0.35, 0.1, CHARCOAL).at(0, 0.72, 0.16)
    side = rod((0, 0.8, 0.2), (0, 0.6, 1.2), 0.045, STEEL) + rod(
        (0, 0.62, 1.1), (0, 0.05, 1.02), 0.028, INK
    )
    console = box(0.76, 0.1, 0.2, CHARCOAL) + screens.display(rng, 0.42).at(0, 0, 0.2)
    return model + side.paired(0.74) + console.tilted(22).at(0, 0.58, 1.12)


def exercise_bike() -> Model:
    model = box(0.5, 0.07, 0.05, CHARCOAL).at(0, -0.45) + box(0.5, 0.07, 0.05, CHARCOAL).at(0, 0.45)
    model += rod((0, -0.45, 0.05), (0, 0.4, 0.75), 0.045, CHARCOAL)
    model += rod((0, 0.45, 0.05), (0, 0.36, 1.1), 0.035, CHARCOAL)
    model += rod((0, -0.1, 0.3), (0, -0.32, 0.92), 0.03, STEEL) + _weight(0.24, 0.05, STEEL).at(
        0, 0.3, 0.32
    )
    model += rod((0, 0.3, 1.08), (0, 0.58, 1.16), 0.018, INK).paired(0.36)
    model += rod((-0.18, 0.36, 1.1), (0.18, 0.36, 1.1), 0.018, INK)
    return model + box(0.16, 0.27, 0.05, INK).at(0, -0.32, 0.92)


def dumbbell(radius: float) -> Model:
    return _weight(radius, 0.08, INK, 6).paired(0.22) + rod((-0.1, 0, 0), (0.1, 0, 0), 0.016, STEEL)


def dumbbell_rack(width: float) -> Model:
    model = legs(width, 0.36, 0.75, CHARCOAL, 0.03)
    for z, radius in ((0.3, 0.085), (0.72, 0.065)):
        model += box(width, 0.4, 0.04, CHARCOAL).at(z=z)
        model += group(dumbbell(radius).at(x, 0, z + 0.04 + radius, 90) for x in centres(width, 6))
    return model


def power_rack() -> Model:
    model = legs(1.1, 1.0, 2.25, CHARCOAL, 0.045) + box(0.06, 1.06, 0.06, CHARCOAL).paired(1.1).at(
        z=2.22
    )
    model += rod((-0.55, -0.5, 2.2), (0.55, -0.5, 2.2), 0.02, STEEL)
    bar = rod((-1, 0, 0), (1, 0, 0), 0.016, STEEL) + _weight(0.22, 0.09, INK, 12).paired(1.55)
    return model + bar.at(0, -0.56, 1.4)


def weight_bench() -> Model:
    back = padded(0.28, 0.8, 0.07, INK).at(0, 0.4).tilted(-25).at(0, -0.1, 0.4)
    seat = padded(0.3, 0.38, 0.07, INK).at(0, -0.32, 0.4)
    return back + seat + legs(0.2, 0.75, 0.4, STEEL, 0.03, 0.08).at(0, -0.08)


def _weight(radius: float, thickness: float, colour: str, sides: int = 10) -> Model:
    """A disc on an axle along X."""
    return drum(radius, thickness, colour, sides).at(z=-thickness / 2).tilted(0, 90)
