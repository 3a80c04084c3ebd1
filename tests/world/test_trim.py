"""Parapets, cornices, plant, balconies and awnings, against the boxes that they stand on."""

import mapbox_earcut
import numpy as np
import pytest
import shapely
from pydantic import ValidationError

import viewer
from tests.export.glb_file import GlbFile
from tests.rules.windows import box, pictures, town
from tests.streets.towns import area, document, house
from viewer.app.picking import first_hit
from viewer.cache import Cache
from viewer.camera import rotation_matrix
from viewer.scene.schema import Material, Scene
from viewer.world.trim import survey
from viewer.world.world import build_world

ALL = ["parapets", "cornices", "plant", "chimneys", "balconies", "awnings"]
BLOCK = box(5, 3, 6)  # from the origin to (20, 12, 18)
CACHE = Cache()


@pytest.fixture(scope="module")
def scene(tmp_path_factory):
    rooms = pictures(tmp_path_factory.mktemp("trim"), "room")

    def scene(buildings, materials=None, more=None, **material):
        default = {"facade": "stone", "use": "home", "rooms": rooms} | material
        document = {"version": 2, "building": buildings, **(more or {})}
        return Scene.model_validate(
            document | {"material": {"default": default, **(materials or {})}}
        )

    return scene


def trim_of(scene):
    """(T, 3, 3), in the scene."""
    fitted = build_world(scene, CACHE).fitted
    return np.concatenate([np.zeros((0, 3, 3)), *(each.triangles for each in fitted.trim)]) + (
        fitted.origin
    )


def spread_over(triangles):
    weights = np.random.default_rng(0).dirichlet(np.full(3, 0.4), 12)
    return (weights @ triangles).reshape(-1, 3)


def normals(triangles):
    return np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])


def test_trim_comes_unasked_only_in_version_2_and_only_on_a_style(scene):
    assert len(trim_of(scene([BLOCK])))
    assert not len(trim_of(scene([BLOCK], more={"version": 1})))
    assert not len(trim_of(scene([BLOCK], trim=False)))
    assert not len(trim_of(scene([BLOCK], facade="none")))
    assert len(trim_of(scene([BLOCK], more={"version": 1}, trim=True)))


def test_the_key_is_read_as_people_type_it():
    assert Material(trim=" Cornices").trim == ("cornices",)
    assert Material(trim="None").trim == Material(trim=False).trim == ()
    with pytest.raises(ValidationError, match="balconies"):
        Material(trim=["balconys"])


def test_rooms_and_the_framing_stay_as_they_were(scene):
    bare, trimmed = (build_world(scene([BLOCK], trim=each)) for each in (False, ALL))
    assert bare.fitted.cells.tobytes() == trimmed.fitted.cells.tobytes()
    assert np.array_equal(bare.bounds, trimmed.bounds)
    points = trim_of(scene([BLOCK], trim=ALL)).reshape(-1, 3)
    for low, high in (trimmed.reach, trimmed.boxes[0]):
        assert np.allclose(points.clip(low, high), points)


@pytest.mark.parametrize("seed", range(12))
def test_nothing_pokes_into_a_room_or_a_neighbour(scene, seed):
    """Boxes on a coarse grid abut, overlap and stand on each other. Some are askew."""
    random, buildings = np.random.default_rng(seed), []
    for _ in range(7):
        size = random.integers(2, 6, 3) * (4, 4, 3)
        corner = random.integers(0, 8, 3) * (4, 4, 0) + (0, 0, 9 * (random.random() < 0.2))
        corner = corner + (random.random() < 0.3) * random.uniform(0, 1, 3) * (1, 1, 0)
        turn = [0, 0, random.uniform(0, 90) * (random.random() < 0.3)]
        buildings.append(
            {"box": size.tolist(), "position": (corner + size / 2).tolist(), "rotation": turn}
        )
    points = spread_over(trim_of(scene(buildings, trim=ALL)))
    for each in buildings:
        inside = abs((points - each["position"]) @ rotation_matrix(each["rotation"]))
        depth = np.divide(each["box"], 2) - inside
        assert not (depth > (0.03, 0.03, 0.16)).all(axis=1).any()  # a roof is that thick


