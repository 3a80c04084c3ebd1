"""Small maps in metres, and the ground that they give."""

import json

import numpy as np
import shapely

from viewer.scene.schema import Scene
from viewer.world.world import build_world


def feature(shape, **tags):
    return {"type": "Feature", "properties": tags, "geometry": shapely.geometry.mapping(shape)}


def line(*points, **tags):
    return feature(shapely.LineString(points), **tags)


def area(*box, **tags):
    return feature(shapely.box(*box), **tags)


def point(x, y, **tags):
    return feature(shapely.Point(x, y), **tags)


def house(*box, height=6):
    return area(*box, building="house", height=height)


CORNERS = [house(-120, -120, -110, -110), house(110, 110, 120, 120)]
"""They keep a map's middle on the origin, and are out of its way."""


def document(folder, features, **keys):
    (folder / "map.geojson").write_text(
        json.dumps({"type": "FeatureCollection", "features": features})
    )
    return {"version": 2, "building": [{"file": folder / "map.geojson"}], **keys}


def world_of(document, cache=None):
    return build_world(Scene.model_validate(document), cache)


def in_scene(world, places):
    return np.column_stack([places.real, places.imag]) + world.fitted.origin[:2]


def cover_at(world, *points):
    layout = world.fitted.streets.layout
    places = (np.array(points) - world.fitted.origin[:2]) @ (1, 1j)
    return layout.cover.ravel()[layout.plan.grid.square_of(places)].tolist()
