"""OpenStreetMap's relations: multipolygons, and buildings made of an outline and parts.

Multipolygons are assembled here, as osmium drops a whole relation when one member is missing, and
at the edge of an extract many are.
"""

from collections import Counter
from dataclasses import dataclass
from typing import Any

import numpy as np
import shapely

from viewer.buildings.read.schemas import OUTLINE

MISSING = "missing or broken members of relations"


@dataclass(frozen=True)
class Relation:
    tags: dict[str, str]
    roles: dict[str, str]  # by the member's id, such as "way/12"

    @property
    def is_building(self) -> bool:
        return self.tags["type"] == "building"


def multipolygon(
    relation: Relation, lines: dict[str, Any], skipped: Counter[str]
) -> shapely.Geometry | None:
    """The area inside the rings that are whole. `lines` has the ways that are."""
    ways = {name: role for name, role in relation.roles.items() if name.startswith("way")}
    outer, inner = (
        _rings([lines.get(name) for name in ways if (ways[name] == "inner") == is_inner], skipped)
        for is_inner in (False, True)
    )
    if not len(outer):
        return None
    # A hole whose own outline is missing must not become an island.
    holes = np.unique(shapely.STRtree(inner).query(outer, predicate="intersects")[1])
    rings = shapely.get_exterior_ring(np.append(outer, inner[holes]))
    # By this rule, what lies inside an odd number of rings is the area. Rings may touch.
    whole = shapely.make_valid(shapely.multipolygons(shapely.polygons(rings)), method="linework")
    parts = shapely.get_parts(shapely.get_parts(whole))
    parts = parts[shapely.get_dimensions(parts) == 2]
    return shapely.multipolygons(parts) if len(parts) else None


def _rings(lines: list[Any], skipped: Counter[str]) -> np.ndarray:
    """The polygons that some ways enclose. Those that are part of none are counted."""
    known = np.array([line for line in lines if line is not None], object)
    closed = shapely.is_closed(known) & (shapely.get_num_points(known) > 3)
    joined, *loose = shapely.polygonize_full(known[~closed])
    skipped[MISSING] += len(lines) - len(known) + int(shapely.get_num_geometries(loose).sum())
    rings = [*known[closed], *(polygon.exterior for polygon in joined.geoms)]
    return np.array([shapely.Polygon(ring.coords) for ring in rings], object)


def join_building(
    relation: Relation, features: dict[str, dict[str, str]], skipped: Counter[str]
) -> None:
    """Write into its members' tags what their roles and the relation's own tags say."""
    members = {name: role for name, role in relation.roles.items() if role in ("outline", "part")}
    skipped[MISSING] += sum(name not in features for name in members)
    outlines, parts = (
        [features[name] for name in members if members[name] == role and name in features]
        for role in ("outline", "part")
    )
    shared = {key: value for key, value in relation.tags.items() if key != "type"}
    for tags in outlines:
        tags.update({"building": "yes"} | shared | tags)
    for tags in parts:
        tags.setdefault("building:part", tags.get("building", "yes"))
        tags[OUTLINE] = (outlines or parts)[0]["@id"]
