"""What rules and the defaults of version 2 put behind windows."""

from itertools import groupby

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.rules.windows import box, changed, fitted_of, pictures, town, windows
from viewer.world import occupants
from viewer.world.records import Use

ANTICLOCKWISE = ("south", "east", "north", "west")


@pytest.fixture(scope="module")
def rooms(tmp_path_factory):
    return pictures(tmp_path_factory.mktemp("rooms"), *"abcde")


@pytest.fixture(scope="module")
def wide(tmp_path_factory):
    return pictures(tmp_path_factory.mktemp("wide"), "hall", "loft", "barn", bays=3)


def around(listed, storey, building=0):
    places = [place for place in listed if place[0] == building and place[3] == storey]
    places.sort(key=lambda place: (ANTICLOCKWISE.index(place[1]), place[2]))
    return [listed[place] for place in places]


@given(count=st.integers(2, 5), size=st.tuples(*[st.integers(2, 9)] * 3), seed=st.integers(0, 99))
def test_in_version_2_no_room_is_like_its_neighbour(rooms, count, size, seed):
    listed = windows(fitted_of(box(*size), rooms[:count], seed=seed))
    for (_, side, column, storey), window in listed.items():
        for other in ((0, side, column + 1, storey), (0, side, column, storey + 1)):
            assert other not in listed or listed[other].room != window.room


def test_nor_is_it_on_footprints_and_every_room_is_about_as_common(tmp_path, rooms):
    listed = windows(fitted_of(town(tmp_path, [{}] * 30), rooms[:3]))
    for (building, side, column, storey), window in listed.items():
        assert (
            listed.get((building, side, column + 1, storey), window._replace(room=0)).room
            != window.room
        )
    _, counts = np.unique([window.room for window in listed.values()], return_counts=True)
    assert counts / counts.sum() == pytest.approx([1 / 3] * 3, abs=0.02)


@given(
    key=st.sampled_from(["rooms", "wide", "lamp", "material", "sign", "door", "blind"]),
    storey=st.integers(0, 5),
    version=st.integers(1, 2),
)
def test_a_rule_leaves_every_other_room_as_it_was(rooms, wide, key, storey, version):
    sets = {"rooms": rooms[4:], "lamp": "on", "material": "other", "sign": "A", "door": True}
    sets = {"rooms": wide[2:]} if key == "wide" else {key: (sets | {"blind": "slats"})[key]}
    rule = {"where": {"storeys": storey, "facing": "south"}, **sets}
    keys = {"version": version, "materials": {"other": {"facade": "glass"}}}
    before, after = (
        windows(fitted_of(box(9, 7), rooms[:3] + wide[:2], rules, **keys))
        for rules in ([{"where": {"storeys": 99}, "material": "other"}], [rule])
    )
    taken = {before[0, "south", column, storey].number for column in range(9)}
    different = changed(before, after)
    assert {before[place].number for place in different} <= taken
    assert different or (key == "door" and storey > 0)


@given(size=st.tuples(st.integers(1, 12), st.integers(1, 6)), mixed=st.booleans())
def test_the_bays_of_a_wide_room_share_its_front(rooms, wide, size, mixed):
    listed = windows(fitted_of(box(*size, 2), wide + rooms[:1] * mixed))
    south = [listed[0, "south", column, 1] for column in range(size[0])]
    column = 0
    for _, bays in groupby(south, key=lambda window: window.number):
        (window, *others) = bays
        assert all(other == window for other in others)
        left, right = window.start[0], window.start[0] + window.width
        assert left <= 4 * column < 4 * (column + len(others) + 1) <= right
        assert not others or window.room != "a"
        column += len(others) + 1


def test_a_storey_of_wide_rooms_closes_around_its_corners(wide):
    ring = around(windows(fitted_of(box(6, 5, 2), wide)), storey=1)
    assert [(window.start, window.width) for window in ring[:6:3]] == [((0, 0), 12), ((12, 0), 12)]
    front, side = ring[5], ring[6]
    assert (side.number, side.room) == (front.number, front.room)
    assert (side.depth, side.width) == (front.width, front.depth)


