"""GeoJSON features to a layer. One that is damaged is skipped, and does not spoil the rest."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
import shapely

from viewer.buildings.read.layer import BROKEN, NOWHERE, Layer
from viewer.buildings.read.tags import SkipError, flat_properties
from viewer.buildings.report import progress
from viewer.errors import InputError

_DIMENSIONS = {"point": 0, "linestring": 1, "polygon": 2}

Part = tuple[int, list[np.ndarray]]
"""A dimension, and the positions of a point, of a line, or of each ring of a polygon."""


def read_geojson(path: Path, document: dict[str, Any]) -> Layer:
    """Empties the document, to free its memory early."""
    features, skipped = _features(path, document), Counter[str]()
    tags: list[dict[str, Any]] = []
    parts: list[Part] = []
    owner: list[int] = []
    with progress("Reading the map", len(features)) as bar:
        for index, feature in enumerate(features):
            bar.update()
            features[index] = None
            try:
                found = _shape(feature)
            except SkipError as reason:
                skipped[str(reason)] += 1
                continue
            parts += found
            owner += [len(tags)] * len(found)
            stated = flat_properties(feature)
            tags.append({"@id": feature["id"]} | stated if "id" in feature else stated)
    system = _system(document)
    notice = str([document.get(key) for key in ("copyright", "attribution")])
    document.clear()
    return Layer(_geometries(parts), np.array(owner, int), tags, system, skipped, notice=notice)


def _features(path: Path, document: dict[str, Any]) -> list[Any]:
    if isinstance(document.get("features"), list):
        return document["features"]
    if "geometry" in document:
        return [dict(document)]
    if "coordinates" in document or "geometries" in document:
        return [{"geometry": dict(document)}]
    if "elements" in document:
        raise InputError(
            f"{path}: this is Overpass's own JSON; ask it for `[out:xml]`, and save that as .osm"
        )
    raise InputError(f"{path}: neither GeoJSON nor CityJSON; export it as one of them")


def _system(document: dict[str, Any]) -> str | None:
    match document.get("crs"):
        case {"properties": {"name": name}} | {"properties": {"code": name}} | (str() as name):
            return str(name)
    return None


def _shape(feature: Any) -> list[Part]:
    if not isinstance(feature, dict) or not feature.get("geometry"):
        raise SkipError("without geometry")
    try:
        parts = [
            (dimension, [run for run in runs if len(run) > dimension])
            for dimension, runs in _parts(feature["geometry"])
            if runs and len(runs[0]) > dimension
        ]
    except (TypeError, ValueError, KeyError, IndexError, OverflowError, RecursionError):
        raise SkipError(BROKEN) from None
    if not parts:
        raise SkipError(BROKEN)
    return parts


def _parts(geometry: Any) -> Iterator[Part]:
    kind = str(geometry["type"]).strip().lower()
    if kind == "geometrycollection":
        yield from chain.from_iterable(map(_parts, geometry["geometries"]))
        return
    dimension = _DIMENSIONS[kind.removeprefix("multi")]
    for each in geometry["coordinates"] if kind.startswith("multi") else [geometry["coordinates"]]:
        yield dimension, [_positions(run) for run in ([[each]], [each], each)[dimension]]


def _positions(positions: Any) -> np.ndarray:
    try:
        run = np.array(positions, float)
    except ValueError:  # only some positions have an elevation
        run = np.array([position[:2] for position in positions], float)
    if len(run) and (run.ndim != 2 or run.shape[1] < 2):
        raise ValueError
    return run


def _geometries(parts: list[Part]) -> np.ndarray:
    kinds = [(dimension, min(3, *(run.shape[1] for run in runs))) for dimension, runs in parts]
    table, geometry = np.array(kinds, int).reshape(-1, 2), np.empty(len(parts), object)
    for dimension, axes in set(kinds):
        rows = np.flatnonzero((table == (dimension, axes)).all(axis=1))
        chosen = [parts[row][1] for row in rows.tolist()]
        runs = list(chain.from_iterable(chosen))
        points = np.concatenate([run[:, :axes] for run in runs])
        points[~np.isfinite(points)] = NOWHERE
        run = np.repeat(np.arange(len(runs)), list(map(len, runs)))
        make = (shapely.points, shapely.linestrings, shapely.linearrings)[dimension]
        made = make(points, indices=run)
        if dimension == 2:
            outline = np.repeat(np.arange(len(rows)), list(map(len, chosen)))
            made = shapely.polygons(made, indices=outline)
        geometry[rows] = made
    return geometry
