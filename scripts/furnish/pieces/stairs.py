"""Stairs."""

from ..model import Model, Paint, group
from ..shapes import box, hull, pole, rod

RISE, GOING = 0.175, 0.26


def flight(count: int, width: float, treads: Paint, body: str) -> Model:
    """It starts at the origin and climbs along +Y."""
    side = (
        (0.1, 0),
        (0.35, 0),
        (count * GOING, (count - 1.3) * RISE),
        (count * GOING, (count - 0.4) * RISE),
    )
    model = hull([(x, y, z) for y, z in side for x in (-width / 2, width / 2)], body)
    for step in range(count):
        y, z = (step + 0.5) * GOING, step * RISE
        model += box(width + 0.01, GOING, RISE - 0.035, body).at(0, y, z)
        model += box(width + 0.04, GOING + 0.03, 0.035, treads).at(0, y - 0.015, z + RISE - 0.035)
    return model


def banister(count: int, iron: str, rail: Paint, rise: float = RISE) -> Model:
    """For a flight of that many steps."""
    bars = (
        pole(0.92, 0.011, iron).at(0, at * GOING / 2, (at / 2 + 0.5) * rise)
        for at in range(1, 2 * count)
    )
    ends = [(0, at * GOING, (at + 0.5) * rise + 0.92) for at in (0, count)]
    return group(bars) + rod(ends[0], ends[1], 0.032, rail) + pole(ends[0][2] + 0.05, 0.035, iron)
