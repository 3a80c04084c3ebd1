"""GeoJSON."""

import json

import numpy as np
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st

from tests.buildings.shapes import (
    ELL,
    area_of,
    assert_sound,
    feature,
    floor_plan,
    load,
    load_features,
    load_triangles,
    prism,
    room_behind,
    rooms,
    summary,
    volume,
)
from viewer.buildings.shell import USES, Kind
from viewer.errors import InputError

PLOT = shapely.box(0, 0, 20, 12)
SOUTH, EAST = (0, -1, 0), (1, 0, 0)


def extent(shell):
    return np.ptp(shell.triangles, axis=(0, 1))


@pytest.mark.parametrize(
    ("properties", "bottom", "top"),
    [
        ({"height": 12}, 0, 12),
        ({"height": "12.5 m"}, 0, 12.5),
        ({"height": " 12,5"}, 0, 12.5),
        ({"HEIGHT": "40 ft"}, 0, 12.192),
        ({"height": "30'6\""}, 0, 9.2964),
        ({"building:levels": "2;4"}, 0, 12),
        ({"building:levels": "3-5"}, 0, 15),
        ({"height": None, "num_floors": 7}, 0, 21),
        ({"height": "tall", "building:levels": 2}, 0, 6),
        ({"height": 20, "building:levels": 2}, 0, 20),
        ({"tags": {"height": "8"}}, 0, 8),
        ({"height": 20, "min_height": "8 m"}, 8, 20),
        ({"building:levels": 5, "building:min_level": "2"}, 6, 15),
        ({"num_floors": 5, "min_floor": 1}, 3, 15),
        ({"building": "garage"}, 0, 3),
        ({"building": "roof", "height": 5}, 4.6, 5),
        ({"height": -4}, 0, 9),
        ({}, 0, 9),
    ],
)
def test_heights_are_read_as_maps_spell_them(tmp_path, properties, bottom, top):
    heights = load_features(tmp_path, feature(PLOT, **properties)).triangles[..., 2]
    assert (heights.min(), heights.max()) == pytest.approx((bottom, top))


def test_the_scene_can_name_the_height_property_and_the_default(tmp_path):
    features = feature(PLOT, Hoehe="21 m", height=3), feature(shapely.box(30, 0, 40, 9))
    shell = load_features(tmp_path, *features, height_property="hoehe", default_height=7)
    assert shell.buildings["height"].tolist() == [21, 7]
    with pytest.raises(InputError, match='did you mean "Hoehe"'):
        load_features(tmp_path, *features, height_property="Hohe")


def test_tags_that_gdal_packs_into_one_property_are_read(tmp_path):
    packed = '"name:en"=>"The \\"Cube\\"","height"=>"30 m","min_height"=>"6"'
    shell = load_features(tmp_path, feature(ELL, building="yes", other_tags=packed))
    assert np.unique(shell.triangles[..., 2]).tolist() == [6, 30]


def test_a_file_whose_heights_have_another_name_gets_a_hint(tmp_path, caplog):
    load_features(tmp_path, feature(ELL, HeightRoof=30), height_property="heightroof")
    load_features(tmp_path, feature(ELL, min_height=0))
    assert not caplog.text
    load_features(tmp_path, feature(ELL, HeightRoof=30))
    assert 'height_property = "HeightRoof"' in caplog.text


def test_use_comes_from_the_tags(tmp_path):
    shell = load_features(tmp_path, feature(PLOT, building="Office"))
    assert USES[shell.buildings["use"][0]] == "office"


@pytest.mark.parametrize("clockwise", [False, True])
def test_courtyards_and_multipolygons_in_either_winding(tmp_path, clockwise):
    ring = shapely.box(0, 0, 40, 40).difference(shapely.box(12, 12, 28, 28))
    both = shapely.MultiPolygon([ring, shapely.box(50, 0, 58, 8)])
    both = shapely.orient_polygons(both, exterior_cw=clockwise)
    shell = load_features(tmp_path, feature(both, height=6))
    assert_sound(shell)
    assert volume(shell) == pytest.approx(both.area * 6)
    assert len(rooms(shell)) == 2 * both.length / 4
    assert room_behind(shell, (20, 28, 1), SOUTH).depth == pytest.approx(12)
    assert set(shell.buildings["family"]) == {0}


