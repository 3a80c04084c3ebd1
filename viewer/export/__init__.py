"""`interiors export`: a scene as a web page, or as files for an engine.

A target is a module with `def build(job: Job) -> bytes` for one file, or `-> dict[str, bytes]` for
a folder. It reads the job's World, and writes nothing itself.
"""

import importlib
import logging
import os
from pathlib import Path

from viewer import files
from viewer.errors import InputError, inside, suggestion
from viewer.export.checking import check_hooks
from viewer.export.job import prepare
from viewer.export.writing import check_folder, write_folder
from viewer.scene.schema import Scene

log = logging.getLogger(__name__)

TARGETS = {
    "web": "A web page",
    "three": "three.js",
    "godot": "Godot",
    "gltf": "glTF",
    "blender": "Blender",
}
_RUN_OUR_SHADERS = ("web", "three", "godot")
SUFFIXES = {"web": (".html", ".htm"), "gltf": (".glb",)}
"""Of the targets that are one file. The others are a folder."""


def export_scene(scene: Scene, path: str | os.PathLike[str], *, to: str | None = None) -> None:
    """Write a scene for `to`: "web", "three", "godot", "gltf" or "blender".

    A path that ends in .html implies "web", and .glb implies "gltf". The other targets write a
    folder, in which they replace only what an earlier export wrote. What the target cannot show is
    logged as one warning. Raises InputError for bad input, and then nothing has been written.
    """
    output = files.named(path)
    target = _target(output, to)
    if target in SUFFIXES:
        files.check_writable(output)
    else:
        check_folder(output)
    with files.recording() as inputs, inside(f"{scene.source or 'scene'}: "):
        job = prepare(scene)
        if target in _RUN_OUR_SHADERS:
            check_hooks(job)
        built = importlib.import_module(f"viewer.export.{target}").build(job)
    read = [*inputs, *filter(None, [scene.source])]
    if target in SUFFIXES:
        files.check_is_no_input(output, read)
        files.write_bytes(output, built)
    else:
        write_folder(output, built, read)
    if job.left_out:
        log.warning("%s does not show %s", output, "; ".join(dict.fromkeys(job.left_out)))


def _target(output: Path, to: str | None) -> str:
    implied = next((name for name, ends in SUFFIXES.items() if output.suffix.lower() in ends), None)
    target = implied if to is None else str(to).strip().lower()
    if target is None:
        raise InputError(
            f"{output}: name a .html or .glb file, or a folder with --to three, godot or blender"
        )
    if target not in TARGETS:
        raise InputError(f'unknown target "{to}"; {suggestion(target, TARGETS)}')
    if target != implied and (implied or target in SUFFIXES):
        wanted = f"a {SUFFIXES[target][0]} file" if target in SUFFIXES else "a folder"
        raise InputError(f"{output}: {target} is written as {wanted}; name one")
    return target
