"""Whole bakes: light against closed forms and a path tracer, and the light field."""

import logging

import numpy as np
import pytest

from tests.bake import models
from tests.bake.caster import cast
from tests.bake.models import DEPTH, HEIGHT, WIDTH, box, walls
from viewer.rooms.bake import bake_file
from viewer.rooms.room import ATLAS_SIZE, FIELD_ANGLES, FIELD_TILE, FIELD_VIEWS, LIGHT_RANGE
from viewer.rooms.roomfile import read_room

SIZE = np.array([WIDTH, DEPTH, HEIGHT])
DAY, LAMPS = 0, 1
BACK, LEFT, RIGHT, FLOOR, CEILING = range(5)


def light(stored):
    return LIGHT_RANGE * (stored / 255) ** 3


def baked(folder, parts):
    bake_file(models.save(folder / "room.glb", parts), folder / "room.room", quality="draft")
    return read_room(folder / "room.room").furniture


def texel(furniture, eye, target):
    """Albedo (sRGB bytes), daylight and lamp light of the furniture seen toward `target`."""
    triangles = furniture.triangles * SIZE
    direction = np.subtract([target], eye)
    (hit,), (distance,) = cast(triangles, eye, direction)
    weights = np.linalg.solve((triangles[hit] - eye).T, direction[0] * distance)
    column, row = (weights @ furniture.uv[hit] * ATLAS_SIZE).astype(int)
    albedo, day, lamps = furniture.atlas[:, row, column]
    return albedo, light(day), light(lamps)


def path_traced_daylight(start, normal, albedo, paths=20_000):
    """In an empty room whose walls are all one grey."""
    random = np.random.default_rng(0)
    points, normals = np.tile(start, (paths, 1)), np.tile(normal, (paths, 1))
    total = 0
    for bounce in range(20):
        sphere = random.normal(size=points.shape)
        rays = normals + sphere / np.linalg.norm(sphere, axis=1, keepdims=True)
        steps = ((rays > 0) * SIZE - points) / rays
        normals = -np.eye(3)[steps.argmin(axis=1)] * np.sign(rays)
        points = points + rays * steps.min(axis=1, keepdims=True)
        out = normals[:, 1] == 1
        total += albedo**bounce * out.sum() / paths
        points, normals = points[~out], normals[~out]
    return total


def test_an_empty_room_has_the_daylight_of_a_path_tracer_and_an_unseen_lamp(tmp_path, caplog):
    with caplog.at_level(logging.INFO, "viewer"):
        furniture = baked(tmp_path, walls())
    assert "ceiling lamp" in caplog.text
    assert len(furniture.triangles) == 0 and not furniture.light_field.any()
    assert light(furniture.wall_light[LAMPS]).mean() == pytest.approx(1, abs=0.03)
    for wall, row, column, start, normal in [
        (BACK, 64, 64, (2, 5, 1.5), (0, -1, 0)),
        (LEFT, 64, 32, (0, 1.25, 1.5), (1, 0, 0)),
        (RIGHT, 64, 32, (4, 3.75, 1.5), (-1, 0, 0)),
        (FLOOR, 112, 64, (2, 0.625, 0), (0, 0, 1)),
        (CEILING, 112, 64, (2, 4.375, 3), (0, 0, -1)),
    ]:
        around = furniture.wall_light[DAY, wall, row - 4 : row + 4, column - 4 : column + 4]
        expected = path_traced_daylight(start, normal, 0.6)
        assert light(around).mean() == pytest.approx(expected, rel=0.05)


def test_light_gets_out_of_a_closed_shade_and_falls_off_as_from_a_point(tmp_path):
    black = (0, 0, 0)
    shade = models.ball((2, 2, 2.5), 0.1, emissiveFactor=[1.0, 0.5, 0.25])
    bulb = models.ball((2, 2, 2.5), 0.03, emissiveFactor=[50.0, 25.0, 12.5])
    blocker = box((2.4, 0.99, 2.2), (3, 1, 2.8), black)
    floor = light(
        baked(tmp_path, [*walls([black] * 5), shade, bulb, blocker]).wall_light[LAMPS, FLOOR]
    )
    below, aside, shadow = (floor[60:68, x - 4 : x + 4].mean(axis=(0, 1)) for x in (64, 16, 109))
    assert below / below[0] == pytest.approx((1, 0.5, 0.25), rel=0.05)
    aside, below = (each / np.sqrt(1 - (each[0] / 3) ** 2) for each in (aside, below))  # uneased
    assert aside[0] / below[0] == pytest.approx((2 / np.hypot(2, 1.5)) ** 3, rel=0.08)
    assert shadow[0] < 0.02 * below[0]


