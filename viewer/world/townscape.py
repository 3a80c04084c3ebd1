"""Facades and roofs for a map's buildings: as tagged, or else to suit their age and neighbours."""

import numpy as np

from viewer.arrays import group_best, label_count
from viewer.buildings.roofs.shapes import Shape
from viewer.buildings.shell import Kind, Shell
from viewer.buildings.tagged.kinds import Sort
from viewer.buildings.tagged.looks import UNSTATED, Covering, Walling
from viewer.buildings.tagged.neighbours import sums_around
from viewer.world.hashing import chances, hash32
from viewer.world.records import Finish
from viewer.world.styles import AUTO

# Each row has the odds of plaster, brick, stone, concrete and glass, or a factor on them.
_BY_SIZE = np.array([(5, 4, 0.8, 0.5, 0.15), (3.5, 3, 2.5, 1, 0.7), (0, 1, 3, 2, 4)])
_BY_ERA = np.array([(2.5, 0.6, 1, 0, 0), (0.3, 1, 0.3, 4, 1), (0.2, 0.7, 0.4, 2, 7), (1,) * 5])
_BY_DISTRICT = np.array([(4, 1, 1, 1, 1), (1, 4, 1, 1, 1), (2, 1, 3, 1, 1)])
_BY_SORT = np.ones((len(Sort), len(Walling)))
_BY_SORT[[Sort.HOUSE, Sort.BARN]] = 1, 1, 0.1, 0, 0
_BY_SORT[[Sort.CHURCH, Sort.TEMPLE, Sort.MONUMENT]] = 0.3, 1, 4, 0, 0
_BY_SORT[Sort.OUTBUILDING], _BY_SORT[Sort.PLANT] = (1, 1, 0, 4, 0), (0, 0, 0, 1, 0)
_ERAS = (1940, 1985)
_DISTRICT = 260.0  # metres
_FINISHES = (Finish.SMOOTH, Finish.BRICK, Finish.ASHLAR, Finish.PANELS, Finish.SPANDREL)

_PLASTERS = (0xD9B779, 0xE3D3A6, 0xCDC6B6, 0xC29C7E, 0xE2C58F, 0xB9B49A)
_COVERING_COLORS = {
    Covering.TILES: (0x87553F, 0x7A4939, 0x8F6049, 0x66493E, 0x57504C),
    Covering.SLATES: (0x4D525A, 0x45484D, 0x5B5E63, 0x53504F, 0x4D525A),
    Covering.METAL: (0x3A3C40, 0x633D37, 0x4A4E53, 0x64696D, 0x4E6259),
    Covering.GLASS: (0x5B7482,) * 5,
    Covering.SMOOTH: (0x5A5A5A,) * 5,
}
_COPPER = 0x66897C
_TILED = np.cos(np.radians(21))  # the Z of a normal. Tiles need a steeper roof
_LEVEL = 0.9999
_HOUSE_HEIGHT = 13.0  # metres, with its roof


def facades(shell: Shell, looks: np.ndarray, size: np.ndarray, seed: np.ndarray) -> np.ndarray:
    """Each building's index into AUTO. `size` is its class of height."""
    family = np.unique(shell.buildings["family"], return_inverse=True)[1]
    leader = group_best(family, label_count(family), shell.buildings["height"])[family]
    place, dice = shell.places()[leader], chances(hash32(family, seed))
    shared, counted = looks[leader], leader == np.arange(len(leader))

    dated = (shared["year"] != UNSTATED)[:, None]
    eras = np.eye(len(_BY_ERA))[np.searchsorted(_ERAS, shared["year"], "right")] * dated
    around = sums_around(place, eras * counted[:, None], _DISTRICT) + np.array([0, 0, 0, 1])
    era = _drawn(np.where(dated, eras, around), dice[:, 0])
    stated = np.eye(len(Walling))[shared["walling"]] * (shared["walling"] != UNSTATED)[:, None]
    seen = sums_around(place, stated * counted[:, None], _DISTRICT)
    odds = _BY_SIZE[size] * _BY_ERA[era] * _BY_SORT[shared["sort"]]
    odds *= _BY_DISTRICT[_districts(place, seed) % len(_BY_DISTRICT)]
    odds *= 1 + 20 * seen / (seen.sum(axis=1, keepdims=True) + 10)
    odds[shared["wall_color"] != UNSTATED] *= 4, 1, 1, 1, 0.2  # a colour is most often paint
    walling = _drawn(odds + 1e-6 * _BY_SORT[shared["sort"]], dice[:, 1])
    walling = np.where(looks["walling"] == UNSTATED, walling, looks["walling"])

    of_finish = np.array([[style.finish == finish for style, _ in AUTO] for finish in _FINISHES])
    weights = np.array([weights for _, weights in AUTO]).T + 0.1
    return _drawn(weights[size] * of_finish[walling], dice[:, 2])


