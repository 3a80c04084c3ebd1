import json

import numpy as np
import pytest

from tests.buildings.shapes import area_of, assert_sound, load, room_behind, rooms, volume
from viewer.buildings.shell import Kind
from viewer.errors import InputError

EAST, NORTH = 85_000, 447_000
SIDES = [[0, 1, 5, 4], [1, 2, 6, 5], [2, 3, 7, 6], [3, 0, 4, 7], [4, 5, 6, 7], [3, 2, 1, 0]]


class City:
    def __init__(self):
        self.vertices, self.objects, self.extra = [], {}, {}

    def solid(self, lod, west, east, top, bottom=0, semantics=None):
        first = len(self.vertices)
        plan = [(west, 0), (east, 0), (east, 12), (west, 12)]
        self.vertices += [[x * 1000, y * 1000, z * 1000] for z in (bottom, top) for x, y in plan]
        shell = [[[first + corner for corner in side]] for side in SIDES]
        geometry = {"type": "Solid", "lod": lod, "boundaries": [shell]}
        if semantics:
            surfaces = [{"type": f"{name}Surface"} for name in ("Wall", "Roof", "Ground")]
            geometry["semantics"] = {"surfaces": surfaces, "values": [semantics]}
        return geometry

    def add(self, name, *geometry, kind="Building", **keys):
        self.objects[name] = {"type": kind, "geometry": geometry, **keys}

    def load(self, folder, **keys):
        transform = {"scale": [0.001] * 3, "translate": [EAST, NORTH, 0]}
        document = {"type": "CityJSON", "version": "2.0", "transform": transform, **self.extra}
        document |= {"CityObjects": self.objects, "vertices": self.vertices}
        (folder / "a.city.json").write_text(json.dumps(document))
        return load(folder / "a.city.json", **keys)


@pytest.fixture
def city():
    return City()


def test_only_the_highest_level_of_detail_is_shown_where_the_file_puts_it(city, tmp_path):
    city.add("a", city.solid("1.2", 0, 20, 30), city.solid("2.2", 0, 20, 9), city.solid(1, 0, 9, 9))
    shell = city.load(tmp_path)
    assert_sound(shell)
    assert volume(shell) == pytest.approx(20 * 12 * 9)
    assert shell.triangles.min(axis=(0, 1)) == pytest.approx([EAST, NORTH, 0])


def placed(folder, code, east, north, step, order):
    """A block 20 steps to the east and 12 to the north, with its axes in the given order."""
    city = City()
    city.add("a", city.solid("2", 0, 20, 9))
    city.vertices = np.array(city.vertices)[:, order].tolist()
    scale, translate = np.array([[step / 1000, step / 1000, 0.001], [east, north, 0]])[:, order]
    city.extra = {
        "metadata": {"referenceSystem": f"https://www.opengis.net/def/crs/EPSG/0/{code}"},
        "transform": {"scale": scale.tolist(), "translate": translate.tolist()},
    }
    return city.load(folder)


@pytest.mark.parametrize("order", [[0, 1, 2], [1, 0, 2]], ids=["east first", "north first"])
@pytest.mark.parametrize(
    ("code", "east", "north", "step", "size"),
    [
        (6697, 139.7, 35.7, 1e-5, (18.10, 13.31)),  # Tokyo
        (4979, 139.7, 35.7, 1e-5, (18.10, 13.31)),
        (4937, 24.9, 60, 1e-5, (11.16, 13.37)),  # Helsinki
        (3006, 674e3, 6580e3, 1, (20, 12)),  # Stockholm, on the national grid
    ],
)
def test_either_axis_order_gives_the_same_city(
    tmp_path, caplog, code, east, north, step, size, order
):
    shell = placed(tmp_path, code, east, north, step, order)
    assert np.ptp(shell.triangles, axis=(0, 1)) == pytest.approx([*size, 9], abs=0.02)
    assert volume(shell) == pytest.approx(size[0] * size[1] * 9, rel=0.01)
    assert "axis order" not in caplog.text


