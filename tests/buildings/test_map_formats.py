"""OpenStreetMap and GIS files, crops, and several files in one place."""

import logging
import random
import sqlite3
import sys
from contextlib import closing, suppress

import numpy as np
import pyproj
import pytest
import shapely

from tests.buildings.maps import (
    ORIGIN,
    TOWN,
    WRITERS,
    YARD,
    Osm,
    having,
    heights,
    in_degrees,
    opened,
    write_geojson,
    write_layer,
)
from tests.buildings.shapes import volume
from viewer import InputError, load_scene
from viewer.cache import Cache
from viewer.world.maps import check_maps
from viewer.world.placing import place

HOUSE = (shapely.box(0, 0, 20, 10), {"building": "office", "height": "9"})


def plan(shell):
    points = shell.triangles[..., :2]
    return [*points.min(axis=(0, 1)), *points.max(axis=(0, 1))]


def walls_enclose(path, **keys):
    """The volume without what version 2 puts on roofs."""
    return volume(opened(path, version=1, **keys))


@pytest.mark.parametrize("suffix", WRITERS)
def test_every_format_gives_the_same_town(tmp_path, caplog, suffix):
    path = WRITERS[suffix](tmp_path / f"town{suffix}")
    shell = opened(load_scene(path).building[0].file, version=1)
    assert volume(shell) == pytest.approx(YARD.area * 12 + 200 * 21, rel=0.002)
    assert plan(shell) == pytest.approx([0, 0, 80, 30], abs=0.02)
    assert "Töölö" in [tags.get("name") for tags in shell.features]
    around = shell.surroundings
    assert [road.length for road in having(around.lines, "highway")] == [pytest.approx(120, 1e-3)]
    assert [park.area for park in having(around.areas, "leisure")] == [pytest.approx(2400, 1e-3)]
    assert having(around.points, "natural")[0].coords[0] == pytest.approx((20, 50), abs=0.02)
    assert not caplog.text


@pytest.mark.parametrize("suffix", [".geojson", ".osm.pbf", ".gpkg", ".zip"])
def test_a_crop_keeps_whole_buildings_and_cuts_roads(tmp_path, suffix):
    path = WRITERS[suffix](tmp_path / f"town{suffix}")
    shell = opened(path, version=1, crop=in_degrees(shapely.box(10, -30, 65, 35)).bounds)
    assert plan(shell) == pytest.approx([0, 0, 40, 30], abs=0.02)
    assert shell.surroundings.lines.geometry[0].length == pytest.approx(55, abs=0.05)
    assert len(shell.surroundings.areas) == len(shell.surroundings.points) == 0
    with pytest.raises(InputError, match=r"town.*no buildings inside `crop`.* covers \[24\.\d+, "):
        opened(path, crop=[60, 24.9, 60.1, 25])


@pytest.mark.parametrize("name", ["TOWN.SHP", "a!b#c.shp"])
def test_a_shapefile_opens_by_any_name(tmp_path, name):
    write_layer(tmp_path / "plain.shp", [HOUSE])
    for each in list(tmp_path.iterdir()):
        each.rename(
            tmp_path / (name[:-4] + (each.suffix.upper() if "SHP" in name else each.suffix))
        )
    assert walls_enclose(tmp_path / name) == pytest.approx(1800, rel=0.002)


@pytest.mark.parametrize(("suffix", "library"), [(".osm", "osmium"), (".gpkg", "pyogrio")])
def test_a_missing_library_names_its_extra(tmp_path, monkeypatch, suffix, library):
    monkeypatch.setitem(sys.modules, library, None)
    with pytest.raises(InputError, match=r"interior-mapping\[maps\]"):
        opened(tmp_path / f"town{suffix}")


@pytest.mark.parametrize("suffix", [".gpkg", ".shp", ".fgb"])
def test_a_file_that_points_to_another_is_not_followed(tmp_path, suffix):
    other = write_geojson(tmp_path / "other.geojson")
    layer = f'<OGRVRTLayer name="other"><SrcDataSource>{other}</SrcDataSource></OGRVRTLayer>'
    (path := tmp_path / f"town{suffix}").write_text(f"<OGRVRTDataSource>{layer}</OGRVRTDataSource>")
    with pytest.raises(InputError, match="though it is named like one"):
        opened(path)


