"""A scene's rules, resolved: for each key, which rule has the last word on each cell and face."""

import logging
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from viewer.errors import suggestion
from viewer.scene.schema import Where
from viewer.world.directing.bays import Bays
from viewer.world.rules.directory import spelt
from viewer.world.rules.points import REACH, spot_at
from viewer.world.rules.selection import Filter, select
from viewer.world.site import Site

log = logging.getLogger(__name__)

_MOST_WARNINGS = 10
_ID = re.compile(r"((way|relation)/)?\d+")


@dataclass(frozen=True)
class _Group:
    """The rules that share a filter. Rules count from 1, and 0 is for none."""

    filter: Filter
    buildings: np.ndarray
    winners: dict[str, np.ndarray]  # for each of `buildings`
    members: list[tuple[int, np.ndarray]]  # each rule, and its own buildings


class RuleBook:
    """`keys` has, for each rule, the names of what it sets."""

    def __init__(
        self, site: Site, wheres: Sequence[Where], keys: Sequence[Sequence[str]], north: float
    ) -> None:
        self._site, self._wheres = site, wheres
        by_filter: dict[Filter, list[tuple[int, np.ndarray]]] = {}
        for number, where in enumerate(wheres, start=1):
            buildings, rest = select(site, where, north)
            by_filter.setdefault(rest, []).append((number, buildings))
        self._groups = [self._group(*each, keys) for each in by_filter.items()]
        self._matched = [np.zeros(len(group.buildings), bool) for group in self._groups]
        self._at_street = [np.zeros(len(group.buildings), bool) for group in self._groups]

    def _group(
        self, rest: Filter, members: list[tuple[int, np.ndarray]], keys: Sequence[Sequence[str]]
    ) -> _Group:
        count = len(self._site.entry)
        used, winners = np.zeros(count, bool), dict[str, np.ndarray]()
        for number, buildings in members:
            used[buildings] = True
            for key in keys[number - 1]:
                if key not in winners:
                    winners[key] = np.zeros(count, np.int32)
                winners[key][buildings] = number
        kept = {key: winner[used] for key, winner in winners.items()}
        return _Group(rest, np.flatnonzero(used), kept, members)

    def levels_told_apart(self) -> np.ndarray:
        """For each building, how many of its storeys from the street need a row of cells."""
        levels = np.ones(len(self._site.entry), np.int64)
        for group in self._groups:
            own = group.buildings
            levels[own] = np.maximum(levels[own], group.filter.levels_told_apart)
        return levels

    def on_cells(self, bays: Bays) -> Mapping[str, np.ndarray]:
        """It has no key that no rule sets."""
        winners: dict[str, np.ndarray] = {}
        here = bays.walls.building[0], bays.walls.building[-1] + 1
        for group, matched, at_street in zip(
            self._groups, self._matched, self._at_street, strict=True
        ):
            low, high = np.searchsorted(group.buildings, here)
            if low == high:
                continue
            cell, owner = group.filter.cells(self._site, bays, group.buildings[low:high])
            matched[low + owner] = True
            if "door" in group.winners:
                at_street[low + owner[bays.at_street[cell]]] = True
            for key, winner in group.winners.items():
                if key not in winners:
                    winners[key] = np.zeros(len(bays), np.int32)
                winners[key][cell] = np.maximum(winners[key][cell], winner[low + owner])
        return winners

    def on_faces(self, key: str) -> np.ndarray:
        """Of the rules that take whole walls and roofs."""
        winners = np.zeros(len(self._site.faces), np.int32)
        for group, matched in zip(self._groups, self._matched, strict=True):
            if key in group.winners and group.filter.whole_walls:
                faces, owner = self._site.faces_of(group.buildings)
                kept = group.filter.lets_faces(self._site, faces)
                faces, owner = faces[kept], owner[kept]
                matched[owner] = True
                winners[faces] = np.maximum(winners[faces], group.winners[key][owner])
        return winners

    def warn_of_idle_rules(self, doors: Sequence[bool | None]) -> None:
        """Once all cells and faces have been asked about. `doors` is each rule's `door`."""
        idle = self._without(self._matched)
        aloft = [index for index in self._without(self._at_street) - idle if doors[index]]
        for index in sorted(aloft)[:_MOST_WARNINGS]:
            log.warning("rule.%d.door does nothing: doors are only at street level", index)
        for index in sorted(idle)[:_MOST_WARNINGS]:
            log.warning("rule.%d matches nothing: %.300s", index, self._why(self._wheres[index]))
        if len(idle) > _MOST_WARNINGS:
            log.warning("%d more rules match nothing", len(idle) - _MOST_WARNINGS)
        partly_idle = (
            (index, unknown)
            for index, where in enumerate(self._wheres)
            if index not in idle
            for unknown in self._unknown_words(where)
        )
        for index, unknown in islice(partly_idle, _MOST_WARNINGS):
            log.warning("rule.%d matches only in part: %.300s", index, unknown)

    def _without(self, flags: list[np.ndarray]) -> set[int]:
        """The rules, from 0, that have no flagged building. There are flags for each group."""
        rules: set[int] = set()
        for group, flagged in zip(self._groups, flags, strict=True):
            found = np.zeros(len(self._site.entry), bool)
            found[group.buildings] = flagged
            rules |= {number - 1 for number, own in group.members if not found[own].any()}
        return rules

    def _why(self, where: Where) -> str:
        site, directory = self._site, self._site.directory
        if unknown := next(self._unknown_words(where), None):
            return unknown
        for key, wanted in (where.tags or {}).items():
            if wanted and not directory.tagged(key, wanted).any():
                return f'no building has such a "{key}"; {suggestion("", directory.values_of(key))}'
        if where.at and not (spot := spot_at(site, where.at)):
            return f"no wall or window is within {REACH:g} m of {list(where.at)}"
        if where.at and spot and spot.wall < 0 and where.extent in ("window", "storey"):
            return f"{list(where.at)} is on a roof or a wall with no rooms; move it onto a window"
        return "no window meets all that its `where` names"

    def _unknown_words(self, where: Where) -> Iterator[str]:
        """What is wrong with each name, tag or value that nothing in the scene has."""
        site, directory = self._site, self._site.directory
        for name in where.building or ():
            if spelt(name) not in directory.names:
                yield f'no building is named "{name}"; {self._instead_of(name)}'
        for key, wanted in (where.tags or {}).items():
            if key.strip().casefold() not in directory.keys:
                advice = "only a city's file has tags"
                yield f'no building has the tag "{key}"; {_nearest(key, directory.keys, advice)}'
                continue
            for value in wanted:
                if isinstance(value, str) and not directory.has_value(key, value):
                    hint = suggestion(value, directory.values_of(key))
                    if value.lstrip().startswith(("<", ">")):
                        hint = "write a range as { min = 1, max = 9 }"
                    yield f'no building has "{value}" for "{key}"; {hint}'
        for name in where.glass or ():
            if spelt(name) not in map(spelt, site.glass_names):
                advice = "only a model's own windows have a material"
                yield f'no glass is named "{name}"; {_nearest(name, site.glass_names, advice)}'

    def _instead_of(self, name: str) -> str:
        """An id that looks like another is no nearer to it, and ids would crowd out the names."""
        directory = self._site.directory
        if directory.has_value("building", name):
            return f'for that kind, write tags = {{ building = "{name}" }}'
        if directory.names and _ID.fullmatch(spelt(name)):
            return "check that the file has this id, within any `crop`"
        words = [each for each in directory.names if not _ID.fullmatch(each)]
        return _nearest(name, words or directory.names, "give a fitted [[building]] a `name`")


def _nearest(word: str, known: Sequence[str] | Mapping[str, object], otherwise: str) -> str:
    return suggestion(word, known) if known else otherwise
