"""OpenStreetMap's own formats to a layer, through osmium."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import groupby, islice
from pathlib import Path
from sys import intern
from typing import Any

import numpy as np
import shapely

from viewer import files
from viewer.buildings.formats import suffix_of
from viewer.buildings.read import kinds
from viewer.buildings.read.cropping import meets
from viewer.buildings.read.layer import MAX_FEATURES, TOO_MANY, Layer
from viewer.buildings.read.relations import Relation, join_building, multipolygon
from viewer.buildings.read.request import Box
from viewer.errors import InputError, optional_module
from viewer.progress import bar

FILE_LIMIT = 1024 * files.MEGABYTE
WHOLE_LIMIT = 64 * files.MEGABYTE  # of PBF, without a crop: about a million buildings
LARGE = files.MEGABYTE  # of PBF, from which there is a progress bar
_FORMATS = {".pbf": ("pbf", 1), ".osm.bz2": ("osm.bz2", 2), ".osm.gz": ("osm.gz", 2)}
_FORMATS[".osm"] = ("osm", 16)
"""osmium's name for each, and about how many times as large it is as PBF."""
_KINDS = {"w": "way", "r": "relation"}
_BATCH = 50_000
_WAYS_PER_STEP = 1000  # of the progress bar
_BYTES_PER_NODE = 16  # in osmium's index
_NODES_PER_WAY = 6  # in a typical town

Tags = dict[str, str]


def read_osm(path: Path, crop: Box | None) -> Layer:
    osmium = optional_module("osmium", extra="maps", purpose=f"{path}: reading OpenStreetMap")
    name, swelling = _FORMATS[suffix_of(path)]
    size = files.readable(path, limit=FILE_LIMIT).stat().st_size / swelling
    if size > WHOLE_LIMIT and not crop:
        raise InputError(f"{path}: too large to show whole; choose a part of it with `crop`")
    # Given a name that starts with "http:", osmium would run curl. An absolute one cannot.
    file = osmium.io.File(str(path.absolute()), name)
    try:
        with bar("Reading the map", 1, shown=size > LARGE) as progress:
            reader = _Reader(osmium, file, crop, progress.update)
            reader.read_nodes()
            reader.choose_ways()
            reader.read_relations()
            reader.read_ways()
            progress.update(1 - progress.n)
    except (RuntimeError, ValueError, IndexError, osmium.InvalidLocationError) as error:
        raise InputError(
            f"{path}: damaged, or not OpenStreetMap data ({error!s:.200}); download it again"
        ) from None
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    return reader.layer()


