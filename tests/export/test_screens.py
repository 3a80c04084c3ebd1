"""Televisions flicker in each engine as they do in the viewer."""

import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view

import viewer
from tests.export import godot
from tests.export.pictures import mean_error
from tests.export.test_three_host import Host, exported  # noqa: F401 - a fixture
from tests.export.test_web_pictures import ON_A_GPU
from viewer.scene.load import with_settings
from viewer.scene.schema import Scene

pytestmark = [pytest.mark.engine, pytest.mark.slow]

SIZE = (320, 180)
LATER = 7.0  # seconds
SAMPLES = 4
WITHOUT_DELAY = "performance.now = () => 0;"
DRAWN_AT = """seconds => new Promise((resolve, reject) => {
  const { stage } = interiors, { draw } = stage;
  Object.defineProperty(stage, "seconds", { get: () => seconds, set() {} });
  stage.draw = function (...frame) {
    draw.apply(this, frame);
    if (this.screenSeconds !== seconds) return;
    this.draw = () => {};
    resolve();
  };
  setTimeout(reject, 120000, new Error("The page has stopped drawing"));
})"""
"""Holds the page's clock at a time, and waits until the page draws that of its own accord."""

EVENING = {
    "camera": {"position": [0, -17, 6], "target": [0, 0, 6], "fov": 25},
    "light": {"hour": 23, "lit": 1, "bloom": 0},
    "building": [{"box": [28, 10, 12], "position": [0, 0, 6]}],
    "material": {
        "default": {"facade": "none", "blinds": 0, "rooms": [{"bundled": "living_tv"}]},
    },
}


@pytest.fixture(scope="module")
def scene():
    return with_settings(Scene(), EVENING)


def assert_shows(picture, scene, seconds, samples=1):
    """Away from the furniture's outlines, which only the viewer and the page smooth."""
    scenes = (with_settings(scene, {"uniforms.time": each}) for each in (seconds, 0))
    now, at_first = (viewer.render_scene(each, size=SIZE, samples=samples) for each in scenes)
    around = sliding_window_view(np.pad(now.mean(axis=-1), 1, mode="edge"), (3, 3))
    even = np.ptp(around, axis=(2, 3)) < 12
    assert mean_error(picture, now, even) < 1.5
    assert mean_error(picture, at_first, even) > 5


def test_three_follows_the_time_that_its_host_sets(scene, exported, open_tab):  # noqa: F811
    host = Host(scene, open_tab(exported(scene) + "host.html", SIZE))
    assert_shows(host.draw(f"buildings.time = {LATER};"), scene, LATER)


@godot.needed
def test_godot_follows_its_clock(scene, tmp_path):
    viewer.export_scene(scene, tmp_path, to="godot")
    stopped = godot.Step({"Buildings:process_mode": 4, "Buildings:_seconds": LATER})
    assert_shows(godot.pictures(tmp_path, "gl_compatibility", {"a": stopped})["a"], scene, LATER)


def test_the_page_flickers_only_on_a_fast_gpu(scene, tmp_path, open_tab, monkeypatch):
    monkeypatch.setattr("viewer.render.passes.gathering.STILL_SAMPLES", SAMPLES)
    viewer.export_scene(scene, page := tmp_path / "page.html")
    slow = open_tab(page.as_uri() + "#bare", SIZE, before=WITHOUT_DELAY)
    slow.page.evaluate("interiorsReady")
    slow.page.wait_for_function("interiors.resting && interiors.stage.seconds > 0")
    assert slow.page.evaluate("interiors.stage.screenSeconds") == 0

    fast = open_tab(page.as_uri() + "#bare", SIZE, before=ON_A_GPU + WITHOUT_DELAY)
    fast.page.evaluate("interiorsReady")
    fast.page.wait_for_function("interiors.resting", polling=100)
    fast.page.evaluate(DRAWN_AT, LATER)
    picture = fast.picture()
    assert fast.errors == []
    assert_shows(picture, scene, LATER, samples=SAMPLES)
