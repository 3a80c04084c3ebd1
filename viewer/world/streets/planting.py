"""Where the trees and the street lamps stand."""

from dataclasses import dataclass

import numpy as np
import shapely

from viewer.arrays import Rows
from viewer.buildings.plane import unit
from viewer.buildings.surroundings import Surroundings
from viewer.world.hashing import chances, hash32
from viewer.world.records import Cover
from viewer.world.streets import tags
from viewer.world.streets.cover import Plan
from viewer.world.streets.edges import Edges, area_edges, line_edges
from viewer.world.streets.mapped import chosen, places
from viewer.world.streets.raster import Grid
from viewer.world.streets.search import apart, nearest_edge

MOST_TREES = 60_000  # of each kind that is made up: in woods and parks, and along streets
_LAMP_SPACING = 17.0  # metres along a road, from one side to the other
_TREE_SPACING = 13.0
_ROW_SPACING = 8.0
_LAMP_SETBACK, _TREE_SETBACK = 0.6, 1.05  # metres behind the kerb
_LIT_BY_MAPPED = 22.0  # metres around a mapped lamp in which none is made up
_PAVEMENT_FOR_TREES = 2.8  # metres


@dataclass(frozen=True)
class Lamps(Rows):
    foot: np.ndarray
    facing: np.ndarray  # the way its arm points


@dataclass(frozen=True)
class Trees(Rows):
    foot: np.ndarray
    height: np.ndarray
    conifer: np.ndarray
    in_street: np.ndarray  # pruned to fit, and in a pit in the pavement


@dataclass(frozen=True)
class Obstacles:
    plan: Plan
    cover: np.ndarray  # on the plan's grid
    roads: Edges
    roadways: Edges
    blocks: Edges
    paths: Edges  # and railways

    def off_road(self, points: np.ndarray, setback: float) -> tuple[np.ndarray, np.ndarray]:
        """Each point, moved to the kerb if it is in a road; and the way to that road, or else 0."""
        edge, offset = nearest_edge(self.roads, points, self.roads.half_width + 4)
        wanted = np.append(self.roads.half_width + setback, 0)[edge]
        moved = points + unit(offset) * np.maximum(wanted - abs(offset), 0)
        return moved, -unit(offset) * (edge >= 0)

    def are_clear(self, points: np.ndarray, of_walls: float, of_roads: float) -> np.ndarray:
        around = points[:, None] + of_walls * np.array([0, 1, 1j, -1, -1j])
        clear = (self.plan.heights_at(around) < 1.5).all(axis=1)
        clear &= self.cover_at(points) != Cover.WATER
        return clear & (nearest_edge(self.roads, points, self.roads.half_width + of_roads)[0] < 0)

    def cover_at(self, points: np.ndarray) -> np.ndarray:
        return self.cover.ravel()[self.plan.grid.square_of(points)]

    def face_a_street(self, points: np.ndarray, facing: np.ndarray, width: float) -> np.ndarray:
        """Whether there is open ground ahead of these points beside blocks."""
        ahead = points[:, None] + facing[:, None] * np.linspace(0, width, 4)
        outside = nearest_edge(self.blocks, points + facing * 1.5, self.blocks.pavement)[0] < 0
        return outside & (self.plan.heights_at(ahead) < 1.5).all(axis=1)


def dice(points: np.ndarray) -> np.ndarray:
    """(4, N), from 0 to 1. A thing keeps its own, whatever else is on the map."""
    x, y = ((each * 8).round().astype(np.int64) for each in (points.real, points.imag))
    return chances(hash32((x * 92821 + y * 68917) & 0xFFFFFFFF)).T


def place_lamps(
    around: Surroundings, road_tags: list[tags.Tags], ground: Obstacles, *, everywhere: bool
) -> Lamps:
    """Those on the map, and more along the streets that it leaves dark."""
    mapped = places(chosen(around.points, lambda each: each.get("highway") == "street_lamp"))
    mapped, facing = ground.off_road(mapped, _LAMP_SETBACK)
    own = Lamps(mapped, unit(facing))[ground.are_clear(mapped, 0, 0.1)]

    is_lit = np.array([each.get("lit") != "no" for each in road_tags], bool)
    roads = ground.roads[is_lit[ground.roads.owner] & (ground.roads.pavement > 0)]
    row, middle, number = roads.spaced(_LAMP_SPACING)
    side = 1j * roads.heading[row] * np.where(number % 2, 1, -1)
    along_roads = Lamps(middle + side * (roads.half_width[row] + _LAMP_SETBACK), -side)
    if not everywhere:
        near = (
            along_roads.foot[:, None]
            + np.outer([12, 25], np.exp(0.25j * np.pi * np.arange(8))).ravel()
        )
        along_roads = along_roads[ground.plan.heights_at(near).max(axis=1) > 0]
    row, wall, _ = ground.blocks.spaced(2 * _LAMP_SPACING)
    out = -1j * ground.blocks.heading[row]
    beside = Lamps(wall + out * (ground.blocks.pavement[row] - _LAMP_SETBACK), out)
    beside = beside[ground.face_a_street(beside.foot, out, 3)]
    row, kerb, _ = ground.roadways.spaced(2 * _LAMP_SPACING)
    inward = 1j * ground.roadways.heading[row]
    made = Lamps.join(along_roads, beside, Lamps(kerb - inward * _LAMP_SETBACK, inward))
    made = made[ground.are_clear(made.foot, 0, 0.3)]
    made = made[apart(made.foot, 9)]
    if len(own):
        near = shapely.STRtree(shapely.points(own.foot.real, own.foot.imag)).query(
            shapely.points(made.foot.real, made.foot.imag), "dwithin", _LIT_BY_MAPPED
        )
        made = made[~np.isin(np.arange(len(made)), near[0])]
    return Lamps.join(own[apart(own.foot, 3)], made)


