"""A model taken apart into what stands on its ground: buildings, and things such as trees."""

from dataclasses import dataclass

import numpy as np

from viewer.arrays import (
    ceil,
    components,
    floor,
    group_max,
    group_min,
    label_count,
    label_rows,
    ranges,
)
from viewer.buildings.glass.surface import UP, Surface
from viewer.buildings.mend.bodies import connected, find_ground, ground_levels
from viewer.buildings.mend.meshes import MAX_LEAN, MAX_STATED_LEAN
from viewer.buildings.mend.topology import WeldedMesh, twins
from viewer.buildings.plane import plan, section, xy

# In storeys.
TOUCHING = 0.1
LOW = 1.5  # a lorry is, and a house on stilts is not
NARROW = 0.9  # a bus is, and a garage is not
TALL_WALL = 0.6
WIDEST_CROWN, TALLEST_TREE = 6, 12
LEAST_GROUND = 4  # squared: a lower level patch may be a bonnet or a step

PLUMB = 0.03  # the Z of a normal
MOST_SAMPLES = 1_000_000  # along edges, to find what touches


@dataclass(frozen=True)
class Objects:
    label: np.ndarray  # of each triangle: its object
    base: np.ndarray  # of each object, as are the rest: the height of the ground there
    top: np.ndarray
    is_thing: np.ndarray  # neither a building nor the ground
    is_ground: np.ndarray


def given_objects(mesh: WeldedMesh, label: np.ndarray) -> Objects:
    """Where the file tells its buildings apart."""
    base, top = _heights(mesh, label)
    return Objects(label, base, top, np.zeros(len(base), bool), np.zeros(len(base), bool))


def find_objects(surface: Surface, yardstick: float, storey: float) -> Objects:
    """`yardstick` is a storey at the model's own scale, which for a toy is less than `storey`."""
    mesh = surface.mesh
    twin = twins(mesh)
    ground = find_ground(mesh, twin, yardstick)
    region = connected(mesh, twin, ground)
    ground &= np.bincount(region, mesh.areas)[region] > LEAST_GROUND * yardstick**2
    label = _gather(surface, connected(mesh, twin, ground), ground, yardstick)
    bottom, top = _heights(mesh, label)
    level = ground_levels(mesh, label, ground)
    is_ground = top - np.maximum(bottom, level) < 0.01 * yardstick
    is_ground |= group_max(label, ground, len(top)) > 0
    is_thing = _things(surface, label, is_ground, yardstick, storey)
    base = np.where((level > bottom) & (level < top), level, bottom)
    return Objects(label, base, top, is_thing, is_ground)


