"""A World is plain arrays, and its layouts are written once."""

import runpy
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from viewer import files, load_scene
from viewer.cache import Cache
from viewer.scene.schema import Scene
from viewer.texels import Table
from viewer.world import records
from viewer.world.furniture import furniture_table
from viewer.world.world import build_world

ROOT = Path(__file__).parents[2]


def test_building_a_world_imports_no_opengl():
    program = (
        "import sys, viewer; from viewer.world.world import build_world\n"
        "world = build_world(viewer.load_scene('city'))\n"
        "list(world.fitted.library.pictures.read())\n"
        "build_world(viewer.load_scene('cube'))\n"
        "print([name for name in ('moderngl', 'glcontext', 'glfw') if name in sys.modules])"
    )
    result = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, cwd=ROOT
    )
    assert (result.stderr, result.stdout) == ("", "[]\n")


def test_the_generated_glsl_is_up_to_date():
    for name, text in runpy.run_path(str(ROOT / "scripts/make_records.py"))["generated"]().items():
        stored = (files.bundled("shaders") / name).read_text(encoding="utf-8")
        assert stored == text, "run python scripts/make_records.py"


def test_no_table_is_wider_than_4096():
    textures = build_world(load_scene("city")).fitted.textures
    tables = [each.words for each in textures.values() if isinstance(each, Table)]
    assert len(tables) == 4
    assert max(words.shape[1] for words in tables) <= 4096
    assert max(len(words) for words in tables) > 1


@given(st.permutations(list(records.RECORDS.values())), st.integers(0, 1500), st.integers(1, 1500))
def test_records_lie_where_their_index_says_and_within_one_row(kinds, count, more):
    first, second = np.zeros(count, kinds[0]), np.zeros(more, kinds[1])
    name = second.dtype.names[0]
    second[name].T[...] = np.arange(1, more + 1)
    table, _ = records.packed(first, second)
    start = records.start_after(count, *kinds[:2])
    assert start * second.itemsize >= first.nbytes
    rows = table.words.reshape(len(table.words), -1).view(second.dtype)  # fails if one straddles
    assert np.array_equal(rows.ravel()[start : start + more][name], second[name])


@pytest.mark.parametrize("octant", range(8))
def test_a_ray_that_meets_every_box_reaches_every_triangle_once(octant):
    room = build_world(load_scene("tower")).fitted.library.pieces[octant]
    table, places = furniture_table([room])
    links = table.words.reshape(-1, 4)[places["first_node"][0] + octant * places["nodes"][0] :, 3]
    triangles, boxes, at = [], 0, 0
    while at != records.NODE_END:
        word, boxes = int(links[at]), boxes + 1
        leaf = word >= records.NODE_LEAF
        triangles += [(word >> 17 & 0x3FFF) + n for n in range(leaf * (1 + (word >> 16 & 1)))]
        at = word & 0xFFFF if leaf else word >> 16
    assert sorted(triangles) == list(range(len(room.triangles)))
    assert boxes < 0.9 * places["nodes"][0]  # those not worth testing are skipped


def test_a_new_hour_or_colour_rebuilds_no_buildings_or_rooms():
    cache = Cache()
    before, after = (
        build_world(load_scene("tower", settings), cache).fitted
        for settings in ({}, {"light.hour": 9, "material.tower.wall_color": "red"})
    )
    assert after.textures["building_table"] is before.textures["building_table"]
    assert after.library is before.library and after.mesh is before.mesh
    assert not np.array_equal(after.styles["wall_color"], before.styles["wall_color"])


def test_a_large_city_shows_its_progress_once_and_not_for_each_new_hour(capsys, monkeypatch):
    monkeypatch.setattr("viewer.buildings.report.MANY_BUILDINGS", 1)
    cache = Cache()
    for hour, shown in ((9, True), (10, False)):
        scene = {"building": [{"box": (8, 8, 6)}], "light": {"hour": hour}}
        build_world(Scene.model_validate(scene), cache)
        assert ("Laying out the city: 100%" in capsys.readouterr().err) == shown
