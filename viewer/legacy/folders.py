"""Which release a user's folder of shaders was written against.

`shaders_1.zip` holds every shader of version 1, and never changes. A file that is still the same as
its copy there gives way to the bundled one. An edited one is compiled with the rest of the archive.
"""

import functools
import logging
import zipfile
from dataclasses import dataclass
from pathlib import Path

from viewer import files
from viewer.errors import InputError
from viewer.gpu.glsl import CUSTOM, HOOKS, File, ShaderFiles, opened_archive, without_comments

log = logging.getLogger(__name__)

ARCHIVE = Path(__file__).parent / "shaders_1.zip"

_GRID_ONLY = {"grid.vert", "grid.frag", "interior/grid.glsl"}
_UNCHANGED = {'#include"interior/trace.glsl"', '#include"inspect.glsl"'}  # as `_code` gives them


@dataclass(frozen=True)
class ShaderFolder:
    current: ShaderFiles  # leaves out every file of version 1
    old_edits: tuple[str, ...] = ()  # the names of those among them that are edited

    @property
    def grid(self) -> ShaderFiles:
        """What the grid layout is compiled from. Its uniforms are the same in both versions."""
        return ShaderFiles(self.current.folder, archive=ARCHIVE) if self.old_edits else self.current

    @property
    def fitted(self) -> ShaderFiles:
        """With an archive, this needs a LegacyStage."""
        return self.current if _GRID_ONLY.issuperset(self.old_edits) else self.grid


def read_folder(folder: Path | None) -> ShaderFolder:
    if folder is None:
        return ShaderFolder(ShaderFiles())
    if not folder.is_dir():
        raise InputError(f"{folder}: no such folder of shaders; `interiors init` makes one")
    untouched, edited = set(), set()
    for name in _archived_names():
        files.depend_on(folder / name)
        if not (folder / name).is_file():
            continue
        own, old = _code(folder / name), _code(opened_archive(ARCHIVE) / name)
        bundled = files.bundled("shaders") / name
        new = _code(bundled) if bundled.is_file() else None
        if own == old and old != new:
            untouched.add(name)
        elif new is None or (old != new and not _suits_today(name, own, new, old)):
            edited.add(name)

    ignored = untouched | edited
    files.depend_on(custom := folder / CUSTOM)
    hooked = custom.is_file() and any(hook in without_comments(custom) for hook in HOOKS)
    if ignored and not hooked:  # before the hooks, that name was anybody's
        ignored.add(CUSTOM)
    if edited:
        beyond_grid = edited - _GRID_ONLY
        log.info(
            "%s is a shader of version 1, so %s as it was then, without custom.glsl",
            folder / min(beyond_grid or edited),
            "the whole scene is drawn" if beyond_grid else "the grid layout is drawn",
        )
    return ShaderFolder(ShaderFiles(folder, frozenset(ignored)), tuple(sorted(edited)))


@functools.cache
def _archived_names() -> list[str]:
    with zipfile.ZipFile(ARCHIVE) as archive:
        return archive.namelist()


def _code(path: File) -> list[str]:
    """The lines that matter, whatever an editor has done to comments, spaces and line ends."""
    lines = ("".join(line.split()) for line in without_comments(path).split("\n"))
    return [line for line in lines if line]


def _suits_today(name: str, own: list[str], new: list[str], old: list[str]) -> bool:
    if _is_nearer(own, new, old):
        return True
    # A grid shader that was written from nothing is the same program in both versions.
    includes = {line for line in own if line.startswith("#include")}
    return name == "grid.frag" and includes <= _UNCHANGED and not _is_nearer(own, old, new)


def _is_nearer(own: list[str], first: list[str], second: list[str]) -> bool:
    """Whether it has more of the lines that only the first has than of those of the second."""
    return len({*own} & {*first} - {*second}) > len({*own} & {*second} - {*first})
