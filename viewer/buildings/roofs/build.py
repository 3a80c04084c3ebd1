"""From footprints and their forms to the triangles of pitched roofs and gables."""

from dataclasses import dataclass, replace

import numpy as np
import shapely

from viewer.arrays import area_vectors, group_best, group_sum, label_count
from viewer.buildings.rings import Rings
from viewer.buildings.roofs import slopes
from viewer.buildings.roofs.patches import Patches
from viewer.buildings.roofs.shapes import WITH_APEX, WITH_GABLES, Shape, sections

MAX_CORNERS = 200  # of a straight skeleton, whose cost grows with their cube
_NOISE, _MOST_NOISE = 0.004, 0.1  # of a surveyed outline: as a share of its size, and in metres
_SMALLEST = 1e-5  # square metres, of a triangle
_MOST_BANDS = 16


@dataclass(frozen=True)
class Roofs:
    triangles: np.ndarray
    slope: np.ndarray  # of each triangle, or -1 on a gable
    edge: np.ndarray  # of each triangle: on a gable, the edge that it stands on
    building: np.ndarray  # this and the rest: of each slope
    origin: np.ndarray  # its lowest corner
    normal: np.ndarray


def smoothed(polygons: np.ndarray) -> np.ndarray:
    """Without the corners that hardly turn, each of which would crease a roof."""
    polygons, rows = polygons.copy(), np.flatnonzero(shapely.get_num_coordinates(polygons) > 5)
    tolerance = np.minimum(_NOISE * np.sqrt(shapely.area(polygons[rows])), _MOST_NOISE)
    polygons[rows] = shapely.simplify(polygons[rows], tolerance)
    return polygons


def build_roofs(
    rings: Rings, shape: np.ndarray, downhill: np.ndarray, eaves: np.ndarray, rise: np.ndarray
) -> Roofs:
    """Each array has a value for each polygon. `downhill` is as in footprints.FORM."""
    found = [Patches.alike(np.zeros((0, 3, 3)), np.zeros(0, int), 0)]
    for each in map(Shape, np.unique(shape[shape != Shape.FLAT])):
        chosen = shape == each
        own, edges = rings.only(chosen)
        for patches in _shaped(own, each, downhill[chosen], rise[chosen]):
            found.append(replace(patches, edge=edges[patches.edge]))
    patches = Patches.join(*found)
    owner = rings.owner[patches.edge][patches.patch]
    patches.points[:, 2] = eaves[owner] + rise[owner] * patches.points[:, 2]

    triangles, patch = patches.triangles()
    areas = area_vectors(triangles)
    kept = np.einsum("tx,tx->t", areas, areas) > _SMALLEST**2
    triangles, edge, facet = triangles[kept], patches.edge[patch[kept]], patches.facet[patch[kept]]
    sloped, slope = np.flatnonzero(facet != Patches.GABLE), np.full(len(edge), -1)
    slope[sloped] = plane = np.unique(edge[sloped] << 8 | facet[sloped], return_inverse=True)[1]
    normal = group_sum(plane, areas[kept][sloped], label_count(plane))
    normal /= np.linalg.norm(normal, axis=1, keepdims=True)
    lowest = sloped[group_best(plane, len(normal), -triangles[sloped, :, 2].min(axis=1))]
    origin = triangles[lowest, triangles[lowest, :, 2].argmin(axis=1)]
    return Roofs(triangles, slope, edge, rings.owner[edge[lowest]], origin, normal)


def _shaped(rings: Rings, shape: Shape, downhill: np.ndarray, rise: np.ndarray) -> list[Patches]:
    """From Z = 0 to 1. Each way of covering a footprint leaves what it cannot do to the next."""
    found, left = [], np.ones(len(rings), bool)
    if shape in WITH_APEX:
        left = ~slopes.centres(rings)[1]
        own, edges = rings.only(~left)
        patches = slopes.round_an_apex(own, sections(shape, np.ones(1), np.ones(1))[0])
        found.append(replace(patches, edge=edges[patches.edge]))
        shape = Shape.DOME if shape == Shape.ONION else shape  # the other ways cannot bulge

    chosen = left & (downhill == 0) & (np.bincount(rings.owner) <= MAX_CORNERS)
    if chosen.any():
        own, edges = rings.only(chosen)
        patches, run = slopes.along_the_walls(own, gables=shape in WITH_GABLES)
        patches = _bent(patches, own, sections(shape, np.where(run > 0, run, 1), rise[chosen]))
        found.append(replace(patches, edge=edges[patches.edge]))
        left[chosen] = run == 0

    own, edges = rings.only(left)
    downhill = np.where(downhill[left] == 0, 1j * own.long_axes(), downhill[left])
    patches = slopes.under_one_ridge(own, shape, downhill)
    patches = _bent(patches, own, sections(shape, own.width(downhill) / 2, rise[left]))
    return [*found, replace(patches, edge=edges[patches.edge])]


def _bent(patches: Patches, rings: Rings, section: np.ndarray) -> Patches:
    """Cut straight slopes into level bands, and move each up to where its roof's section says."""
    if section.shape[1] == 2:
        return patches
    bands = []
    for band in range(section.shape[1] - 1):
        part = patches
        for knot, sign in ((band, 1), (band + 1, -1)):
            level = section[rings.owner[part.edge], knot, 0][part.patch]
            part = part.clipped(sign * (part.points[:, 2] - level))
        low, high = section[rings.owner[part.edge][part.patch], band : band + 2].transpose(1, 2, 0)
        share = (part.points[:, 2] - low[0]) / (high[0] - low[0])
        part.points[:, 2] = low[1] + share * (high[1] - low[1])
        facet = np.where(part.facet == Patches.GABLE, part.facet, part.facet * _MOST_BANDS + band)
        bands.append(replace(part, facet=facet))
    return Patches.join(*bands)
