"""Furniture in the shader, against a ray caster on the model's own triangles."""

import numpy as np
import pytest

from tests.bake import models
from tests.bake.sight import PIXELS, building, entering, placed, share_off, shot, truth
from viewer.render.renderer import Renderer
from viewer.rooms.bake import bake_file

LIMIT = 0.005
BOX = [12, 15, 9]
LOW, HIGH = (-2, -7.5, -1.5), (2, -2.5, 1.5)  # the middle room of the wall that faces -Y
WINDOW = (0, -7.5, 0)
VIEWS = [(0, 0), (30, 15), (-35, -20), (60, 0), (-60, 0), (0, 60), (0, -60), (45, 45), (-45, -45)]
MODEL = models.triangles_of(models.generated_room())


@pytest.fixture(scope="module")
def renderer():
    with Renderer.headless() as renderer:
        yield renderer


def error(renderer, view, triangles, low=LOW, high=HIGH):
    pixels, _, expected = truth(view, triangles, entering(view, low, high))
    assert len(pixels) > 3000
    return share_off(view.render(renderer, "position"), pixels, expected)


@pytest.mark.parametrize(("across", "up"), VIEWS)
def test_furniture_is_where_its_triangles_are(renderer, room_file, across, up):
    renderer.load(building(str(room_file), BOX))
    assert error(renderer, shot(WINDOW, across, up), placed(MODEL, LOW, HIGH)) <= LIMIT


def test_the_check_notices_a_room_that_is_the_wrong_way_round(renderer, room_file):
    renderer.load(building(str(room_file), BOX))
    assert error(renderer, shot(WINDOW, 0, 0), placed(MODEL, LOW, HIGH, mirrored=True)) > 0.05


def test_a_far_room_100_pixels_wide_is_right(renderer, room_file):
    renderer.load(building(str(room_file), BOX))
    fov = 2 * np.degrees(np.arctan(4 / 100 * PIXELS[1] / 2 / 300))
    view = shot(WINDOW, 5, 10, distance=300, fov=fov)
    assert error(renderer, view, placed(MODEL, LOW, HIGH)) <= LIMIT


def test_real_furniture_is_where_its_triangles_are(renderer, real_data, tmp_path):
    parts = models.kit_room(real_data / "furniture")
    bake_file(models.save(tmp_path / "kit.glb", parts), tmp_path / "kit.room", quality="draft")
    renderer.load(building(str(tmp_path / "kit.room"), BOX))
    triangles = placed(models.triangles_of(parts), LOW, HIGH)
    assert max(error(renderer, shot(WINDOW, *view), triangles) for view in VIEWS) <= LIMIT


def test_thick_walls_are_where_their_inner_faces_are(renderer, tmp_path):
    parts = [*models.thick_walls(), *models.table(1, 1)]
    front = models.box((0.2, 0.1, 0), (3.8, 2.9, 0.3))
    bake_file(
        models.save(tmp_path / "a.glb", [*parts, front]), tmp_path / "a.room", quality="draft"
    )
    renderer.load(building(str(tmp_path / "a.room"), BOX))
    triangles = placed(models.triangles_of(parts), LOW, HIGH)
    assert max(error(renderer, shot(WINDOW, *view), triangles) for view in VIEWS) <= LIMIT


def test_normals_and_depths_are_the_furnitures(renderer, room_file):
    renderer.load(building(str(room_file), BOX))
    view, triangles = shot(WINDOW, 15, 12), placed(MODEL, LOW, HIGH)
    pixels, nearest, points = truth(view, triangles, entering(view, LOW, HIGH))
    furniture = nearest >= 10  # the walls come first
    pixels, corners, rays = (
        pixels[furniture],
        triangles[nearest[furniture]],
        points[furniture] - view.eye,
    )
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    normals *= -np.sign((normals * rays).sum(axis=1, keepdims=True))
    normals /= np.linalg.norm(normals, axis=1, keepdims=True)
    assert len(pixels) > 500
    assert share_off(view.render(renderer, "normal"), pixels, normals) < 0.02
    depths = view.render(renderer, "depth").ravel()[pixels]
    assert np.mean(abs(depths - np.linalg.norm(rays, axis=1)) < 0.01) > 0.99


def test_the_albedo_of_furniture_is_its_models(renderer, room_file):
    renderer.load(building(str(room_file), BOX))
    view = shot(WINDOW, 0, 15)
    pixels, nearest, _ = truth(view, placed(MODEL, LOW, HIGH), entering(view, LOW, HIGH))
    table = view.render(renderer, "albedo").reshape(-1, 3)[pixels[(nearest >= 10) & (nearest < 22)]]
    assert len(table) > 50
    assert np.median(table, axis=0) == pytest.approx((231, 231, 89), abs=3)  # YELLOW in sRGB


def test_furniture_stretches_with_its_room(renderer, room_file):
    renderer.load(building(str(room_file), [13.8, 15, 7.8]))
    low, high = (-2.3, -7.5, -1.3), (2.3, -2.5, 1.3)
    for view in (shot(WINDOW, 0, 0), shot(WINDOW, -30, 20)):
        assert error(renderer, view, placed(MODEL, low, high), low, high) <= LIMIT


def test_each_varied_room_is_its_model_or_its_mirror_image(renderer, room_file):
    renderer.load(building(str(room_file), [40, 15, 9], variation=True, blinds=0))
    found = set()
    for x in range(-14, 15, 4):
        low, high = np.add(LOW, (x, 0, 0)), np.add(HIGH, (x, 0, 0))
        view = shot((x, -7.5, 0), 20, 10)
        errors = [
            error(renderer, view, placed(MODEL, low, high, mirrored=mirrored), low, high)
            for mirrored in (False, True)
        ]
        assert min(errors) <= LIMIT
        found.add(np.argmin(errors))
    assert found == {0, 1}


@pytest.mark.parametrize(("east", "north"), [(-1, -1), (1, -1), (1, 1), (-1, 1)])
def test_a_corner_room_shows_the_same_furniture_from_both_sides(renderer, room_file, east, north):
    renderer.load(building(str(room_file), [12, 12, 9]))
    corner = np.array([6 * east, 6 * north, 1.5])
    low, high = np.sort([corner, corner - (4 * east, 4 * north, 3)], axis=0)
    views = {
        0: shot((6 * east, 4 * north, 0), 90 * east + 10, 10),
        1: shot((4 * east, 6 * north, 0), 90 + 90 * north - 10, 10),
    }
    positions = {axis: view.render(renderer, "position") for axis, view in views.items()}

    def worst(turns):
        """A wall that is a window is gone, with the shelf or the picture on it."""
        triangles = placed(MODEL, low, high, turns=turns)
        gone = (abs(triangles - corner)[..., :2].max(axis=1) < 0.26).any(axis=1)
        gone[models.CUPBOARD] = False
        for axis, view in views.items():
            pixels, _, expected = truth(view, triangles[~gone], entering(view, low, high, axis))
            yield share_off(positions[axis], pixels, expected) if len(pixels) > 3000 else 1

    assert min(max(worst(turns)) for turns in range(4)) <= LIMIT
