"""Godot, as the variable GODOT names it, on a display of its own."""

import json
import os
import re
import shutil
import subprocess
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from viewer.camera import View

RENDERERS = ("forward_plus", "gl_compatibility")
SIZE = (320, 180)

needed = pytest.mark.skipif(not os.environ.get("GODOT"), reason="no Godot; set GODOT to it")

_DRIVER = Path(__file__).with_name("godot_driver.gd")
# For its settings and compiled shaders. Godot may come with a Mesa of its own, and two versions
# that share a cache resize its index under each other, which ends in a bus error.
_HOME = Path(__file__).parents[2] / ".engines/godot"
_PATIENCE = 600  # seconds: llvmpipe compiles slowly on a busy machine


@dataclass
class Step:
    """Changes to the scene, and then a picture."""

    values: dict[str, object] = field(default_factory=dict)  # by "Node:property", as Godot's text
    add: dict[str, str] = field(default_factory=dict)  # by name: a class, or a scene's path
    stereo: float = 0  # if not 0, draw for two eyes, and show the one so many metres to the left


def transform(position, target):
    """Of a camera or a light, from points of the scene. Godot has Y up, and north along -Z."""
    right, up, forward = View(tuple(position), tuple(target)).axes()
    x, y, z = np.column_stack([right, up, -forward, position])
    rows = np.array([x, z, -y])
    return f"Transform3D({', '.join(map(str, [*rows[:, :3].ravel(), *rows[:, 3]]))})"


def run(folder, *arguments, display=True):
    """What it printed. It ends with status 0 after an error in a shader or a script."""
    command = [os.environ["GODOT"], "--path", folder, "--audio-driver", "Dummy", *arguments]
    if not display:
        command.insert(1, "--headless")
    elif shutil.which("xvfb-run"):
        command[:0] = ["xvfb-run", "--auto-servernum"]
    _HOME.mkdir(parents=True, exist_ok=True)
    # The suite holds Mesa to OpenGL 3.3, and Godot needs more.
    kept = {name: value for name, value in os.environ.items() if not name.startswith("MESA_GL")}
    result = subprocess.run(
        command,
        env=kept | {f"XDG_{kind}_HOME": str(_HOME) for kind in ("DATA", "CONFIG", "CACHE")},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=_PATIENCE,
    )
    assert result.returncode == 0, result.stdout[-4000:]
    return result.stdout


def errors(printed):
    return re.findall(r"^(?:\w+ )?ERROR: .*(?:\n +at: .*)?", printed, re.MULTILINE)


def pictures(folder, renderer, steps, *arguments, scene="res://main.tscn", size=SIZE):
    """By the names of the steps. With no `scene`, they start from an empty one."""
    with tempfile.TemporaryDirectory() as scratch:
        paths = {name: Path(scratch, f"{index}.png") for index, name in enumerate(steps)}
        plan = [_planned(steps[name], path) for name, path in paths.items()]
        Path(scratch, "plan.json").write_text(json.dumps({"scene": scene, "steps": plan}))
        options = ["--rendering-method", renderer, "--resolution", "{}x{}".format(*size)]
        script = ["--script", _DRIVER, "--quit-after", str(3 * len(steps) + 9)]
        printed = run(folder, *options, *arguments, *script, "--", Path(scratch, "plan.json"))
        assert not errors(printed), "\n".join(errors(printed))
        assert ("Forward+" in printed) == (renderer == "forward_plus"), "it fell back"
        return {name: np.array(Image.open(path).convert("RGB")) for name, path in paths.items()}


def _planned(step, picture):
    values = {
        path: value if isinstance(value, str) else json.dumps(value)
        for path, value in step.values.items()
    }
    return {"values": values, "add": step.add, "stereo": step.stereo, "picture": str(picture)}
