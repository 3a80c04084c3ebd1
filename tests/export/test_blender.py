"""The Blender export, rendered by the Python that BLENDER_PYTHON names, or by this one.

BLENDER_ENGINE=BLENDER_EEVEE renders with that instead of Cycles, which takes minutes with no GPU.
Its sky reaches into every corner, so its walls are too bright for the test of the sun.
"""

import importlib.util
import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import viewer
from tests.buildings import shapes
from tests.export import small_scenes
from tests.export.pictures import mean_error, on_buildings, snapshot
from viewer.export.blender import rooms
from viewer.scene.schema import Scene


@pytest.fixture
def in_blender(tmp_path):
    """`in_blender(scene, size, moved=False)` gives (H, W, 3) uint8."""
    python = os.environ.get("BLENDER_PYTHON") or (
        importlib.util.find_spec("bpy") and sys.executable
    )
    if not python:
        pytest.skip("no bpy; set BLENDER_PYTHON to a Python that has it")

    def render(scene, size, moved=False):
        folder, engine = tmp_path / "out", os.environ.get("BLENDER_ENGINE", "CYCLES")
        viewer.export_scene(scene, folder, to="blender")
        shot = {"folder": str(folder), "size": size, "engine": engine, "moved": moved}
        driver = Path(__file__).with_name("blender_driver.py")
        # The tests hold Mesa to OpenGL 3.3, and EEVEE needs more.
        own = {name: value for name, value in os.environ.items() if not name.startswith("MESA_GL")}
        subprocess.run([python, driver, json.dumps(shot)], check=True, env=own)
        return np.array(Image.open(folder / "render.png").convert("RGB"))

    return render


def away_from_edges(labels):
    around = np.lib.stride_tricks.sliding_window_view(np.pad(labels, 1, mode="edge"), (3, 3))
    return (around == labels[..., None, None]).all(axis=(2, 3))


def test_the_script_is_the_same_whatever_the_scene_is_called(tmp_path):
    path = tmp_path / '"""\'); import os #.toml'
    path.write_text('[[building]]\nbox = [1, 1, 1]\n[material.default]\nlayout = "grid"\n')
    for name, scene in (("a", viewer.load_scene(path)), ("b", viewer.load_scene("cube"))):
        viewer.export_scene(scene, tmp_path / name, to="blender")
    assert (tmp_path / "a/build.py").read_bytes() == (tmp_path / "b/build.py").read_bytes()


def test_more_rooms_than_the_tables_hold_are_refused(tmp_path):
    document = small_scenes.wall(tmp_path, rooms.TABLE_WIDTH, 2100)
    with pytest.raises(viewer.InputError, match="16 million rooms"):
        viewer.export_scene(Scene.model_validate(document), tmp_path / "out", to="blender")


@pytest.mark.engine
@pytest.mark.parametrize("moved", [False, True], ids=["in place", "moved, turned and scaled"])
def test_each_window_has_the_viewers_room(tmp_path, in_blender, moved):
    """A long wall, whose rooms run over several rows of the tables, and a round tower."""
    document = small_scenes.wall(tmp_path, 1500, 4)
    tower = shapes.prism(shapes.regular(48, 8), 9)
    building = small_scenes.model(tmp_path / "tower.obj", wall=tower)
    document["building"].append(building | {"position": [-9, -6, 0], "rotation": [0, 0, 25]})
    document["camera"] = {"position": [6, -34, 7], "target": [0, 0, 6], "fov": 24}
    for keys in (document["camera"], *document["building"]):
        for name in keys.keys() & {"position", "target"}:
            keys[name] = (keys[name] + small_scenes.NATIONAL_GRID).tolist()
    document["light"] |= {"hour": 23, "lit": 1}
    scene, size = Scene.model_validate(document), (320, 120)
    picture = in_blender(scene, size, moved)

    room, albedo = small_scenes.passes(scene, size, "room", "albedo")
    expected = small_scenes.color_index(albedo)
    judged = (room > 0) & away_from_edges(8 * room + expected)
    same = small_scenes.color_index(picture) == expected
    shares = [same[judged & (room == each)].mean() for each in np.unique(room[judged])]
    assert len(shares) > 40 and same[judged].mean() > 0.99
    assert min(shares) > 0.9


@pytest.mark.engine
def test_the_viewers_lamps_are_on_at_night(tmp_path, in_blender):
    document = small_scenes.wall(tmp_path, facade="brick", rooms=[small_scenes.grey_room(tmp_path)])
    document["light"] |= {"hour": 21}
    scene, size = Scene.model_validate(document), (256, 96)
    picture = in_blender(scene, size)
    room = viewer.render_scene(scene, size=size, pass_name="room")
    ours, expected = (
        np.array([np.median(each[room == number], axis=0) for number in np.unique(room[room > 0])])
        for each in (picture, snapshot(scene, picture))
    )
    lit = expected[:, 0] > 70
    assert 0.3 < lit.mean() < 0.8 and ((ours[:, 0] > 70) == lit).all()
    assert mean_error(ours, expected) < 8


@pytest.mark.engine
def test_the_sun_lights_the_walls_that_it_does_in_the_viewer(tmp_path, in_blender):
    document = small_scenes.street(tmp_path, facade="plaster") | {"light": {"hour": 7.5, "haze": 0}}
    scene, size = Scene.model_validate(document), (240, 80)
    picture = in_blender(scene, size)
    room = viewer.render_scene(scene, size=size, pass_name="room")
    solid = on_buildings(scene, picture) & away_from_edges(room) & (room == 0)
    ours, expected = (each[solid].mean(axis=-1) for each in (picture, snapshot(scene, picture)))
    assert np.corrcoef(ours, expected)[0, 1] > 0.8
    assert ours.mean() == pytest.approx(expected.mean(), abs=15)


@pytest.mark.engine
def test_the_grid_layout_looks_as_in_the_viewer(in_blender):
    place = {"building.0.rotation": [10, 0, 30], "building.0.position": [0.1, 0.2, 0]}
    scene = viewer.load_scene("cube", place | {"material.classic.facade": "none"})
    picture = in_blender(scene, (240, 180))
    expected = viewer.render_scene(scene, size=(240, 180), samples=16)
    assert mean_error(picture, expected, on_buildings(scene, picture)) < 6
