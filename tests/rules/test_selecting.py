"""Which windows a rule's `where` takes."""

import json
import logging

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.rules.windows import SIDES, box, changed, fitted_of, pictures, town, windows
from viewer import InputError, load_scene
from viewer.scene.schema import Where
from viewer.world.records import Lamp
from viewer.world.rules.pointing import describe, outline
from viewer.world.world import build_world


@pytest.fixture(scope="module")
def rooms(tmp_path_factory):
    return pictures(tmp_path_factory.mktemp("rooms"), "a", "b", "c")


def blanked(building, rooms, where, **keys):
    """The bays that a rule takes."""
    after = windows(fitted_of(building, rooms, [{"where": where, "window": False}], **keys))
    return set(windows(fitted_of(building, rooms, **keys))) - set(after)


def buildings(places):
    return {place[0] for place in places}


@given(
    storeys=st.lists(st.integers(-6, 5), min_size=1, max_size=3),
    facing=st.lists(st.sampled_from(list(SIDES.values())), min_size=1, max_size=2),
    version=st.integers(1, 2),
)
def test_storeys_and_facing_must_both_hold(rooms, storeys, facing, version):
    columns = {"south": 5, "north": 5, "east": 3, "west": 3}
    expected = {
        (0, way, at, up % 6) for way in facing for at in range(columns[way]) for up in storeys
    }
    assert (
        blanked(box(), rooms, {"storeys": storeys, "facing": facing}, version=version) == expected
    )


@pytest.mark.parametrize(
    ("storeys", "expected"),
    [({"min": 2}, {2, 3, 4, 5}), ({"max": 1}, {0, 1}), ([0, {"min": 3, "max": -2}], {0, 3, 4})],
)
def test_storeys_can_be_ranges(rooms, storeys, expected):
    assert {place[3] for place in blanked(box(), rooms, {"storeys": storeys})} == expected


def test_boxes_with_one_name_count_their_storeys_together(rooms):
    upper = box(3, 3, 4, name="Tower") | {"position": [10, 6, 12]}
    parts = [box(storeys=2, name="tower"), upper, box(storeys=9) | {"position": [90, 0, 13.5]}]
    taken = blanked(parts, rooms, {"building": "tower", "storeys": [1, 3, -1]})
    assert {(place[0], place[3]) for place in taken} == {(0, 1), (1, 1), (1, 3)}


def test_facing_is_in_the_scene_and_not_in_the_building(rooms):
    taken = blanked(box(rotation=[0, 0, 90]), rooms, {"facing": "South", "storeys": 0})
    assert taken == {(0, "south", column, 0) for column in range(3)}


@given(column=st.integers(0, 4), storey=st.integers(0, 5), off=st.floats(-0.5, 0.9))
def test_a_point_takes_the_bay_that_it_is_on(rooms, column, storey, off):
    where = {"at": [4 * column + 1, -off, 3 * storey + 1.5]}
    assert blanked(box(), rooms, where) == {(0, "south", column, storey)}


@pytest.mark.parametrize(("extent", "count"), [("storey", 16), ("wall", 30), ("building", 96)])
def test_a_point_widens_within_its_own_building(rooms, extent, count):
    pair = [box(), box() | {"position": [40, 6, 9]}]
    taken = blanked(pair, rooms, {"at": [9, 0, 4], "extent": extent})
    assert (buildings(taken), len(taken)) == ({0}, count)
    assert (0, "south", 2, 1) in taken


PROPERTIES = [
    {"building": "office", "name": "Town Hall", "height": "12 m", "listed": "yes"},
    {"Building": " Office", "name": "Café Ö", "start_date": 1921, "shop": "books;cafe"},
    {"building": "house", "start_date": "1955", "height": 6.0, "listed": False},
]


