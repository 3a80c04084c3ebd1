"""Light between buildings, against what geometry says that it should be."""

import numpy as np
import pytest
import trimesh
from PIL import Image

from tests.buildings import houses
from tests.buildings.shapes import block
from tests.render import reference
from viewer import files

ROOMS = [{"back_wall": files.bundled("textures") / "back_wall.png"}]
BLANK = {"facade": "plaster", "window_width": 0, "shops": False, "rooms": ROOMS}


def blank(color):
    return BLANK | {"wall_color": color, "trim_color": color, "roof_color": color}


def standing(size, x, y, material, turn=0):
    along = reference.rotation((0, 0, turn)) @ (x, y, size[2] / 2)
    return {"box": size, "position": along.tolist(), "rotation": (0, 0, turn), "material": material}


@pytest.fixture(scope="module")
def even(tmp_path_factory):
    path = tmp_path_factory.mktemp("sky") / "even.png"
    Image.new("RGB", (64, 32), "white").save(path)
    return {"sky": path, "sun_strength": 0, "haze": 0, "hour": 12, "lit": 0}


@pytest.mark.parametrize(
    ("gap", "height", "turn", "quality"),
    [(12, 24, 0, "high"), (30, 18, 37, "high"), (8, 9, 0, "low")],
)
def test_a_wall_that_faces_a_long_black_building_keeps_the_sky_above_it(
    show, even, gap, height, turn, quality
):
    axes = reference.rotation((0, 0, turn))
    eye, target = (axes @ (0, y, 15) for y in (-2, 0))
    document = {
        "camera": {"position": eye.tolist(), "target": target.tolist(), "ortho_height": 28},
        "light": even,
        "render": {"quality": quality},
        "ground": {"color": "black", "grass_color": "black"},
        "building": [standing((24, 12, 30), 0, 6, "white", turn)],
        "material": {"white": blank("white"), "black": blank("black")},
    }
    alone = show(document, "linear", size=(8, 28))
    document["building"].append(standing((400, 6, height), 0, -gap - 3, "black", turn))
    kept = (show(document, "linear", size=(8, 28)) / alone).mean(axis=(1, 2))
    rise = np.maximum(height - (28.5 - np.arange(28)), 0)
    assert kept == pytest.approx(1 - rise / np.hypot(rise, gap), abs=0.07)


def test_balconies_draw_no_streaks_down_a_models_wall(show, even, tmp_path):
    white = houses.look("Wall")
    balconies = [(block(12, y, 13.4, y + 2, 8, 7.8), white) for y in (1, 4, 7)]
    houses.open_parts(tmp_path, houses.recessed(white, houses.look("Glass")) + balconies)
    document = {
        "version": 2,
        "camera": {"position": [30, 5, 3], "target": [12, 5, 3], "ortho_height": 1},
        "light": even,
        "building": [{"file": tmp_path / "model.obj", "up": "z"}],
        "material": {"default": {"rooms": ROOMS}},
    }
    along = show(document, "linear", size=(32, 4)).mean(axis=(0, 2))
    assert np.ptp(along) < 0.05 * along.mean()


@pytest.mark.parametrize("turn", [0, 20])
def test_so_does_a_prop(show, even, tmp_path, turn):
    trimesh.creation.box((10, 6, 30)).export(tmp_path / "block.glb")
    axes = reference.rotation((0, 0, turn))
    eye, target = (axes @ (0, y, 15) for y in (-2, 0))
    block = standing((10, 6, 30), 0, 3, "black", turn)
    model = {"file": tmp_path / "block.glb", "up": "z", "position": block["position"]}
    model |= {"rotation": (0, 0, turn)}
    document = {
        "camera": {"position": eye.tolist(), "target": target.tolist(), "ortho_height": 28},
        "light": even,
        "ground": {"color": "black", "grass_color": "black"},
        "prop": [model],
        "material": {"black": blank("black")},
    }
    alone = show(document, "linear", size=(4, 28))
    document["building"] = [standing((200, 6, 24), 0, -15, "black", turn)]
    kept = (show(document, "linear", size=(4, 28)) / alone).mean(axis=(1, 2))
    rise = np.maximum(24 - (28.5 - np.arange(28)), 0)
    assert kept == pytest.approx(1 - rise / np.hypot(rise, 12), abs=0.1)


