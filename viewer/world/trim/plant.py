"""What stands on roofs: stair heads, plant rooms, air handlers, tanks, skylights and chimneys."""

from collections.abc import Callable, Iterator
from enum import IntEnum

import numpy as np

from viewer.arrays import group_best
from viewer.buildings.plane import lifted
from viewer.buildings.roofs.shapes import Shape
from viewer.buildings.tagged.kinds import Sort
from viewer.world.hashing import chances, hash32
from viewer.world.records import Finish
from viewer.world.site import Site
from viewer.world.trim.finishes import Tile, tile_of
from viewer.world.trim.plots import CHIMNEY, Plots
from viewer.world.trim.quads import FRONT, PART, SIDES, TOP, Quads, band, box, points, quads
from viewer.world.trim.survey import Survey
from viewer.world.trim.wishes import ALWAYS

_HOUSE = 9.0  # metres high, under which a roof has no stair head or machines unasked
_STEEL, _DARK_STEEL = np.array([0.27, 0.28, 0.285]), (0.07, 0.075, 0.08)
_CEDAR, _CLAY, _GLASS = (0.2, 0.125, 0.075), (0.36, 0.14, 0.07), (0.1, 0.15, 0.19)


class Plant(IntEnum):
    PLANT_ROOM = 0
    STAIR_HEAD = 1
    AIR_HANDLER = 2
    CONDENSERS = 3
    TANK = 4
    SKYLIGHT = 5
    CHIMNEY = 6


_SIZES = np.array(  # the largest, in metres
    [
        (0, 0, 4.6),
        (3.3, 2.9, 3.0),
        (3.2, 1.8, 1.7),
        (2.5, 1.1, 1.05),
        (3.3, 3.3, 6.4),
        (2.8, 1.7, 0.75),
        (CHIMNEY.real, CHIMNEY.imag, 2.2),
    ]
)


def _bare_roofs(site: Site) -> np.ndarray:
    """The buildings that get nothing unasked: a map's churches, sheds, tanks, domes and vaults."""
    bare = np.zeros(len(site.entry), bool)
    for entry, placed in enumerate(site.placed):
        if (looks := placed.shell.looks) is not None:
            curved = np.isin(looks["roof_shape"], (Shape.DOME, Shape.ONION, Shape.ROUND))
            bare[site.entry == entry] = curved | (looks["sort"] >= Sort.CHURCH)
    return bare


def place_plant(survey: Survey, style: np.ndarray, wishes: np.ndarray) -> np.ndarray:
    """`style` is each face's."""
    edges, owner = survey.runs.edges, survey.site.building_of_face
    plots = Plots.join(survey.plant_rooms, survey.plant, survey.chimneys)
    counts = [len(survey.plant_rooms), len(survey.plant), len(survey.chimneys)]
    is_room, is_flat, is_pitched = np.eye(3, dtype=bool).repeat(counts, axis=1)
    building, wish = owner[plots.roof], wishes[style[plots.roof]]
    longest = group_best(edges.roof, len(style), edges.wall >= 0, edges.length)
    wall = np.append(edges.wall, -1)[longest[plots.roof]]  # whose colours it takes
    height, dice = survey.height[building], chances(plots.seed)
    own = chances(hash32(survey.seed[building]))
    bare = _bare_roofs(survey.site)[building]
    for part in ("plant", "chimneys"):
        wish[part][bare & (wish[part] != ALWAYS)] = 0
    plant = (wish["plant"] > 0) & ((height > _HOUSE) | (wish["plant"] == ALWAYS))
    chimneys = own[:, 0] < wish["chimneys"]
    on_flat = (wish["chimneys"] == ALWAYS) | (height < 26) & (own[:, 1] < 0.4)
    tank = np.isin(wish["finish"], (Finish.BRICK, Finish.ASHLAR)) & (height > 20)
    choices = (
        (is_room & plant, Plant.PLANT_ROOM),
        (is_pitched & chimneys, Plant.CHIMNEY),
        (~is_flat, -1),
        (plant & (plots.number == 0), Plant.STAIR_HEAD),
        (plant & tank & (plots.number == 1) & (own[:, 2] < 0.4), Plant.TANK),
        (chimneys & on_flat & (plots.number % 3 == plant), Plant.CHIMNEY),
        (plant & (dice[:, 0] < np.interp(height, (12, 40), (0.25, 0.6))), Plant.AIR_HANDLER),
        (plant & (dice[:, 0] < 0.7), Plant.CONDENSERS),
        ((wish["plant"] > 0) & (dice[:, 0] > 0.8), Plant.SKYLIGHT),
    )
    kind = np.select([wanted for wanted, _ in choices], [kind for _, kind in choices], -1)

    size = _SIZES[kind] * (1 - 0.25 * dice[:, 1:2])
    size[is_room, :2] = lifted(plots.size, 0)[is_room, :2].clip(max=24)
    turn = np.where(is_flat, 1j ** np.floor(4 * dice[:, 2]), 1)
    spare = (plots.size - size[:, :2].max(axis=1) * (1 + 1j)) * is_flat
    slide = (dice[:, 3] - 0.5) * spare.real + 1j * (dice[:, 1] - 0.5) * spare.imag
    middle = plots.middle + 0.9 * slide * plots.heading
    parts = np.zeros(len(plots), PART)
    parts["kind"], parts["building"], parts["roof"] = kind, building, style[plots.roof]
    parts["style"] = style[np.where(wall < 0, plots.roof, wall)]
    parts["origin"] = lifted(middle, plots.level)
    parts["heading"], parts["size"] = plots.heading * turn, size
    parts["seed"], parts["sunk"] = plots.seed, plots.sunk + 0.02
    return parts[kind >= 0]


