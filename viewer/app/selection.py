"""What is selected: a rule's `where`, worded as well as it can be, and its outline."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from viewer.app import labels
from viewer.app.picking import Entry, Hit, entry_bounds, placed_entries
from viewer.camera import Vector, corners, vector
from viewer.scene.schema import Where
from viewer.scene.values import word
from viewer.world.placing import extent as bounds_of
from viewer.world.rules import pointing
from viewer.world.rules.points import REACH, spot_at
from viewer.world.rules.selection import select
from viewer.world.world import World

EXTENTS = ("window", "storey", "wall", "building")

_NO_LINES = np.zeros((0, 2, 3))
_BOX_EDGES = [(low, low | bit) for low in range(8) for bit in (1, 2, 4) if not low & bit]


@dataclass(frozen=True)
class Selection:
    entry: Entry
    where: Where | None = None
    """None for what rules cannot direct, such as a prop."""
    point: Vector | None = None
    """On a wall. With one, the selection can be widened and narrowed."""
    extent: str = "building"


def select_hit(world: World, hit: Hit) -> Selection:
    """The window there or, on a roof or a blank wall, the least that a rule can direct."""
    point = vector(np.round(hit.point, 2))
    for extent in EXTENTS if hit.entry[0] == "building" else ():
        if found := select_around(world, hit.entry, point, extent):
            return found
    return select_entry(world, hit.entry)


def select_around(world: World, entry: Entry, point: Vector, extent: str) -> Selection | None:
    """None if there is no such thing at the point. A rule that selects the same lends its words."""
    clicked = _where(at=point, extent=extent)
    if not len(lines := lines_of(world, clicked)):
        return None
    wordings = dict.fromkeys(_wordings(world, clicked, lines))
    same = (where for where in wordings if _same_lines(lines_of(world, where), lines))
    return Selection(entry, next(same, clicked), point, extent)


def select_entry(world: World, entry: Entry) -> Selection:
    name, index = entry
    if name == "rule":
        where = world.scene.rule[index].where
        return Selection(entry, where, where.at, where.extent)
    if name == "prop":
        return Selection(entry)
    placed = placed_entries(world)[entry]
    if own := world.scene.building[index].name:
        return Selection(entry, _where(building=own))
    if len(np.unique(placed.shell.buildings["family"])) != 1 or not len(placed.shell.triangles):
        return Selection(entry)
    point = vector(np.round(placed.to_scene(placed.shell.triangles[0]).mean(axis=0), 2))
    found = select_around(world, entry, point, "building")
    return Selection(entry, found.where if found else None)


def names_in(world: World, index: int) -> list[str]:
    """What rules can call the buildings of one entry: the names, and then the ids."""
    placed = placed_entries(world)["building", index]
    if not (world.fitted and placed.shell.features and placed in world.fitted.buildings):
        return []
    site = world.fitted.site
    own = np.flatnonzero(site.entry == world.fitted.buildings.index(placed))
    names = {name for building in own.tolist() if (name := site.directory.name_of(building))}
    return sorted(names, key=lambda name: (any(map(str.isdigit, name)), name.casefold()))


def outline(world: World, selection: Selection) -> np.ndarray:
    """(N, 2, 3) lines in the scene."""
    lines = lines_of(world, selection.where) if selection.where else _NO_LINES
    if len(lines) or selection.entry[0] == "rule":
        return lines
    return corners(entry_bounds(world, selection.entry))[np.array(_BOX_EDGES)]


def lines_of(world: World, where: Where) -> np.ndarray:
    if not (world.fitted and world.fitted.buildings):
        return _NO_LINES
    return pointing.outline(world.fitted, where, world.scene.light.north)


def overlaps(world: World, where: Where, lines: np.ndarray, other: Where) -> bool:
    """Whether `other` may select some of what `where` does, whose outline is `lines`."""
    if not (world.fitted and len(lines)):
        return False
    bounds = bounds_of(lines)
    if other.at and other.extent == "window":
        return _is_near(other.at, bounds)
    site, north = world.fitted.site, world.scene.light.north
    if not np.isin(select(site, where, north)[0], select(site, other, north)[0]).any():
        return False
    heights = lines_of(world, other)[..., 2]
    return bool(
        heights.size and heights.min() + 0.1 < bounds[1, 2] and heights.max() - 0.1 > bounds[0, 2]
    )


def description(world: World, selection: Selection) -> tuple[str, str]:
    """A title, and a line of detail."""
    found = _describe(world, selection.point) if selection.point else None
    if not found:
        return labels.words(labels.selected(selection.where or Where())), ""
    storey = "ground floor" if found.storey == 0 else f"storey {found.storey}"
    facing = found.facing and f"facing {found.facing}"
    tags = ", ".join(f"{key}={value}" for key, value in list(found.tags.items())[:12])
    window = [found.room and labels.room_title(found.room), storey, facing]
    what, detail = {
        "window": ("window", ", ".join(filter(None, window))),
        "storey": (storey, "Its windows on every side"),
        "wall": (f"{found.facing or ''} wall".strip(), "Its windows on every storey"),
        "building": ("building", tags or "All its windows"),
    }[selection.extent]
    if found.building and selection.extent == "building":
        return found.building, detail
    return labels.words(what) + (f" of {found.building}" if found.building else ""), detail


def _describe(world: World, point: Vector) -> pointing.Description | None:
    return pointing.describe(world.fitted, point, world.scene.light.north) if world.fitted else None


def _wordings(world: World, clicked: Where, lines: np.ndarray) -> Iterator[Where]:
    """Others that may select what a click did, best first."""
    assert clicked.at
    bounds, found = bounds_of(lines), _describe(world, clicked.at)
    name = found.building if found else None
    ruled = [rule.where for rule in reversed(world.scene.rule)]
    near = [w for w in ruled if w.extent == clicked.extent and w.at and _is_near(w.at, bounds)]
    if clicked.extent == "window":
        # Its middle stays on it if the wall changes a little. A wide room has several windows.
        middle = _where(at=np.round(bounds.mean(axis=0), 2).tolist())
        yield from (w for w in (*near, middle) if _bay(world, w) == _bay(world, clicked))
        return
    yield from near
    yield from (where for where in ruled if word(name) in map(word, where.building or ()))
    if found and name:
        storey = found.storey if clicked.extent == "storey" else None
        facing = found.facing if clicked.extent == "wall" else None
        yield _where(building=name, storeys=storey, facing=facing)


def _bay(world: World, where: Where) -> tuple[int, int, int] | None:
    spot = spot_at(world.fitted.site, where.at) if world.fitted and where.at else None
    return (spot.wall, spot.column, spot.storey) if spot else None


def _is_near(point: Vector, bounds: np.ndarray) -> bool:
    return all(
        low - REACH <= x <= high + REACH for x, low, high in zip(point, *bounds, strict=True)
    )


def _where(**keys: Any) -> Where:
    defaults = (("extent", "window"),)
    return Where(**{k: v for k, v in keys.items() if v is not None and (k, v) not in defaults})


def _same_lines(one: np.ndarray, other: np.ndarray) -> bool:
    if one.shape != other.shape:
        return False
    one, other = (np.sort(lines.reshape(-1, 3), axis=0) for lines in (one, other))
    return np.allclose(one, other, rtol=0, atol=1e-3)
