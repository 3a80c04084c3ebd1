"""Roofs and storeys from Simple 3D Buildings tags."""

import json

import numpy as np
import pytest
import shapely
from shapely import affinity

from tests.buildings.shapes import (
    ELL,
    ROOM,
    area_of,
    assert_sound,
    feature,
    normals,
    regular,
    rooms,
    volume,
)
from viewer.buildings.load import load_shell
from viewer.buildings.mend import parts
from viewer.buildings.rings import Rings
from viewer.buildings.roofs.skeleton import straight_skeleton
from viewer.buildings.shell import Kind
from viewer.scene.schema import Building

PLOT = shapely.box(0, 0, 20, 12)
COURT = shapely.box(0, 0, 40, 30).difference(shapely.box(10, 10, 30, 20))
SHAPES = "skillion gabled half-hipped saltbox gambrel round hipped mansard pyramidal dome onion"


def write_city(folder, *features):
    crs = {"type": "name", "properties": {"name": "EPSG:3067"}}
    document = {"type": "FeatureCollection", "crs": crs, "features": features}
    (folder / "city.geojson").write_text(json.dumps(document))
    return folder / "city.geojson"


@pytest.fixture
def city(tmp_path):
    def load(*features, version=2, **keys):
        return load_shell(
            Building(file=str(write_city(tmp_path, *features)), **keys), ROOM, version
        )

    return load


def roofed(polygon, shape, **tags):
    return feature(polygon, **{"height": 10, "roof__shape": shape, "roof__height": 4} | tags)


def roof_points(shell):
    return shell.triangles[shell.faces["kind"][shell.face] == Kind.ROOF].reshape(-1, 3)


def eaves_and_top(shell):
    return pytest.approx((roof_points(shell)[:, 2].min(), shell.triangles[..., 2].max()), abs=0.01)


def storeys(shell):
    return len({round(room.floor, 3) for room in rooms(shell)})


@pytest.mark.parametrize(
    ("polygon", "shape", "attic"),
    [
        (PLOT, "skillion", 240 * 4 / 2),
        (PLOT, "Gabled ", 240 * 4 / 2),
        (PLOT, "hipped", 8 * 12 * 4 / 2 + 12 * 12 * 4 / 3),
        (PLOT, "pyramidal", 240 * 4 / 3),
        (PLOT, "round", 20 * np.pi * 6 * 4 / 2),
        (ELL, "gabled", (22 + 14) * 12 * 4 / 2),  # the length of the ridge, times the section
        (COURT, "hipped", 100 * 10 * 4 / 2),
        (regular(48, 5), "cone", np.pi * 25 * 4 / 3),
        (regular(48, 5), "dome", np.pi * 25 * 4 * 2 / 3),
    ],
)
def test_a_roof_holds_what_its_solid_does(city, polygon, shape, attic):
    held = volume(city(roofed(polygon, shape))) - polygon.area * 6
    assert held == pytest.approx(attic, rel=0.08 if shape in ("cone", "dome") else 0.012)


@pytest.mark.parametrize("shape", SHAPES.split())
def test_every_shape_closes_every_footprint(city, shape):
    plans = PLOT, ELL, COURT, regular(7, 9), COURT.difference(shapely.box(5, 5, 10, 10))
    for plan in plans:
        shell = city(roofed(affinity.rotate(plan, 17), shape))
        assert_sound(shell)
        assert eaves_and_top(shell) == (6, 10)
        # With the floor, which is not drawn, a closed surface's area vectors add up to nothing.
        assert normals(shell.triangles).sum(axis=0) == pytest.approx([0, 0, plan.area], abs=0.1)
        assert storeys(shell) == 2


def test_a_skeleton_rises_by_the_distance_from_the_walls_of_any_plan_on_a_grid():
    """With square corners that is the side of the largest square round a node, halved."""
    random = np.random.default_rng(3)
    low, size = random.integers(0, 7, (2, 60, 7)) * 4.0, random.integers(1, 5, (2, 60, 7)) * 4.0
    merged = shapely.union_all(shapely.box(*low, *(low + size)), axis=1)
    plans = shapely.get_parts(shapely.simplify(merged, 0))
    plans = plans[shapely.is_simple(shapely.boundary(plans))]
    rings = Rings.of(plans)
    skeleton = straight_skeleton(rings)
    assert skeleton.sound.all()
    place, height = skeleton.place[skeleton.corners], skeleton.height[skeleton.corners]
    plan = plans[np.repeat(rings.owner, skeleton.sizes)][height > 0]
    x, y, half = place.real[height > 0], place.imag[height > 0], height[height > 0]
    for margin, fits in ((-0.02, True), (0.02, False)):
        reach = half + margin
        squares = shapely.box(x - reach, y - reach, x + reach, y + reach)
        assert (shapely.contains(plan, squares) == fits).all()


@pytest.mark.parametrize(
    ("tags", "eaves", "top"),
    [
        ({"height": 9, "roof:height": "6 m"}, 3, 9),
        ({"building:levels": 2, "roof:height": "2,5"}, 6, 8.5),
        ({"building:levels": 2, "roof:levels": 1}, 6, 9),
        ({"building:levels": 2, "roof:angle": "45°"}, 6, 12),
        ({"height": 15, "ROOF:ANGLE": 45}, 9, 15),
        ({"height": 8, "building:levels": 2}, 6, 8),
        ({"height": 5, "roof:height": 70}, 0, 5),
        ({"height": 9, "roof:height": 0}, 9, 9),
        ({"building:levels": 2, "roof:height": "steep", "roof:angle": 1e99}, 6, 9.9),
    ],
)
def test_a_height_includes_the_roof_and_levels_do_not(city, tags, eaves, top):
    assert eaves_and_top(city(feature(PLOT, roof__shape="gabled", **tags))) == (eaves, top)


