"""From triangles alone to buildings with walls, roofs and ground."""

from dataclasses import dataclass, replace

import numpy as np

from viewer.arrays import Rows, group_max, group_min, label_count, label_rows
from viewer.buildings.mend.bodies import connected, find_ground, ground_levels, group_bodies
from viewer.buildings.mend.facets import FLATNESS, describe_panels, merge_coplanar, planes
from viewer.buildings.mend.indoors import face_indoors
from viewer.buildings.mend.steps import cut_at_steps
from viewer.buildings.mend.topology import WeldedMesh, build_mesh, twins
from viewer.buildings.plane import xy
from viewer.buildings.shell import BUILDING, Kind
from viewer.buildings.structure import Structure, make_faces

MAX_LEAN = 0.27  # the Z of a wall's normal: 15.7 degrees
MAX_STATED_LEAN = 0.5  # of a surface that the file calls a wall
FOOTING = 0.4  # in storeys: a wall's bottom edge this near its building's base is on the ground


@dataclass(frozen=True)
class _Labels(Rows):
    """Of each triangle."""

    kind: np.ndarray  # negative where only its shape can tell
    solid: np.ndarray
    building: np.ndarray
    strip: np.ndarray


def analyse(
    mesh: WeldedMesh, storey: float, stated: np.ndarray, building: np.ndarray | None = None
) -> Structure:
    """`stated` is each triangle's Kind, or negative. Buildings are found unless they are given.

    Unless walls had to be cut, which glazed models are spared, the triangles are the mesh's.
    """
    twin, none = twins(mesh), np.zeros(len(stated), bool)
    ground = find_ground(mesh, twin, storey) & (stated < 0) if building is None else none
    solid = connected(mesh, twin, ground)
    building = group_bodies(mesh, solid, ground, storey) if building is None else building
    labels = _Labels(np.where(ground, Kind.GROUND, stated), solid, building, none)
    structure = _structure(mesh, twin, labels, storey)
    if (stated == Kind.PANE).any() or not (steps := cut_at_steps(structure, storey)):
        return structure
    triangles, source, strip = steps
    mesh = build_mesh(triangles, building[source])
    labels = replace(labels[source], strip=strip)[mesh.source]
    return _structure(mesh, twins(mesh), labels, storey)


def _structure(mesh: WeldedMesh, twin: np.ndarray, labels: _Labels, storey: float) -> Structure:
    stated, solid, building = labels.kind, label_rows(labels.solid), label_rows(labels.building)
    alike = label_rows(building, stated, labels.strip)
    face = merge_coplanar(mesh, alike, min(FLATNESS, 50 * mesh.tolerance))
    member = np.empty(label_count(face), int)
    member[face] = np.arange(len(face))
    centre, normal = planes(mesh, face)
    faces = make_faces(_kinds(normal[:, 2], stated[member]), building[member], centre, normal)

    buildings = _buildings(mesh, building, stated == Kind.GROUND)
    upright = np.isin(faces["kind"], (Kind.WALL, Kind.PANE))
    panels, outline = describe_panels(mesh, twin, face, faces, upright)
    indoors = np.zeros(len(faces), bool)
    if len(panels):
        indoors[panels.face] = face_indoors(mesh, building, panels, storey)
        indoors &= faces["kind"] == Kind.WALL
    if indoors.any():
        panels, outline = describe_panels(mesh, twin, face, faces, upright & ~indoors)
    upright[panels.face] = False
    faces["kind"][upright] = Kind.MASONRY
    solid_base = group_min(solid, mesh.triangles[..., 2].min(axis=1), label_count(solid))
    face = face.astype(np.int32)
    return Structure(
        mesh.triangles, face, faces, buildings, solid[member], solid_base, panels, indoors, outline
    )


def _buildings(mesh: WeldedMesh, building: np.ndarray, ground: np.ndarray) -> np.ndarray:
    count, heights = label_count(building), mesh.triangles[..., 2]
    base = group_min(building, heights.min(axis=1), count)
    top = group_max(building, heights.max(axis=1), count)
    level = ground_levels(mesh, building, ground)
    base = np.where((level > base) & (level < top), level, base)
    buildings = np.zeros(count, BUILDING)
    buildings["base"], buildings["height"], buildings["family"] = base, top - base, np.arange(count)
    return buildings


def _kinds(up: np.ndarray, stated: np.ndarray) -> np.ndarray:
    walled = np.isin(stated, (Kind.WALL, Kind.PANE))
    upright = np.abs(up) < np.where(walled, MAX_STATED_LEAN, MAX_LEAN)
    by_shape = np.select([upright, up > 0], [Kind.WALL, Kind.ROOF], Kind.MASONRY)
    return np.select([stated < 0, walled & ~upright], [by_shape, Kind.MASONRY], stated)


def stand_on_ground(structure: Structure, storey: float) -> Structure:
    """Extend the walls of buildings down to the lowest one's base, where the ground is drawn."""
    panels, outline, base = structure.panels, structure.outline, structure.buildings["base"]
    floor, panel = base.min(), outline.panel
    heights = np.column_stack([outline.start.imag, outline.end.imag])
    footing = (outline.end.real > outline.start.real + 1e-6) & (outline.across < 0)
    footing &= heights.min(axis=1) < base[panels.building[panel]] + FOOTING * storey
    footing &= heights.max(axis=1) > floor + 1e-3
    edges, under = outline[footing], panels[panel[footing]]

    d, c = edges.points.transpose(1, 0, 2)
    downward = np.column_stack([xy(1j * under.direction * under.lean), np.ones(len(edges))])
    a, b = (point + downward * (floor - point[:, 2:]) for point in (d, c))
    skirts = np.concatenate([np.stack([a, b, c], axis=1), np.stack([a, c, d], axis=1)])
    real = np.append(c[:, 2], d[:, 2]) > floor
    lowered = np.isin(np.arange(len(panels)), edges.panel)
    shift = np.where(lowered, 1j * panels.direction * panels.lean * (floor - panels.bottom), 0)
    bottom = np.where(lowered, floor, panels.bottom)
    start, end = (np.where(footing, p.real + 1j * floor, p) for p in (outline.start, outline.end))
    return replace(
        structure,
        triangles=np.concatenate([structure.triangles, skirts[real]]),
        face=np.append(structure.face, np.tile(under.face, 2)[real]).astype(np.int32),
        solid_base=np.where(
            structure.solid_base < _footing(structure, storey), floor, structure.solid_base
        ),
        panels=replace(panels, left=panels.left + shift, right=panels.right + shift, bottom=bottom),
        outline=replace(outline, start=start, end=end),
    )


def _footing(structure: Structure, storey: float) -> np.ndarray:
    """Of each solid: the height below which it stands on the ground."""
    base = structure.buildings["base"][structure.faces["building"]]
    return group_min(structure.solid, base, len(structure.solid_base)) + FOOTING * storey
