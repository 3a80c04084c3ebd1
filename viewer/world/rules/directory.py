"""Finding buildings by name, id and tags."""

import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from viewer.arrays import starts
from viewer.buildings.shell import BUILDING
from viewer.scene.schema.rule import Range
from viewer.units import parse_length
from viewer.world.placing import Placed

NAME_KEYS = ("name", "@id", "id", "osm_id", "osm_way_id")
_OSM_KIND = re.compile("^(way|relation)/")
_TRUTHS = {"yes": "true", "no": "false"}


def spelt(value: Any) -> str:
    """The same for 3, 3.0 and " 3", for "Office" and "office", for true and "yes", and for an
    accent that is part of its letter or follows it."""
    whole = isinstance(value, float) and value.is_integer()
    text = " ".join(str(int(value) if whole else value).split())
    text = unicodedata.normalize("NFC", text).casefold()
    return _TRUTHS.get(text, text)


@dataclass(frozen=True)
class _Column:
    """One tag. Its different values are numbered from 1, and 0 is for buildings without it."""

    value: np.ndarray  # of each building
    by_word: dict[str, list[int]]
    numbers: np.ndarray  # of each value, or NaN


class Directory:
    """A part of a building has its own tags, and then those of its outline."""

    def __init__(
        self, placed: Sequence[Placed], names: Sequence[str | None], entry: np.ndarray
    ) -> None:
        """`names` is of each entry, and `entry` of each building."""
        self._entry_names, self._entry = names, entry
        shells = [each.shell for each in placed]
        self._features = [feature for shell in shells for feature in shell.features]
        counts = np.array([len(shell.features) for shell in shells], int)
        first = np.where(counts, starts(counts), -1)[entry]
        buildings = np.concatenate([np.zeros(0, BUILDING), *(each.buildings for each in shells)])
        self._own, self._outline = (
            np.where(first < 0, -1, first + buildings[key]) for key in ("feature", "outline")
        )
        self._columns: dict[str, _Column] = {}

    def tags_of(self, building: int) -> dict[str, Any]:
        own, outline = self._own[building], self._outline[building]
        return {} if own < 0 else self._features[outline] | self._features[own]

    def name_of(self, building: int) -> str | None:
        """The best word for `where.building`."""
        tags = {key.strip().casefold(): value for key, value in self.tags_of(building).items()}
        stated = (str(tags[key]) for key in NAME_KEYS if tags.get(key) not in (None, ""))
        return next(stated, self._entry_names[self._entry[building]])

    @cached_property
    def keys(self) -> dict[str, list[str]]:
        """Each tag's spellings in the files."""
        keys = defaultdict(list)
        for key in set[str]().union(*self._features):
            keys[key.strip().casefold()].append(key)
        return dict(keys)

    @cached_property
    def names(self) -> dict[str, tuple[list[int], list[int]]]:
        """The entries and the features that have each name. "way/12" is also "12"."""
        names: dict[str, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
        for entry, name in enumerate(self._entry_names):
            if name is not None:
                names[spelt(name)][0].append(entry)
        for key in (spelling for each in NAME_KEYS for spelling in self.keys.get(each, ())):
            for index, feature in enumerate(self._features):
                if (value := feature.get(key)) is not None:
                    for word in {spelt(value), _OSM_KIND.sub("", spelt(value))}:
                        names[word][1].append(index)
        return dict(names)

    def named(self, names: tuple[str, ...]) -> np.ndarray:
        """For each building, whether it has one of them."""
        entry, feature = (
            np.zeros(len(self._entry_names), bool),
            np.zeros(len(self._features) + 1, bool),
        )
        for name in names:
            entries, features = self.names.get(spelt(name), ([], []))
            entry[entries] = feature[features] = True
        return entry[self._entry] | feature[self._own] | feature[self._outline]

    def tagged(self, key: str, wanted: tuple[Any, ...]) -> np.ndarray:
        """For each building, whether its tag is one of the values, or in one of the ranges."""
        column = self._column(key.strip().casefold())
        suits = np.zeros(len(column.numbers), bool)
        for value in wanted:
            if isinstance(value, Range):
                suits |= (value.ends[0] <= column.numbers) & (column.numbers <= value.ends[1])
            else:
                suits[column.by_word.get(spelt(value), [])] = True
                suits |= column.numbers == _number(value)
        return suits[column.value]

    def has_value(self, key: str, value: str) -> bool:
        column = self._column(key.strip().casefold())
        return spelt(value) in column.by_word or _number(value) in column.numbers

    def values_of(self, key: str) -> list[str]:
        return list(self._column(key.strip().casefold()).by_word)

    def _column(self, key: str) -> _Column:
        if key not in self._columns:
            numbered, codes = {"": 0}, np.zeros(len(self._features) + 1, int)
            for spelling in self.keys.get(key, ()):
                for index, feature in enumerate(self._features):
                    if (value := feature.get(spelling)) is not None:
                        codes[index] = numbered.setdefault(spelt(value), len(numbered))
            by_word = defaultdict(list)
            for text, code in list(numbered.items())[1:]:
                for word in {text, *map(spelt, text.split(";"))}:  # OpenStreetMap's lists
                    by_word[word].append(code)
            value = np.where(codes[self._own], codes[self._own], codes[self._outline])
            self._columns[key] = _Column(value, dict(by_word), np.array([*map(_number, numbered)]))
        return self._columns[key]


def _number(value: Any) -> float:
    try:
        return parse_length(str(value)[:100])
    except ValueError:
        return math.nan
