"""What the renderer makes of fitted meshes and footprints."""

import numpy as np
import pytest
import shapely

from tests.buildings.shapes import ELL, feature, load_features, regular
from tests.buildings.test_model_files import glazed, pane
from tests.few_rooms import ONE_ROOM
from viewer import load_scene, render_scene


def seen(folder, outline, pass_name, offset=(0, 0, 0)):
    moved = shapely.transform(outline, lambda points: points + offset[:2])
    load_features(folder, feature(moved, height=9))
    settings = {
        "camera.position": np.add((45, -35, 5), offset).tolist(),
        "camera.target": np.add((5, 0, 4.5), offset).tolist(),
        "camera.fov": 25,
        "material.default.facade": "none",
        "material.default.rooms": ONE_ROOM,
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


def test_named_glass_shows_rooms_and_the_rest_keeps_its_colour(tmp_path):
    blue = {"pbrMetallicRoughness": {"baseColorFactor": [0.05, 0.2, 0.5, 1]}}
    glazed(tmp_path, pane(5, 7, 1, 2.5), pane(13, 15, 4, 5.5), wall=blue)
    camera = {"position": [10, -30, 4.5], "target": [10, 0, 4.5], "ortho_height": 9}
    settings = {"camera": camera, "building.0.glass": "Glass", "material.default.rooms": ONE_ROOM}
    scene = load_scene(tmp_path / "a.gltf", settings)
    room, position, albedo = (
        render_scene(scene, size=(200, 90), pass_name=name)
        for name in ("room", "position", "albedo")
    )
    windows = np.zeros((90, 200), int)  # ten pixels a metre
    windows[65:80, 50:70], windows[35:50, 130:150] = 1, 2
    assert np.array_equal(room > 0, windows > 0)
    assert len(np.unique(room)) == 3
    assert position[windows == 0, 1] == pytest.approx(0, abs=1e-3)
    for window in (1, 2):
        assert 1 < position[windows == window, 1].max() < 5.01
    assert np.abs(albedo[windows == 0, :3].astype(int) - (63, 124, 188)).max() <= 2  # in sRGB
