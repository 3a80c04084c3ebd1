"""The ground's shader, against the shapes on its map."""

import numpy as np
import pytest
import shapely

from tests.streets.towns import CORNERS, area, document, feature, line, point

SIZE, HEIGHT = (160, 120), 24.0
LAWN = shapely.Polygon([(-14, 6.5), (-3, 7), (-6, 9), (-2, 11.5), (-13, 11)])
MAP = [
    *CORNERS,
    area(-100, -100, 100, 100, place="square", surface="paving_stones"),
    line((-90, -9), (90, 9), highway="service", width=5),
    feature(LAWN, landuse="grass"),
    area(40, 40, 100, 100, natural="water"),
    point(-50, 50, natural="tree", height=12),
    point(-50, -50, highway="street_lamp"),
]


@pytest.fixture
def view(show, tmp_path):
    def view(camera, *passes, size=SIZE, **light):
        keys = {"light": {"hour": 12, "haze": 0, **light}, "render": {"quality": "low"}}
        return show(
            document(tmp_path, MAP, camera=camera, **keys), *passes or ["linear"], size=size
        )

    return view


def above(x, y, height=HEIGHT):
    return {"position": (x, y - 0.001, 50), "target": (x, y, 0), "ortho_height": height}


def test_edges_are_where_the_map_has_them_to_within_a_pixel(view):
    light, pixel = view(above(0, 0)), HEIGHT / SIZE[1]
    row, column = np.indices(light.shape[:2]) + 0.5
    points = shapely.points((column - SIZE[0] / 2) * pixel, (SIZE[1] / 2 - row) * pixel)
    from_road = shapely.distance(shapely.LineString([(-90, -9), (90, 9)]), points) - 2.5
    is_green = light[..., 1] > 1.6 * light[..., 2]
    clear = shapely.distance(LAWN.exterior, points) > 1.5 * pixel
    assert np.array_equal(is_green[clear], shapely.contains(LAWN, points)[clear])
    paving = light[(from_road > pixel) & (from_road < 2), 1]
    assert light[from_road < -pixel, 1].max() < paving.min()


def test_from_two_kilometres_a_small_move_changes_little(view):
    one, other = (
        view({"position": (x, -1400, 1400), "target": (x, 0, 0), "fov": 3}) for x in (0, 0.1)
    )
    assert np.percentile(abs(one - other), 99.5) < 0.1 * one.mean()


def test_water_mirrors_more_of_the_sky_the_lower_the_eye(view):
    down = view(above(70, 70))[60, 80]
    along = view({"position": (70, 42, 1), "target": (70, 70, 0), "fov": 1})[60, 80]
    assert along[2] > 3 * down[2]


def test_a_tree_is_as_high_as_its_tag_and_casts_a_shadow(view):
    side = {"position": (-50, 0, 6), "target": (-50, 50, 6), "ortho_height": 16}
    rows = np.flatnonzero(np.isfinite(view(side, "depth")[:, 60:100]).any(axis=1))
    assert 14 - rows[0] * 16 / SIZE[1] == pytest.approx(12, abs=1)
    light = view(above(-50, 50, 30), sun=(180, 45))[..., 0]
    north, south = light[22:34, 74:86], light[92:104, 74:86]
    assert north.mean() < 0.6 * south.mean()


def test_a_lamp_glows_at_night_over_its_own_pool_of_light(view):
    side = {"position": (-50, -90, 3), "target": (-50, -50, 3), "ortho_height": 8}
    day, night = (view(side, hour=hour) for hour in (12, 0))
    row, column = np.unravel_index(night[..., 0].argmax(), night.shape[:2])
    assert night[row, column, 0] > 3 * day[row, column, 0]
    head = np.array([-50 + (column - 80) * 8 / 120, 7 - row * 8 / 120])
    assert head[1] == pytest.approx(6, abs=0.3)
    across = view(above(-50, -53, 40), hour=0)[56:64, :, 0].mean(axis=0)
    pool = -50 + (np.average(np.arange(160) + 0.5, weights=across**3) - 80) / 3
    assert pool == pytest.approx(head[0], abs=0.8)
