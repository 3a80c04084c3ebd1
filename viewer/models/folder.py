"""The files that a model names: buffers, MTL files and textures. Only the disk is searched."""

import base64
import logging
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

from viewer import files
from viewer.errors import InputError
from viewer.models.assemble import ModelError

log = logging.getLogger(__name__)

FILE_LIMIT = 1024 * files.MEGABYTE
_DEEPEST = 8  # folders of another machine's path that are looked for beside the model


def check_fetched(data: bytes) -> None:
    """A clone without Git LFS has a few lines of text in place of each large file."""
    if data.startswith(b"version https://git-lfs"):
        raise ModelError("a Git LFS pointer, not the file itself; run git lfs pull")


class Folder:
    def __init__(self, model: Path) -> None:
        self._model = model
        self._listings: dict[Path, dict[str, Path]] = {}
        self._contents: dict[Path, bytes] = {}

    def warn(self, message: str) -> None:
        log.warning("%s: %s", self._model.name, message)

    def read(self, name: str, *, beside: Path | None = None) -> bytes:
        """A file, or a data URI. A file is held once, however it is spelled."""
        if name.startswith("data:"):
            return base64.b64decode(unquote(name.partition(",")[2]) + "==")
        path = self.find(name, beside=beside)
        if path not in self._contents:
            try:
                self._contents[path] = files.read_bytes(path, limit=FILE_LIMIT)
            except InputError as error:
                raise ModelError(str(error).removeprefix(f"{path}: ")) from None
        check_fetched(self._contents[path])
        return self._contents[path]

    def find(self, name: str, *, beside: Path | None = None) -> Path:
        """A name is taken from the folder of `beside`, the file that has it, or the model's."""
        folders = dict.fromkeys([(beside or self._model).parent, self._model.parent])
        candidates = [(folder, path) for path in _spellings(name) for folder in folders]
        for folder, path in candidates:
            files.depend_on(folder / path)
            if found := self._in_any_case(folder, path):
                return found
        if "://" in name and not name.startswith("file:"):
            raise ModelError("it is an address, and nothing is fetched; put it beside the model")
        if "\ufffd" in name:
            raise ModelError("its name is not UTF-8 text; save the file that names it as UTF-8")
        raise ModelError("no such file; put it beside the model")

    def _in_any_case(self, folder: Path, path: str) -> Path | None:
        """Windows and macOS ignore case, so files made there get it wrong."""
        found = folder
        try:
            for step in Path(path).parts:
                exact = found / step
                found = exact if exact.exists() else self._listing(found)[_folded(step)]
            return found if found.is_file() else None
        except (KeyError, OSError):
            return None

    def _listing(self, folder: Path) -> dict[str, Path]:
        if folder not in self._listings:
            self._listings[folder] = {_folded(path.name): path for path in sorted(folder.iterdir())}
        return self._listings[folder]


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def _spellings(name: str) -> Iterator[str]:
    """Exporters leave behind the paths of the machine that they ran on, so each tail is tried."""
    name = name.strip().strip("\"'")
    for spelling in dict.fromkeys(each.replace("\\", "/") for each in (unquote(name), name)):
        if "\0" in spelling:
            continue
        if "://" not in spelling and not spelling.startswith("//"):  # Windows would ask the network
            yield spelling
        steps = [step for step in spelling.split("/") if step][-_DEEPEST:]
        yield from ("/".join(steps[first:]) for first in range(len(steps)))
        yield from (f"textures/{step}" for step in steps[-1:])
