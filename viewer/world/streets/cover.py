"""The ground as pictures: where the town is, and its colours from too far away to show an edge."""

from dataclasses import dataclass

import numpy as np
import shapely
from PIL import Image

from viewer.arrays import batches, ranges
from viewer.buildings.plane import xy
from viewer.images import linear_from_srgb, srgb_from_linear
from viewer.scene.schema import Ground
from viewer.world.outdoors.skyline import Square, skyline
from viewer.world.records import ASPHALT_COLOR, BLOCK_REACH, Cover, Shape
from viewer.world.streets.edges import Edges, area_edges, is_area
from viewer.world.streets.raster import Grid

_TEXEL = 1.2  # metres, until the picture has its most texels
_SIDES = (128, 2048)
_FIELD_TEXEL = 4.0  # metres, at least
_TOWN_HOUSE = 10.0  # metres high, at least
_AT_ONCE = 2_000_000  # texels


@dataclass(frozen=True)
class Plan:
    """The heights of the buildings, on the grid of the far picture."""

    grid: Grid
    heights: np.ndarray  # (side, side)

    def heights_at(self, points: np.ndarray) -> np.ndarray:
        return self.heights.ravel()[self.grid.square_of(points)]


def plan_of(triangles: np.ndarray, box: np.ndarray, ground: float) -> Plan:
    metres = float(np.ptp(box, axis=0).max())
    side = int(np.clip(2 ** np.ceil(np.log2(metres / _TEXEL)), *_SIDES))
    square = Square(box[0], side, metres / side)
    levels, step = skyline(triangles, square, ground)
    heights = levels[: side * side].reshape(side, side) * np.float32(step)
    return Plan(Grid(complex(*box[0]), square.texel, side, side), heights)


def palette(ground: Ground) -> np.ndarray:
    """The linear colour of each Cover."""
    paving, grass = linear_from_srgb(np.array([ground.color, ground.grass_color]))
    colors = {
        Cover.SLABS: paving,
        Cover.SETTS: paving * (0.66, 0.63, 0.63),
        Cover.BRICKS: (0.19, 0.11, 0.085),
        Cover.ASPHALT: ASPHALT_COLOR,
        Cover.CYCLEWAY: (0.16, 0.09, 0.075),
        Cover.GRAVEL: (0.31, 0.26, 0.19),
        Cover.BALLAST: (0.1, 0.08, 0.062),
        Cover.SOIL: (0.06, 0.045, 0.032),
        Cover.GRASS: grass * (0.76, 0.84, 0.56),
        Cover.UNDERGROWTH: grass * (0.5, 0.56, 0.36),
        Cover.WATER: (0.012, 0.026, 0.03),
    }
    return np.array([colors[cover] for cover in Cover])