def test_an_axis_order_that_cannot_be_known_is_named(tmp_path, caplog):
    shell = placed(tmp_path, 4979, 24.9, 60, 1e-5, [0, 1, 2])
    assert np.ptp(shell.triangles, axis=(0, 1)) == pytest.approx([11.16, 13.37, 9], abs=0.02)
    assert "a.city.json: its referenceSystem allows either axis order" in caplog.text


def test_parts_stand_for_their_building_and_share_its_storeys(city, tmp_path):
    city.add("a", city.solid("1", 0, 20, 40), children=["b", "c"])
    city.add("b", city.solid("2", 0, 8, 31), kind="BuildingPart", parents=["a"])
    city.add("c", city.solid("2", 8, 20, 10), kind="BuildingPart", parents=["a"])
    shell = city.load(tmp_path)
    assert volume(shell) == pytest.approx(12 * (8 * 31 + 12 * 10))
    assert {(room.building, round(room.height, 6)) for room in rooms(shell)} == {(0, 3.1)}


def test_a_surface_that_the_file_calls_a_roof_has_no_rooms(city, tmp_path):
    city.add("a", city.solid("2", 0, 20, 9, semantics=[1, 0, None, 0, 1, 2]))
    shell = city.load(tmp_path)
    assert area_of(shell, Kind.ROOF) == pytest.approx(20 * 12 + 20 * 9)
    assert room_behind(shell, (EAST + 10, NORTH, 1), (0, -1, 0)) is None
    assert room_behind(shell, (EAST + 10, NORTH + 12, 1), (0, 1, 0))


def test_a_surface_with_a_hole_keeps_it(city, tmp_path):
    solid = city.solid("2", 0, 20, 9)
    city.vertices += [[x * 1000, y * 1000, 9000] for x, y in [(4, 4), (4, 8), (9, 8), (9, 4)]]
    solid["boundaries"][0][4].append([8, 9, 10, 11])
    city.add("a", {"type": "MultiSurface", "lod": "2", "boundaries": solid["boundaries"][0]})
    assert area_of(city.load(tmp_path), Kind.ROOF) == pytest.approx(240 - 20)


def test_a_building_on_higher_ground_stands_on_masonry(city, tmp_path):
    city.add("a", city.solid("1", 0, 20, 9))
    city.add("b", city.solid("1", 30, 42, 11, bottom=5))
    shell = city.load(tmp_path)
    assert room_behind(shell, (EAST + 36, NORTH, 0.1), (0, -1, 0)) is None
    assert room_behind(shell, (EAST + 36, NORTH, 5.1), (0, -1, 0)).storey == 0


def test_a_template_is_placed_by_its_matrix(city, tmp_path):
    template = city.solid("2", 0, 8, 6)
    corners = (np.array(city.vertices) / 1000).tolist()
    city.extra["geometry-templates"] = {"templates": [template], "vertices-templates": corners}
    matrix = np.diag([2, 1, 1, 1]).ravel().tolist()
    instance = {"template": 0, "boundaries": [1], "transformationMatrix": matrix}
    city.add("a", {"type": "GeometryInstance", **instance})
    assert city.load(tmp_path).triangles.max(axis=(0, 1)) == pytest.approx(
        [EAST + 24, NORTH + 12, 6]
    )


def test_other_things_and_broken_buildings_are_counted(city, tmp_path, caplog):
    city.add("tunnel", city.solid("1", 50, 60, 1), kind="Tunnel")
    city.add("broken", {"type": "Solid", "lod": "1", "boundaries": [[[[0, 1, 999]]]]})
    city.add("empty")
    with pytest.raises(InputError, match="no buildings"):
        city.load(tmp_path)
    city.add("a", city.solid("1", 0, 20, 9))
    assert len(city.load(tmp_path).buildings) == 1
    assert caplog.messages == [
        "a.city.json: kept 1, skipped 1 not buildings, 1 with broken geometry, 1 without geometry"
    ]


def test_a_house_with_a_thin_flagpole_is_not_taken_for_degrees(city, tmp_path):
    poles = [city.solid("2", 1 + at / 100, 1.005 + at / 100, 8, bottom=6) for at in range(6)]
    city.add("a", city.solid("2", 0, 12, 6), *poles)
    city.extra["transform"] = {"scale": [0.001] * 3, "translate": [0, 0, 0]}
    assert np.ptp(city.load(tmp_path).triangles, axis=(0, 1)) == pytest.approx([12, 12, 8])


