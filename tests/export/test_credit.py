"""One key puts a map's credit on pictures and exports."""

import json
import logging
import struct

import numpy as np
import pytest

from tests.buildings.maps import TOWN, Osm, write_geojson
from viewer import InputError, export_scene, load_scene, render_scene
from viewer.render.credit import with_credit
from viewer.world.world import build_world

OSM = "© OpenStreetMap contributors"
GRID = {"material.default.layout": "grid"}


def test_a_map_asks_for_its_credit_until_the_scene_has_the_key(tmp_path, caplog):
    caplog.set_level(logging.INFO)
    path = Osm(TOWN).write(tmp_path / "town.osm")
    assert build_world(load_scene(path, GRID | {"credit": True})).credit == OSM
    assert build_world(load_scene(path, GRID | {"credit": False})).credit == ""
    assert OSM not in caplog.text
    assert build_world(load_scene(path, GRID)).credit == ""
    assert OSM in caplog.text
    with pytest.raises(InputError, match="credit: no map says"):
        build_world(load_scene(write_geojson(tmp_path / "own.geojson"), GRID | {"credit": True}))


def test_a_picture_has_it_in_its_corner_and_numbers_do_not():
    scenes = [load_scene("cube", {"credit": credit}) for credit in (OSM, False)]
    marked, plain = (render_scene(scene, size=(240, 96)) for scene in scenes)
    rows, columns = np.nonzero((marked != plain).any(axis=2))
    assert (rows.max(), columns.max()) == (95, 239)
    assert rows.min() > 72
    assert columns.min() > 60
    assert marked[rows, columns].max() > 240
    marked, plain = (render_scene(scene, size=(24, 16), pass_name="albedo") for scene in scenes)
    assert (marked == plain).all()


@pytest.mark.parametrize("shape", [(1, 1, 3), (200, 90, 4), (9, 400, 3)])
def test_it_wraps_to_fit_any_picture_and_shows_on_a_clear_one(shape):
    marked = with_credit(np.zeros(shape, np.uint8), OSM)
    assert marked.shape == shape
    assert marked[-1, -1].all()
    assert shape[0] < 200 or marked[..., 3].any(axis=1).sum() > 25


@pytest.mark.parametrize(
    ("to", "output", "file", "written"),
    [
        ("web", "a.html", "a.html", "<footer>© &lt;b&gt; &quot;$x&quot;</footer>"),
        ("three", "a", "a/index.html", "<footer>© &lt;b&gt; &quot;$x&quot;</footer>"),
        ("godot", "a", "a/main.tscn", 'text = "© <b> \\"$x\\""'),
        ("blender", "a", "a/scene.json", '"credit": "\\u00a9 <b> \\"$x\\""'),
    ],
)
def test_an_export_has_it_as_text(tmp_path, to, output, file, written):
    export_scene(load_scene("cube", {"credit": '© <b>\n"$x"'}), tmp_path / output, to=to)
    assert written in (tmp_path / file).read_text(encoding="utf-8")


def test_gltf_has_it_even_without_the_key(tmp_path):
    export_scene(load_scene(Osm(TOWN).write(tmp_path / "town.osm"), GRID), tmp_path / "a.glb")
    data = (tmp_path / "a.glb").read_bytes()
    document = json.loads(data[20 : 20 + struct.unpack_from("<I", data, 12)[0]])
    assert document["asset"]["copyright"] == OSM
