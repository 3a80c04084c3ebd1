"""A merged mesh taken apart: the ground, separate bodies, and the buildings that they make up."""

from itertools import pairwise

import numpy as np

from viewer.arrays import (
    coarse,
    components,
    distinct,
    gather,
    group_best,
    group_max,
    group_min,
    group_sum,
    label_count,
)
from viewer.buildings.boxtree import AT_ONCE, Ration
from viewer.buildings.mend.overhead import Overhead, largest
from viewer.buildings.mend.topology import WeldedMesh
from viewer.buildings.plane import plan

GENTLE = 0.7  # the least Z of a normal of the ground
TOUCHING, SILL, PLINTH, HANGING = 0.17, 0.2, 0.34, 0.7  # in storeys
SMALLER = 0.7  # what hangs on a building has less than this share of its roof
STACKED = 0.15  # the share of a body that must lie over or under another to be one building
SAMPLES = 16
_SPOTS = np.array([[4, 1, 1], [1, 4, 1], [1, 1, 4]]) / 6


def connected(mesh: WeldedMesh, twin: np.ndarray, label: np.ndarray) -> np.ndarray:
    """Number the sets of triangles that are joined by edges and have the same label."""
    one, other = mesh.edges.triangle[twin >= 0], mesh.edges.triangle[twin[twin >= 0]]
    alike = label[one] == label[other]
    return components(len(label), one[alike], other[alike])


def find_ground(mesh: WeldedMesh, twin: np.ndarray, storey: float) -> np.ndarray:
    """Low plinths, and gentle slopes that lie low with no walls under them."""
    gentle = mesh.normals[:, 2] > GENTLE
    region = connected(mesh, twin, gentle)
    count, heights = label_count(region), mesh.triangles[..., 2]
    rise = group_min(region, heights.min(axis=1), count) - heights.min()
    spread = group_sum(region, mesh.area_vectors[:, 2] * gentle, count)
    level = spread > 0.99 * group_sum(region, mesh.areas, count)
    plinth = level & (rise <= min(PLINTH * storey, 0.1 * np.ptp(heights)))
    sill = (_breadth(mesh, region) < SILL * storey) & (rise > TOUCHING * storey)

    edges, beside = mesh.edges[twin >= 0], mesh.edges.triangle[twin[twin >= 0]]
    brink = np.minimum(mesh.vertices[edges.start, 2], mesh.vertices[edges.end, 2])
    drops = ~gentle[beside] & (heights[beside].min(axis=1) < brink - mesh.tolerance)
    sheet = group_sum(region[edges.triangle], drops, count) == 0
    standing = heights.max(axis=1)[np.abs(mesh.normals[:, 2]) < GENTLE] - heights.min()
    low_lying = rise <= 0.3 * (np.median(standing) if len(standing) else 0)
    # Terrain may have a skirt round it, but then it carries many roofs and outspreads them.
    carries_town = (spread > 0.5 * spread.sum()) & (np.count_nonzero(spread) > 8)
    terrain = low_lying & (sheet | carries_town)
    return gentle & ((plinth | terrain) & ~sill)[region]


def _breadth(mesh: WeldedMesh, region: np.ndarray) -> np.ndarray:
    """Of each region in plan: twice the standard deviation of its corners, where that is least."""
    points, owner = plan(mesh.triangles).ravel(), np.repeat(region, 3)
    count, corners = label_count(region), np.bincount(owner)
    spoke = points - (group_sum(owner, points, count) / corners)[owner]
    least = group_sum(owner, np.abs(spoke) ** 2, count) - np.abs(group_sum(owner, spoke**2, count))
    return np.sqrt(2 * np.maximum(least, 0) / corners)


def group_bodies(
    mesh: WeldedMesh, solid: np.ndarray, ground: np.ndarray, storey: float
) -> np.ndarray:
    """Each triangle's building: bodies that stand on, in or against one another are one."""
    count, heights = label_count(solid), mesh.triangles[..., 2]
    bottom = group_min(solid, heights.min(axis=1), count)
    top = group_max(solid, heights.max(axis=1), count)
    skyward = (mesh.normals[:, 2] > 0.05) & ~ground
    roof_area = group_sum(solid, mesh.area_vectors[:, 2] * skyward, count)
    # A pane, a sign or a ledge belongs to what is just behind it.
    fitting = (roof_area < 0.4 * storey**2) | (top - bottom < 0.5 * storey)
    size = np.where(skyward, mesh.area_vectors[:, 2], np.where(fitting[solid], mesh.areas, 0))
    sample = largest(solid, np.where(ground, 0, size), SAMPLES)
    sample = sample[(size[sample] > 0) & ~ground[sample]]
    behind = mesh.normals[sample] * (1, 1, 0) * np.where(skyward[sample], 0, -0.2 * storey)[:, None]
    points = (_SPOTS @ mesh.triangles[sample] + behind[:, None]).reshape(-1, 3)
    owner, weight = np.repeat(solid[sample], 3), np.repeat(size[sample], 3)

    roofs = Overhead(mesh, skyward, span=(bottom[solid], top[solid]))
    one, other, shared = _stacked(roofs, solid, points, owner, weight, (bottom, top), storey)
    share = shared / group_sum(owner, weight, count)[one]
    joined = share > np.where(fitting[one], 0.05, STACKED)
    # A fitting takes one host, or a cornice along a terrace would make all its houses one.
    share = np.where(joined, share + 1e-9 * roof_area[other], 0)
    joined &= ~fitting[one] | (share >= group_max(one, share, count)[one])
    body = components(count, one[joined], other[joined])

    # A balcony, a floor or a bridge may only touch its host, but it hangs clear of the host's foot.
    count = label_count(body)
    bottom, top = group_min(body, bottom, count), group_max(body, top, count)
    spread, slight = group_max(body, roof_area, count), group_sum(body, ~fitting, count) == 0
    body = body[solid]
    roofs = Overhead(mesh, skyward, span=(bottom[body], heights.max(axis=1)), label=body)
    guest, host = _beside(mesh, body, ground, roofs, storey)
    hangs = bottom[guest] > bottom[host] + np.where(slight[guest], TOUCHING, HANGING) * storey
    hangs &= spread[guest] < np.where(slight[guest], 1, SMALLER) * spread[host]
    guest, host = guest[hangs], host[hangs]
    best = group_best(guest, count, coarse(spread[host], 0.01), top[host])
    building = components(count, guest[best[best >= 0]], host[best[best >= 0]])
    return _in_stable_order(mesh, building[body], ground)