def test_semantics_that_are_nested_wrongly_give_way_to_slope(city, tmp_path, caplog):
    city.add("a", city.solid("2", 0, 20, 9, semantics=[[0, 0, 0, 0, 1, 2]]))
    assert area_of(city.load(tmp_path), Kind.WALL) == pytest.approx(64 * 9)
    assert "semantics of 1 buildings do not fit" in caplog.text


def test_roads_water_and_plants_become_the_ground(city, tmp_path, caplog):
    city.add("a", city.solid("1", 0, 20, 9))
    city.add("b", city.solid("1", 20, 23, 1), kind="Road", attributes={"function": "Sidewalk"})
    city.add("c", city.solid("1", 23, 30, 1), kind="Road")
    city.add("d", city.solid("1", 30, 50, 0, bottom=-2), kind="WaterBody")
    city.add("e", city.solid("1", 50, 54, 11), kind="SolitaryVegetationObject")
    around = city.load(tmp_path).surroundings
    kinds = [tags.get("area:highway") or tags["natural"] for tags in around.areas.tags]
    assert kinds == ["footway", "residential", "water"]
    assert [shape.area for shape in around.areas.geometry] == pytest.approx([36, 84, 240])
    assert around.points.geometry[0].coords[0] == pytest.approx((EAST + 52, NORTH + 6))
    assert around.points.tags == [{"height": "11.00", "natural": "tree"}]
    assert not caplog.text


def test_a_crop_keeps_a_building_with_all_of_its_parts(city, tmp_path):
    city.add("a", children=["b", "c"])
    city.add("b", city.solid("2", 0, 16, 9), kind="BuildingPart", parents=["a"])
    city.add("c", city.solid("2", 16, 20, 6), kind="BuildingPart", parents=["a"])
    city.add("d", city.solid("2", 30, 50, 9))
    shell = city.load(tmp_path, crop=[EAST, NORTH, EAST + 12, NORTH + 12])
    assert volume(shell) == pytest.approx(12 * (16 * 9 + 4 * 6))


def test_each_line_of_a_sequence_has_vertices_of_its_own(tmp_path, caplog):
    transform = {"scale": [0.001] * 3, "translate": [EAST, NORTH, 0]}
    lines = [{"type": "CityJSON", "transform": transform, "CityObjects": {}, "vertices": []}]
    for west, top in ((0, 9), (30, 15)):
        (city := City()).add(f"at {west}", city.solid("2", west, west + 20, top))
        lines += [
            {"type": "CityJSONFeature", "CityObjects": city.objects, "vertices": city.vertices}
        ]
    (tmp_path / "a.city.jsonl").write_text("\n".join(map(json.dumps, [*lines, {"vertices": 7}])))
    assert volume(load(tmp_path / "a.city.jsonl")) == pytest.approx(240 * (9 + 15))
    assert "kept 2, skipped 1 with broken geometry" in caplog.text


@pytest.mark.parametrize(
    ("attributes", "count"),
    [
        ({"storeysAboveGround": 4}, 4),
        ({"building:levels": "2"}, 2),
        ({"storeysAboveGround": 30}, 6),
        ({"storeysAboveGround": [1]}, 6),
        ({"function": "service"}, 6),
        ({"function": "31001_2463", "storeysAboveGround": 4}, 0),
        ({"usage": "Church"}, 0),
        ({"building": "silo"}, 0),
    ],
)
def test_storeys_follow_the_attributes_from_version_2(city, tmp_path, attributes, count):
    city.add("plain", city.solid("1", 30, 50, 9))
    city.add("a", city.solid("1", 0, 20, 20, bottom=2), attributes=attributes)
    for version, wanted in ((1, 6), (2, count)):
        shell = city.load(tmp_path, version=version)
        assert_sound(shell)
        on_a_storey = 2 * (20 + 12) // 4
        assert shell.buildings["rooms"].tolist() == [3 * on_a_storey, wanted * on_a_storey]