@pytest.mark.parametrize(
    ("where", "expected"),
    [
        ({"tags": {"building": "office"}}, {0, 1}),
        ({"tags": {"building": ["house", "church"]}}, {2}),
        ({"tags": {"height": {"min": 8}}}, {0, 1}),
        ({"tags": {"height": 12}}, {0}),
        ({"tags": {"start_date": {"min": 1900, "max": 1950}}}, {1}),
        ({"tags": {"start_date": 1955, "building": "house"}}, {2}),
        ({"tags": {"listed": True}}, {0}),
        ({"tags": {"shop": "cafe"}}, {1}),
        ({"tags": {"height": {"min": "25 ft", "max": "10 m"}}}, {1}),
        ({"building": "town hall"}, {0}),
        ({"building": "Cafe\u0301\u00a0O\u0308"}, {1}),
        ({"building": ["way/101", 102]}, {1, 2}),
    ],
)
def test_a_citys_buildings_are_found_by_their_tags_and_ids(tmp_path, rooms, where, expected):
    assert buildings(blanked(town(tmp_path, PROPERTIES), rooms, where)) == expected


def test_a_part_has_the_name_and_tags_of_its_outline(tmp_path, rooms):
    entry = town(tmp_path, [{"building": "school", "name": "St Olaf"}, {"building": "yes"}])
    document = json.loads(entry["file"].read_text())
    part = {"building:part": "yes", "height": 21}
    document["features"].append(document["features"][0] | {"id": 7, "properties": part})
    entry["file"].write_text(json.dumps(document))
    for where in ({"building": "St Olaf"}, {"tags": {"building": "school"}}, {"building": 7}):
        assert max(place[3] for place in blanked(entry, rooms, where)) == 6


def test_later_rules_win_key_by_key(rooms):
    rules = [
        {"lamp": "on", "sign": "Hotel"},
        {"where": {"storeys": 2}, "lamp": "off"},
        {"where": {"at": [9, 0, 7]}, "lamp": "auto"},
        {"where": {"storeys": 4}, "lamp": "off"},
        {"where": {"facing": "north"}, "lamp": "on"},
    ]
    after = windows(fitted_of(box(), rooms, rules))
    assert [after[0, "south", 2, storey].lamp for storey in range(5)] == [1, 1, Lamp.AUTO, 1, 2]
    assert (after[0, "south", 1, 2].lamp, after[0, "north", 1, 2].lamp) == (Lamp.OFF, Lamp.ON)
    assert {window.sign for window in after.values()} == {"Hotel"}


def test_a_corner_room_is_lit_from_both_its_walls(rooms):
    after = windows(fitted_of(box(), rooms, [{"where": {"at": [19, 0, 4]}, "lamp": "on"}]))
    assert changed(windows(fitted_of(box(), rooms)), after) == {
        (0, "south", 4, 1),
        (0, "east", 0, 1),
    }


@pytest.mark.parametrize(
    ("where", "message"),
    [
        ({"building": "town hal"}, 'did you mean "town hall"'),
        ({"tags": {"biulding": "office"}}, 'did you mean "building"'),
        ({"tags": {"building": "ofice"}}, 'did you mean "office"'),
        ({"building": "Qqq"}, "choose from café ö, town hall"),
        ({"building": 1001}, "check that the file has this id"),
        ({"building": "office"}, 'write tags = { building = "office" }'),
        ({"tags": {"height": ">7"}}, "write a range as"),
        ({"storeys": 40}, "no window meets all"),
        ({"at": [0, -50, 2]}, "no wall or window is within 1 m"),
        ({"glass": "Pane"}, 'no glass is named "Pane"'),
    ],
)
def test_a_rule_that_matches_nothing_says_why(tmp_path, rooms, caplog, where, message):
    with caplog.at_level(logging.WARNING):
        fitted_of(
            town(tmp_path, PROPERTIES), rooms, [{"lamp": "on"}, {"where": where, "lamp": "on"}]
        )
    (said,) = caplog.messages
    assert said.startswith("rule.1 matches nothing")
    assert message in said


def test_a_door_that_is_only_above_the_street_warns(rooms, caplog):
    rules = [{"where": {"storeys": each}, "door": True} for each in ([0, 2], [2])]
    with caplog.at_level(logging.WARNING):
        fitted_of(box(), rooms, [*rules, {"where": {"storeys": 2}, "door": False}])
    assert caplog.messages == ["rule.1.door does nothing: doors are only at street level"]