def paved(plan: Plan, *, is_town: bool, is_mapped: bool) -> np.ndarray:
    """Over a half where the ground is paved unless a map says otherwise. It has its own size."""
    coarser = 2 ** max(int(np.log2(_FIELD_TEXEL / plan.grid.step) + 0.5), len(plan.heights) > 1024)
    coarser = min(coarser, len(plan.heights) // 16)
    built = shares(plan.heights > 0, len(plan.heights) // coarser)
    texel = plan.grid.step * coarser
    if not is_town:
        return np.sqrt(_blurred(built, 9 / texel) / 0.12).clip(0, 1)
    # Houses have an apron and gardens, where a dense town is paved from wall to wall.
    apron, dense = _blurred(built, 4 / texel) / 0.4, _blurred(built, 45 / texel) / 0.3
    if is_mapped:  # a centre's lawns are on its map, so what is left around a square is paved
        tall = shares(plan.heights > _TOWN_HOUSE, len(built))
        dense = np.maximum(dense, _blurred(tall, 130 / texel) / 0.25)
    return np.maximum(apron, dense).clip(0, 1)


def _blurred(values: np.ndarray, reach: float) -> np.ndarray:
    """Two box filters along each axis."""
    radius = max(round(reach), 1)
    for _ in range(4):
        sums = np.pad(values, ((0, 0), (radius + 1, radius))).cumsum(axis=1)
        values = (sums[:, 2 * radius + 1 :] - sums[:, : -2 * radius - 1]).T / (2 * radius + 1)
    return values.clip(0)


def shares(mask: np.ndarray, side: int) -> np.ndarray:
    """(side, side): how much of each square is true."""
    return np.asarray(Image.fromarray(mask * np.uint8(255)).reduce(len(mask) // side)) / 255


def outskirts(plan: Plan, streets: Edges, cover: np.ndarray, side: int) -> np.ndarray:
    """(side, side): 1 where nothing is drawn, outside the hull of the buildings and streets."""
    grid = Grid(plan.grid.low, plan.grid.step * plan.grid.columns / side, side, side)
    built = grid.middles(np.flatnonzero(shares(plan.heights > 0, side)))
    known = np.concatenate([built, streets.start, streets.end])
    outside = np.ones(side * side)
    if len(known):
        hull = shapely.convex_hull(shapely.linestrings(xy(np.tile(known, 2))))
        edges = area_edges(np.array([hull.buffer(1, quad_segs=1)]))
        outside[grid.inside(edges.start, edges.end, edges.owner)[1]] = 0
    return outside.reshape(side, side) * (1 - shares(cover >= 0, side))


def covers(edges: Edges, grid: Grid) -> np.ndarray:
    """(rows, columns): the Cover at the middle of each square, or -1."""
    shape, is_block = edges.shape, edges.shape == Shape.BLOCK
    lines = ~is_area(edges) & (shape != Shape.CROSSING) & (shape != Shape.TRAM)
    roads = shape == Shape.ROAD
    canvas = np.full(len(grid), -1, np.int8)
    _fill(canvas, grid, edges[shape == Shape.AREA])
    _stroke(canvas, grid, edges, lines & ~roads, edges.half_width, edges.cover)
    _stroke(canvas, grid, edges, is_block, edges.pavement + BLOCK_REACH, Cover.ASPHALT)
    _stroke(canvas, grid, edges, roads | is_block, edges.half_width + edges.pavement, Cover.SLABS)
    _fill(canvas, grid, edges[is_block | (shape == Shape.ROADWAY)])
    _stroke(canvas, grid, edges, roads, edges.half_width, edges.cover)
    return canvas.reshape(grid.rows, grid.columns)


def _fill(canvas: np.ndarray, grid: Grid, areas: Edges) -> None:
    owner, first, end = grid.spans(areas.start, areas.end, areas.owner)
    cover = areas.cover[np.searchsorted(areas.owner, owner)]
    for batch in batches(end - first, _AT_ONCE):
        span, square = ranges(first[batch], end[batch])
        canvas[square] = cover[batch][span]


def _stroke(
    canvas: np.ndarray,
    grid: Grid,
    edges: Edges,
    wanted: np.ndarray,
    reach: np.ndarray,
    cover: np.ndarray | Cover,
) -> None:
    """As rectangles that overlap at their ends: from this far away, a round end is no different."""
    every, cover = np.flatnonzero(wanted), np.broadcast_to(cover, len(edges))
    work = (edges.length + 2 * reach) * (2 * reach + 8 * grid.step) / grid.step**2
    for batch in batches(work[every], _AT_ONCE):
        rows = every[batch]
        side = edges.heading[rows] * reach[rows]
        start, end = edges.start[rows] - 0.6 * side, edges.end[rows] + 0.6 * side
        corners = np.stack([start, end, end, start], 1) + np.outer(side, [-1j, -1j, 1j, 1j])
        outline = corners.ravel(), np.roll(corners, -1, axis=1).ravel(), np.repeat(rows, 4)
        row, square = grid.inside(*outline)
        canvas[square] = cover[row]


def colored(cover: np.ndarray, paving: np.ndarray, ground: Ground) -> np.ndarray:
    """(side, side, 4) sRGB bytes. `paving` is as `paved` gives it."""
    colors = np.vstack([palette(ground), linear_from_srgb(np.array(ground.grass_color))])
    levels = np.insert((srgb_from_linear(colors) * 255).round(), 3, 255, axis=1).astype(np.uint8)
    share = Image.fromarray((paving * 255).astype(np.uint8))
    is_paved = np.asarray(share.resize(cover.shape, Image.Resampling.BILINEAR)) > 127
    cover = np.where((cover < 0) & is_paved, np.int8(Cover.SLABS), cover)
    return levels.view(np.uint32)[:, 0].take(cover)[..., None].view(np.uint8)