def test_a_table_or_a_coordinate_system_that_needs_another_file_is_refused(tmp_path):
    with closing(sqlite3.connect(write_layer(tmp_path / "a.gpkg", [HOUSE]))) as database:
        sql = "CREATE VIRTUAL TABLE t USING VirtualText(other.csv, UTF-8)"
        database.execute("PRAGMA writable_schema = ON")
        database.execute("INSERT INTO sqlite_master VALUES ('table', 't', 't', 0, ?)", [sql])
        database.commit()
    with pytest.raises(InputError, match='table "t" is read from elsewhere'):
        opened(tmp_path / "a.gpkg")
    crs = "+proj=longlat +ellps=bessel +nadgrids=other.gsb"
    with pytest.raises(InputError, match="needs other files"):
        opened(write_layer(tmp_path / "b.gpkg", [HOUSE], crs=crs))


@pytest.mark.parametrize("suffix", [".geojsonl", ".osm", ".osm.pbf", ".gpkg", ".fgb", ".zip"])
def test_a_damaged_file_opens_or_says_why(tmp_path, suffix):
    path, chance = WRITERS[suffix](tmp_path / f"town{suffix}"), random.Random(15)
    whole = path.read_bytes()
    for _ in range(5):
        at = chance.randrange(len(whole))
        rest = chance.choice([b"", chance.randbytes(2) + whole[at + 2 :]])
        path.write_bytes(whole[:at] + rest)
        with suppress(InputError):
            assert np.isfinite(opened(path).triangles).all()


def test_broken_members_of_a_relation_are_skipped_and_counted(tmp_path, caplog):
    osm = Osm()
    halves = [osm.way([(0, 0), (40, 0), (40, 30)]), osm.way([(0, 0), (0, 30), (40, 30)])]
    hole, loose = osm.way(YARD.interiors[0].coords), osm.way([(90, 0), (99, 0), (99, 9)])
    members = [*((way, "outer") for way in (*halves, loose, 777)), (hole, "inner")]
    osm.relation(members, {"type": "multipolygon", "building": "office", "height": "12"})
    osm.way([(60, 0), (80, 0), None, (70, 12), (60, 10), (60, 0)], {"building": "office"})
    assert walls_enclose(osm.write(tmp_path / "a.osm")) == pytest.approx(YARD.area * 12, rel=0.002)
    assert "2 missing or broken members of relations, 1 ways with missing nodes" in caplog.text


def test_what_the_edge_of_an_extract_cuts_keeps_the_part_inside(tmp_path):
    osm = Osm([HOUSE])
    osm.way([(0, 20), (30, 20), (30, 50), None, (0, 50), (0, 20)], {"leisure": "park"})
    osm.way([(0, -9), (30, -9), None, (60, -9), (70, -9)], {"highway": "service"})
    around = opened(osm.write(tmp_path / "a.osm")).surroundings
    assert shapely.area(around.areas.geometry) == pytest.approx([900], rel=0.002)
    assert shapely.length(around.lines.geometry) == pytest.approx([30, 10], abs=0.02)


def test_a_building_relation_makes_its_parts_one_family(tmp_path):
    osm = Osm()
    parts = [osm.way(shapely.box(x, 0, x + 9, 9).exterior.coords, {"height": "9"}) for x in (0, 20)]
    osm.relation([(way, "part") for way in parts], {"type": "building"})
    assert opened(osm.write(tmp_path / "a.osm")).buildings["family"].tolist() == [0, 0]


def test_what_an_editor_has_not_uploaded_is_shown(tmp_path):
    assert heights(opened(Osm(TOWN, step=-1).write(tmp_path / "a.osm"), version=1)) == [12, 21]


@pytest.mark.parametrize("cropped", [False, True])
def test_the_sea_lies_on_the_right_of_a_coastline(tmp_path, cropped):
    osm, coast = Osm([HOUSE]), {"natural": "coastline"}
    osm.way([(-100, -20), (0, -30)], coast)
    osm.way([(0, -30), (100, -20)], coast)
    osm.way([(0, -60), (10, -60), (10, -50), (0, -50), (0, -60)], coast)  # an island
    crop = {"crop": in_degrees(shapely.box(-80, -80, 80, 80)).bounds} if cropped else {}
    [sea] = having(opened(osm.write(tmp_path / "a.osm"), **crop).surroundings.areas, "water")
    wet = shapely.contains_xy(sea, *np.transpose([(0, -35), (70, -70), (0, -25), (5, -55)]))
    assert wet.tolist() == [True, True, False, False]


