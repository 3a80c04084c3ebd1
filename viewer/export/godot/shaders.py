"""Our shaders in Godot's language, which is nearly GLSL."""

import itertools
import os
import re
from collections.abc import Iterable, Mapping

from viewer import files
from viewer.export.assets import Json
from viewer.export.glsl import UserUniform, portable
from viewer.export.job import Job
from viewer.gpu import names
from viewer.gpu.glsl import HOOKS, OWN, ShaderFiles, Source, assemble

FOLDER = "export/godot"
USER_PREFIX = "user_"  # as in buildings.gd

_SAMPLER = re.compile(r"\buniform sampler\w+ (\w+)")
_UNIFORM = re.compile(r"^[ \t]*uniform\s+\w+\s+(\w+)", re.MULTILINE)
_OUR_FOLDERS = ("interior", "fitted", "export")
_GLOBAL = re.compile(r"\b(?:uniform|const)\s+\w+\s+(\w+)|\b\w+\s+(\w+)\s*\([^(){};]*\)\s*\{")
_KEYWORDS = {"if", "for", "while", "switch"}


def translated(job: Job, name: str, features: Iterable[str]) -> tuple[str, dict[str, UserUniform]]:
    """One of shaders/export/godot/ with its includes, and the user's uniforms in it."""
    source = assemble(f"{FOLDER}/{name}.gdshader", job.shaders, ["SQUARE_MATRICES_ONLY", *features])
    # The prefix below keeps all of the user's names apart, so they need no suffix as well.
    text, uniforms = portable(re.sub(rf"{OWN}\b", "", source.text), job.world.scene.uniforms)
    text, renamed = _with_users_names_apart(text, _users_lines(source, job.shaders))
    text = re.sub(r"[ \t]+$", "", _with_locals_apart(text), flags=re.MULTILINE)
    users = {USER_PREFIX + key: value for key, value in uniforms.items() if key in renamed}
    return re.sub(r"\n{3,}", "\n\n", text), users


def samplers(text: str) -> list[str]:
    return _SAMPLER.findall(text)


def with_hints(text: str, textures: Mapping[str, Json]) -> str:
    """In Godot the shader says how a texture is read. `textures` are from `Bundle.textures`."""
    return _SAMPLER.sub(lambda found: f"{found[0]} : {_hints(found[1], textures)}", text)


def _hints(name: str, textures: Mapping[str, Json]) -> str:
    if (texture := textures.get(name)) is None:  # drawn in the engine, or unused
        screen = "hint_screen_texture, " * (name == "screen_picture")
        return f"{screen}filter_linear_mipmap, repeat_disable"
    if texture["encoding"] == "words":
        return "filter_nearest"
    hints = ["filter_linear_mipmap", f"repeat_{'enable' if any(texture['repeats']) else 'disable'}"]
    # This decodes bytes, and leaves floats alone. So parts with either can share a shader.
    return ", ".join(hints + ["source_color"] * (texture["encoding"] != "bytes"))


def _with_locals_apart(text: str) -> str:
    """Godot reads a uniform in place of any earlier variable of its name, and says nothing."""
    starts: dict[str, int] = {}
    for found in _UNIFORM.finditer(text):
        starts.setdefault(found[1], found.start())
    uniforms, ends = list(starts), [0, *starts.values(), len(text)]
    return "".join(
        names.renamed(text[start:end], {*uniforms[index:]}, "_own")
        for index, (start, end) in enumerate(itertools.pairwise(ends))
    )


def _users_lines(source: Source, shaders: ShaderFiles) -> list[int]:
    """Those from custom.glsl and its includes, counted from after the #version line."""
    roots = filter(None, [files.bundled("shaders"), shaders.folder])
    ours = tuple(f"{root / name}{os.sep}" for root in roots for name in _OUR_FOLDERS)
    paths = (str(path) for path, _ in source.origins[1:])
    return [index for index, path in enumerate(paths) if not path.startswith(ours)]


def _with_users_names_apart(text: str, users: list[int]) -> tuple[str, set[str]]:
    """Godot lets no variable hide a global, and has globals of its own, such as PI. So those that
    the user's lines declare get a prefix. Gives the text, and their names."""
    lines = text.split("\n")
    declared = _GLOBAL.findall("\n".join(lines[index] for index in users))
    own = {variable or function for variable, function in declared} - HOOKS.keys() - _KEYWORDS
    for index in users:
        lines[index] = re.sub(
            r"(?<![\w.])\w+", lambda word: USER_PREFIX * (word[0] in own) + word[0], lines[index]
        )
    return "\n".join(lines), own
