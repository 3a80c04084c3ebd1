"""scripts/run in a checkout whose environment is already made."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it hides Linux's display")

# This Python, but pip only takes a note: tests install nothing.
PYTHON = """#!/bin/sh
case "$*" in "-m pip install"*) echo "$*" >>"$0.log"; exit ;; "-m pip"*) exit ;; esac
exec {python} "$@"
"""


@pytest.fixture
def checkout(tmp_path):
    root = tmp_path / "my checkout"
    (root / "scripts").mkdir(parents=True)
    for name in "scripts/run", "scripts/setup.sh", "pyproject.toml":
        shutil.copy(Path(__file__).parents[2] / name, root / name)
    programs = root / ".venv/bin"
    programs.mkdir(parents=True)
    (programs / "python").write_text(PYTHON.format(python=shlex.quote(sys.executable)))
    (programs / "dpkg-query").write_text("#!/bin/sh\necho install ok installed\n")
    for program in programs.iterdir():
        program.chmod(0o755)
    return root


def run(checkout, *arguments):
    hidden = {"DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR"}
    environment = {name: value for name, value in os.environ.items() if name not in hidden}
    environment["PATH"] = f"{checkout / '.venv/bin'}{os.pathsep}{environment['PATH']}"
    command = [checkout / "scripts/run", *arguments]
    return subprocess.run(
        command, cwd=checkout.parent, env=environment, capture_output=True, text=True, timeout=120
    )


def test_with_no_display_it_renders_a_picture_and_says_so(checkout, tmp_path):
    (tmp_path / "a scene.toml").write_text('[material.a]\nlayout = "grid"\n')
    result = run(checkout, "view", "a scene.toml", "--size", "64x48")
    assert result.returncode == 0, result.stderr
    assert "no display" in result.stderr and "interiors-view.png" in result.stderr
    with Image.open(tmp_path / "interiors-view.png") as picture:
        assert picture.size == (64, 48)


def test_with_no_display_a_command_is_still_that_command(checkout, tmp_path):
    result = run(checkout, "export", "cube", "-o", "cube.html")
    assert result.returncode == 0, result.stderr
    assert (tmp_path / "cube.html").exists() and not (tmp_path / "interiors-view.png").exists()


def test_bad_input_keeps_its_exit_status(checkout):
    result = run(checkout, "absent.toml")
    assert result.returncode == 2
    assert "no such file" in result.stderr and "rendered" not in result.stderr


def test_it_installs_again_only_when_the_requirements_change(checkout):
    def installs():
        assert run(checkout, "--version").returncode == 0
        return (checkout / ".venv/bin/python.log").read_text().count("install")

    assert [installs(), installs()] == [1, 1]
    with (checkout / "pyproject.toml").open("a") as file:
        file.write("# changed\n")
    assert installs() == 2


def test_a_command_gets_its_extra_once(checkout):
    for command in "init", "record", "bake", "record", "init":
        assert run(checkout, command, "--help").returncode == 0
    installs = (checkout / ".venv/bin/python.log").read_text().splitlines()
    assert [line.split()[-1] for line in installs] == [".", ".[video]", ".[bake]"]


def test_a_map_gets_its_extra(checkout):
    for name in "town.geojson", "My Town.OSM.PBF":
        assert run(checkout, "snapshot", name, "--help").returncode == 0
    installs = (checkout / ".venv/bin/python.log").read_text().splitlines()
    assert [line.split()[-1] for line in installs] == [".", ".[maps]"]