@pytest.mark.parametrize(
    ("shape", "tags", "falls"),
    [
        ("gabled", {}, {(0, 1), (0, -1)}),
        ("gabled", {"roof__orientation": "across"}, {(1, 0), (-1, 0)}),
        ("gabled", {"roof__direction": 95}, {(1, 0), (-1, 0)}),
        ("skillion", {"roof__direction": "W"}, {(-1, 0)}),
        ("skillion", {"roof__direction": "north"}, {(0, 1)}),
        ("skillion", {"roof__direction": "SE"}, {(0.71, -0.71)}),
    ],
)
def test_a_roof_falls_the_way_that_is_stated(city, shape, tags, falls):
    faces = city(roofed(PLOT, shape, **tags)).faces
    ways = faces["normal"][faces["kind"] == Kind.ROOF, :2]
    assert {tuple((way / np.linalg.norm(way)).round(2)) for way in ways} == falls


def test_a_house_is_pitched_unless_it_says_otherwise_or_the_scene_is_of_version_1(city):
    house = feature(PLOT, building="house")
    assert area_of(city(house), Kind.ROOF) > 1.1 * PLOT.area
    for flat in (
        city(house, version=1),
        city(roofed(PLOT, "gabled"), version=1),
        city(feature(PLOT, building="house", roof__shape="flat")),
        city(feature(PLOT, building="office")),
    ):
        assert area_of(flat, Kind.ROOF) == pytest.approx(PLOT.area)


def test_a_dome_stands_on_its_drum_and_neither_has_rooms_in_a_church(city):
    drum = affinity.translate(regular(12, 4), 10, 6)
    shell = city(
        feature(PLOT, building="church", height=12, roof__shape="flat"),
        roofed(drum, "dome", building__part="yes", min_height=18, height=22),
        feature(drum, building__part="yes", min_height=12, height=18),
    )
    assert shell.triangles[..., 2].max() == pytest.approx(22)
    assert_sound(shell)
    glazed = shell.faces["glass"][shell.face] > 0
    closed = normals(shell.triangles[~glazed]).sum(axis=0)
    assert closed == pytest.approx([0, 0, PLOT.area], abs=0.01)
    assert 0.03 < np.linalg.norm(normals(shell.triangles[glazed]), axis=1).sum() / (64 * 12) < 0.3
    assert not rooms(shell)


@pytest.mark.parametrize(
    ("tags", "count"),
    [
        ({"height": 20, "building:levels": 4}, 4),
        ({"height": 20, "building:levels": 8}, 8),
        ({"height": 40, "building:levels": 2}, 2),
        ({"height": 12, "building:levels": 40}, 4),
        ({"height": 30, "min_height": 10, "building:levels": 6, "building:min_level": 2}, 4),
        ({"building:levels": 3, "roof:shape": "flat", "roof:levels": 1}, 4),
        ({"building": "garages"}, 0),
        ({"building": "Silo", "height": 24}, 0),
        ({"building": "yes", "man_made": "storage_tank", "height": 12}, 0),
    ],
)
def test_storeys_follow_the_levels_and_the_kind(city, tags, count):
    assert storeys(city(feature(PLOT, **tags))) == count


def test_a_block_with_no_tags_takes_after_its_neighbours(city):
    plots = [affinity.translate(PLOT, 25 * (n % 4), 20 * (n // 4)) for n in range(13)]
    known = [
        feature(plot, building="yes", building__levels=6, roof__shape="hipped") for plot in plots
    ]
    shell = city(feature(plots[0], building="yes"), *known[1:])
    own = shell.faces[shell.faces["building"] == 0]
    assert own["storeys"].max() == 6
    assert (own["normal"][own["kind"] == Kind.ROOF, 2] < 0.99).all()


def test_a_pile_of_footprints_is_not_compared_pair_by_pair(city, monkeypatch):
    counted, pairs = [], parts.near_pairs
    monkeypatch.setattr(parts, "near_pairs", lambda f: counted.append(pairs(f)) or counted[0])
    shell = city(*(feature(PLOT, height=3 + n / 10) for n in range(400)))
    assert len(counted[0][0]) < 10 * 400
    upright = area_of(shell, Kind.WALL) + area_of(shell, Kind.MASONRY) - 399 * PLOT.area
    assert upright == pytest.approx(PLOT.length * 42.9)


@pytest.mark.parametrize(("levels", "pitched"), [(2, True), (6, False)])
def test_a_small_building_is_a_cottage_in_a_village_and_a_kiosk_downtown(city, levels, pitched):
    blocks = [shapely.box(x, y, x + 70, y + 70) for x in (-80, 20) for y in (-80, 20)]
    around = [feature(block, building="yes", building__levels=levels) for block in blocks]
    shell = city(feature(shapely.box(0, 0, 10, 8), building="yes"), *around)
    roofs = shell.faces[(shell.faces["building"] == 0) & (shell.faces["kind"] == Kind.ROOF)]
    assert (roofs["normal"][:, 2] < 0.99).all() == pitched


def test_named_colours_are_paint_and_numbers_are_kept(city):
    def color(text):
        packed = city(roofed(PLOT, "flat", roof__colour=text)).looks["roof_color"][0]
        return np.array([packed >> 16, packed >> 8 & 255, packed & 255])

    assert color("#00ff00").tolist() == [0, 255, 0]
    for channel, name in enumerate(["red", "lime", "blue"]):
        assert color(name).argmax() == channel
        assert 40 < np.ptp(color(name)) < 100
