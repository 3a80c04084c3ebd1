"""Which features of a map are buildings, and which of the others are worth keeping."""

import re
from collections.abc import Mapping

Kinds = dict[str, set[str] | None]
"""Each key with the values that count. None is any value."""

POINTS: Kinds = {
    "natural": {"tree", "shrub"},
    "highway": {"street_lamp", "crossing", "traffic_signals", "turning_circle"},
    "railway": {"crossing", "level_crossing", "tram_crossing", "subway_entrance"},
    "entrance": None,
    "shop": None,
}
NAMED_POINTS: Kinds = {
    "amenity": None,
    "craft": None,
    "office": None,
    "tourism": {"hotel", "hostel", "guest_house", "museum", "gallery"},
}
LINES: Kinds = {
    "highway": None,
    "railway": None,
    "waterway": None,
    "aeroway": {"runway", "taxiway"},
    "natural": {"tree_row", "coastline"},
    "barrier": {"hedge"},
    "man_made": {"pier", "breakwater"},
}
AREAS: Kinds = {
    "area:highway": None,
    "highway": None,
    "landuse": None,
    "landcover": None,
    "leisure": None,
    "natural": None,
    "water": None,
    "waterway": {"riverbank", "dock"},
    "railway": {"platform"},
    "aeroway": {"apron", "runway", "taxiway"},
    "place": {"square"},
    "amenity": {"parking", "marketplace", "fountain", "grave_yard", "bus_station"},
    "man_made": {"pier", "breakwater", "bridge", "quay", "courtyard"},
}
BUILDING_KEYS = ("building", "building:part")
KEYS = frozenset([*POINTS, *NAMED_POINTS, *LINES, *AREAS, *BUILDING_KEYS])
STRUCTURES = {"tower", "water_tower", "chimney", "silo", "storage_tank", "gasometer", "lighthouse"}
"""Values of `man_made` that stand as buildings do."""
NO = ("no", "false", "0", "none", "")
_GONE = {"demolished", "destroyed", "razed", "removed", "proposed", "planned", "was", "collapsed"}
_GONE_KEYS = {f"{stage}:{key}" for stage in _GONE for key in BUILDING_KEYS}
_NEVER = {"admin_level", "barrier", "boundary", "highway", "man_made", "natural", "power"}
_NEVER |= {"railway", "waterway", "area:highway", "indoor", "route", *_GONE_KEYS}
"""Keys that make a shape something else, even if it has a height."""
_OSM_ID = re.compile(r"(node|way|relation)/-?\d+")


def is_tagged_building(tags: Mapping[str, str]) -> bool:
    whole, part = tags.get("building", ""), tags.get("building:part", "")
    return whole.lower() not in NO or part.lower() not in NO


def has_osm_id(tags: Mapping[str, str]) -> bool:
    stated = tags.get("@id") or tags.get("id", "")
    return "osm_id" in tags or "osm_way_id" in tags or bool(_OSM_ID.fullmatch(stated))


def why_not_built(tags: Mapping[str, str], *, tagged_map: bool) -> str:
    """Why a polygon does not stand, or nothing. A map is tagged if it has a key `building`."""
    if is_tagged_building(tags):
        if tags.get("building", "").lower() in _GONE:
            return "not buildings"
        below = tags.get("layer", "").startswith("-") or "building:levels:underground" in tags
        buried = below and tags.get("building:levels") in ("0", "0.0") and "height" not in tags
        return "underground" if buried else ""
    other = any(tags[key].lower() not in NO for key in _NEVER & tags.keys())
    other = other or tags.get("type") == "boundary" or tags.get("@layer", "building") != "building"
    return "not buildings" if other or (tagged_map and has_osm_id(tags)) else ""


def is_kept(tags: Mapping[str, str], dimension: int) -> bool:
    """Whether a point, a line or an area belongs in the surroundings."""
    if dimension == 0 and "name" in tags and _is_among(tags, NAMED_POINTS):
        return True
    return _is_among(tags, (POINTS, LINES, AREAS)[dimension])


def encloses(tags: Mapping[str, str]) -> bool:
    """Whether a closed way is an area, as a park is, and not a loop, as a roundabout is."""
    if "area" in tags:
        return tags["area"] != "no"
    if is_tagged_building(tags) or "platform" in (tags.get("railway"), tags.get("highway")):
        return True
    if tags.get("waterway") in ("riverbank", "dock") or "man_made" in tags:
        return True
    return "highway" not in tags and (
        not _is_among(tags, LINES) or "landuse" in tags or "leisure" in tags
    )


def _is_among(tags: Mapping[str, str], kinds: Kinds) -> bool:
    return any(
        tags[key] != "no" and ((values := kinds[key]) is None or tags[key] in values)
        for key in kinds.keys() & tags.keys()
    )
