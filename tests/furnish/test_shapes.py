import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from scripts.furnish import shapes
from scripts.furnish.export import without_hidden_faces
from scripts.furnish.model import area_normals

GREY = "#808080"
sizes = st.floats(0.1, 2)
angles = st.floats(-180, 180)


def volume(model):
    """By the divergence theorem, so it is only right for a closed surface that faces outward."""
    return np.linalg.det(model.corners).sum() / 6


@given(sizes, sizes, sizes, angles, angles)
def test_a_box_is_closed_and_faces_outward_however_it_is_moved(w, d, h, turn, tilt):
    for box in (shapes.box(w, d, h, GREY), shapes.faced(w, d, h, GREY, "#ff0000")):
        assert volume(box.tilted(tilt).at(1, 2, 3, turn)) == pytest.approx(w * d * h)


def test_a_lathe_faces_outward():
    octahedron = shapes.lathe([(0, 0), (1, 1), (0, 2)], GREY, sides=4)
    assert volume(octahedron) == pytest.approx(4 / 3)


@settings(max_examples=4)  # so fine a ball is slow to smooth
@example(0.1, 2, 0.7)
@given(sizes, sizes, sizes)
def test_a_stretched_ball_has_the_normals_of_an_ellipsoid(x, y, z):
    [part] = shapes.ball(1, GREY, sides=24).at(z=-1).scaled(x, y, z).parts
    on_sphere = part.normals * (x, y, z)
    on_sphere /= np.linalg.norm(on_sphere, axis=-1, keepdims=True)
    assert np.abs(on_sphere - part.corners / (x, y, z)).max() < 0.1


def test_a_turn_of_90_degrees_makes_a_piece_face_right():
    [part] = shapes.panel(1, 1, GREY).at(turn=90).parts
    assert np.allclose(part.normals, (1, 0, 0))


def area_left(model):
    return np.linalg.norm(area_normals(without_hidden_faces(model, 5).corners), axis=1).sum()


def test_the_bottoms_of_stacked_boxes_are_dropped():
    stack = shapes.box(1, 1, 1, GREY) + shapes.box(0.5, 0.5, 0.5, GREY).at(z=1)
    assert area_left(stack.at(2, 2)) == pytest.approx(5 + 5 * 0.25)


def test_a_face_against_a_side_wall_stays_but_one_against_the_back_wall_goes():
    cube = shapes.box(1, 1, 1, GREY)
    assert area_left(cube.at(0.5, 2, 1)) == pytest.approx(6)
    assert area_left(cube.at(2, 4.5, 1)) == pytest.approx(5)
