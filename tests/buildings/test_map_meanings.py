"""Other schemas, units, heights in Z, and what is no building."""

import itertools
import logging

import numpy as np
import pytest
import shapely

from tests.buildings.maps import having, heights, opened, write_geojson, write_layer
from tests.buildings.shapes import feature, load_features, volume
from viewer import InputError

PLOT, WING = shapely.box(0, 0, 20, 12), shapely.box(0, 0, 8, 12)
FAR = (shapely.box(100, 0, 110, 10), {"building": "office", "height": 5})


def town(tmp_path, *things, version=1, **keys):
    return opened(write_geojson(tmp_path / "a.geojson", things), version=version, **keys)


@pytest.mark.parametrize(
    "stated",
    [
        {"type": "building_part", "height": 20, "min_height": 8, "facade_color": "#aa0000"},
        {"render_height": 20, "render_min_height": 8, "colour": "#aa0000"},
        {
            "extrude": "true",
            "type": "building:part",
            "height": 20,
            "min_height": 8,
            "color": "#aa0000",
        },
        {"height": 20, "minHeight": 8, "wallColor": "#aa0000", "color": "blue"},
    ],
    ids=["Overture", "OpenMapTiles", "Mapbox", "OSMBuildings"],
)
def test_each_schema_gives_its_heights_and_colour(tmp_path, stated):
    shell = town(tmp_path, (PLOT, stated))
    assert np.unique(shell.triangles[..., 2]).tolist() == [8, 20]
    assert shell.features[0]["building:colour"] == "#aa0000"


@pytest.mark.parametrize(
    ("stated", "tags"),
    [
        (
            {"roof_shape": "half_hipped", "roof_height": 3},
            {"roof:shape": "half-hipped", "roof:height": "3"},
        ),
        (
            {"roofShape": "pyramid", "roofLevels": 1},
            {"roof:shape": "pyramidal", "roof:levels": "1"},
        ),
        (
            {"shape": "dome", "height": 9, "minHeight": 4},
            {"roof:shape": "dome", "roof:height": "5.0"},
        ),
        ({"has_parts": False, "subtype": "medical"}, {"building": "hospital"}),
        (
            {"names": {"primary": "Ateneum"}, "num_floors": 3},
            {"name": "Ateneum", "building:levels": "3"},
        ),
        ({"extrude": "true", "type": "church"}, {"building": "church"}),
        ({"building_l": "4"}, {"building:levels": "4"}),  # as a Shapefile cuts it
        ({"building_m": "brick"}, {"building:material": "brick"}),
    ],
)
def test_properties_are_spelt_as_in_openstreetmap(tmp_path, stated, tags):
    assert town(tmp_path, (PLOT, stated)).features[0].items() >= tags.items()


@pytest.mark.parametrize("outline", [{"hide_3d": True}, {"extrude": "false"}])
def test_an_outline_that_a_tile_hides_is_not_raised(tmp_path, outline):
    shell = town(tmp_path, (PLOT, outline | {"height": 30}), (WING, {"height": 9}))
    assert volume(shell) == pytest.approx(WING.area * 9, rel=0.002)


@pytest.mark.parametrize(
    ("whole", "height", "top"), [(None, 6, 21), (None, 20, 20), (35, 20, 35), (20, 20, 20)]
)
def test_an_overture_part_is_measured_from_its_underside_if_only_that_fits(
    tmp_path, whole, height, top
):
    part = {"type": "building_part", "building_id": "a", "min_height": 15, "height": height}
    outline = {"id": "a", "has_parts": True, "height": whole}
    assert town(tmp_path, (PLOT, outline), (PLOT, part)).triangles[..., 2].max() == top


@pytest.mark.parametrize(
    "tags",
    [
        {"demolished:building": "yes"},
        {"type": "boundary", "admin_level": "8"},
        {"man_made": "pier"},
        {"power": "substation"},
        {"building": "yes", "building:levels": "0", "layer": "-1"},
        {"extrude": "true", "underground": "true", "height": 3},
        {"has_parts": False, "is_underground": True},
    ],
)
def test_what_is_no_building_does_not_stand(tmp_path, tags):
    assert len(town(tmp_path, (PLOT, tags), FAR, version=2).buildings) == 1


