"""Lens shift, against plain geometry: a shifted picture is a part of a wider one."""

import math

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from tests.render.test_fitted import HOLES, block
from viewer.camera import View, backed_off, corners, resolve
from viewer.render.sample import make_sample
from viewer.scene.schema import Scene
from viewer.snapshot.motion import Flight

points = st.tuples(*[st.floats(-50, 50)] * 3)
shifts = st.tuples(*[st.floats(-1, 1)] * 2)


def on_screen(view, points, aspect=1.5):
    """From -1 to 1 across and up the picture."""
    offsets = np.subtract(points, view.position)
    clip = np.insert(offsets, 3, 1, axis=-1) @ view.clip_from_eye(aspect, 0.1, 1000).T
    return clip[..., :2] / clip[..., 3:]


@given(points, points, shifts)
def test_an_upright_camera_keeps_verticals_upright_and_its_target_in_place(eye, target, shift):
    assume(math.dist(eye[:2], target[:2]) > max(1, abs(eye[2] - target[2]) / 3))
    view = View(eye, target, shift=shift, upright=True)
    assert on_screen(view, target) == pytest.approx(-2 * np.divide(shift, (1.5, 1)), abs=1e-9)
    foot, top = on_screen(view, np.add(target, [(0.3, 0.4, -9), (0.3, 0.4, 9)]))
    assert foot[0] == pytest.approx(top[0], abs=1e-9) and top[1] > foot[1]


@given(points, points, shifts, st.booleans(), st.sampled_from([None, 12.0]))
def test_rays_shader_and_projection_agree(eye, target, shift, upright, ortho_height):
    assume(math.dist(eye, target) > 1)
    view = View(eye, target, 40, ortho_height, shift, upright)
    origins, directions = view.rays((3, 2))
    centres = np.stack(np.meshgrid([-2 / 3, 0, 2 / 3], [0.5, -0.5]), axis=-1)
    assert on_screen(view, origins + 7 * directions) == pytest.approx(centres, abs=1e-6)
    sample = make_sample(view, (3, 2), np.array([[(0, 0, 0), (1, 1, 1)]]))
    top_left = sample.direction_from_pixel @ (0.5, 1.5, 1)
    assert top_left / np.linalg.norm(top_left) == pytest.approx(directions[0, 0])
    assert sample.eye + sample.origin_from_pixel @ (0.5, 1.5, 1) == pytest.approx(origins[0, 0])
    plain = view.unshifted()
    assert not any(plain.shift)
    assert np.array(plain.rays((1, 1))) == pytest.approx(np.array(view.rays((1, 1))), abs=1e-6)


def test_looking_straight_up_needs_no_shift():
    lens = View((0, 0, 0), (0, 0, 9), upright=True).levelled()
    assert lens.shift == pytest.approx((0, 0)) and lens.target == pytest.approx((0, 0, 9))


def test_an_upright_camera_frames_the_whole_scene():
    bounds = np.array([(0, 0, 0), (20, 20, 90)])
    view = backed_off(View((20, -30, 80), (10, 10, 45), upright=True), bounds, 1.5)
    assert abs(on_screen(view, corners(bounds))).max() == pytest.approx(1 / 1.12)


def test_a_shifted_picture_is_part_of_a_wider_one_in_every_pass(show):
    camera = {"position": (26, -14, 2), "target": (10, 0, 2)}
    fov = [math.degrees(2 * math.atan(half)) for half in (0.3, 0.6)]
    shifted = camera | {"fov": fov[0], "shift": (-0.25, 0.5)}
    passes = "color", "position", "room"
    whole = show(block(camera | {"fov": fov[1]}, HOLES), *passes, size=(160, 120))
    color, position, room = show(block(shifted, HOLES), *passes, size=(80, 60))
    whole = [each[:60, 25:105] for each in whole]
    assert (room > 0).mean() > 0.05 and (room == whole[2]).mean() > 0.999
    assert np.isclose(position, whole[1], atol=1e-3, equal_nan=True).mean() > 0.999
    assert abs(color.astype(int) - whole[0]).mean() < 0.3
    view = resolve(show.renderer.world.scene.camera, show.renderer.bounds, 1)
    y, x = np.argwhere(room > 0)[50]
    assert show.renderer.probe(view, (80, 60), (x, y))["room"] == room[y, x]


def test_a_bookmark_takes_what_it_leaves_out_of_the_cameras_lens():
    camera = {"fov": 30, "shift": 0.2, "upright": True, "ortho_height": 9}
    marks = [{}, {"fov": 50, "shift": [0, 0]}]
    bare, own = Scene.model_validate({"camera": camera, "bookmark": marks}).bookmark
    assert (bare.fov, bare.shift, bare.upright, bare.ortho_height) == (30, (0, 0.2), True, 9)
    assert (own.fov, own.shift, own.upright, own.ortho_height) == (50, (0, 0), True, None)
    assert bare.model_dump(exclude_unset=True) == {}


def test_a_flight_between_upright_views_stays_upright():
    views = [View((0, -30, 2), (0, 0, 20), upright=True), View((9, -9, 2), (5, 0, 3), upright=True)]
    assert Flight(views).at(0.4).levelled().axes()[1] == pytest.approx((0, 0, 1))