def test_a_footprint_and_a_mesh_of_it_have_the_same_rooms(tmp_path):
    expected = summary(load_triangles(tmp_path, prism(ELL, 15)))
    assert summary(load_features(tmp_path, feature(ELL, height=15))) == pytest.approx(expected)


@given(st.lists(st.floats(4, 30), min_size=3, max_size=14), st.floats(2, 20))
def test_no_room_leaves_any_footprint(tmp_path_factory, radii, height):
    angles = np.arange(len(radii)) * 2 * np.pi / len(radii)
    star = shapely.Polygon(np.column_stack([np.cos(angles), np.sin(angles)]) * np.c_[radii])
    shell = load_features(tmp_path_factory.mktemp("star"), feature(star, height=height))
    assert_sound(shell)
    assert volume(shell) == pytest.approx(star.area * height)
    for room in rooms(shell):
        # Where a wall is concave, the chord of a room's front lies a little before it.
        assert floor_plan(room).difference(star.buffer(0.31)).area < 0.5
        assert room.floor + room.height <= height + 1e-9


def test_a_surveyed_outline_is_as_good_as_a_drawn_one(tmp_path):
    points = [
        (0, 0),
        (7, 0.03),
        (7.01, 0.11),
        (13, 0.08),
        (20, 0.1),
        (20.3, 12),
        (9, 12.05),
        (0, 12),
    ]
    shell = load_features(tmp_path, feature(shapely.Polygon(points), height=3))
    assert_sound(shell)
    assert len(rooms(shell)) == 16
    assert sum(room.open > 0 for room in rooms(shell)) == 8


def test_a_shed_blanks_only_what_it_covers(tmp_path):
    shed = feature(shapely.box(8.5, -3, 11.5, 0), height=4)
    shell = load_features(tmp_path, feature(PLOT, height=12), shed)
    front = [room for room in rooms(shell) if room.building == 0 and room.right[0] > 0.9]
    missing = {(x, z) for x in range(0, 20, 4) for z in range(0, 12, 3)}
    missing -= {(round(room.start[0]), round(room.floor)) for room in front}
    assert missing == {(8, 0), (8, 3)}


def test_a_corner_is_shared_only_above_the_neighbour(tmp_path):
    neighbour = feature(shapely.box(20, 0, 30, 12), height=7)
    shell = load_features(tmp_path, feature(PLOT, height=15), neighbour)
    assert_sound(shell)
    corner = [room_behind(shell, (19, 0, z), SOUTH) for z in (1, 4, 7, 10, 13)]
    assert [room.open for room in corner] == [0, 0, 0, 2, 2]


def test_a_vast_city_leaves_party_walls_blank(tmp_path, monkeypatch):
    monkeypatch.setattr("viewer.buildings.fit.rooms.VAST_CITY", 10)
    neighbour = feature(shapely.box(20, 0, 30, 12), height=7)
    shell = load_features(tmp_path, feature(PLOT, height=15), neighbour)
    assert room_behind(shell, (20, 6, 13), EAST) is None
    assert room_behind(shell, (19, 0, 13), SOUTH).open == 0
    assert not shell.faces["storey_stride"].any()


def test_batches_do_not_change_the_result(tmp_path, monkeypatch):
    row = [feature(shapely.box(9 * i, 0, 9 * i + 9, 12), height=5 + i * 7 % 11) for i in range(9)]
    expected = summary(load_features(tmp_path, *row))
    monkeypatch.setattr("viewer.buildings.fit.rooms.WORK_AT_ONCE", 50)
    assert summary(load_features(tmp_path, *row)) == pytest.approx(expected)


def test_parts_replace_their_outline_and_share_its_storeys(tmp_path):
    shell = load_features(
        tmp_path,
        feature(PLOT, building="office", height=31),
        feature(shapely.box(0, 0, 8, 12), building__part="yes", height=31),
        feature(shapely.box(8, 0, 20, 12), building__part="yes", height=10),
    )
    assert volume(shell) == pytest.approx(96 * 31 + 144 * 10)
    assert shell.buildings["family"].tolist() == [0, 0]
    assert {USES[use] for use in shell.buildings["use"]} == {"office"}
    assert {room.height for room in rooms(shell)} == {3.1}


