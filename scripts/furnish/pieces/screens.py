"""Televisions and computers. The baker knows their faces by the names of their materials."""

from ..colours import CHARCOAL, INK, SLATE, STEEL, Random
from ..model import Finish, Model
from ..paint import artwork, fittings
from ..shapes import box, mat, panel, pole


def display(rng: Random, width: float) -> Model:
    """A monitor with no stand."""
    picture = fittings.desktop(rng, width, width * 0.58).picture()
    return _framed(width, Finish(picture, 0.16, name="monitor"))


def television(rng: Random, width: float = 1.2, *, feet: bool = True) -> Model:
    picture = artwork.landscape(rng, width, width * 0.58, [SLATE]).picture()
    model = _framed(width, Finish(picture, 0.2, name="television"))
    return model.at(z=0.06) + box(0.03, 0.2, 0.06, INK).paired(width * 0.7) if feet else model


def monitor(rng: Random, width: float = 0.56) -> Model:
    stand = mat(0.22, 0.16, CHARCOAL) + pole(0.25, 0.025, CHARCOAL).at(0, 0.04)
    return stand + display(rng, width).tilted(4).at(z=0.13)


def laptop(rng: Random) -> Model:
    base = box(0.33, 0.23, 0.014, STEEL) + mat(0.28, 0.1, INK).at(0, 0.03, 0.014)
    return base + display(rng, 0.33).scaled(1, 0.4, 1.1).tilted(16).at(0, 0.115, 0.01)


def _framed(width: float, shows: Finish) -> Model:
    height = width * 0.58
    face = panel(width - 0.024, height - 0.024, shows).at(0, -0.02, 0.012)
    return box(width, 0.03, height, INK) + face