def test_a_sunlit_wall_lights_the_shaded_one_across_the_street_in_its_own_colour(show):
    document = {
        "camera": {"position": (0, -2, 9), "target": (0, 0, 9), "ortho_height": 4},
        "light": {"sun": (0, 30), "haze": 0},
        "ground": {"color": "black", "grass_color": "black"},
        "building": [
            standing((200, 8, 12), 0, 4, "white"),
            standing((200, 8, 40), 0, -24, "other"),
        ],
    }
    white = {"white": blank("white")}
    red, black = (
        show(document | {"material": white | {"other": blank(color)}}, "linear", size=(4, 4))
        for color in ("#bc0000", "black")
    )
    # The red wall's albedo is a half, it is lit from 0.5 m up, and it fills 0.61 of the view.
    sun = show.renderer.world.fitted.uniforms["sun_color"][0] * np.cos(np.radians(30))
    gain = (red - black).mean(axis=(0, 1))
    assert 0.5 * 0.61 * sun < gain[0] < 1.45 * 0.5 * 0.61 * sun  # the sky and later bounces add
    assert gain[1:] == pytest.approx(0, abs=0.01)


@pytest.mark.parametrize("turn", [0, 30])
def test_glass_mirrors_the_building_behind_the_camera_where_a_true_mirror_would(show, even, turn):
    mirror = {"facade": "none", "reflection": 1, "glass_color": "white", "rooms": ROOMS}
    camera = {"position": (3, -14, 6), "target": (0, 0, 10), "fov": 60}
    neighbour = standing((14, 10, 21), -4, -34, "red") | {"rotation": (0, 0, turn)}
    document = {
        "camera": camera,
        "light": even,
        "building": [standing((60, 12, 42), 0, 6, "mirror"), neighbour],
        "material": {"mirror": mirror, "red": blank("red")},
    }
    color = show(document, "linear").reshape(-1, 3)
    ours = color[:, 0] > 3 * color[:, 1]
    solid = np.array(reference.box((-7, -5, -10.5), (7, 5, 10.5)))
    image = (solid @ reference.rotation((0, 0, turn)).T + neighbour["position"]) * (1, -1, 1)
    true = np.isfinite(reference.cast(*reference.camera_rays(camera, (160, 120)), image)[0])
    assert true.mean() > 0.05
    assert (ours & true).sum() / (ours | true).sum() > 0.88


def test_glass_mirrors_the_lit_windows_across_the_street_and_no_others(show):
    mirror = {"facade": "none", "reflection": 1, "glass_color": "white", "rooms": ROOMS}
    document = {
        "camera": {"position": (0, -5, 7.5), "target": (0, 0, 7.5), "ortho_height": 15},
        "light": {"hour": 23, "lit": 0},
        "building": [
            standing((40, 12, 30), 0, 6, "mirror"),
            standing((20, 8, 15), 0, -14, "flats"),
        ],
        "material": {"mirror": mirror, "flats": {"facade": "brick", "windows": 1, "rooms": ROOMS}},
        "rule": [{"where": {"at": (4, -10, 10.5)}, "lamp": "on"}],
    }
    rooms = show(document, "linear", size=(100, 75)).reshape(5, 15, 5, 20, 3).mean(axis=(1, 3, 4))
    assert np.argwhere(rooms > 0.4 * rooms.max()).tolist() == [[1, 3]]


def test_a_shop_throws_a_pool_of_its_own_colour_which_goes_out_with_it(show):
    document = {
        "camera": {"position": (0, -3, 40), "target": (0, -2.999, 0), "ortho_height": 4},
        "light": {"hour": 23, "lit": 0},
        "building": [standing((36, 12, 9), 0, 6, "flats")],
        "material": {"flats": {"facade": "brick", "shops": True, "rooms": ROOMS}},
    }
    dark, lit = (
        show(
            document | {"rule": {"where": {"at": (8, 0, 1)}, "lamp": lamp, "lamp_color": "lime"}},
            "linear",
            size=(72, 8),
        ).mean(axis=0)
        for lamp in ("off", "on")
    )
    along = np.arange(72) / 2 - 17.75
    assert along[lit[:, 1].argmax()] == pytest.approx(8, abs=1)
    assert lit[:, 1].max() > 3 * dark[:, 1].max()
    assert lit[:, 0] == pytest.approx(dark[:, 0], abs=1e-3)
    assert lit[along < -4] == pytest.approx(dark[along < -4], abs=1e-3)


def test_sun_strength_scales_the_sun_and_nothing_else(show):
    def wall(strength):
        light = {"sun": (180, 40), "sun_strength": strength, "haze": 0}
        camera = {"position": (0, -9, 0), "target": (0, 0, 0), "ortho_height": 4}
        document = {"camera": camera, "light": light, "material": {"default": blank("grey")}}
        return show(document, "linear", size=(8, 8)).mean()

    overcast, once, twice = map(wall, (0, 1, 2))
    assert twice - once == pytest.approx(once - overcast, rel=0.1)
    assert once > 3 * overcast > 0
