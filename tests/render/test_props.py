"""Where props stand, what they cost, and what they leave as it was."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from trimesh.transformations import euler_matrix

from tests.export.small_scenes import NATIONAL_GRID, OPEN, grey_room
from tests.painted_models import ball, card, glass, saved
from viewer import InputError, load_scene
from viewer.cache import Cache
from viewer.scene.load import with_settings
from viewer.scene.schema import Scene
from viewer.world import props
from viewer.world.world import build_world

SIZE = (48, 36)
SHAPE = card(1, 2, 0, 3, y=0.5)


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    return saved(tmp_path_factory.mktemp("props") / "card.glb", (SHAPE, {"doubleSided": True}))


def world_of(document, cache=None):
    return build_world(Scene.model_validate(document), cache)


def three(values):
    return st.lists(values, min_size=3, max_size=3)


@settings(max_examples=25, deadline=None, derandomize=True)
@given(
    three(st.floats(0.1, 5) | st.floats(-5, -0.1)),
    three(st.floats(-180, 180)),
    three(st.floats(-50, 50)),
)
def test_a_prop_is_scaled_then_turned_then_moved_and_lies_in_its_box(file, scale, turn, position):
    world = world_of(
        {"prop": [{"file": file, "scale": scale, "rotation": turn, "position": position}]}
    )
    (copies,) = world.fitted.painted
    (transform,) = copies.transforms
    points = (
        copies.mesh.vertices[:, :3] @ transform[:, :3].T + transform[:, 3] + world.fitted.origin
    )
    expected = (SHAPE["POSITION"] * scale) @ euler_matrix(*np.radians(turn))[:3, :3].T + position
    assert np.sort(points, axis=0) == pytest.approx(np.sort(expected, axis=0), abs=1e-4)
    assert (world.reach[0] - 1e-4 <= expected).all() and (expected <= world.reach[1] + 1e-4).all()
    assert np.linalg.det(transform[:, :3]) > 0


def test_copies_share_one_reading_and_one_mesh_also_after_a_move(file, monkeypatch):
    reads, read, cache = [], props.read_model, Cache()
    monkeypatch.setattr(props, "read_model", lambda path: reads.append(path) or read(path))
    row = [{"file": file, "position": [x, 0, 0], "scale": 1 + x} for x in range(200)]
    (first,) = world_of({"prop": row}, cache).fitted.painted
    moved, _ = world_of({"prop": [*row[1:], {"file": file, "up": "z"}]}, cache).fitted.painted
    assert reads == [file] and moved.mesh is first.mesh
    assert len(first.mesh.vertices) == 6 and len(first.transforms) == 200


def test_props_alone_have_no_box_and_a_ground_at_zero(file, tmp_path):
    (tmp_path / "a.toml").write_text(f"[[prop]]\nfile = '{file}'\nposition = [0, 0, 4]")
    scene = with_settings(load_scene(tmp_path / "a.toml"), {"light.hour": 9})
    world = build_world(scene)
    assert scene.building == () and world.triangles == 2
    assert world.bounds.tolist() == [[1, 0.5, 0], [2, 0.5, 7]]


def test_props_leave_the_rooms_the_ground_and_the_camera_as_they_were(show, file, tmp_path):
    document = {
        "building": [{"box": [12, 8, 6], "position": [0, 0, 3]}],
        "material": {"default": {**OPEN, "rooms": [grey_room(tmp_path)]}},
    }
    before, faces = show(document, "color", "room", size=SIZE), show.renderer.world.fitted.faces
    far_below = [{"file": file, "position": [-900, -2000, -40]}]
    color, room = show(document | {"prop": far_below}, "color", "room", size=SIZE)
    assert np.array_equal(room, before[1]) and abs(color.astype(int) - before[0]).mean() < 1
    assert show.renderer.world.fitted.faces.tobytes() == faces.tobytes()

    pane = saved(tmp_path / "pane.glb", (card(-30, 30, 0, 30, y=-6), glass((0, 0, 0), 0.3)))
    tinted, room = show(document | {"prop": [{"file": pane}]}, "color", "room", size=SIZE)
    assert np.array_equal(room, before[1])
    assert 0.75 < np.median(tinted[room > 0] / before[0][room > 0]) < 0.95


def test_a_prop_shows_through_a_corner_room(show, tmp_path):
    red = {"baseColorFactor": [1, 0, 0, 1], "extensions": {"KHR_materials_unlit": {}}}
    document = {
        "camera": {"position": [0, -9, 1.5], "target": [5, -4, 1.5], "fov": 2},
        "building": [{"box": [12, 8, 6], "position": [0, 0, 3]}],
        "material": {"default": {**OPEN, "rooms": [grey_room(tmp_path)]}},
        "prop": [{"file": saved(tmp_path / "a.glb", (card(7, 12, 0, 3), red))}],
    }
    color, position = show(document, "color", "position", size=SIZE)
    assert position[18, 24] == pytest.approx([9, 0, 1.5], abs=0.05)
    assert color[18, 24, 0] > 180 and color[18, 24, 1] < 100


def test_the_ground_hides_what_is_under_it(show, file):
    document = {
        "camera": {"position": [1.5, -9, 1], "target": [1.5, 0, 0], "fov": 20},
        "building": [{"box": [1, 1, 1], "position": [9, 0, 0.5]}],
        "material": {"default": {"layout": "grid"}},
        "prop": [{"file": file, "position": [0, 0, -1.5]}],
    }
    assert np.nanmin(show(document, "position", size=SIZE)[..., 2]) == pytest.approx(0, abs=0.1)
    bare = show(document | {"ground": {"visible": False}}, "position", size=SIZE)
    assert np.nanmin(bare[..., 2]) < -1.3


def test_a_model_in_national_grid_coordinates_is_steady(show, tmp_path):
    corners = (SHAPE["POSITION"] + NATIONAL_GRID + 0.013).tolist()
    lines = [*(f"v {x} {y} {z}" for x, y, z in corners), "f 1 2 3", "f 4 5 6"]
    (tmp_path / "a.obj").write_text("\n".join(lines))
    middle = np.mean(corners, axis=0)
    camera = {"position": (middle - (0, 2, 0)).tolist(), "target": middle.tolist()}
    document = {"camera": camera, "prop": [{"file": tmp_path / "a.obj", "up": "z"}]}
    assert show(document, "position", size=SIZE)[18, 24, 1] == pytest.approx(middle[1], abs=1e-4)


def test_a_changed_file_and_its_shadow_show_at_the_next_load(show, tmp_path):
    camera = {"position": [0, 0, 30], "target": [0, 0, 0], "ortho_height": 12}
    document = {
        "camera": camera,
        "light": {"sun": [180, 45]},
        "building": [{"box": [1, 1, 1], "position": [60, 0, 0.5]}],
        "material": {"default": {"layout": "grid"}},
        "prop": [{"file": tmp_path / "a.glb"}],
    }
    shades = []
    for radius, subdivisions in ((0.2, 1), (1.5, 2)):
        saved(tmp_path / "a.glb", (ball((0, 0, 4), radius, subdivisions), {}))
        shades.append(show(document, "color", size=SIZE)[6, 26].mean())  # 4 m north, 0.8 m east
    assert shades[1] < 0.7 * shades[0]


def test_too_many_triangles_are_refused_with_the_limit(file, monkeypatch):
    monkeypatch.setattr(props, "MAX_TRIANGLES", 5)
    with pytest.raises(InputError, match=r"prop: .* 6 triangles .* the limit is 5"):
        world_of({"prop": [{"file": file}] * 3})
