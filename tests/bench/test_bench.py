"""That the benchmark compares like with like, and reports it. Nothing here depends on speed."""

import json
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from tests.few_rooms import ONE_ROOM
from viewer.bench import cases, scenes, timing
from viewer.bench.cases import FURNISHED, SUN_BEHIND, Bench
from viewer.bench.geometry import RealRooms
from viewer.bench.report import RATIOS, draw_plot, table
from viewer.cli import main
from viewer.render.renderer import Renderer, read_picture
from viewer.scene.load import with_settings

SIZE = (320, 180)


@pytest.fixture(scope="module")
def renderer():
    with Renderer.headless() as renderer:
        yield renderer


def test_the_real_triangles_show_the_same_picture_as_ours(renderer):
    scene, view = scenes.facade(4, 16 / 9, FURNISHED, sun=SUN_BEHIND)
    view = replace(view, position=(0, -26, 0), fov=12)  # too far for the eye to adapt to a room
    renderer.load(scene)
    ours = renderer.read(view, SIZE).astype(int)
    real = RealRooms(renderer, view, SIZE)
    error = abs(read_picture(real.draw()) - ours).max(axis=-1)
    assert real.triangles > 1000 * real.rooms
    assert (error > 24).mean() < 0.05


@pytest.mark.parametrize("rooms", [100, 1000])
def test_a_facade_fills_the_picture_with_the_rooms_asked_for(renderer, rooms):
    scene, view = scenes.facade(rooms, 16 / 9, {"facade": "none", "rooms": scenes.PICTURE_ROOMS})
    renderer.load(scene)
    numbers = renderer.read(view, SIZE, "room")
    assert numbers.all()
    assert rooms <= len(np.unique(numbers)) < 1.25 * rooms


def test_opaque_windows_differ_from_rooms_only_in_the_glass(renderer):
    material = {"facade": "stone", "rooms": scenes.PICTURE_ROOMS}
    scene, view = scenes.facade(4, 16 / 9, material, lit=0, bloom=0)
    pictures = []
    for opaque in (False, True):
        Bench(renderer, SIZE).drawing(scene, view, opaque=opaque)()
        pictures.append(read_picture(renderer.targets(SIZE)["display"]).astype(int))
    differs = abs(pictures[0] - pictures[1]).max(axis=-1) > 2
    glass = renderer.read(view, SIZE, "room") > 0
    assert differs[glass].mean() > 0.9
    assert differs[~glass].mean() < 0.1  # pixels that are part glass


def test_a_race_gives_each_draw_its_own_median(renderer, monkeypatch):
    clock = [0.0]
    monkeypatch.setattr(timing.time, "perf_counter", lambda: clock[0])

    def taking(*seconds):
        each = iter(seconds)
        return lambda: clock.__setitem__(0, clock[0] + next(each))

    monkeypatch.setattr(renderer, "software", True)
    slow, fast = timing.race(renderer, [taking(9, 3, 4, 50), taking(9, 1, 1, 1)], seconds=0)
    assert (slow.median_ms, fast.median_ms, fast.spread_ms) == (4000, 1000, 0)


@pytest.fixture
def small_cases(monkeypatch):
    """Every case, but with few rooms, few sets of shaders and the fewest rounds."""
    facade, load_scene = scenes.facade, cases.load_scene

    def small_facade(rooms, *more, **light):
        return facade(min(rooms, 16), *more, **light)

    def wall_in_place_of(name, settings=None):
        load_scene(name, settings)
        wall, _ = facade(16, 16 / 9, {"facade": "stone", "rooms": scenes.PICTURE_ROOMS})
        return with_settings(wall, settings or {})

    def short_race(*arguments, **options):
        return timing.race(*arguments, **options | {"seconds": 0})

    monkeypatch.setattr(scenes, "facade", small_facade)
    monkeypatch.setattr(cases, "load_scene", wall_in_place_of)
    monkeypatch.setattr(cases, "race", short_race)
    monkeypatch.setitem(FURNISHED, "rooms", ONE_ROOM)


def test_json_table_and_plot_give_every_ratio(small_cases, capsys, tmp_path):
    assert main(["bench", "--size", "32x18", "--json"]) == 0
    results = json.loads(capsys.readouterr().out)
    assert results["renderer"]
    assert list(results["ratios"]) == list(RATIOS)
    for key, (over, under) in results["pairs"].items():
        assert results["ratios"][key] == pytest.approx(over["median_ms"] / under["median_ms"])
        assert f"{results['ratios'][key]:.2f}" in table(results)
    results["pairs"]["many_over_few"][0] = {"median_ms": 2500, "spread_ms": 0, "runs": 1}
    assert "2500.000 (one run)" in table(results)
    draw_plot(results, tmp_path / "plot.png")
    assert len(Image.open(tmp_path / "plot.png").getcolors(2**16)) > 10
