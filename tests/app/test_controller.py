import math
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from viewer.app.controller import HELD_ACTIONS, HURRY_FACTOR, Controller
from viewer.app.keys import BINDINGS, Action, action_for
from viewer.camera import View, corners, resolve
from viewer.scene.schema import Camera

BOUNDS = np.array([[-5.0, -5, 0], [5, 5, 20]])
NORTHWARD = View((0, -30, 2), (0, 0, 2))

coordinates = st.floats(-100, 100)
points = st.tuples(coordinates, coordinates, coordinates)
views = st.builds(View, points, points).filter(lambda v: math.dist(v.position, v.target) > 0.1)
drags = st.lists(st.tuples(st.floats(-2000, 2000), st.floats(-2000, 2000)), max_size=8)


def flown(actions, frames, view=NORTHWARD):
    controller = Controller(view, BOUNDS)
    for action in actions:
        controller.press(action)
    for seconds in frames:
        controller.advance(seconds)
    for action in actions:
        controller.release(action)
    return np.subtract(controller.view.position, view.position) / controller.speed


def on_screen(view, point):
    """From -1 at the bottom to 1 at the top, and in the same unit across."""
    across, up, ahead = view.axes() @ np.subtract(point, view.position)
    return np.array([across, up]) / (1 if view.ortho_height else ahead) / view.half_height()


@pytest.mark.parametrize(
    ("key", "direction"),
    {
        **{"W": (0, 1, 0), "S": (0, -1, 0), "A": (-1, 0, 0)},
        **{"D": (1, 0, 0), "Q": (0, 0, -1), "E": (0, 0, 1)},
    }.items(),
)
def test_each_key_flies_its_way(key, direction):
    assert flown([action_for(key)], [1.0]) == pytest.approx(direction)


@given(views, st.sets(st.sampled_from(sorted(HELD_ACTIONS, key=str))), st.integers(1, 200))
def test_motion_does_not_depend_on_the_frame_rate(view, actions, frames):
    in_steps = flown(actions, [1 / frames] * frames, view)
    assert in_steps == pytest.approx(flown(actions, [1.0], view), abs=1e-6)


def test_a_diagonal_is_no_faster_and_shift_is():
    assert np.linalg.norm(flown([Action.FORWARD, Action.LEFT], [1.0])) == pytest.approx(1)
    assert flown([Action.FORWARD, Action.HURRY], [1.0])[1] == pytest.approx(4)


def test_when_opposite_keys_overlap_the_one_left_down_carries_on():
    controller = Controller(NORTHWARD, BOUNDS)
    controller.press(Action.LEFT)
    controller.press(Action.RIGHT)
    controller.advance(1)
    assert controller.view == NORTHWARD
    controller.release(Action.LEFT)
    controller.advance(1)
    assert controller.view.position[0] == pytest.approx(controller.speed)


def test_a_tap_between_two_frames_still_moves():
    assert 0.01 < flown([Action.FORWARD], [])[1] < 0.2


def test_nothing_moves_once_all_keys_are_let_go():
    controller = Controller(NORTHWARD, BOUNDS)
    controller.press(Action.FORWARD)
    controller.release_all()
    controller.advance(1)
    controller.release(Action.FORWARD)
    assert controller.view == NORTHWARD


@pytest.mark.parametrize("side", [0.01, 1, 100, 3000])
def test_crossing_a_scene_takes_seconds_at_any_size(side):
    speed = Controller(NORTHWARD, np.array([[0, 0, 0], [side] * 3])).speed
    assert 1 < side / speed < 15 * (HURRY_FACTOR if side > 1000 else 1)


def test_the_wheel_changes_the_speed_and_changes_it_back():
    controller = Controller(NORTHWARD, BOUNDS)
    usual = controller.speed
    controller.change_speed(3)
    assert controller.speed > 1.5 * usual
    controller.change_speed(-3)
    assert controller.speed == pytest.approx(usual)


def test_the_mouse_looks_the_way_it_moves():
    controller = Controller(NORTHWARD, BOUNDS)
    controller.look(100, 50)
    x, _, z = controller.view.target
    assert x > 0 and z < 2


@given(views, drags)
def test_looking_keeps_the_eye_and_orbiting_keeps_the_pivot(view, moves):
    looking, orbiting = Controller(view, BOUNDS), Controller(view, BOUNDS)
    for move in moves:
        looking.look(*move)
        orbiting.orbit(*move)
    assert looking.view.position == view.position
    assert orbiting.view.target == view.target
    radius = math.dist(view.position, view.target)
    assert math.dist(orbiting.view.position, view.target) == pytest.approx(radius)
    assert looking.view.axes()[1, 2] >= 0, "never upside down"


