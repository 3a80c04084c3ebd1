"""What is drawn on the ground, and where trees and lamps stand. None of it needs OpenGL."""

import numpy as np
import pytest
import shapely

from tests.streets.towns import (
    CORNERS,
    area,
    cover_at,
    document,
    house,
    in_scene,
    line,
    point,
    world_of,
)
from viewer.cache import Cache
from viewer.camera import View
from viewer.export.gltf.streets import street_props
from viewer.render.sample import make_sample
from viewer.world.records import Cover, Shape
from viewer.world.streets import tags
from viewer.world.streets.cells import list_edges
from viewer.world.streets.edges import area_edges
from viewer.world.streets.search import apart

ROOMS = {"default": {"rooms": [{"bundled": "empty_flat"}]}}
BLOCKS = {
    "building": [{"box": (40, 30, 10), "position": (x, 25, 5)} for x in (30, 150)],
    "ground": {"block": (60, 50), "street": 10},
    "material": ROOMS,
}


@pytest.fixture
def town(tmp_path):
    return lambda *features, **keys: world_of(document(tmp_path, features, material=ROOMS, **keys))


@pytest.mark.parametrize(
    ("said", "width"),
    [
        ({"width": "9"}, 9),
        ({"width": "7,5 m"}, 7.5),
        ({"width": "30 ft"}, 9.144),
        ({"lanes": "3"}, 10.2),
        *(
            ({key: text}, 7)
            for key in ("width", "lanes")
            for text in ("wide", "-3", "1e999", "900")
        ),
    ],
)
def test_a_road_has_its_tagged_width_or_else_that_of_its_lanes(said, width):
    assert 2 * tags.line_of({"highway": "residential", **said}).half_width == pytest.approx(width)


@pytest.mark.parametrize(
    "said", [{"tunnel": "yes"}, {"location": "underground"}, {"layer": "-2"}, {"indoor": "yes"}]
)
def test_what_is_under_the_ground_does_not_show(town, said):
    world = town(*CORNERS, line((-90, 0), (90, 0), highway="primary", **said))
    assert not len(world.fitted.streets.layout.edges)


def test_small_areas_lie_on_large_ones_and_a_bridge_on_water(town):
    world = town(
        *CORNERS,
        area(-20, -20, 20, 20, natural="water"),
        area(-80, -80, 80, 80, leisure="park"),
        area(40, 40, 60, 60, highway="pedestrian", surface="sett"),
        line((-90, 0), (90, 0), highway="residential", bridge="yes"),
    )
    found = cover_at(world, (0, 15), (0, 50), (50, 50), (0, 0), (0, 4.8))
    assert found == [Cover.WATER, Cover.GRASS, Cover.SETTS, Cover.ASPHALT, Cover.SLABS]


@pytest.mark.parametrize("seed", range(4))
def test_a_cells_list_has_the_areas_that_hold_its_middle_and_all_edges_near_it(seed):
    random = np.random.default_rng(seed)
    turns = np.exp(2j * np.pi * np.arange(12) / 12) * random.uniform(15, 70, 12)
    polygon = shapely.Polygon(np.c_[turns.real, turns.imag]).difference(shapely.box(-4, -6, 5, 3))
    edges = area_edges(np.array([polygon]))
    lists = list_edges(edges, np.array([[-80.0, -80], [80, 80]]), 1.0)
    middles = lists.grid.middles(np.arange(len(lists.grid)))
    inside = np.flatnonzero(shapely.contains_xy(polygon, middles.real, middles.imag))
    assert np.array_equal(np.unique(lists.cell[lists.inside]), inside)

    points = random.uniform(-80, 80, (2000, 2))
    ends = np.column_stack([edges.start, edges.end])
    segments = shapely.linestrings(ends.real, ends.imag)
    near, edge = np.nonzero(
        shapely.dwithin(shapely.points(points)[:, None], segments, lists.margin)
    )
    wanted = zip(lists.grid.square_of(points[near] @ (1, 1j)), edge, strict=True)
    assert len(near) and set(wanted) <= set(zip(lists.cell, lists.edge, strict=True))


def test_points_are_apart_if_no_earlier_one_is_near():
    points = np.random.default_rng(1).uniform(-60, 60, (400, 2)) @ (1, 1j)
    near = np.tril(abs(points[:, None] - points) < 4, -1)
    assert np.array_equal(apart(points, 4), ~near.any(axis=1))


