"""Nothing is lost, and nothing hangs, when a command is misdirected, stopped or out of luck."""

import signal
from functools import partial
from pathlib import Path

import pytest
from PIL import Image

import viewer
from viewer.cli import main
from viewer.snapshot import record

FORKING = """
import multiprocessing, viewer
def render(_):
    return viewer.render_scene(viewer.load_scene("cube"), size=(8, 8)).shape
render(0)
try:
    multiprocessing.get_context("fork").Pool(1).map_async(render, [0]).get(60)
except viewer.InputError as error:
    print(error)
"""


@pytest.mark.parametrize(
    ("texture", "command"),
    [
        ("wood.webp", "record a.toml --seconds 0.1 -o wood.webp"),
        ("wood_0001.png", "record a.toml --seconds 0.1 -o wood.png"),
        ("wood.webp", "test a.toml --update --junit wood.webp"),
    ],
)
def test_no_command_writes_over_what_it_reads(texture, command, capsys):
    Image.new("RGB", (4, 4), "tan").save(texture)
    before = Path(texture).read_bytes()
    Path("a.toml").write_text(f'[material.default]\nlayout = "grid"\nfloor = "{texture}"')
    assert main(command.split()) == 2
    assert "reads this file" in capsys.readouterr().err and Path(texture).read_bytes() == before


def test_bake_does_not_write_over_a_texture(capsys, monkeypatch):
    from viewer.models.read import read_model
    from viewer.rooms.bake import export, steps
    from viewer.rooms.roomfile import read_room

    def quick_bake(model, **_):
        read_model(model)
        return read_room(viewer.files.bundled_room_files()["empty_flat"])

    Image.new("RGB", (4, 4), "tan").save("brick.png")
    Path("a.mtl").write_text("newmtl a\nmap_Kd brick.png")
    Path("a.obj").write_text(
        "mtllib a.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1"
    )
    monkeypatch.setattr(steps, "bake", quick_bake)
    monkeypatch.setattr(export, "write_picture", partial(export.write_picture, cell=8))
    assert main(["bake", "a.obj", "--format", "projected", "-o", "brick.png"]) == 2
    assert "reads this file" in capsys.readouterr().err


@pytest.mark.parametrize("video", ["a.webp", "a.mp4"])
def test_sigterm_leaves_the_old_video_and_no_part_of_a_new_one(video, monkeypatch):
    def stopped(view, turns):
        if turns > 0.5:
            signal.raise_signal(signal.SIGTERM)
        return view

    Path(video).write_text("old")
    monkeypatch.setattr(record, "orbit", stopped)
    handler = signal.getsignal(signal.SIGTERM)
    assert main(["record", "cube", "--size=16x16", "--seconds=0.2", "-o", video]) == 143
    assert {path.name: path.read_text() for path in Path().iterdir()} == {video: "old"}
    assert signal.getsignal(signal.SIGTERM) == handler


@pytest.mark.parametrize(
    ("error", "said"), [(MemoryError(), "out of memory"), (KeyError("x"), "(KeyError: 'x')")]
)
def test_any_failure_is_one_line_and_not_a_snapshot_that_differs(error, said, monkeypatch, capsys):
    def fail(*_, **__):
        raise error

    monkeypatch.setattr(viewer, "render_scene", fail)
    assert main(["snapshot", "cube", "-o", "a.png"]) == 2
    [line] = capsys.readouterr().err.splitlines()
    assert said in line


def test_a_forked_worker_is_told_to_use_spawn(python):
    assert 'get_context("spawn")' in python("-c", FORKING).stdout