def plant_quads(parts: np.ndarray, styles: np.ndarray) -> Iterator[Quads]:
    for kind in np.unique(parts["kind"]):
        own = parts[parts["kind"] == kind]
        style = styles[own["style"]]
        style["roof_color"] = styles["roof_color"][own["roof"]]
        yield from _SHAPES[kind](own, style)


def _block(
    parts: np.ndarray, low: tuple[float, ...], high: tuple[float, ...], *sides: int
) -> np.ndarray:
    """In shares of the part's size: from -1 to 1 in plan, and from 0 to 1 upward."""
    scale = parts["size"] * (0.5, 0.5, 1)
    foot = scale * low - points(0, 0, parts["sunk"] * (low[2] == 0))
    return box(foot, scale * high, *sides)


def _ring(parts: np.ndarray, radius: float, height: float, sides: int) -> np.ndarray:
    """(N, sides + 1, 3), in the same shares."""
    around = radius * np.exp(2j * np.pi * (np.arange(sides + 1) + 0.5) / sides)
    return lifted(around / 2, height) * parts["size"][:, None]


def _steel(parts: np.ndarray) -> np.ndarray:
    return _STEEL * (0.55 + 0.9 * chances(parts["seed"])[:, 3:])


def _plant_room(parts: np.ndarray, style: np.ndarray) -> Iterator[Quads]:
    walls, tile = style["wall_color"], tile_of(style["finish"])
    yield quads(parts, _block(parts, (-1, -1, 0), (1, 1, 0.4), *SIDES), walls, tile, 0.6)
    louvres = _block(parts, (-1, -1, 0.4), (1, 1, 0.9), *SIDES)
    yield quads(parts, louvres, 0.6 * style["trim_color"], Tile.LOUVRES)
    yield quads(parts, _block(parts, (-1, -1, 0.9), (1, 1, 1), *SIDES), style["trim_color"])
    yield quads(parts, _block(parts, (-1, -1, 0), (1, 1, 1), TOP), style["roof_color"])
    for left in (-0.7, -0.2):
        low, high = (left, -0.4, 1), (left + 0.4, 0.3, 1.4)
        yield quads(parts, _block(parts, low, high, *SIDES), _steel(parts), Tile.LOUVRES, 0.6)
        yield quads(parts, _block(parts, low, high, TOP), _steel(parts), Tile.FAN)


