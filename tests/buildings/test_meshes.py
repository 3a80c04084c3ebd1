"""Walls, storeys and rooms from triangles alone."""

import numpy as np
import pytest
import shapely
import trimesh
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.buildings.shapes import (
    ELL,
    area_of,
    assert_sound,
    block,
    floor_plan,
    load_triangles,
    prism,
    profile,
    regular,
    room_behind,
    rooms,
    summary,
    turned,
    volume,
)
from viewer.buildings.shell import Kind

SOUTH, EAST, WEST = (0, -1, 0), (1, 0, 0), (-1, 0, 0)
HOUSE = [(0, 0), (12, 0), (12, 5.6), (6, 10), (0, 5.6)]
ROOF = profile([(-0.6, 5.2), (6, 10), (12.6, 5.2), (12.6, 5.3), (6, 10.1), (-0.6, 5.3)], 16)
STAIRS = [(0, 0), (26, 0), (26, 9), (14, 9), (14, 24), (0, 24)]
KEYHOLE = regular(40, 11).union(shapely.box(0, -5, 25, 6.5))
SHAPES = {
    "ell": prism(ELL, 15),
    "keyhole": prism(KEYHOLE, 9),
    "stairs": profile(STAIRS, 16),
    "lean-to": profile([(0, 0), (15, 0), (15, 6), (4, 12), (0, 8)], 21),
    "terrace": np.concatenate([block(0, 0, 8, 12, 9), block(8, 0, 20, 12, 15)]),
}


def subdivided(triangles, which):
    """Four triangles for each of some, which leaves T-junctions beside the others."""
    a, b, c = triangles[which].transpose(1, 0, 2)
    ab, bc, ca = (a + b) / 2, (b + c) / 2, (c + a) / 2
    pieces = [np.stack(t, 1) for t in ((a, ab, ca), (ab, b, bc), (ca, bc, c), (ab, bc, ca))]
    return np.concatenate([triangles[~which], *pieces])


def test_an_ell_has_whole_rooms_and_shares_only_its_convex_corners(tmp_path):
    shell = load_triangles(tmp_path, SHAPES["ell"])
    assert_sound(shell)
    assert len(rooms(shell)) == 5 * ELL.length / 4
    assert len({room.number for room in rooms(shell)}) == 5 * (ELL.length / 4 - 5)
    assert area_of(shell, Kind.ROOF) == pytest.approx(ELL.area)
    assert room_behind(shell, (18, 0, 1), SOUTH).depth == pytest.approx(12)
    assert room_behind(shell, (6, 0, 1), SOUTH).depth == pytest.approx(20)


@pytest.mark.parametrize("name", SHAPES)
@settings(max_examples=8)
@given(degrees=st.floats(0, 360), seed=st.integers(0, 999), far=st.sampled_from([0, 37.3, 447e3]))
def test_the_same_shape_has_the_same_rooms(tmp_path_factory, name, degrees, seed, far):
    folder, random = tmp_path_factory.mktemp("mesh"), np.random.default_rng(seed)
    triangles = subdivided(SHAPES[name], random.random(len(SHAPES[name])) < 0.4)
    offset = np.array([far, 2 * far, 0])
    moved = load_triangles(folder, turned(random.permutation(triangles), degrees) + offset)
    expected = summary(load_triangles(folder, SHAPES[name]))
    assert summary(moved, degrees, offset) == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize("name", ["ell", "keyhole", "stairs", "lean-to"])
@pytest.mark.parametrize("damage", ["inside out", "mixed", "two-sided", "degenerate", "no floor"])
def test_a_damaged_mesh_has_the_same_rooms(tmp_path, name, damage):
    sound = SHAPES[name]
    flip = np.random.default_rng(0).random(len(sound)) < 0.5
    mixed = np.where(flip[:, None, None], sound[:, ::-1], sound)
    needles = np.stack([sound[:, 0], sound[:, :2].mean(axis=1), sound[:, 1]], axis=1)
    damaged = {
        "inside out": sound[:, ::-1],
        "mixed": mixed,
        "two-sided": np.concatenate([sound[:, ::-1], sound]),
        "degenerate": np.concatenate([needles, sound, sound[:, [0, 0, 1]], sound[:2] * np.nan]),
        "no floor": mixed[sound[..., 2].max(axis=1) > 0],
    }[damage]
    shell, expected = load_triangles(tmp_path, damaged), load_triangles(tmp_path, sound)
    assert volume(shell) == pytest.approx(volume(expected))
    assert summary(shell) == pytest.approx(summary(expected), abs=1e-4)


