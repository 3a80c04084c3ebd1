import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from viewer.scene.schema import Snapshot
from viewer.snapshot.compare import compare, flip_map

DEFAULT = {"tolerance": Snapshot().tolerance, "outliers": Snapshot().outliers}
LOOSE = {"tolerance": 24, "outliers": 100_000}
sides = st.integers(12, 400)


def noise(width, height):
    return np.random.default_rng(0).integers(0, 256, (height, width, 3), np.uint8)


@given(sides, sides, st.sampled_from([-1, 1]))
def test_one_level_of_difference_everywhere_passes(width, height, level):
    expected = noise(width, height)
    actual = np.clip(expected.astype(int) + level, 0, 255).astype(np.uint8)
    assert compare(expected, actual, **DEFAULT).faults == ()


@given(sides, sides, st.data(), st.sampled_from([DEFAULT, LOOSE]), st.integers(0, 2))
def test_a_wrong_patch_fails_and_is_found_anywhere(width, height, data, limits, channel):
    left, top = (data.draw(st.integers(0, side - 12)) for side in (width, height))
    expected = noise(width, height)
    actual = expected.copy()
    actual[top : top + 12, left : left + 12, channel] ^= 32
    difference = compare(expected, actual, **limits)
    assert f"144 pixels differ in the 12x12 patch at ({left}, {top})" in difference.faults


def test_pixels_along_edges_pass_up_to_the_number_allowed():
    expected = noise(200, 100)
    actual = expected.copy()
    actual[::10] ^= 128
    assert not compare(expected, actual, tolerance=4, outliers=2000).faults
    assert compare(expected, actual, tolerance=4, outliers=1999).faults
    assert not compare(expected, actual, tolerance=128, outliers=0).faults
    assert compare(expected, actual, tolerance=127, outliers=0).faults


@pytest.mark.parametrize("size", [(1, 1), (3, 20)])
def test_a_wrong_picture_smaller_than_a_patch_fails(size):
    assert compare(noise(*size), noise(*size) ^ 128, **DEFAULT).faults


def test_the_flip_map_is_bright_only_where_the_pictures_differ():
    pytest.importorskip("flip_evaluator")
    expected = np.full((48, 80, 3), 200, np.uint8)
    actual = expected.copy()
    actual[6:18, 60:72] = 0
    brightness = flip_map(expected, actual).mean(axis=-1)
    assert brightness[12, 66] > 128
    assert brightness[:, :40].max() < 4
