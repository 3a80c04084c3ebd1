"""The ground of a site: what is drawn on it and stands on it, and how the shaders are told."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import shapely

from viewer.buildings.plane import xy
from viewer.buildings.surroundings import Mapped, Surroundings
from viewer.cache import Cache
from viewer.images import linear_from_srgb
from viewer.scene.schema import Ground, Scene
from viewer.texels import Picture, Table
from viewer.world.placing import Placed
from viewer.world.records import Cover, Shape
from viewer.world.site import Site, standing_triangles
from viewer.world.streets import cover, mapped, tags
from viewer.world.streets.blocks import grid_corners, grid_map, town_blocks
from viewer.world.streets.cells import Lists, ground_table, list_edges
from viewer.world.streets.edges import Edges, area_edges, edges_between, layered
from viewer.world.streets.models import LAMP_ARM
from viewer.world.streets.planted import Planted, plant
from viewer.world.streets.planting import Lamps, Obstacles, Trees, place_lamps, place_trees

_MARGIN = 100.0  # metres of ground around all that is known
_FURTHEST = 1000.0  # metres from the buildings to which a map is drawn
_WIDEST_STREET, _SMALLEST_BLOCK = 600.0, 10.0  # metres
_FEWEST_FOR_OUTSKIRTS = 20  # buildings


@dataclass(frozen=True, eq=False)
class Layout:
    """All but the colours, in the shaders' coordinates."""

    box: np.ndarray  # (2, 2): past it there are only water and outskirts
    edges: Edges
    lists: Lists
    plan: cover.Plan
    cover: np.ndarray  # on the plan's grid
    paving: np.ndarray
    land: Picture  # how paved, how far into the outskirts, and how wet
    outskirts: tuple[float, ...]  # the size of their blocks, their streets' width and their turn
    lamps: Lamps
    trees: Trees

    @property
    def lights(self) -> np.ndarray:
        """(N, 2), under each lamp's head."""
        return xy(self.lamps.foot + LAMP_ARM * self.lamps.facing)


@dataclass(frozen=True, eq=False)
class Streets:
    layout: Layout
    planted: tuple[Planted, ...]
    features: tuple[str, ...]
    uniforms: dict[str, Any]
    textures: dict[str, Table | Picture]


def build_streets(
    site: Site,
    grids: tuple[Placed, ...],
    scene: Scene,
    bounds: np.ndarray,
    level: float,
    cache: Cache,
) -> Streets:
    """`bounds` are in the scene: of the fitted buildings. So is `level`, the ground's height."""
    bounds = np.array([(*bounds[0, :2], level), bounds[1]])
    ground, modern = scene.ground, scene.version >= 2
    lit = ground.visible and (
        modern or bool(ground.block) if ground.lamps is None else ground.lamps
    )
    planted = ground.visible and (modern if ground.trees is None else ground.trees)
    street = min(ground.street, _WIDEST_STREET)
    # Blocks that are any smaller are all road, and would only make more of it to list.
    block = ground.block and tuple(max(side, street, _SMALLEST_BLOCK) for side in ground.block)
    how = (block, street, modern, lit, planted)
    layout = cache.get(
        ("ground layout", site.mesh, grids, bounds.tobytes(), how),
        lambda: _lay_out(site, grids, bounds, *how),
    )
    posts = layout.lamps[: len(layout.lamps) * (modern or bool(ground.lamps))]
    standing = cache.get(
        ("planted", layout, len(posts)),
        lambda: plant(layout.trees, posts, level - site.origin[2], cache),
    )
    key = ("streets", layout, standing, ground.color, ground.grass_color)
    return cache.get(key, lambda: _streets(layout, standing, ground, site.origin))


