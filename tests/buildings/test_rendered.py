"""What the renderer makes of fitted meshes and footprints."""

import numpy as np
import pytest
import shapely

from tests.buildings.shapes import ELL, feature, load_features, regular
from viewer import load_scene, render_scene


def seen(folder, outline, pass_name, offset=(0, 0, 0)):
    moved = shapely.transform(outline, lambda points: points + offset[:2])
    load_features(folder, feature(moved, height=9))
    settings = {
        "camera.position": np.add((45, -35, 5), offset).tolist(),
        "camera.target": np.add((5, 0, 4.5), offset).tolist(),
        "camera.fov": 25,
        "material.default.facade": "none",
    }
    scene = load_scene(folder / "city.geojson", settings)
    return render_scene(scene, size=(160, 60), pass_name=pass_name)


@pytest.mark.parametrize("outline", [regular(48, 12), shapely.Polygon([(-9, 0), (24, 0), (0, 9)])])
def test_everything_seen_through_the_windows_is_inside_the_building(tmp_path, outline):
    points = seen(tmp_path, outline, "position").reshape(-1, 3)
    points = shapely.points(points[np.isfinite(points[:, 0]), :2])
    assert shapely.distance(outline, points).max() < 0.05
    assert (shapely.distance(outline.exterior, points) > 0.5).mean() > 0.4


def test_national_grid_coordinates_show_the_same_as_those_near_the_origin(tmp_path):
    offset = (500_000, 6_700_000, 0)
    near, far = seen(tmp_path, ELL, "position"), seen(tmp_path, ELL, "position", offset)
    assert np.isfinite(near).mean() > 0.2
    assert np.isclose(far - offset, near, atol=0.01, equal_nan=True).mean() > 0.995
