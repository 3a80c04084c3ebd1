"""Which features of a map are buildings, and which of the others are worth keeping."""

from collections.abc import Mapping
from typing import Any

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
_NO = ("no", "false", "0", "none", "")


def is_tagged_building(tags: Mapping[str, Any]) -> bool:
    return any(str(tags.get(key, "")).strip().lower() not in _NO for key in BUILDING_KEYS)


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