def _stair_head(parts: np.ndarray, style: np.ndarray) -> Iterator[Quads]:
    walls = _block(parts, (-1, -0.98, 0), (1, 1, 0.93), *SIDES)
    yield quads(parts, walls, style["wall_color"], tile_of(style["finish"]), 0.65)
    yield quads(parts, _block(parts, (-1, -0.98, 0.93), (1, 1, 1), *SIDES), style["trim_color"])
    yield quads(parts, _block(parts, (-1, -0.98, 0), (1, 1, 1), TOP), 0.8 * style["roof_color"])
    yield quads(parts, _block(parts, (-0.6, -1, 0), (0.05, 1, 0.78), FRONT), _DARK_STEEL)


def _air_handler(parts: np.ndarray, _: np.ndarray) -> Iterator[Quads]:
    steel, low, high = _steel(parts), (-1, -1, 0), (0.15, 1, 1)
    yield quads(parts, _block(parts, low, high, *SIDES), steel, Tile.LOUVRES, 0.5)
    yield quads(parts, _block(parts, low, high, TOP), steel, Tile.FAN)
    duct = _block(parts, (0.15, -0.6, 0), (1, 0.6, 0.6), *SIDES[:3], TOP)
    yield quads(parts, duct, steel, foot=0.7)


def _condensers(parts: np.ndarray, _: np.ndarray) -> Iterator[Quads]:
    for left in (-1, 0.15):
        low, high = (left, -1, 0), (left + 0.85, 1, 1)
        yield quads(parts, _block(parts, low, high, *SIDES), _steel(parts), Tile.LOUVRES, 0.55)
        yield quads(parts, _block(parts, low, high, TOP), _steel(parts), Tile.FAN)


def _tank(parts: np.ndarray, _: np.ndarray) -> Iterator[Quads]:
    foot, rim, eaves = (
        _ring(parts, radius, up, 10) for radius, up in ((0.94, 0.36), (0.9, 0.84), (1, 0.83))
    )
    yield quads(parts, band(foot, rim), _CEDAR, Tile.STAVES, 0.7)
    yield quads(parts, band(eaves, _ring(parts, 0.01, 1, 10)), 0.35 * _steel(parts))
    yield quads(parts, band(_ring(parts, 0.01, 0.34, 10), foot), _DARK_STEEL)
    for x, y in ((-0.6, -0.6), (0.5, -0.6), (0.5, 0.5), (-0.6, 0.5)):
        yield quads(parts, _block(parts, (x, y, 0), (x + 0.1, y + 0.1, 0.36), *SIDES), _DARK_STEEL)


def _skylight(parts: np.ndarray, _: np.ndarray) -> Iterator[Quads]:
    yield quads(parts, _block(parts, (-1, -1, 0), (1, 1, 0.4), *SIDES), _steel(parts), foot=0.6)
    ridge = _ring(parts, 2**0.5, 1, 4) * (0.5, 0, 1)
    yield quads(parts, band(_ring(parts, 2**0.5, 0.4, 4), ridge), _GLASS, Tile.STRIPES)


def _chimney(parts: np.ndarray, style: np.ndarray) -> Iterator[Quads]:
    stack = _block(parts, (-0.85, -0.92, 0), (0.85, 0.92, 0.76), *SIDES)
    yield quads(parts, stack, 0.85 * style["wall_color"], tile_of(style["finish"]), 0.8)
    cap = _block(parts, (-1, -1, 0.76), (1, 1, 0.82), *range(6))
    yield quads(parts, cap, 0.6 * style["trim_color"])
    for y in (-0.6, 0.22):
        pot = _block(parts, (-0.4, y, 0.82), (0.4, y + 0.38, 1), *SIDES, TOP)
        yield quads(parts, pot, _CLAY)


_SHAPES: dict[Plant, Callable[[np.ndarray, np.ndarray], Iterator[Quads]]] = {
    Plant.PLANT_ROOM: _plant_room,
    Plant.STAIR_HEAD: _stair_head,
    Plant.AIR_HANDLER: _air_handler,
    Plant.CONDENSERS: _condensers,
    Plant.TANK: _tank,
    Plant.SKYLIGHT: _skylight,
    Plant.CHIMNEY: _chimney,
}
