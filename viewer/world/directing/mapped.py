"""The shops and entrances that a map marks, on the cells of a site."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from viewer.arrays import group_best
from viewer.buildings.tagged.fronts import ENTRANCE, NO_FRONTS, Fronts
from viewer.world.placing import Placed
from viewer.world.signs import can_letter
from viewer.world.tables import MaterialPlace

if TYPE_CHECKING:
    from viewer.world.directing.bays import Bays

BLANK = 1  # the number of the sign that says nothing
MAX_NAMES = 15_000  # which leaves most of the 16 bits that number the directions


@dataclass(frozen=True, eq=False)
class Mapped:
    fronts: Fronts  # its `name` is 0 to leave the sign to the room, or else 1 + an index into:
    names: tuple[str, ...]

    def on_cells(self, bays: "Bays") -> Fronts:
        """Those among some bays, with their `cell` there. A corner's room is one tenant's."""
        street = (
            np.flatnonzero((bays.storey == 0) & bays.roomy) if len(self.fronts) else bays.wall[:0]
        )
        source = bays.walls.first_cell[bays.wall[street]] + bays.column[street]
        row = np.searchsorted(self.fronts.cell, source).clip(max=len(self.fronts) - 1)
        marked = self.fronts.cell[row] == source
        own = replace(self.fronts[row[marked]], cell=street[marked])
        shops, doors = own[own.trade != ENTRANCE], own[own.trade == ENTRANCE]
        rooms, room = np.unique(bays.room[shops.cell], return_inverse=True)
        holder = np.full(len(bays), -1)
        holder[rooms] = group_best(room, len(rooms), shops.name != BLANK)
        cells = street[holder[bays.room[street]] >= 0]
        return Fronts.join(replace(shops[holder[bays.room[cells]]], cell=cells), doors)


def mapped_fronts(placed: Sequence[Placed], places: Sequence[MaterialPlace]) -> Mapped:
    found, first_cell, numbers = [NO_FRONTS], 0, {"": BLANK}
    for each, place in zip(placed, places, strict=True):
        own = each.shell.fronts or NO_FRONTS
        own = own[(own.trade == ENTRANCE) | (place.wishes.shops is not False)]
        found.append(Fronts(own.cell + first_cell, own.trade, own.tenant, own.name))
        first_cell += len(each.shell.cells)
    fronts = Fronts.join(*found)
    for name in dict.fromkeys(fronts.name[fronts.trade != ENTRANCE]):
        if name and len(numbers) < MAX_NAMES and can_letter(name):
            numbers[name] = len(numbers) + 1
    sign = np.array([numbers.get(name, 0) for name in fronts.name], int)
    names = tuple(numbers) if (fronts.trade != ENTRANCE).any() else ()
    return Mapped(Fronts(fronts.cell, fronts.trade, fronts.tenant, sign), names)