def test_markings_stop_short_of_a_junction(town):
    world = town(
        *CORNERS,
        line((-90, 0), (0, 0), (90, 0), highway="secondary", width=8),
        line((0, 0), (0, 90), highway="secondary", width=8),
    )
    edges = world.fitted.streets.layout.edges
    west, east, north = (edges[edges.shape == Shape.ROAD][at : at + 1] for at in range(3))
    assert west.since > 0 and 75 < west.until < 86
    assert all(-15 < each.since < -4 and each.until > 90 for each in (east, north))


def test_mapped_trees_and_lamps_stand_where_they_are_unless_that_is_in_a_road(town):
    world = town(
        *CORNERS,
        line((-90, 0), (90, 0), highway="service", width=6),
        point(10, 30, natural="tree", height="21 m"),
        point(-20, 1, natural="tree", leaf_type="needleleaved"),
        point(40, -2, highway="street_lamp"),
    )
    trees, lamps = world.fitted.streets.layout.trees, world.fitted.streets.layout.lamps
    assert in_scene(world, trees.foot) == pytest.approx(np.array([(10, 30), (-20, 3.7)]))
    assert (trees.height[0], trees.conifer.tolist()) == (21, [False, True])
    assert in_scene(world, lamps.foot) == pytest.approx(np.array([(40, -3.6)]))
    assert lamps.facing == pytest.approx(1j)


def test_a_wood_has_trees_but_not_on_its_road_pond_or_house(town):
    world = town(
        *CORNERS,
        house(30, 30, 60, 60),
        area(-100, -100, 100, 100, natural="wood"),
        area(-60, -60, -20, -20, natural="water"),
        line((-100, 0), (100, 0), highway="residential", width=8),
    )
    x, y = in_scene(world, world.fitted.streets.layout.trees.foot).T
    taken = [(30, 30, 60, 60), (-59, -59, -21, -21), (-100, -4, 100, 4)]
    assert len(x) > 300 and max(abs(x).max(), abs(y).max()) < 101
    assert not any(shapely.contains_xy(shapely.box(*box), x, y).any() for box in taken)


def test_the_gaps_between_footprints_are_streets_with_pavements(town):
    blocks = [
        house(x + part, y, x + part + 20, y + 40, height=20)
        for x in (-50, 10)
        for y in (-50, 10)
        for part in (0, 20)
    ]
    world = town(*blocks)
    found = cover_at(world, (0, 30), (30, 0), (0, 0), (8.6, 30))
    assert found == [Cover.ASPHALT, Cover.ASPHALT, Cover.ASPHALT, Cover.SLABS]
    x, y = in_scene(world, world.fitted.streets.layout.lamps.foot).T
    from_walls = shapely.distance(
        shapely.union_all([shapely.geometry.shape(each["geometry"]) for each in blocks]),
        shapely.points(x, y),
    )
    assert len(x) >= 8 and ((from_walls > 1.5) & (from_walls < 4)).all()


def test_houses_far_apart_get_no_streets_around_them(town):
    pairs = [house(x + gap, 0, x + gap + 10, 10) for x in (-300, 0, 300) for gap in (0, 40)]
    assert not len(town(*pairs).fitted.streets.layout.edges)


