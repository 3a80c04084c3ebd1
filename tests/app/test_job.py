"""A client's notes, done by mouse in the real window, against the same notes typed as rules."""

import numpy as np

from viewer import load_scene
from viewer.app.viewport import PANEL_WIDTH
from viewer.camera import resolve
from viewer.render.renderer import Renderer

STREET = """\
# Three houses on a street
version = 2

[camera]  # square on, so that 10 pixels are a metre beside the panel
position = [0, -40, 12]
target = [0, 0, 12]
ortho_height = 34.875

[light]
hour = 17.7  # dusk
lit = 0

[render]
quality = "low"

[[building]]
name = "proposal"
box = [20, 12, 18]
position = [0, 0, 9]

[[building]]  # the neighbours
box = [16, 12, 15]
position = [-18, 0, 7.5]

[[building]]
box = [16, 12, 21]
position = [18, 0, 10.5]

[material.default]
facade = "brick"
rooms = [{ bundled = "living_nordic" }, { bundled = "kitchen" }]
"""

BY_HAND = """
[material.new]
facade = "plaster"
panes = [1, 1]
wall_color = "#f4f3ef"
trim_color = "#f4f3ef"
frame_color = "#f4f3ef"
roof_color = "#f4f3ef"

[[rule]]
where = { building = "proposal" }
material = "new"

[[rule]]
where = { building = "proposal", storeys = [0] }
rooms = [{ bundled = "restaurant" }]
lamp = "on"
sign = "Trattoria"

[[rule]]
where = { building = "proposal", storeys = [3] }
rooms = [{ bundled = "empty_flat" }]

[[rule]]
where = { at = [15, -6, 8] }
lamp = "on"
"""


def on_screen(x, z):
    return round((PANEL_WIDTH + 960) / 2 + 10 * x), round(270 - 10 * (z - 12))


def pictures(*paths):
    with Renderer.headless() as renderer:
        for scene in map(load_scene, paths):
            renderer.load(scene)
            yield renderer.read(resolve(scene.camera, renderer.bounds, 16 / 9), (384, 216))


def test_the_job_by_mouse_renders_as_the_job_by_hand(open_viewer, tmp_path):
    before, by_mouse, by_hand = (tmp_path / f"{name}.toml" for name in ("old", "mouse", "hand"))
    for path, text in (before, STREET), (by_mouse, STREET), (by_hand, STREET + BY_HAND):
        path.write_text(text)
    viewer = open_viewer(by_mouse, "--size", "960x540")
    viewer.press("Tab")

    viewer.click(*on_screen(1, 1.5))
    viewer.choose("Storey", "On", "Restaurant")
    viewer.click(*viewer.beside("Sign"))
    viewer.enter("Trattoria")

    viewer.click(*on_screen(16, 7))
    viewer.choose("Off")
    viewer.click(*on_screen(17, 8))  # the same window
    viewer.choose("On", "No window", "Undo")

    viewer.click(*on_screen(-5, 10))
    viewer.choose("Storey", "Empty flat", "Building", "##material", "Plain white", "Save")
    viewer.until_said("Saved")
    viewer.stop()

    assert by_mouse.read_text().startswith(STREET)
    assert len(load_scene(by_mouse).rule) == 4
    old, mouse, hand = pictures(before, by_mouse, by_hand)
    assert np.array_equal(mouse, hand)
    assert (abs(mouse.astype(int) - old).max(axis=-1) > 30).mean() > 0.05
