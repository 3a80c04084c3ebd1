"""EXR, alpha in files, and paths that keep to a timetable."""

from pathlib import Path

import numpy as np
import OpenImageIO
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageSequence

from viewer import load_scene, render_scene
from viewer.camera import View
from viewer.cli import main
from viewer.scene.schema import Bookmark
from viewer.snapshot.motion import Flight
from viewer.snapshot.timeline import Clock, arrivals

SIZE = (48, 32)


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(command, output, *more, scene="cube"):
    return main([command, scene, "--size", "48x32", "-o", output, *more])


def cube(name="color", settings=None, **more):
    return render_scene(load_scene("cube", settings), size=SIZE, pass_name=name, **more)


def exr(path):
    return OpenImageIO.ImageBuf(path).get_pixels("float")


def png(path):
    with Image.open(path) as image:
        return np.asarray(image)


def test_an_exr_holds_the_linear_pass_multiplied_by_alpha():
    assert run("snapshot", "a.EXR") == run("snapshot", "b.exr", "--transparent", "--samples=4") == 0
    assert np.array_equal(exr("a.EXR"), cube("linear"))
    assert np.allclose(exr("b.exr"), cube("linear", samples=4, transparent=True), atol=1e-3)
    assert run("snapshot", "c.exr", "--transparent", "--samples=4", "--pass=color") == 0
    assert np.allclose(exr("c.exr"), exr("b.exr"), atol=0.01)  # a grid has no film
    assert set(np.unique(exr("b.exr")[..., 3])) == {0, 0.25, 0.5, 0.75, 1}


def test_an_exr_keeps_every_digit_of_a_pass_of_numbers():
    assert run("snapshot", "depth.exr", "--pass", "depth") == 0
    assert np.array_equal(exr("depth.exr")[..., 0], cube("depth"), equal_nan=True)


def test_recordings_keep_light_and_alpha():
    for output in ("f##.exr", "f.png", "f.webp"):
        assert run("record", output, "--transparent", "--seconds=1", "--fps=2") == 0
    assert sorted(map(str, Path().glob("*.exr"))) == ["f00.exr", "f01.exr"]
    assert np.array_equal(exr("f00.exr"), cube("linear", transparent=True))
    assert np.array_equal(png("f_0000.png"), cube(transparent=True))
    with Image.open("f.webp") as video:
        alphas = [np.asarray(frame)[..., 3] for frame in ImageSequence.Iterator(video)]
    assert np.array_equal(alphas, [png(f"f_000{n}.png")[..., 3] for n in (0, 1)])


@pytest.mark.parametrize(("command", "output"), [("snapshot", "a.jpg"), ("record", "a.mp4")])
def test_a_format_with_no_alpha_says_so(command, output, capsys):
    assert run(command, output, "--transparent") == 2
    assert "has no alpha" in capsys.readouterr().err and not list(Path().iterdir())


def test_a_path_is_at_each_bookmark_at_its_time_with_the_cameras_lens():
    eyes = ([0, -2, 1], [1, -2, 0], [2, -1, 0])
    marks = f'[{{position={eyes[0]}}},{{position={eyes[1]},time="0,5 s"}},'
    marks += f"{{position={eyes[2]},time=2}}]"
    assert run("record", "f/", "--fps=2", f"--set=bookmark={marks}") == 0
    assert len(list(Path("f").iterdir())) == 5
    for number, eye in zip((0, 1, 4), eyes, strict=True):
        still = cube(settings={"camera.position": eye, "camera.target": None})
        assert np.array_equal(png(f"f/000{number}.png"), still)


def test_a_path_follows_its_bookmarks_hours():
    Image.new("RGB", (4, 4), "tan").save("wall.png")
    Path("a.toml").write_text(
        'light.hour = 12\nbookmark = [{}, { hour = "22:00", time = 1 }]\n'
        'material.default.back_wall = "wall.png"'
    )
    assert run("record", "f/", "--fps=2", "--frames=1:2", scene="a.toml") == 0
    still = render_scene(load_scene("a.toml", {"light.hour": 17}), size=SIZE)
    assert abs(png("f/0001.png").astype(int) - still).mean() < 0.5


@pytest.mark.parametrize(
    ("times", "message"),
    [("{time=2},{time=1}", "bookmark.1.time: must be after"), ("{time=9},{}", "raise --seconds")],
)
def test_times_out_of_order_are_refused(times, message, capsys):
    assert run("record", "f/", f"--set=bookmark=[{times}]") == 2
    assert message in capsys.readouterr().err


def test_bookmarks_with_no_time_share_the_gap_and_the_hour_runs_on_through_midnight():
    marks = [Bookmark(), Bookmark(hour=22), Bookmark(time=2), Bookmark(hour=2), Bookmark()]
    assert (times := arrivals(marks, 8)) == [0, 1, 2, 5, 8]
    assert [Clock(marks, times, 20).at(t) for t in (0, 0.5, 2, 4, 8)] == [20, 21, 23, 1, 2]


@given(st.lists(st.tuples(st.floats(0.1, 9), st.floats(0, 9)), min_size=3, max_size=6))
def test_uneven_legs_make_no_jerk_and_no_overshoot(steps):
    times, places = np.cumsum(steps, axis=0).T
    flight = Flight([View((x, 0, 0), (x, 1, i)) for i, x in enumerate(places)], times)
    path = [flight.at(t).position[0] for t in np.linspace(0, times[-1] + 1, 60)]
    assert (np.diff(path) > -1e-9).all()
    before, at, after = (flight.at(times[1] + dt).position[0] for dt in (-1e-5, 0, 1e-5))
    assert (at - before) / 1e-5 == pytest.approx((after - at) / 1e-5, abs=0.1)


@pytest.mark.parametrize("typed", [65.5, "65,5 s", "1:05.5"])
def test_a_bookmarks_time_is_read_as_it_is_typed(typed):
    scene = load_scene("cube", {"bookmark": [{"position": [0, -9, 0], "time": typed}]})
    assert scene.bookmark[0].time == 65.5
