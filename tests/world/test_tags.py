"""Colours, shops and doors from a map's tags."""

import numpy as np
import pytest
import shapely
from shapely import affinity

from tests.buildings.shapes import feature
from tests.buildings.test_roofs import write_city
from viewer import load_scene
from viewer.buildings.shell import Kind
from viewer.cache import Cache
from viewer.images import srgb_from_linear
from viewer.world import variants
from viewer.world.occupants import cell_index, room_of_type, style_of_face
from viewer.world.records import Finish, Roofing, Use
from viewer.world.world import build_world

PLOT = shapely.box(0, 0, 28, 12)  # seven bays along its south wall
PAINTED = {"building:colour": "#C04020", "roof:colour": "2060a0", "roof:shape": "gabled"}
CAFE = feature(shapely.Point(10, 3), amenity="cafe", name="Kahvila Öljy")
CACHE = Cache()  # of the rooms


@pytest.fixture
def town(tmp_path_factory):
    def build(*features, toml="", version=2):
        folder = tmp_path_factory.mktemp("town")
        write_city(folder, *features)
        scene = f'version = {version}\n[[building]]\nfile = "city.geojson"\n{toml}'
        (folder / "scene.toml").write_text(scene)
        return build_world(load_scene(folder / "scene.toml"), CACHE).fitted

    return build


def flats(plot=PLOT, **tags):
    return feature(plot, **{"building": "apartments", "height": 15} | tags)


def styles(fitted, kind):
    return fitted.styles[style_of_face(fitted)[fitted.faces["kind"] == kind]]


def colors(fitted, kind):
    linear = styles(fitted, kind)["wall_color" if kind == Kind.WALL else "tile_color"]
    return {bytes(rgb).hex() for rgb in np.rint(srgb_from_linear(linear) * 255).astype(np.uint8)}


def street(fitted):
    """The directions along the south wall, from the west."""
    (face,) = np.flatnonzero((fitted.faces["normal"][:, 1] < -0.99) & (fitted.faces["columns"] > 0))
    cells = fitted.cells[cell_index(fitted, np.full(7, face), np.arange(7), np.zeros(7, int))]
    return fitted.directions[cells["direction"]]


def sign(fitted, direction):
    return (None, *fitted.signs)[direction["sign"]]


def room(fitted, direction):
    return fitted.library.rooms[room_of_type(fitted)[direction["rooms"][0]]].name


def test_walls_and_roofs_have_their_colours_and_materials(town):
    fitted = town(flats(**PAINTED, building__material="Brick", roof__material="copper"))
    assert (colors(fitted, Kind.WALL), colors(fitted, Kind.ROOF)) == ({"c04020"}, {"2060a0"})
    assert set(styles(fitted, Kind.WALL)["finish"]) == {Finish.BRICK}
    assert set(styles(fitted, Kind.ROOF)["roofing"]) == {Roofing.METAL}


def test_a_part_has_the_colour_of_its_outline(town):
    fitted = town(flats(**PAINTED), feature(PLOT, building__part="yes", height=20))
    assert colors(fitted, Kind.WALL) == {"c04020"}


@pytest.mark.parametrize(
    "toml",
    [
        'material = "own"\n[material.own]\nwall_color = "#ffffff"\nroof_color = "#000000"',
        '[material.own]\nwall_color = "#ffffff"\nroof_color = "#000000"\n'
        '[[rule]]\nwhere = { tags = { building = "apartments" } }\nmaterial = "own"',
    ],
)
def test_a_material_or_a_rule_wins_over_colours(town, toml):
    fitted = town(flats(**PAINTED), toml=toml)
    assert (colors(fitted, Kind.WALL), colors(fitted, Kind.ROOF)) == ({"ffffff"}, {"000000"})


def test_version_1_takes_no_colour_or_shop_from_tags(town):
    plain, tagged = town(flats(), version=1), town(flats(**PAINTED), CAFE, version=1)
    assert np.array_equal(plain.cells, tagged.cells)
    assert colors(plain, Kind.WALL) == colors(tagged, Kind.WALL)


def test_many_colours_become_fewer_that_are_near(town):
    rgb = np.random.default_rng(1).integers(0, 256, (200, 3))
    plots = (affinity.translate(PLOT, 30 * n) for n in range(len(rgb)))
    texts = ("#" + bytes(each.tolist()).hex() for each in rgb)
    fitted = town(*(flats(plot, building__colour=c) for plot, c in zip(plots, texts, strict=True)))
    shown = srgb_from_linear(styles(fitted, Kind.WALL)["wall_color"][::4]) * 255
    assert len(colors(fitted, Kind.WALL)) <= variants.MAX_COLORS
    assert np.abs(shown - rgb).mean() < 12


def test_untagged_walls_suit_the_age_of_their_neighbours(town):
    def share_of_old_kinds(year):
        plots = [affinity.translate(PLOT, 30 * (n % 8), 20 * (n // 8)) for n in range(80)]
        dated = (flats(plot, start_date=year) for plot in plots[::2])
        finish = styles(town(*dated, *map(flats, plots[1::2])), Kind.WALL)["finish"][160:]
        return np.isin(finish, (Finish.SMOOTH, Finish.BRICK, Finish.ASHLAR)).mean()

    assert share_of_old_kinds("1890s") > 0.9
    assert share_of_old_kinds("2011-05") < 0.75


def test_points_put_a_shop_and_a_door_on_the_nearest_wall(town):
    upstairs = feature(shapely.Point(26, 1), shop="books", name="Above", level="2")
    far = feature(shapely.Point(2, -15), shop="books", name="Over the road")
    fitted = town(flats(), CAFE, feature(shapely.Point(22, 0), entrance="main"), upstairs, far)
    bays = street(fitted)
    assert (sign(fitted, bays[2]), room(fitted, bays[2])) == ("Kahvila Öljy", "cafe")
    assert np.flatnonzero(bays["use"] == Use.SHOP).tolist() == [1, 2, 3]
    assert np.flatnonzero(bays["door"]).tolist() == [5]
    assert fitted.directions["door"][fitted.cells["direction"]].sum() == 1


def test_shops_at_one_point_each_get_a_bay(town):
    shops = [feature(shapely.Point(14, 1), shop="yes", name=name) for name in ("A", "B", "書店")]
    fitted = town(flats(), *shops)
    assert {sign(fitted, bay) for bay in street(fitted)[2:5]} == {"A", "B", None}


def test_a_rule_wins_over_a_point(town):
    where = "[[rule]]\nwhere = { at = [10, 0, 1.5] }\n"
    fitted = town(flats(), CAFE, toml=where + 'sign = "Mine"')
    assert (sign(fitted, street(fitted)[2]), room(fitted, street(fitted)[2])) == ("Mine", "cafe")
    fitted = town(flats(), CAFE, toml=where + 'rooms = [{ bundled = "kitchen" }]')
    assert (sign(fitted, street(fitted)[2]), room(fitted, street(fitted)[2])) == (None, "kitchen")
    fitted = town(flats(), CAFE, toml='material = "own"\n[material.own]\nshops = false')
    assert Use.SHOP not in street(fitted)["use"]
