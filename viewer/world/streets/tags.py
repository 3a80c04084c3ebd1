"""What a feature's tags say of how it looks. docs/cities.md lists them."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from viewer.buildings.tagged.columns import by_word
from viewer.units import parse_length
from viewer.world.records import Cover, Shape

Tags = Mapping[str, str]

PAVEMENT = 3.0  # metres
_LANE = 3.2


_ROADS = by_word(  # lanes, and metres besides them and of pavement
    {
        (4, 2.0, 0.0): "motorway trunk",
        (4, 0.6, PAVEMENT): "primary",
        (2, 2.6, PAVEMENT): "secondary",
        (2, 1.8, PAVEMENT): "tertiary",
        (1, 1.4, 0.0): "motorway_link trunk_link raceway",
        (1, 1.0, 2.0): "primary_link secondary_link tertiary_link busway",
        (2, 0.6, 2.5): "residential unclassified road",
        (1, 1.8, 1.5): "living_street",
        (1, 0.4, 0.0): "service",
    }
)
_UNMARKED = ("service", "living_street")
_PATHS = by_word(
    {
        (7.0, Cover.SETTS): "pedestrian",
        (2.6, Cover.SLABS): "footway steps platform",
        (2.0, Cover.CYCLEWAY): "cycleway",
        (1.6, Cover.GRAVEL): "path bridleway",
        (3.0, Cover.GRAVEL): "track",
    }
)
_WATERWAYS = by_word({14.0: "river", 9.0: "canal", 2.5: "stream", 1.2: "ditch drain"})
_RAILWAYS = ("rail", "light_rail", "subway", "narrow_gauge", "preserved", "disused", "funicular")
_SURFACES = by_word(
    {
        Cover.ASPHALT: "asphalt chipseal",
        Cover.SLABS: "paving_stones concrete concrete:plates concrete:lanes stone wood metal",
        Cover.SETTS: "sett cobblestone unhewn_cobblestone cobblestone:flattened",
        Cover.BRICKS: "bricks brick",
        Cover.GRAVEL: "gravel fine_gravel compacted unpaved pebblestone sand",
        Cover.SOIL: "dirt earth ground mud woodchips",
        Cover.GRASS: "grass grass_paver artificial_turf",
        Cover.CYCLEWAY: "clay tartan",
    }
)
_LAND = by_word(
    {
        Cover.WATER: "water bay strait basin reservoir pond riverbank dock fountain swimming_pool",
        Cover.GRASS: "grass park garden meadow village_green recreation_ground pitch golf_course "
        "cemetery grave_yard common dog_park grassland heath wetland allotments flowerbed "
        "greenfield farmland orchard vineyard greenery",
        Cover.UNDERGROWTH: "wood forest trees scrub shrubbery",
        Cover.GRAVEL: "sand beach playground construction brownfield quarry scree shingle",
        Cover.BALLAST: "railway",
        Cover.ASPHALT: "parking bus_station apron runway taxiway industrial",
        Cover.SETTS: "square marketplace",
        Cover.SLABS: "platform pier breakwater bridge quay courtyard commercial retail",
    }
)
_LAND_KEYS = ["natural", "waterway", "leisure", "amenity", "man_made", "railway", "aeroway"]
_LAND_KEYS += ["place", "landuse", "landcover"]
_TREES_A_HECTARE = by_word({130: "wood forest trees", 80: "orchard", 30: "park cemetery garden"})


class Line(NamedTuple):
    shape: Shape
    cover: Cover
    half_width: float
    pavement: float = 0.0
    lanes: int = 0  # that are marked


def is_hidden(tags: Tags) -> bool:
    """Under the ground, indoors, or on an upper floor."""
    level = tags.get("level", "0").split(";")
    return (
        tags.get("tunnel", "no") not in ("no", "building_passage")
        or tags.get("location") in ("underground", "underwater", "indoor", "roof", "rooftop")
        or tags.get("parking") in ("underground", "rooftop")
        or tags.get("indoor", "no") != "no"
        or ("0" not in level and "bridge" not in tags)
        or length(tags, "layer", 0) < (-1 if "highway" in tags or "waterway" in tags else 0)
    )


def length(tags: Tags, key: str, default: float) -> float:
    try:
        value = parse_length(tags[key]) if key in tags else default
    except ValueError:
        return default
    return value if math.isfinite(value) else default


def line_of(tags: Tags) -> Line | None:
    highway, railway = tags.get("highway", ""), tags.get("railway")
    surface = _SURFACES.get(tags.get("surface", ""))

    def half(usual: float, most: float = 40) -> float:
        width = length(tags, "width", usual)
        return (width if 0.3 <= width <= most else usual) / 2

    if highway in _ROADS:
        return _road(tags, highway, Cover.ASPHALT if surface is None else surface)
    if highway in _PATHS:
        width, cover = _PATHS[highway]
        if "crossing" in (tags.get("footway"), tags.get("path")) and is_marked(tags):
            return Line(Shape.CROSSING, cover, 1.5)
        return Line(Shape.PATH, cover if surface is None else surface, half(width))
    if railway == "tram" or (railway in _RAILWAYS and tags.get("embedded") == "yes"):
        return Line(Shape.TRAM, Cover.SLABS, 0.8)
    if railway in _RAILWAYS:
        return Line(Shape.RAILWAY, Cover.BALLAST, 2.1)
    if tags.get("waterway") in _WATERWAYS:
        return Line(Shape.PATH, Cover.WATER, half(_WATERWAYS[tags["waterway"]], 300))
    if "aeroway" in tags:
        return Line(Shape.ROAD, Cover.ASPHALT, half(45 if tags["aeroway"] == "runway" else 20, 100))
    if railway == "platform" or tags.get("man_made") in ("pier", "breakwater"):
        return Line(Shape.PATH, Cover.SLABS, half(3))
    return None


def _road(tags: Tags, highway: str, cover: Cover) -> Line:
    usual, verges, pavement = _ROADS[highway]
    one_way = tags.get("oneway", "yes" if highway == "motorway" else "no") != "no"
    lanes = round(length(tags, "lanes", 0))
    lanes = lanes if 1 <= lanes <= 12 else max(usual // (1 + one_way), 1)
    width = length(tags, "width", 0)
    width = width if 1.5 <= width <= 60 or "@exact" in tags else lanes * _LANE + verges
    paved = cover not in (Cover.GRAVEL, Cover.SOIL, Cover.GRASS)
    marked = paved and highway not in _UNMARKED and tags.get("lane_markings") != "no"
    walked = paved and tags.get("sidewalk") not in ("no", "none")
    lanes = min(lanes, max(int(width / 2.4), 1))
    return Line(Shape.ROAD, cover, width / 2, pavement * walked, lanes * marked)


def is_marked(tags: Tags) -> bool:
    """Of a crossing."""
    said = (tags.get("crossing"), tags.get("crossing:markings"))
    return not any(each in ("no", "unmarked", "informal") for each in said)


def area_of(tags: Tags) -> tuple[Shape, Cover] | None:
    way = tags.get("area:highway") or tags.get("highway", "")
    surface = _SURFACES.get(tags.get("surface", ""))
    if way in _ROADS:
        return Shape.ROADWAY, Cover.ASPHALT if surface is None else surface
    known = (_LAND[tags[key]] for key in _LAND_KEYS if tags.get(key) in _LAND)
    cover = _PATHS[way][1] if way in _PATHS else next(known, Cover.SLABS if way else None)
    if cover == Cover.WATER or "water" in tags:
        return Shape.AREA, Cover.WATER
    cover = cover if surface is None else surface
    return None if cover is None else (Shape.AREA, cover)


def trees_a_hectare(tags: Tags) -> int:
    return max(_TREES_A_HECTARE.get(tags.get(key, ""), 0) for key in _LAND_KEYS)


def is_conifer(tags: Tags) -> bool:
    return tags.get("leaf_type") == "needleleaved"