def test_a_view_straight_down_turns_without_a_jump():
    view = View((0, 0, 50), (0, 0, 0))
    controller = Controller(view, BOUNDS)
    controller.look(1, -1)
    assert controller.view.axes() == pytest.approx(view.axes(), abs=0.01)


def test_the_pivot_stays_on_what_the_camera_flies_towards():
    controller = Controller(NORTHWARD, BOUNDS)
    controller.press(Action.FORWARD)
    controller.advance(20 / controller.speed)
    assert controller.view.target == pytest.approx(NORTHWARD.target)
    controller.advance(20 / controller.speed)
    assert controller.view.target[1] > controller.view.position[1] > 0


@given(views, st.sampled_from([None, 7.0]))
def test_a_panned_pivot_follows_the_mouse(view, ortho_height):
    controller = Controller(View(view.position, view.target, 50, ortho_height), BOUNDS)
    controller.pan(30, 60, window_height=600)
    assert on_screen(controller.view, view.target) == pytest.approx((0.1, -0.2))


@given(views, st.floats(0.4, 3), st.sampled_from([None, 1.0]))
def test_framing_just_fits_the_scene(view, aspect, ortho_height):
    controller = Controller(View(view.position, view.target, 50, ortho_height), BOUNDS)
    controller.frame(aspect)
    seen = np.array([on_screen(controller.view, corner) for corner in corners(BOUNDS)])
    assert 0.8 < abs(seen / (aspect, 1)).max() < 1


def test_flying_forward_zooms_an_orthographic_view():
    controller = Controller(View((0, -30, 2), (0, 0, 2), ortho_height=10), BOUNDS)
    controller.press(Action.FORWARD)
    controller.advance(1)
    assert 0 < controller.view.ortho_height < 8


def test_every_action_is_in_the_help_and_no_key_has_two():
    keys = [key for binding in BINDINGS for key in binding.keys]
    assert len(keys) == len(set(keys))
    assert {action for binding in BINDINGS for action in binding.keys.values()} == set(Action)


def test_ctrl_s_saves_and_does_not_fly():
    assert action_for("S", ctrl=True) == Action.SAVE
    assert action_for("W", ctrl=True) is None


def test_the_manual_lists_every_key():
    manual = (Path(__file__).parents[2] / "docs/viewer.md").read_text(encoding="utf-8")
    assert [b.label for b in BINDINGS if f"| {b.label} | {b.effect} |" not in manual] == []


@pytest.mark.parametrize("size", [(1, 1, 1), (280, 280, 15), (900, 30, 20), (400, 400, 800)])
def test_a_building_with_no_camera_is_shown_whole(size):
    bounds = np.array([(0, 0, 0), size], float)
    view = resolve(Camera(), bounds, 1.5)
    seen = np.array([on_screen(view, corner) for corner in corners(bounds)])
    assert 0.8 < abs(seen / (1.5, 1)).max() < 1


@pytest.mark.parametrize("size", [(1500, 1500, 300), (1000, 2000, 40), (20_000, 20_000, 100)])
def test_a_city_with_no_camera_is_seen_from_above_and_near_enough_to_show_its_storeys(size):
    view = resolve(Camera(), np.array([(0, 0, 0), size], float), 16 / 9)
    storey = on_screen(view, np.add(view.target, (0, 0, 3)))[1]
    assert storey * 720 / 2 > 2
    assert view.position[2] > size[2]


def test_the_ground_stops_a_dive_and_an_orbit():
    controller = Controller(View((0, -100, 50), (0, 0, 5)), np.array([(0, 0, 0), (900, 900, 90)]))
    controller.ground = 0
    for _ in range(100):
        controller.orbit(1, -3)
    assert 1.5 <= controller.view.position[2] < 4
    assert controller.view.position[0] == pytest.approx(-109.66 / 2, abs=0.1)  # 30 degrees round
    controller.press(Action.DOWN)
    controller.advance(10)
    controller.pan(0, -500, window_height=600)
    assert controller.view.position[2] == pytest.approx(1.5)


def test_framing_from_the_street_does_not_back_into_the_ground():
    controller = Controller(View((-30, 0, 2), (0, 0, 40)), np.array([(-9, -9, 0), (9, 9, 80)]))
    controller.ground = 0
    controller.frame(1.5)
    assert controller.view.position[2] == 40
    assert controller.view.axes()[2] == pytest.approx((1, 0, 0))


def test_a_city_block_takes_a_second_or_more_to_fly_past():
    city = np.array([(0, 0, 0), (2000, 2000, 300)])
    assert 20 < Controller(View((0, -9, 2), (0, 0, 2)), city).speed < 80
