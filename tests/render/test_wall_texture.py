"""A user's own masonry: true in scale and colour up close, steady and unrepeated from afar."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from viewer.errors import InputError
from viewer.images import resized
from viewer.world.wall_textures import courses_of, read_wall_texture

QUARTERS = np.array([[(200, 40, 40), (40, 200, 40)], [(40, 40, 200), (220, 220, 60)]], np.uint8)
BLANK = {"window_width": 0, "ledge_height": 0}


@pytest.fixture
def saved(tmp_path):
    def save(name, pixels):
        Image.fromarray(pixels).save(tmp_path / f"{name}.png")
        return tmp_path / f"{name}.png"

    return save


@pytest.fixture
def wall(saved):
    """A wall along y = 0, from x = -200 and z = 0, seen from `away` metres to the south."""
    room = [{"floor": saved("floor", QUARTERS)}]

    def scene(material, *, high, away=8, at=(0, 6), light=None, turn=0):
        eye = [at[0] + away * np.sin(np.radians(turn)), -away * np.cos(np.radians(turn)), at[1]]
        fov = 2 * np.degrees(np.arctan(high / 2 / away))
        keys = {"facade": "brick", "shops": False, "rooms": room, **material}
        return {
            "camera": {"position": eye, "target": [at[0], 0, at[1]], "fov": fov},
            "light": {"haze": 0, "bloom": 0, **(light or {})},
            "building": [{"box": [400, 20, 150], "position": [0, 10, 75]}],
            "material": {"default": keys},
        }

    return scene


def blotches(seed=0):
    coarse = np.random.default_rng(seed).integers(90, 170, (6, 6, 1)).astype(np.uint8)
    return np.repeat(np.kron(coarse, np.ones((16, 16, 1), np.uint8)), 3, axis=-1)


def normal_map(height, green=1):
    """`height` is in texels, with row 0 at the top."""
    down, right = np.gradient(height)
    normals = np.dstack([-right, green * down, np.ones_like(height)])
    normals /= np.linalg.norm(normals, axis=-1, keepdims=True)
    return np.rint(127.5 + 127.5 * normals).astype(np.uint8)


def test_a_wide_picture_keeps_its_shape_its_colours_and_its_way_up(show, wall, saved):
    picture = saved("wide", np.kron(QUARTERS, np.ones((32, 64, 1), np.uint8)))
    material = BLANK | {"wall_texture": picture, "wall_texture_size": "4 m"}
    albedo = show(wall(material, high=4), "albedo", size=(128, 64))  # 2 x 2 repeats of 4 x 2 m
    assert abs(albedo[8::16, 16::32].astype(int) - np.tile(QUARTERS, (2, 2, 1))).max() <= 2


def test_only_the_wall_and_its_reveals_change(show, wall, saved):
    green = saved("green", np.full((8, 8, 3), (0, 255, 0), np.uint8))
    view = {"high": 3, "away": 4, "turn": 45, "at": (0, 4.5)}
    before = show(wall({"wall_color": "#00ff00"}, **view), "albedo", "depth", "normal")
    albedo, depth, normal = show(wall({"wall_texture": green}, **view), "albedo", "depth", "normal")
    was_wall = before[0][..., 1] > before[0][..., 0].astype(int) + 60
    is_green = (albedo == (0, 255, 0)).all(axis=-1)
    assert np.array_equal(depth, before[1])
    assert np.array_equal(albedo[~is_green], before[0][~is_green])
    assert (is_green == was_wall).mean() > 0.95  # the rest is the style's mortar
    assert (is_green & (abs(normal[..., 0]) > 0.9)).sum() > 100


def test_masonry_with_no_rooms_has_it_too(show, wall, saved):
    scene = wall({"wall_texture": saved("red", QUARTERS[:1, :1])}, high=1)
    scene["camera"] = {"position": [0, 9, -5], "target": [0, 10, 0]}  # the underside
    scene["ground"] = {"visible": False}
    albedo, color = show(scene, "albedo", "color", size=(16, 16))
    assert abs(albedo.astype(int) - QUARTERS[0, 0]).max() <= 1
    assert (color[..., 0] > 1.5 * color[..., 1]).all()


@pytest.mark.parametrize(("sun", "lit", "dark"), [([255, 5], 0, 1), ([180, 75], 2, 3)])
def test_a_bump_is_bright_on_the_side_of_the_sun(show, wall, saved, sun, lit, dark):
    across = np.linspace(-1, 1, 64)
    bump = normal_map(12 * np.exp(-4 * (across**2 + across[:, None] ** 2)))
    material = BLANK | {"facade": "plaster", "wall_normal": saved("bump", bump)}
    color = show(wall(material, high=2, at=(1, 7), light={"sun": sun}), "color", size=(32, 32))
    left_right_top_bottom = color[[16, 16, 10, 21], [10, 21, 16, 16]].mean(axis=-1)
    assert left_right_top_bottom[lit] > left_right_top_bottom[dark] + 40


def test_the_green_of_a_packed_picture_gives_the_sheen(show, wall, saved):
    def brightness(name, pixel):
        packed = saved(name, np.full((4, 4, 3), pixel, np.uint8))
        material = BLANK | {"wall_color": "#404040", "wall_roughness": packed}
        scene = wall(material, high=1, turn=-30, light={"sun": [150, 8]})
        return show(scene, "color", size=(16, 16)).mean()

    assert brightness("smooth", (255, 80, 0)) > brightness("rough", (80, 255, 0)) + 40


def likeness(picture, shift, axis):
    """The correlation of a picture with itself, moved."""
    moved = np.moveaxis(picture[..., 1].astype(float), axis, 0)
    return np.corrcoef(moved[shift:].ravel(), moved[:-shift].ravel())[0, 1]


def test_the_repeat_is_exact_up_close_and_gone_from_afar(show, wall, saved):
    material = BLANK | {"wall_texture": saved("blotches", blotches())}
    near = show(wall(material, high=6), "albedo", size=(96, 96))
    far = show(wall(material, high=32, away=100, at=(0, 40)), "albedo", size=(192, 192))
    for axis in (0, 1):
        assert likeness(near, 32, axis) > 0.95
        assert likeness(far, 12, axis) < 0.35
        assert likeness(far, 36, axis) < 0.2
    assert far.mean() == pytest.approx(near.mean(), abs=4)


@pytest.mark.parametrize(("high", "turn"), [(12, 0), (24, 65)])
def test_one_sample_is_close_to_sixty_four(show, wall, saved, high, turn):
    grit = np.random.default_rng(1).normal(0, 1, (96, 96))
    material = BLANK | {
        "wall_texture": saved("blotches", blotches()),
        "wall_normal": saved("grit", normal_map(0.5 * grit)),
        "wall_roughness": saved("gloss", np.full((4, 4), 70, np.uint8)),
    }
    scene = wall(material, high=high, away=150, at=(0, 40), turn=turn, light={"hour": 15})
    truth = show(scene, "color", size=(384, 256)).reshape(32, 8, 48, 8, 3).mean(axis=(1, 3))
    assert np.sqrt(((show(scene, "color", size=(48, 32)) - truth) ** 2).mean()) < 10


def test_grey_and_sixteen_bits_read_as_colour_does(saved):
    grey = blotches()[..., 0]
    forms = {"rgb": blotches(), "grey": grey, "deep": grey.astype(np.uint16) * 257}
    read = [read_wall_texture((path := saved(*each), None, path)) for each in forms.items()]
    for texture in read:
        assert np.allclose(texture.color, read[0].color, atol=1e-3)
        assert np.allclose(texture.bumps[..., 2], grey / 255, atol=1e-3)


@given(seed=st.integers(0, 999))
def test_a_normal_map_reads_the_same_with_green_up_or_down(tmp_path_factory, seed):
    height = resized(np.random.default_rng(seed).normal(0, 2, (8, 8, 1)), (48, 48))[..., 0]
    path = tmp_path_factory.getbasetemp() / "either.png"
    for green in (1, -1):
        Image.fromarray(normal_map(height, green)).save(path)
        bumps = read_wall_texture((None, path, None)).bumps
        assert np.allclose(bumps[..., :2], normal_map(height)[..., :2] / 255, atol=0.01)


def test_a_height_map_is_not_taken_for_normals(saved):
    with pytest.raises(InputError, match=r"height\.png: grey, as a height map is"):
        read_wall_texture((None, saved("height", blotches()), None))


@pytest.mark.parametrize("pixel", [(140, 70, 50), (220, 205, 170), (250, 180, 0)])
def test_a_picture_of_colours_or_a_packed_one_is_not_taken_for_normals(saved, pixel):
    with pytest.raises(InputError, match=r"other\.png: not a normal map"):
        read_wall_texture((None, saved("other", np.full((4, 4, 3), pixel, np.uint8)), None))


@given(courses=st.integers(2, 30))
def test_courses_are_counted(courses):
    joints = (np.arange(600) * courses / 600 % 1 < 0.15).astype(np.float32)
    assert courses_of(np.tile(joints[:, None, None], (1, 8, 3))) == courses


def test_a_saved_picture_shows_at_the_next_load(show, wall, saved):
    for color in QUARTERS[0]:
        picture = saved("edited", np.full((int(color[0]), 4, 3), color, np.uint8))
        albedo = show(wall(BLANK | {"wall_texture": picture}, high=1), "albedo", size=(8, 8))
        assert abs(albedo.astype(int) - color).max() <= 1
