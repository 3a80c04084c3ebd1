"""What a ceiling carries, apart from lamps. Long things run along X."""

from ..colours import GREY, INK, STEEL, WHITE, shade
from ..model import Model, Paint, group
from ..paint.canvas import centres
from ..paint.textiles import striped
from ..shapes import box, drum, lathe, pole, rod, underside


def beam(length: float, width: float, drop: float, paint: Paint) -> Model:
    return box(length, width, drop, paint).at(z=-drop)


def girder(length: float, colour: str) -> Model:
    """A steel I-beam."""
    return beam(length, 0.02, 0.26, colour) + box(length, 0.18, 0.02, colour).at(z=-0.28)


def coffers(width: float, depth: float, columns: int, rows: int, paint: Paint) -> Model:
    """Beams both ways, with this many bays between them."""
    across = (beam(width, 0.16, 0.14, paint).at(0, y) for y in _between(depth, rows))
    along = (beam(depth, 0.16, 0.138, paint).at(x, turn=90) for x in _between(width, columns))
    return group(across) + group(along)


def baffles(width: float, depth: float, count: int, paint: Paint, drop: float = 0.2) -> Model:
    """Fins that run inward from the window."""
    return group(beam(depth, 0.045, drop, paint).at(x, turn=90) for x in centres(width, count))


def raft(width: float, depth: float, drop: float, paint: Paint) -> Model:
    """An acoustic panel on wires."""
    wires = pole(-drop, 0.005, STEEL).paired(width - 0.3)
    return box(width, depth, 0.04, paint).at(z=-drop - 0.04) + wires


def duct(length: float, radius: float = 0.16, colour: str = STEEL) -> Model:
    """A round air duct in sections."""
    count, joint = round(length / 1.5), shade(colour, 0.75)
    half = length / count / 2
    section = lathe([(radius, -half), (radius, half - 0.05)], colour)
    section += lathe([(radius + 0.005, half - 0.05), (radius + 0.005, half)], joint)
    section = section.tilted(0, 90).at(z=-0.1 - radius) + pole(-0.11, 0.012, INK)
    cap = (
        lathe([(0, -0.02), (radius, 0)], joint)
        .tilted(0, 90)
        .at(0.02 - length / 2, 0, -0.1 - radius)
    )
    return group(section.at(x) for x in centres(length, count)) + cap + cap.at(turn=180)


def pipe(length: float, colour: str, drop: float = 0.14, radius: float = 0.025) -> Model:
    hangers = (pole(-drop, 0.007, GREY).at(x) for x in centres(length, max(1, round(length / 2.5))))
    return rod((-length / 2, 0, -drop), (length / 2, 0, -drop), radius, colour) + group(hangers)


def cable_tray(length: float) -> Model:
    rungs = striped(STEEL, "#55575a", count=31)
    part = box(length / 3, 0.26, 0.05, STEEL) + underside(length / 3, 0.2, rungs)
    return group(part.at(x, 0, -0.24) + pole(-0.2, 0.008, GREY).at(x) for x in centres(length, 3))


def fan(blades: Paint) -> Model:
    blade = box(0.52, 0.12, 0.012, blades).tilted(10).at(0.37, 0, -0.3)
    hub = pole(-0.24, 0.018, STEEL) + drum(0.11, 0.11, STEEL, 8).at(z=-0.34)
    return hub + group(blade.at(turn=turn) for turn in range(15, 375, 72))


def air_conditioner() -> Model:
    """A cassette."""
    outlet = underside(0.55, 0.05, INK).at(0, 0.34, -0.06)
    grille = underside(0.48, 0.48, striped("#c9c9c6", "#9a9b9c", count=15)).at(z=-0.06)
    outlets = group(outlet.at(turn=turn) for turn in range(0, 360, 90))
    return beam(0.85, 0.85, 0.06, WHITE) + grille + outlets


def smoke_alarm() -> Model:
    return lathe([(0, -0.045), (0.05, -0.04), (0.065, 0)], "#d4d2cc", 6)


def _between(length: float, bays: int) -> list[float]:
    return [length * (index / bays - 0.5) for index in range(1, bays)]