def test_a_wide_room_behind_one_window_keeps_its_width_and_changes_no_other(rooms, wide):
    rule = {"where": {"at": [10, 0, 4]}, "rooms": wide[:1]}
    before, after = (windows(fitted_of(box(), rooms, rules)) for rules in ([], [rule]))
    assert changed(before, after) == {(0, "south", 2, 1)}
    assert (after[0, "south", 2, 1].room, after[0, "south", 2, 1].width) == ("hall", 8)


def test_a_shop_by_rule_gets_a_shop_front_at_street_level_only(tmp_path, rooms):
    shop = pictures(tmp_path, "cafe", use="shop")
    after = windows(fitted_of(box(), rooms, [{"where": {"storeys": [0, 1]}, "rooms": shop}]))
    column = [after[0, "south", 2, storey] for storey in range(3)]
    assert [window.room == "cafe" for window in column] == [True, True, False]
    assert [window.use == Use.SHOP for window in column] == [True, False, False]


def test_a_material_by_rule_changes_only_what_it_states(rooms):
    materials = {"white": {"wall_color": "white"}, "work": {"use": "office", "rooms": rooms[4:]}}
    rules = [{"material": "white"}, {"where": {"storeys": 3}, "material": "work"}]
    before = windows(fitted_of(box(), rooms[:3]))
    fitted = fitted_of(box(), rooms[:3], rules, materials=materials)
    for place, window in windows(fitted).items():
        white = (fitted.styles["wall_color"][window.style] == 1).all()
        if place[3] == 3:
            assert (white, window.room, window.use) == (False, "e", Use.OFFICE)
        else:
            assert (white, window._replace(style=0)) == (True, before[place])
    assert (fitted.styles["wall_color"][occupants.style_of_face(fitted)] == 1).all()  # roof too


def test_a_corner_with_a_blank_side_is_closed_on_that_side(rooms):
    after = windows(fitted_of(box(), rooms, [{"where": {"facing": "east"}, "window": False}]))
    assert (after[0, "south", 4, 1].open, after[0, "south", 0, 1].open) == (0, 8)


@pytest.mark.parametrize(("version", "doors"), [(1, 0), (2, 1)])
def test_a_building_has_a_door_in_its_longest_wall_from_version_2(rooms, version, doors):
    listed = windows(fitted_of(box(5, 3), rooms, version=version))
    assert [place for place in listed if listed[place].door] == [(0, "south", 2, 0)] * doors


def test_most_offices_are_lit_with_their_storey_from_version_2(rooms):
    def agreement(version):
        fitted = fitted_of(box(20, 20, 30), rooms, version=version, use="office")
        found = occupants.occupants(fitted)
        fitted.uniforms["lit_shares"] = np.full(3, 0.5)
        on = occupants.lamps(fitted, found).any(axis=1)
        shares = np.bincount(found.storey, on) / np.bincount(found.storey)
        return np.maximum(shares, 1 - shares).mean()

    assert agreement(1) < 0.6 < 0.85 < agreement(2)


def test_storeys_that_are_alike_share_their_cells(rooms):
    fitted = fitted_of(box(storeys=10_000), rooms, [{"where": {"storeys": 3}, "lamp": "on"}])
    assert len(fitted.cells) == 16 * 5


@given(size=st.tuples(st.integers(2, 4), st.integers(3, 9)), version=st.integers(1, 2))
def test_a_storeys_wide_room_fills_the_front_of_a_box_however_deep(rooms, wide, size, version):
    rule = {"where": {"storeys": 0}, "rooms": wide[:1], "sign": "Inn"}
    listed = windows(fitted_of(box(*size, 2), rooms, [rule], version=version))
    (front,) = {listed[0, "south", column, 0]._replace(door=0) for column in range(size[0])}
    assert (front.width, front.sign) == (4 * size[0], "Inn")
    east = [listed[0, "east", column, 0].sign for column in range(size[1])]
    assert east == ["", *["Inn"] * (size[1] - 2), ""]


def test_the_end_of_a_wide_room_has_a_sign_that_is_meant_for_it(wide):
    rules = [{"sign": "Inn"}, {"where": {"at": [20, 1, 1]}, "sign": "Inn"}]
    assert windows(fitted_of(box(), wide, rules))[0, "east", 0, 0].sign == "Inn"