@pytest.mark.parametrize(
    ("where", "meant"),
    [
        ({"building": [101, "Town Hal"]}, "town hall"),
        ({"tags": {"building": ["house", "ofice"]}}, "office"),
    ],
)
def test_one_misspelt_item_of_a_list_warns(tmp_path, rooms, caplog, where, meant):
    known = {"tags": {"building": ["House", "office"], "height": ["12", "6 m"]}}
    rules = [{"where": each, "lamp": "on"} for each in (known, where)]
    fitted_of(town(tmp_path, PROPERTIES), rooms, rules)
    (said,) = caplog.messages
    assert said.startswith("rule.1 matches only in part")
    assert said.endswith(f'did you mean "{meant}"?')


@pytest.mark.parametrize("typed", ["restaurant", "Restaurant", "resturant"])
def test_a_bundled_room_that_is_written_as_a_file_says_how_to_name_it(rooms, typed):
    with pytest.raises(InputError, match=r'write \{ bundled = "restaurant" \}'):
        fitted_of(box(), rooms, [{"rooms": [typed]}])


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        ("lmap = 'on'", r'rule\.0: unknown key "lmap"; did you mean "lamp"'),
        ("where = { storey = 1 }", r'rule\.0\.where: unknown key "storey"; did you mean "storeys"'),
        ("where = { facing = 'suoth' }", r'rule\.0\.where\.facing\.0: .*did you mean "south"'),
        ("where = { storeys = ['top'] }", r"rule\.0\.where\.storeys\.0: .*top"),
        ("where = { storeys = { from = 1 } }", r'rule\.0\.where\.storeys\.0: unknown key "from"'),
        ("where = { tags = { a = [[1]] } }", r"rule\.0\.where\.tags\.a\.0: must be"),
        ("where = { floor = 3 }", 'did you mean "storeys"'),
        ("where = { name = 'Hall' }", 'did you mean "building"'),
        ("where = { storeys = '2-4' }", r"\{ min = 2, max = 4 \}"),
        ("building = 'Hall'", r"select with where = \{ building ="),
        ("light = 'on'", 'did you mean "lamp"'),
        ("wall_colour = 'white'", r"it goes under \[material\.NAME\]"),
        (f"sign = '{'x' * 81}'", "may have 80 letters, not 81"),
        ("material = 'whte'", r'rule\.0\.material: .*did you mean "white"'),
    ],
)
def test_a_wrong_rule_is_named(tmp_path, rule, message):
    (tmp_path / "a.toml").write_text(f"[material.white]\n[[rule]]\n{rule}")
    with pytest.raises(InputError, match=message):
        load_scene(tmp_path / "a.toml")


def test_a_material_that_is_there_for_a_rule_is_not_every_buildings(tmp_path):
    (tmp_path / "a.toml").write_text("[material.white]\nseed = 4\n[[rule]]\nmaterial = 'white'")
    scene = load_scene(tmp_path / "a.toml")
    assert scene.material_of(scene.building[0]).seed == 0


def test_pointing_tells_what_is_there_and_outlines_it(rooms):
    fitted = fitted_of(box(name="hall"), rooms)
    found = describe(fitted, (9, 0, 7), north=0)
    assert (found.building, found.facing, found.storey) == ("hall", "south", 2)
    assert found.room == windows(fitted)[0, "south", 2, 2].room
    assert describe(fitted, (9, -5, 7), north=0) is None
    lines = outline(fitted, Where(at=(9, 0, 7), extent="wall"), north=0)
    assert np.linalg.norm(lines[:, 1] - lines[:, 0], axis=1).sum() == pytest.approx(2 * (20 + 18))
    corners = outline(fitted, Where(at=(9, 0, 7)), north=0)[:, 0].round(4).tolist()
    assert sorted(corners) == [[8, 0, 6], [8, 0, 9], [12, 0, 6], [12, 0, 9]]


def test_a_point_on_a_roof_says_so(rooms, caplog):
    fitted_of(box(), rooms, [{"where": {"at": [10, 6, 18]}, "lamp": "on"}])
    assert "is on a roof or a wall with no rooms" in caplog.text


def test_rules_in_a_scene_of_grids_alone_warn(caplog):
    build_world(load_scene("cube", {"rule": [{"where": {"storeys": 0}, "lamp": "on"}]}))
    assert "rules match nothing in the grid layout" in caplog.text
