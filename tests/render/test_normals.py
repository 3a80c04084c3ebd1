"""Curved furniture is smooth in the sun, and boxes keep their edges."""

import numpy as np
import trimesh
from hypothesis import given
from hypothesis import strategies as st

from viewer.world.furniture import smooth_normals

places = st.tuples(*[st.floats(0.6, 4)] * 3)


@given(places)
def test_a_ball_has_the_normals_of_a_sphere(middle):
    corners = trimesh.creation.icosphere(subdivisions=1, radius=0.5).triangles
    assert abs(smooth_normals(corners + middle) - 2 * corners).max() < 0.01


@given(places)
def test_a_box_keeps_its_flat_sides(size):
    box = trimesh.creation.box(size)
    assert np.allclose(smooth_normals(box.triangles + 3), box.face_normals[:, None])