@pytest.mark.parametrize(("height", "is_paved"), [(20, True), (6, False)])
def test_a_wide_gap_in_a_map_is_paved_only_among_tall_buildings(town, height, is_paved):
    corners = [(x, y) for x in range(-250, 250, 100) for y in range(-250, 250, 100)]
    blocks = [
        house(x + 25, y + 25, x + 75, y + 75, height=height)
        for x, y in corners
        if (x, y) != (-50, -50)
    ]
    world = town(*blocks, line((-250, -150), (250, -150), highway="residential"))
    paving = world.fitted.streets.layout.paving
    assert (paving[len(paving) // 2, len(paving) // 2] > 0.5) == is_paved


def test_a_grid_has_its_streets_on_the_multiples_of_its_block_and_parks_where_it_is_empty():
    world = world_of(BLOCKS)
    found = cover_at(world, (60, 25), (120, 25), (30, 50), (66.5, 25), (90, 25))
    assert found == [*[Cover.ASPHALT] * 3, Cover.SLABS, Cover.GRASS]


@pytest.mark.parametrize(
    ("version", "keys", "light", "standing"),
    [
        (1, {}, True, set()),
        (1, {"trees": True, "lamps": True}, True, {"tree", "lamp"}),
        (2, {}, True, {"tree", "lamp"}),
        (2, {"trees": False}, True, {"lamp"}),
        (2, {"lamps": False}, False, {"tree"}),
        (2, {"visible": False}, False, set()),
    ],
)
def test_trees_and_posts_are_defaults_of_version_2(version, keys, light, standing):
    world = world_of({**BLOCKS, "version": version, "ground": BLOCKS["ground"] | keys})
    streets = world.fitted.streets
    assert bool(len(streets.layout.lights)) == light
    assert {"lamp" if "lamp" in each.name else "tree" for each in streets.planted} == standing
    assert world.bounds.tolist() == [[10, 10, 0], [170, 40, world.bounds[1, 2]]]


def test_a_rule_or_the_hour_does_not_rebuild_the_ground():
    cache, scene = Cache(), {**BLOCKS, "version": 2}
    first = world_of(scene, cache).fitted.streets
    edited = {**scene, "light": {"hour": 22}, "rule": [{"lamp": "on"}]}
    assert world_of(edited, cache).fitted.streets is first


def test_a_view_shows_each_tree_in_it_once_and_nearer_ones_in_more_detail(town):
    world = town(*CORNERS, area(-900, -100, 900, 100, natural="wood", leaf_type="broadleaved"))
    [trees] = world.fitted.streets.planted
    eye = np.array([-800, 0, 2.0])
    sample = make_sample(View(tuple(eye), (0, 30, 2), 50), (160, 90), world.boxes)
    clip = sample.clip_from(world.fitted.origin)
    levels = [each[..., 3] for each in trees.shown(clip)]
    shown = [tuple(foot) for level in levels for foot in level]
    feet = trees.transforms[..., 3]
    *seen, ahead = clip @ np.insert(feet, 3, 1, axis=1).T
    in_view = {tuple(foot) for foot in feet[(abs(np.array(seen)) < ahead).all(axis=0)]}
    assert in_view <= set(shown) and len(set(shown)) == len(shown) < len(feet)
    away = [np.linalg.norm(level + world.fitted.origin - eye, axis=1).mean() for level in levels]
    assert away == sorted(away)


def test_gltf_has_the_ground_its_markings_and_each_tree(town):
    world = town(
        *CORNERS,
        line((-90, 20), (90, 20), highway="secondary", width=8, lit="no"),
        point(30, 20, highway="crossing"),
        point(10, 50, natural="tree"),
    )
    ground, trees = street_props(world.fitted, world.scene.ground)
    assert trees.transforms[..., 3] == pytest.approx(np.array([(10, 50, 0)]), abs=1e-4)
    picture, paint = ground.parts
    _, y, _ = (paint.triangles + ground.transforms[0, :, 3]).reshape(-1, 3).T
    assert 16 < y.min() < 17 and 23 < y.max() < 24
    corners = np.insert((picture.triangles[0] + ground.transforms[0, :, 3])[:, :2], 2, 1, axis=1)
    uv = np.array([(0, 20, 1), (0, -20, 1)]) @ np.linalg.solve(corners, picture.uv[0].reshape(3, 4))
    road, grass = picture.material.base_color_at(uv.reshape(2, 2, 2))
    assert road[:3] == pytest.approx([0.074] * 3, abs=0.01) and grass[1] > 1.5 * grass[2]


@pytest.mark.parametrize(
    ("block", "street"), [((0.01, 0.01), 12), ((1e5, 1e5), 0.1), ((300, 300), 90), ((60, 50), 1e4)]
)
def test_any_grid_has_a_road_on_the_origin(block, street):
    world = world_of({**BLOCKS, "version": 2, "ground": {"block": block, "street": street}})
    edges = world.fitted.streets.layout.edges
    roads = edges[edges.shape == Shape.ROAD]
    assert abs(in_scene(world, roads.start)).sum(axis=1).min() < 0.01
    assert roads.half_width == pytest.approx(min(street, 600) / 2)


def test_a_map_turns_and_moves_with_its_entry(tmp_path):
    scene = document(tmp_path, [*CORNERS, area(40, -10, 60, 10, natural="water")], material=ROOMS)
    scene["building"][0] |= {"rotation": (0, 0, 90), "position": (1000, 0, 0)}
    assert cover_at(world_of(scene), (1000, 50), (1050, 0)) == [Cover.WATER, -1]
