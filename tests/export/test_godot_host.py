"""The exported buildings in another Godot project, among its own camera, sun, fog and objects."""

import shutil

import numpy as np
import pytest
from PIL import Image

from tests.export import godot
from tests.export.godot import Step, transform
from tests.export.pictures import mean_error, on_buildings, snapshot
from viewer import export_scene, files, load_scene, render_scene
from viewer.camera import View, rotation_matrix

pytestmark = [pytest.mark.engine, godot.needed]

SCENE = """
camera = { position = [13, -21, 7], target = [0, 0, 5], fov = 50 }
light = { hour = 14, bloom = 0, sky = "sky.png" }
ground = { visible = false }
building = [{ box = [16, 12, 9], position = [0, 0, 4.5] }]
material.default = { facade = "facade.png", back_wall = "wall.png", blinds = 0 }
"""
EYE, TARGET = np.array([13, -21, 7.0]), np.array([0, 0, 5.0])
BUILDINGS = "res://art/town/buildings.tscn"
TURN, AWAY = rotation_matrix((0, 0, 90)), np.array([300, -200, 10])
EYES_APART = 2.0


def box(name, middle, size):
    x, y, z = middle
    return {
        f"{name}:position": f"Vector3({x}, {z}, {-y})",
        f"{name}:scale": "Vector3({0}, {2}, {1})".format(*size),
    }


def magenta(name):
    return {
        f"{name}:material_override:shading_mode": 0,
        f"{name}:material_override:albedo_color": "Color(1, 0, 1, 1)",
    }


def sun_from(direction):
    return {"Sun:transform": transform(direction, (0, 0, 0))}