def _stacked(
    roofs: Overhead,
    solid: np.ndarray,
    points: np.ndarray,
    owner: np.ndarray,
    weight: np.ndarray,
    extent: tuple[np.ndarray, np.ndarray],
    storey: float,
) -> list[np.ndarray]:
    """Pairs of solids whose heights touch, and the weight of the first's points that the second's
    roof is over or under. `owner` is each point's solid, in rising order.
    """
    count, ration = len(extent[0]), Ration(np.ones(len(points)))

    def of_points(part: slice) -> tuple[np.ndarray, ...]:
        bottom, top = (each[owner[part]] for each in extent)

        def touches(point: np.ndarray, low: np.ndarray, high: np.ndarray) -> np.ndarray:
            gap = np.maximum(low[2] - top[point], bottom[point] - high[2])
            return (gap < TOUCHING * storey) & ration.allows(point + part.start)

        keys = [np.zeros(0, int)]
        for point, triangle, _ in roofs.search(points[part], touches):
            ration.spend(point := point + part.start)
            keys.append((point * count + solid[triangle])[solid[triangle] != owner[point]])
        point, other = np.divmod(distinct(np.concatenate(keys)), count)
        pairs, pair = np.unique(owner[point] * count + other, return_inverse=True)
        return *np.divmod(pairs, count), group_sum(pair, weight[point], len(pairs))

    # Crossings far outnumber pairs, so they are summed for a few whole solids at a time.
    firsts = np.searchsorted(owner, owner[::AT_ONCE]).tolist()
    found = [of_points(slice(*ends)) for ends in pairwise([*firsts, len(points)])]
    return gather(found, int, int, float)


def _beside(
    mesh: WeldedMesh, body: np.ndarray, ground: np.ndarray, roofs: Overhead, storey: float
) -> tuple[np.ndarray, np.ndarray]:
    """Pairs of bodies, of which the first has a side under or against the roof of the second,
    and above its foot.
    """
    sides = (np.abs(mesh.normals[:, 2]) < GENTLE) & ~ground
    sample = largest(body, mesh.areas * sides, SAMPLES)
    sample = sample[sides[sample]]
    before = mesh.triangles[sample].mean(axis=1) + mesh.normals[sample] * 0.05 * storey
    level, guest = before[:, 2].copy(), body[sample]
    last_host, ration, found = guest.copy(), Ration(np.ones(len(sample))), []

    def is_new(point: np.ndarray, low: np.ndarray, high: np.ndarray) -> np.ndarray:
        known = (low[3] == high[3]) & ((low[3] == guest[point]) | (low[3] == last_host[point]))
        return (low[2] < level[point]) & (level[point] < high[2]) & ~known & ration.allows(point)

    for point, triangle, height in roofs.search(before, is_new):
        point, host = point[height > level[point]], body[triangle[height > level[point]]]
        ration.spend(point)
        last_host[point] = host
        found.append((distinct(point * len(body) + host),))
    point, host = np.divmod(distinct(*gather(found, int)), len(body))
    return guest[point], host


def _in_stable_order(mesh: WeldedMesh, building: np.ndarray, ground: np.ndarray) -> np.ndarray:
    """Renumber by size and place, which neither rotation nor the order of triangles changes."""
    count = label_count(building)
    area = group_sum(building, mesh.areas, count)
    centre = group_sum(building, plan(mesh.triangles).mean(axis=1) * mesh.areas, count) / area
    spoke = centre - np.average(centre, weights=area)
    compass = (np.angle(spoke) + 0.4) % (2 * np.pi)
    is_ground = group_max(building, ground, count)
    keys = compass, coarse(np.abs(spoke), 0.05), -coarse(np.sqrt(area), 0.02), is_ground
    return np.argsort(np.lexsort(keys))[building]


def ground_levels(mesh: WeldedMesh, building: np.ndarray, ground: np.ndarray) -> np.ndarray:
    """The mean height of the ground under each building's corners, or -inf where there is none."""
    count = label_count(building)
    sample = largest(building, np.where(ground, 0, mesh.areas), SAMPLES)
    sample = sample[~ground[sample]]
    point, _, height = Overhead(mesh, ground).crossings(mesh.triangles[sample].reshape(-1, 3))
    owner = building[sample][point // 3]
    hits = np.bincount(owner, minlength=count)
    return np.where(hits > 0, group_sum(owner, height, count) / np.maximum(hits, 1), -np.inf)
