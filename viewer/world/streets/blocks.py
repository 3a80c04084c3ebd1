"""Streets where no map has any: a scene's regular grid, or the gaps between its footprints."""

import numpy as np
import shapely

from viewer.arrays import components, group_max, label_count
from viewer.buildings.plane import xy
from viewer.buildings.surroundings import Mapped, Surroundings
from viewer.world.records import Shape
from viewer.world.site import Site
from viewer.world.streets.cover import Plan
from viewer.world.streets.edges import Edges, area_edges
from viewer.world.streets.tags import PAVEMENT

_MOST_STREETS = 150  # each way from the middle of a grid
_FEWEST_BLOCKS = 4
_FEWEST_IN_A_MODEL = 50  # buildings, from which a model is a town
_LONELY = 80.0  # metres between blocks, over which they are not of one town
_NARROWEST = 2.5  # metres, of a street between its kerbs


def grid_corners(block: complex, bounds: np.ndarray, origin: np.ndarray) -> np.ndarray:
    """(rows, columns): the crossings of the blocks that hold `bounds`, which are in the scene."""
    size = np.array([block.real, block.imag])
    low, high = np.floor(bounds[0, :2] / size), np.ceil(bounds[1, :2] / size)
    middle = (low + high) // 2
    low, high = np.maximum(low, middle - _MOST_STREETS), np.minimum(high, middle + _MOST_STREETS)
    x, y = (np.arange(low[at], high[at] + 1) * size[at] - origin[at] for at in (0, 1))
    return x + 1j * y[:, None]


def grid_map(corners: np.ndarray, street: float, plan: Plan, *, gardens: bool) -> Surroundings:
    """As a mapper would draw it. A block with nothing in its middle is a park."""
    start = np.append(corners[:, :-1], corners[:-1])
    end = np.append(corners[:, 1:], corners[1:])
    lanes = 4 if street >= 14 else 2
    road = {"highway": "secondary", "width": str(street), "lanes": str(lanes), "tree_lined": "both"}
    road["@exact"] = "yes"  # a scene's width is believed, where a mapper's may be a slip
    setback = (end - start) / abs(end - start) * (street / 2 + 2.5)
    crossings = np.append(start + setback, end - setback)

    low, high = corners[:-1, :-1].ravel(), corners[1:, 1:].ravel()
    spots = np.linspace(0.35, 0.65, 5)
    tried = low[:, None, None] + np.multiply.outer((high - low).real, spots)[..., None]
    tried = tried + 1j * np.multiply.outer((high - low).imag, spots)[:, None]
    is_park = ~(plan.heights_at(tried) > 0).any(axis=(1, 2))
    inset = (street / 2 + PAVEMENT) * (1 + 1j)
    parks = np.column_stack([low + inset, high - inset])[is_park]
    parks = parks[(xy(parks[:, 1] - parks[:, 0]) > 0).all(axis=1)]
    low, high = np.vstack([corners[[0, -1], [0, -1]], parks]).T
    land = [{"landuse": "retail"}, *[{"leisure": "park"}] * len(parks)]

    parks = parks[: len(parks) * gardens]
    paths = np.concatenate([parks, parks.real + 1j * parks.imag[:, ::-1]])
    lines = np.concatenate([np.column_stack([start, end]), paths])
    path = {"highway": "footway", "surface": "gravel"}
    return Surroundings(
        Mapped(
            np.asarray(shapely.linestrings(xy(lines))), [road] * len(start) + [path] * len(paths)
        ),
        Mapped(np.asarray(shapely.box(low.real, low.imag, high.real, high.imag)), land),
        Mapped(
            np.asarray(shapely.points(xy(crossings))), [{"highway": "crossing"}] * len(crossings)
        ),
    )


def town_blocks(site: Site, ground: float) -> Edges:
    """The outlines of groups of buildings that stand too close for a street to pass between."""
    is_town = np.array(
        [
            len(shell.features) > 0 or len(shell.buildings) >= _FEWEST_IN_A_MODEL
            for shell in (placed.shell for placed in site.placed)
        ],
        bool,
    )
    none = area_edges(np.empty(0, object))
    if not is_town.any() or not len(site.faces):
        return none
    vertices = site.mesh.vertices[::3], site.mesh.vertices[1::3]
    points = np.concatenate([each["position"] for each in vertices])
    face = np.tile(vertices[0]["face"].astype(int), 2)
    building = site.building_of_face[face]
    kept = is_town[site.entry[building]] & site.on_street[building]
    kept &= abs(site.faces["normal"][:, 2])[face] < 0.1
    building, points = np.unique(building[kept], return_inverse=True)[1], points[kept]
    if label_count(building) < _FEWEST_BLOCKS:
        return none
    tops = group_max(building, points[:, 2], label_count(building)) - ground
    pavement = round(float(np.clip(1.5 + np.median(tops) / 12, 2, 4)), 1)
    blocks = _merged(_hulls(points[:, :2], building), 2 * pavement + _NARROWEST)
    around = shapely.bounds(blocks) + np.array([-1, -1, 1, 1]) * _LONELY
    town = components(len(blocks), *shapely.STRtree(blocks).query(shapely.box(*around.T)))
    blocks = blocks[np.bincount(town)[town] >= _FEWEST_BLOCKS]
    if not len(blocks):
        return none
    return area_edges(blocks, shape=Shape.BLOCK, pavement=pavement)


def _hulls(points: np.ndarray, group: np.ndarray) -> np.ndarray:
    order = np.repeat(np.argsort(group, kind="stable"), 1 + (np.bincount(group) == 1).any())
    return shapely.convex_hull(shapely.linestrings(points[order], indices=group[order]))


def _merged(hulls: np.ndarray, gap: float) -> np.ndarray:
    """A group becomes its hull, unless that would take in a street and what is across it."""
    hulls = hulls[shapely.get_dimensions(hulls) == 2]
    if not len(hulls):
        return hulls
    tree, bounds = shapely.STRtree(hulls), shapely.bounds(hulls)
    one, other = tree.query(shapely.box(*(bounds + np.array([-1, -1, 1, 1]) * gap).T))
    one, other = one[one < other], other[one < other]
    close = shapely.dwithin(hulls[one], hulls[other], gap)
    group = components(len(hulls), one[close], other[close])
    joined = np.flatnonzero(np.bincount(group)[group] > 1)
    if not len(joined):
        return hulls
    points, owner = shapely.get_coordinates(hulls[joined], return_index=True)
    names, member = np.unique(group[joined][owner], return_inverse=True)
    wholes = _hulls(points, member)
    whole, met = tree.query(wholes, predicate="intersects")
    sound = np.bincount(whole[group[met] != names[whole]], minlength=len(names)) == 0
    return np.append(hulls[~np.isin(group, names[sound])], wholes[sound])
