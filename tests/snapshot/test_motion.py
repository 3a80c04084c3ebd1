import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from viewer import load_scene
from viewer.camera import View
from viewer.errors import InputError
from viewer.snapshot.motion import Flight, clear_of, later, orbit

points = st.tuples(*[st.floats(-100, 100)] * 3)


def test_a_quarter_of_an_orbit_goes_from_the_front_to_the_right():
    view = orbit(View((10, 15, 4), (10, 20, 1), 33), 0.25)
    assert view.position == pytest.approx((15, 20, 4))
    assert (view.target, view.fov) == ((10, 20, 1), 33)


def test_a_day_runs_on_from_the_scenes_hour_and_frees_sun_and_lamps():
    light = later(
        load_scene("cube", {"light.hour": 20, "light.sun": [0, 9], "light.lit": 1}), 0.25
    ).light
    assert (light.hour, light.sun, light.lit) == (2, None, None)


@given(st.lists(points, min_size=2, max_size=5, unique=True))
def test_a_flight_meets_every_view_and_strays_beyond_none(eyes):
    views = [View(eye, (eye[0] + 1 + index, eye[1], eye[2])) for index, eye in enumerate(eyes)]
    flight, legs = Flight(views), len(views) - 1
    for index, view in enumerate(views):
        nearly = flight.at(min(max(index / legs, 1e-7), 1 - 1e-7) + 1e-8)
        assert nearly.position + nearly.target == pytest.approx(
            view.position + view.target, abs=1e-3
        )
    if len({view.target for view in views}) > 1:
        path = np.array([flight.at(share).position for share in np.linspace(0, 1, 41)])
        assert (path >= np.min(eyes, axis=0) - 1e-9).all()
        assert (path <= np.max(eyes, axis=0) + 1e-9).all()


def test_a_camera_turns_round_smoothly_and_the_short_way():
    flight = Flight(
        [View((0, 0, 0), (1, -5, 0)), View((0, 0, 0), (-1, -5, 0)), View((0, 0, 0), (1, 5, 0))]
    )
    ahead = np.array([flight.at(share).axes()[2] for share in np.linspace(0, 1, 101)])
    assert ahead[:50, 1].max() < -0.9
    assert np.linalg.norm(np.diff(ahead, axis=0), axis=1).max() < 0.1


def test_views_of_one_target_are_joined_by_an_arc_that_loops_without_a_jolt():
    eyes = [(0, -5, 1), (5, 0, 1), (0, 5, 1), (-5, 0, 1), (0, -5, 1)]
    flight = Flight([View(eye, (0, 0, 0)) for eye in eyes])
    path = np.array([flight.at(number / 40).position for number in range(40)])
    assert flight.closed
    assert np.hypot(path[:, 0], path[:, 1]) == pytest.approx(5)
    steps = np.linalg.norm(path - np.roll(path, 1, axis=0), axis=1)
    assert steps == pytest.approx(2 * np.pi * 5 / 40, rel=0.01)


def test_a_flight_cannot_change_its_kind_of_projection():
    with pytest.raises(InputError, match="ortho_height"):
        Flight([View((0, -5, 0), (0, 0, 0)), View((5, 0, 0), (0, 0, 0), ortho_height=3)])


@given(points, st.lists(st.tuples(points, points), min_size=1, max_size=6))
def test_an_orbit_is_moved_until_it_meets_no_box(eye, pairs):
    assume(np.hypot(*eye[:2]) > 1)
    boxes = np.sort(pairs, axis=1)
    view = clear_of(boxes, View(eye, (0, 0, 0)))
    path = np.array([orbit(view, turns).position for turns in np.linspace(0, 1, 90)])[:, None]
    assert not ((boxes[:, 0] + 1e-6 < path) & (path < boxes[:, 1] - 1e-6)).all(axis=-1).any()


def test_an_orbit_moves_no_further_than_it_must_and_keeps_its_target_as_large():
    view = View((0, -40, 10), (0, 0, 10), fov=90)
    kiosk, spire = np.array([[[38, -1, 0], [42, 1, 9]], [[34, -1, 0], [60, 1, 100]]])
    assert clear_of(kiosk[None], view) == view
    moved = clear_of(spire[None], view)
    assert moved.position == pytest.approx((0, -32, 10), abs=0.5)
    assert moved.half_height() * -moved.position[1] == pytest.approx(40)


def test_an_orbit_aimed_at_a_facade_goes_round_its_building():
    house = np.array([[[-10, -10, 0], [10, 10, 9]]])
    moved = clear_of(house, View((0, -26, 5), (0, -10, 4)))
    assert moved.target == (0, 0, 4)
    assert moved.position == pytest.approx((0, -26, 5), abs=0.2)
