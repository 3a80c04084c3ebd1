"""A map's shops and entrances, each given a bay of the nearest wall."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import shapely

from viewer.arrays import Rows, group_best, ranges
from viewer.buildings.plane import envelopes, plan
from viewer.buildings.shell import Kind, Shell
from viewer.buildings.tagged.columns import TagColumns, by_word

TRADES = {  # the bundled room that suits each, and its values of `shop`, `amenity` and the like
    "shop_clothes": "clothes shoes boutique fashion fashion_accessories bag leather jewelry "
    "watches sports outdoor second_hand tailor fabric department_store",
    "shop_books": "books stationery newsagent library music video art gift antiques toys games "
    "gallery museum",
    "grocer": "supermarket convenience greengrocer deli kiosk butcher cheese seafood alcohol wine "
    "beverages health_food tea florist variety_store general",
    "pharmacy": "pharmacy chemist cosmetics perfumery optician medical_supply beauty hairdresser "
    "mobile_phone electronics",
    "cafe": "cafe bakery coffee pastry confectionery chocolate ice_cream fast_food",
    "restaurant": "restaurant pub bar biergarten food_court nightclub",
    "gym": "fitness_centre gym dojo",
    "lobby": "bank bureau_de_change post_office hotel hostel guest_house cinema theatre "
    "estate_agent travel_agency travel_agent insurance",
}
ANY_TRADE, ENTRANCE = len(TRADES), len(TRADES) + 1

_NOTHING = -1
_TRADE = by_word(dict(enumerate(TRADES.values())))
_TRADE |= dict.fromkeys(["no", "vacant", "mall"], _NOTHING)
_TRADE_KEYS = ("shop", "amenity", "leisure", "tourism", "office", "craft")
_NO_DOOR = ("no", "garage", "shop")  # a shop front has a door of its own
_INSIDE, _OUTSIDE, _DOOR_REACH = 20.0, 6.0, 4.0  # metres from a wall, within which a point counts
_ROUNDS = 6  # of points that want one bay, this many find another
_LONGEST_NAME = 60


@dataclass(frozen=True)
class Fronts(Rows):
    """Bays at street level, in the order of their cells."""

    cell: np.ndarray
    trade: np.ndarray  # an index into TRADES, or ANY_TRADE or ENTRANCE
    tenant: np.ndarray  # from 1. The bays of one shop share it
    name: np.ndarray  # text for its sign, which may be empty; or None to leave that to its room


NO_FRONTS = Fronts(np.zeros(0, int), np.zeros(0, int), np.zeros(0, int), np.zeros(0, object))


def find_fronts(shell: Shell, tags: TagColumns) -> Fronts:
    """`tags` are the buildings'. One that is itself a shop counts as a point in its middle."""
    points = shell.surroundings.points
    features, first = np.unique(shell.buildings["feature"], return_index=True)
    place = np.append(plan(shapely.get_coordinates(points.geometry)), shell.places()[first])
    own = _trades(tags)[features]
    trade = np.append(_trades(TagColumns(points.tags)), np.where(own == ENTRANCE, _NOTHING, own))
    chosen = np.flatnonzero(trade != _NOTHING)
    if not len(chosen):
        return NO_FRONTS

    wall, cell, point, distance = _near_bays(shell, place[chosen], trade[chosen] == ENTRANCE)
    point = chosen[point]
    won = _share_out(point, cell, np.where(trade[point] == ENTRANCE, distance - _INSIDE, distance))
    wall, cell, point = wall[won], cell[won], point[won]
    described = [*points.tags, *(shell.features[index] for index in features.tolist())]
    name = np.array([_name(described[index]) for index in point.tolist()], object)
    return _widened(shell, wall, Fronts(cell, trade[point], 1 + np.arange(len(won)), name))


def _trades(tags: TagColumns) -> np.ndarray:
    any_shop = tags.numbers(("shop",), lambda _: ANY_TRADE)
    trade = tags.coded(_TRADE_KEYS, _TRADE, ANY_TRADE)
    trade[(trade == ANY_TRADE) & np.isnan(any_shop)] = _NOTHING
    door = tags.numbers(("entrance",), lambda text: text not in _NO_DOOR) == 1
    trade[door & (trade == _NOTHING)] = ENTRANCE
    return np.where(tags.numbers(("level",), _is_at_street) == 0, _NOTHING, trade)


