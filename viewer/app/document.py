"""The open scene: what is on disk, the unsaved edits on top of it, and what is wrong with it."""

import contextlib
import logging
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from viewer import files
from viewer.app.history import History
from viewer.app.watcher import Watcher
from viewer.errors import InputError
from viewer.scene.changes import changes, merged
from viewer.scene.load import BUNDLED, load_scene, with_settings
from viewer.scene.schema import Scene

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
        """The settings that turn `stored` into `scene`."""
        self.history = History()
        self.error: str | None = None
        self.watcher = Watcher()
        self.watcher.watch(seen)
        self._needed = set(seen)
        self._stamp = seen.get(self.path.absolute())

    @property
    def folder(self) -> Path:
        """Where the user's files are likely to be."""
        return Path.cwd() if self.path.parent == BUNDLED else self.path.absolute().parent

    def reload(self) -> list[str]:
        """Read the files again. Returns the keys whose edit gave way to a newer one on disk."""
        before = self.scene
        lost = self._read()
        if changes(before, self.scene):
            self.history.record(before)
        return lost

    def edit(self, settings: Mapping[str, Any]) -> None:
        """Change keys, as `with_settings` does. On InputError nothing has changed."""
        self._change_to(with_settings(self.scene, settings))

    def revert(self) -> None:
        self._change_to(self.stored)

    def undo(self, *, back: bool = True) -> list[str]:
        """Go one step back, or forward again. Returns the keys that this changed."""
        before = self.scene
        if self.history.earlier if back else self.history.later:
            self.history.step(before, self._restore, back=back)
        return list(changes(before, self.scene))

    def save(self, folder: Path, path: Path | None = None) -> Path:
        """Write the scene to `path`, or to its own file, or else to a new one in `folder`."""
        from viewer.scene.save import save_scene

        self.path = save_scene(self.scene, stamp=self._stamp, folder=folder, path=path)
        self._settings, self.edits, self._stamp = {}, {}, files.stamp(self.path)
        self.stored = self.scene
        self._read()
        return self.path

    def _read(self) -> list[str]:
        last_good = {path: files.stamp(path) for path in self._needed}
        with files.recording() as seen:
            try:
                _check_not_emptied(self.path, self.stored)
                stored = load_scene(self.path, self._settings)
                kept, lost = merged(self.edits, self.stored, stored)
                self._apply(stored, with_settings(stored, kept) if kept else stored)
            except InputError as error:
                # The fault may be mended in a file that this attempt never reached.
                self.watcher.watch(last_good | seen)
                self.error = str(error)
                log.error("%s", error)
                return []
        self.watcher.watch(seen)
        self._needed, self._stamp, self.error = set(seen), seen.get(self.path.absolute()), None
        return lost

    def _change_to(self, scene: Scene) -> None:
        before = self.scene
        if changes(before, scene):
            self._apply(self.stored, scene)
            self.history.record(before)

    def _restore(self, scene: Scene) -> None:
        """Saving may have given the scene another file since."""
        self._apply(self.stored, with_settings(self.stored, changes(self.stored, scene)))

    def _apply(self, stored: Scene, scene: Scene) -> None:
        edits = changes(stored, scene)
        scene = scene if edits else stored
        with files.recording() as seen:
            self._show(scene)
        self.watcher.watch_too(seen)
        self._needed.update(seen)
        self.stored, self.scene, self.edits = stored, scene, edits


def _check_not_emptied(path: Path, before: Scene) -> None:
    """An editor that saves in place empties the file first, which is no wish for defaults."""
    files.depend_on(path)
    with contextlib.suppress(OSError):  # loading says what is wrong
        if before.model_fields_set and path.stat().st_size == 0:
            raise InputError(f"{path}: the file is empty; save it again")
