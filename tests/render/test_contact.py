"""Contact shade, against the same frame without its passes."""

import numpy as np
import pytest

from tests.few_rooms import ONE_ROOM
from tests.painted_models import card, saved
from viewer.camera import View
from viewer.scene.schema import Scene

SIZE = (160, 120)
VIEW = View((1, -6, 4), (0, 0, 0.5))


@pytest.fixture
def lost(renderer, tmp_path):
    """A wall 2 m high stands along the X axis. Gives the light lost to it, and the light before."""

    def lost(view=VIEW, material=None, **document):
        wall = (card(-3, 3, 0, 2), {"doubleSided": True, **(material or {})})
        props = [{"file": saved(tmp_path / "wall.glb", wall)}]
        props += [{"file": props[0]["file"], "rotation": [0, 0, 90], "position": [-3, -3, 0]}]
        document = {"building": [], "prop": props, "light": {"sun_strength": 0}} | document
        renderer.load(Scene.model_validate(document))
        shaded, stage = renderer.read(view, SIZE, "linear")[..., 1], renderer.stage
        stage.color_passes = [step for step in stage.color_passes if "contact" not in step.name]
        plain = renderer.read(view, SIZE, "linear")[..., 1]
        return plain - shaded, plain

    return lost


def inside(mask):
    """Less its outline, which the film mixes with what lies beside it."""
    padded = np.pad(mask, 2, mode="edge")
    return np.lib.stride_tricks.sliding_window_view(padded, (5, 5)).all(axis=(2, 3))


def ground_and_wall(renderer):
    """Where each ray meets the ground, NaN if a wall is in the way; and where it meets a wall."""
    on_wall, (origin, direction) = renderer.read(VIEW, SIZE, "position"), VIEW.rays(SIZE)
    on_ground = origin - direction * origin[..., 2:] / direction[..., 2:]
    return np.where(np.isfinite(on_wall), np.nan, on_ground), on_wall


def test_the_foot_of_a_wall_and_an_inner_corner_lose_up_to_half_of_the_sky(lost, renderer):
    loss, light = lost()
    share, (ground, wall) = loss / light, ground_and_wall(renderer)
    x, y = ground[..., 0], ground[..., 1]
    hidden = (1 - 0.4 / np.hypot(0.4, 2)) / 2  # by an endless wall, 0.4 m from it
    assert hidden / 2 < share[(abs(x) < 1.5) & (abs(y + 0.4) < 0.15)].mean() < hidden
    in_corner = (wall[..., 0] < -2.8) & (wall[..., 1] > -0.2) & (abs(wall[..., 2] - 1) < 0.4)
    assert 0.25 < share[in_corner].mean() < 0.55
    assert not share[inside(wall[..., 0] > -1) & (wall[..., 2] > 0.4)].any()
    # No halo: the ground just past the wall's top in the picture is 6 m behind it.
    assert not share[inside((y > 2) | ((y < -2) & (x > -1)))].any()


def test_it_takes_no_sunlight(lost, renderer):
    shares = []
    for strength in (0, 1):
        loss, light = lost(light={"sun": [150, 60], "sun_strength": strength, "clouds": 0})
        ground = ground_and_wall(renderer)[0]
        foot = (abs(ground[..., 0]) < 1.5) & (abs(ground[..., 1] + 0.2) < 0.1)
        shares.append((loss / light)[foot].mean())
    assert 0 < shares[1] < 0.35 * shares[0]


def test_it_takes_nothing_from_what_shines(lost, renderer):
    loss, _ = lost(material={"emissiveFactor": [1, 1, 1]})
    assert loss.any() and not loss[inside(np.isfinite(ground_and_wall(renderer)[1][..., 0]))].any()


def test_it_never_falls_on_a_room_and_buildings_alone_do_not_pay_for_it(lost, renderer):
    house = {
        "building": [{"box": [12, 8, 6], "position": [0, 4.3, 3]}],
        "material": {"default": {"facade": "brick", "rooms": ONE_ROOM}},
    }
    loss, _ = lost(**house)
    rooms = renderer.read(VIEW, SIZE, "room") > 0
    assert loss.any() and inside(rooms).sum() > 100 and not loss[inside(rooms)].any()
    renderer.load(Scene.model_validate(house))
    assert not [step for step in renderer.stage.color_passes if "contact" in step.name]
