"""What is far away is filtered: one sample per pixel is close to very many."""

import numpy as np
import pytest
from PIL import Image

from viewer.camera import View
from viewer.world.records import FURNITURE_FADE
from viewer.world.styles import STYLES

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


@pytest.mark.parametrize(
    ("style", "window_pixels", "turn", "hour"),
    [
        *(("stone", 2, -70, 14), ("brick", 5, 0, 14), ("concrete", 2, 0, 14)),
        *(("stone", 5, 0, 17.3), ("glass", 2, -70, 17.3), ("plaster", 3, 70, 17.3)),
        *(("stone", 2, -70, 21), ("brick", 5, 0, 21), ("glass", 2, -70, 21)),
    ],
)
def test_one_sample_is_within_ten_levels_of_sixty_four(show, style, window_pixels, turn, hour):
    assert error(show, wall(far_view(style, window_pixels, turn), style, hour)) < 10


def test_lit_windows_still_read_at_night(show):
    color = show(wall(far_view("stone", 2, 0), "stone", 21), "color", size=SIZE).max(axis=-1)
    assert np.percentile(color, 97) > np.percentile(color, 30) + 100


def test_flying_away_from_furniture_shows_no_pop(renderer, show):
    """The same rooms are cut out of each frame and brought to one size, so motion cancels out."""
    scene = wall({}, "none", 13)
    scene["material"]["default"] |= {"blinds": 0}
    show(scene, "depth")
    widths = 130 * 0.97 ** np.arange(42)  # of a room, in pixels: down to 37

    def largest_change(switch):
        renderer.stage.uniforms["furniture_fade"] = switch
        frames = []
        for width in widths:
            fov = 2 * np.degrees(np.arctan(200 / width * 4 / 2 / 40))
            picture = Image.fromarray(renderer.read(View((8, -39, 5), (0, 0, 0), fov), (264, 200)))
            box = np.array([132, 100, 132, 100]) + width * np.array([-1, -0.75, 1, 0.75])
            frames.append(np.asarray(picture.resize((24, 18), Image.BILINEAR, tuple(box)), float))
        return np.sqrt((np.diff(frames, axis=0) ** 2).mean(axis=(1, 2, 3))).max()

    # Frames of traced furniture alone differ by up to 4 levels, as its edges move across pixels.
    assert largest_change(FURNITURE_FADE) < 4.6 < largest_change((68, 68.1))


def test_near_furniture_matches_real_triangles(renderer, show):
    show(wall({}, "glass", 14), "depth")
    comparison = renderer.compare(View((3, -7, 2), (0, 0, 0), 40), (320, 240))
    assert comparison.triangles > 10_000
    assert comparison.differing < 0.005
