"""Shader text: includes, and compiler messages traced back to the file and line they are about."""

import functools
import posixpath
import re
import zipfile
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from viewer import files
from viewer.errors import InputError
from viewer.gpu import names

SHADER_LIMIT = 4 * files.MEGABYTE
MAX_INCLUDE_DEPTH = 64
MAX_MESSAGES = 8

CUSTOM = "custom.glsl"
HOOKS = {
    "custom_material": "void custom_material(inout Material material) {}",
    "custom_color": "vec3 custom_color(vec3 color, vec2 screen) { return color; }",
}
"""And what stands in for one that the user's file leaves out."""
OWN = "_of_user"
"""Added to a name in a user's custom.glsl that the rest of a shader has taken."""

File = Path | zipfile.Path

_MATERIAL = "interior/material.glsl"  # which the hooks need
_INCLUDE = re.compile(r'\s*#\s*include\s*["<]([^">]+)[">]')
_VERSION = re.compile(r"\s*#\s*version\b")
_COMMENT = re.compile(r"//[^\n]*|/\*.*?(?:\*/|(?P<unclosed>\Z))", re.DOTALL)
_LOG_LINES = (
    re.compile(r"\d+:(?P<line>\d+)\(\d+\): (?P<message>.*)"),  # Mesa
    re.compile(r"\d+\((?P<line>\d+)\) ?: (?P<message>.*)"),  # NVIDIA
    re.compile(r"(?P<level>ERROR|WARNING): \d+:(?P<line>\d+): (?P<message>.*)"),  # AMD, Apple
)
_MODERNGL_HEADING = re.compile(r"GLSL \w+ failed|\w+_shader|=+|")


@dataclass(frozen=True)
class Source:
    """One stage's whole text. Drivers lose the file number of `#line`, so we keep our own map."""

    text: str
    origins: tuple[tuple[File, int], ...]  # of each line

    def explain(self, log: str) -> str:
        """A driver's log with each line that names a place rewritten as `file:line: message`."""
        lines = [line.strip() for line in log.replace("\0", "").splitlines()]
        messages = [self._explain(line) for line in lines if not _MODERNGL_HEADING.fullmatch(line)]
        errors = [message for message in messages if ": warning" not in message] or messages
        return "\n".join(errors[:MAX_MESSAGES])

    def _explain(self, line: str) -> str:
        for pattern in _LOG_LINES:
            if match := pattern.fullmatch(line):
                path, number = self.origins[min(max(int(match["line"]), 1), len(self.origins)) - 1]
                level = match.groupdict().get("level")
                return f"{path}:{number}: {f'{level.lower()}: ' if level else ''}{match['message']}"
        return f"{self.origins[0][0]}: {line}"


@dataclass(frozen=True)
class ShaderFiles:
    """Where a shader's name is looked for: a user's folder, an archive, and then the package."""

    folder: Path | None = None
    ignored: frozenset[str] = frozenset()  # names in the folder that do not count
    archive: Path | None = None
    rewrite_custom: Callable[[str], str] = str  # of custom.glsl's text, keeping its lines

    def find(self, name: str) -> File | None:
        if self.folder and name not in self.ignored:
            files.depend_on(self.folder / name)  # also if it is missing, as it may be added
            if (self.folder / name).is_file():
                return self.folder / name
        if self.archive and (member := opened_archive(self.archive) / name).is_file():
            return member
        files.depend_on(bundled := files.bundled("shaders") / name)
        return bundled if bundled.is_file() else None


@functools.cache
def opened_archive(path: Path) -> zipfile.Path:
    return zipfile.Path(path)


