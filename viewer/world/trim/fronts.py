"""Balconies before the windows of homes, and awnings over shop fronts."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from viewer.arrays import Rows, ceil, floor, group_max, ranges
from viewer.buildings.plane import plan
from viewer.buildings.shell import Kind
from viewer.world.directing.table import Directed
from viewer.world.hashing import chances, hash32
from viewer.world.records import AWNING_REACH, BALCONY_REACH, SHOP_HEAD, Finish, Use
from viewer.world.trim.finishes import Tile
from viewer.world.trim.quads import (
    BOTTOM,
    FRONT,
    LEFT,
    PART,
    RIGHT,
    TOP,
    Quads,
    band,
    box,
    points,
    quads,
)
from viewer.world.trim.solids import Blocks
from viewer.world.trim.survey import Survey
from viewer.world.trim.wishes import ALWAYS

MAX_FRONTS = 4000  # balconies, and as many awnings

_MOST_TRIED = 300_000  # cells
_MOST_STOREYS = 16  # of a building that gets balconies unasked
_SMALLEST = (2.0, 2.3)  # metres: the width and height of a room that gets either
_RAIL = 1.02  # metres high
# A balcony's thickness, in storeys. spill.glsl lights what lies over 0.05 below a floor from the
# storey below, as the slab's underside must be.
_SLAB = 0.055
_IRON = (0.018, 0.02, 0.022)
_CANVAS = np.array(
    [
        (0.3, 0.025, 0.025),
        (0.02, 0.12, 0.06),
        (0.025, 0.06, 0.17),
        (0.5, 0.42, 0.3),
        (0.04, 0.04, 0.045),
        (0.5, 0.22, 0.04),
    ]
)


class Front(IntEnum):
    BALCONY = 0
    AWNING = 1


@dataclass(frozen=True)
class Places(Rows):
    face: np.ndarray
    column: np.ndarray
    storey: np.ndarray


def place_fronts(
    survey: Survey, directed: Directed, wishes: np.ndarray, first_style: int
) -> tuple[np.ndarray, Places]:
    site, faces = survey.site, directed.faces
    places = _candidates(survey, directed, wishes, first_style)
    face, building = places.face, site.building_of_face[places.face]
    cell = directed.cells_at(face, places.column, places.storey)
    use, style = directed.directions["use"][cell["direction"]], directed.styles_at(face, cell)
    style -= first_style
    seed, wall = hash32(cell["room"] + places.storey, faces["seed"][face]), site.wall_of_face[face]

    share = wishes["balconies"][style]
    usual = (use == Use.HOME) & (site.walls.levels[wall] <= _MOST_STOREYS)
    balcony = (share == ALWAYS) | usual & (_dice(survey, building)[:, 0] < share)
    balcony &= (places.storey > 0) & (use != Use.SHOP) & _in_pattern(survey, places)
    awning = (use == Use.SHOP) & (chances(hash32(seed + 6))[:, 0] < wishes["awnings"][style])
    chosen = np.zeros(len(face), bool)
    for wanted in (balcony & (cell["depth"] > 0), awning & (cell["depth"] > 0)):
        chosen |= wanted & _whole_buildings(building, wanted, MAX_FRONTS)

    places, awning, building = places[chosen], awning[chosen], building[chosen]
    own = {name: faces[name][places.face] for name in ("origin", "right", "room_width")}
    width, height = own["room_width"], faces["storey_height"][places.face]
    parts = np.zeros(len(places), PART)
    parts["kind"], parts["building"], parts["style"] = awning, building, style[chosen]
    parts["seed"] = np.where(awning, hash32(seed[chosen] + 6), survey.seed[building])
    parts["origin"] = own["origin"] + own["right"] * ((places.column + 0.5) * width)[:, None]
    parts["origin"][:, 2] += (places.storey + 0.5) * height
    parts["heading"], parts["size"] = plan(own["right"]), points(width, 0, height)

    # It needs space for its like on the other side of a yard, and for what stands on a roof below.
    level = parts["origin"][:, 2] - height / 2
    low, high = -width / 2 + 0.1 - 2.6j, width / 2 - 0.1 - 0.02j
    bottom = level + np.where(awning, 0.5, -2.5)
    space = Blocks(plan(parts["origin"]), parts["heading"], low, high, bottom, level + height - 0.1)
    clear = survey.solids.leave_clear(space)
    return parts[clear], places[clear]


def _dice(survey: Survey, building: np.ndarray) -> np.ndarray:
    return chances(hash32(survey.seed + 1))[building]


def _whole_buildings(building: np.ndarray, cost: np.ndarray, most: int) -> np.ndarray:
    """Of rows in the order of their buildings' ranks: those of the buildings that fit in `most`."""
    return group_max(building, np.cumsum(cost), building.max(initial=0) + 1)[building] <= most


