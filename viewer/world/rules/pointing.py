"""What lies at a point of the scene, and the outline of what a rule selects."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from viewer.arrays import group_max, group_min, label_rows
from viewer.buildings.plane import plan
from viewer.scene.schema import Where
from viewer.world.directing.bays import Bays, bearing, expand
from viewer.world.fitted import Fitted
from viewer.world.occupants import cell_index, occupants_at, room_of_type
from viewer.world.rules.points import spot_at
from viewer.world.rules.selection import COMPASS, select
from viewer.world.site import Site
from viewer.world.tables import plan_axes

_MOST_OUTLINED = 300_000  # cells. A selection of more is outlined only in part


@dataclass(frozen=True)
class Description:
    building: str | None  # its name or id, as `where.building` takes it
    tags: dict[str, Any]
    facing: str | None  # None on a roof
    storey: int | None  # None on a face with no rooms
    room: str | None  # None where there is no window


def describe(fitted: Fitted, point: tuple[float, float, float], north: float) -> Description | None:
    """None if no wall, roof or window of a fitted building is there."""
    site = fitted.site
    if (spot := spot_at(site, point)) is None:
        return None
    normal = site.faces["normal"][spot.face]
    quarter = int((bearing(plan(normal)) - north + 45.01) // 90)
    storey = room = None
    if spot.wall >= 0:
        storey = spot.storey + int(site.walls.level[spot.wall])
        found = occupants_at(fitted, *np.array([[spot.face], [spot.column], [spot.storey]]))
        room = next(
            (fitted.library.rooms[at].name for at in room_of_type(fitted)[found.type]), None
        )
    return Description(
        building=site.directory.name_of(spot.building),
        tags=site.directory.tags_of(spot.building),
        facing=COMPASS[2 * quarter % 8] if abs(normal[2]) < 0.5 else None,
        storey=storey,
        room=room,
    )


def outline(fitted: Fitted, where: Where, north: float) -> np.ndarray:
    """(N, 2, 3): lines in the scene around the selected bays. A window is its whole room's."""
    site = fitted.site
    buildings, rest = select(site, where, north)
    chosen = np.zeros(len(site.entry), bool)
    chosen[buildings] = True
    rows = site.walls.storeys * chosen[site.walls.building]
    rows[np.cumsum(rows * site.walls.columns) > _MOST_OUTLINED] = 0
    if not rows.any():
        return np.zeros((0, 2, 3))
    bays = expand(site, slice(0, len(rows)), rows)
    cells = rest.cells(site, bays, buildings)[0]
    face = bays.walls.face[bays.wall]
    if rest.column is not None:
        number = fitted.cells["room"][cell_index(fitted, face, bays.column, bays.storey)]
        number = fitted.faces["first_room"][face] + number + bays.storey
        cells = np.union1d(cells, np.flatnonzero(np.isin(number, number[cells]) & bays.roomy))
    return _border(fitted, bays, cells)


def _border(fitted: Fitted, bays: Bays, cells: np.ndarray) -> np.ndarray:
    """The edges that only one of the cells has."""
    wall, own = bays.wall[cells], bays.cells[cells]
    faces = fitted.faces[bays.walls.face[wall]]
    across, up = np.array([[0, 1, 1, 0], [0, 0, 1, 1]])
    column, storey = bays.column[cells, None] + across, bays.storey[cells, None] + up
    start, front = own["start"] - faces["plan_origin"], own["right"] * own["width"][:, None]
    level = start[:, None] + front[:, None] * across[:, None]
    corners = np.dstack([level, storey * faces["storey_height"][:, None]])
    corners = corners @ plan_axes(faces).mT + faces["origin"][:, None]
    if (pane := bays.walls.pane[wall]).any():
        corners[pane] = _on_glass(fitted.site, wall[pane], corners[pane])
    corners = corners + fitted.origin

    middles = ((each + np.roll(each, -1, axis=1)).ravel() for each in (column, storey))
    edge = label_rows(wall.repeat(4), *middles)
    edges = np.stack([corners, np.roll(corners, -1, axis=1)], axis=2).reshape(-1, 2, 3)
    return edges[np.bincount(edge)[edge] == 1]


def _on_glass(site: Site, wall: np.ndarray, corners: np.ndarray) -> np.ndarray:
    """A pane's cells are as large as their rooms. Draw them in to the pane's own sides."""
    owner = site.wall_of_face[site.mesh.vertices["face"].astype(int)]
    kept = np.isin(owner, wall)
    points, owner = site.mesh.vertices["position"][kept], owner[kept]
    for name in "right", "up":
        axes = site.faces[name][site.walls.face]
        along = (points * axes[owner]).sum(axis=1)
        low, high = (end(owner, along, len(axes))[wall, None] for end in (group_min, group_max))
        now = (corners * axes[wall, None]).sum(axis=2)
        corners = corners + (now.clip(low, high) - now)[..., None] * axes[wall, None]
    return corners