def wall_colors(shell: Shell, looks: np.ndarray, style: np.ndarray, seed: np.ndarray) -> np.ndarray:
    """As in LOOK. A town has more colours of plaster than the styles do."""
    dice = chances(hash32(shell.buildings["family"], seed + np.uint32(1)))
    plaster = np.array([each.finish == Finish.SMOOTH for each, _ in AUTO])
    painted = (style == plaster.argmax()) | (plaster[style] & (dice[:, 0] < 0.3))
    paint = np.array(_PLASTERS)[(dice[:, 1] * len(_PLASTERS)).astype(int)]
    return np.where((looks["wall_color"] == UNSTATED) & painted, paint, looks["wall_color"])


def roofs(shell: Shell, looks: np.ndarray, seed: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each building's covering and its colour, as in LOOK. Plain flat roofs stay UNSTATED."""
    faces, steepest = shell.faces[shell.faces["kind"] == Kind.ROOF], np.ones(len(looks))
    np.minimum.at(steepest, faces["building"], faces["normal"][:, 2])
    dice = chances(hash32(shell.buildings["family"], seed + np.uint32(2)))
    district = chances(_districts(shell.places(), seed + np.uint32(3)))
    color, shape = looks["roof_color"], looks["roof_shape"]
    red, green, blue = (color >> shift & 255 for shift in (16, 8, 0))
    stated, pitched = color != UNSTATED, steepest < _LEVEL

    block = (shell.buildings["height"] > _HOUSE_HEIGHT) & (looks["sort"] != Sort.HOUSE)
    sheets = (steepest > _TILED) | (block & (shape == UNSTATED)) | (stated & (green > red + 8))
    domed = np.isin(shape, (Shape.DOME, Shape.ONION))
    slated = block | (dice[:, 0] < np.where(district[:, 0] < 0.3, 0.7, 0.15))
    covering = np.select(
        [sheets | domed | (shape == Shape.ROUND), np.where(stated, red < 1.25 * blue, slated)],
        [Covering.METAL, Covering.SLATES],
        Covering.TILES,
    )
    covering = np.where(looks["covering"] == UNSTATED, covering, looks["covering"])
    usual = np.array([_COVERING_COLORS[each] for each in Covering])
    usual = usual[covering, (dice[:, 1] ** 1.3 * usual.shape[1]).astype(int)]
    usual[(covering == Covering.METAL) & (domed | (looks["sort"] == Sort.CHURCH))] = _COPPER
    shown = pitched | np.isin(looks["covering"], (Covering.METAL, Covering.GLASS))
    return np.where(shown, covering, UNSTATED), np.where(shown & ~stated, usual, color)


def _districts(place: np.ndarray, seed: np.ndarray) -> np.ndarray:
    """Random bits that neighbours share."""
    column, row = np.floor([place.real / _DISTRICT, place.imag / _DISTRICT]).astype(np.int64)
    return hash32(hash32(column, seed), row)


def _drawn(odds: np.ndarray, dice: np.ndarray) -> np.ndarray:
    """A column of each row, by its odds."""
    sums = odds.cumsum(axis=1)
    return (dice[:, None] * sums[:, -1:] >= sums).sum(axis=1)
