"""Samples gathered over time, against snapshots of many samples along the same path."""

from dataclasses import replace

import numpy as np
import pytest

from tests.few_rooms import ONE_ROOM
from viewer.camera import View
from viewer.render.gathering import Moving, Still
from viewer.render.renderer import read_picture
from viewer.render.sample import make_sample
from viewer.scene.schema import Scene

SIZE = (144, 88)
JUDGED = 3  # frames at the end of a path


def house(*, lit=0, **material):
    """The sun falls on a near room's furniture, and its glass mirrors a neighbour."""
    room = {"facade": "brick", "rooms": ONE_ROOM, "variation": False, "blinds": 0}
    window = {"windows": 1, "window_width": 0.8, "window_height": 0.68, "sill_height": 0.14}
    return Scene.model_validate(
        {
            "light": {"sun": [207, 21], "lit": lit},
            "building": [{"box": [20, 12, 9]}, {"box": [12, 12, 9], "position": [4, -30, 0]}],
            "material": {"default": room | window | {"panes": [3, 1]} | material},
        }
    )


def walk(position, target, step, frames=9):
    moves = np.multiply.outer(range(frames), step)
    return [View(tuple(position + move), tuple(target + move), 40) for move in moves]


def past_a_window(metres_a_frame):
    return walk((0.5, -8.5, 0.9), (-0.3, -4, -0.6), (metres_a_frame, 0, 0.1 * metres_a_frame))


def errors(renderer, views):
    """Of the last frames, in levels: with one sample, and gathered. (frames, H, W, 3) each."""
    moving = Moving(renderer)
    gathered = [read_picture(moving.draw(view, SIZE)) for view in views][-JUDGED:]
    single, truth = (
        np.array([renderer.read(view, SIZE, samples=samples) for view in views[-JUDGED:]], float)
        for samples in (1, 12)
    )
    return single - truth, gathered - truth


def rms(values):
    return np.sqrt((values**2).mean())


@pytest.mark.parametrize(
    "views",
    [past_a_window(0.012), walk((26, -16, 2), (0, -12, 0), (-0.04, 0.02, 0.02))],
    ids=["furniture", "outlines"],
)
def test_edges_are_truer_and_flicker_less_in_motion(renderer, views):
    renderer.load(house())
    single, gathered = errors(renderer, views)
    edges = (single != gathered).any(axis=(0, 3))
    single, gathered = single[:, edges], gathered[:, edges]
    assert rms(gathered) < 0.95 * rms(single)
    assert rms(np.diff(gathered, axis=0)) < 0.8 * rms(np.diff(single, axis=0))


@pytest.mark.parametrize("reflection", [0, 0.4])
def test_a_quick_walk_leaves_no_ghosts_of_furniture_bars_or_reflections(renderer, reflection):
    """The wall moves 3 pixels a frame, its room half as far, and the reflection hardly at all."""
    renderer.load(house(reflection=reflection))
    single, gathered = errors(renderer, past_a_window(0.06))
    worse_by = abs(gathered).max(axis=-1) - abs(single).max(axis=-1)
    assert rms(gathered) < rms(single)
    assert (worse_by > 16).mean() < 0.005


def test_nothing_is_left_of_another_light_or_size_and_a_snapshot_keeps_no_history(renderer):
    *before, view = past_a_window(0.012)[:4]
    renderer.load(house(lit=1))
    expected, moving = renderer.read(view, SIZE), Moving(renderer)
    for scene, size in ((house(), SIZE), (house(lit=1), (100, 60))):
        renderer.load(scene)
        for each in before:
            moving.draw(each, size)
        if size == SIZE:
            renderer.load(house(lit=1))
        assert np.array_equal(read_picture(moving.draw(view, SIZE)), expected)
    assert not np.array_equal(read_picture(moving.draw(before[-1], SIZE)), expected)
    assert np.array_equal(renderer.read(view, SIZE), expected)


def test_a_still_picture_comes_steadily_to_the_snapshot_and_its_screens_go_on(renderer):
    (view, *_), samples = past_a_window(0), 6
    renderer.load(house())
    expected = renderer.read(view, SIZE, samples=samples).astype(int)
    texture = renderer.draw(view, SIZE)
    still, left = Still(renderer, view, SIZE, samples), [rms(read_picture(texture) - expected)]
    while not still.finished:
        still.refine()
        left.append(rms(read_picture(texture) - expected))
    assert len(left) == samples + 1 and left[-1] == 0
    assert left[samples // 2] < left[0] > 2
    for seconds in (1, 2):
        still.show_at(seconds)
        assert np.median(abs(read_picture(texture) - expected)) == 0
        assert rms(read_picture(texture) - expected) < 0.3 * left[0]
    renderer.seconds = 0


def test_one_sample_smooths_traced_edges(renderer):
    """Against the same frame with a film that is not told of them."""
    view = past_a_window(0)[0]
    renderer.load(house())
    truth, smooth = (renderer.read(view, SIZE, samples=each).astype(int) for each in (12, 1))
    stage, targets = renderer.stage, renderer.targets(SIZE)
    steps = [replace(s, defines=()) if s.name == "film" else s for s in stage.color_passes]
    stage.draw(make_sample(view, SIZE, renderer.world.boxes), targets, steps)
    jagged = read_picture(targets["display"])
    edges = (jagged != smooth).any(axis=-1)
    assert rms((smooth - truth)[edges]) < 0.85 * rms((jagged - truth)[edges])
