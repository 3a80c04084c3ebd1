"""Writes a scene back to its file, touching only the values that differ."""

import codecs
import contextlib
import os
import tomllib
from pathlib import Path
from typing import Any

from viewer import files
from viewer.errors import InputError
from viewer.scene.load import BUNDLED, SCENE_LIMIT, load_scene
from viewer.scene.rewrite import rewritten
from viewer.scene.schema import Scene


def save_scene(scene: Scene, *, stamp: files.Stamp, folder: Path, path: Path | None = None) -> Path:
    """Save a scene, and return where. `stamp` is that of its file when the scene was read.

    With no `path`, a bundled scene, or one made around a model or a room, goes to a new file in
    `folder`.
    """
    source = scene.source or Path("scene")
    is_toml = source.suffix.lower() == ".toml"
    if path is None:
        own = is_toml and source.resolve().parent != BUNDLED.resolve()
        path = source if own else unused_path(folder, source.stem, ".toml")
    in_place = path.resolve() == source.resolve()
    original = files.read_bytes(source, limit=SCENE_LIMIT) if is_toml else b""
    old: dict[str, Any] = {}
    if is_toml:
        with contextlib.suppress(InputError):  # the file may be valid only with its settings
            old = _stated(load_scene(source), source.parent)
    if in_place and files.stamp(source) != stamp:
        raise InputError(
            f"{source}: not saved, as it was changed on disk and has not loaded since; "
            "save again once it has"
        )

    text = original.decode("utf-8-sig").replace("\r\n", "\n")
    # A table whose only key was set and then left out again needs no heading.
    new = {k: v for k, v in _stated(scene, path.parent).items() if v != {} or k in old}
    text = rewritten(text, old, new)
    _check_reads_back(text, scene, path)
    if b"\r\n" in original:
        text = text.replace("\n", "\r\n")
    mark = codecs.BOM_UTF8 if original.startswith(codecs.BOM_UTF8) else b""
    files.write_bytes(path, mark + text.encode())
    return path


def unused_path(folder: Path, stem: str, suffix: str) -> Path:
    """The first of `stem`, `stem-2`, `stem-3`... that names nothing in the folder."""
    path, number = folder / f"{stem}{suffix}", 1
    while os.path.lexists(path):
        number += 1
        path = folder / f"{stem}-{number}{suffix}"
    return path


def _stated(scene: Scene, folder: Path) -> dict[str, Any]:
    """The keys that a scene sets, as a file in `folder` would write them."""
    return _plain(scene.model_dump(exclude_unset=True, exclude_none=True, warnings=False), folder)


def _plain(value: Any, folder: Path, key: str = "") -> Any:
    if isinstance(value, dict):
        named_by_user = key in ("uniforms", "material", "tags")
        if key in ("where", "tags"):
            value = {name: _unlisted(item) for name, item in value.items()}
        return {
            name: _plain(item, folder, "" if named_by_user else name)
            for name, item in value.items()
        }
    if isinstance(value, tuple | list):
        if key.endswith("color") and all(round(part * 255) / 255 == part for part in value):
            return "#" + bytes(round(part * 255) for part in value).hex()
        return [_plain(item, folder) for item in value]
    if isinstance(value, Path):
        return _relative(value, folder.absolute())
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _unlisted(value: Any) -> Any:
    """People write `building = "tower"`, not a list of one name."""
    alone = isinstance(value, tuple) and len(value) == 1 and isinstance(value[0], str)
    return value[0] if alone else value


def _relative(path: Path, folder: Path) -> str:
    if path.is_relative_to(folder) and ".." not in path.relative_to(folder).parts:
        return path.relative_to(folder).as_posix()
    # ".." leads out of where a linked folder really is.
    real, start = path.parent.resolve() / path.name, folder.resolve()
    if real.parts[:2] != start.parts[:2]:  # they share only the root, and will not move together
        return path.as_posix()
    return Path(os.path.relpath(real, start)).as_posix()


def _check_reads_back(text: str, scene: Scene, path: Path) -> None:
    """TOML has many ways to write one table. Never replace a user's file on trust."""
    with contextlib.suppress(ValueError):
        read = Scene.model_validate(tomllib.loads(text), context={"folder": path.parent})
        if _plain(read.model_dump(), path.parent) == _plain(scene.model_dump(), path.parent):
            return
    raise InputError(
        f"{path}: not saved, as the changes do not fit the way its tables are written; "
        "give each table one [heading]"
    )
