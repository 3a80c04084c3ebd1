"""Roads, water, trees and lamps in the engines that run our shaders."""

import pytest

import viewer
from tests.export import godot
from tests.export.pictures import mean_error, snapshot
from tests.streets.towns import area, document, house, line, point
from viewer.scene.schema import Scene

pytestmark = [pytest.mark.engine, pytest.mark.slow]

MAP = [
    house(-20, 12, 20, 24, height=10),
    line((-60, 0), (60, 0), highway="secondary"),
    line((-60, -2), (60, -2), railway="tram"),
    area(-60, -30, 0, -8, natural="water"),
    area(3, -30, 60, -8, leisure="park"),
    point(4, 0, highway="crossing"),
    point(-9, 7, natural="tree", height=8),
]


@pytest.fixture
def scene(tmp_path):
    keys = {
        "camera": {"position": (6, -24, 7), "target": (-2, 0, 1)},
        "light": {"hour": 13, "bloom": 0},
        "material": {"default": {"rooms": [{"bundled": "empty_flat"}]}},
    }
    return Scene.model_validate(document(tmp_path, MAP, **keys))


def error(picture, scene):
    return mean_error(picture, snapshot(scene, picture))


def test_on_the_page(scene, tmp_path, open_tab):
    viewer.export_scene(scene, tmp_path / "page.html")
    tab = open_tab((tmp_path / "page.html").as_uri() + "#bare", (320, 180), offline=True)
    tab.page.evaluate("interiorsReady")
    assert error(tab.picture(), scene) < 1.5


def test_in_three(scene, tmp_path, node_modules, serve, open_tab):
    viewer.export_scene(scene, tmp_path / "three", to="three")
    (tmp_path / "three/node_modules").symlink_to(node_modules)
    tab = open_tab(serve(tmp_path / "three") + "#bare", (320, 180))
    tab.page.evaluate("interiorsReady.then(({ renderer }) => renderer.setAnimationLoop(null))")
    assert error(tab.picture(), scene) < 4


@godot.needed
def test_in_godot(scene, tmp_path):
    viewer.export_scene(scene, tmp_path / "godot", to="godot")
    pictures = godot.pictures(tmp_path / "godot", "gl_compatibility", {"own": godot.Step()})
    assert error(pictures["own"], scene) < 4
