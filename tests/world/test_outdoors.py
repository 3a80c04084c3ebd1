"""The height map and the nearest walls, against shapely."""

import numpy as np
import shapely
from hypothesis import given
from hypothesis import strategies as st

from viewer.world.outdoors.layout import lay_out
from viewer.world.outdoors.nearby import _two_nearest
from viewer.world.outdoors.skyline import Square, skyline

SIDE = 32
Y, X = np.indices((SIDE, SIDE)) + 0.5
seeds = st.integers(0, 2**16)


@given(seeds)
def test_each_texel_has_the_highest_triangle_over_its_middle(seed):
    triangles = np.random.RandomState(seed).uniform(-4, SIDE + 4, (6, 3, 3))
    triangles[..., 2] = np.arange(1, 7)[:, None]
    levels, step = skyline(triangles, Square(np.zeros(2), SIDE, 1.0), ground=0)
    covered = [shapely.contains_xy(shapely.Polygon(each), X, Y) * each[0, 2] for each in triangles]
    finest = levels[: SIDE**2].reshape(SIDE, SIDE)
    assert np.allclose(finest * step, np.max(covered, axis=0), atol=1e-3)
    assert (
        levels[SIDE**2 :][: SIDE**2 // 4] == finest.reshape(16, 2, 16, 2).max((1, 3)).ravel()
    ).all()
    assert levels[-1] == finest.max()


@given(seeds)
def test_each_texel_knows_its_two_nearest_points_within_reach(seed):
    points = np.random.RandomState(seed).uniform(0, SIDE, (12, 2)) @ (1, 1j)
    found = _two_nearest(points, points, np.zeros(12), 6, SIDE)
    distance = abs((X + 1j * Y).reshape(-1, 1) - np.append(points, 1e9))
    expected = np.sort(distance, axis=1)[:, :2].clip(max=6)
    assert np.allclose(np.take_along_axis(distance, found, 1).clip(max=6), expected, atol=1 / 60)


@given(seeds, st.integers(1, 400))
def test_patches_of_the_light_map_do_not_overlap(seed, count):
    extents = np.zeros((count, 2, 2))
    extents[:, 1] = np.random.RandomState(seed).lognormal(2, 1.5, (count, 2))
    layout = lay_out(extents, 300)
    assert (np.bincount(layout.owners[layout.owners >= 0]) == layout.sizes.prod(axis=1)).all()
    assert (layout.corners + layout.sizes <= layout.size).all()
