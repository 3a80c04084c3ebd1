"""Keeps what a scene was built from, so that a reload only redoes what changed."""

import contextlib
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from viewer import files

T = TypeVar("T")


@dataclass(frozen=True)
class _Entry:
    value: Any
    stamps: dict[Path, files.Stamp]
    needs: set[Hashable]  # the entries that it was built from


class Cache:
    """An entry lasts until one of its files changes, or until a load succeeds without it."""

    def __init__(self) -> None:
        self._entries: dict[Hashable, _Entry] = {}
        self._asked: list[set[Hashable]] = []

    def has(self, key: Hashable) -> bool:
        entry = self._entries.get(key)
        return entry is not None and all(files.stamp(at) == was for at, was in entry.stamps.items())

    def get(self, key: Hashable, build: Callable[[], T]) -> T:
        if not self.has(key):
            with files.recording() as stamps, self._noting() as needs:
                self._entries[key] = _Entry(build(), stamps, needs)
        entry = self._entries[key]
        for path in entry.stamps:
            files.depend_on(path)
        for asked in self._asked:
            asked |= {key, *entry.needs}
        return entry.value

    @contextlib.contextmanager
    def loading(self) -> Iterator[None]:
        """Keep only what the block asks for or, if it fails, only what was there before."""
        keep = set(self._entries)
        try:
            with self._noting() as asked:
                yield
            keep = asked
        finally:
            self._entries = {key: entry for key, entry in self._entries.items() if key in keep}

    @contextlib.contextmanager
    def _noting(self) -> Iterator[set[Hashable]]:
        self._asked.append(set())
        try:
            yield self._asked[-1]
        finally:
            self._asked.pop()
