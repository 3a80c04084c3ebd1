"""The panel of the real window under Xvfb. A control is found by searching for its key."""

import math
import re
import tomllib

import numpy as np
import pytest
from PIL import Image

from tests.app.desktop import differing
from viewer import load_scene, render_scene
from viewer.app.probe import as_text
from viewer.app.theme import ERROR_BACKGROUND
from viewer.app.viewport import PANEL_WIDTH
from viewer.export import TARGETS
from viewer.rooms.layout import DESCRIPTIONS
from viewer.scene.init import init_project

WIDE = ("--size", "800x400")
LEFT = int(PANEL_WIDTH)
BESIDE_PANEL = np.s_[:300, LEFT:]


def snapshot(file, **options):
    return render_scene(load_scene(file), size=(800, 400), **options)


def beside_panel(file, **options):
    """What the whole window shows from side to side is fitted into the part right of the panel."""
    half = math.tan(math.radians(load_scene(file).camera.fov) / 2) * 800 / (800 - LEFT)
    scene = load_scene(file, {"camera.fov": 2 * math.degrees(math.atan(half))})
    picture = render_scene(scene, size=(800 - LEFT, 400), **options)
    return np.pad(picture, ((0, 0), (LEFT, 0), (0, 0)))


def find_control(viewer, key, label):
    viewer.press("ctrl+f")
    viewer.enter(key)
    viewer.at_rest()
    return viewer.beside(label)


def test_move_a_slider_probe_a_pixel_save_and_reopen(open_viewer, tmp_path):
    scene = init_project(tmp_path / "project")
    original = scene.read_text()
    viewer = open_viewer(scene, *WIDE)
    x, y = find_control(
        viewer, "fov", "Field of view"
    )  # "f" would frame the scene, if the camera got it
    viewer.until_shows(beside_panel(scene), BESIDE_PANEL)
    viewer.drag((x - 20, y), (x + 25, y + 90))
    viewer.until(lambda: viewer.title.startswith("scene.toml*"), "the mark of an edit")
    viewer.press("ctrl+z")  # the whole drag
    viewer.until(lambda: "*" not in viewer.title, "the edit to be undone")
    viewer.press("ctrl+y", "ctrl+s")
    viewer.until_said("Saved")
    fov = tomllib.loads(scene.read_text())["camera"]["fov"]
    assert fov > 50
    assert scene.read_text() == original.replace("fov = 42", f"fov = {fov}")
    viewer.until_shows(
        beside_panel(scene), BESIDE_PANEL
    )  # neither the drag nor the S moved the eye

    viewer.click(LEFT + 240, 190)
    viewer.until_said("Pixel 240, 190")
    hit = re.search(r"hit = ([^;]+);", viewer.terminal)[1].split(",")
    position = beside_panel(scene, pass_name="position")[190, LEFT + 240]
    assert np.array(hit, float) / 1.5 == pytest.approx(position, abs=1e-3)
    viewer.press("Escape")
    assert viewer.exit_status() == 0

    open_viewer(scene, *WIDE).until_shows(snapshot(scene), np.s_[:-45])


def test_a_drag_that_began_on_the_picture_moves_no_control(open_viewer):
    viewer = open_viewer("cube", *WIDE)
    handle = find_control(viewer, "fov", "Field of view")
    viewer.drag((500, handle[1]), (handle[0] + 30, handle[1]))
    viewer.until(
        lambda: differing(viewer.pixels()[BESIDE_PANEL], beside_panel("cube")[BESIDE_PANEL]) > 0.1,
        "the view to turn",
    )
    viewer.at_rest()
    assert viewer.title == "cube.toml - Interiors"


def test_a_uniform_added_to_a_shader_gets_a_control(open_viewer, tmp_path):
    scene = init_project(tmp_path / "project")
    shader = scene.parent / "shaders/grid.frag"
    viewer = open_viewer(scene, *WIDE)
    shader.write_text(
        shader.read_text().replace("void main()", "void plain()")
        + "uniform float dimmer = 1.0;\nvoid main() { plain(); result.rgb *= dimmer; }\n"
    )
    viewer.until_said("Reloaded")
    viewer.click(*find_control(viewer, "dimmer", "dimmer"))
    viewer.press("ctrl+a")
    viewer.do("type", "0.25")
    viewer.press("ctrl+s")  # with no Enter first
    viewer.until_said("Saved")
    assert load_scene(scene).uniforms == {"dimmer": 0.25}
    viewer.until_shows(beside_panel(scene), BESIDE_PANEL)