def _lay_out(
    site: Site,
    grids: Sequence[Placed],
    bounds: np.ndarray,
    block: tuple[float, ...] | None,
    street: float,
    modern: bool,
    lit: bool,
    planted: bool,
) -> Layout:
    level, box = float(bounds[0, 2] - site.origin[2]), (bounds - site.origin)[:, :2]
    around = mapped.gathered(site.placed, site.origin)
    if block:
        corners = grid_corners(complex(*block), bounds, site.origin)
        box = _around(box, xy(corners[[0, -1], [0, -1]]), street)
    dry = mapped.chosen(around.areas, lambda each: tags.area_of(each) != (Shape.AREA, Cover.WATER))
    known = shapely.get_coordinates(np.append(around.lines.geometry, dry.geometry))
    known = known.clip(box[0] - _FURTHEST, box[1] + _FURTHEST)
    box = _around(box, known, _MARGIN)
    plan = cover.plan_of(standing_triangles(site, grids), box, level)
    around = Surroundings(*(mapped.clipped(each, box) for each in vars(around).values()))
    if block:
        around = _with(around, grid_map(corners, street, plan, gardens=modern))

    land = mapped.land(around.areas, box)
    lines, roads, road_tags = mapped.ways(around)
    roadways = land[land.shape == Shape.ROADWAY]
    has_roads = block or len(roads) or len(roadways)
    blocks = area_edges(np.empty(0, object)) if has_roads else town_blocks(site, level)
    edges = layered(land, blocks, lines)
    covers = cover.covers(edges, plan.grid)
    paths = lines[(lines.shape != Shape.ROAD) & (lines.shape != Shape.CROSSING)]
    obstacles = Obstacles(plan, covers, roads, roadways, blocks, paths)
    lamps = place_lamps(around, road_tags, obstacles, everywhere=bool(block))
    lamps = lamps[: len(lamps) * lit]
    trees = place_trees(around, road_tags, obstacles, lamps)
    trees = trees[: len(trees) * planted]
    edges = layered(edges, _pits(trees))

    is_town = bool(has_roads or len(blocks))
    paving = cover.paved(plan, is_town=is_town, is_mapped=bool(has_roads)) * (not block)
    beyond = np.zeros_like(paving)
    if is_town and (modern or not block) and len(site.entry) >= _FEWEST_FOR_OUTSKIRTS:
        beyond = cover.outskirts(plan, Edges.join(roads, blocks), covers, len(paving))
    water = cover.shares(covers == Cover.WATER, len(paving))
    fields = [paving, beyond, water, np.ones_like(paving)]
    return Layout(
        box=box,
        edges=edges,
        lists=list_edges(edges, box, plan.grid.step),
        plan=plan,
        cover=covers,
        paving=paving,
        land=Picture((np.stack(fields, axis=-1) * 255).round().astype(np.uint8), is_color=False),
        outskirts=(*block, street, 0.0)
        if block
        else (130.0, 90.0, 9.0, _grain(roads, roadways, blocks)),
        lamps=lamps,
        trees=trees,
    )


def _around(box: np.ndarray, points: np.ndarray, margin: float) -> np.ndarray:
    points = np.concatenate([box, points])
    return np.array([points.min(axis=0) - margin, points.max(axis=0) + margin])


def _with(one: Surroundings, other: Surroundings) -> Surroundings:
    pairs = zip(vars(one).values(), vars(other).values(), strict=True)
    return Surroundings(
        *(Mapped(np.append(a.geometry, b.geometry), [*a.tags, *b.tags]) for a, b in pairs)
    )


def _pits(trees: Trees) -> Edges:
    foot = trees.foot[trees.in_street]
    return edges_between(foot, foot + 0.02, np.arange(len(foot)), cover=Cover.SOIL, half_width=0.6)


def _grain(*streets: Edges) -> float:
    """The direction that most streets run along or across, in radians."""
    return float(np.angle(sum((each.heading**4 * each.length).sum() for each in streets)) / 4)


def _streets(
    layout: Layout, planted: tuple[Planted, ...], ground: Ground, origin: np.ndarray
) -> Streets:
    table, rows = ground_table(layout.edges, layout.lists, cover.palette(ground))
    cells, plan = layout.lists.grid, layout.plan.grid
    has = {"STREETS": len(layout.edges), "WATER": Cover.WATER in layout.edges.cover}
    return Streets(
        layout,
        planted,
        tuple(name for name, present in has.items() if present),
        {
            "grass_color": linear_from_srgb(np.array(ground.grass_color)),
            "ground_box": layout.box.ravel(),
            "ground_cells": (cells.low.real, cells.low.imag, cells.step, float(cells.columns)),
            "ground_rows": tuple(map(float, rows)),
            "ground_sizes": (plan.step * plan.columns, plan.step, layout.lists.margin),
            "outskirts": layout.outskirts,
            "outskirts_lit": float(len(layout.lamps) > 0),
            "outskirts_start": origin[:2] % layout.outskirts[:2],
        },
        {
            "ground_table": table,
            "ground_land": layout.land,
            "ground_picture": Picture(cover.colored(layout.cover, layout.paving, ground)),
        },
    )
