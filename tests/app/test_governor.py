from hypothesis import given
from hypothesis import strategies as st

from viewer.app.governor import Governor

WINDOW = (1280, 720)


def fly(governor, cost, frames=40):
    """The size of each frame, where `cost` gives seconds from the share of the window's pixels."""
    sizes = []
    for _ in range(frames):
        sizes.append(governor.size(WINDOW))
        governor.record(WINDOW, cost(share(sizes[-1])))
    return sizes


def share(size):
    return size[0] * size[1] / (WINDOW[0] * WINDOW[1])


def test_fast_frames_keep_every_pixel():
    assert set(fly(Governor(), lambda pixels: 0.03 * pixels)) == {WINDOW}


@given(st.floats(0.07, 1.2), st.floats(0, 0.01), st.integers(0, 8))
def test_slow_frames_settle_on_one_size_that_holds_15_fps(full, fixed, first_step):
    (size,) = set(fly(Governor(first_step), lambda pixels: fixed + full * pixels)[20:])
    assert 1 / 50 < fixed + full * share(size) < 1 / 15


def test_one_slow_frame_changes_nothing():
    costs = iter([0.01, 2.0, 0.01, 0.01])
    assert set(fly(Governor(), lambda _: next(costs), frames=4)) == {WINDOW}


def test_the_pixels_come_back_when_frames_get_fast():
    governor = Governor()
    assert share(fly(governor, lambda pixels: pixels)[-1]) < 0.1
    assert fly(governor, lambda pixels: 0.01 * pixels)[-1] == WINDOW


def test_the_picture_stays_legible_when_fewer_pixels_do_not_help():
    governor = Governor()
    assert fly(governor, lambda _: 1.0)[-1][1] >= 108
    assert governor.size((100, 1)) == (100, 1)