def test_plant_and_chimneys_stay_put_however_a_roof_is_cut_into_triangles(
    scene, tmp_path, monkeypatch
):
    flat = area(0, 0, 30, 20, building="office", height=12)
    buildings = document(tmp_path, [flat, house(40, 0, 60, 11)])["building"]

    def built():
        world = build_world(scene(buildings, trim=["plant", "chimneys"]))
        return world.fitted.buildings[0].shell.triangles, world.fitted.trim[0].triangles

    shell, trim = built()
    earcut = mapbox_earcut.triangulate_float64
    monkeypatch.setattr(
        mapbox_earcut,
        "triangulate_float64",
        lambda points, ends: (earcut(np.roll(points, -1, axis=0), ends) + 1) % len(points),
    )
    other_shell, other_trim = built()
    assert not np.array_equal(shell, other_shell)
    assert np.ptp(trim[..., 0]) > 30 and other_trim == pytest.approx(trim, abs=1e-4)


def test_a_cornice_is_mitred_round_outer_and_inner_corners(scene, tmp_path):
    plan = shapely.Polygon([(0, 0), (24, 0), (20, 10), (10, 10), (10, 20), (0, 20)])
    moved = shapely.transform(plan, lambda points: points + 1000)
    feature = f'{{"properties": {{"height": 15}}, "geometry": {shapely.to_geojson(moved)}}}'
    (tmp_path / "l.geojson").write_text(f'{{"features": [{feature}]}}')
    world = build_world(scene([{"file": tmp_path / "l.geojson"}], trim=["cornices", "parapets"]))
    triangles = world.fitted.trim[0].triangles + world.fitted.origin - world.bounds[0]

    tops = shapely.polygons(triangles[normals(triangles)[:, 2] > 1e-6, :, :2])
    reach = -triangles[..., 0].min()
    ring = plan.buffer(reach, join_style="mitre") - plan.buffer(-0.3, join_style="mitre")
    assert 0.3 < reach < 0.7
    assert shapely.union_all(tops).symmetric_difference(ring).area < 0.01
    assert shapely.area(tops).sum() == pytest.approx(ring.area, abs=0.01)  # so none overlap


def test_a_cornice_that_stops_at_a_taller_neighbour_is_closed_and_faces_outward(scene):
    """Such a skin, with the walls and roof that it stands on, has no net area along X."""
    taller = {"box": [8, 8, 30], "position": [10, -2, 15], "material": "bare"}
    triangles = trim_of(scene([BLOCK, taller], {"bare": {"trim": False}}, trim="cornices"))
    front = triangles[(triangles[..., 1].max(axis=1) < 0.31)]
    for at, facing in ((6, 1), (14, -1)):
        caps = front[(abs(front[..., 0] - at) < 1.5).all(axis=1)]
        assert len(caps)
        assert (facing * normals(caps)[:, 0] > -1e-6).all()


def test_the_parts_of_one_building_have_no_parapet_between_them(scene):
    def between(name):
        halves = [BLOCK | name, BLOCK | {"position": [30, 6, 9]} | name]
        points = spread_over(trim_of(scene(halves, trim="parapets")))
        return ((abs(points[:, 0] - 20) < 1) & (abs(points[:, 1] - 6) < 5)).any()

    assert between({})
    assert not between({"name": "hall"})


def test_balconies_stand_at_floors_and_span_their_rooms_windows(scene):
    triangles = trim_of(scene([BLOCK], trim="balconies", windows=1, window_width=0.5))
    south = triangles[(triangles[..., 1].max(axis=1) < 0.01) & (normals(triangles)[:, 2] > 1e-6)]
    assert set(np.round(south[..., 2].ravel(), 1)) == {3, 6, 9, 12, 15}
    off_middle = abs(south[..., 0] % 4 - 2)  # a window is 1 m to each side of it
    assert off_middle.min() > 1
    assert off_middle.max() < 1.5


def test_awnings_hang_under_the_signs_of_shops_alone(scene):
    points = trim_of(scene([BLOCK], trim="awnings")).reshape(-1, 3)
    assert points[:, 2].max() == pytest.approx(0.76 * 3, abs=1e-3)  # the foot of the fascia
    assert points[:, 2].min() > 1.7
    assert not len(trim_of(scene([BLOCK], trim="awnings", shops=False)))


def test_trim_follows_rules(scene):
    def with_rule(where, **says):
        more = {"rule": [{"where": where, **says}]}
        return trim_of(
            scene([BLOCK], {"bare": {"trim": False}}, more, trim=["balconies", "cornices"])
        )

    assert not len(with_rule({}, material="bare"))
    assert with_rule({"storeys": [-1]}, material="bare")[..., 2].max() < 15
    heights = with_rule({"storeys": [2]}, window=False)[..., 2]
    assert not (abs(heights - 6.5) < 1).any()
    assert (abs(heights - 9.5) < 1).any()


