"""The open scene: what is on disk, the unsaved edits on top of it, and what is wrong with it."""

import contextlib
import logging
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from viewer import files
from viewer.app.watcher import Watcher
from viewer.errors import InputError
from viewer.scene.load import load_scene, with_settings
from viewer.scene.schema import Scene
from viewer.scene.settings import split_key

log = logging.getLogger(__name__)


class Document:
    """`show` puts a scene on screen, or raises InputError and leaves the last one there."""

    def __init__(
        self, file: str, settings: Mapping[str, Any], show: Callable[[Scene], None]
    ) -> None:
        self._settings = dict(settings)
        self._show = show
        with files.recording() as seen:
            self.stored = load_scene(file, settings)
            """The scene without the edits."""
            show(self.stored)
        self.scene = self.stored
        self.path = self.stored.source or Path(file)
        self.edits: dict[str, Any] = {}
        self.error: str | None = None
        self.watcher = Watcher()
        self.watcher.watch(seen)
        self._needed = set(seen)
        self._stamp = seen.get(self.path.absolute())

    def reload(self) -> list[str]:
        """Read the files again. Returns the keys whose edit gave way to a newer one on disk."""
        last_good = {path: files.stamp(path) for path in self._needed}
        with files.recording() as seen:
            try:
                _check_not_emptied(self.path, self.stored)
                stored = load_scene(self.path, self._settings)
                lost = [key for key in self.edits if _at(stored, key) != _at(self.stored, key)]
                self._apply(stored, {k: v for k, v in self.edits.items() if k not in lost})
            except InputError as error:
                # The fault may be mended in a file that this attempt never reached.
                self.watcher.watch(last_good | seen)
                self.error = str(error)
                log.error("%s", error)
                return []
        self.watcher.watch(seen)
        self._needed, self._stamp, self.error = set(seen), seen.get(self.path.absolute()), None
        return lost

    def edit(self, changes: Mapping[str, Any]) -> None:
        """Change keys, as `with_settings` does. On InputError nothing has changed."""
        edits = {
            key: value
            for key, value in {**self.edits, **changes}.items()
            if value is not None or _at(self.stored, key) is not None
        }
        with files.recording() as seen:
            self._apply(self.stored, edits)
        self.watcher.watch_too(seen)
        self._needed.update(seen)

    def revert(self) -> None:
        self._apply(self.stored, {})

    def save(self, folder: Path) -> Path:
        """Write the scene. One that has no file of its own gets a new one in `folder`."""
        from viewer.scene.save import save_scene

        self.path = save_scene(self.scene, stamp=self._stamp, folder=folder)
        self._settings, self.edits, self._stamp = {}, {}, files.stamp(self.path)
        self.stored = self.scene
        self.reload()
        return self.path

    def _apply(self, stored: Scene, edits: dict[str, Any]) -> None:
        scene = with_settings(stored, edits) if edits else stored
        self._show(scene)
        self.stored, self.scene, self.edits = stored, scene, edits


def _check_not_emptied(path: Path, before: Scene) -> None:
    """An editor that saves in place empties the file first, which is no wish for defaults."""
    files.depend_on(path)
    with contextlib.suppress(OSError):  # loading says what is wrong
        if before.model_fields_set and path.stat().st_size == 0:
            raise InputError(f"{path}: the file is empty; save it again")


def _at(scene: Scene, key: str) -> Any:
    """What a scene states for a key: None if it is left out, and ... if its material is."""
    parts = split_key(key)
    if parts[0] == "material" and parts[1] not in (scene.material or ["default"]):
        return ...
    value: Any = scene.model_dump(include={parts[0]}, exclude_unset=True, warnings=False)
    for part in parts:
        value = value.get(part) if isinstance(value, dict) else None
    return value
