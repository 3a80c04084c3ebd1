"""Shelves and cupboards."""

from collections.abc import Callable

from ..colours import BOOKS, INK, WHITE, Palette, Random, shade
from ..model import Model, Paint
from ..paint import fittings
from ..paint.textiles import striped, wood
from ..shapes import box, faced, legs, panel, pole
from . import clutter

Stock = Callable[[float], Model]
"""Makes what stands on one shelf of the given length."""


def home_stock(rng: Random, palette: Palette, spines: Palette = BOOKS) -> Stock:
    def stock(length: float) -> Model:
        side, row = rng.choice((-1, 1)), length - rng.uniform(0.28, 0.36)
        if rng.random() < 0.25:
            return clutter.books(rng, length - 0.03, spines)
        books = clutter.books(rng, row, spines).at(side * (length - row) / 2)
        return books + clutter.ornament(rng, palette).at(-side * (length / 2 - 0.15))

    return stock


def office_stock(rng: Random, palette: Palette) -> Stock:
    def stock(length: float) -> Model:
        side, row = rng.choice((-1, 1)), length - rng.uniform(0.32, 0.45)
        files = clutter.binders(rng, row, palette).at(side * (length - row) / 2)
        rest = clutter.storage_box(WHITE) if rng.random() < 0.5 else clutter.pile(rng, 2)
        return files + rest.at(-side * (length / 2 - 0.16))

    return stock


def bookcase(width: float, shelves: int, colour: str, stock: Stock, pitch: float = 0.36) -> Model:
    height, depth = shelves * pitch + 0.08, 0.3
    model = box(0.03, depth, height, colour).paired(width - 0.03)
    model += box(width + 0.02, depth + 0.02, 0.035, colour).at(z=height)
    model += box(width - 0.06, depth - 0.02, 0.08, colour)
    model += box(width - 0.06, 0.04, height, shade(colour, 0.9)).at(0, depth / 2 - 0.02)
    for level in range(shelves):
        z = 0.08 + level * pitch
        if level:
            model += box(width - 0.06, depth - 0.02, 0.028, colour).at(z=z - 0.028)
        model += stock(width - 0.07).at(0, -0.025, z)
    return model


def rack(width: float, shelves: int, colour: str, stock: Stock, frame: str = INK) -> Model:
    """Open shelves between four posts."""
    model = legs(width, 0.3, shelves * 0.4 + 0.05, frame, 0.018)
    for level in range(shelves):
        model += shelf(width, colour, stock(width - 0.06), 0.3).at(z=0.15 + level * 0.4)
    return model


def wall_shelves(
    width: float, shelves: int, colour: str, stock: Stock, pitch: float = 0.38
) -> Model:
    """They hang clear of the floor, so they go with their wall when that becomes a window."""
    height = (shelves - 1) * pitch + 0.36
    model = box(0.03, 0.24, height + 0.035, colour).paired(width + 0.03).at(z=-0.035)
    for level in range(shelves):
        model += shelf(width, colour, stock(width - 0.02)).at(z=level * pitch)
    return model + box(width + 0.06, 0.24, 0.035, colour).at(z=height)


def built_in_wardrobe(width: float, colour: str) -> Model:
    """Only its doors stand out from the wall."""
    doors = round(width / 0.5)
    tall, short = (
        faced(width, 0.1, height, colour, fittings.fronts(width, height, colour, doors).picture())
        for height in (2.0, 0.55)
    )
    return box(width, 0.08, 0.1, shade(colour, 0.8)) + tall.at(z=0.1) + short.at(z=2.1)


def shelf(width: float, colour: str, things: Model, depth: float = 0.24) -> Model:
    """A board with its top at z = 0."""
    return box(width, depth, 0.035, colour).at(z=-0.035) + things


def cabinet(
    size: tuple[float, float, float],
    colour: str,
    grid: tuple[int, int],
    top: Paint | None = None,
    feet: float = 0.0,
) -> Model:
    """`grid` is its columns and rows of doors or drawers. It stands on feet of that height."""
    width, depth, height = size
    body = height - feet - 0.03
    face = fittings.fronts(width, body, colour, *grid).picture()
    model = faced(width, depth, body, colour, face).at(z=feet)
    model += box(width + 0.03, depth + 0.03, 0.03, top or wood(colour)).at(z=height - 0.03)
    if feet:
        model += legs(width - 0.14, depth - 0.14, feet, shade(colour, 0.6), 0.026, 0.025)
    return model


def radiator(width: float = 1.0) -> Model:
    fins = striped(WHITE, shade(WHITE, 0.72), count=round(width / 0.045) | 1)
    return box(width, 0.08, 0.55, fins).at(z=0.16) + pole(0.17, 0.012, WHITE).paired(width - 0.08)


def fireplace(stone: str = WHITE) -> Model:
    """Its mantel is 1.2 high."""
    model = box(1.4, 0.55, 0.04, "#4c4a48").at(0, -0.15) + box(1.42, 0.3, 0.06, stone).at(
        0, -0.03, 1.14
    )
    model += box(0.2, 0.22, 0.88, stone).paired(1.06).at(z=0.04) + box(1.28, 0.23, 0.22, stone).at(
        z=0.92
    )
    model += panel(0.88, 0.9, "#2d2927").at(0, 0.07, 0.04)
    for x, z, lean in ((-0.25, 0.1, 88), (0.22, 0.17, -78), (-0.2, 0.2, 72)):
        model += pole(0.46, 0.055, "#8a6a4a").tilted(0, lean).at(x, -0.05, z)
    return model