def test_bookmarks_of_a_bundled_scene_are_saved_to_a_new_file(open_viewer, tmp_path):
    viewer = open_viewer("cube", *WIDE)
    viewer.press("b", "e", "e", "b", "ctrl+s")
    viewer.until_said("Saved")
    saved = load_scene(tmp_path / "cube.toml")
    first, second = saved.bookmark
    assert saved.camera == load_scene("cube").camera
    assert dict(saved.camera).items() <= dict(first).items()
    assert second.position[:2] == first.position[:2] and second.position[2] > first.position[2]
    viewer.press("b", "Escape")
    assert viewer.exit_status() == 0
    assert "not saved" in viewer.terminal


def test_the_divider_parts_the_shader_from_real_triangles(open_viewer, tmp_path):
    scene = init_project(tmp_path / "project")
    rooms = snapshot(scene)
    shader = scene.parent / "shaders/grid.frag"
    shader.write_text(  # the two sides look alike, unless one is marked
        shader.read_text().replace("void main()", "void plain()")
        + "void main() {\nplain();\n#ifndef REAL_TRIANGLES\nresult.g = 0.0;\n#endif\n}\n"
    )
    marked = snapshot(scene)
    strip = np.s_[100:340, 310:370]
    assert differing(rooms[strip], marked[strip]) > 0.3

    viewer = open_viewer(scene, *WIDE)
    viewer.press("c")
    viewer.at_rest()
    viewer.until_shows(marked, strip)
    viewer.drag((400, 300), (250, 300))
    viewer.until(lambda: differing(viewer.pixels()[strip], rooms[strip]) < 0.1, "the real rooms")


def test_the_labels_of_the_split_view_leave_the_panels_buttons_alone(open_viewer):
    viewer = open_viewer("cube", *WIDE)
    viewer.press("Tab")
    buttons = np.s_[:30, :LEFT]
    before = viewer.at_rest()[buttons]
    viewer.press("c")
    assert differing(viewer.at_rest()[buttons], before) == 0


def test_a_probed_zero_has_no_sign():
    assert as_text((-1e-9, -0.5)) == "0.0000, -0.5000"


def test_a_square_room_is_added_once_its_format_is_chosen(open_viewer, tmp_path):
    Image.new("RGB", (8, 8), "red").save(tmp_path / "r.png")
    (tmp_path / "a.toml").write_text("[material.default]\nfloor = 'r.png'\n")
    viewer = open_viewer("a.toml", *WIDE)
    find_control(viewer, "rooms", "Rooms")
    viewer.choose("...##rooms", "##r.png", "Open", f"windowbox: {DESCRIPTIONS['windowbox']}")
    viewer.press("ctrl+s")
    viewer.until_said("Saved")
    (room,) = load_scene(tmp_path / "a.toml").material["default"].rooms
    assert (room.file.name, room.format) == ("r.png", "windowbox")


def test_export_writes_a_page_and_never_over_an_earlier_one(open_viewer, tmp_path):
    (tmp_path / "cube.html").write_text("mine")
    viewer = open_viewer("cube", *WIDE)
    viewer.press("Tab")
    viewer.choose("Export", TARGETS["web"])
    viewer.until_said("Exported")
    assert "interiorsReady" in (tmp_path / "cube-2.html").read_text(encoding="utf-8")
    assert (tmp_path / "cube.html").read_text() == "mine"


@pytest.mark.parametrize("height", [25, 500])
def test_no_message_covers_the_probe(open_viewer, tmp_path, height):
    scene = tmp_path / "wall.toml"
    scene.write_text(
        "[camera]\nposition = [0, -0.9, 0]\n[material.a]\nlayout = 'grid'\nfacade = 'none'\n"
    )
    viewer = open_viewer(scene, "--size", "960x540")
    viewer.press("Tab")
    viewer.click(650, height)
    viewer.until_said("room = ")
    ring, numbers = np.s_[height - 10 : height + 10, 640:660], np.s_[40:500, :LEFT]
    before = viewer.at_rest()
    scene.write_text("a mistake " * 8)
    viewer.until_said("not valid TOML")
    viewer.press("ctrl+s")
    viewer.until_said("not saved")
    after = viewer.at_rest()
    assert (after == np.multiply(ERROR_BACKGROUND[:3], 255).round()).all(axis=-1).sum() > 5000
    assert differing(before[ring], after[ring]) == differing(before[numbers], after[numbers]) == 0
