"""The linear pass and the clear background, against the film's formula and plain geometry."""

import weakref

import numpy as np
import pytest

from tests.render.test_fitted import HOLES, block
from viewer import InputError
from viewer.camera import resolve
from viewer.images import LINEAR_FROM_BYTE, srgb_from_linear
from viewer.render.passes.base import BACKDROP
from viewer.scene.schema import Scene

SIZE = (96, 72)
CORNER = {"position": (34, -22, 5), "target": (14, 4, 5)}
GRID = {"camera": {"position": (1, -2, 1)}, "material": {"default": {"layout": "grid"}}}


@pytest.fixture
def read(renderer):
    def read(document, name, samples=1, *, transparent=False, **loading):
        scene = Scene.model_validate(document)
        renderer.load(scene, **loading)
        view = resolve(scene.camera, renderer.bounds, SIZE[0] / SIZE[1])
        return renderer.read(view, SIZE, name, samples, transparent=transparent)

    return read


def developed(light):
    """As docs/snapshots.md has it, in levels."""
    x = 0.62 * (0.9 * light + 0.1 * (light @ (0.2126, 0.7152, 0.0722))[..., None])
    return 255 * srgb_from_linear(x * (2.51 * x + 0.18) / (x * (2.43 * x + 0.59) + 0.14))


def test_linear_is_the_picture_before_exposure_bloom_and_film(read):
    light = read(block(CORNER, HOLES, bloom=1, exposure=-3), "linear")
    assert (light.shape, light.dtype) == ((*SIZE[::-1], 3), np.float32)
    assert abs(developed(2 * light) - read(block(CORNER, HOLES, exposure=1), "color")).max() < 1.5


def test_linear_is_not_clipped_and_its_samples_keep_the_mean(read):
    sunward = block({"position": (-9, 0, 5), "target": (-9, -9, 9)}, HOLES, sun=(180, 24))
    assert read(sunward, "linear").max() > 4
    one, many = (read(block(CORNER, HOLES), "linear", samples) for samples in (1, 4))
    assert (one != many).any() and one.mean() == pytest.approx(many.mean(), rel=0.02)


def test_grids_alone_have_no_film(read):
    light, clear = read(GRID, "linear"), read(GRID, "linear", transparent=True)
    assert abs(255 * srgb_from_linear(light) - read(GRID, "color")).max() < 1.5
    assert np.array_equal(clear[..., 3] == 1, np.isfinite(read(GRID, "depth")))
    assert np.allclose(clear[..., :3] + (1 - clear[..., 3:]) * BACKDROP, light, atol=1e-3)


@pytest.mark.parametrize("name", ["color", "linear", "albedo"])
def test_alpha_is_the_share_of_a_pixel_that_the_building_covers(read, name):
    """The wall is 20 x 9 m, a pixel is 0.25 m, and its edges cross pixels a quarter of the way."""
    camera = {"position": (10.0625, -30, 4.5), "target": (10.0625, 0, 4.5), "ortho_height": 18}
    pixels = read(block(camera, HOLES | {"window_width": 0}), name, 8, transparent=True)
    alpha = pixels[..., 3] / (1 if name == "linear" else 255)
    assert alpha[36, [6, 7, 8, 86, 87, 88]] == pytest.approx([0, 0.25, 1, 1, 0.75, 0], abs=0.005)
    assert alpha.sum() == pytest.approx(80 * 36, rel=1e-3)
    edge, inner = pixels[20:50, 7:9, :3].mean(axis=(0, 2))
    assert edge / inner == pytest.approx(0.25 if name == "linear" else 1, rel=0.1)


@pytest.mark.parametrize("version_1", [False, True])
def test_a_clear_picture_is_the_opaque_one_less_sky_and_ground(read, version_1):
    scene = block(CORNER, HOLES | {"window_width": 0})
    clear, opaque = (
        read(scene, "color", transparent=t, version_1=version_1) for t in (True, False)
    )
    alpha, solid = clear[..., 3], np.isfinite(read(scene, "depth"))
    assert abs(clear[..., :3].astype(int) - opaque)[alpha == 255].mean() < 0.5
    assert not clear[[0, -1], 0].any()
    assert alpha.sum() / 255 == pytest.approx(solid.sum(), rel=0.02)
    soft = (alpha > 0) & (alpha < 255)
    fringe = LINEAR_FROM_BYTE[clear[soft][:, :3]].mean() / LINEAR_FROM_BYTE[opaque[solid]].mean()
    assert soft.sum() > 30 and fringe == pytest.approx(1, abs=0.3)


def test_the_background_shows_through_a_corner_room(read):
    scene = block(
        {"position": (13, -6, 4.5), "target": (19, 1, 4.5)}, HOLES | {"window_width": 0.9}
    )
    clear, opaque = read(scene, "linear", transparent=True), read(scene, "linear")
    through = np.isnan(read(scene, "depth")) & (clear[..., 3] > 0)
    through &= np.arange(SIZE[0]) < SIZE[0] * 0.6
    assert through.sum() > 50 and 0 < np.median(clear[through, 3]) < 0.6
    assert (clear[..., :3] <= opaque + 0.05).mean() > 0.99


def test_numbers_have_no_background_to_clear(read):
    with pytest.raises(InputError, match="color, linear or albedo"):
        read(GRID, "depth", transparent=True)


@pytest.mark.parametrize(("name", "samples"), [("color", 1), ("color", 2), ("linear", 2)])
def test_a_huge_picture_frees_its_targets_and_looks_the_same(
    read, renderer, monkeypatch, name, samples
):
    usual = read(block(CORNER, HOLES), name, samples)
    light = weakref.ref(renderer.targets(SIZE)["light"])
    monkeypatch.setattr("viewer.render.renderer.MANY_PIXELS", 0)
    assert np.array_equal(read(block(CORNER, HOLES), name, samples), usual)
    assert light() is None
