"""Other schemas' properties in OpenStreetMap's spelling.

These are Overture's, OpenMapTiles', Mapbox Streets', OSMBuildings' and CityGML's, and what the
usual converters make of OpenStreetMap's own. No two of them give one name different meanings that
its value does not tell apart, so a file need not say which it follows.
"""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from viewer.buildings.read import kinds

OUTLINE = "@outline"
"""Of a part, the id of the building that its file says it belongs to."""

_NAMES = {
    "height": "building_height render_height",
    "min_height": "render_min_height building_min_height",
    "building:levels": "num_floors levels floors storeys_above_ground",
    "building:levels:underground": "num_floors_underground storeys_below_ground",
    "building:min_level": "min_floor min_level",
    "building:colour": "building_color facade_color wall_color color colour",
    "building:material": "facade_material material",
    "building:part": "",
    "building:use": "",
    "roof:colour": "roof_color",
    "roof:material": "",
    "roof:shape": "",
    "roof:height": "",
    "roof:levels": "",
    "roof:direction": "",
    "roof:orientation": "",
    OUTLINE: "building_id relation_id",
}
"""Each key with its other names, best first. Letter case and punctuation do not count."""
_SHAPEFILE_KEY = 10  # letters, after which a Shapefile cuts a name off
_CUT_MATERIAL = {"building_m", "building:m"}  # a number there is a min_level or a min_height
_ROOF_SHAPES = {"pyramid": "pyramidal", "half_hipped": "half-hipped", "spherical": "dome"}
_ROOF_SHAPES |= {"gable": "gabled", "hip": "hipped", "half-hip": "half-hipped", "sphere": "dome"}
_ALL_ROOF = ("cone", "dome", "pyramid", "sphere")  # OSMBuildings' shapes of a whole body
_USES = {"education": "school", "medical": "hospital", "outbuilding": "shed", "building": "yes"}

_ROADS = "motorway trunk primary secondary tertiary residential living_street unclassified service "
_ROADS += "pedestrian footway steps path track cycleway bridleway"
_LINES = {name: ("highway", name) for name in _ROADS.split()}
_LINES |= {f"{name}_link": ("highway", f"{name}_link") for name in _ROADS.split()[:5]}
_LINES |= dict.fromkeys(["minor", "street", "street_limited", "road"], ("highway", "residential"))
_LINES |= {name: ("railway", name) for name in ("rail", "tram", "light_rail", "subway")}
_LINES |= dict.fromkeys(["major_rail", "minor_rail", "service_rail"], ("railway", "rail"))
_LINES |= {name: ("waterway", name) for name in ("river", "canal", "stream", "ditch", "drain")}
_WATERS = "water lake ocean sea river riverbank canal pond reservoir dock"
_AREAS = dict.fromkeys(_WATERS.split(), ("natural", "water"))
_AREAS |= {name: ("natural", name) for name in ("wood", "scrub", "sand", "beach", "wetland")}
_AREAS |= {name: ("leisure", name) for name in ("park", "garden", "pitch", "playground")}
_AREAS |= {
    name: ("landuse", name) for name in ("grass", "forest", "meadow", "cemetery", "farmland")
}
_POINTS = {"tree": ("natural", "tree"), "street_lamp": ("highway", "street_lamp")}
_POINTS |= {name: ("highway", name) for name in ("crossing", "traffic_signals")}
_POINTS |= {name: ("amenity", name) for name in ("restaurant", "cafe", "bar", "bank", "pharmacy")}
_POINTS |= {name: ("shop", name) for name in ("supermarket", "bakery", "convenience", "clothes")}
_CLASS_KEYS = ("subclass", "fclass", "type", "class", "subtype", "@layer")  # the finest first

_LAYERS = {
    "building": "building|bldg|footprint|house|geb(ae|ä|a)ude|b[aâ]timent|edifici|pand|rakennu",
    "rail": "rail",
    "road": "road|street(?!.?l)|highway|transportation$",
    "stream": "waterway|stream",
    "water": "water|lake|river",
    "park": "park(?!ing)|green",
    "wood": "forest|wood",
    "tree": "tree",
    "street_lamp": "lamp|light",
    "land": "land.?(use|cover)|parcel|boundar|district|zon(e|ing)|parking",
}
"""What a layer holds, by the start of a word in its name."""


def as_text(stated: Mapping[str, Any]) -> dict[str, str]:
    """Keys in lower case, and the values that are text, numbers or flags as text."""
    return {
        key.strip().lower(): text
        for key, value in stated.items()
        if isinstance(value, str | int | float)
        and (text := ("no", "yes")[value] if type(value) is bool else str(value).strip())
    }


def building_tags(stated: dict[str, Any], text: dict[str, str], height_key: str) -> dict[str, str]:
    """The tags that a building's properties imply, and lack. `height_key` has its own meaning."""
    added: dict[str, str] = {}
    for name, key in _translations(tuple(text)):
        if key not in text and name != height_key:
            added.setdefault(key, text[name])
    for name in _CUT_MATERIAL & text.keys():
        if text[name][0].isalpha():
            added.setdefault("building:material", text[name])
    if "roof:shape" not in added and "roof:shape" not in text:
        added.pop("roof:height", None)  # on its own, cities mean the whole height by it
    if shape := _ROOF_SHAPES.get(added.get("roof:shape", "").lower()):
        added["roof:shape"] = shape
    if (shape := text.get("shape", "").lower()) in _ALL_ROOF:
        added |= {"roof:shape": _ROOF_SHAPES.get(shape, shape)} | _whole_height(added | text)
    if "yes" in (_flag(text, "underground"), _flag(text, "is_underground")):
        added["location"] = "underground"
    if "name" not in text and (primary := _primary_name(stated)):
        added["name"] = primary
    return added | _kind(text, added)


