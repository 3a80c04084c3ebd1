"""What a footprint's properties say of its height and use, once `schemas` has translated them."""

import math
import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

from viewer.buildings.read.kinds import NO
from viewer.buildings.shell import USES
from viewer.units import parse_length, parse_number

MAX_HEIGHT = 10_000
CANOPY_THICKNESS = 0.4

HEIGHT = ("height", "building:height", "building_height", "est_height", "render_height")
LEVELS = ("building:levels", "building_levels", "num_floors", "levels", "floors")
_MIN_HEIGHT = ("min_height", "building:min_height", "render_min_height")
MIN_LEVEL = ("building:min_level", "building_min_level", "min_floor")
_OTHER_THINGS = {"aeroway", "amenity", "barrier", "boundary", "highway", "landcover", "landuse"}
_OTHER_THINGS |= {"leisure", "natural", "parking", "place", "railway", "water", "waterway"}
_OTHER_THEMES = ("base", "divisions", "places", "transportation", "addresses")
_PACKED = re.compile(r'"([^"]*)"=>"([^"]*)"')
_KINDS_BY_USE = {
    "home": "apartments residential house detached semidetached_house terrace dormitory hotel "
    "bungalow cabin home",
    "office": "office commercial government civic public school university college education "
    "hospital medical industrial",
    "shop": "retail supermarket kiosk shop",
}
_USE = {kind: USES.index(use) for use, kinds in _KINDS_BY_USE.items() for kind in kinds.split()}
_USUAL_LEVELS = {
    **dict.fromkeys(["shed", "garage", "garages", "hut", "kiosk", "cabin", "bungalow"], 1),
    **dict.fromkeys(["service", "utility", "toilets", "greenhouse", "roof", "carport"], 1),
    **dict.fromkeys(["house", "detached", "semidetached_house", "terrace"], 2),
    **dict.fromkeys(["warehouse", "industrial", "supermarket", "barn"], 2),
}


class SkipError(Exception):
    """A feature is left out. The message follows a count, as in "3 underground"."""


class Tags(NamedTuple):
    """Numbers only, so that a list of these makes an array."""

    bottom: float
    top: float  # NaN where nothing is stated
    usual_levels: float  # for its kind, or NaN
    use: int
    part: bool
    canopy: bool
    unreadable: bool  # it states a height or levels that make no sense


def flat_properties(feature: Any) -> dict[str, Any]:
    """With the tags that osmtogeojson nests in `tags`, and GDAL packs into `other_tags`."""
    properties = feature.get("properties") if isinstance(feature, dict) else None
    if not isinstance(properties, dict):
        return {}
    if isinstance(packed := properties.get("other_tags"), str):
        properties = properties | dict(_PACKED.findall(packed))
    nested = properties.get("tags")
    return properties | nested if isinstance(nested, dict) else properties


def unread_heights(keys: set[str]) -> list[str]:
    """Properties that sound like a building's height, but that are not read unless named."""
    known = (*HEIGHT, *_MIN_HEIGHT, "roof:height")
    return sorted(
        key for key in keys if "height" in key.lower() and key.strip().lower() not in known
    )


def read_tags(stated: dict[str, Any], height_property: str | None, storey: float) -> Tags:
    tags = {key.strip().lower(): value for key, value in stated.items() if value not in (None, "")}
    heights = (height_property.strip().lower(), *HEIGHT) if height_property else HEIGHT
    part = _word(tags, "building:part") not in NO
    kind = _word(tags, "building") or _word(tags, "building:part") or _word(tags, "class")
    top = _first(tags, heights, parse_length)
    if not top > 0:
        top = _first(tags, LEVELS, parse_number) * storey
    _check_is_building(tags, kind, part=part, has_height=top > 0)

    bottom = _first(tags, _MIN_HEIGHT, parse_length)
    if math.isnan(bottom):
        bottom = _first(tags, MIN_LEVEL, parse_number) * storey
    bottom = bottom if bottom > 0 else 0.0
    if bottom > MAX_HEIGHT or top > MAX_HEIGHT:
        raise SkipError(f"over {MAX_HEIGHT} m high")
    if 0 < top <= bottom:
        if any(key in tags for key in heights) and any(key in tags for key in _MIN_HEIGHT):
            raise SkipError("with min_height at or above height")
        top += bottom  # levels that were counted from the part's own floor
    use = _USE.get(_word(tags, "building:use") or kind) or _USE.get(_word(tags, "subtype"), 0)
    unreadable = not top > 0 and any(key in tags for key in (*heights, *LEVELS))
    usual = _USUAL_LEVELS.get(kind, math.nan)
    canopy = kind in ("roof", "carport")
    return Tags(bottom, top if top > 0 else math.nan, usual, use, part, canopy, unreadable)


def _check_is_building(tags: dict[str, Any], kind: str, *, part: bool, has_height: bool) -> None:
    tagged = "building" in tags or "building:part" in tags
    other = not has_height and not _OTHER_THINGS.isdisjoint(tags)
    denied = kind != "" and kind in NO
    if not part and (denied if tagged else other or tags.get("theme") in _OTHER_THEMES):
        raise SkipError("not buildings")
    if _word(tags, "location") == "underground":
        raise SkipError("underground")


def _word(tags: dict[str, Any], key: str) -> str:
    return str(tags[key]).strip().lower() if key in tags else ""


def _first(tags: dict[str, Any], keys: tuple[str, ...], parse: Callable[[str], float]) -> float:
    """The first of these properties that can be read, or NaN."""
    for key in keys:
        value = tags.get(key)
        if isinstance(value, str):
            value = largest(value[:100], parse)
        if type(value) in (int, float) and 0 <= value < 1e300:  # type: ignore[operator]
            return float(value)  # type: ignore[arg-type]
    return math.nan


@lru_cache(maxsize=4096)
def largest(text: str, parse: Callable[[str], float]) -> float:
    """Of a list such as "2;4" or a range such as "2-4"."""
    pieces = re.split(r";|(?<=\d) ?[-\u2013] ?(?=\d)", text.strip().lstrip("~"))
    try:
        return max(parse(piece) for piece in pieces if piece.strip())
    except ValueError:
        return math.nan
