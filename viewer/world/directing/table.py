"""The building table: faces, cells, directions, and then what is known of the outdoors."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from viewer.arrays import group_max, starts
from viewer.errors import SettingError
from viewer.texels import Table
from viewer.world.directing.bays import compress, expand
from viewer.world.directing.director import Director
from viewer.world.directing.plan import Plan
from viewer.world.outdoors.build import Outdoors
from viewer.world.records import CELL, DIRECTION, FACE, joined, packed_with_rows, start_after
from viewer.world.rules.book import RuleBook
from viewer.world.site import Site

MAX_CELLS = 40_000_000
_CELLS_AT_ONCE = 200_000  # keeps a batch's arrays small enough to stay in cache


@dataclass(frozen=True, eq=False)
class Directed:
    table: Table
    outdoors_rows: list[int]
    faces: np.ndarray  # these three are views of it
    cells: np.ndarray
    directions: np.ndarray

    def cells_at(self, face: np.ndarray, column: np.ndarray, storey: np.ndarray) -> np.ndarray:
        return self.cells[index_of_cell(self.faces, face, column, storey)]

    def styles_at(self, face: np.ndarray, cell: np.ndarray) -> np.ndarray:
        """Indices into the material table."""
        ruled = self.directions["style"][cell["direction"]].astype(np.int64)
        return np.where(ruled, ruled, self.faces["style"][face])


def index_of_cell(
    faces: np.ndarray, face: np.ndarray, column: np.ndarray, storey: np.ndarray
) -> np.ndarray:
    """Into the directed cells, for places within their faces' grids."""
    first = faces["first_cell"][face] - start_after(len(faces), FACE, CELL)
    return first + column + np.minimum(storey, faces["last_row"][face]) * faces["columns"][face]


def direct(site: Site, plan: Plan, outdoors: Outdoors) -> Directed:
    wheres, keys = [order.where for order in plan.orders], [order.keys for order in plan.orders]
    book, director = RuleBook(site, wheres, keys, plan.north), Director(site, plan)
    rows = _rows(site, book.levels_told_apart(), plan.modern)
    cells, last_row = _cells(site, rows, book, director)
    # The faces are finished in the table, as one more copy of a large city's is 150 MB.
    table, rows_from, views = packed_with_rows(
        (site.faces, cells, director.directions()), outdoors.sections
    )
    faces, winner = views[0], book.on_faces("facade")
    book.warn_of_idle_rules([order.door for order in plan.orders])
    variant = site.variant_of_face
    faces["style"] = np.where(
        variant < 0, faces["style"] + plan.first_style, variant + plan.first_variant
    )
    ruled = np.flatnonzero(winner)
    faces["style"][ruled] = director.styles(winner[ruled], site.building_of_face[ruled])
    roomy = np.flatnonzero(site.wall_of_face >= 0)
    counts, wall = (last_row + 1) * site.walls.columns, site.wall_of_face[roomy]
    first_cell = start_after(len(faces), FACE, CELL)
    faces["first_cell"][roomy] = first_cell + starts(counts)[wall]
    faces["last_row"][roomy] = last_row[wall]
    faces["first_direction"] = start_after(first_cell + int(counts.sum()), CELL, DIRECTION)
    faces["modern"] = plan.modern
    for name, values in outdoors.face_fields.items():
        faces[name] = values
    return Directed(table, rows_from, *views)


def _cells(
    site: Site, rows: np.ndarray, book: RuleBook, director: Director
) -> tuple[np.ndarray, np.ndarray]:
    """Also the last row of each wall's."""
    cells, last_rows = [], [np.zeros(0, int)]
    for batch in _batches(site, rows):
        bays = expand(site, batch, rows[batch])
        kept, last = compress(bays, director.cells(bays, book.on_cells(bays)))
        cells.append(kept)
        last_rows.append(last)
    return joined(cells, CELL), np.concatenate(last_rows)


def _rows(site: Site, levels: np.ndarray, modern: bool) -> np.ndarray:
    """For each wall. Those of a building have as many, so that corners meet row by row."""
    walls = site.walls
    street = 1 + (site.faces["shops"][walls.face] | modern)
    wanted = np.maximum(np.maximum(walls.rows, street), levels[walls.building] - walls.level)
    rows = group_max(walls.building, wanted, len(levels))[walls.building]
    rows = np.minimum(rows, walls.storeys).astype(np.int64)
    if (rows * walls.columns).sum() > MAX_CELLS:
        raise SettingError(
            f"the rules tell over {MAX_CELLS:,} windows apart; select fewer buildings or storeys"
        )
    return rows


def _batches(site: Site, rows: np.ndarray) -> list[slice]:
    """Ranges of walls, which hold whole buildings."""
    building = site.walls.building
    batch = starts(rows * site.walls.columns)[np.searchsorted(building, building)] // _CELLS_AT_ONCE
    ends = np.flatnonzero(np.diff(batch, prepend=-1, append=-1)).tolist()
    return [slice(*pair) for pair in pairwise(ends)]
