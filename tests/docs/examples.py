"""Runs one block of the manual in the working directory, as cheaply as still proves it."""

import inspect
import itertools
import re
import shlex
import shutil
from pathlib import Path

import trimesh
from PIL import Image

from tests.docs.pages import ROOT
from tests.shaders.portable import complaints
from viewer import cli, load_scene
from viewer.cli import commands
from viewer.cli.options import parse
from viewer.gpu.glsl import assemble
from viewer.scene.load import BUNDLED

_TINY = ["--size", "16x12", "--samples", "1"]
_RUN_WITH = {"init": [], "test": [], "snapshot": _TINY, "record": [*_TINY, "--frames", "0:2"]}
_STAND_INS = {
    ".toml": BUNDLED / "cube.toml",
    ".geojson": BUNDLED / "city.geojson",
    ".room": ROOT / "textures/rooms/cafe.room",
}


def run_block(block, fixture):
    """`fixture` gives a pytest fixture by its name."""
    file = block.file or Path(f"example.{block.language}")
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(block.text, encoding="utf-8")
    match block.language:
        case "toml":
            load_scene(file)
        case "glsl":
            _compile(file)
        case "python":
            _execute(block.text, fixture)
        case "sh" | "bash" | "console" | "yaml":
            for line in block.text.replace("\\\n", " ").splitlines():
                _run_line(re.sub(r"^\s*(\$|- run:) ", "", line))
        case "js":  # tests/export runs the module in a browser; here, only that it has these names
            module = (ROOT / "viewer/export/three/interiors.js").read_text(encoding="utf-8")
            for name in re.findall(r"(?:import \{ |\bbuildings\.)(\w+)", block.text):
                assert re.search(rf"\b{name}\(", module), f"the module has no {name}"
        case other:
            assert other in ("", "text", "json", "mermaid"), f"nothing checks {other} examples"


def _compile(file):
    text = file.read_text(encoding="utf-8")
    if not text.startswith("#version"):
        shaders = (path.read_text(encoding="utf-8") for path in ROOT.glob("shaders/**/*.*"))
        if any(text.split() and _squeezed(text) in _squeezed(shader) for shader in shaders):
            return  # a quotation
        file = Path("snippet.frag")
        file.write_text(f"#version 330 core\n{text}", encoding="utf-8")
    stage = "vert" if file.suffix == ".vert" else "frag"
    assert complaints(assemble(file.name, file.parent), stage) == ""


def _squeezed(text):
    return " ".join(text.split())


def _execute(text, fixture):
    names = {"__name__": "__main__"}
    exec(text, names)
    for name, test in names.items():
        if name.startswith("test_"):
            test(*map(fixture, inspect.signature(test).parameters))


def _run_line(line):
    for script in re.findall(r"(?<![\w/])scripts/[\w./]*\w", line):
        assert (ROOT / script).exists(), f"there is no {script}"
    command = re.search(r"(?:^|&& )\s*(?:\w+=\S+ )*(?:interiors|scripts/run)(?: (.*))?$", line)
    if not command:
        return
    words = shlex.split(command[1] or "", comments=True)
    arguments = list(itertools.takewhile(lambda word: word[:1] not in "|>&;", words))
    if {"--help", "--version"} & set(arguments):
        return
    options = parse(list(arguments))
    name = options.run.__name__.lstrip("_")
    if hasattr(options, "file"):
        _provide(Path(options.file))
        load_scene(options.file, commands._settings(options))
    if name in _RUN_WITH:  # not the window, the baker or the benchmark
        assert cli.main([*arguments, *_RUN_WITH[name]]) == 0, line


def _provide(path):
    """Stand in for a file that the reader would have."""
    if path.exists() or not path.suffix:
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    if (ROOT / path).is_file():
        shutil.copy(ROOT / path, path)
    elif path.suffix in _STAND_INS:
        shutil.copy(_STAND_INS[path.suffix], path)
    elif path.suffix in (".glb", ".obj", ".ply", ".stl"):
        trimesh.creation.box((8, 6, 12)).export(path)
    elif path.suffix in Image.registered_extensions():
        Image.new("RGB", (96, 48), "tan").save(path)
