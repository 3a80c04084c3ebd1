"""Rooms behind a model's own glass: the wall in its plane, floors, shops, and cities."""

import json
from unittest import mock

import numpy as np
import pytest
import trimesh
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests.buildings import houses
from tests.buildings.houses import BLUE, BRICK, WINDOWS, look, open_parts
from tests.buildings.shapes import ROOM, area_of, assert_sound, block, normals, room_behind, rooms
from viewer import load_scene
from viewer.buildings.glass import cutting, rays
from viewer.buildings.glass.cutting import cut_out
from viewer.buildings.load import load_shell
from viewer.buildings.shell import USES, Kind
from viewer.scene.schema import Building
from viewer.world.world import build_world

WALL, GLASS = look("Wall", BRICK), look("Glass", BLUE, 0.3)
SOUTH = np.array([0, -1, 0])


def area(triangles):
    return np.linalg.norm(normals(triangles), axis=1).sum()


@settings(max_examples=20, deadline=None, derandomize=True)
@given(st.integers(1, 300), st.integers(0, 999))
def test_a_ray_meets_the_first_triangle_on_its_way(count, seed):
    random = np.random.default_rng(seed)
    triangles = random.normal(size=(count, 1, 3)) + random.normal(size=(count, 3, 3)) ** 3 / 3
    origins, directions = random.normal(size=(2, 30, 3))
    directions /= np.linalg.norm(directions, axis=1, keepdims=True)
    # Solve origin + t * direction = a + u * (b - a) + v * (c - a) for every pair.
    sides = np.broadcast_to(triangles[:, 1:] - triangles[:, :1], (30, count, 2, 3))
    columns = np.concatenate([sides, -directions[:, None, None].repeat(count, 1)], axis=2)
    offsets = (origins[:, None] - triangles[:, 0])[..., None]
    u, v, t = np.linalg.solve(columns.swapaxes(2, 3), offsets)[..., 0].T
    expected = np.where((u > 0) & (v > 0) & (u + v < 1) & (t > 0) & (t < 3), t, np.inf).min(axis=0)
    assert rays.Tracer(triangles).cast(origins, directions, 3)[0] == pytest.approx(expected)


def test_ten_times_the_storeys_cost_about_ten_times_the_ray_tests(tmp_path, monkeypatch):
    tested, distances = [], rays.Tracer._distances

    def counting(tracer, origins, *rest):
        tested[-1] += len(origins)
        return distances(tracer, origins, *rest)

    monkeypatch.setattr(rays.Tracer, "_distances", counting)
    for storeys in (3, 30):
        tested.append(0)
        assert len(open_parts(tmp_path, houses.curtain_wall(GLASS, storeys)).faces) == 32 * storeys
    assert tested[1] < 15 * tested[0]


@settings(max_examples=25, deadline=None, derandomize=True)
@given(
    st.lists(st.tuples(st.integers(-1, 12), st.integers(-1, 9)), min_size=1, unique=True),
    st.sampled_from([0.3, 2, 256]),
)
@example([(10, 7), (11, 8)], 256)
def test_a_cut_wall_is_what_its_panes_leave_of_it(places, holes_to_a_tile):
    wall, panes = (
        houses.sheet(0, 12, 0, 9),
        houses.sheets([(x, x + 1, z, z + 1) for x, z in places]),
    )
    with mock.patch.object(cutting, "HOLES_TO_A_TILE", holes_to_a_tile):
        remains = cut_out(panes, np.ones(len(panes)), wall, np.full(2, 108), 3)
    left = np.concatenate([np.delete(wall, remains.cut, axis=0), remains.of(wall)])
    within = sum(0 <= x < 12 and 0 <= z < 9 for x, z in places)
    assert normals(left)[:, 1].sum() == pytest.approx(within - 108, abs=0.003 * len(places))
    assert (normals(left)[:, 1] < 1e-12).all()


@pytest.mark.parametrize(("version", "keys"), [(1, {"glass": "Glass"}), (2, {})])
@pytest.mark.parametrize("gap", [0, 0.005, -0.005])
def test_no_wall_is_left_in_the_plane_of_a_pane(tmp_path, version, keys, gap):
    repeated = (houses.sheets(WINDOWS, -gap), WALL)
    shell = open_parts(tmp_path, [repeated, *houses.stuck_on(WALL, GLASS, gap)], version, **keys)
    [wall] = shell.painted
    assert area_of(shell, Kind.PANE) == pytest.approx(9 * 2.1)
    assert area(wall.triangles) == pytest.approx(2 * (120 + 22 * 9) - 9 * 2.1, abs=0.05)
    middles = shell.triangles.mean(axis=1).repeat(len(wall.triangles), axis=0)
    nearest = trimesh.triangles.closest_point(np.tile(wall.triangles, (18, 1, 1)), middles)
    assert np.linalg.norm(nearest - middles, axis=1).min() > 0.4


def test_lettering_just_before_a_pane_stays(tmp_path):
    letters = houses.sheet(1.5, 2.5, 1.5, 1.7, -0.005), look("Gold")
    shell = open_parts(tmp_path, [*houses.stuck_on(WALL, GLASS), letters])
    [gold] = [part for part in shell.painted if part.material.name == "Gold"]
    assert area(gold.triangles) == pytest.approx(0.2)


def test_floors_follow_the_windows_and_neighbours_share_a_room(tmp_path):
    tall = [(x, x + 0.9, z, z + 1.8) for x in (1, 2.6, 8.5, 10.1) for z in (1, 5.2)]
    shell = open_parts(tmp_path, houses.stuck_on(WALL, GLASS, windows=tall))
    found = [room_behind(shell, (w + 0.4, 0, b + 1), SOUTH) for w, _, b, _ in tall]
    assert [room.number for room in found] == [0, 2, 0, 2, 1, 3, 1, 3]
    assert [room.floor for room in found[:2]] == pytest.approx([0, 4.2], abs=0.01 + 0.3)
    for room in found:
        assert -0.01 < room.start[0] < room.start[0] + room.width < 12.01
        assert room.depth == pytest.approx(10, abs=0.01)


