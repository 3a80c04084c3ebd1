"""From a name or a file to a checked Scene."""

import os
import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from viewer import files
from viewer.buildings.formats import MAP_SUFFIXES, suffix_of
from viewer.errors import InputError, os_message, suggestion
from viewer.scene.schema import FORMAT_VERSION, Scene
from viewer.scene.settings import apply_setting, split_key, strings_in
from viewer.scene.values import word

BUNDLED = Path(__file__).parent / "bundled"
DEFAULT_SCENE = "tower"
SCENE_LIMIT = 16 * files.MEGABYTE

BUILDING_SUFFIXES = {".glb", ".gltf", ".obj", ".ply", ".stl", *MAP_SUFFIXES}
ROOM_SUFFIXES = {".room", ".png", ".jpg", ".jpeg", ".webp", ".tga", ".tif", ".tiff", ".exr", ".hdr"}

_TRIED = re.compile(r"str|(function-\w+|tuple|literal|lax-or-strict)\[.*\]")


def bundled_scenes() -> list[str]:
    return sorted(path.stem for path in BUNDLED.glob("*.toml"))


def load_scene(
    file: str | os.PathLike[str] = DEFAULT_SCENE, settings: Mapping[str, Any] | None = None
) -> Scene:
    """Open a scene file, a bundled scene by name, or a building or room file.

    `settings` maps dotted keys to values, as `--set` does: `{"camera.fov": 40}`.
    Raises InputError if anything in the scene is wrong.
    """
    try:
        path = _locate(os.fspath(file))
        return _validate(_document(path), path, settings or {})
    except OSError as error:
        raise InputError(os_message(error)) from None


def with_settings(scene: Scene, settings: Mapping[str, Any]) -> Scene:
    """A copy of the scene with some keys changed. None puts a key back to its default."""
    document = scene.model_dump(mode="json", exclude_unset=True, exclude_none=True, warnings=False)
    return _validate(document, scene.source, settings)


def _locate(name: str) -> Path:
    path = files.named(name)
    if name.strip().lower() in bundled_scenes() and not path.is_file():
        return BUNDLED / f"{name.strip().lower()}.toml"
    if path.is_dir() and (path / "scene.toml").is_file():
        return path / "scene.toml"
    if not path.suffix and not path.exists():
        raise InputError(f"{name}: no such file or scene; {suggestion(name, bundled_scenes())}")
    return path


def _document(path: Path) -> dict[str, Any]:
    suffix = suffix_of(path)
    if suffix in BUILDING_SUFFIXES:
        building = {"file": path.absolute()}
        return {"version": FORMAT_VERSION, "building": [building], "material": {"default": {}}}
    if suffix in ROOM_SUFFIXES:
        return _showroom(path.absolute())
    text = files.read_text(path, limit=SCENE_LIMIT) if suffix == ".toml" else None
    if text is None:
        known = ", ".join([".toml", *sorted(BUILDING_SUFFIXES), *sorted(ROOM_SUFFIXES)])
        raise InputError(f"{path}: cannot open this kind of file; give one of {known}")
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise InputError(f"{path}: nested far deeper than any scene; check its brackets") from None
    except ValueError as error:
        raise InputError(_syntax_message(path, text, str(error))) from None


def _syntax_message(path: Path, text: str, message: str) -> str:
    place = re.search(r" \(at line (\d+), column \d+\)", message)
    lines = text.split("\n")
    number = int(place[1]) if place else len(lines)
    line = lines[number - 1].strip()
    hint = ""
    if re.search(r"[\u00a0\u200b\u202f\ufeff]", lines[number - 1]):
        hint = "; it has a no-break or invisible space, so type the line again"
    elif "\\" in line:
        hint = "; write paths with / or in 'single quotes'"
    elif re.search(r"= *-?\d+,\d", line):
        hint = "; write decimals with a point"
    elif re.search(r"[\u201c\u201d\u2018\u2019]", line):
        hint = '; use straight "quotes"'
    elif re.search(r"= *(True|False|TRUE|FALSE)", line):
        hint = "; write true and false in lower case"
    elif re.search(r"= *[^\"'\[{]*[A-Za-z%]", line):
        hint = '; put text, and numbers with units, in "quotes"'
    cause = message.replace(place[0], "") if place else message
    return f"{path}:{number}: not valid TOML: {cause}{f': {line[:80]}' if line else ''}{hint}"


