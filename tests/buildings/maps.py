"""One small town, written in each format."""

import json
import math
import zipfile
from xml.sax.saxutils import quoteattr

import numpy as np
import osmium
import pyogrio.raw
import shapely

from tests.buildings.shapes import ROOM, feature
from viewer.buildings.load import load_shell
from viewer.scene.schema import Building

ORIGIN = (24.9, 60.0)
METRES_PER_DEGREE = (55_800.0, 111_412.3)  # at 60 degrees north on WGS 84
YARD = shapely.box(0, 0, 40, 30).difference(shapely.box(12, 10, 28, 20))
TOWN = [
    (YARD, {"building": "apartments", "height": "12 m", "name": "Töölö"}),
    (shapely.box(60, 0, 80, 10), {"building": "office", "height": "21"}),
    (shapely.LineString([(-20, -10), (100, -10)]), {"highway": "primary"}),
    (shapely.box(0, 40, 80, 70), {"leisure": "park"}),
    (shapely.Point(20, 50), {"natural": "tree"}),
]


def opened(path, origin=ORIGIN, version=2, **keys):
    return load_shell(Building(file=str(path), **keys), ROOM, version, origin)


def in_degrees(shape):
    return shapely.transform(shape, lambda points: points / METRES_PER_DEGREE + ORIGIN)


def features_of(things):
    return [feature(in_degrees(shape)) | {"properties": tags} for shape, tags in things]


def write_geojson(path, things=TOWN, *, start="", between=None):
    features = features_of(things)
    if between:
        text = "".join(start + json.dumps(each) + between for each in features)
    else:
        text = json.dumps({"type": "FeatureCollection", "features": features})
    path.write_text(text, newline="")
    return path


class Osm:
    """OpenStreetMap XML, from points in metres."""

    def __init__(self, things=(), step=1):
        self.nodes, self.ways, self.relations, self.step = {}, [], [], step
        for shape, tags in things:
            if shape.geom_type == "Point":
                self.node(shape.coords[0], tags)
            elif shape.geom_type == "LineString":
                self.way(shape.coords, tags)
            elif not shape.interiors:
                self.way(shape.exterior.coords, tags)
            else:
                members = [(self.way(ring.coords), "inner") for ring in shape.interiors]
                members.append((self.way(shape.exterior.coords), "outer"))
                self.relation(members, {"type": "multipolygon"} | tags)

    def node(self, point, tags=None):
        """A point of None is a node that the file lacks."""
        if point is None:
            return 9999
        return self.nodes.setdefault(tuple(point), (self.step * (len(self.nodes) + 1), tags))[0]

    def way(self, points, tags=None):
        self.ways.append("".join(f'<nd ref="{self.node(at)}"/>' for at in points) + _tags(tags))
        return self.step * len(self.ways)

    def relation(self, members, tags):
        lines = [f'<member type="way" ref="{way}" role="{role}"/>' for way, role in members]
        self.relations.append("".join(lines) + _tags(tags))

    def write(self, path):
        lines = ['<osm version="0.6">']
        for point, (number, tags) in self.nodes.items():
            lon, lat = in_degrees(shapely.Point(point)).coords[0]
            lines.append(
                f'<node id="{number}" lat="{lat:.7f}" lon="{lon:.7f}">{_tags(tags)}</node>'
            )
        for kind, items in (("way", self.ways), ("relation", self.relations)):
            for at, text in enumerate(items, 1):
                lines.append(f'<{kind} id="{self.step * at}">{text}</{kind}>')
        plain = path if path.suffix.lower() == ".osm" else path.with_name("plain.osm")
        plain.write_text("\n".join([*lines, "</osm>"]), encoding="utf-8")
        if plain != path:
            with osmium.SimpleWriter(path, overwrite=True) as writer:
                osmium.apply(plain, writer)
        return path


def _tags(tags):
    return "".join(f"<tag k={quoteattr(k)} v={quoteattr(v)}/>" for k, v in (tags or {}).items())


def write_layer(path, things, *, layer=None, crs="EPSG:4326", place=in_degrees, **options):
    keys = sorted({key for _, tags in things for key in tags})
    columns = [np.array([tags.get(key) for _, tags in things], object) for key in keys]
    shapes = shapely.to_wkb([place(shape) for shape, _ in things])
    options = {"geometry_type": "Unknown", "encoding": "UTF-8"} | options
    pyogrio.raw.write(path, shapes, columns, keys, layer=layer, crs=crs, **options)
    return path


def write_shapefiles(path):
    """A zip of one for each kind of shape."""
    layers = {"buildings": TOWN[:2], "roads": TOWN[2:3], "parks": TOWN[3:4], "trees": TOWN[4:]}
    (folder := path.with_suffix("")).mkdir()
    for name, things in layers.items():
        write_layer(folder / f"{name}.shp", things)
    with zipfile.ZipFile(path, "w") as archive:
        for each in sorted(folder.iterdir()):
            archive.write(each, f"town/{each.name}")
    return path


WRITERS = {
    ".geojson": write_geojson,
    ".geojsonl": lambda path: write_geojson(path, between="\r\n"),
    ".geojsons": lambda path: write_geojson(path, start="\x1e", between="\n"),
    **dict.fromkeys(
        [".osm", ".osm.pbf", ".osm.gz", ".osm.bz2"], lambda path: Osm(TOWN).write(path)
    ),
    **dict.fromkeys([".gpkg", ".fgb"], lambda path: write_layer(path, TOWN)),
    ".zip": write_shapefiles,
}


def heights(shell):
    return sorted(math.floor(each * 100 + 0.5) / 100 for each in shell.buildings["height"])


def having(mapped, key):
    return [shape for shape, tags in zip(mapped.geometry, mapped.tags, strict=True) if key in tags]
