"""A map's features, sorted into buildings, their surroundings, and what is left out."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import shapely

from viewer.buildings.read import kinds, schemas
from viewer.buildings.read.layer import Layer
from viewer.buildings.read.request import Request
from viewer.buildings.read.schemas import OUTLINE
from viewer.buildings.read.tags import SkipError, Tags, read_tags
from viewer.buildings.report import progress

OSM_CREDIT = "© OpenStreetMap contributors"
OVERTURE_CREDIT = "Overture Maps Foundation"
_SAME_HEIGHT = 0.5  # metres


@dataclass
class Sorted:
    """Each by the feature's index in the layer."""

    built: dict[int, Tags] = field(default_factory=dict)
    stated: dict[int, dict[str, Any]] = field(default_factory=dict)  # with OpenStreetMap's tags
    hidden: set[int] = field(default_factory=set)  # outlines that are not to be raised
    around: dict[int, dict[str, str]] = field(default_factory=dict)
    skipped: dict[int, str] = field(default_factory=dict)
    credits: tuple[str, ...] = ()


def sort_features(request: Request, layer: Layer) -> Sorted:
    highest = _dimensions(layer)
    height_key = (request.building.height_property or "").strip().lower()
    tagged_map = layer.osm or any("building" in tags for tags in layer.tags)
    result, overture = Sorted(), {}
    from_osm = layer.credits_osm
    indices = np.flatnonzero(highest >= 0).tolist()
    with progress("Reading footprints", len(indices)) as bar:
        for index in indices:
            bar.update()
            stated, dimension = layer.tags[index], int(highest[index])
            text = stated if layer.osm else schemas.as_text(stated)
            from_osm = from_osm or _is_from_osm(text)
            ground = {} if layer.osm else schemas.ground_tags(stated, text, dimension)
            reason = "not polygons"
            if dimension == 2:
                added = _building_tags(stated, text, height_key, osm=layer.osm)
                reason = _why_not(added | text, ground, tagged_map=tagged_map)
                if request.version < 2 and "height" in text and not (tagged_map or layer.osm):
                    reason = ""  # in version 1, a wall or a pier with a height stands
                result.stated[index] = stated | added if added else stated
                if not reason:
                    reason = _add_building(request, result, index, text)
                    if schemas.is_overture(text):
                        overture[index] = added | text
            if reason:
                _add_other(result, index, text | ground, dimension, reason, osm=layer.osm)
    for index, top in _heights_from_the_ground(overture).items():
        result.stated[index] |= {"height": top}
        if not _add_building(request, result, index, overture[index]):
            result.skipped.pop(index, None)
    result.built = dict(sorted(result.built.items()))
    if from_osm or overture:
        result.credits = (OSM_CREDIT, OVERTURE_CREDIT) if overture else (OSM_CREDIT,)
    return result


def sort_ground(layer: Layer, kind: str | None) -> Sorted:
    """Only the surroundings. `kind` is what the file's name says that it holds."""
    result, from_osm, usual = Sorted(), layer.credits_osm, {"@layer": kind} if kind else {}
    for index, dimension in enumerate(_dimensions(layer).tolist()):
        text = stated = layer.tags[index]
        if dimension < 0:
            continue
        if not layer.osm:
            text = usual | schemas.as_text(stated)
            text |= schemas.ground_tags(stated, text, dimension)
            from_osm = (
                from_osm or _is_from_osm(text) or "OpenStreetMap" in str(stated.get("sources"))
            )
        _add_other(result, index, text, dimension, "not ground", osm=layer.osm)
    result.credits = (OSM_CREDIT,) if from_osm else ()
    return result


def _dimensions(layer: Layer) -> np.ndarray:
    """The highest of each feature, or -1 for one with no shape."""
    highest = np.full(len(layer.tags), -1)
    np.maximum.at(highest, layer.feature, shapely.get_dimensions(layer.geometry))
    return highest


def _building_tags(
    stated: dict[str, Any], text: dict[str, str], height_key: str, *, osm: bool
) -> dict[str, str]:
    if not osm:
        return schemas.building_tags(stated, text, height_key)
    is_structure = text.get("man_made") in kinds.STRUCTURES and not kinds.is_tagged_building(text)
    return {"building": text["man_made"]} if is_structure else {}


def _why_not(text: dict[str, str], ground: dict[str, str], *, tagged_map: bool) -> str:
    is_ground = not kinds.KEYS.isdisjoint(ground) and "height" not in text
    if is_ground and not kinds.is_tagged_building(text):
        return "not buildings"
    return kinds.why_not_built(text, tagged_map=tagged_map)


def _add_building(request: Request, result: Sorted, index: int, text: dict[str, str]) -> str:
    """Gives the reason if it cannot."""
    try:
        result.built[index] = tags_of(request, result.stated[index])
    except SkipError as reason:
        return str(reason)
    if schemas.is_hidden(text):
        result.hidden.add(index)
    return ""


def tags_of(request: Request, stated: dict[str, Any]) -> Tags:
    return read_tags(stated, request.building.height_property, request.storey)


def _add_other(
    result: Sorted, index: int, text: dict[str, str], dimension: int, reason: str, *, osm: bool
) -> None:
    is_building = dimension == 2 and kinds.is_tagged_building(text)
    if not is_building and kinds.is_kept(text, dimension):
        result.around[index] = text
    elif is_building or not osm:  # most of what an extract holds is of no use, and no news
        result.skipped[index] = reason


def _is_from_osm(text: dict[str, str]) -> bool:
    return kinds.has_osm_id(text) or "render_height" in text or "extrude" in text


def _heights_from_the_ground(features: dict[int, dict[str, str]]) -> dict[int, float]:
    """New heights for those of Overture's parts whose own are measured from their undersides.

    Its schema measures all that way, but its parts come from OpenStreetMap, which measures from
    the ground. So the schema is followed for a building whose numbers only fit that reading.
    """
    tops = {
        tags.get("@id") or tags.get("id"): _number(tags, "height") for tags in features.values()
    }
    families = defaultdict(list)
    for index, tags in features.items():
        if _number(tags, "height") > 0:
            families[tags.get(OUTLINE, f"@{index}")].append(index)
    changed: dict[int, float] = {}
    for outline, members in families.items():
        if not any("min_height" in features[index] for index in members):
            continue
        bottom, height = np.array(
            [
                [_number(features[index], key) for index in members]
                for key in ("min_height", "height")
            ]
        )
        misses = np.abs(np.array([height.max(), (bottom + height).max()]) - tops.get(outline, 0))
        if (height <= bottom).any() or misses[1] < _SAME_HEIGHT < misses[0]:
            changed |= dict(zip(members, (bottom + height).tolist(), strict=True))
    return changed


def _number(tags: dict[str, str], key: str) -> float:
    try:
        return value if 0 < (value := float(tags.get(key, 0))) < 1e9 else 0.0
    except ValueError:
        return 0.0
