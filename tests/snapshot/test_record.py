import tracemalloc
from pathlib import Path

import imageio_ffmpeg
import numpy as np
import pytest
from PIL import Image, ImageSequence

from viewer import load_scene, render_scene
from viewer.cli import main
from viewer.errors import InputError
from viewer.snapshot import video
from viewer.snapshot.record import frame_range

COLOURS = [(220, 30, 30), (30, 200, 60), (30, 200, 60), (40, 60, 230)]
CAMERA = {"camera.position": [0, -2, 1], "camera.target": [0, 0, 0]}
BOOKMARKS = "bookmark=[{position=[0,-2,1],fov=30},{position=[2,-1,0],target=[0,0,0.2]}]"


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def record(scene, *arguments):
    return main(["record", scene, "--size", "48x32", "--seconds", "1", "--fps", "4", *arguments])


def read(path):
    with Image.open(path) as image:
        return np.asarray(image).astype(int)


def snapshot(settings):
    return render_scene(load_scene("cube", settings), size=(48, 32))


def write(name, frames, size, fps):
    video.writer_for(Path(name), size, fps)(Path(name), enumerate(frames), size, fps)


def flags(width, height):
    """Each of COLOURS above black."""
    frames = np.zeros((len(COLOURS), height, width, 3), np.uint8)
    frames[:, : height // 2] = np.array(COLOURS)[:, None, None]
    return frames


def test_an_orbit_starts_at_the_scenes_camera_and_goes_once_round(capsys):
    settings = [f"--set={key}={value}" for key, value in CAMERA.items()]
    assert record("cube", "-o", "out", *settings) == 0
    assert "4 frames of the orbit: 100%" in capsys.readouterr().err
    assert sorted(path.name for path in Path("out").iterdir()) == [f"000{n}.png" for n in range(4)]
    assert (read("out/0000.png") == snapshot(CAMERA)).all()
    from_the_left = snapshot(CAMERA | {"camera.position": [-2, 0, 1]})
    assert abs(read("out/0003.png") - from_the_left).mean() < 0.5


def test_an_orbit_goes_round_a_neighbour_and_not_through_it(capsys):
    settings = [f"--set={key}={value}" for key, value in CAMERA.items()]
    neighbour = "building=[{box=[1,1,1]},{box=[1,9,9],position=[2.3,0,0]}]"
    assert record("cube", "-o", "out", *settings, "--set", neighbour) == 0
    assert "starts at [0.0, -1.7, 1.0]" in capsys.readouterr().err


def test_a_path_runs_from_the_first_bookmark_to_the_last():
    assert record("cube", "-o", "f.png", "--set", BOOKMARKS) == 0
    assert (read("f_0000.png") == snapshot({"camera": {"position": [0, -2, 1], "fov": 30}})).all()
    last = snapshot({"camera": {"position": [2, -1, 0], "target": [0, 0, 0.2], "fov": 42}})
    assert (read("f_0003.png") == last).all()


@pytest.mark.parametrize("motion", ["orbit", "path", "day"])
def test_a_part_is_identical_to_the_same_frames_of_the_whole(motion):
    Path("house.toml").write_text(
        "[light]\nhour = 12\n[material.default]\nrooms = [{floor = 'f.png'}]"
    )
    Image.new("RGB", (4, 4), "tan").save("f.png")
    scene = "house.toml" if motion == "day" else "cube"
    options = ["--motion", motion, "--set", BOOKMARKS]
    assert record(scene, "-o", "whole", *options) == 0
    assert record(scene, "-o", "part", "--frames", "2:100", *options) == 0
    whole = {path.name: path.read_bytes() for path in Path("whole").iterdir()}
    part = {path.name: path.read_bytes() for path in Path("part").iterdir()}
    assert part == {name: whole[name] for name in ("0002.png", "0003.png")}
    assert len(set(whole.values())) == 4
    if motion == "day":
        assert read("whole/0000.png").mean() > 2 * read("whole/0002.png").mean()  # noon, midnight


@pytest.mark.parametrize("size", [(64, 48), (63, 47)])
def test_an_mp4_has_its_frames_upright_in_their_colours(size):
    write("a: b.MP4", flags(*size), size, 12.5)
    reader = imageio_ffmpeg.read_frames(str(Path("a: b.MP4").absolute()))
    about = next(reader)
    frames = np.array([np.frombuffer(data, np.uint8).reshape(48, 64, 3) for data in reader])
    assert (about["size"], about["fps"], about["codec"]) == ((64, 48), 12.5, "h264")
    assert frames[:, 8, 30] == pytest.approx(np.array(COLOURS), abs=4)
    assert frames[:, 40].max() < 4


def test_a_webp_has_its_frames_and_keeps_time():
    write("a.webp", flags(63, 47), (63, 47), 30)
    with Image.open("a.webp") as image:
        frames = [
            (f.getpixel((30, 8))[:3], f.info["duration"]) for f in ImageSequence.Iterator(image)
        ]
        assert (image.size, image.info["loop"]) == ((63, 47), 0)
    assert np.array([colour for colour, _ in frames]) == pytest.approx(np.array(COLOURS), abs=4)
    assert [duration for _, duration in frames] == [33, 34, 33, 33]


@pytest.mark.parametrize("name", ["a.webp", "a.mp4", "a.png"])
def test_memory_does_not_grow_with_the_length(name):
    def peak(count):
        random = np.random.default_rng(0)
        frames = (random.integers(0, 256, (96, 96, 3), np.uint8) for _ in range(count))
        tracemalloc.start()
        write(name, frames, (96, 96), 30)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    peak(1)  # imports
    assert peak(80) < peak(5) + 200_000  # 75 more frames take 2 MB, or 0.4 MB compressed


@pytest.mark.parametrize("name", ["a.webp", "a.mp4"])
def test_an_interrupted_recording_leaves_the_old_file_and_nothing_else(name):
    def interrupted():
        yield from flags(16, 16)
        raise KeyboardInterrupt

    Path(name).write_text("old")
    with pytest.raises(KeyboardInterrupt):
        write(name, interrupted(), (16, 16), 30)
    assert {path.name: path.read_text() for path in Path().iterdir()} == {name: "old"}


def test_a_failure_of_ffmpeg_is_reported(monkeypatch):
    command = video._ffmpeg_command
    monkeypatch.setattr(
        video, "_ffmpeg_command", lambda *a: [w.replace("libx264", "absent") for w in command(*a)]
    )
    with pytest.raises(InputError, match="absent"):
        write("a.mp4", flags(256, 256), (256, 256), 30)
    assert not list(Path().iterdir())


@pytest.mark.parametrize(
    ("name", "seventh"),
    [
        ("a", "a/0007.png"),
        ("a.PNG", "a_0007.PNG"),
        ("#1_##.png", "#1_07.png"),
        ("%05d.png", "00007.png"),
    ],
)
def test_frames_are_numbered_as_the_name_asks(name, seventh):
    assert video.frame_path(Path(name), 7) == Path(seventh)


@pytest.mark.parametrize(
    ("text", "numbers"), [(" 2 : 4", [2, 3]), (":2", [0, 1]), ("4:", [4]), ("3:99", [3, 4])]
)
def test_a_range_leaves_out_its_end(text, numbers):
    assert list(frame_range(text, 5)) == numbers


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["-o", "a.gif"], ".mp4, .webp, .png or .exr"),
        (["--frames", "1-2"], "write A:B"),
        (["--frames", "4:8"], "0:4"),
        (["--fps", "0"], "--fps"),
        (["--fps", "120"], "WebP"),
        (["--seconds", "-1"], "--seconds"),
        (["--motion", "path"], "two or more bookmarks"),
        (["--motion", "day"], "no daylight"),
        (["--samples", "0"], "samples"),
    ],
)
def test_bad_options_exit_2_and_write_nothing(capsys, arguments, words):
    assert record("cube", "-o", "a.webp", *arguments) == 2
    assert words in capsys.readouterr().err
    assert not list(Path().iterdir())
