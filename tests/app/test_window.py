"""The real window under Xvfb. What it should show comes from the headless renderer."""

import os
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

from tests.app.desktop import differing
from viewer import load_scene, render_scene
from viewer.app.theme import ERROR_BACKGROUND
from viewer.render.outputs import PASSES, preview
from viewer.scene.init import init_project

SIZE = (400, 300)
SMALL = ("--size", "400x300")
ABOVE_HINT = np.s_[:-45]
BELOW_ERRORS = np.s_[110:-45]
RED = np.multiply(ERROR_BACKGROUND[:3], 255).round()


def snapshot(file="cube", settings=None, size=SIZE, **options):
    return render_scene(load_scene(file, settings), size=size, **options)


def subject(pixels):
    """The column of the cube's middle, and its area."""
    _, columns = np.nonzero(abs(pixels[ABOVE_HINT].astype(int) - pixels[0, 0]).max(axis=-1) > 8)
    return columns.mean(), len(columns)


def shows_error(viewer):
    return differing(viewer.pixels()[13:14, 30:90], np.full((1, 60, 3), RED)) < 0.1


def test_fly_look_orbit_and_quit(open_viewer):
    viewer = open_viewer("cube", *SMALL)
    home = snapshot()
    column, area = subject(home)
    viewer.until_shows(home, ABOVE_HINT)

    def after(*command):
        viewer.press("Home")
        viewer.until_shows(home, ABOVE_HINT)
        viewer.do(*command)
        viewer.until(lambda: differing(viewer.pixels(), home) > 0.1, "the view to move")
        return subject(viewer.at_rest())

    assert after("key", "--delay", 90, "w", "w")[1] > area
    assert after("key", "--delay", 90, "d", "d")[0] < column
    middle = ("mousemove", "--window", viewer.window, 200, 150)
    look = ("mousedown", 3, "sleep", 0.3, "mousemove_relative", 40, 0, "sleep", 0.1, "mouseup", 3)
    assert after(*middle, *look)[0] < column - 20
    orbit = ("mousedown", 1, "mousemove_relative", 150, 0, "mouseup", 1)
    assert after(*middle, *orbit)[0] == pytest.approx(200, abs=25)

    viewer.do("mousedown", 3, "key", "Escape", "mouseup", 3, "key", "Home")
    viewer.until_shows(home, ABOVE_HINT)  # that Escape only released the mouse
    viewer.press("Escape")
    assert viewer.exit_status() == 0


def test_a_key_does_not_stick_when_the_window_loses_focus(open_viewer):
    other, viewer = open_viewer("cube", "--size", "50x50"), open_viewer("cube", *SMALL)
    before = viewer.calls("draw")
    viewer.do("keydown", "s")
    viewer.until(lambda: viewer.calls("draw") > before + 5, "it to fly")
    viewer.do("windowfocus", "--sync", other.window, "keyup", "s")
    assert subject(viewer.at_rest())[1] < subject(snapshot())[1]


def test_it_draws_only_what_has_changed(open_viewer):
    viewer = open_viewer("cube", *SMALL)
    viewer.at_rest()
    renders, frames = viewer.calls("draw"), viewer.calls("swap_buffers")
    viewer.point_at(200, 100)
    plain = viewer.at_rest()
    assert viewer.calls("swap_buffers") == frames
    viewer.press("h")
    viewer.until(lambda: differing(viewer.pixels(), plain) > 0.3, "the help")
    assert viewer.calls("draw") == renders


def test_resize_screenshot_and_passes(open_viewer, tmp_path):
    viewer = open_viewer("cube", *SMALL)
    for size in (700, 260), (230, 420):
        viewer.do("windowsize", viewer.window, *size)
        viewer.until_shows(snapshot(size=size), ABOVE_HINT)
    viewer.press("p", "p")
    viewer.until_said("interiors-cube-2.png")
    for name in "interiors-cube.png", "interiors-cube-2.png":
        assert differing(np.asarray(Image.open(tmp_path / name)), snapshot(size=size)) < 0.002
    viewer.press(*["bracketright"] * list(PASSES).index("normal"))
    viewer.until_shows(preview("normal", snapshot(size=size, pass_name="normal")), np.s_[:250])


def test_fullscreen_fills_the_screen_and_comes_back(open_viewer, display):
    viewer = open_viewer("cube", *SMALL)
    for size in (1024, 768), SIZE:
        viewer.do("windowfocus", "--sync", viewer.window, "key", "F11")
        viewer.until_shows(snapshot(size=size), ABOVE_HINT)


