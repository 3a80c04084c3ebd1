"""What a rule's `where` comes to: some buildings, and a filter on their walls, storeys and bays."""

import math
from dataclasses import dataclass, replace
from typing import get_args

import numpy as np

from viewer.arrays import ranges
from viewer.buildings.plane import plan
from viewer.scene.schema.rule import Compass, Range, Where
from viewer.world.directing.bays import Bays, bearing
from viewer.world.rules.directory import spelt
from viewer.world.rules.points import spot_at
from viewer.world.site import Site

COMPASS: tuple[str, ...] = get_args(Compass)
ALL_STOREYS = 2**31

_UPRIGHT = 0.5  # the Z of a normal, under which a face has a compass point
_ONE_WALL = math.cos(math.radians(5)), 0.75  # of two normals, and metres between their planes


@dataclass(frozen=True)
class Filter:
    """None lets everything through. Rules with equal filters are applied together."""

    storeys: tuple[tuple[float, float], ...] | None = None  # ranges, from the top where negative
    bearings: tuple[float, ...] | None = None  # degrees clockwise from +Y
    glass: tuple[int, ...] | None = None
    faces: tuple[int, ...] | None = None
    level: int | None = None
    column: int | None = None

    @property
    def whole_walls(self) -> bool:
        return (self.storeys, self.glass, self.level) == (None, None, None)

    @property
    def levels_told_apart(self) -> int:
        """How many storeys from the street need a row of cells, the last for all the rest."""
        ends = [end for pair in self.storeys or () for end in pair if math.isfinite(end)]
        ends += [] if self.level is None else [self.level]
        return ALL_STOREYS if min(ends, default=0) < 0 else math.ceil(max(ends, default=-1)) + 2

    def cells(self, site: Site, bays: Bays, buildings: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The cells that pass, of those buildings, and which of the buildings each is in."""
        walls, lines = bays.walls, bays.lines
        owner, wall = self._walls(site, bays, buildings)
        which, line = ranges(*self._lines_to_try(bays, wall))
        owner, wall = owner[which], wall[which]
        level, kept = lines.storey[line] + walls.level[wall], lines.real[line]
        if self.storeys is not None:
            levels, within = walls.levels[wall], np.zeros(len(line), bool)
            for low, high in self.storeys:
                within |= (low + levels * (low < 0) <= level) & (
                    level <= high + levels * (high < 0)
                )
            kept &= within
        if self.level is not None:
            kept &= level == self.level

        first = lines.first[line[kept]]
        if self.column is not None:
            which, cell = np.arange(len(first)), first + self.column
        else:
            which, cell = ranges(first, first + walls.columns[wall[kept]])
        owner = owner[kept][which]
        if self.bearings is None:
            return cell, owner
        facing = bays.flat_walls[wall[kept]][which]
        curved = np.flatnonzero(~facing)
        facing[curved] = self._facing(bearing(bays.outward(cell[curved])))
        return cell[facing], owner[facing]

    def _walls(
        self, site: Site, bays: Bays, buildings: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """Which of the buildings, and which wall, for those that may have cells that pass."""
        walls = bays.walls
        ends = (np.searchsorted(walls.building, buildings, side) for side in ("left", "right"))
        owner, wall = ranges(*ends)
        kept = np.diff(bays.wall_lines)[wall] > 0
        if self.glass is not None:
            kept &= np.isin(walls.glass[wall], self.glass)
        if self.faces is not None:
            kept &= np.isin(bays.first_wall + wall, site.wall_of_face[list(self.faces)])
        if self.bearings is not None:
            kept &= self._facing(bays.wall_bearings[wall]) | ~bays.flat_walls[wall]
        return owner[kept], wall[kept]

    def _lines_to_try(self, bays: Bays, wall: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """For each wall, the range of its lines from the lowest storey named to the highest."""
        first, end = bays.wall_lines[wall], bays.wall_lines[wall + 1]
        if not self.storeys:
            return first, end
        levels, row_0 = bays.walls.levels[wall], first - bays.walls.level[wall]
        ends = np.array(self.storeys)[..., None]
        ends = row_0 + ends + levels * (ends < 0)
        low, high = ends[:, 0].min(axis=0), ends[:, 1].max(axis=0)
        return low.clip(first, end - 1).astype(int), (high + 1).clip(first, end).astype(int)

    def lets_faces(self, site: Site, faces: np.ndarray) -> np.ndarray:
        """Which of them pass whole, with or without rooms."""
        kept = np.full(len(faces), self.whole_walls)
        if self.faces is not None:
            kept &= np.isin(faces, self.faces)
        if self.bearings is not None:
            normal = site.faces["normal"][faces]
            kept &= self._facing(bearing(plan(normal))) & (abs(normal[:, 2]) < _UPRIGHT)
        return kept

    def _facing(self, bearings: np.ndarray) -> np.ndarray:
        """A wall that lies exactly between two points of the compass goes to the clockwise one."""
        turns = bearings[:, None] - self.bearings
        return ((turns + 45.01) % 360 < 90).any(axis=1)


def select(site: Site, where: Where, north: float) -> tuple[np.ndarray, Filter]:
    """The buildings, in order, and the filter."""
    chosen, rest = np.ones(len(site.entry), bool), Filter()
    if where.building is not None:
        chosen &= site.directory.named(where.building)
    for key, wanted in (where.tags or {}).items():
        chosen &= site.directory.tagged(key, wanted)
    if where.storeys is not None:
        ends = (each.ends if isinstance(each, Range) else (each, each) for each in where.storeys)
        rest = replace(rest, storeys=tuple(ends))
    if where.facing is not None:
        rest = replace(
            rest, bearings=tuple(north + 45 * COMPASS.index(way) for way in where.facing)
        )
    if where.glass is not None:
        wanted = tuple(map(spelt, where.glass))
        glass = (index for index, name in enumerate(site.glass_names) if spelt(name) in wanted)
        rest = replace(rest, glass=tuple(glass))
    if where.at is None:
        return np.flatnonzero(chosen), rest

    spot = spot_at(site, where.at)
    if spot is None or (spot.wall < 0 and where.extent in ("window", "storey")):
        return np.zeros(0, int), rest
    chosen &= site.whole == site.whole[spot.building]
    if where.extent in ("window", "storey"):
        rest = replace(rest, level=spot.storey + int(site.walls.level[spot.wall]))
    if where.extent == "window":
        rest = replace(rest, faces=(spot.face,), column=spot.column)
    if where.extent == "wall":
        rest = replace(rest, faces=_wall_around(site, spot.face, np.flatnonzero(chosen)))
    return np.flatnonzero(chosen), rest


def _wall_around(site: Site, face: int, buildings: np.ndarray) -> tuple[int, ...]:
    """The faces that curve on from one, or lie in its plane, as the panes of a model's wall do."""
    faces = site.faces_of(buildings)[0]
    own, others, wall = site.faces[face], site.faces[faces], site.wall_of_face[face]
    flush = others["normal"] @ own["normal"] > _ONE_WALL[0]
    flush &= abs((others["origin"] - own["origin"]) @ own["normal"]) < _ONE_WALL[1]
    return tuple(faces[flush | ((site.wall_of_face[faces] == wall) & (wall >= 0))].tolist())
