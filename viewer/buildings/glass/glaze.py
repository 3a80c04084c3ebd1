"""From a surface and a scene's keys to a shell of panes with rooms behind them."""

import json
from dataclasses import dataclass, replace

import numpy as np

from viewer.arrays import coarse, group_max, group_min, label_count, label_rows
from viewer.buildings.glass.find import Found, find_panes, marked_panes
from viewer.buildings.glass.floors import LOWEST
from viewer.buildings.glass.marks import read_marks
from viewer.buildings.glass.objects import Objects
from viewer.buildings.glass.rooms import Rooms, fit_windows
from viewer.buildings.glass.surface import Patches, Surface
from viewer.buildings.glass.windows import stacking
from viewer.buildings.measures import RoomSize
from viewer.buildings.mend.advice import TALLER_THAN_ANY
from viewer.buildings.report import log
from viewer.buildings.shell import BUILDING, CELL, FACE, USES, Shell
from viewer.scene.schema import Building

# In storeys.
TOY = 0.8  # a model that is lower or narrower is not at true scale
WINDOW = 0.45  # the height of a usual one
DISPLAY = 0.65, 0.4  # the least width and height of a shop's window
STALL_RISER = 0.06  # under a shop's window. A patio door has none

MOST_NAMES = 4  # in the line that says what was found


@dataclass(frozen=True)
class Glazed:
    shell: Shell  # of the panes alone, with one building for each object
    is_pane: np.ndarray  # of each of the mesh's triangles


def yardstick(surface: Surface, storey: float) -> float:
    """A storey's height in the model: a guess, where it is a toy or in millimetres."""
    width, depth, height = np.ptp(surface.mesh.vertices, axis=0).tolist()
    is_toy = min(height, max(width, depth)) < TOY * storey
    to_scale = not is_toy and height <= TALLER_THAN_ANY * storey / 3
    return storey if to_scale or not height else height / 2.5


def glaze(
    surface: Surface, objects: Objects, building: Building, room_size: RoomSize
) -> Glazed | None:
    """None if no glass is found, and the scene names none."""
    storey, none = yardstick(surface, room_size[2]), surface.patches[:0]
    found = find_panes(surface, objects, storey) if building.glass is None else Found(none, none)
    marks = read_marks(surface, building)
    panes = marked_panes(
        surface, objects, marks, Patches.join(found.by_material, found.by_shape), storey
    )
    if not (found or len(panes) or building.glass):
        return None
    factor = _own_scale(panes, objects, storey, room_size[2])
    width, depth, height = np.multiply(room_size, factor)
    shell = _shell(surface, panes, objects, (width, depth, height))
    if factor < 1:  # a type of room states its depth at true scale
        shell.cells["depth"] = np.minimum(shell.cells["depth"], depth)
    if found and building.file:
        log.info("%s: %s", building.file.name, _account(surface, found, panes))
    return Glazed(shell, np.isin(surface.patch, panes.number))


def _own_scale(panes: Patches, objects: Objects, yardstick: float, storey: float) -> float:
    """Rooms are of their stated size, unless the model's windows show that it is a toy."""
    if not len(panes):
        return 1
    pitch, height = stacking(panes, objects.label[panes.triangle]), np.quantile(panes.height, 0.7)
    if yardstick != storey:
        return (pitch or float(height) / WINDOW) / storey
    return pitch / storey if 1.8 * height < pitch < LOWEST * storey else 1


def with_glass_names(shell: Shell, names: tuple[str, ...]) -> Shell:
    """From faces whose `glass` is an index into all of a model's materials."""
    used, shell.faces["glass"] = np.unique(shell.faces["glass"], return_inverse=True)
    return replace(shell, glass_names=tuple(names[index] for index in used))


def no_panes(buildings: np.ndarray) -> Shell:
    faces, cells = np.zeros(0, FACE), np.zeros(0, CELL)
    return Shell(np.zeros((0, 3, 3)), np.zeros(0, np.int32), faces, cells, buildings)