def test_a_part_with_no_height_has_its_outlines(tmp_path):
    part = feature(shapely.box(0, 0, 8, 12), building__part="yes")
    shell = load_features(tmp_path, feature(PLOT, building="yes", height=25), part)
    assert volume(shell) == pytest.approx(PLOT.area * 25)


def test_an_outline_stays_where_its_parts_leave_it(tmp_path):
    tower = feature(shapely.box(0, 0, 8, 12), building__part="yes", height=30)
    shell = load_features(tmp_path, feature(PLOT, building="yes", height=9), tower)
    assert volume(shell) == pytest.approx(96 * 30 + 144 * 9)


@pytest.mark.parametrize("other", [PLOT, shapely.box(0, 0, 8, 12), shapely.box(12, 0, 28, 12)])
def test_overlapping_footprints_have_no_two_walls_in_one_place(tmp_path, other):
    shell = load_features(tmp_path, feature(PLOT, height=9), feature(other, height=15))
    south = shell.triangles[shell.faces["normal"][shell.face, 1] < -0.9]
    walls = shapely.polygons(south[..., [0, 2]])
    assert shapely.area(walls).sum() == pytest.approx(shapely.union_all(walls).area)
    assert shapely.area(walls).sum() == pytest.approx(
        (PLOT - other).area / 12 * 9 + other.area / 12 * 15
    )


def test_a_raised_part_has_an_underside(tmp_path):
    shell = load_features(tmp_path, feature(PLOT, height=12, min_height=6))
    assert area_of(shell, Kind.MASONRY) == pytest.approx(PLOT.area)
    assert shell.buildings["raised"].all()


@pytest.mark.parametrize("longitude", [24.9, -74, 179.9998])
def test_degrees_become_metres_about_the_middle(tmp_path, longitude):
    # At 60 degrees north on WGS 84, a degree is 55.80 km of longitude and 111.41 km of latitude.
    plot = shapely.box(longitude, 60, longitude + 0.0004, 60.0001)
    plot = shapely.transform(plot, lambda points: (points + 180) % 360 - 180)
    shell = load_features(tmp_path, feature(plot, height=6))
    assert extent(shell) == pytest.approx([22.32, 11.141, 6], abs=0.01)
    assert shell.triangles[..., :2].min(axis=(0, 1)) == pytest.approx([-11.16, -5.57], abs=0.01)


def test_a_broken_position_does_not_hide_that_the_rest_are_degrees(tmp_path):
    broken = {"type": "Polygon", "coordinates": [[[None, 60], [25, 60], [25, 60.0001], [None, 60]]]}
    plot = shapely.box(24.9, 60, 24.9004, 60.0001)
    shell = load_features(tmp_path, feature(broken), feature(plot, height=6))
    assert extent(shell) == pytest.approx([22.32, 11.141, 6], abs=0.02)


@pytest.mark.parametrize(("x", "y", "size"), [(24.9, 60, 0.0002), (385e3, 6672e3, 15)])
def test_a_footprint_left_at_zero_is_skipped_and_counted(tmp_path, caplog, x, y, size):
    def plot(x, y):
        return feature(shapely.box(x, y, x + size, y + size), height=6)

    town = [plot(x + 2 * size * step, y) for step in range(5)]
    clean = extent(load_features(tmp_path, *town))
    assert extent(load_features(tmp_path, plot(0, 0), *town)) == pytest.approx(clean, abs=0.01)
    assert "kept 5, skipped 1 with broken coordinates" in caplog.text


def test_buildings_spread_over_a_country_are_all_kept(tmp_path):
    plots = [shapely.box(x, 0, x + 20, 12) for x in range(0, 1_500_001, 300_000)]
    shell = load_features(tmp_path, *(feature(plot, height=6) for plot in plots))
    assert len(shell.buildings) == 6


