"""The tags of many features, a key at a time."""

import math
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np


class TagColumns:
    """Keys and values count in any letter case. Each different value is parsed once."""

    def __init__(self, features: Sequence[Mapping[str, Any]]) -> None:
        self._features, self._spellings = features, defaultdict(list)
        for key in sorted(set[str]().union(*features)):
            self._spellings[key.strip().lower()].append(key)
        self._columns: dict[str, tuple[list[str], np.ndarray]] = {}

    def numbers(self, keys: Sequence[str], parse: Callable[[str], float]) -> np.ndarray:
        """Of each feature: from the first of the keys that `parse` makes sense of, or NaN."""
        found = np.full(len(self._features), np.nan)
        for key in (spelling for each in keys for spelling in self._spellings.get(each, ())):
            texts, text = self._column(key)
            values = np.array([parse(each) if each else math.nan for each in texts], float)
            found = np.where(np.isnan(found), values[text], found)
        return found

    def coded(self, keys: Sequence[str], codes: Mapping[str, int], default: int = 0) -> np.ndarray:
        """For words. Of a list such as "brick;stone" the first counts."""

        def code(text: str) -> float:
            word = text.partition(";")[0].strip().replace("-", "_").replace(" ", "_")
            return codes.get(word, math.nan)

        return np.nan_to_num(self.numbers(keys, code), nan=default).astype(int)

    def _column(self, key: str) -> tuple[list[str], np.ndarray]:
        if key not in self._columns:
            seen: dict[str, int] = {}
            values = (tags.get(key) for tags in self._features)
            texts = ("" if value is None else str(value) for value in values)
            text = np.array([seen.setdefault(each, len(seen)) for each in texts], int)
            self._columns[key] = [each.strip().lower()[:100] for each in seen], text
        return self._columns[key]


def by_word(words: Mapping[Any, str]) -> dict[str, Any]:
    """From each code's words, with spaces between them, to each word's code."""
    return {word: code for code, text in words.items() for word in text.split()}