def _is_at_street(level: str) -> bool:
    """Of a level, a list such as "0;1", or a range such as "-1-2"."""
    levels = [float(each) for each in re.findall(r"(?<!\d)-?\d+(?:\.\d+)?", level)]
    return not levels or min(levels) <= 0 <= max(levels)


def _name(tags: Mapping[str, object]) -> str | None:
    names: Sequence[object] = [tags.get(key) for key in ("name", "brand")]
    return next((str(name).strip()[:_LONGEST_NAME] for name in names if name), None)


def _near_bays(shell: Shell, place: np.ndarray, is_door: np.ndarray) -> tuple[np.ndarray, ...]:
    """Pairs of a bay that has a room, as its wall's face and its cell, and a point in reach."""
    faces, cells = shell.faces, shell.cells
    walls = (faces["kind"] == Kind.WALL) & (faces["columns"] > 0)
    walls = np.flatnonzero(walls & ~shell.buildings["raised"][faces["building"]])
    first, index = np.unique(faces["first_cell"][walls], return_index=True)
    wall, cell = ranges(first, first + faces["columns"][walls[index]])
    wall, cell = (each[cells["depth"][cell] > 0] for each in (walls[index][wall], cell))
    right, half = plan(cells["right"][cell]), cells["width"][cell] / 2
    middle = plan(cells["start"][cell]) + right * half

    # Runs of bays are sought together, as a tree of single ones takes longer to build than to use.
    begins = np.flatnonzero((np.diff(wall, prepend=-1) != 0) | (np.arange(len(wall)) % 8 == 0))
    ends = np.append(begins[1:], len(wall))[: len(begins)]
    runs = envelopes(np.column_stack([middle[begins], middle[ends - 1]]))
    point, run = shapely.STRtree(runs).query(envelopes(place[:, None], _INSIDE))
    pair, bay = ranges(begins[run], ends[run])
    point = point[pair]
    seen = (place[point] - middle[bay]) / right[bay]
    aside = np.maximum(np.abs(seen.real) - half[bay], 0)
    distance = np.hypot(aside, seen.imag)
    reach = np.where(is_door[point], _DOOR_REACH, np.where(seen.imag > aside, _INSIDE, _OUTSIDE))
    near = distance < reach
    near &= near[group_best(point, len(place), -distance)[point]]  # or it is across the street
    distance += 0.01 * np.abs(seen.real) + 0.5 * np.maximum(-seen.imag, 0)  # a shop is indoors
    return wall[bay[near]], cell[bay[near]], point[near], distance[near]


def _share_out(point: np.ndarray, cell: np.ndarray, distance: np.ndarray) -> np.ndarray:
    """The pairs that win: each point asks for its nearest free bay, which takes the nearest."""
    point, cell = (np.unique(each, return_inverse=True)[1] for each in (point, cell))
    left, won = np.arange(len(point)), np.zeros(0, int)
    for _ in range(_ROUNDS):
        asking = left
        for group in (point, cell):
            best = group_best(group[asking], len(group), -distance[asking])
            asking = asking[best[best >= 0]]
        won = np.append(won, asking)
        left = left[~np.isin(point[left], point[asking]) & ~np.isin(cell[left], cell[asking])]
    return won


def _widened(shell: Shell, wall: np.ndarray, fronts: Fronts) -> Fronts:
    """A shop also takes the bay on either side, if that is free. Its name stands only once."""
    faces, found = shell.faces[wall], [fronts]
    for step in (1, -1):
        column = fronts.cell + step - faces["first_cell"]
        own = fronts[(fronts.trade != ENTRANCE) & (column >= 0) & (column < faces["columns"])]
        found.append(Fronts(own.cell + step, own.trade, own.tenant, np.full(len(own), "", object)))
    every = Fronts.join(*found)
    return every[np.unique(every.cell, return_index=True)[1]]
