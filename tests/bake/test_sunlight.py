"""The sun on furniture, against shadow rays cast at the model's own triangles."""

import numpy as np
import pytest

from tests.bake import models
from tests.bake.sight import building, entering, placed, shot, truth
from tests.render import reference
from viewer.render.renderer import Renderer
from viewer.rooms.bake import bake_file
from viewer.scene.schema import Light

LOW, HIGH = (-2, -7.5, -1.5), (2, -2.5, 1.5)
WALLS = 10  # the first triangles of the model


def parts():
    """All in one grey. The low sun reaches the table past a screen, and the floor under both."""
    screen = models.box((1.2, 0, 0.4), (1.8, 1.7, 0.45))
    chest = models.box((2.6, 0, 0.9), (3.5, 0.6, 1.7))
    return [*models.walls(), *models.table(0.9, 1.0, models.GREY), screen, chest]


@pytest.fixture(scope="module")
def sunny_room(tmp_path_factory):
    model = models.save(tmp_path_factory.mktemp("sun") / "sunny.glb", parts())
    bake_file(model, model.with_suffix(".room"), quality="draft")
    return str(model.with_suffix(".room"))


@pytest.mark.parametrize("sun", [(185, 22), (205, 35)])
def test_sun_and_shadow_on_furniture_agree_with_shadow_rays(sunny_room, sun):
    view = shot((0, -6.6, -1.1), 8, 38, distance=3.2, fov=55)
    scene = building(sunny_room, [12, 15, 9])
    with Renderer.headless() as renderer:
        renderer.load(scene.model_copy(update={"light": Light(sun=sun, lit=0, haze=0, bloom=0)}))
        with_sun = view.render(renderer, "linear")
        renderer.stage.uniforms["sun_color"] = np.zeros(3)
        gain = (with_sun - view.render(renderer, "linear")).sum(axis=-1).ravel()

    triangles = placed(models.triangles_of(parts()), LOW, HIGH)
    pixels, nearest, points = truth(view, triangles, entering(view, LOW, HIGH))
    azimuth, elevation = np.radians(sun)
    to_sun = reference.unit(np.array([np.sin(azimuth), np.cos(azimuth), np.tan(elevation)]))
    starts = points + 1e-3 * reference.unit(view.eye - points)
    rays = np.tile(to_sun, (len(points), 1))
    by_walls, by_furniture = (
        np.isfinite(reference.cast(starts, rays, some)[0]) for some in np.split(triangles, [WALLS])
    )
    normals = reference.cast(np.tile(view.eye, (len(points), 1)), points - view.eye, triangles)[1]
    exposed = ~by_walls & (normals @ to_sun > 0.3)
    lit = gain[pixels] > 0.5 * np.median(gain[pixels][exposed & ~by_furniture])

    for surface in (nearest < WALLS, nearest >= WALLS):
        sunny, shaded = surface & exposed & ~by_furniture, surface & exposed & by_furniture
        assert min(sunny.sum(), shaded.sum()) > 150
        assert lit[sunny].mean() > 0.97
        assert lit[shaded].mean() < 0.03
