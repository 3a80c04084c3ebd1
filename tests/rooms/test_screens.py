"""Screens, from a material's name to the picture."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from tests.bake import models
from viewer.app import picture
from viewer.app.picture import Request
from viewer.camera import View
from viewer.render.renderer import Renderer
from viewer.rooms.bake import bake_file
from viewer.rooms.bake.screens import _kind
from viewer.rooms.room import TELEVISION
from viewer.rooms.roomfile import open_room, read_room, write_room
from viewer.scene.load import with_settings
from viewer.scene.schema import Scene

GLOW = {"emissiveFactor": [0.2, 0.2, 0.2]}
ROOMS = 9  # along the wall, of which the two at the ends are corner rooms
FRONT = View((0, -40, 0), (0, 0, 0), 40, ortho_height=3)


def on_back_wall(x, name, **material):
    return models.quad((x, 2, 4.9), (0.6, 0, 0), (0, -0.5, 0), name=name, **material)


@pytest.fixture(scope="module")
def room_file(tmp_path_factory):
    parts = [
        *models.walls(),
        models.ball((2, 2.6, 2), 0.15, subdivisions=1, emissiveFactor=[1, 1, 1]),
        models.quad((0.1, 1.8, 2), (0, 0, 1), (0, -0.6, 0), name="TVScreen.001", **GLOW),
        on_back_wall(1, "monitor", **GLOW),
        on_back_wall(2, "Laptop display", **GLOW),
        on_back_wall(3, "folding screen"),
    ]
    model = models.save(tmp_path_factory.mktemp("screens") / "den.glb", parts)
    bake_file(model, model.with_suffix(".room"), quality="draft")
    return model.with_suffix(".room")


@pytest.fixture(scope="module")
def renderer():
    with Renderer.headless() as made:
        yield made


def show(renderer, room_file, lit=1, **settings):
    material = {"facade": "none", "variation": False, "room_size": [4, 5, 3]}
    scene = {
        "building": [{"box": [4 * ROOMS, 20, 3]}],
        "light": {"hour": 23, "lit": lit},
        "material": {"default": {**material, "rooms": [{"file": str(room_file)}]}},
    }
    renderer.load(with_settings(Scene(), scene | settings))


def colors_at(renderer, seconds):
    """The mean colour of each room but the corner ones."""
    renderer.seconds = seconds
    shown = renderer.read(FRONT, (24 * ROOMS, 18), "color").astype(float)
    return shown.reshape(18, ROOMS, 24, -1)[2:-2, 1:-1, 2:-2, :3].mean(axis=(0, 2))


@pytest.mark.parametrize(
    ("name", "kind"),
    [("tv", 0), ("M_TV_Screen", 0), ("OldTelevision", 0), ("SCREEN2", 1), ("cctv", -1), ("", -1)],
)
def test_a_screen_is_known_by_a_whole_word_of_its_name(name, kind):
    assert _kind(name) == kind


def test_only_what_glows_and_is_named_so_is_a_screen(room_file):
    room = open_room(room_file)
    x, y, _ = (room.triangles.mean(axis=1) * room.size).T
    assert (room.screens == TELEVISION).tolist() == (x < 0.2).tolist()
    first, second, third = (set(room.screens[(y > 4.8) & (x // 1 == at)]) for at in (1, 2, 3))
    assert len(first | second) == 2 and min(first | second) > TELEVISION
    assert third == {0}


def test_screens_change_with_time_and_from_room_to_room(renderer, room_file):
    show(renderer, room_file)
    assert renderer.world.fitted.flickers and not renderer.animated
    colors = np.array([colors_at(renderer, seconds) for seconds in range(0, 24, 3)])
    assert (colors_at(renderer, 6) == colors[2]).all()
    blue = colors[..., 2]
    assert (np.ptp(blue, axis=0) > 2).all()
    assert np.corrcoef(blue.T)[np.triu_indices(ROOMS - 2, 1)].mean() < 0.5
    # Where the lamps are turned down, the room is cool and its flicker plain to see.
    watching = np.ptp(blue, axis=0).argmax()
    red, _, blues = colors[:, watching].T
    assert np.ptp(blues) > 20 and np.median(blues - red) > 10


def test_the_side_of_a_room_that_a_television_faces_is_where_its_light_goes(renderer, room_file):
    show(renderer, room_file)
    [kind] = renderer.world.fitted.library.types
    assert np.allclose(kind["television"], (0.1 / 4, 2.5 / 5, 1.5 / 3), atol=1e-3)
    assert np.allclose(kind["television_facing"], (1, 0, 0), atol=1e-3)


def test_screens_are_off_with_the_lamps(renderer, room_file):
    show(renderer, room_file, lit=0)
    assert (colors_at(renderer, 0) == colors_at(renderer, 5)).all()


def test_a_scene_can_stop_the_time(renderer, room_file):
    show(renderer, room_file)
    then = colors_at(renderer, 7)
    show(renderer, room_file, uniforms={"time": 7})
    assert not renderer.world.fitted.flickers
    assert (colors_at(renderer, 20) == then).all()


def test_a_room_file_with_no_screens_has_none(room_file, tmp_path):
    room = read_room(room_file)
    write_room(tmp_path / "a.room", replace(room, furniture=replace(room.furniture, screens=None)))
    plain = open_room(tmp_path / "a.room")
    assert b"screens.bin" not in plain.data
    assert plain.screens.tolist() == [0] * len(plain.triangles)


@pytest.mark.parametrize("software", [True, False])
def test_the_window_redraws_a_still_scene_only_on_a_gpu(renderer, room_file, monkeypatch, software):
    show(renderer, room_file)
    clock = SimpleNamespace(now=0.0)
    monkeypatch.setattr(picture, "time", SimpleNamespace(perf_counter=lambda: clock.now))
    monkeypatch.setattr(renderer, "software", software)
    window, request = (
        picture.Picture(renderer.ctx, renderer),
        Request(FRONT, (108, 9), "color", False),
    )
    first = window.pixels(request)
    assert not window.update(request, rest=0) and not window.changing
    clock.now = 1000.0
    assert (window.pixels(request) == first).all() == software
