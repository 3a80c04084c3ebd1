"""Cut-outs, glass, and glTF's punctual lights."""

import logging

import numpy as np
import pytest

from tests.models.files import SQUARE, Gltf
from viewer.models.model import PunctualLight
from viewer.rooms.bake import bake_file, cutting
from viewer.rooms.bake.mesh import areas
from viewer.rooms.bake.model import coloured, place, read_model
from viewer.rooms.bake.probes import Points
from viewer.rooms.bake.punctual import bulb_light, find_bulbs
from viewer.rooms.bake.shadows import Filters, Shadows
from viewer.rooms.room import LIGHT_RANGE
from viewer.rooms.roomfile import read_room

UV = SQUARE[:, :2].copy()
BLACK = {"pbrMetallicRoughness": {"baseColorFactor": [0, 0, 0, 1]}}


def level(x, y, z, side=1):
    """A square with its corner there, for a model with Z up."""
    return np.float32(side * SQUARE + (x, y, z))


def room():
    """Its floor and ceiling are 4 m square and 3 m apart."""
    return (
        Gltf()
        .show(level(0, 0, 0, 4), material=BLACK)
        .show(level(0, 0, 3, 4)[::-1].copy(), material=BLACK)
    )


def tinted(*color, **keys):
    return {"pbrMetallicRoughness": {"baseColorFactor": color}, **keys}


def card(gltf, folder):
    mesh, _ = read_model(gltf.write(folder / "a.glb"), "z")
    return mesh[abs(mesh.corners[:, 0, 2] - 1) < 0.01]


def with_discs(count, mode="MASK"):
    gltf, places = room(), (np.arange(256) + 0.5) / 256 - 0.5
    pixels = np.full((256, 256, 4), 255, np.uint8)
    pixels[np.hypot(places, places[:, None]) > 0.4] = 0
    material = {
        "alphaMode": mode,
        "pbrMetallicRoughness": {"baseColorTexture": gltf.texture(pixels)},
    }
    gltf.show(level(1, 1, 1), material=material, TEXCOORD_0=UV)
    gltf.json["nodes"] += gltf.json["nodes"][-1:] * (count - 1)
    return gltf


@pytest.mark.parametrize("mode", ["MASK", "BLEND"])
def test_a_card_is_cut_to_the_outline_in_its_alpha(tmp_path, mode):
    disc = card(with_discs(1, mode), tmp_path)
    assert areas(disc.corners).sum() == pytest.approx(np.pi * 0.4**2, rel=0.01)
    assert np.linalg.norm(disc.corners - (1.5, 1.5, 1), axis=2).max() < 0.41
    assert (disc.facing[areas(disc.corners) > 1e-8, 2] > 0.99).all()
    assert np.average(disc.mean_colours(4)[:, 0], weights=areas(disc.corners)) > 0.99


def test_many_cards_share_the_budget(tmp_path):
    discs = card(with_discs(200), tmp_path)
    assert len(discs) <= cutting.BUDGET
    assert areas(discs.corners).sum() == pytest.approx(200 * np.pi * 0.4**2, rel=0.1)


def test_the_thin_bars_of_a_repeating_texture_each_stand_at_little_cost(tmp_path):
    gltf = room()
    bar = gltf.texture(np.uint8([[(9, 9, 9, 255 * (x == 3)) for x in range(8)]]))
    material = {"alphaMode": "MASK", "pbrMetallicRoughness": {"baseColorTexture": bar}}
    bars = card(gltf.show(level(1, 1, 1, 2), material=material, TEXCOORD_0=UV * 16), tmp_path)
    number = ((bars.corners[..., 0].mean(axis=1) - 1) * 8).astype(int)
    assert np.bincount(number, areas(bars.corners)) == pytest.approx([2 / 64] * 16, rel=0.2)
    assert len(bars) < 300


def test_an_opaque_material_ignores_alpha_and_a_blended_one_takes_its_vertices(tmp_path):
    assert areas(card(with_discs(1, "OPAQUE"), tmp_path).corners).sum() == 1
    fading = np.column_stack([np.ones((4, 3), np.float32), UV[:, 0]])
    half = card(
        room().show(level(1, 1, 1), material={"alphaMode": "BLEND"}, COLOR_0=fading), tmp_path
    )
    assert areas(half.corners).sum() == pytest.approx(0.5, abs=0.01)
    assert half.corners[..., 0].min() > 1.49


