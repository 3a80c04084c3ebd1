"""Near, middle and far pixels have programs of their own, and low quality simpler ones."""

import re

import numpy as np
import pytest
from PIL import Image

from tests.render.test_distance import wall
from viewer import files
from viewer.camera import View, resolve
from viewer.render.sample import make_sample
from viewer.scene.schema import Scene

SIZE = (240, 120)
ALONG_THE_WALL = View((-290, -2.5, 0), (-250, 3, 0), 30)


def tier_map(renderer, view, size):
    """Which pixels each facade pass draws, found by leaving it out."""
    stage, targets, whole = renderer.stage, renderer.targets(size), renderer.read(view, size)
    drawn = {}
    for name in ("facade near", "facade middle", "facade far"):
        steps = [step for step in stage.color_passes if step.name != name]
        stage.draw(make_sample(view, size, stage.world.boxes), targets, steps)
        picture = np.frombuffer(targets["display"].read(), np.uint8).reshape(*size[::-1], 4)
        drawn[name] = (abs(picture[::-1, :, :3].astype(int) - whole).max(axis=-1) > 30).mean()
    return drawn


@pytest.mark.parametrize(("style", "hour"), [("stone", 14), ("brick", 21), ("glass", 9)])
def test_the_tiers_leave_no_seam(renderer, show, tmp_path, style, hour):
    """The near program can draw any pixel. Where the others take over, nothing changes."""
    scene = Scene.model_validate(wall({}, style, hour))
    renderer.load(scene)
    assert min(tier_map(renderer, ALONG_THE_WALL, SIZE).values()) > 0.01
    tiered = renderer.read(ALONG_THE_WALL, SIZE).astype(int)

    for name, pattern, replacement in [
        ("fitted/sort.frag", r"PIXEL_FAR \+ tier;", "PIXEL_NEAR;"),
        ("interior/light_facade.glsl", r"if \(tier > ", "if (tier_of(surface) > "),
    ]:
        text, count = re.subn(pattern, replacement, (files.bundled("shaders") / name).read_text())
        assert count == 1
        files.write_bytes(tmp_path / name, text.encode())
    renderer.load(scene, tmp_path)
    assert (abs(renderer.read(ALONG_THE_WALL, SIZE) - tiered).max(axis=-1) > 2).mean() < 0.002


@pytest.mark.parametrize(("style", "hour"), [("stone", 14), ("glass", 21), ("concrete", 9)])
def test_flying_away_from_near_to_far_shows_no_pop(renderer, show, style, hour):
    """The same rooms are cut out of each frame and brought to one size, so motion cancels out."""
    show(wall({}, style, hour), "depth")
    frames = []
    for width in 130 * 0.93 ** np.arange(46):  # of a room, in pixels: down to 5
        size = (2 * round(2.2 * width), 2 * round(1.7 * width))
        fov = 2 * np.degrees(np.arctan(size[1] / width * 4 / 2 / 400))
        picture = Image.fromarray(renderer.read(View((80, -390, 50), (0, 0, 0), fov), size))
        box = np.tile(size, 2) / 2 + width * np.array([-2, -1.5, 2, 1.5])
        frames.append(np.asarray(picture.resize((4, 4), Image.BILINEAR, tuple(box)), float))
    changes = np.sqrt((np.diff(frames, axis=0) ** 2).mean(axis=(1, 2, 3)))
    assert changes.max() < 4
    assert abs(frames[0].mean() - frames[-1].mean()) < 8


@pytest.mark.parametrize("distance", [14, 60, 300])
def test_low_quality_has_the_same_rooms_and_lamps(renderer, distance):
    document = wall({"position": [5, -distance, 3], "target": [0, 0, 0]}, "brick", 21)
    pictures = {}
    for quality in ("high", "low"):
        scene = Scene.model_validate(document | {"render": {"quality": quality}})
        renderer.load(scene)
        view = resolve(scene.camera, renderer.bounds, 2)
        pictures[quality] = [renderer.read(view, SIZE, name) for name in ("color", "room")]
        traces = any(step.name == "furniture" for step in renderer.stage.color_passes)
        assert traces == (quality == "high")
    (high, rooms), (low, low_rooms) = pictures.values()
    assert np.array_equal(rooms, low_rooms)
    _, room = np.unique(rooms[rooms > 0], return_inverse=True)
    means = [
        np.bincount(room, each.mean(axis=-1)[rooms > 0]) / np.bincount(room) for each in (high, low)
    ]
    assert np.corrcoef(means)[0, 1] > 0.97
    assert 0 < abs(high.astype(int) - low).mean() < 5
