"""A layer of any format to footprints and their surroundings, in metres."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import shapely

from viewer.buildings.footprints import Footprints
from viewer.buildings.read import kinds
from viewer.buildings.read.footprints import sound_polygons, with_heights
from viewer.buildings.read.layer import Layer
from viewer.buildings.read.projection import Frame, choose_frame
from viewer.buildings.read.tags import SkipError, Tags, read_tags, unread_heights
from viewer.buildings.report import log, report_skipped
from viewer.buildings.surroundings import Mapped, Surroundings
from viewer.errors import InputError, suggestion
from viewer.scene.schema import Building


@dataclass(frozen=True)
class Map:
    footprints: Footprints
    features: list[dict[str, Any]]  # the tags of each building
    surroundings: Surroundings


def read_map(path: Path, layer: Layer, building: Building, storey: float) -> Map:
    """`storey` is the height of a level."""
    skipped, keys = layer.skipped, set[str]().union(*layer.tags) - {"@id"}
    if building.height_property is not None:
        _check_height_property(path, keys, building.height_property)
    dimension = shapely.get_dimensions(layer.geometry)
    built, others = _sorted(layer, dimension, building, storey)
    rows = np.flatnonzero(np.isin(layer.feature, list(built)) & (dimension == 2))
    if not len(rows):
        report_skipped(path, skipped + Counter({"not buildings": len(others)}), kept=0)
    try:
        frame = choose_frame(shapely.get_coordinates(layer.geometry[rows]), layer.system)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    number = np.searchsorted(list(built), layer.feature[rows])
    polygon, feature = sound_polygons(_moved(layer.geometry[rows], frame), number, skipped)
    table = np.array(list(built.values()), float)
    if unreadable := int(table[np.unique(feature), -1].sum()):
        log.warning("%s: %d with no usable height have the default", path.name, unreadable)
    elif np.isnan(table[:, 1]).all() and (unread := unread_heights(keys)):
        log.warning('%s: found no heights; try height_property = "%.80s"', path.name, unread[0])
    report_skipped(path, skipped, kept=len(np.unique(feature)))
    rows = np.flatnonzero(np.isin(layer.feature, list(others)))
    around = [others[index] for index in layer.feature[rows].tolist()]
    return Map(
        with_heights(polygon, feature, table[feature], building.default_height, storey),
        [layer.tags[index] for index in built],
        surroundings(_moved(layer.geometry[rows], frame), around, building.scale),
    )


def _sorted(
    layer: Layer, dimension: np.ndarray, building: Building, storey: float
) -> tuple[dict[int, Tags], dict[int, dict[str, str]]]:
    """The features that are buildings, and those that surround them. The rest are counted."""
    highest = np.full(len(layer.tags), -1)
    np.maximum.at(highest, layer.feature, dimension)
    built, others = {}, {}
    for index, (tags, most) in enumerate(zip(layer.tags, highest.tolist(), strict=True)):
        try:
            if most < 2:
                raise SkipError("not polygons")
            if layer.osm and not kinds.is_tagged_building(tags):
                raise SkipError("not buildings")
            built[index] = read_tags(tags, building.height_property, storey)
        except SkipError as reason:
            text = tags if layer.osm else _as_text(tags)
            if kinds.is_kept(text, most) and not (most == 2 and kinds.is_tagged_building(text)):
                others[index] = text
            elif not layer.osm or kinds.is_tagged_building(tags):
                layer.skipped[str(reason)] += 1
    return built, others


def _as_text(tags: dict[str, Any]) -> dict[str, str]:
    return {
        key.strip().lower(): ("no", "yes")[value] if type(value) is bool else str(value).strip()
        for key, value in tags.items()
        if isinstance(value, str | int | float) and value != ""
    }


def _check_height_property(path: Path, keys: set[str], name: str) -> None:
    if name.strip().lower() not in {key.strip().lower() for key in keys}:
        hint = suggestion(name, keys) if keys else "remove height_property"
        raise InputError(f'{path}: height_property: no feature has "{name}"; {hint:.300}')


def _moved(geometry: np.ndarray, frame: Frame) -> np.ndarray:
    """In metres and in plan, or None for what lies on no map."""
    points, owner = shapely.get_coordinates(geometry, return_index=True)
    points = frame(points)
    finite = np.isfinite(points).all(axis=1)
    moved = shapely.set_coordinates(geometry.copy(), np.where(finite[:, None], points, 0))
    moved[owner[~finite]] = None
    return moved


def surroundings(
    geometry: np.ndarray, tags: list[dict[str, str]], scale: tuple[float, ...]
) -> Surroundings:
    """Scale the shapes, mend them, and sort them by their dimension."""
    dimension = shapely.get_dimensions(geometry)
    geometry = shapely.transform(geometry, lambda points: points * scale[:2])
    invalid = ~shapely.is_valid(geometry)
    geometry[invalid] = shapely.make_valid(
        geometry[invalid], method="structure", keep_collapsed=False
    )
    pieces, source = shapely.get_parts(geometry, return_index=True)
    kept = ~shapely.is_empty(pieces) & (shapely.get_dimensions(pieces) == dimension[source])
    points, lines, areas = (
        Mapped(pieces[rows], [tags[index] for index in source[rows].tolist()])
        for rows in (kept & (dimension[source] == each) for each in range(3))
    )
    return Surroundings(lines, areas, points)
