import pytest

from viewer.cli import main

SCENE = """
[camera]
position = [1.2, -1.6, 0.7]
[[building]]
box = [1, 1, 1]
[material.default]
layout = "grid"
[snapshot]
size = [96, 64]
"""


@pytest.fixture
def project(tmp_path, monkeypatch):
    """A working directory with scenes/cube.toml and its golden."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "scenes").mkdir()
    (tmp_path / "scenes/cube.toml").write_text(SCENE)
    assert main(["test", "scenes", "--update"]) == 0
    return tmp_path