def test_a_house_has_windows_up_to_its_eaves_and_none_cut_by_its_gable(tmp_path):
    shell = load_triangles(tmp_path, profile(HOUSE, 16))
    assert_sound(shell)
    assert room_behind(shell, (12, 8, 5.5), EAST).height == pytest.approx(2.8)
    gable = shapely.Polygon(HOUSE).buffer(0.2)
    on_gable = [room for room in rooms(shell) if room.right[0] > 0.9]
    assert len(on_gable) == 3 + 3 + 1
    for room in on_gable:
        x, z = room.start[0], room.floor
        assert gable.covers(shapely.box(x, z, x + room.width, z + room.height))


def test_overhanging_eaves_take_no_windows(tmp_path):
    shell = load_triangles(tmp_path, profile(HOUSE, 16), ROOF)
    assert len(shell.buildings) == 1
    assert room_behind(shell, (12, 8, 4), EAST).storey == 1


def test_a_roof_that_overhangs_a_gable_leaves_it_its_windows(tmp_path):
    shell = load_triangles(tmp_path, profile(HOUSE, 14) + np.array([0, 1, 0]), ROOF)
    assert [room_behind(shell, (6, 1, z), SOUTH).storey for z in (1, 4, 7)] == [0, 1, 2]


def test_a_room_stays_under_a_sloping_roof(tmp_path):
    shell = load_triangles(tmp_path, profile([(0, 0), (12, 0), (12, 3), (0, 12)], 16))
    found = [room for room in rooms(shell) if room.right[1] < -0.9 and not room.open]
    assert {room.storey for room in found} == {0, 1, 2}
    for room in found:
        assert room.floor + room.height <= 12 - room.depth * 0.75 + 0.2


def test_a_hole_in_a_wall_blanks_only_the_cells_that_it_touches(tmp_path):
    wall = shapely.box(0, 0, 20, 12).difference(shapely.box(9, 4, 11, 5))
    shell = load_triangles(tmp_path, prism(wall, 12)[..., [0, 2, 1]])
    assert room_behind(shell, (8.5, 0, 4), SOUTH) is None
    assert len([room for room in rooms(shell) if room.right[0] > 0.9]) == 5 * 4 - 1


def test_a_tower_flush_with_its_podium_has_rooms_up_to_its_own_corners(tmp_path):
    shell = load_triangles(tmp_path, SHAPES["stairs"])
    assert_sound(shell)
    front, side = room_behind(shell, (13.9, 0, 20), SOUTH), room_behind(shell, (14, 1, 20), EAST)
    assert front.number == side.number
    assert room_behind(shell, (0, 6, 20), WEST).depth == pytest.approx(14)
    assert room_behind(shell, (0, 6, 1), WEST).depth == pytest.approx(26)


@pytest.mark.parametrize("tower_base", [0, 10])
def test_storeys_line_up_on_a_podium_and_none_is_cut_by_its_roof(tmp_path, tower_base):
    shell = load_triangles(tmp_path, block(0, 0, 40, 32, 10), block(8, 8, 28, 24, 31, tower_base))
    assert len(shell.buildings) == 1
    assert {round(room.floor / 3.1, 6) for room in rooms(shell)} == set(range(10)) - {3}
    assert room_behind(shell, (18, 8, 11), SOUTH) is None
    assert room_behind(shell, (18, 8, 13), SOUTH).storey == 4