def assemble(name: str, folder: ShaderFiles | Path | None, defines: Iterable[str] = ()) -> Source:
    """A shader with its includes, each once. Files in `folder` replace the bundled ones."""
    shaders = folder if isinstance(folder, ShaderFiles) else ShaderFiles(folder)
    lines: list[tuple[str, File, int]] = []
    _append(name, shaders, lines, set(), depth=0)
    _keep_own_names_apart(lines, shaders)
    version = next((index for index, line in enumerate(lines) if _VERSION.match(line[0])), None)
    if version is None:
        raise InputError(f"{shaders.find(name)}:1: the shader must start with #version 330 core")
    lines[version + 1 : version + 1] = [
        (f"#define {text}", *lines[version][1:]) for text in defines
    ]
    texts, paths, numbers = zip(*lines, strict=True)
    return Source("\n".join(texts) + "\n", tuple(zip(paths, numbers, strict=True)))


def _keep_own_names_apart(lines: list[tuple[str, File, int]], shaders: ShaderFiles) -> None:
    """A user's function `noise` must not clash with our sampler, or a later release's name."""
    custom = shaders.find(CUSTOM)
    if not shaders.folder or custom != shaders.folder / CUSTOM or shaders.archive:
        return
    alone: list[tuple[str, File, int]] = []
    if any(path == custom for _, path, _ in lines):
        _append(CUSTOM, shaders, alone, set(), depth=0)
    library = (shaders.folder / "interior", files.bundled("shaders"))
    seen = {path for _, path, _ in alone}
    own = {path for path in seen if not any(map(Path(str(path)).is_relative_to, library))}

    def declared(among: Callable[[File], bool]) -> set[str]:
        return names.declared("\n".join(text for text, path, _ in lines if among(path)))

    if taken := declared(own.__contains__) - HOOKS.keys():
        # What it includes from the library it may overload, and must still be able to call.
        taken &= declared(lambda path: path not in seen) - declared((seen - own).__contains__)
        at = [index for index, (_, path, _) in enumerate(lines) if path in own]
        texts = names.renamed("\n".join(lines[index][0] for index in at), taken, OWN).split("\n")
        for index, text in zip(at, texts, strict=True):
            lines[index] = (text, *lines[index][1:])


def under_both_names(values: Mapping[str, Any]) -> dict[str, Any]:
    """A scene's `[uniforms]`, also as they are called where they had to be renamed."""
    return {**values, **{name + OWN: value for name, value in values.items()}}


def without_comments(path: File) -> str:
    """An include may be commented out, and some drivers refuse non-ASCII text even in comments."""

    def blank(comment: re.Match[str]) -> str:
        if comment["unclosed"] is not None:
            line = comment.string.count("\n", 0, comment.start()) + 1
            raise InputError(f"{path}:{line}: this comment never ends; close it with */")
        return " " + "\n" * comment[0].count("\n")

    if isinstance(path, zipfile.Path):
        return _COMMENT.sub(blank, path.read_text(encoding="utf-8"))
    return _COMMENT.sub(blank, files.read_text(path, limit=SHADER_LIMIT))


def _append(
    name: str, shaders: ShaderFiles, lines: list[tuple[str, File, int]], seen: set[str], depth: int
) -> None:
    path = shaders.find(name) or files.bundled("shaders") / name
    seen.add(name)
    text = without_comments(path)
    if name == CUSTOM and not shaders.archive:
        if _MATERIAL not in seen:
            _append(_MATERIAL, shaders, lines, seen, depth + 1)
        text = shaders.rewrite_custom(text)
        text += "".join(f"\n{stub}" for hook, stub in HOOKS.items() if hook not in text)
    for number, line in enumerate(text.split("\n"), start=1):
        if "#" not in line or not (include := _INCLUDE.match(line)):
            lines.append((line, path, number))
            continue
        typed = include[1].replace("\\", "/")
        nearby = posixpath.normpath(posixpath.join(posixpath.dirname(name), typed))
        if nearby in seen:
            continue
        found = next((each for each in (nearby, typed) if shaders.find(each)), None)
        if found is None:
            raise InputError(f'{path}:{number}: cannot find "{typed}" to include')
        if depth >= MAX_INCLUDE_DEPTH:
            raise InputError(f"{path}:{number}: includes nest over {MAX_INCLUDE_DEPTH} deep")
        if found not in seen:
            _append(found, shaders, lines, seen, depth + 1)