def _candidates(survey: Survey, directed: Directed, wishes: np.ndarray, first_style: int) -> Places:
    """The cells that lie wholly on one upright face and may want either, by rank."""
    faces, building = directed.faces, survey.site.building_of_face
    face = np.flatnonzero(survey.batch[building] >= 0)
    face = face[np.argsort(survey.rank[building[face]], kind="stable")]
    own = faces[face]
    usable = (own["kind"] == Kind.WALL) & (own["columns"] > 0) & (abs(own["normal"][:, 2]) < 0.01)
    usable &= (own["room_width"] > _SMALLEST[0]) & (own["storey_height"] > _SMALLEST[1])
    face, own = face[usable], own[usable]

    ruled = directed.directions["style"][directed.directions["style"] > 0] - first_style
    share = wishes["balconies"][own["style"] - first_style]
    share = np.maximum(share, wishes["balconies"][ruled].max(initial=0))
    storeys = np.where(_dice(survey, building[face])[:, 0] < share, own["storeys"], 1).clip(max=255)
    first = ceil(own["extent"][:, 0] / own["room_width"] - 0.01).clip(0)
    end = floor(own["extent"][:, 2] / own["room_width"] + 0.01).clip(first, own["columns"])
    cells = (end - first).clip(0) * storeys
    at, index = ranges(0, cells * _whole_buildings(building[face], cells, _MOST_TRIED))
    column, storey = np.divmod(index, storeys[at])
    return Places(face[at], first[at] + column, storey)


def _in_pattern(survey: Survey, places: Places) -> np.ndarray:
    """Stacks of balconies stand evenly from both ends of a wall, and leave its corners bare."""
    walls, wall = survey.site.walls, survey.site.wall_of_face[places.face]
    columns, building = walls.columns[wall], walls.building[wall]
    widest = group_max(walls.building, walls.columns, len(survey.rank))[building]
    from_end = np.minimum(places.column, columns - 1 - places.column)
    period = np.array([1, 2, 2, 3])[floor(4 * _dice(survey, building)[:, 1])]
    return (from_end > 0) & ((from_end - 1) % period == 0) | (widest < 3) & (columns == widest)


def front_quads(parts: np.ndarray, styles: np.ndarray) -> Iterator[Quads]:
    for kind, shape in ((Front.BALCONY, _balconies), (Front.AWNING, _awnings)):
        own = parts[parts["kind"] == kind]
        if len(own):
            yield from shape(own, styles[own["style"]])


def _balconies(parts: np.ndarray, style: np.ndarray) -> Iterator[Quads]:
    """As wide as the room's windows, and a little more."""
    width, _, height = parts["size"].T
    margin = (1 - style["window_width"]) * width / style["windows"] / 2 - 0.25
    half, level = width / 2 - margin.clip(0.2), -height / 2
    low, high = points(-half, -BALCONY_REACH, level - _SLAB * height), points(half, 0, level + 0.02)
    yield quads(parts, box(low, high, FRONT, RIGHT, LEFT), style["trim_color"], foot=0.85)
    yield quads(parts, box(low, high, TOP), 0.4 * style["trim_color"])
    yield quads(parts, box(low, high, BOTTOM), 0.7 * style["trim_color"])

    low, high = (
        points(0.03 - half, 0.03 - BALCONY_REACH, level),
        points(half - 0.03, 0, level + _RAIL),
    )
    walled = np.isin(style["finish"], (Finish.PANELS, Finish.SPANDREL))
    railings = box(low[~walled], high[~walled], FRONT, RIGHT, LEFT)
    yield quads(parts[~walled], railings, _IRON, Tile.RAILING)
    low, high = low[walled], high[walled]
    color = style["wall_color"][walled]
    yield quads(parts[walled], box(low, high, RIGHT, LEFT), _IRON, Tile.RAILING)
    panel = box(low, points(high[:, 0], low[:, 1] + 0.1, high[:, 2]), *range(5))
    yield quads(parts[walled], panel, color, foot=0.9)


def _awnings(parts: np.ndarray, style: np.ndarray) -> Iterator[Quads]:
    """It hangs from under the fascia, which it leaves in view from across the pavement."""
    width, _, height = parts["size"].T
    dice = chances(parts["seed"])
    color = _CANVAS[floor(dice[:, 1] * len(_CANVAS))]
    tile = np.where(dice[:, 2] < 0.4, Tile.STRIPES, Tile.PLAIN)
    half = width / 2 - np.minimum(style["pier_width"] / 2, 0.3 * width) - 0.12
    across, head = half[:, None] * (-1, 1), ((SHOP_HEAD - 0.5) * height)[:, None]
    top, edge = points(across, 0, head), points(across, -AWNING_REACH, head - 0.36)
    hem = edge - (0, 0, 0.16)
    cheeks = np.stack([edge, top - (0, 0, 0.36), top, top], axis=2)
    cheeks[:, 0] = cheeks[:, 0, [1, 0, 3, 3]]
    outside = np.concatenate([band(hem, edge), band(edge, top), cheeks], axis=1)
    yield quads(parts, outside, color, tile)
    yield quads(parts, outside[:, :, [1, 0, 3, 2]], 0.8 * color, tile)