def lux(gltf, folder, spots, *lights):
    path = gltf.write(folder / "a.glb")
    model, _ = place(path, "z")
    mesh, up = coloured(path, model), np.float32([(0, 0, 1)] * len(spots))
    probes = Points(np.float32([(x, y, 0.001) for x, y in spots]), up, up)
    shadows = Shadows(mesh, Filters(model))
    return bulb_light(probes, find_bulbs(lights), shadows, 64, np.random.default_rng(0))


def bulb(kind="point", x=1.5, intensity=(1, 1, 1), **keys):
    return PunctualLight(
        kind, np.array([x, 1.5, 2]), np.array([0, 0, -1]), np.array(intensity), **keys
    )


def test_point_lights_add_up_by_the_inverse_square_law(tmp_path):
    lights = bulb(intensity=(40, 0, 0)), bulb(x=3, intensity=(0, 0, 100))
    [found] = lux(room(), tmp_path, [(1.5, 1.5)], *lights)
    assert found == pytest.approx((40 / 2**2, 0, 100 * 0.8 / 2.5**2), rel=0.05)


def test_a_spotlight_keeps_to_its_cone_and_a_light_to_its_range(tmp_path):
    spots = [(1.5 + 2 * np.tan(angle), 1.5) for angle in (0.1, 0.3, 0.5)]
    point, spot, short = (
        lux(room(), tmp_path, spots, light)[:, 0]
        for light in (bulb(), bulb("spot", cone=(0.2, 0.4)), bulb(range=2.2))
    )
    assert spot[0] == pytest.approx(point[0]) and 0 < spot[1] < point[1] / 2 and spot[2] == 0
    assert short[0] > 0 == short[2]


@pytest.mark.parametrize(
    ("material", "passed"),
    [
        (tinted(1, 1, 1, 1), (0, 0, 0)),
        (tinted(1, 0, 0, 0.25, alphaMode="BLEND"), (0.75,) * 3),
        (tinted(1, 0, 0, 0.75, alphaMode="BLEND"), (0.25,) * 3),
        (
            tinted(
                1, 0.5, 0, 1, extensions={"KHR_materials_transmission": {"transmissionFactor": 1}}
            ),
            (1, 0.5, 0),
        ),
    ],
)
def test_glass_and_cloth_dim_and_tint_the_light_at_each_layer(tmp_path, material, passed):
    clear, gltf = lux(room(), tmp_path, [(1.4, 1.5)], bulb()), room()
    for layers in (1, 2):
        gltf.show(level(1, 1, layers / 2), material=material)
        assert lux(gltf, tmp_path, [(1.4, 1.5)], bulb()) == pytest.approx(
            clear * np.power(passed, layers), abs=1e-5
        )


def test_a_room_is_lit_by_its_spotlight_even_from_inside_a_bulb(tmp_path, caplog):
    gltf = room().show(level(1.95, 1.95, 2.47, 0.1), material=BLACK)
    lights = [
        {"type": "spot", "color": [1, 0.5, 0.25], "spot": {"outerConeAngle": 0.5}},
        {"type": "directional"},
    ]
    gltf.json["extensions"] = {"KHR_lights_punctual": {"lights": lights}}
    for index in (0, 1):
        gltf.add(
            "nodes", translation=[2, 2, 2.5], extensions={"KHR_lights_punctual": {"light": index}}
        )
    with caplog.at_level(logging.INFO, "viewer"):
        bake_file(gltf.write(tmp_path / "a.glb"), tmp_path / "a.room", quality="draft", up="z")
    assert "directional" in caplog.text and "ceiling lamp" not in caplog.text
    floor = LIGHT_RANGE * (read_room(tmp_path / "a.room").furniture.wall_light[1, 3] / 255) ** 3
    assert floor[64, 64] / floor[64, 64, 0] == pytest.approx((1, 0.5, 0.25), rel=0.05)
    assert floor[64, 8, 0] < 0.01 * floor[64, 64, 0]
