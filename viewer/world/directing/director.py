"""Decides what each cell shows: first by its building's defaults, and then by the rules."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from viewer.arrays import label_keys
from viewer.buildings.tagged.fronts import ENTRANCE, Fronts
from viewer.errors import SettingError
from viewer.world.choices import Wishes, choose
from viewer.world.dealing import RARITIES, MaterialDeals
from viewer.world.directing.bays import Bays
from viewer.world.directing.entrances import beside, entrances
from viewer.world.directing.hands import Hands
from viewer.world.directing.mapped import BLANK
from viewer.world.directing.neighbours import picks
from viewer.world.directing.plan import Plan, Tenancy
from viewer.world.directing.wide import HIDDEN_BAYS, Partition
from viewer.world.hashing import choice, hash32
from viewer.world.records import CELL, DIRECTION, Use
from viewer.world.site import Site

Winners = Mapping[str, np.ndarray]

_OF_ROOMS = ("lamp", "lamp_color", "blind", "blind_drawn")
_UNSAID: dict[str, Any] = {"lamp_color": (0, 0, 0)}


class Director:
    """Takes the site a batch of buildings at a time, and collects the different directions."""

    def __init__(self, site: Site, plan: Plan) -> None:
        self._site, self._plan = site, plan
        self._tenancies = [Tenancy(), *(order.tenancy or Tenancy() for order in plan.orders)]
        ruled = (each.deals for each in self._tenancies if each.deals)
        self._sets = {deals: at for at, deals in enumerate(dict.fromkeys([*plan.deals, *ruled]))}
        own = (each.deal for each in self._tenancies if each.deal)
        self._hands = Hands([*(deal for each in self._sets for deal in _all_of(each)), *own])
        number = self._hands.number
        self._usual = np.array(
            [[[number[deal] for deal in row] for row in each.usual] for each in self._sets]
        )
        self._entrances = np.array(
            [[number[deal] for deal in each.entrances or ()] or [-1, -1] for each in self._sets]
        )
        self._trades = np.full((len(self._sets), ENTRANCE), -1)
        for row, each in zip(self._trades, self._sets, strict=True):
            row[: len(each.trades)] = [number[deal] for deal in each.trades]
        self._styles: dict[Wishes, np.ndarray] = {}
        self._values = {key: self._values_of(key) for key in (*_OF_ROOMS, "sign", "door", "window")}
        nothing = np.zeros(1, DIRECTION)
        nothing["rooms"] = 0, 1
        self._directions = {nothing.tobytes(): 0}

    def directions(self) -> np.ndarray:
        return np.frombuffer(b"".join(self._directions), DIRECTION)

    def styles(self, winner: np.ndarray, building: np.ndarray) -> np.ndarray:
        """What the winning rules' materials give those buildings, or 0."""
        style = np.zeros(len(winner), int)
        facades = [None, *(order.facade for order in self._plan.orders)]
        first = np.array(
            [self._plan.first_style + facade.first_style if facade else 0 for facade in facades]
        )
        for wishes in {facade.wishes for facade in facades if facade and facade.wishes.auto}:
            own = np.array([bool(facade and facade.wishes == wishes) for facade in facades])[winner]
            style[own] = self._auto_styles(wishes)[building[own]]
        return style + first[winner]

    def _auto_styles(self, wishes: Wishes) -> np.ndarray:
        if wishes not in self._styles:
            self._styles[wishes] = np.concatenate(
                [
                    choose(placed.shell, wishes, entry, on_street=True).style
                    for entry, placed in enumerate(self._site.placed)
                ]
            )
        return self._styles[wishes]

    def cells(self, bays: Bays, winners: Winners) -> np.ndarray:
        """As the shader reads them."""
        partition, everywhere = Partition(bays, self._hands), np.arange(len(bays))
        unruled = np.zeros(len(bays), np.int32)
        fronts = self._site.mapped.on_cells(bays)
        fronts = fronts[self._has_fronts(bays.walls.building[bays.wall[fronts.cell]])]
        shops, tenant = fronts[fronts.trade != ENTRANCE], unruled.copy()
        tenant[shops.cell] = shops.tenant
        usual_use, usual_deal = self._tenants(bays, unruled, shops)
        use, deal = usual_use.copy(), usual_deal.copy()
        door = self._open_doors(bays, use, deal, fronts) if self._plan.modern else unruled > 0
        partition.divide(everywhere, deal, tenant)
        original = bays.originals()
        pick = self._picks(bays, partition, bays.roomy & (original == everywhere))[original]

        if "tenancy" in winners:
            tenancy = _spread(winners["tenancy"], partition.room)
            new_use, new_deal = self._tenants(bays, tenancy, shops)
            listed = np.array([each.deal is not None for each in self._tenancies])[tenancy]
            moved = listed | (new_use != usual_use) | (new_deal != usual_deal)
            use[moved], deal[moved] = new_use[moved], new_deal[moved]
            partition.divide(np.flatnonzero(moved), deal, tenancy)
            pick[moved] = self._picks(bays, partition, moved & bays.roomy)[moved]
            shops = shops[~listed[shops.cell]]  # a rule's own room is not the map's shop
            door &= use != Use.SHOP  # a shop front has a door of its own

        cells, spans, hidden = partition.merged()
        if "window" in winners:
            _wall_up(cells, ~self._said("window", winners["window"], True), partition.room, bays)
        if "door" in winners:
            door = self._said("door", winners["door"], door) & bays.at_street
        columns = {"rooms": partition.hand, "pick": pick, "use": use, "door": door, "bays": spans}
        columns["hidden_bays"] = hidden
        if "door" in winners:
            columns["door_ruled"] = _spread(winners["door"], partition.room) > 0
        for key in (each for each in _OF_ROOMS if each in winners):
            columns[key] = self._values[key][0][_spread(winners[key], partition.room)]
        if "sign" in winners or len(shops):
            named = shops[use[shops.cell] == Use.SHOP]
            columns["sign"] = self._signs(winners, named, bays, partition, cells)
        roomy = (cells["depth"] > 0) & bays.roomy
        columns = {key: column * roomy for key, column in columns.items()}
        if "facade" in winners:
            columns["style"] = self.styles(winners["facade"], bays.walls.building[bays.wall])
        cells["direction"] = self._numbered(columns)
        return cells

    def _has_fronts(self, building: np.ndarray) -> np.ndarray:
        """Whether its facade is one that takes doors, and it stands at the street."""
        site = self._site
        return np.array(self._plan.doors, bool)[site.entry[building]] & site.on_street[building]

    def _signs(
        self, winners: Winners, shops: Fronts, bays: Bays, partition: Partition, cells: np.ndarray
    ) -> np.ndarray:
        """A rule's text is on one side of a room, and a map's name on all of them."""
        room, turn = partition.room, cells["turn"] & 3
        sign = np.zeros(len(room), int)
        sign[shops.cell] = shops.name
        # Within a room, a blank sign gives way to a name or to the room's own words.
        sign = _spread(np.where(sign == BLANK, 0, sign + 1), room) - 1
        sign[sign < 0] = BLANK
        if "sign" not in winners:
            return sign
        winner = _spread(winners["sign"], room + len(room) * turn.astype(int))
        index, values = self._values["sign"]
        sign = np.where(winner > 0, values[index[winner]], sign)

        # The short end of a wide room does not repeat the sign that stands beside it.
        end = self._hands.wide[partition.hand] & (turn > 0)
        shown = winner * (~end & (cells["depth"] > 0))
        one_wall = np.diff(bays.line) == 0
        repeats = np.append(False, one_wall & (winner[1:] == shown[:-1]))
        repeats[:-1] |= one_wall & (winner[:-1] == shown[1:])
        sign[end & repeats & (winner > 0)] = 1 + self._plan.signs.index("")
        return sign

    def _tenants(
        self, bays: Bays, tenancy: np.ndarray, mapped: Fronts
    ) -> tuple[np.ndarray, np.ndarray]:
        """Each cell's use and deal, under the rule that has the last word on them."""

        def stated(values: list[Any], otherwise: np.ndarray) -> np.ndarray:
            if all(each is None for each in values) or not tenancy.any():
                return otherwise
            value = np.array([-1 if each is None else int(each) for each in values])[tenancy]
            return np.where(value < 0, otherwise, value)

        walls, rules, faces = bays.walls, self._tenancies, self._site.faces
        entry_set = np.array([self._sets[deals] for deals in self._plan.deals])
        own_set = entry_set[self._site.entry[walls.building]][bays.wall]
        rarity = choice(hash32(walls.seed), RARITIES)[bays.wall]
        offices = stated([each.offices for each in rules], faces["offices"][walls.face][bays.wall])
        shop = faces["shops"][walls.face][bays.wall] & (bays.storey == 0)
        shop[mapped.cell] = True
        shop = stated([each.shops for each in rules], shop).astype(bool) & (shop | bays.at_street)
        sets = stated([each.deals and self._sets[each.deals] for each in rules], own_set)
        deal = self._usual[sets, rarity, offices + 2 * shop]
        trade = self._trades[sets[mapped.cell], mapped.trade]
        suited = (trade >= 0) & shop[mapped.cell]
        deal[mapped.cell[suited]] = trade[suited]
        deal = stated([each.deal and self._hands.number[each.deal] for each in rules], deal)
        usual = np.where(shop, Use.SHOP, np.where(offices, Use.OFFICE, Use.HOME))
        use = stated([each.use for each in rules], usual)
        return np.where((use == Use.SHOP) & ~bays.at_street, usual, use), deal

    def _open_doors(
        self, bays: Bays, use: np.ndarray, deal: np.ndarray, fronts: Fronts
    ) -> np.ndarray:
        """Changes the use and deal behind them to a stairwell's or a lobby's."""
        site, walls = self._site, bays.walls
        entry = site.entry[walls.building]
        marked = fronts.cell[fronts.trade == ENTRANCE]
        named = fronts.cell[(fronts.trade != ENTRANCE) & (fronts.name != BLANK)]
        allowed = self._has_fronts(walls.building)
        allowed &= ~np.isin(walls.building, walls.building[bays.wall[marked]])
        doors = entrances(bays, allowed[bays.wall], use == Use.SHOP)
        doors = np.append(np.setdiff1d(doors, named), marked)
        offices = site.faces["offices"][walls.face].astype(int)
        sets = np.array([self._sets[deals] for deals in self._plan.deals])[entry]
        hall = np.where(walls.levels > 2, self._entrances[sets, offices], -1)  # a house has none
        hall = np.where(
            hall < 0, self._usual[sets, choice(hash32(walls.seed), RARITIES), offices], hall
        )
        inner = doors[bays.cells["open"][doors] == 0]
        lobbies = inner[self._entrances[sets, 1][bays.wall[inner]] == hall[bays.wall[inner]]]
        inner = np.append(inner, np.setdiff1d(beside(bays, lobbies), fronts.cell))
        deal[inner], use[inner] = hall[bays.wall[inner]], offices[bays.wall[inner]]
        door = np.zeros(len(bays), bool)
        door[doors] = True
        return door

    def _picks(self, bays: Bays, partition: Partition, chosen: np.ndarray) -> np.ndarray:
        pick = np.zeros(len(bays), int)
        if self._plan.modern:
            pick[chosen] = picks(bays, self._hands, partition, np.flatnonzero(chosen))
        return pick

    def _values_of(self, key: str) -> tuple[np.ndarray, np.ndarray]:
        """Each rule's value as an index, where 0 is for none; and the different values."""
        said = [None, *(getattr(order, key) for order in self._plan.orders)]
        index = {value: at for at, value in enumerate(dict.fromkeys(said))}
        values = [_UNSAID.get(key, 0) if value is None else value for value in index]
        return np.array([index[value] for value in said]), np.array(values)

    def _said(self, key: str, winner: np.ndarray, otherwise: np.ndarray | bool) -> np.ndarray:
        index, values = self._values[key]
        return np.where(winner > 0, values[index[winner]], otherwise).astype(bool)

    def _numbered(self, columns: dict[str, np.ndarray]) -> np.ndarray:
        """Each cell's index among the different directions."""
        key = np.zeros(len(columns["use"]), np.int64)
        for column in columns.values():
            size = int(column.max()) + 1
            if (int(key.max()) + 1) * size >= 2**62:
                key = np.unique(key, return_inverse=True)[1]
            key = key * size + column
        first, which = label_keys(key)
        records = np.zeros(len(first), DIRECTION)
        tables = {"rooms": self._hands.types, "hidden_bays": HIDDEN_BAYS}
        tables |= {key: self._values[key][1] for key in _OF_ROOMS}
        for name, column in columns.items():
            records[name] = tables[name][column[first]] if name in tables else column[first]
        known, data, size = self._directions, records.tobytes(), DIRECTION.itemsize
        numbers = [
            known.setdefault(data[at : at + size], len(known)) for at in range(0, len(data), size)
        ]
        if len(known) > np.iinfo(CELL["direction"]).max:
            raise SettingError("the rules make over 65,000 different kinds of window; use fewer")
        return np.array(numbers)[which]


def _all_of(deals: MaterialDeals) -> list[Any]:
    return [*(deal for row in deals.usual for deal in row), *(deals.entrances or ()), *deals.trades]


def _spread(winner: np.ndarray, room: np.ndarray) -> np.ndarray:
    """What wins in one of a room's cells holds for them all."""
    last = np.zeros(int(room.max()) + 1, winner.dtype)
    np.maximum.at(last, room, winner)
    return last[room]


def _wall_up(cells: np.ndarray, blank: np.ndarray, room: np.ndarray, bays: Bays) -> None:
    """A corner room whose whole side is blank is no longer open on that side."""
    blank = blank & (cells["depth"] > 0)
    cells["depth"][blank] = 0
    corner = np.flatnonzero((cells["open"] > 0) & (cells["depth"] > 0))
    turn, glazed = cells["turn"][corner], np.zeros(len(bays), np.uint8)
    np.bitwise_or.at(glazed, room[corner], 1 << turn)
    sides = glazed[room[corner]]
    cells["open"][corner] &= sides >> turn | sides << (4 - turn)
