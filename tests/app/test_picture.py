import math

import numpy as np
import pytest

from viewer import load_scene
from viewer.app.governor import Governor
from viewer.app.picture import Picture, Request
from viewer.camera import View, resolve
from viewer.render.renderer import Renderer, read_picture

REQUEST = Request(View((1, -2, 1), (0, 0, 0)), (640, 360), "color", comparing=False)


@pytest.fixture
def renderer():
    with Renderer.headless() as renderer:
        renderer.load(load_scene("cube"))
        yield renderer


def test_a_slow_scene_is_rough_in_motion_and_sharp_at_rest(renderer):
    picture = Picture(renderer.ctx, renderer)
    picture.governor = Governor(step=2)
    assert picture.update(REQUEST, rest=math.inf)
    assert not picture.update(REQUEST, rest=math.inf)
    assert picture.texture.size == (320, 180)
    assert picture.update(REQUEST, rest=0)
    assert not picture.update(REQUEST, rest=0)
    assert np.array_equal(read_picture(picture.texture), renderer.read(REQUEST.view, (640, 360)))


@pytest.mark.parametrize(("software", "samples"), [(True, 1), (False, 16)])
def test_only_a_gpu_sharpens_a_grid_with_more_samples(renderer, software, samples):
    renderer.software = software
    picture = Picture(renderer.ctx, renderer)
    pixels = picture.pixels(REQUEST)
    assert not picture.changing and not picture.update(REQUEST, rest=0)
    assert np.array_equal(pixels, renderer.read(REQUEST.view, REQUEST.size, samples=samples))


def test_a_software_renderer_shows_a_sketch_first_and_then_the_real_picture():
    with Renderer.headless() as renderer:
        renderer.software = True
        renderer.load(load_scene("tower"), sketch=True)
        picture = Picture(renderer.ctx, renderer)
        view = resolve(renderer.world.scene.camera, renderer.bounds, 16 / 9)
        request = Request(view, (160, 90), "color", comparing=False)
        assert picture.update(request, rest=0) and picture.changing
        sketch = read_picture(picture.texture).astype(int)
        assert len(renderer.cold(renderer.stage.color_passes)) > 4
        finished = picture.pixels(request)
        assert not picture.changing
        assert np.array_equal(finished, renderer.read(view, request.size, samples=4))
        assert 1 < abs(sketch - finished).mean() < 20
