"""Three ways to cover footprints with straight slopes, from Z = 0 at the eaves to 1 at the top."""

from itertools import pairwise

import numpy as np

from viewer.arrays import group_max, group_sum, starts
from viewer.buildings.plane import lifted, plan, unit
from viewer.buildings.rings import Rings
from viewer.buildings.roofs.patches import Patches
from viewer.buildings.roofs.shapes import Shape
from viewer.buildings.roofs.skeleton import Skeleton, straight_skeleton

_HALF_HIP = 0.55  # the share of its height at which a half-hipped roof's gables end
_SALTBOX_RIDGE = 0.35  # the share of the way from the front to the back
_SIDES_OF_A_WING = -0.85  # the cosine between two walls that a gable may join


def under_one_ridge(rings: Rings, shape: Shape, downhill: np.ndarray) -> Patches:
    """The lowest of a few planes, over the footprints. The walls go on up to meet them."""
    gradient, offset = _planes(rings, shape, downhill)
    origin = rings.points[rings.first]

    def height(patches: Patches, plane: int) -> np.ndarray:
        owner = rings.owner[patches.edge][patches.patch]
        along = (plan(patches.points) - origin[owner]) * gradient[plane, owner].conj()
        return along.real + offset[plane, owner]

    def below(patches: Patches, planes: list[int]) -> Patches:
        for plane in planes:
            patches = patches.clipped(height(patches, plane) - patches.points[:, 2])
        return patches

    ends = rings.points[np.column_stack([np.arange(len(rings.points)), rings.following])]
    walls = lifted(ends[:, [0, 1, 1, 0]], np.array([0.0, 0, 1, 1]))
    planes = list(range(len(offset)))
    found = [below(Patches.alike(walls, np.arange(len(walls)), Patches.GABLE), planes)]
    corners, sizes, owner = rings.convex_pieces()
    for plane in planes:
        facet = np.full(len(sizes), plane)
        slope = Patches(lifted(rings.points[corners], 0.0), sizes, rings.first[owner], facet)
        slope.points[:, 2] = height(slope, plane)
        found.append(below(slope, [other for other in planes if other != plane]))
    return Patches.join(*found)


def _planes(rings: Rings, shape: Shape, downhill: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """(planes, polygons): the gradient of each, and its height at the polygon's first point."""
    width = rings.width(downhill)
    front = {Shape.SKILLION: 1, Shape.SALTBOX: _SALTBOX_RIDGE}.get(shape, 0.5)
    planes = [(downhill, front * width, 0.0)]  # the way that it falls, its run, and its eaves
    if shape != Shape.SKILLION:
        planes.append((-downhill, (1 - front) * width, 0.0))
    if shape == Shape.HALF_HIPPED:
        run = np.minimum(width, rings.width(1j * downhill)) / 2
        planes += [(side * downhill, run, _HALF_HIP) for side in (1j, -1j)]
    return (
        np.array([-way / run for way, run, _ in planes]),
        np.array([eaves + rings.span(way)[1] / run for way, run, eaves in planes]),
    )


def along_the_walls(rings: Rings, *, gables: bool) -> tuple[Patches, np.ndarray]:
    """A slope from every wall, or a gable at the end of each wing. Also each roof's run in metres,
    which is 0 where none was found."""
    skeleton = straight_skeleton(rings)
    place, height, sizes = skeleton.place.copy(), skeleton.height.copy(), skeleton.sizes
    facet = np.zeros(len(sizes), int)
    if gables:
        edge, apex = _ends_of_wings(rings, skeleton)
        place[apex], height[apex] = _over_the_wall(rings, edge)
        facet[edge] = Patches.GABLE
    edge = np.repeat(np.arange(len(sizes)), sizes)
    run = group_max(rings.owner[edge], height[skeleton.corners], len(rings)).clip(0)
    points = lifted(place[skeleton.corners], height[skeleton.corners] / run[rings.owner[edge]])

    # A gable has no area in plan, so each slope is divided as it was before the gables moved it.
    drawn = np.flatnonzero(sizes)
    outline = np.where(facet[edge] < 0, skeleton.place[skeleton.corners], plan(points))
    corners, sizes, slope = Rings(outline, sizes[drawn], np.arange(len(drawn))).convex_pieces()
    return Patches(points[corners], sizes, drawn[slope], facet[drawn[slope]]), run


def _ends_of_wings(rings: Rings, skeleton: Skeleton) -> tuple[np.ndarray, np.ndarray]:
    """The edges under triangular hips from which a ridge runs on, and the top of each hip."""
    direction = unit(rings.edges)
    edge = np.flatnonzero(skeleton.sizes == 3)
    apex = skeleton.corners[starts(skeleton.sizes)[edge] + 2]
    before, after = (direction[side[edge]] for side in (rings.preceding, rings.following))
    ends = (before / after).real < _SIDES_OF_A_WING
    ends &= ((direction[edge] / before).imag > 0.5) & ((after / direction[edge]).imag > 0.5)
    ends &= np.bincount(skeleton.corners)[apex] == 3
    return edge[ends], apex[ends]


def _over_the_wall(rings: Rings, edge: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Where the slopes on either side of these edges meet above them, and how high."""
    direction, along = unit(rings.edges), rings.edges[edge]
    from_start = (along / direction[rings.preceding[edge]]).imag
    from_end = -(along / direction[rings.following[edge]]).imag
    share = from_end / (from_start + from_end)
    return rings.points[edge] + share * along, share * from_start


def centres(rings: Rings) -> tuple[np.ndarray, np.ndarray]:
    """Each polygon's centre of area, and whether all of its walls can be seen from there."""
    wedge = (rings.local.conj() * rings.edges).imag / 2
    moment = group_sum(rings.owner, wedge * (2 * rings.local + rings.edges) / 3, len(rings))
    centre = moment / rings.areas
    behind = ((centre[rings.owner] - rings.local) / rings.edges).imag <= 0
    sees_all = np.bincount(rings.owner[behind], minlength=len(rings)) == 0
    return centre + rings.points[rings.first], sees_all


def round_an_apex(rings: Rings, section: np.ndarray) -> Patches:
    """Copies of the outline, shrunk towards its centre and raised as a (knots, 2) section says."""
    edge, centre = np.arange(len(rings.points)), centres(rings)[0][rings.owner, None]
    ends = rings.points[np.column_stack([edge, rings.following])]
    levels = [lifted(ends + (centre - ends) * inward, upward) for inward, upward in section]
    bands = [np.hstack([low, high[:, ::-1]]) for low, high in pairwise(levels)]
    bands[-1] = bands[-1][:, :3]
    return Patches.join(*(Patches.alike(band, edge, facet) for facet, band in enumerate(bands)))
