"""The shade and the glow that go with trim, and what weather does to walls."""

import numpy as np
import pytest

from tests.render.test_outdoors import ROOMS


def block(camera, light, **material):
    """Its south wall runs from the origin to x = 20, and is 15 m high."""
    keys = {"facade": "plaster", "use": "home", "shops": False, "rooms": ROOMS, "weathering": 0}
    return {
        "camera": camera,
        "light": {"haze": 0, "bloom": 0, **light},
        "building": [{"box": [20, 12, 15], "position": [10, 6, 7.5]}],
        "material": {"default": keys | material},
    }


def facing(x, z, high, away=3):
    return {"position": (x, -away, z), "target": (x, 0, z), "ortho_height": high}


def test_a_cornice_hides_the_sky_from_the_wall_as_a_long_ledge_does(show):
    def wall(trim):
        keys = {"trim": trim, "window_width": 0, "ledge_height": 0}
        document = block(facing(10, 12.5, 4), {"sun_strength": 0, "hour": 12}, **keys)
        return show(document, "linear", size=(8, 16)).mean(axis=(1, 2))

    below = 15.1 - (14.375 - np.arange(16) / 4)
    hidden = 1 - np.sin(np.arctan2(below, 0.5))
    lost = 1 - wall("cornices") / wall(False)
    assert lost[0] > 0.08
    assert lost == pytest.approx(0.7 * hidden, abs=0.04)  # the rest is not from the sky


def test_a_balcony_shades_the_wall_under_it_from_sky_and_sun(show):
    def between_windows(trim, light):
        document = block(facing(6, 5.3, 0.4), light, trim=trim)
        return show(document, "linear", size=(4, 8)).mean()

    for light, most in (({"sun_strength": 0, "hour": 12}, 0.85), ({"sun": (180, 55)}, 0.4)):
        assert between_windows("balconies", light) < most * between_windows(False, light)


@pytest.mark.parametrize("from_height", [8, 4], ids=["floor", "underside"])
def test_a_lit_window_glows_on_the_balconies_by_it(show, from_height):
    camera = {"position": (6, -0.7, from_height), "target": (6, -0.6, 6), "fov": 10}
    dark, lit = (
        show(block(camera, {"hour": 23, "lit": share}, trim="balconies"), "linear", size=(8, 8))
        for share in (0, 1)
    )
    assert lit.mean() > 2 * dark.mean()


def test_dirt_lies_under_sills_and_at_the_foot_of_a_wall(show):
    keys = {"windows": 1, "window_width": 0.5}
    clean, dirty = (
        show(block(facing(10, 3, 6), {}, weathering=amount, **keys), "albedo", size=(200, 60))
        for amount in (0, 1)
    )
    kept = dirty[..., 1] / np.maximum(clean[..., 1], 1.0)  # a pixel is 0.1 m
    under_window = abs((np.arange(200) + 0.5) / 10 % 4 - 2) < 0.9
    assert kept[23:26, under_window].mean() < kept[23:26, ~under_window].mean() - 0.05
    assert kept[-2:].mean() < kept[10:20, ~under_window].mean() - 0.1


def test_a_wall_has_a_sheen_towards_the_sun(show):
    def seen_from(x):
        camera = {"position": (10 + x, -3, 7), "target": (10, 0, 7), "ortho_height": 1}
        keys = {"window_width": 0, "wall_color": "#444"}
        return show(block(camera, {"sun": (245, 5)}, **keys), "linear", size=(8, 8)).mean()

    assert seen_from(6.4) > 1.3 * seen_from(-6.4)