def _kind(text: dict[str, str], added: dict[str, str]) -> dict[str, str]:
    kind, is_mapbox = text.get("type", ""), "extrude" in text
    if "building:part" in text or "building:part" in added:
        return {}
    if kind in ("building_part", "building:part") or "relationid" in text:
        return {"building:part": "yes"}
    if OUTLINE in added and ("sources" in text or "version" in text or is_mapbox):
        return {"building:part": "yes"}
    if "building" in text:
        return {}
    if text.get("man_made") in kinds.STRUCTURES:
        return {"building": text["man_made"]}
    if text.get("theme") == "buildings" or kind == "building" or "has_parts" in text:
        kind = text.get("class") or text.get("subtype", "yes")
    elif not (is_mapbox or text.get("@layer") == "building"):
        return {}
    kind = kind or text.get("class", "yes")
    return {"building": _USES.get(kind, kind)}


def _whole_height(tags: dict[str, str]) -> dict[str, str]:
    try:
        return {"roof:height": str(float(tags["height"]) - float(tags.get("min_height", 0)))}
    except (KeyError, ValueError):
        return {}


def is_hidden(text: dict[str, str]) -> bool:
    """Whether a tile's outline says that only its parts are to be raised."""
    return _flag(text, "hide_3d") == "yes" or _flag(text, "extrude") == "no"


def is_overture(text: dict[str, str]) -> bool:
    """Of a building or a part."""
    has_history = "sources" in text or "version" in text
    return (
        text.get("theme") == "buildings"
        or text.get("type") == "building_part"
        or ("has_parts" in text or ("building_id" in text and has_history))
    )


def ground_tags(stated: dict[str, Any], text: dict[str, str], dimension: int) -> dict[str, str]:
    """The tags that the class of a road, a park or a tree implies, if it has none of its own."""
    if not kinds.KEYS.isdisjoint(text):
        return {}
    classes = (_POINTS, _LINES, _AREAS)[dimension]
    added: dict[str, str] = {}
    for key in _CLASS_KEYS:
        if (name := text.get(key, "").lower()) in classes:
            added = dict([classes[name]])
            break
    flags = str([text.get("brunnel"), text.get("structure"), stated.get("road_flags")])
    for key in ("tunnel", "bridge"):
        if key in flags or key in text:
            added[key] = "yes" if key in flags else _flag(text, key) or text[key]
    if "name" not in text and (primary := _primary_name(stated)):
        added["name"] = primary
    return added


def layer_kind(name: str) -> str | None:
    """What the name of a layer or a file says that it holds."""
    spaced = re.sub(r"[\W_]+|(?<=[a-z])(?=[A-Z])", " ", name).lower()
    return next((k for k, words in _LAYERS.items() if re.search(rf"\b({words})", spaced)), None)


def layer_kinds(
    names: list[str], features: list[list[dict[str, Any]]], is_area: list[bool]
) -> list[str | None]:
    """What each layer of a file holds, or None where only its features' own tags can say.

    Beside a layer that is known to be of buildings, one of unknown polygons is taken for land.
    """
    if len(names) == 1:
        return ["building" if re.search(_LAYERS["building"], names[0], re.I) else None]
    found: list[str | None] = []
    for name, tags, area in zip(names, features, is_area, strict=True):
        kind = layer_kind(name)
        keys = as_text(dict.fromkeys(set[str]().union(*tags), "yes"))
        meant = {*keys, *(key for _, key in _translations(tuple(keys)))}
        if "building" in keys:
            kind = ""
        elif kind is None and area and not meant.isdisjoint(["height", "building:levels"]):
            kind = "building"
        found.append(kind)
    unknown = "land" if "building" in found or "" in found else None
    return [unknown if kind is None else kind or None for kind in found]


@lru_cache(maxsize=4096)
def _translations(names: tuple[str, ...]) -> list[tuple[str, str]]:
    """Those that stand for another key, each with that key, the best first."""
    ranked = sorted((found, name) for name in names if (found := _meaning(name)))
    return [(name, key) for (_, key), name in ranked if name != key]


@lru_cache(maxsize=4096)
def _meaning(name: str) -> tuple[int, str] | None:
    """A rank, and a key."""
    letters, is_cut = _letters(name), len(name) == _SHAPEFILE_KEY
    whole, cut = [], []
    for key, others in _NAMES.items():
        for rank, other in enumerate([key, *others.split()]):
            if _letters(other) == letters:
                whole.append((rank, key))
            elif is_cut and _letters(other).startswith(letters):
                cut.append((rank, key))
    # Of two names that are cut to the same, the one with more words after it is the rarer.
    cut = [each for each in cut if each[1] != "building:levels:underground"]
    return min(whole) if whole else min(cut) if len({key for _, key in cut}) == 1 else None


def _letters(name: str) -> str:
    return re.sub(r"[^a-z@]", "", name) if name.isascii() and not re.search(r"\d", name) else name


def _flag(text: dict[str, str], key: str) -> str:
    value = text.get(key, "").lower()
    is_no = value in ("no", "false", "f", "0", "0.0")
    return "yes" if value in ("yes", "true", "t", "1", "1.0") else "no" * is_no


def _primary_name(stated: dict[str, Any]) -> str | None:
    match stated:
        case {"names": {"primary": str(name)}} | {"names.primary": str(name)}:
            return name
        case {"@name": str(name)}:
            return name
    return None
