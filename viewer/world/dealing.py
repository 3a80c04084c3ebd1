"""The lists of rooms that windows choose from, laid end to end as room types."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from viewer.buildings.tagged.fronts import TRADES
from viewer.errors import SettingError
from viewer.rooms.bundled import CATALOGUE
from viewer.rooms.roomfile import PackedRoom
from viewer.scene.schema import Material
from viewer.world.library import Library, Sources, sources_of
from viewer.world.records import ROOM_TYPE, Use, joined

MAX_ROOM_TYPES = 2**15
WIDE = 7.0  # metres. A furnished room this wide spans bays, and is not squeezed into one
RARITIES = 3  # a bundled room of weight w is in w of every this many buildings
_OPEN_PLAN = 4  # how much likelier than its share of the list a wide bundled office is


@dataclass(frozen=True)
class Hand:
    """Room types of one width."""

    first: int
    count: int
    width: float  # metres, or 0 where `bays` says
    bays: int
    weight: float  # among the hands of its deal


Deal = tuple[Hand, ...]
"""A list of rooms, by width. If some are one bay wide, they come first."""


@dataclass(frozen=True)
class MaterialDeals:
    usual: tuple[tuple[Deal, ...], ...]  # by rarity; then homes, offices, and the shops under each
    entrances: tuple[Deal, Deal] | None  # behind the doors of homes and of offices
    trades: tuple[Deal, ...] = ()  # for the shops that a map marks, as in TRADES


class Dealer:
    """Adds each different list to the room types once."""

    def __init__(self, library: Library, version: int, *, trades: bool = False) -> None:
        self._library, self._version, self._trades = library, version, trades
        self._types: list[np.ndarray] = []
        self._firsts: dict[tuple[tuple[int, ...], float], int] = {}
        self._count = 0

    def types(self) -> np.ndarray:
        return joined(self._types, ROOM_TYPE)

    def of_material(self, material: Material) -> MaterialDeals:
        sources, depth = sources_of(material), material.room_size[1]
        usual = tuple(self._by_use(sources, depth, rarity) for rarity in range(RARITIES))
        if sources or self._version < 2:
            return MaterialDeals(usual, None)
        named = self._library.bundled
        stairs, lobby = (
            self._deal([(named[name], None)], depth) if name in named else usual[0][use]
            for use, name in enumerate(("stairwell", "lobby"))
        )
        trades = (self._deal([(named[name], None)], depth) for name in TRADES if self._trades)
        return MaterialDeals(usual, (stairs, lobby), tuple(trades))

    def of_rule(self, sources: Sources, depth: float) -> tuple[Deal, Use | None]:
        """All of the rooms, whatever their use; and that use, if they have one in common."""
        listed = self._listed(sources)
        uses = {self._library.rooms[room].use for room, _ in listed} - {None}
        use = Use[str(uses.pop()).upper()] if len(uses) == 1 else None
        return self._deal(listed, depth), use

    def _listed(self, sources: Sources) -> list[tuple[int, int | None]]:
        """Each room's place in the library, and the bays that its entry states."""
        return [(room, each.bays) for each in sources for room in self._library.rooms_of(each)]

    def _bundled(self, rarity: int) -> list[tuple[int, int | None]]:
        """Version 1 lists a room as often as its weight. Version 2 cannot, or it would have equal
        neighbours, so it leaves a rare room out of some buildings."""
        return [
            (self._library.bundled[name], None)
            for name, entry in CATALOGUE.items()
            if entry.since and entry.since <= self._version and name in self._library.bundled
            for _ in range(entry.weight if self._version < 2 else entry.weight > rarity)
        ]

    def _by_use(self, sources: Sources, depth: float, rarity: int) -> tuple[Deal, ...]:
        listed = self._listed(sources) if sources else self._bundled(rarity)
        if self._version < 2:  # where a user's wide room has always been squeezed into one bay
            ours = {self._library.rooms_of(each)[0] for each in sources if each.bundled}
            listed = [(room, bays or (None if room in ours else 1)) for room, bays in listed]
        homes, offices, shops = (self._suited(listed, use) for use in ("home", "office", "shop"))
        above = self._deal(homes, depth), self._deal(offices, depth, 1 if sources else _OPEN_PLAN)
        real_shops = self._library.rooms[shops[0][0]].use == "shop"
        return above + ((self._deal(shops, depth),) * 2 if real_shops else above)

    def _suited(
        self, listed: list[tuple[int, int | None]], use: str
    ) -> list[tuple[int, int | None]]:
        """The rooms that suit a use or, failing that, the nearest thing."""
        wishes: list[set[str | None]] = [{use}] if use == "shop" else []
        for wanted in (*wishes, {use, None}, {"home", "office", None}):
            if suitable := [each for each in listed if self._library.rooms[each[0]].use in wanted]:
                return suitable
        return listed

    def _deal(
        self, listed: Sequence[tuple[int, int | None]], depth: float, wide_odds: float = 1
    ) -> Deal:
        by_width: dict[tuple[float, int], list[int]] = {}
        for index, bays in listed:
            room = self._library.rooms[index]
            width = room.size[0] if isinstance(room, PackedRoom) and not bays else 0
            key = (float(round(width)), 1) if width >= WIDE else (0.0, bays or 1)
            by_width.setdefault(key, []).append(index)
        return tuple(
            Hand(
                self._first(tuple(rooms), depth),
                len(rooms),
                *size,
                len(rooms) * (1 if size == (0, 1) else wide_odds),
            )
            for size, rooms in sorted(by_width.items())
        )

    def _first(self, rooms: tuple[int, ...], depth: float) -> int:
        """`depth` is for rooms that state none."""
        if (rooms, depth) not in self._firsts:
            records = self._library.types[list(rooms)]
            records["depth"][(records["depth"] == 0) & (records["depth_in_widths"] == 0)] = depth
            self._firsts[rooms, depth] = self._count
            self._types.append(records)
            self._count += len(rooms)
            if self._count >= MAX_ROOM_TYPES:
                raise SettingError("the scene lists over 8,000 `rooms` in all; use fewer")
        return self._firsts[rooms, depth]
