"""Coplanar triangles merged into faces, and the upright ones described as panels."""

import numpy as np

from viewer.arrays import (
    components,
    group_best,
    group_max,
    group_min,
    group_sum,
    label_count,
    label_rows,
)
from viewer.buildings.mend.topology import WeldedMesh, altitudes
from viewer.buildings.plane import plan
from viewer.buildings.structure import Outline, Panels

# Neighbours that bend by less than the first angle, in degrees, are merged. Where the result is
# not flat it is a fine curve, and the next angle is tried.
BENDS = (2.3, 0.23, 0.023, -1)
FLATNESS = 0.015  # metres


def planes(mesh: WeldedMesh, face: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each face's centre and unit normal."""
    count = label_count(face)
    normal = group_sum(face, mesh.area_vectors, count)
    normal /= np.maximum(np.linalg.norm(normal, axis=1, keepdims=True), 1e-300)
    moment = group_sum(face, mesh.triangles.mean(axis=1) * mesh.areas[:, None], count)
    return moment / group_sum(face, mesh.areas, count)[:, None], normal


def merge_coplanar(mesh: WeldedMesh, label: np.ndarray, flatness: float) -> np.ndarray:
    """Each triangle's face. Only triangles with the same label are merged."""
    edges = mesh.edges
    order = np.lexsort((label[edges.triangle], edges.line))
    one, other = [], []
    for step in (1, 2, 3):  # up to four triangles meet where two bodies are stacked
        first, second = order[:-step], order[step:]
        meet = (edges.line[first] == edges.line[second]) & (edges.start[first] == edges.end[second])
        one.append(edges.triangle[first[meet]])
        other.append(edges.triangle[second[meet]])
    a, b = np.concatenate(one), np.concatenate(other)
    a, b = a[label[a] == label[b]], b[label[a] == label[b]]
    bend = np.linalg.norm(mesh.normals[a] - mesh.normals[b], axis=1)
    # Rounded coordinates can tilt a sliver far, but they cannot move it far.
    altitude = altitudes(mesh.triangles)
    sliver = (np.minimum(altitude[a], altitude[b]) * bend < mesh.tolerance) & (bend < 0.5)

    joined, retry = np.zeros(len(a), bool), np.ones(len(a), bool)
    for angle in BENDS:
        joined[retry] = ((bend < np.radians(angle)) | (sliver & (angle == BENDS[0])))[retry]
        face = components(len(label), a[joined], b[joined])
        centre, normal = planes(mesh, face)
        error = np.abs(np.einsum("tcx,tx->tc", mesh.triangles - centre[face, None], normal[face]))
        error[(mesh.normals * normal[face]).sum(axis=1) <= 0] = np.inf  # a ring has no normal
        retry = (group_max(face, error.max(axis=1), len(centre)) > flatness)[face[a]] & joined
        if not retry.any():
            break
    return face


def describe_panels(
    mesh: WeldedMesh, twin: np.ndarray, face: np.ndarray, faces: np.ndarray, chosen: np.ndarray
) -> tuple[Panels, Outline]:
    """The chosen faces as panels. Their `rank` is their left end's vertex."""
    _, bordered, _ = _border(mesh, twin, np.where(chosen[face], face, -1))
    index = np.flatnonzero(np.bincount(bordered, minlength=len(faces)) >= 3)
    index = index[np.argsort(faces["building"][index], kind="stable")]
    count, upright = len(index), faces[index]
    number = np.full(len(faces), -1)
    number[index] = np.arange(count)
    edge, panel, across = _border(mesh, twin, number[face])
    direction, normal = plan(upright["right"]), upright["normal"]

    def on_panel(vertex: np.ndarray) -> np.ndarray:
        point = mesh.vertices[vertex]
        along = (plan(point - upright["origin"][panel]) * direction[panel].conj()).real
        return along + 1j * point[:, 2]

    start, end = on_panel(mesh.edges.start[edge]), on_panel(mesh.edges.end[edge])
    low, high = group_min(panel, start.real, count), group_max(panel, start.real, count)
    bottom, top = group_min(panel, start.imag, count), group_max(panel, start.imag, count)
    points = mesh.vertices[np.column_stack([mesh.edges.start[edge], mesh.edges.end[edge]])]
    outline = Outline(panel, start - low[panel], end - low[panel], across, points)
    lean = normal[:, 2] / np.abs(plan(normal))
    foot = plan(upright["origin"]) + 1j * direction * lean * (bottom - upright["origin"][:, 2])
    area = group_sum(face, mesh.areas, len(faces))[index]
    full = np.abs(area / ((high - low) * (top - bottom)) - 1) < 0.005
    leftmost = group_best(panel, count, start.real < low[panel] + mesh.tolerance, -start.imag)
    panels = Panels(
        face=index,
        building=upright["building"].astype(np.int64),
        left=foot + direction * low,
        right=foot + direction * high,
        bottom=bottom,
        top=top,
        eaves=_eaves(outline, top, bottom),
        lean=lean,
        following=_following(outline, high - low, top - bottom, upright["building"]),
        rectangular=full & (np.abs(lean) * (top - bottom) < FLATNESS),
        rank=mesh.edges.start[edge][leftmost],
    )
    return panels, outline


def _border(mesh: WeldedMesh, twin: np.ndarray, panel: np.ndarray) -> tuple[np.ndarray, ...]:
    """The edges round the panels, in their order, with the panel on each side."""
    edges = mesh.edges
    edge = np.flatnonzero(panel[edges.triangle] >= 0)
    own = panel[edges.triangle[edge]]
    line = label_rows(own, edges.line[edge])
    sense = np.where(edges.start[edge] < edges.end[edge], 1, -1)
    border = np.flatnonzero(group_sum(line, sense, label_count(line))[line] != 0)
    border = border[np.argsort(own[border], kind="stable")]
    edge = edge[border]
    return edge, own[border], np.where(twin[edge] >= 0, panel[edges.triangle[twin[edge]]], -1)


def _eaves(outline: Outline, top: np.ndarray, bottom: np.ndarray) -> np.ndarray:
    """The top of a wall with a level one, however it steps; the foot of the slopes of a gable."""
    run = outline.start - outline.end
    slope = (run.real > 0.25 * np.abs(run)) & (np.abs(run.imag) > 0.05 * np.abs(run))
    level = (run.real > 0) & (np.abs(run.imag) <= 0.05 * np.abs(run))
    sloped, flat = (group_sum(outline.panel, run.real * part, len(top)) for part in (slope, level))
    foot = np.where(slope, np.minimum(outline.start.imag, outline.end.imag), np.inf)
    return np.where(
        sloped > flat, np.maximum(group_min(outline.panel, foot, len(top)), bottom), top
    )


def _following(
    outline: Outline, length: np.ndarray, height: np.ndarray, building: np.ndarray
) -> np.ndarray:
    """The neighbour that shares most of each panel's right edge, if that is mutual."""
    rise = (outline.end - outline.start).imag
    at_end = np.maximum(outline.start.real, outline.end.real) > 0.98 * length[outline.panel] - 0.01
    at_start = (
        np.minimum(outline.start.real, outline.end.real) < 0.02 * length[outline.panel] + 0.01
    )
    found = []
    for share in (np.where(at_end, rise, 0), np.where(at_start, -rise, 0)):
        rows = np.flatnonzero((share > 0.001 * height[outline.panel]) & (outline.across >= 0))
        panel, across = outline.panel[rows], outline.across[rows]
        pair = label_rows(panel, across)
        best = group_best(panel, len(length), group_sum(pair, share[rows], len(pair))[pair])
        found.append(np.append(across, -1)[best])
    after, before = found
    mutual = (after >= 0) & (before[after] == np.arange(len(length)))
    return np.where(mutual & (building[after] == building), after, -1)
