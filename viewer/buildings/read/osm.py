"""OpenStreetMap's own formats to a layer, through osmium.

Multipolygons are assembled here, as osmium drops a whole relation when one member is missing, and
at the edge of an extract many are.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np
import shapely

from viewer import files
from viewer.buildings.read import kinds
from viewer.buildings.read.layer import Layer
from viewer.errors import InputError, optional_module

FORMATS = {".osm": "osm", ".pbf": "pbf", ".gz": "osm.gz", ".bz2": "osm.bz2"}
FILE_LIMIT = 4096 * files.MEGABYTE
MISSING = "missing or broken members of relations"

Tags = dict[str, str]


@dataclass(frozen=True)
class _Relation:
    tags: Tags
    members: list[tuple[str, str]]  # each id, as "way/12", and role


def read_osm(path: Path) -> Layer:
    osmium = optional_module("osmium", extra="maps", purpose=f"{path}: reading OpenStreetMap")
    files.readable(path, limit=FILE_LIMIT)
    try:
        return _Reader(osmium, path).layer()
    except (RuntimeError, ValueError, IndexError, osmium.InvalidLocationError) as error:
        raise InputError(
            f"{path}: not whole OpenStreetMap data ({error!s:.200}); download it again"
        ) from None


class _Reader:
    """Relations, nodes and ways each take a pass, so that their order in the file is no matter."""

    def __init__(self, osmium: Any, path: Path) -> None:
        self._osmium = osmium
        # Given a name that starts with "http:", osmium would run curl. An absolute one cannot.
        self._file = osmium.io.File(str(path.absolute()), FORMATS[path.suffix.lower()])
        self._locations = osmium.NodeLocationsForWays(osmium.index.create_map("flex_mem"))
        self._locations.ignore_errors()
        self._skipped = Counter[str]()
        self._found: list[tuple[Tags, Any]] = []

    def layer(self) -> Layer:
        relations = list(self._relations())
        self._nodes()
        lines = self._ways({name for each in relations for name, _ in each.members})
        for relation in relations:
            if relation.tags["type"] == "multipolygon":
                self._multipolygon(relation, lines)
        tags = [tags for tags, _ in self._found]
        whole = np.fromiter((shape for _, shape in self._found), object, len(tags))
        geometry, feature = shapely.get_parts(whole, return_index=True)
        return Layer(geometry, feature, tags, "EPSG:4326", self._skipped, osm=True)

    def _each(self, kind: str, *handlers: Any) -> Iterator[Any]:
        with self._osmium.io.Reader(self._file, getattr(self._osmium.osm, kind)) as reader:
            yield from self._osmium.OsmFileIterator(reader, *handlers)

    def _relations(self) -> Iterator[_Relation]:
        types = self._osmium.filter.TagFilter(("type", "multipolygon"), ("type", "building"))
        for relation in self._each("RELATION", types):
            tags = _tags("relation", relation)
            if tags["type"] == "building" or not kinds.KEYS.isdisjoint(tags):
                names = {"w": "way", "r": "relation", "n": "node"}
                members = [(f"{names[m.type]}/{m.ref}", m.role) for m in relation.members]
                yield _Relation(tags, [each for each in members if each[0][0] != "n"])

    def _nodes(self) -> None:
        wanted = self._osmium.filter.KeyFilter(*kinds.POINTS, *kinds.NAMED_POINTS)
        found, places = [], []
        for node in self._each("NODE", self._locations, wanted):
            if kinds.is_kept(tags := _tags("node", node), 0) and (at := node.location).valid():
                found.append(tags)
                places.append((at.lon, at.lat))
        self._found += zip(found, shapely.points(np.reshape(places, (-1, 2))), strict=True)

    def _ways(self, members: set[str]) -> dict[str, Any]:
        """Keep the ways that are features, and give the lines of those that are whole members."""
        factory, found, shapes = self._osmium.geom.WKBFactory(), [], []
        for way in self._each("WAY", self._locations):
            tags = _tags("way", way)
            if tags["@id"] in members or not kinds.KEYS.isdisjoint(tags):
                try:
                    shapes.append(bytes.fromhex(factory.create_linestring(way)))
                except (self._osmium.InvalidLocationError, RuntimeError):
                    shapes.append(self._known_stretches(way))
                found.append((tags, len(way.nodes) > 3 and way.is_closed()))
        lines = shapely.from_wkb(np.array(shapes, object))
        whole = shapely.get_type_id(lines) == shapely.GeometryType.LINESTRING
        is_area = np.array([closed and kinds.encloses(tags) for tags, closed in found], bool)
        sound = np.where(is_area, whole & (shapely.get_num_points(lines) > 3), True)
        sound &= ~shapely.is_empty(lines)
        geometry, rows = lines.copy(), np.flatnonzero(is_area & sound)
        if len(rows):
            points, ring = shapely.get_coordinates(lines[rows], return_index=True)
            geometry[rows] = shapely.polygons(shapely.linearrings(points, indices=ring))
        for (tags, _), shape, is_sound in zip(found, geometry, sound.tolist(), strict=True):
            if kinds.KEYS.isdisjoint(tags):
                continue
            if is_sound:
                self._found.append((tags, shape))
            else:
                self._skipped["ways with missing nodes"] += 1
        return {found[row][0]["@id"]: lines[row] for row in np.flatnonzero(whole).tolist()}

    def _known_stretches(self, way: Any) -> bytes:
        """A line if all nodes are found after all, and else the stretches between those missing."""
        places = [
            (node.lon, node.lat) if node.location.valid()
            else self._new_nodes.get(node.ref) if node.ref < 0 else None
            for node in way.nodes
        ]  # fmt: skip
        runs = [list(run) for known, run in groupby(places, bool) if known]
        runs = [run for run in runs if len(set(run)) > 1]
        whole = runs and all(places)
        return (shapely.LineString(runs[0]) if whole else shapely.MultiLineString(runs)).wkb

    @cached_property
    def _new_nodes(self) -> dict[int, tuple[float, float]]:
        """An editor numbers what is not yet uploaded below zero, where osmium keeps no index."""
        nodes = (node for node in self._each("NODE") if node.id < 0 and node.location.valid())
        return {node.id: (node.lon, node.lat) for node in nodes}

    def _multipolygon(self, relation: _Relation, lines: dict[str, Any]) -> None:
        roles = {name: role for name, role in relation.members if name.startswith("way")}
        outer, inner = (
            self._rings([lines.get(name) for name in roles if (roles[name] == "inner") == is_inner])
            for is_inner in (False, True)
        )
        if len(outer):
            # A hole whose own outline is missing must not become an island.
            holes = shapely.STRtree(inner).query(outer, predicate="intersects")[1]
            rings = np.append(outer, inner[np.unique(holes)])
            area = shapely.build_area(shapely.multilinestrings(shapely.get_exterior_ring(rings)))
            self._found.append((relation.tags, area))

    def _rings(self, lines: list[Any]) -> np.ndarray:
        """The polygons that some ways enclose. Those that are part of none are counted."""
        known = np.array([line for line in lines if line is not None], object)
        closed = shapely.is_closed(known) & (shapely.get_num_points(known) > 3)
        joined = shapely.polygonize(known[~closed]).geoms if (~closed).any() else []
        rings = [*known[closed], *(polygon.exterior for polygon in joined)]
        polygons = np.array([shapely.Polygon(ring.coords) for ring in rings], object)
        loose = ~shapely.covers(shapely.multilinestrings(rings) if rings else None, known[~closed])
        self._skipped[MISSING] += len(lines) - len(known) + int(loose.sum())
        return polygons


def _tags(kind: str, item: Any) -> Tags:
    return {"@id": f"{kind}/{item.id}", **dict(item.tags)}