def test_the_room_keeps_its_size_use_and_name(room):
    assert (room.name, room.use, room.furniture.size) == ("study", "office", (4, 5, 3))


def test_a_lamp_glows_only_in_the_lamp_light(room):
    _, day, lamps = texel(room.furniture, (2, 0, 2.6), (2.01, 2.5, 2.61))
    assert day.max() < 1 < lamps.min()


def test_a_table_shades_the_floor_and_a_red_wall_tints_it(room):
    floor = light(room.furniture.wall_light[:, FLOOR])
    under, beside = floor[LAMPS, 66, 32], floor[LAMPS, 66, 70]
    assert under.mean() < 0.3 * beside.mean()
    by_red, by_green = floor[DAY, 110, 3], floor[DAY, 110, 124]
    assert by_red[0] > 1.2 * by_red[1] and by_green[1] > 1.2 * by_green[0]


def test_no_black_leaks_out_from_under_a_cupboard(room):
    floor = light(room.furniture.wall_light[DAY, FLOOR]).mean(axis=-1)
    edge = round(128 * (1 - 3.0 / 5))  # the row of the cupboard's front
    assert floor[edge - 1, 110] > 0.7 * floor[edge + 2, 110]


def test_a_picture_is_sharp_and_the_right_way_round(room):
    def albedo(dx, dz):
        return texel(room.furniture, (2, 3, 1.8), (2 + dx, 4.98, 1.8 + dz))[0].tolist()

    assert albedo(-0.02, 0.02) == [255, 0, 0]
    assert albedo(0.02, 0.02) == [0, 255, 0]
    assert albedo(-0.02, -0.02) == [0, 0, 255]


@pytest.mark.parametrize(
    ("side", "corner", "right", "inward", "gone"),
    [
        (0, (0, 0, 1), (1, 0, 0), (0, 1, 0), 0),
        (1, (1, 0, 1), (0, 1, 0), (-1, 0, 0), 2),
        (2, (0, 1, 1), (0, -1, 0), (1, 0, 0), 8),
    ],
)
@pytest.mark.parametrize(("column", "row"), [(5, 3), (3, 4), (7, 2)])
def test_the_light_field_covers_what_parallel_rays_meet(
    room, side, corner, right, inward, gone, column, row
):
    (width, height), down = FIELD_TILE, np.array([0, 0, -1])
    angles = np.radians(FIELD_ANGLES) * (
        2 * np.array([column, row]) / np.subtract(FIELD_VIEWS, 1) - 1
    )
    direction = inward + np.tan(angles) @ [right, down]
    b, a = (np.indices((height, width)).reshape(2, -1, 1) + 0.5) / [[[height]], [[width]]]
    starts, eye = corner + a * right + b * down, 0.5 - 1000 * direction
    shown = room.furniture.triangles[room.furniture.hung_on & gone == 0].astype(float)
    met = cast(shown, eye, starts - eye)[0].reshape(height, width) >= 0
    tiles = room.furniture.light_field[side, DAY].reshape(FIELD_VIEWS[1], height, -1, width, 4)
    coverage = tiles[row, :, column, :, 3] / 255
    assert met.any()
    assert (abs(coverage - met) > 0.75).sum() <= 0.05 * met.sum() + 2


def test_the_light_field_has_the_colour_of_the_furniture(room):
    albedo, *lights = texel(room.furniture, (3.5, 2.5, 0.8), (3.5, 3, 0.8))
    linear = ((albedo / 255 + 0.055) / 1.055) ** 2.4
    pixel = room.furniture.light_field[0, :, 3 * 32 + 23, 5 * 48 + 42]
    assert (pixel[:, 3] == 255).all()
    assert light(pixel[:, :3]) == pytest.approx(linear * np.array(lights), rel=0.25)
    assert (room.furniture.light_field[..., :3] <= room.furniture.light_field[..., 3:]).all()


def test_baking_again_gives_the_same_bytes(room_file, tmp_path):
    bake_file(room_file.with_suffix(".glb"), tmp_path / "again.room", quality="draft", use="office")
    assert (tmp_path / "again.room").read_bytes() == room_file.read_bytes()