def _shell(surface: Surface, panes: Patches, objects: Objects, room_size: RoomSize) -> Shell:
    buildings = np.zeros(len(objects.base), BUILDING)
    buildings["base"], buildings["height"] = objects.base, objects.top - objects.base
    buildings["family"] = np.arange(len(buildings))
    if not len(panes):
        return no_panes(buildings)
    rooms, mesh = fit_windows(surface, panes, objects, room_size), surface.mesh
    buildings["rooms"] = rooms.counts
    buildings["use"] = _uses(surface, panes, objects, rooms, room_size[2])
    number = np.full(len(surface.patches), -1, np.int32)
    number[panes.number] = np.arange(len(panes))
    kept = np.flatnonzero(number[surface.patch] >= 0)
    face, triangles = number[surface.patch[kept]], mesh.triangles[kept]
    backward = (mesh.normals[kept] * panes.normal[face]).sum(axis=1) < 0
    triangles[backward] = triangles[backward, ::-1]
    shell = Shell(triangles, face, rooms.faces, rooms.cells, buildings)
    return with_glass_names(shell, surface.names)


def _uses(
    surface: Surface, panes: Patches, objects: Objects, rooms: Rooms, storey: float
) -> np.ndarray:
    """A low building with a pitched roof is a home. Else one with display windows has shops."""
    count, patches = len(objects.base), surface.patches
    owner, up = objects.label[patches.triangle], patches.normal[:, 2]
    high = patches.top > (objects.base + 0.6 * (objects.top - objects.base))[owner]
    pitched, flat = (
        np.bincount(owner, patches.area * np.abs(up) * (slope & high), count)
        for slope in ((np.abs(up) > 0.3) & (np.abs(up) < 0.97), up >= 0.97)
    )
    building = rooms.faces["building"]
    storeys = group_max(building, rooms.faces["storeys"], count)
    house = (pitched > flat) & (storeys <= 3)

    window, windows = rooms.window, label_count(rooms.window)
    sill = group_min(window, panes.bottom, windows)[window]
    rise = group_max(window, panes.top, windows)[window] - sill
    width = np.bincount(window, panes.area)[window] / rise
    display = (rooms.storey == 0) & (width > DISPLAY[0] * storey) & (rise > DISPLAY[1] * storey)
    display &= (sill > objects.base[building] + STALL_RISER * storey) | (storeys[building] > 2)
    # On a low building they must also dwarf the windows upstairs, or it may be a villa.
    upstairs = group_max(building, width * rise * (rooms.storey > 0), count)[building]
    display &= (storeys[building] > 3) | ((upstairs > 0) & (width * rise > 2 * upstairs))
    # They fill a shop's front. Its sides and back may have plain windows.
    heading = np.angle(panes.direction * np.exp(0.3j))  # no square-on wall is where angles wrap
    side = label_rows(building, coarse(heading, np.pi / 4))
    shown, at_street = panes.area * display, panes.area * (rooms.storey == 0)
    front = (np.bincount(side, shown) > 0.7 * np.bincount(side, at_street))[side]
    shop = np.bincount(building, shown * front - 0.4 * at_street, count) > 0
    return np.select([house, shop], [USES.index("home"), USES.index("shop")])


def _account(surface: Surface, found: Found, panes: Patches) -> str:
    named = panes[np.isin(panes.number, found.by_material.number)]
    names = list(dict.fromkeys(surface.names[index] for index in np.unique(named.material)))
    quoted = [
        json.dumps(name, ensure_ascii=False) if name else "a clear material" for name in names
    ]
    listed = ", ".join(quoted[:MOST_NAMES])
    more = f" and {len(names) - MOST_NAMES} more" if len(names) > MOST_NAMES else ""
    shaped = len(np.intersect1d(panes.number, found.by_shape.number))
    parts = [f"{_count(len(named), 'pane')} of {listed}{more}"] if len(named) else []
    parts += [f"{_count(shaped, 'patch')} shaped like windows"] if shaped else []
    return (
        f"took {' and '.join(parts) or 'nothing'} for glass; change that with `glass`, "
        "`also_glass` or `not_glass` (`glass = []` generates a facade)"
    )


def _count(number: int, noun: str) -> str:
    plural = "es" if noun.endswith("ch") else "s"
    return f"{number} {noun}{plural if number != 1 else ''}"
