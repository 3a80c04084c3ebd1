"""Winding every triangle outward, whatever the file says."""

import numpy as np

from viewer.arrays import components, group_sum, label_count
from viewer.buildings.mend.overhead import Overhead, largest
from viewer.buildings.mend.topology import WeldedMesh, plain_pairs

SAMPLES = 12
# In tolerances: 5 cm and 0.8 m on a building. The longer step clears eaves and reveals.
NEAR_STEP, FAR_STEP = 40, 600
STEEP = 0.27


def orient(mesh: WeldedMesh) -> WeldedMesh:
    patch, against = _patches(mesh)
    mesh, count = mesh.flip(against), label_count(patch)
    area = group_sum(patch, mesh.areas, count)
    middles = mesh.triangles.mean(axis=1)
    centre = group_sum(patch, middles * mesh.areas[:, None], count) / area[:, None]
    volume = group_sum(patch, ((middles - centre[patch]) * mesh.area_vectors).sum(axis=1), count)
    volume = np.where(np.abs(volume) > 1e-3 * area**1.5, volume, 0)
    opening = np.linalg.norm(group_sum(patch, mesh.area_vectors, count), axis=1)
    as_filed = group_sum(patch, np.where(against, -mesh.areas, mesh.areas), count)

    # A closed body is told by its volume, an open one by its roof, and the rest by the file.
    verdict = np.where(opening < 1e-3 * area, volume, 0)
    votes = _roof_votes(mesh, patch, verdict == 0)
    alone = np.where(_share_edges(mesh, patch), 0, volume)
    for evidence in (votes, alone):
        verdict = np.where(verdict == 0, evidence, verdict)
    mostly_inside_out = (np.sign(verdict) * as_filed).sum() < -0.5 * area[verdict != 0].sum()
    verdict = np.where(verdict == 0, -as_filed if mostly_inside_out else as_filed, verdict)
    return mesh.flip(verdict[patch] < 0)


def _patches(mesh: WeldedMesh) -> tuple[np.ndarray, np.ndarray]:
    """Surfaces joined by plain edges, and the triangles to flip to make each consistent."""
    edges, count = mesh.edges, len(mesh.corners)
    one, other = plain_pairs(mesh)
    clash = edges.start[one] == edges.start[other]
    one, other = 2 * edges.triangle[one], 2 * edges.triangle[other]
    # Each triangle has two sides, and each side continues into one side of a neighbour.
    sides = components(2 * count, np.append(one, one + 1), np.append(other + clash, other + ~clash))
    front, back = sides[0::2], sides[1::2]
    return np.unique(np.minimum(front, back), return_inverse=True)[1], back < front


def _share_edges(mesh: WeldedMesh, patch: np.ndarray) -> np.ndarray:
    """Whether each patch is only a piece of something, so that its volume means little."""
    crowded = np.bincount(mesh.edges.line)[mesh.edges.line] > 2
    return group_sum(patch[mesh.edges.triangle], crowded, label_count(patch)) > 0


def _roof_votes(mesh: WeldedMesh, patch: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    """Positive for a patch that has open sky in front of it and a roof behind."""
    sample = largest(patch, mesh.areas, SAMPLES)
    sample = sample[wanted[patch[sample]]]
    if not len(sample):
        return np.zeros(len(wanted))
    overhead = Overhead(mesh, np.ones(len(patch), bool))
    middle, normal = mesh.triangles[sample].mean(axis=1), mesh.normals[sample]
    votes = np.zeros(len(sample))
    for step in (NEAR_STEP, FAR_STEP):
        ask = np.flatnonzero((votes == 0) & ((np.abs(normal[:, 2]) < STEEP) | (step == NEAR_STEP)))
        offset = normal[ask] * step * _unit(mesh)
        behind, before = (overhead.covers(middle[ask] + sign * offset) for sign in (-1, 1))
        votes[ask] = behind.astype(int) - before
    return group_sum(patch[sample], votes * mesh.areas[sample], len(wanted))


def _unit(mesh: WeldedMesh) -> float:
    return min(1.3e-3, 5 * mesh.tolerance)
