"""What is far away is filtered: one sample per pixel is close to very many."""

import numpy as np
import pytest
from PIL import Image

from viewer.camera import View
from viewer.render.styles import STYLES

SIZE = (96, 54)


def far_view(style, window_pixels, turn):
    """The windows in the middle of the picture are this wide, after foreshortening."""
    window = 4 / STYLES[style].windows * STYLES[style].window_width * np.cos(np.radians(turn))
    height, distance = SIZE[1] * window / window_pixels, 300
    eye = [distance * np.sin(np.radians(turn)), -distance * np.cos(np.radians(turn)), 25]
    return {"position": eye, "target": [0, 0, 0], "fov": np.degrees(height / distance)}


def wall(camera, style, hour):
    return {
        "camera": camera,
        "light": {"hour": hour},
        "building": [{"box": [600, 20, 300], "position": [0, 10, 0]}],
        "material": {"default": {"facade": style}},
    }


def error(show, scene):
    large = show(scene, "color", size=(8 * SIZE[0], 8 * SIZE[1]))
    truth = large.reshape(SIZE[1], 8, SIZE[0], 8, 3).mean(axis=(1, 3))
    return np.sqrt(((show(scene, "color", size=SIZE) - truth) ** 2).mean())


@pytest.mark.parametrize("hour", [14, 21])
@pytest.mark.parametrize(
    ("style", "window_pixels", "turn"),
    [("stone", 2, 0), ("brick", 5, 0), ("glass", 3, 0), ("concrete", 4, 0), ("plaster", 3, 70)],
)
def test_one_sample_is_within_ten_levels_of_sixty_four(show, style, window_pixels, turn, hour):
    assert error(show, wall(far_view(style, window_pixels, turn), style, hour)) < 10


def test_lit_windows_still_read_at_night(show):
    color = show(wall(far_view("stone", 2, 0), "stone", 21), "color", size=SIZE).max(axis=-1)
    assert np.percentile(color, 97) > np.percentile(color, 30) + 100


def test_flying_away_from_furniture_shows_no_pop(renderer, show):
    """The field of view narrows as the camera recedes, so only the room's size in pixels changes."""
    scene = wall({}, "none", 13)
    scene["material"]["default"] |= {"blinds": 0}
    show(scene, "depth")
    frames = []
    for room_pixels in range(112, 30, -4):
        size = (3 * room_pixels, 3 * room_pixels * 3 // 4)
        picture = renderer.read(View((6, -30, 5), (0, 0, 0), 16.5), size)
        frames.append(np.asarray(Image.fromarray(picture).resize((48, 36), Image.BOX), float))
    changes = np.sqrt((np.diff(frames, axis=0) ** 2).mean(axis=(1, 2, 3)))
    assert changes.max() < 4, changes


def test_near_furniture_matches_real_triangles(renderer, show):
    show(wall({}, "glass", 14), "depth")
    comparison = renderer.compare(View((3, -7, 2), (0, 0, 0), 40), (320, 240))
    assert comparison.triangles > 10_000
    assert comparison.differing < 0.005
