"""A client's notes, done by mouse in the real window, against the gallery's, which are typed."""

from pathlib import Path

import numpy as np

from viewer import load_scene
from viewer.app.viewport import Viewport
from viewer.camera import resolve
from viewer.render.renderer import Renderer
from viewer.render.sample import make_sample

TYPED = Path(__file__).parents[2] / "docs" / "gallery" / "proposal.toml"
VIEWPORT = Viewport((960, 540), 1, beside_panel=True)
BOUNDS = np.array([[0, 0, 0], [120, 30, 20]])


def on_front(x, z):
    """Where the window shows that point of the proposal's street front."""
    view = VIEWPORT.showing(resolve(load_scene(TYPED).camera, BOUNDS, 16 / 9))
    clip = make_sample(view, VIEWPORT.size, BOUNDS[None]).clip_from(np.array([x, 12, z]))[:, 3]
    across, down = (0.5 + clip[:2] / clip[3] * (0.5, -0.5)) * VIEWPORT.size
    return VIEWPORT.left + round(across), round(down)


def pictures(*paths):
    with Renderer.headless() as renderer:
        for scene in map(load_scene, paths):
            renderer.load(scene)
            yield renderer.read(resolve(scene.camera, renderer.bounds, 16 / 9), (256, 144))


def test_the_job_by_mouse_renders_as_the_job_in_toml(open_viewer, tmp_path):
    street = TYPED.read_text().partition("\n[[rule]]")[0]
    before, by_mouse = tmp_path / "before.toml", tmp_path / "mouse.toml"
    for path in before, by_mouse:
        path.write_text(street)
    viewer = open_viewer(by_mouse, "--size", "960x540")
    viewer.press("bracketright", "Tab")  # the albedo pass, which is quick to draw after each edit

    def write_sign(text):
        viewer.click(*viewer.beside("Sign"))
        viewer.enter(text)

    viewer.click(*on_front(59, 7))
    viewer.choose("Off")
    viewer.click(*on_front(61, 9))  # the same window
    viewer.choose("On", "None", "Loft", "No window", "Undo")

    viewer.click(*on_front(56, 11))
    viewer.choose("Storey", "None", "Vacant floor")
    write_sign("To let")

    viewer.click(*on_front(60, 1.5))
    viewer.choose("Storey", "On", "Restaurant")
    write_sign("Trattoria")

    # Last, so that it must be put before the narrower rules if it is not to undo them.
    viewer.choose("Building", "Off", "##material", "##material white", "Save")
    viewer.until_said("Saved")
    viewer.stop()

    assert by_mouse.read_text().startswith(street)
    assert len(load_scene(by_mouse).rule) == len(load_scene(TYPED).rule)
    old, mouse, typed = pictures(before, by_mouse, TYPED)
    assert np.array_equal(mouse, typed)
    assert (abs(mouse.astype(int) - old).max(axis=-1) > 30).mean() > 0.05