@pytest.mark.parametrize(
    ("crs", "north", "width"),
    [
        (None, 447e3, 20),
        ("urn:ogc:def:crs:EPSG::28992", 447e3, 20),
        ("EPSG:2263", 2e5, 6.096),  # US survey feet
        ("EPSG:3857", 8399738, 10.025),  # web Mercator, at 60 degrees north
    ],
)
def test_projected_coordinates_are_metres(tmp_path, crs, north, width):
    plot = shapely.box(85e3, north, 85e3 + 20, north + 12)
    assert extent(load_features(tmp_path, feature(plot), crs=crs))[0] == pytest.approx(
        width, abs=0.01
    )


def test_what_is_skipped_is_counted_in_one_line(tmp_path, caplog):
    def ring(*points):
        return feature({"type": "Polygon", "coordinates": [list(points)]})

    shell = load_features(
        tmp_path,
        feature(PLOT, height=6),
        ring([30, 0, 5], [40, 0], [40, 10], [30, 10]),  # left open, with one elevation
        feature(shapely.Point(1, 1)),
        feature(shapely.LineString([(0, 0), (1, 1)])),
        feature(None),
        feature(PLOT, leisure="park"),
        feature(PLOT, building="no"),
        feature(PLOT, building="yes", location="underground"),
        feature(PLOT, height=5, min_height=9),
        ring([0, 0], [9, 9], [9, 0], [0, 9], [0, 0]),
        ring([0, 0], [5, 5], [9, 9], [0, 0]),
        ring([0, 0], [None, 5], [9, 9], [0, 0]),
        ring([0, 0], "x", [9, 9], [0, 0]),
    )
    assert len(shell.buildings) == 2
    [line] = caplog.messages
    reasons = "2 not polygons|1 without geometry|1 not buildings|1 underground|1 with min_height"
    for reason in f"{reasons}|1 self-intersecting|1 with no area|2 with broken".split("|"):
        assert reason in line


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "not valid JSON"),
        ("7", "neither GeoJSON nor CityJSON"),
        ('{"name": "x"}', "neither GeoJSON nor CityJSON"),
        ('{"version": 0.6, "elements": []}', "Overpass"),
        ('{"features": []}', "no buildings"),
        ('{"type": "Point", "coordinates": [0, 0]}', "1 not polygons"),
        ("[" * 200_000, "nested"),
        (json.dumps(feature(shapely.box(35, 139, 35.0001, 139.0001))), "longitude first"),
        ('{"type": "Feature"}\r\n{"type": "Feature"}', "2 without geometry"),
        ('{"type": "CityJSONFeature", "CityObjects": {}}', "a whole CityJSON file"),
    ],
    ids=range(10),
)
def test_a_file_with_no_buildings_says_why(tmp_path, text, message):
    (tmp_path / "city.json").write_text(text)
    with pytest.raises(InputError, match=message):
        load(tmp_path / "city.json")


_JSON = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=5) | st.dictionaries(st.just("type"), inner),
    max_leaves=12,
)


@given(_JSON, _JSON)
def test_one_broken_feature_never_stops_the_others(tmp_path_factory, coordinates, height):
    broken = feature({"type": "Polygon", "coordinates": coordinates})
    odd = feature(shapely.box(50, 0, 60, 9), height=height, min_height=height, building=height)
    shell = load_features(
        tmp_path_factory.mktemp("odd"), feature(PLOT, height=6), broken, odd, height
    )
    assert room_behind(shell, (10, 0, 4), SOUTH).storey == 1


@pytest.mark.parametrize("terminal", [False, True])
def test_a_large_city_shows_a_bar_that_only_a_terminal_redraws(
    tmp_path, capsys, monkeypatch, terminal
):
    monkeypatch.setattr("viewer.buildings.report.MANY_BUILDINGS", 2)
    monkeypatch.setattr("sys.stderr.isatty", lambda: terminal)
    houses = [feature(shapely.box(x, 0, x + 8, 8)) for x in (0, 20)]
    load_features(tmp_path, houses[0])
    assert not capsys.readouterr().err
    load_features(tmp_path, *houses)
    said = capsys.readouterr().err
    assert "Reading footprints: 100%" in said
    assert "Fitting rooms: 100%" in said
    assert ("\r" in said) == terminal
