"""Every target's camera against the viewer's, with a shifted lens."""

import pytest

import viewer
from tests.export import godot, small_scenes
from tests.export.pictures import mean_error, on_buildings, snapshot
from tests.export.test_blender import away_from_edges, in_blender  # noqa: F401
from tests.export.test_three_host import exported  # noqa: F401
from viewer.scene.load import with_settings
from viewer.scene.schema import Scene

SIZE = (240, 160)
LENSES = {
    "upright": {"upright": True},
    "orthographic": {"ortho_height": 24, "position": (-6, -32, 19)},
}


in_a_browser = pytest.mark.parametrize(
    "scene", ["upright", pytest.param("orthographic", marks=pytest.mark.slow)], indirect=True
)


@pytest.fixture(params=LENSES)
def scene(request, tmp_path):
    document = small_scenes.street(tmp_path, facade="brick")
    camera = {"position": (-6, -22, 2), "target": (0, 0, 11), "shift": (-0.2, -0.1)}
    changes = {"camera": camera | LENSES[request.param], "light": {"hour": 9, "bloom": 0}}
    return Scene.model_validate(document | changes)


def error(scene, picture):
    return mean_error(picture, snapshot(scene, picture), on_buildings(scene, picture))


def test_gltf_has_no_shift_and_says_so_where_moving_the_camera_will_not_do(scene, tmp_path, caplog):
    viewer.export_scene(scene, tmp_path / "out.glb")
    assert ("lens shift" in caplog.text) == (scene.camera.ortho_height is None)


@pytest.mark.engine
@in_a_browser
def test_the_page(scene, open_tab, tmp_path):
    viewer.export_scene(scene, tmp_path / "page.html")
    tab = open_tab((tmp_path / "page.html").as_uri() + "#bare", SIZE)
    tab.page.evaluate("interiorsReady")
    assert error(scene, tab.picture()) < 1.5


@pytest.mark.engine
@in_a_browser
def test_three(scene, open_tab, exported):  # noqa: F811
    tab = open_tab(exported(scene) + "#bare", SIZE)
    tab.page.evaluate("interiorsReady.then(({ renderer }) => renderer.setAnimationLoop(null))")
    assert error(scene, tab.picture()) < 5


@pytest.mark.engine
@godot.needed
@pytest.mark.parametrize("renderer", godot.RENDERERS)
def test_godot(scene, renderer, tmp_path):
    viewer.export_scene(scene, tmp_path / "out", to="godot")
    [picture] = godot.pictures(tmp_path / "out", renderer, {"": godot.Step()}, size=SIZE).values()
    assert error(scene, picture) < 5 > mean_error(picture, snapshot(scene, picture))


@pytest.mark.engine
def test_blender(scene, in_blender):  # noqa: F811
    scene = with_settings(scene, {"light.hour": 23, "light.lit": 1, "light.haze": 0})
    room, albedo = small_scenes.passes(scene, SIZE, "room", "albedo")
    expected = small_scenes.color_index(albedo)
    judged = (room > 0) & away_from_edges(8 * room + expected)
    same = small_scenes.color_index(in_blender(scene, SIZE)) == expected
    assert same[judged].mean() > 0.9
