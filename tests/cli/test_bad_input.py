"""Bad input exits 2 with one message, and harms nothing."""

import os
import shlex
import sys
from pathlib import Path

import pytest
from PIL import Image

from viewer import files
from viewer.cli import main

SNAPSHOT = "snapshot -o out.png --size 8x6"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("cube --set material.classic.frequncy=2", 'did you mean "frequency"'),
        ("cube --set material.classic.frequency=0", "frequency.0: must be greater than 0"),
        ("cube --set material.classic.frequency=nan", "must be a finite number"),
        (
            "cube --set material.classic.frequency=1e6",
            "cube.toml: material.classic.frequency: must give under 1,000,000 rooms along a side",
        ),
        (
            "empty.toml --set material.a.rooms=[{bundled=\\'kichen\\'}]",
            'empty.toml: material.a.rooms.0.bundled: no bundled room is named "kichen"; did you',
        ),
        ("cube --set material.classic.floor=gone.png", "gone.png: no such file"),
        ("cube --set material.classic.floor=cut.png", "cut.png: "),
        ("cube --set material.classic.facade=text.png", "text.png: "),
        ("cube --set camera.fov", "write KEY=VALUE"),
        ("cube --size 99999x10", "each side must be from 1 to"),
        ("cube --size 16000x16000", "at most 8192x8192"),
        ("cube --size 0x10", "is not a size"),
        ("cube --samples 0", "samples: must be from 1 to 256"),
        ("cube --pass colour", 'did you mean "color"'),
        ("cube --shaders gone", "gone: no such folder"),
        ("cube --grid 3x2", "--grid goes with a room picture"),
        ("cube --sise 8x6", "--sise"),
        ("cube -o out.gif", "cannot write this kind of file"),
        ("cube -o out.png/inside.png", "cannot write"),
        pytest.param(f"cube -o {'a' * 5000}.png", "aaaa.png: ", id="long name"),
        ("cube --set material.classic.floor=out.png", "out.png: the scene reads this file"),
        ("empty.toml --set building.box=[1e6,1e6,1e6]", "empty.toml: building.0.box: too many"),
        ("empty.toml --set building=[{},{scale=1e6}]", "empty.toml: building.1.box: too many"),
        (
            "empty.toml --set building=[{box=[6e4,6e4,6e4]},{box=[6e4,6e4,6e4]}]",
            "empty.toml: the scene has over two billion rooms",
        ),
        (
            "empty.toml --set building.box=[900,900,900] "
            "--set material.default.room_size=[0.001,0.001,0.001]",
            "too many rooms",
        ),
        ("gone.glb", "gone.glb: no such file"),
    ],
)
def test_a_bad_snapshot_says_why_and_leaves_the_output_whole(capfd, arguments, message):
    Image.new("RGB", (4, 4), "red").save("out.png")
    Path("cut.png").write_bytes((files.bundled("textures") / "floor.png").read_bytes()[:2000])
    Path("text.png").write_text("not a picture")
    Path("empty.toml").touch()
    before = {path: path.read_bytes() for path in Path().iterdir()}

    assert main(shlex.split(f"{SNAPSHOT} {arguments}")) == 2

    printed, said = capfd.readouterr()
    assert said.startswith("interiors: ") and message in said
    assert (printed, said.count("\n")) == ("", 1)
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_a_write_that_fails_half_way_leaves_the_old_file(monkeypatch, capsys):
    def fill_the_disk(image, path, *_, **__):
        path.write_bytes(b"half")
        raise OSError(28, "No space left on device")

    Path("out.png").write_bytes(b"old")
    monkeypatch.setattr(Image.Image, "save", fill_the_disk)
    assert main([*SNAPSHOT.split(), "cube"]) == 2
    assert "out.png: cannot write: No space" in capsys.readouterr().err
    assert [path.read_bytes() for path in Path().iterdir()] == [b"old"]


@pytest.mark.parametrize(
    ("command", "job"),
    [
        ("bake room.glb -o {}.room", "viewer.rooms.bake.steps.bake"),
        ("bake room.glb --format cubemap -o {}.png", "viewer.rooms.bake.steps.bake"),
        ("bench --plot {}.png", "viewer.bench.report.measure"),
        ("snapshot cube -o {}.png", "viewer.render.renderer.Renderer.load"),
    ],
)
@pytest.mark.parametrize("output", ["file/new/out", "folder"])
def test_an_unwritable_output_is_refused_before_the_work(monkeypatch, capsys, command, job, output):
    monkeypatch.setattr(job, lambda *_, **__: pytest.fail("the work began"))
    Path("file").touch()
    Path("folder.room").mkdir()
    Path("folder.png").mkdir()
    assert main(command.format(output).split()) == 2
    assert capsys.readouterr().err.startswith(f"interiors: {output}.")


def test_a_recording_never_replaces_its_room_picture(capsys):
    Image.new("RGB", (64, 32)).save("room.webp")
    assert main(["record", "room.webp", "-o", "room.webp", "--size=8x6", "--frames=0:1"]) == 2
    assert "the scene reads this file" in capsys.readouterr().err


def test_a_misspelt_command_gets_a_suggestion(capsys):
    assert main(["snapshto", "cube"]) == 2
    assert 'did you mean "snapshot"' in capsys.readouterr().err


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux lets a test take OpenGL away")
@pytest.mark.parametrize(
    "driver",
    [{"__EGL_VENDOR_LIBRARY_FILENAMES": "none.json"}, {"MESA_GL_VERSION_OVERRIDE": "2.1"}],
    ids=["none", "too old"],
)
def test_with_no_opengl_it_says_what_to_install(python, driver):
    result = python("-m", "viewer", *SNAPSHOT.split(), "cube", **driver)
    assert result.returncode == 2
    assert "OpenGL 3.3 is not available" in result.stderr and "apt install" in result.stderr
    assert "Traceback" not in result.stderr and not Path("out.png").exists()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows reports a closed pipe differently")
@pytest.mark.parametrize("arguments", ["test scene.toml --update", "init mine", "--help"])
def test_a_reader_that_stops_early_causes_no_traceback(python, arguments):
    Path("scene.toml").write_text('material.a.layout = "grid"\nsnapshot.size = [8, 6]')
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "w") as pipe:
        result = python("-m", "viewer", *arguments.split(), stdout=pipe)
    assert (result.returncode, result.stderr) == (141, "")
