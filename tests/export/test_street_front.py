"""Wall textures, signs and doors in the engines that run our shaders."""

import pytest
from PIL import Image

import viewer
from tests.export import godot
from tests.export.pictures import mean_error, on_buildings, snapshot
from tests.render.test_wall_texture import blotches, normal_map

pytestmark = [pytest.mark.engine, pytest.mark.slow]

SCENE = """
version = 2
camera = { position = [3, -6.5, 1.7], target = [0, 0, 2], fov = 45 }
light = { hour = 16 }
building = [{ box = [20, 8, 12], position = [0, 4, 6] }]
rule = [{ where = { at = [-4, 0, 1] }, sign = "Café Łódź" }]

[material.default]
facade = "brick"
use = "home"
rooms = [{ floor = "wall.png" }]
wall_texture = "wall.png"
wall_normal = "bumps.png"
wall_roughness = "wall.png"
"""


@pytest.fixture
def scene(tmp_path):
    wall = blotches()
    Image.fromarray(wall).save(tmp_path / "wall.png")
    Image.fromarray(normal_map(wall[..., 0] / 40)).save(tmp_path / "bumps.png")
    (tmp_path / "scene.toml").write_text(SCENE, encoding="utf-8")
    return viewer.load_scene(tmp_path / "scene.toml")


def error(picture, scene):
    return mean_error(picture, snapshot(scene, picture), on_buildings(scene, picture))


def test_on_the_page(scene, tmp_path, open_tab):
    viewer.export_scene(scene, tmp_path / "page.html")
    tab = open_tab((tmp_path / "page.html").as_uri() + "#bare", (320, 180), offline=True)
    tab.page.evaluate("interiorsReady")
    assert error(tab.picture(), scene) < 1


def test_in_three(scene, tmp_path, node_modules, serve, open_tab):
    viewer.export_scene(scene, tmp_path / "three", to="three")
    (tmp_path / "three/node_modules").symlink_to(node_modules)
    tab = open_tab(serve(tmp_path / "three") + "#bare", (320, 180))
    tab.page.evaluate("interiorsReady.then(({ renderer }) => renderer.setAnimationLoop(null))")
    assert error(tab.picture(), scene) < 2.5


@godot.needed
def test_in_godot(scene, tmp_path):
    viewer.export_scene(scene, tmp_path / "godot", to="godot")
    pictures = godot.pictures(tmp_path / "godot", "gl_compatibility", {"own": godot.Step()})
    assert error(pictures["own"], scene) < 2.5
