import io
import json
import subprocess
import sys
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
import trimesh
from PIL import Image

from scripts.furnish.export import to_glb
from scripts.furnish.layouts import LAYOUTS, furnish
from scripts.furnish.model import Finish
from scripts.furnish.room import Room
from scripts.furnish.shapes import box
from viewer import files
from viewer.rooms.roomfile import open_room, read_room

SCRIPT = Path(__file__).parents[2] / "scripts" / "make_rooms.py"
BUNDLED = files.bundled("textures") / "rooms"


def load(room):
    return trimesh.load_scene(io.BytesIO(to_glb(room)), "glb", process=False)


def make_rooms(*arguments):
    return subprocess.run([sys.executable, SCRIPT, *arguments], capture_output=True, text=True)


@pytest.mark.parametrize("name", LAYOUTS)
def test_a_model_keeps_within_its_room_and_has_lamps(name):
    room = furnish(name)
    low, high = room.furniture.bounds
    assert (low[:2] >= 0).all() and (high.round(2) <= (room.width, room.depth, 3)).all()
    assert max(part.finish.glow for part in room.furniture.parts) > 0.3


@pytest.mark.parametrize(
    ("side", "spot"), [("back", (1, 2, -5)), ("left", (0, 2, -1)), ("right", (4, 2, -1))]
)
def test_paint_and_furniture_meet_at_the_same_spot_on_a_wall(side, spot):
    room = Room(np.random.default_rng(0), "#ffffff", ())
    wall = getattr(room, side)
    wall.disc(1, 2, 0.1, "#ff0000")
    wall.add(box(0.02, 0.02, 0.02, "#000000"), 1, 2)
    red = []
    for mesh in load(room).geometry.values():
        if mesh.visual.material.baseColorTexture is None:
            assert np.allclose(mesh.vertices, spot, atol=0.03)
            continue
        corners = np.column_stack([mesh.vertices, np.ones(len(mesh.vertices))])
        uv = np.array([*spot, 1]) @ np.linalg.lstsq(corners, mesh.visual.uv)[0]
        if np.isclose(mesh.vertices, spot).all(axis=0).any():
            red.append(mesh.visual.material.to_color(uv[None])[0, :3].tolist())
    assert red == [[255, 0, 0]]


def test_the_bundled_files_are_the_rooms_that_the_code_makes_and_keep_to_their_budgets():
    rooms = {path.stem: open_room(path) for path in BUNDLED.glob("*.room")}
    assert {name: room.use for name, room in rooms.items()} == {
        name: use for name, (use, _) in LAYOUTS.items()
    }
    assert Counter(room.use for room in rooms.values()) == {"home": 12, "office": 9, "shop": 7}
    sizes = [tuple(np.round(room.size, 2)) for room in rooms.values()]
    assert Counter(sizes) == {(4, 5, 3): 21, (10, 6, 3): 7}
    for room in rooms.values():
        assert len(room.triangles) <= (3500 if room.size[0] < 5 else 5000)
        room.unpack()
    assert sum(path.stat().st_size for path in BUNDLED.iterdir()) < 22e6


def test_a_lamp_brighter_than_1_is_exported_with_a_strength():
    room = Room(np.random.default_rng(0), "#ffffff", ())
    room.add(box(1, 1, 1, Finish("#ffffff", 12)), 2, 2)
    data = to_glb(room)
    materials = json.loads(data[20 : 20 + int.from_bytes(data[12:16], "little")])["materials"]
    [lamp] = [material for material in materials if "extensions" in material]
    assert lamp["emissiveFactor"] == [1, 1, 1]
    assert lamp["extensions"]["KHR_materials_emissive_strength"] == {"emissiveStrength": 12}


def test_the_script_writes_the_same_model_in_every_process(tmp_path):
    assert make_rooms("empty_flat", "--models", tmp_path).returncode == 0
    assert [path.name for path in tmp_path.iterdir()] == ["empty_flat.glb"]
    assert (tmp_path / "empty_flat.glb").read_bytes() == to_glb(furnish("empty_flat"))


def test_the_script_bakes_a_room_and_draws_it(tmp_path):
    assert make_rooms("empty_flat", "--quality", "draft", "--output", tmp_path).returncode == 0
    assert read_room(tmp_path / "empty_flat.room").use == "home"
    sheet = tmp_path / "sheet.jpg"
    assert make_rooms("empty_flat", "--output", tmp_path, "--sheet", sheet).returncode == 0
    with Image.open(sheet) as picture:
        blue_wall, cream_wall = picture.getpixel((40, 120)), picture.getpixel((375, 120))
    assert blue_wall[2] > blue_wall[0]
    assert cream_wall[2] < cream_wall[0]


def test_an_unknown_room_is_refused_with_the_list_of_rooms():
    result = make_rooms("ballroom")
    assert result.returncode == 2
    assert 'no room "ballroom"' in result.stderr
    assert "kitchen" in result.stderr