STEPS = {
    "alone": Step(
        add={"Town": BUILDINGS, "Camera": "Camera3D", "Air": "WorldEnvironment"},
        values={
            "Camera:transform": transform(EYE, TARGET),
            "Camera:fov": 50,
            "Air:environment:background_mode": 1,  # black
        },
    ),
    "copy": Step(
        add={"Copy": BUILDINGS},
        values={
            "Copy:position": "Vector3(300, 10, 200)",
            "Copy:rotation_degrees": "Vector3(0, 90, 0)",
            "Copy:hour": 22,
            "Camera:transform": transform(TURN @ EYE + AWAY, TURN @ TARGET + AWAY),
        },
    ),
    "first again": Step({"Camera:transform": transform(EYE, TARGET), "Copy:visible": False}),
    "poles": Step(
        add={"Before": "MeshInstance3D", "Behind": "MeshInstance3D"},
        values=box("Before", (0, -6.5, 5), (1, 0.5, 2))
        | box("Behind", (-5, -5.5, 5), (1, 0.5, 2))
        | magenta("Before")
        | magenta("Behind"),
    ),
    "sun in front": Step(
        add={"Sun": "DirectionalLight3D", "Floor": "MeshInstance3D"},
        values=sun_from((0, -1, 1))
        | box("Floor", (0, 0, -0.5), (80, 80, 1))
        | {"Before:visible": False, "Sun:shadow_enabled": True, "Sun:light_energy": 2},
    ),
    "shaded": Step(box("Before", (-4, -20, 19), (6, 1, 6)) | {"Before:visible": True}),
    "red sun": Step({"Before:visible": False, "Sun:light_color": "Color(1, 0, 0, 1)"}),
    "sun behind": Step(sun_from((0, 1, 1)) | {"Sun:light_color": "Color(1, 1, 1, 1)"}),
    "fog": Step(
        {
            "Air:environment:fog_enabled": True,
            "Air:environment:fog_light_color": "Color(0, 1, 0, 1)",
            "Air:environment:fog_density": 0.05,
            "Sun:visible": False,
            "Floor:visible": False,
        }
    ),
    "left eye": Step({"Air:environment:fog_enabled": False}, stereo=EYES_APART / 2),
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("host")
    facade = np.full((32, 32, 4), (200, 190, 180, 255), np.uint8)
    facade[6:22, 5:27, 3] = 0
    Image.fromarray(facade).save(folder / "facade.png")
    Image.new("RGB", (64, 32), (120, 170, 240)).save(folder / "sky.png")
    shutil.copy(files.bundled("textures") / "back_wall.png", folder / "wall.png")
    (folder / "town.toml").write_text(SCENE)
    export_scene(load_scene(folder / "town.toml"), folder / "out", to="godot")
    shutil.copytree(folder / "out/buildings", folder / "game/art/town")
    (folder / "game/project.godot").write_text("config_version=5\n[xr]\nshaders/enabled=true\n")
    return folder


@pytest.fixture(scope="module", params=godot.RENDERERS)
def shown(request, folder):
    return godot.pictures(folder / "game", request.param, STEPS, scene="")


def error_from_viewer(folder, picture, settings=None):
    scene = load_scene(folder / "town.toml", settings)
    return mean_error(picture, snapshot(scene, picture), on_buildings(scene, picture))


def at(picture, point):
    """The colour where a point of the scene is."""
    _, directions = View(tuple(EYE), tuple(TARGET)).rays(godot.SIZE)
    return picture.reshape(-1, 3)[np.argmax(directions @ (point - EYE))].astype(int)


LEFT_PIER, RIGHT_PIER = (-4, -6, 6.3), (4, -6, 6.3)


def test_with_no_sun_in_the_host_they_look_as_in_the_viewer(folder, shown):
    assert error_from_viewer(folder, shown["alone"]) < 2.5


def test_a_second_copy_is_moved_and_turned_and_has_its_own_hour(folder, shown):
    assert error_from_viewer(folder, shown["copy"], {"light.hour": 22}) < 2.5
    assert np.array_equal(shown["first again"], shown["alone"])


def test_they_sort_with_the_hosts_objects(shown):
    assert tuple(at(shown["poles"], (0, -6.75, 5))) == (255, 0, 255)
    behind = (-5, -5.75, 5)
    assert np.array_equal(at(shown["poles"], behind), at(shown["alone"], behind))


def test_they_take_the_direction_and_colour_of_the_hosts_sun(shown):
    lit, red, unlit = (at(shown[k], RIGHT_PIER) for k in ("sun in front", "red sun", "sun behind"))
    assert (lit > unlit + 40).all()
    assert red[0] > unlit[0] + 40
    assert abs(red[2] - unlit[2]) < 15


def test_the_hosts_objects_cast_shadows_on_them(shown):
    assert abs(at(shown["shaded"], LEFT_PIER) - at(shown["sun behind"], LEFT_PIER)).max() < 6
    assert abs(at(shown["shaded"], RIGHT_PIER) - at(shown["sun in front"], RIGHT_PIER)).max() < 3


def test_they_cast_shadows_on_the_hosts_objects(shown):
    assert at(shown["sun behind"], (-2, -8, 0)).max() < 100
    assert at(shown["sun behind"], (-20, 0, 0)).min() > 200


def test_they_take_the_hosts_fog(shown):
    clear, foggy = at(shown["alone"], RIGHT_PIER), at(shown["fog"], RIGHT_PIER)
    assert foggy[1] > foggy[0] + 50
    assert foggy[0] < clear[0] - 30


def test_a_corner_room_shows_the_sky_though_the_hosts_background_is_black(folder, shown):
    scene = load_scene(folder / "town.toml")
    seen_through = ~np.isfinite(render_scene(scene, size=godot.SIZE, pass_name="depth"))
    origins, directions = View(tuple(EYE), tuple(TARGET)).rays(godot.SIZE)
    on_front = origins + directions * (-6 - EYE[1]) / directions[..., 1:2]
    on_side = origins + directions * (8 - EYE[0]) / directions[..., :1]
    front, side = (abs(each - (0, 0, 4.5)) < (7.9, 5.9, 4.4) for each in (on_front, on_side))
    seen_through &= front[..., [0, 2]].all(axis=-1) | side[..., 1:].all(axis=-1)
    assert seen_through.sum() > 20
    assert shown["alone"][seen_through].max(axis=1).min() > 30


def test_each_eye_has_its_own_view_into_the_rooms(folder, shown):
    aside = -View(tuple(EYE), tuple(TARGET)).axes()[0] * EYES_APART / 2
    camera = {"camera.position": list(EYE + aside), "camera.target": list(TARGET + aside)}
    assert error_from_viewer(folder, shown["left eye"], camera) < 2.5
