"""Finding the scenes to test."""

import difflib
import logging
import os
import tomllib
from collections.abc import Iterator, Sequence
from pathlib import Path

from viewer import files
from viewer.errors import InputError
from viewer.scene.load import SCENE_LIMIT
from viewer.scene.schema import Scene

log = logging.getLogger(__name__)


def find_scenes(paths: Sequence[Path]) -> list[Path]:
    """The scene files named, and those at any depth in the folders named, each once."""
    found: dict[Path, Path] = {}
    for path in paths:
        for scene in _scenes_at(path):
            found.setdefault(scene.parent.resolve() / scene.name, scene)
    return list(found.values())


def _scenes_at(path: Path) -> list[Path]:
    if path.is_dir():
        scenes = [file for file in _toml_files(path) if _is_scene(file)]
        if not scenes:
            raise InputError(f"{path}: no scene files (.toml) in this folder; check the path")
        return scenes
    if not path.exists():
        raise InputError(f"{path}: no such file or folder; name a scene file (.toml) or a folder")
    if path.suffix.lower() != ".toml":
        raise InputError(f"{path}: only a scene file has a golden; name a .toml file or a folder")
    return [path]


def _toml_files(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if _is_searched(Path(parent, name)))
        for name in sorted(names):
            if name.lower().endswith(".toml") and not name.startswith("."):
                yield Path(parent, name)


def _is_searched(folder: Path) -> bool:
    """Virtual environments hold the bundled scenes, which have no goldens."""
    return not folder.name.startswith(".") and not (folder / "pyvenv.cfg").exists()


def _is_scene(path: Path) -> bool:
    """False for other tools' files, such as pyproject.toml. A broken scene must still fail."""
    try:
        keys = tomllib.loads(files.read_text(path, limit=SCENE_LIMIT))
    except (InputError, ValueError, RecursionError):
        return True
    ours = set(Scene.model_fields) - {"version"}
    alike = [key for key in keys if difflib.get_close_matches(key.lower(), ours, cutoff=0.8)]
    if alike or set(keys) <= {"version"} or path.with_suffix(".png").exists():
        return True
    log.info("%s: skipped, as it has none of a scene's keys", path)
    return False