def test_walls_with_a_thickness_have_the_rooms_of_a_solid_building(tmp_path):
    ring = prism(shapely.box(0, 0, 20, 12).difference(shapely.box(0.3, 0.3, 19.7, 11.7)), 8.7)
    hollow = load_triangles(tmp_path, ring, block(0, 0, 20, 12, 9, 8.7))
    assert summary(hollow) == pytest.approx(
        summary(load_triangles(tmp_path, block(0, 0, 20, 12, 9)))
    )


def test_storeys_follow_the_ledges_of_a_model(tmp_path):
    ledges = [block(-0.3, -0.3, 20.3, 12.3, z + 0.15, z - 0.15) for z in 3.5 * np.arange(1, 7)]
    found = rooms(load_triangles(tmp_path, block(0, 0, 20, 12, 21), *ledges))
    assert [room.height for room in found] == pytest.approx([3.5] * 6 * 16)


@pytest.mark.parametrize(("below", "above"), [(0, 1), (0.2, 1.1), (0.15, 0)])
def test_balconies_belong_to_their_building_and_stand_before_its_windows(tmp_path, below, above):
    places = [(x, z) for x in (2, 10, 19) for z in (3, 6, 9, 12, 15)]
    balconies = [block(x, -1.5, x + 3, 0, z + above, z - below) for x, z in places]
    shell = load_triangles(tmp_path, block(0, 0, 24, 12, 18), *balconies)
    assert len(shell.buildings) == 1
    assert volume(shell) == pytest.approx(24 * 12 * 18 + 15 * 4.5 * (below + above))
    plain = load_triangles(tmp_path, block(0, 0, 24, 12, 18))
    assert summary(shell) == pytest.approx(summary(plain))


def test_floors_and_panes_in_thick_walls_are_part_of_their_building(tmp_path):
    ring = prism(shapely.box(0, 0, 20, 12).difference(shapely.box(0.3, 0.3, 19.7, 11.7)), 8.7)
    fittings = block(0.3, 0.3, 19.7, 11.7, 3.1, 2.9), block(5, 0.15, 7, 0.17, 2.5, 1)
    shell = load_triangles(tmp_path, ring, block(0, 0, 20, 12, 9, 8.7), *fittings)
    assert len(shell.buildings) == 1


def test_a_low_window_sill_is_not_the_ground(tmp_path):
    wall = shapely.box(0, 0, 20, 12).difference(shapely.box(1, 0.9, 19, 2.4))
    front = prism(wall, 0.3)[..., [0, 2, 1]]
    shell = load_triangles(tmp_path, front, block(0, 0.3, 20, 12, 12))
    assert area_of(shell, Kind.GROUND) == 0
    assert {room.floor for room in rooms(shell)} == {0, 3, 6, 9}


def test_storeys_start_on_a_narrow_plinth(tmp_path):
    plinth = prism(shapely.box(0, 0, 8, 8).buffer(0.05, join_style="mitre"), 0.8)
    shell = load_triangles(tmp_path, plinth, block(0, 0, 8, 8, 9.8, 0.8))
    assert sorted({room.floor for room in rooms(shell)}) == pytest.approx([0.8, 3.8, 6.8])


def test_a_pilaster_under_a_cornice_blanks_the_rooms_that_it_crosses(tmp_path):
    trim = block(9.7, -0.4, 10.3, 0, 9), block(-1, -2, 21, 13, 9.3, 9)
    shell = load_triangles(tmp_path, block(0, 0, 20, 12, 9), *trim)
    assert room_behind(shell, (9, 0, 4), SOUTH) is None
    assert room_behind(shell, (7, 0, 4), SOUTH).storey == 1


def test_a_balcony_along_two_houses_does_not_make_them_one(tmp_path):
    shell = load_triangles(tmp_path, SHAPES["terrace"], block(2, -1.5, 14, 0, 4, 3))
    assert len(shell.buildings) == 2


def test_a_bridge_shares_the_storeys_of_its_towers(tmp_path):
    towers = block(0, 0, 12, 12, 32), block(24, 0, 36, 12, 32)
    shell = load_triangles(tmp_path, *towers, block(12, 3, 24, 9, 24, 17))
    bridge, tower = room_behind(shell, (18, 3, 21), SOUTH), room_behind(shell, (6, 0, 21), SOUTH)
    assert bridge.floor == pytest.approx(tower.floor)