def place_trees(
    around: Surroundings, road_tags: list[tags.Tags], ground: Obstacles, lamps: Lamps
) -> Trees:
    mapped = _mapped_trees(around, ground)
    street = _street_trees(road_tags, ground)
    street = street[apart(np.append(lamps.foot, street.foot), 3.6)[len(lamps) :]]
    made = Trees.join(street, _scattered_trees(around, ground, mapped.foot))
    return Trees.join(mapped, made[apart(np.append(mapped.foot, made.foot), 4)[len(mapped) :]])


def _trees(foot: np.ndarray, least: float, most: float, *, in_street: bool = False) -> Trees:
    height = least + (most - least) * dice(foot)[0]
    return Trees(foot, height, np.zeros(len(foot), bool), np.full(len(foot), in_street))


def _mapped_trees(around: Surroundings, ground: Obstacles) -> Trees:
    points = chosen(around.points, lambda each: each.get("natural") == "tree")
    rows = chosen(around.lines, lambda each: each.get("natural") == "tree_row")
    edges = line_edges(rows.geometry)
    edge, in_rows, _ = edges.spaced(_ROW_SPACING)
    source = np.append(np.arange(len(points)), len(points) + edges.owner[edge])
    said = [*points.tags, *rows.tags]
    height = np.array([tags.length(each, "height", 0) for each in said])[source]
    foot = ground.off_road(np.append(places(points), in_rows), 0.7)[0]
    cramped = ~ground.are_clear(foot, 4, 0)
    usual = _trees(foot, 10, 15).height * np.where(cramped, 0.7, 1)
    trees = Trees(
        foot,
        np.where((height >= 1) & (height <= 80), height, usual),
        np.array([tags.is_conifer(each) for each in said], bool)[source],
        np.isin(ground.cover_at(foot), (-1, Cover.SLABS, Cover.SETTS)) & cramped,
    )
    twice = ~apart(foot, 3) & (source >= len(points))  # a row may have its trees mapped as well
    return trees[(ground.plan.heights_at(foot) < 1.5) & ~twice]


def _street_trees(road_tags: list[tags.Tags], ground: Obstacles) -> Trees:
    is_lined = np.array([each.get("tree_lined", "no") != "no" for each in road_tags], bool)
    roads = ground.roads[is_lined[ground.roads.owner]]
    spacing = max(_TREE_SPACING, (2 * roads.length.sum() + ground.blocks.length.sum()) / MOST_TREES)
    row, middle, _ = roads.spaced(spacing)
    metres = abs(middle - roads.start[row])
    between = (roads.since[row] + metres > 0) & (metres < roads.until[row])
    side = 1j * roads.heading[row] * (roads.half_width[row] + _TREE_SETBACK)
    foot = np.append((middle + side)[between], (middle - side)[between])

    row, wall, _ = ground.blocks.spaced(1.3 * spacing)
    out = -1j * ground.blocks.heading[row]
    beside = wall + out * (ground.blocks.pavement[row] - 0.9)
    roomy = (ground.blocks.pavement[row] >= _PAVEMENT_FOR_TREES) & ground.face_a_street(
        beside, out, 10
    )
    foot = np.append(foot, beside[roomy])
    foot = foot[dice(foot)[1] < 0.8]
    return _trees(foot[ground.are_clear(foot, 1.0, 0.5)], 6.8, 9.2, in_street=True)


def _scattered_trees(around: Surroundings, ground: Obstacles, mapped: np.ndarray) -> Trees:
    """In woods, and in the parks where nobody has mapped any."""
    areas = chosen(around.areas, tags.trees_a_hectare)
    density = np.array([tags.trees_a_hectare(each) for each in areas.tags]) / 1e4
    wanted = density * shapely.area(areas.geometry)
    tree = shapely.STRtree(shapely.points(mapped.real, mapped.imag))
    known = np.bincount(tree.query(areas.geometry, "contains")[0], minlength=len(areas))
    density = density * (known < 0.25 * wanted)

    # One tree may stand in each square. There are fewer where woods are too large for them all.
    plan = ground.plan.grid
    thinned = max(shapely.area(areas.geometry).sum() / (3 * MOST_TREES) / _ROW_SPACING**2, 1) ** 0.5
    side = int(plan.step * plan.columns / (_ROW_SPACING * thinned)) + 1
    grid, edges = Grid(plan.low, _ROW_SPACING * thinned, side, side), area_edges(areas.geometry)
    owner, square = grid.inside(edges.start, edges.end, edges.owner)
    square, first = np.unique(square, return_index=True)
    owner, (luck, east, north, kind) = owner[first], dice(grid.middles(square))
    foot = grid.middles(square) + (east - 0.5 + 1j * (north - 0.5)) * 0.7 * grid.step
    share = density[owner] * _ROW_SPACING**2
    kept = luck < share * min(MOST_TREES / max(share.sum(), 1), 1)
    kept[kept] = ground.are_clear(foot[kept], 3.5, 1.5)
    kept &= np.isin(ground.cover_at(foot), (Cover.GRASS, Cover.UNDERGROWTH))
    kept[kept] = nearest_edge(ground.paths, foot[kept], ground.paths.half_width + 0.8)[0] < 0

    trees = _trees(foot, 9, 17)
    needles = {"needleleaved": 1, "mixed": 0.5, "broadleaved": 0}
    conifers = np.array([needles.get(each.get("leaf_type", ""), 0.1) for each in areas.tags])
    trees.conifer[:] = kind < conifers[owner]
    return trees[kept]
