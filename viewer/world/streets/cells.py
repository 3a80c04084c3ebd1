"""The ground's table: its edges, and for each cell of a grid a list of those that it can show.

A pixel paints its cell's list (Nehab and Hoppe, 2008), so edges are sharp at any size.
"""

from dataclasses import dataclass

import numpy as np

from viewer.arrays import starts
from viewer.buildings.plane import xy
from viewer.texels import Table
from viewer.world import records
from viewer.world.records import BLOCK_REACH, GROUND_EDGE, KERB_RADIUS, Shape
from viewer.world.streets.edges import Edges, is_area
from viewer.world.streets.raster import Grid, grid_over

_FINEST = 8.0  # metres a cell
_MOST_CELLS = 300_000
_LONGEST_LIST = 255
_MOST_ENTRIES = 2**24 - 1
_OFF_ROUND = np.array([0.3837890625, 0.2138671875])  # keeps middles off edges at round numbers


@dataclass(frozen=True)
class Lists:
    """One row for each entry, by cell and then in the order of painting."""

    grid: Grid
    margin: float  # metres past its cell to which a list is whole, for filtering
    cell: np.ndarray
    edge: np.ndarray
    inside: np.ndarray  # the middle of the cell is in the edge's area


def list_edges(edges: Edges, box: np.ndarray, texel: float) -> Lists:
    """`texel` is that of the far picture, which takes over from pixels wider than the margin."""
    step = max(_FINEST, 2 ** np.ceil(np.log2(np.prod(box[1] - box[0]) / _MOST_CELLS) / 2))
    grid = grid_over(np.array([np.floor(box[0]) - _OFF_ROUND, box[1]]), float(step))
    margin = max(texel, 1.0)
    reach = edges.half_width + np.maximum(edges.pavement, KERB_RADIUS * (edges.shape == Shape.ROAD))
    reach = reach + margin + (edges.shape == Shape.BLOCK) * BLOCK_REACH
    edge, cell = grid.near(edges.start, edges.end, reach + step / 2)

    areas = edges[is_area(edges)]
    owner, filled = grid.inside(areas.start, areas.end, areas.owner)
    filled_keys, keys = filled << 32 | owner, np.sort(cell << 32 | edge)
    cell, edge = keys >> 32, keys & 0xFFFFFFFF
    # An area that fills a whole cell is listed by its first edge, which is too far away to matter.
    whole = ~_is_among(filled_keys, cell << 32 | edges.owner[edge])
    first_edge = np.searchsorted(edges.owner, owner[whole])
    keys = np.sort(np.append(keys, filled[whole] << 32 | first_edge), kind="stable")
    cell, edge = keys >> 32, keys & 0xFFFFFFFF

    lowest, hides = np.zeros(len(grid), int), edges.shape[first_edge] == Shape.AREA
    np.maximum.at(lowest, filled[whole][hides], first_edge[hides])
    shown = edge >= lowest[cell]
    cell, edge = cell[shown], edge[shown]
    inside = _is_among(cell << 32 | edges.owner[edge], np.sort(filled_keys))
    return Lists(grid, margin, cell, edge, inside)


def _is_among(values: np.ndarray, rising: np.ndarray) -> np.ndarray:
    return np.append(rising, -1)[np.searchsorted(rising, values)] == values


def ground_table(edges: Edges, lists: Lists, colors: np.ndarray) -> tuple[Table, list[int]]:
    """With the rows on which its cells and its entries begin. `colors` are those of each Cover."""
    owner = lists.cell << 32 | edges.owner[lists.edge]
    is_last = np.append(owner[1:] != owner[:-1], True)[: len(owner)]
    # A list that is too long loses whole shapes from underneath, and a table that is full its end.
    ends = np.cumsum(np.bincount(lists.cell, minlength=len(lists.grid)))[lists.cell]
    kept = (ends - np.searchsorted(owner, owner) <= _LONGEST_LIST) & (ends <= _MOST_ENTRIES)
    counts = np.bincount(lists.cell[kept], minlength=len(lists.grid))
    cells = starts(counts) << 8 | counts
    entries = (lists.edge << 2 | lists.inside << 1 | is_last)[kept]

    table = np.zeros(len(edges), GROUND_EDGE)
    for name in ("start", "end"):
        table[name] = xy(getattr(edges, name))
    for name in ("shape", "cover", "lanes", "since"):
        table[name] = getattr(edges, name)
    table["half_width"] = (edges.half_width * 100).round()
    table["pavement"] = (edges.pavement * 10).round()
    table["until"] = (edges.until * 10 + 2**15).round().clip(0, 2**16 - 1)
    table["color"] = (np.sqrt(colors.clip(0, 1)) * 255).round()[edges.cover]
    words = [each.astype(np.uint32) for each in (cells, entries)]
    return records.packed_with_rows([table], words)[:2]