def test_trim_has_its_buildings_colours_and_outlasts_a_rule_for_lamps(scene):
    cache, keys = Cache(), {"trim": "cornices", "trim_color": "red", "wall_color": "red"}
    first = build_world(scene([BLOCK], **keys), cache).fitted.trim[0]
    colors = first.copies.mesh.vertices[:, 10:13]
    assert (colors[:, 0] > 4 * colors[:, 1:].max(axis=1)).all()
    rule = {"rule": [{"where": {"storeys": [2]}, "lamp": "on"}]}
    assert build_world(scene([BLOCK], None, rule, **keys), cache).fitted.trim[0] is first


def test_trim_outlasts_a_new_material_that_leaves_it_as_it_was(scene, tmp_path):
    cache, houses = Cache(), town(tmp_path, [{"building": "yes", "building:colour": "red"}])
    first = build_world(scene(houses, trim="cornices"), cache).fitted.trim[0]
    rule = {"rule": [{"where": {"storeys": [1]}, "material": "new"}]}
    ruled = scene(houses, {"new": {"facade": "brick"}}, rule, trim="cornices")
    assert build_world(ruled, cache).fitted.trim[0] is first


def test_a_pitched_roof_gets_eaves_and_a_chimney_but_no_parapet(scene, tmp_path):
    ends = [(0, 0), (10, 0), (10, 6), (5, 10), (0, 6)]
    lines = [f"v {x} {y} {z}" for x in (0, 16) for y, z in ends]
    lines += [f"f {n + 1} {(n + 1) % 5 + 1} {(n + 1) % 5 + 6} {n + 6}" for n in range(5)]
    (tmp_path / "house.obj").write_text("\n".join([*lines, "f 5 4 3 2 1", "f 6 7 8 9 10"]))
    house = [{"file": tmp_path / "house.obj", "up": "z", "glass": []}]

    def over_roof(part):
        points = spread_over(trim_of(scene(house, trim=part)))
        return points, points[:, 2] - (10 - 0.8 * abs(points[:, 1] - 5))

    points, height = over_roof("parapets")
    assert height.max() < 0.01
    assert points[:, 1].min() < -0.3 and points[:, 0].max() > 16.3
    points, height = over_roof("chimneys")
    assert height.max() > 1.2
    assert points[:, 2].min() > 6  # the ceiling of the top rooms


def test_past_the_budget_the_buildings_by_the_camera_keep_their_trim(scene, tmp_path, monkeypatch):
    monkeypatch.setattr(survey, "MAX_ROOF_QUADS", 1000)
    row = [town(tmp_path, [{}] * 100)]
    low, high = build_world(scene(row, trim=False)).bounds[:, 0]
    for end in (low, high):
        camera = {"camera": {"position": [end, -30, 5]}}
        points = trim_of(scene(row, None, camera))
        assert 0 < len(points) < 2500  # two triangles to a quad, and the budget is an estimate
        assert abs(points[..., 0] - end).max() < 600


def test_a_click_on_trim_picks_its_building(scene):
    world = build_world(scene([BLOCK | {"position": [50, 6, 9]}, BLOCK], trim=ALL))
    over_roof = first_hit(world, np.array([10.0, -30, 18.5]), np.array([0.0, 1, 0]))
    assert over_roof.entry == ("building", 1)
    assert over_roof.point[2] == pytest.approx(18)
    on_balcony = first_hit(world, np.array([6.0, -0.8, 8]), np.array([0.0, 0, -1]))
    assert np.allclose(on_balcony.point, (6, 0, 7.5), atol=1e-3)  # the room behind it


def test_a_glb_has_the_trim_where_the_viewer_does(scene, tmp_path):
    turned = scene([BLOCK | {"rotation": [0, 0, 30]}], trim=["cornices", "plant"])
    viewer.export_scene(turned, tmp_path / "scene.glb")
    (found,) = (
        each
        for each in GlbFile(tmp_path / "scene.glb").primitives
        if each.material["name"] == "trim"
    )
    assert np.allclose(found.corners["POSITION"], trim_of(turned), atol=1e-3)


@pytest.mark.parametrize(
    "tags",
    [{"building": "church"}, {"building": "silo"}, {"building": "yes", "roof:shape": "round"}],
)
def test_a_church_a_silo_or_a_vault_has_no_chimney_or_plant_unless_asked(scene, tmp_path, tags):
    row = [town(tmp_path, [tags] * 4)]

    def count(trim):
        return len(trim_of(scene(row, facade="brick", trim=trim)))

    bare = ["parapets", "cornices", "balconies", "awnings"]
    assert count(["auto", *bare]) == count(bare) < count(ALL)