def test_break_a_shader_and_mend_it(open_viewer, tmp_path):
    viewer = open_viewer(init_project(tmp_path / "my scene"), *SMALL)
    viewer.press("w", "w", "w")
    viewer.until(lambda: differing(viewer.pixels(), snapshot()) > 0.1, "the view to move")
    flown = viewer.at_rest()

    shader = tmp_path / "my scene/shaders/interior/trace.glsl"
    good = shader.read_text()
    shader.write_text(good + "this is not GLSL;\n")
    viewer.until_said(f"trace.glsl:{good.count(chr(10)) + 1}: ")
    viewer.until(lambda: shows_error(viewer), "the error in the window")
    viewer.until_shows(flown, BELOW_ERRORS)

    shader.with_suffix(".new").write_text(good)
    shader.with_suffix(".new").replace(shader)
    viewer.until_shows(flown, ABOVE_HINT)
    assert not shows_error(viewer)


def test_edits_of_a_texture_and_of_the_scene_show_at_once(open_viewer, tmp_path):
    scene = init_project(tmp_path / "project")
    viewer = open_viewer(scene, *SMALL)
    viewer.until_shows(snapshot(scene), ABOVE_HINT)
    Image.new("RGB", (4, 4), "magenta").save(scene.parent / "textures/floor.png")
    viewer.until_shows(snapshot(scene), ABOVE_HINT)
    scene.write_text(scene.read_text().replace("[1.5, 1.5, 1.5]", "3").replace("= 42", "= 60"))
    viewer.until_shows(snapshot(scene), ABOVE_HINT)


def test_time_runs_in_the_window(open_viewer, tmp_path):
    scene = init_project(tmp_path / "project")
    hooks = scene.parent / "shaders/custom.glsl"
    blinking = "return vec3(step(0.5, fract(time)));"
    hooks.write_text("uniform float time;\n" + hooks.read_text().replace("return color;", blinking))
    viewer = open_viewer(scene, *SMALL)
    for level in (255, 0, 255):
        viewer.until(lambda: (viewer.pixels()[90, 160] == level).all(), "a blink")  # noqa: B023


def test_a_dropped_file_opens_and_a_bad_one_changes_nothing(open_viewer, tmp_path):
    viewer = open_viewer("cube", *SMALL)
    scene = tmp_path / "wide one.toml"
    scene.write_text('[[building]]\nbox = [3, 1, 1]\n[material.a]\nlayout = "grid"\n')
    (tmp_path / "dropped").symlink_to(tmp_path / "notes.txt")
    viewer.until_said("notes.txt: cannot open")
    viewer.until_shows(snapshot(), np.s_[:120])
    (tmp_path / "dropped").symlink_to(scene)
    viewer.until_shows(snapshot(scene), ABOVE_HINT)
    assert viewer.title == "wide one.toml - Interiors"


def test_a_dropped_picture_of_unknown_format_asks_for_it(open_viewer, tmp_path):
    viewer = open_viewer("cube", "--size", "440x300")
    cube = viewer.at_rest()
    Image.new("RGB", (48, 32), "red").save(tmp_path / "flats.png")

    def drop():
        (tmp_path / "dropped").symlink_to(tmp_path / "flats.png")
        viewer.until(lambda: differing(viewer.pixels()[:190], cube[:190]) > 0.1, "the question")
        viewer.at_rest()

    drop()
    viewer.press("Escape")
    viewer.until_shows(cube, ABOVE_HINT)
    drop()
    viewer.click(220, 135)  # the first button
    viewer.press("ctrl+s")
    viewer.until_said("Saved")
    (room,) = load_scene(tmp_path / "flats.toml").material["default"].rooms
    assert (room.format, room.grid) == ("projected", (3, 2))


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_it_says_what_to_do():
    hidden = {"DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR"}
    environment = {name: value for name, value in os.environ.items() if name not in hidden}
    command = [sys.executable, "-m", "viewer", "cube"]
    result = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60)
    assert result.returncode == 2
    assert "no display" in result.stderr and "interiors snapshot" in result.stderr


def test_with_too_old_an_opengl_it_says_what_to_do(display):
    environment = os.environ | {"DISPLAY": display, "MESA_GL_VERSION_OVERRIDE": "2.1"}
    environment.pop("WAYLAND_DISPLAY", None)
    command = [sys.executable, "-m", "viewer", "cube"]
    result = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60)
    assert result.returncode == 2
    assert "OpenGL 3.3" in result.stderr and "Traceback" not in result.stderr
