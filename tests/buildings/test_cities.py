"""The bundled city, and other people's."""

import runpy
from pathlib import Path

import pytest

from tests.buildings.shapes import area_of, assert_sound, load, rooms
from viewer.buildings.load import load_shell
from viewer.buildings.shell import Kind
from viewer.scene.load import load_scene


def test_the_bundled_city_is_what_its_script_writes():
    script = runpy.run_path(str(Path(__file__).parents[2] / "scripts" / "make_city.py"))
    scene = load_scene("city")
    assert scene.building[0].file.read_text() == script["city_text"]()
    assert (scene.ground.block, scene.ground.street) == (script["BLOCK"], script["STREET"])


def test_the_bundled_city_keeps_off_its_streets_and_loads_without_a_warning(caplog):
    scene = load_scene("city")
    shell = load_shell(scene.building[0], scene.material["default"].room_size)
    assert len(set(shell.buildings["family"])) > 300
    within = shell.triangles[..., :2] % scene.ground.block
    assert (within >= 9.5).all()
    assert (scene.ground.block - within >= 9.5).all()
    assert not caplog.text


@pytest.mark.parametrize(
    ("name", "keys", "buildings"),
    [
        ("3dbag_multi_lod.city.json", {}, 10),
        ("delft_lod1.city.json", {}, 160),
        ("delft_z_up.obj", {"up": "z"}, 160),
    ],
)
def test_real_towns_are_split_into_their_buildings(real_data, name, keys, buildings):
    shell = load(real_data / "cities" / name, **keys)
    assert_sound(shell)
    assert len(shell.buildings) == buildings
    assert len({room.building for room in rooms(shell)}) > 0.8 * buildings


@pytest.mark.parametrize("name", ["helsinki.geojson", "manhattan.geojson", "paris_etoile.glb"])
def test_real_cities_have_rooms_behind_much_of_their_walls(real_data, name):
    shell = load(real_data / "cities" / name)
    glazed = sum(room.width * room.height for room in rooms(shell))
    assert glazed > 0.5 * area_of(shell, Kind.WALL)