class _Reader:
    """Nodes, relations and ways each take a pass, so that their order in the file is no matter."""

    def __init__(
        self, osmium: Any, file: Any, crop: Box | None, advance: Callable[[float], object]
    ) -> None:
        """`advance` is told of each further share of the work that is done."""
        self._advance = advance
        self._osmium, self._file, self._crop = osmium, file, crop
        self._factory = osmium.geom.WKBFactory()
        self._index = osmium.index.create_map("flex_mem")
        self._locations = osmium.NodeLocationsForWays(self._index)
        self._locations.ignore_errors()
        self._chosen: set[int] | None = None  # the ways that the crop needs
        self._uncropped: np.ndarray | None = None
        self._relations: list[Relation] = []
        self._lines: dict[str, Any] = {}  # of the relations' members that are whole
        self._found: dict[str, tuple[Tags, Any]] = {}
        self._skipped = Counter[str]()

    def layer(self) -> Layer:
        for relation in self._relations:
            if relation.tags["type"] == "multipolygon":
                area = multipolygon(relation, self._lines, self._skipped)
                self._found[relation.tags["@id"]] = relation.tags, area
        by_id = {name: tags for name, (tags, shape) in self._found.items() if shape is not None}
        for relation in self._relations:
            if relation.tags["type"] == "building":
                join_building(relation, by_id, self._skipped)
        whole = np.fromiter((self._found[name][1] for name in by_id), object, len(by_id))
        geometry, feature = shapely.get_parts(whole, return_index=True)
        tags = list(by_id.values())
        return Layer(
            geometry, feature, tags, None, self._skipped, osm=True, uncropped=self._uncropped
        )

    def read_nodes(self) -> None:
        wanted = self._osmium.filter.KeyFilter(*kinds.POINTS, *kinds.NAMED_POINTS)
        west, south, east, north = self._crop or (-180, -90, 180, 90)
        found, places = [], []
        for node in self._each("NODE", self._locations, wanted):
            at = node.location
            inside = at.valid() and west <= at.lon <= east and south <= at.lat <= north
            if inside and kinds.is_kept(tags := _tags("node", node), 0):
                found.append(tags)
                places.append((at.lon, at.lat))
                _check_count(found)
        points = np.asarray(shapely.points(np.reshape(places, (-1, 2))))
        self._found |= {tags["@id"]: (tags, at) for tags, at in zip(found, points, strict=True)}

    def choose_ways(self) -> None:
        """Those that reach the crop. Tags, which cost the most to read, are not looked at."""
        if self._crop is None:
            return
        self._chosen, covered = set(), [np.zeros((0, 4))]
        ways = ((way.id, self._shape(way)) for way in self._ways())
        while batch := list(islice(ways, _BATCH)):
            numbers, shapes = zip(*batch, strict=True)
            lines = shapely.from_wkb(np.array(shapes, object))
            self._chosen.update(
                np.array(numbers)[meets(shapely.bounds(lines), self._crop)].tolist()
            )
            covered.append(shapely.bounds([shapely.geometrycollections(lines)]))
        self._uncropped = np.concatenate(covered)

    def read_relations(self) -> None:
        types = self._osmium.filter.TagFilter(("type", "multipolygon"), ("type", "building"))
        needed = set()
        for relation in self._each("RELATION", types):
            members = [(m.type, m.ref, m.role) for m in relation.members if m.type in _KINDS]
            ways = [number for kind, number, _ in members if kind == "w"]
            if self._chosen is not None and ways and self._chosen.isdisjoint(ways):
                continue
            tags = _tags("relation", relation)
            if tags["type"] == "building" or not kinds.KEYS.isdisjoint(tags):
                roles = {f"{_KINDS[kind]}/{number}": role for kind, number, role in members}
                self._relations.append(Relation(tags, roles))
                needed.update(ways)
        if self._chosen is not None:
            self._chosen |= needed

    def read_ways(self) -> None:
        members = {name for each in self._relations for name in each.roles}
        built = {name for each in self._relations if each.is_building for name in each.roles}
        found, shapes, is_area = [], [], []
        for way in self._ways():
            if self._chosen is not None and way.id not in self._chosen:
                continue
            tags = _tags("way", way)
            if tags["@id"] in members or not kinds.KEYS.isdisjoint(tags):
                found.append(tags)
                shapes.append(self._shape(way))
                is_area.append(len(way.nodes) > 3 and way.is_closed() and kinds.encloses(tags))
                _check_count(found)
        lines = shapely.from_wkb(np.array(shapes, object))
        whole = shapely.get_type_id(lines) == shapely.GeometryType.LINESTRING
        is_built = [tags["@id"] in built or kinds.is_tagged_building(tags) for tags in found]
        geometry = _as_features(lines, np.array(is_area, bool), whole | ~np.array(is_built, bool))
        for tags, line, is_whole, shape in zip(found, lines, whole, geometry, strict=True):
            name = tags["@id"]
            if is_whole and name in members:
                self._lines[name] = line
            if name in built or not kinds.KEYS.isdisjoint(tags):
                self._found[name] = tags, shape
                self._skipped["ways with missing nodes"] += shape is None

    def _each(self, kind: str, *handlers: Any) -> Iterator[Any]:
        with self._osmium.io.Reader(self._file, getattr(self._osmium.osm, kind)) as reader:
            yield from self._osmium.OsmFileIterator(reader, *handlers)

    def _ways(self) -> Iterator[Any]:
        """A file does not say how many it has, so progress goes by the number of its nodes."""
        ways = self._each("WAY") if self._ways_are_placed else self._each("WAY", self._locations)
        expected = 1 + self._index.used_memory() / _BYTES_PER_NODE / _NODES_PER_WAY
        left = 0.45 if self._crop else 0.9  # with a crop there are two passes
        step = left * _WAYS_PER_STEP / expected
        for count, way in enumerate(ways, 1):
            yield way
            if count % _WAYS_PER_STEP == 0 and (left := left - step) > 0:
                self._advance(step)

    @cached_property
    def _ways_are_placed(self) -> bool:
        """Whether they hold their own coordinates, as from Overpass's `out geom`."""
        return any(
            node.location.valid() for way in islice(self._each("WAY"), 1) for node in way.nodes
        )

    def _shape(self, way: Any) -> bytes:
        """As WKB: a line if all of its nodes are known, and else the stretches that are."""
        try:
            return bytes.fromhex(self._factory.create_linestring(way))
        except (self._osmium.InvalidLocationError, RuntimeError):
            places = [self._place(node) for node in way.nodes]
        runs = [list(run) for known, run in groupby(places, bool) if known]
        runs = [run for run in runs if len(set(run)) > 1]
        whole = runs and all(places)
        return (shapely.LineString(runs[0]) if whole else shapely.MultiLineString(runs)).wkb

    def _place(self, node: Any) -> tuple[float, float] | None:
        if node.location.valid():
            return node.lon, node.lat
        return self._new_nodes.get(node.ref) if node.ref < 0 else None

    @cached_property
    def _new_nodes(self) -> dict[int, tuple[float, float]]:
        """An editor numbers what is not yet uploaded below zero, where osmium keeps no index."""
        nodes = (node for node in self._each("NODE") if node.id < 0 and node.location.valid())
        return {node.id: (node.lon, node.lat) for node in nodes}


def _as_features(lines: np.ndarray, is_area: np.ndarray, may_close: np.ndarray) -> np.ndarray:
    """Areas become polygons, closed straight across any gap. What is left with nothing is None.

    So a park that the edge of an extract cuts keeps the part that is inside.
    """
    geometry = np.where(is_area | shapely.is_empty(lines), np.array(None), lines)
    rows = np.flatnonzero(is_area & may_close & (shapely.get_num_coordinates(lines) > 3))
    if len(rows):
        points, ring = shapely.get_coordinates(lines[rows], return_index=True)
        geometry[rows] = shapely.polygons(shapely.linearrings(points, indices=ring))
    return geometry


def _tags(kind: str, item: Any) -> Tags:
    # Asking for each key would search the list again, and running off its end throws in C++.
    pairs = islice(item.tags, len(item.tags))
    # A city says the same few words again and again, and they are kept for as long as it is.
    return {"@id": f"{kind}/{item.id}"} | {intern(key): intern(value) for key, value in pairs}


def _check_count(found: list[Tags]) -> None:
    if len(found) > MAX_FEATURES:
        raise InputError(TOO_MANY)