def _showroom(room: Path) -> dict[str, Any]:
    """A small glazed building that shows a room file off."""
    return {
        "camera": {"position": [2.5, -26, 0.6], "target": [0.75, -10, 0], "fov": 42},
        "light": {"hour": 16.5, "lit": 0.8},
        "building": [{"box": [20, 20, 9.6]}],
        "material": {
            "default": {
                "facade": "concrete",
                "rooms": [{"file": room}],
                "room_size": [4, 5, 3.2],
                "variation": False,
                "shops": False,
                "windows": 1,
                "panes": [1, 1],
                "window_width": 0.92,
                "window_height": 0.84,
                "sill_height": 0.08,
                "reflection": 0.02,
                "glass_color": "white",
            }
        },
    }


def _validate(document: dict[str, Any], source: Path | None, settings: Mapping[str, Any]) -> Scene:
    for key, value in settings.items():
        _check_material_is_known(document, key, settings)
        apply_setting(document, key, value)
    context = {
        "folder": source.parent if source else Path(),
        "typed": set(strings_in(dict(settings))),
    }
    try:
        scene = Scene.model_validate(document, context=context)
    except ValidationError as error:
        raise InputError(f"{source or 'scene'}: {_describe(error.errors()[0])}") from None
    scene._source = source
    return scene


def _check_material_is_known(
    document: dict[str, Any], key: str, settings: Mapping[str, Any]
) -> None:
    """A setting for a misspelt material would otherwise make a new one, which nothing shows."""
    parts = split_key(key)
    tables = {word(name): table for name, table in document.items()}
    materials = tables.get("material")
    if len(parts) < 3 or word(parts[0]) != "material":
        return
    if not materials or not isinstance(materials, dict):
        return
    named = [*materials, *strings_in([dict(settings), tables.get("building"), tables.get("rule")])]
    if word(parts[1]) not in map(word, named):
        raise InputError(
            f'{key}: no material is named "{parts[1]}"; {suggestion(parts[1], materials)}'
        )


def _describe(error: ErrorDetails) -> str:
    # For a key that takes several kinds of value, pydantic adds the one that it tried.
    place = [str(part) for part in error["loc"] if not _TRIED.fullmatch(str(part))]
    kind, value, context = error["type"], error["input"], error.get("ctx", {})
    if kind == "value_error":
        message = str(context["error"])
    elif kind == "missing" and isinstance(value, dict):
        place, message = place[:-1], f'needs the key "{place[-1]}"'
    elif kind == "missing":
        place, message = place[:-1], f"has too few values: {value!r:.60}"
    elif kind == "too_long":
        message = f"takes {context['max_length']} values, not {context['actual_length']}"
        if all(isinstance(item, int) for item in value):
            message += "; write decimals with a point"
    elif kind == "literal_error":
        choices = re.findall(r"'([^']+)'", context["expected"])
        message = f"{value!r:.60} is not a choice; {suggestion(str(value), choices)}"
    elif kind in {"model_type", "dict_type"} and place[:1] == ["material"] and len(place) < 3:
        message = "a material's keys go under its name, as in [material.default]"
    elif kind in {"model_type", "dict_type"}:
        message = f"must be a table, not {value!r:.60}"
    elif kind == "tuple_type":
        message = f"must be a list in [brackets], not {value!r:.60}"
    elif kind == "path_type":
        message = f'must be a file name in "quotes", not {value!r:.60}'
    elif isinstance(value, float) and value != value:
        message = "must be a finite number, not nan"
    else:
        message = f"{error['msg'].replace('Input should', 'must')}, not {value!r:.60}"
    return f"{'.'.join(place)}: {message}" if place else message