def test_the_classes_of_other_schemas_become_ground(tmp_path):
    line = shapely.LineString([(0, 0), (50, 0)])
    around = town(
        tmp_path,
        FAR,
        (
            line,
            {"subtype": "road", "class": "secondary", "road_flags": [{"values": ["is_tunnel"]}]},
        ),
        (line, {"class": "minor", "brunnel": "bridge"}),
        (PLOT, {"class": "lake"}),
    ).surroundings
    assert around.lines.tags[0].items() >= {"highway": "secondary", "tunnel": "yes"}.items()
    assert around.lines.tags[1].items() >= {"highway": "residential", "bridge": "yes"}.items()
    assert around.areas.tags[0]["natural"] == "water"


def test_the_layers_of_a_file_are_known_by_their_names(tmp_path):
    path = tmp_path / "a.gpkg"
    layers = {"Parcels": PLOT.buffer(9), "Buildings": PLOT, "StreetCentrelines": PLOT.exterior}
    for name, shape in layers.items():
        write_layer(path, [(shape, {"code": "7"})], layer=name)
    shell = opened(path)
    assert len(shell.buildings) == len(having(shell.surroundings.lines, "highway")) == 1


@pytest.mark.parametrize(
    ("crs", "keys", "width", "said"),
    [
        ("urn:ogc:def:crs:ESRI::102718", {}, 30.48, "heights with no unit"),
        ("EPSG:102718", {"scale": 1}, 30.48, None),
        ("EPSG:999999", {}, 100, "is not a known grid"),
        ("EPSG:4326", {}, 100, "read as metres by the size of its buildings"),
        (None, {}, 100, "names no coordinate system"),
        (None, {"scale": 0.3048}, 30.48, None),
    ],
)
def test_units_are_never_guessed_silently(tmp_path, caplog, crs, keys, width, said):
    caplog.set_level(logging.INFO)
    plot = feature(shapely.box(987_000, 212_000, 987_100, 212_060), height=12)
    shell = load_features(tmp_path, plot, crs=crs, **keys)
    assert np.ptp(shell.triangles[..., 0]) == pytest.approx(width, abs=0.01)
    assert said in caplog.text if said else not caplog.text


@pytest.mark.filterwarnings("ignore:'crs' was not provided")
def test_a_shapefile_that_lost_its_prj_is_read_with_a_warning(tmp_path, caplog):
    shell = opened(write_layer(tmp_path / "a.shp", [FAR], crs=None), version=1)
    assert volume(shell) == pytest.approx(500, rel=0.002)
    assert "read as degrees by the size of its buildings" in caplog.text


def in_grid(shape):
    return shapely.transform(shape, lambda at: at + np.array([85e3, 447e3, 0]), include_z=True)


def test_a_height_given_only_as_z_is_used(tmp_path):
    things = [(shapely.force_3d(PLOT, 33), {}), (shapely.force_3d(FAR[0], 70), {"height": "5"})]
    path = write_layer(
        tmp_path / "a.fgb", things, crs="EPSG:28992", place=in_grid, geometry_type="Polygon Z"
    )
    assert heights(opened(path, None)) == [5, 33]
    assert heights(opened(path, None, default_height=7)) == [5, 7]
    assert heights(opened(path, None, version=1)) == [5, 9]


@pytest.mark.parametrize("options", [{}, {"SHPT": "MULTIPATCH"}], ids=["polygons", "multipatch"])
def test_a_solid_is_as_high_as_its_faces_span(tmp_path, options):
    ring = PLOT.exterior.coords
    walls = [[(*a, 400), (*b, 400), (*b, 418), (*a, 418)] for a, b in itertools.pairwise(ring)]
    faces = [shapely.force_3d(PLOT, 400), shapely.force_3d(PLOT, 418), *shapely.polygons(walls)]
    path = write_layer(
        *(
            tmp_path / ("a.shp" if options else "a.gpkg"),
            [(shapely.MultiPolygon(faces), {"a": "b"})],
        ),
        crs="EPSG:28992",
        place=in_grid,
        geometry_type="MultiPolygon Z",
        layer_options=options,
    )
    shell = opened(path, None)
    assert heights(shell) == [18]
    assert np.ptp(shell.triangles[..., :2], axis=(0, 1)) == pytest.approx([20, 12], abs=0.7)


def test_a_file_of_roads_alone_says_that_it_has_no_buildings(tmp_path):
    with pytest.raises(InputError, match="no buildings"):
        town(tmp_path, (PLOT.exterior, {"highway": "primary"}))
