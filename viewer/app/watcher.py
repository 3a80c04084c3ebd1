"""Notices that the files of a scene have changed.

It compares their stamps. A scene has few files, and unlike the system's notifications this works
for a save by rename, a folder that does not exist yet, a link and a network drive alike.
"""

from collections.abc import Mapping
from pathlib import Path

from viewer import files

POLL_SECONDS = 0.05


class Watcher:
    def __init__(self) -> None:
        self._loaded: dict[Path, files.Stamp] = {}
        self._latest: dict[Path, files.Stamp] = {}
        self._next_poll = 0.0

    def watch(self, stamps: Mapping[Path, files.Stamp]) -> None:
        """Watch just these files, each with the stamp that it had when it was read."""
        self._loaded = dict(stamps)

    def watch_too(self, stamps: Mapping[Path, files.Stamp]) -> None:
        self._loaded = {**stamps, **self._loaded}

    def changed(self, now: float) -> bool:
        """True once a change has stood for one poll, so that a half-written file is left alone."""
        if now < self._next_poll:
            return False
        self._next_poll = now + POLL_SECONDS
        earlier, self._latest = self._latest, {path: files.stamp(path) for path in self._loaded}
        return self._latest != self._loaded and self._latest == earlier
