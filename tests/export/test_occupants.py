"""Python's list of who is behind each window, against what the shader shows there."""

import numpy as np
import pytest

from tests.export import small_scenes
from viewer.images import LINEAR_FROM_BYTE
from viewer.scene.schema import Scene
from viewer.world import occupants
from viewer.world.world import build_world

COLUMNS, STOREYS = 12, 5
WIDTH, HEIGHT = 16, 12  # of a room, in pixels


def listed(scene):
    """The fitted buildings, all occupants, and (storey, column) indices of the front's."""
    fitted = build_world(scene).fitted
    rooms = occupants.occupants(fitted)
    front = np.flatnonzero(fitted.faces["normal"][rooms.face, 1] < -0.9)
    return fitted, rooms, front.reshape(STOREYS, COLUMNS + 2)[:, 1:-1]


def shown(scene, *names):
    """By storey and column: the pixel in the middle of the left half of each room."""
    pictures = small_scenes.passes(scene, (WIDTH * COLUMNS, HEIGHT * STOREYS), *names)
    return [picture[::-1][HEIGHT // 2 :: HEIGHT, WIDTH // 4 :: WIDTH] for picture in pictures]


@pytest.mark.parametrize(("variation", "version"), [(True, 1), (False, 1), (True, 2)])
def test_each_window_has_the_listed_room_the_listed_way_round(tmp_path, variation, version):
    document = small_scenes.wall(tmp_path, COLUMNS, STOREYS, variation=variation, shops=True)
    document["material"]["default"]["rooms"][2]["use"] = "shop"
    scene = Scene.model_validate(document | {"version": version})
    fitted, rooms, front = listed(scene)
    mirrored = occupants.mirrored(rooms.seed, variation)[front]
    expected = 2 * occupants.room_of_type(fitted)[rooms.type[front]] + mirrored
    assert len(np.unique(expected)) == (6 if variation else 3)
    albedo, position = shown(scene, "albedo", "position")
    assert (small_scenes.color_index(albedo) == expected).all()
    assert position[..., 1] == pytest.approx(occupants.depths(fitted, rooms)[front], abs=1e-3)


@pytest.mark.parametrize(("use", "version"), [("home", 1), ("office", 1), ("office", 2)])
def test_each_room_has_the_listed_lamps(tmp_path, use, version):
    document = small_scenes.wall(tmp_path, COLUMNS, STOREYS, use=use, shops=True, variation=False)
    document["light"] |= {"hour": 22}
    document["material"]["default"]["rooms"] = [small_scenes.grey_room(tmp_path)]
    rules = [
        {"where": {"storeys": 1}, "lamp": "on", "lamp_color": "#ffb070"},
        {"where": {"storeys": 2}, "lamp": "off"},
    ]
    scene = Scene.model_validate(document | {"version": version, "rule": rules})
    fitted, rooms, front = listed(scene)
    lamps = occupants.lamps(fitted, rooms)[front]
    light, on = LINEAR_FROM_BYTE[shown(scene, "color")[0]], lamps.any(axis=-1)
    assert 0.2 < on.mean() < 0.8
    assert on[1].all()
    assert not on[2].any()
    assert light[on].sum(axis=-1).min() > 3 * light[~on].sum(axis=-1).max()
    for channel in range(3):  # the film curve is nearly straight in a dim room
        assert np.corrcoef(light[on][:, channel], lamps[on][:, channel])[0, 1] > 0.98