def test_a_coastline_with_a_gap_floods_nothing(tmp_path, caplog):
    caplog.set_level(logging.INFO)
    osm, coast = Osm([HOUSE]), {"natural": "coastline"}
    osm.way([(-100, -60), (-5, -10)], coast)
    osm.way([(5, -10), (100, 40)], coast)
    assert not len(opened(osm.write(tmp_path / "a.osm")).surroundings.areas)
    assert "its coastline has gaps" in caplog.text


def in_finnish_grid(shape):
    to_grid = pyproj.Transformer.from_crs(4326, 3067, always_xy=True).transform
    return shapely.transform(in_degrees(shape), to_grid, interleaved=False)


def scene_of(tmp_path, *paths, top=""):
    tables = "".join(f'[[building]]\nfile = "{path.name}"\n' for path in paths)
    (tmp_path / "scene.toml").write_text(f"{top}\n{tables}")
    scene, cache = load_scene(tmp_path / "scene.toml"), Cache()
    placed = [place(each, scene.material_of(each), cache, scene) for each in scene.building]
    for _ in range(2):
        check_maps(scene, placed, cache)
    return [each.shell for each in placed]


def test_files_line_up_about_an_origin_whatever_their_coordinate_systems(tmp_path, caplog):
    west = Osm(TOWN[:1]).write(tmp_path / "west.osm")
    east = write_layer(tmp_path / "east.gpkg", TOWN[1:2], crs="EPSG:3067", place=in_finnish_grid)
    shells = scene_of(tmp_path, west, east, top=f"origin = {list(ORIGIN)}")
    assert plan(shells[0]) + plan(shells[1]) == pytest.approx(
        [0, 0, 40, 30, 60, 0, 80, 10], abs=0.02
    )
    assert not caplog.text
    assert plan(scene_of(tmp_path, west, west)[0]) == pytest.approx([-20, -15, 20, 15], abs=0.02)
    assert not caplog.text
    scene_of(tmp_path, west, east)
    [warning] = caplog.messages
    assert "`origin = [24.9004, 60.0001]`" in warning


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"origin": [35, 139]}, "origin: is not on the Earth"),
        ({"building.0.crop": "25, 60, 24, 61"}, "crop: holds nothing"),
        ({"credit": 7}, "credit: must be true, false or a text"),
    ],
)
def test_a_wrong_key_says_what_to_write(settings, message):
    with pytest.raises(InputError, match=message):
        load_scene("city", settings)


@pytest.mark.parametrize("cropped", [False, True])
def test_surroundings_come_from_other_files_in_other_systems(tmp_path, caplog, cropped):
    office = write_layer(tmp_path / "a.gpkg", TOWN[1:2], crs="EPSG:3067", place=in_finnish_grid)
    pond = [(shapely.box(60, 15, 70, 25), {"code": "7"})]
    others = [
        Osm(TOWN).write(tmp_path / "town.osm"),
        write_layer(tmp_path / "Lakes.shp", pond),
        write_layer(tmp_path / "parcels.fgb", [(shapely.box(200, 0, 210, 9), {"code": "7"})]),
    ]
    crop = {"crop": in_degrees(shapely.box(50, -20, 90, 30)).bounds} if cropped else {}
    shell = opened(office, version=1, surroundings=others, **crop)
    assert plan(shell) == pytest.approx([60, 0, 80, 10], abs=0.02)
    [road], [lake] = shell.surroundings.lines.geometry, having(shell.surroundings.areas, "natural")
    assert road.bounds == pytest.approx(
        (50, -10, 90, -10) if crop else (-20, -10, 100, -10), abs=0.02
    )
    assert lake.bounds == pytest.approx((60, 15, 70, 25), abs=0.02)
    assert shell.credits == ("© OpenStreetMap contributors",)
    assert caplog.messages == ["parcels.fgb: has no roads, water or plants near a.gpkg"]
