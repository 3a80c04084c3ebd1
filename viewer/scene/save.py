"""Writes a scene back to its file, touching only the values that differ."""

import codecs
import contextlib
import os
import tomllib
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.items import AoT, InlineTable

from viewer import files
from viewer.errors import InputError
from viewer.scene.load import BUNDLED, SCENE_LIMIT, load_scene
from viewer.scene.schema import Scene
from viewer.scene.values import word

_SECTIONS = {"building", "bookmark"}  # lists written as [[name]]; other lists go on one line


def save_scene(scene: Scene, *, stamp: files.Stamp, folder: Path) -> Path:
    """Save a scene, and return where. `stamp` is that of its file when the scene was read.

    A bundled scene, or one made around a model or a room, goes to a new file in `folder`.
    """
    source = scene.source or Path("scene")
    is_toml = source.suffix.lower() == ".toml"
    in_place = is_toml and source.resolve().parent != BUNDLED.resolve()
    path = source if in_place else unused_path(folder, source.stem, ".toml")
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

    new = _stated(scene, path.parent)
    document = tomlkit.parse(original.decode("utf-8-sig").replace("\r\n", "\n"))
    _update_table(document, old, new)
    text = tomlkit.dumps(document)
    _check_reads_back(text, new, path)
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
        named_by_user = key == "uniforms"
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


def _relative(path: Path, folder: Path) -> str:
    if path.is_relative_to(folder) and ".." not in path.relative_to(folder).parts:
        return path.relative_to(folder).as_posix()
    try:  # ".." leads out of where a linked folder really is
        return Path(os.path.relpath(path.parent.resolve() / path.name, folder.resolve())).as_posix()
    except ValueError:  # on another drive
        return path.as_posix()


def _update_table(table: Any, old: dict[str, Any], new: dict[str, Any]) -> None:
    """Make a parsed table that means `old` mean `new`."""
    spellings = {own if own in new else word(own).replace("colour", "color"): own for own in table}
    for key in spellings.keys() - new.keys():
        del table[spellings[key]]
    for key, value in new.items():
        own = spellings.get(key, key)
        if own in table and (old.get(key) == value or _update(table[own], old.get(key), value)):
            continue
        is_section = isinstance(value, dict) or (key in _SECTIONS and value)
        fits = is_section and not isinstance(table, InlineTable)
        table[own] = _section(value) if fits else _inline(value)


def _update(node: Any, old: Any, new: Any) -> bool:
    """Change a table or a list where it stands, with its comments. False if it must be replaced."""
    if isinstance(node, dict) and isinstance(new, dict):
        _update_table(node, old or {}, new)
    elif not (isinstance(old, list) and isinstance(new, list) and new):
        return False
    elif isinstance(node, dict):  # a lone table stands for a list of one
        return len(new) == 1 and _update(node, old[0], new[0])
    elif isinstance(node, list):
        _update_list(node, list(old), new)
    else:
        return False
    return True


def _update_list(node: Any, old: list[Any], new: list[Any]) -> None:
    while len(old) > len(new):
        gone = next((i for i, item in enumerate(new) if item != old[i]), len(new))
        del node[gone], old[gone]
    for index, item in enumerate(new):
        if index >= len(old):
            node.append(_section(item) if isinstance(node, AoT) else _inline(item))
        elif item != old[index] and not _update(node[index], old[index], item):
            node[index] = _inline(item)


def _section(value: Any) -> Any:
    if isinstance(value, list):
        return AoT([_section(item) for item in value])
    table = tomlkit.table()
    _update_table(table, {}, value)
    return table


def _inline(value: Any) -> Any:
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        _update_table(table, {}, value)
        return table
    if isinstance(value, list):
        array = tomlkit.array()
        array.extend(map(_inline, value))
        return array.multiline(len(value) > 1 and isinstance(value[0], dict))
    return value


def _check_reads_back(text: str, wanted: dict[str, Any], path: Path) -> None:
    """TOML has many ways to write one table. Never replace a user's file on trust."""
    with contextlib.suppress(ValueError):
        scene = Scene.model_validate(tomllib.loads(text), context={"folder": path.parent})
        if _stated(scene, path.parent) == wanted:
            return
    raise InputError(
        f"{path}: not saved, as the changes do not fit the way its tables are written; "
        "give each table one [heading]"
    )
