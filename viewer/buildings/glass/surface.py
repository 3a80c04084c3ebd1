"""A mesh with what its triangles look like, and the flat patches that they make up."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from viewer.arrays import (
    Rows,
    components,
    floor,
    group_best,
    group_max,
    group_min,
    group_sum,
    label_count,
    label_rows,
    rows_by_label,
)
from viewer.buildings.glass.rays import Tracer
from viewer.buildings.mend.facets import FLATNESS, merge_coplanar, planes
from viewer.buildings.mend.topology import WeldedMesh
from viewer.buildings.plane import lifted, plan, unit, xy
from viewer.images import srgb_from_linear
from viewer.models.model import Model

SHADES = 24  # to a channel: colours that round to one shade continue each other
CLEAR = 0.95  # the most alpha that glass has
UP = np.array([0.0, 0.0, 1.0])


@dataclass(frozen=True)
class Patches(Rows):
    """Connected, flat, and of one material and colour. Plan points are complex."""

    number: np.ndarray  # among all of the surface's
    triangle: np.ndarray  # its largest
    material: np.ndarray
    color: np.ndarray  # (N, 3) sRGB, the mean
    area: np.ndarray
    centre: np.ndarray  # (N, 3); this need not lie on it
    normal: np.ndarray  # (N, 3)
    left: np.ndarray  # the ends of an upright one as seen from the front, at its centre's height
    right: np.ndarray
    bottom: np.ndarray
    top: np.ndarray

    @property
    def width(self) -> np.ndarray:
        return np.abs(self.right - self.left)

    @property
    def height(self) -> np.ndarray:
        return self.top - self.bottom

    @property
    def direction(self) -> np.ndarray:
        return unit(1j * plan(self.normal))

    @property
    def front(self) -> np.ndarray:
        """(N, 3): level, unit, and away from the front."""
        return lifted(unit(plan(self.normal)), 0)

    def at(self, across: float, up: float) -> np.ndarray:
        """(N, 3): a point of the rectangle round each upright one, by shares of its size."""
        height = self.bottom + up * self.height
        lean = self.normal[:, 2] / np.maximum(np.abs(plan(self.normal)), 1e-9)
        point = self.left + across * (self.right - self.left)
        point = point + 1j * self.direction * lean * (height - self.centre[:, 2])
        return np.column_stack([xy(point), height])


@dataclass(frozen=True, eq=False)
class Surface:
    mesh: WeldedMesh
    names: tuple[str, ...]  # of the materials
    material: np.ndarray  # of each of the mesh's triangles, as are the rest
    colors: np.ndarray  # (T, 3, 3) sRGB, at the corners
    clear: np.ndarray  # light comes through

    @cached_property
    def tracer(self) -> Tracer:
        return Tracer(self.mesh.triangles)

    @cached_property
    def patch(self) -> np.ndarray:
        """Of each triangle. A palette texture or vertex colours can divide one material's face."""
        mesh = self.mesh
        face = merge_coplanar(mesh, self.material, min(FLATNESS, 50 * mesh.tolerance))
        shade = floor(self.colors * (SHADES - 0.5)) @ SHADES ** np.arange(3)
        count = label_count(face)
        least, most = (pick(face, shade[:, 0], count) for pick in (group_min, group_max))
        mixed = np.flatnonzero((least != most)[face])
        joint = label_rows(
            np.repeat(face[mixed], 3), mesh.corners[mixed].ravel(), shade[mixed].ravel()
        )
        swatch = np.zeros(len(face), int)
        joined = components(4 * len(mixed), np.arange(len(joint)) // 3, len(mixed) + joint)
        swatch[mixed] = joined[: len(mixed)]
        return label_rows(face, swatch)

    @cached_property
    def patches(self) -> Patches:
        mesh, patch = self.mesh, self.patch
        count = label_count(patch)
        centre, normal = planes(mesh, patch)
        area, largest = np.bincount(patch, mesh.areas), group_best(patch, count, mesh.areas)
        color = group_sum(patch, self.colors.mean(axis=1) * mesh.areas[:, None], count)
        direction, heights = unit(1j * plan(normal)), mesh.triangles[..., 2]
        along = ((plan(mesh.triangles) - plan(centre)[patch, None]) / direction[patch, None]).real
        return Patches(
            number=np.arange(count),
            triangle=largest,
            material=self.material[largest],
            color=color / area[:, None],
            area=area,
            centre=centre,
            normal=normal,
            left=plan(centre) + direction * group_min(patch, along.min(axis=1), count),
            right=plan(centre) + direction * group_max(patch, along.max(axis=1), count),
            bottom=group_min(patch, heights.min(axis=1), count),
            top=group_max(patch, heights.max(axis=1), count),
        )

    def point_on(self, patches: Patches) -> np.ndarray:
        """(N, 3): a point that is well within each."""
        return self.mesh.triangles[patches.triangle].mean(axis=1)


def model_surface(model: Model, mesh: WeldedMesh) -> Surface:
    """`mesh` is made of the model's triangles, in any frame."""
    rows, material = mesh.source, model.material[mesh.source]
    colors, clear = np.array(model.colors[rows]), np.zeros(len(rows), bool)
    for index, own in rows_by_label(material):
        look, uv = model.materials[index], model.uv[rows[own]]
        alpha = colors[own, :, 3].mean(axis=1) * look.base_color_at(uv.mean(axis=1))[:, 3]
        # Where a picture's alpha is zero it cuts out a leaf or a railing, and nothing is there.
        cut_out = (alpha < 0.02) & (look.base_color_map is not None)
        clear[own] = (look.alpha_mode == "blend") & (alpha < CLEAR) & ~cut_out
        clear[own] |= look.transmission > 0
        colors[own] *= look.base_color_at(uv)
    colors = np.where(mesh.flipped[:, None, None], colors[:, ::-1, :3], colors[..., :3])
    names = tuple(look.name for look in model.materials)
    return Surface(mesh, names, material, srgb_from_linear(np.nan_to_num(colors)), clear)


def plain_surface(mesh: WeldedMesh, names: tuple[str, ...], material: np.ndarray) -> Surface:
    """One with no look, such as a city's."""
    colors = np.broadcast_to(np.float32(0), (len(material), 3, 3))
    return Surface(mesh, names, material, colors, np.zeros(len(material), bool))