def test_stacked_boxes_make_one_wall(tmp_path):
    shell = load_triangles(tmp_path, block(0, 0, 16, 12, 7), block(0, 0, 16, 12, 15, 7))
    assert len(rooms(shell)) == 14 * 5


@pytest.mark.parametrize("sides", [24, 64, 720, 2048])
def test_a_round_tower_has_equal_rooms_that_follow_the_curve(tmp_path, sides):
    outline = regular(sides, 10)
    shell = load_triangles(tmp_path, prism(outline, 6))
    assert_sound(shell)
    assert len(rooms(shell)) == 2 * round(outline.length / 4)
    for room in rooms(shell):
        assert room.width == pytest.approx(3.9, abs=0.05)
        assert outline.buffer(0.03).covers(floor_plan(room))
        assert room.depth > 18


def test_a_round_tower_turned_in_its_file_keeps_its_rooms(tmp_path):
    tower = prism(regular(32, 10), 6)
    first = np.argsort(-tower[:, 0, 0], kind="stable")
    expected = summary(load_triangles(tmp_path, tower[first]))
    found = summary(load_triangles(tmp_path, turned(tower[first], 37)), 37)
    assert found == pytest.approx(expected, abs=1e-4)


def test_rounded_corners_leave_the_flat_walls_their_own_rooms(tmp_path):
    shell = load_triangles(tmp_path, prism(shapely.box(0, 0, 20, 12).buffer(3, quad_segs=8), 3))
    assert len(rooms(shell)) == 5 + 3 + 5 + 3 + 4
    assert room_behind(shell, (1, -3, 1), SOUTH).start == pytest.approx([0, -3])


def test_a_narrow_wall_stays_masonry_and_a_thin_building_has_shallow_rooms(tmp_path):
    shell = load_triangles(tmp_path, block(0, 0, 16, 1.8, 6))
    assert room_behind(shell, (16, 1, 1), EAST) is None
    assert [room.depth for room in rooms(shell)] == pytest.approx([1.8] * 16)


def test_rooms_keep_out_of_the_tip_of_a_wedge(tmp_path):
    wedge = shapely.Polygon([(0, 0), (40, 0), (0, 14)])
    found = rooms(load_triangles(tmp_path, prism(wedge, 3)))
    assert len(found) >= 18
    assert all(wedge.buffer(0.03).covers(floor_plan(room)) for room in found)


def test_a_tapered_tower_has_rooms_that_stay_inside_it(tmp_path):
    tower = block(-14, -14, 14, 14, 30)
    tower[..., :2] *= 1 - tower[..., 2:] / 150
    shell = load_triangles(tmp_path, tower)
    assert_sound(shell)
    top = room_behind(shell, (0, -14 * (1 - 28 / 150), 28), SOUTH)
    assert top.depth == pytest.approx(28 * (1 - 28.5 / 150), abs=0.1)
    assert room_behind(shell, (11, -14 * (1 - 28 / 150), 28), SOUTH) is None


@pytest.mark.parametrize("heights", [(9, 14), (9, 9)])
def test_a_merged_terrace_is_split_and_its_party_walls_are_blank(tmp_path, heights):
    ground = np.array(
        [[[-9, -9, 0], [40, -9, 0], [40, 30, 0]], [[-9, -9, 0], [40, 30, 0], [-9, 30, 0]]]
    )
    houses = np.concatenate([block(0, 0, 8, 12, heights[0]), block(8, 0, 20, 12, heights[1])])
    shell = load_triangles(tmp_path, houses[houses[..., 2].max(axis=1) > 0], ground)
    assert_sound(shell)
    assert area_of(shell, Kind.GROUND) == pytest.approx(49 * 39)
    low, high = room_behind(shell, (7, 0, 1), SOUTH), room_behind(shell, (9, 0, 1), SOUTH)
    assert low.building != high.building
    assert low.open == high.open == 0
    assert all(
        room.floor > 8.9
        for room in rooms(shell)
        if abs(room.start[0] - 8) + abs(room.right[0]) < 0.1
    )


