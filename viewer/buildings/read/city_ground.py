"""CityJSON's roads, water, plants and land, in plan and with OpenStreetMap's tags."""

import re
from itertools import chain
from typing import Any

import numpy as np
import shapely

from viewer.buildings.read.around import mended
from viewer.buildings.read.city_objects import Rings, Shape
from viewer.buildings.read.projection import FARTHEST
from viewer.buildings.read.schemas import as_text

_FOOTWAY = r"\bfoot|sidewalk|pavement\b|voetpad|gehweg|trottoir"
_WAYS = {
    _FOOTWAY: {"area:highway": "footway"},
    r"pedestrian|voetgangers|fu(ss|ß)g": {"area:highway": "pedestrian"},
    r"cycl|\bbike|fietspad|radweg": {"area:highway": "cycleway"},
    r"parking|parkeer|parkplatz": {"amenity": "parking"},
    r"green|grass|berm": {"landuse": "grass"},
}
_TAGS: dict[str, tuple[dict[str, str], dict[str, dict[str, str]]]] = {
    "Road": ({"area:highway": "residential"}, _WAYS),
    "TransportSquare": ({"place": "square"}, _WAYS),
    "Railway": ({"landuse": "railway"}, {}),
    "WaterBody": ({"natural": "water"}, {}),
    "Waterway": ({"natural": "water"}, {}),
    "Bridge": ({"man_made": "bridge"}, {}),
    "BridgePart": ({"man_made": "bridge"}, {}),
    "PlantCover": (
        {"landuse": "grass"},
        {
            r"forest|wood|bos\b|wald": {"natural": "wood"},
            "shrub|scrub|struik": {"natural": "scrub"},
        },
    ),
    "LandUse": (
        {"landuse": "residential"},
        {
            r"\bpaved|verharding": {"area:highway": "pedestrian"},
            r"grass|green|\bpark\b|onverhard": {"landuse": "grass"},
        },
    ),
    "SolitaryVegetationObject": ({"natural": "tree"}, {}),
    "CityFurniture": ({}, {"lamp|light|lichtmast|laterne": {"highway": "street_lamp"}}),
}
"""For each type of object its usual tags, and those for words in what it says of itself.

CityJSON leaves the words to each country. These are the English, Dutch and German ones.
"""
_DESCRIPTIONS = ("function", "class", "usage", "type", "bgt_functie", "bgt_fysiekvoorkomen")
_UPRIGHT = ("SolitaryVegetationObject", "CityFurniture")
_LINES = {"Road": {"highway": "residential"}, "Railway": {"railway": "rail"}}
_LINES["Waterway"] = _LINES["WaterBody"] = {"waterway": "canal"}
TYPES = frozenset(_TAGS)


Tagged = tuple[shapely.Geometry, dict[str, str]]


def in_plan(
    kind: str, attributes: dict[str, Any], shape: Shape, vertices: np.ndarray
) -> list[Tagged]:
    """One object as points, lines or areas. Raises ValueError if it lies on no map."""
    own, usual = as_text(attributes), _tags(kind, attributes)
    points = vertices[[index for rings in shape.surfaces for ring in rings for index in ring]]
    if not (np.abs(points) < FARTHEST).all():
        raise ValueError
    if kind in _UPRIGHT:
        low, high = points.min(axis=0), points.max(axis=0)
        size = {"height": f"{high[2] - low[2]:.2f}"} if high[2] - low[2] > 1 else {}
        places = points if shape.dimension == 0 else [(low + high) / 2]
        return [(shapely.Point(at[:2]), own | size | usual) for at in places if usual]
    if shape.dimension < 2:  # a network, which has only its centre lines
        lines = [line for (line,) in shape.surfaces if len(line) > 1 and kind in _LINES]
        return [(shapely.LineString(vertices[line, :2]), own | _LINES[kind]) for line in lines]
    groups: dict[tuple[tuple[str, str], ...], list[Rings]] = {}
    for rings, meaning in zip(shape.surfaces, shape.meanings, strict=True):
        if rings and len(rings[0]) > 2:
            tags = _tags(kind, meaning, usual) if meaning else usual
            groups.setdefault(tuple(tags.items()), []).append([r for r in rings if len(r) > 2])
    return [(_joined(surfaces, vertices), own | dict(tags)) for tags, surfaces in groups.items()]


def _tags(
    kind: str, stated: dict[str, Any], otherwise: dict[str, str] | None = None
) -> dict[str, str]:
    """By what an object, or one of its surfaces, says of itself. Nothing, if it is of no use."""
    usual, by_words = _TAGS[kind]
    words = " ".join(str(stated.get(key, "")) for key in _DESCRIPTIONS).lower()
    found = (tags for each, tags in by_words.items() if re.search(each, words))
    return next(found, otherwise or usual)


def _joined(surfaces: list[Rings], vertices: np.ndarray) -> shapely.Geometry:
    rings = list(chain.from_iterable(surfaces))
    ring = np.repeat(np.arange(len(rings)), list(map(len, rings)))
    polygons = shapely.polygons(
        shapely.linearrings(vertices[list(chain.from_iterable(rings)), :2], indices=ring),
        indices=np.repeat(np.arange(len(surfaces)), list(map(len, surfaces))),
    )
    return shapely.union_all(mended(polygons[shapely.area(polygons) > 0]))
