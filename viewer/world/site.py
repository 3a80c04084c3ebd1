"""The buildings and walls of all fitted entries, numbered together, before any rule is applied."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from viewer.arrays import Rows, floor, group_max, group_min, label_count, ranges, starts
from viewer.buildings.shell import Kind
from viewer.world.directing.mapped import Mapped, mapped_fronts
from viewer.world.mesh import FaceMesh
from viewer.world.placing import Placed
from viewer.world.rules.directory import Directory
from viewer.world.tables import MaterialPlace, cell_records, face_records, stands_on_street
from viewer.world.variants import find_variants


@dataclass(frozen=True)
class Walls(Rows):
    """The faces that share a grid of cells, in the order of their buildings."""

    face: np.ndarray  # its first
    building: np.ndarray
    columns: np.ndarray
    storeys: np.ndarray
    rows: np.ndarray  # of cells: 1, or one for each storey
    first_cell: np.ndarray
    lowest: np.ndarray  # its first real storey. A pane counts those that lie under it too
    level: np.ndarray  # of its storey 0, counted from the street
    levels: np.ndarray  # of the whole building
    pane: np.ndarray
    glass: np.ndarray  # index into Site.glass_names, or -1
    turn: np.ndarray  # radians from its own plan to the scene's
    seed: np.ndarray


@dataclass(frozen=True, eq=False)
class Site:
    """A building is one of a shell's. Its parts, or the boxes with one name, make a whole."""

    placed: tuple[Placed, ...]
    names: tuple[str | None, ...]  # of each entry
    mesh: FaceMesh
    origin: np.ndarray
    faces: np.ndarray  # as tables.face_records gives them
    cells: np.ndarray
    walls: Walls
    wall_of_face: np.ndarray  # or -1
    building_of_face: np.ndarray
    entry: np.ndarray  # of each building
    whole: np.ndarray  # of each building
    on_street: np.ndarray  # of each building
    glass_names: tuple[str, ...]
    variants: np.ndarray  # of variants.VARIANT
    variant_of_face: np.ndarray  # or -1
    mapped: Mapped

    @cached_property
    def directory(self) -> Directory:
        return Directory(self.placed, self.names, self.entry)

    @cached_property
    def _faces_by_building(self) -> tuple[np.ndarray, np.ndarray]:
        order = np.argsort(self.building_of_face, kind="stable")
        return order, np.searchsorted(self.building_of_face[order], np.arange(len(self.entry) + 1))

    def faces_of(self, buildings: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Their faces, and which of them each belongs to."""
        order, first = self._faces_by_building
        owner, index = ranges(first[buildings], first[buildings + 1])
        return order[index], owner


def survey(
    placed: tuple[Placed, ...],
    names: tuple[str | None, ...],
    mesh: FaceMesh,
    origin: np.ndarray,
    places: Sequence[MaterialPlace],
    ground: float,
) -> Site:
    """`places` has each entry's material, and `ground` is its height in the scene."""
    faces = face_records(placed, places, origin, ground)
    shells = [each.shell for each in placed]
    counts = np.array([len(shell.buildings) for shell in shells], int)
    face_counts = np.array([len(shell.faces) for shell in shells], int)
    building = _end_to_end([shell.faces["building"] for shell in shells])
    building = building + np.repeat(starts(counts), face_counts)
    whole = _wholes(placed, names)

    roomy = np.flatnonzero(faces["columns"] > 0)
    key = building[roomy].astype(np.int64) << 32 | faces["first_cell"][roomy]
    _, first, wall = np.unique(key, return_index=True, return_inverse=True)
    face, wall_of_face = roomy[first], np.full(len(faces), -1)
    wall_of_face[roomy] = wall
    own = faces[face]
    level, levels = _levels(own, whole[building[face]])

    glass = _end_to_end([shell.faces["glass"] for shell in shells])
    named = np.array([len(shell.glass_names) for shell in shells], int)
    glass = np.where(np.repeat(named, face_counts), glass + starts(named).repeat(face_counts), -1)
    pane = own["kind"] == Kind.PANE
    walls = Walls(
        face=face,
        building=building[face],
        columns=own["columns"].astype(np.int64),
        storeys=own["storeys"].astype(np.int64),
        rows=own["last_row"].astype(np.int64) + 1,
        first_cell=own["first_cell"].astype(np.int64),
        lowest=_lowest_storeys(own, wall_of_face, mesh) if pane.any() else np.zeros(len(own), int),
        level=level,
        levels=levels,
        pane=pane,
        glass=np.where(pane, glass[face], -1),
        turn=_angle(own["right"]) - _angle(own["plan_right"]),
        seed=own["seed"].copy(),
    )
    variants, variant_of_face = find_variants(placed, places, faces["style"])
    return Site(
        placed=placed,
        names=names,
        mesh=mesh,
        origin=origin,
        faces=faces,
        cells=cell_records(placed),
        walls=walls,
        wall_of_face=wall_of_face,
        building_of_face=building,
        entry=np.repeat(np.arange(len(placed)), counts),
        whole=whole,
        on_street=_end_to_end(
            [~each.shell.buildings["raised"] & stands_on_street(each, ground) for each in placed]
        ),
        glass_names=tuple(name for shell in shells for name in shell.glass_names),
        variants=variants,
        variant_of_face=variant_of_face,
        mapped=mapped_fronts(placed, places),
    )


def standing_triangles(site: Site, others: Sequence[Placed]) -> np.ndarray:
    """Of all the buildings, in the shaders' coordinates."""
    triangles = [site.mesh.vertices["position"].reshape(-1, 3, 3)]
    triangles += [each.to_scene(each.shell.triangles) - site.origin for each in others]
    for each in site.placed:
        triangles += [each.to_scene(part.triangles) - site.origin for part in each.shell.painted]
    return np.concatenate(triangles)


def _wholes(placed: Sequence[Placed], names: Sequence[str | None]) -> np.ndarray:
    wholes, by_name, count = [], dict[str, int](), 0
    for each, name in zip(placed, names, strict=True):
        family = each.shell.buildings["family"].astype(np.int64)
        single = name and label_count(family) == 1
        wholes.append(
            family + (by_name.setdefault(str(name).casefold(), count) if single else count)
        )
        count += label_count(family)
    return _end_to_end(wholes)


def _levels(walls: np.ndarray, whole: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A part that stands on another goes on counting from that one's top storey."""
    count, height = label_count(whole), walls["storey_height"].astype(float)
    base = (walls["origin"] * walls["up"]).sum(axis=1).astype(float)
    rise = base - group_min(whole, base, count)[whole]
    lowest = rise < height / 2
    usual = group_max(whole[lowest], height[lowest], count)[whole]
    level = np.where(walls["kind"] == Kind.PANE, 0, floor(rise / usual + 0.5))
    return level, group_max(whole, level + walls["storeys"], count)[whole].astype(np.int64)


def _lowest_storeys(walls: np.ndarray, wall_of_face: np.ndarray, mesh: FaceMesh) -> np.ndarray:
    wall = wall_of_face[mesh.vertices["face"].astype(int)]
    points, wall = mesh.vertices["position"][wall >= 0], wall[wall >= 0]
    up = ((points - walls["origin"][wall]) * walls["up"][wall]).sum(axis=1)
    lowest = group_min(wall, up, len(walls)) / walls["storey_height"] + 0.01
    return floor(np.clip(lowest, 0, walls["storeys"] - 1)) * (walls["kind"] == Kind.PANE)


def _end_to_end(parts: list[np.ndarray]) -> np.ndarray:
    """A scene of props alone has none."""
    return np.concatenate(parts) if parts else np.zeros(0, int)


def _angle(vectors: np.ndarray) -> np.ndarray:
    return np.arctan2(vectors[:, 1], vectors[:, 0])