def _heights(mesh: WeldedMesh, label: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    count, heights = label_count(label), mesh.triangles[..., 2]
    bottom = group_min(label, heights.min(axis=1), count)
    return bottom, group_max(label, heights.max(axis=1), count)


def _gather(surface: Surface, solid: np.ndarray, ground: np.ndarray, storey: float) -> np.ndarray:
    """Solids are one object if they meet in plan, or one is over the middle of another.

    A crown of leaves may brush a wall, so what is round must be over the other to be part of it.
    """
    mesh, count = surface.mesh, label_count(solid)
    rise, points = np.abs(mesh.normals[:, 2]), plan(mesh.triangles)
    area = np.bincount(solid, mesh.areas)
    sheet = (rise < MAX_STATED_LEAN) & (surface.patches.area[surface.patch] > 0.4 * area[solid])
    square = np.bincount(solid, mesh.areas * ((rise < PLUMB) | (rise > 0.999) | sheet))
    low, high = (
        pick(solid, side(points.real, axis=1), count)
        + 1j * pick(solid, side(points.imag, axis=1), count)
        for pick, side in ((group_min, np.min), (group_max, np.max))
    )
    built = square > 0.3 * area
    built |= np.abs(high - low) > WIDEST_CROWN * storey * np.sqrt(2)
    bottom, top = _heights(mesh, solid)
    site = _site(mesh, solid, ground, top)
    one, other = _meeting_in_plan(mesh, solid, (built & ~site)[solid], TOUCHING * storey)

    ends = np.column_stack([bottom - mesh.tolerance, top + mesh.tolerance])
    middle = np.broadcast_to(xy((low + high) / 2)[:, None], (count, 2, 2))
    # Many parts of one wall need not each look for a roof.
    part = components(count, one, other)
    ask = np.flatnonzero(~site & (np.arange(count) == np.unique(part, return_index=True)[1][part]))
    _, met = surface.tracer.cast(np.dstack([middle, ends])[ask], np.array([-UP, UP]))
    # A crown belongs to its trunk, but not to a house that it shades.
    joins = (met >= 0) & ~site[solid[met]]
    over, size = solid[met[:, 1]], np.abs(high - low)
    joins[:, 1] &= built[over] | (size[ask] < np.maximum(0.5 * storey, 0.25 * size[over]))
    row, way = np.nonzero(joins)
    one, other = np.append(one, ask[row]), np.append(other, solid[met[row, way]])
    return components(count, one, other)[solid]


def _site(mesh: WeldedMesh, solid: np.ndarray, ground: np.ndarray, top: np.ndarray) -> np.ndarray:
    """Which solids are the ground, or the sides and underside that hang from it."""
    on_ground = np.zeros(len(mesh.vertices), bool)
    on_ground[mesh.corners[ground]] = True
    joint = np.where(on_ground[mesh.corners], mesh.triangles[..., 2], -np.inf).max(axis=1)
    return group_max(solid, joint, len(top)) >= top - mesh.tolerance


def _meeting_in_plan(
    mesh: WeldedMesh, solid: np.ndarray, chosen: np.ndarray, step: float
) -> tuple[np.ndarray, np.ndarray]:
    """Pairs of solids whose edges pass through one square of a grid."""
    edges = mesh.edges[chosen[mesh.edges.triangle]]
    edges = edges[np.unique(edges.line << 32 | solid[edges.triangle], return_index=True)[1]]
    start, end = plan(mesh.vertices[edges.start]), plan(mesh.vertices[edges.end])
    step = max(step, np.abs(end - start).sum() / MOST_SAMPLES)
    steps = ceil(np.abs(end - start) / step)
    edge, index = ranges(0, steps + 1)
    points = xy(start[edge] + (end - start)[edge] * index / np.maximum(steps, 1)[edge]) / step
    owner, met = solid[edges.triangle[edge]], []
    for offset in (0.21, 0.71):  # two near points may lie astride a line of one grid
        square = label_rows(floor(points + offset) @ (1 << 32, 1))
        first = np.empty(label_count(square), int)
        first[square] = owner
        met.append(first[square])
    return np.tile(owner, 2), np.concatenate(met)


def _things(
    surface: Surface, label: np.ndarray, is_ground: np.ndarray, yardstick: float, storey: float
) -> np.ndarray:
    """A building has tall walls that come down to the ground. A car and a tree are perched."""
    mesh, patch = surface.mesh, surface.patches[surface.patch]
    bottom, top = _heights(mesh, label)
    height, rise = top - bottom, np.abs(mesh.normals[:, 2])
    side = mesh.areas * np.abs(plan(mesh.normals))
    tall = patch.height > np.minimum(TALL_WALL * storey, 0.45 * height)[label]
    tall &= rise < MAX_LEAN
    footing = tall & (patch.bottom < (bottom + 0.12 * height)[label])
    plumb, walled, footed, whole = (
        np.bincount(label, side * chosen) / np.maximum(np.bincount(label, side), 1e-300)
        for chosen in (rise < PLUMB, tall, footing, patch.height > 0.99 * height[label])
    )
    foot, *body = (
        _girth(mesh, label, bottom + share * height) for share in (0.013, 0.31, 0.47, 0.69)
    )
    perched, low = (foot < 0.5 * np.median(body, axis=0)) & (footed < 0.4), height < LOW * storey
    rounded = (walled < 0.35) | (plumb < 0.2)
    thing = perched & (low | (rounded & (height < TALLEST_TREE * storey)))
    thing |= (plumb < 0.1) & (walled < 0.1) & (height < 2 * LOW * storey)

    # A plain prism that is tall enough for a door may be a shed.
    shed = (whole > 0.9) & (height > TALL_WALL * yardstick)
    small = (height < LOW * yardstick) & (_breadth(mesh, label) < NARROW * yardstick) & ~shed
    if not (thing | small | is_ground).all():
        thing |= small
    return thing & ~is_ground


def _girth(mesh: WeldedMesh, label: np.ndarray, level: np.ndarray) -> np.ndarray:
    """The length of each object's outline at a height."""
    rows, start, end = section(plan(mesh.triangles), mesh.triangles[..., 2] - level[label, None])
    return np.bincount(label[rows], np.abs(end - start), len(level))


def _breadth(mesh: WeldedMesh, label: np.ndarray) -> np.ndarray:
    """Each object's width in plan, across its longest sides."""
    count, outward = label_count(label), plan(mesh.area_vectors)
    doubled = np.abs(outward) * np.exp(2j * np.angle(outward))
    angle = np.arctan2(np.bincount(label, doubled.imag), np.bincount(label, doubled.real)) / 2
    across = (plan(mesh.triangles) * np.exp(-1j * angle)[label, None]).real
    return group_max(label, across.max(axis=1), count) - group_min(label, across.min(axis=1), count)
