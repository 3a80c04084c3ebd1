"""Nothing is lost, and nothing hangs, when a command is misdirected, stopped or out of luck."""

import errno
import signal
import subprocess
import sys
import warnings
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import viewer
from viewer.app.messages import Messages
from viewer.cli import main
from viewer.snapshot import record, video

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


@pytest.mark.parametrize("name", ["a.webp", "a.mp4"])
def test_sigterm_leaves_the_old_video_and_no_part_of_a_new_one(name, monkeypatch):
    def stopped(view, turns):
        if turns > 0.5:
            signal.raise_signal(signal.SIGTERM)
        return view

    Path(name).write_text("old")
    monkeypatch.setattr(record, "orbit", stopped)
    handler = signal.getsignal(signal.SIGTERM)
    assert main(["record", "cube", "--size=16x16", "--seconds=0.2", "-o", name]) == 143
    assert {path.name: path.read_text() for path in Path().iterdir()} == {name: "old"}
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


GRID = 'snapshot.size = [8, 6]\n[material.default]\nlayout = "grid"\n'


def everything():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


@pytest.mark.parametrize(
    "command",
    ["snapshot b.toml -o a.png", "test a.toml b.toml --update", "test b.toml a.toml --update"],
)
def test_a_picture_that_a_scene_only_names_is_spared_too(command, capsys):
    Image.new("RGB", (4, 4), "tan").save("a.png")
    Path("a.toml").write_text(GRID)
    Path("b.toml").write_text(f'{GRID}[material.unused]\nfloor = "a.png"')
    assert main(command.split()) == 2
    assert "reads this file" in capsys.readouterr().err and Image.open("a.png").size == (4, 4)


@pytest.mark.parametrize(
    "mishap", [OSError(errno.ENOSPC, "No space left"), signal.SIGTERM], ids=["full", "stopped"]
)
@pytest.mark.parametrize(
    "command",
    [
        "init new/mine",
        "export cube --to three -o new/three",
        "export cube --to three -o old",
        "export cube -o old.glb",
        "test a.toml --update",
    ],
)
def test_a_write_that_is_cut_short_changes_nothing(command, mishap, monkeypatch):
    write, written = Path.write_bytes, []

    def fail_late(path, data):
        written.append(write(path, data))
        if len(written) == (3 if "new" in command or "three" in command else 1):
            if isinstance(mishap, OSError):
                raise mishap
            signal.raise_signal(mishap)

    Path("old").mkdir()
    for name in ("old/index.html", "old.glb", "a.png", "old/.interiors-export"):
        Path(name).write_text("index.html")
    Path("a.toml").write_text(GRID)
    before = everything()
    monkeypatch.setattr(Path, "write_bytes", fail_late)
    assert main(command.split()) == (2 if isinstance(mishap, OSError) else 143)
    assert written
    assert {k: v for k, v in everything().items() if "report" not in k.name} == before


@pytest.mark.parametrize(
    "command",
    [
        "export cube --to godot -o",
        "record cube -o",
        "snapshot -o a.png",
        "snapshot cube -o a.png --shaders",
        "init",
        "test --update",
        "test a.toml --junit",
        "bake -o a.room",
        "bench --plot",
    ],
)
def test_an_empty_path_is_not_the_working_folder(command, capsys):
    assert main([*command.split(), ""]) == 2
    assert "the path is empty" in capsys.readouterr().err and not everything()


def test_nor_is_it_from_python():
    with pytest.raises(viewer.InputError, match="the path is empty"):
        viewer.export_scene(viewer.load_scene("cube"), "", to="three")


def test_results_that_cannot_be_written_hide_no_error(capsys):
    Path("a.toml").write_text("camera.fow = 1")
    assert main(["test", "a.toml", "--report=a.toml/r.html", "--junit=a.toml/r.xml"]) == 2
    said = capsys.readouterr().err
    assert all(part in said for part in ('"fow"', "r.html: cannot write", "r.xml: cannot write"))


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("render cube", "no such command, file or scene; choose from bake, bench"),
        ("snap-shot cube -o a.png", 'did you mean "snapshot"'),
        ("towre", 'did you mean "tower"'),
        ("cube snapshot -o a.png", "put the command first"),
        ("snapshot a.dds --format cubemap -o a.png", "a.dds: cannot open this kind of file"),
        ("snapshot cube --set camera.fov=1e-320 -o a.png", "camera.fov: must not be zero"),
    ],
)
def test_a_slip_is_named_for_what_it_is(command, said, capsys):
    assert main(command.split()) == 2
    assert said in capsys.readouterr().err


def test_numpy_has_nothing_to_add(monkeypatch):
    monkeypatch.setattr(sys, "warnoptions", [])
    monkeypatch.setattr("viewer.scene.init.init_project", lambda _: np.ones(1) / 0)
    with warnings.catch_warnings(record=True, action="always") as caught:
        assert main(["init", "mine"]) == 0
    assert not caught


def test_a_name_that_the_terminal_cannot_spell_is_escaped(python):
    result = python("-m", "viewer", "init", "\u0141d\u017a", PYTHONIOENCODING="cp1252")
    assert (result.returncode, result.stderr) == (0, "") and r"\u0141d" in result.stdout


def test_a_dead_ffmpeg_is_reported_as_windows_reports_it(monkeypatch):
    class Encoder(subprocess.Popen):
        def __exit__(self, *_):
            self.communicate()
            raise OSError(errno.EINVAL, "Invalid argument")

    dying = [sys.executable, "-c", "raise SystemExit('disk full')"]
    monkeypatch.setattr(video, "_ffmpeg_command", lambda *_: dying)
    monkeypatch.setattr(subprocess, "Popen", Encoder)
    with pytest.raises(viewer.InputError, match="ffmpeg could not write the video: disk full"):
        video._write_mp4(Path("a.mp4"), [], (2, 2), 30)


def test_another_closed_pipe_does_not_pass_half_a_video_for_a_whole_one():
    def frames():
        yield 0, np.zeros((16, 16, 3), np.uint8)
        raise BrokenPipeError  # the progress bar's

    with pytest.raises(viewer.InputError):
        video._write_mp4(Path("a.mp4"), frames(), (16, 16), 30)
    assert not everything()


@pytest.mark.parametrize("error", [MemoryError(), FileNotFoundError(2, "No such folder", "gone")])
def test_a_failed_screenshot_or_export_does_not_close_the_window(error):
    messages = Messages()
    with messages.reporting():
        raise error
    assert messages.notice.startswith(("out of memory", "gone: No such folder"))