def test_panes_know_their_material(tmp_path):
    parts = [*houses.stuck_on(WALL, GLASS), (houses.sheet(3, 5, 1, 2), look("Shop glass"))]
    for version in (1, 2):
        shell = open_parts(tmp_path, parts, version, glass=["glass", "shop glass"])
        names = [shell.glass_names[index] for index in shell.faces["glass"]]
        assert sorted(names) == ["Glass"] * 9 + ["Shop glass"]


SHOP_FRONT = [(0.5, 5.5, 0.5, 2.6), (6.5, 11.5, 0.5, 2.6), *(w for w in WINDOWS if w[2] > 3)]


@pytest.mark.parametrize(
    ("windows", "roof", "settings", "shops"),
    [
        (SHOP_FRONT, [], {}, True),
        (SHOP_FRONT, [], {"material.default.shops": False}, False),
        (SHOP_FRONT, houses.pitched_roof(), {}, False),
        (WINDOWS, [], {"material.default.facade": "brick"}, False),
        (WINDOWS, houses.pitched_roof(), {"material.default.shops": True}, True),
        (SHOP_FRONT, [], {"version": 1, "building.0.glass": "Glass"}, False),
        (
            WINDOWS,
            [],
            {"version": 1, "building.0.glass": "Glass", "material.default.shops": True},
            True,
        ),
    ],
)
def test_shops_are_behind_display_windows_or_where_asked(tmp_path, windows, roof, settings, shops):
    open_parts(tmp_path, houses.stuck_on(WALL, GLASS, windows=windows) + roof)
    rooms = [{"bundled": "cafe"}, {"bundled": "bedroom_child"}]
    settings = {"building.0.up": "z", "material.default.rooms": rooms, **settings}
    faces = build_world(load_scene(tmp_path / "model.obj", settings)).fitted.faces
    assert faces["shops"].tolist() == [shops] * len(windows)


@pytest.mark.parametrize("turn", [0, 45, 90, 200])
@pytest.mark.parametrize(("front", "use"), [(SHOP_FRONT, "shop"), (WINDOWS, USES[0])])
def test_a_shop_may_have_plain_windows_at_the_back(tmp_path, front, use, turn):
    back = houses.moved([(houses.sheets(WINDOWS), GLASS)], 180, (12, 10, 0))
    side = houses.moved([(houses.sheets(WINDOWS[:6]), GLASS)], 90, (12, 0, 0))
    parts = houses.stuck_on(WALL, GLASS, windows=front) + back + side
    shell = open_parts(tmp_path, houses.moved(parts, turn))
    assert [USES[each] for each in shell.buildings["use"]] == [use]


def open_city(folder, version=2, **keys):
    """A house whose Window surfaces lie in its wall, and a block beside it that has none."""
    house = np.concatenate([block(0, 0, 12, 10, 9), houses.sheets(WINDOWS)])
    vertices, objects = np.concatenate([house, block(20, 0, 32, 10, 9)]).reshape(-1, 3), {}
    for name, rows in {"house": range(30), "block": range(30, 42)}.items():
        semantics = {
            "surfaces": [{"type": "Window"}],
            "values": [0 if 12 <= i < 30 else None for i in rows],
        }
        boundaries = [[[3 * i, 3 * i + 1, 3 * i + 2]] for i in rows]
        geometry = {
            "type": "MultiSurface",
            "lod": "3",
            "boundaries": boundaries,
            "semantics": semantics,
        }
        objects[name] = {"type": "Building", "geometry": [geometry]}
    document = {"type": "CityJSON", "CityObjects": objects, "vertices": vertices.tolist()}
    (folder / "a.city.json").write_text(json.dumps(document))
    return load_shell(Building(file=str(folder / "a.city.json"), **keys), ROOM, version)


def test_a_citys_buildings_keep_their_own_windows_and_the_rest_get_facades(tmp_path):
    shell = open_city(tmp_path)
    assert_sound(shell)
    house, other = (set(shell.faces["kind"][shell.faces["building"] == i]) for i in (0, 1))
    assert house == {Kind.PANE, Kind.MASONRY, Kind.ROOF}
    assert other == {Kind.WALL, Kind.MASONRY, Kind.ROOF}
    before = np.array([(west + 0.5, -1, sill + 0.9) for west, _, sill, _ in WINDOWS])
    opaque = rays.Tracer(shell.triangles[shell.faces["kind"][shell.face] != Kind.PANE])
    assert opaque.cast(before, -SOUTH)[0] == pytest.approx(11)  # the back wall
    assert [room_behind(shell, (2, 0, z), SOUTH).storey for z in (1.5, 4.5, 7.5)] == [0, 1, 2]
    assert sum(room.building == 0 for room in rooms(shell)) == shell.buildings["rooms"][0] == 9
    assert [shell.features[i]["@id"] for i in shell.buildings["feature"]] == ["house", "block"]


@pytest.mark.parametrize(
    ("version", "keys", "panes"),
    [
        (1, {}, 0),
        (2, {"glass": []}, 0),
        (1, {"glass": "window"}, 9),
        (2, {"not_glass": [2, 0, 1.5]}, 8),
    ],
)
def test_a_citys_windows_obey_the_same_keys(tmp_path, version, keys, panes):
    assert (
        np.count_nonzero(open_city(tmp_path, version, **keys).faces["kind"] == Kind.PANE) == panes
    )