def test_ground_that_is_welded_to_the_walls_does_not_join_buildings(tmp_path):
    plots = shapely.box(0, 0, 8, 8), shapely.box(20, 0, 32, 8)
    ground = prism(shapely.box(-9, -9, 40, 20).difference(shapely.union_all(plots)), 1)
    houses = np.concatenate([prism(plots[0], 8, 1), prism(plots[1], 13, 1)])
    parts = ground[ground[..., 2].min(axis=1) == 1], houses[houses[..., 2].max(axis=1) > 1]
    assert {room.height for room in rooms(load_triangles(tmp_path, *parts))} == {3.5, 3}


def test_storeys_start_at_the_ground_not_at_the_foundations(tmp_path):
    ground = block(-20, -20, 40, 40, 0, -1)
    shell = load_triangles(
        tmp_path, ground[ground[..., 2].min(axis=1) == 0], block(0, 0, 12, 8, 9, -1)
    )
    assert {room.floor for room in rooms(shell)} == {0, 3, 6}


def test_a_mirroring_scale_keeps_the_mesh_outward(tmp_path):
    shell = load_triangles(tmp_path, SHAPES["ell"], scale=(-1, 1, 2))
    assert volume(shell) == pytest.approx(ELL.area * 30)
    assert room_behind(shell, (-18, 0, 29), SOUTH).storey == 9


@pytest.mark.parametrize(
    ("triangles", "keys", "advice"),
    [
        (SHAPES["ell"] / 20, {}, "scale"),
        (profile(HOUSE, 16) * 100, {}, "scale = 0.01"),
        (block(0, 0, 1000, 800, 600), {}, "scale = 0.01"),
        (turned(SHAPES["ell"], 30), {"up": "y"}, 'up = "z"'),
        (np.concatenate([profile(HOUSE, 16), ROOF]) - (6, 8, 0), {"up": "y"}, 'up = "z"'),
        (block(-10, -6, 10, 6, 60), {"up": "y"}, 'up = "z"'),
        (turned(SHAPES["ell"], 30)[..., [0, 2, 1]], {}, 'up = "y"'),
    ],
)
def test_a_wrong_scale_or_axis_gets_a_warning(tmp_path, caplog, triangles, keys, advice):
    load_triangles(tmp_path, triangles, **keys)
    assert advice in caplog.text


def test_ordinary_buildings_get_no_warning(tmp_path, caplog):
    centred = trimesh.creation.box((20, 12, 18)).triangles
    for triangles in (*SHAPES.values(), profile(HOUSE, 16), centred, block(0, 0, 60, 60, 400)):
        load_triangles(tmp_path, triangles)
    load_triangles(tmp_path, profile(HOUSE, 16), ROOF)
    load_triangles(tmp_path, centred / 20, room_size=None)
    assert not caplog.text


def test_a_model_with_no_place_for_a_room_says_so_once(tmp_path, caplog):
    load_triangles(tmp_path, trimesh.creation.cone(9, 9).triangles)
    assert ["no wall is" in message for message in caplog.messages] == [True]
    load_triangles(tmp_path, SHAPES["ell"] / 20)
    assert len(caplog.messages) == 2


def test_a_model_in_micrometres_is_left_blank_with_advice(tmp_path, caplog):
    assert not rooms(load_triangles(tmp_path, profile(HOUSE, 16) * 1e6))
    assert "left blank; check `scale`" in caplog.text


_CORNERS = st.tuples(*[st.sampled_from([0, 1e-3, 3, 8, 8.001, 20])] * 3)


@given(st.lists(st.tuples(_CORNERS, _CORNERS, _CORNERS), min_size=1, max_size=12))
def test_stray_triangles_do_not_stop_a_building_loading(tmp_path_factory, strays):
    shell = load_triangles(
        tmp_path_factory.mktemp("soup"), np.array(strays), block(40, 0, 60, 12, 9)
    )
    assert_sound(shell)
    assert room_behind(shell, (50, 0, 4), SOUTH).storey == 1
